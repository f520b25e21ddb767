#include "explain/near_miss.h"

#include <limits.h>

#include "ggrt/rewrite.h"
#include "ggrt/search.h"
#include "plan/planner.h"

enum { MOST_TRIES = 20000000, MOST_TRIES_A_STEP = 1000000, MOST_EDGES_SHOWN = 4 };

#define FORMAT(...) arena_format(miss->arena, __VA_ARGS__)

Miss begin_miss(Arena *arena, Rule *rule) {
    Miss miss = {.arena = arena,
                 .rule = rule,
                 .slots = slots_of(arena, &rule->left),
                 .demands = {.arena = arena, .host = rule},
                 .tries_left = MOST_TRIES,
                 .cost = UINT_MAX};
    VEC_EACH (slot, miss.slots)
        if ((*slot)->query) demand_query(&miss.demands, *slot, (*slot)->query);
    VEC_EACH (where, rule->left.wheres) demand_condition(&miss.demands, *where);
    return miss;
}

typedef struct Hunt {
    Miss *miss;
    ggrt_context *run;
    uint32_t site[GGRT_MAX_SITE]; /* 0 where a slot is not bound */
    uint64_t tries_left;
    bool improved;
} Hunt;

static uint32_t *binding_of(Hunt *hunt, const Element *element) {
    size_t slot = 0;
    while (hunt->miss->slots.items[slot] != element) slot++;
    return &hunt->site[slot];
}

static bool is_ready(Hunt *hunt, const Demand *demand) {
    VEC_EACH (element, demand->reads)
        if (!*binding_of(hunt, *element)) return false;
    return true;
}

static bool fails(Hunt *hunt, const Demand *demand, char *fault) {
    return is_ready(hunt, demand) &&
           !is_met(&hunt->miss->demands, demand, hunt->run, hunt->site, fault);
}

/* The cost of the demands that can be judged by now. A `where` waits for a whole match. */
static unsigned cost_so_far(Hunt *hunt, bool is_whole) {
    unsigned cost = 0;
    VEC_EACH (demand, hunt->miss->demands.list)
        if (cost < hunt->miss->cost && (demand->element || is_whole) && fails(hunt, demand, NULL))
            cost += demand->cost;
    return cost;
}

static const char *node_text(const Hunt *hunt, ggrt_node node) {
    return value_text(hunt->miss->arena, ggrt_id(hunt->run, node));
}

static bool is_alive(const Hunt *hunt, bool is_edge, uint32_t slot) {
    const ggrt_graph *graph = &hunt->run->graph;
    return is_edge ? slot < graph->edge_end && graph->edges[slot].label != GGRT_DEAD
                   : slot < graph->node_end && graph->nodes[slot] != GGRT_DEAD;
}

/* `name` may be NULL. */
static const char *slot_text(Hunt *hunt, const char *name, bool is_edge, uint32_t slot) {
    const Miss *miss = hunt->miss;
    const ggrt_edge_slot *edges = hunt->run->graph.edges;
    const ggrt_value label = (is_edge ? ggrt_edge_value : ggrt_node_value)(hunt->run, slot);
    const char *what = is_edge ? FORMAT("the edge %s -> %s", node_text(hunt, edges[slot].from),
                                        node_text(hunt, edges[slot].to))
                               : FORMAT("node %s", node_text(hunt, slot));
    return FORMAT("%s %s", name ? FORMAT("`%s`, %s,", name, what) : what,
                  label.kind == GGRT_NONE ? "has no label"
                                          : FORMAT("is %s", value_text(miss->arena, label)));
}

static const char *label_text(Hunt *hunt, const Element *element) {
    return slot_text(hunt, element->name, element->is_edge, *binding_of(hunt, element));
}

/* A line for each of the node's first few edges, with the node at its other end. */
static const char *edges_text(Hunt *hunt, const Element *element) {
    const Miss *miss = hunt->miss;
    const ggrt_graph *graph = &hunt->run->graph;
    const ggrt_adjacency *directions[] = {&graph->out, &graph->in};
    const char *text = "";
    size_t count = 0;
    for (size_t i = 0; i < 2 && !element->is_edge; i++) {
        for (ggrt_edge edge = directions[i]->lists[*binding_of(hunt, element)].first; edge;
             edge = directions[i]->next[edge]) {
            if (++count > MOST_EDGES_SHOWN)
                return FORMAT("%s\n        and it has more edges", text);
            const ggrt_node other = i ? graph->edges[edge].from : graph->edges[edge].to;
            text = FORMAT("%s\n        %s, and %s", text, slot_text(hunt, NULL, true, edge),
                          slot_text(hunt, NULL, false, other));
        }
    }
    return count || element->is_edge ? text : "\n        it has no edges";
}

