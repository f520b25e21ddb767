/* Which passages can lie flat, and an order of building in which they do.
 *
 * Note [Building outwards]. The graph is split into blocks: single passages, and parts that stay
 * whole when any one room is taken away. Each block is drawn in the plane, as a set of faces; a
 * passage that would cross is cut out, and becomes stairs. A block is then built face by face, each
 * time by adding a chain of rooms to its outside, and what hangs from a room is built before a
 * chain shuts that room in. So every room with work left lies on the outside of all that is built.
 */
#ifndef GGRT_MAP_FLAT_H
#define GGRT_MAP_FLAT_H

#include "map/plan.h"

GGRT_BEGIN_C

typedef struct ggrt_flat_block {
    uint32_t entry;        /* the room that joins it to the blocks nearer the root */
    uint32_t first, count; /* its passages, in `members` */
    uint32_t weight;       /* its rooms but the entry, with all that hang from them */
    uint32_t first_face, face_count;
} ggrt_flat_block;

/* An end stands for its passage, walked away from that end, with a face at its side. */
typedef struct ggrt_flat {
    ggrt_map_draft *draft;
    bool *is_cut;       /* by passage */
    uint32_t *block_of; /* by passage */
    uint32_t *members;
    ggrt_flat_block *blocks; /* each before the one that it hangs from */
    uint32_t block_count;
    uint32_t *hanging; /* by room: the weight of the blocks whose entry it is */
    uint32_t *roots;   /* a room of each component */
    uint32_t root_count;
    uint32_t *face_of, *next; /* by end: its face, from 1, and the next end round that face */
    uint32_t *face_start;     /* by face: one of its ends */
    uint32_t face_count;
} ggrt_flat;

/* Finds the blocks of the passages that are not cut, and their faces; cuts as few as it can. */
bool ggrt_lay_flat(ggrt_map_draft *draft, ggrt_flat *flat);

/* Only the blocks. Marks in `closes_loop` the passages that a spanning forest leaves out. */
bool ggrt_find_blocks(ggrt_flat *flat, bool *closes_loop);

/* A step of building: a room, a passage to it from a room that is there, and a passage that closes
 * a loop. Any of them may be missing. */
typedef struct ggrt_move {
    uint32_t room;    /* or GGRT_NO_ROOM */
    uint32_t from;    /* the end at the earlier room, or GGRT_NO_END */
    uint32_t closing; /* the end at `partner`, or GGRT_NO_END */
    uint32_t partner; /* the room that a chain is to meet, or GGRT_NO_ROOM */
    uint32_t hops;    /* passages from `room` to `partner` */
} ggrt_move;

/* The moves that build all rooms, and all passages that are not cut; or NULL. */
ggrt_move *ggrt_order_moves(const ggrt_flat *flat, uint32_t *count);

GGRT_END_C

#endif
