/* A tree of offers: each node holds the highest rank among its children, and the ticks there. */
#ifndef GGRT_SUMS_H
#define GGRT_SUMS_H

#include "ggrt/index.h"

GGRT_BEGIN_C

/* Makes the tree empty; it needs ggrt_sums_resize before any other use. */
void ggrt_sums_clear(ggrt_sums *sums, bool ranked);

/* Gives it at least this many leaves, the new ones empty. The nodes above the leaves are wrong
 * from this, or from ggrt_sums_store, until ggrt_sums_recount. */
bool ggrt_sums_resize(ggrt_context *run, ggrt_sums *sums, uint32_t leaves);
void ggrt_sums_recount(ggrt_sums *sums);
void ggrt_sums_free(ggrt_context *run, ggrt_sums *sums);

static inline void ggrt_sums_store(ggrt_sums *sums, size_t at, ggrt_offer offer) {
    sums->ticks[at] = offer.ticks;
    if (sums->ranked) sums->ranks[at] = offer.rank;
}

static inline ggrt_offer ggrt_sums_at(const ggrt_sums *sums, size_t at) {
    const uint64_t ticks = sums->ticks[at];
    const ggrt_offer offer = {sums->ranked ? sums->ranks[at] : ticks ? GGRT_USUAL_RANK : 0, ticks};
    return offer;
}

static inline ggrt_offer ggrt_sums_total(const ggrt_sums *sums) {
    return ggrt_sums_at(sums, sums->starts[sums->levels]);
}

void ggrt_sums_set(ggrt_sums *sums, uint32_t leaf, ggrt_offer offer);

/* With the leaves of the highest rank laid end to end, the one that holds `*tick`, which becomes
 * the tick within that leaf. */
uint32_t ggrt_sums_find(const ggrt_sums *sums, uint64_t *tick);

GGRT_END_C

#endif
