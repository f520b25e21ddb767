#include "lab/trial.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/json.h"
#include "core/engine/report.h"
#include "map/draft.h"

const char *const TRIAL_OUTCOME_NAMES[TRIAL_OUTCOMES] = {"admitted", "gate",  "map",
                                                         "fault",    "limit", "refused"};

/* A verdict on the machine is none on the seed, and must not be kept as one. */
static _Noreturn void end_for_lack_of_memory(void) {
    _Exit((int)ggrt_complain_of_memory());
}

static void *reallocate_and_count(void *user, void *block, size_t old_size, size_t new_size) {
    Worker *worker = user;
    worker->held += new_size - old_size;
    if (worker->held > worker->most_held) worker->most_held = worker->held;
    if (!new_size) {
        free(block);
        return NULL;
    }
    block = realloc(block, new_size);
    if (!block) end_for_lack_of_memory();
    return block;
}

static void count_event(void *user, ggrt_context *run, const ggrt_event *event) {
    Worker *worker = user;
    Trial *trial = &worker->trial;
    const bool starts_over = event->kind == GGRT_TRYING_AGAIN || event->kind == GGRT_FALLING_BACK;
    /* After a gate fails, only its repair can keep the run going forward. */
    trial->repairs += worker->gate_just_failed && !starts_over;
    worker->gate_just_failed = event->kind == GGRT_GATE_FAILED;
    trial->retries += event->kind == GGRT_TRYING_AGAIN;
    if (event->kind != GGRT_STEP_CHOSEN) return;
    const size_t first = worker->variant->grammar->first_rules[event->stage - run->grammar->stages];
    trial->firings[first + (size_t)(event->rule - event->stage->rules)]++;
}

static void free_lab_context(Worker *worker) {
    if (worker->run) worker->run->input = (ggrt_input){0};
    ggrt_free(worker->run);
}

void dismiss_lab_worker(Worker *worker) {
    free_lab_context(worker);
    arena_free(&worker->scratch);
    arena_free(&worker->kept);
}

static void take_variant(Worker *worker, const Variant *variant) {
    const ggrt_context *model = variant->model;
    const ggrt_options options = {reallocate_and_count, worker, model->max_steps,
                                  model->memory.limit};
    free_lab_context(worker);
    worker->variant = variant;
    worker->run = ggrt_new(model->grammar, &options);
    if (!worker->run) end_for_lack_of_memory();
    /* No run changes its input, so one copy serves all. */
    worker->run->input = model->input;
    worker->run->observer_only_counts = true;
    worker->shape.cosmetic = &worker->study->cosmetic;
    forget_known_hashes(&worker->shape);
}

static bool take_params(Worker *worker, const ggrt_value *params) {
    ggrt_context *run = worker->run;
    for (uint32_t i = 0; i < run->grammar->param_count; i++) {
        if (ggrt_equal(run->params[i], params[i])) continue;
        const char *name = run->grammar->params[i].name;
        if (params[i].kind != GGRT_NUMBER) forget_known_hashes(&worker->shape);
        if (params[i].kind == GGRT_NUMBER
                ? ggrt_set_number(run, name, params[i].as.number)
                : ggrt_set_json(run, name, json_of_value(&worker->scratch, params[i])))
            return false;
    }
    return true;
}

void clear_scratch(Arena *scratch, Arena *empty) {
    if (scratch->chunks && scratch->chunks == empty->chunks) {
        arena_rewind(scratch, *empty);
    } else {
        arena_free(scratch);
        arena_alloc(scratch, 1);
        *empty = *scratch;
    }
}

static void begin_trial(Worker *worker, const LabGrammar *grammar, uint64_t seed) {
    Arena *scratch = &worker->scratch;
    clear_scratch(scratch, &worker->empty_scratch);
    worker->map = NULL;
    worker->gate_just_failed = false;
    worker->trial = (Trial){.seed = seed,
                            .failure = "",
                            .message = "",
                            .firings = ARENA_ARRAY(scratch, uint64_t, grammar->rules.count),
                            .numbers = ARENA_ARRAY(scratch, double, grammar->columns.count),
                            .texts = ARENA_ARRAY(scratch, const char *, grammar->columns.count)};
    for (size_t i = 0; i < grammar->columns.count; i++) worker->trial.numbers[i] = NAN;
}

