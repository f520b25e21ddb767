/* What the sections in this folder hand on to later ones. */
#ifndef GGC_LAB_PROPOSALS_H
#define GGC_LAB_PROPOSALS_H

#include "lab/search/settings.h"

/* Levels of one origin, for a blind review. */
typedef struct LevelSource {
    const char *name;
    const Variant *variant;
    VEC(ShownLevel) levels; /* if `listed`; else any seed of the corpus will do */
    bool listed;
} LevelSource;

typedef struct Learned {
    const Variant *variant;
    VEC(size_t) weights; /* places among the parameters */
    /* Once the fit has run: */
    ggrt_value *params;
    uint64_t trials;
    double misfit_before, misfit_after;
} Learned;

typedef struct Proposals {
    Learned *learned; /* NULL if the study fits nothing */
    VEC(LevelSource) sources;
} Proposals;

static inline Proposals *proposals_of(Lab *lab) {
    if (!lab->proposals) lab->proposals = ARENA_NEW(lab->arena, Proposals);
    return lab->proposals;
}

#endif
