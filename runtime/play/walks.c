/* Turning what a search found into moves that a player can make one after another. */
#include "play/ways.h"

void ggrt_reverse_from(ggrt_numbers *list, size_t first) {
    for (size_t low = first, high = list->count; low + 1 < high; low++) {
        const uint32_t item = list->items[--high];
        list->items[high] = list->items[low];
        list->items[low] = item;
    }
}

void ggrt_swap_lists(ggrt_numbers *a, ggrt_numbers *b) {
    const ggrt_numbers first = *a;
    *a = *b;
    *b = first;
}

/* Queues the new places next to one, and returns the first that has one of the marks, if any. */
static uint32_t stroll_on(ggrt_solver *solver, const ggrt_quest *quest, uint32_t place,
                          uint32_t marks, uint32_t *queued) {
    GGRT_FOR_EXITS(move, solver, place) {
        const ggrt_way *way = &solver->ways[*move];
        if (solver->place_stamps[way->to] == solver->stamp ||
            ggrt_obstacle(solver, quest, solver->held, way) != GGRT_CLEAR ||
            (way->spends && ggrt_would_spend(solver, quest, way)))
            continue;
        solver->place_stamps[way->to] = solver->stamp;
        solver->by_place[way->to] = *move;
        if (solver->marks[way->to] & marks) return way->to;
        solver->queue[(*queued)++] = way->to;
    }
    return GGRT_NOTHING;
}

uint32_t ggrt_stroll(ggrt_solver *solver, const ggrt_quest *quest, uint32_t from, uint32_t marks,
                     uint32_t most_places) {
    const uint32_t trail = solver->trail_length;
    uint32_t reached = solver->marks[from] & marks ? from : GGRT_NOTHING;
    solver->place_stamps[from] = ++solver->stamp;
    solver->queue[0] = from;
    for (uint32_t next = 0, queued = 1; reached == GGRT_NOTHING && next < queued; next++) {
        const uint32_t place = solver->queue[next];
        if (next == most_places || !ggrt_afford(solver, 2)) break;
        /* The move into a place often opens the way back from it. */
        if (next) ggrt_take_way(solver, &solver->ways[solver->by_place[place]]);
        reached = stroll_on(solver, quest, place, marks, &queued);
        if (solver->trail_length > trail) ggrt_take_back(solver, trail);
    }
    return reached;
}

/* `by_bit` gets the step that gains each bit. */
static void take_step(ggrt_solver *solver, const ggrt_numbers *walk, size_t step) {
    uint32_t known = solver->trail_length;
    ggrt_take_way(solver, &solver->ways[walk->items[step]]);
    while (known < solver->trail_length) solver->by_bit[solver->trail[known++]] = (uint32_t)step;
}

/* Appends and takes the moves of the last stroll, and then `next`, unless that is GGRT_NOTHING. */
static void follow_stroll(ggrt_solver *solver, uint32_t from, uint32_t to, uint32_t next,
                          ggrt_numbers *walk) {
    const size_t first = walk->count;
    if (next != GGRT_NOTHING) ggrt_append(solver, walk, next);
    for (uint32_t at = to; at != from; at = solver->ways[solver->by_place[at]].from)
        ggrt_append(solver, walk, solver->by_place[at]);
    ggrt_reverse_from(walk, first);
    for (size_t step = first; step < walk->count; step++) take_step(solver, walk, step);
}

/* The search lists only the moves that gained something; they are joined by shortest paths. */
static bool join_gains(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk) {
    uint32_t place = quest->from;
    for (size_t i = 0; i < solver->gains.count; i++) {
        const uint32_t gain = solver->gains.items[i], source = solver->ways[gain].from;
        solver->marks[source] |= GGRT_AT_TARGET;
        const bool found =
            ggrt_stroll(solver, quest, place, GGRT_AT_TARGET, UINT32_MAX) != GGRT_NOTHING;
        solver->marks[source] &= (uint8_t)~GGRT_AT_TARGET;
        if (!found) return false;
        follow_stroll(solver, place, source, gain, walk);
        place = solver->ways[gain].to;
    }
    return true;
}

/* While loops are cut, `spare` has two numbers for each step of the walk. */
enum { STEP_EARLIER, STEP_IS_USED, STEP_NOTES };

static void use_bit(ggrt_solver *solver, uint32_t bit) {
    const uint32_t step = solver->by_bit[bit];
    if (bit >= solver->first_unspent || step == GGRT_NOTHING) return;
    solver->spare.items[STEP_NOTES * (size_t)step + STEP_IS_USED] = true;
    solver->by_bit[bit] = GGRT_NOTHING;
    if (!ggrt_is_threshold(solver, bit)) return;
    for (uint32_t fact = 0; fact < solver->first_threshold; fact++)
        if (solver->bits[fact].evidence && solver->by_bit[fact] <= step) use_bit(solver, fact);
}

