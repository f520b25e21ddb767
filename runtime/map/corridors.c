/* Finding corridors: straight if that can be, and else by A*. */
#include "core/base/least_first.h"
#include "map/canvas.h"

enum {
    TILE_COST = 2,
    BEND_COST = 3,
    WINDOW_MARGIN = 5, /* how far a search may stray from all that is built */
    FAR_GOAL = 512,
    LAST_SEARCH = 0x3fff
};

/* The frontier is a heap of these, least first: from the top, 20 bits of estimate, 16 that are
 * lower for a longer way so far, 26 of cell and 2 of direction. An estimate leaves out bends, so
 * all the open ground between two rooms looks alike; that of a far goal is raised a little, or the
 * search would flood it. */
static uint64_t frontier_entry(ggrt_reached reached, int32_t still_to_go) {
    const int32_t haste = ggrt_larger(still_to_go - FAR_GOAL, 0) / 8;
    return (uint64_t)(reached.cost + TILE_COST * still_to_go + haste) << 44 |
           (uint64_t)(0xffff - reached.cost) << 28 | reached.cell << 2 | (uint32_t)reached.side;
}

static ggrt_reached pop_frontier(ggrt_canvas *canvas) {
    const uint64_t least = ggrt_pop_least(canvas->stores->frontier, &canvas->frontier_count);
    const ggrt_reached reached = {(uint32_t)(least & 0xfffffff) >> 2, (int)(least & 3),
                                  0xffff - (int32_t)(least >> 28 & 0xffff)};
    return reached;
}

static void push_frontier(ggrt_canvas *canvas, ggrt_reached reached, int32_t x, int32_t y) {
    ggrt_canvas_stores *stores = canvas->stores;
    const ggrt_box *window = &canvas->window;
    const ggrt_room tile = {0, x, y, 1, 1};
    const int32_t still_to_go = canvas->goal ? ggrt_gap_between(&tile, canvas->goal) : 0;
    if (x >= window->left && x < window->right && y >= window->top && y < window->bottom &&
        reached.cost + TILE_COST * still_to_go <= canvas->most_cost &&
        GGRT_GROW(canvas->draft->run, stores->frontier, stores->frontier_capacity,
                  canvas->frontier_count + 1))
        ggrt_push_least(stores->frontier, &canvas->frontier_count,
                        frontier_entry(reached, still_to_go));
}

/* A doorway looks best in the middle of its wall. */
static int32_t doorway_cost(const ggrt_room *room, int side, int32_t offset) {
    return TILE_COST + ggrt_lesser(ggrt_apart(2 * offset + 1, ggrt_side_length(room, side)) / 3, 2);
}

void ggrt_new_search(ggrt_canvas *canvas) {
    if (canvas->search++ < LAST_SEARCH) return;
    memset(canvas->visits, 0, sizeof *canvas->visits * (size_t)(canvas->width * canvas->height));
    canvas->search = 1;
}

static void start_search(ggrt_canvas *canvas, uint32_t index, int32_t most) {
    const ggrt_room *room = &canvas->draft->rooms[index];
    const ggrt_box used = canvas->now.used;
    const ggrt_box window = {used.left - WINDOW_MARGIN, used.top - WINDOW_MARGIN,
                             used.right + WINDOW_MARGIN, used.bottom + WINDOW_MARGIN};
    ggrt_new_search(canvas);
    canvas->window = window;
    canvas->frontier_count = 0;
    canvas->most_cost = TILE_COST * most + 2 * BEND_COST;
    for (int side = 0; side < 4; side++) {
        for (int32_t offset = 0; offset < ggrt_side_length(room, side); offset++) {
            const ggrt_reached doorway = {ggrt_wall_cell(canvas, room, side, offset), side,
                                          doorway_cost(room, side, offset)};
            if (canvas->halos[doorway.cell] == 1 &&
                ggrt_may_open(&canvas->draft->plan->forms[index], room, side, offset))
                push_frontier(canvas, doorway, ggrt_wall_x(room, side, offset),
                              ggrt_wall_y(room, side, offset));
        }
    }
}

void ggrt_search_from(ggrt_canvas *canvas, uint32_t room, int32_t most) {
    canvas->goal = NULL;
    start_search(canvas, room, most);
}

int32_t ggrt_doorway_offset(const ggrt_canvas *canvas, uint32_t room, int32_t x, int32_t y,
                            int side) {
    const ggrt_room *walled = &canvas->draft->rooms[room];
    const int32_t offset = side % 2 ? x - walled->x : y - walled->y;
    const bool is_on_wall =
        ggrt_wall_x(walled, side, offset) == x && ggrt_wall_y(walled, side, offset) == y;
    return is_on_wall && ggrt_may_open(&canvas->draft->plan->forms[room], walled, side, offset)
               ? offset
               : -1;
}

