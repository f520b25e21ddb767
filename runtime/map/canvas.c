/* Rooms, corridors and porches on a canvas, and taking them back. */
#include "map/canvas.h"

/* At a hub, lifting every porch for each corridor would cost the square of its doors. */
enum { MOST_PORCHES_LIFTED = 12, PORCH_LOOKAHEAD = 14 };

typedef enum canvas_change_kind {
    ROOM_PUT,
    CORRIDOR_PUT,
    CORRIDOR_LIFTED,
    PORCH_LAID,
    PORCH_LIFTED
} canvas_change_kind;

struct ggrt_canvas_change {
    canvas_change_kind kind;
    uint32_t what; /* a room, a passage or an end */
    union {
        ggrt_porch porch;
        ggrt_corridor corridor;
    } was;
};

bool ggrt_open_canvas(ggrt_canvas *canvas, ggrt_map_draft *draft, int64_t width, int64_t height) {
    if (width * height > GGRT_MAX_MAP_TILES)
        return ggrt_map_fail(draft, GGRT_LIMIT, draft->plan->at,
                             "laying out these %d rooms passes the limit of %d tiles of ground",
                             (int)draft->map.room_count, (int)GGRT_MAX_MAP_TILES);
    memset(canvas, 0, sizeof *canvas);
    canvas->draft = draft;
    canvas->stores = &draft->plan->stores;
    canvas->width = (int32_t)width;
    canvas->height = (int32_t)height;
    for (int side = 0; side < 4; side++)
        canvas->strides[side] = ggrt_step_y(side) * canvas->width + ggrt_step_x(side);
    const ggrt_box nothing = {canvas->width, canvas->height, 0, 0};
    canvas->now.used = nothing;
    canvas->halos = GGRT_MAP_TAKE(draft, uint8_t, (size_t)(width * height));
    canvas->visits = GGRT_MAP_TAKE(draft, uint16_t, (size_t)(width * height));
    canvas->claims = GGRT_MAP_TAKE(draft, uint16_t,
                                   ggrt_claim_square(canvas, canvas->width, canvas->height) + 1);
    canvas->is_placed = GGRT_MAP_TAKE(draft, bool, draft->map.room_count);
    canvas->porches = GGRT_MAP_TAKE(draft, ggrt_porch, 2 * (size_t)draft->map.passage_count);
    canvas->corridors = GGRT_MAP_TAKE(draft, ggrt_corridor, draft->map.passage_count);
    if (!canvas->corridors) return false;
    /* The rim can be wall, and nothing else. */
    memset(canvas->halos, 3, (size_t)width);
    memset(canvas->halos + (height - 1) * width, 3, (size_t)width);
    for (int64_t y = 1; y < height; y++)
        canvas->halos[y * width] = canvas->halos[y * width - 1] = 3;
    return true;
}

static bool log_canvas_change(ggrt_canvas *canvas, canvas_change_kind kind, uint32_t what) {
    ggrt_canvas_stores *stores = canvas->stores;
    if (!GGRT_GROW(canvas->draft->run, stores->changes, stores->change_capacity,
                   canvas->now.changes + 1))
        return false;
    struct ggrt_canvas_change *change = &stores->changes[canvas->now.changes++];
    change->kind = kind;
    change->what = what;
    if (kind == PORCH_LIFTED) change->was.porch = canvas->porches[what];
    if (kind == CORRIDOR_LIFTED) change->was.corridor = canvas->corridors[what];
    return true;
}

static void use_ground(ggrt_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height) {
    ggrt_box *used = &canvas->now.used;
    used->left = ggrt_lesser(used->left, x);
    used->top = ggrt_lesser(used->top, y);
    used->right = ggrt_larger(used->right, x + width);
    used->bottom = ggrt_larger(used->bottom, y + height);
}

static void use_tile(ggrt_canvas *canvas, uint32_t cell) {
    use_ground(canvas, ggrt_canvas_x(canvas, cell), ggrt_canvas_y(canvas, cell), 1, 1);
}

static inline void stamp_ground(ggrt_canvas *canvas, uint32_t corner, int32_t width, int32_t height,
                                int change) {
    const int32_t stride = canvas->width;
    uint8_t *row = canvas->halos + corner - stride - 1;
    for (int32_t y = 0; y < height + 2; y++)
        for (int32_t x = 0; x < width + 2; x++)
            row[y * stride + x] = (uint8_t)(row[y * stride + x] + change);
}

static void stamp_tile(ggrt_canvas *canvas, uint32_t cell, int change) {
    stamp_ground(canvas, cell, 1, 1, change);
}

void ggrt_stamp_room(ggrt_canvas *canvas, uint32_t index, int change) {
    const ggrt_room *room = &canvas->draft->rooms[index];
    stamp_ground(canvas, ggrt_canvas_cell(canvas, room->x, room->y), room->width, room->height,
                 change);
    canvas->is_placed[index] = change > 0;
}

