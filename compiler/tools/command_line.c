#include "tools/command_line.h"

#include "cli/options.h"

/* A usage begins with the command's name, and its operands are not in lower case. */
static const char *program_of(Arena *arena, const Command *command) {
    return arena_text(arena, command->usage,
                      strspn(command->usage, "abcdefghijklmnopqrstuvwxyz ") - 1);
}

ggrt_exit read_command_line(Arena *arena, const Command *command, char **words, CommandLine *line,
                            bool *wants_help) {
    *line = (CommandLine){.command = command,
                          .program = program_of(arena, command),
                          .given = ARENA_ARRAY(arena, const char *, command->option_count)};
    ggrt_arguments arguments =
        ggrt_arguments_of(line->program, words, command->options, command->option_count);
    for (int found; !*wants_help && (found = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        if (found == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
        if (found == GGRT_OPERAND) {
            VEC_PUSH(arena, line->operands, arguments.value);
            continue;
        }
        const ggrt_option *option = &command->options[found];
        line->given[found] = option->value ? arguments.value : "";
        VEC_PUSH(arena, line->options,
                 (GivenOption){(size_t)found, option->name, line->given[found]});
        *wants_help = same_text(option->name, "--help");
    }
    return GGRT_EXIT_DONE;
}

ggrt_exit limit_operands(const CommandLine *line, size_t most) {
    return line->operands.count > most ? ggrt_refuse_operand(line->operands.items[most])
                                       : GGRT_EXIT_DONE;
}

const char *sole_grammar(const CommandLine *line) {
    const Strings paths = line->operands;
    if (paths.count == 1) return paths.items[0];
    if (paths.count)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "two grammars were given: %s and %s", paths.items[0],
                      paths.items[1]);
    else
        complain_of_no_grammar(line->command);
    return NULL;
}

char **words_for_generator(Arena *arena, const CommandLine *line, size_t first, size_t last) {
    char **words = ARENA_ARRAY(arena, char *, line->options.count + 1), **next = words;
    VEC_EACH (given, line->options)
        if (given->option >= first && given->option <= last)
            *next++ = arena_format(arena, "%s=%s", given->name, given->value);
    return words;
}
