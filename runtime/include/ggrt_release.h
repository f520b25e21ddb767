/* Operating a generator: its release's id, saved games, and counters. See docs/evidence.md. */
#ifndef GGRT_RELEASE_API_H
#define GGRT_RELEASE_API_H

#include "ggrt_phrase.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 32 hexadecimal digits that name the context's grammar, the data and registries that it loads,
 * and the runtime; "" if it has no grammar. */
GGRT_API const char *ggrt_release_id(const ggrt_context *run);

/* The release that made the graph, which for a loaded save may be another. "" if there is no
 * finished graph, or its save does not say. */
GGRT_API const char *ggrt_graph_release(const ggrt_context *run);

/* ---- Saved games ---------------------------------------------------------------------------- */

/* ggrt_save, with the graph's release and the player's progress: any JSON, or NULL for `null`.
 * Name nodes in it by ggrt_node_id, which a save keeps, and not by their handles. */
GGRT_API const void *ggrt_save_game(ggrt_context *run, const char *progress, size_t *size);

/* After ggrt_load, the progress in that save; else `none`. It lasts as long as the graph. */
GGRT_API const ggrt_value *ggrt_progress(const ggrt_context *run);

/* ---- Counters ------------------------------------------------------------------------------- */

enum { GGRT_LATENCY_BANDS = 16 };

/* The host's own, and all zero at first. It has room for numbers alone, and the library only adds
 * to them: nothing is sent anywhere, and no count changes what is generated. */
typedef struct ggrt_counters {
    uint64_t runs[GGRT_PAUSED]; /* by ggrt_status */
    uint64_t fallback_seeds;    /* accepted runs that needed the grammar's `fallback` */
    uint64_t loads, loads_of_other_releases, loads_failed;
    uint64_t phrases[GGRT_PHRASE_OUTCOME_COUNT]; /* lines by outcome, and late replies */
    uint64_t phrase_requests, phrase_cost;
    /* Requests by the wait for their outcome. Band n is below 2^n ms; the last has all the rest. */
    uint64_t phrase_latencies[GGRT_LATENCY_BANDS];
} ggrt_counters;

/* Each counts the status of the call just made, and returns it. GGRT_PAUSED is not counted.
 *
 *     if (ggrt_count_run(&counters, run, ggrt_generate(run, seed)) != GGRT_OK) ... */
GGRT_API ggrt_status ggrt_count_run(ggrt_counters *counters, const ggrt_context *run,
                                    ggrt_status status);
GGRT_API ggrt_status ggrt_count_load(ggrt_counters *counters, const ggrt_context *run,
                                     ggrt_status status);

enum { GGRT_COUNTERS_JSON_SIZE = 2048 };

/* Writes the counters and the context's release as one line of JSON, and returns `json`. */
GGRT_API const char *ggrt_counters_json(const ggrt_counters *counters, const ggrt_context *run,
                                        char json[GGRT_COUNTERS_JSON_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
