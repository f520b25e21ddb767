/* The method "placement": makes the moves in order, and goes back when one cannot be made.
 *
 * A move first asks for short corridors. Each time that it fails, some of the moves near it are
 * taken back and made again, and it asks for less. If even a corridor of any length fails, a room
 * has been shut in: moves are taken back until it is not, and it then keeps a lifeline to the open
 * ground. A move that has failed too often gets stairs, so the whole always ends. */
#include "map/placement.h"

#include "ggrt/search.h"

enum {
    SHORT_CORRIDOR = 8,
    PATIENCE = 8,       /* failures of a move before any length will do */
    MOST_FAILURES = 20, /* of one move */
    LONGEST_RETREAT = 40,
    NEARBY = 10,
    LONGEST_SHORTCUT = 30, /* for a passage that was given up */
    MOST_TRIES = 12,

    /* In the canvas's units of work. */
    WORK_FOR_A_MAP = 1 << 20,
    WORK_FOR_A_MOVE = 1500,
    WORK_FOR_BETTER = 9000 /* more tries at a small map, to keep the best */
};

typedef struct move_state {
    ggrt_canvas_mark before;
    uint8_t failures;
    bool is_guarded;
} move_state;

typedef struct placement {
    ggrt_placer placer;
    ggrt_map_draft *draft;
    const ggrt_move *moves;
    uint32_t move_count;
    move_state *states;
    uint32_t *guarded;  /* the moves whose rooms keep lifelines until they are made */
    uint32_t *lifeline; /* by room: the turn in which it last had one */
    uint32_t guarded_count, turn;
    int64_t budget;
} placement;

/* The rooms that a move starts from: its first and second, or GGRT_NO_ROOM. */
static uint32_t base_of_move(const placement *p, uint32_t index, int which) {
    const ggrt_move *move = &p->moves[index];
    uint32_t end = which ? move->closing : move->from;
    if (!which && move->room == GGRT_NO_ROOM) end = move->closing ^ 1;
    return end == GGRT_NO_END ? GGRT_NO_ROOM : ggrt_room_at_end(p->draft, end);
}

static void pass_on_outlook(ggrt_outlook *to, const ggrt_outlook *from) {
    if (!from->anchor || (to->anchor && to->hops <= from->hops + 1)) return;
    to->anchor = from->anchor;
    to->hops = from->hops + 1;
}

static void look_ahead(placement *p) {
    ggrt_outlook *outlooks = p->placer.outlooks;
    for (uint32_t room = 0; room < p->draft->map.room_count; room++)
        if (p->draft->plan->forms[room].anchor_x) outlooks[room].anchor = room + 1;
    for (uint32_t i = p->move_count; i--;) {
        const ggrt_move *move = &p->moves[i];
        if (move->room == GGRT_NO_ROOM) continue;
        if (move->from == GGRT_NO_END) continue;
        const ggrt_outlook *own = &outlooks[move->room];
        ggrt_outlook *parent = &outlooks[ggrt_room_at_end(p->draft, move->from)];
        parent->rooms += own->rooms + 1;
        pass_on_outlook(parent, own);
        if (move->closing == GGRT_NO_END) continue;
        outlooks[move->partner].rooms += 1;
        pass_on_outlook(&outlooks[move->partner], own);
    }
}

static void stake_claims(const placement *p) {
    ggrt_porch *porches = p->placer.canvas->porches;
    for (uint32_t i = 0; i < p->move_count; i++) {
        const ggrt_move *move = &p->moves[i];
        if (move->closing != GGRT_NO_END) porches[move->closing].claim = 4;
        if (move->from == GGRT_NO_END) continue;
        const int32_t need = ggrt_whole_root(p->placer.outlooks[move->room].rooms);
        porches[move->from].claim = (uint8_t)(4 + 3 * ggrt_lesser(need, 6));
    }
}

