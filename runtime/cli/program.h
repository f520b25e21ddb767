/* A generated program, up to the point where it is ready to generate. */
#ifndef GGRT_CLI_PROGRAM_H
#define GGRT_CLI_PROGRAM_H

#include "cli/options.h"

GGRT_BEGIN_C

/* The bytes and a 0, for the caller to free; or NULL and a `code`, after a complaint. */
char *ggrt_read_input_file(const ggrt_context *run, const char *path, const char *name,
                           size_t *length, ggrt_exit *code);

/* Makes a graph file or a save the input. Complains if it fails, of the file `name`, in which the
 * bytes begin on `line`. */
ggrt_status ggrt_take_input_at(ggrt_context *run, const char *name, size_t line, const char *bytes,
                               size_t length);

static inline ggrt_status ggrt_take_input(ggrt_context *run, const char *name, const char *bytes,
                                          size_t length) {
    return ggrt_take_input_at(run, name, 1, bytes, length);
}

/* Takes a seed from the system, and says which, unless the request has one. */
ggrt_exit ggrt_settle_seed(ggrt_request *request);

/* `run` has had the request applied, and holds the input graph. */
typedef ggrt_exit ggrt_service(void *user, ggrt_request *request, ggrt_context *run);

/* Reads the command line and, unless that is all there is to do, calls `serve`. `maps` is NULL if
 * the grammar has none. */
ggrt_exit ggrt_run_program(const ggrt_grammar *grammar, const ggrt_map_service *maps,
                           const char *program, char *const *words, ggrt_service *serve,
                           void *user);

/* All of `main`: `write` is as ggrt_run_seeds, and its request has a seed. */
typedef ggrt_exit ggrt_seed_runner(const ggrt_request *request, ggrt_context *model);
int ggrt_main_of(const ggrt_grammar *grammar, const ggrt_map_service *maps, ggrt_seed_runner *write,
                 int argc, char **argv);

GGRT_END_C

#endif
