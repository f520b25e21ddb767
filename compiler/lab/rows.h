/* A folder of results, and the trials that it holds.
 *
 * Note [Rows]. A study's trials are numbered, variant by variant. A folder holds one stretch of
 * them in rows.bin, in order, each with a checksum. So a run that was killed goes on after its last
 * whole row, and merging joins files. Every figure is worked out from the rows alone, in that
 * order, so none depends on threads, shards or interruptions. */
#ifndef GGC_LAB_ROWS_H
#define GGC_LAB_ROWS_H

#include <stdio.h>

#include "lab/lab.h"

#define ROWS_FILE "rows.bin"
#define RUN_FILE "run.json"

/* The first trial of a shard, from 1; `shards + 1` gives the end of the last. */
uint64_t shard_start(const Study *study, uint64_t shard, uint64_t shards);

typedef struct RowPlace {
    size_t variant, partition;
    uint64_t seed;
} RowPlace;

RowPlace place_of_row(const Study *study, uint64_t index);

typedef struct RowReader {
    const Study *study;
    const char *path;
    FILE *file;
    uint64_t next, end; /* trials */
    uint64_t offset;    /* of the next row in the file */
    /* Of the last row that was read. */
    uint64_t index;
    RowPlace place;
    const Variant *variant;
    Trial trial;
    Arena scratch, empty_scratch;
} RowReader;

/* A file that cannot be read has no rows. */
RowReader open_rows(const Study *study, const char *folder, uint64_t shard, uint64_t shards);
/* False at the end, or at a row that is not whole. */
bool read_row(RowReader *reader);
/* Returns whether it read them all. */
bool close_rows(RowReader *reader);

/* Runs the trials that the folder lacks. */
ggrt_exit complete_rows(Lab *lab);

/* ---- folder.c ------------------------------------------------------------------------------- */

const char *path_in_folder(const Lab *lab, const char *name);

/* Bad usage: the folder `holds` what only --fresh may replace. */
ggrt_exit refuse_folder(const Lab *lab, const char *holds);

/* Makes the folder this run's own, unless it holds the results of another or is in use. */
ggrt_exit claim_folder(Lab *lab);

/* What run.json says. */
typedef struct RunRecord {
    const char *folder;
    const char *grammars, *trials; /* digests */
    const char *working_folder;
    uint64_t shard, shards;
    StudyRequest request;
} RunRecord;

ggrt_exit read_run_record(Arena *arena, const char *folder, RunRecord *record);

/* "another grammar" or "another study", or NULL if both have the same trials. */
const char *difference_of_runs(const RunRecord *a, const RunRecord *b);

/* A file of results is written under another name, which the next run would use again, so that
 * being killed leaves no litter. Each complains if it fails. */
FILE *begin_result(const Lab *lab, const char *name);
bool finish_result(const Lab *lab, const char *name, FILE *file);
bool write_result(const Lab *lab, const char *name, const Out *text);

/* ---- merge.c -------------------------------------------------------------------------------- */

/* Opens the lab, and gives `output` the rows of all the folders. */
ggrt_exit merge_folders(Arena *arena, Words folders, const char *output, size_t jobs, bool quiet,
                        bool fresh, Lab *lab);

#endif
