/* Reads the graph back from the walkable tiles.
 *
 * Outside the rooms' rectangles, those fall into pieces. Each must be the passage of two rooms, or
 * one end of its stairs, and touch no other room or piece, even at a corner. */
#include "map/plan.h"

#define STRAY_PIECE UINT32_MAX

typedef struct graph_reading {
    ggrt_map_draft *draft;
    uint32_t *pieces; /* by tile: 1 more than the end that its piece was entered by, or 0 */
    uint32_t *queue;
    uint32_t count; /* of the piece that is being read */
    uint32_t piece;
    uint32_t rooms[2]; /* that it may touch */
} graph_reading;

/* The kind of the piece's latest tile that the layout did not open. */
static const char *leaking_kind(const graph_reading *g) {
    uint32_t i = g->count - 1;
    while (i && !(g->draft->marks[g->queue[i]] & GGRT_KEEP_SHUT)) i--;
    return g->draft->kinds[g->draft->tiles[g->queue[i]]].name;
}

static bool reject_bypass(const graph_reading *g, int32_t x, int32_t y, uint32_t a, uint32_t b) {
    return ggrt_map_fail(
        g->draft, GGRT_REJECTED, g->draft->plan->at,
        "a bypass at (%d, %d): `%s` tiles join %r to %r by a way that is not in the mission",
        (int)x, (int)y, leaking_kind(g), a, b);
}

static bool check_stray_touch(graph_reading *g, int32_t x, int32_t y, uint32_t room) {
    if (g->rooms[0] == GGRT_NO_ROOM) g->rooms[0] = room;
    return room == g->rooms[0] || reject_bypass(g, x, y, g->rooms[0], room);
}

/* The tile (x, y) of the piece is next to the tile `next` of a room. */
static bool check_room_touch(graph_reading *g, int32_t x, int32_t y, uint32_t next) {
    ggrt_map_draft *draft = g->draft;
    const uint32_t room = draft->owners[next] - 1, start = g->piece - 1;
    if (g->piece == STRAY_PIECE)
        return !ggrt_map_is_open(draft, next) || check_stray_touch(g, x, y, room);
    if (room != g->rooms[0] && room != g->rooms[1])
        return reject_bypass(g, x, y, g->rooms[0], room);
    const uint32_t end = room == g->rooms[0] ? start : start ^ 1;
    if (ggrt_map_cell(draft, x, y) == ggrt_doorway_of(draft, end) ||
        !ggrt_map_is_open(draft, next) || !ggrt_end_has_door(draft, end))
        return true;
    return ggrt_map_fail(draft, GGRT_REJECTED, draft->plan->at,
                         "a bypass at (%d, %d): `%s` tiles lead round the door from %r to %r",
                         (int)x, (int)y, leaking_kind(g), room, ggrt_room_at_end(draft, end ^ 1));
}

static bool reject_crossing(const graph_reading *g, int32_t x, int32_t y, uint32_t other_piece) {
    const uint32_t *own = g->draft->passages[(g->piece - 1) / 2].rooms;
    const uint32_t *other = g->draft->passages[(other_piece - 1) / 2].rooms;
    return ggrt_map_fail(
        g->draft, GGRT_REJECTED, g->draft->plan->at,
        "a bypass at (%d, %d): the way from %r to %r touches the way from %r to %r", (int)x, (int)y,
        own[0], own[1], other[0], other[1]);
}

static bool read_neighbour(graph_reading *g, int32_t x, int32_t y, int32_t across, int32_t down) {
    const ggrt_map_draft *draft = g->draft;
    const uint32_t next = ggrt_map_cell(draft, x + across, y + down);
    if (draft->owners[next]) return check_room_touch(g, x, y, next);
    if (g->pieces[next] == g->piece || !ggrt_map_is_open(draft, next)) return true;
    if (!across || !down) {
        g->pieces[g->queue[g->count++] = next] = g->piece;
        return true;
    }
    /* On a lattice, two doorways of a tiny room meet at its corner, which joins nothing new. */
    if (!g->pieces[next] || g->piece == STRAY_PIECE ||
        draft->owners[ggrt_map_cell(draft, x + across, y)] ||
        draft->owners[ggrt_map_cell(draft, x, y + down)])
        return true;
    return reject_crossing(g, x, y, g->pieces[next]);
}

