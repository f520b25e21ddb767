/* Which changes matter to a view, and the way from each to its anchors. */
#include "plan/planner.h"

const Position *position_of(const View *view, const Element *node) {
    if (node->outer && node != view->counted_for) node = node->outer;
    VEC_EACH (position, view->positions)
        if ((*position)->node == node) return *position;
    return NULL;
}

static void add_position(Planner *planner, View *view, Position position) {
    Position *copy = ARENA_NEW(planner->arena, Position);
    *copy = position;
    VEC_PUSH(planner->arena, view->positions, copy);
}

static void add_entry(Planner *planner, View *view, Entry entry) {
    Entry *copy = ARENA_NEW(planner->arena, Entry);
    *copy = entry;
    VEC_PUSH(planner->arena, view->entries, copy);
}

static const Query *query_at(const View *view, const Element *node) {
    return node->query || !node->outer || node == view->counted_for ? node->query
                                                                    : node->outer->query;
}

static Entry entry_for_edge(const View *view, const Element *edge) {
    return (Entry){.is_edge = true,
                   .element = edge,
                   .query = edge->query,
                   .ends = {query_at(view, edge->from), query_at(view, edge->to)}};
}

/* Breadth first from the nodes that have positions, so that each walk is as short as can be. */
static void place_edges(Planner *planner, View *view, const Pattern *pattern, Elements *placed) {
    for (size_t i = 0; i < view->positions.count; i++) {
        const Position *near_end = view->positions.items[i];
        VEC_EACH (item, pattern->edges) {
            Element *edge = *item;
            const bool at_from = position_of(view, edge->from) == near_end;
            if ((!at_from && position_of(view, edge->to) != near_end) || has_element(placed, edge))
                continue;
            VEC_PUSH(planner->arena, *placed, edge);
            Entry entry = entry_for_edge(view, edge);
            entry.position = near_end;
            entry.at_from = at_from;
            add_entry(planner, view, entry);
            /* An alias that has no position stays without: its outer node could be anywhere. */
            const Element *far_end = at_from ? edge->to : edge->from;
            if (!position_of(view, far_end) && !far_end->outer)
                add_position(planner, view, (Position){far_end, edge, near_end, -1, NULL});
        }
    }
}

/* Only an index has anchors that can wait on a key. */
static void place_joins(Planner *planner, View *view, Search *search) {
    VEC_EACH (step, search->steps) {
        if (!step->lookup || view->kind != VIEW_INDEX) continue;
        step->waiter = view;
        add_position(planner, view,
                     (Position){.node = step->element, .key = step->key, .lookup = step->lookup});
        VEC_PUSH(planner->arena, step->lookup->listeners, (Listener){.view = view});
    }
}

static void place_rest(Planner *planner, View *view, Search *search, Elements placed) {
    const Pattern *pattern = search->pattern;
    place_joins(planner, view, search);
    place_edges(planner, view, pattern, &placed);
    VEC_EACH (edge, pattern->edges)
        if (!has_element(&placed, *edge)) add_entry(planner, view, entry_for_edge(view, *edge));
    VEC_EACH (item, pattern->nodes) {
        const Element *node = *item;
        const Position *position = position_of(view, node);
        const bool lone = !node->outer && is_lone(pattern, node);
        add_entry(planner, view,
                  (Entry){.element = node,
                          .query = node->query,
                          .position = position,
                          .when_made = lone,
                          .when_deleted = lone || !position});
    }
}

void place_own_pattern(Planner *planner, View *view) {
    Search *search = view->search;
    Element *first = search->slots.items[0];
    Elements placed = {0};
    if (first->is_edge) {
        Entry entry = entry_for_edge(view, first);
        entry.is_anchor = true;
        add_entry(planner, view, entry);
        VEC_PUSH(planner->arena, placed, first);
        add_position(planner, view, (Position){first->from, first, NULL, -1, NULL});
        if (first->to != first->from)
            add_position(planner, view, (Position){first->to, first, NULL, -1, NULL});
    } else {
        VEC_EACH (step, search->steps)
            if (step->kind == STEP_ANCHOR || (step->kind == STEP_CANDIDATES && !step->lookup))
                add_position(
                    planner, view,
                    (Position){.node = step->element, .key = view->keys.count ? step->key : -1});
    }
    place_rest(planner, view, search, placed);
}

void place_search(Planner *planner, View *view, Search *search) {
    place_rest(planner, view, search, (Elements){0});
}

void place_edges_at(Planner *planner, View *view, const Element *node) {
    const Position *position = position_of(view, node);
    add_entry(
        planner, view,
        (Entry){
            .is_edge = true, .ends = {node->query, NULL}, .position = position, .at_from = true});
    add_entry(planner, view,
              (Entry){.is_edge = true, .ends = {NULL, node->query}, .position = position});
}

void place_whole_graph(Planner *planner, View *view, const Query *via, bool nodes_too) {
    const bool unknown = run_time_query(planner->analysis, via);
    add_entry(planner, view,
              (Entry){.is_edge = true, .query = unknown ? NULL : via, .reads.whole = unknown});
    if (nodes_too) add_entry(planner, view, (Entry){.when_made = true, .when_deleted = true});
}

void place_every_label(Planner *planner, View *view) {
    add_entry(planner, view, (Entry){.is_edge = true, .reads.whole = true});
    add_entry(planner, view, (Entry){.when_made = true, .when_deleted = true, .reads.whole = true});
}

void note_read(Planner *planner, View *view, const Element *element, const ggrt_object *key) {
    VEC_EACH (entry, view->entries) {
        if ((*entry)->element != element) continue;
        if (key)
            VEC_PUSH(planner->arena, (*entry)->reads.keys, key);
        else
            (*entry)->reads.whole = true;
    }
}

void prune_entries(View *view) {
    size_t kept = 0;
    VEC_EACH (item, view->entries) {
        Entry *entry = *item;
        if (entry->is_edge || entry->query || entry->when_made || entry->reads.whole ||
            entry->reads.keys.count)
            view->entries.items[kept++] = entry;
    }
    view->entries.count = kept;
}
