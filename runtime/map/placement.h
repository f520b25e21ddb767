/* The state of the method "placement", which builds a map a move at a time. */
#ifndef GGRT_MAP_PLACEMENT_H
#define GGRT_MAP_PLACEMENT_H

#include "map/canvas.h"
#include "map/flat.h"

GGRT_BEGIN_C

/* What is still to be built from a room. */
typedef struct ggrt_outlook {
    uint32_t rooms;
    uint32_t anchor, hops; /* 1 more than the nearest anchored room among them, or 0; how far */
} ggrt_outlook;

typedef struct ggrt_placer {
    ggrt_canvas *canvas;
    ggrt_stream stream;
    ggrt_outlook *outlooks;            /* by room */
    int32_t pull;                      /* towards the middle of the map */
    int32_t frame_width, frame_height; /* that the whole map should fit */
} ggrt_placer;

/* Makes a move with corridors of about `most` tiles at most. Changes nothing if it fails. */
bool ggrt_make_move(ggrt_placer *placer, const ggrt_move *move, int32_t most);

/* Puts a room in free ground not far from `beside` (or from the rest, if that is GGRT_NO_ROOM),
 * with porches and no corridors. */
bool ggrt_place_apart(ggrt_placer *placer, uint32_t room, uint32_t beside);

GGRT_END_C

#endif
