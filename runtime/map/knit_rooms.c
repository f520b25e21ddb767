/* Where each knitted room goes, and the knitting from start to end: see Note [Knitting]. */
#include "map/knit.h"

enum {
    KNIT_MARGIN = 2,
    GROUND_FOR_THREADS = 120, /* the tiles that a room is likely to need beyond its own */
    FURTHEST_SHIFT = 192,     /* of a room, from the thread that leads to it */
    FINE_SHIFT = 16,          /* after each so many columns, one more is skipped between spots */

    /* Costs, which were tuned together for little ground and short corridors. */
    ROW_SOUTH = 44,
    LAST_ROOM_ROW_SOUTH = 18,
    TILE_OF_ENTRY = 14,
    COLUMN_PUSHED = 5,
    COLUMN_FROM_LOOP = 2, /* between a room and the next thread, if a loop will join them */
    KNIT_NOISE = 5,

    /* In columns and threads passed; and in the canvas's units. */
    KNITTING_FOR_A_ROOM = 1 << 14,
    TIDYING_FOR_A_PASSAGE = 1 << 8
};

typedef struct knitter {
    ggrt_knitting knitting;
    ggrt_knit_order order;
    const ggrt_flat *flat;
    ggrt_stream stream;
    int64_t budget;

    /* The room in hand. */
    ggrt_room *room;
    ggrt_doorways doorways;
    bool is_entered;
    uint32_t *ends; /* its entry, then those of its threads from west to east, then its stairs */
    ggrt_lead *leads;
    int32_t doors;
    int32_t west, east;     /* the outermost columns of its floor and leads, from its corner */
    uint32_t before, after; /* the other threads: those before the one, and from the other on */
    ggrt_knit_point from;   /* the tip of the thread that leads to it */
} knitter;

typedef struct knit_spot {
    int32_t x, side;
    int64_t cost;
} knit_spot;

static void list_knitted_ends(knitter *k, uint32_t room) {
    const ggrt_map_plan *plan = k->flat->draft->plan;
    k->doors = 0;
    if (!k->is_entered) k->ends[k->doors++] = GGRT_NO_END;
    for (uint32_t end = k->order.entries[room]; end != GGRT_NO_END;
         end = ggrt_next_end_around(&k->order, room, end))
        k->ends[k->doors++] = end;
    for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++)
        if (k->flat->is_cut[plan->ends[i] / 2]) k->ends[k->doors++] = plan->ends[i];
}

static bool leads_to_stairs(const knitter *k, int32_t door) {
    return door && k->flat->is_cut[k->ends[door] / 2];
}

static void fit_leads(knitter *k, int side) {
    ggrt_choose_leads(&k->doorways, side, k->doors, k->leads);
    k->west = 0;
    k->east = k->room->width - 1;
    for (int32_t i = 0; i < k->doors; i++) {
        ggrt_lead *lead = &k->leads[i];
        if (leads_to_stairs(k, i)) {
            lead->points[1].x = lead->points[0].x + ggrt_step_x(lead->side);
            lead->points[1].y = lead->points[0].y + ggrt_step_y(lead->side);
            lead->count = 2;
        }
        k->west = ggrt_lesser(k->west, ggrt_tip_of_lead(lead).x);
        k->east = ggrt_larger(k->east, ggrt_tip_of_lead(lead).x);
    }
}

/* The nth thread that stays on one side of the room, outwards; `step` is -1 for the west. */
static ggrt_thread *thread_aside(const knitter *k, int32_t step, uint32_t nth) {
    return &k->knitting.threads[step < 0 ? k->before - 1 - nth : k->after + nth];
}

static uint32_t threads_aside(const knitter *k, int32_t step) {
    return step < 0 ? k->before : k->knitting.thread_count - k->after;
}

/* How far that thread must be pushed, for the room's corner to be in column `x`. */
static int32_t push_needed(const knitter *k, int32_t x, int32_t step, uint32_t nth) {
    if (nth == threads_aside(k, step)) return 0;
    const int32_t edge = x + (step < 0 ? k->west : k->east);
    return GGRT_THREAD_GAP * (int32_t)(nth + 1) + step * (edge - thread_aside(k, step, nth)->x);
}

/* What a room does to the threads on one side of it. */
typedef struct knit_push {
    int64_t cost;
    int32_t passing; /* the threads that will pass north of it */
} knit_push;

