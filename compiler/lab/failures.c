/* Failures by class, each shrunk to the least parameters with which its first seed still fails. */
#include "core/value/exact.h"
#include "lab/survey.h"

/* For one class. Work is counted and not timed, so that every machine stops at the same place. */
enum { SHRINKING_TRIALS = 5000, SHRINKING_STEPS = 100000000, VALUES_TRIED_IN_TURN = 100 };

FailureClass *class_of_failure(Survey *survey, const RowReader *row) {
    Arena *arena = survey->lab->arena;
    void **slot =
        table_name_slot(arena, &survey->variants[row->place.variant].classes, row->trial.failure);
    if (*slot) return *slot;
    FailureClass *class = *slot = ARENA_NEW(arena, FailureClass);
    const ggrt_context *model = row->variant->model;
    *class = (FailureClass){.name = copy_of_text(arena, row->trial.failure),
                            .message = copy_of_text(arena, row->trial.message),
                            .variant = row->place.variant,
                            .row = row->index,
                            .seed = row->trial.seed,
                            .params = ARENA_ARRAY(arena, ggrt_value, model->grammar->param_count)};
    for (uint32_t i = 0; i < model->grammar->param_count; i++) class->params[i] = model->params[i];
    VEC_PUSH(arena, survey->classes, class);
    if (row->trial.outcome != TRIAL_LIMIT)
        VEC_PUSH(arena, survey->lab->failures, (ShownLevel){row->variant, NULL, class->seed});
    return class;
}

typedef struct Shrinking {
    Worker *worker;
    const Variant *variant;
    FailureClass *class;
    uint64_t trials, steps;
} Shrinking;

static bool may_shrink_on(const Shrinking *shrinking) {
    return shrinking->trials < SHRINKING_TRIALS && shrinking->steps < SHRINKING_STEPS;
}

/* Keeps the value if the seed still fails in the same way. */
static bool try_smaller(Shrinking *shrinking, size_t param, ggrt_value value) {
    FailureClass *class = shrinking->class;
    if (!may_shrink_on(shrinking)) return false;
    const ggrt_value former = class->params[param];
    class->params[param] = value;
    const Trial *trial =
        run_trial(shrinking->worker, shrinking->variant, class->params, class->seed, 0);
    shrinking->trials++;
    shrinking->steps += trial->steps;
    const bool same = !strcmp(trial->failure, class->name);
    if (same)
        class->shrunk_message = copy_of_text(&shrinking->worker->kept, trial->message);
    else
        class->params[param] = former;
    return same;
}

/* A seed's failure comes and goes as a parameter grows, so the least values are each tried. Beyond
 * them it halves the distance, down to whole numbers or, for a fraction, to hundredths. */
static bool shrink_number(Shrinking *shrinking, size_t which) {
    const ggrt_param *param = &shrinking->variant->model->grammar->params[which];
    const double given = shrinking->class->params[which].as.number,
                 first = shrinking->variant->model->params[which].as.number;
    double least = 0;
    if (param->ranged) least = param->low > 0 ? param->low : param->high < 0 ? param->high : 0;
    const double parts =
        ggrt_exact_floor(first) == first && ggrt_exact_floor(least) == least ? 1 : 100;
    const double sign = given < least ? -1 : 1, distance = (given - least) * sign * parts;
    double passes = -1, fails = -ggrt_exact_floor(1e-6 - distance); /* in parts from the least */
    bool shrunk = false;
    for (;;) {
        const double next =
            passes < VALUES_TRIED_IN_TURN ? passes + 1 : ggrt_exact_floor(passes / 2 + fails / 2);
        if (!(next > passes && next < fails)) return shrunk;
        const bool same =
            try_smaller(shrinking, which, ggrt_number((least * parts + sign * next) / parts));
        *(same ? &fails : &passes) = next;
        shrunk |= same;
    }
}

/* A string or a list loses its end. */
static bool shrink_sequence(Shrinking *shrinking, size_t which) {
    const ggrt_value given = shrinking->class->params[which];
    const bool is_list = given.kind == GGRT_LIST;
    for (uint32_t length = 0; length < given.as.object->length && length < VALUES_TRIED_IN_TURN;
         length++) {
        if (!is_list && (ggrt_bytes(given.as.object)[length] & 0xc0) == 0x80) continue;
        const size_t size = length * (is_list ? sizeof(ggrt_value) : 1);
        ggrt_object *start = arena_alloc(&shrinking->worker->kept, sizeof *start + size + 1);
        memcpy(start, given.as.object, sizeof *start + size);
        start->length = length;
        start->flags = GGRT_FIXED;
        if (try_smaller(shrinking, which, ggrt_object_value(given.kind, start))) return true;
    }
    return false;
}

