/* Making a scope's views, one for all that ask for the same. */
#include "plan/planner.h"

/* The view with this fingerprint; or NULL, with a new one in `*made` for the caller to fill. */
static View *shared_view(Planner *planner, Fingerprint *print, ViewKind kind, const char *role,
                         Span span, View **made) {
    print_number(print, kind);
    const void *key = fingerprint_key(print);
    void **slot = table_slot(planner->arena, &planner->shared, (const void *)&key, sizeof key);
    if (*slot) {
        ((View *)*slot)->readers++;
        return *slot;
    }
    *slot = *made = ARENA_NEW(planner->arena, View);
    Views *views = &planner->scope->views[kind];
    **made = (View){.kind = kind,
                    .slot = views->count,
                    .owner = planner->owner,
                    .role = role,
                    .span = span,
                    .readers = 1};
    VEC_PUSH(planner->arena, *views, *made);
    return NULL;
}

static bool reads_element(Planner *planner, const Expr *expr, const Element *element) {
    return expr && has_element(&facts_of(planner->analysis, expr)->elements, element);
}

/* Takes the pattern's last lone node out of the request if it only multiplies the sites: nothing
 * ties it to the other elements, and it is sure how many of its candidates they take. */
static bool take_free_node(Planner *planner, IndexRequest *request, FreeNode *free_node) {
    Pattern *pattern = &request->pattern;
    const Elements slots = slots_of(planner->arena, pattern);
    Element *last = slots.items[slots.count - 1];
    if (slots.count == 1 || !is_lone(pattern, last) ||
        reads_element(planner, request->weight, last) ||
        reads_element(planner, request->priority, last))
        return false;
    Elements others = {0};
    size_t taken = 0;
    VEC_EACH (other, pattern->nodes) {
        if (*other == last) continue;
        const Verdict verdict = judge(planner->analysis, (*other)->query, last->query);
        if (verdict == MAYBE) return false;
        taken += verdict == ALWAYS;
        VEC_PUSH(planner->arena, others, *other);
    }
    Exprs own = {0}, rest = {0};
    VEC_EACH (conjunct, pattern->wheres) {
        const Facts *facts = facts_of(planner->analysis, *conjunct);
        if (!has_element(&facts->elements, last))
            VEC_PUSH(planner->arena, rest, *conjunct);
        else if (taken || facts->elements.count > 1 || facts->flags & BUILDS)
            return false;
        else
            VEC_PUSH(planner->arena, own, *conjunct);
    }
    pattern->nodes = others;
    pattern->wheres = rest;
    *free_node = (FreeNode){candidates_for(planner, last, own), taken};
    return true;
}

static bool is_local(Planner *planner, const Exprs *conditions) {
    VEC_EACH (condition, *conditions)
        if (facts_of(planner->analysis, *condition)->flags & ~(unsigned)MAY_FAULT) return false;
    return true;
}

static void plan_conditions(Planner *planner, View *view, bool stored) {
    const Use use = {stored ? view : NULL, true};
    if (stored) place_own_pattern(planner, view);
    VEC_EACH (conjunct, view->search->pattern->wheres) plan_expr(planner, *conjunct, use);
    plan_expr(planner, view->priority, use);
    plan_expr(planner, view->weight, use);
    prune_entries(view);
}

static void fill_index(Planner *planner, View *view, IndexRequest request) {
    Pattern *pattern = ARENA_NEW(planner->arena, Pattern);
    *pattern = request.pattern;
    const Elements *edges = &pattern->edges;
    view->weight = request.weight;
    view->priority = request.priority;
    view->single = edges->count ? edges->count == 1 &&
                                      pattern->nodes.count ==
                                          (edges->items[0]->from == edges->items[0]->to ? 1U : 2U)
                                : pattern->nodes.count == 1;
    if (!request.stored)
        view->storage = GGRT_UNSTORED;
    else if (request.priority)
        view->storage = GGRT_RANKED_SUMS;
    else
        view->storage = view->single && !request.weight ? GGRT_SET : GGRT_SUMS;
    /* With many rules, each change must be announced to the rules that use the index. */
    view->direct =
        view->storage == GGRT_SET && !planner->many_rules && is_local(planner, &pattern->wheres);
    if (request.stored && !edges->count && !view->single)
        VEC_EACH (node, pattern->nodes) {
            View *candidates = candidates_for(planner, *node, (Exprs){0});
            VEC_PUSH(planner->arena, view->keys, candidates);
        }
    view->search = order_search(planner, pattern, SEARCH_ANCHORED, &view->keys);
    plan_conditions(planner, view, request.stored);
}

