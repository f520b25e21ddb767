/* Generates and writes the graph of each seed that was asked for. */
#ifndef GGRT_SEEDS_H
#define GGRT_SEEDS_H

#include "cli/files.h"
#include "cli/options.h"

GGRT_BEGIN_C

/* `model` has had the request applied and holds the input graph; it is the first worker's context.
 * Complains of whatever fails, and returns the highest exit code. */
ggrt_exit ggrt_run_seeds(const ggrt_request *request, ggrt_context *model);

/* The same, to an output that is open and that the caller commits; NULL if nothing is written. */
ggrt_exit ggrt_write_seeds(const ggrt_request *request, ggrt_context *model, ggrt_output *output);

/* A context within the request's budget, with the request applied; or NULL, after a complaint. */
ggrt_context *ggrt_context_for(const ggrt_request *request, const ggrt_grammar *grammar,
                               ggrt_exit *code);

ggrt_exit ggrt_exit_for(ggrt_status status);

/* What to add to the context's error if an option would have avoided it; or "". */
const char *ggrt_advice_for(const ggrt_context *run);

GGRT_END_C

#endif
