#include "core/base/catalog.h"

bool ggrt_catalog_enter(ggrt_context *run, ggrt_catalog *catalog, const void *key,
                        uint32_t *number) {
    const size_t size = catalog->key_size;
    const uint64_t hash = ggrt_hash_bytes((const char *)key, size);
    for (uint32_t row = 0; (row = ggrt_next_row(&catalog->table, hash, row)) != 0;) {
        *number = row - 1;
        if (memcmp(ggrt_catalog_key(catalog, *number), key, size) == 0) return true;
    }
    *number = ggrt_catalog_size(catalog);
    if (!GGRT_GROW(run, catalog->keys, catalog->capacity, (*number + 1) * size)) return false;
    memcpy(catalog->keys + *number * size, key, size);
    return ggrt_add_row(run, &catalog->table, hash);
}

void ggrt_free_catalog(ggrt_context *run, ggrt_catalog *catalog) {
    GGRT_RELEASE(run, catalog->table.rows);
    GGRT_RELEASE(run, catalog->keys);
    memset(catalog, 0, sizeof *catalog);
}
