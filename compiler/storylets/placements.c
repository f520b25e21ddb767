#include "storylets/placements.h"

#include "ggrt/context.h"

/* Sets the entry of each storylet of the node, but for those in `except`. */
static void enter_ids(Placements *placements, const ggrt_context *run, ggrt_node node, Table *table,
                      const Table *except, void *entry) {
    const ggrt_value *list = ggrt_value_field(ggrt_node_label(run, node), "storylets");
    for (size_t i = 0; list->kind == GGRT_LIST && i < ggrt_value_length(list); i++) {
        const char *id = ggrt_field_text(ggrt_value_item(list, i), "id");
        if (id && !table_find_name(except, id))
            *table_name_slot(placements->arena, table, id) = entry;
    }
}

static char *describe_step(const Placements *placements) {
    if (!placements->stage || !placements->rule)
        return arena_format(placements->arena, "the start");
    const char *name = placements->rule->name;
    return arena_format(placements->arena, "%s%s of stage %s", *name ? "rule " : "a rule", name,
                        placements->stage->name);
}

static size_t dead_slots(const ggrt_context *run) {
    return (size_t)run->graph.dead_nodes + run->graph.dead_edges;
}

static void finish_step(Placements *placements, const ggrt_context *run) {
    if (!placements->first_new) return;
    const bool have_moved = dead_slots(run) < placements->dead;
    for (ggrt_node node = have_moved ? 1 : placements->first_new; node < ggrt_node_bound(run);
         node++)
        VEC_PUSH(placements->arena, placements->site, node);
    char *step = NULL;
    VEC_EACH (node, placements->site) {
        if (!ggrt_value_field(ggrt_node_label(run, *node), "storylets")->kind) continue;
        if (!step) step = describe_step(placements);
        enter_ids(placements, run, *node, &placements->rules,
                  have_moved ? &placements->rules : &placements->held, step);
    }
    placements->first_new = 0;
    placements->site.count = 0;
    placements->held = (Table){0};
}

void watch_placements(Placements *placements, ggrt_context *run, const ggrt_event *event) {
    if (event->kind == GGRT_STAGE_BEGAN && !placements->stage) placements->first_new = 1;
    finish_step(placements, run);
    if (event->kind == GGRT_STAGE_BEGAN) placements->stage = event->stage;
    if (event->kind != GGRT_STEP_CHOSEN) return;
    placements->rule = event->rule;
    placements->dead = dead_slots(run);
    placements->first_new = ggrt_node_bound(run);
    for (uint32_t i = 0; i < event->rule->node_count; i++) {
        const ggrt_node node = event->site[event->rule->edge_count + i];
        VEC_PUSH(placements->arena, placements->site, node);
        enter_ids(placements, run, node, &placements->held, &placements->held, placements);
    }
}
