/* The `main` of the program that `ggc bench` builds. Only that program has counters. */
#ifndef GGRT_PROFILE_H
#define GGRT_PROFILE_H

#include "grammar.h"

GGRT_BEGIN_C

typedef const struct ggrt_map *ggrt_map_maker(ggrt_context *run);

/* `examined` counts the elements that matchers have tried, and `firings` the steps of each rule,
 * stage by stage; both for the calling thread. The first argument is "--json" or "--text".
 * `make_map` is NULL if the grammar has no map. */
int ggrt_profile_main(const ggrt_grammar *grammar, ggrt_map_maker *make_map, int argc, char **argv,
                      uint64_t *examined, uint64_t *firings);

GGRT_END_C

#endif
