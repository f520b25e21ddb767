/* A map to the IR, and back. */
#include "story/tile_map.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/table.h"
#include "core/value/utf8.h"
#include "story/wording.h"
#include "story/zones.h"

#define MAP_KEY "tileMap"

/* In a row, the tile of the first kind is this character, that of the next the one after it. */
enum { FIRST_KIND = '0', MOST_KINDS = 4096, MOST_TILES = 1 << 22 };

static const char *const OBJECT_KINDS[] = {"content", "door", "stairs", NULL};
static const char *const FACINGS[] = {"east", "south", "west", "north", NULL};

/* Writing. */

static void put_looks(Json *json, const char *name, const char *glyph, uint32_t color) {
    json_open(json, NULL, '{');
    json_text(json, "name", name);
    json_text(json, "glyph", glyph);
    json_text(json, "color", arena_format(json->out.arena, "#%06x", color));
}

static void put_tiles(Json *json, const ggrt_map *map) {
    json_open(json, "kinds", '[');
    for (const ggrt_tile_kind *kind = map->kinds; kind < map->kinds + map->kind_count; kind++) {
        put_looks(json, kind->name, kind->glyph, kind->color);
        json_bool(json, "walkable", kind->walkable);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "rows", '[');
    Out row = {.arena = json->out.arena};
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        char bytes[4];
        out_bytes(&row, bytes, ggrt_utf8_encode(FIRST_KIND + (uint32_t)map->tiles[cell], bytes));
        if ((cell + 1) % map->width) continue;
        json_text(json, NULL, out_text(&row));
        out_truncate(&row, 0);
    }
    json_close(json, ']');
}

