/* From a grammar's file to flat rules. */
#ifndef GGC_MEANING_H
#define GGC_MEANING_H

#include <stdio.h>

#include "meaning/flat.h"

/* Reads the file and those that it uses. If anything is wrong, prints diagnostics to `errors` and
 * returns NULL. The result lives in `arena`, and its values on the heap of `values`, a context
 * with no grammar. None of them is marked as interned. */
const Grammar *grammar_read(Arena *arena, ggrt_context *values, const char *path, FILE *errors);

#endif
