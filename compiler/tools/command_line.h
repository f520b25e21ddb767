/* A command's words, sorted into its options and its operands. */
#ifndef GGC_TOOLS_COMMAND_LINE_H
#define GGC_TOOLS_COMMAND_LINE_H

#include "base/text.h"
#include "cli/complain.h"
#include "tools/commands.h"

typedef struct GivenOption {
    size_t option;            /* its place in the command's table */
    const char *name, *value; /* the name has its dashes */
} GivenOption;

/* The value of an option that takes none is "". */
typedef struct CommandLine {
    const Command *command;
    const char *program; /* such as "ggc lab merge" */
    Strings operands;
    VEC(GivenOption) options; /* in the order given */
    const char **given;       /* by option: its last value, or NULL */
} CommandLine;

/* Stops at --help. Complains if it fails. */
ggrt_exit read_command_line(Arena *arena, const Command *command, char **words, CommandLine *line,
                            bool *wants_help);

/* Complains of an operand past the first `most`. */
ggrt_exit limit_operands(const CommandLine *line, size_t most);
/* The only operand; or NULL, after a complaint. */
const char *sole_grammar(const CommandLine *line);

/* Those of the options from `first` to `last` that were given, for ggrt_read_request. */
char **words_for_generator(Arena *arena, const CommandLine *line, size_t first, size_t last);

#endif
