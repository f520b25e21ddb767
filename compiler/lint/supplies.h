/* The labels that elements can come to have, and from which stage on. */
#ifndef GGC_SUPPLIES_H
#define GGC_SUPPLIES_H

#include "plan/knowledge.h"

typedef struct Supply {
    const Query *known;
    bool is_edge;
    bool keeps_rest; /* it is the element's old label, but for `changed` */
    Fields changed;
    const Stage *stage; /* NULL for the first graph */
    const Rule *rule;   /* NULL for a grid */
} Supply;

typedef struct Supplies {
    Analysis *analysis;
    VEC(Supply) list;
    size_t *horizons; /* by stage: how many stages can have made the sites that it takes */
    size_t pairs;     /* of a query and a supply, so far */
} Supplies;

Supplies find_supplies(Analysis *analysis, const Grammar *grammar);

/* Counts one more pair. False once so many have been tried that the lints should give up. */
bool may_try_supply(Supplies *supplies);

/* Whether the supply can be what first makes an element match `element`'s query. */
bool may_give(const Supplies *supplies, const Supply *supply, const Element *element);
bool comes_in_time(const Supplies *supplies, const Supply *supply, const Stage *stage);

#endif
