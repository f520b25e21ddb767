/* ggc check: diagnostics, and nothing else. */
#include "compile.h"
#include "tools/commands.h"

static const ggrt_option OPTIONS[] = {HELP_OPTION};

static ggrt_exit check(Arena *arena, char **words, bool *wants_help) {
    VEC(const char *) paths = {0};
    ggrt_arguments arguments = ggrt_arguments_of("ggc check", words, OPTIONS, 1);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        if (option == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
        if (option == GGRT_OPERAND)
            VEC_PUSH(arena, paths, arguments.value);
        else
            *wants_help = true;
    }
    if (*wants_help) return GGRT_EXIT_DONE;
    if (paths.count == 0) return complain_of_no_grammar(&CHECK_COMMAND);

    ggrt_exit code = GGRT_EXIT_DONE;
    VEC_EACH (path, paths) {
        Compilation compilation;
        if (!compile(&compilation, *path, (CompileOptions){.check_only = true}, stderr))
            code = GGRT_EXIT_BAD_INPUT;
        compilation_free(&compilation);
    }
    return code;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "ggc check FILE.gg...",
    .summary = "Reports the errors in grammars, and writes nothing.",
    .options = OPTIONS,
    .option_count = 1,
    .run = check,
};
