/* A grammar's generator, loaded into ggc so that a tool can drive it through the C API. */
#ifndef GGC_GENERATOR_H
#define GGC_GENERATOR_H

#include "compile.h"
#include "ggrt.h"
#include "tools/commands.h"
#include "tools/paths.h"

typedef struct Generator {
    const ggrt_grammar *grammar;
    const struct ggrt_map *(*map)(ggrt_context *run); /* NULL if it has no `map` */
    Paths files;                                      /* as from files_read */
    void *library;
} Generator;

/* Compiles the grammar, unless the cache has it from the same files. `path` may be a built-in one
 * (syntax/built_in.h). Complains if it fails. The generator stays loaded until ggc ends. */
ggrt_exit load_generator(Arena *arena, const Command *command, const char *path,
                         Generator *generator);

/* The same, for a grammar that the caller has compiled. */
ggrt_exit load_compiled(Arena *arena, const Command *command, const Compilation *compilation,
                        Generator *generator);

/* NULL if its C defines no such name. */
void *generator_symbol(const Generator *generator, const char *name);

/* Complains, and returns true, if the grammar needs C functions of a host. */
bool refuse_externs(const Command *command, const Grammar *grammar);

#endif
