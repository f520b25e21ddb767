/* From a draw to a site, and its rewrite. */
#include "core/engine/step.h"

ggrt_event ggrt_event_here(const ggrt_context *run, ggrt_event_kind kind) {
    const ggrt_event event = {kind, run->stage.plan, run->rule, NULL, 0, 0, 0, run->iter, NULL, 0};
    return event;
}

void ggrt_notify(ggrt_context *run, const ggrt_event *event) {
    if (run->observer.notify) run->observer.notify(run->observer.user, run, event);
    if (run->recorder.notify && event->kind != GGRT_SITE_WEIGHED && event->kind != GGRT_STEP_CHOSEN)
        run->recorder.notify(run->recorder.user, run, event);
}

bool ggrt_fire(ggrt_context *run, uint32_t rule, const uint32_t *site, double chance) {
    const ggrt_rule *plan = run->rule = &run->stage.plan->rules[rule];
    if (GGRT_UNLIKELY(run->observer.notify)) {
        ggrt_event event = ggrt_event_here(run, GGRT_STEP_CHOSEN);
        event.site = site;
        event.chance = chance;
        ggrt_notify(run, &event);
    }
    plan->rewrite(run, site);
    if (++run->stage.rules[plan->leader].firings >= run->stage.rules[rule].most && plan->owns_index)
        run->indexes[plan->index].built = false;
    run->iter++;
    return !ggrt_failed(run);
}

ggrt_choice ggrt_choose_in_rule(ggrt_context *run, uint32_t rule, uint64_t tick, uint64_t total) {
    const ggrt_rule *plan = run->rule = &run->stage.plan->rules[rule];
    const ggrt_rule_state *state = &run->stage.rules[rule];
    const ggrt_index *index = &run->indexes[plan->index];
    ggrt_choice choice = {rule, 0, index->plan->free_nodes ? ggrt_copies(run, index) : 1, 0, 1};
    if (run->stage.plan->mode == GGRT_ORDERED) return choice;
    if (plan->clauses.given & GGRT_SHARE) tick = ggrt_below(&run->stage.choices, state->own_ticks);
    choice.tick = tick / state->weight;
    if (choice.copies > 1) {
        choice.copy = choice.tick % choice.copies;
        choice.tick /= choice.copies;
    }
    if (GGRT_UNLIKELY(run->observer.notify))
        choice.chance = (double)state->offer.ticks / (double)total * (double)state->weight /
                        (double)state->own_ticks;
    return choice;
}

/* The k-th member of `set` that is not among `taken`. */
static ggrt_node kth_untaken(const ggrt_set *set, uint32_t k, const ggrt_node *taken,
                             size_t count) {
    for (uint32_t skipped = 0;;) {
        const ggrt_node node = ggrt_set_member(set, k + skipped);
        uint32_t in_the_way = 0;
        for (size_t i = 0; i < count; i++)
            in_the_way += taken[i] <= node && ggrt_set_has(set, taken[i]);
        if (in_the_way == skipped) return node;
        skipped = in_the_way;
    }
}

void ggrt_choose_free_nodes(ggrt_context *run, const ggrt_rule *rule, uint64_t copies,
                            uint64_t copy, uint32_t *site) {
    const ggrt_index_plan *plan = run->indexes[rule->index].plan;
    ggrt_node *nodes = site + rule->edge_count;
    size_t count = plan->width - rule->edge_count;
    GGRT_FOR_LIST(item, plan->free_nodes) {
        const ggrt_set *set = &run->indexes[*item++].set;
        /* `copies` is cut short only in an ordered stage, where `copy` is 0. */
        if (copy) copies /= set->count - *item;
        nodes[count] = kth_untaken(set, (uint32_t)(copy / copies), nodes, count);
        copy %= copies;
        count++;
    }
}

size_t ggrt_list_anchor(ggrt_context *run, const ggrt_index *index, const ggrt_anchoring *at,
                        uint32_t anchor) {
    const size_t base = run->sites.count;
    ggrt_finder finder = ggrt_finder_up_to(GGRT_FAULTY_RANK);
    if (at) finder.at = *at;
    finder.width = index->plan->width;
    finder.weighed = true;
    ggrt_find_sites(run, index, &finder, anchor);
    ggrt_sort_sites(run, base, finder.width + GGRT_OFFER_WORDS);
    return base;
}

/* Leaves in `*tick` the tick within the site, and returns the site's ticks. */
static uint64_t site_at_tick(ggrt_context *run, const ggrt_index *index, const ggrt_anchoring *at,
                             uint32_t anchor, ggrt_rank rank, uint64_t *tick, uint32_t *site) {
    const uint32_t width = index->plan->width;
    const size_t base = ggrt_list_anchor(run, index, at, anchor);
    run->sites.count = base;
    if (ggrt_failed(run)) return 0;
    for (size_t row = base;; row += width + GGRT_OFFER_WORDS) {
        const ggrt_offer offer = ggrt_listed_offer(run, row, width);
        if (offer.rank != rank) continue;
        if (*tick < offer.ticks) {
            memcpy(site, run->sites.slots + row, width * sizeof *site);
            return offer.ticks;
        }
        *tick -= offer.ticks;
    }
}

bool ggrt_fire_at_anchor(ggrt_context *run, ggrt_choice choice, const ggrt_anchoring *at,
                         uint32_t anchor, ggrt_rank rank) {
    const ggrt_rule *rule = &run->stage.plan->rules[choice.rule];
    const ggrt_index *index = &run->indexes[rule->index];
    const ggrt_index_plan *plan = index->plan;
    uint32_t site[GGRT_MAX_SITE];
    uint64_t ticks = 1;
    if (plan->storage == GGRT_SET || (plan->single && !plan->free_nodes && !run->observer.notify))
        ggrt_site_of(run, plan, anchor, site);
    else
        ticks = site_at_tick(run, index, at, anchor, rank, &choice.tick, site);
    if (!ticks) return false;
    /* The copies of a site lie end to end, each as long as the site's ticks. */
    if (plan->free_nodes)
        ggrt_choose_free_nodes(run, rule, choice.copies,
                               (choice.tick * choice.copies + choice.copy) / ticks, site);
    const bool drawn = run->stage.plan->mode == GGRT_RANDOM;
    return ggrt_fire(run, choice.rule, site, drawn ? choice.chance * (double)ticks : 1);
}
