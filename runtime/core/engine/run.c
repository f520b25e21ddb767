/* A run from its seed to its measures. */
#include "core/engine/run.h"

#include "core/engine/context.h"
#include "core/engine/history.h"
#include "core/engine/report.h"
#include "core/engine/step.h"
#include "core/engine/upkeep.h"
#include "core/graph/graph.h"
#include "core/value/object.h"

static void set_cancelled(ggrt_context *run, int cancelled) {
#if GGRT_GNU
    __atomic_store_n(&run->cancelled, cancelled, __ATOMIC_RELAXED);
#else
    *(volatile int *)&run->cancelled = cancelled;
#endif
}

void ggrt_cancel(ggrt_context *run) {
    set_cancelled(run, 1);
}

void ggrt_forget_idle_cancel(ggrt_context *run) {
    if (!run->running && !run->paused) set_cancelled(run, 0);
}

void ggrt_notice_cancel(ggrt_context *run) {
    ggrt_raise(run, GGRT_CANCELLED, 0, "the run was cancelled", ggrt_none(), ggrt_none());
}

static void tell_recorder(ggrt_context *run, ggrt_event_kind kind) {
    if (!run->recorder.notify) return;
    const ggrt_event event = ggrt_event_here(run, kind);
    run->recorder.notify(run->recorder.user, run, &event);
}

static void forget_edge_orders(ggrt_context *run) {
    run->out_order.state = run->in_order.state = GGRT_UNORDERED;
}

void ggrt_drop_result(ggrt_context *run) {
    if (run->paused) {
        const ggrt_problem standing = run->problem;
        run->paused = false;
        ggrt_forget_idle_cancel(run);
        ggrt_notice_cancel(run);
        tell_recorder(run, GGRT_RUN_ENDED);
        run->problem = standing;
    }
    run->graph.node_end = run->graph.edge_end = 0;
    run->version++;
    run->measures = run->final_vars = ggrt_none();
    run->saved_release = run->progress = run->saved_params = ggrt_none();
    forget_edge_orders(run);
}

void ggrt_forget_texts(ggrt_context *run) {
    run->runs_begun++;
    run->text_writes = 0;
}

/* All that the engine knows of a graph, but not the graph and its values. */
static bool reset_engine(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    run->rule = NULL;
    run->stage.plan = NULL;
    run->doing = NULL;
    run->version++;
    ggrt_forget_texts(run);
    if (!run->has_state && !ggrt_allocate_state(run)) return false;
    run->position = run->open_attempts = run->unmovable_dead = 0;
    run->blocks_begun = run->paused = false;
    run->scope = NULL;
    run->sites.count = run->side_effects.count = run->scratch.stack_count = 0;
    ggrt_clear_log(run, &run->undo);
    ggrt_forget_parked(run);
    for (uint32_t i = 0; i < grammar->stage_count; i++) run->stage_starts[i] = 0;
    for (uint32_t i = 0; i < grammar->sizes.firings; i++) run->firings[i] = 0;
    return true;
}

static bool reset_run(ggrt_context *run, uint64_t seed) {
    ggrt_clear_problem(run);
    run->seed = seed;
    if (!reset_engine(run)) return false;
    run->steps = 0;
    run->labels.count = run->grammar->label_count;

    /* Each heap has the chunks for its own part of the work. */
    if (run->heap.is_second) ggrt_swap_heaps(&run->heap, &run->spare_heap);
    ggrt_heap_clear(&run->heap);
    ggrt_heap_clear(&run->spare_heap);
    return ggrt_clear_graph(run);
}

static void take_vars(ggrt_context *run, ggrt_value vars) {
    if (vars.kind != GGRT_RECORD) return;
    for (uint32_t i = 0; i < run->grammar->var_count; i++) {
        const ggrt_object *name = run->grammar->var_names[i];
        const ggrt_value given = ggrt_find_field(vars.as.object, ggrt_bytes(name), name->length);
        if (given.kind != GGRT_NONE) run->vars[i] = given;
    }
}