static bool is_met_anywhere(const Hunt *hunt, const Demand *demand) {
    const ggrt_graph *graph = &hunt->run->graph;
    const bool is_edge = demand->element->is_edge;
    Hunt trial = *hunt;
    uint32_t *slot = binding_of(&trial, demand->element);
    for (*slot = 1; *slot < (is_edge ? graph->edge_end : graph->node_end); ++*slot)
        if (is_alive(hunt, is_edge, *slot) && !fails(&trial, demand, NULL)) return true;
    return false;
}

static const char *failure_text(Hunt *hunt, const Demand *demand, const char *fault) {
    const Miss *miss = hunt->miss;
    const char *place = place_text(miss->arena, demand->expr->span);
    if (demand->element)
        return FORMAT("%s: %s, which does not match %s%s", place, label_text(hunt, demand->element),
                      query_text(miss->arena, demand->expr->query),
                      is_met_anywhere(hunt, demand) ? ""
                      : demand->element->is_edge    ? "; no edge does"
                                                    : "; no node does");
    const char *text = FORMAT("%s: `where %s` %s%s%s", place, expr_text(miss->arena, demand->expr),
                              *fault ? "faults, and so is false: " : "is not true", fault,
                              gauges_text(&miss->demands, demand, hunt->run, hunt->site));
    VEC_EACH (element, demand->reads)
        text = FORMAT("%s\n      %s%s", text, label_text(hunt, *element),
                      demand->searches ? edges_text(hunt, *element) : "");
    return text;
}

static const char *absence_text(Hunt *hunt, const Element *element) {
    const Miss *miss = hunt->miss;
    const char *place = place_text(miss->arena, element->span);
    if (!element->is_edge)
        return FORMAT("%s: the pattern needs a node, and there is none to spare", place);
    const ggrt_node from = *binding_of(hunt, element->from), to = *binding_of(hunt, element->to);
    return FORMAT("%s: the pattern needs an edge%s%s%s%s, and there is none to spare", place,
                  from ? " from node " : "", from ? node_text(hunt, from) : "",
                  to ? " to node " : "", to ? node_text(hunt, to) : "");
}

/* `absent` is the element for which there was no candidate, or NULL. */
static void record(Hunt *hunt, unsigned cost, const Element *absent) {
    Miss *miss = hunt->miss;
    if (cost >= miss->cost) return;
    hunt->improved = true;
    miss->cost = cost;
    memcpy(miss->site, hunt->site, sizeof miss->site);
    miss->faults.count = 0;
    miss->where = "";
    VEC_EACH (node, miss->rule->left.nodes)
        if (*binding_of(hunt, *node))
            miss->where = FORMAT("%s %s=%s", miss->where, (*node)->name ? (*node)->name : "_",
                                 node_text(hunt, *binding_of(hunt, *node)));
    VEC_EACH (demand, miss->demands.list) {
        char fault[GGRT_MESSAGE_SIZE] = "";
        if ((demand->element || !absent) && fails(hunt, demand, fault))
            VEC_PUSH(miss->arena, miss->faults, failure_text(hunt, demand, fault));
    }
    if (!absent) return;
    const char *text = absence_text(hunt, absent);
    const Element *ends[] = {absent->from, absent->to};
    for (size_t i = 0; absent->is_edge && i < 2; i++)
        if (*binding_of(hunt, ends[i]))
            text = FORMAT("%s\n      %s%s", text, label_text(hunt, ends[i]),
                          edges_text(hunt, ends[i]));
    VEC_PUSH(miss->arena, miss->faults, text);
}

static bool is_taken(const Hunt *hunt, bool is_edge, uint32_t slot) {
    for (size_t i = 0; i < hunt->miss->slots.count; i++)
        if (hunt->site[i] == slot && hunt->miss->slots.items[i]->is_edge == is_edge) return true;
    return false;
}

/* An edge at a node that is bound comes first, since it has few candidates; then a node that has a
 * query, so that an edge can be missed there. */
static const Element *next_element(Hunt *hunt, unsigned *unbound) {
    const Element *first = NULL, *joined = NULL, *sought = NULL;
    VEC_EACH (each, hunt->miss->slots) {
        const Element *element = *each;
        if (*binding_of(hunt, element)) continue;
        ++*unbound;
        if (!first) first = element;
        if (!sought && !element->is_edge && element->query) sought = element;
        if (!joined && element->is_edge &&
            (*binding_of(hunt, element->from) || *binding_of(hunt, element->to)))
            joined = element;
    }
    return joined ? joined : sought ? sought : first;
}

