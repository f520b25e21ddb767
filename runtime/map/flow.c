#include "map/flow.h"

#include "core/base/least_first.h"

bool ggrt_open_flow(ggrt_flow *flow, ggrt_map_draft *draft, uint32_t nodes, size_t most_arcs) {
    flow->draft = draft;
    flow->node_count = nodes;
    flow->arc_end = 2;
    flow->search = 0;
    flow->nodes = GGRT_MAP_TAKE(draft, ggrt_flow_node, nodes);
    flow->arcs = GGRT_MAP_TAKE(draft, ggrt_flow_arc, 2 * most_arcs + 2);
    flow->heap = GGRT_MAP_TAKE(draft, uint64_t, 2 * most_arcs + 2);
    flow->settled = GGRT_MAP_TAKE(draft, uint32_t, nodes);
    return flow->settled != NULL;
}

uint32_t ggrt_add_arc(ggrt_flow *flow, uint32_t from, uint32_t to, int32_t room, int32_t cost) {
    const ggrt_flow_arc there = {to, flow->nodes[from].first, room, cost};
    const ggrt_flow_arc back = {from, flow->nodes[to].first, 0, -cost};
    flow->arcs[flow->nodes[from].first = flow->arc_end++] = there;
    flow->arcs[flow->nodes[to].first = flow->arc_end++] = back;
    return flow->arc_end - 2;
}

/* Of nodes that are equally near, one that wants flow comes first. */
static void reach_flow_node(ggrt_flow *flow, size_t *queued, uint32_t index, int32_t distance,
                            uint32_t by) {
    ggrt_flow_node *node = &flow->nodes[index];
    if (node->search == flow->search && node->distance <= distance) return;
    node->search = flow->search;
    node->distance = distance;
    node->came = by;
    ggrt_push_least(flow->heap, queued,
                    (uint64_t)distance << 33 | (uint64_t)(node->surplus >= 0) << 32 | index);
}

/* Dijkstra's search for the nearest node that wants flow, of which there is always one. */
static uint32_t find_want(ggrt_flow *flow, uint32_t source, int64_t *budget) {
    size_t queued = 0;
    uint32_t count = 0, index;
    flow->search++;
    reach_flow_node(flow, &queued, source, 0, 0);
    for (;;) {
        const uint64_t entry = ggrt_pop_least(flow->heap, &queued);
        const ggrt_flow_node *node = &flow->nodes[index = (uint32_t)entry];
        if (node->distance != (int32_t)(entry >> 33)) continue;
        if (node->surplus < 0) break;
        flow->settled[count++] = index;
        for (uint32_t i = node->first; i; i = flow->arcs[i].next) {
            const ggrt_flow_arc *arc = &flow->arcs[i];
            --*budget;
            if (arc->room)
                reach_flow_node(
                    flow, &queued, arc->to,
                    node->distance + arc->cost + node->price - flow->nodes[arc->to].price, i);
        }
    }
    while (count--) {
        ggrt_flow_node *node = &flow->nodes[flow->settled[count]];
        node->price += node->distance - flow->nodes[index].distance;
    }
    return index;
}

static void send_flow(ggrt_flow *flow, uint32_t source, uint32_t sink) {
    ggrt_flow_node *nodes = flow->nodes;
    int32_t amount = ggrt_lesser(nodes[source].surplus, -nodes[sink].surplus);
    for (uint32_t arc = nodes[sink].came; arc; arc = nodes[flow->arcs[arc ^ 1].to].came)
        amount = ggrt_lesser(amount, flow->arcs[arc].room);
    for (uint32_t arc = nodes[sink].came; arc; arc = nodes[flow->arcs[arc ^ 1].to].came) {
        flow->arcs[arc].room -= amount;
        flow->arcs[arc ^ 1].room += amount;
    }
    nodes[source].surplus -= amount;
    nodes[sink].surplus += amount;
}

bool ggrt_solve_flow(ggrt_flow *flow, int64_t *budget) {
    for (uint32_t source = 0; source < flow->node_count; source++) {
        while (flow->nodes[source].surplus > 0) {
            if (*budget < 0 || ggrt_stopped(flow->draft->run)) return false;
            send_flow(flow, source, find_want(flow, source, budget));
        }
    }
    return true;
}
