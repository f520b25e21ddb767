/* Programs that were built before, under $XDG_CACHE_HOME/ggc or ~/.cache/ggc.
 *
 * An entry is named by a digest of all that went into it and is put in place by a rename, so any
 * number of ggcs can share the cache without a lock. */
#ifndef GGC_CACHE_H
#define GGC_CACHE_H

#include "tools/toolchain.h"

/* Makes it if need be. Complains, and returns NULL, if it cannot. */
const char *cache_folder(Arena *arena);

/* Whether the cache has the file. If so, it counts as just used. */
bool cache_has(const char *path);

/* Finds or builds the binary for some generated C. Complains if it fails. */
ggrt_exit cached_binary(Arena *arena, Binary binary, const char *code, const char **path);

#endif
