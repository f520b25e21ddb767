/* What the steps that shape ground share: a region as a grid of open and solid cells. */
#ifndef GGRT_PLOT_H
#define GGRT_PLOT_H

#include "map/draft.h"

GGRT_BEGIN_C

enum {
    GGRT_PLOT_OPEN = 1,
    GGRT_PLOT_FIXED = 2 /* stays open, or stays solid */
};

/* The grid has a ring of fixed, solid cells round the region, so every cell has 8 neighbours. */
typedef struct ggrt_plot {
    ggrt_map_draft *draft;
    ggrt_region region;
    uint8_t *cells;
    int32_t stride, size;
    int32_t steps[4]; /* to the cell on each side */
    uint16_t floor, wall;
} ggrt_plot;

static inline int32_t ggrt_plot_cell(const ggrt_plot *plot, int32_t x, int32_t y) {
    return (y + 1) * plot->stride + x + 1;
}

static inline uint32_t ggrt_plot_tile(const ggrt_plot *plot, int32_t x, int32_t y) {
    return ggrt_map_cell(plot->draft, plot->region.x + x, plot->region.y + y);
}

static inline void ggrt_dig_plot(ggrt_plot *plot, int32_t cell) {
    if (!(plot->cells[cell] & GGRT_PLOT_FIXED)) plot->cells[cell] = GGRT_PLOT_OPEN;
}

static inline bool ggrt_draw_share(const ggrt_plot *plot, uint32_t share) {
    return ggrt_next(plot->region.stream) >> 48 < share;
}

/* Changes a plot's cells, which begin as the map's tiles are. */
typedef void ggrt_shaper(ggrt_plot *plot, const void *settings);

typedef struct ggrt_shaping {
    ggrt_value room, floor, wall; /* a step's arguments */
    ggrt_shaper *shape;
    const void *settings;
    bool repaints; /* every tile, and not only those that were opened or closed */
} ggrt_shaping;

/* Shapes the room. With none given: each room in turn, or the whole of a map that has no rooms. */
void ggrt_shape_ground(ggrt_map_draft *draft, const ggrt_shaping *shaping, ggrt_place at);

/* Opens a winding way from each of a room's doors to its middle, and fixes it. */
void ggrt_open_ways_from_doors(ggrt_plot *plot);

/* Fills the pieces of open ground that have fewer cells than `smallest`, but for the largest and
 * those with a fixed cell. Then joins the rest by short tunnels, which `rough` makes uneven. */
void ggrt_connect_plot(ggrt_plot *plot, int32_t smallest, bool rough);

GGRT_END_C

#endif
