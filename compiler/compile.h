/* The whole pipeline, from a grammar's file to C. */
#ifndef GGC_COMPILE_H
#define GGC_COMPILE_H

#include <stdio.h>

#include "plan/plan.h"
#include "syntax/diagnostics.h"

typedef struct CompileOptions {
    bool rescan;
    bool profile;    /* make the program that `ggc bench` runs */
    bool check_only; /* make no C */
    bool lint;       /* also warn of what is allowed but seldom meant */
} CompileOptions;

typedef struct Compilation {
    Arena arena;
    ggrt_context *values;
    const Grammar *grammar;
    Diagnostics findings; /* errors, or else warnings */
    Plan *plan;
    const char *code;   /* the C file */
    const char *header; /* declares the grammar and its `extern` functions */
} Compilation;

/* Prints the findings to `errors`, unless that is NULL, and returns false if the grammar is
 * refused. Either way, the caller frees `result`. */
bool compile(Compilation *result, const char *path, CompileOptions options, FILE *errors);
/* Does all that follows the reading of a grammar, with other options. */
void compile_again(Compilation *result, CompileOptions options);
void compilation_free(Compilation *compilation);

#endif
