#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* To ASan a chunk is one block, so it is told where each object ends, and a gap follows that. */
#ifdef GGC_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { CHUNK_SIZE = 256 << 10 };

struct ArenaChunk {
    ArenaChunk *next;
    alignas(max_align_t) char bytes[];
};

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        fputs("ggc: error: out of memory\n", stderr);
        exit(4);
    }
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > CHUNK_SIZE / 4) return add_chunk(arena, size);
    const size_t taken = (size + GAP + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (taken >= arena->left) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->left = CHUNK_SIZE;
        ASAN_POISON_MEMORY_REGION(arena->next, CHUNK_SIZE);
    }
    void *block = arena->next;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    arena->next += taken;
    arena->left -= taken;
    return block;
}

char *arena_text(Arena *arena, const char *bytes, size_t length) {
    char *text = arena_alloc(arena, length + 1);
    if (length) memcpy(text, bytes, length);
    return text;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(short_text, sizeof short_text, format, again);
    va_end(again);
    if (length < sizeof short_text) return arena_text(arena, short_text, length);
    char *text = arena_alloc(arena, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_rewind(Arena *arena, Arena earlier) {
    if (arena->chunks != earlier.chunks || arena->next == earlier.next) return;
    const size_t used = earlier.left - arena->left;
    ASAN_UNPOISON_MEMORY_REGION(earlier.next, used);
    memset(earlier.next, 0, used);
    ASAN_POISON_MEMORY_REGION(earlier.next, used);
    *arena = earlier;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
    *arena = (Arena){0};
}

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? 2 * count : 2;
    void *larger = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
