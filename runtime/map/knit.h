/* Lays out a large planar graph that is mostly a tree, on little ground and with no search.
 *
 * Note [Knitting]. The map has a fixed width and grows southwards, a room at a time. Each passage
 * that a room still lacks hangs from it as a thread, which owns its column from there on, so
 * nothing can wall it in. The threads keep the order that the planar drawing gives them. A new room
 * takes the place of the thread that leads to it, pushes the others aside, and rests against what
 * is built; two threads of one passage are tied when they become neighbours. That cannot get stuck,
 * but each thread that waits costs ground, so the rooms come in an order that leaves few waiting.
 */
#ifndef GGRT_MAP_KNIT_H
#define GGRT_MAP_KNIT_H

#include "map/canvas.h"
#include "map/flat.h"

GGRT_BEGIN_C

/* From one thread to the next, and from a thread to a room's floor. */
enum { GGRT_THREAD_GAP = 2 };

/* Beside the four of ggrt_facing: the side by which the first room of a component is entered. */
enum { GGRT_NO_ENTRY = 4 };

typedef struct ggrt_knit_point {
    int32_t x, y;
} ggrt_knit_point;

/* Where a thread starts, turns or ends. */
typedef struct ggrt_knot {
    ggrt_knit_point at;
    uint32_t before; /* the knot nearer its doorway; or 0, which is no knot */
} ggrt_knot;

typedef struct ggrt_thread {
    int32_t x;
    uint32_t end;
} ggrt_thread;

typedef struct ggrt_knitting {
    ggrt_map_draft *draft;
    int32_t width;
    int32_t *ground;      /* by column: the first row in which floor would touch nothing */
    ggrt_thread *threads; /* those that hang, from west to east */
    uint32_t thread_count;
    uint32_t *tips; /* by end: its last knot, which is not yet part of the ground */
    ggrt_knot *knots;
    size_t knot_count, knot_capacity;
    int64_t work;
} ggrt_knitting;

/* ---- knit_order.c --------------------------------------------------------------------------- */

typedef struct ggrt_knit_order {
    uint32_t *rooms;
    uint32_t *entries; /* by room: its end that it is reached by; for a root, any or GGRT_NO_END */
    bool *is_root;     /* by room */
    uint32_t *around;  /* by end of a passage that is not cut: the next such end round its room */
} ggrt_knit_order;

bool ggrt_order_knitting(ggrt_knit_order *order, const ggrt_flat *flat, ggrt_stream *stream);

/* Goes round a room from its entry: the end after `end`, or GGRT_NO_END after the last. */
static inline uint32_t ggrt_next_end_around(const ggrt_knit_order *order, uint32_t room,
                                            uint32_t end) {
    return order->around[end] == order->entries[room] ? GGRT_NO_END : order->around[end];
}

/* ---- knit_leads.c --------------------------------------------------------------------------- */

/* The way from a doorway to where its thread hangs, measured from the room's corner. */
typedef struct ggrt_lead {
    ggrt_knit_point points[3];
    int count, side;
} ggrt_lead;

/* The places for a room's doorways, no two touching, anticlockwise from its north-east corner. */
typedef struct ggrt_doorways {
    const ggrt_room *room;
    ggrt_lead *places;
    int32_t count, on_side[4];
} ggrt_doorways;

void ggrt_list_doorways(ggrt_doorways *doorways, const ggrt_room *room, const ggrt_form *form);

/* Whether a room with so many doors can be entered by this side. Some side always can. */
bool ggrt_can_enter(const ggrt_doorways *doorways, int side, int32_t doors);

/* The first lead is that of the entry, by `side`; it is among the `doors` even for GGRT_NO_ENTRY.
 * The others follow from west to east. */
void ggrt_choose_leads(const ggrt_doorways *doorways, int side, int32_t doors, ggrt_lead *leads);

static inline ggrt_knit_point ggrt_tip_of_lead(const ggrt_lead *lead) {
    return lead->points[lead->count - 1];
}

/* ---- knit_threads.c ------------------------------------------------------------------------- */

/* The first row in which floor may lie in all the columns from one to another, either way. */
int32_t ggrt_ground_between(const ggrt_knitting *knitting, int32_t from, int32_t to);

/* Notes that those columns have floor in row `y`. */
void ggrt_cover_ground(ggrt_knitting *knitting, int32_t from, int32_t to, int32_t y);

/* Starts an end's thread along a lead of its room. */
void ggrt_start_thread(ggrt_knitting *knitting, uint32_t end, const ggrt_lead *lead);

/* Leads a thread along the ground to another column. No other may hang in its way. */
void ggrt_shift_thread(ggrt_knitting *knitting, ggrt_thread *thread, int32_t x);

/* Ends a thread, straight south of its tip if that is short of row `y`. */
void ggrt_finish_thread(ggrt_knitting *knitting, uint32_t end, int32_t y);

/* Ties and removes the neighbours of one passage, among the threads from `first` to `last` and
 * those that they leave side by side. */
void ggrt_tie_threads(ggrt_knitting *knitting, uint32_t first, uint32_t last);

/* Puts the two finished threads of a passage on a canvas, as its corridor or as porches. */
bool ggrt_put_threads(const ggrt_knitting *knitting, ggrt_canvas *canvas, uint32_t passage);

static inline ggrt_knit_point ggrt_tip_of_thread(const ggrt_knitting *knitting, uint32_t end) {
    return knitting->knots[knitting->tips[end]].at;
}

/* ---- knit_rooms.c --------------------------------------------------------------------------- */

/* All of it, onto a canvas, by draws from `seed`. It sets the plan's forms from `own_forms`. False,
 * and no problem, if so many threads wait that the ground or the work would be too large. */
bool ggrt_knit(ggrt_canvas *canvas, const ggrt_flat *flat, const ggrt_form *own_forms,
               uint64_t seed);

GGRT_END_C

#endif
