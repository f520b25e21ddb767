/* Entering and leaving scopes. One that can run again is *parked* with its views, and catches up
 * from the journal: see Note [Looking back]. */
#include "core/engine/history.h"
#include "core/engine/views.h"
#include "core/graph/graph.h"

static void reset_views(ggrt_context *run, const ggrt_scope *scope) {
    for (uint32_t i = 0; i < scope->indexes.count; i++) {
        ggrt_index *index = &run->indexes[scope->indexes.first + i];
        index->plan = &scope->index_plans[i];
        index->built = false;
    }
    for (uint32_t i = 0; i < scope->degrees.count; i++)
        run->degrees[scope->degrees.first + i].built = false;
    for (uint32_t i = 0; i < scope->lookups.count; i++)
        run->lookups[scope->lookups.first + i].built = false;
    for (uint32_t i = 0; i < scope->memos.count; i++) {
        ggrt_memo *memo = &run->memos[scope->memos.first + i];
        memo->plan = &scope->memo_plans[i];
        memo->valid = false;
        memo->value = ggrt_none();
        memo->problem.status = GGRT_OK;
    }
    for (uint32_t i = 0; i < scope->paths.count; i++)
        run->paths[scope->paths.first + i].valid = false;
}

static bool fit_views(ggrt_context *run, const ggrt_scope *scope) {
    for (uint32_t i = 0; i < scope->indexes.count; i++)
        if (!ggrt_fit_index(run, &run->indexes[scope->indexes.first + i])) return false;
    for (uint32_t i = 0; i < scope->degrees.count; i++)
        if (!ggrt_fit_degrees(run, &run->degrees[scope->degrees.first + i])) return false;
    for (uint32_t i = 0; i < scope->lookups.count; i++)
        if (!ggrt_fit_lookup(run, &run->lookups[scope->lookups.first + i])) return false;
    return true;
}

bool ggrt_enlarge(ggrt_context *run, uint64_t nodes, uint64_t edges) {
    return ggrt_enlarge_graph(run, nodes, edges) && (!run->scope || fit_views(run, run->scope));
}

static void catch_up(ggrt_context *run, const ggrt_scope *scope, ggrt_moment parked) {
    const ggrt_log *journal = &run->journal;
    if (scope->edge_changed) {
        for (size_t i = parked.edge_changes; i < journal->edges.count; i++) {
            const ggrt_change change = journal->edges.items[i];
            if (change.slot < parked.edge_end) scope->edge_changed(run, change.slot, change.was);
        }
        for (ggrt_edge edge = parked.edge_end; edge < run->graph.edge_end; edge++)
            scope->edge_changed(run, edge, ggrt_no_edge);
    }
    if (scope->node_changed) {
        for (size_t i = parked.node_changes; i < journal->nodes.count; i++) {
            const ggrt_change change = journal->nodes.items[i];
            if (change.slot < parked.node_end)
                scope->node_changed(run, change.slot, change.was.label);
        }
        for (ggrt_node node = parked.node_end; node < run->graph.node_end; node++)
            scope->node_changed(run, node, GGRT_DEAD);
    }
}

bool ggrt_enter(ggrt_context *run, const ggrt_scope *scope) {
    if (ggrt_failed(run)) return false;
    if (scope->directions & ~run->graph.directions && !ggrt_keep_adjacency(run, scope->directions))
        return false;
    run->scope = scope;
    run->clock += run->iter + 1;
    run->version += run->iter;
    run->iter = 0;
    run->stage.changed_count = 0;
    for (uint32_t i = 0; i < scope->indexes.count; i++)
        run->indexes[scope->indexes.first + i].announced = false;
    const ggrt_parking *parking = scope->parking ? &run->parkings[scope->parking - 1] : NULL;
    if (!parking || parking->epoch != run->journal_epoch)
        reset_views(run, scope);
    else if (fit_views(run, scope))
        catch_up(run, scope, parking->moment);
    return !ggrt_failed(run);
}

void ggrt_leave(ggrt_context *run) {
    if (run->scope->parking) {
        ggrt_parking *parking = &run->parkings[run->scope->parking - 1];
        ggrt_moment since = parking->moment = ggrt_now(run, &run->journal);
        parking->epoch = run->journal_epoch;
        /* A failed try may have made the graph shorter than it was for another parked scope. */
        if (since.node_end < run->journal.since.node_end)
            since.node_end = run->journal.since.node_end;
        if (since.edge_end < run->journal.since.edge_end)
            since.edge_end = run->journal.since.edge_end;
        ggrt_log_since(run, &run->journal, since);
    }
    run->scope = NULL;
}

void ggrt_forget_parked(ggrt_context *run) {
    run->journal_epoch++;
    ggrt_clear_log(run, &run->journal);
}

void ggrt_forget_views(ggrt_context *run) {
    ggrt_forget_parked(run);
    if (run->scope) reset_views(run, run->scope);
}

void ggrt_free_views(ggrt_context *run) {
    const ggrt_sizes *sizes = &run->grammar->sizes;
    for (uint32_t i = 0; run->indexes && i < sizes->indexes; i++) {
        ggrt_index *index = &run->indexes[i];
        GGRT_RELEASE(run, index->set.bits);
        GGRT_RELEASE(run, index->set.tree);
        GGRT_RELEASE(run, index->marks);
        GGRT_RELEASE(run, index->marked);
        GGRT_RELEASE(run, index->waiters.items);
        GGRT_RELEASE(run, index->waiters.heads);
        ggrt_sums_free(run, &index->sums);
    }
    for (uint32_t i = 0; run->degrees && i < sizes->degrees; i++) {
        GGRT_RELEASE(run, run->degrees[i].counts);
        GGRT_RELEASE(run, run->degrees[i].owners);
    }
    for (uint32_t i = 0; run->paths && i < sizes->paths; i++) {
        ggrt_paths *paths = &run->paths[i];
        GGRT_RELEASE(run, paths->search.depths);
        GGRT_RELEASE(run, paths->search.queue);
        GGRT_RELEASE(run, paths->free_search.depths);
        GGRT_RELEASE(run, paths->free_search.queue);
        GGRT_RELEASE(run, paths->path);
    }
    for (uint32_t i = 0; run->lookups && i < sizes->lookups; i++) {
        GGRT_RELEASE(run, run->lookups[i].heads);
        GGRT_RELEASE(run, run->lookups[i].nodes);
    }
    GGRT_RELEASE(run, run->lookups);
    GGRT_RELEASE(run, run->indexes);
    GGRT_RELEASE(run, run->degrees);
    GGRT_RELEASE(run, run->memos);
    GGRT_RELEASE(run, run->paths);
    GGRT_RELEASE(run, run->parkings);
}
