/* Repair, which digs only inside a room or along a corridor, and so joins only what the graph does.
 */
#include "core/value/object.h"
#include "map/plan.h"

/* A pocket of floor this large is worth joining to the rest of its room. */
enum { LARGE_POCKET = 8, NOT_REACHED = 0, AT_START = 5 };

typedef struct room_repair {
    ggrt_map_draft *draft;
    ggrt_place at;
    uint32_t index;
    const ggrt_room *room;
    uint32_t area, dug;
    /* By tile of the room, row by row. */
    uint8_t *came;  /* 1 more than the way that the search was going */
    bool *is_found; /* by a flood */
    uint32_t *queue;
} room_repair;

static uint32_t cell_in_repair(const room_repair *r, uint32_t tile) {
    const int32_t width = r->room->width;
    return ggrt_map_cell(r->draft, r->room->x + (int32_t)tile % width,
                         r->room->y + (int32_t)tile / width);
}

static uint32_t tile_in_repair(const room_repair *r, uint32_t cell) {
    const int32_t width = r->draft->map.width;
    return (uint32_t)(((int32_t)cell / width - r->room->y) * r->room->width +
                      (int32_t)cell % width - r->room->x);
}

static bool is_tile_open(const room_repair *r, uint32_t tile) {
    return ggrt_map_is_open(r->draft, cell_in_repair(r, tile));
}

static bool is_tile_fixed(const room_repair *r, uint32_t tile) {
    return r->draft->marks[cell_in_repair(r, tile)] & (GGRT_PINNED | GGRT_PROTECTED);
}

/* The next tile towards a side; or the same one, at the wall. */
static uint32_t tile_beside(const room_repair *r, uint32_t tile, int side) {
    const uint32_t width = (uint32_t)r->room->width;
    switch (side) {
    case GGRT_EAST: return tile + ((tile + 1) % width != 0);
    case GGRT_WEST: return tile - (tile % width != 0);
    case GGRT_SOUTH: return tile + width < r->area ? tile + width : tile;
    default: return tile >= width ? tile - width : tile;
    }
}

/* Marks the walkable tiles that join one, and counts them. */
static uint32_t flood_room(const room_repair *r, uint32_t start) {
    uint32_t count = 0;
    if (r->is_found[start] || !is_tile_open(r, start)) return 0;
    r->is_found[r->queue[count++] = start] = true;
    for (uint32_t done = 0; done < count; done++) {
        for (int side = 0; side < 4; side++) {
            const uint32_t next = tile_beside(r, r->queue[done], side);
            if (!r->is_found[next] && is_tile_open(r, next))
                r->is_found[r->queue[count++] = next] = true;
        }
    }
    return count;
}

/* Finds for each tile the way to `start` that needs least digging. Walkable tiles go to the front
 * of the queue, and the others to the back. */
static void search_for_digs(const room_repair *r, uint32_t start) {
    uint32_t front = r->area, back = r->area;
    if (!is_tile_open(r, start) && is_tile_fixed(r, start)) return;
    r->came[r->queue[back++] = start] = AT_START;
    while (front < back) {
        const uint32_t tile = r->queue[front++];
        for (int side = 0; side < 4; side++) {
            const uint32_t next = tile_beside(r, tile, side);
            if (r->came[next] || (!is_tile_open(r, next) && is_tile_fixed(r, next))) continue;
            r->came[next] = (uint8_t)(side + 1);
            r->queue[is_tile_open(r, next) ? --front : back++] = next;
        }
    }
}

/* Counts the tiles to dig on the way from one to the start, and digs them if `digs`. */
static uint32_t follow_dig(room_repair *r, uint32_t tile, bool digs) {
    uint32_t count = 0;
    for (;; tile = tile_beside(r, tile, (r->came[tile] - 1) ^ 2)) {
        if (!is_tile_open(r, tile)) {
            count++;
            if (digs)
                r->draft->tiles[cell_in_repair(r, tile)] = r->draft->plan->forms[r->index].floor;
        }
        if (r->came[tile] == AT_START) break;
    }
    if (digs) r->dug += count;
    return count;
}

static bool can_afford_dig(room_repair *r, uint32_t tile) {
    return r->dug + follow_dig(r, tile, false) <= (uint32_t)r->draft->plan->repair_budget;
}

