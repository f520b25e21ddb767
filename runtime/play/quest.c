/* Note [The search]. Whether some play does what a quest asks.
 *
 * The player walks depth first and keeps what they find. The places on the way are grouped in
 * *regions*, within which they can go from anywhere to anywhere: a move to a new place opens a new
 * region, and a move to a known one joins all the regions since (as in Gabow's algorithm for strong
 * components). So the facts of a region are gathered in one pass, in whatever order. Only when a
 * region has nothing left to try, and no way back, is the move into it taken back with all that was
 * found since. A move that spends is left to the last, and no region is joined across it.
 *
 * A move that is taken back leaves a *failure*: the bits for lack of which something beyond it was
 * shut. It is not tried again until one of those is held. That is what keeps the search from
 * telling apart states that differ in facts that can no longer matter, or that are no better than
 * one that has failed. */
#include "play/ways.h"

struct ggrt_search_region {
    uint32_t entry; /* the move into it */
    uint32_t floor; /* places of a rank up to this lie before a move that spent */
    /* How long these were before the entry. */
    uint32_t trail, visited, agenda, waiting, gains;
};

/* A failure in `failures` is a head of these, and then its bits. */
enum { FAILURE_MOVE, FAILURE_EARLIER, FAILURE_LENGTH, FAILURE_HEAD };

/* Stands for the goal's move, taken with all that is wanted. */
static uint32_t final_move(const ggrt_solver *solver) {
    return solver->level->move_count + 1;
}

GGRT_HOT uint32_t obstacle_to(const ggrt_solver *solver, const ggrt_quest *quest, uint32_t move) {
    if (GGRT_LIKELY(move != final_move(solver))) {
        const ggrt_way *way = &solver->ways[move];
        if (quest->fence && solver->place_stamps[way->to] != quest->fence &&
            !(solver->marks[way->to] & quest->goal_marks))
            return GGRT_BARRED;
        return ggrt_obstacle(solver, quest, solver->held, way);
    }
    for (size_t i = 0; i < solver->wanted.count; i++)
        if (!ggrt_has_bit(solver->held, solver->wanted.items[i])) return solver->wanted.items[i];
    return ggrt_obstacle(solver, quest, solver->held, &solver->ways[quest->goal_move]);
}

/* A failure that the move would repeat, or NULL. */
static const uint32_t *repeated_failure(ggrt_solver *solver, uint32_t move) {
    for (uint32_t at = solver->last_failure[move]; at;) {
        const uint32_t *failure = solver->failures.items + at - 1;
        uint32_t lacking = 0;
        while (lacking < failure[FAILURE_LENGTH] &&
               !ggrt_has_bit(solver->held, failure[FAILURE_HEAD + lacking]))
            lacking++;
        solver->work -= 1 + lacking / 4;
        if (lacking == failure[FAILURE_LENGTH]) return failure;
        at = failure[FAILURE_EARLIER];
    }
    return NULL;
}

GGRT_HOT bool is_worth_taking(ggrt_solver *solver, const ggrt_quest *quest, uint32_t move) {
    return obstacle_to(solver, quest, move) == GGRT_CLEAR &&
           !(solver->last_failure[move] && repeated_failure(solver, move));
}

GGRT_HOT bool move_spends(const ggrt_solver *solver, const ggrt_quest *quest, uint32_t move) {
    return move != final_move(solver) && solver->ways[move].spends &&
           ggrt_would_spend(solver, quest, &solver->ways[move]);
}

/* `visited` holds each place with the rank that it had before. */
GGRT_HOT void open_region(ggrt_solver *solver, const ggrt_quest *quest, uint32_t place,
                          uint32_t entry, uint32_t floor) {
    ggrt_context *run = solver->run;
    ggrt_numbers *visited = &solver->visited, *agenda = &solver->agenda;
    const uint32_t first = solver->first_exit[place], end = solver->first_exit[place + 1];
    if (!GGRT_GROW(run, solver->regions, solver->region_room, solver->region_count + 1) ||
        !GGRT_GROW(run, visited->items, visited->room, visited->count + 2) ||
        !GGRT_GROW(run, agenda->items, agenda->room, agenda->count + (end - first) + 1))
        return;
    const struct ggrt_search_region region = {entry,
                                              floor,
                                              solver->trail_length,
                                              (uint32_t)visited->count,
                                              (uint32_t)agenda->count,
                                              (uint32_t)solver->waiting.count,
                                              (uint32_t)solver->gains.count};
    solver->regions[solver->region_count++] = region;
    visited->items[visited->count++] = place;
    visited->items[visited->count++] = solver->rank[place];
    solver->rank[place] = (uint32_t)visited->count;
    for (uint32_t i = end; i-- > first;) agenda->items[agenda->count++] = solver->exits[i];
    if (quest->goal_move != GGRT_NOTHING && solver->ways[quest->goal_move].from == place)
        agenda->items[agenda->count++] = final_move(solver);
}

