/* Cutting objects from `run->heap`. */
#ifndef GGRT_HEAP_H
#define GGRT_HEAP_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* The bytes that an object takes, header and padding included. */
static inline size_t ggrt_object_size(ggrt_kind kind, size_t length) {
    size_t body = kind == GGRT_STRING ? length + 1
                  : kind == GGRT_LIST ? length * sizeof(ggrt_value)
                                      : length * sizeof(ggrt_field);
    return (sizeof(ggrt_object) + body + 7) & ~(size_t)7;
}

/* Moves on to a chunk with room for `size` bytes. */
bool ggrt_heap_advance(ggrt_context *run, size_t size, ggrt_place at);

/* `size` comes from ggrt_object_size. After NULL, the context holds a problem. */
static inline ggrt_object *ggrt_heap_take(ggrt_context *run, size_t size, ggrt_place at) {
    ggrt_heap *heap = &run->heap;
    if (GGRT_UNLIKELY((uintptr_t)heap->end - (uintptr_t)heap->next < size) &&
        !ggrt_heap_advance(run, size, at))
        return NULL;
    char *taken = heap->next;
    heap->next += size;
    return (ggrt_object *)(void *)taken;
}

GGRT_END_C

#endif
