/* First graphs that are not written as a pattern: a lattice, or the input. */
#include "core/graph/graph.h"

ggrt_grid ggrt_begin_grid(ggrt_context *run, double width, double height, ggrt_label label,
                          ggrt_place at) {
    ggrt_grid grid = {0, 0, 0, 0};
    if (ggrt_failed(run) || width == 0 || height == 0) return grid;
    /* Too large either way, but now the products fit. */
    const uint64_t columns = width < 2e9 ? (uint64_t)width : INT32_MAX;
    const uint64_t rows = height < 2e9 ? (uint64_t)height : INT32_MAX;
    const uint64_t edge_count = 2 * ((columns - 1) * rows + (rows - 1) * columns);
    if (!ggrt_enlarge_graph(run, columns * rows, edge_count)) {
        run->problem.place = at;
        return grid;
    }
    grid.width = (uint32_t)columns;
    grid.height = (uint32_t)rows;
    grid.node_count = grid.width * grid.height;
    grid.edge_count = (uint32_t)edge_count;

    ggrt_edge_slot *edge = run->graph.edges + 1;
    ggrt_node node = 1;
    for (uint32_t y = 0; y < grid.height; y++) {
        for (uint32_t x = 0; x < grid.width; x++, node++) {
            const ggrt_edge_slot east = {node, node + 1, label};
            const ggrt_edge_slot south = {node, node + grid.width, label};
            const ggrt_edge_slot west = {node, node - 1, label};
            const ggrt_edge_slot north = {node, node - grid.width, label};
            if (x + 1 < grid.width) *edge++ = east;
            if (y + 1 < grid.height) *edge++ = south;
            if (x > 0) *edge++ = west;
            if (y > 0) *edge++ = north;
        }
    }
    return grid;
}

void ggrt_end_grid(ggrt_context *run, ggrt_grid grid) {
    if (ggrt_failed(run)) return;
    run->graph.node_end += grid.node_count;
    run->graph.edge_end += grid.edge_count;
    run->graph.directions = 0;
}

void ggrt_load_input(ggrt_context *run) {
    const ggrt_input *input = &run->input;
    ggrt_graph *graph = &run->graph;
    if (!ggrt_enlarge_graph(run, input->node_count, input->edge_count) ||
        !GGRT_FIT(run, graph->ids, input->node_count + 1))
        return;
    for (size_t i = 0; i < input->node_count; i++) {
        graph->ids[graph->node_end] = input->nodes[i].id;
        ggrt_add_node(run, ggrt_new_label(run, input->nodes[i].label, NULL, 0));
    }
    graph->fresh = graph->node_end;
    graph->fresh_id = input->next_id;
    for (size_t i = 0; i < input->edge_count; i++) {
        const ggrt_input_edge *edge = &input->edges[i];
        ggrt_add_edge(run, edge->from + 1, edge->to + 1, ggrt_new_label(run, edge->label, NULL, 0));
    }
}

void ggrt_free_input(ggrt_context *run, ggrt_input *input) {
    GGRT_RELEASE(run, input->nodes);
    GGRT_RELEASE(run, input->edges);
    GGRT_RELEASE(run, input->names);
    ggrt_heap_free(run, &input->heap);
}
