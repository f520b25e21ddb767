#include "meaning/roots.h"

static void visit(RootVisitor *visitor, const Expr *expr, bool is_stored) {
    if (expr) visitor->expr(visitor, expr, is_stored);
}

static void visit_rule(RootVisitor *visitor, const Rule *rule) {
    visitor->rule = rule;
    visitor->pattern(visitor, &rule->left);
    const Expr *clauses[] = {rule->weight, rule->share, rule->priority, rule->limit, rule->delay};
    for (size_t i = 0; i < sizeof clauses / sizeof *clauses; i++) visit(visitor, clauses[i], false);
    VEC_EACH (let, rule->lets) visit(visitor, let->value, true);
    VEC_EACH (label, rule->labels) visit(visitor, label->value, true);
    VEC_EACH (set, rule->sets) visit(visitor, set->value, true);
    visitor->rule = NULL;
}

static void visit_blocks(RootVisitor *visitor, const Blocks *blocks) {
    VEC_EACH (block, *blocks) {
        visit(visitor, (*block)->expr, false);
        visit_blocks(visitor, &(*block)->body);
    }
}

void visit_roots(const Grammar *grammar, RootVisitor *visitor) {
    VEC_EACH (var, grammar->vars) visit(visitor, (*var)->initial, true);
    VEC_EACH (measure, grammar->measures) visit(visitor, measure->value, false);
    if (grammar->start) {
        visit_rule(visitor, grammar->start);
    } else {
        visit(visitor, grammar->grid->node, true);
        visit(visitor, grammar->grid->edge, true);
    }
    visit_blocks(visitor, &grammar->blocks);
    VEC_EACH (stage, grammar->stages) {
        visit(visitor, (*stage)->when, false);
        visit(visitor, (*stage)->limit, false);
        VEC_EACH (rule, (*stage)->rules) visit_rule(visitor, *rule);
    }
    VEC_EACH (step, grammar->map_steps) visit(visitor, *step, false);
}
