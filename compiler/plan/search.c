/* The order in which a search binds and tests a pattern's elements. */
#include "plan/planner.h"

typedef struct Ordering {
    Planner *planner;
    Search *search;
    Elements bound;
    Exprs waiting; /* conjuncts that have no step yet */
} Ordering;

bool is_lone(const Pattern *pattern, const Element *node) {
    VEC_EACH (edge, pattern->edges)
        if ((*edge)->from == node || (*edge)->to == node) return false;
    return true;
}

Elements slots_of(Arena *arena, const Pattern *pattern) {
    Elements slots = {0};
    VEC_EACH (edge, pattern->edges) VEC_PUSH(arena, slots, *edge);
    VEC_EACH (edge, pattern->edges) {
        if (!has_element(&slots, (*edge)->from)) VEC_PUSH(arena, slots, (*edge)->from);
        if (!has_element(&slots, (*edge)->to)) VEC_PUSH(arena, slots, (*edge)->to);
    }
    VEC_EACH (node, pattern->nodes)
        if (!has_element(&slots, *node)) VEC_PUSH(arena, slots, *node);
    return slots;
}

void add_conjuncts(Arena *arena, Exprs *conjuncts, Expr *where) {
    if (where->kind == EXPR_AND) {
        add_conjuncts(arena, conjuncts, where->operands.items[0]);
        add_conjuncts(arena, conjuncts, where->operands.items[1]);
    } else if (where->kind != EXPR_CONSTANT || where->value.kind != GGRT_TRUE) {
        VEC_PUSH(arena, *conjuncts, where);
    }
}

static void add_step(Ordering *ordering, Step step) {
    VEC_PUSH(ordering->planner->arena, ordering->search->steps, step);
}

static bool is_bound(const Ordering *ordering, const Element *element) {
    return has_element(&ordering->bound, element);
}

/* Two edges can be the same only if the pattern gives them the same ends. */
static bool could_be_same(Ordering *ordering, const Element *a, const Element *b) {
    if (a->is_edge != b->is_edge || (a->is_edge && (a->from != b->from || a->to != b->to)))
        return false;
    return judge(ordering->planner->analysis, a->query, b->query) != NEVER;
}

/* `test`: whether its label, or whether it is alive, is still in doubt. */
static void check_element(Ordering *ordering, Element *element, bool test) {
    VEC_EACH (other, ordering->bound)
        if (could_be_same(ordering, element, *other))
            add_step(ordering, (Step){.kind = STEP_DIFFERS, .element = element, .other = *other});
    if (test) add_step(ordering, (Step){.kind = STEP_MATCHES, .element = element});
    VEC_PUSH(ordering->planner->arena, ordering->bound, element);
}

static void reach_end(Ordering *ordering, const Element *edge, bool at_from, bool test) {
    Element *node = at_from ? edge->from : edge->to;
    const bool known = is_bound(ordering, node);
    add_step(ordering, (Step){.kind = known ? STEP_IS_END : STEP_END,
                              .element = node,
                              .edge = edge,
                              .at_from = at_from});
    if (!known) check_element(ordering, node, test && node->query);
}

static void start_from(Ordering *ordering, Element *element, Step step) {
    const bool test = step.kind != STEP_CANDIDATES;
    step.element = element;
    if (step.lookup) ordering->search->in_order = false;
    add_step(ordering, step);
    check_element(ordering, element, test);
    if (!element->is_edge) return;
    reach_end(ordering, element, true, test);
    reach_end(ordering, element, false, test);
}

static void follow(Ordering *ordering, Element *edge) {
    const bool from = is_bound(ordering, edge->from), to = is_bound(ordering, edge->to);
    add_step(ordering, (Step){.kind = from && to ? STEP_BETWEEN
                                      : from     ? STEP_LEAVING
                                                 : STEP_ENTERING,
                              .element = edge});
    if (from && to) {
        reach_end(ordering, edge, false, false);
        reach_end(ordering, edge, true, false);
    }
    check_element(ordering, edge, edge->query);
    if (!from || !to) reach_end(ordering, edge, !from, true);
    ordering->search->in_order = false;
}

/* An edge whose ends are both bound only narrows the search; after it, one with queries does. */
static Element *best_edge_to_follow(const Ordering *ordering) {
    Element *best = NULL;
    int best_score = 0;
    VEC_EACH (item, ordering->search->pattern->edges) {
        Element *edge = *item;
        const bool from = is_bound(ordering, edge->from), to = is_bound(ordering, edge->to);
        if (is_bound(ordering, edge) || (!from && !to)) continue;
        const bool narrows = edge->query || (from ? edge->to : edge->from)->query;
        const int score = from && to ? 5 : 1 + 2 * narrows + from;
        if (score > best_score) {
            best = edge;
            best_score = score;
        }
    }
    return best;
}

static Element *first_unbound(const Ordering *ordering) {
    VEC_EACH (element, ordering->search->slots)
        if (!is_bound(ordering, *element)) return *element;
    return NULL;
}

static bool is_ready(const Ordering *ordering, const Facts *facts) {
    VEC_EACH (element, facts->elements)
        if (has_element(&ordering->search->slots, *element) && !is_bound(ordering, *element))
            return false;
    return true;
}

/* A conjunct that could pass a limit waits for a whole match, so that it is never evaluated where
 * the language would not evaluate it. */
