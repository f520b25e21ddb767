/* A run as a whole. */
#ifndef GGRT_RUN_H
#define GGRT_RUN_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* For a whole number from 0. */
static inline uint64_t ggrt_count_of(double number) {
    return number < 1e19 ? (uint64_t)number : GGRT_UNLIMITED;
}

static inline bool ggrt_has_finished(const ggrt_context *run) {
    return run->measures.kind != GGRT_NONE;
}

/* For the start of a call. Unless a run is going on or paused, an earlier ggrt_cancel was meant for
 * another. */
void ggrt_forget_idle_cancel(ggrt_context *run);

/* Refills the bags, and starts each symbol's streams over. */
void ggrt_forget_texts(ggrt_context *run);

/* If the graph is a save's, makes it fit for the grammar's compiled expressions, which a load has
 * no need to do. They then see its vars, and no firings. */
bool ggrt_ready_loaded_graph(ggrt_context *run);

/* Whether the value has the parameter's type, and is within its range. */
bool ggrt_suits_param(const ggrt_param *param, ggrt_value value);

/* Forgets the last graph, and ends a paused run, which the recorder sees as cancelled. */
void ggrt_drop_result(ggrt_context *run);

GGRT_END_C

#endif
