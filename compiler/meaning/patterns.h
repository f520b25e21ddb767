/* One side of a rule, or the pattern of a search, as its items are read. Labels wait until all of
 * them are, since a label may name a later element. */
#ifndef GGC_PATTERNS_H
#define GGC_PATTERNS_H

#include "meaning/expander.h"

typedef enum SideKind { SIDE_LEFT, SIDE_RIGHT, SIDE_SEARCH } SideKind;

/* An element on one side, however often it is written there. */
typedef struct Mention {
    const struct Side *side;
    Element *element;
    Element *twin;     /* the leftward edge of `<->` */
    const Link *label; /* NULL if it is given none */
    Origin origin;     /* of the label */
} Mention;
typedef VEC(Mention *) Mentions;

/* `drop`, `head` or `tail`. */
typedef struct Directive {
    const Form *form;
    Origin origin;
} Directive;

typedef struct Side {
    Visitor visitor;
    SideKind kind;
    Scope scope;           /* whose frame takes the names, but for those first written in a `for` */
    Mentions nodes, edges; /* in written order */
    size_t element_count;
    Element *last_node; /* to be mentioned */
    const Form *last_item;
    bool keeps_all;
    VEC(Directive) directives;
    VEC(Binding *) arguments; /* of the primitives that it calls: expressions, in written order */
    bool broken;
} Side;

void read_side(Side *side, SideKind kind, const Scope *scope, Forms items);

/* Lists a left side's or a search's elements, with their queries. */
Summary fill_pattern(const Side *side, Pattern *pattern);

/* A search with no condition or operand yet. `inner` has a new frame, for its names. */
Expr *begin_search(const Scope *inner, ExprKind kind, Span span, Forms items);
void add_search_condition(const Scope *inner, Expr *search, const Term *term);

/* Lists the new elements, and settles what becomes of those of the left side. */
void settle_right_side(const Side *right, Rule *rule);

#endif
