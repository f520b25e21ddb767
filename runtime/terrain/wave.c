#include "terrain/wave.h"

#include "ggrt/search.h"
#include "io/graph_digest.h"

enum { CELL_QUEUED = 1, CELL_STALE = 2 };

#define RANK_OF_DECIDED UINT64_MAX

GGRT_HOT uint32_t wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t side) {
    const uint32_t step = side & 1 ? wave->width : 1;
    if (GGRT_LIKELY(!(wave->cells[cell].edges >> side & 1)))
        return side & 2 ? cell - step : cell + step;
    if (!wave->wraps) return GGRT_NO_WAVE_CELL;
    const uint32_t across = (side & 1 ? wave->cell_count : wave->width) - step;
    return side & 2 ? cell + across : cell - across;
}

uint32_t ggrt_wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t side) {
    return wave_neighbor(wave, cell, side);
}

/* Ranks. */

uint32_t ggrt_cell_entropy(const ggrt_wave_cell *cell) {
    if (!cell->weight) return 0;
    const uint32_t whole = ggrt_log2_fixed(cell->weight);
    const uint32_t mean = (uint32_t)(cell->weighted_logs / cell->weight);
    return whole > mean ? whole - mean : 0;
}

/* From the highest bits: the entropy, 20 random ones, and the cell. */
static uint64_t rank_of_cell(const ggrt_wave *wave, uint32_t cell, uint64_t entropy) {
    if (wave->cells[cell].count == 1) return RANK_OF_DECIDED;
    return (entropy << 20 | ggrt_mix(wave->salt, cell) >> 44) << GGRT_WAVE_CELL_BITS | cell;
}

static void mark_stale(ggrt_wave *wave, uint32_t cell) {
    if (wave->cells[cell].marks & CELL_STALE) return;
    wave->cells[cell].marks |= CELL_STALE;
    wave->stale[wave->stale_count++] = cell;
}

uint32_t ggrt_lowest_entropy_cell(ggrt_wave *wave) {
    uint64_t *ranks = wave->ranks;
    while (wave->stale_count) {
        const uint32_t cell = wave->stale[--wave->stale_count];
        ggrt_wave_cell *state = &wave->cells[cell];
        state->marks = 0;
        uint64_t rank = rank_of_cell(wave, cell, state->count > 1 ? ggrt_cell_entropy(state) : 0);
        for (size_t at = (size_t)wave->cell_count + cell; at && ranks[at] != rank; at /= 2) {
            ranks[at] = rank;
            rank = ranks[at ^ 1] < rank ? ranks[at ^ 1] : rank;
        }
    }
    return ranks[1] == RANK_OF_DECIDED ? GGRT_NO_WAVE_CELL
                                       : (uint32_t)(ranks[1] % GGRT_MOST_WAVE_CELLS);
}

/* Losing values. */

GGRT_HOT bool narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause,
                          uint32_t words) {
    uint64_t *values = wave->sets + (size_t)cell * 2 * words, left = 0;
    const size_t first = wave->trail_count;
    size_t end = first;
    for (uint32_t word = 0; word < words; word++) {
        const ggrt_loss loss = {values[word] & ~set[word], cell, (uint16_t)word, (uint16_t)cause};
        wave->trail[end] = loss;
        end += loss.bits != 0;
        left |= values[word] ^= loss.bits;
    }
    if (end == first) return true;
    wave->trail_count = end;
    if (GGRT_UNLIKELY(wave->watcher)) wave->watcher(wave->user, wave, first);
    if (!left) {
        wave->emptied = cell;
        return false;
    }
    if (wave->cells[cell].marks & CELL_QUEUED) return true;
    wave->cells[cell].marks |= CELL_QUEUED;
    const uint32_t at = wave->queue_first + wave->queue_count++;
    wave->queue[at < wave->cell_count ? at : at - wave->cell_count] = cell;
    return true;
}

GGRT_HOT bool make_room_in_trail(ggrt_wave *wave, uint32_t words) {
    return GGRT_GROW(wave->run, wave->trail, wave->trail_capacity, wave->trail_count + words);
}

bool ggrt_narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause) {
    const uint32_t words = wave->rules->words;
    return make_room_in_trail(wave, words) && narrow_cell(wave, cell, set, cause, words);
}

bool ggrt_forbid_value(ggrt_wave *wave, uint32_t cell, uint32_t value, uint32_t cause) {
    memset(wave->kept, 0xff, wave->rules->words * sizeof *wave->kept);
    ggrt_exclude_value(wave->kept, value);
    return ggrt_narrow_cell(wave, cell, wave->kept, cause);
}

/* Propagating. */

