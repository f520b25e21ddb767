/* Finds the weights under which a grammar's graphs have, on average, the traits of the examples. */
#ifndef GGC_LAB_FITTING_H
#define GGC_LAB_FITTING_H

#include "lab/search/examples.h"
#include "lab/search/proposals.h"

enum { FITTING_ROUNDS = 12, MOST_WEIGHTS = 64 };

/* One bit for each of the `learned->weights`. */
typedef uint64_t WeightSet;

typedef struct Fitting {
    Lab *lab;
    Learned *learned;
    Examples examples;
    uint64_t batch; /* seeds for each set of weights that is tried */

    VEC(WeightSet) ratios;   /* within each, only the ratios matter; a set of one has no effect */
    Average *before, *after; /* the traits under the first and the last weights, on fresh seeds */
} Fitting;

/* Whether the grammar takes a value with a fraction for this parameter, as it would not a count. */
bool takes_fractions(Lab *lab, const Variant *variant, size_t param);

/* Fills in the rest of `fitting` and of `fitting->learned`. False if the grammar admits too few
 * seeds. */
bool fit_weights(Fitting *fitting);

/* The difference of a trait's means, in deviations. */
double trait_gap(const Average *made, const Average *wanted);

#endif
