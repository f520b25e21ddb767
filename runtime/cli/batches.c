#include "cli/extensions.h"

#include "cli/batches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/complain.h"
#include "cli/system.h"
#include "cli/threading.h"

enum {
    /* Long enough to hide the cost of the lock, short enough to keep the workers even. */
    BATCH_NANOSECONDS = 2000000,
    HOLDS_PER_WORKER = 4,
    MOST_HELD_BYTES = 16 << 20
};

typedef struct held_text {
    char *bytes;
    size_t length, capacity;
} held_text;

typedef struct batch_hold {
    held_text texts[GGRT_CHANNEL_COUNT];
    bool finished;
} batch_hold;

struct ggrt_batches {
    ggrt_batch_work *work;
    ggrt_output *output;
    uint64_t item_count;
    size_t worker_count;
    batch_hold *holds; /* a ring, by turn */
    size_t hold_count;
    ggrt_monitor monitor; /* for what follows, and for `finished`; wakes when a turn passes */
    uint64_t next_item, next_turn, current_turn;
    bool stopped;
};

typedef struct batch_thread {
    ggrt_batches *all;
    void *worker;
    ggrt_thread thread;
} batch_thread;

static batch_hold *hold_of(const ggrt_batches *all, uint64_t turn) {
    return &all->holds[turn % all->hold_count];
}

/* Text. */

static bool hold_text(held_text *held, const char *bytes, size_t length) {
    size_t needed = held->length + length;
    if (needed > MOST_HELD_BYTES) return false;
    if (needed > held->capacity) {
        char *larger = (char *)realloc(held->bytes, needed * 2);
        if (!larger) return false;
        held->bytes = larger;
        held->capacity = needed * 2;
    }
    memcpy(held->bytes + held->length, bytes, length);
    held->length = needed;
    return true;
}

static bool write_through(const ggrt_batches *all, int channel, const char *bytes, size_t length) {
    if (length == 0) return true;
    if (channel == GGRT_TO_OUTPUT) return ggrt_output_write(all->output, bytes, length);
    return fwrite(bytes, 1, length, stderr) == length && !ferror(stderr);
}

static bool write_held(const ggrt_batches *all, batch_hold *hold) {
    for (int channel = 0; channel < GGRT_CHANNEL_COUNT; channel++) {
        held_text *held = &hold->texts[channel];
        if (!write_through(all, channel, held->bytes, held->length)) return false;
        held->length = 0;
    }
    return true;
}

bool ggrt_batch_write(const ggrt_batch *batch, ggrt_channel channel, const char *bytes,
                      size_t length) {
    ggrt_batches *all = batch->all;
    batch_hold *hold = hold_of(all, batch->turn);
    ggrt_monitor_enter(&all->monitor);
    bool early = all->current_turn != batch->turn, stopped = all->stopped;
    ggrt_monitor_leave(&all->monitor);
    if (early && !stopped) {
        if (hold_text(&hold->texts[channel], bytes, length)) return true;
        ggrt_monitor_enter(&all->monitor);
        while (all->current_turn != batch->turn && !all->stopped) ggrt_monitor_wait(&all->monitor);
        stopped = all->stopped;
        ggrt_monitor_leave(&all->monitor);
    }
    return !stopped && write_held(all, hold) && write_through(all, (int)channel, bytes, length);
}

/* Turns. */

static bool claim_batch(ggrt_batches *all, uint64_t size, ggrt_batch *batch) {
    ggrt_monitor_enter(&all->monitor);
    while (all->next_turn - all->current_turn == all->hold_count && !all->stopped)
        ggrt_monitor_wait(&all->monitor);
    uint64_t left = all->item_count - all->next_item;
    bool claimed = left && !all->stopped;
    if (claimed) {
        uint64_t share = (left - 1) / all->worker_count + 1;
        ggrt_batch next = {all, all->next_turn++, all->next_item, size < share ? size : share};
        *batch = next;
        all->next_item += next.count;
    }
    ggrt_monitor_leave(&all->monitor);
    return claimed;
}

/* Whoever finishes the oldest batch also writes the finished ones behind it. */
static void finish_batch(const ggrt_batch *batch, bool succeeded) {
    ggrt_batches *all = batch->all;
    batch_hold *hold = hold_of(all, batch->turn);
    ggrt_monitor_enter(&all->monitor);
    hold->finished = true;
    all->stopped |= !succeeded;
    bool oldest = all->current_turn == batch->turn;
    while (oldest && hold->finished && !all->stopped) {
        ggrt_monitor_leave(&all->monitor);
        bool written = write_held(all, hold);
        ggrt_monitor_enter(&all->monitor);
        all->stopped |= !written;
        hold->finished = false;
        hold = hold_of(all, ++all->current_turn);
    }
    ggrt_monitor_wake(&all->monitor);
    ggrt_monitor_leave(&all->monitor);
}

static GGRT_THREAD_RESULT work_on_batches(void *argument) {
    const batch_thread *self = (const batch_thread *)argument;
    ggrt_batch batch;
    for (uint64_t size = 1; claim_batch(self->all, size, &batch);) {
        int64_t began = ggrt_nanoseconds_now();
        bool succeeded = self->all->work(self->worker, &batch);
        size = ggrt_nanoseconds_now() - began < BATCH_NANOSECONDS ? batch.count * 2
                                                                  : (batch.count + 1) / 2;
        finish_batch(&batch, succeeded);
    }
    return 0;
}

/* Threads. */

size_t ggrt_usable_workers(size_t wanted) {
    if (GGRT_THREADS && wanted) return wanted;
    long cores = ggrt_core_count();
    return cores > 1 ? (size_t)cores : 1;
}

/* The caller's thread is the first worker. If no more can be started, fewer do the work. */
static void run_threads(ggrt_batches *all, batch_thread *threads) {
    ggrt_monitor_open(&all->monitor);
    size_t started = 1;
    while (started < all->worker_count &&
           ggrt_thread_start(&threads[started].thread, work_on_batches, &threads[started]))
        started++;
    work_on_batches(&threads[0]);
    while (--started) ggrt_thread_join(threads[started].thread);
    ggrt_monitor_close(&all->monitor);
}

bool ggrt_run_batches(ggrt_batch_work *work, void *workers, size_t worker_size, size_t worker_count,
                      uint64_t item_count, ggrt_output *output) {
    ggrt_batches all;
    memset(&all, 0, sizeof all);
    all.work = work;
    all.output = output;
    all.item_count = item_count;
    all.worker_count = worker_count;
    all.hold_count = worker_count * HOLDS_PER_WORKER;
    all.holds = (batch_hold *)calloc(all.hold_count, sizeof *all.holds);
    batch_thread *threads = (batch_thread *)calloc(worker_count, sizeof *threads);
    if (all.holds && threads) {
        for (size_t i = 0; i < worker_count; i++) {
            threads[i].all = &all;
            threads[i].worker = (char *)workers + i * worker_size;
        }
        run_threads(&all, threads);
        for (size_t i = 0; i < all.hold_count; i++)
            for (int channel = 0; channel < GGRT_CHANNEL_COUNT; channel++)
                free(all.holds[i].texts[channel].bytes);
    } else {
        all.stopped = true;
        ggrt_complain_of_memory();
    }
    free(threads);
    free(all.holds);
    return !all.stopped;
}
