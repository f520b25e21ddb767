/* Draws a planar graph with right angles and no crossings, whatever its shape.
 *
 * Note [Topology, shape, metrics]. This is Tamassia's scheme. The faces are known already. A flow
 * of least cost says which face gets each corner of each room, and where corridors bend. That
 * leaves only lengths to be found: each wall of a room and each straight run of a corridor is a
 * line with one coordinate, and a second flow draws the lines as close together as they can be. A
 * room is a cage that stretches to meet its corridors, and is shrunk again afterwards. */
#ifndef GGRT_MAP_ORTHO_H
#define GGRT_MAP_ORTHO_H

#include "map/canvas.h"
#include "map/flat.h"

GGRT_BEGIN_C

/* An edge, walked away from one of its ends with a face on its right. Way w ^ 1 is the way back.
 * The first ways are the ends of the passages; after them come those that reserve ground for
 * stairs, and those that tie the components together. */
typedef struct ggrt_ortho_way {
    uint32_t cage;
    uint32_t next, previous; /* round its face */
    uint32_t face;
    uint32_t first_line; /* of its edge's runs, in the order that the even way meets them */
    int32_t bends;       /* to the right; less than 0 for those to the left */
    uint8_t corners;     /* of its cage, that its face passes just before it */
    uint8_t wanted;      /* the corners that would suit it */
    uint8_t side;        /* of its cage, that it leaves by */
} ggrt_ortho_way;

typedef struct ggrt_cage {
    int32_t width, height; /* at least */
    int32_t margin;        /* between a corner and a corridor */
    int32_t stiffness;     /* what a tile of stretch costs, where one of corridor costs 2 */
} ggrt_cage;

typedef struct ggrt_ortho {
    ggrt_map_draft *draft;
    ggrt_stream stream;
    ggrt_ortho_way *ways;
    ggrt_cage *cages; /* the rooms, and then one for each end of stairs */
    uint32_t *stubs;  /* by end of a passage that is cut: the way that stands for it */
    uint32_t *faces;  /* one way of each; the outer face is first */
    int32_t *lines; /* cage c has 4c + ggrt_facing: its outermost tiles of floor; the last four are
                       a frame round all */
    uint32_t way_count, cage_count, face_count, line_count;
    int64_t budget;
} ggrt_ortho;

static inline int32_t ggrt_run_count(const ggrt_ortho_way *way) {
    return ggrt_apart(way->bends, 0) + 1;
}

/* A way's nth run; or the walls that it joins, for -1 and for its number of runs. */
uint32_t ggrt_line_of_way(const ggrt_ortho *ortho, uint32_t way, int32_t nth);

static inline int ggrt_heading_of_run(const ggrt_ortho_way *way, int32_t nth) {
    return (way->side + (way->bends < 0 ? 3 : 1) * nth) % 4;
}

/* The three steps. The last two return false if the budget runs out, or the run has failed. */
bool ggrt_find_ortho_faces(ggrt_ortho *ortho, const ggrt_flat *flat);
bool ggrt_find_ortho_shape(ggrt_ortho *ortho);
bool ggrt_find_ortho_lines(ggrt_ortho *ortho);

/* Joins the corridors that end at the wall of `cage` to the room, which lies well inside it. Their
 * ends come to `order`, clockwise, and the `first` of those is joined first. Those of up to
 * `longest` tiles are then straightened. */
bool ggrt_fan_corridors_in(ggrt_canvas *canvas, uint32_t room, ggrt_room cage, uint32_t first,
                           int32_t longest, ggrt_keyed *order);

/* All three, onto a canvas, by draws from `seed`. It changes the plan's forms from `own_forms`.
 * False, and no problem, if the budget runs out or the ground would be too large. */
bool ggrt_draw_ortho(ggrt_canvas *canvas, const ggrt_flat *flat, const ggrt_form *own_forms,
                     uint64_t seed);

GGRT_END_C

#endif
