/* Rooms that are drawn in the grammar, a glyph for each tile. */
#include "core/value/utf8.h"
#include "map/plan.h"

uint16_t ggrt_template_tile(const ggrt_form *form, int32_t x, int32_t y) {
    const int32_t right = form->width - 1, bottom = form->height - 1;
    const int32_t across[4] = {x, y, right - x, right - y};
    const int32_t down[4] = {y, bottom - x, bottom - y, x};
    return form->drawing[(down[form->turn] + 1) * (form->width + 2) + across[form->turn] + 1];
}

typedef struct room_drawing {
    ggrt_map_draft *draft;
    uint32_t room;
    ggrt_place at;
    uint16_t *tiles;
    int32_t width, height; /* with the wall round it */
} room_drawing;

static uint16_t *drawn_tile(const room_drawing *drawing, int32_t x, int32_t y) {
    return &drawing->tiles[y * drawing->width + x];
}

static bool is_drawn_open(const room_drawing *drawing, int32_t x, int32_t y) {
    const uint16_t tile = *drawn_tile(drawing, x, y);
    return tile >= GGRT_TEMPLATE_THING || drawing->draft->kinds[tile].walkable;
}

static bool is_on_rim(const room_drawing *drawing, int32_t x, int32_t y) {
    return x == 0 || y == 0 || x == drawing->width - 1 || y == drawing->height - 1;
}

static bool refuse_drawing(const room_drawing *drawing, int32_t x, int32_t y, const char *cause) {
    return ggrt_map_fail(drawing->draft, GGRT_FAULT, drawing->at,
                         "in the template of %r, row %d, column %d: %s", drawing->room, (int)y + 1,
                         (int)x + 1, cause);
}

static bool measure_drawing(room_drawing *drawing, ggrt_value rows) {
    bool is_right = rows.kind == GGRT_LIST;
    for (size_t y = 0; is_right && y < rows.as.object->length; y++) {
        size_t length;
        const char *row = ggrt_text(ggrt_items(rows.as.object)[y], &length);
        is_right = row != NULL;
        if (row)
            drawing->width = ggrt_larger(drawing->width, (int32_t)ggrt_utf8_count(row, length));
        drawing->height++;
    }
    if (is_right && ggrt_lesser(drawing->width, drawing->height) >= 3 &&
        ggrt_larger(drawing->width, drawing->height) <= GGRT_MAX_ROOM_SIDE)
        return true;
    return ggrt_map_fail(drawing->draft, GGRT_FAULT, drawing->at,
                         "the `template` of %r must be a list of strings that draws a room and its "
                         "wall, from 3 to 4096 tiles a side, not %v",
                         drawing->room, rows);
}

/* `+` and `.` keep their meaning whatever glyphs the grammar gives its tiles. */
static uint16_t tile_of_glyph(const room_drawing *drawing, const char *glyph, size_t length) {
    const ggrt_map_plan *plan = drawing->draft->plan;
    if (glyph[0] == '+') return GGRT_TEMPLATE_DOORWAY;
    if (glyph[0] == '.') return plan->forms[drawing->room].floor;
    const uint16_t kind = ggrt_map_kind_drawn(drawing->draft, glyph, length);
    if (kind != GGRT_NO_KIND) return kind;
    if (glyph[0] == '#' || glyph[0] == ' ')
        return glyph[0] == '#' ? GGRT_TILE_WALL : GGRT_TILE_ROCK;
    const int32_t thing = ggrt_thing_drawn(plan, glyph, length);
    return (uint16_t)(thing < 0 ? GGRT_NO_KIND : GGRT_TEMPLATE_THING + thing);
}

/* A short row ends in rock. */
static bool read_drawn_row(const room_drawing *drawing, ggrt_value row, int32_t y) {
    size_t left;
    const char *next = ggrt_text(row, &left);
    for (int32_t x = 0; left; x++) {
        uint32_t code_point;
        const size_t length = ggrt_utf8_decode(next, left, &code_point);
        const uint16_t tile = *drawn_tile(drawing, x, y) = tile_of_glyph(drawing, next, length);
        if (tile == GGRT_NO_KIND)
            return refuse_drawing(drawing, x, y, "no tile and no thing has this glyph");
        if (tile == GGRT_TEMPLATE_DOORWAY && !is_on_rim(drawing, x, y))
            return refuse_drawing(drawing, x, y, "a `+` must lie on the outer edge");
        if (tile != GGRT_TEMPLATE_DOORWAY && is_on_rim(drawing, x, y) &&
            is_drawn_open(drawing, x, y))
            return refuse_drawing(drawing, x, y,
                                  "the outer edge is the wall: only `+` may open it");
        next += length;
        left -= length;
    }
    return true;
}

