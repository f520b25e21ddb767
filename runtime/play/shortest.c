/* Note [Shortest walks]. Breadth first over states, but heeding only some bits, and supposing that
 * the others never shut a move. No real walk is shorter than the one found; so if that one can
 * really be walked, it is shortest. If not, the bits that it lacked are heeded too, and the search
 * is made again. Most backtracks never come to be heeded.
 *
 * Many states hold the same bits, so each such *holding* is kept once, and a state has its number.
 */
#include "play/ways.h"

/* `by_bit` gives each heeded bit its place in a holding; `spare` has these for each state. */
enum { STATE_PARENT, STATE_MOVE, STATE_NOTES };

static bool heeded_is_lacking(const ggrt_solver *solver, const uint64_t *state, uint32_t bit) {
    if (solver->by_bit[bit] == GGRT_NOTHING) return false;
    if (!ggrt_is_threshold(solver, bit)) return !ggrt_has_bit(state, solver->by_bit[bit]);
    int64_t missing = solver->bits[bit].evidence;
    for (size_t i = 0; missing > 0 && i < solver->bits_read.count; i++) {
        const uint32_t fact = solver->bits_read.items[i];
        if (fact < solver->first_threshold && ggrt_has_bit(state, (uint32_t)i))
            missing -= solver->bits[fact].evidence;
    }
    return missing > 0;
}

static bool seems_open(const ggrt_solver *solver, const ggrt_quest *quest, const uint64_t *state,
                       uint32_t move) {
    const ggrt_way *way = &solver->ways[move];
    GGRT_FOR_NEEDS(bit, solver, way) {
        if (*bit == quest->shut || heeded_is_lacking(solver, state, *bit)) return false;
    }
    if (way->forbids) GGRT_FOR_TERMS(term, solver->level, solver->level->moves[move].terms) {
            const uint32_t column = solver->by_bit[term->fact];
            if (term->role == GGRT_FORBIDS && column != GGRT_NOTHING && ggrt_has_bit(state, column))
                return false;
        }
    if (quest->bans) GGRT_FOR_GIVES(bit, solver, way) {
            if (ggrt_has_bit(solver->banned, *bit)) return false;
        }
    return true;
}

static bool seems_to_finish(const ggrt_solver *solver, const ggrt_quest *quest,
                            const uint64_t *state, uint32_t move) {
    if (move != quest->goal_move) return solver->marks[solver->ways[move].to] & quest->goal_marks;
    for (size_t i = 0; i < solver->wanted.count; i++)
        if (heeded_is_lacking(solver, state, solver->wanted.items[i])) return false;
    return true;
}

static const uint64_t *bits_of_holding(const ggrt_solver *solver, uint32_t holding) {
    return solver->holdings.words + holding * solver->holdings.width + 1;
}

/* GGRT_NOTHING if memory is short. */
static uint32_t holding_after(ggrt_solver *solver, uint32_t holding, const ggrt_way *way) {
    const uint64_t *before = bits_of_holding(solver, holding);
    bool gains = false;
    GGRT_FOR_GIVES(bit, solver, way) {
        const uint32_t column = solver->by_bit[*bit];
        if (column == GGRT_NOTHING || ggrt_has_bit(before, column)) continue;
        if (!gains)
            memcpy(solver->spare_bits, before, (solver->holdings.width - 1) * sizeof *before);
        ggrt_put_bit(solver->spare_bits, column);
        gains = true;
    }
    return gains ? ggrt_enter_state(solver->run, &solver->holdings, 0, solver->spare_bits)
                 : holding;
}

/* Adds the state after a move, if it is new. */
static bool add_successor(ggrt_solver *solver, uint32_t parent, uint32_t holding, uint32_t move) {
    const ggrt_way *way = &solver->ways[move];
    ggrt_state_set *states = &solver->states;
    const uint32_t count = states->rows.count;
    const uint64_t after = holding_after(solver, holding, way);
    if (after == GGRT_NOTHING) return false;
    if (parent) { /* the way back is common, and needs no look-up */
        const uint32_t former = solver->spare.items[STATE_NOTES * (size_t)parent + STATE_PARENT];
        const uint64_t *state = states->words + former * states->width;
        if (state[0] == way->to && state[1] == after) return true;
    }
    if (ggrt_enter_state(solver->run, states, way->to, &after) < count) return true;
    ggrt_append(solver, &solver->spare, parent);
    ggrt_append(solver, &solver->spare, move);
    return ggrt_afford_state(solver, solver->holdings.width - 1);
}

