/* The tile map that a story carries under the IR's extra key `tileMap`; docs/stories.md has its
 * form. The page and the terminal both uncover it zone by zone. */
#ifndef GGC_STORY_TILE_MAP_H
#define GGC_STORY_TILE_MAP_H

#include "ggrt_map.h"
#include "story/ir.h"

/* Tiles that show once all of some rooms have been visited: a room with its walls, or a corridor.
 */
typedef struct Zone {
    VEC(uint32_t) rooms, cells;
} Zone;

typedef struct TileMap {
    ggrt_map map;            /* it has no passages, nodes, edges or labels */
    uint32_t *passage_rooms; /* by passage: its room, or GGRT_NO_ROOM */
    uint32_t *spots;         /* by room: the cell on which the player is shown */
    VEC(Zone) zones;
} TileMap;

/* Gives the story the map of the graph in `run`, as a value in `space`. Warns, in `name`, if it is
 * too large to carry. */
void carry_tile_map(Arena *arena, const ggrt_context *run, const ggrt_map *map, ggrt_context *space,
                    const char *name, Story *story);

/* NULL if the story has none. So it is, after a warning in `name`, if the key holds something else.
 */
const TileMap *read_tile_map(Arena *arena, const Story *story, const char *name);

#endif
