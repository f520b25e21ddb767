/* The `main` of a generated program. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/files.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "io/graph_reader.h"

static ggrt_exit load_input_graph(ggrt_context *run, const char *path) {
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    size_t length;
    char *text = ggrt_read_file(path, run->memory.limit, &length);
    if (!text && errno == EFBIG)
        return ggrt_complain(GGRT_EXIT_FAULT,
                             "%s is larger than the memory limit of %" PRIu64
                             " bytes; --max-memory raises the limit",
                             name, run->memory.limit);
    if (!text)
        return ggrt_complain(errno == ENOMEM ? GGRT_EXIT_FAULT : GGRT_EXIT_BAD_INPUT,
                             "cannot read %s: %s", name, strerror(errno));
    ggrt_position position;
    ggrt_status status = ggrt_read_graph(run, text, length, &position);
    free(text);
    if (status != GGRT_OK)
        fprintf(stderr, "%s:%zu:%zu: error: %s%s\n", name, position.line, position.column,
                ggrt_error(run), ggrt_advice_for(run));
    return ggrt_exit_for(status);
}

static ggrt_exit take_system_seed(ggrt_request *request) {
    if (!ggrt_system_seed(&request->seed))
        return ggrt_complain(GGRT_EXIT_FAULT, "the system gave no seed (%s); give one with -s",
                             strerror(errno));
    /* A trace begins with this line anyway. */
    if (!request->verbosity) fprintf(stderr, "seed %" PRIu64 "\n", request->seed);
    return GGRT_EXIT_DONE;
}

static ggrt_exit serve_request(ggrt_request *request, const ggrt_grammar *grammar) {
    ggrt_exit code;
    ggrt_context *run = ggrt_context_for(request, grammar, &code);
    if (!code && request->input) code = load_input_graph(run, request->input);
    if (!code && !request->seeded) code = take_system_seed(request);
    if (!code) code = ggrt_run_seeds(request, run);
    ggrt_free(run);
    return code;
}

static ggrt_exit run_program(const ggrt_grammar *grammar, const char *program, char *const *words) {
    if (grammar->abi != GGRT_ABI)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "this program was generated for another libggrt; run ggc again");
    ggrt_request request;
    if (!ggrt_read_request(&request, program, words)) return GGRT_EXIT_BAD_USAGE;
    if (request.help) {
        ggrt_print_help(program, grammar);
        return ggrt_finish_printing();
    }
    if (request.format->drawn)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "%s needs Graphviz: use `ggc run`, or `%s -f dot | dot -T%s`",
                             request.format->name, program, request.format->name);
    return serve_request(&request, grammar);
}

int ggrt_main(const ggrt_grammar *grammar, int argc, char **argv) {
    ggrt_prepare_process(argc, argv);
    return (int)(argc ? run_program(grammar, argv[0], argv + 1)
                      : run_program(grammar, grammar->name, argv));
}
