/* Puts a drawing on a canvas, and shrinks its cages to rooms: see Note [Topology, shape, metrics].
 */
#include "map/ortho.h"

enum {
    ORTHO_BUDGET = 1 << 25,
    ORTHO_BUDGET_FOR_A_ROOM = 1 << 12,
    ORTHO_MARGIN = 6,
    /* Each round gives more ground to the rooms of fixed size that could not be fitted. That moves
     * the others' corridors, so after a few rounds all get enough for any. */
    PADDING_ROUNDS = 8,
    THRIFTY_ROUNDS = 4,
    FITTING_TRIES = 24,
    HASTY_TRIES = 6,
    CHEAP_CORRIDOR = 48,
    WORK_FOR_LONG_CORRIDORS = 1 << 22,
    FLOOR_FOR_CORRIDOR = 5 /* tiles of needless floor that are as bad as one of corridor */
};

typedef enum rejoining { BY_DIGGING, BY_FANNING, BY_DIGGING_OR_STAIRS } rejoining;

typedef struct cage_fitter {
    ggrt_ortho ortho;
    ggrt_canvas *canvas;
    const ggrt_flat *flat;
    const ggrt_form *own_forms; /* before any stretching */
    int32_t *padding;           /* by room */
    ggrt_keyed *order;          /* room for the ends at any one room */
    int32_t shift[2];
} cage_fitter;

static void size_cages(cage_fitter *f, int round) {
    ggrt_ortho *ortho = &f->ortho;
    const ggrt_cage stub = {3, 3, 1, 3};
    for (uint32_t i = 0; i < ortho->cage_count; i++) {
        ggrt_cage *cage = &ortho->cages[i];
        *cage = stub;
        if (i >= ortho->draft->map.room_count) continue;
        const ggrt_form *form = &f->own_forms[i];
        if (form->drawing && !f->padding[i]) f->padding[i] = 2;
        if (form->is_sized && round > THRIFTY_ROUNDS)
            f->padding[i] =
                ggrt_larger(f->padding[i], 1 + (int32_t)ggrt_door_count(ortho->draft->plan, i));
        cage->width =
            ggrt_larger(3, (form->turn % 2 ? form->height : form->width) + 2 * f->padding[i]);
        cage->height =
            ggrt_larger(3, (form->turn % 2 ? form->width : form->height) + 2 * f->padding[i]);
        cage->margin = ggrt_larger(ggrt_larger(1, f->padding[i]), ggrt_corner_cut(form));
        cage->stiffness = form->is_sized ? 12 : 3;
    }
}

static ggrt_room rectangle_of_cage(const cage_fitter *f, uint32_t room) {
    const int32_t *lines = f->ortho.lines + 4 * room;
    const ggrt_room rectangle = {f->ortho.draft->rooms[room].node, lines[GGRT_WEST] + f->shift[0],
                                 lines[GGRT_NORTH] + f->shift[1],
                                 lines[GGRT_EAST] - lines[GGRT_WEST] + 1,
                                 lines[GGRT_SOUTH] - lines[GGRT_NORTH] + 1};
    return rectangle;
}

/* Lines that are walls or runs along y have an x, and the others a y. */
static bool open_ortho_canvas(cage_fitter *f) {
    const ggrt_ortho *ortho = &f->ortho;
    int32_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {INT32_MIN, INT32_MIN};
    for (uint32_t index = 0; index < ortho->way_count; index++) {
        const ggrt_ortho_way *way = &ortho->ways[index];
        for (int32_t i = -4; way->cage != GGRT_NO_END && i < ggrt_run_count(way); i++) {
            const int axis = i < 0 ? i & 1 : 1 - ggrt_heading_of_run(way, i) % 2;
            const int32_t at = ortho->lines[i < 0 ? 4 * way->cage + (uint32_t)(i + 4)
                                                  : ggrt_line_of_way(ortho, index, i)];
            low[axis] = ggrt_lesser(low[axis], at);
            high[axis] = ggrt_larger(high[axis], at);
        }
    }
    const int32_t width = high[0] - low[0] + 2 * ORTHO_MARGIN,
                  height = high[1] - low[1] + 2 * ORTHO_MARGIN;
    for (int axis = 0; axis < 2; axis++) f->shift[axis] = ORTHO_MARGIN - low[axis];
    return ggrt_larger(width, height) <= GGRT_MAX_MAP_SIDE &&
           width * height <= GGRT_MAX_MAP_TILES / 2 &&
           ggrt_open_canvas(f->canvas, ortho->draft, width, height);
}

