#include "base/table.h"

#include <stdint.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Entries are chained, so that growing leaves only an array of pointers behind in the arena. */
struct TableEntry {
    TableEntry *next;
    void *value;
    uint32_t hash, length;
    char key[];
};

static uint32_t hash_of(const void *key, size_t length) {
    return (uint32_t)XXH64(key, length, 0);
}

static TableEntry *find_entry(const Table *table, const void *key, size_t length, uint32_t hash) {
    TableEntry *entry = table->count ? table->chains[hash & (table->capacity - 1)] : NULL;
    while (entry &&
           (entry->hash != hash || entry->length != length || memcmp(entry->key, key, length) != 0))
        entry = entry->next;
    return entry;
}

static void link_entry(Table *table, TableEntry *entry) {
    TableEntry **chain = &table->chains[entry->hash & (table->capacity - 1)];
    entry->next = *chain;
    *chain = entry;
}

static void enlarge(Arena *arena, Table *table) {
    const Table old = *table;
    table->capacity = old.capacity ? 4 * old.capacity : 8;
    table->chains = ARENA_ARRAY(arena, TableEntry *, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        for (TableEntry *entry = old.chains[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(table, entry);
        }
}

void *table_find(const Table *table, const void *key, size_t length) {
    const TableEntry *entry = find_entry(table, key, length, hash_of(key, length));
    return entry ? entry->value : NULL;
}

void **table_slot(Arena *arena, Table *table, const void *key, size_t length) {
    const uint32_t hash = hash_of(key, length);
    TableEntry *entry = find_entry(table, key, length, hash);
    if (entry) return &entry->value;
    if (table->count == table->capacity) enlarge(arena, table);
    entry = arena_alloc(arena, sizeof *entry + length);
    *entry = (TableEntry){.hash = hash, .length = (uint32_t)length};
    if (length) memcpy(entry->key, key, length);
    link_entry(table, entry);
    table->count++;
    return &entry->value;
}

void *table_find_name(const Table *table, const char *name) {
    return table_find(table, name, strlen(name));
}

void **table_name_slot(Arena *arena, Table *table, const char *name) {
    return table_slot(arena, table, name, strlen(name));
}

bool table_add(Arena *arena, Table *table, const void *key, size_t length) {
    void **slot = table_slot(arena, table, key, length);
    if (*slot) return false;
    *slot = table;
    return true;
}

bool table_add_name(Arena *arena, Table *table, const char *name) {
    return table_add(arena, table, name, strlen(name));
}

size_t *table_number(Arena *arena, Table *table, const char *name) {
    void **slot = table_name_slot(arena, table, name);
    if (!*slot) *slot = ARENA_NEW(arena, size_t);
    return *slot;
}
