/* The state of play, which can be taken back; and sets of states. */
#include "play/ways.h"

ggrt_quest ggrt_quest_from(uint32_t place, uint32_t goal_marks) {
    const ggrt_quest quest = {place,        goal_marks, GGRT_NOTHING, GGRT_NOTHING, GGRT_NOTHING,
                              GGRT_NOTHING, 0,          false,        false,        false,
                              NULL};
    return quest;
}

void ggrt_hold_nothing(ggrt_solver *solver) {
    memset(solver->held, 0, solver->word_count * sizeof *solver->held);
    solver->evidence = 0;
    solver->trail_length = 0;
}

void ggrt_hold_first_bits(ggrt_solver *solver) {
    ggrt_hold_nothing(solver);
    const uint32_t first = solver->first_unspent / 64, last = solver->bit_count / 64;
    for (uint32_t word = first; word <= last; word++) solver->held[word] = UINT64_MAX;
    solver->held[first] &= UINT64_MAX << solver->first_unspent % 64;
    solver->held[last] &= ~(UINT64_MAX << solver->bit_count % 64);
    ggrt_take_way(solver, &solver->ways[solver->level->move_count]);
}

static void change_bit(ggrt_solver *solver, uint32_t bit) {
    ggrt_flip_bit(solver->held, bit);
    solver->trail[solver->trail_length++] = bit;
}

void ggrt_gain(ggrt_solver *solver, uint32_t bit) {
    const ggrt_bit_info *info = &solver->bits[bit];
    change_bit(solver, bit);
    if (info->twin != GGRT_NOTHING && ggrt_has_bit(solver->held, info->twin))
        change_bit(solver, info->twin);
    if (!info->evidence) return;
    /* Unsigned, so that even an absurd total is no overflow. */
    solver->evidence = (int64_t)((uint64_t)solver->evidence + (uint64_t)info->evidence);
    for (uint32_t threshold = solver->first_threshold;
         threshold < solver->first_unspent && solver->bits[threshold].evidence <= solver->evidence;
         threshold++)
        if (!ggrt_has_bit(solver->held, threshold)) change_bit(solver, threshold);
}

void ggrt_take_back(ggrt_solver *solver, uint32_t trail_length) {
    while (solver->trail_length > trail_length) {
        const uint32_t bit = solver->trail[--solver->trail_length];
        ggrt_flip_bit(solver->held, bit);
        if (bit < solver->first_threshold)
            solver->evidence =
                (int64_t)((uint64_t)solver->evidence - (uint64_t)solver->bits[bit].evidence);
    }
}

bool ggrt_would_spend(const ggrt_solver *solver, const ggrt_quest *quest, const ggrt_way *way) {
    if (quest->unspent) return false;
    GGRT_FOR_GIVES(bit, solver, way) {
        const uint32_t twin = solver->bits[*bit].twin;
        if (twin != GGRT_NOTHING && ggrt_has_bit(solver->held, twin) &&
            !ggrt_has_bit(solver->held, *bit))
            return true;
    }
    return false;
}

uint32_t ggrt_replay(ggrt_solver *solver, const ggrt_numbers *walk, size_t count) {
    ggrt_hold_first_bits(solver);
    for (size_t i = 0; i < count; i++) ggrt_take_way(solver, &solver->ways[walk->items[i]]);
    return count ? solver->ways[walk->items[count - 1]].to : solver->level->start;
}

uint32_t ggrt_forbidden_fact(const ggrt_solver *solver, uint32_t move) {
    if (!solver->ways[move].forbids) return GGRT_NOTHING;
    GGRT_FOR_TERMS(term, solver->level, solver->level->moves[move].terms) {
        if (term->role == GGRT_FORBIDS && ggrt_has_bit(solver->held, term->fact)) return term->fact;
    }
    return GGRT_NOTHING;
}

void ggrt_clear_states(ggrt_state_set *set, size_t words) {
    set->width = words + 1;
    ggrt_clear_rows(&set->rows);
}

static uint64_t hash_of_state(const ggrt_state_set *set, uint32_t place, const uint64_t *bits) {
    uint64_t hash = ggrt_mix(0, place);
    for (size_t i = 0; i + 1 < set->width; i++) hash = ggrt_mix(hash, bits[i]);
    return hash;
}

GGRT_HOT uint32_t state_with_hash(const ggrt_state_set *set, uint64_t hash, uint32_t place,
                                  const uint64_t *bits) {
    for (uint32_t row = 0; (row = ggrt_next_row(&set->rows, hash, row)) != 0;) {
        const uint64_t *state = set->words + (row - 1) * set->width;
        size_t same = state[0] == place;
        while (same && same < set->width && state[same] == bits[same - 1]) same++;
        if (same == set->width) return row - 1;
    }
    return GGRT_NOTHING;
}

uint32_t ggrt_find_state(const ggrt_state_set *set, uint32_t place, const uint64_t *bits) {
    return state_with_hash(set, hash_of_state(set, place, bits), place, bits);
}

uint32_t ggrt_enter_state(ggrt_context *run, ggrt_state_set *set, uint32_t place,
                          const uint64_t *bits) {
    const uint64_t hash = hash_of_state(set, place, bits);
    const uint32_t known = state_with_hash(set, hash, place, bits);
    const size_t end = set->rows.count * set->width;
    if (known != GGRT_NOTHING) return known;
    if (!GGRT_GROW(run, set->words, set->room, end + set->width) ||
        !ggrt_add_row(run, &set->rows, hash))
        return GGRT_NOTHING;
    set->words[end] = place;
    for (size_t i = 1; i < set->width; i++) set->words[end + i] = bits[i - 1];
    return set->rows.count - 1;
}
