/* Reading the graph: what matchers and expressions are made of. */
#ifndef GGRT_SEARCH_H
#define GGRT_SEARCH_H

#include "operations.h"

GGRT_BEGIN_C

/* Guards an evaluation whose faults do not end the run, and whose values are not kept. */
typedef struct ggrt_guard {
    ggrt_heap_mark mark;
    uint32_t pins;
    bool failed;
} ggrt_guard;

GGRT_HOT ggrt_guard ggrt_guard_here(const ggrt_context *run) {
    const ggrt_guard guard = {ggrt_heap_here(&run->heap), run->pins, ggrt_failed(run)};
    return guard;
}

GGRT_HOT void ggrt_discard_values(ggrt_context *run, ggrt_guard guard) {
    if (run->heap.next != guard.mark.next && run->pins == guard.pins)
        ggrt_heap_rewind(&run->heap, guard.mark);
}

/* A `fold` needs only its total of all that it has made, and frees the rest from time to time. */
typedef struct ggrt_fold {
    ggrt_guard guard;
    size_t began, thin_at; /* as ggrt_heap_used */
} ggrt_fold;

enum { GGRT_FOLD_SLACK = 256 << 10 };

GGRT_HOT ggrt_fold ggrt_begin_fold(const ggrt_context *run) {
    const size_t used = ggrt_heap_used(&run->heap);
    const ggrt_fold fold = {ggrt_guard_here(run), used, used + GGRT_FOLD_SLACK};
    return fold;
}

void ggrt_thin_fold(ggrt_context *run, ggrt_fold *fold, ggrt_value *total);

GGRT_HOT ggrt_value ggrt_fold_on(ggrt_context *run, ggrt_fold *fold, ggrt_value total) {
    if (GGRT_UNLIKELY(ggrt_heap_used(&run->heap) > fold->thin_at))
        ggrt_thin_fold(run, fold, &total);
    return total;
}

/* Ends a `where` or a `test`, which a fault makes false. */
GGRT_WARM bool ggrt_passes(ggrt_context *run, ggrt_guard guard, bool truth) {
    if (ggrt_failed(run)) {
        if (guard.failed || run->problem.status != GGRT_FAULT) return false;
        run->problem.status = GGRT_OK;
        truth = false;
    }
    ggrt_discard_values(run, guard);
    return truth;
}

/* Note [Label classes]. Each distinct query of the grammar is a *class*, with two bits in each row
 * of the table of labels: whether the answer is known, and the answer. So a label is tested against
 * a query at most once, and a constant label once in the life of its context. The row GGRT_DEAD is
 * in no class, which spares matchers a test for dead slots. */
enum { GGRT_CLASSES_IN_WORD = 32 };

typedef bool ggrt_query(ggrt_context *run, ggrt_value value);

bool ggrt_classify(ggrt_context *run, ggrt_label label, uint32_t which, ggrt_query *query);

GGRT_HOT bool ggrt_in_class(ggrt_context *run, ggrt_label label, size_t class_words, uint32_t which,
                            ggrt_query *query) {
    const uint64_t word = run->labels.classes[label * class_words + which / GGRT_CLASSES_IN_WORD];
    const uint64_t bits = word >> which % GGRT_CLASSES_IN_WORD * 2;
    return GGRT_LIKELY(bits & 1) ? (bits & 2) != 0 : ggrt_classify(run, label, which, query);
}

GGRT_HOT bool ggrt_is_alive(ggrt_label label) {
    return label != GGRT_DEAD;
}

GGRT_HOT ggrt_value ggrt_count(uint64_t count) {
    return ggrt_number((double)count);
}

GGRT_HOT ggrt_value ggrt_node_value(const ggrt_context *run, ggrt_node node) {
    return run->labels.values[run->graph.nodes[node]];
}

GGRT_HOT ggrt_value ggrt_edge_value(const ggrt_context *run, ggrt_edge edge) {
    return run->labels.values[run->graph.edges[edge].label];
}

