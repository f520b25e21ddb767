/* A stage's own loop of steps, for rules whose offers are the sizes of sets. It does what the
 * runtime's ggrt_step would, with the rules known. */
#include <inttypes.h>

#include "emit/emitter.h"
#include "ggrt/stream.h"

/* A constant where it can be, so that the C compiler need not divide. */
static const char *ticks_of_site(Emitter *e, const RulePlan *rule, size_t number) {
    const Expr *weight = rule->weight;
    if (!weight) return "GGRT_TICKS_IN_ONE";
    if (weight->kind != EXPR_CONSTANT || weight->value.kind != GGRT_NUMBER ||
        weight->value.as.number <= 0)
        return FORMAT("rules[%zu].weight", number);
    return FORMAT("UINT64_C(%" PRIu64 ")", ggrt_ticks(weight->value.as.number));
}

static const char *ticks_of_rule(Emitter *e, const RulePlan *rule, size_t number) {
    const char *ticks =
        FORMAT("%s.set.count * %s", view_state(e, rule->sites), ticks_of_site(e, rule, number));
    Strings conditions = {0};
    if (rule->rule->limit || rule->rule->delay)
        VEC_PUSH(e->arena, conditions,
                 FORMAT("ggrt_takes_part(run, &rules[%zu], &rules[%zu])", number, rule->leader));
    if (rule->switches.count)
        VEC_PUSH(e->arena, conditions,
                 FORMAT("%s(run, GGRT_WHEN) != 0", *written_for(e, rule, "clauses")));
    return conditions.count
               ? FORMAT("(%s ? %s : 0)", join_strings(e->arena, conditions, " && "), ticks)
               : ticks;
}

static void fire_rule(Emitter *e, const RulePlan *rule, size_t number, const char *tick) {
    Writer *w = body(e);
    const char *anchor = FORMAT("ggrt_set_kth(&%s.set, (uint32_t)(%s / %s))",
                                view_state(e, rule->sites), tick, ticks_of_site(e, rule, number));
    if (rule->slots.items[0]->is_edge)
        cw_line(w, "ggrt_site_of_edge(run, %s, site);", anchor);
    else
        cw_line(w, "site[0] = %s;", anchor);
    cw_line(w, "run->rule = first_rule + %zu;", number);
    cw_line(w, "%s(run, site);", *written_for(e, rule, "rewrite"));
    if (rule->rule->limit || rule->rule->group) cw_line(w, "rules[%zu].firings++;", rule->leader);
}

const char *emit_steps(Emitter *e, const StagePlan *plan) {
    Writer *w = begin_function(e);
    add_parameter(e, "uint64_t", "until");
    const char *tick = local_name(e, "tick");
    offer_variable(e, "ggrt_rule_state *const", "rules", "run->stage.rules");
    offer_variable(e, "const ggrt_rule *const", "first_rule", "run->stage.plan->rules");
    cw_open(w, "while (run->iter < until%s)", plan->builds ? " && !ggrt_heap_is_full(run)" : "");
    Strings ends = {0};
    const char *total = NULL;
    for (size_t i = 0; i < plan->rules.count; i++) {
        const RulePlan *rule = plan->rules.items[i];
        const char *ticks = ticks_of_rule(e, rule, i),
                   *end = local_name(e, FORMAT("%.40s_end", rule->name));
        cw_line(w, "const uint64_t %s = %s%s;", end, total ? FORMAT("%s + ", total) : "", ticks);
        VEC_PUSH(e->arena, ends, total = end);
    }
    cw_line(w, "if (!%s) return false;", total);
    cw_line(w, "const uint64_t %s = ggrt_below(&run->stage.choices, %s);", tick, total);
    cw_line(w, "uint32_t site[3];");
    for (size_t i = 0; i < ends.count; i++) {
        const bool last = i + 1 == ends.count;
        if (!i && !last)
            cw_open(w, "if (%s < %s)", tick, ends.items[i]);
        else if (i)
            cw_else(w, last ? NULL : FORMAT("%s < %s", tick, ends.items[i]));
        fire_rule(e, plan->rules.items[i], i,
                  i ? FORMAT("(%s - %s)", tick, ends.items[i - 1]) : tick);
    }
    if (ends.count > 1) cw_close(w, "");
    cw_line(w, "run->iter++;");
    cw_line(w, "if (ggrt_failed(run)) return false;");
    cw_close(w, "");
    cw_line(w, "return true;");
    const char *name = global_name(e, "%.40s_steps", plan->stage->name);
    end_function(e, cite(e, plan->stage->span, "the steps of stage %.60s", plan->stage->name),
                 e->plan->size != SIZE_SMALL ? "static bool" : "GGRT_FLAT static bool", name);
    return name;
}
