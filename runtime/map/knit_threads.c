/* The threads of a knitting, and the ground that they are laid on: see Note [Knitting]. */
#include "map/knit.h"

/* A thread follows the ground northwards only into a hollow that is this wide, or that it ends in.
 */
enum { NARROWEST_HOLLOW = 12 };

int32_t ggrt_ground_between(const ggrt_knitting *knitting, int32_t from, int32_t to) {
    int32_t y = 0;
    for (int32_t x = ggrt_lesser(from, to); x <= ggrt_larger(from, to); x++)
        y = ggrt_larger(y, knitting->ground[x]);
    return y;
}

void ggrt_cover_ground(ggrt_knitting *knitting, int32_t from, int32_t to, int32_t y) {
    for (int32_t x = ggrt_lesser(from, to) - 1; x <= ggrt_larger(from, to) + 1; x++)
        knitting->ground[x] = ggrt_larger(knitting->ground[x], y + GGRT_THREAD_GAP);
    knitting->work += 1 + ggrt_apart(from, to);
}

static int32_t step_towards(int32_t from, int32_t to) {
    return (to > from) - (to < from);
}

/* With no memory the thread stays as it is, and the run has failed. */
static void add_knot(ggrt_knitting *knitting, uint32_t end, int32_t x, int32_t y) {
    const ggrt_knot knot = {{x, y}, knitting->tips[end]};
    const ggrt_knit_point tip = ggrt_tip_of_thread(knitting, end);
    if ((tip.x == x && tip.y == y) || !GGRT_GROW(knitting->draft->run, knitting->knots,
                                                 knitting->knot_capacity, knitting->knot_count + 1))
        return;
    knitting->tips[end] = (uint32_t)knitting->knot_count;
    knitting->knots[knitting->knot_count++] = knot;
}

/* Makes ground of a thread from its knot `first` on. The tip is left out, so that the thread can
 * go on from it without stepping round itself; its column keeps all else away. */
static void settle_thread(ggrt_knitting *knitting, uint32_t end, uint32_t first) {
    for (const ggrt_knot *knot = &knitting->knots[knitting->tips[end]];
         knot->before && knot != &knitting->knots[first]; knot = &knitting->knots[knot->before]) {
        const ggrt_knit_point from = knitting->knots[knot->before].at;
        ggrt_cover_ground(knitting, from.x, knot->at.x - step_towards(from.x, knot->at.x), from.y);
    }
}

void ggrt_start_thread(ggrt_knitting *knitting, uint32_t end, const ggrt_lead *lead) {
    const ggrt_room *room = &knitting->draft->rooms[ggrt_room_at_end(knitting->draft, end)];
    knitting->tips[end] = 0;
    for (int i = 0; i < lead->count; i++)
        add_knot(knitting, end, room->x + lead->points[i].x, room->y + lead->points[i].y);
    settle_thread(knitting, end, 0);
}

void ggrt_shift_thread(ggrt_knitting *knitting, ggrt_thread *thread, int32_t x) {
    const uint32_t end = thread->end, first = knitting->tips[end];
    const int32_t step = step_towards(thread->x, x);
    int32_t y = ggrt_tip_of_thread(knitting, end).y, last_turn = thread->x;
    for (int32_t at = thread->x; at != x; at += step) {
        int32_t wanted = ggrt_larger(y, knitting->ground[at + step]);
        if (ggrt_apart(at, last_turn) >= GGRT_THREAD_GAP && ggrt_apart(at, x) >= GGRT_THREAD_GAP) {
            const int32_t ahead = ggrt_lesser(ggrt_apart(at, x), NARROWEST_HOLLOW);
            const int32_t hollow = ggrt_ground_between(knitting, at, at + step * ahead);
            if (hollow + GGRT_THREAD_GAP <= y) wanted = hollow;
        }
        if (wanted == y) continue;
        add_knot(knitting, end, at, y);
        add_knot(knitting, end, at, wanted);
        y = wanted;
        last_turn = at;
    }
    add_knot(knitting, end, x, y);
    settle_thread(knitting, end, first);
    thread->x = x;
}

