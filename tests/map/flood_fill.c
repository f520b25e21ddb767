/* Recovers the graph from a grammar's maps as a stranger would, from the tiles, the rooms'
 * rectangles and the stairs alone, and compares it with the graph. It shares no code with the
 * library's own check.
 *
 *     cc -DGG_NO_MAIN -DGRAMMAR=crypt_grammar -DMAP=crypt_map crypt.c flood_fill.c -lggrt
 *     ./a.out FIRST_SEED COUNT [rooms=40 ...] [--input=GRAPH.json] [--sides-only]
 *
 * Prints totals as JSON, or else the first thing that is wrong. It fills by 4 neighbours, and
 * unless
 * --sides-only, by 8 too. */
#include <ggrt_map.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ggrt_grammar GRAMMAR;
const ggrt_map *MAP(ggrt_context *run);

enum { NONE = -1 };

typedef struct Pair {
    ggrt_node from, to;
} Pair;

typedef struct Totals {
    long maps, rooms, passages, stairs, with_stairs, corridor, longest, walkable, tiles, doors;
} Totals;

typedef struct Fill {
    const ggrt_map *map;
    int *room_at, *other_stairs, *stack;
    bool *seen;
    bool corners;
    int size, touched_count;
    ggrt_node touched[2];
} Fill;

static unsigned long seed;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    printf("seed %lu: %s\n", seed, otherwise);
    exit(1);
}

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    require(block != NULL, "out of memory");
    return block;
}

static bool is_walkable(const ggrt_map *map, int cell) {
    return map->kinds[map->tiles[cell]].walkable;
}

static void touch(Fill *fill, int room) {
    const ggrt_node node = fill->map->rooms[room].node;
    for (int i = 0; i < fill->touched_count; i++)
        if (fill->touched[i] == node) return;
    require(fill->touched_count < 2, "a piece touches three rooms");
    fill->touched[fill->touched_count++] = node;
}

/* Fills within one room, or outside all of them. */
static void flood(Fill *fill, int start) {
    const ggrt_map *map = fill->map;
    int depth = 0;
    fill->size = fill->touched_count = 0;
    fill->seen[fill->stack[depth++] = start] = true;
    while (depth) {
        const int cell = fill->stack[--depth], x = cell % map->width, y = cell / map->width;
        require(x > 0 && y > 0 && x < map->width - 1 && y < map->height - 1, "the rim is open");
        fill->size++;
        for (int i = 0; i < 9; i++) {
            const int next =
                i == 4 ? fill->other_stairs[cell] : cell + (i / 3 - 1) * map->width + i % 3 - 1;
            if (next == NONE || (i % 2 == 0 && i != 4 && !fill->corners) || !is_walkable(map, next))
                continue;
            if (fill->room_at[next] == fill->room_at[start]) {
                if (!fill->seen[next]) fill->seen[fill->stack[depth++] = next] = true;
            } else if (fill->room_at[next] != NONE) {
                require(fill->room_at[start] == NONE, "two rooms touch");
                touch(fill, fill->room_at[next]);
            }
        }
    }
}

static void mark_rooms(Fill *fill, ggrt_context *run) {
    const ggrt_map *map = fill->map;
    ggrt_node node = 0;
    require(map->room_count == ggrt_node_count(run), "there is not a room for each node");
    for (int i = 0; i < (int)map->room_count; i++) {
        const ggrt_room *room = &map->rooms[i];
        node = ggrt_next_node(run, node);
        require(room->node == node && ggrt_room_of(map, node) == room, "a room has the wrong node");
        for (int y = room->y; y < room->y + room->height; y++) {
            for (int x = room->x; x < room->x + room->width; x++) {
                require(ggrt_room_at(map, x, y) == room, "a room is overlapped, or off the map");
                fill->room_at[y * map->width + x] = i;
            }
        }
    }
}

static void mark_stairs(Fill *fill) {
    const ggrt_map *map = fill->map;
    int *first_end = zeroed(map->object_count + 1U, sizeof *first_end);
    for (uint32_t i = 0; i < map->object_count; i++) {
        const ggrt_map_object *object = &map->objects[i];
        const int cell = object->y * map->width + object->x;
        require(ggrt_tile_at(map, object->x, object->y)->walkable, "an object is in a wall");
        if (object->kind != GGRT_OBJECT_STAIRS) continue;
        require(map->tiles[cell] == GGRT_TILE_STAIRS, "stairs have no marked tile");
        require(fill->room_at[cell] == NONE, "stairs are in a room");
        if (first_end[object->pair]) {
            fill->other_stairs[cell] = first_end[object->pair];
            fill->other_stairs[first_end[object->pair]] = cell;
        }
        first_end[object->pair] = cell;
    }
    free(first_end);
}

static int compare_pairs(const void *first, const void *second) {
    const Pair *a = first, *b = second;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

static Pair unordered(ggrt_node a, ggrt_node b) {
    return a < b ? (Pair){a, b} : (Pair){b, a};
}

/* Two nodes need as many ways as there are edges in the busier direction. Those that have no edge
 * back, or have a `prereq`, need doors. */
static size_t list_wanted(ggrt_context *run, const ggrt_map *map, Pair *wanted) {
    size_t count = 0, one_way = 0, gated = 0;
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge)) {
        const ggrt_node from = ggrt_edge_from(run, edge), to = ggrt_edge_to(run, edge);
        int earlier = 0, back = 0;
        if (from == to) continue;
        for (ggrt_edge e = ggrt_first_out(run, from); e != edge; e = ggrt_next_out(run, e))
            earlier += ggrt_edge_to(run, e) == to;
        for (ggrt_edge e = ggrt_first_out(run, to); e; e = ggrt_next_out(run, e))
            back += ggrt_edge_to(run, e) == from;
        if (earlier >= back || from < to) wanted[count++] = unordered(from, to);
        one_way += earlier >= back;
        gated += ggrt_value_length(ggrt_value_field(ggrt_edge_label(run, edge), "prereq")) > 0;
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const ggrt_map_object *door = &map->objects[i];
        if (door->kind != GGRT_OBJECT_DOOR) continue;
        require(door->label == ggrt_edge_label(run, door->edge), "a door lacks its edge's label");
        require(map->rooms[door->room].node == ggrt_edge_from(run, door->edge), "a door is astray");
        one_way -= door->one_way;
        gated -= door->gated && ggrt_value_length(ggrt_value_field(door->label, "prereq")) > 0;
    }
    require(!one_way && !gated, "the doors are not those of the gated and one-way edges");
    return count;
}

