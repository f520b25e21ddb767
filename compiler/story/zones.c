#include "story/zones.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "story/lines.h"

typedef struct Surveyor {
    Arena *arena;
    TileMap *tiles;
    uint32_t *owners; /* by cell: 1 more than the room whose rectangle holds it, or 0 */
    uint32_t *listed; /* by cell: the count of zones when it was last put in one */
    bool *is_walked;  /* by cell: it is in a corridor that has its zone */
} Surveyor;

static bool is_walkable(const ggrt_map *map, uint32_t cell) {
    return map->kinds[map->tiles[cell]].walkable;
}

/* False outside the map. */
static bool find_cell(const ggrt_map *map, int32_t x, int32_t y, uint32_t *cell) {
    *cell = (uint32_t)(y * map->width + x);
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

static Zone *new_zone(Surveyor *surveyor) {
    VEC_PUSH(surveyor->arena, surveyor->tiles->zones, (Zone){0});
    return &surveyor->tiles->zones.items[surveyor->tiles->zones.count - 1];
}

static void add_cell(Surveyor *surveyor, Zone *zone, uint32_t cell) {
    if (surveyor->listed[cell] == surveyor->tiles->zones.count) return;
    surveyor->listed[cell] = (uint32_t)surveyor->tiles->zones.count;
    VEC_PUSH(surveyor->arena, zone->cells, cell);
}

static void survey_room(Surveyor *surveyor, uint32_t number) {
    const ggrt_map *map = &surveyor->tiles->map;
    const ggrt_room *room = &map->rooms[number];
    Zone *zone = new_zone(surveyor);
    VEC_PUSH(surveyor->arena, zone->rooms, number);
    int32_t nearest = INT32_MAX;
    for (int32_t y = -1; y <= room->height; y++)
        for (int32_t x = -1; x <= room->width; x++) {
            uint32_t cell;
            if (!find_cell(map, room->x + x, room->y + y, &cell)) continue;
            add_cell(surveyor, zone, cell);
            if (x < 0 || y < 0 || x == room->width || y == room->height) continue;
            surveyor->owners[cell] = number + 1;
            const int32_t distance = abs(x - room->width / 2) + abs(y - room->height / 2) +
                                     (is_walkable(map, cell) ? 0 : room->width + room->height);
            if (distance < nearest) surveyor->tiles->spots[number] = cell;
            if (distance < nearest) nearest = distance;
        }
}

static void add_room(Surveyor *surveyor, Zone *zone, uint32_t room) {
    VEC_EACH (known, zone->rooms)
        if (*known == room) return;
    VEC_PUSH(surveyor->arena, zone->rooms, room);
}

/* A corridor is a piece of walkable tiles outside the rooms, with the walls round it. */
static void survey_corridor(Surveyor *surveyor, uint32_t first) {
    const ggrt_map *map = &surveyor->tiles->map;
    Zone *zone = new_zone(surveyor);
    add_cell(surveyor, zone, first);
    for (size_t i = 0; i < zone->cells.count; i++) {
        const int32_t at = (int32_t)zone->cells.items[i];
        if (!is_walkable(map, (uint32_t)at)) continue;
        surveyor->is_walked[at] = true;
        for (int32_t dy = -1; dy <= 1; dy++)
            for (int32_t dx = -1; dx <= 1; dx++) {
                uint32_t cell;
                if (!find_cell(map, at % map->width + dx, at / map->width + dy, &cell)) continue;
                const bool is_beside = !dx || !dy;
                if (surveyor->owners[cell] && is_beside && is_walkable(map, cell))
                    add_room(surveyor, zone, surveyor->owners[cell] - 1);
                if (!surveyor->owners[cell] && (is_beside || !is_walkable(map, cell)))
                    add_cell(surveyor, zone, cell);
            }
    }
    if (!zone->rooms.count) zone->cells.count = 0;
}

void find_zones(Arena *arena, TileMap *tiles) {
    const ggrt_map *map = &tiles->map;
    const uint32_t cells = (uint32_t)(map->width * map->height);
    Arena scratch = {0};
    Surveyor surveyor = {arena, tiles, ARENA_ARRAY(&scratch, uint32_t, cells),
                         ARENA_ARRAY(&scratch, uint32_t, cells),
                         ARENA_ARRAY(&scratch, bool, cells)};
    tiles->spots = ARENA_ARRAY(arena, uint32_t, map->room_count);
    for (uint32_t room = 0; room < map->room_count; room++) survey_room(&surveyor, room);
    for (uint32_t cell = 0; cell < cells; cell++)
        if (is_walkable(map, cell) && !surveyor.owners[cell] && !surveyor.is_walked[cell])
            survey_corridor(&surveyor, cell);
    arena_free(&scratch);
}

typedef struct Sight {
    const char *glyph, *name; /* NULL where nothing shows */
} Sight;

/* Fills in a sight for each cell. Returns the player's cell, or -1. */
static int32_t uncover(Arena *arena, const TileMap *tiles, const size_t *passages, size_t count,
                       Sight *sights) {
    const ggrt_map *map = &tiles->map;
    bool *is_visited = ARENA_ARRAY(arena, bool, map->room_count);
    int32_t player = -1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t room = tiles->passage_rooms[passages[i]];
        if (room == GGRT_NO_ROOM) continue;
        is_visited[room] = true;
        player = (int32_t)tiles->spots[room];
    }
    VEC_EACH (zone, tiles->zones) {
        bool shows = true;
        VEC_EACH (room, zone->rooms) shows &= is_visited[*room];
        if (!shows) continue;
        VEC_EACH (cell, zone->cells) {
            const ggrt_tile_kind *kind = &map->kinds[map->tiles[*cell]];
            sights[*cell] = (Sight){kind->glyph, kind->name};
        }
    }
    for (uint32_t i = map->object_count; i--;) {
        const ggrt_map_object *object = &map->objects[i];
        Sight *sight = &sights[object->y * map->width + object->x];
        if (sight->glyph) *sight = (Sight){object->glyph, object->name};
    }
    if (player >= 0) sights[player] = (Sight){"@", "you"};
    return player;
}

