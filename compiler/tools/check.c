/* ggc check: diagnostics, and nothing else. */
#include "compile.h"
#include "tools/commands.h"

enum { JSON, STRICT, HELP, OPTION_COUNT };

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [JSON] = {0, "--json", NULL, "print each finding as a line of JSON, on standard output"},
    [STRICT] = {0, "--strict", NULL, "fail on a warning too"},
    [HELP] = HELP_OPTION,
};

static ggrt_exit check(Arena *arena, char **words, bool *wants_help) {
    VEC(const char *) paths = {0};
    bool given[OPTION_COUNT] = {false};
    ggrt_arguments arguments = ggrt_arguments_of("ggc check", words, OPTIONS, OPTION_COUNT);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        if (option == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
        if (option == GGRT_OPERAND)
            VEC_PUSH(arena, paths, arguments.value);
        else
            given[option] = true;
    }
    *wants_help = given[HELP];
    if (*wants_help) return GGRT_EXIT_DONE;
    if (paths.count == 0) return complain_of_no_grammar(&CHECK_COMMAND);

    ggrt_exit code = GGRT_EXIT_DONE;
    VEC_EACH (path, paths) {
        Compilation compilation;
        const CompileOptions options = {.check_only = true, .lint = true};
        if (!compile(&compilation, *path, options, given[JSON] ? NULL : stderr) ||
            (given[STRICT] && compilation.findings.list.count))
            code = GGRT_EXIT_BAD_INPUT;
        if (given[JSON]) diagnostics_print_json(&compilation.findings, compilation.values, stdout);
        compilation_free(&compilation);
    }
    const ggrt_exit printed = ggrt_finish_printing();
    return printed ? printed : code;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "ggc check FILE.gg... [OPTION]...",
    .summary = "Reports the errors in grammars, and warns of likely mistakes.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = check,
};
