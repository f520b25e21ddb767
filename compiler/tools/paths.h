/* The files that a command reads and writes. */
#ifndef GGC_PATHS_H
#define GGC_PATHS_H

#include "meaning/flat.h"

typedef VEC(const char *) Paths;

/* The main one first. The standard library is built in, so its files are not among them. */
Paths files_read(Arena *arena, const Grammar *grammar);

/* Whether writing one would replace the other. They need not exist yet. */
bool same_file(Arena *arena, const char *a, const char *b);

/* Complains, and returns true, if the file that `option` names is one of the sources. */
bool refuse_to_overwrite(Arena *arena, const char *option, const char *path, Paths sources);

#endif