/* What tells a failure's class from others of its outcome. */
static const char *cause_of_failure(Worker *worker, TrialOutcome outcome) {
    const ggrt_context *run = worker->run;
    if (outcome == TRIAL_GATE) return run->failed_gate;
    if (outcome == TRIAL_REFUSED) return "parameters";
    if (run->problem.cause == ggrt_over_budget) return "memory";
    ggrt_place place = run->problem.place;
    if (!place && run->rule) place = run->rule->place;
    if (!place && run->stage.plan) place = run->stage.plan->place;
    if (!place) return "run";
    uint32_t line;
    const char *file = ggrt_locate(run->grammar, place, &line);
    return arena_format(&worker->scratch, "%s:%u", file, line);
}

static void note_failure(Worker *worker, bool in_map) {
    const ggrt_status status = worker->run->problem.status;
    Trial *trial = &worker->trial;
    trial->outcome = in_map                     ? TRIAL_MAP
                     : status == GGRT_REJECTED  ? TRIAL_GATE
                     : status == GGRT_BAD_INPUT ? TRIAL_REFUSED
                     : status == GGRT_FAULT     ? TRIAL_FAULT
                                                : TRIAL_LIMIT;
    trial->message = ggrt_error(worker->run);
    trial->failure = arena_format(&worker->scratch, "%s:%s", TRIAL_OUTCOME_NAMES[trial->outcome],
                                  cause_of_failure(worker, trial->outcome));
}

static void take_measures(Worker *worker) {
    const ggrt_context *run = worker->run;
    const Shape *shape = &worker->shape;
    const uint64_t built_in[BUILT_IN_MEASURES] = {shape->node_count, shape->edge_count,
                                                  run->steps,        shape->depth,
                                                  shape->leaves,     shape->forks};
    const LabGrammar *grammar = worker->variant->grammar;
    for (size_t i = 0; i < grammar->columns.count; i++) {
        const Column *column = &grammar->columns.items[i];
        const ggrt_value value = column->built_in ? ggrt_number((double)built_in[column->source])
                                                  : *ggrt_value_field(&run->measures, column->name);
        if (value.kind == GGRT_NUMBER)
            worker->trial.numbers[i] = value.as.number == 0 ? 0 : value.as.number;

        else if (value.kind != GGRT_NONE)
            worker->trial.texts[i] = text_of_value(&worker->scratch, value);
        if (value.kind == GGRT_TRUE || value.kind == GGRT_FALSE)
            worker->trial.numbers[i] = value.kind == GGRT_TRUE;
    }
}

/* Of this thread's processor, so that a busy machine does not make a seed slow. */
static uint64_t thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void generate_level(Worker *worker, unsigned wanted) {
    ggrt_context *run = worker->run;
    Trial *trial = &worker->trial;
    const Generator *generator = &worker->variant->grammar->generator;
    run->observer = (ggrt_observer){wanted & WITH_FIRINGS ? count_event : NULL, worker, NULL};
    const ggrt_status status = ggrt_generate(run, trial->seed);
    run->observer.notify = NULL;
    trial->steps = run->steps_spent;
    trial->fell_back = run->fell_back;
    const bool makes_map = status == GGRT_OK && generator->map && !(wanted & WITHOUT_MAP);
    if (makes_map) worker->map = generator->map(run);
    if (ggrt_failed(run)) note_failure(worker, status == GGRT_OK);
    /* A map's state begins with its draft, which a rejected map leaves too. */
    const ggrt_map_draft *draft = run->parts[GGRT_MAP_PART].state;
    if (!makes_map || !draft) return;
    trial->retries += draft->attempt;
    trial->repairs += draft->repairs;
}

const Trial *run_trial(Worker *worker, const Variant *variant, const ggrt_value *params,
                       uint64_t seed, unsigned wanted) {
    Trial *trial = &worker->trial;
    if (worker->variant != variant) take_variant(worker, variant);
    begin_trial(worker, variant->grammar, seed);
    if (!take_params(worker, params ? params : variant->model->params)) {
        note_failure(worker, false);
        return trial;
    }
    if (wanted & WITH_EVIDENCE || worker->run->evidence)
        ggrt_keep_evidence(worker->run, wanted & WITH_EVIDENCE);
    if (wanted & WITH_COSTS) {
        /* So that what earlier seeds left does not count. */
        ggrt_shrink(worker->run);
        const uint64_t held = worker->most_held = worker->held, began = thread_nanoseconds();
        generate_level(worker, wanted);
        trial->nanoseconds = thread_nanoseconds() - began;
        trial->bytes = sizeof *worker->run + worker->most_held - held;
    } else {
        generate_level(worker, wanted);
    }
    if (trial->outcome != TRIAL_ADMITTED) return trial;
    survey_shape(&worker->shape, &worker->scratch, worker->run);
    take_measures(worker);
    if (wanted & WITH_HASHES)
        trial->hashes = hash_shape(&worker->shape, &worker->scratch, worker->run);
    return trial;
}
