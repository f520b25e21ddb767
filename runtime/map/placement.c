/* The method "placement": makes the moves in order, and goes back when one cannot be made.
 *
 * A move first asks for short corridors. Each time that it fails, some of the moves near it are
 * taken back and made again, and in time it asks for less. That packs most graphs tightly, but may
 * get stuck. The graph is then drawn by ortho.h's method, which is looser but cannot. Only where
 * that is of no use, as with anchors, does a move that is stuck get stairs.
 *
 * The ground and the work that such a drawing takes grow much faster than its rooms. So a large
 * graph is first tried with corridors of any length, and then knitted by knit.h's method. */
#include "map/placement.h"

#include "map/knit.h"
#include "map/ortho.h"

enum {
    SHORT_CORRIDOR = 8,
    FAIR_CORRIDOR = 16,    /* at most, while the graph might still be drawn instead */
    LONGEST_SHORTCUT = 30, /* for a passage that was given up */
    FREE_FAILURES = 3,     /* of a move, before it asks for less */
    FAILURES_TO_DOUBLE = 4,
    NEARBY = 10,
    LONGEST_RETREAT = 18,
    FIRST_RESTART = 6, /* moves that are taken back when retreats have not helped */
    MOST_RESTARTS = 6,
    SHORT_WAIT = 3, /* in moves */
    MOST_TRIES = 12,

    /* Pulling a large map together costs more failures than it is worth. */
    STRONG_PULL = 16,
    WEAK_PULL = 4,
    MOVES_OF_A_LARGE_MAP = 400,

    ROOMS_WORTH_KNITTING = 500,
    ROOMS_PAST_DRAWING = 4000,     /* of a bushy graph, whose drawing would be far too loose */
    MOVES_FOR_ONE_GIVEN_UP = 1024, /* so few can often be joined in the end, with no stairs */
    SPARSE_GROUND = 6,             /* times what the rooms need: a drawing may then do better */

    /* In the canvas's units of work. */
    WORK_FOR_A_MAP = 1 << 12,
    WORK_FOR_ANCHORS = 1 << 19,
    WORK_FOR_BETTER = 9000 /* more tries at a small map, to keep the best */
};

typedef enum placement_way {
    BY_MOVES,
    BY_LONG_MOVES,
    BY_KNITTING,
    BY_DRAWING,
    BY_MOVES_AND_STAIRS
} placement_way;

typedef struct placement_try {
    placement_way way;
    uint64_t seed;
    int32_t pull;
    int64_t cost;
    bool is_loose; /* its corridors are long */
    bool is_poor;  /* it covers much ground, or has stairs that it need not */
} placement_try;

typedef struct move_state {
    ggrt_canvas_mark before;
    uint8_t failures;
    uint8_t restarts; /* from well before it */
} move_state;

typedef struct placement {
    ggrt_placer placer;
    ggrt_map_draft *draft;
    const ggrt_move *moves;
    uint32_t move_count;
    move_state *states;
    uint32_t *block_ends;   /* by room: the last move of the block that it is placed with */
    uint32_t *block_starts; /* by move: if it is the last of a block, the first; else itself */
    ggrt_flat *flat;
    uint32_t
        crowded_until; /* the move before which rooms are not pulled together, as that has failed */
    int32_t pull;
    ggrt_form *own_forms;
    uint64_t area;          /* that the rooms need */
    int64_t side;           /* of a canvas */
    int64_t budget;         /* of one try */
    size_t placed_blocks;   /* that the last try had taken */
    uint32_t most_given_up; /* of the moves of one try */
    bool is_stuck;
} placement;

/* The rooms that a move starts from: its first and second, or GGRT_NO_ROOM. */
static uint32_t base_of_move(const placement *p, uint32_t index, int which) {
    const ggrt_move *move = &p->moves[index];
    uint32_t end = which ? move->toward : move->from;
    if (!which && move->room == GGRT_NO_ROOM) end = ggrt_closing_end(move) ^ 1;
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
        if (ggrt_closing_end(move) == GGRT_NO_END) continue;
        outlooks[move->partner].rooms += 1;
        pass_on_outlook(&outlooks[move->partner], own);
    }
}

