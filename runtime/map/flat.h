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
    ggrt_keyed *by_weight; /* the blocks, lightest first: each outweighs all that hang from it */
    uint32_t *hanging;     /* by room: the weight of the blocks whose entry it is */
    uint32_t *roots;       /* a room of each component */
    uint32_t root_count;
    uint32_t first_root;      /* 1 more than the room to start from, or 0 */
    uint32_t *face_of, *next; /* by end: its face, from 1, and the next end round that face */
    uint32_t *face_start;     /* by face: one of its ends */
    uint32_t face_count;
} ggrt_flat;

/* Finds the blocks of the passages that are not cut, and their faces; cuts as few as it can. */
bool ggrt_lay_flat(ggrt_map_draft *draft, ggrt_flat *flat);

/* The same again, with the cuts so far, for a new `first_root`. */
bool ggrt_redraw_flat(ggrt_flat *flat);

/* Only the blocks. Marks in `closes_loop` the passages that a spanning forest leaves out. */
bool ggrt_find_blocks(ggrt_flat *flat, bool *closes_loop);

/* Sets `first_root`, so that what hangs from the blocks is as light as it can be. */
void ggrt_find_middle_room(ggrt_flat *flat);

/* The room of a block, other than its entry, from which most hangs. */
uint32_t ggrt_heaviest_room(const ggrt_flat *flat, const ggrt_flat_block *block);

/* The end by which the search that found a block came into it. */
uint32_t ggrt_way_into_block(const ggrt_flat *flat, const ggrt_flat_block *block);

/* The face that holds most, among those at the block's entry unless it `is_first` of all. */
uint32_t ggrt_outer_face(const ggrt_flat *flat, const ggrt_flat_block *block, bool is_first);

/* A step of building: a room, a passage to it from a room that is there, and a passage that closes
 * a loop. Any of them may be missing. */
typedef struct ggrt_move {
    uint32_t room;    /* or GGRT_NO_ROOM */
    uint32_t from;    /* the end at the earlier room, or GGRT_NO_END */
    uint32_t toward;  /* the end at `partner` by which the chain will meet it, or GGRT_NO_END */
    uint32_t partner; /* the room that a chain is to meet, or GGRT_NO_ROOM */
    uint32_t hops;    /* passages from `room` to `partner`: at 1, this move closes the loop */
} ggrt_move;

static inline uint32_t ggrt_closing_end(const ggrt_move *move) {
    return move->hops == 1 ? move->toward : GGRT_NO_END;
}

/* The moves that build all rooms, and all passages that are not cut; or NULL. */
ggrt_move *ggrt_order_moves(const ggrt_flat *flat, uint32_t *count);

GGRT_END_C

#endif