static bool read_piece(graph_reading *g, uint32_t start, uint32_t piece) {
    const ggrt_map *map = &g->draft->map;
    g->count = 0;
    g->pieces[g->queue[g->count++] = start] = g->piece = piece;
    for (uint32_t done = 0; done < g->count; done++) {
        const int32_t x = (int32_t)g->queue[done] % map->width,
                      y = (int32_t)g->queue[done] / map->width;
        for (int32_t down = -(y > 0); down <= (y + 1 < map->height); down++)
            for (int32_t across = -(x > 0); across <= (x + 1 < map->width); across++)
                if (!read_neighbour(g, x, y, across, down)) return false;
    }
    return true;
}

static bool read_passage(graph_reading *g, uint32_t index) {
    ggrt_map_draft *draft = g->draft;
    const ggrt_passage *passage = &draft->passages[index];
    for (uint32_t side = 0; side < (passage->pair ? 2U : 1U); side++) {
        const uint32_t end = 2 * index + side, doorway = ggrt_doorway_of(draft, end);
        g->rooms[0] = passage->rooms[side];
        g->rooms[1] = passage->rooms[passage->pair ? side : 1];
        g->piece = end + 1;
        if (g->pieces[doorway])
            return reject_crossing(g, passage->x[side], passage->y[side], g->pieces[doorway]);
        if (!read_piece(g, doorway, end + 1)) return false;
    }
    if (passage->pair || g->pieces[ggrt_doorway_of(draft, 2 * index + 1)] == g->piece) return true;
    return ggrt_map_fail(draft, GGRT_REJECTED, draft->plan->at, "no walkable tiles join %r to %r",
                         passage->rooms[0], passage->rooms[1]);
}

static bool is_beside_floor(const ggrt_map *map, int32_t x, int32_t y) {
    for (int32_t i = 0; i < 9; i++)
        if (ggrt_tile_at(map, x + i % 3 - 1, y + i / 3 - 1)->walkable) return true;
    return false;
}

/* A piece that is no passage and leads nowhere is filled in. */
static bool fill_stray_piece(graph_reading *g, uint32_t start) {
    ggrt_map_draft *draft = g->draft;
    const int32_t width = draft->map.width;
    g->rooms[0] = GGRT_NO_ROOM;
    if (!read_piece(g, start, STRAY_PIECE)) return false;
    for (uint32_t i = 0; i < g->count; i++) draft->tiles[g->queue[i]] = GGRT_TILE_ROCK;
    for (uint32_t i = 0; i < g->count; i++)
        if (is_beside_floor(&draft->map, (int32_t)g->queue[i] % width,
                            (int32_t)g->queue[i] / width))
            draft->tiles[g->queue[i]] = GGRT_TILE_WALL;
    ggrt_map_log(draft, "repair at (%d, %d): filled %d outside the rooms that led nowhere",
                 (int)((int32_t)start % width), (int)((int32_t)start / width), (int)g->count);
    return true;
}

bool ggrt_read_graph_back(ggrt_map_draft *draft) {
    const uint32_t tiles = (uint32_t)(draft->map.width * draft->map.height);
    graph_reading g = {draft, NULL, NULL, 0, 0, {0, 0}};
    g.pieces = GGRT_MAP_TAKE(draft, uint32_t, tiles);
    g.queue = GGRT_MAP_TAKE(draft, uint32_t, tiles);
    if (!g.queue) return false;
    for (uint32_t i = 0; i < draft->map.passage_count; i++)
        if (ggrt_stopped(draft->run) || !read_passage(&g, i)) return false;
    for (uint32_t cell = 0; cell < tiles; cell++)
        if (!(draft->owners[cell] | g.pieces[cell]) && ggrt_map_is_open(draft, cell) &&
            !fill_stray_piece(&g, cell))
            return false;
    ggrt_map_trace(draft, "check: the walkable tiles give the graph back");
    return true;
}
