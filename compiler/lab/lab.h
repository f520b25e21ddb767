/* A study with its folder and threads, and the sections that can be added to its results. */
#ifndef GGC_LAB_H
#define GGC_LAB_H

#include "base/json.h"
#include "lab/trial.h"

/* A level that the report can draw. */
typedef struct ShownLevel {
    const Variant *variant;
    const ggrt_value *params;
    uint64_t seed;
} ShownLevel;

typedef struct Lab {
    Arena *arena;
    Study study;
    Pool pool;
    const char *folder;
    uint64_t shard, shards; /* from 1; both are 1 for a whole study */
    bool fresh;             /* the folder's earlier results may go */
    int lock;               /* the descriptor that keeps other runs out of the folder, or 0 */
    Json summary;           /* inside its outermost record */
    Json timings; /* inside the summary's `timings`, the one place for what varies between runs */
    VEC(ShownLevel) levels;
    Table level_numbers;      /* from 1, by ShownLevel */
    VEC(ShownLevel) failures; /* the first of each class, but for limits, which are slow to reach */
    struct Proposals *proposals; /* what the sections in search/ share */
    Words misses; /* a line for each threshold or the like that is not met; any makes the exit 3 */
} Lab;

/* A part of summary.json, listed in extensions.def. Shards leave these out, and merging adds them.
 */
typedef struct LabSection {
    const char *key; /* in the study's file, which need not have it */
    /* Before any seed is run: checks the key's value, or `none`, and makes a plan. */
    ggrt_exit (*prepare)(Lab *lab, ggrt_value value, void **plan);
    /* After the corpus: adds whatever members it likes to `lab->summary`. */
    ggrt_exit (*run)(Lab *lab, void *plan);
} LabSection;

bool is_section(const char *key);

/* Opens the study and the pool. Close the lab either way. */
ggrt_exit open_lab(Arena *arena, const StudyRequest *request, size_t jobs, bool quiet, Lab *lab);
void close_lab(Lab *lab);

/* Starts `summary` and `timings` afresh. */
void begin_summary(Lab *lab);

/* The number by which the page's `levelView` finds the level. `params` must last, or be NULL. */
size_t show_level(Lab *lab, const Variant *variant, const ggrt_value *params, uint64_t seed);

/* The worker's last trial, which was admitted, as the page's `drawLevel` takes it. */
void write_level(Json *json, const Worker *worker);

/* A comma and a field of a CSV file. */
void add_csv_text(Out *out, const char *text);

/* The member `measures`. */
void write_trial_measures(Json *json, const LabGrammar *grammar, const Trial *trial);

/* Opens the study that made a folder, and goes to the working folder that it had. `lab->folder` is
 * then absolute. Close the lab either way. */
ggrt_exit reopen_lab(Arena *arena, const char *folder, size_t jobs, bool quiet, Lab *lab);

/* Runs whatever seeds `lab->folder` lacks, then every section, and writes all the results. */
ggrt_exit conduct_study(Lab *lab);

#endif
