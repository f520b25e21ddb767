/* What `ggc bench` finds out. */
#ifndef GGRT_PROFILE_FINDINGS_H
#define GGRT_PROFILE_FINDINGS_H

#include "ggrt/context.h"

/* A rule; a stage, apart from its rules; or a gate, a measure or the like. */
typedef struct ggrt_profile_part {
    const ggrt_stage *stage;
    const ggrt_rule *rule;
    const char *doing;
    uint64_t firings, samples;
} ggrt_profile_part;

typedef struct ggrt_map_times {
    uint64_t count, failures, worst_seed;
    double seconds, worst;
} ggrt_map_times;

typedef struct ggrt_profile {
    const ggrt_grammar *grammar;
    uint64_t first_seed, graphs, failures, steps, examined;
    double seconds, median, worst;
    uint64_t worst_seed;
    uint64_t context_bytes, resident_bytes;
    uint64_t jobs;
    double parallel_seconds; /* for the same seeds, with `jobs` threads; or 0 */
    ggrt_map_times maps;
    /* Each stage, followed by its rules; then the other parts. */
    ggrt_profile_part *parts;
    size_t part_count;
    uint64_t samples;
} ggrt_profile;

/* From now until ggrt_stop_sampling, notes many times a second which part `run` is in. Makes
 * `profile->parts`, which the caller frees; returns false if memory is short. */
bool ggrt_start_sampling(ggrt_profile *profile, const ggrt_context *run);
void ggrt_stop_sampling(void);

void ggrt_print_profile(const ggrt_profile *profile);
/* `run` lends its memory. Returns false if that is short. */
bool ggrt_print_profile_json(const ggrt_profile *profile, ggrt_context *run);

#endif