GGRT_HOT uint32_t dequeue_cell(ggrt_wave *wave) {
    const uint32_t cell = wave->queue[wave->queue_first++];
    if (wave->queue_first == wave->cell_count) wave->queue_first = 0;
    wave->queue_count--;
    wave->cells[cell].marks &= CELL_STALE;
    return cell;
}

/* Lists the values that the cell has lost since its neighbours were told, and updates its sums. */
GGRT_HOT uint32_t take_losses(ggrt_wave *wave, uint32_t cell, uint32_t words) {
    const ggrt_wave_rules *rules = wave->rules;
    uint64_t *values = wave->sets + (size_t)cell * 2 * words, *told = values + words;
    uint64_t weight = 0, weighted_logs = 0;
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = told[word] ^ values[word]; bits; bits &= bits - 1) {
            const uint32_t value = wave->lost[count++] = ggrt_lowest_value(word, bits);
            weight += rules->weights[value];
            weighted_logs += rules->weighted_logs[value];
        }
        told[word] = values[word];
    }
    ggrt_wave_cell *state = &wave->cells[cell];
    state->weight -= (uint32_t)weight;
    state->weighted_logs -= weighted_logs;
    state->count = (uint16_t)(state->count - count);
    mark_stale(wave, cell);
    return count;
}

/* Two ways to find what each neighbour may keep: from the values that are left, or from those
 * that were lost (see Note [Joints]). */

GGRT_HOT void keep_what_is_allowed(ggrt_wave *wave, const uint64_t *values, uint32_t words) {
    const size_t size = (size_t)GGRT_COMPASS * words;
    uint64_t *kept = wave->kept;
    memset(kept, 0, size * sizeof *kept);
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t bits = values[word]; bits; bits &= bits - 1) {
            const uint64_t *allowed = wave->rules->allowed + ggrt_lowest_value(word, bits) * size;
            for (size_t i = 0; i < size; i += 4) {
                const uint64_t a = allowed[i], b = allowed[i + 1];
                const uint64_t c = allowed[i + 2], d = allowed[i + 3];
                kept[i] |= a, kept[i + 1] |= b, kept[i + 2] |= c, kept[i + 3] |= d;
            }
        }
}

GGRT_HOT void test_joint(const ggrt_wave_rules *rules, const ggrt_joint *joint,
                         const uint64_t *values, uint64_t *kept) {
    const ggrt_set_part *parts = rules->parts;
    for (uint32_t i = joint->upholders; i < joint[1].members; i++)
        if (values[parts[i].word] & parts[i].bits) return;
    for (uint32_t i = joint->members; i < joint->upholders; i++)
        kept[parts[i].word] &= ~parts[i].bits;
}

static void keep_what_is_upheld(ggrt_wave *wave, const uint64_t *values, uint32_t lost_count) {
    const ggrt_wave_rules *rules = wave->rules;
    const size_t words = rules->words;
    const uint64_t now = ++wave->clock;
    memset(wave->kept, 0xff, GGRT_COMPASS * words * sizeof *wave->kept);
    for (uint32_t i = 0; i < lost_count; i++) {
        const uint32_t *first = rules->first_upheld + (size_t)wave->lost[i] * GGRT_COMPASS;
        for (uint32_t side = 0; side < GGRT_COMPASS; side++)
            for (uint32_t at = first[side]; at < first[side + 1]; at++) {
                ggrt_joint *joint = &rules->joints[rules->upheld[at]];
                if (joint->tested == now) continue;
                joint->tested = now;
                test_joint(rules, joint, values, wave->kept + side * words);
            }
    }
}

/* Testing the joints of a lost value takes about as long as joining this many words a side. */
enum { WORDS_FOR_A_LOSS = 24 };

GGRT_HOT bool propagate_wave(ggrt_wave *wave, uint32_t words) {
    while (wave->queue_count) {
        if (ggrt_stopped(wave->run) || !make_room_in_trail(wave, GGRT_COMPASS * words))
            return false;
        const uint32_t cell = dequeue_cell(wave), lost_count = take_losses(wave, cell, words);
        const uint64_t *values = wave->sets + (size_t)cell * 2 * words;
        if (words == 1 || wave->cells[cell].count * words <= lost_count * WORDS_FOR_A_LOSS)
            keep_what_is_allowed(wave, values, words);
        else
            keep_what_is_upheld(wave, values, lost_count);
        for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
            const uint32_t next = wave_neighbor(wave, cell, side);
            if (next != GGRT_NO_WAVE_CELL &&
                !narrow_cell(wave, next, wave->kept + (size_t)side * words,
                             ggrt_opposite_side(side), words))
                return false;
        }
    }
    return true;
}

bool ggrt_propagate_wave(ggrt_wave *wave) {
    const uint32_t words = wave->rules->words;
    return words == 1 ? propagate_wave(wave, 1) : propagate_wave(wave, words);
}