/* Where a way's nth run starts, which for the first is on its cage's floor. */
static uint32_t start_of_run(const cage_fitter *f, uint32_t way, int32_t nth) {
    const int axis = ggrt_heading_of_run(&f->ortho.ways[way], nth) % 2;
    int32_t at[2];
    at[axis] = f->ortho.lines[ggrt_line_of_way(&f->ortho, way, nth - 1)];
    at[1 - axis] = f->ortho.lines[ggrt_line_of_way(&f->ortho, way, nth)];
    return ggrt_canvas_cell(f->canvas, at[0] + f->shift[0], at[1] + f->shift[1]);
}

static bool put_ortho_corridor(const cage_fitter *f, uint32_t end) {
    const ggrt_ortho *ortho = &f->ortho;
    const ggrt_ortho_way *way = &ortho->ways[end];
    uint32_t length = 0, cell = start_of_run(f, end, 0);
    for (int32_t i = 0; i < ggrt_run_count(way); i++) {
        int32_t left = ggrt_apart(ortho->lines[ggrt_line_of_way(ortho, end, i - 1)],
                                  ortho->lines[ggrt_line_of_way(ortho, end, i + 1)]);
        uint32_t *tiles = ggrt_trail_room(f->canvas, length + (uint32_t)left);
        if (!tiles) return false;
        while (left--)
            tiles[length++] = cell =
                ggrt_canvas_step(f->canvas, cell, ggrt_heading_of_run(way, i), 1);
    }
    return ggrt_put_corridor(f->canvas, end, length - 1);
}

static bool put_drawing(cage_fitter *f) {
    ggrt_map_draft *draft = f->ortho.draft;
    for (uint32_t room = 0; room < draft->map.room_count; room++) {
        ggrt_form *form = &draft->plan->forms[room];
        *form = f->own_forms[room];
        form->drawing = NULL;
        form->margin = (uint16_t)f->padding[room];
        ggrt_resize_room(draft, room, rectangle_of_cage(f, room));
        if (form->width != f->own_forms[room].width || form->height != f->own_forms[room].height)
            form->shape = GGRT_SHAPE_BOX;
        if (!ggrt_put_room(f->canvas, room)) return false;
    }
    for (uint32_t end = 0; end < 2 * draft->map.passage_count; end++) {
        if (!f->flat->is_cut[end / 2]) {
            if (end % 2 == 0 && !put_ortho_corridor(f, end)) return false;
            continue;
        }
        const uint32_t stub = f->ortho.stubs[end];
        const uint8_t side = f->ortho.ways[stub].side;
        if (!ggrt_put_porch(f->canvas, end,
                            ggrt_canvas_step(f->canvas, start_of_run(f, stub, 0), side, 1), side,
                            2))
            return false;
    }
    return true;
}

static bool is_still_joined(const ggrt_canvas *canvas, uint32_t end) {
    const uint32_t cell = ggrt_corridor_doorway(canvas, end);
    for (int side = 0; side < 4; side++)
        if (ggrt_doorway_offset(canvas, ggrt_room_at_end(canvas->draft, end),
                                ggrt_canvas_x(canvas, cell), ggrt_canvas_y(canvas, cell),
                                side) >= 0)
            return true;
    return false;
}

/* A search may flood the square of its corridor's length. */
static int32_t longest_to_dig(const cage_fitter *f) {
    if (f->canvas->work < WORK_FOR_LONG_CORRIDORS) return GGRT_ANY_LENGTH;
    return CHEAP_CORRIDOR;
}

/* Mends the corridors that no longer reach a room. Those that are dug afresh get `spare` more tiles
 * in all. */