void ggrt_finish_thread(ggrt_knitting *knitting, uint32_t end, int32_t y) {
    const ggrt_knit_point tip = ggrt_tip_of_thread(knitting, end);
    if (ggrt_failed(knitting->draft->run)) return;
    add_knot(knitting, end, tip.x, ggrt_larger(tip.y, y));
    ggrt_cover_ground(knitting, tip.x, tip.x, ggrt_larger(tip.y, y));
}

void ggrt_tie_threads(ggrt_knitting *knitting, uint32_t first, uint32_t last) {
    ggrt_thread *threads = knitting->threads;
    uint32_t kept = first, next = first;
    for (; next < knitting->thread_count; next++) {
        const ggrt_thread east = threads[next];
        if (!kept || threads[kept - 1].end != (east.end ^ 1)) {
            if (next > last) break;
            threads[kept++] = east;
            continue;
        }
        ggrt_finish_thread(knitting, east.end, 0);
        ggrt_shift_thread(knitting, &threads[--kept], east.x);
        ggrt_finish_thread(knitting, east.end, ggrt_tip_of_thread(knitting, east.end ^ 1).y);
        ggrt_finish_thread(knitting, east.end ^ 1, 0);
    }
    memmove(threads + kept, threads + next, (knitting->thread_count - next) * sizeof *threads);
    knitting->thread_count -= next - kept;
}

/* The steps from a thread's tip to its doorway. */
static uint32_t length_of_thread(const ggrt_knitting *knitting, uint32_t end) {
    int32_t length = 0;
    for (const ggrt_knot *knot = &knitting->knots[knitting->tips[end]]; knot->before;) {
        const ggrt_knit_point from = knot->at;
        knot = &knitting->knots[knot->before];
        length += ggrt_apart(from.x, knot->at.x) + ggrt_apart(from.y, knot->at.y);
    }
    return (uint32_t)length;
}

/* Writes a thread's cells from its tip, at `tile`, onwards or backwards. */
static void copy_thread(const ggrt_knitting *knitting, const ggrt_canvas *canvas, uint32_t end,
                        uint32_t *tile, int direction) {
    ggrt_knit_point at = ggrt_tip_of_thread(knitting, end);
    *tile = ggrt_canvas_cell(canvas, at.x, at.y);
    for (uint32_t i = knitting->tips[end]; i; i = knitting->knots[i].before) {
        const ggrt_knit_point to = knitting->knots[i].at;
        while (at.x != to.x || at.y != to.y) {
            at.x += step_towards(at.x, to.x);
            at.y += step_towards(at.y, to.y);
            tile += direction;
            *tile = ggrt_canvas_cell(canvas, at.x, at.y);
        }
    }
}

static bool put_thread_as_porch(const ggrt_knitting *knitting, ggrt_canvas *canvas, uint32_t end) {
    uint32_t cells[2] = {0, 0};
    int side = 0;
    copy_thread(knitting, canvas, end, cells + 1, -1);
    while (ggrt_canvas_step(canvas, cells[0], side, 1) != cells[1]) side++;
    return ggrt_put_porch(canvas, end, cells[0], side, 2);
}

bool ggrt_put_threads(const ggrt_knitting *knitting, ggrt_canvas *canvas, uint32_t passage) {
    const uint32_t end = 2 * passage;
    const ggrt_knit_point a = ggrt_tip_of_thread(knitting, end),
                          b = ggrt_tip_of_thread(knitting, end + 1);
    if (a.x != b.x || a.y != b.y)
        return put_thread_as_porch(knitting, canvas, end) &&
               put_thread_as_porch(knitting, canvas, end + 1);
    const uint32_t middle = length_of_thread(knitting, end);
    const uint32_t length = middle + 1 + length_of_thread(knitting, end + 1);
    uint32_t *tiles = ggrt_trail_room(canvas, length);
    if (!tiles) return false;
    copy_thread(knitting, canvas, end, tiles + middle, -1);
    copy_thread(knitting, canvas, end + 1, tiles + middle, 1);
    return ggrt_put_corridor(canvas, end, length);
}
