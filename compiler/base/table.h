/* A hash table from bytes to pointers, in an arena. It cannot be walked, so its order never shows
 * in ggc's output. */
#ifndef GGC_TABLE_H
#define GGC_TABLE_H

#include "base/arena.h"

typedef struct TableEntry TableEntry;

/* All zero is empty. */
typedef struct Table {
    TableEntry *entries;
    size_t count, capacity;
} Table;

/* NULL if the key is absent. */
void *table_find(const Table *table, const void *key, size_t length);

/* Where the key's value is kept, until the next call; a new key is copied and has the value NULL.
 */
void **table_slot(Arena *arena, Table *table, const void *key, size_t length);

/* The same, for keys that are C strings. */
void *table_find_name(const Table *table, const char *name);
void **table_name_slot(Arena *arena, Table *table, const char *name);

#endif
