/* The questions about winning, reach and locks. */
#include "play/ways.h"

static ggrt_quest quest_from_start(const ggrt_solver *solver, uint32_t goal_marks) {
    return ggrt_quest_from(solver->level->start, goal_marks);
}

static ggrt_answer decide_from_start(ggrt_solver *solver, const ggrt_quest *quest) {
    if (solver->level->start == GGRT_NOTHING) return GGRT_NO;
    ggrt_renew_budget(solver);
    ggrt_hold_first_bits(solver);
    return ggrt_pursue(solver, quest);
}

/* A real walk for a quest, and a fairly short one. */
static bool find_walk(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk) {
    if (decide_from_start(solver, quest) != GGRT_YES) return false;
    solver->work = INT64_MAX; /* at most one pass over the level for each gain */
    if (!ggrt_retrace(solver, quest, walk)) return false;
    ggrt_gather_keys_greedily(solver, quest, walk);
    ggrt_use_stand_ins(solver, walk);
    ggrt_renew_budget(solver);
    return true;
}

static bool shorten_walk(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk,
                         size_t *at_least) {
    const ggrt_answer shorter = ggrt_shortest(solver, quest, walk->count, &solver->trial, at_least);
    if (shorter == GGRT_YES) ggrt_swap_lists(walk, &solver->trial);
    if (shorter != GGRT_UNKNOWN) *at_least = walk->count;
    return !ggrt_failed(solver->run);
}

ggrt_answer ggrt_solve_winnable(ggrt_solver *solver) {
    const ggrt_quest quest = quest_from_start(solver, GGRT_AT_WIN);
    if (!solver->findings.has_winnable)
        solver->findings.winnable = decide_from_start(solver, &quest);
    solver->findings.has_winnable = true;
    return solver->findings.winnable;
}

const ggrt_solution *ggrt_solve_shortest(ggrt_solver *solver) {
    const ggrt_quest quest = quest_from_start(solver, GGRT_AT_WIN);
    ggrt_solution *solution = &solver->solution;
    if (!solver->findings.has_solution && ggrt_solve_winnable(solver) == GGRT_YES)
        solver->findings.has_solution =
            find_walk(solver, &quest, &solution->walk) &&
            shorten_walk(solver, &quest, &solution->walk, &solution->at_least);
    return solver->findings.has_solution ? solution : NULL;
}

ggrt_answer ggrt_solve_at_least(ggrt_solver *solver, double moves) {
    const ggrt_answer winnable = ggrt_solve_winnable(solver);
    if (winnable != GGRT_YES || moves <= 0) return winnable;
    size_t limit = moves < INT32_MAX ? (size_t)moves : INT32_MAX, at_least;
    limit += (double)limit < moves;
    const ggrt_quest quest = quest_from_start(solver, GGRT_AT_WIN);
    ggrt_renew_budget(solver);
    const ggrt_answer shorter = ggrt_shortest(solver, &quest, limit, &solver->trial, &at_least);
    if (shorter != GGRT_UNKNOWN) return ggrt_opposite(shorter);
    const ggrt_solution *solution = ggrt_solve_shortest(solver);
    return solution && solution->walk.count < limit ? GGRT_NO : GGRT_UNKNOWN;
}

/* ---- Reach ---------------------------------------------------------------------------------- */

/* The flood rules moves out, and a search with no goal takes the rest. */
static void survey_moves(ggrt_solver *solver, ggrt_survey *survey) {
    ggrt_quest quest = quest_from_start(solver, 0);
    const ggrt_numbers *opened = &solver->trial;
    quest.shut = survey->shut;
    solver->work = INT64_MAX;
    ggrt_hold_first_bits(solver);
    ggrt_flood(solver, &quest, &solver->trial);
    for (size_t i = 0; i < opened->count; i++) survey->moves[opened->items[i]] = GGRT_UNKNOWN;
    survey->undecided = (uint32_t)opened->count;
    quest.survey = survey;
    ggrt_renew_budget(solver);
    const bool complete = ggrt_pursue(solver, &quest) != GGRT_UNKNOWN;
    survey->places[quest.from] = GGRT_YES;
    for (size_t i = 0; i < opened->count; i++) {
        uint8_t *move = &survey->moves[opened->items[i]];
        uint8_t *place = &survey->places[solver->ways[opened->items[i]].to];
        if (*move == GGRT_UNKNOWN && complete) *move = GGRT_NO;
        if (*move != GGRT_NO && *place != GGRT_YES) *place = *move;
    }
}

