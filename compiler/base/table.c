#include "base/table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct TableEntry {
    const char *key;
    size_t length;
    uint64_t hash;
    void *value;
};

static TableEntry *probe(const Table *table, const void *key, size_t length, uint64_t hash) {
    for (size_t i = (size_t)hash;; i++) {
        TableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->length == length && !memcmp(entry->key, key, length)))
            return entry;
    }
}

static void enlarge(Arena *arena, Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->entries = ARENA_ARRAY(arena, TableEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const TableEntry *entry = &old.entries[i];
        if (entry->key) *probe(table, entry->key, entry->length, entry->hash) = *entry;
    }
}

void *table_find(const Table *table, const void *key, size_t length) {
    return table->count ? probe(table, key, length, XXH64(key, length, 0))->value : NULL;
}

void **table_slot(Arena *arena, Table *table, const void *key, size_t length) {
    if (2 * table->count >= table->capacity) enlarge(arena, table);
    uint64_t hash = XXH64(key, length, 0);
    TableEntry *entry = probe(table, key, length, hash);
    if (!entry->key) {
        *entry = (TableEntry){arena_text(arena, key, length), length, hash, NULL};
        table->count++;
    }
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
