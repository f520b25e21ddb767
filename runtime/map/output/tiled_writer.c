/* A map in the JSON format of the Tiled editor. docs/tiled.md says what it holds. */
#include "core/value/number.h"
#include "core/value/object.h"
#include "map/output/map_writers.h"
#include "map/output/png_writer.h"
#include "map/plan.h"

typedef struct tiled_map {
    ggrt_writer *writer;
    const ggrt_context *run;
    const ggrt_map *map;
    ggrt_map_looks looks;
    uint64_t layers, objects; /* so far; each one's id is its count */
} tiled_map;

/* JSON. */

/* A comma, unless this is the first item of its list. */
static void put_tiled_item(ggrt_writer *writer, const char *start) {
    const ggrt_buffer *text = &writer->text;
    if (!text->length || text->bytes[text->length - 1] != '[') ggrt_put(writer, ",");
    ggrt_put(writer, start);
}

static void put_tiled_whole(ggrt_writer *writer, const char *before, uint64_t number) {
    ggrt_put(writer, before);
    ggrt_put_whole(writer, number);
}

static void put_tiled_bytes(ggrt_writer *writer, const char *bytes, size_t length) {
    ggrt_context *space = writer->space;
    const ggrt_value string = ggrt_make_string(space, bytes, length, 0);
    if (!ggrt_failed(space)) ggrt_write_json(space, &writer->text, string);
    ggrt_heap_clear(&space->heap);
}

static void put_tiled_text(ggrt_writer *writer, const char *before, const char *text) {
    ggrt_put(writer, before);
    put_tiled_bytes(writer, text, strlen(text));
}

/* Tiled would take a name with a colon for a URL. */
static void put_tiled_file_name(ggrt_writer *writer, const char *name) {
    ggrt_buffer *path = &writer->plain;
    path->length = 0;
    ggrt_buffer_add(writer->space, path, "./", strchr(name, ':') ? 2 : 0);
    ggrt_buffer_add(writer->space, path, name, strlen(name));
    if (!ggrt_failed(writer->space)) put_tiled_bytes(writer, path->bytes, path->length);
}

/* Properties. */

static void open_tiled_property(ggrt_writer *writer, const char *name, const char *type) {
    put_tiled_item(writer, "{\"name\":\"");
    ggrt_put(writer, name);
    ggrt_put(writer, "\",\"type\":\"");
    ggrt_put(writer, type);
    ggrt_put(writer, "\",\"value\":");
}

static void put_flag_property(ggrt_writer *writer, const char *name, bool truth) {
    open_tiled_property(writer, name, "bool");
    ggrt_put(writer, truth ? "true}" : "false}");
}

static void put_text_property(ggrt_writer *writer, const char *name, const char *text) {
    open_tiled_property(writer, name, "string");
    put_tiled_text(writer, "", text);
    ggrt_put(writer, "}");
}

static void put_digits_property(ggrt_writer *writer, const char *name, uint64_t number) {
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_whole(number, digits);
    put_text_property(writer, name, digits);
}

/* As "v" in a graph file. */
static void put_node_property(const tiled_map *tiled, const char *name, ggrt_node node) {
    const ggrt_context *run = tiled->run;
    const uint64_t id = ggrt_id_of(&run->graph, node);
    if (!(id & GGRT_NAMED)) {
        put_digits_property(tiled->writer, name, id);
        return;
    }
    open_tiled_property(tiled->writer, name, "string");
    ggrt_write_json(tiled->writer->space, &tiled->writer->text, run->input.names[id & ~GGRT_NAMED]);
    ggrt_put(tiled->writer, "}");
}

static void put_label_property(ggrt_writer *writer, const ggrt_value *label) {
    if (label->kind == GGRT_NONE) return;
    writer->plain.length = 0;
    ggrt_write_json(writer->space, &writer->plain, *label);
    if (ggrt_failed(writer->space)) return;
    open_tiled_property(writer, "label", "string");
    put_tiled_bytes(writer, writer->plain.bytes, writer->plain.length);
    ggrt_put(writer, "}");
}

/* The tileset. */

