/* From a grammar's file to flat rules. */
#ifndef GGC_MEANING_H
#define GGC_MEANING_H

#include "meaning/flat.h"
#include "syntax/diagnostics.h"

/* Reads the file and those that it uses. `findings` gets the errors, and the result is then NULL;
 * or else the warnings. The result lives in `arena`, and its values on the heap of `values`, a
 * context with no grammar. None of them is marked as interned. */
const Grammar *grammar_read(Arena *arena, ggrt_context *values, const char *path,
                            Diagnostics *findings);

/* Reads a JSON or YAML file as `load` does, with the same reports. */
bool data_read(Arena *arena, ggrt_context *values, const char *path, FILE *errors,
               ggrt_value *value);

#endif