static const ggrt_survey *survey_with_shut(ggrt_solver *solver, uint32_t shut) {
    const ggrt_level *level = solver->level;
    ggrt_survey *survey = shut == GGRT_NOTHING ? &solver->survey : &solver->survey_without;
    if (survey->done && survey->shut == shut) return survey;
    if (!GGRT_FIT(solver->run, survey->moves, level->move_count) ||
        !GGRT_FIT(solver->run, survey->places, level->place_count))
        return NULL;
    memset(survey->moves, GGRT_NO, level->move_count);
    memset(survey->places, GGRT_NO, level->place_count);
    survey->shut = shut;
    if (level->start != GGRT_NOTHING) survey_moves(solver, survey);
    survey->done = !ggrt_failed(solver->run);
    return survey->done ? survey : NULL;
}

ggrt_answer ggrt_solve_entered(ggrt_solver *solver, uint32_t place) {
    const ggrt_survey *survey = survey_with_shut(solver, GGRT_NOTHING);
    return survey ? (ggrt_answer)survey->places[place] : GGRT_UNKNOWN;
}

ggrt_answer ggrt_solve_taken(ggrt_solver *solver, uint32_t move) {
    const ggrt_survey *survey = survey_with_shut(solver, GGRT_NOTHING);
    return survey ? (ggrt_answer)survey->moves[move] : GGRT_UNKNOWN;
}

ggrt_answer ggrt_solve_entered_without(ggrt_solver *solver, uint32_t place, uint32_t lock) {
    const ggrt_survey *survey = survey_with_shut(solver, solver->locks[lock].bit);
    return survey ? (ggrt_answer)survey->places[place] : GGRT_UNKNOWN;
}

/* ---- Locks ---------------------------------------------------------------------------------- */

const ggrt_level_lock *ggrt_solve_locks(ggrt_solver *solver, uint32_t *count) {
    ggrt_flood_from_start(solver);
    *count = solver->lock_count;
    return solver->locks;
}

uint32_t ggrt_solve_depth(ggrt_solver *solver) {
    ggrt_flood_from_start(solver);
    return solver->findings.depth;
}

uint32_t ggrt_lock_of_fact(const ggrt_solver *solver, uint32_t fact) {
    return fact == GGRT_NOTHING ? fact : solver->bits[fact].lock;
}

bool ggrt_is_door(const ggrt_solver *solver, uint32_t lock, uint32_t move) {
    return ggrt_way_needs(solver, &solver->ways[move], solver->locks[lock].bit);
}

bool ggrt_gives_key(const ggrt_solver *solver, uint32_t lock, uint32_t move) {
    const bool by_evidence = solver->locks[lock].kind == GGRT_EVIDENCE_LOCK;
    GGRT_FOR_GIVES(bit, solver, &solver->ways[move]) {
        if (by_evidence ? solver->bits[*bit].evidence != 0 : *bit == solver->locks[lock].bit)
            return true;
    }
    return false;
}

