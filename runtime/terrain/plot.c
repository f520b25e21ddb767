#include "terrain/plot.h"

#include "ggrt/terrain.h"

static uint16_t ground_argument(ggrt_map_draft *draft, ggrt_value given, const char *name,
                                uint16_t otherwise, ggrt_place at) {
    if (given.kind == GGRT_NONE) return otherwise;
    const uint16_t kind = ggrt_map_kind_named(draft, given, at);
    const bool walkable = draft->kinds[otherwise].walkable;
    if (kind != GGRT_NO_KIND && draft->kinds[kind].walkable != walkable)
        ggrt_map_fail(draft, GGRT_FAULT, at, "`%s` takes a tile that is %swalkable, unlike %v",
                      name, walkable ? "" : "not ", given);
    return kind;
}

/* Ground that is made anew, with no wall round it, keeps its outermost tiles solid. */
static bool read_plot(ggrt_plot *plot, bool repaints) {
    const ggrt_map_draft *draft = plot->draft;
    const int32_t width = plot->region.width, height = plot->region.height;
    const bool framed = repaints && plot->region.room == GGRT_NO_ROOM;
    plot->stride = width + 2;
    plot->size = plot->stride * (height + 2);
    plot->steps[GGRT_WEST] = -(plot->steps[GGRT_EAST] = 1);
    plot->steps[GGRT_NORTH] = -(plot->steps[GGRT_SOUTH] = plot->stride);
    plot->cells = GGRT_MAP_TAKE(plot->draft, uint8_t, (size_t)plot->size);
    if (!plot->cells) return false;
    memset(plot->cells, GGRT_PLOT_FIXED, (size_t)plot->size);
    for (int32_t y = framed; y < height - framed; y++)
        for (int32_t x = framed; x < width - framed; x++) {
            const uint32_t tile = ggrt_plot_tile(plot, x, y);
            const uint8_t marks = draft->marks[tile];
            const bool open = ggrt_map_is_open(draft, tile) ||
                              (marks & (GGRT_KEEP_OPEN | GGRT_PINNED)) == GGRT_KEEP_OPEN;
            plot->cells[ggrt_plot_cell(plot, x, y)] =
                (uint8_t)((open ? GGRT_PLOT_OPEN : 0) | (marks ? GGRT_PLOT_FIXED : 0));
        }
    return true;
}

static void shape_plot(ggrt_plot *plot, const ggrt_shaping *shaping) {
    ggrt_map_draft *draft = plot->draft;
    const size_t blocks = draft->blocks_taken;
    if (!read_plot(plot, shaping->repaints)) return;
    shaping->shape(plot, shaping->settings);
    for (int32_t y = 0; y < plot->region.height; y++)
        for (int32_t x = 0; x < plot->region.width; x++) {
            const uint32_t tile = ggrt_plot_tile(plot, x, y);
            const bool open = plot->cells[ggrt_plot_cell(plot, x, y)] & GGRT_PLOT_OPEN;
            if (shaping->repaints || open != ggrt_map_is_open(draft, tile))
                ggrt_map_paint(draft, tile, open ? plot->floor : plot->wall);
        }
    draft->blocks_taken = blocks;
}

void ggrt_shape_ground(ggrt_map_draft *draft, const ggrt_shaping *shaping, ggrt_place at) {
    ggrt_plot plot;
    plot.draft = draft;
    plot.floor = ground_argument(draft, shaping->floor, "floor", GGRT_TILE_FLOOR, at);
    plot.wall = ground_argument(draft, shaping->wall, "wall", GGRT_TILE_WALL, at);
    if (ggrt_failed(draft->run) || !ggrt_map_region(draft, shaping->room, at, &plot.region)) return;
    if (plot.region.room != GGRT_NO_ROOM || !draft->map.room_count) {
        shape_plot(&plot, shaping);
        return;
    }
    for (uint32_t room = 0; room < draft->map.room_count && !ggrt_stopped(draft->run); room++)
        if (ggrt_map_region(draft, ggrt_number(draft->rooms[room].node), at, &plot.region))
            shape_plot(&plot, shaping);
}

static void open_way_to_middle(ggrt_plot *plot, int32_t x, int32_t y) {
    int32_t dx = plot->region.width / 2 - x, dy = plot->region.height / 2 - y;
    for (int32_t cell = ggrt_plot_cell(plot, x, y); dx || dy;) {
        const int32_t across = dx < 0 ? -dx : dx, down = dy < 0 ? -dy : dy;
        if (ggrt_below(plot->region.stream, (uint64_t)across + (uint64_t)down) < (uint64_t)across) {
            cell += dx / across;
            dx -= dx / across;
        } else {
            cell += dy / down * plot->stride;
            dy -= dy / down;
        }
        if (!(plot->cells[cell] & GGRT_PLOT_FIXED))
            plot->cells[cell] = GGRT_PLOT_OPEN | GGRT_PLOT_FIXED;
    }
}

void ggrt_open_ways_from_doors(ggrt_plot *plot) {
    for (int32_t y = 0; y < plot->region.height; y++)
        for (int32_t x = 0; x < plot->region.width; x++)
            if (plot->draft->marks[ggrt_plot_tile(plot, x, y)] & GGRT_KEEP_OPEN)
                open_way_to_middle(plot, x, y);
}

ggrt_value ggrt_step_paint(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    ggrt_region region;
    if (draft && ggrt_map_region(draft, arguments[1], at, &region))
        ggrt_map_begin_cells(draft, region);
    return ggrt_none();
}
