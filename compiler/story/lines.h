/* Tidies the white space of users' text, which several formats take for syntax. */
#ifndef GGC_STORY_LINES_H
#define GGC_STORY_LINES_H

#include "story/ir.h"

/* The parts between empty lines. Each line is trimmed, and a control character is a space. */
Strings paragraphs_of(Arena *arena, const char *text);

/* The same text on one line; `otherwise` if that is empty, or `text` is NULL. */
const char *one_line(Arena *arena, const char *text, const char *otherwise);

#endif