View *index_for(Planner *planner, IndexRequest request) {
    Fingerprint print = {.analysis = planner->analysis, .with_lines = true};
    VEC(FreeNode) sets = {0};
    FreeNode set;
    while (request.stored && take_free_node(planner, &request, &set)) {
        VEC_PUSH(planner->arena, sets, set);
        print_number(&print, set.candidates->slot + 1);
        print_number(&print, set.taken);
    }
    print_number(&print, 0);
    print_number(&print, request.stored);
    print_pattern(&print, &request.pattern, true);
    print_expr(&print, request.priority);
    print_expr(&print, request.weight);
    View *view, *known = shared_view(planner, &print, VIEW_INDEX, request.role,
                                     request.pattern.span, &view);
    if (known) return known;
    for (size_t i = sets.count; i--;) VEC_PUSH(planner->arena, view->free_nodes, sets.items[i]);
    fill_index(planner, view, request);
    return view;
}

View *candidates_for(Planner *planner, Element *element, Exprs conditions) {
    IndexRequest request = {.pattern = {.span = element->span, .wheres = conditions},
                            .stored = true,
                            .role = "candidates"};
    Pattern *pattern = &request.pattern;
    if (element->is_edge) VEC_PUSH(planner->arena, pattern->edges, element);
    VEC_PUSH(planner->arena, pattern->nodes, element->is_edge ? element->from : element);
    if (element->is_edge && element->to != element->from)
        VEC_PUSH(planner->arena, pattern->nodes, element->to);
    return index_for(planner, request);
}

View *degrees_for(Planner *planner, const Pattern *pattern, const Element *counted_for) {
    Fingerprint print = {.analysis = planner->analysis};
    print_pattern(&print, pattern, true);
    View *view,
        *known = shared_view(planner, &print, VIEW_DEGREES, "degrees", pattern->span, &view);
    if (known) return known;
    view->counted_for = counted_for;
    view->search = order_search(planner, pattern, SEARCH_ANCHORED, NULL);
    plan_conditions(planner, view, true);
    return view;
}

View *lookup_for(Planner *planner, const Element *node, Fields fields) {
    Fingerprint print = {.analysis = planner->analysis};
    print_query(&print, node->query, false);
    VEC_EACH (key, fields.keys) print_value(&print, ggrt_object_value(GGRT_STRING, *key));
    View *view, *known = shared_view(planner, &print, VIEW_LOOKUP, "lookup", node->span, &view);
    if (known) return known;
    Entry *entry = ARENA_NEW(planner->arena, Entry);
    *entry = (Entry){.query = node->query,
                     .reads = fields,
                     .is_anchor = true,
                     .when_made = true,
                     .when_deleted = true};
    VEC_PUSH(planner->arena, view->entries, entry);
    return view;
}

View *memo_for(Planner *planner, const Expr *expr) {
    Fingerprint print = {.analysis = planner->analysis, .with_lines = true};
    print_expr(&print, expr);
    View *view, *known = shared_view(planner, &print, VIEW_MEMO, "memo", expr->span, &view);
    if (known) return known;
    view->expr = expr;
    view->restless = !is_costly(expr);
    plan_unremembered(planner, expr, (Use){view->restless ? NULL : view, true});
    prune_entries(view);
    return view;
}

View *paths_for(Planner *planner, const Expr *expr) {
    /* Each call has a search of its own, since two would seldom start from the same node. */
    Fingerprint print = {.analysis = planner->analysis};
    print_number(&print, planner->scope->views[VIEW_PATHS].count);
    View *view = NULL;
    shared_view(planner, &print, VIEW_PATHS, "paths", expr->span, &view);
    if (!planner->plain) place_whole_graph(planner, view, expr->query, false);
    return view;
}
