/* Tells an observer of every site and its weight. Only a program that traces links this. */
#include "core/engine/step.h"

static double priority_of(ggrt_rank rank) {
    const uint64_t bits = rank & GGRT_USUAL_RANK ? rank - GGRT_USUAL_RANK : ~rank;
    double priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

/* Tells the observer of one listed site, in each of its copies. `unit` is the rule's hoisted
 * priority, if it has one, and weight. */
static void show_site(ggrt_context *run, uint32_t which, size_t row, ggrt_offer unit,
                      ggrt_offer total) {
    const ggrt_rule *rule = run->rule;
    const ggrt_rule_state *state = &run->stage.rules[which];
    const ggrt_index *index = &run->indexes[rule->index];
    const ggrt_offer own = ggrt_listed_offer(run, row, index->plan->width);
    const ggrt_rank rank = unit.rank ? unit.rank : own.rank;
    const double ticks = (double)ggrt_multiply_ticks(own.ticks, unit.ticks);
    uint32_t site[GGRT_MAX_SITE];
    memcpy(site, run->sites.slots + row, index->plan->width * sizeof *site);
    ggrt_event event = ggrt_event_here(run, GGRT_SITE_WEIGHED);
    event.site = site;
    event.priority = priority_of(rank);
    if (run->stage.plan->mode == GGRT_RANDOM) {
        event.weight = ticks / (double)GGRT_TICKS_IN_ONE;
        if (rank == total.rank && state->offer.rank == rank && state->offer.ticks)
            event.chance =
                (double)state->offer.ticks / (double)total.ticks * ticks / (double)state->own_ticks;
    }
    const uint64_t copies = ggrt_copies(run, index);
    for (uint64_t copy = 0; copy < copies && !ggrt_stopped(run); copy++) {
        ggrt_choose_free_nodes(run, rule, copies, copy, site);
        ggrt_notify(run, &event);
    }
}

void ggrt_show_sites(ggrt_context *run, uint32_t which, ggrt_offer total) {
    const ggrt_rule *rule = run->rule = &run->stage.plan->rules[which];
    const ggrt_index *index = &run->indexes[rule->index];
    if (!ggrt_rule_takes_part(run, which) || !ggrt_is_enabled(run, rule, index)) return;
    const ggrt_guard guard = ggrt_guard_here(run);
    ggrt_offer unit = {GGRT_NO_RANK, ggrt_usual_weight(run, rule)};
    if (rule->clauses.given & GGRT_PRIORITY)
        unit.rank = ggrt_rank_of(rule->clauses.evaluate(run, GGRT_PRIORITY));
    if (rule->clauses.given & GGRT_WEIGHT)
        unit.ticks = ggrt_ticks(rule->clauses.evaluate(run, GGRT_WEIGHT));
    /* Looking must not raise a fault that the step did not meet. */
    if (ggrt_failed(run)) {
        ggrt_put_off(run, guard);
        unit.ticks = GGRT_TOO_MANY_TICKS;
    }
    for (uint32_t anchor = 1; anchor < ggrt_anchor_end(run, index); anchor++) {
        const size_t base = ggrt_list_anchor(run, index, NULL, anchor);
        for (size_t row = base; row < run->sites.count && !ggrt_failed(run);
             row += index->plan->width + GGRT_OFFER_WORDS)
            show_site(run, which, row, unit, total);
        run->sites.count = base;
    }
}
