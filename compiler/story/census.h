/* Sorts a script's variables by how the solver can follow them. */
#ifndef GGC_STORY_CENSUS_H
#define GGC_STORY_CENSUS_H

#include "story/script.h"

typedef enum Nature {
    NATURE_UNREAD,   /* by any way's condition */
    NATURE_FACT,     /* a flag that never goes back to its first value */
    NATURE_EVIDENCE, /* a sum, to which some facts each add once; at most one variable is this */
    NATURE_STATE     /* anything else */
} Nature;

typedef struct Entry {
    Nature nature;
    bool is_changed, is_awaited; /* the latter: a test of it fails at its first value */
    bool only_opens;             /* a fact that need not be thought to shut anything */
    double evidence;             /* what this fact adds */
    double least, most;          /* past these, no test will ever tell two values apart */
} Entry;

/* By variable. */
Entry *take_census(Arena *arena, const Script *script);

#endif
