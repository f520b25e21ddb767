#include "terrain/wave.h"

/* A cell's marks, above those of its edges. */
enum { QUEUED_BIT = 4, STALE_BIT = 5 };

/* Between two looks at whether the run is cancelled. */
enum { CELLS_IN_SPELL = 256 };

#define RANK_OF_DECIDED UINT64_MAX

GGRT_HOT uint32_t wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t marks,
                                uint32_t side) {
    const uint32_t step = side & 1 ? wave->width : 1;
    if (GGRT_LIKELY(!(marks >> side & 1))) return side & 2 ? cell - step : cell + step;
    if (!wave->wraps) return GGRT_NO_WAVE_CELL;
    const uint32_t across = (side & 1 ? wave->cell_count : wave->width) - step;
    return side & 2 ? cell + across : cell - across;
}

uint32_t ggrt_wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t side) {
    return wave_neighbor(wave, cell, wave->marks[cell], side);
}

/* The place, in a table, of the state that this byte of a set is in. */
GGRT_HOT size_t state_of_byte(const uint64_t *set, size_t byte) {
    const uint16_t one = 1;
    const size_t at = *(const uint8_t *)&one ? byte : byte ^ 7; /* on a big-endian machine */
    return byte * 256 + ((const uint8_t *)set)[at];
}

/* Ranks. */

GGRT_HOT ggrt_value_sums sum_values(const ggrt_wave_rules *rules, const uint64_t *set) {
    ggrt_value_sums sums = {0, 0, 0};
    for (size_t byte = 0; byte < rules->bytes; byte++) {
        const ggrt_value_sums *part = &rules->sums[state_of_byte(set, byte)];
        sums.weighted_logs += part->weighted_logs;
        sums.weight += part->weight;
        sums.count += part->count;
    }
    return sums;
}

ggrt_value_sums ggrt_sum_values(const ggrt_wave_rules *rules, const uint64_t *set) {
    return sum_values(rules, set);
}

GGRT_HOT uint32_t entropy_of_sums(ggrt_value_sums sums) {
    const uint32_t weight = sums.weight + !sums.weight, whole = ggrt_log2_fixed(weight);
    const uint32_t mean = (uint32_t)(sums.weighted_logs / weight);
    return whole > mean ? whole - mean : 0;
}

uint32_t ggrt_entropy_of(ggrt_value_sums sums) {
    return entropy_of_sums(sums);
}

/* From the highest bits: the entropy, 20 random ones, and the cell. */
GGRT_HOT uint64_t rank_of_cell(uint64_t salt, uint32_t cell, uint64_t entropy, uint32_t count) {
    const uint64_t rank =
        (entropy << 20 | (salt ? ggrt_mix(salt, cell) >> 44 : 0)) << GGRT_WAVE_CELL_BITS | cell;
    return rank | (0 - (uint64_t)(count == 1));
}

GGRT_HOT uint64_t lower_rank(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

uint32_t ggrt_lowest_entropy_cell(ggrt_wave *wave) {
    uint64_t *ranks = wave->ranks;
    uint32_t *changed = wave->stale, count = wave->stale_count;
    wave->stale_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = changed[i];
        const ggrt_value_sums sums = sum_values(wave->rules, ggrt_wave_values(wave, cell));
        wave->marks[cell] &= (1 << QUEUED_BIT) - 1;
        changed[i] = wave->first_leaf + cell;
        ranks[changed[i]] = rank_of_cell(wave->salt, cell, entropy_of_sums(sums), sums.count);
    }
    /* A level at a time, so that paths that meet go on as one. */
    for (uint32_t level = wave->first_leaf; level > 1; level /= 2) {
        uint32_t parents = 0;
        for (uint32_t i = 0; i < count; i++) {
            const size_t parent = changed[parents] = changed[i] / 2;
            const uint64_t rank = lower_rank(ranks[2 * parent], ranks[2 * parent + 1]);
            parents += rank != ranks[parent];
            ranks[parent] = rank;
        }
        count = parents;
    }
    return ranks[1] == RANK_OF_DECIDED ? GGRT_NO_WAVE_CELL
                                       : (uint32_t)(ranks[1] % GGRT_MOST_WAVE_CELLS);
}

/* Losing values. Whether a cell loses any is hard to predict, so its lists are always written to,
 * and only grow if it does. */

