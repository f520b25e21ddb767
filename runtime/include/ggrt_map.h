/* The tile map of a grammar that has a `map` block. docs/maps.md says how maps are made.
 *
 *     #include "crypt.h"   // ggc crypt.gg -o crypt.c --header crypt.h; cc -DGG_NO_MAIN ...
 *
 *     const ggrt_map *map = ggrt_generate(run, 42) == GGRT_OK ? crypt_map(run) : NULL;
 *     if (!map) puts(ggrt_error(run));
 *     for (int32_t y = 0; map && y < map->height; y++)
 *         for (int32_t x = 0; x < map->width; x++) draw(x, y, ggrt_tile_at(map, x, y)->name);
 *
 * NAME_map(run) makes the map of the finished graph, afresh at each call. The map is the context's
 * own. It lasts until the next such call, and no longer than the graph. The graph may be a
 * save's, loaded into a context of the grammar NAME.
 *
 * x grows to the east and y to the south, from 0. A colour is 0xRRGGBB, and a glyph is one code
 * point in UTF-8. The structs hold only 32-bit numbers, booleans and pointers. */
#ifndef GGRT_MAP_API_H
#define GGRT_MAP_API_H

#include "ggrt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first kinds of tile of every map. The grammar's own follow, in the order declared. */
enum {
    GGRT_TILE_ROCK,
    GGRT_TILE_WALL,
    GGRT_TILE_FLOOR,
    GGRT_TILE_CORRIDOR,
    GGRT_TILE_DOOR,
    GGRT_TILE_STAIRS,
    GGRT_BUILT_IN_TILES
};

typedef struct ggrt_tile_kind {
    const char *name, *glyph;
    uint32_t color;
    bool walkable;
} ggrt_tile_kind;

/* A node's room. The rectangle is its inside: its walls and doors lie round it. */
typedef struct ggrt_room {
    ggrt_node node;
    int32_t x, y, width, height;
} ggrt_room;

/* The way between two rooms. It stands for one edge, and for one edge back if the graph has it. */
typedef struct ggrt_passage {
    uint32_t rooms[2];  /* places in the map's `rooms` */
    ggrt_edge edges[2]; /* the edge that leaves each room; the second is 0 if it is one-way */
    int32_t x[2], y[2]; /* the doorway of each room: the same tile if they share a wall */
    uint32_t pair;      /* that of its stairs, or 0 if it has none */
} ggrt_passage;

typedef enum ggrt_facing { GGRT_EAST, GGRT_SOUTH, GGRT_WEST, GGRT_NORTH } ggrt_facing;

typedef enum ggrt_map_object_kind {
    GGRT_OBJECT_CONTENT, /* a thing in a room */
    GGRT_OBJECT_DOOR,    /* a gated or one-way edge, in the doorway of the room that it leaves */
    GGRT_OBJECT_STAIRS   /* one end; the next or previous object is the other */
} ggrt_map_object_kind;

typedef struct ggrt_map_object {
    ggrt_map_object_kind kind;
    int32_t x, y;
    uint32_t room;            /* its place in the map's `rooms`, or GGRT_NO_ROOM */
    const char *name, *glyph; /* "key", "lock", "stairs" */
    uint32_t color;
    const ggrt_value *label; /* a door's is its edge's; never NULL */
    ggrt_edge edge;          /* of a door or stairs; else 0 */
    ggrt_facing facing;      /* of a door: the way that its edge goes through it */
    uint32_t pair;           /* of stairs: from 1, the same at both ends; else 0 */
    bool gated, one_way;     /* of a door */
} ggrt_map_object;

#define GGRT_NO_ROOM UINT32_MAX

typedef struct ggrt_map {
    int32_t width, height;
    const uint16_t *tiles; /* row by row: places in `kinds` */
    const ggrt_tile_kind *kinds;
    const ggrt_room *rooms; /* in the order of their nodes */
    const ggrt_passage *passages;
    const ggrt_map_object *objects; /* stairs, then doors, then contents */
    uint32_t kind_count, room_count, passage_count, object_count;
} ggrt_map;

/* Outside the map, every tile is rock. */
GGRT_API const ggrt_tile_kind *ggrt_tile_at(const ggrt_map *map, int32_t x, int32_t y);

/* The room whose rectangle holds a tile, and the room of a node; or NULL. The nodes of a battle, a
 * puzzle or a set-piece share the room of their first. Pass the map as it was returned, not a copy.
 */
GGRT_API const ggrt_room *ggrt_room_at(const ggrt_map *map, int32_t x, int32_t y);
GGRT_API const ggrt_room *ggrt_room_of(const ggrt_map *map, ggrt_node node);

/* Why NAME_map last gave NULL; GGRT_REJECTED if the map failed its checks. Else GGRT_OK. */
GGRT_API ggrt_status ggrt_map_status(const ggrt_context *run);

#ifdef __cplusplus
}
#endif

#endif
