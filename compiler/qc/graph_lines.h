/* Files with a graph on each line, as `ggc run -n` writes. */
#ifndef GGC_GRAPH_LINES_H
#define GGC_GRAPH_LINES_H

#include <stdbool.h>
#include <stddef.h>

#define JSON_BLANKS " \t\r\n"

char *after_mark_and_blanks(char *text);
bool holds_several_graphs(char *text);

/* Set `rest` and `end`; the others describe the last line that was found. */
typedef struct GraphLines {
    char *rest, *end, *text;
    size_t length, number;
} GraphLines;

/* Skips empty lines. */
bool next_graph_line(GraphLines *lines);

#endif