static bool join_doorways(room_repair *r) {
    ggrt_map_draft *draft = r->draft;
    const ggrt_map_plan *plan = draft->plan;
    for (uint32_t i = plan->first_end[r->index]; i < plan->first_end[r->index + 1]; i++) {
        const uint32_t tile = tile_in_repair(r, ggrt_threshold_of(draft, plan->ends[i]));
        const uint32_t other = ggrt_room_at_end(draft, plan->ends[i] ^ 1);
        if (r->came[tile] == NOT_REACHED)
            return ggrt_map_fail(
                draft, GGRT_REJECTED, r->at,
                "the door from %r to %r is cut off, and a repair would have to cut "
                "through a protected room",
                r->index, other);
        if (!can_afford_dig(r, tile))
            return ggrt_map_fail(draft, GGRT_REJECTED, r->at,
                                 "the door from %r to %r is cut off, and a repair would pass its "
                                 "budget of %d tiles",
                                 r->index, other, (int)plan->repair_budget);
        const uint32_t dug = follow_dig(r, tile, true);
        draft->repairs += dug != 0;
        if (dug)
            ggrt_map_log(draft, "repair in %r: dug %d to reach its door to %r", r->index, (int)dug,
                         other);
    }
    return true;
}

static void settle_pockets(room_repair *r, uint32_t start) {
    const uint32_t dug = r->dug;
    uint32_t filled = 0;
    for (uint32_t tile = 0; tile < r->area; tile++)
        if (flood_room(r, tile) >= LARGE_POCKET && r->came[tile] && can_afford_dig(r, tile))
            follow_dig(r, tile, true);
    memset(r->is_found, 0, r->area);
    flood_room(r, start);
    for (uint32_t tile = 0; tile < r->area; tile++) {
        if (r->is_found[tile] || !is_tile_open(r, tile) || is_tile_fixed(r, tile)) continue;
        r->draft->tiles[cell_in_repair(r, tile)] = GGRT_TILE_WALL;
        filled++;
    }
    r->draft->repairs += r->dug > dug || filled;
    if (r->dug > dug || filled)
        ggrt_map_log(r->draft, "repair in %r: dug %d to reach pockets, and filled %d", r->index,
                     (int)(r->dug - dug), (int)filled);
}

static uint32_t count_open_tiles(const ggrt_map_draft *draft, const ggrt_room *room) {
    uint32_t count = 0;
    for (int32_t y = room->y; y < room->y + room->height; y++)
        for (int32_t x = room->x; x < room->x + room->width; x++)
            count += ggrt_map_is_open(draft, ggrt_map_cell(draft, x, y));
    return count;
}

/* Inside its first doorway; with none, its first walkable tile, or else its middle. */
static uint32_t start_of_repair(const room_repair *r) {
    const ggrt_map_plan *plan = r->draft->plan;
    if (ggrt_door_count(plan, r->index))
        return tile_in_repair(r,
                              ggrt_threshold_of(r->draft, plan->ends[plan->first_end[r->index]]));
    for (uint32_t tile = 0; tile < r->area; tile++)
        if (is_tile_open(r, tile)) return tile;
    return (uint32_t)(r->room->height / 2 * r->room->width + r->room->width / 2);
}

static bool is_room_whole(const room_repair *r, uint32_t start, uint32_t open) {
    const ggrt_map_plan *plan = r->draft->plan;
    for (uint32_t i = plan->first_end[r->index]; i < plan->first_end[r->index + 1]; i++)
        if (!ggrt_map_is_open(r->draft, ggrt_threshold_of(r->draft, plan->ends[i]))) return false;
    return open && flood_room(r, start) == open;
}

static bool repair_room(ggrt_map_draft *draft, uint32_t index, ggrt_place at) {
    const ggrt_room *room = &draft->rooms[index];
    room_repair r = {draft, at,   index, room, (uint32_t)(room->width * room->height),
                     0,     NULL, NULL,  NULL};
    const uint32_t open = count_open_tiles(draft, room);
    if (open == r.area) return true;
    const size_t kept = draft->blocks_taken;
    r.came = GGRT_MAP_TAKE(draft, uint8_t, r.area);
    r.is_found = GGRT_MAP_TAKE(draft, bool, r.area);
    r.queue = GGRT_MAP_TAKE(draft, uint32_t, 2 * (size_t)r.area);
    if (!r.queue) return false;
    const uint32_t start = start_of_repair(&r);
    if (!is_room_whole(&r, start, open)) {
        search_for_digs(&r, start);
        if (!join_doorways(&r)) return false;
        if (r.came[start]) follow_dig(&r, start, true);
        settle_pockets(&r, start);
    }
    draft->blocks_taken = kept;
    return true;
}

