/* Sorts any number of entries in a fixed amount of memory, through a nameless file. */
#ifndef GGC_LAB_SORTER_H
#define GGC_LAB_SORTER_H

#include "lab/lab.h"

typedef struct SortEntry {
    uint64_t words[3]; /* compared in turn */
} SortEntry;

/* A sorted stretch of the file, and its part of the memory. */
typedef struct SortRun {
    uint64_t at, end;
    SortEntry *buffer, *next, *last;
} SortRun;

/* Ready once `lab` is set. A full disk ends ggc, with a complaint: the rows are safe. */
typedef struct Sorter {
    const Lab *lab;
    Arena arena;
    SortEntry *entries;
    size_t count;
    int file;
    uint64_t spilled;
    SortRun *runs; /* a heap, once reading has begun */
    size_t run_count, share;
} Sorter;

void sorter_add(Sorter *sorter, uint64_t first, uint64_t second, uint64_t third);

/* The least entry that is left, or NULL. Nothing may be added after the first call. */
const SortEntry *sorter_peek(Sorter *sorter);
SortEntry sorter_take(Sorter *sorter);

void close_sorter(Sorter *sorter);

#endif
