/* A level with no more than page/draw.js needs: kinds of elements, and the tiles of its map. */
#include <math.h>

#include "base/table.h"
#include "ggrt_map.h"
#include "lab/lab.h"

/* A larger graph is drawn from its oldest node outward, and a larger map from its corner. */
enum { MOST_DRAWN_NODES = 300, MOST_DRAWN_EDGES = 1500, MOST_DRAWN_SIDE = 256, LONGEST_KIND = 40 };

typedef struct Kinds {
    Arena *arena;
    Table numbers;
    Words names;
} Kinds;

static size_t kind_of_label(Kinds *kinds, const ggrt_value *label) {
    const ggrt_value *tag = label->kind == GGRT_RECORD ? ggrt_value_field(label, "type") : label;
    const char *name = tag->kind == GGRT_NONE ? "" : text_of_value(kinds->arena, *tag);
    name = arena_format(kinds->arena, "%.*s", LONGEST_KIND, name);
    size_t *number = table_number(kinds->arena, &kinds->numbers, name); /* from 1 */
    if (!*number) {
        VEC_PUSH(kinds->arena, kinds->names, name);
        *number = kinds->names.count;
    }
    return *number - 1;
}

/* By node: 1 more than its place among the drawn, or 0. */
static uint32_t *choose_drawn_nodes(const Shape *shape, Arena *arena) {
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, shape->node_count), count = 0;
    for (; count < shape->reached && count < MOST_DRAWN_NODES; count++)
        places[shape->nearest[count]] = 1;
    for (uint32_t i = 0, next = 1; i < shape->node_count; i++)
        if (places[i] || count++ < MOST_DRAWN_NODES) places[i] = next++;
    return places;
}

static void write_drawn_graph(Json *json, const Worker *worker, Arena *arena) {
    const Shape *shape = &worker->shape;
    const uint32_t *places = choose_drawn_nodes(shape, arena);
    Kinds kinds = {.arena = arena};
    bool placed = true;
    json_count(json, "size", shape->node_count);
    json_open(json, "nodes", '[');
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const ggrt_value *label = ggrt_node_label(worker->run, shape->nodes[i].slot);
        if (!places[i]) continue;
        json_count(json, NULL, kind_of_label(&kinds, label));
        placed &= !isnan(ggrt_field_number(label, "x", NAN) + ggrt_field_number(label, "y", NAN));
    }
    json_close(json, ']');
    json_open(json, "places", '[');
    for (uint32_t i = 0; placed && i < shape->node_count; i++) {
        const ggrt_value *label = ggrt_node_label(worker->run, shape->nodes[i].slot);
        if (!places[i]) continue;
        json_number(json, NULL, ggrt_field_number(label, "x", 0));
        json_number(json, NULL, ggrt_field_number(label, "y", 0));
    }
    json_close(json, ']');
    json_open(json, "edges", '[');
    for (uint32_t i = 0, drawn = 0; i < shape->edge_count && drawn < MOST_DRAWN_EDGES; i++) {
        const ShapeEdge *edge = &shape->edges[i];
        if (!places[edge->from] || !places[edge->to]) continue;
        json_count(json, NULL, places[edge->from] - 1);
        json_count(json, NULL, places[edge->to] - 1);
        json_count(json, NULL, kind_of_label(&kinds, ggrt_edge_label(worker->run, edge->slot)));
        drawn++;
    }
    json_close(json, ']');
    json_open(json, "kinds", '[');
    VEC_EACH (name, kinds.names) json_text(json, NULL, *name);
    json_close(json, ']');
}

/* A kind, and how many tiles in a row have it. */
static void write_tile_runs(Json *json, const ggrt_map *map, int32_t width, int32_t height) {
    json_open(json, "tiles", '[');
    for (int32_t at = 0, end = 0; at < width * height; at = end) {
        const ggrt_tile_kind *kind = ggrt_tile_at(map, at % width, at / width);
        while (end < width * height && ggrt_tile_at(map, end % width, end / width) == kind) end++;
        json_count(json, NULL, (uint64_t)(kind - map->kinds));
        json_number(json, NULL, end - at);
    }
    json_close(json, ']');
}

static void write_drawn_map(Json *json, const ggrt_map *map) {
    const int32_t width = map->width < MOST_DRAWN_SIDE ? map->width : MOST_DRAWN_SIDE;
    const int32_t height = map->height < MOST_DRAWN_SIDE ? map->height : MOST_DRAWN_SIDE;
    json_open(json, "map", '{');
    json_number(json, "width", width);
    json_number(json, "height", height);
    json_bool(json, "cut", width < map->width || height < map->height);
    json_open(json, "colors", '[');
    for (uint32_t i = 0; i < map->kind_count; i++) json_count(json, NULL, map->kinds[i].color);
    json_close(json, ']');
    write_tile_runs(json, map, width, height);
    json_open(json, "objects", '[');
    for (const ggrt_map_object *object = map->objects;
         object && object < map->objects + map->object_count; object++) {
        if (object->x >= width || object->y >= height) continue;
        json_open(json, NULL, '[');
        json_number(json, NULL, object->x);
        json_number(json, NULL, object->y);
        json_count(json, NULL, object->color);
        json_text(json, NULL, object->name);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void write_level(Json *json, const Worker *worker) {
    Arena arena = {0};
    json_open_flat(json, NULL, '{');
    write_drawn_graph(json, worker, &arena);
    if (worker->map) write_drawn_map(json, worker->map);
    json_close(json, '}');
    arena_free(&arena);
}
