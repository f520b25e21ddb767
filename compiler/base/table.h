/* A hash table from bytes to pointers, in an arena. It cannot be walked, so its order never shows
 * in ggc's output. */
#ifndef GGC_TABLE_H
#define GGC_TABLE_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct TableEntry TableEntry;

/* All zero is empty. */
typedef struct Table {
    TableEntry **chains;
    size_t count, capacity;
} Table;

/* NULL if the key is absent. */
void *table_find(const Table *table, const void *key, size_t length);

/* Where the key's value is kept; a new key is copied and has the value NULL. */
void **table_slot(Arena *arena, Table *table, const void *key, size_t length);

/* The same, for keys that are C strings. */
void *table_find_name(const Table *table, const char *name);
void **table_name_slot(Arena *arena, Table *table, const char *name);

/* For a table that is a set: adds the key, and returns whether it is new. */
bool table_add(Arena *arena, Table *table, const void *key, size_t length);
bool table_add_name(Arena *arena, Table *table, const char *name);

/* For a table of numbers: the name's, which is 0 at first and never moves. */
size_t *table_number(Arena *arena, Table *table, const char *name);

#endif
