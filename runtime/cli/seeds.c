#include "cli/seeds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/batches.h"
#include "cli/trace.h"

typedef struct seed_worker {
    const ggrt_request *request;
    ggrt_context *run;
    ggrt_writer writer;
    const ggrt_batch *batch;
    ggrt_exit worst;
    uint64_t failures;
    char apart[128]; /* keeps two workers' writers out of one cache line */
} seed_worker;

ggrt_exit ggrt_exit_for(ggrt_status status) {
    switch (status) {
    case GGRT_OK: return GGRT_EXIT_DONE;
    case GGRT_BAD_INPUT: return GGRT_EXIT_BAD_INPUT;
    case GGRT_REJECTED: return GGRT_EXIT_REJECTED;
    default: return GGRT_EXIT_FAULT;
    }
}

const char *ggrt_advice_for(const ggrt_context *run) {
    if (run->problem.status != GGRT_LIMIT) return "";
    if (strstr(run->problem.cause, "memory")) return "; --max-memory raises the limit";
    if (strstr(run->problem.cause, "steps")) return "; --max-steps raises the limit";
    return "";
}

ggrt_context *ggrt_context_for(const ggrt_request *request, const ggrt_grammar *grammar,
                               ggrt_exit *code) {
    ggrt_context *run = ggrt_new(grammar, &request->budget);
    *code = run ? ggrt_apply_request(request, run) : ggrt_complain_of_memory();
    if (*code == GGRT_EXIT_DONE) return run;
    ggrt_free(run);
    return NULL;
}

/* One batch. */

static bool pass_on_piece(void *user, const char *bytes, size_t length) {
    return ggrt_batch_write(((const seed_worker *)user)->batch, GGRT_TO_OUTPUT, bytes, length);
}

static bool report_failed_seed(seed_worker *worker, uint64_t seed, ggrt_status status) {
    ggrt_exit code = ggrt_exit_for(status);
    if (code > worker->worst) worker->worst = code;
    worker->failures++;
    char line[GGRT_MESSAGE_SIZE + 128];
    int length = snprintf(line, sizeof line, "error: %s%s (seed %" PRIu64 ")\n",
                          ggrt_error(worker->run), ggrt_advice_for(worker->run), seed);
    return ggrt_batch_write(worker->batch, GGRT_TO_ERRORS, line, (size_t)length);
}

/* A run has none only if it ran out of memory. */
static bool write_evidence_line(seed_worker *worker) {
    const char *evidence = ggrt_evidence_json(worker->run);
    if (!evidence) return true;
    if (worker->request->format->content != GGRT_AS_EVIDENCE)
        return ggrt_batch_write(worker->batch, GGRT_TO_ERRORS, evidence, strlen(evidence)) &&
               ggrt_batch_write(worker->batch, GGRT_TO_ERRORS, "\n", 1);
    ggrt_put(&worker->writer, evidence);
    ggrt_put(&worker->writer, "\n");
    return ggrt_writer_keep_up(&worker->writer);
}

static bool write_save(seed_worker *worker, uint64_t seed) {
    size_t size;
    const char *save = (const char *)ggrt_save(worker->run, &size);
    return save ? pass_on_piece(worker, save, size)
                : report_failed_seed(worker, seed, worker->run->problem.status);
}

/* A graph file holds nothing of the map, so the map is made only where it would show. */
static bool wants_map(const ggrt_request *request) {
    return request->maps && (ggrt_shows_map(request->format) || request->verbosity ||
                             request->evidence || request->format->content == GGRT_AS_EVIDENCE);
}

static bool run_one_seed(seed_worker *worker, uint64_t seed) {
    const ggrt_request *request = worker->request;
    if (request->verbosity) fprintf(stderr, "seed %" PRIu64 "\n", seed);
    ggrt_status status = ggrt_generate(worker->run, seed);
    const struct ggrt_map *map = NULL;
    if (status == GGRT_OK && wants_map(request)) {
        map = request->maps->make(worker->run);
        status = worker->run->problem.status;
    }
    const ggrt_content content = request->format->content;
    if (status != GGRT_OK)
        return report_failed_seed(worker, seed, status) &&
               (!(request->evidence || content == GGRT_AS_EVIDENCE) || write_evidence_line(worker));
    switch (content) {
    case GGRT_AS_JSON: return ggrt_write_graph(&worker->writer, worker->run);
    case GGRT_AS_DOT: return ggrt_write_dot(&worker->writer, worker->run);
    case GGRT_AS_SAVE: return write_save(worker, seed);
    case GGRT_AS_EVIDENCE: return write_evidence_line(worker);
    case GGRT_AS_NOTHING: return true;
    default:
        if (!request->maps->write(request->maps, content, &worker->writer, worker->run, map))
            return false;
        if (content == GGRT_AS_MAP_TEXT && request->count > 1) ggrt_put(&worker->writer, "\n");
        return true;
    }
}