static void put_rooms(Json *json, const ggrt_context *run, const ggrt_map *map) {
    json_open(json, "rooms", '[');
    for (const ggrt_room *room = map->rooms; room < map->rooms + map->room_count; room++) {
        const char *name = ggrt_node_input_name(run, room->node);
        const ggrt_value id = ggrt_number((double)ggrt_node_id(run, room->node));
        json_open(json, NULL, '{');
        json_text(json, "hostId", name ? name : spelling_of(json->out.arena, &id));
        json_number(json, "x", room->x);
        json_number(json, "y", room->y);
        json_number(json, "width", room->width);
        json_number(json, "height", room->height);
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* The player takes these on coming in, so they are never seen; and is not at the start for long. */
static bool is_gone_on_arrival(const ggrt_map_object *object) {
    static const char *const types[] = {"start", "key", "secret", "potion", NULL};
    return object->kind == GGRT_OBJECT_CONTENT && place_among(object->name, types) >= 0;
}

static void put_objects(Json *json, const ggrt_map *map) {
    json_open(json, "objects", '[');
    for (uint32_t i = 0; i < map->object_count; i++) {
        const ggrt_map_object *object = &map->objects[i];
        if (is_gone_on_arrival(object)) continue;
        put_looks(json, object->name, object->glyph, object->color);
        json_text(json, "kind", OBJECT_KINDS[object->kind]);
        json_number(json, "x", object->x);
        json_number(json, "y", object->y);
        if (object->kind == GGRT_OBJECT_STAIRS) json_number(json, "pair", object->pair);
        if (object->kind == GGRT_OBJECT_DOOR) {
            json_text(json, "facing", FACINGS[object->facing]);
            json_bool(json, "gated", object->gated);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

static bool value_of_map(const ggrt_context *run, const ggrt_map *map, ggrt_context *space,
                         ggrt_value *value) {
    Arena scratch = {0};
    Json json = {.out.arena = &scratch};
    json_open_flat(&json, NULL, '{');
    put_tiles(&json, map);
    put_rooms(&json, run, map);
    put_objects(&json, map);
    json_close(&json, '}');
    *value = parse_json(space, out_text(&json.out));
    arena_free(&scratch);
    return value->kind != GGRT_NONE;
}

void carry_tile_map(Arena *arena, const ggrt_context *run, const ggrt_map *map, ggrt_context *space,
                    const char *name, Story *story) {
    if (!map->room_count) return;
    Member *member = ARENA_NEW(arena, Member);
    member->key = MAP_KEY;
    if (map->width * map->height <= MOST_TILES && value_of_map(run, map, space, &member->value))
        VEC_PUSH(arena, story->extensions, member);
    else
        fprintf(stderr, "%s: warning: the map, of %d by %d tiles, is too large for a story\n", name,
                map->width, map->height);
}

/* Reading. */

typedef struct MapReader {
    Arena *arena;
    const ggrt_value *source;
    ggrt_map *map;
    const char *fault; /* the first key whose value is wrong */
} MapReader;

static bool expect(MapReader *reader, bool is_right, const char *key) {
    if (!is_right && !reader->fault) reader->fault = key;
    return is_right;
}

static int32_t whole_in(MapReader *reader, const ggrt_value *record, const char *key, int32_t least,
                        int32_t most) {
    const double number = ggrt_field_number(record, key, -1);
    const bool is_right = number >= least && number <= most && number == (int32_t)number;
    return expect(reader, is_right, key) ? (int32_t)number : least;
}

static const ggrt_value *list_in(MapReader *reader, const char *key, uint32_t *count) {
    const ggrt_value *list = ggrt_value_field(reader->source, key);
    *count = expect(reader, list->kind == GGRT_LIST, key) ? (uint32_t)ggrt_value_length(list) : 0;
    return list;
}

static void read_looks(MapReader *reader, const ggrt_value *record, const char **name,
                       const char **glyph, uint32_t *color) {
    const char *digits = ggrt_field_text(record, "color");
    uint32_t point = 0;
    *name = ggrt_field_text(record, "name");
    *glyph = ggrt_field_text(record, "glyph");
    const size_t length = *glyph ? strlen(*glyph) : 0;
    expect(reader,
           length && ggrt_utf8_decode(*glyph, length, &point) == length && point >= ' ' &&
               (point < 0x7f || point >= 0xa0),
           "glyph");
    if (expect(reader,
               digits && strlen(digits) == 7 && digits[0] == '#' &&
                   strspn(digits + 1, "0123456789abcdefABCDEF") == 6,
               "color"))
        *color = (uint32_t)strtoul(digits + 1, NULL, 16);
}

static void read_kinds(MapReader *reader) {
    ggrt_map *map = reader->map;
    const ggrt_value *list = list_in(reader, "kinds", &map->kind_count);
    expect(reader, map->kind_count >= GGRT_BUILT_IN_TILES && map->kind_count <= MOST_KINDS,
           "kinds");
    ggrt_tile_kind *kinds = ARENA_ARRAY(reader->arena, ggrt_tile_kind, map->kind_count);
    for (uint32_t i = 0; i < map->kind_count; i++) {
        const ggrt_value *record = ggrt_value_item(list, i);
        read_looks(reader, record, &kinds[i].name, &kinds[i].glyph, &kinds[i].color);
        kinds[i].walkable = field_is_true(record, "walkable");
    }
    map->kinds = kinds;
}

static void read_rows(MapReader *reader) {
    ggrt_map *map = reader->map;
    uint32_t height;
    const ggrt_value *list = list_in(reader, "rows", &height);
    VEC(uint16_t) tiles = {0};
    for (uint32_t y = 0; y < height && !reader->fault; y++) {
        const char *row = ggrt_value_text(ggrt_value_item(list, y));
        for (size_t left = row ? strlen(row) : 0; left;) {
            uint32_t point;
            const size_t size = ggrt_utf8_decode(row, left, &point);
            expect(reader, point - FIRST_KIND < map->kind_count, "rows");
            VEC_PUSH(reader->arena, tiles, (uint16_t)(point - FIRST_KIND));
            row += size;
            left -= size;
        }
        if (!y) map->width = (int32_t)tiles.count;
        expect(reader, tiles.count == (y + 1) * (size_t)map->width, "rows");
    }
    expect(reader, tiles.count && tiles.count <= MOST_TILES, "rows");
    map->height = (int32_t)height;
    map->tiles = tiles.items;
}

static void read_rooms(MapReader *reader, Table *by_host) {
    ggrt_map *map = reader->map;
    const ggrt_value *list = list_in(reader, "rooms", &map->room_count);
    ggrt_room *rooms = ARENA_ARRAY(reader->arena, ggrt_room, map->room_count);
    int64_t area = 0;
    for (uint32_t i = 0; i < map->room_count; i++) {
        const ggrt_value *record = ggrt_value_item(list, i);
        const char *host = ggrt_field_text(record, "hostId");
        ggrt_room *room = &rooms[i];
        room->x = whole_in(reader, record, "x", 0, map->width - 1);
        room->y = whole_in(reader, record, "y", 0, map->height - 1);
        room->width = whole_in(reader, record, "width", 1, map->width - room->x);
        room->height = whole_in(reader, record, "height", 1, map->height - room->y);
        area += (int64_t)room->width * room->height;
        if (expect(reader, host, "hostId")) *table_name_slot(reader->arena, by_host, host) = room;
    }
    expect(reader, area <= (int64_t)map->width * map->height, "rooms");
    map->rooms = rooms;
}

static int word_in(MapReader *reader, const ggrt_value *record, const char *key,
                   const char *const *words) {
    const int which = place_among(ggrt_field_text(record, key), words);
    return expect(reader, which >= 0, key) ? which : 0;
}

static void read_objects(MapReader *reader) {
    ggrt_map *map = reader->map;
    const ggrt_value *list = list_in(reader, "objects", &map->object_count);
    ggrt_map_object *objects = ARENA_ARRAY(reader->arena, ggrt_map_object, map->object_count);
    for (uint32_t i = 0; i < map->object_count; i++) {
        const ggrt_value *record = ggrt_value_item(list, i);
        ggrt_map_object *object = &objects[i];
        read_looks(reader, record, &object->name, &object->glyph, &object->color);
        object->kind = (ggrt_map_object_kind)word_in(reader, record, "kind", OBJECT_KINDS);
        object->x = whole_in(reader, record, "x", 0, map->width - 1);
        object->y = whole_in(reader, record, "y", 0, map->height - 1);
        object->gated = field_is_true(record, "gated");
        if (object->kind == GGRT_OBJECT_STAIRS)
            object->pair = (uint32_t)whole_in(reader, record, "pair", 1, INT32_MAX);
        if (object->kind == GGRT_OBJECT_DOOR)
            object->facing = (ggrt_facing)word_in(reader, record, "facing", FACINGS);
    }
    map->objects = objects;
}

const TileMap *read_tile_map(Arena *arena, const Story *story, const char *name) {
    TileMap *tiles = ARENA_NEW(arena, TileMap);
    MapReader reader = {.arena = arena, .map = &tiles->map};
    VEC_EACH (member, story->extensions)
        if (same_text((*member)->key, MAP_KEY)) reader.source = &(*member)->value;
    if (!reader.source) return NULL;
    Table by_host = {0};
    read_kinds(&reader);
    read_rows(&reader);
    read_rooms(&reader, &by_host);
    read_objects(&reader);
    if (reader.fault) {
        fprintf(stderr, "%s: warning: no map is shown, since a `%s` in `" MAP_KEY "` is wrong\n",
                name, reader.fault);
        return NULL;
    }
    tiles->passage_rooms = ARENA_ARRAY(arena, uint32_t, story->passages.count);
    VEC_EACH (passage, story->passages) {
        const char *host = (*passage)->host_id;
        const ggrt_room *room = host ? table_find_name(&by_host, host) : NULL;
        tiles->passage_rooms[(*passage)->index] =
            room ? (uint32_t)(room - tiles->map.rooms) : GGRT_NO_ROOM;
    }
    find_zones(arena, tiles);
    return tiles;
}
