/* Groups that merge (union-find). `parents` leads from each item towards the root of its group. */
#ifndef GGRT_GROUPS_H
#define GGRT_GROUPS_H

#include <stdbool.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

static inline void ggrt_ungroup_all(uint32_t *parents, uint32_t count) {
    for (uint32_t item = 0; item < count; item++) parents[item] = item;
}

static inline uint32_t ggrt_root_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

/* The lower root stays one. False if the two were in one group already. */
static inline bool ggrt_merge_groups(uint32_t *parents, uint32_t a, uint32_t b) {
    a = ggrt_root_of(parents, a);
    b = ggrt_root_of(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
    return a != b;
}

GGRT_END_C

#endif
