/* From a finished layout to tiles. */
#include "map/canvas.h"

/* Walls stand wherever rock touches a walkable tile. */
static void wall_in(ggrt_map_draft *draft, int32_t x, int32_t y) {
    for (int32_t down = -1; down <= 1; down++) {
        uint16_t *row = &draft->tiles[ggrt_map_cell(draft, x - 1, y + down)];
        for (int i = 0; i < 3; i++)
            if (row[i] == GGRT_TILE_ROCK) row[i] = GGRT_TILE_WALL;
    }
}

static bool draw_template_tile(ggrt_map_draft *draft, uint32_t index, int32_t x, int32_t y) {
    const ggrt_room *room = &draft->rooms[index];
    const ggrt_form *form = &draft->plan->forms[index];
    const uint32_t cell = ggrt_map_cell(draft, room->x + x, room->y + y);
    const uint16_t tile = ggrt_template_tile(form, x, y);
    if (tile == GGRT_TILE_ROCK || tile == GGRT_TEMPLATE_DOORWAY) return true;
    draft->tiles[cell] = tile < GGRT_TEMPLATE_THING ? tile : form->floor;
    if (ggrt_map_is_open(draft, cell)) wall_in(draft, room->x + x, room->y + y);
    if (tile < GGRT_TEMPLATE_THING) return true;
    const ggrt_wish wish = {room->node,
                            draft->plan->things[tile - GGRT_TEMPLATE_THING].name,
                            ggrt_node_label(draft->run, room->node),
                            cell,
                            1,
                            false,
                            draft->plan->at};
    return ggrt_add_wish(draft, wish);
}

static bool draw_inside(ggrt_map_draft *draft, uint32_t index) {
    const ggrt_room *room = &draft->rooms[index];
    const ggrt_form *form = &draft->plan->forms[index];
    if (form->drawing) {
        for (int32_t y = -1; y <= room->height; y++)
            for (int32_t x = -1; x <= room->width; x++)
                if (!draw_template_tile(draft, index, x, y)) return false;
        return true;
    }
    for (int32_t y = -1; y <= room->height; y++) {
        uint16_t *row = &draft->tiles[ggrt_map_cell(draft, room->x, room->y + y)];
        for (int32_t x = -1; x <= room->width; x++) {
            const bool is_inside = x >= 0 && y >= 0 && x < room->width && y < room->height;
            if (form->shape == GGRT_SHAPE_BOX) {
                row[x] = is_inside ? form->floor : (uint16_t)GGRT_TILE_WALL;
            } else if (is_inside && ggrt_shape_has(form, room, x, y)) {
                row[x] = form->floor;
                wall_in(draft, room->x + x, room->y + y);
            }
        }
    }
    return true;
}

bool ggrt_draw_rooms(ggrt_map_draft *draft, int64_t width, int64_t height) {
    if (!ggrt_map_resize(draft, width, height, GGRT_TILE_ROCK, draft->plan->at)) return false;
    memset(draft->marks, GGRT_KEEP_SHUT, (size_t)(width * height));
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        const ggrt_room *room = &draft->rooms[i];
        const uint8_t marks = draft->plan->forms[i].is_protected ? GGRT_PINNED | GGRT_PROTECTED : 0;
        for (int32_t y = room->y; y < room->y + room->height; y++) {
            const uint32_t first = ggrt_map_cell(draft, room->x, y);
            for (uint32_t cell = first; cell < first + (uint32_t)room->width; cell++) {
                draft->owners[cell] = i + 1;
                draft->marks[cell] = marks;
            }
        }
        if (!draw_inside(draft, i)) return false;
    }
    return true;
}

static void draw_corridor_tile(ggrt_map_draft *draft, int32_t x, int32_t y, uint16_t kind) {
    const uint32_t cell = ggrt_map_cell(draft, x, y);
    wall_in(draft, x, y);
    draft->tiles[cell] = kind;
    draft->marks[cell] = GGRT_KEEP_OPEN;
}

static void mark_doorway(ggrt_map_draft *draft, uint32_t end, int32_t x, int32_t y) {
    ggrt_passage *passage = &draft->passages[end / 2];
    passage->x[end % 2] = x;
    passage->y[end % 2] = y;
    draft->marks[ggrt_map_cell(draft, x, y)] |= GGRT_PINNED;
    draft->marks[ggrt_threshold_of(draft, end)] |= GGRT_KEEP_OPEN;
}

