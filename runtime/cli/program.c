/* The `main` of a generated program. */
#include "cli/program.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/files.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "io/graph_reader.h"
#include "io/save.h"

/* The extension counts too, so that a save that is damaged past recognition is called that. */
static bool is_meant_as_save(const char *path, const char *bytes, size_t length) {
    const char *dot = strrchr(path, '.');
    return ggrt_resembles_save(bytes, length) || (dot && strcmp(dot, ".ggsave") == 0);
}

ggrt_status ggrt_take_input_at(ggrt_context *run, const char *name, size_t line, const char *bytes,
                               size_t length) {
    ggrt_position position = {0, 0};
    ggrt_status status = is_meant_as_save(name, bytes, length)
                             ? ggrt_load_as_input(run, bytes, length)
                             : ggrt_read_graph(run, bytes, length, &position);
    if (status == GGRT_OK) return status;
    fputs(name, stderr);
    if (position.line) fprintf(stderr, ":%zu:%zu", line - 1 + position.line, position.column);
    fprintf(stderr, ": error: %s%s\n", ggrt_error(run), ggrt_advice_for(run));
    return status;
}

char *ggrt_read_input_file(const ggrt_context *run, const char *path, const char *name,
                           size_t *length, ggrt_exit *code) {
    char *text = ggrt_read_file(path, run->memory.limit, length);
    if (!text && errno == EFBIG)
        *code = ggrt_complain(GGRT_EXIT_FAULT,
                              "%s is larger than the memory limit of %" PRIu64
                              " bytes; --max-memory raises the limit",
                              name, run->memory.limit);
    else if (!text)
        *code = ggrt_complain(errno == ENOMEM ? GGRT_EXIT_FAULT : GGRT_EXIT_BAD_INPUT,
                              "cannot read %s: %s", name, strerror(errno));
    return text;
}

static ggrt_exit load_input_graph(ggrt_context *run, const char *path) {
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    size_t length;
    ggrt_exit code = GGRT_EXIT_DONE;
    char *text = ggrt_read_input_file(run, path, name, &length, &code);
    if (!text) return code;
    ggrt_status status = ggrt_take_input(run, name, text, length);
    free(text);
    return ggrt_exit_for(status);
}

ggrt_exit ggrt_settle_seed(ggrt_request *request) {
    if (request->seeded) return GGRT_EXIT_DONE;
    if (!ggrt_system_seed(&request->seed))
        return ggrt_complain(GGRT_EXIT_FAULT, "the system gave no seed (%s); give one with -s",
                             strerror(errno));
    /* A trace begins with this line anyway. */
    if (!request->verbosity) fprintf(stderr, "seed %" PRIu64 "\n", request->seed);
    return GGRT_EXIT_DONE;
}

static ggrt_exit serve_request(ggrt_request *request, const ggrt_grammar *grammar,
                               ggrt_service *serve, void *user) {
    ggrt_exit code;
    ggrt_context *run = ggrt_context_for(request, grammar, &code);
    if (!code && request->input) code = load_input_graph(run, request->input);
    if (!code) code = serve(user, request, run);
    ggrt_free(run);
    return code;
}

ggrt_exit ggrt_run_program(const ggrt_grammar *grammar, const ggrt_map_service *maps,
                           const char *program, char *const *words, ggrt_service *serve,
                           void *user) {
    if (grammar->abi != GGRT_ABI)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "this program was generated for another libggrt; run ggc again");
    ggrt_request request;
    if (!ggrt_read_request(&request, program, words)) return GGRT_EXIT_BAD_USAGE;
    if (request.help) {
        ggrt_print_help(program, grammar, maps != NULL);
        return ggrt_finish_printing();
    }
    if (request.release) {
        if (strcmp(request.output, "-") != 0)
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "--release prints its id, and writes no file");
        puts(grammar->release);
        return ggrt_finish_printing();
    }
    request.maps = maps;
    if (!ggrt_settle_format(&request, maps != NULL)) return GGRT_EXIT_BAD_USAGE;
    if (request.format->drawn)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "%s needs Graphviz: use `ggc run`, or `%s -f dot | dot -T%s`",
                             request.format->name, program, request.format->name);
    return serve_request(&request, grammar, serve, user);
}

static ggrt_exit generate_seeds(void *user, ggrt_request *request, ggrt_context *run) {
    const ggrt_exit code = ggrt_settle_seed(request);
    return code ? code : (*(ggrt_seed_runner **)user)(request, run);
}

int ggrt_main_of(const ggrt_grammar *grammar, const ggrt_map_service *maps, ggrt_seed_runner *write,
                 int argc, char **argv) {
    ggrt_prepare_process(argc, argv);
    return (int)ggrt_run_program(grammar, maps, argc ? argv[0] : grammar->name, argv + (argc > 0),
                                 generate_seeds, (void *)&write);
}

int ggrt_main(const ggrt_grammar *grammar, int argc, char **argv) {
    return ggrt_main_of(grammar, NULL, ggrt_run_seeds, argc, argv);
}