/* Its claim is on 3 by 3 squares, a little way before it. */
static void stamp_porch(ggrt_canvas *canvas, uint32_t end, int change) {
    const ggrt_porch porch = canvas->porches[end];
    const uint32_t tip = ggrt_canvas_step(canvas, porch.cell, porch.side, porch.length - 1);
    stamp_ground(canvas, tip < porch.cell ? tip : porch.cell, porch.side % 2 ? 1 : porch.length,
                 porch.side % 2 ? porch.length : 1, change);
    const int32_t x = ggrt_canvas_x(canvas, porch.cell) + 7 * ggrt_step_x(porch.side);
    const int32_t y = ggrt_canvas_y(canvas, porch.cell) + 7 * ggrt_step_y(porch.side);
    if (!porch.claim || x < 4 || y < 4 || x + 4 >= canvas->width || y + 4 >= canvas->height) return;
    for (int32_t down = -4; down <= 4; down += 4) {
        uint16_t *claims = &canvas->claims[ggrt_claim_square(canvas, x - 4, y + down)];
        for (int i = 0; i < 3; i++) claims[i] = (uint16_t)(claims[i] + change * porch.claim);
    }
}

static void stamp_corridor(ggrt_canvas *canvas, uint32_t passage, int change) {
    const ggrt_corridor corridor = canvas->corridors[passage];
    for (uint32_t i = 0; i < corridor.length; i++)
        stamp_tile(canvas, canvas->stores->trail[corridor.first + i], change);
}

void ggrt_undo_canvas(ggrt_canvas *canvas, ggrt_canvas_mark mark) {
    while (canvas->now.changes > mark.changes) {
        const struct ggrt_canvas_change *change = &canvas->stores->changes[--canvas->now.changes];
        switch (change->kind) {
        case ROOM_PUT: ggrt_stamp_room(canvas, change->what, -1); break;
        case CORRIDOR_PUT:
            stamp_corridor(canvas, change->what, -1);
            canvas->corridors[change->what].length = 0;
            break;
        case CORRIDOR_LIFTED:
            canvas->corridors[change->what] = change->was.corridor;
            stamp_corridor(canvas, change->what, 1);
            break;
        case PORCH_LAID:
            stamp_porch(canvas, change->what, -1);
            canvas->porches[change->what].cell = 0;
            break;
        case PORCH_LIFTED:
            canvas->porches[change->what] = change->was.porch;
            stamp_porch(canvas, change->what, 1);
            break;
        }
    }
    canvas->now = mark;
}

bool ggrt_room_fits(const ggrt_canvas *canvas, const ggrt_room *room) {
    if (room->x < 1 || room->y < 1 || room->x + room->width >= canvas->width ||
        room->y + room->height >= canvas->height)
        return false;
    const uint8_t *corner = canvas->halos + ggrt_canvas_cell(canvas, room->x, room->y);
    const int32_t right = room->width - 1, bottom = room->height - 1;
    /* A halo is 3 tiles across at least, so every third tile is enough. */
    for (int32_t y = bottom; y > -3; y -= 3) {
        const uint8_t *row = corner + ggrt_larger(y, 0) * canvas->width;
        uint8_t taken = row[0];
        for (int32_t x = right; x > 0; x -= 3) taken |= row[x];
        if (taken) return false;
    }
    return true;
}

bool ggrt_put_room(ggrt_canvas *canvas, uint32_t room) {
    const ggrt_room *put = &canvas->draft->rooms[room];
    if (!log_canvas_change(canvas, ROOM_PUT, room)) return false;
    ggrt_stamp_room(canvas, room, 1);
    use_ground(canvas, put->x, put->y, put->width, put->height);
    return true;
}

uint32_t *ggrt_trail_room(ggrt_canvas *canvas, uint32_t length) {
    ggrt_canvas_stores *stores = canvas->stores;
    const size_t wanted = canvas->now.trail + length;
    if (!GGRT_GROW(canvas->draft->run, stores->trail, stores->trail_capacity, wanted)) return NULL;
    return stores->trail + canvas->now.trail;
}

bool ggrt_put_corridor(ggrt_canvas *canvas, uint32_t start, uint32_t length) {
    const ggrt_corridor corridor = {(uint32_t)canvas->now.trail, length, start};
    if (!log_canvas_change(canvas, CORRIDOR_PUT, start / 2)) return false;
    canvas->corridors[start / 2] = corridor;
    canvas->now.trail += length;
    stamp_corridor(canvas, start / 2, 1);
    for (uint32_t i = 0; i < length; i++)
        use_tile(canvas, canvas->stores->trail[corridor.first + i]);
    return true;
}

bool ggrt_lift_corridor(ggrt_canvas *canvas, uint32_t passage) {
    if (!log_canvas_change(canvas, CORRIDOR_LIFTED, passage)) return false;
    stamp_corridor(canvas, passage, -1);
    canvas->corridors[passage].length = 0;
    return true;
}

