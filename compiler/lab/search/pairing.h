/* Two generators on the same seeds. */
#ifndef GGC_LAB_PAIRING_H
#define GGC_LAB_PAIRING_H

#include "io/evidence.h"
#include "lab/search/settings.h"

typedef struct Observation {
    uint64_t seed;
    TrialOutcome outcome;
    uint64_t steps, failure; /* the latter is a hash of its class */
    HashPair level;          /* of the graph and its map */
    uint64_t texts;          /* a hash of the vars, and the measures that are no numbers */
    double *numbers;
    ggrt_stage_tally *stages; /* NULL unless asked for */
} Observation;

typedef struct Observations {
    const Variant *variant;
    Observation *items;
    uint64_t count;
} Observations;

Observations room_for_observations(Arena *arena, const Variant *variant, uint64_t room,
                                   bool with_stages);

void observe_trial(Worker *worker, const Variant *variant, const ggrt_value *params, uint64_t seed,
                   Observation *seen);

/* Runs `into->count` seeds, from place `first` among `total` that are spread over the corpus. */
void observe_seeds(Lab *lab, Observations *into, const ggrt_value *params, uint64_t first,
                   uint64_t total);

typedef struct PairedMeasure {
    const char *name;
    size_t columns[2];
    Average sides[2], change, distance; /* over the seeds where both sides have a number */
} PairedMeasure;

typedef struct Pairing {
    uint64_t seeds, both_admitted, newly_rejected, newly_admitted;
    uint64_t changed;       /* in their outcome or their level */
    uint64_t only_cosmetic; /* of those */
    uint64_t remeasured;    /* the same level, with other measures or vars */
    uint64_t example;       /* a seed that changed; admitted on both sides, if there is such */
    bool example_is_admitted;
    VEC(PairedMeasure) measures; /* those that both grammars have */
} Pairing;

Pairing begin_pairing(Arena *arena, const Variant *before, const Variant *after);
void add_pair(Pairing *pairing, const Observation *before, const Observation *after);

/* Its members, into an open record. */
void write_pairing(Json *json, const Pairing *pairing);

#endif