void ggrt_rewind_wave(ggrt_wave *wave, size_t length) {
    const ggrt_wave_rules *rules = wave->rules;
    while (wave->queue_count) dequeue_cell(wave);
    wave->emptied = GGRT_NO_WAVE_CELL;
    while (wave->trail_count > length) {
        const ggrt_loss *loss = &wave->trail[--wave->trail_count];
        uint64_t *values = ggrt_wave_values(wave, loss->cell) + loss->word;
        ggrt_wave_cell *state = &wave->cells[loss->cell];
        for (uint64_t bits = loss->bits & ~values[rules->words]; bits; bits &= bits - 1) {
            const uint32_t value = ggrt_lowest_value(loss->word, bits);
            state->weight += (uint32_t)rules->weights[value];
            state->weighted_logs += rules->weighted_logs[value];
            state->count++;
        }
        values[0] |= loss->bits;
        values[rules->words] |= loss->bits;
        mark_stale(wave, loss->cell);
    }
}

/* Starting. */

static bool make_room_for_wave(ggrt_wave *wave) {
    ggrt_context *run = wave->run;
    const size_t cells = wave->cell_count, words = wave->rules->words;
    return GGRT_FIT(run, wave->cells, cells) &&
           ggrt_fit(run, (void *)&wave->sets, cells, 2 * words * sizeof *wave->sets) &&
           GGRT_FIT(run, wave->queue, cells) && GGRT_FIT(run, wave->stale, cells) &&
           GGRT_FIT(run, wave->ranks, 2 * cells) &&
           GGRT_FIT(run, wave->kept, GGRT_COMPASS * words) &&
           GGRT_FIT(run, wave->lost, wave->rules->count);
}

static void fill_wave(ggrt_wave *wave) {
    const ggrt_wave_rules *rules = wave->rules;
    const size_t words = rules->words;
    ggrt_wave_cell full = {0, 0, (uint16_t)rules->count, 0, 0};
    memset(wave->kept, 0, words * sizeof *wave->kept);
    for (uint32_t value = 0; value < rules->count; value++) {
        ggrt_include_value(wave->kept, value);
        full.weight += (uint32_t)rules->weights[value];
        full.weighted_logs += rules->weighted_logs[value];
    }
    const uint32_t entropy = ggrt_cell_entropy(&full);
    uint64_t *sets = wave->sets, *ranks = wave->ranks;
    for (uint32_t y = 0, cell = 0; y < wave->height; y++)
        for (uint32_t x = 0; x < wave->width; x++, cell++, sets += 2 * words) {
            full.edges = (uint8_t)((x + 1 == wave->width) << GGRT_EAST |
                                   (y + 1 == wave->height) << GGRT_SOUTH | (x == 0) << GGRT_WEST |
                                   (y == 0) << GGRT_NORTH);
            wave->cells[cell] = full;
            for (size_t word = 0; word < words; word++)
                sets[word] = sets[words + word] = wave->kept[word];
            ranks[wave->cell_count + cell] = rank_of_cell(wave, cell, entropy);
        }
    ranks[0] = RANK_OF_DECIDED;
    for (size_t at = wave->cell_count - 1; at; at--)
        ranks[at] = ranks[2 * at] < ranks[2 * at + 1] ? ranks[2 * at] : ranks[2 * at + 1];
}

bool ggrt_reset_wave(ggrt_wave *wave, uint64_t salt) {
    wave->cell_count = wave->width * wave->height;
    wave->emptied = GGRT_NO_WAVE_CELL;
    wave->trail_count = wave->queue_first = wave->queue_count = wave->stale_count = 0;
    wave->salt = salt;
    if (!make_room_for_wave(wave)) return false;
    fill_wave(wave);
    const size_t words = wave->rules->words;
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        const uint64_t *sociable = wave->rules->sociable + side * words;
        if (memcmp(sociable, wave->kept, words * sizeof *sociable) == 0) continue;
        for (uint32_t cell = 0; cell < wave->cell_count; cell++)
            if (wave_neighbor(wave, cell, side) != GGRT_NO_WAVE_CELL &&
                !ggrt_narrow_cell(wave, cell, sociable, side))
                return false;
    }
    return true;
}

void ggrt_free_wave(ggrt_context *run, ggrt_wave *wave) {
    GGRT_RELEASE(run, wave->cells);
    GGRT_RELEASE(run, wave->sets);
    GGRT_RELEASE(run, wave->trail);
    GGRT_RELEASE(run, wave->queue);
    GGRT_RELEASE(run, wave->stale);
    GGRT_RELEASE(run, wave->ranks);
    GGRT_RELEASE(run, wave->kept);
    GGRT_RELEASE(run, wave->lost);
    memset(wave, 0, sizeof *wave);
}
