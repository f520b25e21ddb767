/* Rules and searches that can never match. */
#include "lint/linter.h"
#include "plan/planner.h"

/* A rule, and what is known of it. */
typedef struct Case {
    const Stage *stage;
    const Rule *rule;
    Elements needs; /* what has to be in the graph for it to match */
    Death death;
} Case;
typedef VEC(Case) Cases;

static void add_needs(Arena *arena, Elements *needs, const Pattern *pattern) {
    VEC_EACH (node, pattern->nodes) VEC_PUSH(arena, *needs, *node);
    VEC_EACH (edge, pattern->edges) VEC_PUSH(arena, *needs, *edge);
    Exprs conjuncts = {0};
    VEC_EACH (where, pattern->wheres) add_conjuncts(arena, &conjuncts, *where);
    VEC_EACH (conjunct, conjuncts)
        if ((*conjunct)->kind == EXPR_EXISTS) add_needs(arena, needs, (*conjunct)->pattern);
}

static bool contradicts_itself(Analysis *analysis, const Query *query) {
    if (!query || query->kind == QUERY_OR || query->kind == QUERY_NOT) return false;
    VEC_EACH (part, query->parts)
        if (contradicts_itself(analysis, *part)) return true;
    return query->kind == QUERY_AND &&
           judge(analysis, query->parts.items[0], query->parts.items[1]) == NEVER;
}

static const char *lack_text(Linter *linter, const Case *own, const Element *element,
                             const Supply *too_late, bool is_circular) {
    const char *kind = element->is_edge ? "edge" : "node";
    if (is_circular)
        return arena_format(linter->arena,
                            "such %s %s comes only from rules that never match themselves",
                            element->is_edge ? "an" : "a", kind);
    if (!too_late && !element->query)
        return arena_format(linter->arena, "nothing else makes any %s", kind);
    return arena_format(linter->arena, "no %s %s", kind,
                        !too_late ? "ever has such a label"
                        : too_late->stage == own->stage
                            ? "has such a label when this `each` stage lists its sites"
                            : "has such a label until a later stage");
}

/* `own` is NULL for a search at any time. Only the `trusted` rules supply, if there are such. */
static Death death_at(Linter *linter, const Case *own, const Element *element,
                      const Table *trusted) {
    Supplies *supplies = &linter->supplies;
    Death death = {.span = element->query ? element->query->span : element->span};
    if (contradicts_itself(linter->analysis, element->query)) {
        death.reason = "no label can match this query";
        return death;
    }
    if (linter->needs_input) return death;
    const Supply *too_late = NULL;
    VEC_EACH (supply, supplies->list) {
        if (!may_try_supply(supplies)) return death;
        if ((own && supply->rule == own->rule) || !may_give(supplies, supply, element)) continue;
        if (own && !comes_in_time(supplies, supply, own->stage))
            too_late = too_late ? too_late : supply;
        else if (!trusted || !supply->stage || has_rule(trusted, supply->rule))
            return death;
    }
    death.too_late = too_late && !trusted ? too_late->rule : NULL;
    death.reason = lack_text(linter, own, element, too_late, trusted);
    return death;
}

static Death death_by_labels(Linter *linter, const Case *own, const Table *trusted) {
    Death death = {0};
    VEC_EACH (element, own->needs)
        if (!death.reason) death = death_at(linter, own, *element, trusted);
    return death;
}

/* Rules that wait for one another. One that is dead for a reason of its own is trusted, so that a
 * single mistake has a single warning. */
static void find_circles(Linter *linter, Cases cases) {
    Table trusted = {0};
    VEC_EACH (each, cases)
        if (each->death.reason) add_rule(linter, &trusted, each->rule);
    for (size_t before = SIZE_MAX; before != trusted.count;) {
        before = trusted.count;
        VEC_EACH (each, cases) {
            if (has_rule(&trusted, each->rule)) continue;
            each->death = death_by_labels(linter, each, &trusted);
            if (!each->death.reason) add_rule(linter, &trusted, each->rule);
        }
    }
}

static void report(Linter *linter, const Rule *rule, Death death) {
    if (has_rule(&linter->explained, rule)) return;
    add_rule(linter, &linter->explained, rule);
    const char *verb = death.may_have_sites ? "fire" : "match";
    Diagnostic *warning;
    if (rule->primitive && !is_authors(death.span)) {
        warning = WARN(linter, "never_matches", rule->origin, "the rules of `%s` can never %s here",
                       rule->primitive, verb);
        add_note(linter->warnings, warning, death.span, "%s", death.reason);
    } else {
        warning = WARN(linter, "never_matches", death.span, "%s can never %s: %s",
                       describe_rule(linter, rule), verb, death.reason);
        if (rule->primitive)
            add_note(linter->warnings, warning, rule->origin, "in `%s`, called here",
                     rule->primitive);
    }
    if (death.too_late)
        add_note(linter->warnings, warning, death.too_late->origin,
                 "this comes too late to write it");
}

/* A primitive or a `for` may well yield rules for cases that this grammar lacks, so a rule is
 * reported only if all that come from its place are dead, and then once. */
static void report_rules(Linter *linter, Cases cases) {
    Table settled = {0};
    VEC_EACH (each, cases)
        if (!each->death.reason)
            table_add(linter->arena, &settled, &each->rule->origin, sizeof(Span));
    VEC_EACH (each, cases)
        if (table_add(linter->arena, &settled, &each->rule->origin, sizeof(Span)))
            report(linter, each->rule, each->death);
}

static void check_search(Walk *walk, const Element *element, const Expr *search) {
    Linter *linter = walk->linter;
    const Rule *rule = walk->roots.rule;
    if (!search || !element->query || (rule && rule->primitive) ||
        has_rule(&linter->explained, rule))
        return;
    const Death death = death_at(linter, NULL, element, NULL);
    if (death.reason)
        WARN(linter, "never_matches", death.span, "this search can never match: %s", death.reason);
}

void lint_dead_rules(Linter *linter) {
    Cases cases = {0};
    VEC_EACH (stage, linter->grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            Case own = {.stage = *stage, .rule = *rule};
            add_needs(linter->arena, &own.needs, &(*rule)->left);
            own.death = death_by_labels(linter, &own, NULL);
            if (!own.death.reason) own.death = death_by_clauses(linter, *stage, *rule);
            VEC_PUSH(linter->arena, cases, own);
        }
    }
    find_circles(linter, cases);
    report_rules(linter, cases);
    walk_grammar((Walk){.linter = linter, .element = check_search});
}
