/* Reading views, and telling them of changes: see Note [Views]. */
#ifndef GGRT_INDEX_H
#define GGRT_INDEX_H

#include "search.h"

GGRT_BEGIN_C

/* A scope's views last from ggrt_enter to ggrt_leave. */
bool ggrt_enter(ggrt_context *run, const ggrt_scope *scope);
void ggrt_leave(ggrt_context *run);

/* Tells one view of a change. `rewritten`: fields of the label that it reads may differ. */
typedef void (*ggrt_node_listener)(ggrt_context *run, ggrt_node node, ggrt_label was,
                                   bool rewritten);
typedef void (*ggrt_edge_listener)(ggrt_context *run, ggrt_edge edge, ggrt_edge_slot was,
                                   bool rewritten);

/* Indexes. */

void ggrt_mark(ggrt_context *run, ggrt_index *index, uint32_t anchor);
/* For an anchor that has no site now: marks it only if the index says otherwise. */
void ggrt_mark_gone(ggrt_context *run, ggrt_index *index, uint32_t anchor);
/* Any of its sites may have changed. */
void ggrt_outdate(ggrt_context *run, ggrt_index *index);

/* A lone node of a pattern that has only those: see ggrt_index_plan's `keys`. */
static inline void ggrt_mark_lone(ggrt_context *run, ggrt_index *index, uint32_t key,
                                  ggrt_node node) {
    if (index->at.key == key)
        ggrt_mark(run, index, node);
    else
        ggrt_outdate(run, index);
}

/* For a set whose members are told to it, rather than marked. */

GGRT_WARM void ggrt_add_site(ggrt_index *index, uint32_t absent_anchor) {
    if (index->built) ggrt_set_flip(&index->set, absent_anchor, 1);
}

GGRT_HOT void ggrt_put_site(ggrt_index *index, uint32_t anchor, bool is_site) {
    if (index->built) ggrt_set_put(&index->set, anchor, is_site);
}

/* A front of rewrites tends to move on to the elements beside it, and on a large graph waiting for
 * those is most of a step. So the two functions below fetch them early. */

/* No edge that leaves or enters the node is a site any longer. */
GGRT_WARM void ggrt_drop_sites_at(ggrt_context *run, ggrt_set *set, const ggrt_adjacency *adjacency,
                                  ggrt_node node) {
    const ggrt_graph *graph = &run->graph;
    const ggrt_edge *next = adjacency->next;
    const ggrt_edge *onward = graph->directions & GGRT_OUT ? graph->out.next : next;
    for (ggrt_edge edge = adjacency->lists[node].first; edge; edge = next[edge]) {
        GGRT_PREFETCH(&graph->edges[edge]);
        GGRT_PREFETCH(&onward[edge]);
        ggrt_set_put(set, edge, false);
    }
}

GGRT_HOT void ggrt_expect_node(const ggrt_graph *graph, ggrt_node node) {
    if (graph->directions & GGRT_OUT) GGRT_PREFETCH(&graph->out.lists[node]);
    if (graph->directions & GGRT_IN) GGRT_PREFETCH(&graph->in.lists[node]);
}

/* The body of a plan's `fill`, into which the C compiler can inline `test`. */
GGRT_HOT void ggrt_fill_with(ggrt_context *run, uint64_t *bits, uint32_t end,
                             bool (*test)(ggrt_context *, uint32_t)) {
    for (uint32_t first = 0; first < end; first += 64) {
        uint64_t word = 0;
        for (uint32_t bit = 0, bits_here = end - first < 64 ? end - first : 64; bit < bits_here;
             bit++)
            if (test(run, first + bit)) word |= (uint64_t)1 << bit;
        bits[first / 64] = word;
    }
}

bool ggrt_update_index(ggrt_context *run, ggrt_index *index);

/* Brings an index up to date. Returns false if the run has failed. */
GGRT_HOT bool ggrt_refresh(ggrt_context *run, ggrt_index *index) {
    return (index->built && !index->mark_count && !index->plan->watches) ||
           ggrt_update_index(run, index);
}

