/* Numbers the distinct keys of one size, in the order in which they are first seen. */
#ifndef GGRT_CATALOG_H
#define GGRT_CATALOG_H

#include "core/base/row_table.h"

GGRT_BEGIN_C

/* All zero is empty. */
typedef struct ggrt_catalog {
    ggrt_row_table table;
    char *keys;
    size_t key_size, capacity;
} ggrt_catalog;

/* Empties it, and keeps the memory. */
static inline void ggrt_start_catalog(ggrt_catalog *catalog, size_t key_size) {
    ggrt_clear_rows(&catalog->table);
    catalog->key_size = key_size;
}

static inline uint32_t ggrt_catalog_size(const ggrt_catalog *catalog) {
    return catalog->table.count;
}

static inline const void *ggrt_catalog_key(const ggrt_catalog *catalog, uint32_t number) {
    return catalog->keys + number * catalog->key_size;
}

/* Gives the key's number, which is the catalog's former size if it is new. */
bool ggrt_catalog_enter(ggrt_context *run, ggrt_catalog *catalog, const void *key,
                        uint32_t *number);

void ggrt_free_catalog(ggrt_context *run, ggrt_catalog *catalog);

GGRT_END_C

#endif
