/* Views, as the engine manages them: see Note [Views]. */
#ifndef GGRT_VIEWS_H
#define GGRT_VIEWS_H

#include "core/engine/sums.h"

GGRT_BEGIN_C

/* The most slots of a site. */
enum { GGRT_MAX_SITE = 256 };

#define GGRT_FOR_LIST(item, list)                                                                  \
    for (const uint32_t *item = (list); (item) && *(item) != GGRT_END; (item)++)

static inline ggrt_finder ggrt_finder_up_to(ggrt_rank highest) {
    const ggrt_finder finder = {
        {GGRT_NO_RANK, 0}, highest, 0, false, {0, 0, 0}, 0, false, false, 0};
    return finder;
}

/* The first slot that cannot be an anchor of the index. */
static inline uint32_t ggrt_anchor_end(const ggrt_context *run, const ggrt_index *index) {
    return index->plan->by_edge ? run->graph.edge_end : run->graph.node_end;
}

/* The site of an index whose plan is `single`. */
static inline void ggrt_site_of(const ggrt_context *run, const ggrt_index_plan *plan,
                                uint32_t anchor, uint32_t *site) {
    if (plan->by_edge)
        ggrt_site_of_edge(run, anchor, site);
    else
        site[0] = anchor;
}

/* Reports an anchor's sites, however the index keeps them. */
void ggrt_find_sites(ggrt_context *run, const ggrt_index *index, ggrt_finder *finder,
                     uint32_t anchor);

/* For how many sites each of the index's own stands, given its free nodes; 0 if any lone node has
 * no candidate, so that the index need not be read. */
uint64_t ggrt_copies(ggrt_context *run, const ggrt_index *index);

/* What an index offers, once it is up to date. */
static inline ggrt_offer ggrt_index_offer(const ggrt_index *index) {
    if (index->plan->storage != GGRT_SET) return ggrt_sums_total(&index->sums);
    const ggrt_offer offer = {index->set.count ? GGRT_USUAL_RANK : 0, index->set.count};
    return offer;
}

/* The anchor of a leaf of the index's sums; `index->at` is set to its lane. */
uint32_t ggrt_anchor_of_leaf(const ggrt_context *run, ggrt_index *index, uint32_t leaf);

/* These give a view that is built as much room as the graph has. */
bool ggrt_fit_index(ggrt_context *run, ggrt_index *index);
bool ggrt_fit_degrees(ggrt_context *run, ggrt_degrees *degrees);
bool ggrt_fit_lookup(ggrt_context *run, ggrt_lookup *lookup);

/* Brings the memos up to date, and returns a number that changes when one of them does. */
uint64_t ggrt_watch(ggrt_context *run, const uint32_t *memos);

/* Whether the problem would come back if the expression were evaluated again. */
static inline bool ggrt_expression_failed(const ggrt_context *run) {
    return run->problem.status == GGRT_FAULT || run->problem.status == GGRT_LIMIT;
}

/* Drops the views of the scopes that are not running, and so the journal. */
void ggrt_forget_parked(ggrt_context *run);
/* Drops every view, since slots have moved. */
void ggrt_forget_views(ggrt_context *run);
void ggrt_free_views(ggrt_context *run);

GGRT_END_C

#endif
