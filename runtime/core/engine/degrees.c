/* Counters of each node's edges, for `exists` and `count` over one edge. */
#include "core/engine/views.h"

bool ggrt_fit_degrees(ggrt_context *run, ggrt_degrees *degrees) {
    const ggrt_graph *graph = &run->graph;
    if (!degrees->built) return true;
    degrees->built = GGRT_EXTEND(run, degrees->counts, degrees->node_room, graph->node_room) &&
                     GGRT_EXTEND(run, degrees->owners, degrees->edge_room, graph->edge_room);
    if (!degrees->built) return false;
    degrees->node_room = graph->node_room;
    degrees->edge_room = graph->edge_room;
    return true;
}

bool ggrt_build_degrees(ggrt_context *run, ggrt_degrees *degrees, ggrt_owner *owner) {
    if (ggrt_failed(run)) return false;
    degrees->built = true;
    degrees->node_room = degrees->edge_room = 0;
    if (!ggrt_fit_degrees(run, degrees)) return false;
    for (ggrt_edge edge = 1; edge < run->graph.edge_end; edge++)
        ggrt_recount_edge(run, degrees, edge, owner(run, edge), NULL);
    degrees->built = !ggrt_failed(run);
    return degrees->built;
}
