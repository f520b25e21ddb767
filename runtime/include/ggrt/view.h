/* What the engine keeps up to date about the graph.
 *
 * Note [Views]. A stage, gate or other expression is a *scope*, and has *views*: indexes of sites,
 * counters of a node's edges, lookups, remembered values, and searches for paths. A view is built
 * when it is first read. After a rewrite, generated code walks from each changed element along the
 * view's pattern to the *anchors* (first edges, or lone nodes) whose sites may have changed, and
 * marks them; the next reader searches those anchors again.
 *
 * The walk needs only the new graph and what each changed element was. Of the changed elements on
 * the way from a site's anchor, the nearest still has an unchanged path to it, so its walk arrives.
 * Hence changes can be told in any order and at any later time, and telling too many is harmless.
 */
#ifndef GGRT_VIEW_H
#define GGRT_VIEW_H

#include "graph.h"
#include "problem.h"
#include "set.h"

GGRT_BEGIN_C

/* A priority, as a number with the same order. */
typedef uint64_t ggrt_rank;
#define GGRT_NO_RANK ((ggrt_rank)0)
#define GGRT_USUAL_RANK ((ggrt_rank)1 << 63)
#define GGRT_FAULTY_RANK UINT64_MAX

/* Of some sites, the highest rank at which there are ticks, and those ticks; or all zero. */
typedef struct ggrt_offer {
    ggrt_rank rank;
    uint64_t ticks;
} ggrt_offer;

/* A tree of offers, whose leaves are numbered. Without `ranked`, all have the usual rank. */
typedef struct ggrt_sums {
    uint64_t *ticks;
    ggrt_rank *ranks;
    bool ranked;
    uint32_t levels;
    uint32_t starts[13]; /* of each level, from the leaves to the root, and then the end */
} ggrt_sums;

/* For a pattern of lone nodes, which of them an anchor stands for. Those before it have one
 * candidate each, but for one that may have a few: then the index has a *lane* of anchors for each
 * of these, and the lanes lie end to end. */
typedef struct ggrt_anchoring {
    uint32_t key, lane_key;
    ggrt_node lane_node; /* the candidate whose lane is meant, or 0 if there are no lanes */
} ggrt_anchoring;

/* Receives the sites of an anchor. */
typedef struct ggrt_finder {
    ggrt_offer offer;
    ggrt_rank highest; /* sites above it are left out of `offer` */
    uint64_t all_ticks;
    bool any;
    ggrt_anchoring at;
    uint32_t width; /* if not 0, each site is also listed in `run->sites`, */
    bool weighed;   /* followed by its offer */
    /* Faults are put off (see Note [Offers]) but for those of priorities, if `strict`, and of the
     * weights at `strict_rank`. */
    bool strict;
    ggrt_rank strict_rank;
} ggrt_finder;

typedef enum ggrt_storage {
    GGRT_UNSTORED,   /* the sites are found afresh */
    GGRT_SET,        /* an anchor is one site, or none */
    GGRT_SUMS,       /* an anchor has ticks */
    GGRT_RANKED_SUMS /* and a rank */
} ggrt_storage;

/* Ends a list of numbers. An empty list may be NULL. */
#define GGRT_END UINT32_MAX

/* Note [Joins]. Where a condition equates fields of a node with values that are known by then, the
 * search takes the node from a *lookup*, which files nodes by a hash of those fields. No walk leads
 * from such a node to the anchor. Instead, an anchor *waits* on each key that its search looked up,
 * and is marked when anything happens under that key. */

/* Never 0, which stands for none. */
typedef uint32_t ggrt_key;

/* Is sought in place of a key that is not known, and finds every node. No node is filed under it.
 */
enum { GGRT_ANY_KEY = 1 };

typedef struct ggrt_filing {
    ggrt_key key;
    ggrt_node next, previous;
} ggrt_filing;

typedef struct ggrt_lookup {
    bool built;
    uint32_t room, mask;
    ggrt_node *heads;
    ggrt_filing *nodes;
} ggrt_lookup;

typedef struct ggrt_waiter {
    ggrt_key key;
    uint32_t anchor; /* 0 once it is woken */
    uint32_t next;   /* 1 more than its position, or 0 */
} ggrt_waiter;

typedef struct ggrt_waiters {
    ggrt_waiter *items;
    size_t count, capacity;
    size_t first_count; /* when the index had just been built */
    uint32_t *heads;
    uint32_t mask;
} ggrt_waiters;

