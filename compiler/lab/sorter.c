#include "lab/sorter.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "lab/rows.h"

enum { SORTER_ENTRIES = 1 << 15, LEAST_SHARE = 16 };

static int compare_entries(const void *a, const void *b) {
    const uint64_t *x = ((const SortEntry *)a)->words, *y = ((const SortEntry *)b)->words;
    const int at = x[0] != y[0] ? 0 : x[1] != y[1] ? 1 : 2;
    return (x[at] > y[at]) - (x[at] < y[at]);
}

static void require_of_disk(const Sorter *sorter, bool worked) {
    if (!worked) _Exit((int)complain_of_file("use a temporary file in", sorter->lab->folder));
}

static void spill_entries(Sorter *sorter) {
    if (!sorter->spilled) {
        char *path = arena_format(&sorter->arena, "%s/sorting.XXXXXX", sorter->lab->folder);
        sorter->file = mkstemp(path);
        require_of_disk(sorter, sorter->file >= 0 && unlink(path) == 0);
    }
    const size_t size = sorter->count * sizeof(SortEntry);
    qsort(sorter->entries, sorter->count, sizeof(SortEntry), compare_entries);
    errno = ENOSPC; /* which a short write does not set */
    require_of_disk(sorter, write(sorter->file, sorter->entries, size) == (ssize_t)size);
    sorter->spilled += sorter->count;
    sorter->count = 0;
}

void sorter_add(Sorter *sorter, uint64_t first, uint64_t second, uint64_t third) {
    if (!sorter->entries) sorter->entries = ARENA_ARRAY(&sorter->arena, SortEntry, SORTER_ENTRIES);
    if (sorter->count == SORTER_ENTRIES) spill_entries(sorter);
    sorter->entries[sorter->count++] = (SortEntry){{first, second, third}};
}

static bool refill_run(const Sorter *sorter, SortRun *run) {
    const size_t count =
        run->end - run->at < sorter->share ? (size_t)(run->end - run->at) : sorter->share;
    const size_t size = count * sizeof(SortEntry);
    require_of_disk(sorter, pread(sorter->file, run->buffer, size,
                                  (off_t)(run->at * sizeof(SortEntry))) == (ssize_t)size);
    run->at += count;
    run->next = run->buffer;
    run->last = run->buffer + count;
    return count != 0;
}

static void sink_run(Sorter *sorter, size_t at) {
    SortRun *runs = sorter->runs;
    const SortRun sinking = runs[at];
    for (size_t child; (child = 2 * at + 1) < sorter->run_count; at = child) {
        child += child + 1 < sorter->run_count &&
                 compare_entries(runs[child + 1].next, runs[child].next) < 0;
        if (compare_entries(sinking.next, runs[child].next) <= 0) break;
        runs[at] = runs[child];
    }
    runs[at] = sinking;
}

static void begin_merging(Sorter *sorter) {
    spill_entries(sorter);
    const size_t count = sorter->run_count = (size_t)((sorter->spilled - 1) / SORTER_ENTRIES + 1);
    sorter->share = SORTER_ENTRIES / count;
    if (sorter->share < LEAST_SHARE) {
        sorter->share = LEAST_SHARE;
        sorter->entries = ARENA_ARRAY(&sorter->arena, SortEntry, count * LEAST_SHARE);
    }
    sorter->runs = ARENA_ARRAY(&sorter->arena, SortRun, count);
    for (size_t i = count; i--;) {
        const uint64_t at = (uint64_t)i * SORTER_ENTRIES;
        sorter->runs[i] = (SortRun){.at = at,
                                    .end = i + 1 == count ? sorter->spilled : at + SORTER_ENTRIES,
                                    .buffer = sorter->entries + i * sorter->share};
        refill_run(sorter, &sorter->runs[i]);
        sink_run(sorter, i);
    }
}

const SortEntry *sorter_peek(Sorter *sorter) {
    if (sorter->count) begin_merging(sorter);
    return sorter->run_count ? sorter->runs->next : NULL;
}

SortEntry sorter_take(Sorter *sorter) {
    SortRun *least = sorter->runs;
    const SortEntry entry = *least->next++;
    if (least->next == least->last && !refill_run(sorter, least))
        *least = sorter->runs[--sorter->run_count];
    sink_run(sorter, 0);
    return entry;
}

void close_sorter(Sorter *sorter) {
    if (sorter->spilled) close(sorter->file);
    arena_free(&sorter->arena);
}
