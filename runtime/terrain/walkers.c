/* Random walkers, which carve ground or leave veins in it. */
#include "ggrt/terrain.h"
#include "terrain/plot.h"

/* A walk can stay in one corner for any time, so all of them stop after this many steps a tile. */
enum { MOST_STEPS_A_TILE = 256, STEPS_BETWEEN_LOOKS = 1 << 16 };

typedef struct ground_walker {
    int32_t x, y;
    uint32_t heading;
} ground_walker;

/* It turns left or right by chance, and when it faces the rim of the region. */
static void take_walker_step(ground_walker *walker, const ggrt_region *region, int32_t rim,
                             uint32_t turn) {
    static const signed char east[4] = {1, 0, -1, 0}, south[4] = {0, 1, 0, -1};
    const uint64_t drawn = ggrt_next(region->stream);
    const uint32_t quarter = drawn & 1 ? 1 : 3;
    if (drawn >> 48 < turn) walker->heading = (walker->heading + quarter) % 4;
    const int32_t x = walker->x + east[walker->heading], y = walker->y + south[walker->heading];
    if (x < rim || y < rim || x >= region->width - rim || y >= region->height - rim) {
        walker->heading = (walker->heading + quarter) % 4;
        return;
    }
    walker->x = x;
    walker->y = y;
}

static bool may_walk_on(ggrt_context *run, uint64_t *steps_left) {
    if (!*steps_left) return false;
    if (--*steps_left % STEPS_BETWEEN_LOOKS == 0 && ggrt_stopped(run)) *steps_left = 0;
    return true;
}

typedef struct carving {
    uint32_t cover, turn;
    int32_t count;
} carving;

static void carve_with_walkers(ggrt_plot *plot, const void *settings) {
    const carving *plan = (const carving *)settings;
    const ggrt_region *region = &plot->region;
    int32_t *opened = GGRT_MAP_TAKE(plot->draft, int32_t, (size_t)plot->size);
    if (!opened) return;
    for (int32_t cell = 0; cell < plot->size; cell++)
        if (!(plot->cells[cell] & GGRT_PLOT_FIXED)) plot->cells[cell] = 0;
    ggrt_open_ways_from_doors(plot);
    ggrt_dig_plot(plot, ggrt_plot_cell(plot, region->width / 2, region->height / 2));
    uint64_t open = 0, usable = 0;
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (plot->cells[cell] & GGRT_PLOT_OPEN) opened[open++] = cell;
        usable += plot->cells[cell] != GGRT_PLOT_FIXED;
    }
    const uint64_t wanted = usable * plan->cover / GGRT_WHOLE_SHARE;
    uint64_t steps_left = usable * MOST_STEPS_A_TILE;
    /* Each starts on ground that is open, so all that they carve is one piece. */
    for (int32_t i = 1; i <= plan->count && open; i++) {
        const int32_t start = opened[ggrt_below(region->stream, open)];
        ground_walker walker = {start % plot->stride - 1, start / plot->stride - 1,
                                (uint32_t)ggrt_below(region->stream, 4)};
        while (open * (uint64_t)plan->count < wanted * (uint64_t)i &&
               may_walk_on(plot->draft->run, &steps_left)) {
            take_walker_step(&walker, region, region->room == GGRT_NO_ROOM, plan->turn);
            const int32_t cell = ggrt_plot_cell(plot, walker.x, walker.y);
            if (plot->cells[cell]) continue;
            plot->cells[cell] = GGRT_PLOT_OPEN;
            opened[open++] = cell;
        }
    }
}

ggrt_value ggrt_step_walkers(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    enum { ROOM, COVER, COUNT, TURN, FLOOR, WALL };
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    carving plan;
    plan.cover = ggrt_map_share(draft, arguments[COVER], "cover", 45, at);
    plan.count = ggrt_map_whole(draft, arguments[COUNT], "count", 1, 1000000, 8, at);
    plan.turn = ggrt_map_share(draft, arguments[TURN], "turn", 50, at);
    const ggrt_shaping shaping = {
        arguments[ROOM], arguments[FLOOR], arguments[WALL], carve_with_walkers, &plan, true};
    ggrt_shape_ground(draft, &shaping, at);
    return ggrt_none();
}

ggrt_value ggrt_step_veins(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    enum { TILE, ROOM, ON, COUNT, LENGTH, TURN };
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    ggrt_region region;
    if (!draft || !ggrt_map_region(draft, arguments[ROOM], at, &region)) return ggrt_none();
    const uint16_t kind = ggrt_map_kind_named(draft, arguments[TILE], at);
    const uint16_t on = arguments[ON].kind == GGRT_NONE
                            ? (uint16_t)GGRT_NO_KIND
                            : ggrt_map_kind_named(draft, arguments[ON], at);
    const int32_t count = ggrt_map_whole(draft, arguments[COUNT], "count", 0, 1000000, 3, at);
    const int32_t length = ggrt_map_whole(draft, arguments[LENGTH], "length", 1, 10000, 12, at);
    const uint32_t turn = ggrt_map_share(draft, arguments[TURN], "turn", 30, at);
    for (int32_t i = 0; i < count && !ggrt_stopped(run); i++) {
        ground_walker walker;
        walker.x = (int32_t)ggrt_below(region.stream, (uint64_t)region.width);
        walker.y = (int32_t)ggrt_below(region.stream, (uint64_t)region.height);
        walker.heading = (uint32_t)ggrt_below(region.stream, 4);
        for (int32_t step = 0; step < length; step++) {
            const uint32_t tile = ggrt_map_cell(draft, region.x + walker.x, region.y + walker.y);
            const bool walkable = draft->kinds[kind].walkable;
            const bool suits = on == GGRT_NO_KIND ? ggrt_map_is_open(draft, tile) == walkable
                                                  : draft->tiles[tile] == on;
            if (suits && !(draft->marks[tile] & (walkable ? GGRT_KEEP_SHUT : GGRT_KEEP_OPEN)))
                ggrt_map_paint(draft, tile, kind);
            take_walker_step(&walker, &region, 0, turn);
        }
    }
    return ggrt_none();
}
