#include "plan/facts.h"

bool has_element(const Elements *elements, const Element *element) {
    VEC_EACH (item, *elements)
        if (*item == element) return true;
    return false;
}

bool has_local(const Locals *locals, const Local *local) {
    VEC_EACH (item, *locals)
        if (*item == local) return true;
    return false;
}

static void use_element(Analysis *analysis, Facts *facts, Element *element) {
    if (!has_element(&facts->elements, element))
        VEC_PUSH(analysis->arena, facts->elements, element);
}

static void use_local(Analysis *analysis, Facts *facts, Local *local) {
    if (!has_local(&facts->locals, local)) VEC_PUSH(analysis->arena, facts->locals, local);
}

static bool binds(const Pattern *pattern, const Element *element) {
    return pattern && element &&
           has_element(element->is_edge ? &pattern->edges : &pattern->nodes, element);
}

/* A local is used only within the expression that binds it. */
static bool sets(const Expr *expr, const Local *local) {
    if (expr->kind == EXPR_LET || expr->kind == EXPR_MAP || expr->kind == EXPR_FOLD)
        return local == expr->local || local == expr->total;
    return has_local(&expr->cell, local);
}

/* Adds the facts of a part, less what `whole` binds around it. */
static void include(Analysis *analysis, Facts *facts, const Expr *part, const Expr *whole) {
    const Pattern *pattern = whole->pattern;
    const Facts *inner = facts_of(analysis, part);
    facts->flags |= inner->flags;
    VEC_EACH (element, inner->elements)
        if (!binds(pattern, *element)) use_element(analysis, facts, *element);
    VEC_EACH (local, inner->locals)
        if (!sets(whole, *local) && !binds(pattern, (*local)->captured_from))
            use_local(analysis, facts, *local);
}

static unsigned own_flags(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_VAR:
    case EXPR_ITER:
    case EXPR_FIRED: return READS_STATE;
    case EXPR_LOCAL: return expr->local->captured_from ? BUILDS : 0;
    case EXPR_BUILTIN: {
        const BuiltinTraits traits = builtins[expr->builtin].traits;
        return MAY_FAULT |
               (traits == TRAIT_BUILDS  ? BUILDS
                : traits == TRAIT_DRAWS ? DRAWS
                                        : 0) |
               (expr->builtin == BUILTIN_SHUFFLE ? BUILDS : 0);
    }
    case EXPR_EXTERN:
    case EXPR_TEXT:
    case EXPR_KEYED: return MAY_FAULT | BUILDS | DRAWS;
    case EXPR_NATIVE:
        return MAY_FAULT | BUILDS | (is_map_step(expr->native) ? DRAWS : 0) |
               (expr->native->kind == NATIVE_GRAPH ? READS_GRAPH : 0);
    case EXPR_FOLD:
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_CONDITIONAL:
    case EXPR_MATCHES: return MAY_FAULT;
    case EXPR_LIST:
    case EXPR_RECORD:
    case EXPR_TEMPLATE:
    case EXPR_MAP: return MAY_FAULT | BUILDS;
    case EXPR_COLLECT: return READS_GRAPH | BUILDS;
    case EXPR_EXISTS:
    case EXPR_COUNT:
    case EXPR_NEIGHBORS:
    case EXPR_DISTANCE:
    case EXPR_REACHABLE:
    case EXPR_ACYCLIC:
    case EXPR_COMPONENTS:
    case EXPR_CYCLE_RANK: return READS_GRAPH;
    default: return 0;
    }
}

const Facts *facts_of(Analysis *analysis, const Expr *expr) {
    Facts *facts = table_find(&analysis->facts, &expr, sizeof expr);
    if (facts) return facts;
    facts = ARENA_NEW(analysis->arena, Facts);
    facts->flags = own_flags(expr);
    VEC_EACH (element, expr->elements) use_element(analysis, facts, *element);
    if (expr->kind == EXPR_LOCAL) {
        use_local(analysis, facts, expr->local);
        if (expr->local->captured_from) use_element(analysis, facts, expr->local->captured_from);
    }
    VEC_EACH (operand, expr->operands) include(analysis, facts, *operand, expr);
    if (expr->query && expr->query->kind == QUERY_LIKE)
        include(analysis, facts, expr->query->expr, expr);
    if (expr->pattern) {
        VEC_EACH (node, expr->pattern->nodes)
            if ((*node)->outer) use_element(analysis, facts, (*node)->outer);
        VEC_EACH (where, expr->pattern->wheres) include(analysis, facts, *where, expr);
    }
    *table_slot(analysis->arena, &analysis->facts, &expr, sizeof expr) = facts;
    return facts;
}

const Expr *run_time_query(Analysis *analysis, const Query *query) {
    if (!query || query->kind != QUERY_LIKE) return NULL;
    const Facts *facts = facts_of(analysis, query->expr);
    /* One that can fault is evaluated in its turn, whether or not there is anything to match. */
    return facts->flags || !is_closed(facts) ? query->expr : NULL;
}