static void leave_places(ggrt_solver *solver, size_t count) {
    ggrt_numbers *visited = &solver->visited;
    for (; visited->count > count; visited->count -= 2)
        solver->rank[visited->items[visited->count - 2]] = visited->items[visited->count - 1];
}

GGRT_HOT bool is_at_goal(const ggrt_solver *solver, const ggrt_quest *quest, uint32_t place) {
    return solver->marks[place] & quest->goal_marks ||
           (quest->goal_bit != GGRT_NOTHING && ggrt_has_bit(solver->held, quest->goal_bit)) ||
           (quest->survey && !quest->survey->undecided);
}

/* True if that fulfils the quest. */
GGRT_HOT bool take_move(ggrt_solver *solver, const ggrt_quest *quest, uint32_t move, bool spends) {
    if (move == final_move(solver)) {
        ggrt_append(solver, &solver->gains, quest->goal_move);
        return true;
    }
    const ggrt_way *way = &solver->ways[move];
    if (quest->survey && quest->survey->moves[move] == GGRT_UNKNOWN) {
        quest->survey->moves[move] = GGRT_YES;
        quest->survey->undecided--;
    }
    const uint32_t floor = solver->regions[solver->region_count - 1].floor;
    const uint32_t rank = solver->rank[way->to], trail = solver->trail_length;
    if (spends || rank <= floor)
        open_region(solver, quest, way->to, move, spends ? (uint32_t)solver->visited.count : floor);
    else
        while (solver->regions[solver->region_count - 1].visited >= rank) solver->region_count--;
    ggrt_take_way(solver, way);
    const bool done = is_at_goal(solver, quest, way->to);
    if (done || solver->trail_length > trail) ggrt_append(solver, &solver->gains, move);
    return done;
}

/* Moves to the agenda what has become worth taking. If that is nothing, returns one such move that
 * spends, if any. */
static uint32_t review_waiting(ggrt_solver *solver, const ggrt_quest *quest,
                               const struct ggrt_search_region *region) {
    ggrt_numbers *waiting = &solver->waiting;
    size_t kept = region->waiting, spending = SIZE_MAX;
    solver->work -= (int64_t)(waiting->count - kept);
    for (size_t i = kept; i < waiting->count; i++) {
        const uint32_t move = waiting->items[i];
        if (is_worth_taking(solver, quest, move)) {
            if (!move_spends(solver, quest, move)) {
                ggrt_append(solver, &solver->agenda, move);
                continue;
            }
            spending = kept;
        }
        waiting->items[kept++] = move;
    }
    waiting->count = kept;
    if (solver->agenda.count > region->agenda || spending == SIZE_MAX) return GGRT_NOTHING;
    const uint32_t move = waiting->items[spending];
    waiting->items[spending] = waiting->items[--waiting->count];
    return move;
}

static void note_lacked(ggrt_solver *solver, uint32_t bit) {
    if (solver->bit_stamps[bit] == solver->stamp) return;
    solver->bit_stamps[bit] = solver->stamp;
    ggrt_append(solver, &solver->lacked, bit);
    if (!ggrt_is_threshold(solver, bit)) return;
    solver->work -= solver->first_threshold;
    for (uint32_t fact = 0; fact < solver->first_threshold; fact++)
        if (solver->bits[fact].evidence && !ggrt_has_bit(solver->held, fact))
            note_lacked(solver, fact);
}

static void begin_lacked(ggrt_solver *solver, const ggrt_quest *quest) {
    solver->lacked.count = 0;
    solver->stamp++;
    if (ggrt_is_threshold(solver, quest->goal_bit)) note_lacked(solver, quest->goal_bit);
}

/* Lists in `lacked` why the moves that wait in the last region lead nowhere. */
static void explain_dead_end(ggrt_solver *solver, const ggrt_quest *quest, size_t first_waiting) {
    begin_lacked(solver, quest);
    for (size_t waiting = first_waiting; waiting < solver->waiting.count; waiting++) {
        const uint32_t move = solver->waiting.items[waiting];
        const uint32_t obstacle = obstacle_to(solver, quest, move);
        const uint32_t *failure = obstacle == GGRT_CLEAR ? repeated_failure(solver, move) : NULL;
        if (obstacle < GGRT_BARRED) note_lacked(solver, obstacle);
        for (uint32_t i = 0; failure && i < failure[FAILURE_LENGTH]; i++)
            note_lacked(solver, failure[FAILURE_HEAD + i]);
    }
}