/* All its fields, but no braces. With no `picture_name` it holds the picture. */
static void put_tileset_fields(ggrt_writer *writer, const tiled_map *tiled,
                               const char *picture_name) {
    const ggrt_mosaic mosaic = ggrt_tileset_mosaic(tiled->map, &tiled->looks);
    put_tiled_text(writer, "\"name\":", tiled->run->grammar->name);
    put_tiled_whole(writer, ",\"tilewidth\":", GGRT_TILE_SIDE);
    put_tiled_whole(writer, ",\"tileheight\":", GGRT_TILE_SIDE);
    put_tiled_whole(writer, ",\"margin\":0,\"spacing\":0,\"columns\":", mosaic.columns);
    put_tiled_whole(writer, ",\"tilecount\":", (uint64_t)mosaic.columns * mosaic.rows);
    put_tiled_whole(writer, ",\"imagewidth\":", (uint64_t)mosaic.columns * GGRT_TILE_SIDE);
    put_tiled_whole(writer, ",\"imageheight\":", (uint64_t)mosaic.rows * GGRT_TILE_SIDE);
    ggrt_put(writer, ",\"image\":");
    if (picture_name)
        put_tiled_file_name(writer, picture_name);
    else
        ggrt_put_png_url(writer, &mosaic);
    ggrt_put(writer, ",\"tiles\":[");
    for (uint32_t id = 0; id < ggrt_catalog_size(&tiled->looks.catalog); id++) {
        const uint16_t kind = ggrt_look_numbered(&tiled->looks, id)->kind;
        put_tiled_item(writer, "{\"id\":");
        ggrt_put_whole(writer, id);
        put_tiled_text(writer,
                       ",\"type\":", kind == GGRT_NO_KIND ? "" : tiled->map->kinds[kind].name);
        ggrt_put(writer, ",\"properties\":[");
        put_flag_property(writer, "walkable",
                          kind == GGRT_NO_KIND || tiled->map->kinds[kind].walkable);
        ggrt_put(writer, "]}");
    }
    ggrt_put(writer, "]");
}

static bool write_files_beside(const tiled_map *tiled, const ggrt_tiled_files *beside) {
    const ggrt_mosaic mosaic = ggrt_tileset_mosaic(tiled->map, &tiled->looks);
    ggrt_put(beside->tileset, "{\"type\":\"tileset\",\"version\":\"1.8\",");
    put_tileset_fields(beside->tileset, tiled, beside->picture_name);
    ggrt_put(beside->tileset, "}\n");
    return ggrt_writer_flush(beside->tileset) &&
           ggrt_encode_png(beside->picture->space, &beside->picture->text, &mosaic) &&
           ggrt_writer_flush(beside->picture);
}

/* Layers. */

static void open_tiled_layer(tiled_map *tiled, const char *name) {
    put_tiled_item(tiled->writer, "{\"id\":");
    ggrt_put_whole(tiled->writer, ++tiled->layers);
    put_tiled_text(tiled->writer, ",\"name\":", name);
    ggrt_put(tiled->writer, ",\"x\":0,\"y\":0,\"opacity\":1,");
}

static void put_tiled_size(const tiled_map *tiled) {
    put_tiled_whole(tiled->writer, ",\"width\":", (uint64_t)tiled->map->width);
    put_tiled_whole(tiled->writer, ",\"height\":", (uint64_t)tiled->map->height);
}

static void put_tile_layer(tiled_map *tiled, const char *name, const uint32_t *cells,
                           uint32_t first_gid) {
    ggrt_writer *writer = tiled->writer;
    const size_t count = (size_t)tiled->map->width * (size_t)tiled->map->height;
    open_tiled_layer(tiled, name);
    ggrt_put(writer, "\"type\":\"tilelayer\",\"visible\":true");
    put_tiled_size(tiled);
    put_tiled_whole(writer, ",\"data\":[", cells[0] + first_gid);
    for (size_t i = 1; i < count && ggrt_writer_keep_up(writer); i++) {
        ggrt_put(writer, ",");
        ggrt_put_whole(writer, cells[i] + first_gid);
    }
    ggrt_put(writer, "]}");
}

/* Hidden, since Tiled would draw its outlines over the map. */
static void open_object_layer(tiled_map *tiled, const char *name) {
    open_tiled_layer(tiled, name);
    ggrt_put(tiled->writer,
             "\"type\":\"objectgroup\",\"visible\":false,\"draworder\":\"topdown\",\"objects\":[");
}

/* Up to its properties. With no size, it is a point in the middle of its tile. */
static void open_tiled_object(tiled_map *tiled, const char *name, const char *type,
                              ggrt_room tiles) {
    ggrt_writer *writer = tiled->writer;
    const uint64_t inset = tiles.width ? 0 : GGRT_TILE_SIDE / 2;
    put_tiled_item(writer, "{\"id\":");
    ggrt_put_whole(writer, ++tiled->objects);
    put_tiled_text(writer, ",\"name\":", name);
    put_tiled_text(writer, ",\"type\":", type);
    put_tiled_whole(writer, ",\"x\":", (uint64_t)tiles.x * GGRT_TILE_SIDE + inset);
    put_tiled_whole(writer, ",\"y\":", (uint64_t)tiles.y * GGRT_TILE_SIDE + inset);
    put_tiled_whole(writer, ",\"width\":", (uint64_t)tiles.width * GGRT_TILE_SIDE);
    put_tiled_whole(writer, ",\"height\":", (uint64_t)tiles.height * GGRT_TILE_SIDE);
    if (inset) ggrt_put(writer, ",\"point\":true");
    ggrt_put(writer, ",\"rotation\":0,\"visible\":true,\"properties\":[");
}

