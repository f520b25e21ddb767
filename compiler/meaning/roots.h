/* The expressions and patterns of a grammar that stand in no other. */
#ifndef GGC_ROOTS_H
#define GGC_ROOTS_H

#include "meaning/flat.h"

/* The first member of whatever state its functions need. */
typedef struct RootVisitor {
    /* `is_stored`: its value may come to be in a label. */
    void (*expr)(struct RootVisitor *self, const Expr *expr, bool is_stored);
    void (*pattern)(struct RootVisitor *self, const Pattern *pattern);
    const Rule *rule; /* that they are in, or NULL */
} RootVisitor;

void visit_roots(const Grammar *grammar, RootVisitor *visitor);

#endif
