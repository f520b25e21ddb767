/* A binary heap of numbers. Its array has room for one more than it holds. */
#ifndef GGRT_LEAST_FIRST_H
#define GGRT_LEAST_FIRST_H

#include <stddef.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

static inline void ggrt_push_least(uint64_t *heap, size_t *count, uint64_t entry) {
    size_t at = (*count)++;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static inline uint64_t ggrt_pop_least(uint64_t *heap, size_t *count) {
    const uint64_t least = heap[0], moved = heap[--*count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < *count; at = child) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= moved) break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return least;
}

GGRT_END_C

#endif
