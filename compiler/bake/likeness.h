/* Finds near-duplicates. The likeness of two candidates is the share of their features that both
 * have: pairs of neighbouring words, or a plan's props in their zones. */
#ifndef GGC_BAKE_LIKENESS_H
#define GGC_BAKE_LIKENESS_H

#include "bake/bakery.h"
#include "bake/prose.h"

typedef struct Specimen {
    const char *name;   /* for messages */
    const char *family; /* those of one family are not compared */
    VEC(struct Feature *) features;
    size_t visit; /* the last search that met it */
} Specimen;

/* All zero is empty. */
typedef struct Corpus {
    Table features;
    size_t visits;
} Corpus;

/* `prose` is that of the value's text, if it has one. */
Specimen *specimen_of(Arena *arena, Corpus *corpus, ggrt_value value, Prose prose);
void add_specimen(Arena *arena, Specimen *specimen);

/* The one most like it, of those that were added and are at least `*likeness` alike; or NULL. */
const Specimen *nearest_specimen(Corpus *corpus, Specimen *specimen, double *likeness);

#endif