/* The site whose anchor is `edge`, in an index whose plan is `single`. */
GGRT_HOT void ggrt_site_of_edge(const ggrt_context *run, ggrt_edge edge, uint32_t *site) {
    site[0] = edge;
    site[1] = run->graph.edges[edge].from;
    site[2] = run->graph.edges[edge].to;
}

/* How many sites an index has that gives each one tick. */
uint64_t ggrt_tally(ggrt_context *run, ggrt_index *index);

/* Runs over the members of a set, in order; or over the nodes that a lookup has under a key. */
typedef struct ggrt_cursor {
    const ggrt_set *set;
    const ggrt_filing *filings;
    uint32_t slot;
    uint32_t passed, count; /* for a lookup: the next node of the chain, and the key */
} ggrt_cursor;

/* With `only`, which may be 0, it yields no other member. */
ggrt_cursor ggrt_candidates(ggrt_context *run, ggrt_index *index, uint32_t only);

/* The `only` for one of an index's `keys`. */
static inline uint32_t ggrt_only(const ggrt_finder *finder, uint32_t key, uint32_t anchor) {
    return finder->at.key == key ? anchor : finder->at.lane_key == key ? finder->at.lane_node : 0;
}

bool ggrt_advance_cursor(ggrt_cursor *cursor);

/* Lookups: see Note [Joins]. */

/* Equal values have the same key. */
ggrt_key ggrt_key_of(const ggrt_value *values, size_t count);
/* The same for values that were just evaluated; 0 after a fault, which no node would then match.
 * After a limit it is GGRT_ANY_KEY, so that the condition itself meets the limit if it is due. */
ggrt_key ggrt_key_sought(ggrt_context *run, ggrt_guard guard, const ggrt_value *values,
                         size_t count);

/* The key that a node belongs under, or 0. */
typedef ggrt_key ggrt_keying(ggrt_context *run, ggrt_node node);

/* If `reader` is being brought up to date, its anchor then waits on the key. */
ggrt_cursor ggrt_look_up(ggrt_context *run, ggrt_lookup *lookup, ggrt_keying *keying, ggrt_key key,
                         ggrt_index *reader);

/* Returns the key that the node was under. */
ggrt_key ggrt_refile(ggrt_lookup *lookup, ggrt_node node, ggrt_key key);

/* Marks the anchors that wait on the key. */
void ggrt_wake(ggrt_context *run, ggrt_index *index, ggrt_key key);

static inline void ggrt_wake_for(ggrt_context *run, ggrt_index *index, const ggrt_lookup *lookup,
                                 ggrt_node node) {
    if (lookup->built) ggrt_wake(run, index, lookup->nodes[node].key);
}

/* For one of an index's `keys`, which is looked up only if it comes after the anchor. */
static inline void ggrt_mark_or_wake(ggrt_context *run, ggrt_index *index, uint32_t key,
                                     const ggrt_lookup *lookup, ggrt_node node) {
    if (index->at.key < key)
        ggrt_wake_for(run, index, lookup, node);
    else
        ggrt_mark_lone(run, index, key, node);
}

/* Finding sites. */

static inline ggrt_rank ggrt_rank_of(double priority) {
    uint64_t bits = 0;
    if (priority != 0) memcpy(&bits, &priority, sizeof bits);
    return bits & GGRT_USUAL_RANK ? ~bits : bits | GGRT_USUAL_RANK;
}

/* Clears a problem that the step may never meet: see Note [Offers]. */
GGRT_COLD void ggrt_put_off(ggrt_context *run, ggrt_guard guard);

GGRT_WARM ggrt_rank ggrt_site_rank(ggrt_context *run, const ggrt_finder *finder, ggrt_guard guard,
                                   double priority) {
    if (ggrt_failed(run)) {
        if (!finder->strict) ggrt_put_off(run, guard);
        return GGRT_FAULTY_RANK;
    }
    ggrt_discard_values(run, guard);
    return ggrt_rank_of(priority);
}

