/* The method "bsp": a rectangle is cut in two, again and again, until each part holds one room.
 *
 * A placement says which rooms go on which side of each cut, and about where the cut lies. So rooms
 * that are joined stay near each other, and what lay flat mostly still does. */
#include "map/canvas.h"

enum {
    PARTITION_MARGIN = 8,
    MOST_GROWTH = 5,
    PARTITION_ROUNDS = 10,
    TIGHT_ROUNDS = 3,
    WIDEST_WHOLE = 2048
};

/* The parts are a tree in preorder: a part of n rooms and all within it are 2n - 1 parts. */
typedef struct space_part {
    uint32_t first, count; /* its rooms, in `order` */
    uint32_t low_count;    /* those to the west or north of its cut */
    int axis;
    int32_t cut;      /* in the placement */
    int32_t least[2]; /* its smallest width and height */
} space_part;

typedef struct space_partition {
    ggrt_map_draft *draft;
    ggrt_room *placed;
    ggrt_box placed_box;
    ggrt_keyed *order;
    space_part *parts;
    int32_t padding; /* the least ground between two rooms */
} space_partition;

static int32_t start_on_axis(const ggrt_room *room, int axis) {
    return axis ? room->y : room->x;
}

static int32_t stop_on_axis(const ggrt_room *room, int axis) {
    return axis ? room->y + room->height : room->x + room->width;
}

static bool sort_part(const space_partition *p, const space_part *part, int axis) {
    ggrt_keyed *order = p->order + part->first;
    for (uint32_t i = 0; i < part->count; i++) {
        const ggrt_room *room = &p->placed[order[i].item];
        order[i].key = start_on_axis(room, axis) + stop_on_axis(room, axis);
    }
    return ggrt_sort_keyed(p->draft, order, part->count);
}

/* The best cut is where the rooms on its two sides overlap least. Each side gets a quarter of the
 * rooms at least, which keeps the tree shallow. */
static bool find_cut(const space_partition *p, space_part *part, int axis, int32_t *least) {
    ggrt_keyed *order = p->order + part->first;
    if (!sort_part(p, part, axis)) return false;
    const int32_t extent = (order[part->count - 1].key - order[0].key) / 2;
    for (int32_t i = (int32_t)part->count - 1, start = INT32_MAX; i >= 0; i--)
        order[i].key = start = ggrt_lesser(start, start_on_axis(&p->placed[order[i].item], axis));
    int32_t stop = 0;
    for (uint32_t low = 1; low < part->count; low++) {
        stop = ggrt_larger(stop, stop_on_axis(&p->placed[order[low - 1].item], axis));
        const int32_t cost =
            8 * ggrt_larger(stop - order[low].key, -2) - extent +
            (int32_t)(16U * (uint32_t)ggrt_apart((int32_t)part->count, 2 * (int32_t)low) /
                      part->count);
        if (4 * low < part->count || 4 * low > 3 * part->count || cost >= *least) continue;
        *least = cost;
        part->low_count = low;
        part->axis = axis;
        part->cut = (stop + order[low].key) / 2;
    }
    return true;
}

static bool cut_part(const space_partition *p, space_part *part, uint32_t first, uint32_t count) {
    int32_t least = INT32_MAX;
    part->first = first;
    part->count = count;
    if (count == 1) return true;
    return find_cut(p, part, 0, &least) && find_cut(p, part, 1, &least) &&
           sort_part(p, part, part->axis) && cut_part(p, part + 1, first, part->low_count) &&
           cut_part(p, part + 2 * part->low_count, first + part->low_count,
                    count - part->low_count);
}

static void measure_parts(const space_partition *p) {
    for (space_part *part = p->parts + 2 * p->draft->map.room_count - 1; part-- != p->parts;) {
        const ggrt_room *room = &p->placed[p->order[part->first].item];
        for (int axis = 0; axis < 2; axis++) {
            if (part->count == 1) {
                part->least[axis] = ggrt_side_length(room, !axis) + p->padding;
                continue;
            }
            const int32_t low = part[1].least[axis], high = part[2 * part->low_count].least[axis];
            part->least[axis] = axis == part->axis ? low + high : ggrt_larger(low, high);
        }
    }
}

/* Where a line of the placement falls in the whole rectangle. */
static int32_t scaled_line(const space_partition *p, int axis, int32_t line) {
    const ggrt_box *box = &p->placed_box;
    const int32_t start = axis ? box->top : box->left, stop = axis ? box->bottom : box->right;
    return PARTITION_MARGIN +
           (int32_t)((int64_t)(line - start) * p->parts->least[axis] / (stop - start));
}

/* A room whose size is free grows into its part. It stays as near as it can to where it was placed.
 */
