/* Trials, each one seed under one set of parameters, and the threads that run them. */
#ifndef GGC_LAB_TRIAL_H
#define GGC_LAB_TRIAL_H

#include "base/out.h"
#include "cli/files.h"
#include "lab/shape.h"
#include "lab/study.h"

typedef enum TrialOutcome {
    TRIAL_ADMITTED,
    TRIAL_GATE,
    TRIAL_MAP,
    TRIAL_FAULT,
    TRIAL_LIMIT,
    TRIAL_REFUSED, /* the parameters are out of range, or fail a `require` */
    TRIAL_OUTCOMES
} TrialOutcome;

extern const char *const TRIAL_OUTCOME_NAMES[TRIAL_OUTCOMES];

/* What a trial does only on request. */
enum {
    WITH_FIRINGS = 1, /* also `retries` and `repairs` */
    WITH_HASHES = 2,
    WITH_COSTS = 4,
    WITH_EVIDENCE = 8, /* for ggrt_evidence_json(worker->run) */
    WITHOUT_MAP = 16   /* far quicker, but a seed whose map would be rejected counts as admitted */
};

/* All but `nanoseconds` depends only on the variant, the parameters and the seed. */
typedef struct Trial {
    uint64_t seed;
    TrialOutcome outcome;
    const char *failure, *message; /* "gate:playable", and the error; "" if it was admitted */
    uint64_t retries, repairs, steps;
    bool fell_back;
    uint64_t nanoseconds, bytes;
    uint64_t *firings; /* by the grammar's `rules`; in tries that were taken back too */
    /* By the grammar's `columns`. A boolean is 0 or 1; what is no number, or is missing, is NaN. */
    double *numbers;
    const char **texts; /* a string, or the JSON of what is no number; else NULL */
    GraphHashes hashes;
} Trial;

/* Admitted at the first try, with no repair. */
static inline bool is_raw(const Trial *trial) {
    return trial->outcome == TRIAL_ADMITTED && !trial->retries && !trial->repairs &&
           !trial->fell_back;
}

/* One thread's means. */
typedef struct Worker {
    size_t number;              /* from 0, below the pool's `worker_count` */
    ggrt_context *run;          /* holds the graph of the last trial, if it was admitted */
    const struct ggrt_map *map; /* its map, or NULL */
    Arena kept;                 /* for results; lasts until the pool closes */
    Out out;                    /* see pool_write */

    const Study *study;
    const Variant *variant;
    Trial trial;
    Shape shape;
    Arena scratch, empty_scratch;
    bool gate_just_failed;
    uint64_t held, most_held;
    struct Pool *pool;
    char apart[128]; /* keeps two workers out of one cache line */
} Worker;

/* `params` has a value for each of the grammar's, or is NULL for the variant's. The result lasts
 * until the worker's next trial. Ends ggc if the machine is out of memory. */
const Trial *run_trial(Worker *worker, const Variant *variant, const ggrt_value *params,
                       uint64_t seed, unsigned wanted);
void dismiss_lab_worker(Worker *worker);

/* Empties an arena that is used again and again. `empty` is all zero at first. */
void clear_scratch(Arena *scratch, Arena *empty);

typedef void PoolWork(void *user, Worker *worker, uint64_t item);

typedef struct Pool {
    Worker *workers; /* between calls, the caller may use the first */
    size_t worker_count;
    bool quiet;
    struct PoolJob *job;
} Pool;

/* 0 `jobs` are one a core. The pool must not move. */
void open_pool(Pool *pool, const Study *study, size_t jobs, bool quiet);
void close_pool(Pool *pool);

/* Does the items from 0 to `count`, in any order and on any worker: keep results by item. Shows
 * progress if it takes long, unless `doing` ("seeds") is NULL. */
void pool_run(Pool *pool, const char *doing, uint64_t count, PoolWork *work, void *user);

/* The same, and what the items add to `worker->out` goes to `output` in their order. */
bool pool_write(Pool *pool, const char *doing, uint64_t count, PoolWork *work, void *user,
                ggrt_output *output);

#endif
