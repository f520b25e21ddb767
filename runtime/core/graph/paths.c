/* `distance` and `reachable`. */
#include "core/graph/graph.h"

static bool fit_paths(ggrt_context *run, ggrt_breadth *search) {
    const uint32_t room = run->graph.node_room;
    if (room <= search->room) return true;
    if (!GGRT_EXTEND(run, search->depths, search->room, room) ||
        !GGRT_FIT(run, search->queue, room))
        return false;
    search->room = room;
    return true;
}

static void restart_paths(ggrt_breadth *search, ggrt_node origin) {
    for (uint32_t i = 0; i < search->reached; i++) search->depths[search->queue[i]] = 0;
    search->origin = search->queue[0] = origin;
    search->depths[origin] = search->reached = 1;
    search->visited = 0;
}

static void search_until(ggrt_context *run, ggrt_breadth *search, ggrt_via via, ggrt_node goal) {
    const uint32_t direction = search->backward ? GGRT_IN : GGRT_OUT;
    if (!ggrt_keep_adjacency(run, direction)) return;
    const ggrt_adjacency adjacency = *ggrt_adjacency_of(&run->graph, direction);
    const ggrt_edge_slot *edges = run->graph.edges;
    uint32_t *depths = search->depths;
    while (!depths[goal] && search->visited < search->reached && !ggrt_stopped(run)) {
        const ggrt_node node = search->queue[search->visited++];
        for (ggrt_edge edge = adjacency.lists[node].first; edge; edge = adjacency.next[edge]) {
            const ggrt_node next = ggrt_far_end(edges[edge], direction);
            if (depths[next] || next == search->avoided_node || edge == search->avoided_edge ||
                !ggrt_via_allows(run, via, edges[edge].label))
                continue;
            depths[next] = depths[node] + 1;
            search->queue[search->reached++] = next;
        }
    }
}

/* 1 more than the distance, or 0. */
static uint32_t depth_between(ggrt_context *run, ggrt_breadth *search, ggrt_node from, ggrt_node to,
                              ggrt_via via, ggrt_node avoided_node, ggrt_edge avoided_edge) {
    if (!fit_paths(run, search)) return 0;
    const bool usable = search->valid && search->avoided_node == avoided_node &&
                        search->avoided_edge == avoided_edge;
    if (!usable || search->origin != (search->backward ? to : from)) {
        /* Whichever end stayed the same is likely to stay so, and the search starts there. */
        search->backward =
            usable && (search->backward ? from != search->last_goal : to == search->last_goal);
        search->avoided_node = avoided_node;
        search->avoided_edge = avoided_edge;
        restart_paths(search, search->backward ? to : from);
    }
    const ggrt_node goal = search->last_goal = search->backward ? from : to;
    if (!search->depths[goal]) search_until(run, search, via, goal);
    search->valid = true;
    return search->depths[goal];
}

static bool leads_to(ggrt_context *run, ggrt_via via, ggrt_node from, ggrt_node to) {
    const ggrt_between between = ggrt_edges_between(run, from, to);
    for (ggrt_edge edge = between.first; edge; edge = between.next[edge]) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (slot.from == from && slot.to == to && ggrt_via_allows(run, via, slot.label))
            return true;
    }
    return false;
}

/* The queue is in order of depth, so one pass back through it finds each node of a path. */
static void trace_path(ggrt_context *run, ggrt_paths *paths, ggrt_via via) {
    ggrt_breadth *search = &paths->free_search;
    search->valid = false;
    uint32_t depth = depth_between(run, search, paths->last_from, paths->last_to, via, 0, 0);
    paths->has_path = GGRT_FIT(run, paths->path, depth);
    if (!depth || ggrt_failed(run)) return;
    paths->path[--depth] = paths->last_to;
    for (uint32_t i = search->reached; depth && i--;) {
        const ggrt_node node = search->queue[i];
        if (search->depths[node] == depth && leads_to(run, via, node, paths->path[depth]))
            paths->path[--depth] = node;
    }
}

static bool is_on_path(const ggrt_paths *paths, ggrt_node node) {
    const ggrt_breadth *search = &paths->free_search;
    const uint32_t depth = node < search->room ? search->depths[node] : 0;
    return depth && depth <= search->depths[paths->last_to] && paths->path[depth - 1] == node;
}

static uint32_t depth_without(ggrt_context *run, ggrt_paths *paths, ggrt_node from, ggrt_node to,
                              ggrt_via via, ggrt_node node, ggrt_edge edge) {
    const bool same_ends = paths->valid && from == paths->last_from && to == paths->last_to;
    if (!same_ends)
        paths->has_path = false;
    else if (!paths->has_path)
        trace_path(run, paths, via);
    paths->last_from = from;
    paths->last_to = to;
    if (ggrt_failed(run)) return 0;
    const ggrt_edge_slot ends = run->graph.edges[edge];
    if (same_ends && !(edge ? is_on_path(paths, ends.from) && is_on_path(paths, ends.to)
                            : is_on_path(paths, node)))
        return paths->free_search.depths[to];
    return depth_between(run, &paths->search, from, to, via, node, edge);
}

static ggrt_value conclude_search(ggrt_context *run, ggrt_paths *paths, ggrt_via via,
                                  uint32_t depth) {
    paths->valid = !via.like && !run->grammar->rescan && !ggrt_failed(run);
    return depth ? ggrt_number(depth - 1) : ggrt_none();
}

ggrt_value ggrt_distance(ggrt_context *run, ggrt_paths *paths, ggrt_node from, ggrt_node to,
                         ggrt_via via) {
    if (ggrt_failed(run)) return ggrt_none();
    paths->search.valid &= paths->valid;
    return conclude_search(run, paths, via,
                           depth_between(run, &paths->search, from, to, via, 0, 0));
}

ggrt_value ggrt_distance_without(ggrt_context *run, ggrt_paths *paths, ggrt_node from, ggrt_node to,
                                 ggrt_via via, ggrt_node node, ggrt_edge edge) {
    if (from == node || to == node || ggrt_failed(run)) return ggrt_none();
    paths->search.valid &= paths->valid;
    return conclude_search(run, paths, via, depth_without(run, paths, from, to, via, node, edge));
}
