/* Shares work out to threads in batches, and puts what they write back in order.
 *
 * Only the oldest unfinished batch writes through. Younger ones are held in memory until their
 * turn, and wait for it if they have much to say, so memory stays bounded. */
#ifndef GGRT_BATCHES_H
#define GGRT_BATCHES_H

#include "cli/files.h"

GGRT_BEGIN_C

typedef struct ggrt_batches ggrt_batches;

/* The items from `first`, `count` of them. */
typedef struct ggrt_batch {
    ggrt_batches *all;
    uint64_t turn, first, count;
} ggrt_batch;

/* Does a batch on behalf of one of the workers. Returning false stops all of them. */
typedef bool ggrt_batch_work(void *worker, const ggrt_batch *batch);

/* How many workers can run at once when `wanted` (0: one a core) are asked for. */
size_t ggrt_usable_workers(size_t wanted);

/* Does the items from 0 to `item_count`. False if the work stopped, which has been complained of.
 * `output` may be NULL if nothing is written to it. */
bool ggrt_run_batches(ggrt_batch_work *work, void *workers, size_t worker_size, size_t worker_count,
                      uint64_t item_count, ggrt_output *output);

typedef enum ggrt_channel { GGRT_TO_OUTPUT, GGRT_TO_ERRORS, GGRT_CHANNEL_COUNT } ggrt_channel;

/* False once the work has stopped. */
bool ggrt_batch_write(const ggrt_batch *batch, ggrt_channel channel, const char *bytes,
                      size_t length);

GGRT_END_C

#endif
