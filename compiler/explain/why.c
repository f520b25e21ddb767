#include "explain/why.h"

#include <inttypes.h>
#include <limits.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "explain/near_miss.h"
#include "ggrt/context.h"
#include "tools/generator.h"

enum { MOST_STEPS_SHOWN = 12, MOST_RULES = 50 };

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

typedef struct Story {
    Selected selected;
    Miss miss;
    uint64_t starts, skips, firings, hindered[HINDRANCES];
    const char *ending; /* of its stage */
    uint64_t limit, delay;
    double chance_of_never;
    Items steps;
    /* At the present step. */
    uint64_t sites;
    double chance, weight, priority;
} Story;

typedef struct Inquiry {
    Arena *arena;
    const Plan *plan;
    VEC(Story) stories;
    double top_priority; /* at the present step, among the sites that could be chosen */
} Inquiry;

#define FORMAT(...) arena_format(inquiry->arena, __VA_ARGS__)

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static const char *moment_of(const Inquiry *inquiry, const Story *story, const ggrt_event *event) {
    const char *moment = event->kind == GGRT_STEP_CHOSEN ? FORMAT("step %" PRIu64, event->count + 1)
                                                         : "the end of the stage";
    return story->starts > 1 ? FORMAT("%s in run %" PRIu64 " of it", moment, story->starts)
                             : moment;
}

static Hindrance hindrance_of(const Inquiry *inquiry, Story *story, ggrt_context *run) {
    const ggrt_rule_state *states = run->stage.rules, *own = &states[story->selected.position];
    if (states[run->stage.plan->rules[story->selected.position].leader].firings >= own->most)
        return AT_LIMIT;
    if (run->iter < own->delay) return DELAYED;
    if (!story->sites) return NO_SITE;
    if (story->priority < inquiry->top_priority) return OUTRANKED;
    return run->stage.plan->mode == GGRT_RANDOM && story->chance == 0 ? WEIGHTLESS : NOT_CHOSEN;
}

static void note_offer(Inquiry *inquiry, Story *story, Hindrance hindrance,
                       const ggrt_event *event) {
    const char *offer =
        hindrance == OUTRANKED
            ? FORMAT("priority %g against %g", story->priority, inquiry->top_priority)
        : hindrance == WEIGHTLESS           ? story->weight > 0 ? "share 0" : "weight 0"
        : event->stage->mode == GGRT_RANDOM ? FORMAT("chance %.3g%%", 100 * story->chance)
                                            : "but the first site is taken";
    const char *outcome = "nothing fired";
    if (event->kind == GGRT_STEP_CHOSEN) {
        const Rule *winner = story->selected.stage->rules.items[event->rule - event->stage->rules];
        outcome = winner == story->selected.rule
                      ? "it fired"
                      : FORMAT("%s won", rule_heading(inquiry->arena, winner));
    }
    VEC_PUSH(inquiry->arena, story->steps,
             FORMAT("%s: %" PRIu64 " site%s, %s; %s", moment_of(inquiry, story, event),
                    story->sites, plural(story->sites), offer, outcome));
}

/* For a step, or for the search that found none. */
static void note_step(Inquiry *inquiry, Story *story, ggrt_context *run, const ggrt_event *event) {
    const bool fired = event->kind == GGRT_STEP_CHOSEN &&
                       event->rule == &event->stage->rules[story->selected.position];
    const Hindrance hindrance = hindrance_of(inquiry, story, run);
    story->firings += fired;
    story->hindered[hindrance] += !fired;
    story->chance_of_never *= 1 - story->chance;
    if (hindrance == NO_SITE && !fired && seek_miss(&story->miss, run))
        story->miss.moment = moment_of(inquiry, story, event);
    if (hindrance > NO_SITE && story->steps.count < MOST_STEPS_SHOWN)
        note_offer(inquiry, story, hindrance, event);
    story->sites = 0;
    story->chance = story->weight = 0;
}

