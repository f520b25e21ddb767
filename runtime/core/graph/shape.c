/* `neighbors`, `acyclic`, `components` and `cycle_rank`. */
#include "core/base/groups.h"
#include "core/graph/graph.h"

/* Sets `run->seen` to `mark` for each node from `least` on that an allowed edge joins to `node`,
 * and returns for how many that was a change. */
static uint32_t mark_neighbors(ggrt_context *run, ggrt_node node, ggrt_node least, ggrt_via via,
                               uint32_t mark) {
    uint32_t changed = 0;
    for (uint32_t direction = GGRT_OUT; direction <= GGRT_IN; direction++) {
        const ggrt_adjacency *adjacency = ggrt_adjacency_of(&run->graph, direction);
        for (ggrt_edge edge = adjacency->lists[node].first; edge; edge = adjacency->next[edge]) {
            const ggrt_edge_slot slot = run->graph.edges[edge];
            const ggrt_node other = ggrt_far_end(slot, direction);
            if (other < least || run->seen[other] == mark || !ggrt_via_allows(run, via, slot.label))
                continue;
            run->seen[other] = mark;
            changed++;
        }
    }
    return changed;
}

static uint32_t count_neighbors(ggrt_context *run, ggrt_node node, ggrt_node least, ggrt_via via) {
    const uint32_t count = mark_neighbors(run, node, least, via, 1);
    mark_neighbors(run, node, least, ggrt_via_of(NULL, NULL), 0);
    return count;
}

static bool prepare_neighbors(ggrt_context *run) {
    return ggrt_keep_adjacency(run, GGRT_OUT | GGRT_IN) && ggrt_fit_seen(run, run->graph.node_room);
}

ggrt_value ggrt_neighbors(ggrt_context *run, ggrt_node node) {
    return ggrt_number(
        prepare_neighbors(run) ? count_neighbors(run, node, 0, ggrt_via_of(NULL, NULL)) : 0);
}

/* Takes away nodes that nothing enters, until none is left or a cycle holds the rest. */
bool ggrt_acyclic(ggrt_context *run, ggrt_via via) {
    const ggrt_graph *graph = &run->graph;
    const uint32_t end = graph->node_end;
    if (!ggrt_keep_adjacency(run, GGRT_OUT) || !GGRT_FIT(run, run->work, 2 * (size_t)end))
        return false;
    uint32_t *entering = run->work, *queue = run->work + end, queued = 0;
    memset(entering, 0, end * sizeof *entering);
    for (ggrt_edge edge = 1; edge < graph->edge_end; edge++)
        if (ggrt_via_allows(run, via, graph->edges[edge].label)) entering[graph->edges[edge].to]++;
    for (ggrt_node node = 1; node < end; node++)
        if (!entering[node]) queue[queued++] = node;
    for (uint32_t i = 0; i < queued && !ggrt_stopped(run); i++)
        for (ggrt_edge edge = graph->out.lists[queue[i]].first; edge; edge = graph->out.next[edge])
            if (ggrt_via_allows(run, via, graph->edges[edge].label) &&
                --entering[graph->edges[edge].to] == 0)
                queue[queued++] = graph->edges[edge].to;
    return queued == end - 1;
}

/* The edges of a spanning forest. */
static uint32_t count_joins(ggrt_context *run, ggrt_via via) {
    const ggrt_graph *graph = &run->graph;
    if (!GGRT_FIT(run, run->work, graph->node_end)) return 0;
    ggrt_node *parents = run->work;
    uint32_t joins = 0;
    ggrt_ungroup_all(parents, graph->node_end);
    for (ggrt_edge edge = 1; edge < graph->edge_end && !ggrt_stopped(run); edge++) {
        const ggrt_edge_slot slot = graph->edges[edge];
        if (ggrt_via_allows(run, via, slot.label))
            joins += ggrt_merge_groups(parents, slot.from, slot.to);
    }
    return joins;
}

ggrt_value ggrt_components(ggrt_context *run, ggrt_via via) {
    return ggrt_number((double)(ggrt_node_count(run) - count_joins(run, via)));
}

ggrt_value ggrt_cycle_rank(ggrt_context *run, ggrt_via via) {
    double pairs = 0;
    if (prepare_neighbors(run))
        for (ggrt_node node = 1; node < run->graph.node_end && !ggrt_stopped(run); node++)
            pairs += count_neighbors(run, node, node + 1, via);
    return ggrt_number(pairs - count_joins(run, via));
}
