/* Blocks from the host's allocator, counted against the run's budget. */
#include "ggrt/context.h"

/* Each block starts with its size. Sixteen bytes keep the allocator's alignment. */
enum { HEADER_SIZE = 16 };

const char ggrt_over_budget[] = "the run passed its memory limit of $1 bytes";

static char *block_of(const void *array) {
    char *items;
    memcpy((void *)&items, array, sizeof items);
    return items ? items - HEADER_SIZE : NULL;
}

static size_t size_of(const char *block) {
    size_t size = 0;
    if (block) memcpy(&size, block, sizeof size);
    return size;
}

/* The most bytes of items that this block could hold within the budget. */
static size_t affordable(const ggrt_memory *memory, const char *block) {
    uint64_t taken = memory->used - size_of(block) + HEADER_SIZE;
    uint64_t left = memory->limit > taken ? memory->limit - taken : 0;
    return left < SIZE_MAX / 2 ? (size_t)left : SIZE_MAX / 2;
}

bool ggrt_fit(ggrt_context *run, void *array, size_t count, size_t item_size) {
    ggrt_memory *memory = &run->memory;
    char *block = block_of(array);
    size_t old_size = size_of(block);
    if (block && !ggrt_multiply_high(count, item_size) &&
        (uint64_t)count * item_size <= old_size - HEADER_SIZE)
        return true;
    if (count > affordable(memory, block) / item_size) {
        ggrt_raise(run, GGRT_LIMIT, 0, ggrt_over_budget, ggrt_number((double)memory->limit),
                   ggrt_none());
        return false;
    }
    size_t size = HEADER_SIZE + count * item_size;
    block = (char *)memory->reallocate(memory->user, block, old_size, size);
    if (!block) {
        ggrt_raise(run, GGRT_NO_MEMORY, 0, "out of memory: could not allocate $1 bytes",
                   ggrt_number((double)size), ggrt_none());
        return false;
    }
    memory->used += size - old_size;
    memcpy(block, &size, sizeof size);
    char *items = block + HEADER_SIZE;
    memcpy(array, (const void *)&items, sizeof items);
    return true;
}

bool ggrt_fit_zeroed(ggrt_context *run, void *array, size_t kept, size_t count, size_t item_size) {
    if (!ggrt_fit(run, array, count, item_size)) return false;
    memset(block_of(array) + HEADER_SIZE + kept * item_size, 0, (count - kept) * item_size);
    return true;
}

bool ggrt_grow(ggrt_context *run, void *array, size_t *capacity, size_t count, size_t item_size) {
    size_t spare = count + 16;
    size_t most = affordable(&run->memory, block_of(array)) / item_size;
    /* Near the budget, leave most of what remains to the other arrays. */
    size_t allowed = most > count ? (most - count) / 4 : 0;
    count += spare < allowed ? spare : allowed;
    if (!ggrt_fit(run, array, count, item_size)) return false;
    *capacity = count;
    return true;
}

void ggrt_release(ggrt_context *run, void *array) {
    char *block = block_of(array), *nothing = NULL;
    if (!block) return;
    size_t size = size_of(block);
    run->memory.used -= size;
    run->memory.reallocate(run->memory.user, block, size, 0);
    memcpy(array, (const void *)&nothing, sizeof nothing);
}
