/* A map while its steps are done: what a step that changes tiles works on. */
#ifndef GGRT_MAP_DRAFT_H
#define GGRT_MAP_DRAFT_H

#include "ggrt/map.h"

GGRT_BEGIN_C

enum {
    GGRT_MAX_MAP_SIDE = 1 << 14,
    GGRT_MAX_MAP_TILES = 1 << 26,
    GGRT_MAX_TILE_KINDS = 4096,
    GGRT_NO_KIND = 0xffff,
    GGRT_MAP_LINE_SIZE = 768
};

/* A tile's marks. Only GGRT_PINNED is enforced. A step that makes up tiles keeps to the next two,
 * since the map's checks reject, or have to repair, what goes against them. */
enum {
    GGRT_PINNED = 1,    /* keeps its kind: doorways, stairs, and all of a protected room */
    GGRT_KEEP_OPEN = 2, /* should stay walkable: corridors, and the tile inside each doorway */
    GGRT_KEEP_SHUT = 4, /* should not become walkable: all else outside the rooms of a layout */
    GGRT_PROTECTED = 8  /* no repair may dig it */
};

/* The rectangle of a room, or the whole map. */
typedef struct ggrt_region {
    int32_t x, y, width, height;
    uint32_t room;       /* or GGRT_NO_ROOM */
    ggrt_stream *stream; /* its own, which goes on from one step to the next */
} ggrt_region;

typedef struct ggrt_map_draft {
    ggrt_map map; /* first, so that a map leads to its draft; its size is kept up to date */
    ggrt_context *run;
    bool has_tiles;

    /* By tile, row by row. */
    uint16_t *tiles;
    uint8_t *marks;
    uint32_t *owners; /* 1 more than the room whose rectangle holds it, or 0 */

    ggrt_tile_kind *kinds;
    ggrt_value *kind_names; /* strings */
    size_t kind_capacity;
    ggrt_room *rooms;
    ggrt_stream *room_streams, stream;
    ggrt_passage *passages;
    ggrt_map_object *objects;
    size_t object_capacity;

    /* The MAP_CELLS step that is going on. */
    ggrt_region cells;
    int32_t cell_x, cell_y;
    ggrt_stream outer_draws;

    uint32_t attempt; /* from 0: a rejected map is made again, from other streams */
    uint32_t repairs; /* in this attempt: those that changed a tile */
    char line[GGRT_MAP_LINE_SIZE];
    ggrt_buffer log; /* JSON strings, with commas between */
    size_t lines_left_out;
    struct ggrt_map_plan *plan; /* what the layout's steps have been told */

    void **blocks; /* see ggrt_map_take */
    size_t blocks_taken, block_count, block_capacity;
} ggrt_map_draft;

/* The draft, in a step. NULL if the run has failed or is cancelled, and the step has no more to do.
 */
ggrt_map_draft *ggrt_map_draft_of(ggrt_context *run);

/* Zeroed room for `count` items; or NULL, with a problem. It lasts until the next attempt at a map,
 * or until `blocks_taken` is set back to what it was before. The blocks are kept for reuse. */
void *ggrt_map_take(ggrt_map_draft *draft, size_t count, size_t item_size);
#define GGRT_MAP_TAKE(draft, type, count) ((type *)ggrt_map_take(draft, count, sizeof(type)))

/* The region that a step's `node room?` argument stands for: `none` is the whole map. A map that
 * has no tiles yet is first laid out, as by `layout()`. False, with a problem, if that fails. */
bool ggrt_map_region(ggrt_map_draft *draft, ggrt_value room, ggrt_place at, ggrt_region *region);

/* The stream of a key, for this seed and this attempt. */
ggrt_stream ggrt_map_stream(const ggrt_map_draft *draft, const char *key);

/* Gives the map its size, and fills it with unmarked tiles of one kind. */
bool ggrt_map_resize(ggrt_map_draft *draft, int64_t width, int64_t height, uint16_t kind,
                     ggrt_place at);

static inline uint32_t ggrt_map_cell(const ggrt_map_draft *draft, int32_t x, int32_t y) {
    return (uint32_t)(y * draft->map.width + x);
}

static inline bool ggrt_map_is_open(const ggrt_map_draft *draft, uint32_t cell) {
    return draft->kinds[draft->tiles[cell]].walkable;
}

static inline void ggrt_map_paint(ggrt_map_draft *draft, uint32_t cell, uint16_t kind) {
    if (!(draft->marks[cell] & GGRT_PINNED)) draft->tiles[cell] = kind;
}

/* The built-in kinds alone. */
bool ggrt_map_reset_kinds(ggrt_map_draft *draft);

/* The kind of tile that a string names; else GGRT_NO_KIND, with a fault. */
uint16_t ggrt_map_kind_named(ggrt_map_draft *draft, ggrt_value name, ggrt_place at);

/* The latest kind that has this glyph; else GGRT_NO_KIND, and no problem. */
uint16_t ggrt_map_kind_drawn(const ggrt_map_draft *draft, const char *glyph, size_t length);

/* Starts a MAP_CELLS step. Until its last tile, `run->draws` is the region's stream. */
void ggrt_map_begin_cells(ggrt_map_draft *draft, ggrt_region region);

/* ---- Arguments ------------------------------------------------------------------------------ */

/* A step's argument as a whole number in a range, or `otherwise` if it is `none`. Any other value
 * is a fault that shows `name`, and gives `low`. */
int32_t ggrt_map_whole(ggrt_map_draft *draft, ggrt_value given, const char *name, int32_t low,
                       int32_t high, int32_t otherwise, ggrt_place at);

/* The same for a boolean. */
bool ggrt_map_flag(ggrt_map_draft *draft, ggrt_value given, const char *name, bool otherwise,
                   ggrt_place at);

/* A step's argument from 0 to 1, in 65536ths, or `otherwise` hundredths if it is `none`. */
uint32_t ggrt_map_share(ggrt_map_draft *draft, ggrt_value given, const char *name,
                        uint32_t otherwise, ggrt_place at);
enum { GGRT_WHOLE_SHARE = 1 << 16 };
/* Read a step's `glyph` or `color`, unless it is `none`. */
void ggrt_map_read_glyph(ggrt_map_draft *draft, ggrt_value given, const char **glyph,
                         ggrt_place at);
void ggrt_map_read_color(ggrt_map_draft *draft, ggrt_value given, uint32_t *color, ggrt_place at);

/* ---- Words ---------------------------------------------------------------------------------- */

/* In a format, %s takes a const char *, %d an int, %v a ggrt_value, and %r a room's place as a
 * uint32_t, which shows as `room 7 (key)`. A line is cut short at GGRT_MAP_LINE_SIZE. */

/* The cause of a problem whose words are in `line`. */
extern const char ggrt_map_failed[];

/* A line for -v. It costs next to nothing when nobody is watching. */
void ggrt_map_trace(ggrt_map_draft *draft, const char *format, ...);

static inline bool ggrt_map_is_traced(const ggrt_map_draft *draft) {
    return draft->run->observer.notify != NULL;
}

/* A line for -v and for the evidence. */
void ggrt_map_log(ggrt_map_draft *draft, const char *format, ...);

/* Ends this attempt at the map. GGRT_REJECTED is logged, and the steps are then tried again a few
 * times; GGRT_FAULT and GGRT_LIMIT are final. Returns false. */
bool ggrt_map_fail(ggrt_map_draft *draft, ggrt_status status, ggrt_place at, const char *format,
                   ...);

GGRT_END_C

#endif
