/* A context's memory: blocks counted against its budget, and heaps that values are cut from. */
#ifndef GGRT_MEMORY_H
#define GGRT_MEMORY_H

#include "value.h"

GGRT_BEGIN_C

typedef struct ggrt_memory {
    void *(*reallocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
    uint64_t used, limit;
} ggrt_memory;

/* The cause of the problem that passing the budget raises. */
extern const char ggrt_over_budget[];

/* Makes room for `count` items in the array whose pointer is at `array`, keeping its contents.
 * The block remembers its size, so this is cheap when there is room, and never shrinks it.
 * On failure it raises GGRT_LIMIT or GGRT_NO_MEMORY and leaves the array as it was. */
bool ggrt_fit(ggrt_context *run, void *array, size_t count, size_t item_size);
#define GGRT_FIT(run, pointer, count) ggrt_fit(run, (void *)&(pointer), count, sizeof *(pointer))

/* ggrt_fit, with every item from `kept` on set to zero. */
bool ggrt_fit_zeroed(ggrt_context *run, void *array, size_t kept, size_t count, size_t item_size);
#define GGRT_EXTEND(run, pointer, kept, count)                                                     \
    ggrt_fit_zeroed(run, (void *)&(pointer), kept, count, sizeof *(pointer))
#define GGRT_ZEROED(run, pointer, count) GGRT_EXTEND(run, pointer, 0, count)

/* ggrt_fit, with room to spare, for an array that is appended to; updates `capacity`. */
bool ggrt_grow(ggrt_context *run, void *array, size_t *capacity, size_t count, size_t item_size);
#define GGRT_GROW(run, pointer, capacity, count)                                                   \
    ((count) <= (capacity) ||                                                                      \
     ggrt_grow(run, (void *)&(pointer), &(capacity), count, sizeof *(pointer)))

/* Frees an array from ggrt_fit or ggrt_grow, if there is one, and sets its pointer to NULL. */
void ggrt_release(ggrt_context *run, void *array);
#define GGRT_RELEASE(run, pointer) ggrt_release(run, (void *)&(pointer))

/* Followed directly by `size` bytes for objects. */
typedef struct ggrt_chunk {
    struct ggrt_chunk *later;
    size_t size;
    uint64_t filled; /* the heap's, while this is its current chunk */
} ggrt_chunk;

/* A bump allocator over a chain of chunks, which are kept for reuse. All zero is an empty heap. */
typedef struct ggrt_heap {
    char *next, *end;
    ggrt_chunk *first, *current;
    size_t filled;  /* bytes of objects in the chunks before `current` */
    uint32_t flags; /* given to each object made here: 0 or GGRT_FIXED */
    bool is_second; /* of the two that collections swap; a run starts on the first */
} ggrt_heap;

typedef struct ggrt_heap_mark {
    char *next;
    ggrt_chunk *chunk;
} ggrt_heap_mark;

/* Forgets every object; the chunks stay. */
void ggrt_heap_clear(ggrt_heap *heap);
void ggrt_heap_free(ggrt_context *run, ggrt_heap *heap);

/* Values are made on `run->heap`, so another heap is filled by swapping it in, and out again. */
static inline void ggrt_swap_heaps(ggrt_heap *a, ggrt_heap *b) {
    const ggrt_heap first = *a;
    *a = *b;
    *b = first;
}

/* The bytes that its objects take. */
static inline size_t ggrt_heap_used(const ggrt_heap *heap) {
    if (!heap->current) return 0;
    return heap->filled + (size_t)(heap->next - (const char *)(heap->current + 1));
}

static inline ggrt_heap_mark ggrt_heap_here(const ggrt_heap *heap) {
    ggrt_heap_mark mark = {heap->next, heap->current};
    return mark;
}

void ggrt_heap_rewind_chunks(ggrt_heap *heap, ggrt_heap_mark mark);

/* Forgets the objects made since the mark. */
static inline void ggrt_heap_rewind(ggrt_heap *heap, ggrt_heap_mark mark) {
    if (GGRT_LIKELY(mark.chunk == heap->current))
        heap->next = mark.next;
    else
        ggrt_heap_rewind_chunks(heap, mark);
}

/* Text that grows. After a failure to grow, the context holds the problem and the text is short. */
typedef struct ggrt_buffer {
    char *bytes;
    size_t length, capacity;
} ggrt_buffer;

/* Room for `size` more bytes at `buffer->bytes + buffer->length`, or NULL. */
static inline char *ggrt_buffer_room(ggrt_context *run, ggrt_buffer *buffer, size_t size) {
    if (!GGRT_GROW(run, buffer->bytes, buffer->capacity, buffer->length + size + 1)) return NULL;
    return buffer->bytes + buffer->length;
}

static inline void ggrt_buffer_add(ggrt_context *run, ggrt_buffer *buffer, const char *bytes,
                                   size_t length) {
    char *room = ggrt_buffer_room(run, buffer, length);
    if (!room) return;
    memcpy(room, bytes, length);
    buffer->length += length;
}

GGRT_END_C

#endif