bool ggrt_ready_loaded_graph(ggrt_context *run) {
    if (run->saved_release.kind == GGRT_NONE) return true;
    const uint32_t label_count = run->labels.count;
    const bool is_reset = reset_engine(run);
    run->labels.count = label_count;
    if (!is_reset || !ggrt_unclassify_labels(run)) return false;
    for (uint32_t i = 0; i < run->grammar->var_count; i++) run->vars[i] = ggrt_none();
    take_vars(run, run->final_vars);
    return true;
}

static void make_first_graph(ggrt_context *run, uint64_t seed) {
    static const char key[] = "/start";
    const ggrt_grammar *grammar = run->grammar;
    if (!reset_run(run, seed)) return;
    if (grammar->require) grammar->require(run);
    if (run->limit_replaced)
        run->step_limit = run->replacement_limit;
    else
        run->step_limit = grammar->limit ? ggrt_count_of(grammar->limit(run)) : GGRT_UNLIMITED;
    if (grammar->start_draws) run->draws = ggrt_stream_for(key, sizeof key - 1, seed);
    if (grammar->set_vars && !ggrt_failed(run)) grammar->set_vars(run);
    if (ggrt_failed(run)) return;
    run->doing = "start";
    if (run->input.given) {
        take_vars(run, run->input.vars);
        ggrt_load_input(run);
    } else {
        grammar->start(run);
    }
    if (grammar->simple && !ggrt_failed(run)) ggrt_drop_all_parallels(run);
    if (!ggrt_failed(run)) run->doing = NULL;
    run->version++;
    ggrt_plan_collection(run);
}

/* Unlike a record that an expression makes, it may hold values that are each at their limits. */
static ggrt_value record_of_results(ggrt_context *run, const ggrt_object *const *names,
                                    const ggrt_value *values, uint32_t count) {
    static const ggrt_object no_fields = {0, 2, 1, GGRT_FIXED | GGRT_INTERNED};
    ggrt_object *record = count ? ggrt_draft(run, GGRT_RECORD, count, 0) : NULL;
    if (!record) return ggrt_object_value(GGRT_RECORD, &no_fields);
    ggrt_field *fields = ggrt_draft_fields(record);
    record->length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ggrt_field field = {names[i], values[i]};
        if (field.value.kind != GGRT_NONE) fields[record->length++] = field;
    }
    return ggrt_seal_holder(record);
}

static void finish_run(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    if (ggrt_next_id(&run->graph) > (uint64_t)1 << 53)
        ggrt_raise(run, GGRT_LIMIT, 0, "the ids of new nodes passed the limit of 2^53", ggrt_none(),
                   ggrt_none());
    if (grammar->measure) grammar->measure(run, run->measure_values);
    if (ggrt_failed(run)) return;
    run->doing = NULL;
    run->measures =
        record_of_results(run, grammar->measure_names, run->measure_values, grammar->measure_count);
    run->final_vars = record_of_results(run, grammar->var_names, run->vars, grammar->var_count);
}

static void go_on(ggrt_context *run) {
    if (ggrt_failed(run)) return;
    if (run->only_stage)
        ggrt_run_stage(run, (uint32_t)(run->only_stage - run->grammar->stages));
    else
        run->grammar->program(run);
}

static void start_run(ggrt_context *run) {
    run->steps_spent = run->passes_spent = 0;
    run->fell_back = false;
    run->may_start_over = run->has_run && !run->observer.notify;
    run->has_run = true;
    make_first_graph(run, run->first_seed);
    tell_recorder(run, GGRT_RUN_BEGAN);
}

/* Goes on until `run->pause_at`. */
static void continue_run(ggrt_context *run) {
    go_on(run);
    if (run->problem.status == GGRT_REJECTED && run->grammar->has_fallback && !run->fell_back) {
        ggrt_event event = ggrt_event_here(run, GGRT_FALLING_BACK);
        event.count = run->grammar->fallback;
        ggrt_notify(run, &event);
        run->fell_back = true;
        make_first_graph(run, run->grammar->fallback);
        go_on(run);
    }
    if (!run->paused && !ggrt_failed(run)) finish_run(run);
}

