/* Making steps.
 *
 * Note [Offers]. At each step every rule *offers* the highest priority at which it has ticks, and
 * those ticks. Its index gives that at once, so a step only adds up the offers. In a stage of many
 * rules the offers are kept in a tree, and made again only for a rule that has fired, whose index
 * has changed, or that is *restless*.
 *
 * A faulty weight counts as 2^63 ticks, and a faulty priority as the highest rank, so the fault is
 * put off until a step would meet it. That step is then made afresh, as the language defines it,
 * which raises the fault with its values. With `--rescan` every step is made afresh. */
#ifndef GGRT_STEP_H
#define GGRT_STEP_H

#include "core/engine/views.h"
#include "ggrt/program.h"

GGRT_BEGIN_C

/* Each returns false if it found no site, or the run has failed. */
bool ggrt_step(ggrt_context *run);
bool ggrt_step_afresh(ggrt_context *run);
bool ggrt_step_each(ggrt_context *run);

/* When a stage starts: evaluates the clauses that will not change, or lists the sites. */
void ggrt_begin_offers(ggrt_context *run);
void ggrt_begin_each(ggrt_context *run);

/* After the views were dropped. */
void ggrt_renew_offers(ggrt_context *run);

/* What the ways of stepping share. */

static inline bool ggrt_rule_takes_part(const ggrt_context *run, uint32_t rule) {
    const ggrt_rule_state *rules = run->stage.rules;
    return ggrt_takes_part(run, &rules[rule], &rules[run->stage.plan->rules[rule].leader]);
}

/* What multiplies the ticks of a rule's index, if no weight was hoisted. */
static inline uint64_t ggrt_usual_weight(const ggrt_context *run, const ggrt_rule *rule) {
    return run->indexes[rule->index].plan->weighed ? 1 : GGRT_TICKS_IN_ONE;
}

/* With the offers at `rank` laid end to end, the rule that holds `*tick`, which becomes the tick
 * within its offer. */
static inline uint32_t ggrt_rule_at_tick(const ggrt_context *run, ggrt_rank rank, uint64_t *tick) {
    for (uint32_t rule = 0;; rule++) {
        const ggrt_offer offer = run->stage.rules[rule].offer;
        if (offer.rank != rank) continue;
        if (*tick < offer.ticks) return rule;
        *tick -= offer.ticks;
    }
}

/* Whether the conditions that were hoisted from the rule hold. */
bool ggrt_is_enabled(ggrt_context *run, const ggrt_rule *rule, const ggrt_index *index);

/* A row of `run->sites` that a finder has `weighed`: the site, then its offer. */
enum { GGRT_OFFER_WORDS = sizeof(ggrt_offer) / sizeof(uint32_t) };

/* Lists an anchor's sites in order, each with its offer. Returns where they begin. With no `at`,
 * the anchor is the site's first slot. */
size_t ggrt_list_anchor(ggrt_context *run, const ggrt_index *index, const ggrt_anchoring *at,
                        uint32_t anchor);

static inline ggrt_offer ggrt_listed_offer(const ggrt_context *run, size_t row, uint32_t width) {
    ggrt_offer offer;
    memcpy(&offer, run->sites.slots + row + width, sizeof offer);
    return offer;
}

/* Where a draw fell among the sites of a rule. */
typedef struct ggrt_choice {
    uint32_t rule;
    uint64_t tick;   /* among the ticks of its index */
    uint64_t copies; /* see ggrt_copies */
    uint64_t copy;
    double chance; /* of each of those ticks; only for an observer */
} ggrt_choice;

/* For a draw of `tick` among the rule's offer, out of `total`. Draws again if it has a share. */
ggrt_choice ggrt_choose_in_rule(ggrt_context *run, uint32_t rule, uint64_t tick, uint64_t total);

/* Finds the site among those of `anchor` at `rank` that holds `choice.tick`, and fires. */
bool ggrt_fire_at_anchor(ggrt_context *run, ggrt_choice choice, const ggrt_anchoring *at,
                         uint32_t anchor, ggrt_rank rank);

/* Fills in the free nodes of a site, for the `copy`-th way to choose them. */
void ggrt_choose_free_nodes(ggrt_context *run, const ggrt_rule *rule, uint64_t copies,
                            uint64_t copy, uint32_t *site);

bool ggrt_fire(ggrt_context *run, uint32_t rule, const uint32_t *site, double chance);

/* An event about the present stage and rule, to be filled in and passed to ggrt_notify. */
ggrt_event ggrt_event_here(const ggrt_context *run, ggrt_event_kind kind);
void ggrt_notify(ggrt_context *run, const ggrt_event *event);

GGRT_END_C

#endif
