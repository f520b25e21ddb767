/* A graphgram grammar with its sugar spelled out. Labels and code are still as they were read. */
#ifndef GGC_GRAPHGRAM_MODEL_H
#define GGC_GRAPHGRAM_MODEL_H

#include "import/importer.h"

/* A node or an edge of one side of a rule. */
typedef struct Part Part;
struct Part {
    size_t index;   /* among the parts of both sides */
    const char *id; /* NULL for an edge that has none */
    bool has_own_id;
    Span span;
    const Script *label;
    Part *from, *to; /* an edge's ends */

    /* On the left. */
    bool strict;
    Part *head, *tail; /* the nodes of the right that take its entering and leaving edges */

    /* On the right. */
    Part *origin;         /* the node of the left that lives on as this one */
    Part *copied;         /* with no `label`: whose label it takes */
    const Script *update; /* and what it changes in that */
};
typedef VEC(Part *) Parts;

typedef struct Side {
    Parts nodes, edges;
} Side;

typedef struct Production {
    const char *name, *subject;
    Span span;
    Side left, right;
    size_t part_count;
    const Script *condition, *weight;
    bool induced;
    const Script *limit, *delay;
    const char *counter; /* rules of a stage that have the same one share their limits */
} Production;

typedef struct Phase {
    const char *name;
    const Script *limit;
    VEC(Production *) rules;
} Phase;

typedef struct Graphgram {
    const char *name;
    const Script *start, *limit;
    bool staged;
    VEC(Phase) stages; /* one, if it is not staged */
} Graphgram;

/* Leaves out each rule that is refused. */
Graphgram read_graphgram(Importer *importer, const Script *file);

/* NULL if there is none. */
Part *part_with_id(Parts parts, const char *id);
Part *edge_between(const Side *side, const Part *from, const Part *to);

#endif