static knit_push weigh_push(knitter *k, int32_t x, int32_t step) {
    const uint32_t *block_of = k->flat->block_of;
    const int32_t edge = step < 0 ? x : x + k->room->width - 1;
    knit_push push = {0, 0};
    uint32_t pushed = 0;
    for (int32_t columns; (columns = push_needed(k, x, step, pushed)) > 0; pushed++) {
        push.cost += (int64_t)COLUMN_PUSHED * columns;
        push.passing += step * (edge - thread_aside(k, step, pushed)->x) >= 0;
    }
    k->knitting.work += pushed;
    if (!pushed && threads_aside(k, step) &&
        block_of[thread_aside(k, step, 0)->end / 2] == block_of[k->ends[0] / 2])
        push.cost = (int64_t)COLUMN_FROM_LOOP * -push_needed(k, x, step, 0);
    return push;
}

/* About the row that the room would rest in. Each thread that passes it widens the ground that it
 * comes over; a room that overlooked that would never get past a steep step. */
static int32_t likely_row(const knitter *k, int32_t x, int32_t westward, int32_t eastward) {
    const ggrt_knit_point tip = ggrt_tip_of_lead(k->leads);
    const int32_t landing = x + tip.x, way = ggrt_apart(k->from.x, landing);
    const int32_t y = ggrt_ground_between(&k->knitting, x, x + k->room->width - 1);
    const int32_t passing = 1 + (k->from.x < landing ? eastward : westward);
    const int32_t behind = ggrt_lesser(GGRT_THREAD_GAP * passing, way);
    int32_t arrival = ggrt_ground_between(&k->knitting, landing,
                                          landing + (k->from.x < landing ? -behind : behind));
    if (way < GGRT_THREAD_GAP * (passing + 1)) arrival = ggrt_larger(k->from.y, way ? arrival : 0);
    if (k->leads->side == GGRT_NORTH) return ggrt_larger(y, arrival + (way ? GGRT_THREAD_GAP : 1));
    return ggrt_larger(y, arrival - tip.y);
}

static int64_t cost_of_knitting_at(knitter *k, int32_t x) {
    const ggrt_knit_point tip = ggrt_tip_of_lead(k->leads);
    const knit_push west = weigh_push(k, x, -1), east = weigh_push(k, x, 1);
    const int32_t y = likely_row(k, x, west.passing, east.passing);
    const int32_t entry = ggrt_apart(k->from.x, x + tip.x) + ggrt_apart(k->from.y, y + tip.y);
    return west.cost + east.cost + (k->doors > 1 ? ROW_SOUTH : LAST_ROOM_ROW_SOUTH) * y +
           TILE_OF_ENTRY * entry + ggrt_roll_below(&k->stream, KNIT_NOISE);
}

static void find_knit_spot(knitter *k, int side, knit_spot *best) {
    fit_leads(k, side);
    const int32_t least = KNIT_MARGIN + GGRT_THREAD_GAP * (int32_t)threads_aside(k, -1) - k->west;
    const int32_t most = k->knitting.width - 1 - KNIT_MARGIN -
                         GGRT_THREAD_GAP * (int32_t)threads_aside(k, 1) - k->east;
    const int32_t straight = k->from.x - ggrt_tip_of_lead(k->leads).x;
    const int32_t middle = ggrt_lesser(ggrt_larger(straight, least), most);
    for (int32_t step = -1; step <= 1; step += 2) {
        /* Its thread would have to pass it and turn back. */
        if (side == (step < 0 ? GGRT_WEST : GGRT_EAST)) continue;
        for (int32_t shift = 0; shift <= FURTHEST_SHIFT; shift += 1 + shift / FINE_SHIFT) {
            const int32_t x = middle + step * shift;
            if (x < least || x > most) break;
            const knit_spot spot = {x, side, cost_of_knitting_at(k, x)};
            if (spot.cost < best->cost) *best = spot;
        }
    }
}

/* The outermost goes first, and the others follow it over the ground. */
static void push_threads_aside(knitter *k, int32_t step) {
    uint32_t count = 0;
    while (push_needed(k, k->room->x, step, count) > 0) count++;
    while (count--) {
        ggrt_thread *thread = thread_aside(k, step, count);
        ggrt_shift_thread(&k->knitting, thread,
                          thread->x + step * push_needed(k, k->room->x, step, count));
    }
}