static void follow(Inquiry *inquiry, Story *story, ggrt_context *run, const ggrt_event *event) {
    const size_t position = story->selected.position;
    if (event->kind == GGRT_STAGE_SKIPPED) story->skips++;
    if (event->kind == GGRT_STAGE_BEGAN) {
        story->starts++;
        story->limit = run->stage.rules[position].most;
        story->delay = run->stage.rules[position].delay;
    }
    if (event->kind == GGRT_SITE_WEIGHED && event->rule == &event->stage->rules[position]) {
        if (!story->sites++ || event->priority > story->priority) story->priority = event->priority;
        story->chance += event->chance;
        story->weight += event->weight;
    }
    if (event->kind == GGRT_STAGE_ENDED) story->ending = event->text;
    const bool searched = event->kind == GGRT_STAGE_ENDED && run->iter < run->stage.most &&
                          run->steps < run->step_limit;
    if (event->kind == GGRT_STEP_CHOSEN || searched) note_step(inquiry, story, run, event);
}

static void observe(void *user, ggrt_context *run, const ggrt_event *event) {
    Inquiry *inquiry = user;
    if (event->kind == GGRT_SITE_WEIGHED &&
        (event->chance > 0 || event->stage->mode != GGRT_RANDOM) &&
        event->priority > inquiry->top_priority)
        inquiry->top_priority = event->priority;
    bool concerns = false;
    VEC_EACH (story, inquiry->stories) {
        if (event->stage != &run->grammar->stages[story->selected.stage->index]) continue;
        concerns = true;
        follow(inquiry, story, run, event);
    }
    if (event->kind != GGRT_SITE_WEIGHED) inquiry->top_priority = -DBL_MAX;
    if (event->kind == GGRT_STAGE_BEGAN)
        run->observer.every_site = concerns ? ggrt_show_sites : NULL;
}

