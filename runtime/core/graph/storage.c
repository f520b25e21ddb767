/* The arrays of the graph: making room, adjacency, and closing gaps. */
#include "core/graph/graph.h"

/* The sets of sites count in 32 signed bits. */
#define GGRT_MAX_SLOTS ((uint64_t)INT32_MAX - 63)

/* Room comes in whole words of a bitset. Doubling a large graph would waste too much budget. */
static uint32_t room_for(uint64_t needed, uint32_t room) {
    if (needed <= room) return room;
    uint64_t ample = room < 1U << 20 ? 2 * (uint64_t)room : (uint64_t)room + room / 4;
    if (ample < needed) ample = needed;
    return (uint32_t)(ample < GGRT_MAX_SLOTS ? (ample + 63) / 64 * 64 : GGRT_MAX_SLOTS);
}

static bool fit_adjacency(ggrt_context *run, ggrt_adjacency *adjacency, uint32_t nodes_kept,
                          uint32_t node_room, uint32_t edge_room) {
    return GGRT_EXTEND(run, adjacency->lists, nodes_kept, node_room) &&
           GGRT_FIT(run, adjacency->next, edge_room) &&
           GGRT_FIT(run, adjacency->previous, edge_room);
}

bool ggrt_enlarge_graph(ggrt_context *run, uint64_t nodes, uint64_t edges) {
    ggrt_graph *graph = &run->graph;
    nodes += graph->node_end;
    edges += graph->edge_end;
    if (nodes > GGRT_MAX_SLOTS || edges > GGRT_MAX_SLOTS) {
        ggrt_raise(run, GGRT_LIMIT, 0, "the graph passed the limit of $1 nodes or edges",
                   ggrt_number((double)(GGRT_MAX_SLOTS - 1)), ggrt_none());
        return false;
    }
    const uint32_t node_room = room_for(nodes, graph->node_room);
    const uint32_t edge_room = room_for(edges, graph->edge_room);
    if (!GGRT_FIT(run, graph->nodes, node_room) || !GGRT_FIT(run, graph->edges, edge_room))
        return false;
    for (uint32_t direction = GGRT_OUT; direction <= GGRT_IN; direction++)
        if (graph->directions & direction &&
            !fit_adjacency(run, ggrt_adjacency_of(graph, direction), graph->node_room, node_room,
                           edge_room))
            return false;
    graph->node_room = node_room;
    graph->edge_room = edge_room;
    return true;
}

bool ggrt_clear_graph(ggrt_context *run) {
    ggrt_graph *graph = &run->graph;
    graph->node_end = graph->edge_end = graph->fresh = 1;
    graph->fresh_id = 1;
    graph->dead_nodes = graph->dead_edges = 0;
    graph->directions = graph->recorded_nodes = graph->recorded_edges = 0;
    /* Room starts small again, since building a view costs as much as there is room. */
    const bool warm = graph->node_room != 0;
    graph->node_room = graph->edge_room = warm ? 64 : 0;
    if (!warm && !ggrt_enlarge_graph(run, 0, 0)) return false;
    graph->nodes[0] = GGRT_DEAD;
    graph->edges[0] = ggrt_no_edge;
    return true;
}

void ggrt_free_graph(ggrt_context *run) {
    ggrt_graph *graph = &run->graph;
    GGRT_RELEASE(run, graph->nodes);
    GGRT_RELEASE(run, graph->edges);
    GGRT_RELEASE(run, graph->ids);
    for (uint32_t direction = GGRT_OUT; direction <= GGRT_IN; direction++) {
        ggrt_adjacency *adjacency = ggrt_adjacency_of(graph, direction);
        GGRT_RELEASE(run, adjacency->lists);
        GGRT_RELEASE(run, adjacency->next);
        GGRT_RELEASE(run, adjacency->previous);
    }
    GGRT_RELEASE(run, run->labels.values);
    GGRT_RELEASE(run, run->labels.classes);
}

