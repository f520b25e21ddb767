/* Whether play reaches each storylet, by what, and if not why. */
#include "storylets/roster.h"

#include "play/analysis.h"

/* Of a long route, so many places are kept at each end. */
enum { ROUTE_END = 20 };

static const char *title_of(Arena *arena, const ggrt_level_lock *lock) {
    const ggrt_fact item = {.kind = GGRT_KEY_FACT, .name = lock->name};
    return lock->kind == GGRT_KEY_LOCK ? fact_title(arena, &item) : lock_title(arena, lock);
}

/* Why the player never holds a lock's key; NULL if they can. */
static const char *lack_of(const Findings *findings, ggrt_solver *solver, uint32_t lock) {
    uint32_t count;
    const char *title = title_of(findings->arena, &ggrt_solve_locks(solver, &count)[lock]);
    switch (ggrt_solve_verdict(solver, lock)) {
    case GGRT_LOCK_KEYLESS: return arena_format(findings->arena, "nothing gives %s", title);
    case GGRT_LOCK_SELF_LOCKED:
        return arena_format(findings->arena, "%s lies behind its own lock", title);
    case GGRT_LOCK_OUT_OF_REACH: return arena_format(findings->arena, "no play gets %s", title);
    default: return NULL;
    }
}

static const char *obstacle_to(const Findings *findings, ggrt_solver *solver,
                               const Occurrence *occurrence) {
    const uint32_t entry = occurrence->entry;
    const uint32_t room =
        entry == GGRT_NOTHING ? occurrence->place : findings->level->moves[entry].from;
    const char *name = place_name(findings, room);
    if (ggrt_solve_entered(solver, occurrence->place) == GGRT_UNKNOWN)
        return "the solver's budget ran out";
    if (ggrt_solve_entered(solver, room) == GGRT_NO)
        return arena_format(findings->arena, "no play enters %s", name);
    if (findings->level->places[room].ending)
        return arena_format(findings->arena, "play ends at %s", name);
    uint32_t count;
    ggrt_solve_locks(solver, &count);
    for (uint32_t lock = 0; lock < count; lock++) {
        const char *lack =
            ggrt_is_door(solver, lock, entry) ? lack_of(findings, solver, lock) : NULL;
        if (lack) return lack;
    }
    return arena_format(findings->arena, "its conditions never all hold at %s", name);
}

static void note_unreached(Roster *roster, const Findings *findings, ggrt_solver *solver,
                           const Occurrence *occurrence) {
    Storylet *storylet = occurrence->storylet;
    if (storylet->obstacle) return;
    storylet->obstacle = arena_format(
        roster->arena, "%s%s", obstacle_to(findings, solver, occurrence), in_this_seed(roster));
    if (storylet->is_required)
        add_problem(roster, "unreachable", storylet->id, "", "%s is not reached: %s", storylet->id,
                    storylet->obstacle);
}

static void begin_states(Roster *roster, const Findings *findings, ggrt_solver *solver,
                         const Occurrence *occurrence) {
    States *states = occurrence->storylet->states = ARENA_NEW(roster->arena, States);
    const ggrt_numbers *walk = ggrt_solve_route(solver, occurrence->place);
    states->seed = roster->seed;
    for (size_t i = 0; walk && i <= walk->count; i++) {
        if (i == ROUTE_END && walk->count > 2 * (size_t)ROUTE_END) {
            VEC_PUSH(roster->arena, states->route, "...");
            i = walk->count + 1 - ROUTE_END;
        }
        const uint32_t place =
            i ? findings->level->moves[walk->items[i - 1]].to : findings->level->start;
        const char *name = copy_of_text(roster->arena, place_name(findings, place));
        VEC_PUSH(roster->arena, states->route, name);
    }
}

static void note_needs_of_lock(Roster *roster, ggrt_solver *solver, uint32_t lock,
                               const char *title, Occurrences suspects) {
    VEC_EACH (occurrence, suspects)
        if (ggrt_is_plainly_behind(solver, occurrence->place, lock) ||
            ggrt_solve_entered_without(solver, occurrence->place, lock) == GGRT_NO)
            add_variant(roster, &occurrence->storylet->facets, "needs", title);
}

/* The locks that every play to a storylet passes, which are among those that any one does. The
 * solver keeps one lock's answers at a time. */
static void note_needs(Roster *roster, const Findings *findings, ggrt_solver *solver,
                       Occurrences reached) {
    uint32_t count;
    const ggrt_level_lock *locks = ggrt_solve_locks(solver, &count);
    if (!count) return;
    Occurrences *passing = ARENA_ARRAY(findings->arena, Occurrences, count), routeless = {0};
    VEC_EACH (occurrence, reached) {
        const ggrt_numbers *route = ggrt_solve_plain_route(solver, occurrence->place);
        const ggrt_numbers *passed = route ? ggrt_locks_passed(solver, route) : NULL;
        if (!passed) VEC_PUSH(findings->arena, routeless, *occurrence);
        for (size_t i = 0; passed && i < passed->count; i++)
            VEC_PUSH(findings->arena, passing[passed->items[i]], *occurrence);
    }
    for (uint32_t lock = 0; lock < count; lock++) {
        const char *title = title_of(findings->arena, &locks[lock]);
        note_needs_of_lock(roster, solver, lock, title, passing[lock]);
        note_needs_of_lock(roster, solver, lock, title, routeless);
    }
}

void find_reach(Roster *roster, const Findings *findings, Occurrences occurrences) {
    ggrt_solver *solver = ggrt_analysis_of(findings->run)->solver;
    Occurrences reached = {0}, newly_reached = {0};
    VEC_EACH (occurrence, occurrences) {
        Storylet *storylet = occurrence->storylet;
        const bool is_reached = ggrt_solve_entered(solver, occurrence->place) == GGRT_YES;
        if (occurrence->choice) {
            if (!is_reached)
                add_variant(roster, &storylet->facets,
                            arena_format(findings->arena, "%s/shut", occurrence->choice),
                            obstacle_to(findings, solver, occurrence));
            continue;
        }
        if (!is_reached) {
            note_unreached(roster, findings, solver, occurrence);
            continue;
        }
        storylet->reached += storylet->reached < storylet->seeds;
        VEC_PUSH(findings->arena, reached, *occurrence);
        if (storylet->states) continue;
        begin_states(roster, findings, solver, occurrence);
        VEC_PUSH(findings->arena, newly_reached, *occurrence);
    }
    note_needs(roster, findings, solver, reached);
    if (newly_reached.count) find_states(roster, findings, newly_reached);
    if (!level_passes(findings))
        add_problem(roster, "unplayable", NULL, "", "the level %s%s; see `ggc qc`",
                    findings->winnable == GGRT_NO ? "cannot be won"
                    : findings->trap              ? "has a trap"
                                                  : "is too hard for the solver",
                    in_this_seed(roster));
}
