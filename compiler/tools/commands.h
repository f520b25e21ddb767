/* ggc's commands. A new one is added to `commands` in its folder's meson.build. */
#ifndef GGC_COMMANDS_H
#define GGC_COMMANDS_H

#include "base/arena.h"
#include "cli/arguments.h"

typedef struct Command {
    const char *name, *usage, *summary;
    const ggrt_option *options;
    size_t option_count;
    /* `words` are those after the command's name, and end with NULL. Sets `wants_help` to have its
     * help printed. */
    ggrt_exit (*run)(Arena *arena, char **words, bool *wants_help);
} Command;

extern const Command TRANSLATE_COMMAND, BENCH_COMMAND, BUNDLE_COMMAND, CHECK_COMMAND, RUN_COMMAND;

#define HELP_OPTION                                                                                \
    { 'h', "--help", NULL, "show this help" }
#define RESCAN_OPTION                                                                              \
    { 0, "--rescan", NULL, "find every site afresh at each step: slow, same graphs" }

#define WHY_OPTION                                                                                 \
    { 0, "--why", "RULE", "tell why a rule did not fire, or a gate failed; a name or a line" }
#define JSON_OPTION                                                                                \
    { 0, "--json", NULL, "print the figures as one line of JSON" }

void print_command_help(const Command *command);
ggrt_exit complain_of_no_grammar(const Command *command);

#endif
