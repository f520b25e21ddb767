/* A stage from its start to its end. */
#include "core/engine/run.h"
#include "core/engine/step.h"
#include "core/engine/upkeep.h"
#include "core/value/number.h"

/* Steps between two rounds of upkeep, and between two looks at whether the run was cancelled. */
enum { STEPS_IN_BATCH = 512 };

static void open_streams(ggrt_context *run, const ggrt_stage *plan, uint64_t earlier_starts) {
    static const char suffix[] = "/values";
    size_t length = strlen(plan->name);
    run->scratch.text.length = 0;
    char *key =
        ggrt_buffer_room(run, &run->scratch.text, length + 1 + GGRT_NUMBER_SIZE + sizeof suffix);
    if (!key) return;
    memcpy(key, plan->name, length);
    if (earlier_starts) {
        key[length++] = '#';
        length += ggrt_format_whole(earlier_starts, key + length);
    }
    memcpy(key + length, suffix, sizeof suffix);
    run->stage.choices = ggrt_stream_for(key, length, run->seed);
    if (plan->draws) run->draws = ggrt_stream_for(key, length + sizeof suffix - 1, run->seed);
    run->stage.first_choices = run->stage.choices;
    run->stage.first_draws = run->draws;
}

static uint64_t count_in(ggrt_context *run, const ggrt_clauses *clauses, ggrt_clause clause,
                         uint64_t otherwise) {
    return clauses->given & clause ? ggrt_count_of(clauses->evaluate(run, clause)) : otherwise;
}

static void notify_stage(ggrt_context *run, ggrt_event_kind kind, const char *text) {
    if (!run->observer.notify && !run->recorder.notify) return;
    ggrt_event event = ggrt_event_here(run, kind);
    event.text = text;
    ggrt_notify(run, &event);
}

/* Returns false if the stage is skipped, or the run has failed. */
static bool begin_stage(ggrt_context *run, uint32_t which) {
    ggrt_stage_state *stage = &run->stage;
    const ggrt_stage *plan = stage->plan = &run->grammar->stages[which];
    open_streams(run, plan, run->stage_starts[which]++);
    ggrt_upkeep(run, true);
    if (!ggrt_enter(run, plan->scope)) return false;
    if (!count_in(run, &plan->clauses, GGRT_WHEN, 1)) {
        if (!ggrt_failed(run)) notify_stage(run, GGRT_STAGE_SKIPPED, NULL);
        return false;
    }
    stage->most = count_in(run, &plan->clauses, GGRT_MOST, GGRT_UNLIMITED);
    for (uint32_t i = 0; i < plan->rule_count && !ggrt_failed(run); i++) {
        run->rule = &plan->rules[i];
        stage->rules[i].firings = 0;
        stage->rules[i].most = count_in(run, &run->rule->clauses, GGRT_MOST, GGRT_UNLIMITED);
        stage->rules[i].delay = count_in(run, &run->rule->clauses, GGRT_DELAY, 0);
    }
    if (ggrt_failed(run)) return false;
    run->rule = NULL;
    notify_stage(run, GGRT_STAGE_BEGAN, NULL);
    if (stage->most && run->steps < run->step_limit) {
        if (plan->mode == GGRT_EACH)
            ggrt_begin_each(run);
        else if (!run->grammar->rescan)
            ggrt_begin_offers(run);
    }
    return !ggrt_failed(run);
}

static bool suits_own_loop(ggrt_context *run) {
    const ggrt_stage *plan = run->stage.plan;
    const ggrt_graph *graph = &run->graph;
    uint64_t weights = 0;
    for (uint32_t i = 0; i < plan->rule_count; i++) {
        run->rule = &plan->rules[i];
        if (!ggrt_refresh(run, &run->indexes[run->rule->index])) return false;
        weights = ggrt_add_ticks(weights, run->stage.rules[i].weight);
    }
    const uint64_t most_sites =
        (uint64_t)graph->node_end + graph->edge_end + STEPS_IN_BATCH * GGRT_MAX_SITE;
    return ggrt_multiply_ticks(weights, most_sites) < GGRT_TOO_MANY_TICKS;
}

