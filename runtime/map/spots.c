/* One move: the spots where its room could go, what each would cost, and building at the best. */
#include "map/placement.h"

enum {
    SPOTS_KEPT = 6,
    SPOTS_TRIED = 36,
    HOP_SPAN = 7,     /* the tiles that a room and its corridor can be counted on to cover */
    LONG_CHAIN = 8,   /* in passages still to be built */
    FAR_PARTNER = 48, /* in tiles: too far to be worth a search at each move */
    OUTLET_NEED = 3,  /* from which a room must have a way out */
    OUTLET_TILES = 11,

    /* Costs, which were tuned together for small maps with short corridors. */
    CORRIDOR_TILE = 10,
    BENT_CORRIDOR = 30,
    SLACK_TILE = 18, /* between a room and one that it must come to meet */
    SNUG_NEIGHBOUR = 12,
    SPREAD_TILE = 7,
    OUT_OF_FRAME = 3,
    NOISE = 16
};

typedef struct room_spot {
    int32_t x, y, turn, cost;
} room_spot;

typedef struct spot_search {
    ggrt_placer *placer;
    const ggrt_move *move;
    ggrt_room *room;
    ggrt_form *form;
    int32_t need; /* the side of a square of all the rooms that will be built from it, in rooms */
    bool wants_outlet;
    room_spot best[SPOTS_KEPT];
    int count;
} spot_search;

static bool is_ground_taken(const ggrt_canvas *canvas, int32_t x, int32_t y) {
    return (uint32_t)x >= (uint32_t)canvas->width || (uint32_t)y >= (uint32_t)canvas->height ||
           canvas->halos[ggrt_canvas_cell(canvas, x, y)];
}

/* How many of 12 tiles that lie round a room, `reach` from it, are taken. */
static int32_t crowding(const ggrt_canvas *canvas, const ggrt_room *room, int32_t reach) {
    const int32_t x = room->x + room->width / 2, y = room->y + room->height / 2;
    const int32_t far_x = room->width / 2 + reach, far_y = room->height / 2 + reach;
    const int32_t across[4] = {far_x, far_x * 7 / 8, far_x / 2, 0};
    const int32_t down[4] = {0, far_y / 2, far_y * 7 / 8, far_y};
    int32_t taken = 0;
    for (int i = 0; i < 3; i++)
        taken += is_ground_taken(canvas, x + across[i], y + down[i]) +
                 is_ground_taken(canvas, x - across[i], y - down[i]) +
                 is_ground_taken(canvas, x - across[i + 1], y + down[i + 1]) +
                 is_ground_taken(canvas, x + across[i + 1], y - down[i + 1]);
    return taken;
}

/* Whether a straight way leads from a room to as much open ground as its followers need. */
static bool has_outlet(const spot_search *search) {
    const ggrt_canvas *canvas = search->placer->canvas;
    const ggrt_box *used = &canvas->now.used;
    const ggrt_room *room = search->room;
    const int32_t to_open[4] = {used->right - room->x - room->width,
                                used->bottom - room->y - room->height, room->x - used->left,
                                room->y - used->top};
    for (int side = 0; side < 4; side++) {
        const int32_t middle = ggrt_side_length(room, side) / 2;
        const int32_t x = ggrt_wall_x(room, side, middle), y = ggrt_wall_y(room, side, middle);
        const int32_t wanted =
            ggrt_lesser(OUTLET_TILES * search->need, ggrt_larger(to_open[side], 0) + 9);
        int32_t depth = 1;
        while (depth < wanted && !is_ground_taken(canvas, x + depth * ggrt_step_x(side),
                                                  y + depth * ggrt_step_y(side)))
            depth += 3;
        if (depth >= wanted) return true;
    }
    return false;
}

/* A last room fills a nook. One that others follow needs open ground, the more the more they are.
 */
static int32_t surroundings_cost(const spot_search *search) {
    const ggrt_canvas *canvas = search->placer->canvas;
    if (!search->need) return -SNUG_NEIGHBOUR * crowding(canvas, search->room, 3);
    const int32_t need = ggrt_lesser(search->need, 3);
    return (1 + need) * crowding(canvas, search->room, 12) +
           (need - 1) * crowding(canvas, search->room, 6 + 3 * need);
}

static int32_t claims_cost(const ggrt_canvas *canvas, const ggrt_room *room) {
    const int32_t right = room->x + room->width - 1, bottom = room->y + room->height - 1;
    const uint16_t *claims = canvas->claims;
    return claims[ggrt_claim_square(canvas, room->x, room->y)] +
           claims[ggrt_claim_square(canvas, right, room->y)] +
           claims[ggrt_claim_square(canvas, room->x, bottom)] +
           claims[ggrt_claim_square(canvas, right, bottom)] +
           2 * claims[ggrt_claim_square(canvas, (room->x + right) / 2, (room->y + bottom) / 2)];
}

