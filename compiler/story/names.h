/* Identifiers made from users' text. */
#ifndef GGC_STORY_NAMES_H
#define GGC_STORY_NAMES_H

#include <stdbool.h>

#include "base/table.h"

/* `prefix`, then the text's ASCII letters in lower case and its digits, with one `separator` for
 * each run of anything else between them; "x" if there are none. */
const char *slug(Arena *arena, const char *prefix, const char *text, char separator);

/* `wanted`, or else it with `_2`, `_3`, ..., so that no two in `taken` differ only in case. */
const char *unique_name(Arena *arena, Table *taken, const char *wanted);

/* Whether ChoiceScript keeps the name for itself, and so the IR forbids it for a variable. */
bool is_reserved_variable(const char *name);

#endif
