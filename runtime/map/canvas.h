/* The ground that rooms and corridors are tried out on, with a log that takes them back.
 *
 * Note [Halos]. Each tile counts the rooms and corridor tiles that are on it or next to it, corners
 * included. A room or corridor goes only where that is 0, and a doorway where it counts just the
 * rooms that it opens. So nothing ever touches anything else.
 *
 * Note [Porches]. A room on the canvas keeps a doorway, and the tile outside it, for each passage
 * that it still lacks. So no room is walled in, and any passage can end up as a pair of stairs.
 * A porch that has long to wait reaches further out, so that nothing is built across its way. */
#ifndef GGRT_MAP_CANVAS_H
#define GGRT_MAP_CANVAS_H

#include "map/plan.h"

GGRT_BEGIN_C

enum {
    GGRT_ANY_LENGTH = 20000, /* of a corridor */
    GGRT_CLAIM_SHIFT = 2     /* claims are kept for squares of 4 by 4 tiles */
};

/* Its right and bottom are just outside it. */
typedef struct ggrt_box {
    int32_t left, top, right, bottom;
} ggrt_box;

typedef struct ggrt_porch {
    uint32_t cell; /* its doorway, or 0 */
    uint8_t side;
    uint8_t claim;        /* how much it wants the ground before it kept free */
    uint16_t length;      /* with its doorway */
    uint16_t reach;       /* the length that it would like, if more than 2 */
    uint32_t reach_after; /* from this time on the canvas's clock */
} ggrt_porch;

/* A corridor's tiles in the trail, from the doorway of the room at `start` to the other. */
typedef struct ggrt_corridor {
    uint32_t first, length, start;
} ggrt_corridor;

typedef struct ggrt_canvas_mark {
    size_t changes, trail;
    ggrt_box used;
} ggrt_canvas_mark;

typedef struct ggrt_canvas {
    ggrt_map_draft *draft;
    ggrt_canvas_stores *stores;
    int32_t width, height;
    int32_t strides[4]; /* from a cell to the next, by ggrt_facing */
    uint8_t *halos;
    uint16_t *claims;
    bool *is_placed;          /* by room */
    ggrt_porch *porches;      /* by end */
    ggrt_corridor *corridors; /* by passage */
    ggrt_canvas_mark now;
    uint32_t clock;

    /* The search that is going on. */
    uint16_t *visits; /* by cell: 4 times the last search that reached it, plus the way it came */
    uint32_t search;
    size_t frontier_count;
    ggrt_box window;
    const ggrt_room *goal; /* or NULL */
    int32_t most_cost;
    int64_t work; /* tiles searched and places tried */
} ggrt_canvas;

static inline uint32_t ggrt_canvas_cell(const ggrt_canvas *canvas, int32_t x, int32_t y) {
    return (uint32_t)(y * canvas->width + x);
}

static inline uint32_t ggrt_canvas_step(const ggrt_canvas *canvas, uint32_t cell, int side,
                                        int32_t tiles) {
    return (uint32_t)((int32_t)cell + tiles * canvas->strides[side]);
}

static inline int32_t ggrt_canvas_x(const ggrt_canvas *canvas, uint32_t cell) {
    return (int32_t)(cell % (uint32_t)canvas->width);
}

static inline int32_t ggrt_canvas_y(const ggrt_canvas *canvas, uint32_t cell) {
    return (int32_t)(cell / (uint32_t)canvas->width);
}

static inline bool ggrt_is_visited(const ggrt_canvas *canvas, uint32_t cell) {
    return (uint32_t)(canvas->visits[cell] >> 2) == canvas->search;
}

static inline void ggrt_visit(ggrt_canvas *canvas, uint32_t cell, int heading) {
    canvas->visits[cell] = (uint16_t)(canvas->search << 2 | (uint32_t)heading);
}

/* The tile before this one on the search's way to it. */
static inline uint32_t ggrt_tile_before(const ggrt_canvas *canvas, uint32_t cell) {
    return ggrt_canvas_step(canvas, cell, canvas->visits[cell] & 3, -1);
}

/* Of an end whose passage has a corridor. */
static inline uint32_t ggrt_corridor_doorway(const ggrt_canvas *canvas, uint32_t end) {
    const ggrt_corridor *corridor = &canvas->corridors[end / 2];
    return canvas->stores
        ->trail[corridor->first + (end == corridor->start ? 0 : corridor->length - 1)];
}

static inline size_t ggrt_claim_square(const ggrt_canvas *canvas, int32_t x, int32_t y) {
    const size_t across = (size_t)(canvas->width >> GGRT_CLAIM_SHIFT) + 1;
    return (size_t)(y >> GGRT_CLAIM_SHIFT) * across + (size_t)(x >> GGRT_CLAIM_SHIFT);
}

/* The tile of wall that is `offset` along a side of a room. */
static inline int32_t ggrt_wall_x(const ggrt_room *room, int side, int32_t offset) {
    return room->x + (side % 2 ? offset : side == GGRT_EAST ? room->width : -1);
}

static inline int32_t ggrt_wall_y(const ggrt_room *room, int side, int32_t offset) {
    return room->y + (side % 2 == 0 ? offset : side == GGRT_SOUTH ? room->height : -1);
}

static inline uint32_t ggrt_wall_cell(const ggrt_canvas *canvas, const ggrt_room *room, int side,
                                      int32_t offset) {
    return ggrt_canvas_cell(canvas, ggrt_wall_x(room, side, offset),
                            ggrt_wall_y(room, side, offset));
}

/* The nth of `count` places, from the middle outwards. */
static inline int32_t ggrt_from_middle(int32_t n, int32_t count) {
    return (count - 1) / 2 + (n % 2 ? (n + 1) / 2 : -n / 2);
}

