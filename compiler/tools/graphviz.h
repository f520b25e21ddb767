/* Pictures, which Graphviz draws. */
#ifndef GGC_GRAPHVIZ_H
#define GGC_GRAPHVIZ_H

#include <stdio.h>

#include "base/arena.h"
#include "cli/complain.h"
#include "cli/files.h"

/* For the DOT. NULL, after a complaint, if it fails. */
FILE *open_temporary_file(void);

/* Draws the DOT in the file `dot`, and commits `output`. Complains if it fails. */
ggrt_exit run_graphviz(Arena *arena, const char *format, int dot, ggrt_output *output);

#endif
