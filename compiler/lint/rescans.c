/* Conditions that make each step search the graph. */
#include "lint/linter.h"

/* Searching afresh this few times does no harm. */
enum { FEW_STEPS = 8 };

static bool is_few(const Expr *limit) {
    if (limit && limit->kind == EXPR_PARAM)
        return limit->param->ranged && limit->param->high <= FEW_STEPS;
    return limit && limit->kind == EXPR_CONSTANT && limit->value.kind == GGRT_NUMBER &&
           limit->value.as.number <= FEW_STEPS;
}

static bool is_set_in(const StagePlan *stage, const Var *var) {
    VEC_EACH (plan, stage->rules)
        VEC_EACH (set, (*plan)->rule->sets)
            if (set->var == var) return true;
    return false;
}

static bool is_fired_in(const StagePlan *stage, const Firings *firings) {
    VEC_EACH (plan, stage->rules)
        VEC_EACH (counted, (*plan)->rule->counts_in)
            if (*counted == firings) return true;
    return false;
}

static bool is_told(const StagePlan *stage, const View *view) {
    VEC_EACH (plan, stage->rules)
        VEC_EACH (update, (*plan)->updates)
            if (update->view == view || update->kind == UPDATE_TELL_ALL) return true;
    return false;
}

/* A search with a part that no edge joins to the site. */
static bool is_unjoined(const View *index, const Pattern *pattern) {
    VEC_EACH (entry, index->entries)
        if (!(*entry)->is_anchor && !(*entry)->position &&
            has_element(&pattern->nodes, (*entry)->element) && !(*entry)->element->outer)
            return true;
    return false;
}

/* What the expression itself reads that steps of the stage change, or NULL. */
static const char *changing_input(Plan *plan, const StagePlan *stage, const View *index,
                                  const Expr *expr) {
    const Reading *reading = reading_of(plan, expr);
    const View *view = !reading ? NULL : reading->memo ? reading->memo : reading->view;
    switch (expr->kind) {
    case EXPR_ITER: return "`iter`";
    case EXPR_VAR:
        return is_set_in(stage, expr->var)
                   ? arena_format(plan->analysis.arena, "the var `%s`", expr->var->name)
                   : NULL;
    case EXPR_FIRED: return is_fired_in(stage, expr->firings) ? "a count of firings" : NULL;
    case EXPR_DISTANCE:
    case EXPR_REACHABLE: return view && is_told(stage, view) ? "paths through the graph" : NULL;
    case EXPR_NATIVE: return expr->native->kind == NATIVE_GRAPH ? "the whole graph" : NULL;
    case EXPR_ACYCLIC:
    case EXPR_COMPONENTS:
    case EXPR_CYCLE_RANK: return is_told(stage, view ? view : index) ? "the whole graph" : NULL;
    case EXPR_EXISTS:
    case EXPR_COUNT:
    case EXPR_COLLECT:
        if (is_closed(facts_of(&plan->analysis, expr)))
            return reading && reading->view && is_told(stage, reading->view)
                       ? "a search of the whole graph"
                       : NULL;
        return is_unjoined(index, expr->pattern) && is_told(stage, index)
                   ? "a search that no edge joins to the site"
                   : NULL;
    default: return NULL;
    }
}

static Rescan rescan_in(Plan *plan, const StagePlan *stage, const View *index, const Expr *expr) {
    if (!expr) return (Rescan){0};
    const char *input = changing_input(plan, stage, index, expr);
    Rescan found = {input ? expr->span : NOWHERE, input};
    VEC_EACH (operand, expr->operands)
        if (!found.reason) found = rescan_in(plan, stage, index, *operand);
    if (expr->pattern)
        VEC_EACH (where, expr->pattern->wheres)
            if (!found.reason) found = rescan_in(plan, stage, index, *where);
    return found;
}

Rescan rescan_of(Plan *plan, const StagePlan *stage, const RulePlan *rule) {
    const View *index = rule->sites;
    if (index->storage == GGRT_UNSTORED) return (Rescan){0};
    Rescan found = rescan_in(plan, stage, index, index->weight);
    if (!found.reason) found = rescan_in(plan, stage, index, index->priority);
    VEC_EACH (where, index->search->pattern->wheres)
        if (!found.reason) found = rescan_in(plan, stage, index, *where);
    return found;
}

static bool takes_few_steps(const Stage *stage) {
    VEC_EACH (rule, stage->rules)
        if (!is_few((*rule)->limit)) return is_few(stage->limit);
    return true;
}

void lint_rescans(Linter *linter, const StagePlan *stage) {
    if (takes_few_steps(stage->stage) || is_few(linter->grammar->limit)) return;
    VEC_EACH (plan, stage->rules) {
        const Rescan rescan = rescan_of(linter->plan, stage, *plan);
        if (!rescan.reason) continue;
        Diagnostic *warning = WARN(linter, "rescan", rescan.span,
                                   "a clause reads both the site and %s, which steps change; so %s "
                                   "is matched afresh each time",
                                   rescan.reason, describe_rule(linter, (*plan)->rule));
        add_help(
            linter->warnings, warning,
            "on a large graph that is slow: keep the value in a label, or use an `each` stage");
    }
}
