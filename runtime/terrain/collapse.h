/* The search of wave function collapse: observe, propagate, and back out of contradictions. */
#ifndef GGRT_COLLAPSE_H
#define GGRT_COLLAPSE_H

#include "terrain/wave.h"

GGRT_BEGIN_C

typedef struct ggrt_observation {
    size_t trail_count; /* before it */
    uint32_t cell, value;
} ggrt_observation;

typedef struct ggrt_collapse {
    ggrt_wave wave;
    ggrt_observation *observations;
    size_t depth, capacity;
    size_t floor;        /* the trail no longer reaches back to the observations before this one */
    uint64_t taken_back; /* observations, in this attempt */
    /* Told of each backtrack, with the wave's `user`; or NULL. */
    void (*backtracking)(void *user, size_t count);
} ggrt_collapse;

typedef enum ggrt_collapse_end {
    GGRT_COLLAPSED,
    GGRT_IMPOSSIBLE, /* no attempt could succeed; or else the run has failed */
    GGRT_EXHAUSTED
} ggrt_collapse_end;

/* The most that an attempt may take back. */
typedef struct ggrt_backtrack_budget {
    uint64_t observations, losses;
} ggrt_backtrack_budget;

/* One attempt, on a wave that has been reset and pinned. If it fails, the wave is left at its last
 * contradiction. */
ggrt_collapse_end ggrt_collapse_wave(ggrt_collapse *search, ggrt_stream stream,
                                     ggrt_backtrack_budget budget);

/* The value of a cell that has but one. */
uint32_t ggrt_decided_value(const ggrt_wave *wave, uint32_t cell);

GGRT_END_C

#endif