/* From the youngest down, so that the lists start in order of age, which spares sorting. */
GGRT_HOT void link_all(const ggrt_graph *graph, uint32_t directions) {
    const ggrt_edge_slot *edges = graph->edges;
    ggrt_adjacency out = graph->out, in = graph->in;
    out.has_previous = in.has_previous = false;
    for (ggrt_edge edge = graph->edge_end - 1; edge; edge--) {
        const ggrt_edge_slot slot = edges[edge];
        if (slot.label == GGRT_DEAD) continue;
        if (directions & GGRT_OUT) ggrt_link(&out, slot.from, edge);
        if (directions & GGRT_IN) ggrt_link(&in, slot.to, edge);
    }
}

bool ggrt_keep_adjacency(ggrt_context *run, uint32_t directions) {
    ggrt_graph *graph = &run->graph;
    directions &= ~graph->directions;
    if (!directions) return true;
    for (uint32_t direction = GGRT_OUT; direction <= GGRT_IN; direction++) {
        if (!(directions & direction)) continue;
        ggrt_adjacency *adjacency = ggrt_adjacency_of(graph, direction);
        adjacency->has_previous = false;
        if (!fit_adjacency(run, adjacency, 0, graph->node_room, graph->edge_room)) return false;
    }
    if (directions == GGRT_OUT)
        link_all(graph, GGRT_OUT);
    else if (directions == GGRT_IN)
        link_all(graph, GGRT_IN);
    else
        link_all(graph, GGRT_OUT | GGRT_IN);
    graph->directions |= directions;
    return true;
}

void ggrt_link_backward(const ggrt_graph *graph, ggrt_adjacency *adjacency) {
    for (ggrt_node node = 1; node < graph->node_room; node++)
        for (ggrt_edge edge = adjacency->lists[node].first; edge; edge = adjacency->next[edge])
            adjacency->previous[adjacency->next[edge]] = edge;
    adjacency->has_previous = true;
}

/* Leaves each node's new slot in `run->work`. */
static void compact_nodes(ggrt_context *run, ggrt_node first) {
    ggrt_graph *graph = &run->graph;
    const uint64_t next_id = ggrt_next_id(graph);
    for (ggrt_node node = graph->fresh; node < first; node++)
        graph->ids[node] = ggrt_id_of(graph, node);
    ggrt_node end = first;
    for (ggrt_node node = first; node < graph->node_end; node++) {
        if (graph->nodes[node] == GGRT_DEAD) continue;
        run->work[node] = end;
        graph->ids[end] = ggrt_id_of(graph, node);
        graph->nodes[end++] = graph->nodes[node];
    }
    graph->dead_nodes -= graph->node_end - end;
    graph->node_end = graph->fresh = end;
    graph->fresh_id = next_id;
}

void ggrt_compact(ggrt_context *run, ggrt_node first_node, ggrt_edge first_edge) {
    ggrt_graph *graph = &run->graph;
    if (!graph->dead_nodes) {
        first_node = graph->node_end;
    } else {
        if (!GGRT_FIT(run, run->work, graph->node_end) ||
            !GGRT_FIT(run, graph->ids, graph->node_end))
            return;
        compact_nodes(run, first_node);
    }
    ggrt_edge end = 1;
    for (ggrt_edge edge = 1; edge < graph->edge_end; edge++) {
        ggrt_edge_slot slot = graph->edges[edge];
        if (slot.label == GGRT_DEAD) {
            if (edge >= first_edge) continue;
            slot = ggrt_no_edge;
        }
        if (slot.from >= first_node) slot.from = run->work[slot.from];
        if (slot.to >= first_node) slot.to = run->work[slot.to];
        graph->edges[end++] = slot;
    }
    graph->dead_edges -= graph->edge_end - end;
    graph->edge_end = end;
    const uint32_t directions = graph->directions;
    graph->directions = 0;
    ggrt_keep_adjacency(run, directions);
}

bool ggrt_fit_seen(ggrt_context *run, size_t count) {
    if (count <= run->seen_count) return true;
    if (!GGRT_EXTEND(run, run->seen, run->seen_count, count)) return false;
    run->seen_count = count;
    return true;
}

size_t ggrt_node_count(const ggrt_context *run) {
    return run->graph.node_end ? run->graph.node_end - 1 - run->graph.dead_nodes : 0;
}

size_t ggrt_edge_count(const ggrt_context *run) {
    return run->graph.edge_end ? run->graph.edge_end - 1 - run->graph.dead_edges : 0;
}