/* Settles at once the locks that even a flood must pass to win: see Note [Certainties]. */
static void find_plainly_needed(ggrt_solver *solver) {
    ggrt_certainties *doors = &solver->doors_before;
    ggrt_flood_from_start(solver);
    if (solver->findings.has_plain_needs) return;
    solver->findings.has_plain_needs = true;
    if (!ggrt_find_certainties(solver, doors) || solver->marks[solver->level->start] & GGRT_AT_WIN)
        return;
    uint64_t *passed = solver->spare_bits;
    memset(passed, 0xff, doors->width * sizeof *passed);
    for (size_t i = 0; i < solver->flood_order.count; i++) {
        const uint32_t place = solver->ways[solver->flood_order.items[i]].to;
        for (size_t word = 0; solver->marks[place] & GGRT_AT_WIN && word < doors->width; word++)
            passed[word] &= doors->rows[place * doors->width + word];
    }
    for (uint32_t lock = 0; lock < solver->lock_count; lock++)
        if (ggrt_has_bit(passed, lock)) solver->needed[lock] = GGRT_YES + 1;
}

/* After a search that won: settles at once the locks that its walk does not pass. */
static void find_plainly_spare(ggrt_solver *solver, const ggrt_quest *quest) {
    solver->findings.has_spare_locks = true;
    if (!ggrt_retrace(solver, quest, &solver->trial)) return;
    ggrt_locks_passed(solver, &solver->trial); /* which stamps their bits */
    for (uint32_t lock = 0; lock < solver->lock_count; lock++)
        if (solver->bit_stamps[solver->locks[lock].bit] != solver->stamp)
            solver->needed[lock] = GGRT_NO + 1;
}

ggrt_answer ggrt_solve_needed(ggrt_solver *solver, uint32_t lock) {
    const ggrt_answer winnable = ggrt_solve_winnable(solver);
    if (winnable != GGRT_YES) return winnable;
    find_plainly_needed(solver);
    if (!solver->needed[lock]) {
        ggrt_quest quest = quest_from_start(solver, GGRT_AT_WIN);
        quest.shut = solver->locks[lock].bit;
        const ggrt_answer wins = decide_from_start(solver, &quest);
        solver->needed[lock] = (uint8_t)(ggrt_opposite(wins) + 1);
        if (wins == GGRT_YES && !solver->findings.has_spare_locks)
            find_plainly_spare(solver, &quest);
    }
    return (ggrt_answer)(solver->needed[lock] - 1);
}

/* Whether a flood with the lock shut gets to both ends of one of its doors. */
static bool may_be_bypassed(ggrt_solver *solver, uint32_t lock) {
    ggrt_quest quest = quest_from_start(solver, 0);
    quest.shut = solver->locks[lock].bit;
    solver->work = INT64_MAX;
    ggrt_hold_first_bits(solver);
    ggrt_flood(solver, &quest, NULL);
    for (uint32_t door = 0; door < solver->level->move_count; door++)
        if (solver->place_stamps[solver->ways[door].from] == solver->stamp &&
            solver->place_stamps[solver->ways[door].to] == solver->stamp &&
            ggrt_is_door(solver, lock, door))
            return true;
    return false;
}

/* Whether play that passes none of the lock's doors gets to one, `*door`, and gets beyond each that
 * it gets to. */
static ggrt_answer find_bypassed_door(ggrt_solver *solver, uint32_t lock, uint32_t *door) {
    if (!may_be_bypassed(solver, lock)) return GGRT_NO;
    const ggrt_survey *survey = survey_with_shut(solver, solver->locks[lock].bit);
    bool in_doubt = !survey;
    *door = GGRT_NOTHING;
    for (uint32_t move = solver->level->move_count; survey && move--;) {
        const ggrt_way *way = &solver->ways[move];
        const uint8_t before = survey->places[way->from], beyond = survey->places[way->to];
        if (before == GGRT_NO || solver->marks[way->from] & GGRT_AT_ENDING ||
            !ggrt_is_door(solver, lock, move))
            continue;
        if (before == GGRT_YES && beyond == GGRT_NO) return GGRT_NO;
        in_doubt |= before != GGRT_YES || beyond != GGRT_YES;
        *door = move;
    }
    return in_doubt ? GGRT_UNKNOWN : *door == GGRT_NOTHING ? GGRT_NO : GGRT_YES;
}

