/* Stages: their clauses, and the tables of their rules. */
#include "emit/emitter.h"

typedef struct Clause {
    ggrt_clause flag;
    const char *name, *kind;
    const Expr *expr;
} Clause;

/* `switches` are a rule's hoisted conditions; a stage's `when` is its clause's expression. */
static void write_when(Emitter *e, const Expr *when, const Exprs *switches) {
    Writer *w = body(e);
    if (when) {
        const Code code = emit_expr(e, when);
        cw_line(w, "return %s;",
                code.is_bool
                    ? code.text
                    : FORMAT("ggrt_truth(run, %s, %s)", code.text, place_of_expr(e, when)));
        return;
    }
    for (size_t i = 0; i < switches->count; i++) {
        const Code holds = emit_condition(e, switches->items[i]);
        if (i + 1 < switches->count)
            cw_line(w, "if (%s) return 0;", negated(e, holds));
        else
            cw_line(w, "return %s;", holds.text);
    }
}

static const char *flag_list(Emitter *e, const Clause *clauses, size_t count, unsigned flags) {
    Strings names = {0};
    for (size_t i = 0; i < count; i++)
        if (flags & clauses[i].flag) VEC_PUSH(e->arena, names, clauses[i].name);
    return names.count ? join_strings(e->arena, names, " | ") : "0";
}

/* Returns the initialiser of a ggrt_clauses. */
static const char *emit_clauses(Emitter *e, const char *owner, Span span, const Clause *clauses,
                                size_t count, const RulePlan *rule) {
    unsigned given = rule && rule->switches.count ? GGRT_WHEN : 0;
    for (size_t i = 0; i < count; i++) given |= clauses[i].expr ? clauses[i].flag : 0;
    if (!given) return "{NULL, 0, 0}";
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_clause", "clause");
    unsigned left = given;
    for (const Clause *clause = clauses; left; clause++) {
        if (!(left & clause->flag)) continue;
        left &= ~(unsigned)clause->flag;
        if (left) cw_open(w, "if (clause == %s)", clause->name);
        if (clause->flag == GGRT_WHEN)
            write_when(e, clause->expr, rule ? &rule->switches : NULL);
        else
            cw_line(w, "return %s;", emit_number(e, clause->expr, clause->kind));
        if (left) cw_close(w, "");
    }
    const char *name = global_name(e, "%.40s_clauses", owner);
    if (rule) *written_for(e, rule, "clauses") = name;
    end_function(e, cite(e, span, "the clauses of %s %.60s", rule ? "rule" : "stage", owner),
                 "static double", name);
    return FORMAT("{%s, %s, %s}", name, flag_list(e, clauses, count, given),
                  flag_list(e, clauses, count, rule ? rule->varying : 0));
}

static void emit_probe(Emitter *e, const RulePlan *plan, const Expr *probe) {
    Writer *w = begin_function(e);
    offer_site(e, &plan->slots);
    const char *value = as_value(e, emit_clause(e, probe));
    cw_line(w, "return %s;", value);
    VEC_PUSH(e->arena, e->probes, global_name(e, "probe"));
    end_function(e, NULL, "static ggrt_value", e->probes.items[e->probes.count - 1]);
}

static const char *emit_rule(Emitter *e, const StagePlan *stage, const RulePlan *plan) {
    static const char *const legacies[] = {"GGRT_MAY_END", "GGRT_HARMLESS", "GGRT_RENEWS"};
    const Rule *rule = plan->rule;
    const Clause clauses[] = {{GGRT_WHEN, "GGRT_WHEN", NULL, NULL},
                              {GGRT_MOST, "GGRT_MOST", "limit", rule->limit},
                              {GGRT_DELAY, "GGRT_DELAY", "delay", rule->delay},
                              {GGRT_PRIORITY, "GGRT_PRIORITY", "priority", plan->priority},
                              {GGRT_WEIGHT, "GGRT_WEIGHT", "weight", plan->weight},
                              {GGRT_SHARE, "GGRT_SHARE", "share", plan->share}};
    const char *evaluation =
        emit_clauses(e, plan->name, rule->span, clauses, sizeof clauses / sizeof *clauses, plan);
    const char *recheck = plan->sites->recheck ? recheck_function(e, plan->sites) : "NULL";
    const char *rewrite = emit_rewrite(e, plan, stage->scope);
    VEC_EACH (probe, rule->probes) emit_probe(e, plan, *probe);
    Strings names = {0};
    VEC_EACH (slot, plan->slots) VEC_PUSH(e->arena, names, (*slot)->name ? (*slot)->name : "_");
    const char *place = place_of(e, rule->span);
    return FORMAT("{%s, %s, %s, %zu, %zu, %s, %zu, %s, %s, %s, %s, %s, %s}",
                  c_text(e->arena, rule->name ? rule->name : ""), place,
                  c_text(e->arena, join_strings(e->arena, names, " ")), rule->left.edges.count,
                  rule->left.nodes.count, view_slot(e, plan->sites), plan->leader,
                  c_bool(plan->owns_index), c_bool(plan->restless), legacies[plan->legacy],
                  evaluation, rewrite, recheck);
}

const char *emit_stage(Emitter *e, const StagePlan *plan) {
    static const char *const modes[] = {"GGRT_RANDOM", "GGRT_ORDERED", "GGRT_EACH"};
    const Stage *stage = plan->stage;
    const Clause clauses[] = {{GGRT_WHEN, "GGRT_WHEN", NULL, stage->when},
                              {GGRT_MOST, "GGRT_MOST", "limit", stage->limit}};
    e->directions = 0;
    const char *evaluation =
        emit_clauses(e, stage->name, stage->span, clauses, sizeof clauses / sizeof *clauses, NULL);
    Strings rules = {0};
    bool has_side_effects = false;
    VEC_EACH (rule, plan->rules) {
        VEC_PUSH(e->arena, rules, emit_rule(e, plan, *rule));
        has_side_effects |= (*rule)->has_side_effects;
    }
    const char *table = emit_table(e, "ggrt_rule", FORMAT("%.40s_rules", stage->name), rules);
    const char *steps = plan->has_own_loop ? emit_steps(e, plan) : "NULL";
    const char *scope = emit_scope(e, plan->scope, has_side_effects);
    return FORMAT("{%s, %s, %s, %zu, %s, %s, %s, &%s, %s}", c_text(e->arena, stage->name),
                  place_of(e, stage->span), table, rules.count, modes[stage->mode],
                  c_bool(plan->draws), evaluation, scope, steps);
}
