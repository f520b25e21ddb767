/* A story's text on a terminal, or in a pipe. */
#ifndef GGC_STORY_TERMINAL_H
#define GGC_STORY_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Terminal {
    size_t columns; /* 0 if lines are not to be wrapped */
    bool has_styles;
} Terminal;

typedef enum Style { STYLE_PLAIN, STYLE_HEADING, STYLE_NEWS, STYLE_FAINT } Style;

Terminal open_terminal(void);

/* Prints `text` after `margin`, wrapped so that later lines start under it, and ends the line. */
void print_wrapped(const Terminal *terminal, Style style, const char *margin, const char *text);

#endif