static void extend(Hunt *hunt);

static bool bind_end(Hunt *hunt, const Element *node, ggrt_node slot) {
    uint32_t *binding = binding_of(hunt, node);
    if (!*binding && !is_taken(hunt, false, slot)) *binding = slot;
    return *binding == slot;
}

/* Returns whether the slot could stand for the element, whatever its label. */
static bool try_candidate(Hunt *hunt, const Element *element, uint32_t slot) {
    const ggrt_graph *graph = &hunt->run->graph;
    if (!is_alive(hunt, element->is_edge, slot) || is_taken(hunt, element->is_edge, slot))
        return false;
    uint32_t *own = binding_of(hunt, element);
    uint32_t *from = element->is_edge ? binding_of(hunt, element->from) : own;
    uint32_t *to = element->is_edge ? binding_of(hunt, element->to) : own;
    const uint32_t was_from = *from, was_to = *to;
    const bool fits =
        !element->is_edge || (bind_end(hunt, element->from, graph->edges[slot].from) &&
                              bind_end(hunt, element->to, graph->edges[slot].to));
    *own = slot;
    if (fits) extend(hunt);
    *own = 0;
    *from = was_from;
    *to = was_to;
    return fits;
}

static bool may_go_on(Hunt *hunt) {
    return hunt->miss->cost && hunt->tries_left && hunt->tries_left--;
}

static void extend(Hunt *hunt) {
    const ggrt_graph *graph = &hunt->run->graph;
    unsigned unbound = 0;
    const Element *next = next_element(hunt, &unbound);
    const unsigned cost = cost_so_far(hunt, !next);
    if (!next) record(hunt, cost, NULL);
    if (!next || cost >= hunt->miss->cost) return;
    const ggrt_node from = next->is_edge ? *binding_of(hunt, next->from) : 0;
    const ggrt_node to = next->is_edge ? *binding_of(hunt, next->to) : 0;
    const ggrt_adjacency *lists = from ? &graph->out : &graph->in;
    const uint32_t end = next->is_edge ? graph->edge_end : graph->node_end;
    bool any = false;
    if (from || to)
        for (ggrt_edge edge = lists->lists[from ? from : to].first; edge && may_go_on(hunt);
             edge = lists->next[edge])
            any |= try_candidate(hunt, next, edge);
    else
        for (uint32_t slot = 1; slot < end && may_go_on(hunt); slot++)
            any |= try_candidate(hunt, next, slot);
    if (!any && hunt->tries_left) record(hunt, cost + ABSENCE_COST + unbound - 1, next);
}

bool seek_miss(Miss *miss, ggrt_context *run) {
    const uint64_t tries =
        miss->tries_left < MOST_TRIES_A_STEP ? miss->tries_left : MOST_TRIES_A_STEP;
    if (!tries || !miss->cost || ggrt_failed(run) || !ggrt_keep_adjacency(run, GGRT_OUT | GGRT_IN))
        return false;
    Hunt hunt = {.miss = miss, .run = run, .tries_left = tries};
    extend(&hunt);
    miss->tries_left -= tries - hunt.tries_left;
    return hunt.improved;
}

static bool is_in_place(Hunt *hunt, const Element *element) {
    const uint32_t slot = *binding_of(hunt, element);
    const ggrt_edge_slot *edges = hunt->run->graph.edges;
    return is_alive(hunt, element->is_edge, slot) &&
           (!element->is_edge || (edges[slot].from == *binding_of(hunt, element->from) &&
                                  edges[slot].to == *binding_of(hunt, element->to)));
}

bool is_spoilt(Miss *miss, ggrt_context *run) {
    if (ggrt_failed(run) || !ggrt_keep_adjacency(run, GGRT_OUT | GGRT_IN)) return false;
    Hunt hunt = {.miss = miss, .run = run};
    memcpy(hunt.site, miss->site, sizeof hunt.site);
    miss->cost = UINT_MAX;
    VEC_EACH (slot, miss->slots) {
        if (is_in_place(&hunt, *slot)) continue;
        miss->cost = ABSENCE_COST;
        VEC_PUSH(miss->arena, miss->faults,
                 FORMAT("%s: the %s that it matched here is gone",
                        place_text(miss->arena, (*slot)->span),
                        (*slot)->is_edge ? "edge" : "node"));
        return true;
    }
    const unsigned cost = cost_so_far(&hunt, true);
    if (cost) record(&hunt, cost, NULL);
    miss->cost = cost;
    return cost;
}
