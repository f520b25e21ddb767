/* Memory that lasts as long as one compilation. Running out of it ends the process. */
#ifndef GGC_ARENA_H
#define GGC_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct ArenaChunk ArenaChunk;

/* All zero is an empty arena. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *next;
    size_t left;
} Arena;

/* Zeroed. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* A copy with a 0 after it. */
char *arena_text(Arena *arena, const char *bytes, size_t length);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vformat(Arena *arena, const char *format,
                                                          va_list arguments);
/* Reuses what was allocated since `earlier` was copied, if it all lies in one chunk. */
void arena_rewind(Arena *arena, Arena earlier);
void arena_free(Arena *arena);

/* An array that grows in an arena. All zero is empty. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/* The item must not itself push to `vec`. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    ((vec).items =                                                                                 \
         vec_make_room(arena, (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),     \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

/* A loop in which `item` points to each item that `vec` had when it began. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here.
#define VEC_EACH(item, vec)                                                                        \
    for (__typeof__(*(vec).items) *item = (vec).items,                                             \
                                  *item##_end = item ? item + (vec).count : NULL;                  \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