static void add_ready_conjuncts(Ordering *ordering, unsigned barred) {
    Exprs *waiting = &ordering->waiting;
    size_t kept = 0;
    VEC_EACH (conjunct, *waiting) {
        const Facts *facts = facts_of(ordering->planner->analysis, *conjunct);
        if (facts->flags & barred || !is_ready(ordering, facts))
            waiting->items[kept++] = *conjunct;
        else
            add_step(ordering, (Step){.kind = STEP_WHERE, .condition = *conjunct});
    }
    waiting->count = kept;
}

static bool is_field_of(const Expr *expr, const Element *node) {
    return expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_LABEL &&
           expr->operands.items[0]->elements.items[0] == node;
}

/* Gives the step a lookup, if conditions equate fields of the node with what is known by now. The
 * conditions stay, since two values can have one key. */
static bool find_join(Ordering *ordering, const Element *node, Step *step) {
    Planner *planner = ordering->planner;
    Fields fields = {0};
    bool varies = false;
    VEC_EACH (conjunct, ordering->waiting) {
        for (size_t side = 0; (*conjunct)->kind == EXPR_EQUAL && side < 2; side++) {
            Expr *field = (*conjunct)->operands.items[side],
                 *sought = (*conjunct)->operands.items[1 - side];
            const Facts *facts = facts_of(planner->analysis, sought);
            if (!is_field_of(field, node) || facts->flags & READS_GRAPH ||
                !is_ready(ordering, facts))
                continue;
            VEC_PUSH(planner->arena, fields.keys, field->value.as.object);
            VEC_PUSH(planner->arena, step->sought, sought);
            varies |= !is_closed(facts);
        }
    }
    if (varies) step->lookup = lookup_for(planner, node, fields);
    return varies;
}

static bool join_some_node(Ordering *ordering) {
    VEC_EACH (node, ordering->search->pattern->nodes) {
        Step step = {.kind = STEP_CANDIDATES, .key = -1};
        if (is_bound(ordering, *node) || !find_join(ordering, *node, &step)) continue;
        start_from(ordering, *node, step);
        return true;
    }
    return false;
}

static void scan_for(Ordering *ordering, Element *element, bool outermost) {
    const bool narrows =
        element->query || (element->is_edge && (element->from->query || element->to->query));
    Step step = {.kind = STEP_SCAN, .key = -1};
    if (narrows && !outermost && !ordering->planner->plain) {
        step.kind = STEP_CANDIDATES;
        step.candidates = candidates_for(ordering->planner, element, (Exprs){0});
    }
    start_from(ordering, element, step);
}

static Ordering begin_ordering(Planner *planner, const Pattern *pattern) {
    Ordering ordering = {.planner = planner, .search = ARENA_NEW(planner->arena, Search)};
    *ordering.search =
        (Search){.pattern = pattern, .slots = slots_of(planner->arena, pattern), .in_order = true};
    VEC_EACH (where, pattern->wheres) add_conjuncts(planner->arena, &ordering.waiting, *where);
    return ordering;
}

Search *order_search(Planner *planner, const Pattern *pattern, SearchKind kind, const Views *keys) {
    Ordering ordering = begin_ordering(planner, pattern);
    const Elements *slots = &ordering.search->slots;
    if (keys && keys->count) {
        for (size_t i = 0; i < keys->count; i++) {
            if (i) add_ready_conjuncts(&ordering, BUILDS);
            Step step = {.kind = STEP_CANDIDATES, .candidates = keys->items[i], .key = (int)i};
            if (i) find_join(&ordering, slots->items[i], &step);
            start_from(&ordering, slots->items[i], step);
        }
    } else if (kind == SEARCH_ANCHORED) {
        start_from(&ordering, slots->items[0], (Step){.kind = STEP_ANCHOR});
    } else {
        VEC_EACH (node, pattern->nodes)
            if ((*node)->outer) check_element(&ordering, *node, (*node)->query);
    }
    for (Element *next; (next = first_unbound(&ordering));) {
        Element *edge = best_edge_to_follow(&ordering);
        /* With `--rescan`, conditions are evaluated just as they are written. */
        if (!planner->plain) add_ready_conjuncts(&ordering, edge ? BUILDS | READS_GRAPH : BUILDS);
        const bool outermost = kind == SEARCH_ONCE && !ordering.bound.count;
        if (edge)
            follow(&ordering, edge);
        else if (planner->plain || outermost || !join_some_node(&ordering))
            scan_for(&ordering, next, outermost);
    }
    add_ready_conjuncts(&ordering, 0);
    return ordering.search;
}

Search *order_recheck(Planner *planner, const Pattern *pattern, bool ends_move) {
    Ordering ordering = begin_ordering(planner, pattern);
    ordering.bound = ordering.search->slots;
    VEC_EACH (item, ordering.bound) {
        const Element *element = *item;
        /* The ends of an edge that is alive are alive. */
        if (element->query || element->is_edge || is_lone(pattern, element))
            add_step(&ordering, (Step){.kind = STEP_MATCHES, .element = element});
        if (!element->is_edge || !ends_move) continue;
        reach_end(&ordering, element, true, false);
        reach_end(&ordering, element, false, false);
    }
    add_ready_conjuncts(&ordering, 0);
    return ordering.search;
}
