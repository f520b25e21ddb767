/* The method "lattice": each room lies in the column and row that its label's `x` and `y` name. */
#include "core/base/bits.h"
#include "core/value/object.h"
#include "map/canvas.h"

/* Between rooms, when corridors have to be found: enough for two porches, or a corridor between. */
enum { ROUTING_GAP = 5 };

typedef struct lattice_axis {
    int32_t count;
    int32_t *of_room; /* from 0 */
    int32_t *middles; /* of each column or row; at first, its breadth */
    int64_t tiles;
} lattice_axis;

typedef struct room_lattice {
    ggrt_map_draft *draft;
    lattice_axis axes[2];
    bool is_optional; /* so a graph that is on no lattice is no fault */
} room_lattice;

static bool read_lattice_axis(room_lattice *lattice, int which) {
    ggrt_map_draft *draft = lattice->draft;
    lattice_axis *axis = &lattice->axes[which];
    const char *field = which ? "y" : "x";
    int32_t low = INT32_MAX, high = INT32_MIN;
    axis->of_room = GGRT_MAP_TAKE(draft, int32_t, draft->map.room_count);
    if (!axis->of_room) return false;
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        ggrt_value given =
            *ggrt_value_field(ggrt_node_label(draft->run, draft->rooms[i].node), field);
        int64_t whole;
        if (!ggrt_as_whole(given, &whole) || whole < -1000000000 || whole > 1000000000)
            return !lattice->is_optional &&
                   ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                                 "on a lattice, the `%s` of %r must be a whole number, not %v",
                                 field, i, given);
        axis->of_room[i] = (int32_t)whole;
        low = ggrt_lesser(low, axis->of_room[i]);
        high = ggrt_larger(high, axis->of_room[i]);
    }
    if (high - low >= GGRT_MAX_MAP_SIDE / 2)
        return !lattice->is_optional &&
               ggrt_map_fail(
                   draft, GGRT_LIMIT, draft->plan->at,
                   "a lattice whose `%s` runs from %d to %d passes the limit of %d a side", field,
                   (int)low, (int)high, (int)GGRT_MAX_MAP_SIDE / 2);
    for (uint32_t i = 0; i < draft->map.room_count; i++) axis->of_room[i] -= low;
    axis->count = high - low + 1;
    return true;
}

static bool are_places_distinct(const room_lattice *lattice) {
    ggrt_map_draft *draft = lattice->draft;
    const lattice_axis *axes = lattice->axes;
    uint64_t *taken =
        GGRT_MAP_TAKE(draft, uint64_t, (size_t)(axes[0].count * axes[1].count) / 64 + 1);
    for (uint32_t i = 0; taken && i < draft->map.room_count; i++) {
        const uint32_t place = (uint32_t)(axes[1].of_room[i] * axes[0].count + axes[0].of_room[i]);
        if (ggrt_has_bit(taken, place))
            return !lattice->is_optional &&
                   ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                                 "on a lattice, %r has the `x` and `y` of an earlier room", i);
        ggrt_put_bit(taken, place);
    }
    return taken != NULL;
}

/* The side that an end leaves its room by; or -1 if its rooms are not neighbours. */
static int lattice_side(const room_lattice *lattice, uint32_t end) {
    const uint32_t from = ggrt_room_at_end(lattice->draft, end);
    const uint32_t to = ggrt_room_at_end(lattice->draft, end ^ 1);
    const int32_t across = lattice->axes[0].of_room[to] - lattice->axes[0].of_room[from];
    const int32_t down = lattice->axes[1].of_room[to] - lattice->axes[1].of_room[from];
    for (int side = 0; side < 4; side++)
        if (across == ggrt_step_x(side) && down == ggrt_step_y(side)) return side;
    return -1;
}

