#include "lint/linter.h"
#include "syntax/built_in.h"

bool is_authors(Span span) {
    return span.source && !is_built_in(span.source->path);
}

const char *describe_rule(const Linter *linter, const Rule *rule) {
    return rule->name ? arena_format(linter->arena, "the rule `%s`", rule->name) : "this rule";
}

/* With no `start`, and no rule that asks for "START", the grammar is one for `-i`. */
static bool needs_input(Plan *plan) {
    const Grammar *grammar = plan->grammar;
    if (grammar->start_span.end) return false;
    const Query *start =
        known_after(&plan->analysis, grammar->start, grammar->start->new_nodes.items[0]);
    VEC_EACH (stage, grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            const Pattern *left = &(*rule)->left;
            const Query *query = left->nodes.items[0]->query;
            if (query && judge(&plan->analysis, start, query) != NEVER && left->nodes.count == 1)
                return false;
        }
    }
    return true;
}

void lint(Plan *plan, Diagnostics *warnings) {
    Linter linter = {.arena = plan->analysis.arena,
                     .plan = plan,
                     .grammar = plan->grammar,
                     .warnings = warnings,
                     .needs_input = needs_input(plan)};
    find_written(&linter);
    if (linter.grammar->start) lint_slips(&linter, linter.grammar->start);
    VEC_EACH (stage, linter.grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) lint_slips(&linter, *rule);
        lint_costs(&linter, &plan->stages[(*stage)->index]);
    }
    if (!linter.needs_input) lint_spelling(&linter);
    lint_dead_rules(&linter);
    lint_unused(&linter);
}
