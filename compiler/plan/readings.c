/* How each expression that reads the graph or the run's state gets its value. */
#include "plan/planner.h"

const Reading *reading_of(const Plan *plan, const Expr *expr) {
    return table_find(&plan->readings, (const void *)&expr, sizeof expr);
}

static Reading *reading_for(Planner *planner, const Expr *expr) {
    void **slot =
        table_slot(planner->arena, &planner->plan->readings, (const void *)&expr, sizeof expr);
    if (!*slot) *slot = ARENA_NEW(planner->arena, Reading);
    return *slot;
}

static bool is_graph_native(const Expr *expr) {
    return expr->kind == EXPR_NATIVE && expr->native->kind == NATIVE_GRAPH;
}

bool is_costly(const Expr *expr) {
    return is_graph_native(expr) || expr->kind == EXPR_COLLECT || expr->kind == EXPR_ACYCLIC ||
           expr->kind == EXPR_COMPONENTS || expr->kind == EXPR_CYCLE_RANK;
}

/* For a search of one edge at an outer node, whose conditions look no further: that node's alias.
 */
static const Element *counted_node(Planner *planner, const Expr *search) {
    const Pattern *pattern = search->pattern;
    if (planner->plain || search->kind == EXPR_COLLECT || pattern->edges.count != 1 ||
        pattern->nodes.count != 2)
        return NULL;
    const Element *edge = pattern->edges.items[0];
    const Element *alias = edge->from->outer ? edge->from : edge->to;
    if (edge->from == edge->to || !edge->from->outer == !edge->to->outer || alias->query)
        return NULL;
    if (facts_of(planner->analysis, search)->locals.count) return NULL;
    VEC_EACH (where, pattern->wheres) {
        const Facts *facts = facts_of(planner->analysis, *where);
        if (facts->flags & ~(unsigned)MAY_FAULT) return NULL;
        VEC_EACH (element, facts->elements)
            if (*element != edge && !has_element(&pattern->nodes, *element)) return NULL;
    }
    return alias;
}

/* `threshold`: what a count is compared with, if that never changes. */
static void plan_search(Planner *planner, const Expr *expr, Use use, const Expr *threshold) {
    const Pattern *pattern = expr->pattern;
    Reading *reading = reading_for(planner, expr);
    const Element *alias = counted_node(planner, expr);
    if (alias) {
        reading->view = degrees_for(planner, pattern, alias);
        if (use.reader)
            VEC_PUSH(planner->arena, reading->view->listeners,
                     (Listener){use.reader, position_of(use.reader, alias),
                                threshold || expr->kind == EXPR_EXISTS, threshold});
        return;
    }
    if (!planner->plain && use.repeated && expr->kind != EXPR_COLLECT && pattern->nodes.count &&
        is_closed(facts_of(planner->analysis, expr))) {
        IndexRequest request = {.pattern = *pattern, .stored = true, .role = "tally"};
        request.pattern.wheres = (Exprs){0};
        VEC_EACH (where, pattern->wheres)
            add_conjuncts(planner->arena, &request.pattern.wheres, *where);
        reading->view = index_for(planner, request);
        return;
    }
    reading->search =
        order_search(planner, pattern, use.repeated ? SEARCH_REPEATED : SEARCH_ONCE, NULL);
    if (use.reader) place_search(planner, use.reader, reading->search);
    use.repeated = true;
    VEC_EACH (where, pattern->wheres) plan_expr(planner, *where, use);
    VEC_EACH (operand, expr->operands) plan_expr(planner, *operand, use);
}

static bool is_fixed(Planner *planner, const Expr *expr) {
    const Facts *facts = facts_of(planner->analysis, expr);
    return is_closed(facts) && !(facts->flags & (READS_STATE | READS_GRAPH | DRAWS));
}

/* Plans `count(...) < 3` and its kin, which change only as the count passes that number. */
static bool plan_threshold(Planner *planner, const Expr *expr, Use use) {
    if (expr->kind != EXPR_EQUAL && (expr->kind != EXPR_BUILTIN || expr->builtin < BUILTIN_LESS ||
                                     expr->builtin > BUILTIN_AT_LEAST))
        return false;
    for (size_t side = 0; side < 2; side++) {
        const Expr *count = expr->operands.items[side], *threshold = expr->operands.items[1 - side];
        if (count->kind != EXPR_COUNT || !is_fixed(planner, threshold) ||
            !counted_node(planner, count))
            continue;
        plan_search(planner, count, use, threshold);
        return true;
    }
    return false;
}

static void note_reads(Planner *planner, const Expr *expr, View *reader) {
    switch (expr->kind) {
    case EXPR_LABEL: note_read(planner, reader, expr->elements.items[0], NULL); break;
    case EXPR_LOCAL:
        if (expr->local->captured_from)
            note_read(planner, reader, expr->local->captured_from, NULL);
        break;
    case EXPR_NEIGHBORS: place_edges_at(planner, reader, expr->elements.items[0]); break;
    case EXPR_DISTANCE:
    case EXPR_REACHABLE:
    case EXPR_ACYCLIC:
    case EXPR_CYCLE_RANK: place_whole_graph(planner, reader, expr->query, false); break;
    case EXPR_COMPONENTS: place_whole_graph(planner, reader, expr->query, true); break;
    default:
        if (is_graph_native(expr)) place_every_label(planner, reader);
    }
}

static bool is_loop_body(const Expr *expr, size_t operand) {
    if (expr->kind == EXPR_MAP) return operand > 0;
    return (expr->kind == EXPR_FOLD || expr->cell.count) && operand + 1 == expr->operands.count;
}

void plan_unremembered(Planner *planner, const Expr *expr, Use use) {
    if (expr->pattern) {
        plan_search(planner, expr, use, NULL);
        return;
    }
    if (plan_threshold(planner, expr, use)) return;
    if (expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_LABEL) {
        if (use.reader)
            note_read(planner, use.reader, expr->operands.items[0]->elements.items[0],
                      expr->value.as.object);
        return;
    }
    if (use.reader) note_reads(planner, expr, use.reader);
    if (expr->kind == EXPR_DISTANCE || expr->kind == EXPR_REACHABLE) {
        View *paths = paths_for(planner, expr);
        reading_for(planner, expr)->view = paths;
    }
    for (size_t i = 0; i < expr->operands.count; i++)
        plan_expr(planner, expr->operands.items[i],
                  (Use){use.reader, use.repeated || is_loop_body(expr, i)});
    plan_expr(planner, run_time_query(planner->analysis, expr->query), use);
}

static void watch(Planner *planner, View *reader, View *memo) {
    VEC_EACH (watched, reader->watches)
        if (*watched == memo) return;
    VEC_PUSH(planner->arena, reader->watches, memo);
}

void plan_expr(Planner *planner, const Expr *expr, Use use) {
    if (!expr) return;
    const Facts *facts = facts_of(planner->analysis, expr);
    const bool global =
        is_closed(facts) && facts->flags & (READS_STATE | READS_GRAPH) && !(facts->flags & DRAWS);
    if (planner->plain || !global || !(use.reader || (use.repeated && is_costly(expr)))) {
        plan_unremembered(planner, expr, use);
        return;
    }
    View *memo = memo_for(planner, expr);
    if (use.reader) watch(planner, use.reader, memo);
    /* A bare var is quicker to read than its memo, which only tells when it has changed. */
    if (facts->flags != READS_STATE || expr->operands.count)
        reading_for(planner, expr)->memo = memo;
}