/* The first row in which the room and its leads touch nothing. The entry's own thread has cleared
 * the column that it lands in. */
static int32_t resting_row(const knitter *k) {
    const int32_t x = k->room->x;
    int32_t y = ggrt_ground_between(&k->knitting, x, x + k->room->width - 1);
    for (int32_t i = !k->is_entered; i < k->doors; i++) {
        const ggrt_lead *lead = &k->leads[i];
        const ggrt_knit_point tip = ggrt_tip_of_lead(lead);
        const int32_t start = lead->points[0].x;
        int32_t stop = tip.x;
        if (!i) {
            y = ggrt_larger(y, ggrt_tip_of_thread(&k->knitting, k->ends[0] ^ 1).y - tip.y);
            if (stop == start) continue;
            stop += stop < start ? 1 : -1;
        }
        y = ggrt_larger(y, ggrt_ground_between(&k->knitting, x + start, x + stop) - tip.y);
    }
    return y;
}

/* Puts the room's threads in the place of its entry's. */
static void hang_threads(knitter *k) {
    ggrt_knitting *knitting = &k->knitting;
    uint32_t count = 0;
    for (int32_t i = 1; i < k->doors; i++) count += !leads_to_stairs(k, i);
    memmove(knitting->threads + k->before + count, knitting->threads + k->after,
            threads_aside(k, 1) * sizeof *knitting->threads);
    knitting->thread_count = k->before + count + threads_aside(k, 1);
    ggrt_thread *hung = knitting->threads + k->before;
    for (int32_t i = !k->is_entered; i < k->doors; i++) {
        const ggrt_knit_point tip = ggrt_tip_of_lead(&k->leads[i]);
        const ggrt_thread thread = {k->room->x + tip.x, k->ends[i]};
        ggrt_start_thread(knitting, thread.end, &k->leads[i]);
        if (!i)
            ggrt_finish_thread(knitting, thread.end ^ 1, k->room->y + tip.y);
        else if (leads_to_stairs(k, i))
            ggrt_finish_thread(knitting, thread.end, 0);
        else
            *hung++ = thread;
    }
    ggrt_tie_threads(knitting, k->before, k->before + count);
}

/* Its cost is INT64_MAX if the threads leave no columns for the room. */
static knit_spot choose_knit_spot(knitter *k) {
    const ggrt_knitting *knitting = &k->knitting;
    knit_spot best = {0, 0, INT64_MAX};
    k->before = k->after = 0;
    if (!k->is_entered) {
        find_knit_spot(k, GGRT_NO_ENTRY, &best);
        return best;
    }
    while (knitting->threads[k->before].end != (k->ends[0] ^ 1)) k->before++;
    k->after = k->before + 1;
    k->from = ggrt_tip_of_thread(knitting, k->ends[0] ^ 1);
    for (int side = 0; side < 4; side++)
        if (ggrt_can_enter(&k->doorways, side, k->doors)) find_knit_spot(k, side, &best);
    return best;
}

static bool knit_room(knitter *k, uint32_t index) {
    ggrt_knitting *knitting = &k->knitting;
    ggrt_map_draft *draft = knitting->draft;
    ggrt_room *room = k->room = &draft->rooms[index];
    k->is_entered = !k->order.is_root[index];
    list_knitted_ends(k, index);
    ggrt_turn_room(draft, index, ggrt_random_turn(&draft->plan->forms[index], &k->stream));
    ggrt_list_doorways(&k->doorways, room, &draft->plan->forms[index]);
    if (k->doorways.count < k->doors - !k->is_entered) return false;
    const knit_spot spot = choose_knit_spot(k);
    if (spot.cost == INT64_MAX) return false;
    fit_leads(k, spot.side);
    room->x = spot.x;
    push_threads_aside(k, -1);
    push_threads_aside(k, 1);
    if (k->is_entered)
        ggrt_shift_thread(knitting, &knitting->threads[k->before],
                          room->x + ggrt_tip_of_lead(k->leads).x);
    room->y = resting_row(k);
    ggrt_cover_ground(knitting, room->x, room->x + room->width - 1, room->y + room->height - 1);
    hang_threads(k);
    /* The next component starts near by. */
    k->from.x = room->x;
    k->from.y = 0;
    knitting->work += knitting->thread_count;
    return room->y < GGRT_MAX_MAP_SIDE;
}

