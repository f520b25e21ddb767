/* What `ggc qc` finds out about one level, and the ways of telling it. */
#ifndef GGC_FINDINGS_H
#define GGC_FINDINGS_H

#include "base/arena.h"
#include "cli/options.h"
#include "play/solver.h"

typedef VEC(uint32_t) Numbers;

typedef struct LockFindings {
    ggrt_level_lock lock;
    ggrt_answer needed;
    ggrt_lock_verdict verdict;
    Numbers doors;  /* moves */
    Numbers keys;   /* the places at which the player comes to hold it */
    Numbers bypass; /* a walk, for GGRT_LOCK_BYPASSED */
} LockFindings;

typedef struct Findings {
    Arena *arena;
    ggrt_context *run;
    const ggrt_level *level;
    const char **names; /* by place, for people; each differs from the others */
    uint32_t starts, wins;
    bool is_rejected; /* by a gate, whatever the solver finds */

    ggrt_answer winnable, trap_free;
    const ggrt_solution *solution; /* or NULL */
    const ggrt_trap_found *trap;   /* or NULL */
    VEC(LockFindings) locks;       /* by the solver's numbers */
    Numbers lock_order;
    uint32_t depth;
    Numbers unreachable; /* places */
    Numbers never_open;  /* moves from places that can be reached */
    size_t undecided;    /* places and moves of which that is unknown */
} Findings;

/* Finds whether the context's graph is winnable and free of traps; then all the rest. Each returns
 * false, with the context's problem raised, if it fails. */
bool find_verdict(Arena *arena, ggrt_context *run, Findings *findings);
bool find_details(Findings *findings);

/* After one of those has failed. */
ggrt_exit complain_of_level(const ggrt_context *run, const char *title);

bool level_passes(const Findings *findings);

/* A node's "v" in a graph file. */
ggrt_value node_name_in_file(const Findings *findings, uint32_t place);

/* A value as people read it, on one line. */
const char *plain_text(Arena *arena, ggrt_value value);

/* "key pair_1", "flag lever" or "evidence 3". */
const char *lock_title(Arena *arena, const ggrt_level_lock *lock);

void print_in_words(const Findings *findings, const char *title);
void print_verdict_line(const Findings *findings, const char *title);

/* `seed` is NULL for a graph from a file. */
void print_as_json(const Findings *findings, const uint64_t *seed);
void print_failure_as_json(const uint64_t *seed);

typedef enum Subject { DRAW_EITHER, DRAW_SOLUTION, DRAW_TRAP } Subject;

/* Replaces the file with a picture. Complains if it fails. */
ggrt_exit draw_findings(const Findings *findings, Subject subject, const char *path);

#endif
