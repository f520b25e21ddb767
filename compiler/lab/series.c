#include "lab/series.h"

#include <float.h>
#include <math.h>

#include "core/value/exact.h"
#include "io/graph_digest.h"

#define SIGN_BIT (UINT64_C(1) << 63)

static const struct {
    const char *name;
    uint64_t thousandths;
} RANKS[PERCENTILES] = {{"p1", 10},   {"p5", 50},   {"p25", 250}, {"p50", 500},
                        {"p75", 750}, {"p95", 950}, {"p99", 990}, {"p999", 999}};

/* Words that are in the order of their numbers. */
static uint64_t word_of_number(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static double number_of_word(uint64_t word) {
    double number;
    word = word & SIGN_BIT ? word ^ SIGN_BIT : ~word;
    memcpy(&number, &word, sizeof number);
    return number;
}

static void pass_to_sorter(SeriesSet *set, const SortEntry *entry) {
    if (entry->words[2])
        sorter_add(&set->sorter, entry->words[0], entry->words[1], entry->words[2]);
}

void add_to_series(SeriesSet *set, size_t series, double value) {
    const uint64_t word = word_of_number(value);
    SortEntry *entry = &set->recent[ggrt_mix(word, series) >> (64 - RECENT_VALUE_BITS)];
    Series *own = &set->series[series];
    if (entry->words[0] != series || entry->words[1] != word) {
        pass_to_sorter(set, entry);
        *entry = (SortEntry){{series, word, 0}};
        if (!own->count || value < own->least) own->least = value;
        if (!own->count || value > own->most) own->most = value;
        own->has_fraction |= ggrt_exact_floor(value) != value;
    }
    entry->words[2]++;
    own->count++;
}

static void settle_one_series(Sorter *sorter, uint64_t which, Series *series) {
    long double sum = 0, squares = 0, last = NAN; /* of the distances from the least */
    uint64_t seen = 0;
    size_t rank = 0;
    for (const SortEntry *next; (next = sorter_peek(sorter)) && next->words[0] == which;) {
        const SortEntry entry = sorter_take(sorter);
        const double value = number_of_word(entry.words[1]);
        const long double distance = (long double)value - series->least;
        series->distinct += value != last;
        last = value;
        sum += distance * entry.words[2];
        squares += distance * distance * entry.words[2];
        seen += entry.words[2];
        series->bins[bin_of(&series->axis, value)] += entry.words[2];
        while (rank < PERCENTILES && seen * 1000 >= RANKS[rank].thousandths * series->count)
            series->percentiles[rank++] = value;
    }
    const long double shift = sum / seen, variance = squares / seen - shift * shift;
    series->mean = (double)(series->least + shift);
    series->deviation = variance > DBL_MAX ? NAN
                        : variance > 0     ? ggrt_exact_sqrt((double)variance)
                                           : 0;
}

void settle_series(SeriesSet *set) {
    for (size_t i = 0; i < 1 << RECENT_VALUE_BITS; i++) pass_to_sorter(set, &set->recent[i]);
    for (const SortEntry *next; (next = sorter_peek(&set->sorter));)
        settle_one_series(&set->sorter, next->words[0], &set->series[next->words[0]]);
}

Axis axis_for(const Series *series, size_t most_bins) {
    static const double steps[] = {1, 2, 5};
    Axis axis = {series->least, 1, 1, !series->has_fraction};
    if (series->least == series->most) return axis;
    const double least_width = series->most / (double)most_bins - series->least / (double)most_bins;
    double decade = 1;
    while (!axis.whole && decade > least_width && decade > 1e-300) decade /= 10;
    for (size_t step = 0;; step++) {
        if (step && step % 3 == 0) decade *= 10;
        axis.width = decade * steps[step % 3];
        if (axis.width < least_width || !isfinite(series->least / axis.width)) continue;
        const double first = ggrt_exact_floor(series->least / axis.width);
        const double span = series->most / axis.width - first;
        if (!(span < (double)most_bins)) continue;
        axis.start = first * axis.width < -DBL_MAX ? -DBL_MAX : first * axis.width;
        axis.bins = (size_t)span + 1;
        return axis;
    }
}

size_t bin_of(const Axis *axis, double value) {
    /* The slack keeps 0.3 out of the bin that ends at 3 * 0.1. */
    const double place = (value / 2 - axis->start / 2) / (axis->width / 2) + 1e-9;
    return place <= 0 ? 0 : place < (double)axis->bins ? (size_t)place : axis->bins - 1;
}

void write_axis(Json *json, const Axis *axis) {
    json_number(json, "start", axis->start);
    json_number(json, "width", axis->width);
    json_count(json, "bins", axis->bins);
    json_bool(json, "whole", axis->whole);
}

void write_series(Json *json, const Series *series) {
    const bool any = series->count;
    json_count(json, "count", series->count);
    json_count(json, "distinct", series->distinct);
    json_number(json, "mean", any ? series->mean : NAN);
    json_number(json, "deviation", any ? series->deviation : NAN);
    json_number(json, "min", any ? series->least : NAN);
    for (size_t i = 0; i < PERCENTILES; i++)
        json_number(json, RANKS[i].name, any ? series->percentiles[i] : NAN);
    json_number(json, "max", any ? series->most : NAN);
    json_open_flat(json, "histogram", '{');
    write_axis(json, &series->axis);
    json_open(json, "counts", '[');
    for (size_t i = 0; i < series->axis.bins; i++) json_count(json, NULL, series->bins[i]);
    json_close(json, ']');
    json_close(json, '}');
}