static bool run_batch_of_seeds(void *user, const ggrt_batch *batch) {
    seed_worker *worker = (seed_worker *)user;
    worker->batch = batch;
    uint64_t first = worker->request->seed + batch->first, done = 0;
    while (done < batch->count && run_one_seed(worker, first + done)) done++;
    if (done == batch->count && ggrt_writer_flush(&worker->writer)) return true;
    if (ggrt_failed(worker->writer.space)) ggrt_complain_of_memory();
    return false;
}

/* The workers. */

static ggrt_exit hire_worker(seed_worker *worker, const ggrt_request *request, ggrt_context *model,
                             bool first) {
    ggrt_exit code = GGRT_EXIT_DONE;
    worker->request = request;
    worker->run = first ? model : ggrt_context_for(request, model->grammar, &code);
    if (code) return code;
    if (!first) {
        /* No run changes its input, so one copy serves all; each still pays for it. */
        worker->run->input = model->input;
        worker->run->memory.used = model->memory.used;
    }
    ggrt_sink sink = {pass_on_piece, worker};
    return ggrt_writer_open(&worker->writer, model, sink) ? code : ggrt_complain_of_memory();
}

static void dismiss_worker(seed_worker *worker, const ggrt_context *model) {
    ggrt_writer_close(&worker->writer);
    if (!worker->run || worker->run == model) return;
    memset(&worker->run->input, 0, sizeof worker->run->input);
    ggrt_free(worker->run);
}

static ggrt_exit sum_up(const seed_worker *workers, size_t count, const ggrt_output *output) {
    ggrt_exit worst = GGRT_EXIT_DONE;
    uint64_t failures = 0, seeds = workers->request->count;
    for (size_t i = 0; i < count; i++) {
        if (workers[i].worst > worst) worst = workers[i].worst;
        failures += workers[i].failures;
    }
    if (failures == 0 || seeds == 1) return worst;
    ggrt_complain(worst, "%" PRIu64 " of %" PRIu64 " seeds failed", failures, seeds);
    if (output && output->temporary && failures < seeds)
        fprintf(stderr, "note: %s was not written; to keep the others, use > in place of -o\n",
                output->name);
    return worst;
}

ggrt_exit ggrt_write_seeds(const ggrt_request *request, ggrt_context *model, ggrt_output *output) {
    /* The traces of several threads would be mixed up. */
    size_t count = request->verbosity ? 1 : ggrt_usable_workers((size_t)request->jobs);
    if (count > request->count) count = (size_t)request->count;
    if (request->verbosity) model->observer = ggrt_tracer(request->verbosity > 1);

    seed_worker *workers = (seed_worker *)calloc(count, sizeof *workers);
    if (!workers) return ggrt_complain_of_memory();
    ggrt_exit code = GGRT_EXIT_DONE;
    for (size_t i = 0; i < count && !code; i++)
        code = hire_worker(&workers[i], request, model, i == 0);
    if (!code) {
        bool finished = ggrt_run_batches(run_batch_of_seeds, workers, sizeof *workers, count,
                                         request->count, output);
        code = finished ? sum_up(workers, count, output) : GGRT_EXIT_FAULT;
    }
    for (size_t i = 0; i < count; i++) dismiss_worker(&workers[i], model);
    free(workers);
    return code;
}

ggrt_exit ggrt_run_seeds(const ggrt_request *request, ggrt_context *model) {
    if (request->format->content == GGRT_AS_NOTHING) return ggrt_write_seeds(request, model, NULL);
    ggrt_output output;
    ggrt_exit code = ggrt_output_open(&output, request->output)
                         ? ggrt_write_seeds(request, model, &output)
                         : GGRT_EXIT_FAULT;
    if (code == GGRT_EXIT_DONE && !ggrt_output_commit(&output)) code = GGRT_EXIT_FAULT;
    ggrt_output_release(&output);
    return code;
}
