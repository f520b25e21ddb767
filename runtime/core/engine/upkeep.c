#include "core/engine/upkeep.h"

#include "core/engine/history.h"
#include "core/engine/views.h"
#include "core/graph/graph.h"
#include "core/value/collect.h"

/* Below this many, dead slots and entries of logs are left alone, and so is a heap this small. */
enum { FEW_ELEMENTS = 256, GGRT_SMALL_HEAP = 256 << 10 };

/* With `renumber`, replaces each label in use by its entry in `rows`; else sets that entry. */
GGRT_HOT void visit_label(ggrt_label *label, ggrt_label *rows, bool renumber) {
    if (renumber)
        *label = rows[*label];
    else
        rows[*label] = 1;
}

static void visit_labels(ggrt_context *run, ggrt_label *rows, bool renumber) {
    const ggrt_graph graph = run->graph;
    const ggrt_log undo = run->undo;
    for (ggrt_node node = 1; node < graph.node_end; node++)
        visit_label(&graph.nodes[node], rows, renumber);
    for (ggrt_edge edge = 1; edge < graph.edge_end; edge++)
        visit_label(&graph.edges[edge].label, rows, renumber);
    for (size_t i = 0; i < undo.nodes.count; i++)
        visit_label(&undo.nodes.items[i].was.label, rows, renumber);
    for (size_t i = 0; i < undo.edges.count; i++)
        visit_label(&undo.edges.items[i].was.label, rows, renumber);
}

static void collect_labels(ggrt_context *run) {
    ggrt_labels *labels = &run->labels;
    const size_t words = run->grammar->sizes.class_words;
    ggrt_label *rows = run->work, end = run->grammar->label_count;
    memset(rows, 0, labels->count * sizeof *rows);
    visit_labels(run, rows, false);
    for (ggrt_label label = 0; label < end; label++) rows[label] = label;
    for (ggrt_label label = end; label < labels->count; label++) {
        if (!rows[label]) continue;
        labels->values[end] = labels->values[label];
        ggrt_move_value(run, &labels->values[end]);
        for (size_t word = 0; word < words; word++)
            labels->classes[end * words + word] = labels->classes[label * words + word];
        rows[label] = end++;
    }
    labels->count = end;
    visit_labels(run, rows, true);
}

static void move_other_values(ggrt_context *run) {
    const size_t vars = run->grammar->var_count;
    for (size_t i = 0; i < vars; i++) ggrt_move_value(run, &run->vars[i]);
    for (size_t i = 0; i < vars * run->open_attempts; i++)
        ggrt_move_value(run, &run->saved_vars[i]);
    for (uint32_t i = 0; run->scope && i < run->scope->memos.count; i++) {
        ggrt_memo *memo = &run->memos[run->scope->memos.first + i];
        ggrt_move_value(run, &memo->value);
        if (memo->problem.status == GGRT_OK) continue;
        ggrt_move_value(run, &memo->problem.operands[0]);
        ggrt_move_value(run, &memo->problem.operands[1]);
    }
}

static size_t bytes_of_labels(const ggrt_context *run) {
    const size_t row = sizeof(ggrt_value) + run->grammar->sizes.class_words * sizeof(uint64_t);
    return ggrt_heap_used(&run->heap) + (run->labels.count - run->grammar->label_count) * row;
}

void ggrt_plan_collection(ggrt_context *run) {
    const uint64_t live = bytes_of_labels(run);
    const uint64_t slots = (uint64_t)run->graph.node_end + run->graph.edge_end;
    /* It waits until the garbage has cost more to make than the collection will, unless the two
     * heaps would then not fit the budget. */
    uint64_t at = 3 * live + 32 * slots + GGRT_SMALL_HEAP;
    if (at > run->memory.limit / 3) at = run->memory.limit / 3;
    if (at < live + live / 4 + slots) at = live + live / 4 + slots;
    run->collect_at = at < SIZE_MAX ? (size_t)at : SIZE_MAX;
}

static void collect_garbage(ggrt_context *run) {
    /* The journal and parked memos hold labels and values too. */
    ggrt_forget_parked(run);
    ggrt_trim_undo_log(run);
    if (!GGRT_FIT(run, run->work, run->labels.count)) return;
    run->version++;
    ggrt_swap_heaps(&run->heap, &run->spare_heap);
    collect_labels(run);
    move_other_values(run);
    ggrt_heap_clear(&run->spare_heap);
    ggrt_plan_collection(run);
}

bool ggrt_upkeep(ggrt_context *run, bool may_move) {
    const ggrt_graph *graph = &run->graph;
    const ggrt_log *undo = &run->undo, *journal = &run->journal;
    const size_t slots = (size_t)graph->node_end + graph->edge_end;
    if (bytes_of_labels(run) > run->collect_at) collect_garbage(run);
    /* By then, building the views again is no dearer than catching up. */
    if (journal->nodes.count + journal->edges.count > slots / 2 + FEW_ELEMENTS)
        ggrt_forget_parked(run);
    if (undo->nodes.count - undo->since.node_changes + undo->edges.count -
            undo->since.edge_changes >
        2 * slots + FEW_ELEMENTS)
        ggrt_trim_undo_log(run);

    const size_t dead = (size_t)graph->dead_nodes + graph->dead_edges;
    if (dead < run->unmovable_dead) run->unmovable_dead = (uint32_t)dead;
    if (!may_move || dead - run->unmovable_dead <= slots / 2 + FEW_ELEMENTS || ggrt_failed(run))
        return false;
    /* What an open attempt began with stays in its slots, for the undo log's sake. */
    ggrt_trim_undo_log(run);
    ggrt_compact(run, run->open_attempts ? undo->since.node_end : 1,
                 run->open_attempts ? undo->since.edge_end : 1);
    run->unmovable_dead = graph->dead_nodes + graph->dead_edges;
    run->version++;
    ggrt_forget_views(run);
    return true;
}
