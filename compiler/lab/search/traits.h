/* What can be counted in any graph, whoever made it: types, joins, degrees and fields. */
#ifndef GGC_LAB_TRAITS_H
#define GGC_LAB_TRAITS_H

#include "base/table.h"
#include "lab/search/settings.h"

typedef struct GraphTrait {
    const char *name; /* "room -[path]-> key" */
    uint64_t hash, graphs, last_graph;
    size_t place;
} GraphTrait;

typedef struct Vocabulary {
    Arena *arena;
    const Words *cosmetic;
    Table by_hash;
    VEC(GraphTrait *) traits;
    uint64_t graphs;
} Vocabulary;

/* Adds those of the context's graph. A field is learned only from an example, so that examples
 * need not have the fields that a grammar keeps for itself. */
void learn_traits(Vocabulary *vocabulary, const ggrt_context *run, bool is_example);

/* Keeps the traits that most graphs have. */
void settle_vocabulary(Vocabulary *vocabulary);

/* `counts` has room for each trait. Several threads may call this at once. */
void count_traits(const Vocabulary *vocabulary, const ggrt_context *run, Arena *scratch,
                  double *counts);

#endif
