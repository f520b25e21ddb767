/* ggc: chooses a command. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/suggest.h"
#include "tools/commands.h"

#define X(command) extern const Command command;
GGC_COMMANDS
#undef X
#define X(command) &(command),
static const Command *const COMMANDS[] = {GGC_COMMANDS};
#undef X
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void print_overview(void) {
    printf("ggc compiles graph grammars to C.\n\n");
    print_command_help(&TRANSLATE_COMMAND);
    puts("\nOther commands, each with its own --help:");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("  %s\n      %s\n", COMMANDS[i]->usage, COMMANDS[i]->summary);
}

static bool is_mistyped_command(const char *word) {
    return word[0] != '-' && !strpbrk(word, "./") && access(word, F_OK) != 0;
}

static ggrt_exit dispatch(Arena *arena, char **words) {
    const Command *command = &TRANSLATE_COMMAND;
    ggrt_suggestion suggestion = ggrt_suggest_for(words[0]);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(words[0], COMMANDS[i]->name) == 0) command = COMMANDS[i];
        ggrt_suggest_consider(&suggestion, COMMANDS[i]->name);
    }
    bool named = command != &TRANSLATE_COMMAND;
    if (!named && is_mistyped_command(words[0]))
        return ggrt_complain_unknown("ggc", "command", words[0], suggestion.best);

    bool wants_help = false;
    ggrt_exit code = command->run(arena, words + named, &wants_help);
    if (!wants_help) return code;
    if (named)
        print_command_help(command);
    else
        print_overview();
    return ggrt_finish_printing();
}

int main(int argc, char **argv) {
    if (argc < 2)
        return (int)ggrt_complain(GGRT_EXIT_BAD_USAGE, "no grammar was given; see `ggc --help`");
    Arena arena = {0};
    ggrt_exit code = dispatch(&arena, argv + 1);
    arena_free(&arena);
    return (int)code;
}
