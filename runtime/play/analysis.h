/* The one analysis of a context's graph, which its natives and the host's calls share. */
#ifndef GGRT_ANALYSIS_H
#define GGRT_ANALYSIS_H

#include "play/solver.h"

GGRT_BEGIN_C

typedef struct ggrt_analysis {
    ggrt_level level;
    ggrt_solver *solver;
    uint64_t version; /* of the graph */
    bool is_sound;    /* false once a problem has cut a question short */
    char error[256];  /* for ggrt_play_error */
} ggrt_analysis;

/* The context's, as it was left. NULL, with the problem raised, if memory is short. */
ggrt_analysis *ggrt_analysis_of(ggrt_context *run);

/* The same, with its solver posed the graph as it is now. Call ggrt_end_analysis after each
 * question, also on NULL; that returns false if a problem is raised. */
ggrt_analysis *ggrt_begin_analysis(ggrt_context *run, ggrt_place at);
bool ggrt_end_analysis(ggrt_context *run, ggrt_analysis *analysis);

GGRT_END_C

#endif
