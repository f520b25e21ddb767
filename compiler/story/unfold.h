/* A script as a level for the solver, whose facts are never lost. Variables that can go back, such
 * as health, go into the places: there is one for each scene and values that play can give them. */
#ifndef GGC_STORY_UNFOLD_H
#define GGC_STORY_UNFOLD_H

#include "play/level.h"
#include "story/census.h"

/* What becomes of those variables. */
typedef enum Fidelity {
    FIDELITY_EXACT,
    FIDELITY_HOPEFUL, /* every test of them holds */
    FIDELITY_FROZEN   /* they keep their first values */
} Fidelity;

/* Neighbours in a scene that make one move, since between them they cover both sides of a test. */
typedef struct WaySpan {
    const Way *first, *last;
} WaySpan;

typedef struct Unfolding {
    ggrt_level level;
    VEC(const Scene *) scenes; /* by place */
    VEC(WaySpan) spans;        /* by move */
} Unfolding;

/* False if an exact level would be too large, or if `space` has a problem. A key's name is its
 * item's index. The caller frees the level in any case. */
bool unfold(Arena *arena, ggrt_context *space, const Script *script, const Entry *census,
            Fidelity fidelity, Unfolding *unfolding);

#endif
