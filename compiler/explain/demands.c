#include "explain/demands.h"

#include "core/engine/step.h"
#include "plan/planner.h"

enum { MOST_GAUGES = 6 };

static Expr *expr_of(Arena *arena, ExprKind kind, Span span) {
    Expr *expr = ARENA_NEW(arena, Expr);
    *expr = (Expr){.kind = kind, .span = span};
    return expr;
}

static void add_demand(Demands *demands, Demand demand) {
    Exprs *probes = &demands->host->probes;
    demand.probe = probes->count;
    VEC_PUSH(demands->arena, *probes, (Expr *)demand.expr);
    VEC_EACH (gauge, demand.gauges) VEC_PUSH(demands->arena, *probes, *gauge);
    VEC_PUSH(demands->arena, demands->list, demand);
}

static void demand_match(Demands *demands, Element *element, Query *query, unsigned cost) {
    Expr *label = expr_of(demands->arena, EXPR_LABEL, query->span);
    Expr *test = expr_of(demands->arena, EXPR_MATCHES, query->span);
    VEC_PUSH(demands->arena, label->elements, element);
    VEC_PUSH(demands->arena, test->operands, label);
    test->query = query;
    add_demand(demands,
               (Demand){.expr = test, .element = element, .cost = cost, .reads = label->elements});
}

void demand_query(Demands *demands, Element *element, Query *query) {
    const unsigned tag_cost = element->is_edge ? EDGE_TAG_COST : TAG_COST;
    if (query->kind == QUERY_AND) {
        VEC_EACH (part, query->parts) demand_query(demands, element, *part);
        return;
    }
    if (query->kind != QUERY_RECORD || query->exact || !query->parts.count) {
        demand_match(demands, element, query, query->kind == QUERY_NOT ? FIELD_COST : tag_cost);
        return;
    }
    for (size_t i = 0; i < query->parts.count; i++) {
        Query *field = ARENA_NEW(demands->arena, Query);
        *field = (Query){.kind = QUERY_RECORD, .span = query->span, .summary = query->summary};
        VEC_PUSH(demands->arena, field->keys, query->keys.items[i]);
        VEC_PUSH(demands->arena, field->parts, query->parts.items[i]);
        const bool is_tag = !strcmp(ggrt_bytes(field->keys.items[0]), "type");
        demand_match(demands, element, field, is_tag ? tag_cost : FIELD_COST);
    }
}

/* Whether its value shows neither in the source nor in the labels of the site. */
static bool is_hidden(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_PARAM:
    case EXPR_VAR:
    case EXPR_ITER:
    case EXPR_FIRED:
    case EXPR_NATIVE:
    case EXPR_COUNT:
    case EXPR_COLLECT:
    case EXPR_NEIGHBORS:
    case EXPR_DISTANCE:
    case EXPR_COMPONENTS:
    case EXPR_CYCLE_RANK: return true;
    default: return false;
    }
}

static void find_gauges(Analysis *analysis, Demand *demand, Expr *expr) {
    demand->searches |= expr->pattern || expr->kind == EXPR_NEIGHBORS;
    if (expr != demand->expr && is_hidden(expr) && !facts_of(analysis, expr)->locals.count &&
        demand->gauges.count < MOST_GAUGES)
        VEC_PUSH(analysis->arena, demand->gauges, expr);
    else if (!expr->pattern)
        VEC_EACH (operand, expr->operands) find_gauges(analysis, demand, *operand);
}

void demand_condition(Demands *demands, Expr *condition) {
    Analysis analysis = {.arena = demands->arena};
    Exprs conjuncts = {0};
    add_conjuncts(demands->arena, &conjuncts, condition);
    VEC_EACH (conjunct, conjuncts) {
        Demand demand = {.expr = *conjunct,
                         .cost = WHERE_COST,
                         .reads = facts_of(&analysis, *conjunct)->elements};
        find_gauges(&analysis, &demand, *conjunct);
        add_demand(demands, demand);
    }
}

void find_probes(Demands *demands, const Grammar *grammar, Probe *const *all) {
    VEC_EACH (stage, grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            if (*rule == demands->host) demands->probes = all;
            if ((*rule)->probes.count) all += (*rule)->probes.count;
        }
    }
}

bool is_met(const Demands *demands, const Demand *demand, ggrt_context *run, const uint32_t *site,
            char fault[GGRT_MESSAGE_SIZE]) {
    const ggrt_guard guard = ggrt_guard_here(run);
    const bool met =
        demands->probes[demand->probe](run, site).kind == GGRT_TRUE && !ggrt_failed(run);
    if (fault && ggrt_failed(run)) ggrt_describe_cause(&run->problem, fault, GGRT_MESSAGE_SIZE);
    run->problem.status = GGRT_OK;
    ggrt_discard_values(run, guard);
    return met;
}

const char *gauges_text(const Demands *demands, const Demand *demand, ggrt_context *run,
                        const uint32_t *site) {
    Arena *arena = demands->arena;
    const char *text = "";
    for (size_t i = 0; i < demand->gauges.count; i++) {
        const ggrt_guard guard = ggrt_guard_here(run);
        const ggrt_value value = demands->probes[demand->probe + 1 + i](run, site);
        const char *line =
            arena_format(arena, "\n      `%s` is %s", expr_text(arena, demand->gauges.items[i]),
                         value_text(arena, ggrt_failed(run) ? ggrt_none() : value));
        if (!ggrt_failed(run) && !strstr(text, line))
            text = arena_format(arena, "%s%s", text, line);
        run->problem.status = GGRT_OK;
        ggrt_discard_values(run, guard);
    }
    return text;
}