GGRT_WARM uint64_t ggrt_site_ticks(ggrt_context *run, const ggrt_finder *finder, ggrt_guard guard,
                                   ggrt_rank rank, double weight) {
    if (ggrt_failed(run)) {
        if (rank != finder->strict_rank) ggrt_put_off(run, guard);
        return GGRT_TOO_MANY_TICKS;
    }
    ggrt_discard_values(run, guard);
    return ggrt_ticks(weight);
}

GGRT_HOT void ggrt_add_offer(ggrt_offer *sum, ggrt_offer offer) {
    if (offer.rank > sum->rank)
        *sum = offer;
    else if (offer.rank == sum->rank)
        sum->ticks = ggrt_add_ticks(sum->ticks, offer.ticks);
}

void ggrt_list_found(ggrt_context *run, const ggrt_finder *finder, const uint32_t *site,
                     ggrt_offer offer);

GGRT_WARM void ggrt_found(ggrt_context *run, ggrt_finder *finder, const uint32_t *site,
                          ggrt_rank rank, uint64_t ticks) {
    const ggrt_offer offer = {rank, rank == GGRT_FAULTY_RANK ? GGRT_TOO_MANY_TICKS : ticks};
    finder->any = true;
    finder->all_ticks = ggrt_add_ticks(finder->all_ticks, offer.ticks);
    if (offer.ticks && rank <= finder->highest) ggrt_add_offer(&finder->offer, offer);
    if (finder->width) ggrt_list_found(run, finder, site, offer);
}

/* Counters of edges. `owner` gives the node that an edge counts for, or 0. */

typedef ggrt_node ggrt_owner(ggrt_context *run, ggrt_edge edge);
bool ggrt_build_degrees(ggrt_context *run, ggrt_degrees *degrees, ggrt_owner *owner);

GGRT_WARM uint32_t ggrt_degree(ggrt_context *run, ggrt_degrees *degrees, ggrt_owner *owner,
                               ggrt_node node) {
    return degrees->built || ggrt_build_degrees(run, degrees, owner) ? degrees->counts[node] : 0;
}

/* Makes `edge` count for `owner`. Each node whose count changes is passed to `changed`, if given,
 * with the lower of its two counts. */
GGRT_WARM void ggrt_recount_edge(ggrt_context *run, ggrt_degrees *degrees, ggrt_edge edge,
                                 ggrt_node owner,
                                 void (*changed)(ggrt_context *, ggrt_node, uint32_t)) {
    const ggrt_node former = degrees->owners[edge];
    if (former == owner) return;
    degrees->owners[edge] = owner;
    if (former) degrees->counts[former]--;
    if (owner) degrees->counts[owner]++;
    if (changed && former) changed(run, former, degrees->counts[former]);
    if (changed && owner) changed(run, owner, degrees->counts[owner] - 1);
}

/* Whether a count that moves between `lower` and the next number can change how it compares with
 * `threshold`, which was just evaluated. If that failed, so does the comparison, at any count. */
GGRT_WARM bool ggrt_crosses(ggrt_context *run, ggrt_guard guard, uint32_t lower,
                            ggrt_value threshold) {
    if (ggrt_failed(run)) {
        ggrt_put_off(run, guard);
        return false;
    }
    ggrt_discard_values(run, guard);
    return threshold.kind == GGRT_NUMBER && lower <= threshold.as.number &&
           threshold.as.number <= lower + 1.0;
}

/* Memos. */

void ggrt_update_memo(ggrt_context *run, ggrt_memo *memo);

/* The memo's value; or its fault is raised. */
GGRT_WARM ggrt_value ggrt_recall(ggrt_context *run, ggrt_memo *memo) {
    if (!memo->valid || memo->clock != run->clock + run->iter) ggrt_update_memo(run, memo);
    if (GGRT_UNLIKELY(memo->problem.status) && !ggrt_failed(run)) run->problem = memo->problem;
    return memo->value;
}

GGRT_END_C

#endif
