/* An allocator over one buffer of the host's.
 *
 * Callers know the sizes of their blocks, so only gaps have headers. A context holds some dozens of
 * blocks, so a list of the gaps in order of address is quick enough, and lets neighbours merge. */
#include "ggrt/context.h"

typedef struct ggrt_gap {
    struct ggrt_gap *next;
    size_t size;
} ggrt_gap;

/* Every block is a multiple of this, which is room for a gap. */
enum { GGRT_GRAIN = 16 };

static size_t in_whole_grains(size_t size) {
    return (size + GGRT_GRAIN - 1) / GGRT_GRAIN * GGRT_GRAIN;
}

/* Puts a gap, unless it is empty, into the list at `link`. Returns the link after it. */
static ggrt_gap **insert_gap(ggrt_gap **link, char *start, const char *end) {
    if (start == end) return link;
    ggrt_gap *gap = (ggrt_gap *)(void *)start;
    gap->next = *link;
    gap->size = (size_t)(end - start);
    *link = gap;
    return &gap->next;
}

/* From the smallest gap that is large enough. */
static void *take_from_gaps(ggrt_gap **gaps, size_t size) {
    ggrt_gap **best = NULL;
    for (ggrt_gap **link = gaps; *link; link = &(*link)->next)
        if ((*link)->size >= size && (!best || (*link)->size < (*best)->size)) best = link;
    if (!best) return NULL;
    char *block = (char *)*best, *end = block + (*best)->size;
    *best = (*best)->next;
    insert_gap(best, block + size, end);
    return block;
}

/* Resizes a block within the gaps beside it, or returns NULL if they are too small. */
static void *resize_among_gaps(ggrt_gap **gaps, char *block, size_t old_size, size_t new_size) {
    ggrt_gap **link = gaps;
    while (*link && (char *)*link + (*link)->size < block) link = &(*link)->next;
    char *start = block, *end = block + old_size;
    ggrt_gap *beyond = *link;
    if (beyond && (char *)beyond < block) {
        start = (char *)beyond;
        beyond = beyond->next;
    }
    if ((char *)beyond == end) {
        end += beyond->size;
        beyond = beyond->next;
    }
    if ((size_t)(end - start) < new_size) return NULL;
    *link = beyond;
    char *moved = new_size && (size_t)(end - block) >= new_size ? block : start;
    if (new_size && moved != block) memmove(moved, block, old_size);
    insert_gap(insert_gap(link, start, moved), moved + new_size, end);
    return moved;
}

static void *reallocate_in_buffer(void *user, void *block, size_t old_size, size_t new_size) {
    ggrt_gap **gaps = (ggrt_gap **)user;
    if (new_size > SIZE_MAX - GGRT_GRAIN) return NULL;
    old_size = in_whole_grains(old_size);
    new_size = in_whole_grains(new_size);
    if (!block) return take_from_gaps(gaps, new_size);
    void *moved = resize_among_gaps(gaps, (char *)block, old_size, new_size);
    if (moved) return new_size ? moved : NULL;
    moved = take_from_gaps(gaps, new_size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size);
    resize_among_gaps(gaps, (char *)block, old_size, 0);
    return moved;
}

ggrt_context *ggrt_new_in_buffer(const ggrt_grammar *grammar, void *buffer, size_t size) {
    const size_t skipped = (size_t)(0 - (uintptr_t)buffer) % GGRT_GRAIN;
    if (!buffer || size < skipped + GGRT_GRAIN) return NULL;
    char *start = (char *)buffer + skipped;
    size = (size - skipped) / GGRT_GRAIN * GGRT_GRAIN;
    /* The first grain holds the head of the list. */
    ggrt_gap **gaps = (ggrt_gap **)(void *)start;
    *gaps = NULL;
    insert_gap(gaps, start + GGRT_GRAIN, start + size);
    const ggrt_options options = {reallocate_in_buffer, (void *)gaps, 0, 0};
    ggrt_context *run = ggrt_new(grammar, &options);
    if (run) run->user = NULL;
    return run;
}
