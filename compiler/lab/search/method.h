/* Ways to propose levels, which all face the same gates and are scored alike. */
#ifndef GGC_LAB_METHOD_H
#define GGC_LAB_METHOD_H

#include "lab/search/goals.h"

#define NO_CELL UINT32_MAX

typedef struct Candidate {
    uint64_t seed;
    const ggrt_value *params;
    TrialOutcome outcome;
    size_t unmet; /* its first failed gate; their count if there is none */
    bool raw, feasible;
    uint64_t retries, repairs, nanoseconds;
    uint64_t shape, exact; /* hashes, without cosmetic fields */
    uint32_t cell;
    double *figures; /* the objectives, then the descriptors */
} Candidate;

typedef VEC(const Candidate *) Candidates;

typedef enum Proposing { SAME_PARAMS, RANDOM_PARAMS, EVOLVED_PARAMS } Proposing;

typedef struct Method {
    const char *name;
    Proposing proposing;
    const ggrt_value *params;
    uint64_t budget;
    bool is_control; /* only its cells, and its front, are of interest */

    VEC(Candidate) tried;     /* all, unless it is the control */
    const Candidate **elites; /* by cell, or NULL */
    VEC(uint32_t) filled;     /* cells, in the order found */
    Candidates front;
    VEC(uint32_t) progress; /* cells filled, at even steps through the budget */
} Method;

void run_method(Lab *lab, const Goals *goals, Method *method);

/* Whether `a` is at least as good as `b` in every objective. */
bool is_no_worse(const Goals *goals, const Candidate *a, const Candidate *b);

/* By the first objective, then the next. */
bool is_preferred(const Goals *goals, const Candidate *a, const Candidate *b);

/* Feasible candidates that are isomorphic to an earlier one, but for cosmetic fields. */
uint64_t count_repeated_levels(Lab *lab, const Goals *goals, const Method *method);

#endif