static void shrink_class(void *user, Worker *worker, uint64_t item) {
    FailureClass *class = ((Survey *)user)->classes.items[item];
    Shrinking shrinking = {worker, worker->study->variants.items[class->variant], class, 0, 0};
    class->shrunk_message = class->message;
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (size_t i = 0; i < shrinking.variant->model->grammar->param_count; i++) {
            const ggrt_kind kind = class->params[i].kind;
            if (kind == GGRT_NUMBER) shrunk |= shrink_number(&shrinking, i);
            if (kind == GGRT_TRUE) shrunk |= try_smaller(&shrinking, i, ggrt_bool(false));
            if (kind == GGRT_STRING || kind == GGRT_LIST) shrunk |= shrink_sequence(&shrinking, i);
        }
    }
    class->minimal = may_shrink_on(&shrinking);
}

void shrink_failures(Survey *survey) {
    pool_run(&survey->lab->pool, "failures to shrink", survey->classes.count, shrink_class, survey);
}

static void write_shrunk(Json *json, const Variant *variant, const FailureClass *class) {
    json_open(json, "shrunk", '{');
    write_parameters(json, variant, class->params);
    json_text(json, "message", class->shrunk_message);
    json_text(json, "command", command_for(json->out.arena, variant, class->params, class->seed));
    json_bool(json, "minimal", class->minimal);
    json_close(json, '}');
}

/* Its commands work from any folder. The report's are shorter, and name no one's home. */
static const Variant *anchored_variant(Survey *survey, const RowReader *row) {
    Arena *arena = survey->lab->arena;
    const Variant **known = &survey->variants[row->place.variant].anchored;
    if (*known) return *known;
    Variant *variant = memcpy(ARENA_NEW(arena, Variant), row->variant, sizeof *variant);
    LabGrammar *grammar = memcpy(ARENA_NEW(arena, LabGrammar), variant->grammar, sizeof *grammar);
    grammar->path = absolute_path(arena, grammar->path);
    variant->grammar = grammar;
    if (variant->input) variant->input = absolute_path(arena, variant->input);
    return *known = variant;
}

void write_failure_line(Survey *survey, RowReader *row, FILE *file) {
    const Trial *trial = &row->trial;
    const FailureClass *class = class_of_failure(survey, row);
    const Variant *variant = anchored_variant(survey, row);
    Json json = {.out.arena = &row->scratch};
    json_open_flat(&json, NULL, '{');
    json_seed(&json, "seed", trial->seed);
    json_text(&json, "variant", row->variant->name);
    json_text(&json, "partition", row->study->corpus.partitions.items[row->place.partition]);
    json_text(&json, "class", trial->failure);
    json_text(&json, "message", trial->message);
    json_count(&json, "attempts", trial->retries + 1);
    json_count(&json, "repairs", trial->repairs);
    json_bool(&json, "fallback", trial->fell_back);
    json_text(&json, "command", command_for(&row->scratch, variant, NULL, trial->seed));
    if (class->row == row->index) write_shrunk(&json, variant, class);
    json_close(&json, '}');
    fprintf(file, "%s\n", out_text(&json.out));
}

void write_failure_classes(Survey *survey) {
    Lab *lab = survey->lab;
    Json *json = &lab->summary;
    json_open(json, "failures", '[');
    VEC_EACH (each, survey->classes) {
        const FailureClass *class = *each;
        const Variant *variant = lab->study.variants.items[class->variant];
        json_open(json, NULL, '{');
        json_text(json, "class", class->name);
        json_text(json, "variant", variant->name);
        json_count(json, "count", class->count);
        json_seed(json, "seed", class->seed);
        json_text(json, "message", class->message);
        json_text(json, "command", command_for(lab->arena, variant, NULL, class->seed));
        write_shrunk(json, variant, class);
        json_close(json, '}');
    }
    json_close(json, ']');
}