static bool find_block_spans(placement *p, const ggrt_flat *flat) {
    uint32_t *firsts = GGRT_MAP_TAKE(p->draft, uint32_t, flat->block_count);
    uint32_t *lasts = GGRT_MAP_TAKE(p->draft, uint32_t, flat->block_count);
    if (!lasts) return false;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < p->move_count; i++) {
            const ggrt_move *move = &p->moves[i];
            const uint32_t end = move->from == GGRT_NO_END ? move->toward : move->from;
            p->block_starts[i] = i;
            if (end == GGRT_NO_END) continue;
            const uint32_t block = flat->block_of[end / 2];
            if (!firsts[block]) firsts[block] = i;
            if (!pass) lasts[block] = i;
            if (lasts[block] == i) p->block_starts[i] = firsts[block];
            if (move->room != GGRT_NO_ROOM) p->block_ends[move->room] = lasts[block];
        }
    }
    return true;
}

/* A porch reaches out once its room's block is whole, as far as the moves before its own may build.
 */
static void stake_claims(const placement *p) {
    ggrt_porch *porches = p->placer.canvas->porches;
    for (uint32_t i = 0; i < p->move_count; i++) {
        const ggrt_move *move = &p->moves[i];
        if (move->hops == 1) porches[move->toward].claim = 4;
        if (move->from == GGRT_NO_END) continue;
        ggrt_porch *porch = &porches[move->from];
        const int32_t need = ggrt_whole_root(p->placer.outlooks[move->room].rooms);
        porch->claim = (uint8_t)(4 + 2 * ggrt_lesser(need, 6));
        const uint32_t base = base_of_move(p, i, 0);
        porch->reach_after = p->block_ends[base];
        if (porch->reach_after && i > porch->reach_after + SHORT_WAIT &&
            (!move->hops || move->partner == base))
            porch->reach =
                (uint16_t)ggrt_lesser(8 * ggrt_whole_root(i - porch->reach_after), 7 + 7 * need);
    }
}