GGRT_HOT void mark_stale(ggrt_wave *wave, uint32_t cell, uint32_t marks) {
    wave->stale[wave->stale_count] = cell;
    wave->stale_count += ~marks >> STALE_BIT & 1;
    wave->marks[cell] = (uint16_t)(marks | 1U << STALE_BIT);
}

GGRT_HOT bool narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause,
                          uint32_t words) {
    uint64_t *values = wave->sets + (size_t)cell * words, left = 0, lost = 0;
    GGRT_UNROLLED(2)
    for (uint32_t word = 0; word < words; word++) {
        const ggrt_loss loss = {values[word] & ~set[word], cell, (uint16_t)word, (uint16_t)cause};
        wave->trail[wave->trail_count] = loss;
        wave->trail_count += loss.bits != 0;
        lost |= loss.bits;
        left |= values[word] ^= loss.bits;
    }
    const uint32_t marks = wave->marks[cell], joins = (lost != 0) & ~marks >> QUEUED_BIT;
    wave->marks[cell] = (uint16_t)(marks | joins << QUEUED_BIT);
    wave->queue[wave->queue_end & wave->queue_mask] = cell;
    wave->queue_end += joins;
    if (GGRT_UNLIKELY(!left)) wave->emptied = cell;
    return left != 0;
}

static bool make_room_in_trail(ggrt_wave *wave, size_t sets) {
    return GGRT_GROW(wave->run, wave->trail, wave->trail_capacity,
                     wave->trail_count + sets * wave->rules->words);
}

static void show_losses(const ggrt_wave *wave, size_t first) {
    for (size_t end = first + 1; first < wave->trail_count; end++) {
        if (end < wave->trail_count && wave->trail[end].cell == wave->trail[first].cell &&
            wave->trail[end].cause == wave->trail[first].cause)
            continue;
        wave->watcher(wave->user, wave, first, end);
        first = end;
    }
}

bool ggrt_narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause) {
    const size_t first = wave->trail_count;
    const bool sound =
        make_room_in_trail(wave, 1) && narrow_cell(wave, cell, set, cause, wave->rules->words);
    if (wave->watcher) show_losses(wave, first);
    return sound;
}

bool ggrt_forbid_value(ggrt_wave *wave, uint32_t cell, uint32_t value, uint32_t cause) {
    memset(wave->kept, 0xff, wave->rules->words * sizeof *wave->kept);
    ggrt_clear_bit(wave->kept, value);
    return ggrt_narrow_cell(wave, cell, wave->kept, cause);
}

/* What the neighbours of a cell may keep: see Note [Tables and joints]. */

GGRT_HOT void look_up_kept(const uint64_t *table, uint32_t bytes, const uint64_t *values,
                           uint64_t *kept, uint32_t words) {
    const size_t size = (size_t)GGRT_COMPASS * words;
    uint64_t sets[GGRT_COMPASS * GGRT_MOST_TABLED_WORDS];
    memset(sets, 0, size * sizeof *sets);
    for (size_t byte = 0; byte < bytes; byte++)
        ggrt_unite_sides(sets, table + state_of_byte(values, byte) * size, words);
    memcpy(kept, sets, size * sizeof *sets);
}

GGRT_HOT void test_joint(const ggrt_wave_rules *rules, const ggrt_joint *joint,
                         const uint64_t *values, uint64_t *kept) {
    const ggrt_set_part *parts = rules->parts;
    for (uint32_t i = joint->upholders; i < joint[1].members; i++)
        if (values[parts[i].word] & parts[i].bits) return;
    for (uint32_t i = joint->members; i < joint->upholders; i++)
        kept[parts[i].word] &= ~parts[i].bits;
}

static void test_joints_of(ggrt_wave *wave, uint32_t lost, const uint64_t *values) {
    const ggrt_wave_rules *rules = wave->rules;
    const uint32_t *first = rules->first_upheld + (size_t)lost * GGRT_COMPASS;
    for (size_t side = 0; side < GGRT_COMPASS; side++)
        for (uint32_t at = first[side]; at < first[side + 1]; at++) {
            ggrt_joint *joint = &rules->joints[rules->upheld[at]];
            if (joint->tested == wave->clock) continue;
            joint->tested = wave->clock;
            test_joint(rules, joint, values, wave->kept + side * rules->words);
        }
}

