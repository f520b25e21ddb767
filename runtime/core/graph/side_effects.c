/* The parts of a rewrite that reach edges which its rule did not match. */
#include "core/graph/graph.h"

void ggrt_add_change(ggrt_context *run, ggrt_changes *changes, uint32_t slot, ggrt_edge_slot was) {
    const ggrt_change change = {slot, was};
    if (GGRT_GROW(run, changes->items, changes->capacity, changes->count + 1))
        changes->items[changes->count++] = change;
}

static void delete_as_side_effect(ggrt_context *run, ggrt_edge edge) {
    ggrt_add_change(run, &run->side_effects, edge, run->graph.edges[edge]);
    ggrt_delete_edge(run, edge);
}

ggrt_label ggrt_delete_node(ggrt_context *run, ggrt_node node) {
    for (uint32_t direction = GGRT_OUT; direction <= GGRT_IN; direction++) {
        const ggrt_edge_list *list = &ggrt_adjacency_of(&run->graph, direction)->lists[node];
        for (ggrt_edge edge = list->first; edge; edge = list->first)
            delete_as_side_effect(run, edge);
    }
    run->graph.dead_nodes++;
    return ggrt_relabel_node(run, node, GGRT_DEAD);
}

void ggrt_redirect(ggrt_context *run, ggrt_node node, uint32_t direction, ggrt_node heir) {
    ggrt_graph *graph = &run->graph;
    ggrt_adjacency *adjacency = ggrt_adjacency_of(graph, direction);
    for (ggrt_edge edge; (edge = adjacency->lists[node].first) != 0;) {
        if (edge < graph->recorded_edges) ggrt_record_edge(run, edge);
        ggrt_add_change(run, &run->side_effects, edge, graph->edges[edge]);
        ggrt_unlink(graph, adjacency, node, edge);
        ggrt_link(adjacency, heir, edge);
        if (direction == GGRT_OUT)
            graph->edges[edge].from = heir;
        else
            graph->edges[edge].to = heir;
    }
}

ggrt_between ggrt_shorter_list(ggrt_context *run, ggrt_node from, ggrt_node to) {
    const ggrt_graph *graph = &run->graph;
    const bool inward = ggrt_keep_adjacency(run, GGRT_IN) &&
                        graph->in.lists[to].length < graph->out.lists[from].length;
    const ggrt_between between = {inward ? graph->in.lists[to].first : graph->out.lists[from].first,
                                  inward ? graph->in.next : graph->out.next};
    return between;
}

void ggrt_redirect_over(ggrt_context *run, ggrt_node node, uint32_t direction, ggrt_node heir) {
    const ggrt_adjacency *adjacency = ggrt_adjacency_of(&run->graph, direction);
    const ggrt_edge_slot *edges = run->graph.edges;
    for (ggrt_edge moved = adjacency->lists[node].first; moved; moved = adjacency->next[moved]) {
        const ggrt_node from = direction == GGRT_OUT ? heir : edges[moved].from;
        const ggrt_node to = direction == GGRT_OUT ? edges[moved].to : heir;
        const ggrt_between between = ggrt_edges_between(run, from, to);
        ggrt_edge edge = between.first;
        while (edge && (edges[edge].from != from || edges[edge].to != to))
            edge = between.next[edge];
        if (edge) delete_as_side_effect(run, edge);
    }
    ggrt_redirect(run, node, direction, heir);
}

static void keep_youngest(ggrt_context *run, ggrt_edge youngest) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge_slot ends = edges[youngest];
    if (ends.label == GGRT_DEAD) return;
    const ggrt_between between = ggrt_edges_between(run, ends.from, ends.to);
    const ggrt_edge given = youngest;
    /* A deleted edge keeps its `next`, so the walk can go on from it. */
    for (ggrt_edge edge = between.first; edge; edge = between.next[edge]) {
        if (edge == given || edges[edge].from != ends.from || edges[edge].to != ends.to) continue;
        const ggrt_edge older = edge < youngest ? edge : youngest;
        if (edge > youngest) youngest = edge;
        delete_as_side_effect(run, older);
    }
}

void ggrt_drop_parallels(ggrt_context *run, ggrt_edge first_new) {
    for (size_t i = run->side_effects.count; i--;)
        keep_youngest(run, run->side_effects.items[i].slot);
    for (ggrt_edge edge = first_new; edge < run->graph.edge_end; edge++) keep_youngest(run, edge);
}

void ggrt_drop_all_parallels(ggrt_context *run) {
    if (!ggrt_keep_adjacency(run, GGRT_OUT)) return;
    ggrt_drop_parallels(run, 1);
    run->side_effects.count = 0;
}

void ggrt_announce_side_effects(ggrt_context *run) {
    ggrt_changes *changes = &run->side_effects;
    if (run->scope->edge_changed)
        for (size_t i = 0; i < changes->count; i++)
            run->scope->edge_changed(run, changes->items[i].slot, changes->items[i].was);
    changes->count = 0;
}
