/* The ledger as canonical JSON, so every object's keys are written in byte order. */
#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/object.h"
#include "io/evidence.h"
#include "io/graph_digest.h"

typedef struct evidence_pen {
    ggrt_context *run;
    ggrt_buffer *text;
} evidence_pen;

static void pen_text(evidence_pen pen, const char *text) {
    ggrt_buffer_add(pen.run, pen.text, text, strlen(text));
}

/* Each of these writes `before`, and then a value. */

static void pen_value(evidence_pen pen, const char *before, ggrt_value value) {
    pen_text(pen, before);
    if (value.kind != GGRT_NONE) ggrt_write_json(pen.run, pen.text, value);
}

static void pen_count(evidence_pen pen, const char *before, uint64_t count) {
    pen_value(pen, before, ggrt_number((double)count));
}

static void pen_string(evidence_pen pen, const char *before, const char *string) {
    const ggrt_heap_mark mark = ggrt_heap_here(&pen.run->heap);
    pen_value(pen, before, ggrt_string_of(pen.run, string));
    ggrt_heap_rewind(&pen.run->heap, mark);
}

static void pen_seed(evidence_pen pen, const char *before, uint64_t seed) {
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_whole(seed, digits);
    pen_string(pen, before, digits);
}

static void pen_digest(evidence_pen pen, const char *before, bool known, uint64_t hash) {
    char quoted[GGRT_HASH_DIGITS + sizeof "\"\""] = "\"";
    ggrt_format_hash(hash, quoted + 1);
    quoted[1 + GGRT_HASH_DIGITS] = '"';
    pen_text(pen, before);
    pen_text(pen, known ? quoted : "null");
}

static void pen_gates(evidence_pen pen, const char *before) {
    const ggrt_ledger *ledger = &pen.run->evidence->ledger;
    pen_text(pen, before);
    pen_text(pen, "[");
    for (uint32_t i = 0; i < ledger->gates_by_name.count; i++) {
        const ggrt_gate_tally *gate = &ledger->gates[i];
        pen_count(pen, i ? ",{\"attempts\":" : "{\"attempts\":", gate->attempts);
        pen_count(pen, ",\"failures\":", gate->attempts - gate->passes);
        pen_string(pen, ",\"name\":", gate->name);
        pen_string(pen, ",\"outcome\":", gate->outcome);
        pen_count(pen, ",\"repairs\":", gate->repairs);
        pen_text(pen, "}");
    }
    pen_text(pen, "]");
}

static void pen_stages(evidence_pen pen, const char *before) {
    const ggrt_ledger *ledger = &pen.run->evidence->ledger;
    pen_text(pen, before);
    pen_text(pen, "[");
    for (uint32_t i = 0; i < pen.run->grammar->stage_count; i++) {
        const ggrt_stage_tally *stage = &ledger->stages[i];
        if (i) pen_text(pen, ",");
        pen_count(pen, "{\"draws\":{\"sites\":", stage->site_draws);
        pen_count(pen, ",\"values\":", stage->value_draws);
        pen_string(pen, "},\"name\":", pen.run->grammar->stages[i].name);
        pen_digest(pen, ",\"result\":", stage->result_run != 0, stage->result);
        pen_count(pen, ",\"result_run\":", stage->result_run);
        pen_count(pen, ",\"runs\":", stage->runs);
        pen_digest(pen, ",\"sites\":", true, stage->sites);
        pen_count(pen, ",\"skips\":", stage->skips);
        pen_count(pen, ",\"steps\":", stage->steps);
        pen_text(pen, "}");
    }
    pen_text(pen, "]");
}

static void pen_params(evidence_pen pen, const char *before) {
    const ggrt_grammar *grammar = pen.run->grammar;
    const uint32_t *order = pen.run->evidence->param_order;
    pen_text(pen, before);
    pen_text(pen, "{");
    for (uint32_t i = 0; i < grammar->param_count; i++) {
        pen_string(pen, i ? "," : "", grammar->params[order[i]].name);
        pen_value(pen, ":", pen.run->params[order[i]]);
    }
    pen_text(pen, "}");
}

static const char *outcome_of_status(ggrt_status status) {
    switch (status) {
    case GGRT_OK: return "accepted";
    case GGRT_REJECTED: return "rejected";
    case GGRT_FAULT: return "fault";
    case GGRT_CANCELLED: return "cancelled";
    default: return "limit";
    }
}

