/* Changing the graph. */
#ifndef GGRT_REWRITE_H
#define GGRT_REWRITE_H

#include "context.h"

GGRT_BEGIN_C

bool ggrt_enlarge(ggrt_context *run, uint64_t nodes, uint64_t edges);

/* Makes room for more elements, in the graph and in the scope's views. */
GGRT_WARM bool ggrt_reserve(ggrt_context *run, uint32_t nodes, uint32_t edges) {
    const ggrt_graph *graph = &run->graph;
    return GGRT_LIKELY((!nodes || graph->node_end + nodes <= graph->node_room) &&
                       (!edges || graph->edge_end + edges <= graph->edge_room)) ||
           ggrt_enlarge(run, nodes, edges);
}

/* Starts to keep the adjacency in these directions, unless it is kept already. */
bool ggrt_keep_adjacency(ggrt_context *run, uint32_t directions);

/* A row of the table of labels for a value made at run time. `heritage`, if given, has two words
 * for each word of classes: the bits that the compiler knows, and those that are the same as for
 * `base`, the label that the value was made from. */
ggrt_label ggrt_new_label(ggrt_context *run, ggrt_value value, const uint64_t *heritage,
                          ggrt_label base);

GGRT_HOT void ggrt_link(ggrt_adjacency *adjacency, ggrt_node node, ggrt_edge edge) {
    ggrt_edge_list *list = &adjacency->lists[node];
    const ggrt_edge first = list->first;
    list->first = edge;
    list->length++;
    adjacency->next[edge] = first;
    if (adjacency->has_previous) adjacency->previous[first] = edge;
}

void ggrt_link_backward(const ggrt_graph *graph, ggrt_adjacency *adjacency);

/* The first edge of a list has no `previous`: what is stored there is stale. */
GGRT_HOT void ggrt_unlink(const ggrt_graph *graph, ggrt_adjacency *adjacency, ggrt_node node,
                          ggrt_edge edge) {
    ggrt_edge_list *list = &adjacency->lists[node];
    const ggrt_edge next = adjacency->next[edge];
    list->length--;
    if (list->first == edge) {
        list->first = next;
        return;
    }
    if (GGRT_UNLIKELY(!adjacency->has_previous)) ggrt_link_backward(graph, adjacency);
    const ggrt_edge previous = adjacency->previous[edge];
    adjacency->next[previous] = next;
    adjacency->previous[next] = previous;
}

GGRT_HOT void ggrt_link_edge(ggrt_graph *graph, ggrt_edge edge, ggrt_node from, ggrt_node to) {
    const uint32_t directions = graph->directions;
    if (directions & GGRT_OUT) ggrt_link(&graph->out, from, edge);
    if (directions & GGRT_IN) ggrt_link(&graph->in, to, edge);
}

GGRT_HOT void ggrt_unlink_edge(ggrt_graph *graph, ggrt_edge edge, ggrt_node from, ggrt_node to) {
    const uint32_t directions = graph->directions;
    if (directions & GGRT_OUT) ggrt_unlink(graph, &graph->out, from, edge);
    if (directions & GGRT_IN) ggrt_unlink(graph, &graph->in, to, edge);
}

/* The lists of a slot beyond `node_end` are empty already. */
GGRT_HOT void ggrt_add_node(ggrt_context *run, ggrt_label label) {
    run->graph.nodes[run->graph.node_end++] = label;
}

GGRT_WARM void ggrt_add_edge(ggrt_context *run, ggrt_node from, ggrt_node to, ggrt_label label) {
    ggrt_graph *graph = &run->graph;
    const ggrt_edge edge = graph->edge_end++;
    const ggrt_edge_slot slot = {from, to, label};
    graph->edges[edge] = slot;
    ggrt_link_edge(graph, edge, from, to);
}

/* What a new edge was. */
static const ggrt_edge_slot ggrt_no_edge = {0, 0, GGRT_DEAD};

void ggrt_record_node(ggrt_context *run, ggrt_node node);
void ggrt_record_edge(ggrt_context *run, ggrt_edge edge);

/* Those for a node return its old label. Those for an edge cannot return its old slot: when a
 * function returns a struct of 12 bytes, tcc overwrites the variable beside it. */

GGRT_WARM ggrt_label ggrt_relabel_node(ggrt_context *run, ggrt_node node, ggrt_label label) {
    if (node < run->graph.recorded_nodes) ggrt_record_node(run, node);
    const ggrt_label was = run->graph.nodes[node];
    run->graph.nodes[node] = label;
    return was;
}

GGRT_WARM void ggrt_relabel_edge(ggrt_context *run, ggrt_edge edge, ggrt_label label) {
    if (edge < run->graph.recorded_edges) ggrt_record_edge(run, edge);
    run->graph.edges[edge].label = label;
}

GGRT_WARM void ggrt_delete_edge(ggrt_context *run, ggrt_edge edge) {
    const ggrt_edge_slot was = run->graph.edges[edge];
    ggrt_relabel_edge(run, edge, GGRT_DEAD);
    ggrt_unlink_edge(&run->graph, edge, was.from, was.to);
    run->graph.dead_edges++;
}

/* These need both adjacencies, and leave the edges that they change in `run->side_effects`. */

ggrt_label ggrt_delete_node(ggrt_context *run, ggrt_node node);
/* The edges that enter (GGRT_IN) or leave (GGRT_OUT) `node` pass to `heir`. */
void ggrt_redirect(ggrt_context *run, ggrt_node node, uint32_t direction, ggrt_node heir);
/* The same, for `simple;`, where each takes the place of any edge that has its new ends. */
void ggrt_redirect_over(ggrt_context *run, ggrt_node node, uint32_t direction, ggrt_node heir);
/* For `simple;`: of the edges parallel to one from `first_new` on, or to a redirected one, only
 * the youngest stays. */
void ggrt_drop_parallels(ggrt_context *run, ggrt_edge first_new);

/* Tells the scope's views of the side effects, and forgets them. */
void ggrt_announce_side_effects(ggrt_context *run);

/* `start grid(...)`. Its slots are filled in beyond the end of the graph, which stays empty for
 * the labels' expressions until ggrt_end_grid. */
typedef struct ggrt_grid {
    uint32_t width, height, node_count, edge_count;
} ggrt_grid;

enum { GGRT_GRID_EAST, GGRT_GRID_SOUTH, GGRT_GRID_WEST, GGRT_GRID_NORTH };

/* Lays out the edges, each with `label`. The grid is empty after a failure. */
ggrt_grid ggrt_begin_grid(ggrt_context *run, double width, double height, ggrt_label label,
                          ggrt_place at);
void ggrt_end_grid(ggrt_context *run, ggrt_grid grid);

static inline uint32_t ggrt_grid_direction(ggrt_grid grid, ggrt_edge_slot edge) {
    if (edge.to > edge.from)
        return edge.to - edge.from == grid.width ? GGRT_GRID_SOUTH : GGRT_GRID_EAST;
    return edge.from - edge.to == grid.width ? GGRT_GRID_NORTH : GGRT_GRID_WEST;
}

GGRT_END_C

#endif
