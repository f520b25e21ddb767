/* What a search may change, and what it is after. */
#ifndef GGC_LAB_GOALS_H
#define GGC_LAB_GOALS_H

#include "ggrt/stream.h"
#include "lab/search/formula.h"

/* The control is plain sampling with this many times the budget. */
enum { CONTROL_FACTOR = 10, MOST_BUDGET = 1000000 };

typedef struct Gene {
    size_t param;
    Interval interval; /* unless it has choices */
    ValueList choices;
} Gene;

typedef struct Objective {
    Formula formula;
    bool maximize;
} Objective;

typedef struct Descriptor {
    Formula formula;
    Interval interval;
    uint32_t bins;
} Descriptor;

typedef struct Goals {
    const Variant *variant;
    uint64_t budget, control, seed;
    VEC(Gene) genes;
    Formulas gates;
    VEC(Objective) objectives;
    VEC(Descriptor) descriptors;
    uint32_t cell_count; /* 0 with no descriptors */
} Goals;

/* `goals` is NULL if the study neither searches nor fits. */
ggrt_exit read_goals(Lab *lab, ggrt_value value, Goals **goals);

/* Sets each gene to any of its values. */
void scatter_genes(const Goals *goals, ggrt_stream *stream, ggrt_value *params);

/* Moves some genes at random, or along the line through `other`. */
void mutate_genes(const Goals *goals, ggrt_stream *stream, ggrt_value *params,
                  const ggrt_value *other);

/* The members that say what was searched for. */
void write_goals(Json *json, const Goals *goals);

#endif
