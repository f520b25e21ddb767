/* The graphs that weights are fitted to. */
#ifndef GGC_LAB_EXAMPLES_H
#define GGC_LAB_EXAMPLES_H

#include "lab/search/traits.h"

typedef struct Examples {
    const char *folder;
    Words files;
    uint64_t digest;
    uint64_t fitted, held_out;
    Vocabulary vocabulary;
    Average *to_fit, *to_test; /* by trait; the same if too few are there to hold any out */
} Examples;

/* The vocabulary also has the traits of some of the variant's graphs. Complains if it fails. */
ggrt_exit read_examples(Lab *lab, const char *folder, const Variant *variant, Examples *examples);

#endif