/* A corridor is a path of tiles that are marked GGRT_KEEP_OPEN, and touches no other. */
static bool reopen_corridor(ggrt_map_draft *draft, uint32_t passage, ggrt_place at) {
    const uint32_t *rooms = draft->passages[passage].rooms;
    const uint32_t last = ggrt_doorway_of(draft, 2 * passage + 1);
    int32_t dug = 0;
    if (draft->passages[passage].pair) return true; /* stairs are all pinned */
    for (uint32_t cell = ggrt_doorway_of(draft, 2 * passage), before = cell; cell != last;) {
        uint32_t next = cell;
        for (int side = 0; side < 4 && next == cell; side++) {
            next = (uint32_t)((int32_t)cell + ggrt_step_y(side) * draft->map.width +
                              ggrt_step_x(side));
            if (next == before || draft->owners[next] || !(draft->marks[next] & GGRT_KEEP_OPEN))
                next = cell;
        }
        before = cell;
        cell = next;
        if (ggrt_map_is_open(draft, cell)) continue;
        draft->tiles[cell] = GGRT_TILE_CORRIDOR;
        if (++dug > draft->plan->repair_budget)
            return ggrt_map_fail(
                draft, GGRT_REJECTED, at,
                "the corridor from %r to %r is blocked, and a repair would pass its "
                "budget of %d tiles",
                rooms[0], rooms[1], (int)draft->plan->repair_budget);
    }
    draft->repairs += dug != 0;
    if (dug)
        ggrt_map_log(draft, "repair between %r and %r: dug %d to clear the corridor", rooms[0],
                     rooms[1], (int)dug);
    return true;
}

bool ggrt_repair_map(ggrt_map_draft *draft, ggrt_place at) {
    for (uint32_t i = 0; i < draft->map.room_count; i++)
        if (ggrt_stopped(draft->run) || !repair_room(draft, i, at)) return false;
    for (uint32_t i = 0; i < draft->map.passage_count; i++)
        if (!reopen_corridor(draft, i, at)) return false;
    return true;
}

static bool are_rooms_joined(const ggrt_map_draft *draft, uint32_t a, uint32_t b) {
    const ggrt_map_plan *plan = draft->plan;
    for (uint32_t i = plan->first_end[a]; i < plan->first_end[a + 1]; i++)
        if (ggrt_room_at_end(draft, plan->ends[i] ^ 1) == b) return true;
    return a == b;
}

ggrt_value ggrt_step_repair(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    ggrt_region from, to;
    if (!draft || !ggrt_map_region(draft, arguments[0], at, &from) ||
        !ggrt_map_region(draft, arguments[1], at, &to))
        return ggrt_none();
    ggrt_map_plan *plan = draft->plan;
    plan->repair_budget = ggrt_map_whole(draft, arguments[2], "budget", 0, GGRT_MAX_MAP_TILES,
                                         plan->repair_budget, at);
    if (!plan->is_laid_out || (from.room == GGRT_NO_ROOM && to.room != GGRT_NO_ROOM))
        return ggrt_refuse(run, at,
                           plan->is_laid_out ? "`to` needs a `room` to join it to"
                                             : "a `blank` map has no rooms to repair",
                           ggrt_none());
    if (to.room != GGRT_NO_ROOM && !are_rooms_joined(draft, from.room, to.room))
        ggrt_map_fail(draft, GGRT_REJECTED, at,
                      "a repair may join only what the mission joins, and no edge joins %r to %r",
                      from.room, to.room);
    else if (from.room == GGRT_NO_ROOM)
        ggrt_repair_map(draft, at);
    else if (repair_room(draft, from.room, at) && to.room != GGRT_NO_ROOM &&
             repair_room(draft, to.room, at))
        for (uint32_t i = plan->first_end[from.room]; i < plan->first_end[from.room + 1]; i++)
            if (ggrt_room_at_end(draft, plan->ends[i] ^ 1) == to.room)
                reopen_corridor(draft, plan->ends[i] / 2, at);
    return ggrt_none();
}

ggrt_value ggrt_step_protect(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    ggrt_region region;
    if (!draft || !ggrt_map_region(draft, arguments[0], at, &region)) return ggrt_none();
    for (int32_t y = region.y; y < region.y + region.height; y++)
        for (int32_t x = region.x; x < region.x + region.width; x++)
            draft->marks[ggrt_map_cell(draft, x, y)] |= GGRT_PINNED | GGRT_PROTECTED;
    return ggrt_none();
}