/* Notes for each step the last earlier one that leaves from the same place. */
static bool link_steps(ggrt_solver *solver, const ggrt_numbers *walk) {
    solver->spare.count = 0;
    solver->stamp++;
    for (size_t step = 0; step < walk->count; step++) {
        const uint32_t place = solver->ways[walk->items[step]].from;
        const bool again = solver->place_stamps[place] == solver->stamp;
        ggrt_append(solver, &solver->spare, again ? solver->by_place[place] : GGRT_NOTHING);
        ggrt_append(solver, &solver->spare, false);
        solver->place_stamps[place] = solver->stamp;
        solver->by_place[place] = (uint32_t)step;
    }
    return !ggrt_failed(solver->run);
}

/* Cuts, from the last move back, each loop that gains nothing that a later move needs. */
static void cut_idle_loops(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk) {
    if (!walk->count || !link_steps(solver, walk)) return;
    const uint32_t *notes = solver->spare.items;
    if (quest->goal_bit != GGRT_NOTHING) use_bit(solver, quest->goal_bit);
    for (size_t i = 0; quest->goal_move != GGRT_NOTHING && i < solver->wanted.count; i++)
        use_bit(solver, solver->wanted.items[i]);
    size_t first_kept = walk->count;
    for (size_t step = walk->count; step--;) {
        walk->items[--first_kept] = walk->items[step];
        GGRT_FOR_NEEDS(bit, solver, &solver->ways[walk->items[step]]) use_bit(solver, *bit);
        for (size_t idle = step; notes[STEP_NOTES * step + STEP_EARLIER] != GGRT_NOTHING;) {
            if (notes[STEP_NOTES * --idle + STEP_IS_USED] || !ggrt_afford(solver, 1)) break;
            if (idle == notes[STEP_NOTES * step + STEP_EARLIER]) step = idle;
        }
    }
    walk->count -= first_kept;
    memmove(walk->items, walk->items + first_kept, walk->count * sizeof *walk->items);
}

bool ggrt_retrace(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk) {
    walk->count = 0;
    ggrt_take_back(solver, solver->root_trail);
    memset(solver->by_bit, 0xff, solver->bit_count * sizeof *solver->by_bit);
    if (!join_gains(solver, quest, walk)) return false;
    cut_idle_loops(solver, quest, walk);
    ggrt_take_back(solver, solver->root_trail);
    for (size_t i = 0; i < walk->count; i++) ggrt_take_way(solver, &solver->ways[walk->items[i]]);
    return !ggrt_failed(solver->run);
}

/* Marks, or unmarks, the places at which the walk gains a key or evidence. */
static void mark_keys_of_walk(ggrt_solver *solver, const ggrt_numbers *walk, bool mark) {
    for (size_t i = 0; i < walk->count; i++) {
        const ggrt_way *way = &solver->ways[walk->items[i]];
        GGRT_FOR_GIVES(bit, solver, way) {
            if (solver->bits[*bit].lock != GGRT_NOTHING || solver->bits[*bit].evidence)
                solver->marks[way->to] |= GGRT_AT_TARGET;
        }
        if (!mark) solver->marks[way->to] &= (uint8_t)~GGRT_AT_TARGET;
    }
}

void ggrt_gather_keys_greedily(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk) {
    ggrt_numbers *trial = &solver->trial;
    trial->count = 0;
    ggrt_hold_first_bits(solver);
    memset(solver->by_bit, 0xff, solver->bit_count * sizeof *solver->by_bit);
    mark_keys_of_walk(solver, walk, true);
    uint32_t place = quest->from;
    while (place != GGRT_NOTHING && !(solver->marks[place] & quest->goal_marks)) {
        const uint32_t from = place;
        solver->marks[from] &= (uint8_t)~GGRT_AT_TARGET;
        place = ggrt_stroll(solver, quest, from, quest->goal_marks | GGRT_AT_TARGET, UINT32_MAX);
        if (place != GGRT_NOTHING) follow_stroll(solver, from, place, GGRT_NOTHING, trial);
    }
    mark_keys_of_walk(solver, walk, false);
    if (place == GGRT_NOTHING) return;
    cut_idle_loops(solver, quest, trial);
    if (trial->count < walk->count) ggrt_swap_lists(walk, trial);
}