typedef struct ggrt_index_plan {
    ggrt_storage storage;
    bool by_edge;
    bool single;    /* the anchor is the whole site */
    bool weighed;   /* its ticks are weights; otherwise a site is one tick */
    uint32_t width; /* the slots of a site, less the free nodes */
    /* For a set, whether the anchor is a site; otherwise `find` reports its sites. */
    bool (*test)(ggrt_context *run, uint32_t anchor);
    void (*find)(ggrt_context *run, ggrt_finder *finder, uint32_t anchor);
    /* Sets the bits of a set's members, faster than `test` would; or NULL. */
    void (*fill)(ggrt_context *run, uint64_t *bits);
    /* The sets of candidates for a pattern of lone nodes. See ggrt_anchoring. */
    const uint32_t *keys;
    /* The last lone nodes, if nothing else depends on them, only multiply the sites. For each: its
     * set of candidates, and how many of those the site's earlier nodes take. */
    const uint32_t *free_nodes;
    const uint32_t *watches; /* memos: when one changes, so may every site */
    const uint32_t *users;   /* rules, in a stage that has many */
} ggrt_index_plan;

typedef struct ggrt_index {
    bool built;
    bool announced; /* it is among `run->stage.changed` */
    ggrt_anchoring at;
    uint32_t lanes;
    ggrt_set set;
    const ggrt_index_plan *plan;
    uint32_t *marks; /* anchors to search again, which `marked` holds as bits */
    size_t mark_count, mark_capacity;
    uint64_t *marked;
    uint32_t room;
    uint64_t watched;   /* the sum of its memos' generations */
    uint64_t all_ticks; /* of every site since it was built, whatever the rank */
    ggrt_sums sums;
    uint32_t searching; /* the anchor that is being brought up to date, or 0 */
    ggrt_waiters waiters;
} ggrt_index;

/* For each node, how many edges of some kind it has. */
typedef struct ggrt_degrees {
    bool built;
    uint32_t *counts;  /* by node */
    ggrt_node *owners; /* by edge: the node that it counts for, or 0 */
    uint32_t node_room, edge_room;
} ggrt_degrees;

typedef struct ggrt_memo_plan {
    ggrt_value (*evaluate)(ggrt_context *run);
    bool restless; /* evaluated at every step; otherwise when the graph or a watch changes it */
    const uint32_t *watches;
} ggrt_memo_plan;

/* The value of an expression that ignores the site, or the fault that it has. */
typedef struct ggrt_memo {
    bool valid;
    const ggrt_memo_plan *plan;
    ggrt_value value;
    ggrt_problem problem;
    uint64_t generation; /* goes up when the outcome changes */
    uint64_t clock, watched;
} ggrt_memo;

/* A breadth-first search that stops at its goal, and goes on from there for the next. */
typedef struct ggrt_breadth {
    bool valid, backward;
    ggrt_node origin, last_goal, avoided_node;
    ggrt_edge avoided_edge;
    uint32_t *depths; /* by node: 1 more than the distance, or 0 */
    ggrt_node *queue;
    uint32_t room, visited, reached;
} ggrt_breadth;

typedef struct ggrt_paths {
    bool valid;
    ggrt_breadth search;
    /* To avoid what is not on one shortest path between the same ends needs no search. */
    ggrt_node last_from, last_to;
    bool has_path;
    ggrt_node *path;          /* its node at each distance from its start */
    ggrt_breadth free_search; /* which found it */
} ggrt_paths;

/* A stretch of one of the context's arrays of views. */
typedef struct ggrt_stretch {
    uint32_t first, count;
} ggrt_stretch;

typedef struct ggrt_scope {
    uint32_t directions; /* the adjacency that its code follows */
    /* If it can run again, which parking it has, from 1; if not, it shares its views' memory. */
    uint32_t parking;
    ggrt_stretch indexes, degrees, memos, paths, lookups;
    const ggrt_index_plan *index_plans;
    const ggrt_memo_plan *memo_plans;
    /* Tell every view of a change; NULL if none would care. */
    void (*node_changed)(ggrt_context *run, ggrt_node node, ggrt_label was);
    void (*edge_changed)(ggrt_context *run, ggrt_edge edge, ggrt_edge_slot was);
} ggrt_scope;

GGRT_END_C

#endif
