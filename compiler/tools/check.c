/* ggc check: diagnostics, and nothing else. */
#include "compile.h"
#include "tools/command_line.h"

enum { JSON, STRICT, HELP, OPTION_COUNT };

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [JSON] = {0, "--json", NULL, "print each finding as a line of JSON, on standard output"},
    [STRICT] = {0, "--strict", NULL, "fail on a warning too"},
    [HELP] = HELP_OPTION,
};

static ggrt_exit check(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &CHECK_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    if (!line.operands.count) return complain_of_no_grammar(&CHECK_COMMAND);

    VEC_EACH (path, line.operands) {
        Compilation compilation;
        const CompileOptions options = {.check_only = true, .lint = true};
        if (!compile(&compilation, *path, options, line.given[JSON] ? NULL : stderr) ||
            (line.given[STRICT] && compilation.findings.list.count))
            code = GGRT_EXIT_BAD_INPUT;
        if (line.given[JSON]) diagnostics_print_json(&compilation.findings, stdout);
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