/* Text that is cut short is worse than none. */
static void lift_pen(evidence_pen pen) {
    pen_text(pen, "}");
    if (ggrt_failed(pen.run))
        pen.text->length = 0;
    else
        pen.text->bytes[pen.text->length] = 0;
}

void ggrt_write_rejected_run(ggrt_context *run) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    const evidence_pen pen = {run, &ledger->rejected};
    pen_gates(pen, "{\"gates\":");
    pen_string(pen, ",\"rejected_by\":", run->failed_gate);
    pen_count(pen, ",\"retries\":", ledger->retries);
    pen_seed(pen, ",\"seed\":", run->seed);
    pen_stages(pen, ",\"stages\":");
    lift_pen(pen);
}

static void pen_map(evidence_pen pen, const ggrt_map_record *map, ggrt_status status) {
    pen_text(pen, ",\"map\":{");
    if (status == GGRT_OK) pen_count(pen, "\"height\":", map->height);
    pen_text(pen, status == GGRT_OK ? ",\"log\":[" : "\"log\":[");
    if (map->log->length) ggrt_buffer_add(pen.run, pen.text, map->log->bytes, map->log->length);
    pen_text(pen, "]");
    if (map->lines_left_out) pen_count(pen, ",\"log_left_out\":", map->lines_left_out);
    pen_string(pen, ",\"outcome\":", outcome_of_status(status));
    if (status == GGRT_OK) pen_count(pen, ",\"stairs\":", map->stairs);
    pen_count(pen, ",\"tries\":", map->tries);
    if (status == GGRT_OK) pen_count(pen, ",\"width\":", map->width);
    pen_text(pen, "}");
}

/* `map` may be NULL. */
static void pen_run(ggrt_context *run, const ggrt_map_record *map, ggrt_status map_status) {
    const ggrt_ledger *ledger = &run->evidence->ledger;
    const evidence_pen pen = {run, &run->evidence->text};
    const bool accepted = ledger->status == GGRT_OK, given = run->input.given;
    pen_text(pen, run->fell_back ? "{\"fallback\":true" : "{\"fallback\":false");
    if (run->fell_back) {
        if (!ledger->rejected.length)
            ggrt_raise(run, GGRT_NO_MEMORY, 0, "there was no memory for the evidence", ggrt_none(),
                       ggrt_none());
        pen_text(pen, ",\"first_run\":");
        if (!ggrt_failed(run)) pen_text(pen, ledger->rejected.bytes);
    }
    pen_gates(pen, ",\"gates\":");
    pen_string(pen, ",\"ggc\":", run->grammar->version);
    pen_string(pen, ",\"grammar\":", run->grammar->digest);
    pen_digest(pen, ",\"input\":", given, given ? ggrt_digest_input(run).hash : 0);
    if (run->limit_replaced) pen_count(pen, ",\"limit\":", run->replacement_limit);
    if (map) pen_map(pen, map, map_status);
    if (run->only_stage) pen_string(pen, ",\"only_stage\":", run->only_stage->name);
    pen_string(pen, ",\"outcome\":", outcome_of_status(ledger->status));
    pen_params(pen, ",\"params\":");
    if (ledger->status == GGRT_REJECTED) pen_string(pen, ",\"rejected_by\":", run->failed_gate);
    pen_string(pen, ",\"release\":", run->grammar->release);
    pen_digest(pen, ",\"result\":", accepted, accepted ? ggrt_digest_graph(run).hash : 0);
    pen_count(pen, ",\"retries\":", ledger->retries);
    pen_seed(pen, ",\"seed\":", run->seed);
    pen_stages(pen, ",\"stages\":");
    lift_pen(pen);
}

/* The ledger says nothing of a loaded save, whose text stays as it is. A map that has failed keeps
 * its own problem. */
static void write_evidence_with_map(ggrt_context *run, const ggrt_map_record *map) {
    ggrt_evidence *evidence = run->evidence;
    const ggrt_problem problem = run->problem;
    if (run->saved_release.kind != GGRT_NONE) return;
    run->problem.status = GGRT_OK;
    evidence->text.length = 0;
    pen_run(run, map, problem.status);
    if (problem.status != GGRT_OK) run->problem = problem;
}

void ggrt_write_evidence(ggrt_context *run) {
    pen_run(run, NULL, GGRT_OK);
    run->evidence->record_map = write_evidence_with_map;
}
