/* The whole pipeline, from a grammar's file to C. */
#ifndef GGC_COMPILE_H
#define GGC_COMPILE_H

#include <stdio.h>

#include "meaning/flat.h"

typedef struct CompileOptions {
    bool rescan;
    bool profile;    /* make the program that `ggc bench` runs */
    bool check_only; /* stop once the grammar is known to be sound */
} CompileOptions;

typedef struct Compilation {
    Arena arena;
    ggrt_context *values;
    const Grammar *grammar;
    const char *code;   /* the C file */
    const char *header; /* declares the grammar and its `extern` functions */
} Compilation;

/* Prints diagnostics to `errors` and returns false if the grammar is refused. Either way, the
 * caller frees `result`. */
bool compile(Compilation *result, const char *path, CompileOptions options, FILE *errors);
void compilation_free(Compilation *compilation);

#endif
