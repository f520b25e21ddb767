/* Threads that run trials, and their progress. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/batches.h"
#include "cli/system.h"
#include "lab/trial.h"

/* Nanoseconds between two reports of progress. */
#define TERMINAL_PAUSE INT64_C(200000000)
#define LOG_PAUSE INT64_C(5000000000)

typedef struct PoolJob {
    const char *doing;
    uint64_t count;
    PoolWork *work;
    void *user;
    /* Only the first worker uses these. */
    int64_t began, last_shown;
    bool on_terminal;
} PoolJob;

void open_pool(Pool *pool, const Study *study, size_t jobs, bool quiet) {
    *pool = (Pool){.worker_count = ggrt_usable_workers(jobs), .quiet = quiet};
    pool->workers = ARENA_ARRAY(study->arena, Worker, pool->worker_count);
    for (size_t i = 0; i < pool->worker_count; i++) {
        Worker *worker = &pool->workers[i];
        worker->number = i;
        worker->study = study;
        worker->pool = pool;
        worker->out.arena = &worker->kept;
    }
}

void close_pool(Pool *pool) {
    for (size_t i = 0; i < pool->worker_count; i++) dismiss_lab_worker(&pool->workers[i]);
}

static void show_progress(PoolJob *job, uint64_t done) {
    const int64_t now = ggrt_nanoseconds_now();
    if (now - job->last_shown < (job->on_terminal ? TERMINAL_PAUSE : LOG_PAUSE)) return;
    job->last_shown = now;
    const double rate = (double)done / ((double)(now - job->began) / 1e9);
    fprintf(stderr, "%s%" PRIu64 " of %" PRIu64 " %s (%.0f%%), %.0f a second, %.0f s to go%s",
            job->on_terminal ? "\r" : "", done, job->count, job->doing,
            100 * (double)done / (double)job->count, rate, (double)(job->count - done) / rate,
            job->on_terminal ? "\033[K" : "\n");
}

static bool work_on_batch(void *user, const ggrt_batch *batch) {
    Worker *worker = user;
    PoolJob *job = worker->pool->job;
    worker->out.length = 0;
    for (uint64_t i = 0; i < batch->count; i++) job->work(job->user, worker, batch->first + i);
    if (!worker->number && job->doing) show_progress(job, batch->first + batch->count);
    return !worker->out.length ||
           ggrt_batch_write(batch, GGRT_TO_OUTPUT, worker->out.bytes, worker->out.length);
}

bool pool_write(Pool *pool, const char *doing, uint64_t count, PoolWork *work, void *user,
                ggrt_output *output) {
    if (!count) return true;
    const int64_t now = ggrt_nanoseconds_now();
    PoolJob job = {pool->quiet ? NULL : doing, count, work, user, now, now, isatty(STDERR_FILENO)};
    pool->job = &job;
    const bool finished = ggrt_run_batches(
        work_on_batch, pool->workers, sizeof *pool->workers,
        count < pool->worker_count ? (size_t)count : pool->worker_count, count, output);
    pool->job = NULL;
    if (job.on_terminal && job.last_shown != job.began) fputs("\r\033[K", stderr);
    return finished;
}

void pool_run(Pool *pool, const char *doing, uint64_t count, PoolWork *work, void *user) {
    /* With no output, only a lack of memory stops the work. */
    if (!pool_write(pool, doing, count, work, user, NULL)) _Exit(GGRT_EXIT_FAULT);
}
