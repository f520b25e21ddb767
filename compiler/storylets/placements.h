/* Watches a run, to learn which rule puts each storylet in a room. */
#ifndef GGC_PLACEMENTS_H
#define GGC_PLACEMENTS_H

#include "base/table.h"
#include "ggrt/event.h"

/* All zero but for `arena` is ready for a run. */
typedef struct Placements {
    Arena *arena;
    Table rules; /* in words, by the storylet's id */

    /* Of the step that is being made. */
    const ggrt_stage *stage;
    const ggrt_rule *rule;
    VEC(ggrt_node) site;
    ggrt_node first_new;
    size_t dead; /* slots; they become fewer only when the graph is compacted */
    Table held;  /* the ids that its site had before */
} Placements;

void watch_placements(Placements *placements, ggrt_context *run, const ggrt_event *event);

#endif