static bool put_anchored_rooms(const placement *p) {
    ggrt_canvas *canvas = p->placer.canvas;
    ggrt_map_draft *draft = p->draft;
    const ggrt_form *forms = draft->plan->forms;
    for (uint32_t room = 0; room < draft->map.room_count; room++) {
        ggrt_room *put = &draft->rooms[room];
        if (!forms[room].anchor_x) continue;
        put->x = forms[room].anchor_x;
        put->y = forms[room].anchor_y;
        for (uint32_t other = 0; !ggrt_room_fits(canvas, put) && other < room; other++)
            if (forms[other].anchor_x && ggrt_gap_between(put, &draft->rooms[other]) == 0)
                return ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                                     "the anchors of %r and %r leave no wall between them", other,
                                     room);
        if (!ggrt_put_room(canvas, room)) return false;
    }
    /* Anchored neighbours may have no place for a door but the wall that they share. */
    for (uint32_t i = 0; i < draft->map.passage_count; i++)
        if (canvas->is_placed[draft->passages[i].rooms[0]] &&
            canvas->is_placed[draft->passages[i].rooms[1]])
            ggrt_route(canvas, 2 * i, 3);
    for (uint32_t room = 0; room < draft->map.room_count; room++)
        if (forms[room].anchor_x && !ggrt_lay_porches(canvas, room))
            return ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                                 "the anchor of %r leaves it too little free wall for %d doors",
                                 room, (int)ggrt_door_count(draft->plan, room));
    return true;
}

static bool is_patient(const placement *p) {
    return p->placer.canvas->work < p->budget;
}

/* A move's own rooms keep their lifelines only now and then, since those may lie in its way. */
static void lay_lifelines(placement *p, uint32_t index) {
    ggrt_canvas *canvas = p->placer.canvas;
    const bool spares_own = ggrt_roll_below(&p->placer.stream, 2) != 0;
    p->turn++;
    for (int which = 0; which < 2 && spares_own; which++)
        if (base_of_move(p, index, which) != GGRT_NO_ROOM)
            p->lifeline[base_of_move(p, index, which)] = p->turn;
    for (uint32_t i = 0; i < 2 * p->guarded_count; i++) {
        const uint32_t room = base_of_move(p, p->guarded[i / 2], (int)(i % 2));
        if (p->guarded[i / 2] <= index || room == GGRT_NO_ROOM || !canvas->is_placed[room] ||
            p->lifeline[room] == p->turn)
            continue;
        p->lifeline[room] = p->turn;
        ggrt_lay_lifeline(canvas, room);
    }
}

static int32_t longest_corridor(const placement *p, uint32_t index) {
    const uint8_t failures = p->states[index].failures;
    if (p->placer.canvas->work > 2 * p->budget) return 4 * SHORT_CORRIDOR;
    if (failures >= PATIENCE || !is_patient(p)) return GGRT_ANY_LENGTH;
    return SHORT_CORRIDOR << ggrt_larger(0, failures / 2 - 1);
}

static bool try_move(placement *p, uint32_t index) {
    if (p->guarded_count && is_patient(p)) lay_lifelines(p, index);
    const bool is_made = ggrt_make_move(&p->placer, &p->moves[index], longest_corridor(p, index));
    ggrt_drop_lifelines(p->placer.canvas);
    return is_made;
}

static bool is_shut_in(const placement *p, uint32_t room) {
    if (room == GGRT_NO_ROOM || !p->placer.canvas->is_placed[room]) return false;
    const bool has_way_out = ggrt_lay_lifeline(p->placer.canvas, room);
    ggrt_drop_lifelines(p->placer.canvas);
    return !has_way_out;
}

static void guard_move(placement *p, uint32_t index) {
    if (!p->states[index].is_guarded) p->guarded[p->guarded_count++] = index;
    p->states[index].is_guarded = true;
}