/* Whether all passages join neighbours; and whether each can then run from middle to middle. */
static bool joins_neighbours(const room_lattice *lattice, bool *is_direct) {
    const ggrt_map_plan *plan = lattice->draft->plan;
    *is_direct = false;
    bool is_plain = true;
    for (uint32_t room = 0; room < lattice->draft->map.room_count; room++) {
        int sides = 0;
        for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
            const int side = lattice_side(lattice, plan->ends[i]);
            if (side < 0) return false;
            if (sides >> side & 1 || plan->forms[room].drawing) is_plain = false;
            sides |= 1 << side;
        }
    }
    *is_direct = is_plain;
    return true;
}

/* A column is as wide as its widest room, and each room lies on its middle line. */
static bool spread_lattice_axis(room_lattice *lattice, int which, int32_t gap, int32_t margin) {
    ggrt_map_draft *draft = lattice->draft;
    lattice_axis *axis = &lattice->axes[which];
    axis->middles = GGRT_MAP_TAKE(draft, int32_t, (size_t)axis->count);
    if (!axis->middles) return false;
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        int32_t *breadth = &axis->middles[axis->of_room[i]];
        *breadth = ggrt_larger(*breadth, ggrt_side_length(&draft->rooms[i], !which));
    }
    int32_t next = margin;
    for (int32_t i = 0; i < axis->count; i++) {
        const int32_t breadth = ggrt_larger(axis->middles[i], 1);
        axis->middles[i] = next + (breadth - 1) / 2;
        next += breadth + gap;
    }
    axis->tiles = next - gap + margin;
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        ggrt_room *room = &draft->rooms[i];
        *(which ? &room->y : &room->x) =
            axis->middles[axis->of_room[i]] - (ggrt_side_length(room, !which) - 1) / 2;
    }
    return true;
}

/* An opening as wide as its room is no door. */
static void draw_lattice_passage(const room_lattice *lattice, uint32_t end) {
    ggrt_map_draft *draft = lattice->draft;
    const ggrt_room *from = &draft->rooms[ggrt_room_at_end(draft, end)];
    const int side = lattice_side(lattice, end);
    const int32_t length = ggrt_gap_between(from, &draft->rooms[ggrt_room_at_end(draft, end ^ 1)]);
    const int32_t wall = ggrt_side_length(from, side);
    for (int32_t i = 0; i < length; i++) {
        const int32_t x = ggrt_wall_x(from, side, (wall - 1) / 2) + i * ggrt_step_x(side);
        const int32_t y = ggrt_wall_y(from, side, (wall - 1) / 2) + i * ggrt_step_y(side);
        ggrt_draw_passage_tile(draft, end, x, y, (uint32_t)i, (uint32_t)length, wall == 1);
    }
}

bool ggrt_lay_out_lattice(ggrt_map_draft *draft, int32_t gap, bool only_if_plain) {
    room_lattice lattice;
    ggrt_canvas canvas;
    bool is_direct;
    memset(&lattice, 0, sizeof lattice);
    lattice.draft = draft;
    lattice.is_optional = only_if_plain;
    if (!read_lattice_axis(&lattice, 0) || !read_lattice_axis(&lattice, 1) ||
        !are_places_distinct(&lattice) ||
        (!joins_neighbours(&lattice, &is_direct) && only_if_plain))
        return !ggrt_failed(draft->run);
    for (uint32_t room = 0; room < draft->map.room_count && !is_direct; room++)
        ggrt_grow_for_doors(draft, room);
    if (!is_direct) gap = ggrt_larger(gap, ROUTING_GAP);
    for (int which = 0; which < 2; which++)
        if (!spread_lattice_axis(&lattice, which, gap, is_direct ? 1 : 2 * ROUTING_GAP))
            return false;
    if (!is_direct)
        return ggrt_open_canvas(&canvas, draft, lattice.axes[0].tiles, lattice.axes[1].tiles) &&
               ggrt_join_all_rooms(&canvas, NULL) && ggrt_draw_canvas(&canvas);
    if (!ggrt_draw_rooms(draft, lattice.axes[0].tiles, lattice.axes[1].tiles)) return false;
    for (uint32_t i = 0; i < draft->map.passage_count && !ggrt_stopped(draft->run); i++)
        draw_lattice_passage(&lattice, 2 * i);
    return !ggrt_failed(draft->run);
}
