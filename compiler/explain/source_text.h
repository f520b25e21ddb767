/* Flat rules, written as a grammar would have them. For people: it need not compile. */
#ifndef GGC_SOURCE_TEXT_H
#define GGC_SOURCE_TEXT_H

#include "base/text.h"
#include "meaning/flat.h"

/* A long one ends in "...". */
const char *value_text(Arena *arena, ggrt_value value);
const char *expr_text(Arena *arena, const Expr *expr);
const char *query_text(Arena *arena, const Query *query);

/* Its name; or, as in "_2", its number among the nodes or edges of `pattern`. */
const char *element_text(Arena *arena, const Pattern *pattern, const Element *element);

/* A rule's sides, as lists of items. Every element has a name there. */
Strings left_side_text(Arena *arena, const Rule *rule);
Strings right_side_text(Arena *arena, const Rule *rule);

/* "maze.gg:14" */
const char *place_text(Arena *arena, Span span);

#endif