/* Takes moves back until the rooms that one starts from are not shut in. Returns the next move. */
static uint32_t free_shut_rooms(placement *p, uint32_t index) {
    uint32_t next = index;
    for (int which = 0; which < 2; which++) {
        uint32_t room = base_of_move(p, index, which);
        while (next && is_patient(p) && is_shut_in(p, room)) {
            guard_move(p, index);
            ggrt_undo_canvas(p->placer.canvas, p->states[--next].before);
            if (p->placer.canvas->is_placed[room]) continue;
            guard_move(p, next);
            room = base_of_move(p, next, 0);
        }
    }
    return next;
}

/* Takes back the latest moves that built near a move's rooms. Returns the next move. */
static uint32_t retreat(placement *p, uint32_t index) {
    const ggrt_room *rooms = p->draft->rooms;
    const uint32_t bases[2] = {base_of_move(p, index, 0), base_of_move(p, index, 1)};
    int32_t wanted = 1 + ggrt_roll_below(&p->placer.stream, 1 + p->states[index].failures);
    uint32_t next = index;
    for (uint32_t i = index; i-- && wanted && index - i <= LONGEST_RETREAT;) {
        const uint32_t room = p->moves[i].room;
        if (room == GGRT_NO_ROOM) continue;
        if (ggrt_gap_between(&rooms[room], &rooms[bases[0]]) > NEARBY &&
            (bases[1] == GGRT_NO_ROOM || ggrt_gap_between(&rooms[room], &rooms[bases[1]]) > NEARBY))
            continue;
        next = i;
        wanted--;
    }
    ggrt_undo_canvas(p->placer.canvas, p->states[next].before);
    return next;
}

/* Builds what it can of a move, and leaves the rest to stairs. */
static bool give_up_move(placement *p, uint32_t index) {
    ggrt_move move = p->moves[index];
    if (move.room == GGRT_NO_ROOM || p->placer.canvas->is_placed[move.room]) return true;
    move.closing = GGRT_NO_END;
    if (move.from != GGRT_NO_END && ggrt_make_move(&p->placer, &move, longest_corridor(p, index)))
        return true;
    return ggrt_place_apart(&p->placer, move.room, base_of_move(p, index, 0));
}

/* False if the canvas is too small, or the run has failed. */
static bool make_all_moves(placement *p) {
    ggrt_canvas *canvas = p->placer.canvas;
    for (uint32_t i = 0; i < p->move_count;) {
        move_state *state = &p->states[i];
        if (ggrt_stopped(p->draft->run)) return false;
        state->before = canvas->now;
        if (base_of_move(p, i, 0) != GGRT_NO_ROOM && try_move(p, i)) {
            i++;
        } else if (base_of_move(p, i, 0) == GGRT_NO_ROOM || state->failures == MOST_FAILURES ||
                   !is_patient(p)) {
            if (!give_up_move(p, i++)) return false;
        } else {
            const uint32_t next = state->failures++ >= PATIENCE - 2 ? free_shut_rooms(p, i) : i;
            i = next < i ? next : retreat(p, i);
        }
    }
    for (uint32_t i = 0; i < p->draft->map.passage_count; i++)
        if (!canvas->corridors[i].length) ggrt_join_rooms(canvas, 2 * i, LONGEST_SHORTCUT);
    return !ggrt_failed(p->draft->run);
}

/* Sets the frame, and returns the side of a canvas that leaves plenty of ground round it. */
static int64_t measure_ground(placement *p) {
    const ggrt_map_draft *draft = p->draft;
    uint64_t area = 0;
    int32_t largest = 0, furthest = 0;
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        const ggrt_form *form = &draft->plan->forms[i];
        area += (uint64_t)(form->width + 3) * (uint64_t)(form->height + 3);
        largest = ggrt_larger(largest, ggrt_larger(form->width, form->height));
        furthest = ggrt_larger(furthest, ggrt_larger(form->anchor_x, form->anchor_y));
    }
    const int32_t side = ggrt_whole_root(area);
    p->placer.frame_width = side * 21 / 16;
    p->placer.frame_height = side * 15 / 16;
    return (int64_t)furthest + (side > 2000 ? 2 : 3) * (int64_t)side + largest + 40;
}