static void print_clause(const Inquiry *inquiry, const char *word, const Expr *expr) {
    printf("    %s: %s %s\n", place_text(inquiry->arena, expr->span), word,
           expr_text(inquiry->arena, expr));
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

static void tell_of_idle_stage(const Inquiry *inquiry, const Story *story,
                               const ggrt_context *run) {
    const Stage *stage = story->selected.stage;
    const Block *holder = holder_of(&inquiry->plan->grammar->blocks, stage, NULL);
    printf("  Its stage never ran: ");
    if (story->skips) {
        puts("its `when` was not true.");
        print_clause(inquiry, "when", stage->when);
    } else if (run->only_stage || ggrt_failed(run) || !holder) {
        puts(run->only_stage ? "--stage chose another." : "the run ended before it.");
    } else {
        puts(holder->kind == BLOCK_GATE ? "it is in the repair of a gate that did not need one."
                                        : "it is in a block that made no pass.");
        print_clause(inquiry, holder->kind == BLOCK_GATE ? "gate" : "repeat", holder->expr);
    }
}

static void tell_of_miss(const Story *story) {
    const Miss *miss = &story->miss;
    if (!miss->cost) {
        printf(
            "  At %s it had a site, at%s; but an `each` stage takes only the sites that it began "
            "with, in turn.\n",
            miss->moment, miss->where);
    } else if (miss->cost != UINT_MAX) {
        printf("  The nearest miss was at %s%s%s:\n", miss->moment, *miss->where ? ", with" : "",
               miss->where);
        VEC_EACH (fault, miss->faults) printf("    %s\n", *fault);
    }
}

static void tell_of_hindrances(const Inquiry *inquiry, const Story *story) {
    const Rule *rule = story->selected.rule;
    const uint64_t *times = story->hindered;
    if (times[AT_LIMIT]) {
        printf("  %" PRIu64 " time%s it was at its limit of %" PRIu64 "%s.\n", times[AT_LIMIT],
               plural(times[AT_LIMIT]), story->limit,
               rule->group ? ", which its group shares" : "");
        print_clause(inquiry, "limit", rule->limit);
    }
    if (times[DELAYED]) {
        printf("  %" PRIu64 " time%s it was delayed, until the stage had made %" PRIu64
               " step%s.\n",
               times[DELAYED], plural(times[DELAYED]), story->delay, plural(story->delay));
        print_clause(inquiry, "delay", rule->delay);
    }
    if (times[NO_SITE] && story->selected.stage->mode != STAGE_EACH)
        printf("  %" PRIu64 " time%s it had no site.\n", times[NO_SITE], plural(times[NO_SITE]));
    tell_of_miss(story);
    if (!story->steps.count) return;
    const uint64_t offers =
        story->firings + times[OUTRANKED] + times[WEIGHTLESS] + times[NOT_CHOSEN];
    printf("  %" PRIu64 " time%s it had sites:\n", offers, plural(offers));
    VEC_EACH (step, story->steps) printf("    %s\n", *step);
    if (offers > story->steps.count)
        printf("    and %" PRIu64 " more\n", offers - story->steps.count);
    if (!story->firings && story->chance_of_never < 1)
        printf("  The chance of losing at every step was %.3g%%.\n", 100 * story->chance_of_never);
    if (times[OUTRANKED] && rule->priority) print_clause(inquiry, "priority", rule->priority);
    if (!story->firings && rule->weight) print_clause(inquiry, "weight", rule->weight);
    if (!story->firings && rule->share) print_clause(inquiry, "share", rule->share);
}

static void tell(const Inquiry *inquiry, const Story *story, const ggrt_context *run) {
    const Stage *stage = story->selected.stage;
    printf(
        "%s, in stage %s, %s.\n", rule_heading(inquiry->arena, story->selected.rule), stage->name,
        story->firings ? FORMAT("fired %" PRIu64 " time%s", story->firings, plural(story->firings))
                       : "never fired");
    if (!story->starts) {
        tell_of_idle_stage(inquiry, story, run);
        return;
    }
    if (story->starts > 1)
        printf("  The stage ran %" PRIu64 " times, failed tries included.\n", story->starts);
    tell_of_hindrances(inquiry, story);
    if (!story->ending) return;
    printf("  The stage ended because %s.\n", story->ending);
    const Expr *limit = strstr(story->ending, "run") ? inquiry->plan->grammar->limit : stage->limit;
    if (limit && strstr(story->ending, "limit")) print_clause(inquiry, "limit", limit);
}

static ggrt_exit serve(void *user, ggrt_request *request, ggrt_context *run) {
    Inquiry *inquiry = user;
    const ggrt_exit code = ggrt_settle_seed(request);
    if (code) return code;
    run->observer = (ggrt_observer){observe, inquiry, NULL};
    const ggrt_status status = ggrt_generate(run, request->seed);
    VEC_EACH (story, inquiry->stories) {
        if (story != inquiry->stories.items) putchar('\n');
        tell(inquiry, story, run);
    }
    if (status != GGRT_OK) printf("\nThe run gave no graph: %s\n", ggrt_error(run));
    return ggrt_finish_printing();
}

static ggrt_exit inquire(Arena *arena, const Invocation *invocation, Compilation *compilation) {
    Inquiry inquiry = {.arena = arena, .top_priority = -DBL_MAX};
    Selection selection = {0};
    ggrt_exit code = select_rules(arena, compilation->grammar, invocation->why, &selection);
    if (code) return code;
    if (selection.count > MOST_RULES)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--why takes up to %d rules, and `%s` names %zu",
                             MOST_RULES, ggrt_excerpt_of(invocation->why).text, selection.count);
    VEC_EACH (selected, selection)
        VEC_PUSH(arena, inquiry.stories,
                 (Story){.selected = *selected,
                         .miss = begin_miss(arena, selected->rule),
                         .chance_of_never = 1});
    compile_again(compilation, (CompileOptions){.rescan = true});
    inquiry.plan = compilation->plan;
    Generator generator;
    code = load_compiled(arena, invocation->command, compilation, &generator);
    if (code) return code;
    Probe *const *probes = generator_symbol(&generator, "ggc_probes");
    VEC_EACH (story, inquiry.stories) {
        story->miss.probes = probes;
        if (probes) probes += story->miss.demands.count;
    }
    Words words = invocation->words;
    VEC_PUSH(arena, words, NULL);
    return ggrt_run_program(generator.grammar, NULL, words.items[0], (char *const *)words.items + 1,
                            serve, &inquiry);
}

ggrt_exit explain_run(Arena *arena, const Invocation *invocation) {
    const ggrt_request *request = &invocation->request;
    if (request->count > 1 || request->format_given || strcmp(request->output, "-") != 0 ||
        request->verbosity)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--why reports on one run in place of its graph, "
                                                  "so it cannot go with -n, -f, -o or -v");
    Compilation compilation;
    const ggrt_exit code =
        compile(&compilation, invocation->path, (CompileOptions){.check_only = true}, stderr)
            ? inquire(arena, invocation, &compilation)
            : GGRT_EXIT_BAD_INPUT;
    compilation_free(&compilation);
    return code;
}
