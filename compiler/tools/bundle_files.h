/* What a bundle holds. */
#ifndef GGC_BUNDLE_FILES_H
#define GGC_BUNDLE_FILES_H

#include "base/table.h"
#include "compile.h"

typedef struct BundleFile {
    const char *name, *text;
} BundleFile;

/* All zero but `arena` is empty. */
typedef struct Bundle {
    Arena *arena;
    VEC(BundleFile) files;
    VEC(const char *) grammars; /* their names */
    VEC(const char *) mains;    /* the call that is each one's program */
    bool has_map;
    Table words; /* in their code */
} Bundle;

/* The compilation is not needed afterwards. */
void bundle_add_grammar(Bundle *bundle, const Compilation *compilation);

/* Adds `main`, and the runtime that the grammars need. */
void bundle_finish(Bundle *bundle);

/* How the file of this name begins if a bundle wrote it. A copy under another name does not. */
const char *bundle_mark(Arena *arena, const char *name);

#endif
