/* How a grammar will run: the order of each search, the views that each scope keeps, and which
 * views each rewrite must tell. See Note [Views] in the runtime. */
#ifndef GGC_PLAN_H
#define GGC_PLAN_H

#include "ggrt/grammar.h"
#include "plan/knowledge.h"

typedef struct View View;
typedef VEC(View *) Views;

typedef enum StepKind {
    /* These bind `element`; all but the first two are loops. */
    STEP_ANCHOR,     /* to the anchor */
    STEP_END,        /* a node, to that end of `edge` */
    STEP_SCAN,       /* to every slot */
    STEP_CANDIDATES, /* to each member of `candidates`, or each that `lookup` has; or see `key` */
    STEP_LEAVING,    /* an edge, to each that leaves its `from` */
    STEP_ENTERING,   /* an edge, to each that enters its `to` */
    STEP_BETWEEN,    /* an edge, to each of a list that holds those between its ends */
    /* These pass over what has been bound, unless: */
    STEP_MATCHES, /* `element` is alive and matches its query */
    STEP_IS_END,  /* `element` is that end of `edge` */
    STEP_DIFFERS, /* `element` is not `other` */
    STEP_WHERE    /* `condition` is true */
} StepKind;

typedef struct Step {
    StepKind kind;
    const Element *element, *other, *edge;
    bool at_from; /* which end */
    View *candidates;
    int key; /* the element's position among an index's keys, or -1; it is looked up if it can be,
              * and comes after the anchor */
    View *lookup;
    Exprs sought; /* what the lookup's fields must equal */
    View *waiter; /* the index whose anchors wait on the keys that are looked up */
    const Expr *condition;
} Step;

typedef struct Search {
    const Pattern *pattern;
    Elements slots; /* of a site: edges, then nodes; comparing them in turn orders the sites */
    VEC(Step) steps;
    bool in_order; /* the steps meet the sites in site order */
} Search;

/* A node of a view's pattern, or of a search in its conditions, and the way from it to the anchor.
 */
typedef struct Position {
    const Element *node;
    const Element *edge;           /* the first edge on the way; NULL if the node is the anchor */
    const struct Position *toward; /* that edge's other end; NULL if the edge is the anchor */
    int key;                       /* for an anchor among an index's keys, which; else -1 */
    const View *lookup;            /* if the node is looked up: see Note [Joins] */
} Position;

/* An element whose changes matter to a view. */
typedef struct Entry {
    bool is_edge;
    const Element *element; /* NULL for the edges of `neighbors`, `distance` and their kin */
    const Query *query;
    const Query *ends[2]; /* an edge's: what its `from` and `to` must match */
    Fields reads;
    bool is_anchor;
    /* Otherwise where the walk begins: the node, or an end of the edge. NULL if no walk leads to
     * the anchor, so that a change outdates the whole view. */
    const Position *position;
    bool at_from;
    bool when_made, when_deleted; /* a node's: its edges do not speak for it */
} Entry;

/* A view that reads a counter of edges, or a lookup. */
typedef struct Listener {
    View *view;
    const Position *position;
    bool compares;         /* it only compares the count with `threshold` */
    const Expr *threshold; /* never changes in a run; NULL is 0 */
} Listener;

typedef struct FreeNode {
    View *candidates;
    size_t taken;
} FreeNode;

typedef enum ViewKind {
    VIEW_INDEX,
    VIEW_DEGREES,
    VIEW_MEMO,
    VIEW_PATHS,
    VIEW_LOOKUP,
    VIEW_KINDS
} ViewKind;

struct View {
    ViewKind kind;
    size_t slot;
    const char *owner; /* the name of what first needed it */
    const char *role;  /* "sites", "tally", ... */
    Span span;
    VEC(Entry *) entries;
    VEC(Position *) positions;
    Views watches;
    size_t readers; /* how often it was asked for */

    /* An index or a counter. */
    Search *search;
    /* An index: see ggrt_index_plan. */
    ggrt_storage storage;
    bool single;
    bool direct; /* a change is tested at once, rather than marked */
    const Expr *weight, *priority;
    Search *recheck; /* in an `each` stage: whether a listed site is one still */
    Views keys;
    VEC(FreeNode) free_nodes;
    VEC(size_t) users;
    /* A counter. A lookup has listeners too, and one entry: its query and its fields. */
    const Element *counted_for;
    VEC(Listener) listeners;
    /* A memo. */
    const Expr *expr;
    bool restless;
};

typedef struct Scope {
    const char *name;
    bool recurs;
    size_t parking;
    Views views[VIEW_KINDS]; /* in order of their slots */
} Scope;

/* How an expression that reads the graph gets its value. */
typedef struct Reading {
    View *memo;
    View *view; /* an index that is its tally, a counter, or a search for paths */
    Search *search;
} Reading;

typedef enum UpdateKind {
    UPDATE_ADD,    /* the element, which is new, is a member of the set */
    UPDATE_KEEP,   /* is a member */
    UPDATE_REMOVE, /* is not */
    UPDATE_TEST,   /* may be */
    UPDATE_TELL,   /* the view walks from it */
    UPDATE_TELL_ALL
} UpdateKind;

typedef struct Update {
    UpdateKind kind;
    const Element *element;
    View *view;
    bool rewritten; /* fields that the view reads may have changed */
} Update;

typedef struct RulePlan {
    const Rule *rule;
    const char *name; /* its own, or one made from its stage's */
    View *sites;
    Elements slots;
    /* The clauses that ignore the site. */
    Exprs switches;
    const Expr *weight, *priority, *share;
    unsigned varying;
    bool restless, owns_index;
    ggrt_legacy legacy;
    size_t leader;
    bool has_side_effects;

    VEC(Update) updates;
} RulePlan;

typedef struct StagePlan {
    const Stage *stage;
    Scope *scope;
    VEC(RulePlan *) rules;
    bool draws, builds;
    bool has_own_loop; /* its steps are simple enough to be written out */
} StagePlan;

/* The larger a grammar, the more of its speed is given up for the C compiler's time. */
typedef enum GrammarSize { SIZE_SMALL, SIZE_LARGE, SIZE_HUGE } GrammarSize;

typedef struct Plan {
    const Grammar *grammar;
    Analysis analysis;
    bool rescan;
    GrammarSize size;
    StagePlan *stages; /* by the stages' indexes */
    Scope *measures, *map;
    bool start_draws;
    Table block_scopes, readings;
    ggrt_sizes sizes;
} Plan;

Plan *plan_grammar(Arena *arena, ggrt_context *values, const Grammar *grammar, bool rescan);

/* NULL for an expression that is simply evaluated. */
const Reading *reading_of(const Plan *plan, const Expr *expr);

/* The scope of a gate's condition, or of a block's count. */
Scope *scope_of_block(const Plan *plan, const Block *block);

#endif
