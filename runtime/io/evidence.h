/* What a context holds for evidence and saves. It is made when one of them is first asked for. */
#ifndef GGRT_IO_EVIDENCE_H
#define GGRT_IO_EVIDENCE_H

#include "core/base/row_table.h"

GGRT_BEGIN_C

/* The totals of all the times that a stage started. */
typedef struct ggrt_stage_tally {
    uint64_t runs, skips, steps, site_draws, value_draws;
    uint64_t sites;              /* the digest of its steps */
    uint64_t result, result_run; /* the latest digest of the graph, and after which run; or 0 */
    uint64_t words_digested[2];  /* in early passes, and in last ones: see Note [Sampled results] */
} ggrt_stage_tally;

typedef struct ggrt_gate_tally {
    const char *name;
    const char *outcome; /* of its last attempt */
    uint64_t attempts, passes, repairs;
} ggrt_gate_tally;

/* A gate that has failed its first test. */
typedef struct ggrt_open_repair {
    uint32_t gate;
    ggrt_place place;
    uint32_t open_attempts;
} ggrt_open_repair;

/* What has happened since the seed was set. */
typedef struct ggrt_ledger {
    bool open;
    ggrt_status status; /* of the run that is being put into words */
    uint64_t retries;
    ggrt_stage_tally *stages;
    ggrt_gate_tally *gates;
    size_t gate_capacity;
    ggrt_row_table gates_by_name;

    ggrt_open_repair *repairs;
    size_t repair_count, repair_capacity;
    bool gate_just_failed; /* whether a repair follows shows at the next event */

    /* The outermost `repeat` that is not in its last pass. */
    bool in_early_pass;
    uint32_t early_depth, early_open_attempts;

    /* See Note [Following steps]. */
    void (*displaced)(void *user, ggrt_context *run, const ggrt_event *event);

    ggrt_buffer rejected; /* the JSON of the run before the fallback */
} ggrt_ledger;

typedef struct ggrt_save_space {
    ggrt_buffer bytes;
    uint32_t *node_rows;     /* by slot */
    uint32_t *label_numbers; /* by label: its number in the save, or 0 */
    size_t *label_starts;    /* by number: where its text is in `bytes` */
    size_t label_capacity;
    ggrt_row_table labels_by_text;
} ggrt_save_space;

/* A save's graph, as it is read. */
typedef struct ggrt_thawed {
    ggrt_input graph;
    ggrt_value *labels; /* by number */
    size_t name_capacity, label_capacity;
} ggrt_thawed;

/* How the map of a finished graph came out. Its outcome is the context's problem. */
typedef struct ggrt_map_record {
    uint32_t tries, width, height, stairs;
    const ggrt_buffer *log; /* JSON strings, with commas between */
    size_t lines_left_out;
} ggrt_map_record;

typedef struct ggrt_evidence {
    /* Adds a map to the text. Set when a run writes that, so that maps need not link it. */
    void (*record_map)(ggrt_context *run, const ggrt_map_record *map);
    ggrt_buffer text;      /* of the last run or save, with a 0 after it; or empty */
    uint32_t *param_order; /* by name */
    ggrt_ledger ledger;
    ggrt_save_space save;
    ggrt_thawed thawed;
} ggrt_evidence;

/* `run->evidence`, which is made if need be; or NULL, with a problem. */
ggrt_evidence *ggrt_evidence_of(ggrt_context *run);

/* Fills `param_order`. */
bool ggrt_order_params(ggrt_context *run);

/* Put the ledger into words, when a run falls back and when it ends. */
void ggrt_write_rejected_run(ggrt_context *run);
void ggrt_write_evidence(ggrt_context *run);

GGRT_END_C

#endif
