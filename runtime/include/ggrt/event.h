/* What a run tells its observer, if it has one. */
#ifndef GGRT_EVENT_H
#define GGRT_EVENT_H

#include "grammar.h"

GGRT_BEGIN_C

typedef enum ggrt_event_kind {
    GGRT_RUN_BEGAN,     /* once the first graph is made, or has failed */
    GGRT_RUN_ENDED,     /* in any way; the graph is still there */
    GGRT_STAGE_BEGAN,   /* stage */
    GGRT_STAGE_SKIPPED, /* stage */
    GGRT_STAGE_ENDED,   /* stage, count (its steps), text (why it ended) */
    GGRT_SITE_WEIGHED,  /* stage, rule, site, weight, priority, chance; before the step's event */
    GGRT_STEP_CHOSEN,   /* stage, rule, site, chance, count (`iter`); before the rewrite */
    GGRT_PASS_BEGAN,    /* place, count (the depth of the `repeat`); only for the recorder */
    GGRT_GATE_PASSED,   /* text (its name), place */
    GGRT_GATE_FAILED,   /* text (its name), place */
    GGRT_TRYING_AGAIN,  /* place (the attempt's), count (tries so far) */
    GGRT_FALLING_BACK,  /* count (the new seed) */
    GGRT_NOTED          /* text: a line of a map's trace */
} ggrt_event_kind;

typedef struct ggrt_event {
    ggrt_event_kind kind;
    const ggrt_stage *stage;
    const ggrt_rule *rule;
    const uint32_t *site;
    double weight, priority, chance;
    uint64_t count;
    const char *text;
    ggrt_place place;
} ggrt_event;

typedef struct ggrt_observer {
    void (*notify)(void *user, ggrt_context *run, const ggrt_event *event);
    void *user;
    /* NULL; or ggrt_show_sites, for GGRT_SITE_WEIGHED, which makes each step search afresh. */
    void (*every_site)(ggrt_context *run, uint32_t rule, ggrt_offer total);
} ggrt_observer;

void ggrt_show_sites(ggrt_context *run, uint32_t which, ggrt_offer total);

GGRT_END_C

#endif
