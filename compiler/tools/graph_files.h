/* For the commands that take graph files, which may have a graph on each line. */
#ifndef GGC_GRAPH_FILES_H
#define GGC_GRAPH_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include "ggrt/grammar.h"

/* A grammar with no rules, whose graph is its input. */
extern const ggrt_grammar IDLE_GRAMMAR;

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