static int32_t spread_cost(int32_t low, int32_t high, int32_t start, int32_t length,
                           int32_t frame) {
    const int32_t span = ggrt_larger(high, start + length) - ggrt_lesser(low, start);
    return SPREAD_TILE * (span - (high - low)) +
           OUT_OF_FRAME * ggrt_larger(0, span - ggrt_larger(frame, high - low));
}

/* The two heads of a long chain would pinch each other against the rest, if they were pulled hard.
 */
static int32_t sprawl_cost(const spot_search *search) {
    const ggrt_placer *placer = search->placer;
    const ggrt_room *room = search->room;
    const int32_t pull = search->move->hops > LONG_CHAIN ? placer->pull / 4 : placer->pull;
    const ggrt_box *used = &placer->canvas->now.used;
    const int32_t across = ggrt_apart(2 * room->x + room->width, used->left + used->right);
    const int32_t down = ggrt_apart(2 * room->y + room->height, used->top + used->bottom);
    return pull * ggrt_larger(3 * across, 4 * down) / 16 +
           spread_cost(used->left, used->right, room->x, room->width, placer->frame_width) +
           spread_cost(used->top, used->bottom, room->y, room->height, placer->frame_height);
}

/* A guess at the corridor that will close a loop. */
static int32_t closing_cost(const ggrt_room *a, const ggrt_room *b) {
    const int32_t shared = -ggrt_lesser(ggrt_gap_across(a, b), ggrt_gap_down(a, b));
    const int32_t gap = ggrt_gap_between(a, b);
    return shared >= 3 ? CORRIDOR_TILE * gap : CORRIDOR_TILE * (gap + 4) + BENT_CORRIDOR;
}

static int32_t steering_cost(const spot_search *search) {
    const ggrt_move *move = search->move;
    const ggrt_room *rooms = search->placer->canvas->draft->rooms;
    const ggrt_outlook *outlook = &search->placer->outlooks[move->room];
    int32_t cost = 0;
    if (ggrt_closing_end(move) != GGRT_NO_END) {
        cost = closing_cost(search->room, &rooms[move->partner]);
    } else if (move->partner != GGRT_NO_ROOM) {
        const int32_t slack =
            move->hops > LONG_CHAIN ? 13 : ggrt_lesser((int32_t)move->hops + 1, 6);
        cost = SLACK_TILE *
               ggrt_larger(0, ggrt_gap_between(search->room, &rooms[move->partner]) - slack);
    }
    if (!outlook->anchor) return cost;
    const int32_t slack = HOP_SPAN * ((int32_t)ggrt_lesser((int32_t)outlook->hops, 4096) - 1) + 2;
    return cost +
           SLACK_TILE *
               ggrt_larger(0, ggrt_gap_between(search->room, &rooms[outlook->anchor - 1]) - slack);
}

static bool fits_with_margin(const ggrt_canvas *canvas, const ggrt_room *room, int32_t margin) {
    const ggrt_room padded = {0, room->x - margin, room->y - margin, room->width + 2 * margin,
                              room->height + 2 * margin};
    return ggrt_room_fits(canvas, &padded);
}

/* Keeps the spot that the room's rectangle is at, if it is free and among the best. */
static bool consider_spot(spot_search *search, int32_t cost) {
    ggrt_placer *placer = search->placer;
    placer->canvas->work++;
    if (!ggrt_room_fits(placer->canvas, search->room) ||
        (search->wants_outlet && !has_outlet(search)))
        return false;
    cost += surroundings_cost(search) + claims_cost(placer->canvas, search->room) +
            sprawl_cost(search) + steering_cost(search) + ggrt_roll_below(&placer->stream, NOISE);
    const room_spot spot = {search->room->x, search->room->y, search->form->turn, cost};
    int at = search->count;
    if (at == SPOTS_KEPT && cost >= search->best[--at].cost) return true;
    search->count = at + 1;
    for (; at && search->best[at - 1].cost > cost; at--) search->best[at] = search->best[at - 1];
    search->best[at] = spot;
    return true;
}

static void turn_at_random(spot_search *search) {
    ggrt_turn_room(search->placer->canvas->draft, search->move->room,
                   ggrt_random_turn(search->form, &search->placer->stream));
}