/* The query `{key: "text"}`, which is what a tag is. */
GGRT_WARM bool ggrt_field_is(ggrt_value value, const ggrt_object *key, const ggrt_object *text) {
    return ggrt_equal(ggrt_get(value, key), ggrt_object_value(GGRT_STRING, text));
}

GGRT_WARM ggrt_value ggrt_node_field(const ggrt_context *run, ggrt_node node,
                                     const ggrt_object *key) {
    return ggrt_get(ggrt_node_value(run, node), key);
}

GGRT_WARM ggrt_value ggrt_edge_field(const ggrt_context *run, ggrt_edge edge,
                                     const ggrt_object *key) {
    return ggrt_get(ggrt_edge_value(run, edge), key);
}

GGRT_WARM ggrt_value ggrt_id(const ggrt_context *run, ggrt_node node) {
    const uint64_t id = ggrt_id_of(&run->graph, node);
    return id & GGRT_NAMED ? run->input.names[id - GGRT_NAMED] : ggrt_number((double)(int64_t)id);
}

/* `find query`. `groups` is passed on to the query. */
typedef bool ggrt_binding_query(ggrt_context *run, ggrt_value value, ggrt_value *groups);
bool ggrt_find_within(ggrt_context *run, ggrt_value value, ggrt_binding_query *query,
                      ggrt_value *groups);

/* Adds to the list that a `collect` began at `base`. One that is sure to be too large fails now. */
static inline void ggrt_collect(ggrt_context *run, size_t base, ggrt_value item, ggrt_place at) {
    ggrt_push(run, item, at);
    if (GGRT_UNLIKELY(run->scratch.stack_count - base > GGRT_MAX_WRITTEN / 2))
        ggrt_pop_list(run, base, at);
}

/* A failed try binds nothing. Returns true, to stand before the next try. */
static inline bool ggrt_unbind(ggrt_value *group) {
    *group = ggrt_none();
    return true;
}

/* A list that holds every edge from one node to another, among others. */
typedef struct ggrt_between {
    ggrt_edge first;
    const ggrt_edge *next;
} ggrt_between;

ggrt_between ggrt_shorter_list(ggrt_context *run, ggrt_node from, ggrt_node to);

GGRT_WARM ggrt_between ggrt_edges_between(ggrt_context *run, ggrt_node from, ggrt_node to) {
    const ggrt_edge_list list = run->graph.out.lists[from];
    if (GGRT_UNLIKELY(list.length > 16)) return ggrt_shorter_list(run, from, to);
    const ggrt_between between = {list.first, run->graph.out.next};
    return between;
}

/* Lists of sites, on the stack `run->sites`. */
void ggrt_list_site(ggrt_context *run, const uint32_t *site, size_t width);
/* Sorts the rows from `base` on. */
void ggrt_sort_sites(ggrt_context *run, size_t base, size_t width);

/* Which edges a path may take: those of a class, those like a value, or with neither, any. */
typedef struct ggrt_via {
    bool (*in_class)(ggrt_context *run, ggrt_label label);
    const ggrt_value *like;
} ggrt_via;

static inline ggrt_via ggrt_via_of(bool (*in_class)(ggrt_context *, ggrt_label),
                                   const ggrt_value *like) {
    const ggrt_via via = {in_class, like};
    return via;
}

/* A number, or `none`. Of `node` and `edge`, one is 0. */
ggrt_value ggrt_distance(ggrt_context *run, ggrt_paths *paths, ggrt_node from, ggrt_node to,
                         ggrt_via via);
ggrt_value ggrt_distance_without(ggrt_context *run, ggrt_paths *paths, ggrt_node from, ggrt_node to,
                                 ggrt_via via, ggrt_node node, ggrt_edge edge);
ggrt_value ggrt_neighbors(ggrt_context *run, ggrt_node node);
bool ggrt_acyclic(ggrt_context *run, ggrt_via via);
ggrt_value ggrt_components(ggrt_context *run, ggrt_via via);
ggrt_value ggrt_cycle_rank(ggrt_context *run, ggrt_via via);

GGRT_END_C

#endif
