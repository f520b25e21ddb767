/* The state of a generator. */
#ifndef GGRT_CONTEXT_H
#define GGRT_CONTEXT_H

#include "event.h"
#include "graph.h"
#include "stream.h"

GGRT_BEGIN_C

enum { GGRT_MESSAGE_SIZE = 1024 };

/* Stands for "no limit": no run makes this many steps. */
#define GGRT_UNLIMITED UINT64_MAX

/* What expressions need, apart from the graph. ggc evaluates constants in a context that has no
 * grammar, and so uses nothing else. */
typedef struct ggrt_scratch {
    ggrt_value *stack; /* the items of lists that are being collected */
    size_t stack_count, stack_capacity;
    ggrt_buffer text;  /* strings that are being put together */
    uint32_t *threads; /* the regular expression matcher's */
} ggrt_scratch;

struct ggrt_context {
    ggrt_problem problem;
    ggrt_graph graph;
    ggrt_labels labels;
    ggrt_heap heap;
    ggrt_stream draws;
    uint64_t seed;
    uint64_t steps;
    ggrt_value *params;
    ggrt_value *vars;
    ggrt_scratch scratch;
    ggrt_memory memory;
    const ggrt_grammar *grammar;

    /* Settings, which last from run to run. */
    ggrt_input input;
    ggrt_observer observer;
    bool limit_replaced;
    uint64_t replacement_limit;
    const ggrt_stage *only_stage; /* run alone, once, with no gates; or NULL */

    /* Records, set when a run succeeds. */
    ggrt_value measures, final_vars;
    char message[GGRT_MESSAGE_SIZE];
};

static inline bool ggrt_failed(const ggrt_context *run) {
    return GGRT_UNLIKELY(run->problem.status != GGRT_OK);
}

GGRT_END_C

#endif
