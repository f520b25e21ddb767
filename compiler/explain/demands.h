/* What a rule's left side or a gate asks for, piece by piece.
 *
 * Note [Probes]. A left side is taken apart into demands: each field of a query, and each operand
 * of a `where`'s `&&`. Each is compiled to a function of its own, a probe, and so are the parts of
 * a condition whose values tell why it is false. */
#ifndef GGC_DEMANDS_H
#define GGC_DEMANDS_H

#include "explain/explain.h"

typedef ggrt_value Probe(ggrt_context *run, const uint32_t *site);

/* A node's wrong tag is a worse miss than an edge's or a missing edge, those than a wrong field,
 * and that than a `where`. */
enum { WHERE_COST = 2, FIELD_COST = 3, ABSENCE_COST = 5, EDGE_TAG_COST = 5, TAG_COST = 7 };

typedef struct Demand {
    const Expr *expr;
    const Element *element; /* whose query it is a part of; NULL for a condition */
    unsigned cost;          /* of failing it */
    Elements reads;
    bool searches;
    size_t probe; /* among its host's; those of the gauges follow */
    Exprs gauges; /* a var, a count or the like */
} Demand;

typedef struct Demands {
    Arena *arena;
    Rule *host; /* the rule with which the probes are compiled */
    VEC(Demand) list;
    Probe *const *probes; /* the host's, once they are loaded */
} Demands;

void demand_query(Demands *demands, Element *element, Query *query);
void demand_condition(Demands *demands, Expr *condition);

/* `all`: the probes of the whole grammar. */
void find_probes(Demands *demands, const Grammar *grammar, Probe *const *all);

/* `fault`, unless it is NULL, gets the cause if the demand could not be evaluated. */
bool is_met(const Demands *demands, const Demand *demand, ggrt_context *run, const uint32_t *site,
            char fault[GGRT_MESSAGE_SIZE]);

/* A line such as "`gold` is 3" for each gauge, each after a line end and an indentation. */
const char *gauges_text(const Demands *demands, const Demand *demand, ggrt_context *run,
                        const uint32_t *site);

#endif