/* A place for a doorway on one side, more often near its middle; or -1. */
static int32_t pick_doorway(ggrt_placer *placer, uint32_t index, int side) {
    const ggrt_map_draft *draft = placer->canvas->draft;
    const ggrt_room *room = &draft->rooms[index];
    const int32_t length = ggrt_side_length(room, side);
    const ggrt_form *form = &draft->plan->forms[index];
    for (int32_t n = 0, nth = ggrt_roll_below(&placer->stream, length); n < length; n++) {
        const int32_t offset = ggrt_from_middle(nth, length);
        if (ggrt_may_open(form, room, side, offset)) return offset;
        /* Only a template may open further out than a place that may not. */
        nth = form->drawing && nth + 1 < length ? nth + 1 : 0;
    }
    return -1;
}

/* The spot where the room is entered by the tile (x, y), going towards `side`. */
static bool consider_entry(spot_search *search, int32_t x, int32_t y, int side, int32_t cost) {
    ggrt_room *room = search->room;
    turn_at_random(search);
    const int32_t offset = pick_doorway(search->placer, search->move->room, side ^ 2);
    if (offset < 0) return false;
    room->x = room->y = 0;
    const int32_t wall_x = ggrt_wall_x(room, side ^ 2, offset);
    room->y = y - ggrt_wall_y(room, side ^ 2, offset);
    room->x = x - wall_x;
    return consider_spot(search, cost);
}

/* Spots at the end of a short straight corridor from the room at `end`. */
static void look_beside(spot_search *search, uint32_t end, int tries) {
    static const uint8_t lengths[8] = {1, 1, 3, 3, 3, 2, 4, 6};
    static const uint8_t length_costs[7] = {0, 20, 26, 10, 22, 0, 48};
    ggrt_placer *placer = search->placer;
    const ggrt_canvas *canvas = placer->canvas;
    const uint32_t index = ggrt_room_at_end(canvas->draft, end);
    const ggrt_room *from = &canvas->draft->rooms[index];
    for (int i = 0; i < tries; i++) {
        const int side = i % 4;
        const int32_t offset = pick_doorway(placer, index, side);
        if (offset < 0) continue;
        const uint32_t doorway = ggrt_wall_cell(canvas, from, side, offset);

        const int32_t length = lengths[ggrt_roll_below(&placer->stream, 8)];
        int32_t clear = canvas->halos[doorway] == 1;
        while (clear && clear < length &&
               !canvas->halos[ggrt_canvas_step(canvas, doorway, side, clear)])
            clear++;
        if (clear < length) continue;
        consider_entry(search, ggrt_wall_x(from, side, offset) + (length - 1) * ggrt_step_x(side),
                       ggrt_wall_y(from, side, offset) + (length - 1) * ggrt_step_y(side), side,
                       length_costs[length]);
    }
}

/* Spots at the end of any corridor, nearest first. */
static void look_further(spot_search *search, int32_t most) {
    ggrt_canvas *canvas = search->placer->canvas;
    ggrt_reached reached;
    ggrt_search_from(canvas, ggrt_room_at_end(canvas->draft, search->move->from), most);
    for (int found = 0; found < SPOTS_TRIED && ggrt_search_on(canvas, &reached);)
        found += consider_entry(search, ggrt_canvas_x(canvas, reached.cell),
                                ggrt_canvas_y(canvas, reached.cell), reached.side,
                                reached.cost * CORRIDOR_TILE / 2);
}

/* Whether the rest of a chain still has a way, of a length that its rooms can cover. */
static bool can_chain_meet(ggrt_canvas *canvas, const ggrt_move *move, int32_t most) {
    const ggrt_room *rooms = canvas->draft->rooms;
    const int32_t gap = ggrt_gap_between(&rooms[move->room], &rooms[move->partner]);
    const int32_t covered = HOP_SPAN * ggrt_lesser((int32_t)move->hops - 1, 3 + gap / 4);
    return gap > FAR_PARTNER || ggrt_could_join(canvas, move->room, move->partner,
                                                ggrt_lesser(most + covered, GGRT_ANY_LENGTH));
}

static bool join_move(ggrt_canvas *canvas, const ggrt_move *move, int32_t most) {
    if (move->from == GGRT_NO_END) return ggrt_lay_porches(canvas, move->room);
    return ggrt_route(canvas, move->from, most) &&
           (move->hops != 1 || ggrt_route(canvas, move->toward, most)) &&
           (move->hops < 2 || can_chain_meet(canvas, move, most)) &&
           ggrt_lay_porches(canvas, ggrt_room_at_end(canvas->draft, move->from)) &&
           (!move->hops || ggrt_lay_porches(canvas, move->partner)) &&
           ggrt_lay_porches(canvas, move->room);
}

