/* A generated program, up to the point where it is ready to generate. */
#ifndef GGRT_CLI_PROGRAM_H
#define GGRT_CLI_PROGRAM_H

#include "cli/options.h"

GGRT_BEGIN_C

/* `run` has had the request applied, and holds the input graph. */
typedef ggrt_exit ggrt_service(void *user, ggrt_request *request, ggrt_context *run);

/* Reads the command line and, unless that is all there is to do, calls `serve`. */
ggrt_exit ggrt_run_program(const ggrt_grammar *grammar, const char *program, char *const *words,
                           ggrt_service *serve, void *user);

GGRT_END_C

#endif