static bool close_tiled_object(const tiled_map *tiled, const ggrt_value *label) {
    put_label_property(tiled->writer, label);
    ggrt_put(tiled->writer, "]}");
    return ggrt_writer_keep_up(tiled->writer);
}

static void put_room_layer(tiled_map *tiled) {
    open_object_layer(tiled, "rooms");
    for (uint32_t i = 0; i < tiled->map->room_count; i++) {
        const ggrt_room *room = &tiled->map->rooms[i];
        const ggrt_value *label = ggrt_node_label(tiled->run, room->node);
        const char *name = ggrt_label_name(label);
        open_tiled_object(tiled, name ? name : "", "room", *room);
        put_node_property(tiled, "node", room->node);
        if (!close_tiled_object(tiled, label)) break;
    }
    ggrt_put(tiled->writer, "]}");
}

static void put_object_properties(const tiled_map *tiled, const ggrt_map_object *object) {
    static const char facings[][2] = {"e", "s", "w", "n"};
    ggrt_writer *writer = tiled->writer;
    if (object->kind == GGRT_OBJECT_STAIRS) {
        open_tiled_property(writer, "pair", "int");
        ggrt_put_whole(writer, object->pair);
        ggrt_put(writer, "}");
    } else if (object->kind == GGRT_OBJECT_DOOR) {
        put_text_property(writer, "facing", facings[object->facing]);
        put_flag_property(writer, "gated", object->gated);
        put_flag_property(writer, "one_way", object->one_way);
    } else if (object->room != GGRT_NO_ROOM) {
        put_node_property(tiled, "node", tiled->map->rooms[object->room].node);
    }
    if (!object->edge) return;
    put_node_property(tiled, "from", ggrt_edge_from(tiled->run, object->edge));
    put_node_property(tiled, "to", ggrt_edge_to(tiled->run, object->edge));
}

static void put_object_layer(tiled_map *tiled, const char *name, const char *type,
                             ggrt_map_object_kind kind) {
    open_object_layer(tiled, name);
    for (uint32_t i = 0; i < tiled->map->object_count; i++) {
        const ggrt_map_object *object = &tiled->map->objects[i];
        if (object->kind != kind) continue;
        const ggrt_room point = {0, object->x, object->y, 0, 0};
        open_tiled_object(tiled, object->name, type, point);
        put_object_properties(tiled, object);
        if (!close_tiled_object(tiled, object->label)) break;
    }
    ggrt_put(tiled->writer, "]}");
}

static void put_tiled_map(tiled_map *tiled, const ggrt_tiled_files *beside) {
    ggrt_writer *writer = tiled->writer;
    ggrt_put(writer, "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
                     "\"renderorder\":\"right-down\",\"infinite\":false");
    put_tiled_size(tiled);
    put_tiled_whole(writer, ",\"tilewidth\":", GGRT_TILE_SIDE);
    put_tiled_whole(writer, ",\"tileheight\":", GGRT_TILE_SIDE);
    ggrt_put(writer, ",\"properties\":[");
    put_digits_property(writer, "seed", ggrt_seed(tiled->run));
    ggrt_put(writer, "],\"layers\":[");
    put_tile_layer(tiled, "ground", tiled->looks.ground, 1);
    put_tile_layer(tiled, "marks", tiled->looks.marks, 0);
    put_room_layer(tiled);
    put_object_layer(tiled, "stairs", "stairs", GGRT_OBJECT_STAIRS);
    put_object_layer(tiled, "doors", "door", GGRT_OBJECT_DOOR);
    put_object_layer(tiled, "objects", "object", GGRT_OBJECT_CONTENT);
    put_tiled_whole(writer, "],\"nextlayerid\":", tiled->layers + 1);
    put_tiled_whole(writer, ",\"nextobjectid\":", tiled->objects + 1);
    ggrt_put(writer, ",\"tilesets\":[{\"firstgid\":1,");
    if (beside) {
        ggrt_put(writer, "\"source\":");
        put_tiled_file_name(writer, beside->tileset_name);
    } else {
        put_tileset_fields(writer, tiled, NULL);
    }
    ggrt_put(writer, "}]}\n");
}

bool ggrt_write_map_tiled(ggrt_writer *writer, const ggrt_context *run, const ggrt_map *map,
                          const ggrt_tiled_files *beside) {
    tiled_map tiled;
    tiled.writer = writer;
    tiled.run = run;
    tiled.map = map;
    tiled.layers = tiled.objects = 0;
    const bool ready = ggrt_find_looks(writer->space, map, false, &tiled.looks) &&
                       (!beside || write_files_beside(&tiled, beside));
    if (ready) put_tiled_map(&tiled, beside);
    ggrt_free_looks(writer->space, &tiled.looks);
    return ready && ggrt_writer_keep_up(writer);
}
