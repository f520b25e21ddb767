/* A step from the indexes: see Note [Offers]. */
#include "core/engine/step.h"

/* The offer of a rule whose step must be made afresh. */
static ggrt_offer doubtful_offer(void) {
    const ggrt_offer offer = {GGRT_FAULTY_RANK, GGRT_TOO_MANY_TICKS};
    return offer;
}

/* Returns false, and puts the fault off, if the clause has one. */
static bool try_clause(ggrt_context *run, const ggrt_rule *rule, ggrt_clause clause,
                       double *value) {
    const ggrt_guard guard = ggrt_guard_here(run);
    *value = rule->clauses.evaluate(run, clause);
    if (ggrt_failed(run)) {
        ggrt_put_off(run, guard);
        return false;
    }
    ggrt_discard_values(run, guard);
    return true;
}

static void weigh_rule(ggrt_context *run, const ggrt_rule *rule, ggrt_rule_state *state,
                       unsigned clauses) {
    double value;
    if (clauses & GGRT_PRIORITY)
        state->rank =
            try_clause(run, rule, GGRT_PRIORITY, &value) ? ggrt_rank_of(value) : GGRT_FAULTY_RANK;
    if (clauses & GGRT_WEIGHT)
        state->weight =
            try_clause(run, rule, GGRT_WEIGHT, &value) ? ggrt_ticks(value) : GGRT_TOO_MANY_TICKS;
    if (clauses & GGRT_SHARE)
        state->share =
            try_clause(run, rule, GGRT_SHARE, &value) ? ggrt_ticks(value) : GGRT_TOO_MANY_TICKS;
}

static ggrt_offer make_offer(ggrt_context *run, uint32_t which) {
    const ggrt_offer nothing = {GGRT_NO_RANK, 0};
    const ggrt_rule *rule = &run->stage.plan->rules[which];
    ggrt_rule_state *state = &run->stage.rules[which];
    if (!ggrt_rule_takes_part(run, which)) return nothing;
    run->rule = rule;
    const unsigned given = rule->clauses.given;
    if (given & GGRT_WHEN) {
        double enabled;
        if (!try_clause(run, rule, GGRT_WHEN, &enabled)) return doubtful_offer();
        if (enabled == 0) return nothing;
    }
    ggrt_index *index = &run->indexes[rule->index];
    const ggrt_index_plan *plan = index->plan;
    const uint64_t copies = plan->keys || plan->free_nodes ? ggrt_copies(run, index) : 1;
    if (!copies || !ggrt_refresh(run, index)) return nothing;
    ggrt_offer offer = ggrt_index_offer(index);
    /* A site without ticks leaves no trace in an index, but its priority is still evaluated. */
    if (!offer.ticks && !(plan->weighed && given & GGRT_PRIORITY)) return nothing;
    if (rule->clauses.varying) weigh_rule(run, rule, state, rule->clauses.varying);
    if (given & GGRT_PRIORITY) offer.rank = state->rank;
    if (offer.rank == GGRT_FAULTY_RANK) return doubtful_offer();
    offer.ticks = ggrt_multiply_ticks(ggrt_multiply_ticks(offer.ticks, copies), state->weight);
    state->own_ticks = offer.ticks;
    if (given & GGRT_SHARE && offer.ticks && offer.ticks < GGRT_TOO_MANY_TICKS) {
        /* The step may go down to this rule's lower priorities, of which the index says little. */
        if (!state->share && plan->storage == GGRT_RANKED_SUMS &&
            ggrt_multiply_ticks(ggrt_multiply_ticks(index->all_ticks, copies), state->weight) ==
                GGRT_TOO_MANY_TICKS)
            return doubtful_offer();
        offer.ticks = state->share;
    }
    return offer.ticks ? offer : nothing;
}

static void renew_offer(ggrt_context *run, uint32_t rule) {
    ggrt_stage_state *stage = &run->stage;
    stage->rules[rule].offer = make_offer(run, rule);
    ggrt_sums_set(&stage->offers, rule, stage->rules[rule].offer);
}

static ggrt_offer offers_of_few(ggrt_context *run) {
    ggrt_offer total = {GGRT_NO_RANK, 0};
    for (uint32_t rule = 0; rule < run->stage.plan->rule_count && !ggrt_failed(run); rule++) {
        const ggrt_offer offer = run->stage.rules[rule].offer = make_offer(run, rule);
        ggrt_add_offer(&total, offer);
    }
    return total;
}

static ggrt_offer offers_of_many(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    for (; stage->unoffered < stage->plan->rule_count && !ggrt_failed(run); stage->unoffered++)
        renew_offer(run, stage->unoffered);
    for (uint32_t i = 0; i < stage->restless_count && !ggrt_failed(run); i++)
        renew_offer(run, stage->restless[i]);
    while (stage->changed_count) {
        ggrt_index *index = &run->indexes[stage->changed[--stage->changed_count]];
        index->announced = false;
        GGRT_FOR_LIST(user, index->plan->users)
        if (!ggrt_failed(run)) renew_offer(run, *user);
    }
    return ggrt_sums_total(&stage->offers);
}

bool ggrt_step(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    const bool many = stage->plan->rule_count > GGRT_FEW_RULES;
    const ggrt_offer total = many ? offers_of_many(run) : offers_of_few(run);
    if (!total.ticks || ggrt_failed(run)) return false;
    if (total.ticks == GGRT_TOO_MANY_TICKS) {
        ggrt_renew_offers(run);
        return ggrt_step_afresh(run);
    }
    uint64_t tick = stage->plan->mode == GGRT_RANDOM ? ggrt_below(&stage->choices, total.ticks) : 0;
    const uint32_t rule =
        many ? ggrt_sums_find(&stage->offers, &tick) : ggrt_rule_at_tick(run, total.rank, &tick);
    ggrt_choice choice = ggrt_choose_in_rule(run, rule, tick, total.ticks);
    ggrt_index *index = &run->indexes[run->rule->index];
    uint32_t anchor;
    if (index->plan->storage == GGRT_SET) {
        anchor = ggrt_set_member(&index->set, (uint32_t)choice.tick);
        choice.tick = 0;
    } else {
        anchor = ggrt_anchor_of_leaf(run, index, ggrt_sums_find(&index->sums, &choice.tick));
    }
    if (!ggrt_fire_at_anchor(run, choice, &index->at, anchor, ggrt_index_offer(index).rank))
        return false;
    if (many && !stage->plan->rules[rule].restless && !ggrt_rule_takes_part(run, rule))
        renew_offer(run, rule);
    return true;
}

void ggrt_renew_offers(ggrt_context *run) {
    run->stage.unoffered = 0;
}

void ggrt_begin_offers(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    const ggrt_stage *plan = stage->plan;
    stage->restless_count = 0;
    for (uint32_t which = 0; which < plan->rule_count; which++) {
        const ggrt_rule *rule = &plan->rules[which];
        stage->rules[which].weight = ggrt_usual_weight(run, rule);
        weigh_rule(run, rule, &stage->rules[which],
                   rule->clauses.given & ~(unsigned)rule->clauses.varying);
        if (rule->restless) stage->restless[stage->restless_count++] = which;
    }
    if (plan->rule_count <= GGRT_FEW_RULES) return;
    ggrt_sums_clear(&stage->offers, true);
    ggrt_sums_resize(run, &stage->offers, plan->rule_count);
    ggrt_renew_offers(run);
}
