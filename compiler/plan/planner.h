/* What the parts of the planner share. */
#ifndef GGC_PLANNER_H
#define GGC_PLANNER_H

#include "plan/plan.h"

/* Plans one scope. */
typedef struct Planner {
    Plan *plan;
    Analysis *analysis;
    Arena *arena;
    Scope *scope;
    Table shared;      /* the scope's views, by fingerprint */
    const char *owner; /* what is being planned */
    bool plain;        /* keep no views: search afresh each time */
    bool many_rules;
} Planner;

/* Where an expression stands. */
typedef struct Use {
    View *reader;  /* the view that must hear when its value changes, or NULL */
    bool repeated; /* it can be evaluated more than once in its scope's life */
} Use;

/* search.c */

typedef enum SearchKind {
    SEARCH_ANCHORED, /* from the first slot, which is given; aliases are nodes like any other */
    SEARCH_ONCE,     /* from its aliases; seldom enough that its outermost loop may scan */
    SEARCH_REPEATED, /* from its aliases */
} SearchKind;

Elements slots_of(Arena *arena, const Pattern *pattern);
bool is_lone(const Pattern *pattern, const Element *node);
/* Adds the operands of a chain of `&&`: a `where` holds if each of them is true. */
void add_conjuncts(Arena *arena, Exprs *conjuncts, Expr *where);
/* `keys`, if there are any, are the candidates of each node of a pattern that has no edge. */
Search *order_search(Planner *planner, const Pattern *pattern, SearchKind kind, const Views *keys);
Search *order_recheck(Planner *planner, const Pattern *pattern, bool ends_move);

/* views.c */

typedef struct IndexRequest {
    Pattern pattern; /* its `wheres` are conjuncts */
    const Expr *weight, *priority;
    bool stored;
    const char *role;
} IndexRequest;

View *index_for(Planner *planner, IndexRequest request);
/* The set of the slots that a lone node, or an edge with its ends, could be. */
View *candidates_for(Planner *planner, Element *element, Exprs conditions);
View *degrees_for(Planner *planner, const Pattern *pattern, const Element *counted_for);
View *lookup_for(Planner *planner, const Element *node, Fields fields);
View *memo_for(Planner *planner, const Expr *expr);
View *paths_for(Planner *planner, const Expr *expr);

/* readings.c */

void plan_expr(Planner *planner, const Expr *expr, Use use);
/* The same, but the expression itself is not looked for in a memo. */
void plan_unremembered(Planner *planner, const Expr *expr, Use use);
bool is_costly(const Expr *expr);

/* entries.c */

/* Gives the view an entry for each element of its own pattern, or of a search that it reads. */
void place_own_pattern(Planner *planner, View *view);
void place_search(Planner *planner, View *view, Search *search);
/* For `neighbors`. */
void place_edges_at(Planner *planner, View *view, const Element *node);
/* For what follows paths: every edge that `via` allows, and with `nodes_too` every node. */
void place_whole_graph(Planner *planner, View *view, const Query *via, bool nodes_too);
/* For a native that reads the whole graph. */
void place_every_label(Planner *planner, View *view);
/* The view reads this field of the element's label; with no key, all of it. */
void note_read(Planner *planner, View *view, const Element *element, const ggrt_object *key);
const Position *position_of(const View *view, const Element *node);
void prune_entries(View *view);

/* legacy.c */

void plan_legacies(Planner *planner, StagePlan *stage);
/* Whether `heir` is sure to have a site among the elements that a step of `rule` leaves. */
bool leaves_site_for(Plan *plan, const Rule *rule, const RulePlan *heir);

/* updates.c */

void plan_updates(Planner *planner, StagePlan *stage);

#endif
