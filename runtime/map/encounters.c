/* The nodes of a battle or a puzzle share one room: see Note [Encounters]. */
#include "map/plan.h"

static bool is_named(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

static bool is_choice(const ggrt_value *label, const char *state) {
    return is_named(ggrt_field_text(label, "type"), "choice") &&
           is_named(ggrt_field_text(label, "state"), state);
}

const char *ggrt_encounter_begun_by(const ggrt_value *label) {
    if (is_choice(label, "normal")) return "monster";
    return is_named(ggrt_field_text(label, "type"), "puzzle_intro") ? "puzzle" : NULL;
}

static bool is_later_part(const ggrt_value *label) {
    const char *type = ggrt_field_text(label, "type");
    return is_named(type, "random") || is_named(type, "death") || is_named(type, "distractor") ||
           is_choice(label, "advantage");
}

static void spread_hosts(const ggrt_context *run, ggrt_node *hosts) {
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (hosts[slot.from] && !hosts[slot.to] && is_later_part(ggrt_node_label(run, slot.to)))
            hosts[slot.to] = hosts[slot.from];
    }
}

/* One room would hide a door between the parts, or let a side entrance lead to all of them. */
static bool part_unsound_encounters(ggrt_map_draft *draft, ggrt_node *hosts) {
    const ggrt_context *run = draft->run;
    const size_t kept = draft->blocks_taken;
    bool *is_unsound = GGRT_MAP_TAKE(draft, bool, ggrt_node_bound(run));
    if (!is_unsound) return false;
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        const ggrt_node host = hosts[slot.to];
        if (host &&
            (hosts[slot.from] == host ? ggrt_gate_of_edge(draft, edge) != NULL : slot.to != host))
            is_unsound[host] = true;
    }
    for (ggrt_node node = 0; (node = ggrt_next_node(run, node)) != 0;)
        if (is_unsound[hosts[node]]) hosts[node] = 0;
    draft->blocks_taken = kept;
    return true;
}

bool ggrt_find_encounters(ggrt_map_draft *draft) {
    const ggrt_context *run = draft->run;
    ggrt_map_plan *plan = draft->plan;
    for (ggrt_node node = 0; (node = ggrt_next_node(run, node)) != 0;) {
        const ggrt_value *label = ggrt_node_label(run, node);
        if (!ggrt_encounter_begun_by(label) || ggrt_is_roomless(label)) continue;
        if (!plan->hosts) plan->hosts = GGRT_MAP_TAKE(draft, ggrt_node, ggrt_node_bound(run));
        if (!plan->hosts) return false;
        plan->hosts[node] = node;
    }
    if (!plan->hosts) return true;
    plan->host_count = ggrt_node_bound(run);
    /* No part is more than two edges from the first node. */
    spread_hosts(run, plan->hosts);
    spread_hosts(run, plan->hosts);
    return part_unsound_encounters(draft, plan->hosts);
}
