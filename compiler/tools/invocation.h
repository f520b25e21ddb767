/* What `ggc run` and `ggc bench` share: a grammar, and the options for its program. */
#ifndef GGC_INVOCATION_H
#define GGC_INVOCATION_H

#include "cli/options.h"
#include "compile.h"
#include "tools/commands.h"
#include "tools/process.h"

typedef struct Invocation {
    const Command *command;
    const char *path;
    CompileOptions compile_options;
    Words words; /* the generator's, from its name on */
    bool json;
    const char *why; /* a rule, or NULL */
    ggrt_request request;
    const char *program;
} Invocation;

/* Parts ggc's own arguments from the generator's, and checks both before anything is compiled.
 * With `compile_options.profile`, the generator writes nothing unless it is given a format. */
ggrt_exit read_invocation(Arena *arena, char **words, Invocation *invocation);

/* Compiles the grammar, or finds its program in the cache. */
ggrt_exit build_program(Arena *arena, Invocation *invocation);

/* For when the program could not be started. */
ggrt_exit complain_of_program(const Invocation *invocation);

#endif
