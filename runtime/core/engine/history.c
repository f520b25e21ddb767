#include "core/engine/history.h"

#include "core/engine/views.h"
#include "core/graph/graph.h"

void ggrt_log_since(ggrt_context *run, ggrt_log *log, ggrt_moment since) {
    log->since = since;
    const ggrt_moment undo = run->undo.since, journal = run->journal.since;
    run->graph.recorded_nodes = undo.node_end > journal.node_end ? undo.node_end : journal.node_end;
    run->graph.recorded_edges = undo.edge_end > journal.edge_end ? undo.edge_end : journal.edge_end;
}

void ggrt_clear_log(ggrt_context *run, ggrt_log *log) {
    const ggrt_moment never = {0, 0, 0, 0};
    log->nodes.count = log->edges.count = 0;
    ggrt_log_since(run, log, never);
}

static void log_node(ggrt_context *run, ggrt_log *log, ggrt_node node) {
    const ggrt_edge_slot was = {0, 0, run->graph.nodes[node]};
    if (node < log->since.node_end) ggrt_add_change(run, &log->nodes, node, was);
}

static void log_edge(ggrt_context *run, ggrt_log *log, ggrt_edge edge) {
    if (edge < log->since.edge_end) ggrt_add_change(run, &log->edges, edge, run->graph.edges[edge]);
}

void ggrt_record_node(ggrt_context *run, ggrt_node node) {
    log_node(run, &run->undo, node);
    log_node(run, &run->journal, node);
}

void ggrt_record_edge(ggrt_context *run, ggrt_edge edge) {
    log_edge(run, &run->undo, edge);
    log_edge(run, &run->journal, edge);
}

static void keep_first_changes(ggrt_context *run, ggrt_changes *changes, size_t start,
                               uint32_t end) {
    if (!ggrt_fit_seen(run, end / 32 + 1)) return;
    size_t kept = start;
    for (size_t i = start; i < changes->count; i++) {
        const uint32_t slot = changes->items[i].slot, bit = 1U << slot % 32;
        if (slot >= end || run->seen[slot / 32] & bit) continue;
        run->seen[slot / 32] |= bit;
        changes->items[kept++] = changes->items[i];
    }
    changes->count = kept;
    for (size_t i = start; i < kept; i++) run->seen[changes->items[i].slot / 32] = 0;
}

void ggrt_trim_undo_log(ggrt_context *run) {
    ggrt_log *log = &run->undo;
    keep_first_changes(run, &log->nodes, log->since.node_changes, log->since.node_end);
    keep_first_changes(run, &log->edges, log->since.edge_changes, log->since.edge_end);
}

static void restore_edge(ggrt_context *run, ggrt_edge edge, ggrt_edge_slot was) {
    ggrt_graph *graph = &run->graph;
    const ggrt_edge_slot now = graph->edges[edge];
    log_edge(run, &run->journal, edge);
    if (now.label == GGRT_DEAD)
        graph->dead_edges--;
    else
        ggrt_unlink_edge(graph, edge, now.from, now.to);
    graph->edges[edge] = was;
    if (was.label != GGRT_DEAD) ggrt_link_edge(graph, edge, was.from, was.to);
}

static void restore_node(ggrt_context *run, ggrt_node node, ggrt_label was) {
    log_node(run, &run->journal, node);
    if (run->graph.nodes[node] == GGRT_DEAD) run->graph.dead_nodes--;
    run->graph.nodes[node] = was;
}

void ggrt_undo(ggrt_context *run, uint64_t next_id) {
    ggrt_graph *graph = &run->graph;
    ggrt_log *log = &run->undo;
    const ggrt_moment since = log->since;
    ggrt_trim_undo_log(run);
    if (ggrt_failed(run)) return;
    run->version++;
    /* Slots that are given up are left dead, since parked views will ask about them. */
    while (graph->edge_end > since.edge_end) restore_edge(run, --graph->edge_end, ggrt_no_edge);
    while (graph->node_end > since.node_end) restore_node(run, --graph->node_end, GGRT_DEAD);
    while (log->edges.count > since.edge_changes) {
        const ggrt_change change = log->edges.items[--log->edges.count];
        restore_edge(run, change.slot, change.was);
    }
    while (log->nodes.count > since.node_changes) {
        const ggrt_change change = log->nodes.items[--log->nodes.count];
        restore_node(run, change.slot, change.was.label);
    }
    if (graph->fresh >= graph->node_end &&
        (graph->fresh > graph->node_end || graph->fresh_id != next_id)) {
        /* The try compacted the graph, so the same slots will get other ids than they had. */
        graph->fresh = graph->node_end;
        graph->fresh_id = next_id;
        ggrt_forget_parked(run);
    }
}
