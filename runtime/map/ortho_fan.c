/* Carries corridors on from the wall of a cage to the smaller room inside it.
 *
 * Shortest ways would take one another's doorways. So the first corridor heads for the room, and
 * each of the others, going clockwise, keeps to the one before it and takes the first doorway that
 * it meets. That leaves the most ground to the rest, but makes detours, to be straightened later.
 */
#include "map/ortho.h"

typedef struct cage_fan {
    ggrt_canvas *canvas;
    uint32_t room;
    ggrt_room cage;
} cage_fan;

static int side_of_cage(const cage_fan *fan, uint32_t wall) {
    const int32_t x = ggrt_canvas_x(fan->canvas, wall), y = ggrt_canvas_y(fan->canvas, wall);
    if (y < fan->cage.y) return GGRT_NORTH;
    if (x < fan->cage.x) return GGRT_WEST;
    return y == fan->cage.y + fan->cage.height ? GGRT_SOUTH : GGRT_EAST;
}

static int32_t clockwise_place(const cage_fan *fan, uint32_t wall) {
    const int side = side_of_cage(fan, wall);
    const int32_t along = ggrt_canvas_x(fan->canvas, wall) * ggrt_step_x((side + 1) % 4) +
                          ggrt_canvas_y(fan->canvas, wall) * ggrt_step_y((side + 1) % 4);
    return 2 * GGRT_MAX_MAP_SIDE * side + along;
}

/* Whether a step from (x, y) leads nearer to the middle of the room. */
static bool nears_room(const cage_fan *fan, int32_t x, int32_t y, int side) {
    const ggrt_room *room = &fan->canvas->draft->rooms[fan->room];
    return (room->x + room->width / 2 - x) * ggrt_step_x(side) +
               (room->y + room->height / 2 - y) * ggrt_step_y(side) >
           0;
}

/* The best step from a tile that the search has reached, or -1. */
static int choose_fan_step(const cage_fan *fan, uint32_t cell, bool is_first) {
    const ggrt_canvas *canvas = fan->canvas;
    const int32_t x = ggrt_canvas_x(canvas, cell), y = ggrt_canvas_y(canvas, cell);
    int best = -1, best_merit = -1;
    for (int turn = 1; turn >= -1; turn--) {
        const int side = (canvas->visits[cell] + 4 + turn) & 3;
        const ggrt_room tile = {0, x + ggrt_step_x(side), y + ggrt_step_y(side), 1, 1};
        const uint32_t next = ggrt_canvas_step(canvas, cell, side, 1);
        const uint8_t halo = canvas->halos[next];
        if (halo > 1 || ggrt_is_visited(canvas, next) || ggrt_gap_across(&tile, &fan->cage) >= 0 ||
            ggrt_gap_down(&tile, &fan->cage) >= 0 ||
            (halo && ggrt_doorway_offset(canvas, fan->room, tile.x, tile.y, side ^ 2) < 0))
            continue;
        if (!is_first) return side;
        const int merit = 4 * halo + 2 * nears_room(fan, x, y, side) + !turn;
        if (merit > best_merit) best = side;
        best_merit = ggrt_larger(best_merit, merit);
    }
    return best;
}

/* Searches depth first. Returns the doorway that it ends in, or 0. */
static uint32_t feel_way_in(const cage_fan *fan, uint32_t wall, bool is_first, uint32_t *length) {
    ggrt_canvas *canvas = fan->canvas;
    uint32_t cell = wall;
    ggrt_new_search(canvas);
    ggrt_visit(canvas, wall, side_of_cage(fan, wall) ^ 2);
    while (cell == wall || !canvas->halos[cell]) {
        const int side = choose_fan_step(fan, cell, is_first);
        if ((side < 0 && cell == wall) || ggrt_stopped(canvas->draft->run)) return 0;
        canvas->work++;
        *length = side < 0 ? *length - 1 : *length + 1;
        cell = side < 0 ? ggrt_tile_before(canvas, cell) : ggrt_canvas_step(canvas, cell, side, 1);
        if (side >= 0) ggrt_visit(canvas, cell, side);
    }
    return cell;
}

/* Writes the search's way from `wall` to `doorway`, without the first. Returns its length. */
static uint32_t copy_way_in(const ggrt_canvas *canvas, uint32_t wall, uint32_t doorway,
                            uint32_t *tiles) {
    uint32_t length = 0;
    for (uint32_t cell = doorway; cell != wall; cell = ggrt_tile_before(canvas, cell)) length++;
    for (uint32_t i = length, cell = doorway; i--; cell = ggrt_tile_before(canvas, cell))
        tiles[i] = cell;
    return length;
}

/* A corridor may not touch itself, so each tile is made to follow the earliest that is beside it.
 */
static void cut_loops(ggrt_canvas *canvas, const uint32_t *tiles, uint32_t length) {
    ggrt_new_search(canvas);
    for (uint32_t i = 0; i < length; i++)
        for (int side = 0; side < 4; side++) {
            const uint32_t next = ggrt_canvas_step(canvas, tiles[i], side, 1);
            if (!ggrt_is_visited(canvas, next)) ggrt_visit(canvas, next, side);
        }
}

static bool extend_corridor(const cage_fan *fan, uint32_t end, bool is_first) {
    ggrt_canvas *canvas = fan->canvas;
    const ggrt_corridor old = canvas->corridors[end / 2];
    const uint32_t wall = ggrt_corridor_doorway(canvas, end);
    uint32_t length = old.length;
    if (!ggrt_lift_corridor(canvas, end / 2)) return false;
    const uint32_t doorway = feel_way_in(fan, wall, is_first, &length);
    uint32_t *tiles = doorway ? ggrt_trail_room(canvas, length) : NULL;
    if (!tiles) return false;
    for (uint32_t i = 0; i < old.length; i++)
        tiles[i] = canvas->stores->trail[old.first + (old.start == end ? old.length - 1 - i : i)];
    uint32_t *added = tiles + old.length;
    cut_loops(canvas, added - 1, copy_way_in(canvas, wall, doorway, added));
    return ggrt_put_corridor(canvas, end ^ 1,
                             old.length + copy_way_in(canvas, wall, doorway, added));
}

bool ggrt_fan_corridors_in(ggrt_canvas *canvas, uint32_t room, ggrt_room cage, uint32_t first,
                           int32_t longest, ggrt_keyed *order) {
    const ggrt_map_plan *plan = canvas->draft->plan;
    const cage_fan fan = {canvas, room, cage};
    uint32_t count = 0;
    for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
        const uint32_t end = plan->ends[i];
        if (!canvas->corridors[end / 2].length) continue;
        order[count].key = clockwise_place(&fan, ggrt_corridor_doorway(canvas, end));
        order[count++].item = end;
    }
    if (!ggrt_sort_keyed(canvas->draft, order, count)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!extend_corridor(&fan, order[(first + i) % count].item, !i)) return false;
    for (uint32_t i = count; i--;) {
        const uint32_t passage = order[(first + i) % count].item / 2;
        if ((int32_t)canvas->corridors[passage].length <= longest)
            ggrt_straighten_corridor(canvas, passage);
    }
    return true;
}