static size_t list_found(Fill *fill, Pair *found, size_t most, Totals *totals) {
    const ggrt_map *map = fill->map;
    const int tiles = map->width * map->height;
    bool *has_floor = zeroed(map->room_count, sizeof *has_floor);
    size_t count = 0, rooms = 0;
    memset(fill->seen, 0, (size_t)tiles);
    for (int cell = 0; cell < tiles; cell++) {
        if (fill->seen[cell] || !is_walkable(map, cell)) continue;
        flood(fill, cell);
        totals->walkable += fill->size;
        if (fill->room_at[cell] != NONE) {
            require(!has_floor[fill->room_at[cell]], "a room's floor is in pieces");
            has_floor[fill->room_at[cell]] = true;
            rooms++;
            continue;
        }
        require(fill->touched_count == 2, "a piece does not join two rooms");
        require(count < most, "there are more pieces than edges");
        found[count++] = unordered(fill->touched[0], fill->touched[1]);
        totals->corridor += fill->size;
        if (fill->size > totals->longest) totals->longest = fill->size;
    }
    require(rooms == map->room_count, "a room has no floor");
    free(has_floor);
    return count;
}

static void check_map(ggrt_context *run, const ggrt_map *map, bool sides_only, Totals *totals) {
    const size_t tiles = (size_t)map->width * (size_t)map->height, edges = ggrt_edge_count(run);
    Fill fill = {map,
                 zeroed(tiles, sizeof(int)),
                 zeroed(tiles, sizeof(int)),
                 zeroed(tiles, sizeof(int)),
                 zeroed(tiles, 1),
                 false,
                 0,
                 0,
                 {0, 0}};
    Pair *wanted = zeroed(edges, sizeof *wanted), *found = zeroed(edges, sizeof *found);
    for (size_t i = 0; i < tiles; i++) fill.room_at[i] = fill.other_stairs[i] = NONE;
    mark_rooms(&fill, run);
    mark_stairs(&fill);
    const size_t count = list_wanted(run, map, wanted);
    qsort(wanted, count, sizeof *wanted, compare_pairs);
    for (int way = 0; way < (sides_only ? 1 : 2); way++) {
        Totals again = {0};
        fill.corners = way == 1;
        require(list_found(&fill, found, edges, way ? &again : totals) == count,
                "the number of pieces is wrong");
        qsort(found, count, sizeof *found, compare_pairs);
        require(memcmp(found, wanted, count * sizeof *found) == 0, "the pieces are not the edges");
    }
    long stairs = 0;
    for (uint32_t i = 0; i < map->object_count; i++) {
        stairs += map->objects[i].kind == GGRT_OBJECT_STAIRS;
        totals->doors += map->objects[i].kind == GGRT_OBJECT_DOOR;
    }
    totals->maps++;
    totals->rooms += map->room_count;
    totals->passages += (long)count;
    totals->stairs += stairs / 2;
    totals->with_stairs += stairs > 0;
    totals->tiles += (long)tiles;
    void *const blocks[] = {fill.room_at, fill.other_stairs, fill.stack, fill.seen, wanted, found};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
}

static ggrt_status read_input(ggrt_context *run, const char *path) {
    static char text[1 << 24];
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot read the input");
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    return ggrt_read_input(run, text, length);
}

int main(int argc, char **argv) {
    ggrt_context *run = ggrt_new(&GRAMMAR, NULL);
    bool sides_only = false;
    Totals t = {0};
    require(run && argc >= 3, "usage: FIRST_SEED COUNT [NAME=JSON...]");
    for (int i = 3; i < argc; i++) {
        char *value = strchr(argv[i], '=');
        if (value) *value++ = 0;
        if (strcmp(argv[i], "--sides-only") == 0)
            sides_only = true;
        else if ((strcmp(argv[i], "--input") == 0 ? read_input(run, value)
                                                  : ggrt_set_json(run, argv[i], value)))
            require(false, ggrt_error(run));
    }
    const unsigned long first = strtoul(argv[1], NULL, 10), count = strtoul(argv[2], NULL, 10);
    for (seed = first; seed < first + count; seed++) {
        const ggrt_map *map = ggrt_generate(run, seed) == GGRT_OK ? MAP(run) : NULL;
        require(map != NULL, ggrt_error(run));
        check_map(run, map, sides_only, &t);
    }
    printf("{\"maps\":%ld,\"rooms\":%ld,\"passages\":%ld,\"stairs\":%ld,\"with_stairs\":%ld,"
           "\"corridor\":%ld,\"longest\":%ld,\"walkable\":%ld,\"tiles\":%ld,\"doors\":%ld}\n",
           t.maps, t.rooms, t.passages, t.stairs, t.with_stairs, t.corridor, t.longest, t.walkable,
           t.tiles, t.doors);
    ggrt_free(run);
    return 0;
}
