/* The nodes of a battle, a puzzle or a set-piece share one room: see Note [Encounters]. */
#include "ggrt/operations.h"
#include "map/plan.h"

/* By a set-piece's first node: the nodes that it lies between. */
typedef struct set_piece_ends {
    ggrt_node before, after;
    ggrt_node next;    /* another that has the same `before`, or 0 */
    ggrt_node leaving; /* by any node: the first set-piece whose `before` it is, or 0 */
} set_piece_ends;

static bool is_named(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

static bool has_tag(const ggrt_value *label, const char *tag) {
    return is_named(ggrt_field_text(label, "type"), tag);
}

static bool agree_on(const ggrt_value *a, const ggrt_value *b, const char *key) {
    return ggrt_equal(*ggrt_value_field(a, key), *ggrt_value_field(b, key));
}

static bool is_choice(const ggrt_value *label, const char *state) {
    return has_tag(label, "choice") && is_named(ggrt_field_text(label, "state"), state);
}

static bool is_beat(const ggrt_value *label) {
    return has_tag(label, "setpiece_step");
}

const char *ggrt_encounter_begun_by(const ggrt_value *label) {
    if (is_choice(label, "normal")) return "monster";
    if (is_beat(label) && ggrt_field_number(label, "beat", 0) == 1) return "setpiece_step";
    return has_tag(label, "puzzle_intro") ? "puzzle" : NULL;
}

static bool is_later_part(const ggrt_value *label, const ggrt_value *first) {
    if (is_beat(first)) return is_beat(label) && agree_on(label, first, "setpieceId");
    return has_tag(label, "random") || has_tag(label, "death") || has_tag(label, "distractor") ||
           is_choice(label, "advantage");
}

static void spread_hosts(const ggrt_context *run, ggrt_node *hosts) {
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (hosts[slot.from] && !hosts[slot.to] &&
            is_later_part(ggrt_node_label(run, slot.to), ggrt_node_label(run, hosts[slot.from])))
            hosts[slot.to] = hosts[slot.from];
    }
}

/* The ways round a set-piece leave the node before it, and not its first. */
static void host_side_exits(const ggrt_context *run, ggrt_node *hosts, set_piece_ends *ends) {
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (hosts[slot.to] != slot.to || ends[slot.to].before ||
            !is_beat(ggrt_node_label(run, slot.to)))
            continue;
        ends[slot.to].before = slot.from;
        ends[slot.to].next = ends[slot.from].leaving;
        ends[slot.from].leaving = slot.to;
    }
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        const ggrt_value *label = ggrt_node_label(run, slot.to);
        if (!has_tag(label, "setpiece_exit")) continue;
        for (ggrt_node first = ends[slot.from].leaving; first; first = ends[first].next)
            if (agree_on(label, ggrt_node_label(run, first), "setpieceId")) hosts[slot.to] = first;
    }
}

/* A room shows only what its first node holds. */
static bool holds_more(const ggrt_value *part, const ggrt_value *first, const char *key) {
    return ggrt_value_field(part, key)->kind != GGRT_NONE && !agree_on(part, first, key);
}

/* One room would hide a door between the parts, or let a side entrance lead to all of them. */
static bool is_sound_way_to_part(const ggrt_map_draft *draft, ggrt_edge edge,
                                 const set_piece_ends *ends) {
    const ggrt_edge_slot slot = draft->run->graph.edges[edge];
    const ggrt_node host = draft->plan->hosts[slot.to];
    const ggrt_value *part = ggrt_node_label(draft->run, slot.to);
    const ggrt_value *first = ggrt_node_label(draft->run, host);
    if (holds_more(part, first, "gives") || holds_more(part, first, "contents")) return false;
    if (draft->plan->hosts[slot.from] == host) return !ggrt_gate_of_edge(draft, edge);
    return ends[host].before ? slot.from == ends[host].before : slot.to == host;
}

/* A set-piece has several ways in, which must all lead on alike. */
static bool is_sound_way_out(const ggrt_map_draft *draft, ggrt_edge edge, set_piece_ends *own) {
    const ggrt_node to = draft->run->graph.edges[edge].to;
    if (!own->after) own->after = to;
    return !own->before || (to == own->after && !ggrt_gate_of_edge(draft, edge));
}

static void part_unsound_encounters(const ggrt_map_draft *draft, set_piece_ends *ends,
                                    bool *is_unsound) {
    const ggrt_context *run = draft->run;
    ggrt_node *hosts = draft->plan->hosts;
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_node left = hosts[run->graph.edges[edge].from];
        const ggrt_node entered = hosts[run->graph.edges[edge].to];
        if (entered && !is_sound_way_to_part(draft, edge, ends)) is_unsound[entered] = true;
        if (left && left != entered && !is_sound_way_out(draft, edge, &ends[left]))
            is_unsound[left] = true;
    }
    for (ggrt_node node = 0; (node = ggrt_next_node(run, node)) != 0;)
        if (is_unsound[hosts[node]]) hosts[node] = 0;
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
    const size_t kept = draft->blocks_taken;
    set_piece_ends *ends = GGRT_MAP_TAKE(draft, set_piece_ends, plan->host_count);
    bool *is_unsound = GGRT_MAP_TAKE(draft, bool, plan->host_count);
    if (!is_unsound) return false;
    /* No part is more than two edges from the first node. */
    spread_hosts(run, plan->hosts);
    spread_hosts(run, plan->hosts);
    host_side_exits(run, plan->hosts, ends);
    part_unsound_encounters(draft, ends, is_unsound);
    draft->blocks_taken = kept;
    return true;
}