static bool rejoin_room(cage_fitter *f, uint32_t room, ggrt_room cage, int32_t spare,
                        rejoining how) {
    ggrt_canvas *canvas = f->canvas;
    const ggrt_map_plan *plan = canvas->draft->plan;
    const uint32_t doors = ggrt_door_count(plan, room), *ends = plan->ends + plan->first_end[room];
    const uint32_t first = (uint32_t)ggrt_roll_below(&f->ortho.stream, (int32_t)doors);
    for (uint32_t i = 0; i < doors; i++)
        if (canvas->porches[ends[i]].cell && !ggrt_lift_porches(canvas, ends[i])) return false;
    if (how == BY_FANNING &&
        !ggrt_fan_corridors_in(canvas, room, cage, first, longest_to_dig(f), f->order))
        return false;
    for (uint32_t i = 0; i < doors; i++) {
        const uint32_t end = ends[first % 2 ? (first + i) % doors : (first + doors - i) % doors];
        const int32_t length = (int32_t)canvas->corridors[end / 2].length;
        if (!length || is_still_joined(canvas, end)) continue;
        if (!ggrt_lift_corridor(canvas, end / 2)) return false;
        if (ggrt_route(canvas, end, ggrt_lesser(length + spare, longest_to_dig(f))))
            spare -= (int32_t)canvas->corridors[end / 2].length - length;
        else if (how != BY_DIGGING_OR_STAIRS ||
                 !ggrt_lay_porches(canvas, ggrt_room_at_end(canvas->draft, end ^ 1)))
            return false;
    }
    return ggrt_lay_porches(canvas, room);
}

/* Gives a room a form that lies within its rectangle. Changes nothing if it fails. */
static bool refit_room(cage_fitter *f, uint32_t room, const ggrt_form *form, int32_t spare,
                       rejoining how) {
    ggrt_canvas *canvas = f->canvas;
    ggrt_map_draft *draft = canvas->draft;
    const ggrt_canvas_mark before = canvas->now;
    const ggrt_room cage = draft->rooms[room];
    const ggrt_form stretched = draft->plan->forms[room];
    ggrt_room *fitted = &draft->rooms[room];
    ggrt_stamp_room(canvas, room, -1);
    draft->plan->forms[room] = *form;
    ggrt_turn_room(draft, room, form->turn);
    const int32_t free_x = cage.width - fitted->width, free_y = cage.height - fitted->height;
    if (free_x >= 0 && free_y >= 0) {
        /* Against one wall or the other keeps its doorways, and the middle leaves room all round.
         */
        fitted->x +=
            f->padding[room] ? free_x / 2 : free_x * ggrt_roll_below(&f->ortho.stream, 3) / 2;
        fitted->y +=
            f->padding[room] ? free_y / 2 : free_y * ggrt_roll_below(&f->ortho.stream, 3) / 2;
        ggrt_stamp_room(canvas, room, 1);
        if (rejoin_room(f, room, cage, spare, how)) return true;
        ggrt_undo_canvas(canvas, before);
        ggrt_stamp_room(canvas, room, -1);
    }
    *fitted = cage;
    draft->plan->forms[room] = stretched;
    ggrt_stamp_room(canvas, room, 1);
    return false;
}

static bool is_fitter_patient(const cage_fitter *f) {
    return f->canvas->work < (1 << 19) + 1024 * (int64_t)f->ortho.cage_count;
}

static bool has_own_form(const cage_fitter *f, uint32_t room) {
    const ggrt_form *form = &f->ortho.draft->plan->forms[room], *own = &f->own_forms[room];
    return form->width == own->width && form->height == own->height && !own->drawing;
}