/* Returns false if a step found no site, or the run has failed. */
static bool step_until(ggrt_context *run, uint64_t until) {
    const ggrt_stage *plan = run->stage.plan;
    if (plan->steps && !run->observer.notify && suits_own_loop(run)) return plan->steps(run, until);
    bool (*step)(ggrt_context *) = ggrt_step;
    if (plan->mode == GGRT_EACH)
        step = ggrt_step_each;
    else if (run->grammar->rescan || run->observer.every_site)
        step = ggrt_step_afresh;
    while (run->iter < until && !ggrt_heap_is_full(run))
        if (!step(run)) return false;
    return true;
}

/* Just after a step: whether the stage is sure to go on until the budget is spent, with nobody
 * watching its steps or taking them a few at a time. */
static bool is_endless(const ggrt_context *run) {
    const ggrt_stage *plan = run->stage.plan;
    if (!run->rule || run->rule->legacy != GGRT_RENEWS || run->step_limit != GGRT_UNLIMITED ||
        run->pause_at != GGRT_UNLIMITED || (run->observer.notify && !run->observer_only_counts))
        return false;
    for (uint32_t i = 0; i < plan->rule_count; i++)
        if (plan->rules[i].legacy == GGRT_MAY_END &&
            run->stage.rules[plan->rules[i].leader].firings < run->stage.rules[i].most)
            return false;
    return true;
}

static void refuse_steps(ggrt_context *run, const char *cause) {
    run->rule = NULL;
    ggrt_raise(run, GGRT_LIMIT, 0, cause, ggrt_number((double)run->max_steps), ggrt_none());
}

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Returns why the stage ended, or NULL if the run has failed or paused. */
static const char *make_steps(ggrt_context *run) {
    const ggrt_stage_state *stage = &run->stage;
    for (bool first = true;; first = false) {
        if (run->iter == stage->most) return "it is at its limit";
        if (run->steps >= run->step_limit) return "the run is at its limit";
        run->paused = run->steps_spent >= run->pause_at;
        if (run->paused) return NULL;
        run->rule = NULL;
        if ((!first || run->position) && ggrt_upkeep(run, stage->plan->mode != GGRT_EACH))
            ggrt_renew_offers(run);
        if (ggrt_stopped(run)) return NULL;

        uint64_t batch = lesser(STEPS_IN_BATCH, stage->most - run->iter);
        batch =
            lesser(batch, lesser(run->step_limit - run->steps, run->pause_at - run->steps_spent));
        /* Only the step after the last one allowed shows that the budget was too small. */
        batch = lesser(batch - 1, run->max_steps - run->steps_spent) + 1;
        const uint64_t began = run->iter;
        const bool more = step_until(run, began + batch);
        run->steps += run->iter - began;
        run->steps_spent += run->iter - began;
        if (ggrt_failed(run)) return NULL;
        if (run->steps_spent > run->max_steps && run->iter < run->steps_spent / 2)
            refuse_steps(run, "the run passed its limit of $1 steps, most of them in earlier "
                              "stages, passes or tries");
        else if (run->steps_spent > run->max_steps)
            refuse_steps(run, "the run passed its limit of $1 steps; if this stage never ends, "
                              "give it a `limit`");
        else if (more && run->iter > began && is_endless(run))
            refuse_steps(run, "this stage never ends, since each step leaves a site for another, "
                              "so it would pass the run's step limit of $1; give it a `limit`");
        if (ggrt_failed(run)) return NULL;
        if (!more) return "no site is left";
    }
}

bool ggrt_run_stage(ggrt_context *run, uint32_t stage) {
    if (ggrt_failed(run)) return false;
    if (run->position || begin_stage(run, stage)) {
        const char *ending = make_steps(run);
        run->position = run->paused ? stage + 1 : 0;
        if (!ending) return false;
        run->rule = NULL;
        notify_stage(run, GGRT_STAGE_ENDED, ending);
    }
    if (ggrt_failed(run)) return false;
    ggrt_leave(run);
    run->sites.count = 0;
    run->stage.plan = NULL;
    return true;
}