/* What it costs to enter the goal by the tile (x, y), going towards `side`; or 0 if it cannot. */
static int32_t cost_of_entering(const ggrt_canvas *canvas, int32_t x, int32_t y, int side) {
    const ggrt_room *goal = canvas->goal;
    if (!goal) return 0;
    const int32_t offset =
        ggrt_doorway_offset(canvas, (uint32_t)(goal - canvas->draft->rooms), x, y, side ^ 2);
    return offset < 0 ? 0 : doorway_cost(goal, side, offset);
}

bool ggrt_search_on(ggrt_canvas *canvas, ggrt_reached *reached) {
    do {
        if (!canvas->frontier_count || ggrt_stopped(canvas->draft->run)) return false;
        *reached = pop_frontier(canvas);
    } while (ggrt_is_visited(canvas, reached->cell));
    ggrt_visit(canvas, reached->cell, reached->side);
    canvas->work++;
    const int32_t x = ggrt_canvas_x(canvas, reached->cell),
                  y = ggrt_canvas_y(canvas, reached->cell);
    for (int side = 0; side < 4; side++) {
        ggrt_reached next = {ggrt_canvas_step(canvas, reached->cell, side, 1), side, reached->cost};
        const int32_t next_x = x + ggrt_step_x(side), next_y = y + ggrt_step_y(side);
        const uint8_t halo = canvas->halos[next.cell];
        if (halo > 1 || ggrt_is_visited(canvas, next.cell)) continue;
        const int32_t cost = halo ? cost_of_entering(canvas, next_x, next_y, side) : TILE_COST;
        next.cost += cost + (side == reached->side ? 0 : BEND_COST);
        if (cost) push_frontier(canvas, next, next_x, next_y);
    }
    return true;
}

/* From the first doorway, which is the only tile before the last that has a halo. */
static uint32_t length_of_way(const ggrt_canvas *canvas, uint32_t last) {
    uint32_t length = 2;
    for (uint32_t cell = ggrt_tile_before(canvas, last); !canvas->halos[cell]; length++)
        cell = ggrt_tile_before(canvas, cell);
    return length;
}

static bool is_clear_line(const ggrt_canvas *canvas, uint32_t doorway, int side, int32_t length) {
    if (length == 1) return canvas->halos[doorway] == 2;
    for (int32_t i = 0; i < length; i++)
        if (canvas->halos[ggrt_canvas_step(canvas, doorway, side, i)] !=
            (i == 0 || i == length - 1))
            return false;
    return true;
}

static bool route_straight(ggrt_canvas *canvas, uint32_t end, int32_t most) {
    const ggrt_map_draft *draft = canvas->draft;
    const uint32_t from = ggrt_room_at_end(draft, end), to = ggrt_room_at_end(draft, end ^ 1);
    const ggrt_room *a = &draft->rooms[from], *b = &draft->rooms[to];
    const int32_t across = ggrt_gap_across(a, b), down = ggrt_gap_down(a, b);
    const int side = across > 0 ? (a->x < b->x ? GGRT_EAST : GGRT_WEST)
                                : (a->y < b->y ? GGRT_SOUTH : GGRT_NORTH);
    const int32_t length = ggrt_larger(across, down), shared = -ggrt_lesser(across, down);
    const int32_t shift = side % 2 ? b->x - a->x : b->y - a->y;
    for (int32_t n = 0; n < shared && length <= most; n++) {
        const int32_t offset = ggrt_larger(shift, 0) + ggrt_from_middle(n, shared);
        const uint32_t doorway = ggrt_wall_cell(canvas, a, side, offset);
        if (!is_clear_line(canvas, doorway, side, length) ||
            !ggrt_may_open(&draft->plan->forms[from], a, side, offset) ||
            !ggrt_may_open(&draft->plan->forms[to], b, side ^ 2, offset - shift))
            continue;
        uint32_t *tiles = ggrt_trail_room(canvas, (uint32_t)length);
        if (!tiles) return false;
        for (int32_t i = 0; i < length; i++) tiles[i] = ggrt_canvas_step(canvas, doorway, side, i);
        return ggrt_put_corridor(canvas, end, (uint32_t)length);
    }
    return false;
}

