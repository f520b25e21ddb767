/* What a player has seen of a tile map. */
#ifndef GGC_STORY_ZONES_H
#define GGC_STORY_ZONES_H

#include "story/tile_map.h"

/* Fills in the zones and the spots. */
void find_zones(Arena *arena, TileMap *tiles);

/* The lines of glyphs that show to a player who has been to these passages, in order, and then
 * their legend. Only the `columns` round the player are kept, unless that is 0. */
Strings draw_tile_map(Arena *arena, const TileMap *tiles, const size_t *passages, size_t count,
                      size_t columns);

#endif
