/* Rules that can never match. */
#include "lint/linter.h"

/* Each query is held against each label that is written. The lint stops after this many pairs. */
enum { MOST_PAIRS = 5000000 };

/* A label that some element can come to have. */
typedef struct Supply {
    const Query *known;
    bool is_edge;
    bool keeps_rest; /* it is the element's old label, but for `changed` */
    Fields changed;
    size_t stage; /* 1 more than the index of the stage that writes it; 0 for `start` */
    const Rule *rule;
} Supply;

typedef struct Death {
    const Rule *rule;
    Span span;
    const char *reason;
    const Supply *too_late; /* or NULL */
} Death;

typedef struct Study {
    Linter *linter;
    Analysis *analysis;
    VEC(Supply) supplies;
    size_t *horizons; /* by stage: how many stages can have run when it runs */
    size_t pairs;
} Study;

static void add_supplies(Study *study, const Rule *rule, size_t stage) {
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges, &rule->new_nodes,
                                &rule->new_edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        VEC_EACH (each, *groups[i]) {
            const Element *element = *each;
            const Labelling *label = labelling_of(rule, element);
            if (!label && !element->is_new) continue;
            Supply supply = {.known = known_after(study->analysis, rule, element),
                             .is_edge = element->is_edge,
                             .stage = stage,
                             .rule = rule};
            const Element *base =
                label ? base_of(study->analysis, label->value, &supply.changed) : NULL;
            supply.keeps_rest = base && base->is_edge == element->is_edge;
            VEC_PUSH(study->linter->arena, study->supplies, supply);
        }
    }
}

static size_t last_stage_in(const Blocks *blocks) {
    size_t last = 0;
    VEC_EACH (block, *blocks) {
        const size_t own =
            (*block)->stage ? (*block)->stage->index + 1 : last_stage_in(&(*block)->body);
        if (own > last) last = own;
    }
    return last;
}

static void find_horizons(Study *study, const Blocks *blocks, size_t of_loop) {
    VEC_EACH (each, *blocks) {
        const Block *block = *each;
        if (block->stage)
            study->horizons[block->stage->index] = of_loop ? of_loop : block->stage->index + 1;
        const bool loops = !of_loop && block->kind == BLOCK_REPEAT;
        find_horizons(study, &block->body, loops ? last_stage_in(&block->body) : of_loop);
    }
}

static bool contradicts_itself(Analysis *analysis, const Query *query) {
    if (!query || query->kind == QUERY_OR || query->kind == QUERY_NOT) return false;
    VEC_EACH (part, query->parts)
        if (contradicts_itself(analysis, *part)) return true;
    return query->kind == QUERY_AND &&
           judge(analysis, query->parts.items[0], query->parts.items[1]) == NEVER;
}

static bool may_give(Study *study, const Supply *supply, const Element *element) {
    /* A rule that leaves the asked fields alone only passes a match on. */
    const bool passes_on = supply->keeps_rest && element->query &&
                           element->query->kind == QUERY_RECORD && element->query->keys.count &&
                           query_ignores(element->query, &supply->changed);
    return supply->is_edge == element->is_edge && !passes_on &&
           judge(study->analysis, supply->known, element->query) != NEVER;
}

static Death death_at(Study *study, const Stage *stage, const Rule *rule, const Element *element) {
    Death death = {.rule = rule, .span = element->query ? element->query->span : element->span};
    if (contradicts_itself(study->analysis, element->query)) {
        death.reason = "no label can match this query";
        return death;
    }
    if (study->linter->needs_input) return death;
    VEC_EACH (supply, study->supplies) {
        if (++study->pairs > MOST_PAIRS) return death;
        if (supply->rule == rule || !may_give(study, supply, element)) continue;
        if (supply->stage <= study->horizons[stage->index]) return death;
        if (!death.too_late) death.too_late = supply;
    }
    death.reason = arena_format(study->linter->arena,
                                death.too_late   ? "no %s has such a label until a later stage"
                                : element->query ? "no %s ever has such a label"
                                                 : "nothing else makes any %s",
                                element->is_edge ? "edge" : "node");
    return death;
}

static Death death_of(Study *study, const Stage *stage, const Rule *rule) {
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        VEC_EACH (element, *groups[i]) {
            const Death death = death_at(study, stage, rule, *element);
            if (death.reason) return death;
        }
    }
    return (Death){0};
}

static void report(Linter *linter, Death death) {
    const Rule *rule = death.rule;
    if (table_find(&linter->explained, (const void *)&rule, sizeof rule)) return;
    Diagnostic *warning;
    if (rule->primitive) {
        warning = WARN(linter, "never_matches", rule->origin,
                       "the rules of `%s` can never match here", rule->primitive);
        add_note(linter->warnings, warning, death.span, "%s", death.reason);
    } else {
        warning = WARN(linter, "never_matches", death.span, "%s can never match: %s",
                       describe_rule(linter, rule), death.reason);
    }
    if (death.too_late)
        add_note(linter->warnings, warning, death.too_late->rule->origin,
                 "this comes too late to write it");
}

static bool same_place(Span a, Span b) {
    return a.source == b.source && a.begin == b.begin;
}

/* A primitive or a `for` may well yield rules for cases that this grammar lacks, so only one whose
 * rules are all dead is reported. */
static void check_rules(Study *study) {
    Linter *linter = study->linter;
    VEC(Death) deaths = {0};
    Table living = {0};
    VEC_EACH (stage, linter->grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            const Death death = death_of(study, *stage, *rule);
            if (!death.reason)
                *table_slot(linter->arena, &living, &(*rule)->origin, sizeof(Span)) = study;
            else if (!deaths.count ||
                     !same_place(deaths.items[deaths.count - 1].rule->origin, (*rule)->origin))
                VEC_PUSH(linter->arena, deaths, death);
        }
    }
    VEC_EACH (death, deaths)
        if (!table_find(&living, &death->rule->origin, sizeof(Span))) report(linter, *death);
}

void lint_dead_rules(Linter *linter) {
    const Grammar *grammar = linter->grammar;
    Study study = {.linter = linter,
                   .analysis = &linter->plan->analysis,
                   .horizons = ARENA_ARRAY(linter->arena, size_t, grammar->stages.count + 1)};
    find_horizons(&study, &grammar->blocks, 0);
    if (grammar->start) add_supplies(&study, grammar->start, 0);
    for (int is_edge = 0; grammar->grid && is_edge < 2; is_edge++) {
        const Expr *label = is_edge ? grammar->grid->edge : grammar->grid->node;
        const Supply supply = {.known = known_of(study.analysis, label), .is_edge = is_edge};
        VEC_PUSH(linter->arena, study.supplies, supply);
    }
    VEC_EACH (stage, grammar->stages)
        VEC_EACH (rule, (*stage)->rules) add_supplies(&study, *rule, (*stage)->index + 1);
    check_rules(&study);
}
