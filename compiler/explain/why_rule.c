#include "explain/why_rule.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "core/engine/step.h"
#include "explain/near_miss.h"

enum { MOST_STEPS_SHOWN = 12 };

/* What kept a rule from firing at a step. */
typedef enum Hindrance {
    AT_LIMIT,
    DELAYED,
    NO_SITE,
    OUTRANKED,
    WEIGHTLESS,
    NOT_CHOSEN,
    HINDRANCES
} Hindrance;

struct Fate {
    Arena *arena;
    const Grammar *grammar;
    Selected selected;
    Miss miss;
    uint64_t starts, skips, stage_steps, firings, hindered[HINDRANCES];
    const char *ending; /* of its stage */
    uint64_t limit, delay;
    double chance_of_never;
    Strings steps;
    const Rule *last_winner, *outranker;
    /* In an `each` stage: whether it began with a site, and what took that away. */
    bool was_listed;
    const Rule *spoiler;
    /* At the present step. */
    uint64_t sites;
    double chance, weight, priority;
    double top_priority; /* among the sites of any rule that could be chosen */
};

#define FORMAT(...) arena_format(fate->arena, __VA_ARGS__)

Fate *begin_fate(Arena *arena, const Grammar *grammar, Selected selected) {
    Fate *fate = ARENA_NEW(arena, Fate);
    *fate = (Fate){.arena = arena,
                   .grammar = grammar,
                   .selected = selected,
                   .miss = begin_miss(arena, selected.rule),
                   .chance_of_never = 1,
                   .top_priority = -DBL_MAX};
    return fate;
}

Demands *demands_of(Fate *fate) {
    return &fate->miss.demands;
}

static const char *moment_of(const Fate *fate, const ggrt_event *event) {
    const char *moment = event->kind == GGRT_STEP_CHOSEN ? FORMAT("step %" PRIu64, event->count + 1)
                         : event->kind == GGRT_STAGE_BEGAN ? "the start of the stage"
                                                           : "the end of the stage";
    return fate->starts > 1 ? FORMAT("%s in run %" PRIu64 " of it", moment, fate->starts) : moment;
}

static Hindrance hindrance_of(Fate *fate, ggrt_context *run) {
    const uint32_t position = (uint32_t)fate->selected.position;
    if (!ggrt_rule_takes_part(run, position)) return run->iter < fate->delay ? DELAYED : AT_LIMIT;
    if (!fate->sites) return NO_SITE;
    if (fate->priority < fate->top_priority) return OUTRANKED;
    return run->stage.plan->mode == GGRT_RANDOM && fate->chance == 0 ? WEIGHTLESS : NOT_CHOSEN;
}

static const Rule *winner_of(const Fate *fate, const ggrt_event *event) {
    return fate->selected.stage->rules.items[event->rule - event->stage->rules];
}

static void note_offer(Fate *fate, Hindrance hindrance, const ggrt_event *event) {
    const char *offer = hindrance == OUTRANKED
                            ? FORMAT("priority %g against %g", fate->priority, fate->top_priority)
                        : hindrance == WEIGHTLESS ? fate->weight > 0 ? "share 0" : "weight 0"
                        : event->stage->mode == GGRT_RANDOM
                            ? FORMAT("chance %.3g%%", 100 * fate->chance)
                            : "but the first site is taken";
    const char *outcome = "nothing fired";
    if (event->kind == GGRT_STEP_CHOSEN) {
        const Rule *winner = winner_of(fate, event);
        if (hindrance == OUTRANKED) fate->outranker = winner;
        outcome = winner == fate->selected.rule
                      ? "it fired"
                      : FORMAT("%s won", rule_heading(fate->arena, winner));
    }
    VEC_PUSH(fate->arena, fate->steps,
             FORMAT("%s: %" PRIu64 " site%s, %s; %s", moment_of(fate, event), fate->sites,
                    plural_s(fate->sites), offer, outcome));
}

static void seek(Fate *fate, ggrt_context *run, const ggrt_event *event) {
    if (seek_miss(&fate->miss, run)) fate->miss.moment = moment_of(fate, event);
}

/* What counts in an `each` stage is the graph at its start, and then what befalls the site. */
static void follow_each(Fate *fate, ggrt_context *run, const ggrt_event *event) {
    Miss *miss = &fate->miss;
    if (fate->firings || fate->spoiler) return;
    if (event->kind == GGRT_STAGE_BEGAN) {
        if (!miss->cost) miss->cost = UINT_MAX;
        seek(fate, run, event);
        fate->was_listed = !miss->cost;
    } else if (fate->was_listed) {
        if (fate->last_winner && is_spoilt(miss, run)) fate->spoiler = fate->last_winner;
    } else if (event->kind == GGRT_STAGE_ENDED) {
        seek(fate, run, event);
    }
}