/* The tiles between two rooms, across or down; less than 0 by as much as they overlap that way. */
static inline int32_t ggrt_gap_across(const ggrt_room *a, const ggrt_room *b) {
    return ggrt_larger(a->x, b->x) - ggrt_lesser(a->x + a->width, b->x + b->width);
}

static inline int32_t ggrt_gap_down(const ggrt_room *a, const ggrt_room *b) {
    return ggrt_larger(a->y, b->y) - ggrt_lesser(a->y + a->height, b->y + b->height);
}

static inline int32_t ggrt_gap_between(const ggrt_room *a, const ggrt_room *b) {
    return ggrt_larger(ggrt_gap_across(a, b), 0) + ggrt_larger(ggrt_gap_down(a, b), 0);
}

/* ---- canvas.c ------------------------------------------------------------------------------- */

bool ggrt_open_canvas(ggrt_canvas *canvas, ggrt_map_draft *draft, int64_t width, int64_t height);

/* Takes back all that was done since `canvas->now` was `mark`. */
void ggrt_undo_canvas(ggrt_canvas *canvas, ggrt_canvas_mark mark);

bool ggrt_room_fits(const ggrt_canvas *canvas, const ggrt_room *room);

/* Puts a room where its rectangle says, which must be free. */
bool ggrt_put_room(ggrt_canvas *canvas, uint32_t room);

/* Adds 1 to the halos of a room, or takes it away. This is not logged. */
void ggrt_stamp_room(ggrt_canvas *canvas, uint32_t index, int change);

/* Room for a corridor's tiles at the end of the trail, or NULL; and making those a passage's. */
uint32_t *ggrt_trail_room(ggrt_canvas *canvas, uint32_t length);
bool ggrt_put_corridor(ggrt_canvas *canvas, uint32_t start, uint32_t length);

bool ggrt_lift_corridor(ggrt_canvas *canvas, uint32_t passage);

bool ggrt_put_porch(ggrt_canvas *canvas, uint32_t end, uint32_t cell, int side, int32_t length);

/* Frees the porch of an end, and others of its room, so that its corridor has a choice of wall. */
bool ggrt_lift_porches(ggrt_canvas *canvas, uint32_t end);

/* Gives a room the porches that it lacks; false if one does not fit. */
bool ggrt_lay_porches(ggrt_canvas *canvas, uint32_t room);

/* ---- corridors.c ---------------------------------------------------------------------------- */

/* A tile that a search has reached. */
typedef struct ggrt_reached {
    uint32_t cell;
    int side; /* the way it was going */
    int32_t cost;
} ggrt_reached;

/* Forgets which tiles were visited. */
void ggrt_new_search(ggrt_canvas *canvas);

/* Searches outwards from a room's free doorways, for corridors of about `most` tiles at most. */
void ggrt_search_from(ggrt_canvas *canvas, uint32_t room, int32_t most);
bool ggrt_search_on(ggrt_canvas *canvas, ggrt_reached *reached);

/* Digs a passage from the room at `end`. Porches in its way must have been lifted. */
bool ggrt_route(ggrt_canvas *canvas, uint32_t end, int32_t most);

/* Digs a passage's corridor afresh, if it has one and that makes it no longer. */
void ggrt_straighten_corridor(ggrt_canvas *canvas, uint32_t passage);

/* Whether such a corridor could join two rooms. */
bool ggrt_could_join(ggrt_canvas *canvas, uint32_t from, uint32_t to, int32_t most);

/* The same as ggrt_route, for a passage that has its porches; changes nothing if it fails. */
bool ggrt_join_rooms(ggrt_canvas *canvas, uint32_t end, int32_t most);

/* How far along a side of a room the tile (x, y) is, if it may be a doorway there; else -1. */
int32_t ggrt_doorway_offset(const ggrt_canvas *canvas, uint32_t room, int32_t x, int32_t y,
                            int side);

/* ---- The methods ---------------------------------------------------------------------------- */

/* Each leaves every room on a canvas, and a corridor or two porches for each passage. */
bool ggrt_place_rooms(ggrt_map_draft *draft, ggrt_canvas *canvas);
bool ggrt_partition_rooms(ggrt_map_draft *draft, ggrt_canvas *canvas);

/* Puts all rooms where their rectangles say, and joins them, the most urgent passages and then the
 * shortest first. `urgency` may be NULL. Returns false if a room or a porch does not fit. */
bool ggrt_join_all_rooms(ggrt_canvas *canvas, const uint8_t *urgency);

/* The passages that have no corridor. */
uint32_t ggrt_count_stairs(const ggrt_canvas *canvas);

/* ---- drawing.c ------------------------------------------------------------------------------ */

/* Sizes the map and draws its rooms. */
bool ggrt_draw_rooms(ggrt_map_draft *draft, int64_t width, int64_t height);

/* The nth tile of a passage from the end `start`, with its walls. An open one is plain floor. */
void ggrt_draw_passage_tile(ggrt_map_draft *draft, uint32_t start, int32_t x, int32_t y,
                            uint32_t nth, uint32_t length, bool is_open);

/* All of that, for a canvas. */
bool ggrt_draw_canvas(const ggrt_canvas *canvas);

/* ---- lattice.c ------------------------------------------------------------------------------ */

/* Lays out a graph whose nodes have whole `x` and `y`, no two alike; any other is a fault. With
 * `only_if_plain`, it does nothing unless they have, and each passage joins neighbours. */
bool ggrt_lay_out_lattice(ggrt_map_draft *draft, int32_t gap, bool only_if_plain);

GGRT_END_C

#endif
