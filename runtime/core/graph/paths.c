/* `distance` and `reachable`. */
#include "core/graph/graph.h"

static bool fit_paths(ggrt_context *run, ggrt_paths *paths) {
    const uint32_t room = run->graph.node_room;
    if (room <= paths->room) return true;
    if (!GGRT_FIT(run, paths->depths, room) || !GGRT_FIT(run, paths->queue, room)) return false;
    memset(paths->depths + paths->room, 0, (room - paths->room) * sizeof *paths->depths);
    paths->room = room;
    return true;
}

static void restart_paths(ggrt_paths *paths, ggrt_node origin) {
    for (uint32_t i = 0; i < paths->reached; i++) paths->depths[paths->queue[i]] = 0;
    paths->origin = paths->queue[0] = origin;
    paths->depths[origin] = paths->reached = 1;
    paths->visited = 0;
}

static void search_until(ggrt_context *run, ggrt_paths *paths, ggrt_via via, ggrt_node goal) {
    const uint32_t direction = paths->backward ? GGRT_IN : GGRT_OUT;
    if (!ggrt_keep_adjacency(run, direction)) return;
    const ggrt_adjacency adjacency = *ggrt_adjacency_of(&run->graph, direction);
    const ggrt_edge_slot *edges = run->graph.edges;
    uint32_t *depths = paths->depths;
    while (!depths[goal] && paths->visited < paths->reached && !ggrt_stopped(run)) {
        const ggrt_node node = paths->queue[paths->visited++];
        for (ggrt_edge edge = adjacency.lists[node].first; edge; edge = adjacency.next[edge]) {
            const ggrt_node next = ggrt_far_end(edges[edge], direction);
            if (depths[next] || next == paths->avoided_node || edge == paths->avoided_edge ||
                !ggrt_via_allows(run, via, edges[edge].label))
                continue;
            depths[next] = depths[node] + 1;
            paths->queue[paths->reached++] = next;
        }
    }
}

ggrt_value ggrt_distance(ggrt_context *run, uint32_t paths_index, ggrt_node from, ggrt_node to,
                         ggrt_via via, ggrt_node avoided_node, ggrt_edge avoided_edge) {
    ggrt_paths *paths = &run->paths[paths_index];
    if (from == avoided_node || to == avoided_node || ggrt_failed(run) || !fit_paths(run, paths))
        return ggrt_none();
    const bool usable =
        paths->valid && paths->avoided_node == avoided_node && paths->avoided_edge == avoided_edge;
    if (!usable || paths->origin != (paths->backward ? to : from)) {
        /* Whichever end stayed the same is likely to stay so, and the search starts there. */
        paths->backward =
            usable && (paths->backward ? from != paths->last_goal : to == paths->last_goal);
        paths->avoided_node = avoided_node;
        paths->avoided_edge = avoided_edge;
        restart_paths(paths, paths->backward ? to : from);
    }
    const ggrt_node goal = paths->last_goal = paths->backward ? from : to;
    if (!paths->depths[goal]) search_until(run, paths, via, goal);
    paths->valid = !via.like && !run->grammar->rescan && !ggrt_failed(run);
    return paths->depths[goal] ? ggrt_number(paths->depths[goal] - 1) : ggrt_none();
}