/* Tries the spots that were kept, best first, and forgets them. */
static bool build_at_best_spot(spot_search *search, int32_t most) {
    ggrt_canvas *canvas = search->placer->canvas;
    const ggrt_canvas_mark before = canvas->now;
    const int count = most == GGRT_ANY_LENGTH ? ggrt_lesser(search->count, 3) : search->count;
    search->count = 0;
    for (int i = 0; i < count; i++) {
        search->room->x = search->best[i].x;
        search->room->y = search->best[i].y;
        ggrt_turn_room(canvas->draft, search->move->room, search->best[i].turn);
        if (ggrt_put_room(canvas, search->move->room) && join_move(canvas, search->move, most))
            return true;
        ggrt_undo_canvas(canvas, before);
    }
    return false;
}

static void begin_spot_search(spot_search *search, ggrt_placer *placer, const ggrt_move *move) {
    search->placer = placer;
    search->move = move;
    search->room = &placer->canvas->draft->rooms[move->room];
    search->form = &placer->canvas->draft->plan->forms[move->room];
    search->need = ggrt_whole_root(placer->outlooks[move->room].rooms);
    search->wants_outlet = false;
    search->count = 0;
}

static bool place_and_join(ggrt_placer *placer, const ggrt_move *move, int32_t most) {
    ggrt_canvas *canvas = placer->canvas;
    const bool closes = move->hops == 1;
    spot_search search;
    begin_spot_search(&search, placer, move);
    search.wants_outlet = search.need >= OUTLET_NEED && most < GGRT_ANY_LENGTH;
    if (!ggrt_lift_porches(canvas, move->from) ||
        (move->hops && !ggrt_lift_porches(canvas, move->toward)))
        return false;
    look_beside(&search, move->from, closes ? 3 * SPOTS_TRIED : SPOTS_TRIED);
    if (!search.count) look_beside(&search, move->from, 2 * SPOTS_TRIED);
    if (build_at_best_spot(&search, most)) return true;
    look_further(&search, most);
    return build_at_best_spot(&search, most);
}

bool ggrt_make_move(ggrt_placer *placer, const ggrt_move *move, int32_t most) {
    ggrt_canvas *canvas = placer->canvas;
    const ggrt_canvas_mark before = canvas->now;
    bool is_made;
    if (move->room == GGRT_NO_ROOM || canvas->is_placed[move->room])
        is_made = (move->from == GGRT_NO_END || ggrt_join_rooms(canvas, move->from, most)) &&
                  (ggrt_closing_end(move) == GGRT_NO_END ||
                   ggrt_join_rooms(canvas, ggrt_closing_end(move), most));
    else
        is_made = place_and_join(placer, move, most);
    if (!is_made) ggrt_undo_canvas(canvas, before);
    return is_made;
}

/* Walks out from a point in a direction, to the first spot that has free ground all round it. */
static void look_along(spot_search *search, int32_t x, int32_t y, int32_t across, int32_t down) {
    const ggrt_canvas *canvas = search->placer->canvas;
    const int32_t margin = ggrt_door_count(canvas->draft->plan, search->move->room) ? 2 : 0;
    ggrt_room *room = search->room;
    for (int32_t i = 0; i < canvas->width + canvas->height; i++) {
        room->x = x + i * across / 8 - room->width / 2;
        room->y = y + i * down / 8 - room->height / 2;
        if (fits_with_margin(canvas, room, margin) && consider_spot(search, 4 * i)) return;
    }
}

bool ggrt_place_apart(ggrt_placer *placer, uint32_t room, uint32_t beside) {
    const ggrt_canvas *canvas = placer->canvas;
    const ggrt_move move = {room, GGRT_NO_END, GGRT_NO_END, GGRT_NO_ROOM, 0};
    const ggrt_box *used = &canvas->now.used;
    const ggrt_room all = {0, used->left, used->top, used->right - used->left,
                           used->bottom - used->top};
    const ggrt_room start = beside == GGRT_NO_ROOM ? all : canvas->draft->rooms[beside];
    const int32_t x = (2 * start.x + start.width) / 2, y = (2 * start.y + start.height) / 2;
    spot_search search;
    begin_spot_search(&search, placer, &move);
    for (int round = 0; round < 8 && !ggrt_stopped(canvas->draft->run); round++) {
        for (int i = 0; i < 12; i++) {
            const int32_t sideways = ggrt_roll_below(&placer->stream, 33) - 16;
            turn_at_random(&search);
            look_along(&search, x, y, i % 2 ? sideways : 16 * ggrt_step_x(i % 4),
                       i % 2 ? 16 * ggrt_step_y(i % 4) : sideways);
        }
        if (build_at_best_spot(&search, 0)) return true;
    }
    return false;
}
