/* ggc bench: builds a grammar's program with counters, and has it time itself. */
#include "tools/invocation.h"

static const ggrt_option OPTIONS[] = {
    {'s', "--seed", "N", "the first seed (default: 1)"},
    {'n', "--count", "N", "how many seeds (default: as many as take a second)"},
    {'f', "--format", "F", "also time writing each graph in this format"},
    {'j', "--jobs", "N", "also time the same seeds on N threads"},
    JSON_OPTION,
    RESCAN_OPTION,
    HELP_OPTION,
};

static ggrt_exit bench(Arena *arena, char **words, bool *wants_help) {
    Invocation invocation = {.command = &BENCH_COMMAND, .compile_options.profile = true};
    const ggrt_request *request = &invocation.request;
    ggrt_exit code = read_invocation(arena, words, &invocation);
    *wants_help = !code && request->help;
    if (code || *wants_help) return code;
    if (!invocation.path) return complain_of_no_grammar(&BENCH_COMMAND);
    if (strcmp(request->output, "-") != 0 || request->verbosity || request->format->drawn ||
        ggrt_shows_map(request->format))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "`ggc bench` prints only its figures; for %s, use `ggc run`",
                             request->verbosity                ? "a trace"
                             : request->format->drawn          ? "a picture"
                             : ggrt_shows_map(request->format) ? "a map"
                                                               : "a file");
    code = build_program(arena, &invocation);
    if (code) return code;
    process_become(arena, invocation.program, invocation.words);
    return complain_of_program(&invocation);
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .usage = "ggc bench FILE.gg [--json] [--rescan] [GENERATOR OPTION]...",
    .summary = "Times a grammar, and shows where the time goes by stage and rule.",
    .options = OPTIONS,
    .option_count = sizeof OPTIONS / sizeof *OPTIONS,
    .run = bench,
};