/* Whether even a flood from here fails; then `lacked` lists why. Without this, a search that has
 * spent what it needs would try every way of spending the rest. */
static bool is_hopeless(ggrt_solver *solver, const ggrt_quest *quest, uint32_t place) {
    ggrt_quest from_here = *quest;
    from_here.from = place;
    if (ggrt_flood(solver, &from_here, NULL) || !ggrt_afford(solver, solver->bit_count / 4))
        return false;
    uint32_t count = 0;
    for (uint32_t bit = 0; bit < solver->bit_count; bit++)
        if (solver->bit_stamps[bit] == solver->stamp) solver->by_bit[count++] = bit;
    begin_lacked(solver, quest);
    for (uint32_t i = 0; i < count; i++) note_lacked(solver, solver->by_bit[i]);
    for (size_t i = 0; quest->goal_move != GGRT_NOTHING && i < solver->wanted.count; i++)
        note_lacked(solver, solver->wanted.items[i]);
    return true;
}

static void abandon_region(ggrt_solver *solver) {
    const struct ggrt_search_region *region = &solver->regions[--solver->region_count];
    ggrt_numbers *lacked = &solver->lacked;
    solver->waiting.count = region->waiting;
    ggrt_take_back(solver, region->trail);
    leave_places(solver, region->visited);
    solver->gains.count = region->gains;
    size_t kept = 0;
    for (size_t i = 0; i < lacked->count; i++) /* some were spent in the region itself */
        if (!ggrt_has_bit(solver->held, lacked->items[i])) lacked->items[kept++] = lacked->items[i];
    lacked->count = kept;
}

static void record_failure(ggrt_solver *solver, uint32_t move) {
    ggrt_numbers *failures = &solver->failures;
    const size_t length = solver->lacked.count, end = failures->count + FAILURE_HEAD + length;
    if (!ggrt_afford(solver, FAILURE_HEAD + length) ||
        !GGRT_GROW(solver->run, failures->items, failures->room, end))
        return;
    uint32_t *failure = failures->items + failures->count;
    failure[FAILURE_MOVE] = move;
    failure[FAILURE_EARLIER] = solver->last_failure[move];
    failure[FAILURE_LENGTH] = (uint32_t)length;
    for (size_t i = 0; i < length; i++) failure[FAILURE_HEAD + i] = solver->lacked.items[i];
    solver->last_failure[move] = (uint32_t)failures->count + 1;
    failures->count = end;
    if (length) ggrt_append(solver, &solver->waiting, move);
}

static ggrt_answer explore_regions(ggrt_solver *solver, const ggrt_quest *quest) {
    bool spent_in_vain = false;
    open_region(solver, quest, quest->from, GGRT_NOTHING, 0);
    while (ggrt_afford(solver, 1)) {
        const struct ggrt_search_region *region = &solver->regions[solver->region_count - 1];
        if (solver->agenda.count > region->agenda) {
            const uint32_t move = solver->agenda.items[--solver->agenda.count];
            if (!is_worth_taking(solver, quest, move) || move_spends(solver, quest, move))
                ggrt_append(solver, &solver->waiting, move);
            else if (take_move(solver, quest, move, false))
                return GGRT_YES;
            continue;
        }
        const uint32_t spending = review_waiting(solver, quest, region);
        if (solver->agenda.count > region->agenda) continue;
        if (spending == GGRT_NOTHING) {
            explain_dead_end(solver, quest, region->waiting);
        } else if (!spent_in_vain || !is_hopeless(solver, quest, solver->ways[spending].from)) {
            if (take_move(solver, quest, spending, true)) return GGRT_YES;
            continue;
        }
        abandon_region(solver);
        if (!solver->region_count) return GGRT_NO;
        spent_in_vain |= region->floor != region[-1].floor;
        record_failure(solver, region->entry);
    }
    return GGRT_UNKNOWN;
}

ggrt_answer ggrt_pursue(ggrt_solver *solver, const ggrt_quest *quest) {
    solver->region_count = solver->agenda.count = solver->waiting.count = solver->gains.count = 0;
    solver->root_trail = solver->trail_length;
    if (is_at_goal(solver, quest, quest->from)) return GGRT_YES;
    const ggrt_answer answer = explore_regions(solver, quest);
    leave_places(solver, 0);
    const uint32_t *failures = solver->failures.items;
    for (size_t at = 0; at < solver->failures.count;
         at += FAILURE_HEAD + failures[at + FAILURE_LENGTH])
        solver->last_failure[failures[at + FAILURE_MOVE]] = 0;
    solver->failures.count = 0;
    return ggrt_failed(solver->run) ? GGRT_UNKNOWN : answer;
}
