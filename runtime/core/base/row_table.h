/* Finds the rows of an array by their hashes. */
#ifndef GGRT_ROW_TABLE_H
#define GGRT_ROW_TABLE_H

#include "ggrt/context.h"

GGRT_BEGIN_C

typedef struct ggrt_hashed_row {
    uint64_t hash;
    uint32_t first, next; /* 1 more than a row, or 0: this bucket's chain, and this row's link */
} ggrt_hashed_row;

/* All zero is empty. The owner releases `rows`. */
typedef struct ggrt_row_table {
    ggrt_hashed_row *rows;
    uint32_t count, buckets;
} ggrt_row_table;

/* Keeps the memory. */
static inline void ggrt_clear_rows(ggrt_row_table *table) {
    table->count = table->buckets = 0;
}

/* 1 more than the next row with this hash, or 0. `after` is the last answer, or at first 0. */
uint32_t ggrt_next_row(const ggrt_row_table *table, uint64_t hash, uint32_t after);

/* Adds the row `table->count`. */
bool ggrt_add_row(ggrt_context *run, ggrt_row_table *table, uint64_t hash);

GGRT_END_C

#endif
