/* The `main` of the program that `ggc bench` builds. Only that program has counters. */
#ifndef GGRT_PROFILE_H
#define GGRT_PROFILE_H

#include "grammar.h"

GGRT_BEGIN_C

/* `examined` counts the elements that matchers have tried, and `firings` the steps of each rule,
 * stage by stage; both for the calling thread. The first argument is "--json" or "--text". */
int ggrt_profile_main(const ggrt_grammar *grammar, int argc, char **argv, uint64_t *examined,
                      uint64_t *firings);

GGRT_END_C

#endif
