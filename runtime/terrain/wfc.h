/* The `wfc` step: what its parts share. */
#ifndef GGRT_WFC_H
#define GGRT_WFC_H

#include "map/draft.h"
#include "terrain/collapse.h"

GGRT_BEGIN_C

/* In the order of natives.def. */
typedef enum ggrt_wfc_argument {
    GGRT_WFC_ROOM,
    GGRT_WFC_TILES,
    GGRT_WFC_RULES,
    GGRT_WFC_FORBID,
    GGRT_WFC_SAMPLE,
    GGRT_WFC_PATTERN,
    GGRT_WFC_SYMMETRY,
    GGRT_WFC_PERIODIC,
    GGRT_WFC_LEGEND,
    GGRT_WFC_BORDER,
    GGRT_WFC_DOORS,
    GGRT_WFC_PINS,
    GGRT_WFC_WRAP,
    GGRT_WFC_SEAL,
    GGRT_WFC_BACKTRACKS,
    GGRT_WFC_RESTARTS,
    GGRT_WFC_ON
} ggrt_wfc_argument;

enum { GGRT_WIDEST_WAVE_VALUE = 32 };

/* What lasts from step to step, for its memory. */
typedef struct ggrt_wfc_memory {
    ggrt_wave_rules rules;
    ggrt_collapse search;
    ggrt_catalog patterns, faces;
} ggrt_wfc_memory;

typedef struct ggrt_value_name {
    const ggrt_object *name;
    uint32_t turn, turns; /* which of its tile's distinct quarter turns it is */
} ggrt_value_name;

/* A `wfc` step. Each value of its wave is a square of tiles. */
typedef struct ggrt_wfc {
    ggrt_map_draft *draft;
    const ggrt_value *arguments;
    ggrt_place at;
    ggrt_region region;
    ggrt_wfc_memory *memory;
    ggrt_wave_rules *rules;
    ggrt_wave *wave;
    uint16_t ground; /* the only kind of tile that it replaces, or GGRT_NO_KIND for all */

    uint32_t span;   /* the side of a value's square */
    uint32_t stride; /* tiles from one cell to the next: `span`, or 1 if the squares overlap */
    const uint16_t *squares; /* kinds: value by value, row by row */
    ggrt_value_name *names;  /* by value; NULL for overlapping patterns */
} ggrt_wfc;

/* Each opens the rules and fills them in. On false the run has failed. */
bool ggrt_read_wave_tiles(ggrt_wfc *wfc);
bool ggrt_learn_wave_tiles(ggrt_wfc *wfc);

/* A rectangle of kinds of tile. */
typedef struct ggrt_swatch {
    uint16_t *kinds;
    uint32_t width, height;
} ggrt_swatch;

/* From a list of rows of glyphs, or from one string of lines. `what` names it in a fault. */
bool ggrt_read_swatch(ggrt_wfc *wfc, ggrt_value rows, ggrt_value what, ggrt_swatch *swatch);

/* A quarter turn clockwise. */
ggrt_swatch ggrt_turn_swatch(ggrt_swatch swatch, uint16_t *kinds);

/* An argument that is a name or a list of them, as a list. */
static inline uint32_t ggrt_name_count(const ggrt_value *names) {
    return names->kind == GGRT_LIST ? names->as.object->length : 1;
}

static inline ggrt_value ggrt_name_at(const ggrt_value *names, uint32_t index) {
    return names->kind == GGRT_LIST ? ggrt_items(names->as.object)[index] : *names;
}

/* The cell that decides a tile of the region, and the tile's place in that cell's square. The last
 * patterns of a row or column decide all that they cover. */
static inline uint32_t ggrt_wave_cell_of(const ggrt_wfc *wfc, uint32_t x, uint32_t y,
                                         uint32_t *place) {
    uint32_t column = x / wfc->stride, row = y / wfc->stride;
    if (column >= wfc->wave->width) column = wfc->wave->width - 1;
    if (row >= wfc->wave->height) row = wfc->wave->height - 1;
    *place = (y - row * wfc->stride) * wfc->span + x - column * wfc->stride;
    return row * wfc->wave->width + column;
}

static inline uint16_t ggrt_kind_in_square(const ggrt_wfc *wfc, uint32_t value, uint32_t place) {
    return wfc->squares[(size_t)value * wfc->span * wfc->span + place];
}

/* The first of a written tile's values; or the count of values, if none has this name. */
uint32_t ggrt_wave_value_named(const ggrt_wfc *wfc, ggrt_value name);

/* Narrows the cells that the pins, the doors and the border fix. False as for a wave. */
bool ggrt_pin_wave(ggrt_wfc *wfc);

/* For -v. */
void ggrt_trace_wave_start(ggrt_wfc *wfc);
void ggrt_trace_wave_loss(void *wfc, const ggrt_wave *wave, size_t first, size_t end);
void ggrt_trace_wave_backtrack(void *wfc, size_t count);

/* Rejects the map with the wave's contradiction, after attempts whose seeds go on from `seed`. */
void ggrt_reject_wave(ggrt_wfc *wfc, ggrt_collapse_end end, uint64_t seed, int32_t attempts,
                      uint64_t backtracks);

GGRT_END_C

#endif
