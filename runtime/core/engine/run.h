/* A run as a whole. */
#ifndef GGRT_RUN_H
#define GGRT_RUN_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* For a whole number from 0. */
static inline uint64_t ggrt_count_of(double number) {
    return number < 1e19 ? (uint64_t)number : GGRT_UNLIMITED;
}

/* ggrt_generate in parts: starts a run, and then goes on with it for at most `steps` steps. While
 * `run->paused` is set there is more to do. */
ggrt_status ggrt_begin(ggrt_context *run, uint64_t seed);
ggrt_status ggrt_advance(ggrt_context *run, uint64_t steps);

/* Forgets the last graph, and any run in progress. */
void ggrt_drop_result(ggrt_context *run);

GGRT_END_C

#endif