static bool fit_sized_room(cage_fitter *f, uint32_t room, bool is_last_round) {
    const ggrt_room *cage = &f->ortho.draft->rooms[room];
    const int32_t spare = (2 * (cage->width + cage->height)) *
                          ggrt_lesser((int32_t)ggrt_door_count(f->ortho.draft->plan, room), 64);
    ggrt_form form = f->own_forms[room];
    for (int i = 0; i < (is_fitter_patient(f) ? FITTING_TRIES : HASTY_TRIES); i++) {
        form.turn = (uint8_t)ggrt_random_turn(&form, &f->ortho.stream);
        if (f->padding[room] && refit_room(f, room, &form, spare, BY_FANNING)) return true;
        if (refit_room(f, room, &form, spare, BY_DIGGING)) return true;
    }
    return is_last_round && refit_room(f, room, &f->own_forms[room], spare, BY_DIGGING_OR_STAIRS);
}

/* A hall with rooms along it looks well, so a room shrinks only if its corridors grow little. */
static void shrink_free_room(cage_fitter *f, uint32_t room) {
    const ggrt_form *own = &f->own_forms[room], *now = &f->ortho.draft->plan->forms[room];
    for (int i = 0; i < FITTING_TRIES && !has_own_form(f, room) && is_fitter_patient(f); i++) {
        ggrt_form form = *own;
        if (i > 1) {
            form = *now;
            int32_t *length = i % 2 ? &form.width : &form.height;
            const int32_t stretch = *length - (i % 2 ? own->width : own->height);
            if (stretch < 2) continue;
            *length -= 1 + ggrt_roll_below(&f->ortho.stream, stretch);
        }
        refit_room(f, room, &form,
                   (now->width * now->height - form.width * form.height) / FLOOR_FOR_CORRIDOR,
                   BY_DIGGING);
    }
}

/* Whether every room of fixed size could be given it. */
static bool fit_rooms(cage_fitter *f, bool is_last_round) {
    bool are_fitted = true;
    for (uint32_t room = 0; room < f->ortho.draft->map.room_count; room++) {
        if (!f->own_forms[room].is_sized || has_own_form(f, room) ||
            fit_sized_room(f, room, is_last_round))
            continue;
        f->padding[room] = 2 * f->padding[room] + 2;
        are_fitted = false;
    }
    for (uint32_t room = 0; are_fitted && room < f->ortho.draft->map.room_count; room++)
        if (!f->own_forms[room].is_sized) shrink_free_room(f, room);
    return are_fitted;
}

/* The flow leaves doorways in corners, and bends that the squeezing has made needless. */
static void tidy_corridors(const cage_fitter *f) {
    ggrt_canvas *canvas = f->canvas;
    for (uint32_t i = 0; i < canvas->draft->map.passage_count && is_fitter_patient(f); i++)
        ggrt_straighten_corridor(canvas, i);
}

bool ggrt_draw_ortho(ggrt_canvas *canvas, const ggrt_flat *flat, const ggrt_form *own_forms,
                     uint64_t seed) {
    ggrt_map_draft *draft = flat->draft;
    const int64_t budget = ORTHO_BUDGET + (int64_t)ORTHO_BUDGET_FOR_A_ROOM * draft->map.room_count;
    cage_fitter f;
    memset(&f, 0, sizeof f);
    f.ortho.draft = draft;
    f.ortho.stream.state = seed;
    f.ortho.budget = budget;
    f.canvas = canvas;
    f.flat = flat;
    f.own_forms = own_forms;
    f.padding = GGRT_MAP_TAKE(draft, int32_t, draft->map.room_count);
    f.order = GGRT_MAP_TAKE(draft, ggrt_keyed, draft->map.passage_count);
    if (!f.order || !ggrt_find_ortho_faces(&f.ortho, flat) || !ggrt_find_ortho_shape(&f.ortho))
        return false;
    const size_t kept = draft->blocks_taken;
    for (int round = 1; round <= PADDING_ROUNDS; round++) {
        draft->blocks_taken = kept;
        size_cages(&f, round);
        if (!ggrt_find_ortho_lines(&f.ortho) || !open_ortho_canvas(&f) || !put_drawing(&f))
            return false;
        if (!fit_rooms(&f, round == PADDING_ROUNDS)) continue;
        tidy_corridors(&f);
        canvas->work += (budget - f.ortho.budget) / 4;
        return !ggrt_stopped(draft->run);
    }
    return false;
}
