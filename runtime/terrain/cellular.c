/* Caves from a cellular automaton. */
#include "ggrt/terrain.h"
#include "terrain/plot.h"

typedef struct automaton {
    uint32_t fill;
    int32_t steps, birth, survive;
    bool connects;
} automaton;

/* Smaller pockets are filled, since a tunnel to one would lead nowhere. */
enum { SMALLEST_CAVERN = 12 };

static void step_automaton(ggrt_plot *plot, const automaton *rule, uint8_t *next) {
    const uint8_t *cells = plot->cells;
    const int32_t stride = plot->stride;
    /* The open cells in the columns of three to the west, here, and to the east. */
    int32_t west = 0, here = 0;
    for (int32_t cell = stride; cell < plot->size - stride - 1; cell++) {
        const int32_t east = (cells[cell + 1 - stride] & GGRT_PLOT_OPEN) +
                             (cells[cell + 1] & GGRT_PLOT_OPEN) +
                             (cells[cell + 1 + stride] & GGRT_PLOT_OPEN);
        const int32_t open = cells[cell] & GGRT_PLOT_OPEN, walls = 8 - (west + here + east - open);
        const uint8_t opens = walls < (open ? rule->birth : rule->survive);
        next[cell] = cells[cell] & GGRT_PLOT_FIXED ? cells[cell] : opens;
        west = here;
        here = east;
    }
}

static void grow_cave(ggrt_plot *plot, const void *settings) {
    const automaton *rule = (const automaton *)settings;
    uint8_t *next = GGRT_MAP_TAKE(plot->draft, uint8_t, (size_t)plot->size);
    if (!next) return;
    ggrt_open_ways_from_doors(plot);
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (!(plot->cells[cell] & GGRT_PLOT_FIXED))
            plot->cells[cell] = !ggrt_draw_share(plot, rule->fill);
        next[cell] = plot->cells[cell];
    }
    for (int32_t step = 0; step < rule->steps && !ggrt_stopped(plot->draft->run); step++) {
        uint8_t *last = plot->cells;
        step_automaton(plot, rule, next);
        plot->cells = next;
        next = last;
    }
    if (rule->connects) ggrt_connect_plot(plot, SMALLEST_CAVERN, true);
}

ggrt_value ggrt_step_cellular(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    enum { ROOM, FILL, STEPS, BIRTH, SURVIVE, FLOOR, WALL, CONNECT };
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    automaton rule;
    rule.fill = ggrt_map_share(draft, arguments[FILL], "fill", 45, at);
    rule.steps = ggrt_map_whole(draft, arguments[STEPS], "steps", 0, 100, 4, at);
    rule.birth = ggrt_map_whole(draft, arguments[BIRTH], "birth", 0, 9, 5, at);
    rule.survive = ggrt_map_whole(draft, arguments[SURVIVE], "survive", 0, 9, 4, at);
    rule.connects = ggrt_map_flag(draft, arguments[CONNECT], "connect", true, at);
    const ggrt_shaping shaping = {
        arguments[ROOM], arguments[FLOOR], arguments[WALL], grow_cave, &rule, true};
    ggrt_shape_ground(draft, &shaping, at);
    return ggrt_none();
}
