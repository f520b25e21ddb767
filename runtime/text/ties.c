#include "text/ties.h"

#include "core/base/groups.h"
#include "ggrt/search.h"

static bool node_has_type(const ggrt_context *run, ggrt_node node, const char *type) {
    const char *text = ggrt_text(ggrt_member(ggrt_node_value(run, node), "type"), NULL);
    return text && !strcmp(text, type);
}

/* A battle's choices and rolls are one group, led by the oldest. */
static void tie_battles(const ggrt_context *run, ggrt_node *groups) {
    for (ggrt_edge edge = 1; edge < run->graph.edge_end; edge++) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (slot.label != GGRT_DEAD && node_has_type(run, slot.from, "choice") &&
            node_has_type(run, slot.to, "random"))
            ggrt_merge_groups(groups, slot.from, slot.to);
    }
    for (ggrt_node node = 1; node < run->graph.node_end; node++)
        groups[node] = ggrt_root_of(groups, node);
}

/* A death, or a wrong answer, belongs to what leads to it. */
static void tie_outcomes(const ggrt_context *run, ggrt_node *groups) {
    for (ggrt_edge edge = 1; edge < run->graph.edge_end; edge++) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (slot.label != GGRT_DEAD &&
            (node_has_type(run, slot.to, "death") || node_has_type(run, slot.to, "distractor")))
            groups[slot.to] = groups[slot.from];
    }
}

static uint64_t suspect_key(ggrt_context *run, ggrt_value name) {
    return ggrt_key_with_value(run, ggrt_key_with_word(run->version, "suspect"), name);
}

static void tie_suspect(ggrt_context *run, ggrt_teller *teller, ggrt_node node) {
    static const char *const fields[] = {"pairId", "suspectId"};
    const ggrt_value label = ggrt_node_value(run, node);
    teller->has_suspects = true;
    if (ggrt_member(label, "murderer").kind == GGRT_TRUE) teller->murderer = node;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        const ggrt_value name = ggrt_member(label, fields[i]);
        if (name.kind != GGRT_NONE) ggrt_note_down(run, teller, suspect_key(run, name), node);
    }
}

bool ggrt_tie_story(ggrt_context *run, ggrt_teller *teller) {
    const ggrt_node end = run->graph.node_end;
    if (teller->tied_nodes == end && teller->tied_version == run->version) return true;
    if (!GGRT_FIT(run, teller->groups, end)) return false;
    teller->has_suspects = false;
    teller->murderer = 0;
    for (ggrt_node node = 1; node < end; node++)
        if (node_has_type(run, node, "suspect")) tie_suspect(run, teller, node);
    ggrt_ungroup_all(teller->groups, end);
    tie_battles(run, teller->groups);
    tie_outcomes(run, teller->groups);
    teller->tied_nodes = end;
    teller->tied_version = run->version;
    return !ggrt_failed(run);
}

ggrt_value ggrt_pair_of(ggrt_value label) {
    ggrt_value pair = ggrt_member(label, "pairId");
    if (pair.kind == GGRT_NONE) pair = ggrt_member(ggrt_member(label, "prereq"), "pairId");
    if (pair.kind != GGRT_LIST) return pair;
    return pair.as.object->length ? ggrt_items(pair.as.object)[0] : ggrt_none();
}

ggrt_value ggrt_group_of(const ggrt_context *run, const ggrt_teller *teller, ggrt_node node) {
    const ggrt_value piece = ggrt_member(ggrt_node_value(run, node), "setpieceId");
    return piece.kind != GGRT_NONE ? piece : ggrt_id(run, teller->groups[node]);
}

static ggrt_node suspect_named(ggrt_context *run, const ggrt_teller *teller, ggrt_value name) {
    return name.kind == GGRT_NONE ? 0 : (ggrt_node)ggrt_recollect(teller, suspect_key(run, name));
}

ggrt_node ggrt_suspect_of(ggrt_context *run, const ggrt_teller *teller, ggrt_value label,
                          ggrt_node from, ggrt_node to) {
    if (!to && node_has_type(run, from, "suspect")) return from;
    ggrt_node found = suspect_named(run, teller, ggrt_pair_of(label));
    if (!found) found = suspect_named(run, teller, ggrt_member(label, "accuses"));
    if (found || !to) return found;
    if (node_has_type(run, to, "suspect")) return to;
    if (node_has_type(run, from, "suspect")) return from;
    found = suspect_named(run, teller, ggrt_pair_of(ggrt_node_value(run, to)));
    return found ? found : suspect_named(run, teller, ggrt_pair_of(ggrt_node_value(run, from)));
}
