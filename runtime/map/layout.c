/* The step `layout`. */
#include "core/value/object.h"
#include "map/canvas.h"

typedef enum layout_method { BY_PLACEMENT, BY_PARTITION, ON_LATTICE, AS_SUITS } layout_method;

const ggrt_map_word ggrt_method_names[GGRT_METHOD_COUNT] = {"placement", "bsp", "lattice"};

/* `given_gap` is 0 if there is none. */
static bool use_layout_method(ggrt_map_draft *draft, layout_method *method, int32_t given_gap) {
    const int32_t gap = given_gap ? given_gap : 1;
    ggrt_canvas canvas;
    if (!draft->map.room_count) return ggrt_draw_rooms(draft, 1, 1);
    if (draft->plan->has_anchors && *method != BY_PLACEMENT && *method != AS_SUITS)
        return ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                             "a room with an `anchor` needs the method \"placement\", not \"%s\"",
                             ggrt_method_names[*method]);
    if (*method == ON_LATTICE) return ggrt_lay_out_lattice(draft, gap, false);
    if (*method == BY_PARTITION)
        return ggrt_partition_rooms(draft, &canvas) && ggrt_draw_canvas(&canvas);
    if (*method == AS_SUITS && !draft->plan->has_anchors && !ggrt_lay_out_lattice(draft, gap, true))
        return false;
    if (given_gap && !draft->has_tiles)
        return ggrt_map_fail(
            draft, GGRT_FAULT, draft->plan->at,
            "`gap` is for a lattice, but these rooms are packed, as %s",
            draft->plan->has_anchors
                ? "one has an `anchor`"
                : "they lack distinct whole `x` and `y`, or an edge skips a neighbour");
    *method = draft->has_tiles ? ON_LATTICE : BY_PLACEMENT;
    return draft->has_tiles || (ggrt_place_rooms(draft, &canvas) && ggrt_draw_canvas(&canvas));
}

static bool lay_out(ggrt_map_draft *draft, layout_method method, ggrt_value size, int32_t gap,
                    ggrt_place at) {
    const ggrt_map *map = &draft->map;
    draft->plan->at = at;
    draft->plan->is_laid_out = true;
    if (!ggrt_find_passages(draft) || !ggrt_read_forms(draft, size)) return false;
    if (!use_layout_method(draft, &method, gap))
        return ggrt_map_fail(draft, GGRT_REJECTED, at, "the rooms lie too close for their doors");
    ggrt_map_trace(draft, "layout by %s: %d rooms and %d passages on %d by %d tiles",
                   ggrt_method_names[method % AS_SUITS], (int)map->room_count,
                   (int)map->passage_count, (int)map->width, (int)map->height);
    return true;
}

bool ggrt_lay_out_by_default(ggrt_map_draft *draft, ggrt_place at) {
    return lay_out(draft, AS_SUITS, ggrt_none(), 0, at);
}

ggrt_value ggrt_step_layout(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    if (draft->has_tiles)
        return ggrt_refuse(run, at,
                           "`layout` comes too late: an earlier step has made the map's tiles",
                           ggrt_none());
    const char *name = ggrt_value_text(&arguments[0]);
    int method = 0;
    while (method < AS_SUITS && !(name && strcmp(name, ggrt_method_names[method]) == 0)) method++;
    if (method == AS_SUITS && arguments[0].kind != GGRT_NONE)
        return ggrt_refuse(run, at,
                           "`method` must be \"placement\", \"bsp\" or \"lattice\", not $1",
                           arguments[0]);
    if (method < ON_LATTICE && arguments[2].kind != GGRT_NONE)
        return ggrt_refuse(run, at, "`gap` is for the method \"lattice\", not $1", arguments[0]);
    const int32_t gap = ggrt_map_whole(draft, arguments[2], "gap", 1, 100, 0, at);
    if (!ggrt_failed(run)) lay_out(draft, (layout_method)method, arguments[1], gap, at);
    return ggrt_none();
}
