/* One side of a rule, as chains of nodes and edges. */
#ifndef GGC_GRAPHGRAM_CHAINS_H
#define GGC_GRAPHGRAM_CHAINS_H

#include "import/graphgram/model.h"

/* How a Part is to be written. */
typedef struct Spelled {
    const char *name;  /* NULL: it has none, unless it is a node that is mentioned twice */
    const char *label; /* NULL: none is written */
    bool is_update;    /* `+= label` */
    bool is_left_out;  /* unless an edge mentions it */
    int mentions;
} Spelled;

/* A node, and the edge that leads to it if it goes on with a chain. */
typedef struct Link {
    const Part *edge, *node;
    bool is_two_way;
} Link;
typedef VEC(Link) Links;

/* `spelled` is indexed by Part. This counts its `mentions`. */
Links lay_chains(Arena *arena, const Side *side, Spelled *spelled);
Strings spell_chains(Arena *arena, Links links, Spelled *spelled);

/* A node with no name. */
const char *unnamed_node(Arena *arena, const char *label);

#endif
