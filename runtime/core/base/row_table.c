#include "core/base/row_table.h"

static ggrt_hashed_row *bucket_of_hash(const ggrt_row_table *table, uint64_t hash) {
    return &table->rows[hash & (table->buckets - 1)];
}

uint32_t ggrt_next_row(const ggrt_row_table *table, uint64_t hash, uint32_t after) {
    if (!table->count) return 0;
    uint32_t found = after ? table->rows[after - 1].next : bucket_of_hash(table, hash)->first;
    while (found && table->rows[found - 1].hash != hash) found = table->rows[found - 1].next;
    return found;
}

static void chain_row(ggrt_row_table *table, uint32_t row) {
    ggrt_hashed_row *bucket = bucket_of_hash(table, table->rows[row].hash);
    table->rows[row].next = bucket->first;
    bucket->first = row + 1;
}

bool ggrt_add_row(ggrt_context *run, ggrt_row_table *table, uint64_t hash) {
    if (table->count == table->buckets) {
        const uint32_t buckets = table->buckets ? 2 * table->buckets : 16;
        if (!GGRT_FIT(run, table->rows, buckets)) return false;
        table->buckets = buckets;
        for (uint32_t row = 0; row < buckets; row++) table->rows[row].first = 0;
        for (uint32_t row = 0; row < table->count; row++) chain_row(table, row);
    }
    table->rows[table->count].hash = hash;
    chain_row(table, table->count++);
    return true;
}