/* Where far fewer values are left than were lost, it is quicker to unite what they allow. */
static void work_out_kept(ggrt_wave *wave, uint32_t cell) {
    enum { WORDS_UNITED_FOR_A_TEST = 24 };
    const uint32_t words = wave->rules->words;
    const uint64_t *values = ggrt_wave_values(wave, cell);
    uint64_t *lost = wave->told + (size_t)cell * words;
    for (uint32_t word = 0; word < words; word++) lost[word] ^= values[word];
    const bool unites = sum_values(wave->rules, values).count * words <=
                        sum_values(wave->rules, lost).count * WORDS_UNITED_FOR_A_TEST;
    memset(wave->kept, unites ? 0 : 0xff, sizeof *wave->kept * GGRT_COMPASS * words);
    wave->clock++;
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t bits = unites ? values[word] : lost[word]; bits; bits &= bits - 1) {
            const uint32_t value = ggrt_lowest_value(word, bits);
            if (unites)
                ggrt_unite_sides(wave->kept, ggrt_allowed_beside(wave->rules, value, 0), words);
            else
                test_joints_of(wave, value, values);
        }
    memcpy(lost, values, words * sizeof *values);
}

/* Each size of set has a loop of its own, which keeps the sets in registers. */
static void find_kept(ggrt_wave *wave, uint32_t cell) {
    const uint64_t *table = wave->rules->allowed_by_byte, *values = ggrt_wave_values(wave, cell);
    const uint32_t bytes = wave->rules->bytes;
    switch (wave->rules->words) {
    case 3: look_up_kept(table, bytes, values, wave->kept, 3); break;
    case 4: look_up_kept(table, bytes, values, wave->kept, 4); break;
    case 5: look_up_kept(table, bytes, values, wave->kept, 5); break;
    case 6: look_up_kept(table, bytes, values, wave->kept, 6); break;
    case 7: look_up_kept(table, bytes, values, wave->kept, 7); break;
    case 8: look_up_kept(table, bytes, values, wave->kept, 8); break;
    default: work_out_kept(wave, cell); break;
    }
}

/* Tells the neighbours of at most `count` queued cells. The copy of the wave lets the C compiler
 * keep its fields in registers. */
GGRT_HOT void propagate_spell(ggrt_wave *shared, uint32_t count, uint32_t words) {
    ggrt_wave wave = *shared;
    const uint64_t *table = wave.rules->allowed_by_byte;
    const uint32_t bytes = wave.rules->bytes;
    for (bool sound = true; sound && count && wave.queue_first != wave.queue_end; count--) {
        const uint32_t cell = wave.queue[wave.queue_first++ & wave.queue_mask];
        const uint32_t marks = wave.marks[cell] & ~(1U << QUEUED_BIT);
        uint64_t looked_up[GGRT_COMPASS * 2];
        const uint64_t *kept = words <= 2 ? looked_up : wave.kept;
        mark_stale(&wave, cell, marks);
        if (words <= 2)
            look_up_kept(table, bytes, wave.sets + (size_t)cell * words, looked_up, words);
        else
            find_kept(shared, cell);
        GGRT_UNROLLED(4)
        for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
            const uint32_t next = wave_neighbor(&wave, cell, marks, side);
            if (sound && next != GGRT_NO_WAVE_CELL)
                sound = narrow_cell(&wave, next, kept + (size_t)side * words,
                                    ggrt_opposite_side(side), words);
        }
    }
    shared->emptied = wave.emptied;
    shared->trail_count = wave.trail_count;
    shared->queue_first = wave.queue_first;
    shared->queue_end = wave.queue_end;
    shared->stale_count = wave.stale_count;
}

bool ggrt_propagate_wave(ggrt_wave *wave) {
    const uint32_t words = wave->rules->words, count = wave->watcher ? 1 : CELLS_IN_SPELL;
    while (wave->queue_first != wave->queue_end && wave->emptied == GGRT_NO_WAVE_CELL) {
        const size_t first = wave->trail_count;
        if (ggrt_stopped(wave->run) || !make_room_in_trail(wave, (size_t)GGRT_COMPASS * count))
            return false;
        switch (words) {
        case 1: propagate_spell(wave, count, 1); break;
        case 2: propagate_spell(wave, count, 2); break;
        default: propagate_spell(wave, count, words); break;
        }
        if (wave->watcher) show_losses(wave, first);
    }
    return wave->emptied == GGRT_NO_WAVE_CELL;
}