/* Each glyph once, and on the same line as its name. */
static const char *legend_of(Arena *arena, const Sight *sights, size_t count, size_t columns) {
    Table explained = {0};
    Out legend = {.arena = arena};
    size_t line = 0;
    for (const Sight *sight = sights; sight < sights + count; sight++) {
        if (!sight->glyph || !sight->name || same_text(sight->glyph, " ")) continue;
        void **slot = table_name_slot(arena, &explained, sight->glyph);
        if (*slot) continue;
        char *entry = *slot =
            arena_format(arena, "%s %s", sight->glyph, one_line(arena, sight->name, "?"));
        for (char *next = entry + 1; (next = strchr(next, '_'));) *next = ' ';
        const bool breaks = columns && legend.length - line + strlen(entry) + 3 > columns;
        if (legend.length) out_add(&legend, breaks ? "\n" : "   ");
        if (breaks) line = legend.length;
        out_add(&legend, entry);
    }
    return out_text(&legend);
}

Strings draw_tile_map(Arena *arena, const TileMap *tiles, const size_t *passages, size_t count,
                      size_t columns) {
    const int32_t width = tiles->map.width, cells = width * tiles->map.height;
    Sight *sights = ARENA_ARRAY(arena, Sight, (size_t)cells);
    const int32_t player = uncover(arena, tiles, passages, count, sights);
    int32_t left = width, right = 0, top = cells, bottom = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        if (!sights[cell].glyph) continue;
        if (cell % width < left) left = cell % width;
        if (cell % width >= right) right = cell % width + 1;
        if (top == cells) top = cell / width;
        bottom = cell / width + 1;
    }
    while (columns && right - left > (int32_t)columns)
        if (player % width - left > right - player % width)
            left++;
        else
            right--;
    Strings lines = {0};
    for (int32_t y = top; y < bottom; y++) {
        Out line = {.arena = arena};
        for (int32_t cell = y * width + left; cell < y * width + right; cell++)
            out_add(&line, sights[cell].glyph ? sights[cell].glyph : " ");
        while (line.length && line.bytes[line.length - 1] == ' ')
            out_truncate(&line, line.length - 1);
        VEC_PUSH(arena, lines, out_text(&line));
    }
    VEC_PUSH(arena, lines, "");
    VEC_PUSH(arena, lines, legend_of(arena, sights, (size_t)cells, columns));
    return lines;
}
