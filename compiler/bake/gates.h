/* The gates. A verdict is never stored for later use: every command and every build judges anew. */
#ifndef GGC_BAKE_GATES_H
#define GGC_BAKE_GATES_H

#include "bake/likeness.h"

typedef enum BakeGate {
    GATE_SCHEMA,
    GATE_LENGTH,
    GATE_CANON,
    GATE_DUPLICATE,
    GATE_STYLE,
    GATE_FIT,
    BAKE_GATE_COUNT
} BakeGate;

extern const char *const BAKE_GATES[BAKE_GATE_COUNT];

/* These are matters of judgement. The others are matters of fact. */
static inline bool is_waivable(BakeGate gate) {
    return gate == GATE_DUPLICATE || gate == GATE_STYLE;
}

typedef struct GateReport {
    const char *faults[BAKE_GATE_COUNT]; /* why each failed, or NULL */
    Specimen *specimen; /* to add to the corpus; NULL if the schema gate failed, and no other ran */
} GateReport;

/* A corpus of the voices' examples, which a model is apt to copy. */
Corpus corpus_of_examples(Bakery *bakery);

/* `name` is the content's. `family` is the seal of the raw candidate that the value comes from. */
GateReport run_gates(Bakery *bakery, Corpus *corpus, const char *name, ggrt_value value,
                     const char *family);

/* "the canon gate: ...", for the first failed gate that is not in the list `waived`; or NULL. */
const char *first_gate_fault(Arena *arena, const GateReport *report, ggrt_value waived);

#endif
