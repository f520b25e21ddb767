/* The place in a graph that comes nearest to being a site of a rule. The search follows only the
 * pattern's edges, and looks for the match that fails the fewest demands. */
#ifndef GGC_NEAR_MISS_H
#define GGC_NEAR_MISS_H

#include "core/engine/views.h"
#include "explain/demands.h"

typedef struct Miss {
    Arena *arena;
    const Rule *rule;
    Elements slots;
    Demands demands;
    uint64_t tries_left;
    /* The nearest so far. */
    unsigned cost; /* UINT_MAX before any; 0 is a site */
    uint32_t site[GGRT_MAX_SITE];
    const char *moment, *where;
    Strings faults;
} Miss;

/* Lists the rule's demands, and gives it a probe for each. */
Miss begin_miss(Arena *arena, Rule *rule);

/* Looks at the graph as it is. Returns whether that gave a nearer miss. */
bool seek_miss(Miss *miss, ggrt_context *run);

/* For a miss that was a site a step ago. If it is none now, that becomes the miss. */
bool is_spoilt(Miss *miss, ggrt_context *run);

#endif
