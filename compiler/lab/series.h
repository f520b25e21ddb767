/* The exact distributions of many series of numbers, in a fixed amount of memory. */
#ifndef GGC_LAB_SERIES_H
#define GGC_LAB_SERIES_H

#include "lab/sorter.h"

enum { MOST_BINS = 24, PERCENTILES = 8, RECENT_VALUE_BITS = 14 };

/* Bins of one width. */
typedef struct Axis {
    double start, width;
    size_t bins;
    bool whole; /* every value is */
} Axis;

typedef struct Series {
    uint64_t count;
    double least, most;
    bool has_fraction;
    Axis axis; /* the caller's to set, before the figures are settled */
    uint64_t distinct, bins[MOST_BINS];
    double mean, deviation, percentiles[PERCENTILES];
} Series;

/* Values are counted in `recent`, and go to the sorter when another takes their place. */
typedef struct SeriesSet {
    Series *series;
    Sorter sorter;
    SortEntry recent[1 << RECENT_VALUE_BITS];
} SeriesSet;

void add_to_series(SeriesSet *set, size_t series, double value);
void settle_series(SeriesSet *set);

/* Round bins for a series' values, `most_bins` or fewer. */
Axis axis_for(const Series *series, size_t most_bins);
size_t bin_of(const Axis *axis, double value);

/* These add members to an open record. */
void write_axis(Json *json, const Axis *axis);
void write_series(Json *json, const Series *series);

#endif