/* A corridor of two tiles is only a thick wall, and so gets one door. */
void ggrt_draw_passage_tile(ggrt_map_draft *draft, uint32_t start, int32_t x, int32_t y,
                            uint32_t nth, uint32_t length, bool is_open) {
    const bool is_door = nth == 0 || (nth + 1 == length && length > 2);
    const uint16_t kind = is_open ? GGRT_TILE_FLOOR : is_door ? GGRT_TILE_DOOR : GGRT_TILE_CORRIDOR;
    draw_corridor_tile(draft, x, y, kind);
    if (nth == 0) mark_doorway(draft, start, x, y);
    if (nth + 1 == length) mark_doorway(draft, start ^ 1, x, y);
}

/* What is moved to the map's corner, with a tile of wall round it. Anchors are not moved. */
static ggrt_box ground_to_draw(const ggrt_canvas *canvas) {
    ggrt_box box = canvas->now.used;
    for (uint32_t end = 0; end < 2 * canvas->draft->map.passage_count; end++) {
        const ggrt_porch porch = canvas->porches[end];
        if (!porch.cell) continue;
        const int32_t x = ggrt_canvas_x(canvas, porch.cell) + ggrt_step_x(porch.side);
        const int32_t y = ggrt_canvas_y(canvas, porch.cell) + ggrt_step_y(porch.side);
        const ggrt_box wider = {ggrt_lesser(box.left, x), ggrt_lesser(box.top, y),
                                ggrt_larger(box.right, x + 1), ggrt_larger(box.bottom, y + 1)};
        box = wider;
    }
    const bool is_fixed = canvas->draft->plan->has_anchors;
    const ggrt_box walled = {is_fixed ? 0 : box.left - 1, is_fixed ? 0 : box.top - 1, box.right + 1,
                             box.bottom + 1};
    return walled;
}

static bool draw_stairs(const ggrt_canvas *canvas, uint32_t passage, ggrt_box box) {
    ggrt_map_draft *draft = canvas->draft;
    for (uint32_t end = 2 * passage; end < 2 * passage + 2; end++) {
        const ggrt_porch porch = canvas->porches[end];
        int32_t x = ggrt_canvas_x(canvas, porch.cell) - box.left;
        int32_t y = ggrt_canvas_y(canvas, porch.cell) - box.top;
        draw_corridor_tile(draft, x, y, GGRT_TILE_CORRIDOR);
        mark_doorway(draft, end, x, y);
        x += ggrt_step_x(porch.side);
        y += ggrt_step_y(porch.side);
        draw_corridor_tile(draft, x, y, GGRT_TILE_STAIRS);
        draft->marks[ggrt_map_cell(draft, x, y)] |= GGRT_PINNED;
        if (!ggrt_add_stairs(draft, end, x, y)) return false;
    }
    ggrt_map_log(draft, "stairs join %r and %r", draft->passages[passage].rooms[0],
                 draft->passages[passage].rooms[1]);
    return true;
}

static void draw_corridor(const ggrt_canvas *canvas, ggrt_corridor corridor, ggrt_box box) {
    for (uint32_t i = 0; i < corridor.length; i++) {
        const uint32_t cell = canvas->stores->trail[corridor.first + i];
        ggrt_draw_passage_tile(canvas->draft, corridor.start,
                               ggrt_canvas_x(canvas, cell) - box.left,
                               ggrt_canvas_y(canvas, cell) - box.top, i, corridor.length, false);
    }
}

bool ggrt_draw_canvas(const ggrt_canvas *canvas) {
    ggrt_map_draft *draft = canvas->draft;
    const ggrt_box box = ground_to_draw(canvas);
    for (uint32_t i = 0; i < draft->map.room_count; i++) {
        draft->rooms[i].x -= box.left;
        draft->rooms[i].y -= box.top;
    }
    if (!ggrt_draw_rooms(draft, box.right - box.left, box.bottom - box.top)) return false;
    for (uint32_t i = 0; i < draft->map.passage_count; i++) {
        if (canvas->corridors[i].length)
            draw_corridor(canvas, canvas->corridors[i], box);
        else if (!draw_stairs(canvas, i, box))
            return false;
    }
    return true;
}