/* For a lock whose key no play gets. */
static ggrt_lock_verdict why_out_of_reach(ggrt_solver *solver, uint32_t lock, ggrt_quest *quest) {
    bool has_key = false;
    for (uint32_t i = 0; i < solver->level->term_count; i++) {
        const ggrt_term *term = &solver->level->terms[i];
        has_key |= term->role == GGRT_GRANTS && (solver->locks[lock].kind == GGRT_EVIDENCE_LOCK
                                                     ? solver->bits[term->fact].evidence != 0
                                                     : term->fact == quest->goal_bit);
    }
    if (!has_key) return GGRT_LOCK_KEYLESS;
    quest->open = quest->goal_bit;
    const ggrt_answer behind = decide_from_start(solver, quest);
    return behind == GGRT_UNKNOWN ? GGRT_LOCK_UNKNOWN
           : behind == GGRT_YES   ? GGRT_LOCK_SELF_LOCKED
                                  : GGRT_LOCK_OUT_OF_REACH;
}

ggrt_lock_verdict ggrt_solve_verdict(ggrt_solver *solver, uint32_t lock) {
    const ggrt_level_lock *asked = &solver->locks[lock];
    if (asked->kind == GGRT_KEY_LOCK && !solver->bits[asked->bit].is_needed)
        return GGRT_LOCK_UNUSED;
    ggrt_answer answer = ggrt_solve_needed(solver, lock);
    if (answer == GGRT_YES) return GGRT_LOCK_NEEDED;

    ggrt_quest quest = quest_from_start(solver, 0);
    quest.goal_bit = solver->locks[lock].bit;
    const ggrt_answer obtainable = decide_from_start(solver, &quest);
    if (obtainable == GGRT_NO) return why_out_of_reach(solver, lock, &quest);
    if (obtainable == GGRT_UNKNOWN || answer == GGRT_UNKNOWN) return GGRT_LOCK_UNKNOWN;
    uint32_t door;
    answer = find_bypassed_door(solver, lock, &door);
    return answer == GGRT_UNKNOWN ? GGRT_LOCK_UNKNOWN
           : answer == GGRT_YES   ? GGRT_LOCK_BYPASSED
                                  : GGRT_LOCK_OPTIONAL;
}

/* A level may have hundreds of routes to show, and none need be the shortest. So each takes at most
 * half of what is left of two budgets, and a few passes over the level. */
static bool shorten_route(ggrt_solver *solver, const ggrt_quest *quest) {
    const int64_t left = solver->work - solver->findings.spent_on_routes / 2;
    const int64_t allowed = (left > 0 ? left : 0) + 8 * (int64_t)solver->level->move_count;
    size_t at_least;
    solver->work = allowed;
    const bool is_done = shorten_walk(solver, quest, &solver->bypass, &at_least);
    solver->findings.spent_on_routes += allowed - solver->work;
    return is_done;
}

static const ggrt_numbers *route_with_shut(ggrt_solver *solver, uint32_t place, uint32_t shut) {
    ggrt_quest quest = quest_from_start(solver, GGRT_AT_FAR_SIDE);
    quest.shut = shut;
    solver->marks[place] |= GGRT_AT_FAR_SIDE;
    const bool found = find_walk(solver, &quest, &solver->bypass) && shorten_route(solver, &quest);
    solver->marks[place] &= (uint8_t)~GGRT_AT_FAR_SIDE;
    return found ? &solver->bypass : NULL;
}

const ggrt_numbers *ggrt_solve_route(ggrt_solver *solver, uint32_t place) {
    const ggrt_numbers *plain = ggrt_solve_plain_route(solver, place);
    return plain ? plain : route_with_shut(solver, place, GGRT_NOTHING);
}

const ggrt_numbers *ggrt_solve_bypass(ggrt_solver *solver, uint32_t lock) {
    uint32_t door;
    if (find_bypassed_door(solver, lock, &door) != GGRT_YES) return NULL;
    return route_with_shut(solver, solver->ways[door].to, solver->locks[lock].bit);
}
