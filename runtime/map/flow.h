/* Flows of least cost, by successive shortest paths. */
#ifndef GGRT_MAP_FLOW_H
#define GGRT_MAP_FLOW_H

#include "map/plan.h"

GGRT_BEGIN_C

enum { GGRT_ANY_FLOW = 1 << 30 };

typedef struct ggrt_flow_node {
    int32_t surplus; /* to send away; or less than 0, to take in */
    int32_t price;   /* no arc with room costs less than its end's price less its start's */
    uint32_t first;  /* of its arcs, or 0 */
    uint32_t search, came;
    int32_t distance;
} ggrt_flow_node;

/* Arc a ^ 1 is the way back along arc a, so its room is the flow. */
typedef struct ggrt_flow_arc {
    uint32_t to, next;
    int32_t room, cost;
} ggrt_flow_arc;

typedef struct ggrt_flow {
    ggrt_map_draft *draft;
    ggrt_flow_node *nodes;
    ggrt_flow_arc *arcs;
    uint64_t *heap;
    uint32_t *settled;
    uint32_t node_count, arc_end, search;
} ggrt_flow;

bool ggrt_open_flow(ggrt_flow *flow, ggrt_map_draft *draft, uint32_t nodes, size_t most_arcs);
uint32_t ggrt_add_arc(ggrt_flow *flow, uint32_t from, uint32_t to, int32_t room, int32_t cost);

/* Sends each surplus, and takes the arcs that it looks at from `budget`. False if that runs out;
 * the prices are true to their promise even then. */
bool ggrt_solve_flow(ggrt_flow *flow, int64_t *budget);

GGRT_END_C

#endif