/* For a step, or for the search that found none. */
static void note_step(Fate *fate, ggrt_context *run, const ggrt_event *event) {
    const bool fired = event->kind == GGRT_STEP_CHOSEN &&
                       event->rule == &event->stage->rules[fate->selected.position];
    const Hindrance hindrance = hindrance_of(fate, run);
    fate->firings += fired;
    fate->hindered[hindrance] += !fired;
    fate->chance_of_never *= 1 - fate->chance;
    if (hindrance == NO_SITE && event->stage->mode != GGRT_EACH) seek(fate, run, event);
    if (hindrance > NO_SITE && fate->steps.count < MOST_STEPS_SHOWN)
        note_offer(fate, hindrance, event);
    fate->sites = 0;
    fate->chance = fate->weight = 0;
    fate->top_priority = -DBL_MAX;
    fate->last_winner = event->kind == GGRT_STEP_CHOSEN ? winner_of(fate, event) : NULL;
}

static void note_site(Fate *fate, const ggrt_event *event) {
    if ((event->chance > 0 || event->stage->mode != GGRT_RANDOM) &&
        event->priority > fate->top_priority)
        fate->top_priority = event->priority;
    if (winner_of(fate, event) != fate->selected.rule) return;
    if (!fate->sites++ || event->priority > fate->priority) fate->priority = event->priority;
    fate->chance += event->chance;
    fate->weight += event->weight;
}

bool follow_fate(Fate *fate, ggrt_context *run, const ggrt_event *event) {
    if (event->stage != &run->grammar->stages[fate->selected.stage->index]) return false;
    const bool began = event->kind == GGRT_STAGE_BEGAN, ended = event->kind == GGRT_STAGE_ENDED,
               stepped = event->kind == GGRT_STEP_CHOSEN;
    if (event->kind == GGRT_STAGE_SKIPPED) fate->skips++;
    if (event->kind == GGRT_SITE_WEIGHED) note_site(fate, event);
    if (began) {
        fate->starts++;
        fate->limit = run->stage.rules[fate->selected.position].most;
        fate->delay = run->stage.rules[fate->selected.position].delay;
        fate->last_winner = NULL;
    }
    fate->stage_steps += stepped;
    if (ended) fate->ending = event->text;
    if (event->stage->mode == GGRT_EACH && (began || stepped || ended))
        follow_each(fate, run, event);
    if (stepped || (ended && run->iter < run->stage.most && run->steps < run->step_limit))
        note_step(fate, run, event);
    return true;
}

static void print_clause(const Fate *fate, const char *word, const Expr *expr) {
    printf("    %s: %s %s\n", place_text(fate->arena, expr->span), word,
           expr_text(fate->arena, expr));
}

static const Block *holder_of(const Blocks *blocks, const Stage *stage, const Block *holder) {
    VEC_EACH (block, *blocks) {
        if ((*block)->stage == stage) return holder;
        const Block *found =
            holder_of(&(*block)->body, stage, (*block)->kind == BLOCK_ATTEMPT ? holder : *block);
        if (found) return found;
    }
    return NULL;
}

static void tell_of_idle_stage(const Fate *fate, const ggrt_context *run) {
    const Stage *stage = fate->selected.stage;
    const Block *holder = holder_of(&fate->grammar->blocks, stage, NULL);
    printf("  Its stage never ran: ");
    if (fate->skips) {
        puts("its `when` was not true.");
        print_clause(fate, "when", stage->when);
    } else if (run->only_stage || ggrt_failed(run) || !holder) {
        puts(run->only_stage ? "--stage chose another." : "the run ended before it.");
    } else {
        puts(holder->kind == BLOCK_GATE ? "it is in the repair of a gate that did not need one."
                                        : "it is in a block that made no pass.");
        print_clause(fate, holder->kind == BLOCK_GATE ? "gate" : "repeat", holder->expr);
    }
}

