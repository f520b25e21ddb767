/* The place in a graph that comes nearest to being a site of a rule.
 *
 * Note [Probes]. A left side is taken apart into demands: each field of a query, and each operand
 * of a `where`'s `&&`. Each is compiled to a function of its own, a probe. The search here follows
 * only the pattern's edges, and looks for the match that fails the fewest demands. */
#ifndef GGC_NEAR_MISS_H
#define GGC_NEAR_MISS_H

#include "explain/explain.h"

typedef ggrt_value Probe(ggrt_context *run, const uint32_t *site);

typedef struct Demand {
    const Expr *expr;
    const Element *element; /* whose query it is a part of; NULL for a `where` */
    unsigned cost;          /* of failing it */
    Elements reads;
} Demand;

typedef struct Miss {
    Arena *arena;
    const Rule *rule;
    Elements slots;
    VEC(Demand) demands;
    Probe *const *probes; /* one for each demand */
    uint64_t tries_left;
    /* The nearest so far. */
    unsigned cost; /* UINT_MAX before any; 0 is a site */
    const char *moment, *where;
    Items faults;
} Miss;

/* Lists the rule's demands, and gives it a probe for each. */
Miss begin_miss(Arena *arena, Rule *rule);

/* Looks at the graph as it is. Returns whether that gave a nearer miss. */
bool seek_miss(Miss *miss, ggrt_context *run);

#endif