static bool leads_inside(const room_drawing *drawing, int32_t x, int32_t y) {
    const int32_t in_x = ggrt_lesser(ggrt_larger(x, 1), drawing->width - 2);
    const int32_t in_y = ggrt_lesser(ggrt_larger(y, 1), drawing->height - 2);
    return (in_x == x || in_y == y) && is_drawn_open(drawing, in_x, in_y);
}

static bool touches_doorway(const room_drawing *drawing, int32_t x, int32_t y) {
    for (int32_t j = ggrt_larger(y - 1, 0); j <= ggrt_lesser(y + 1, drawing->height - 1); j++)
        for (int32_t i = ggrt_larger(x - 1, 0); i <= ggrt_lesser(x + 1, drawing->width - 1); i++)
            if ((i != x || j != y) && *drawn_tile(drawing, i, j) == GGRT_TEMPLATE_DOORWAY)
                return true;
    return false;
}

/* Counts the places for doorways, and walls up one of any two that touch. With `anywhere`, it adds
 * a place wherever the floor meets the edge. */
static uint32_t settle_doorways(const room_drawing *drawing, bool anywhere) {
    uint32_t count = 0;
    for (int32_t y = 0; y < drawing->height; y++) {
        for (int32_t x = 0; x < drawing->width; x++) {
            uint16_t *tile = drawn_tile(drawing, x, y);
            const bool is_marked = *tile == GGRT_TEMPLATE_DOORWAY;
            if (!is_marked && !(anywhere && is_on_rim(drawing, x, y))) continue;
            if (leads_inside(drawing, x, y) && !touches_doorway(drawing, x, y)) {
                *tile = GGRT_TEMPLATE_DOORWAY;
                count++;
            } else if (is_marked) {
                *tile = GGRT_TILE_WALL;
                if (!leads_inside(drawing, x, y))
                    refuse_drawing(drawing, x, y, "a `+` needs a walkable tile inside it");
            }
        }
    }
    return count;
}

/* Each tile inside becomes four, of which only the first holds a thing or has a doorway. */
static bool double_drawing(room_drawing *drawing) {
    const room_drawing old = *drawing;
    drawing->width = 2 * old.width - 2;
    drawing->height = 2 * old.height - 2;
    drawing->tiles = GGRT_MAP_TAKE(old.draft, uint16_t, (size_t)(drawing->width * drawing->height));
    for (int32_t y = 0; drawing->tiles && y < drawing->height; y++) {
        for (int32_t x = 0; x < drawing->width; x++) {
            uint16_t tile = *drawn_tile(&old, (x + 1) / 2, (y + 1) / 2);
            if (tile >= GGRT_TEMPLATE_THING && ((x && x % 2 == 0) || (y && y % 2 == 0)))
                tile = tile == GGRT_TEMPLATE_DOORWAY ? (uint16_t)GGRT_TILE_WALL
                                                     : old.draft->plan->forms[old.room].floor;
            *drawn_tile(drawing, x, y) = tile;
        }
    }
    return drawing->tiles != NULL;
}

static bool make_room_for_doors(room_drawing *drawing) {
    ggrt_map_draft *draft = drawing->draft;
    const uint32_t doors = ggrt_door_count(draft->plan, drawing->room);
    const uint32_t marked = settle_doorways(drawing, false);
    if (marked >= doors) return !ggrt_failed(draft->run);
    if (marked)
        ggrt_map_log(draft, "%r has %d doors and its template marks %d, so more are opened",
                     drawing->room, (int)doors, (int)marked);
    for (uint32_t places; (places = settle_doorways(drawing, true)) < doors;) {
        if (!places || ggrt_larger(drawing->width, drawing->height) > GGRT_MAX_ROOM_SIDE / 2)
            return ggrt_map_fail(draft, GGRT_FAULT, drawing->at,
                                 "the template of %r has too little floor at its wall for %d doors",
                                 drawing->room, (int)doors);
        if (!double_drawing(drawing)) return false;
        ggrt_map_log(draft, "%r grows to %d by %d, to hold %d doors", drawing->room,
                     (int)drawing->width - 2, (int)drawing->height - 2, (int)doors);
    }
    return !ggrt_failed(draft->run);
}

bool ggrt_read_template(ggrt_map_draft *draft, uint32_t room, ggrt_value rows, ggrt_place at) {
    room_drawing drawing = {draft, room, at, NULL, 0, 0};
    if (!measure_drawing(&drawing, rows)) return false;
    drawing.tiles = GGRT_MAP_TAKE(draft, uint16_t, (size_t)(drawing.width * drawing.height));
    if (!drawing.tiles) return false;
    for (int32_t y = 0; y < drawing.height; y++)
        if (!read_drawn_row(&drawing, ggrt_items(rows.as.object)[y], y)) return false;
    if (!make_room_for_doors(&drawing)) return false;
    ggrt_form *form = &draft->plan->forms[room];
    form->drawing = drawing.tiles;
    form->width = drawing.width - 2;
    form->height = drawing.height - 2;
    form->turns = 15;
    form->is_sized = true;
    return true;
}
