/* Stages that never end. The planner proves that of some, for the runtime. A lint may say more,
 * since it may suppose that a rule has fired once. */
#include "lint/linter.h"
#include "plan/planner.h"

/* Each is held against every rule of its stage. */
enum { MOST_SUSPECTS = 32 };

/* A rule that may have a site for ever. */
typedef struct Suspect {
    Linter *linter;
    const RulePlan *plan;
    Exprs clauses; /* those that decide whether a match can be chosen */
} Suspect;

static bool reads_fields(const Expr *expr, const Element *element, const Fields *changed) {
    if (expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_LABEL) {
        const ggrt_object *key = expr->value.as.object;
        return expr->operands.items[0]->elements.items[0] == element &&
               fields_overlap(&(Fields){.keys = {&key, 1, 1}}, changed);
    }
    VEC_EACH (operand, expr->operands)
        if (reads_fields(*operand, element, changed)) return true;
    if (expr->kind == EXPR_LOCAL) return expr->local->captured_from == element;
    return has_element(&expr->elements, element) ||
           (expr->query && expr->query->expr && reads_fields(expr->query->expr, element, changed));
}

/* Whether what `rule` does to `touched` leaves it fit to be the suspect's `slot`, if it was. */
static bool spares(const Suspect *suspect, const Rule *rule, const Element *touched,
                   const Element *slot) {
    Analysis *analysis = suspect->linter->analysis;
    const Labelling *label = labelling_of(rule, touched);
    if ((!label && !touched->deleted) || touched->is_edge != slot->is_edge ||
        judge(analysis, touched->query, slot->query) == NEVER)
        return true;
    if (!label) return false;
    Fields changed;
    if (base_of(analysis, label->value, &changed) != touched) changed.whole = true;
    VEC_EACH (clause, suspect->clauses)
        if (reads_fields(*clause, slot, &changed)) return false;
    return judge(analysis, known_of(analysis, label->value), slot->query) == ALWAYS ||
           (is_known_record(analysis, slot->query) && query_ignores(slot->query, &changed));
}

static bool spares_all_sites(const Suspect *suspect, const RulePlan *other) {
    const Rule *rule = other->rule;
    const bool may_displace =
        suspect->linter->grammar->simple && suspect->plan->rule->left.edges.count;
    if (may_displace && rule->new_edges.count) return false;
    VEC_EACH (touched, other->slots) {
        if (may_displace && ((*touched)->head || (*touched)->tail)) return false;
        VEC_EACH (slot, suspect->plan->slots)
            if (!spares(suspect, rule, *touched, *slot)) return false;
    }
    return true;
}

static bool outlives(const Suspect *suspect, const RulePlan *other) {
    if (spares_all_sites(suspect, other)) return true;
    VEC_EACH (clause, suspect->clauses)
        if (!is_closed(facts_of(suspect->linter->analysis, *clause))) return false;
    return leaves_site_for(suspect->linter->plan, other->rule, suspect->plan);
}

static bool is_switched_off(const Expr *clause) {
    const ggrt_value value = clause->value;
    return clause->kind == EXPR_CONSTANT && value.kind != GGRT_TRUE &&
           (value.kind != GGRT_NUMBER || value.as.number <= 0);
}

/* Returns false if something but the rule's own site could stop it. */
static bool list_clauses(Suspect *suspect) {
    Linter *linter = suspect->linter;
    const Rule *rule = suspect->plan->rule;
    VEC_EACH (where, rule->left.wheres) VEC_PUSH(linter->arena, suspect->clauses, *where);
    if (rule->weight) VEC_PUSH(linter->arena, suspect->clauses, rule->weight);
    if (rule->share) VEC_PUSH(linter->arena, suspect->clauses, rule->share);
    VEC_EACH (clause, suspect->clauses)
        if (is_switched_off(*clause) ||
            facts_of(linter->analysis, *clause)->flags & (READS_STATE | READS_GRAPH))
            return false;
    return !rule->limit && !rule->delay;
}

/* A rule that always has a site once it has fired, or NULL. */
static const Rule *lasting_rule(Linter *linter, const StagePlan *stage) {
    size_t suspects = 0;
    VEC_EACH (plan, stage->rules) {
        Suspect suspect = {.linter = linter, .plan = *plan};
        bool lasts = list_clauses(&suspect) && outlives(&suspect, *plan);
        if (lasts && ++suspects > MOST_SUSPECTS) break;
        for (size_t i = 0; lasts && i < stage->rules.count; i++)
            lasts = outlives(&suspect, stage->rules.items[i]);
        if (lasts) return (*plan)->rule;
    }
    return NULL;
}

/* One of rules that leave sites for one another, if the stage has no other kind; or NULL. */
static const Rule *renewing_rule(const StagePlan *stage) {
    const Rule *renewer = NULL;
    VEC_EACH (plan, stage->rules) {
        if ((*plan)->legacy == GGRT_MAY_END) return NULL;
        if (!renewer && (*plan)->legacy == GGRT_RENEWS) renewer = (*plan)->rule;
    }
    return renewer;
}

void lint_ending(Linter *linter, const StagePlan *plan) {
    const Stage *stage = plan->stage;
    if (stage->limit || stage->mode == STAGE_EACH || linter->grammar->limit) return;
    const Rule *rule = renewing_rule(plan);
    if (!rule) rule = lasting_rule(linter, plan);
    if (!rule || has_rule(&linter->explained, rule)) return;
    Diagnostic *warning =
        WARN(linter, "endless", stage->span, "the stage `%s` can never end", stage->name);
    const Span place = is_authors(rule->span) ? rule->span : rule->origin;
    if (place.source != stage->span.source || place.begin != stage->span.begin)
        add_note(linter->warnings, warning, place, "each step of this leaves a site for another");
    add_help(linter->warnings, warning, "give the stage or its rules a `limit`");
}
