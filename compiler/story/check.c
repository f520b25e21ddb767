#include "story/check.h"

#include "play/solver.h"
#include "story/from_graph.h"
#include "story/player.h"
#include "story/unfold.h"

typedef struct Checker {
    Arena *arena;
    ggrt_context *space;
    const Script *script;
    const Entry *census;
    ggrt_solver *solver;
    Unfolding unfolding;
    Report *report;
} Checker;

static bool pose(Checker *checker, Fidelity fidelity) {
    return unfold(checker->arena, checker->space, checker->script, checker->census, fidelity,
                  &checker->unfolding) &&
           ggrt_pose(checker->solver, &checker->unfolding.level);
}

/* Plays the walk, and says whether each of its ways was open. */
static bool replay(Checker *checker, const ggrt_numbers *walk, Route *route) {
    Player player = {.script = checker->script};
    begin_story(checker->arena, &player);
    bool all_open = true;
    route->count = 0;
    for (size_t i = 0; i < walk->count; i++) {
        WaySpan span = checker->unfolding.spans.items[walk->items[i]];
        const Way *way = span.first;
        while (way < span.last && !holds(way->condition, player.values)) way++;
        all_open &= holds(way->condition, player.values);
        take_way(&player, way);
        VEC_PUSH(checker->arena, *route, way->link);
    }
    return all_open;
}

/* Whatever the level assumed, a story is called winnable only once it has been played to a win. */
static void find_solution(Checker *checker, bool bounds_length) {
    Report *report = checker->report;
    const ggrt_solution *solution = ggrt_solve_shortest(checker->solver);
    bool wins = solution && replay(checker, &solution->walk, &report->solution);
    report->winnable = wins ? GGRT_YES : GGRT_UNKNOWN;
    report->is_shortest = wins && bounds_length && solution->walk.count == solution->at_least;
    if (!wins) report->solution.count = 0;
}

static void find_trap(Checker *checker) {
    Report *report = checker->report;
    const ggrt_trap_found *trap = ggrt_solve_trap(checker->solver);
    report->trap_free = ggrt_solve_trap_free(checker->solver);
    if (!trap || replay(checker, &trap->walk, &report->trap)) return;
    report->trap_free = GGRT_UNKNOWN;
    report->trap.count = 0;
}

/* What story_from_graph adds is there in case it is needed. */
static bool is_precaution(const Link *link, const bool *is_taken) {
    VEC_EACH (twin, link->from->links)
        if (is_taken[(*twin)->index] && (*twin)->to == link->to &&
            same_text((*twin)->edge_id, link->edge_id))
            return true;
    return same_text(link->type, SEQUEL_TYPE);
}

/* By passage. So is the death that only wounds lead to, which the author never wrote. */
static bool *find_spare_deaths(Arena *arena, const Story *story) {
    bool *is_spare = ARENA_ARRAY(arena, bool, story->passages.count);
    VEC_EACH (link, story->links)
        is_spare[(*link)->to->index] = same_text((*link)->to->role, "death");
    VEC_EACH (link, story->links)
        is_spare[(*link)->to->index] &= same_text((*link)->type, SEQUEL_TYPE);
    return is_spare;
}

/* What is unknown is given the benefit of the doubt. */
static void find_unused(Checker *checker) {
    Arena *arena = checker->arena;
    Report *report = checker->report;
    const Story *story = checker->script->story;
    const Unfolding *unfolding = &checker->unfolding;
    bool *is_entered = ARENA_ARRAY(arena, bool, story->passages.count);
    bool *is_taken = ARENA_ARRAY(arena, bool, story->links.count);
    const bool *is_spare = find_spare_deaths(arena, story);
    for (uint32_t place = 0; place < unfolding->scenes.count; place++)
        is_entered[unfolding->scenes.items[place]->passage->index] |=
            ggrt_solve_entered(checker->solver, place) != GGRT_NO;
    for (uint32_t move = 0; move < unfolding->spans.count; move++) {
        WaySpan span = unfolding->spans.items[move];
        for (const Way *way = span.first; way <= span.last; way++)
            is_taken[way->link->index] |= ggrt_solve_taken(checker->solver, move) != GGRT_NO;
    }
    VEC_EACH (each, story->passages) {
        const Passage *passage = *each;
        if (!is_entered[passage->index]) {
            if (!is_spare[passage->index]) VEC_PUSH(arena, report->unreachable, passage->id);
            continue;
        }
        if (stops_story(passage)) {
            Strings *list = is_win(passage) ? &report->endings : &report->deaths;
            VEC_PUSH(arena, *list, passage->id);
            continue;
        }
        VEC_EACH (link, passage->links)
            if (!is_taken[(*link)->index] && !is_precaution(*link, is_taken))
                VEC_PUSH(arena, report->dead_links, (*link)->id);
    }
}