static void tell_of_miss(const Fate *fate) {
    const Miss *miss = &fate->miss;
    if (fate->selected.stage->mode == STAGE_EACH && fate->firings) {
        puts("  An `each` stage takes only the sites that it began with, once each.");
        return;
    }
    if (fate->spoiler)
        printf("  The stage began with a site for it, at%s, which %s spoilt:\n", miss->where,
               rule_heading(fate->arena, fate->spoiler));
    else if (fate->was_listed)
        printf("  The stage began with a site for it, at%s, but it was not taken.\n", miss->where);
    else if (!miss->cost)
        printf("  At %s it had a site, at%s; but an `each` stage takes only the sites that it "
               "began with.\n",
               miss->moment, miss->where);
    else if (miss->cost != UINT_MAX)
        printf("  The nearest miss was at %s%s%s:\n", miss->moment, *miss->where ? ", with" : "",
               miss->where);
    VEC_EACH (fault, miss->faults) printf("    %s\n", *fault);
}

static void tell_of_offers(const Fate *fate) {
    const Rule *rule = fate->selected.rule, *outranker = fate->outranker;
    const uint64_t *times = fate->hindered;
    const uint64_t offers =
        fate->firings + times[OUTRANKED] + times[WEIGHTLESS] + times[NOT_CHOSEN];
    printf("  %" PRIu64 " time%s it had sites:\n", offers, plural_s(offers));
    VEC_EACH (step, fate->steps) printf("    %s\n", *step);
    if (offers > fate->steps.count)
        printf("    and %" PRIu64 " more\n", offers - fate->steps.count);
    if (!fate->firings && fate->chance_of_never < 1)
        printf("  The chance of losing at every step was %.3g%%.\n", 100 * fate->chance_of_never);
    if (times[OUTRANKED] && rule->priority) print_clause(fate, "priority", rule->priority);
    if (outranker && outranker->priority) print_clause(fate, "priority", outranker->priority);
    if (fate->firings || !(times[WEIGHTLESS] + times[NOT_CHOSEN])) return;
    if (fate->selected.stage->mode == STAGE_ORDERED) {
        printf("    %s: the stage is `ordered`, so the rules before it come first\n",
               place_text(fate->arena, fate->selected.stage->span));
        return;
    }
    if (rule->weight) print_clause(fate, "weight", rule->weight);
    if (rule->share) print_clause(fate, "share", rule->share);
}

static void tell_of_hindrances(const Fate *fate) {
    const Rule *rule = fate->selected.rule;
    const uint64_t *times = fate->hindered;
    if (times[AT_LIMIT]) {
        printf("  %" PRIu64 " time%s it was at its limit of %" PRIu64 "%s.\n", times[AT_LIMIT],
               plural_s(times[AT_LIMIT]), fate->limit,
               rule->group ? ", which its group shares" : "");
        print_clause(fate, "limit", rule->limit);
    }
    if (times[DELAYED]) {
        printf("  %" PRIu64 " time%s it was delayed, until the stage had made %" PRIu64
               " step%s.\n",
               times[DELAYED], plural_s(times[DELAYED]), fate->delay, plural_s(fate->delay));
        print_clause(fate, "delay", rule->delay);
    }
    if (times[NO_SITE] && fate->selected.stage->mode != STAGE_EACH)
        printf("  %" PRIu64 " time%s it had no site.\n", times[NO_SITE], plural_s(times[NO_SITE]));
    tell_of_miss(fate);
    if (fate->steps.count) tell_of_offers(fate);
}

void tell_fate(const Fate *fate, const ggrt_context *run) {
    const Stage *stage = fate->selected.stage;
    printf("%s, in stage %s, %s.\n", rule_heading(fate->arena, fate->selected.rule), stage->name,
           fate->firings
               ? FORMAT("fired %" PRIu64 " time%s", fate->firings, plural_s(fate->firings))
               : "never fired");
    if (!fate->starts) {
        tell_of_idle_stage(fate, run);
        return;
    }
    if (fate->starts > 1)
        printf("  The stage ran %" PRIu64 " times, failed tries included.\n", fate->starts);
    if (fate->skips) {
        printf("  %" PRIu64 " time%s it was skipped.\n", fate->skips, plural_s(fate->skips));
        print_clause(fate, "when", stage->when);
    }
    tell_of_hindrances(fate);
    if (!fate->ending) return;
    printf("  The stage ended %sbecause %s.\n", fate->stage_steps ? "" : "before its first step, ",
           fate->ending);
    const Expr *limit = strstr(fate->ending, "run") ? fate->grammar->limit : stage->limit;
    if (limit && strstr(fate->ending, "limit")) print_clause(fate, "limit", limit);
}