static void fill_part(const space_partition *p, uint32_t index, const int32_t low[2],
                      const int32_t high[2]) {
    const ggrt_room *placed = &p->placed[index];
    const ggrt_form *form = &p->draft->plan->forms[index];
    int32_t start[2], length[2];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t space = high[axis] - low[axis] - p->padding;
        const int32_t middle = (scaled_line(p, axis, start_on_axis(placed, axis)) +
                                scaled_line(p, axis, stop_on_axis(placed, axis))) /
                               2;
        length[axis] = ggrt_side_length(placed, !axis);
        if (!form->is_sized) length[axis] = ggrt_lesser(space, length[axis] + MOST_GROWTH);
        start[axis] = low[axis] + ggrt_larger(0, ggrt_lesser(middle - length[axis] / 2 - low[axis],
                                                             space - length[axis]));
    }
    const ggrt_room room = {placed->node, start[0], start[1], length[0], length[1]};
    ggrt_resize_room(p->draft, index, room);
}

static void share_out(const space_partition *p, const space_part *part, const int32_t low[2],
                      const int32_t high[2]) {
    if (part->count == 1) {
        fill_part(p, p->order[part->first].item, low, high);
        return;
    }
    const int axis = part->axis;
    const space_part *second = part + 2 * part->low_count;
    int32_t first_high[2] = {high[0], high[1]}, second_low[2] = {low[0], low[1]};
    first_high[axis] = second_low[axis] =
        ggrt_larger(low[axis] + part[1].least[axis],
                    ggrt_lesser(scaled_line(p, axis, part->cut), high[axis] - second->least[axis]));
    share_out(p, part + 1, low, first_high);
    share_out(p, second, second_low, high);
}

/* On as much ground as the placement took, and more each round, rooms stay where they lay flat. */
static void widen_whole(const space_partition *p, int round) {
    const ggrt_box *box = &p->placed_box;
    int32_t *least = p->parts->least;
    const int32_t width =
        ggrt_larger(least[0], (box->right - box->left) * (round + 2) / (TIGHT_ROUNDS + 1));
    const int32_t height =
        ggrt_larger(least[1], (box->bottom - box->top) * (round + 2) / (TIGHT_ROUNDS + 1));
    if (ggrt_larger(width, height) > WIDEST_WHOLE) return;
    least[0] = width;
    least[1] = height;
}

/* False if the rooms are too close for their porches, or the run has failed. */
static bool try_partition(space_partition *p, ggrt_canvas *canvas, int round,
                          const uint8_t *urgency) {
    p->padding = 3 + round / 2;
    measure_parts(p);
    if (round >= TIGHT_ROUNDS) widen_whole(p, round);
    const int32_t low[2] = {PARTITION_MARGIN, PARTITION_MARGIN};
    const int32_t high[2] = {low[0] + p->parts->least[0], low[1] + p->parts->least[1]};
    share_out(p, p->parts, low, high);
    return ggrt_open_canvas(canvas, p->draft, high[0] + PARTITION_MARGIN,
                            high[1] + PARTITION_MARGIN) &&
           ggrt_join_all_rooms(canvas, urgency);
}

/* Each round leaves more ground between rooms, and first joins those that had stairs before. */
static bool partition_best(space_partition *p, ggrt_canvas *canvas, uint32_t placed_stairs) {
    ggrt_map_draft *draft = p->draft;
    const uint32_t passages = draft->map.passage_count;
    uint8_t *urgency = GGRT_MAP_TAKE(draft, uint8_t, passages);
    uint8_t *best_urgency = GGRT_MAP_TAKE(draft, uint8_t, passages);
    const size_t kept = draft->blocks_taken;
    uint32_t fewest = UINT32_MAX;
    int best_round = 0;
    int64_t work = 0;
    for (int round = 0; round < PARTITION_ROUNDS && !ggrt_failed(draft->run); round++) {
        if (fewest != UINT32_MAX && work > 1 << 22) break;
        draft->blocks_taken = kept;
        if (!try_partition(p, canvas, round, urgency)) continue;
        const uint32_t stairs = ggrt_count_stairs(canvas);
        if (stairs <= placed_stairs) return true;
        if (stairs < fewest) {
            fewest = stairs;
            best_round = round;
            memcpy(best_urgency, urgency, passages);
        }
        for (uint32_t i = 0; i < passages; i++)
            if (!canvas->corridors[i].length) urgency[i]++;
        work += canvas->work;
    }
    draft->blocks_taken = kept;
    return !ggrt_failed(draft->run) && try_partition(p, canvas, best_round, best_urgency);
}

bool ggrt_partition_rooms(ggrt_map_draft *draft, ggrt_canvas *canvas) {
    const uint32_t rooms = draft->map.room_count;
    const size_t kept = draft->blocks_taken;
    if (!ggrt_place_rooms(draft, canvas)) return false;
    const uint32_t placed_stairs = ggrt_count_stairs(canvas);
    draft->blocks_taken = kept;
    space_partition p = {draft, NULL, canvas->now.used, NULL, NULL, 0};
    p.placed = GGRT_MAP_TAKE(draft, ggrt_room, rooms);
    p.order = GGRT_MAP_TAKE(draft, ggrt_keyed, rooms);
    p.parts = GGRT_MAP_TAKE(draft, space_part, 2 * (size_t)rooms);
    if (!p.parts) return false;
    memcpy(p.placed, draft->rooms, rooms * sizeof *p.placed);
    for (uint32_t i = 0; i < rooms; i++) p.order[i].item = i;
    return cut_part(&p, p.parts, 0, rooms) && partition_best(&p, canvas, placed_stairs);
}