/* One try from start to end, on a canvas that is doubled until it is large enough. */
static bool try_placement(placement *p, uint64_t seed, int64_t side) {
    ggrt_map_draft *draft = p->draft;
    for (const size_t kept = draft->blocks_taken;; side *= 2) {
        draft->blocks_taken = kept;
        if (!ggrt_open_canvas(p->placer.canvas, draft, side, side)) return false;
        memset(p->states, 0, p->move_count * sizeof *p->states);
        p->guarded_count = 0;
        p->placer.stream.state = seed;
        stake_claims(p);
        if (put_anchored_rooms(p) && make_all_moves(p)) return true;
        if (ggrt_failed(draft->run)) return false;
    }
}

/* Less is better: stairs, then the ground that it covers, its shape and its corridors. */
static int64_t judge_placement(const ggrt_canvas *canvas, uint32_t stairs) {
    const ggrt_box *used = &canvas->now.used;
    const int64_t width = used->right - used->left, height = used->bottom - used->top;
    int64_t cost =
        ((int64_t)stairs << 40) + (2 * width + 3 * height) * (2 * width + 3 * height) / 24;
    for (uint32_t i = 0; i < canvas->draft->map.passage_count; i++) {
        const int64_t length = canvas->corridors[i].length;
        cost += 4 * length + length * length;
    }
    return cost;
}

/* Tries while there is work to spare, and more if there are stairs that the graph does not force.
 * The best try is then made again. */
static bool place_best(placement *p, uint32_t forced_stairs) {
    ggrt_canvas *canvas = p->placer.canvas;
    ggrt_stream seeds = ggrt_map_stream(p->draft, "/map/layout");
    const size_t kept = p->draft->blocks_taken;
    const int64_t side = measure_ground(p);
    int64_t least = INT64_MAX, work = 0;
    uint64_t seed = 0, best = 0;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const bool is_flat = least >> 40 <= forced_stairs;
        if (work > (is_flat ? (int64_t)WORK_FOR_BETTER : p->budget)) break;
        p->draft->blocks_taken = kept;
        seed = ggrt_next(&seeds);
        if (!try_placement(p, seed, side)) return false;
        const int64_t cost = judge_placement(canvas, ggrt_count_stairs(canvas));
        if (cost < least) best = seed;
        if (cost < least) least = cost;
        work += canvas->work;
    }
    if (best == seed) return true;
    p->draft->blocks_taken = kept;
    return try_placement(p, best, side);
}

bool ggrt_place_rooms(ggrt_map_draft *draft, ggrt_canvas *canvas) {
    const uint32_t rooms = draft->map.room_count;
    ggrt_flat flat;
    placement p;
    memset(&p, 0, sizeof p);
    p.draft = draft;
    p.placer.canvas = canvas;
    for (uint32_t room = 0; room < rooms; room++) ggrt_grow_for_doors(draft, room);
    if (!ggrt_lay_flat(draft, &flat)) return false;
    p.moves = ggrt_order_moves(&flat, &p.move_count);
    p.states = GGRT_MAP_TAKE(draft, move_state, p.move_count);
    p.guarded = GGRT_MAP_TAKE(draft, uint32_t, p.move_count);
    p.lifeline = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    p.placer.outlooks = GGRT_MAP_TAKE(draft, ggrt_outlook, rooms);
    if (!p.placer.outlooks) return false;
    p.budget = WORK_FOR_A_MAP + (int64_t)WORK_FOR_A_MOVE * p.move_count;
    look_ahead(&p);
    uint32_t forced_stairs = 0;
    for (uint32_t i = 0; i < draft->map.passage_count; i++) forced_stairs += flat.is_cut[i];
    return place_best(&p, forced_stairs);
}