static void list_moves_to(ggrt_solver *solver, uint32_t state, uint32_t last, ggrt_numbers *walk) {
    walk->count = 0;
    ggrt_append(solver, walk, last);
    for (; state; state = solver->spare.items[STATE_NOTES * (size_t)state + STATE_PARENT])
        ggrt_append(solver, walk, solver->spare.items[STATE_NOTES * (size_t)state + STATE_MOVE]);
    ggrt_reverse_from(walk, 0);
}

static ggrt_answer seeming_shortest(ggrt_solver *solver, const ggrt_quest *quest, size_t limit,
                                    ggrt_numbers *walk, size_t *at_least) {
    ggrt_state_set *states = &solver->states;
    const size_t words = solver->bits_read.count / 64 + 1;
    ggrt_clear_states(states, 1);
    ggrt_clear_states(&solver->holdings, words);
    solver->spare.count = 0;
    memset(solver->spare_bits, 0, words * sizeof *solver->spare_bits);
    if (ggrt_enter_state(solver->run, &solver->holdings, 0, solver->spare_bits) == GGRT_NOTHING ||
        !add_successor(solver, 0, 0, solver->level->move_count))
        return GGRT_UNKNOWN;
    size_t length = 0; /* of the walks that are being tried */
    bool knows_wings = false;
    for (uint32_t state = 0, next_layer = 0; state < states->rows.count; state++) {
        if (state == next_layer) {
            next_layer = states->rows.count;
            if (++length > *at_least) *at_least = length;
            if (length >= limit) return GGRT_NO;
        }
        /* By now the search has cost more than it does to find them. */
        if (state == solver->level->place_count) {
            knows_wings = ggrt_find_wings(solver, quest);
            if (!knows_wings) return GGRT_UNKNOWN;
        }
        const uint32_t holding = (uint32_t)states->words[state * states->width + 1];
        GGRT_FOR_EXITS(move, solver, states->words[state * states->width]) {
            const uint64_t *bits = bits_of_holding(solver, holding);
            if (!ggrt_afford(solver, 2 + words)) return GGRT_UNKNOWN;
            if (!seems_open(solver, quest, bits, *move)) continue;
            if (seems_to_finish(solver, quest, bits, *move)) {
                list_moves_to(solver, state, *move, walk);
                return ggrt_failed(solver->run) ? GGRT_UNKNOWN : GGRT_YES;
            }
            if (knows_wings && ggrt_enters_idle_wing(solver, &solver->ways[*move], bits)) continue;
            if (!add_successor(solver, state, holding, *move)) return GGRT_UNKNOWN;
        }
    }
    return GGRT_NO;
}

static void heed_bit(ggrt_solver *solver, uint32_t bit) {
    if (bit == GGRT_NOTHING || solver->by_bit[bit] != GGRT_NOTHING) return;
    solver->by_bit[bit] = (uint32_t)solver->bits_read.count;
    ggrt_append(solver, &solver->bits_read, bit);
    for (uint32_t fact = 0; ggrt_is_threshold(solver, bit) && fact < solver->first_threshold;
         fact++)
        if (solver->bits[fact].evidence) heed_bit(solver, fact);
}

/* False if the walk is a real one. */
static bool heed_what_it_lacks(ggrt_solver *solver, const ggrt_quest *quest,
                               const ggrt_numbers *walk) {
    const size_t heeded = solver->bits_read.count;
    ggrt_hold_first_bits(solver);
    for (size_t i = 0; i < walk->count; i++) {
        const ggrt_way *way = &solver->ways[walk->items[i]];
        GGRT_FOR_NEEDS(bit, solver, way) {
            if (*bit < solver->first_unspent && !ggrt_has_bit(solver->held, *bit))
                heed_bit(solver, *bit);
        }
        heed_bit(solver, ggrt_forbidden_fact(solver, walk->items[i]));
        ggrt_take_way(solver, way);
    }
    for (size_t i = 0; quest->goal_move != GGRT_NOTHING && i < solver->wanted.count; i++)
        if (!ggrt_has_bit(solver->held, solver->wanted.items[i]))
            heed_bit(solver, solver->wanted.items[i]);
    return solver->bits_read.count > heeded;
}

ggrt_answer ggrt_shortest(ggrt_solver *solver, const ggrt_quest *quest, size_t limit,
                          ggrt_numbers *walk, size_t *at_least) {
    *at_least = walk->count = solver->bits_read.count = 0;
    if (solver->marks[quest->from] & quest->goal_marks) return limit ? GGRT_YES : GGRT_NO;
    memset(solver->by_bit, 0xff, solver->bit_count * sizeof *solver->by_bit);
    ggrt_answer answer;
    do answer = seeming_shortest(solver, quest, limit, walk, at_least);
    while (answer == GGRT_YES && heed_what_it_lacks(solver, quest, walk));
    return ggrt_failed(solver->run) ? GGRT_UNKNOWN : answer;
}