/* After the last move of a block, its rooms' porches reach out. */
static void reach_out(const placement *p, uint32_t index) {
    ggrt_canvas *canvas = p->placer.canvas;
    const ggrt_map_plan *plan = p->draft->plan;
    for (uint32_t i = p->block_starts[index]; i < index; i++) {
        const uint32_t room = p->moves[i].room;
        const ggrt_canvas_mark before = canvas->now;
        if (room == GGRT_NO_ROOM || p->block_ends[room] != index) continue;
        if (!ggrt_lift_porches(canvas, plan->ends[plan->first_end[room]]) ||
            !ggrt_lay_porches(canvas, room))
            ggrt_undo_canvas(canvas, before);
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

static int32_t longest_corridor(const placement *p, uint32_t index) {
    const int failures = ggrt_larger(0, p->states[index].failures - FREE_FAILURES);
    const int32_t base = SHORT_CORRIDOR << ggrt_lesser(failures / FAILURES_TO_DOUBLE, 12);
    return base + base * (failures % FAILURES_TO_DOUBLE) / FAILURES_TO_DOUBLE;
}

/* A room that has waited may have to go as far as its porch reached. */
static int32_t last_resort(const placement *p, const ggrt_move *move) {
    if (p->most_given_up) return is_patient(p) ? GGRT_ANY_LENGTH / 2 : LONGEST_SHORTCUT;
    return FAIR_CORRIDOR +
           (move->from == GGRT_NO_END ? 0 : p->placer.canvas->porches[move->from].reach);
}

/* Takes back the latest moves that built near a move's rooms. Returns the next move. */
static uint32_t retreat(placement *p, uint32_t index) {
    const ggrt_room *rooms = p->draft->rooms;
    const uint32_t bases[2] = {base_of_move(p, index, 0), base_of_move(p, index, 1)};
    int32_t wanted =
        1 + ggrt_roll_below(&p->placer.stream, 1 + ggrt_lesser(p->states[index].failures, 10));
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
    const ggrt_move *move = &p->moves[index];
    const ggrt_move alone = {move->room, move->from, GGRT_NO_END, GGRT_NO_ROOM, 0};
    if (move->room == GGRT_NO_ROOM || p->placer.canvas->is_placed[move->room]) return true;
    return (move->from != GGRT_NO_END && ggrt_make_move(&p->placer, &alone, LONGEST_SHORTCUT)) ||
           ggrt_place_apart(&p->placer, move->room, base_of_move(p, index, 0));
}

/* Takes back many moves, twice as many each time, and forgets their failures. Returns the next. */
static uint32_t start_over_before(placement *p, uint32_t index) {
    const uint32_t span = (uint32_t)FIRST_RESTART << p->states[index].restarts++;
    const uint32_t next = index > span ? index - span : 0;
    ggrt_undo_canvas(p->placer.canvas, p->states[next].before);
    for (uint32_t i = next; i < p->move_count && i < index + span; i++) p->states[i].failures = 0;
    p->crowded_until = index + span / 2;
    return next;
}

/* Returns the move to make next, which is the same one if it is stuck. */
static uint32_t try_move(placement *p, uint32_t index) {
    move_state *state = &p->states[index];
    const int32_t longest = last_resort(p, &p->moves[index]);
    for (;;) {
        const int32_t most = longest_corridor(p, index);
        if (ggrt_make_move(&p->placer, &p->moves[index], ggrt_lesser(most, longest))) break;
        if (most >= longest && !p->most_given_up && is_patient(p) &&
            state->restarts < MOST_RESTARTS)
            return start_over_before(p, index);
        if (most >= longest || !(is_patient(p) || p->most_given_up) || ggrt_stopped(p->draft->run))
            return index;
        state->failures++;
        const uint32_t next = is_patient(p) ? retreat(p, index) : index;
        if (next < index) return next;
        /* With nothing changed, only a longer corridor can help. */
        state->failures = (uint8_t)(state->failures + 3);
    }
    reach_out(p, index);
    return index + 1;
}

/* False if it is stuck, the canvas is too small, or the run has failed. */
static bool make_all_moves(placement *p) {
    ggrt_canvas *canvas = p->placer.canvas;
    for (uint32_t i = 0, given_up = 0; i < p->move_count;) {
        const bool is_root = base_of_move(p, i, 0) == GGRT_NO_ROOM;
        p->states[i].before = canvas->now;
        canvas->clock = i;
        p->placer.pull = i < p->crowded_until ? 0 : p->pull;
        const uint32_t next = is_root ? i : try_move(p, i);
        p->is_stuck = next == i && !is_root && given_up++ == p->most_given_up;
        if (p->is_stuck || ggrt_stopped(p->draft->run) || (next == i && !give_up_move(p, i)))
            return false;
        i = next == i ? i + 1 : next;
    }
    return true;
}

/* Sets the frame, and returns the side of a canvas that leaves plenty of ground round it. */
static int64_t measure_ground(placement *p) {
    const ggrt_map_draft *draft = p->draft;
    int32_t largest = 0, furthest = 0;
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        const ggrt_form *form = &draft->plan->forms[i];
        p->area += (uint64_t)(form->width + 3) * (uint64_t)(form->height + 3);
        largest = ggrt_larger(largest, ggrt_larger(form->width, form->height));
        furthest = ggrt_larger(furthest, ggrt_larger(form->anchor_x, form->anchor_y));
    }
    const int32_t side = ggrt_whole_root(p->area);
    p->placer.frame_width = side * 21 / 16;
    p->placer.frame_height = side * 15 / 16;
    const int64_t least = (int64_t)furthest + side + largest / 4 + 40,
                  plenty = least + 2 * (int64_t)side + largest;
    const int32_t most = ggrt_whole_root(GGRT_MAX_MAP_TILES);
    return plenty <= most ? plenty : least < most ? most : least;
}

/* On a canvas that is doubled until it is large enough. */
static bool place_by_moves(placement *p, uint64_t seed) {
    ggrt_map_draft *draft = p->draft;
    const size_t kept = draft->blocks_taken;
    for (uint32_t room = 0; room < draft->map.room_count; room++) {
        draft->plan->forms[room] = p->own_forms[room];
        ggrt_turn_room(draft, room, p->own_forms[room].turn);
    }
    p->is_stuck = false;
    for (int64_t side = p->side; !p->is_stuck; side *= 2) {
        draft->blocks_taken = kept;
        if (!ggrt_open_canvas(p->placer.canvas, draft, side, side)) return false;
        memset(p->states, 0, p->move_count * sizeof *p->states);
        p->placer.stream.state = seed;
        p->crowded_until = 0;
        stake_claims(p);
        if (put_anchored_rooms(p) && make_all_moves(p)) return true;
    }
    return false;
}

/* Less is better: stairs, then the ground that it covers, its shape and its corridors. */
static int64_t judge_placement(const ggrt_canvas *canvas) {
    const ggrt_box *used = &canvas->now.used;
    const int64_t girth = 2 * (used->right - used->left) + 3 * (used->bottom - used->top);
    int64_t cost = ((int64_t)ggrt_count_stairs(canvas) << 40) + girth * girth / 24;
    for (uint32_t i = 0; i < canvas->draft->map.passage_count; i++) {
        const int64_t length = canvas->corridors[i].length;
        cost += length * (4 + ggrt_lesser((int32_t)length, 60));
    }
    return cost;
}

static bool is_placement_poor(const placement *p) {
    const ggrt_canvas *canvas = p->placer.canvas;
    const ggrt_box *used = &canvas->now.used;
    for (uint32_t i = 0; i < p->draft->map.passage_count; i++)
        if (!canvas->corridors[i].length && !p->flat->is_cut[i]) return true;
    return (int64_t)(used->right - used->left) * (used->bottom - used->top) >
           SPARSE_GROUND * (int64_t)p->area;
}

static bool place_one_way(placement *p, placement_way way, uint64_t seed) {
    if (way == BY_KNITTING) return ggrt_knit(p->placer.canvas, p->flat, p->own_forms, seed);
    if (way == BY_DRAWING) return ggrt_draw_ortho(p->placer.canvas, p->flat, p->own_forms, seed);
    p->most_given_up = way == BY_MOVES        ? 0
                       : way == BY_LONG_MOVES ? 2 + p->move_count / MOVES_FOR_ONE_GIVEN_UP
                                              : UINT32_MAX;
    return place_by_moves(p, seed);
}

/* One try from start to end. Its cost is INT64_MAX if it fails. */
static void try_placement(placement *p, placement_try *attempt) {
    ggrt_canvas *canvas = p->placer.canvas;
    const size_t kept = p->draft->blocks_taken;
    p->pull = attempt->pull;
    attempt->cost = INT64_MAX;
    if (place_one_way(p, attempt->way, attempt->seed)) {
        for (uint32_t i = 0; i < p->draft->map.passage_count; i++)
            ggrt_join_rooms(canvas, 2 * i, LONGEST_SHORTCUT);
        attempt->cost = judge_placement(canvas);
        attempt->is_loose = canvas->now.trail > 4 * (size_t)p->draft->map.passage_count;
        attempt->is_poor = is_placement_poor(p);
    }
    p->placed_blocks = p->draft->blocks_taken;
    p->draft->blocks_taken = kept;
}

/* Tries one way while there is work to spare, and for longer while it has found nothing. Returns
 * whether the canvas holds the best so far. */
static bool try_way(placement *p, placement_way way, ggrt_stream *seeds, placement_try *best) {
    const int32_t moves = (int32_t)p->move_count;
    const int64_t for_better =
        way == BY_MOVES ? WORK_FOR_BETTER : 20 * ggrt_lesser(moves, 500) * ggrt_lesser(moves, 100);
    int32_t pull = moves > MOVES_OF_A_LARGE_MAP ? WEAK_PULL : STRONG_PULL;
    bool is_best = false;
    int64_t work = 0;
    for (int tries = 0; tries < MOST_TRIES && !ggrt_failed(p->draft->run); tries++) {
        placement_try attempt = {way, ggrt_next(seeds), pull, 0, false, false};
        try_placement(p, &attempt);
        is_best = attempt.cost < best->cost;
        if (is_best) *best = attempt;
        work += p->placer.canvas->work;
        if (attempt.cost == INT64_MAX) pull /= 3;
        if (way == BY_KNITTING ||
            (best->cost == INT64_MAX ? way != BY_MOVES || work > p->budget * 3 / 2
                                     : work > for_better))
            break;
    }
    return is_best;
}

/* Else one web of loops is much of it, and a drawing may suit that best. */
static bool is_graph_bushy(const ggrt_flat *flat) {
    for (uint32_t i = 0; i < flat->block_count; i++)
        if (flat->blocks[i].count > flat->draft->map.passage_count / 4) return false;
    return true;
}

/* For a graph that short moves have packed loosely or not at all. Returns as try_way does. */
static bool try_looser_ways(placement *p, ggrt_stream *seeds, placement_try *best) {
    ggrt_find_middle_room(p->flat);
    if (!ggrt_redraw_flat(p->flat)) return false;
    if (best->cost == INT64_MAX && p->draft->map.room_count >= ROOMS_WORTH_KNITTING) {
        /* Long moves get the seeds of the last resort, which then has nothing better to find. */
        ggrt_stream for_knitting = *seeds, for_moves = *seeds;
        ggrt_next(&for_moves);
        bool is_on_canvas = try_way(p, BY_LONG_MOVES, &for_moves, best);
        if (best->is_poor) is_on_canvas = try_way(p, BY_KNITTING, &for_knitting, best);
        const bool is_past_drawing =
            best->way == BY_KNITTING && p->draft->map.room_count >= ROOMS_PAST_DRAWING;
        if ((!best->is_poor || is_past_drawing) && is_graph_bushy(p->flat)) return is_on_canvas;
    }
    return try_way(p, BY_DRAWING, seeds, best);
}

static bool place_best(placement *p) {
    ggrt_stream seeds = ggrt_map_stream(p->draft, "/map/layout");
    placement_try best = {BY_MOVES, 0, 0, INT64_MAX, true, true};
    bool is_on_canvas = false;
    if (!p->draft->plan->has_anchors) {
        is_on_canvas = try_way(p, BY_MOVES, &seeds, &best);
        if (best.is_loose) is_on_canvas = try_looser_ways(p, &seeds, &best);
    }
    if (best.cost == INT64_MAX) is_on_canvas = try_way(p, BY_MOVES_AND_STAIRS, &seeds, &best);
    if (!is_on_canvas && !ggrt_failed(p->draft->run)) try_placement(p, &best);
    p->draft->blocks_taken = p->placed_blocks;
    return !ggrt_failed(p->draft->run);
}

bool ggrt_place_rooms(ggrt_map_draft *draft, ggrt_canvas *canvas) {
    const uint32_t rooms = draft->map.room_count;
    ggrt_flat flat;
    placement p;
    memset(&p, 0, sizeof p);
    p.draft = draft;
    p.flat = &flat;
    p.placer.canvas = canvas;
    canvas->work = 0;
    for (uint32_t room = 0; room < rooms; room++) ggrt_grow_for_doors(draft, room);
    if (!ggrt_lay_flat(draft, &flat)) return false;
    p.moves = ggrt_order_moves(&flat, &p.move_count);
    p.states = GGRT_MAP_TAKE(draft, move_state, p.move_count);
    p.block_starts = GGRT_MAP_TAKE(draft, uint32_t, p.move_count);
    p.block_ends = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    p.own_forms = GGRT_MAP_TAKE(draft, ggrt_form, rooms);
    p.placer.outlooks = GGRT_MAP_TAKE(draft, ggrt_outlook, rooms);
    if (!p.placer.outlooks || !find_block_spans(&p, &flat)) return false;
    memcpy(p.own_forms, draft->plan->forms, rooms * sizeof *p.own_forms);
    p.budget = WORK_FOR_A_MAP +
               (int64_t)(300 + 5 * ggrt_lesser((int32_t)p.move_count, 240)) * p.move_count;
    if (draft->plan->has_anchors) p.budget += WORK_FOR_ANCHORS;
    p.side = measure_ground(&p);
    look_ahead(&p);
    return place_best(&p);
}
