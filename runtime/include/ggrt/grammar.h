/* What a generated file tells the runtime about its grammar. */
#ifndef GGRT_GRAMMAR_H
#define GGRT_GRAMMAR_H

#include "problem.h"

GGRT_BEGIN_C

/* Changes with any header in this folder, since generated code inlines them. */
#define GGRT_ABI 1

typedef struct ggrt_source {
    const char *name;
    ggrt_place before; /* its line 1 is the place after this one */
} ggrt_source;

typedef struct ggrt_param {
    const char *name;
    ggrt_value initial;
    bool ranged;
    double low, high;
    const char *about; /* the comment at its declaration, or "" */
} ggrt_param;

/* A site is an array of slots: the left side's edges, then its nodes. */
typedef struct ggrt_rule {
    const char *name; /* "" if it has none */
    ggrt_place place;
    const char *elements; /* the name of each slot of a site, or "_", with spaces between */
    uint32_t edge_count, node_count;
} ggrt_rule;

typedef struct ggrt_stage {
    const char *name;
    ggrt_place place;
    const ggrt_rule *rules;
    uint32_t rule_count;
} ggrt_stage;

struct ggrt_grammar {
    uint32_t abi;
    const char *name;
    const ggrt_source *sources;
    uint32_t source_count;
    const ggrt_param *params;
    uint32_t param_count;
    const ggrt_stage *stages;
    uint32_t stage_count;
};

/* The generated program: reads the command line, generates, and returns the exit code. */
int ggrt_main(const ggrt_grammar *grammar, int argc, char **argv);

GGRT_END_C

#endif