/* Returns the height of the ground that it covers; or 0 if it is too narrow, or work runs out. */
static int32_t knit_to_width(knitter *k, int32_t width) {
    ggrt_knitting *knitting = &k->knitting;
    knitting->width = width;
    knitting->thread_count = 0;
    knitting->knot_count = 1;
    for (int32_t x = 0; x < width; x++) knitting->ground[x] = KNIT_MARGIN;
    k->from.x = width / 2;
    k->from.y = 0;
    for (uint32_t i = 0; i < knitting->draft->map.room_count; i++)
        if (knitting->work > k->budget || ggrt_stopped(knitting->draft->run) ||
            !knit_room(k, k->order.rooms[i]))
            return 0;
    return ggrt_ground_between(knitting, 0, width - 1) + KNIT_MARGIN;
}

static bool put_knitting(const ggrt_knitting *knitting, ggrt_canvas *canvas, int32_t height) {
    ggrt_map_draft *draft = knitting->draft;
    const uint32_t passages = draft->map.passage_count;
    if (height > GGRT_MAX_MAP_SIDE || height * knitting->width > GGRT_MAX_MAP_TILES ||
        !ggrt_open_canvas(canvas, draft, knitting->width, height))
        return false;
    for (uint32_t room = 0; room < draft->map.room_count; room++)
        if (!ggrt_put_room(canvas, room)) return false;
    for (uint32_t i = 0; i < passages; i++)
        if (!ggrt_put_threads(knitting, canvas, i)) return false;
    /* Threads that were pushed to and fro have left detours. */
    const int64_t budget = (int64_t)TIDYING_FOR_A_PASSAGE * passages;
    for (uint32_t i = 0; i < passages && canvas->work < budget && !ggrt_stopped(draft->run); i++)
        ggrt_straighten_corridor(canvas, i);
    return !ggrt_stopped(draft->run);
}

bool ggrt_knit(ggrt_canvas *canvas, const ggrt_flat *flat, const ggrt_form *own_forms,
               uint64_t seed) {
    ggrt_map_draft *draft = flat->draft;
    const size_t ends = 2 * (size_t)draft->map.passage_count;
    int32_t longest = 0;
    uint64_t area = 0;
    knitter k;
    memset(&k, 0, sizeof k);
    k.knitting.draft = draft;
    k.flat = flat;
    k.stream.state = seed;
    k.budget = (int64_t)KNITTING_FOR_A_ROOM * draft->map.room_count;
    for (uint32_t room = 0; room < draft->map.room_count; room++) {
        const ggrt_form form = draft->plan->forms[room] = own_forms[room];
        longest = ggrt_larger(longest, ggrt_larger(form.width, form.height));
        area += (uint64_t)(form.width + 3) * (uint64_t)(form.height + 3) + GROUND_FOR_THREADS;
    }
    if (!ggrt_order_knitting(&k.order, flat, &k.stream)) return false;
    k.knitting.ground = GGRT_MAP_TAKE(draft, int32_t, GGRT_MAX_MAP_SIDE);
    k.knitting.threads = GGRT_MAP_TAKE(draft, ggrt_thread, ends);
    k.knitting.tips = GGRT_MAP_TAKE(draft, uint32_t, ends);
    k.ends = GGRT_MAP_TAKE(draft, uint32_t, ends + 1);
    k.leads = GGRT_MAP_TAKE(draft, ggrt_lead, 2 * (size_t)longest + 3);
    k.doorways.places = GGRT_MAP_TAKE(draft, ggrt_lead, 2 * (size_t)longest + 2);
    if (!k.doorways.places || !GGRT_GROW(draft->run, k.knitting.knots, k.knitting.knot_capacity, 1))
        return false;
    memset(k.knitting.knots, 0, sizeof *k.knitting.knots);
    int32_t height = 0;
    for (int32_t width = ggrt_whole_root(area) + 4 * longest; !height && width <= GGRT_MAX_MAP_SIDE;
         width *= 2)
        height = knit_to_width(&k, width);
    const bool is_put = height && put_knitting(&k.knitting, canvas, height);
    GGRT_RELEASE(draft->run, k.knitting.knots);
    return is_put;
}
