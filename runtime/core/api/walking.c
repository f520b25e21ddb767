/* The graph as a host walks it. A handle is a slot. */
#include "core/api/reading.h"

static bool is_live_node(const ggrt_graph *graph, ggrt_node node) {
    return node < graph->node_end && graph->nodes[node] != GGRT_DEAD;
}

static bool is_live_edge(const ggrt_graph *graph, ggrt_edge edge) {
    return edge < graph->edge_end && graph->edges[edge].label != GGRT_DEAD;
}

uint32_t ggrt_node_bound(const ggrt_context *run) {
    return run->graph.node_end ? run->graph.node_end : 1;
}

uint32_t ggrt_edge_bound(const ggrt_context *run) {
    return run->graph.edge_end ? run->graph.edge_end : 1;
}

ggrt_node ggrt_next_node(const ggrt_context *run, ggrt_node node) {
    for (uint64_t next = (uint64_t)node + 1; next < run->graph.node_end; next++)
        if (run->graph.nodes[next] != GGRT_DEAD) return (ggrt_node)next;
    return 0;
}

ggrt_edge ggrt_next_edge(const ggrt_context *run, ggrt_edge edge) {
    for (uint64_t next = (uint64_t)edge + 1; next < run->graph.edge_end; next++)
        if (run->graph.edges[next].label != GGRT_DEAD) return (ggrt_edge)next;
    return 0;
}

ggrt_node ggrt_first_node(const ggrt_context *run) {
    return ggrt_next_node(run, 0);
}

ggrt_edge ggrt_first_edge(const ggrt_context *run) {
    return ggrt_next_edge(run, 0);
}

ggrt_node ggrt_edge_from(const ggrt_context *run, ggrt_edge edge) {
    return is_live_edge(&run->graph, edge) ? run->graph.edges[edge].from : 0;
}

ggrt_node ggrt_edge_to(const ggrt_context *run, ggrt_edge edge) {
    return is_live_edge(&run->graph, edge) ? run->graph.edges[edge].to : 0;
}

const ggrt_value *ggrt_node_label(const ggrt_context *run, ggrt_node node) {
    if (!is_live_node(&run->graph, node)) return &ggrt_missing;
    return &run->labels.values[run->graph.nodes[node]];
}

const ggrt_value *ggrt_edge_label(const ggrt_context *run, ggrt_edge edge) {
    if (!is_live_edge(&run->graph, edge)) return &ggrt_missing;
    return &run->labels.values[run->graph.edges[edge].label];
}

static uint64_t id_if_live(const ggrt_graph *graph, ggrt_node node) {
    return is_live_node(graph, node) ? ggrt_id_of(graph, node) : 0;
}

int64_t ggrt_node_id(const ggrt_context *run, ggrt_node node) {
    const uint64_t id = id_if_live(&run->graph, node);
    return id & GGRT_NAMED ? -1 : (int64_t)id;
}

const char *ggrt_node_input_name(const ggrt_context *run, ggrt_node node) {
    const uint64_t id = id_if_live(&run->graph, node);
    return id & GGRT_NAMED ? ggrt_value_text(&run->input.names[id & ~GGRT_NAMED]) : NULL;
}

/* The edges of one node. The engine's own lists will not do: their order depends on how it works,
 * and a level that a game builds from them must not. */

static ggrt_node owner_of_edge(const ggrt_context *run, ggrt_edge edge, bool out) {
    return out ? ggrt_edge_from(run, edge) : ggrt_edge_to(run, edge);
}

static void order_edges(ggrt_context *run, ggrt_edge_order *order, bool out) {
    const ggrt_graph *graph = &run->graph;
    const ggrt_problem standing = run->problem;
    const bool fits =
        GGRT_FIT(run, order->first, graph->node_end) && GGRT_FIT(run, order->next, graph->edge_end);
    run->problem = standing;
    order->state = fits ? GGRT_IN_ORDER : GGRT_NO_ROOM_TO_ORDER;
    if (!fits) return;
    memset(order->first, 0, graph->node_end * sizeof *order->first);
    /* Dead edges go to node 0. */
    for (ggrt_edge edge = graph->edge_end - 1; edge; edge--) {
        ggrt_edge *first = &order->first[owner_of_edge(run, edge, out)];
        order->next[edge] = *first;
        *first = edge;
    }
}

/* `edge` is 0, or one of the node's. */
static ggrt_edge edge_after(ggrt_context *run, ggrt_node node, ggrt_edge edge, bool out) {
    ggrt_edge_order *order = out ? &run->out_order : &run->in_order;
    if (!is_live_node(&run->graph, node)) return 0;
    if (!run->running) {
        if (order->state == GGRT_UNORDERED) order_edges(run, order, out);
        if (order->state == GGRT_IN_ORDER) return edge ? order->next[edge] : order->first[node];
    }
    while (++edge < run->graph.edge_end)
        if (owner_of_edge(run, edge, out) == node) return edge;
    return 0;
}

ggrt_edge ggrt_first_out(ggrt_context *run, ggrt_node node) {
    return edge_after(run, node, 0, true);
}

ggrt_edge ggrt_next_out(ggrt_context *run, ggrt_edge edge) {
    return edge_after(run, ggrt_edge_from(run, edge), edge, true);
}

ggrt_edge ggrt_first_in(ggrt_context *run, ggrt_node node) {
    return edge_after(run, node, 0, false);
}

ggrt_edge ggrt_next_in(ggrt_context *run, ggrt_edge edge) {
    return edge_after(run, ggrt_edge_to(run, edge), edge, false);
}
