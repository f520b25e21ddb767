/* Pictures, which Graphviz draws. */
#ifndef GGC_GRAPHVIZ_H
#define GGC_GRAPHVIZ_H

#include <stdio.h>

#include "base/arena.h"
#include "cli/complain.h"
#include "cli/files.h"
#include "io/writer.h"

/* For the DOT. NULL, after a complaint, if it fails. */
FILE *open_temporary_file(void);

/* Draws the DOT in the file `dot`, and commits `output`. Complains if it fails. */
ggrt_exit run_graphviz(Arena *arena, const char *format, int dot, ggrt_output *output);

/* Complains, and returns true, unless the path ends in .svg, .png, .pdf or .dot. */
bool refuse_as_picture(const char *path);

typedef bool DotWriter(ggrt_writer *writer, const void *subject);

/* Writes the DOT, or its picture, as the path's extension says. The writer takes the allocator of
 * `run`. Complains if it fails. */
ggrt_exit save_picture(Arena *arena, const char *path, const ggrt_context *run, DotWriter *write,
                       const void *subject);

#endif