static bool is_short_of_memory(const ggrt_context *run) {
    return run->problem.status == GGRT_NO_MEMORY ||
           (run->problem.status == GGRT_LIMIT && run->problem.cause == ggrt_over_budget);
}

/* What earlier runs left may be what takes the room, so the run gets a fresh context's chance. */
static bool start_over(ggrt_context *run) {
    if (!is_short_of_memory(run) || !run->may_start_over) return false;
    const uint64_t pause_at = run->pause_at;
    tell_recorder(run, GGRT_RUN_ENDED);
    ggrt_free_state(run);
    run->pause_at = pause_at;
    start_run(run);
    return true;
}

static ggrt_status return_to_host(ggrt_context *run) {
    if (run->must_free) ggrt_notice_cancel(run);
    if (ggrt_failed(run)) run->paused = false;
    if (!run->paused) {
        ggrt_report(run);
        tell_recorder(run, GGRT_RUN_ENDED);
    }
    /* Again, since the recorder may have run out of memory. */
    const ggrt_status status = ggrt_report(run);
    run->running = false;
    run->must_shrink = is_short_of_memory(run);
    forget_edge_orders(run);
    if (status != GGRT_OK) ggrt_drop_result(run);
    if (!run->must_free) return run->paused ? GGRT_PAUSED : status;
    ggrt_free(run);
    return GGRT_CANCELLED;
}

static void tell_host(void *user, ggrt_context *run, const ggrt_event *event) {
    (void)user;
    if (event->kind != GGRT_STEP_CHOSEN || !run->step_callback || ggrt_stopped(run)) return;
    run->step = event;
    run->step_callback(run->step_user, run, event->stage->name, event->rule->name);
    run->step = NULL;
    ggrt_stopped(run);
}

ggrt_status ggrt_check_params(ggrt_context *run) {
    if (!ggrt_may_change(run) || !run->grammar || !run->grammar->require)
        return run->problem.status;
    const ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
    run->grammar->require(run);
    const ggrt_status status = ggrt_report(run);
    ggrt_heap_rewind(&run->heap, mark);
    return status;
}

ggrt_status ggrt_begin(ggrt_context *run, uint64_t seed) {
    if (!ggrt_may_change(run)) return run->problem.status;
    if (!run->grammar) return ggrt_refuse_call(run, "this context has no grammar", ggrt_none());
    ggrt_drop_result(run);
    if (run->must_shrink) ggrt_free_state(run);
    if (run->step_callback || run->observer.notify == tell_host)
        run->observer.notify = run->step_callback ? tell_host : NULL;
    run->running = true;
    run->first_seed = seed;
    start_run(run);
    start_over(run);
    run->paused = true;
    return return_to_host(run);
}

ggrt_status ggrt_advance(ggrt_context *run, uint64_t steps) {
    if (!run->paused && !run->running && !ggrt_has_finished(run))
        return ggrt_failed(run)
                   ? run->problem.status
                   : ggrt_refuse_call(run, "no run is paused: call ggrt_begin first", ggrt_none());
    if (!ggrt_may_change(run) || !run->paused) return run->problem.status;
    run->running = true;
    run->paused = false;
    run->pause_at =
        steps < GGRT_UNLIMITED - run->steps_spent ? run->steps_spent + steps : GGRT_UNLIMITED;
    if (!ggrt_stopped(run)) continue_run(run);
    if (start_over(run)) continue_run(run);
    return return_to_host(run);
}

ggrt_status ggrt_generate(ggrt_context *run, uint64_t seed) {
    const ggrt_status status = ggrt_begin(run, seed);
    return status == GGRT_PAUSED ? ggrt_advance(run, GGRT_UNLIMITED) : status;
}
