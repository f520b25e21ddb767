#include "lint/linter.h"
#include "syntax/built_in.h"

bool is_authors(Span span) {
    return span.source && !is_built_in(span.source->path);
}

const char *describe_rule(const Linter *linter, const Rule *rule) {
    return rule->name ? arena_format(linter->arena, "the rule `%s`", rule->name) : "this rule";
}

bool has_rule(const Table *rules, const Rule *rule) {
    return table_find(rules, (const void *)&rule, sizeof rule);
}

void add_rule(Linter *linter, Table *rules, const Rule *rule) {
    table_add(linter->arena, rules, (const void *)&rule, sizeof rule);
}

static void walk_expr(RootVisitor *roots, const Expr *expr, bool is_stored);

static void walk_pattern(Walk *walk, const Pattern *pattern, const Expr *search) {
    if (walk->element) {
        VEC_EACH (node, pattern->nodes) walk->element(walk, *node, search);
        VEC_EACH (edge, pattern->edges) walk->element(walk, *edge, search);
    }
    VEC_EACH (where, pattern->wheres) walk_expr(&walk->roots, *where, false);
}

static void walk_expr(RootVisitor *roots, const Expr *expr, bool is_stored) {
    Walk *walk = (Walk *)roots;
    if (!table_add(walk->linter->arena, &walk->visited, (const void *)&expr, sizeof expr)) return;
    if (walk->expr) walk->expr(walk, expr);
    if (expr->pattern) walk_pattern(walk, expr->pattern, expr);
    VEC_EACH (operand, expr->operands) walk_expr(roots, *operand, is_stored);
}

static void walk_left_side(RootVisitor *roots, const Pattern *pattern) {
    walk_pattern((Walk *)roots, pattern, NULL);
}

void walk_grammar(Walk walk) {
    walk.roots = (RootVisitor){walk_expr, walk_left_side, NULL};
    visit_roots(walk.linter->grammar, &walk.roots);
}

/* Whether the query is for the default start, though it may be misspelt. */
static bool asks_for_start(Analysis *analysis, const Query *start, const Query *query) {
    const char *text = query->kind == QUERY_EQUAL ? ggrt_text(query->value, NULL) : NULL;
    if (!text) return judge(analysis, start, query) != NEVER;
    ggrt_suggestion suggestion = ggrt_suggest_for(text);
    ggrt_suggest_consider(&suggestion, ggrt_text(start->value, NULL));
    return suggestion.best;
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
            if (query && left->nodes.count == 1 && asks_for_start(&plan->analysis, start, query))
                return false;
        }
    }
    return true;
}

void lint(Plan *plan, Diagnostics *warnings) {
    const Grammar *grammar = plan->grammar;
    Linter linter = {.arena = plan->analysis.arena,
                     .plan = plan,
                     .analysis = &plan->analysis,
                     .grammar = grammar,
                     .warnings = warnings,
                     .written = find_written(plan->analysis.arena, grammar),
                     .supplies = find_supplies(&plan->analysis, grammar),
                     .needs_input = needs_input(plan)};
    lint_slips(&linter);
    lint_spelling(&linter);
    lint_dead_rules(&linter);
    VEC_EACH (stage, grammar->stages) {
        lint_ending(&linter, &plan->stages[(*stage)->index]);
        lint_rescans(&linter, &plan->stages[(*stage)->index]);
    }
    lint_unused(&linter);
    lint_game_fields(&linter);
    lint_prose(&linter);
}