bool ggrt_put_porch(ggrt_canvas *canvas, uint32_t end, uint32_t cell, int side, int32_t length) {
    if (!log_canvas_change(canvas, PORCH_LAID, end)) return false;
    canvas->porches[end].cell = cell;
    canvas->porches[end].side = (uint8_t)side;
    canvas->porches[end].length = (uint16_t)length;
    stamp_porch(canvas, end, 1);
    return true;
}

static bool lift_porch(ggrt_canvas *canvas, uint32_t end) {
    if (!canvas->porches[end].cell) return true;
    if (!log_canvas_change(canvas, PORCH_LIFTED, end)) return false;
    stamp_porch(canvas, end, -1);
    canvas->porches[end].cell = 0;
    return true;
}

bool ggrt_lift_porches(ggrt_canvas *canvas, uint32_t end) {
    const ggrt_map_plan *plan = canvas->draft->plan;
    const uint32_t room = ggrt_room_at_end(canvas->draft, end), own = canvas->porches[end].cell;
    const bool is_hub = ggrt_door_count(plan, room) > MOST_PORCHES_LIFTED;
    for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
        const uint32_t cell = canvas->porches[plan->ends[i]].cell;
        if (is_hub && ggrt_apart(ggrt_canvas_x(canvas, cell), ggrt_canvas_x(canvas, own)) +
                              ggrt_apart(ggrt_canvas_y(canvas, cell), ggrt_canvas_y(canvas, own)) >
                          MOST_PORCHES_LIFTED)
            continue;
        if (!lift_porch(canvas, plan->ends[i])) return false;
    }
    return true;
}

static int32_t free_ground_ahead(const ggrt_canvas *canvas, uint32_t doorway, int side,
                                 int32_t most) {
    int32_t depth = 0;
    while (depth < most && !canvas->halos[ggrt_canvas_step(canvas, doorway, side, depth + 1)])
        depth++;
    return depth;
}

typedef struct porch_search {
    const ggrt_canvas *canvas;
    uint32_t room;
    int32_t lookahead;
    int32_t spacing; /* 2 keeps to every other tile, so that a side holds all that it can */
    uint32_t cell;
    int side;
    int32_t merit, depth;
} porch_search;

/* A porch likes free ground before it, and then the middle of its side. */
static void find_porch(porch_search *search, int side) {
    const ggrt_canvas *canvas = search->canvas;
    const ggrt_room *room = &canvas->draft->rooms[search->room];
    const ggrt_form *form = &canvas->draft->plan->forms[search->room];
    const int32_t length = ggrt_side_length(room, side);
    int32_t first = 0;
    while (search->spacing > 1 && first < length && !ggrt_may_open(form, room, side, first))
        first++;
    for (int32_t n = 0, tried = 0; n < length && tried < 4 && search->depth < search->lookahead;
         n++) {
        const int32_t offset = ggrt_from_middle(n, length);
        const uint32_t cell = ggrt_wall_cell(canvas, room, side, offset);
        if (canvas->halos[cell] != 1 || (search->spacing > 1 && (offset - first) % 2) ||
            !ggrt_may_open(form, room, side, offset))
            continue;
        const int32_t depth = free_ground_ahead(canvas, cell, side, search->lookahead);
        tried += depth > 0;
        if (!depth || 4 * depth - tried <= search->merit) continue;
        search->merit = 4 * depth - tried;
        search->depth = depth;
        search->cell = cell;
        search->side = side;
    }
}

static bool lay_porch(ggrt_canvas *canvas, uint32_t room, uint32_t end) {
    const ggrt_porch *porch = &canvas->porches[end];
    const int32_t reach = canvas->clock < porch->reach_after ? 2 : ggrt_larger(porch->reach, 2);
    porch_search search = {canvas, room, ggrt_larger(reach, PORCH_LOOKAHEAD), 1, 0, 0, -1, 0};
    if (ggrt_door_count(canvas->draft->plan, room) > 4) search.spacing = 2;
    for (; search.spacing && !search.depth; search.spacing--)
        for (uint32_t turn = 0; turn < 4; turn++) find_porch(&search, (int)((end / 2 + turn) % 4));
    /* One that cannot reach out does not take the ground up to what stops it. */
    return search.depth &&
           ggrt_put_porch(canvas, end, search.cell, search.side,
                          search.depth + 1 >= reach ? reach : ggrt_larger(search.depth / 2, 2));
}

bool ggrt_lay_porches(ggrt_canvas *canvas, uint32_t room) {
    const ggrt_map_plan *plan = canvas->draft->plan;
    canvas->work += ggrt_door_count(plan, room);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
            const uint32_t end = plan->ends[i];
            const ggrt_porch *porch = &canvas->porches[end];
            if (porch->cell || canvas->corridors[end / 2].length ||
                (!pass && porch->reach <= PORCH_LOOKAHEAD))
                continue;
            if (!lay_porch(canvas, room, end)) return false;
        }
    }
    return true;
}

uint32_t ggrt_count_stairs(const ggrt_canvas *canvas) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < canvas->draft->map.passage_count; i++)
        count += !canvas->corridors[i].length;
    return count;
}
