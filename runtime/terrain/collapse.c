/* Note [Backing out]. A contradiction takes the last observation back, and forbids its value. But
 * the cause may be a far older one, and trying every value of those between would never end. So
 * when contradictions go on and the search gets no deeper, it drops many observations at once, and
 * twice as many each time. */
#include "terrain/collapse.h"

enum {
    CONTRADICTIONS_BEFORE_LEAP = 6,
    FIRST_LEAP = 8,
    /* Past this many losses the older half of the trail is dropped, which bounds its memory. */
    LONGEST_TRAIL = 1 << 21
};

uint32_t ggrt_decided_value(const ggrt_wave *wave, uint32_t cell) {
    const uint64_t *values = ggrt_wave_values(wave, cell);
    uint32_t word = 0;
    while (!values[word]) word++;
    return ggrt_lowest_value(word, values[word]);
}

/* By weight; or evenly, if every value that is left weighs 0. */
static uint32_t draw_wave_value(const ggrt_wave *wave, uint32_t cell, ggrt_stream *stream) {
    const uint64_t *values = ggrt_wave_values(wave, cell);
    const ggrt_value_sums sums = ggrt_sum_values(wave->rules, values);
    uint64_t drawn = ggrt_below(stream, sums.weight ? sums.weight : sums.count);
    for (uint32_t word = 0;; word++)
        for (uint64_t bits = values[word]; bits; bits &= bits - 1) {
            const uint32_t value = ggrt_lowest_value(word, bits);
            const uint64_t weight = sums.weight ? wave->rules->weights[value] : 1;
            if (drawn < weight) return value;
            drawn -= weight;
        }
}

static void shorten_trail(ggrt_collapse *search) {
    ggrt_wave *wave = &search->wave;
    ggrt_observation *observations = search->observations;
    while (search->floor < search->depth &&
           observations[search->floor].trail_count < wave->trail_count - LONGEST_TRAIL / 2)
        search->floor++;
    const size_t dropped =
        search->floor < search->depth ? observations[search->floor].trail_count : wave->trail_count;
    wave->trail_count -= dropped;
    memmove(wave->trail, wave->trail + dropped, wave->trail_count * sizeof *wave->trail);
    for (size_t i = search->floor; i < search->depth; i++) observations[i].trail_count -= dropped;
}

static bool observe_cell(ggrt_collapse *search, uint32_t cell, ggrt_stream *stream) {
    ggrt_wave *wave = &search->wave;
    if (wave->trail_count > LONGEST_TRAIL) shorten_trail(search);
    if (!GGRT_GROW(wave->run, search->observations, search->capacity, search->depth + 1))
        return false;
    const ggrt_observation made = {wave->trail_count, cell, draw_wave_value(wave, cell, stream)};
    search->observations[search->depth++] = made;
    memset(wave->kept, 0, wave->rules->words * sizeof *wave->kept);
    ggrt_put_bit(wave->kept, made.value);
    return ggrt_narrow_cell(wave, cell, wave->kept, GGRT_LOST_TO_OBSERVATION);
}

/* Only a single step back proves its value wrong. */
static bool take_observations_back(ggrt_collapse *search, size_t count) {
    ggrt_wave *wave = &search->wave;
    if (search->backtracking) search->backtracking(wave->user, count);
    search->taken_back += count;
    search->depth -= count;
    const ggrt_observation *first = &search->observations[search->depth];
    ggrt_rewind_wave(wave, first->trail_count);
    return count > 1 || ggrt_forbid_value(wave, first->cell, first->value, GGRT_LOST_TO_BACKTRACK);
}

ggrt_collapse_end ggrt_collapse_wave(ggrt_collapse *search, ggrt_stream stream,
                                     ggrt_backtrack_budget budget) {
    ggrt_wave *wave = &search->wave;
    size_t stuck_at = 0, leap = FIRST_LEAP, contradictions = 0;
    search->depth = search->floor = 0;
    search->taken_back = 0;
    for (bool sound = true;;) {
        if (sound && ggrt_propagate_wave(wave)) {
            const uint32_t cell = ggrt_lowest_entropy_cell(wave);
            if (cell == GGRT_NO_WAVE_CELL) return GGRT_COLLAPSED;
            sound = observe_cell(search, cell, &stream);
            continue;
        }
        if (ggrt_failed(wave->run) || !search->depth) return GGRT_IMPOSSIBLE;
        if (search->depth > stuck_at + leap) {
            stuck_at = search->depth;
            leap = FIRST_LEAP;
            contradictions = 0;
        }
        size_t count = 1;
        if (++contradictions % CONTRADICTIONS_BEFORE_LEAP == 0) {
            count = leap;
            if (leap < stuck_at) leap *= 2;
        }
        if (count > search->depth - search->floor) count = search->depth - search->floor;
        if (!count || search->taken_back + count > budget.observations) return GGRT_EXHAUSTED;
        const size_t losses =
            wave->trail_count - search->observations[search->depth - count].trail_count;
        if (losses > budget.losses) return GGRT_EXHAUSTED;
        budget.losses -= losses;
        sound = take_observations_back(search, count);
    }
}
