/* The state of the stage that is running. */
#ifndef GGRT_STAGE_H
#define GGRT_STAGE_H

#include "grammar.h"
#include "stream.h"

GGRT_BEGIN_C

typedef struct ggrt_rule_state {
    uint64_t firings, most, delay;
    /* Its clauses as last evaluated. */
    ggrt_rank rank;
    uint64_t weight, share;
    /* What it offers to this step; and the ticks behind that, before any share. */
    ggrt_offer offer;
    uint64_t own_ticks;
    size_t listed_end; /* in an `each` stage: where its sites end in `run->sites` */
} ggrt_rule_state;

typedef struct ggrt_stage_state {
    const ggrt_stage *plan; /* NULL between stages */
    uint64_t most;
    ggrt_stream choices;
    ggrt_stream first_choices, first_draws; /* how its two streams began */
    ggrt_rule_state *rules;
    /* For a stage of many rules: see Note [Offers]. */
    ggrt_sums offers;
    uint32_t *restless, *changed;
    uint32_t restless_count, changed_count;
    uint32_t unoffered; /* the rules from here on must make their offers again */
    /* For an `each` stage: whose turn it is. */
    uint32_t turn_rule;
    size_t turn_site;
} ggrt_stage_state;

GGRT_END_C

#endif
