/* The graph's storage, as the engine manages it. */
#ifndef GGRT_CORE_GRAPH_H
#define GGRT_CORE_GRAPH_H

#include "ggrt/rewrite.h"
#include "ggrt/search.h"

GGRT_BEGIN_C

/* Makes the graph empty, keeping its memory. */
bool ggrt_clear_graph(ggrt_context *run);
void ggrt_free_graph(ggrt_context *run);

/* ggrt_enlarge, for the graph alone. */
bool ggrt_enlarge_graph(ggrt_context *run, uint64_t nodes, uint64_t edges);

/* Fills the empty graph from `run->input`. */
void ggrt_load_input(ggrt_context *run);
void ggrt_free_input(ggrt_context *run, ggrt_input *input);

/* For `simple;`, on the first graph. */
void ggrt_drop_all_parallels(ggrt_context *run);

/* Closes the gaps that dead elements have left from these slots on, keeping the order. */
void ggrt_compact(ggrt_context *run, ggrt_node first_node, ggrt_edge first_edge);

/* Makes the table of labels hold the grammar's constant ones, none of them classified. */
bool ggrt_reset_labels(ggrt_context *run);

/* Forgets every label's classes, and makes room for them where there is none, as for a save's. */
bool ggrt_unclassify_labels(ggrt_context *run);

/* Makes `run->seen` at least this long. */
bool ggrt_fit_seen(ggrt_context *run, size_t count);

static inline bool ggrt_via_allows(ggrt_context *run, ggrt_via via, ggrt_label label) {
    if (via.in_class) return via.in_class(run, label);
    return label != GGRT_DEAD && (!via.like || ggrt_like(run->labels.values[label], *via.like));
}

static inline ggrt_adjacency *ggrt_adjacency_of(ggrt_graph *graph, uint32_t direction) {
    return direction == GGRT_OUT ? &graph->out : &graph->in;
}

/* The end that an edge leads to, when it is followed in `direction`. */
static inline ggrt_node ggrt_far_end(ggrt_edge_slot edge, uint32_t direction) {
    return direction == GGRT_OUT ? edge.to : edge.from;
}

void ggrt_add_change(ggrt_context *run, ggrt_changes *changes, uint32_t slot, ggrt_edge_slot was);

GGRT_END_C

#endif
