/* A step as the language defines it, with every site found afresh: see Note [Offers]. */
#include "core/engine/step.h"

static ggrt_finder survey(ggrt_context *run, const ggrt_index *index, ggrt_rank highest,
                          ggrt_rank strict_rank) {
    ggrt_finder finder = ggrt_finder_up_to(highest);
    finder.strict = true;
    finder.strict_rank = strict_rank;
    const uint32_t end = ggrt_anchor_end(run, index);
    for (uint32_t anchor = 1; anchor < end && !ggrt_stopped(run); anchor++)
        ggrt_find_sites(run, index, &finder, anchor);
    return finder;
}

/* A limit that a hoisted condition passes matters only if the rule would otherwise have a site. */
bool ggrt_is_enabled(ggrt_context *run, const ggrt_rule *rule, const ggrt_index *index) {
    const ggrt_guard guard = ggrt_guard_here(run);
    if (!(rule->clauses.given & GGRT_WHEN)) return true;
    const bool enabled = rule->clauses.evaluate(run, GGRT_WHEN) != 0;
    if (!ggrt_failed(run)) return enabled;
    ggrt_put_off(run, guard);
    if (ggrt_copies(run, index) && survey(run, index, GGRT_FAULTY_RANK, GGRT_NO_RANK).any)
        rule->clauses.evaluate(run, GGRT_WHEN);
    return false;
}

/* The rank that the rule's own index gives to its sites of priority `rank`. */
static ggrt_rank rank_in_index(const ggrt_rule *rule, ggrt_rank rank) {
    return rule->clauses.given & GGRT_PRIORITY ? GGRT_USUAL_RANK : rank;
}

/* Its ticks are those of the index, which lack what was hoisted. */
static ggrt_offer best_sites(ggrt_context *run, uint32_t which, ggrt_rank highest) {
    const ggrt_offer nothing = {GGRT_NO_RANK, 0};
    const ggrt_rule *rule = run->rule = &run->stage.plan->rules[which];
    const ggrt_index *index = &run->indexes[rule->index];
    if (!ggrt_rule_takes_part(run, which) || !ggrt_is_enabled(run, rule, index) ||
        !ggrt_copies(run, index))
        return nothing;
    ggrt_finder sites = survey(run, index, rank_in_index(rule, highest), GGRT_NO_RANK);
    if (sites.any && rule->clauses.given & GGRT_PRIORITY)
        sites.offer.rank = ggrt_rank_of(rule->clauses.evaluate(run, GGRT_PRIORITY));
    return sites.offer.ticks && sites.offer.rank <= highest ? sites.offer : nothing;
}

static void refuse_total(ggrt_context *run) {
    ggrt_raise(run, GGRT_FAULT, run->rule->place,
               "the weights are too large: they add up to 2^39 (2^63 ticks) or more", ggrt_none(),
               ggrt_none());
}

static void weigh_sites(ggrt_context *run, uint32_t which) {
    const ggrt_rule *rule = run->rule = &run->stage.plan->rules[which];
    const ggrt_index *index = &run->indexes[rule->index];
    const ggrt_clauses *clauses = &rule->clauses;
    ggrt_rule_state *state = &run->stage.rules[which];
    if (state->offer.ticks == GGRT_TOO_MANY_TICKS)
        survey(run, index, GGRT_FAULTY_RANK, rank_in_index(rule, state->offer.rank));
    state->weight = clauses->given & GGRT_WEIGHT ? ggrt_ticks(clauses->evaluate(run, GGRT_WEIGHT))
                                                 : ggrt_usual_weight(run, rule);
    state->offer.ticks = state->own_ticks = ggrt_multiply_ticks(
        ggrt_multiply_ticks(state->offer.ticks, ggrt_copies(run, index)), state->weight);
    if (clauses->given & GGRT_SHARE && state->own_ticks && state->own_ticks < GGRT_TOO_MANY_TICKS)
        state->offer.ticks = ggrt_ticks(clauses->evaluate(run, GGRT_SHARE));
}

/* Sets each rule's offer at the highest priority that has ticks, and returns their total. */
static ggrt_offer offers_afresh(ggrt_context *run) {
    ggrt_rule_state *rules = run->stage.rules;
    const uint32_t count = run->stage.plan->rule_count;
    for (ggrt_rank highest = GGRT_FAULTY_RANK;;) {
        ggrt_offer total = {GGRT_NO_RANK, 0};
        for (uint32_t rule = 0; rule < count && !ggrt_failed(run); rule++) {
            rules[rule].offer = best_sites(run, rule, highest);
            if (rules[rule].offer.rank > total.rank) total.rank = rules[rule].offer.rank;
        }
        if (total.rank == GGRT_NO_RANK) return total;
        for (uint32_t rule = 0; rule < count && !ggrt_failed(run); rule++) {
            if (rules[rule].offer.rank != total.rank) continue;
            weigh_sites(run, rule);
            total.ticks = ggrt_add_ticks(total.ticks, rules[rule].offer.ticks);
            if (total.ticks == GGRT_TOO_MANY_TICKS && run->stage.plan->mode == GGRT_RANDOM)
                refuse_total(run);
        }
        if (total.ticks || ggrt_failed(run)) return total;
        highest = total.rank - 1;
    }
}

bool ggrt_step_afresh(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    const ggrt_offer total = offers_afresh(run);
    if (run->observer.every_site)
        for (uint32_t rule = 0; rule < stage->plan->rule_count && !ggrt_failed(run); rule++)
            run->observer.every_site(run, rule, total);
    if (!total.ticks || ggrt_failed(run)) return false;

    uint64_t tick = stage->plan->mode == GGRT_RANDOM ? ggrt_below(&stage->choices, total.ticks) : 0;
    const uint32_t rule = ggrt_rule_at_tick(run, total.rank, &tick);
    ggrt_choice choice = ggrt_choose_in_rule(run, rule, tick, total.ticks);
    const ggrt_index *index = &run->indexes[run->rule->index];
    const ggrt_rank rank = rank_in_index(run->rule, total.rank);
    for (uint32_t anchor = 1; !ggrt_stopped(run); anchor++) {
        ggrt_finder finder = ggrt_finder_up_to(rank);
        ggrt_find_sites(run, index, &finder, anchor);
        if (finder.offer.rank != rank) continue;
        if (choice.tick < finder.offer.ticks)
            return ggrt_fire_at_anchor(run, choice, NULL, anchor, rank);
        choice.tick -= finder.offer.ticks;
    }
    return false;
}
