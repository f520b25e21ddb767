/* Dependency files for Make and Ninja. */
#ifndef GGC_DEPFILE_H
#define GGC_DEPFILE_H

#include "tools/paths.h"

/* Says that `targets` are made from `sources`, of which the first is the main one. Complains and
 * returns NULL if Make has no way to spell one of them. */
const char *depfile_text(Arena *arena, Paths targets, Paths sources);

#endif
