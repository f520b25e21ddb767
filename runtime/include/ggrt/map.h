/* What the C of a `map` block calls. */
#ifndef GGRT_MAP_H
#define GGRT_MAP_H

#include "../ggrt_map.h"
#include "context.h"

GGRT_BEGIN_C

/* Does the steps on the finished graph, and checks their map. On NULL, ggrt_error says why.
 * `at` is the block's place, for what no step is to blame for. */
const ggrt_map *ggrt_make_map(ggrt_context *run, const ggrt_grammar *grammar,
                              void (*steps)(ggrt_context *run), ggrt_place at);

/* After a MAP_CELLS step: moves to its next tile and gives `x`, `y` and `tile`, or returns false.
 * ggrt_map_put gives that tile the kind that `kind` names; `none` leaves it as it is. */
bool ggrt_map_next_cell(ggrt_context *run, ggrt_value xy_tile[3]);
void ggrt_map_put(ggrt_context *run, ggrt_value kind, ggrt_place at);

int ggrt_main_with_map(const ggrt_grammar *grammar, const ggrt_map *(*make_map)(ggrt_context *run),
                       int argc, char **argv);

/* The steps of map/natives.def. */
ggrt_value ggrt_step_tile(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_blank(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_room(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_layout(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_thing(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_place(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_door(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_protect(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_repair(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);

GGRT_END_C

#endif