static void judge_locks(Checker *checker) {
    uint32_t count = 0;
    const ggrt_level_lock *locks = ggrt_solve_locks(checker->solver, &count);
    for (uint32_t i = 0; locks && i < count; i++) {
        if (locks[i].kind != GGRT_KEY_LOCK) continue;
        const Item *item = checker->script->story->items.items[(size_t)locks[i].name.as.number];
        VEC_PUSH(checker->arena, checker->report->locks,
                 (LockReport){item, ggrt_solve_verdict(checker->solver, i)});
    }
}

static void list_variables(Checker *checker) {
    Report *report = checker->report;
    VEC_EACH (each, checker->script->variables) {
        const Entry *entry = &checker->census[(*each)->index];
        if (entry->is_awaited && !entry->is_changed && is_boolean(*each))
            VEC_PUSH(checker->arena, report->dangling, (*each)->name);
        if (entry->nature == NATURE_STATE && !report->is_exact)
            VEC_PUSH(checker->arena, report->assumptions, (*each)->name);
    }
}

static bool has_state(const Checker *checker) {
    VEC_EACH (each, checker->script->variables)
        if (checker->census[(*each)->index].nature == NATURE_STATE) return true;
    return false;
}

/* An exact level may be twenty times its story, and is mostly settled in a few dozen passes or not
 * at all. So what it has beyond the story adds less to the budget of this trial. */
static bool can_be_settled(Checker *checker) {
    const Story *story = checker->script->story;
    const size_t whole = ggrt_level_size(&checker->unfolding.level);
    const size_t part = story->passages.count + story->links.count + whole / 16;
    if (ggrt_solve_winnable(checker->solver) == GGRT_UNKNOWN) return false;
    ggrt_budget_for_size(checker->solver, part < whole ? part : whole);
    const ggrt_answer trap_free = ggrt_solve_trap_free(checker->solver);
    ggrt_budget_for_size(checker->solver, whole);
    return trap_free != GGRT_UNKNOWN;
}

static void examine(Checker *checker) {
    Report *report = checker->report;
    report->is_exact =
        pose(checker, FIDELITY_EXACT) && (!has_state(checker) || can_be_settled(checker));
    if (!report->is_exact && !pose(checker, FIDELITY_HOPEFUL)) return;
    list_variables(checker);
    find_unused(checker);
    judge_locks(checker);
    find_trap(checker);
    report->winnable = ggrt_solve_winnable(checker->solver);
    if (report->winnable == GGRT_NO) return;
    find_solution(checker, true);
    if (report->winnable != GGRT_YES && has_state(checker) && pose(checker, FIDELITY_FROZEN))
        find_solution(checker, false);
}

bool check_story(Arena *arena, ggrt_context *space, const Story *story, Report *report) {
    Checker checker = {.arena = arena,
                       .space = space,
                       .script = write_script(arena, story),
                       .solver = ggrt_new_solver(space),
                       .report = report};
    checker.census = take_census(arena, checker.script);
    if (checker.solver) {
        examine(&checker);
        ggrt_free_solver(checker.solver);
    }
    ggrt_free_level(space, &checker.unfolding.level);
    return !ggrt_failed(space);
}
