/* Reads a graph file. */
#ifndef GGRT_GRAPH_READER_H
#define GGRT_GRAPH_READER_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* From 1; columns count code points. */
typedef struct ggrt_position {
    size_t line, column;
} ggrt_position;

/* Makes the text's graph the input of every later run. The text is not needed afterwards.
 * On failure the input stays as it was, ggrt_error says why, and `position` where. */
ggrt_status ggrt_read_graph(ggrt_context *run, const char *text, size_t length,
                            ggrt_position *position);

GGRT_END_C

#endif
