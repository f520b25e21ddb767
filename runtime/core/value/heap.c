/* The chain of chunks behind a heap.
 *
 * A chunk that is too small for an object is passed over, never replaced, so doing the same work
 * again takes the same chunks and allocates nothing. Each new chunk adds at least half to the
 * chain, which keeps it short, and within a small multiple of the most that was ever in use. */
#include "core/value/heap.h"

enum { FIRST_CHUNK_SIZE = 2048 };

static void enter_chunk(ggrt_heap *heap, ggrt_chunk *chunk) {
    heap->current = chunk;
    heap->next = (char *)(chunk + 1);
    heap->end = heap->next + chunk->size;
    heap->filled = (size_t)chunk->filled;
}

static ggrt_chunk *append_chunk(ggrt_context *run, size_t needed) {
    ggrt_chunk **link = &run->heap.first;
    size_t spare = FIRST_CHUNK_SIZE;
    for (; *link; link = &(*link)->later) spare += (*link)->size / 2;

    /* Near the budget, leave most of what remains to the arrays. */
    uint64_t taken = run->memory.used + needed;
    uint64_t allowed = run->memory.limit > taken ? (run->memory.limit - taken) / 4 : 0;
    size_t size = needed + (spare < allowed ? spare : (size_t)allowed);

    if (!ggrt_fit(run, (void *)link, sizeof(ggrt_chunk) + size, 1)) return NULL;
    (*link)->later = NULL;
    (*link)->size = size;
    (*link)->filled = 0;
    return *link;
}

bool ggrt_heap_advance(ggrt_context *run, size_t size, ggrt_place at) {
    ggrt_heap *heap = &run->heap;
    bool failed_before = ggrt_failed(run);
    ggrt_chunk *chunk = heap->current ? heap->current->later : NULL;
    while (chunk && chunk->size < size) chunk = chunk->later;
    if (!chunk) chunk = append_chunk(run, size);
    if (!chunk) {
        if (!failed_before) run->problem.place = at;
        return false;
    }
    chunk->filled = ggrt_heap_used(heap);
    enter_chunk(heap, chunk);
    return true;
}

void ggrt_heap_clear(ggrt_heap *heap) {
    if (heap->first) enter_chunk(heap, heap->first);
}

void ggrt_heap_rewind_chunks(ggrt_heap *heap, ggrt_heap_mark mark) {
    if (!mark.chunk) {
        ggrt_heap_clear(heap);
        return;
    }
    enter_chunk(heap, mark.chunk);
    heap->next = mark.next;
}

void ggrt_heap_free(ggrt_context *run, ggrt_heap *heap) {
    while (heap->first) {
        ggrt_chunk *chunk = heap->first;
        heap->first = chunk->later;
        GGRT_RELEASE(run, chunk);
    }
    heap->current = NULL;
    heap->next = heap->end = NULL;
    heap->filled = 0;
}
