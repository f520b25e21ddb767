#include "tools/commands.h"

#include <stdio.h>

void print_command_help(const Command *command) {
    printf("Usage: %s\n%s\n\nOptions:\n", command->usage, command->summary);
    ggrt_print_options(command->options, command->option_count);
}

ggrt_exit complain_of_no_grammar(const Command *command) {
    return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no grammar was given; usage: %s", command->usage);
}