void ggrt_rewind_wave(ggrt_wave *wave, size_t length) {
    const size_t words = wave->rules->words;
    wave->queue_first = wave->queue_end;
    wave->emptied = GGRT_NO_WAVE_CELL;
    while (wave->trail_count > length) {
        const ggrt_loss loss = wave->trail[--wave->trail_count];
        wave->sets[loss.cell * words + loss.word] |= loss.bits;
        if (words > GGRT_MOST_TABLED_WORDS) wave->told[loss.cell * words + loss.word] |= loss.bits;
        mark_stale(wave, loss.cell, wave->marks[loss.cell] & ~(1U << QUEUED_BIT));
    }
}

/* Starting. */

static bool make_room_for_wave(ggrt_wave *wave) {
    ggrt_context *run = wave->run;
    const size_t cells = wave->cell_count, words = wave->rules->words;
    wave->first_leaf = 1U << ggrt_bit_length(cells - 1);
    wave->queue_mask = (1U << ggrt_bit_length(cells)) - 1;
    return GGRT_FIT(run, wave->marks, cells) &&
           ggrt_fit(run, (void *)&wave->sets, cells, words * sizeof *wave->sets) &&
           (words <= GGRT_MOST_TABLED_WORDS ||
            ggrt_fit(run, (void *)&wave->told, cells, words * sizeof *wave->told)) &&
           GGRT_FIT(run, wave->queue, wave->queue_mask + 1) &&
           GGRT_FIT(run, wave->stale, cells + 1) &&
           GGRT_FIT(run, wave->ranks, 2 * (size_t)wave->first_leaf) &&
           GGRT_FIT(run, wave->kept, GGRT_COMPASS * words);
}

/* Leaves the set of all values in `kept`. */
static void fill_wave(ggrt_wave *wave) {
    const ggrt_wave_rules *rules = wave->rules;
    const size_t words = rules->words;
    ggrt_include_all_values(rules, wave->kept);
    const uint32_t entropy = ggrt_entropy_of(ggrt_sum_values(rules, wave->kept));
    uint64_t *ranks = wave->ranks;
    memset(ranks + wave->first_leaf, 0xff, wave->first_leaf * sizeof *ranks);
    for (uint32_t y = 0, cell = 0; y < wave->height; y++)
        for (uint32_t x = 0; x < wave->width; x++, cell++) {
            wave->marks[cell] = (uint16_t)((x + 1 == wave->width) << GGRT_EAST |
                                           (y + 1 == wave->height) << GGRT_SOUTH |
                                           (x == 0) << GGRT_WEST | (y == 0) << GGRT_NORTH);
            for (size_t word = 0; word < words; word++)
                wave->sets[cell * words + word] = wave->kept[word];
            ranks[wave->first_leaf + cell] = rank_of_cell(wave->salt, cell, entropy, rules->count);
        }
    if (words > GGRT_MOST_TABLED_WORDS)
        memcpy(wave->told, wave->sets, wave->cell_count * words * sizeof *wave->sets);
    for (size_t at = wave->first_leaf - 1; at; at--)
        ranks[at] = lower_rank(ranks[2 * at], ranks[2 * at + 1]);
}

bool ggrt_reset_wave(ggrt_wave *wave, uint64_t salt) {
    wave->cell_count = wave->width * wave->height;
    wave->emptied = GGRT_NO_WAVE_CELL;
    wave->trail_count = wave->queue_first = wave->queue_end = wave->stale_count = 0;
    wave->salt = salt;
    if (!make_room_for_wave(wave)) return false;
    fill_wave(wave);
    const size_t words = wave->rules->words;
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        const uint64_t *sociable = wave->rules->sociable + side * words;
        if (memcmp(sociable, wave->kept, words * sizeof *sociable) == 0) continue;
        for (uint32_t cell = 0; cell < wave->cell_count; cell++)
            if (ggrt_wave_neighbor(wave, cell, side) != GGRT_NO_WAVE_CELL &&
                !ggrt_narrow_cell(wave, cell, sociable, side))
                return false;
    }
    return true;
}

void ggrt_free_wave(ggrt_context *run, ggrt_wave *wave) {
    GGRT_RELEASE(run, wave->marks);
    GGRT_RELEASE(run, wave->sets);
    GGRT_RELEASE(run, wave->told);
    GGRT_RELEASE(run, wave->trail);
    GGRT_RELEASE(run, wave->queue);
    GGRT_RELEASE(run, wave->stale);
    GGRT_RELEASE(run, wave->ranks);
    GGRT_RELEASE(run, wave->kept);
}
