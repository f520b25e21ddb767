/* ggc run: compiles a grammar to a program, or finds it in the cache, and runs it. */
#include <unistd.h>

#include "cli/files.h"
#include "explain/why.h"
#include "tools/graphviz.h"
#include "tools/invocation.h"

/* The first two only show in the help: the generator's options cover them. */
static const ggrt_option OPTIONS[] = {
    {'f', "--format", "F", "also svg, pdf or (with no map) png, which Graphviz draws"},
    {'h', "--help", NULL, "with FILE.gg, list its parameters, stages and options"},
    RESCAN_OPTION,
    WHY_OPTION,
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

/* Runs the generator for ggc to go on afterwards. */
static ggrt_exit run_generator(Arena *arena, const Invocation *invocation, int output) {
    Process generator = {invocation->program, invocation->words, STDIN_FILENO, output, false};
    int code = process_run(arena, generator);
    process_obey_signal();
    if (code < 0) return complain_of_program(invocation);
    if (code <= GGRT_EXIT_FAULT) return (ggrt_exit)code;
    return ggrt_complain(GGRT_EXIT_FAULT, "the generator ended with exit code %d", code);
}

static ggrt_exit print_generator_help(Arena *arena, const Invocation *invocation) {
    ggrt_exit code = run_generator(arena, invocation, STDOUT_FILENO);
    if (code) return code;
    puts("\n`ggc run` adds:");
    ggrt_print_options(&OPTIONS[0], 1);
    ggrt_print_options(&OPTIONS[2], OPTION_COUNT - 2);
    return ggrt_finish_printing();
}

static ggrt_exit print_help(void) {
    print_command_help(&RUN_COMMAND);
    puts("\nGenerator options:");
    ggrt_print_options(ggrt_generator_options, GGRT_OPTION_HELP);
    return ggrt_finish_printing();
}

static ggrt_exit draw(Arena *arena, Invocation *invocation, ggrt_output *output) {
    FILE *dot = open_temporary_file();
    if (!dot) return GGRT_EXIT_FAULT;
    VEC_PUSH(arena, invocation->words, "--format=dot");
    VEC_PUSH(arena, invocation->words, "--output=-");
    ggrt_exit code = run_generator(arena, invocation, fileno(dot));
    if (!code) code = run_graphviz(arena, invocation->request.format->name, fileno(dot), output);
    fclose(dot);
    return code;
}

static ggrt_exit run(Arena *arena, char **words, bool *wants_help) {
    Invocation invocation = {.command = &RUN_COMMAND};
    const ggrt_request *request = &invocation.request;
    ggrt_exit code = read_invocation(arena, words, &invocation);
    if (code) return code;
    (void)wants_help;
    if (!invocation.path)
        return request->help ? print_help() : complain_of_no_grammar(&RUN_COMMAND);
    if (invocation.why && !request->help) return explain_run(arena, &invocation);
    code = build_program(arena, &invocation);
    if (code) return code;
    if (request->help) return print_generator_help(arena, &invocation);
    if (!request->format->drawn) {
        process_become(arena, invocation.program, invocation.words);
        return complain_of_program(&invocation);
    }
    ggrt_output output;
    code = ggrt_output_open(&output, request->output) ? draw(arena, &invocation, &output)
                                                      : GGRT_EXIT_FAULT;
    ggrt_output_release(&output);
    return code;
}

const Command RUN_COMMAND = {
    .name = "run",
    .usage = "ggc run FILE.gg [--why RULE] [--rescan] [GENERATOR OPTION]...",
    .summary = "Compiles a grammar with $CC and $CFLAGS, caches the program, and runs it.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = run,
};
