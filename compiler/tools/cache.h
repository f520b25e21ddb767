/* Programs that were built before, under $XDG_CACHE_HOME/ggc or ~/.cache/ggc.
 *
 * An entry is named by a digest of all that went into it and is put in place by a rename, so any
 * number of ggcs can share the cache without a lock. */
#ifndef GGC_CACHE_H
#define GGC_CACHE_H

#include "base/arena.h"
#include "cli/complain.h"

/* Finds or builds the program for some generated C. Complains if it fails. */
ggrt_exit cached_program(Arena *arena, const char *code, const char **program);

#endif