/* Returns the doorway by which the search enters `to`, or 0. */
static uint32_t search_for_room(ggrt_canvas *canvas, uint32_t from, uint32_t to, int32_t most) {
    canvas->goal = &canvas->draft->rooms[to];
    if (ggrt_gap_between(&canvas->draft->rooms[from], canvas->goal) > most) return 0;
    start_search(canvas, from, most);
    for (ggrt_reached reached; ggrt_search_on(canvas, &reached);)
        if (canvas->halos[reached.cell] &&
            cost_of_entering(canvas, ggrt_canvas_x(canvas, reached.cell),
                             ggrt_canvas_y(canvas, reached.cell), reached.side))
            return reached.cell;
    return 0;
}

bool ggrt_could_join(ggrt_canvas *canvas, uint32_t from, uint32_t to, int32_t most) {
    return search_for_room(canvas, from, to, most) != 0;
}

bool ggrt_route(ggrt_canvas *canvas, uint32_t end, int32_t most) {
    if (route_straight(canvas, end, most)) return true;
    const uint32_t last = search_for_room(canvas, ggrt_room_at_end(canvas->draft, end),
                                          ggrt_room_at_end(canvas->draft, end ^ 1), most);
    const uint32_t length = last ? length_of_way(canvas, last) : 0;
    uint32_t *tiles = last ? ggrt_trail_room(canvas, length) : NULL;
    if (!tiles) return false;
    tiles[length - 1] = last;
    for (uint32_t i = length - 1; i; i--) tiles[i - 1] = ggrt_tile_before(canvas, tiles[i]);
    return ggrt_put_corridor(canvas, end, length);
}

void ggrt_straighten_corridor(ggrt_canvas *canvas, uint32_t passage) {
    const ggrt_canvas_mark before = canvas->now;
    const int32_t length = (int32_t)canvas->corridors[passage].length;
    if (length && !(ggrt_lift_corridor(canvas, passage) &&
                    ggrt_route(canvas, 2 * passage, ggrt_lesser(length, GGRT_ANY_LENGTH))))
        ggrt_undo_canvas(canvas, before);
}

bool ggrt_join_rooms(ggrt_canvas *canvas, uint32_t end, int32_t most) {
    const ggrt_canvas_mark before = canvas->now;
    if (canvas->corridors[end / 2].length) return true;
    if (ggrt_lift_porches(canvas, end) && ggrt_lift_porches(canvas, end ^ 1) &&
        ggrt_route(canvas, end, most) &&
        ggrt_lay_porches(canvas, ggrt_room_at_end(canvas->draft, end)) &&
        ggrt_lay_porches(canvas, ggrt_room_at_end(canvas->draft, end ^ 1)))
        return true;
    ggrt_undo_canvas(canvas, before);
    return false;
}

static bool join_in_order(ggrt_canvas *canvas, const uint8_t *urgency) {
    ggrt_map_draft *draft = canvas->draft;
    const uint32_t count = draft->map.passage_count;
    ggrt_keyed *order = GGRT_MAP_TAKE(draft, ggrt_keyed, count);
    for (uint32_t i = 0; order && i < count; i++) {
        const uint32_t *rooms = draft->passages[i].rooms;
        order[i].key = ggrt_gap_between(&draft->rooms[rooms[0]], &draft->rooms[rooms[1]]) -
                       (urgency ? urgency[i] * GGRT_ANY_LENGTH : 0);
        order[i].item = i;
    }
    if (!order || !ggrt_sort_keyed(draft, order, count)) return false;
    for (uint32_t i = 0; i < count && !ggrt_stopped(draft->run); i++) {
        const uint32_t *rooms = draft->passages[order[i].item].rooms;
        const int32_t gap = ggrt_gap_between(&draft->rooms[rooms[0]], &draft->rooms[rooms[1]]);
        /* A search that fails floods all that it may reach, so after much work they are kept short.
         */
        const bool is_patient = canvas->work < (1 << 20) + 1024 * (int64_t)count;
        ggrt_join_rooms(canvas, 2 * order[i].item,
                        is_patient ? ggrt_lesser(3 * gap + 120, GGRT_ANY_LENGTH) : 24);
    }
    return !ggrt_failed(draft->run);
}

bool ggrt_join_all_rooms(ggrt_canvas *canvas, const uint8_t *urgency) {
    const ggrt_map_draft *draft = canvas->draft;
    for (uint32_t room = 0; room < draft->map.room_count; room++)
        if (!ggrt_room_fits(canvas, &draft->rooms[room]) || !ggrt_put_room(canvas, room))
            return false;
    for (uint32_t room = 0; room < draft->map.room_count; room++)
        if (!ggrt_lay_porches(canvas, room)) return false;
    return join_in_order(canvas, urgency);
}
