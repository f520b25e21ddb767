/* Freezes a graph. The bytes depend on its content alone, never on its slots or rows. */
#include "core/engine/report.h"
#include "core/engine/run.h"
#include "core/value/json.h"
#include "core/value/object.h"
#include "ggrt_release.h"
#include "io/evidence.h"
#include "io/save.h"

enum { LONGEST_SAVED_NUMBER = 10 };

static void freeze_number(ggrt_context *run, uint64_t number) {
    ggrt_buffer *save = &run->evidence->save.bytes;
    if (!ggrt_buffer_room(run, save, LONGEST_SAVED_NUMBER)) return;
    unsigned char *bytes = (unsigned char *)save->bytes;
    for (; number >= 128; number >>= 7) bytes[save->length++] = (unsigned char)(number | 128);
    bytes[save->length++] = (unsigned char)number;
}

/* Canonical JSON holds no 0, so one ends it. */
static void freeze_value(ggrt_context *run, ggrt_value value) {
    ggrt_write_json(run, &run->evidence->save.bytes, value);
    freeze_number(run, 0);
}

static void freeze_record(ggrt_context *run, const ggrt_object *record) {
    freeze_number(run, record->length);
    for (uint32_t i = 0; i < record->length; i++) {
        freeze_value(run, ggrt_object_value(GGRT_STRING, ggrt_fields(record)[i].key));
        freeze_value(run, ggrt_fields(record)[i].value);
    }
}

/* Writes a label out, and takes that back if an earlier one has the same text. */
static void freeze_unmet_label(ggrt_context *run, ggrt_label label) {
    ggrt_save_space *save = &run->evidence->save;
    ggrt_row_table *table = &save->labels_by_text;
    freeze_number(run, GGRT_SAVED_NEW_LABEL);
    const size_t start = save->bytes.length;
    freeze_value(run, run->labels.values[label]);
    if (ggrt_failed(run)) return;
    const char *text = save->bytes.bytes + start;
    const uint64_t hash = ggrt_hash_bytes(text, save->bytes.length - start);
    for (uint32_t found = 0; (found = ggrt_next_row(table, hash, found)) != 0;) {
        if (strcmp(save->bytes.bytes + save->label_starts[found - 1], text) != 0) continue;
        save->bytes.length = start - 1;
        save->label_numbers[label] = GGRT_SAVED_LABELS + found - 1;
        freeze_number(run, save->label_numbers[label]);
        return;
    }
    if (!GGRT_GROW(run, save->label_starts, save->label_capacity, (size_t)table->count + 1)) return;
    save->label_starts[table->count] = start;
    save->label_numbers[label] = GGRT_SAVED_LABELS + table->count;
    ggrt_add_row(run, table, hash);
}

static void freeze_label(ggrt_context *run, ggrt_label label) {
    const uint32_t number = run->evidence->save.label_numbers[label];
    if (number || run->labels.values[label].kind == GGRT_NONE)
        freeze_number(run, number);
    else
        freeze_unmet_label(run, label);
}

static void freeze_graph(ggrt_context *run) {
    const ggrt_graph *graph = &run->graph;
    uint32_t *rows = run->evidence->save.node_rows, row = 0;
    freeze_number(run, ggrt_node_count(run));
    freeze_number(run, ggrt_edge_count(run));
    for (ggrt_node node = 1; node < graph->node_end && !ggrt_failed(run); node++) {
        if (graph->nodes[node] == GGRT_DEAD) continue;
        rows[node] = row++;
        const uint64_t id = ggrt_id_of(graph, node);
        freeze_number(run, id & GGRT_NAMED ? 0 : id + 1);
        if (id & GGRT_NAMED) freeze_value(run, run->input.names[id & ~GGRT_NAMED]);
        freeze_label(run, graph->nodes[node]);
    }
    for (ggrt_edge edge = 1; edge < graph->edge_end && !ggrt_failed(run); edge++) {
        const ggrt_edge_slot slot = graph->edges[edge];
        if (slot.label == GGRT_DEAD) continue;
        freeze_number(run, rows[slot.from]);
        freeze_number(run, rows[slot.to]);
        freeze_label(run, slot.label);
    }
}

/* Its map is made again from these, so that a save needs no tiles. */
static bool has_params_to_save(const ggrt_context *run) {
    if (run->saved_release.kind != GGRT_NONE) return run->saved_params.kind != GGRT_NONE;
    return run->grammar->has_map && run->grammar->param_count;
}

static void freeze_own_params(ggrt_context *run) {
    if (!ggrt_order_params(run)) return;
    const ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
    freeze_number(run, run->grammar->param_count);
    for (uint32_t i = 0; i < run->grammar->param_count; i++) {
        const uint32_t which = run->evidence->param_order[i];
        const ggrt_value name = ggrt_string_of(run, run->grammar->params[which].name);
        if (ggrt_failed(run)) break;
        freeze_value(run, name);
        freeze_value(run, run->params[which]);
    }
    ggrt_heap_rewind(&run->heap, mark);
}

static void freeze_result(ggrt_context *run, ggrt_evidence *evidence) {
    ggrt_save_space *save = &evidence->save;
    save->bytes.length = 0;
    if (!GGRT_FIT(run, save->node_rows, run->graph.node_end) ||
        !GGRT_ZEROED(run, save->label_numbers, run->labels.count) ||
        !ggrt_buffer_room(run, &save->bytes, GGRT_SAVE_BODY_AT))
        return;
    ggrt_clear_rows(&save->labels_by_text);
    save->bytes.length = GGRT_SAVE_BODY_AT;
    freeze_number(run, run->seed);
    freeze_number(run, run->steps);
    freeze_number(run, ggrt_next_id(&run->graph));
    if (evidence->text.length)
        ggrt_buffer_add(run, &save->bytes, evidence->text.bytes, evidence->text.length);
    freeze_number(run, 0);
    freeze_record(run, run->measures.as.object);
    freeze_record(run, run->final_vars.as.object);
    freeze_graph(run);
    if (run->saved_params.kind != GGRT_NONE)
        freeze_record(run, run->saved_params.as.object);
    else if (has_params_to_save(run))
        freeze_own_params(run);
}

/* Whether the host's call can go on, with the graph frozen. */
static bool begin_save(ggrt_context *run) {
    if (!ggrt_has_finished(run))
        ggrt_refuse_call(run, "there is no finished graph to save", ggrt_none());
    else if (ggrt_evidence_of(run))
        freeze_result(run, run->evidence);
    return !ggrt_failed(run);
}

static const void *end_save(ggrt_context *run, uint32_t version, size_t *size) {
    if (ggrt_report(run) != GGRT_OK) return NULL;
    const ggrt_buffer *save = &run->evidence->save.bytes;
    ggrt_seal_save(save->bytes, save->length,
                   has_params_to_save(run) ? (uint32_t)GGRT_SAVE_WITH_PARAMS : version);
    if (size) *size = save->length;
    return save->bytes;
}

const void *ggrt_save(ggrt_context *run, size_t *size) {
    if (size) *size = 0;
    if (!ggrt_may_change(run)) return NULL;
    begin_save(run);
    return end_save(run, GGRT_GRAPH_SAVE, size);
}

static void freeze_progress(ggrt_context *run, const char *json) {
    ggrt_json_reader reader = ggrt_json_open(run, json, strlen(json));
    ggrt_value progress;
    if (ggrt_json_read_all(&reader, &progress))
        freeze_value(run, progress);
    else if (reader.error)
        ggrt_raise(run, GGRT_BAD_INPUT, 0, "the progress is not JSON, after $2 bytes: $0",
                   ggrt_string(run, reader.error, strlen(reader.error)),
                   ggrt_number((double)(reader.next - json)));
}

const void *ggrt_save_game(ggrt_context *run, const char *progress, size_t *size) {
    if (size) *size = 0;
    if (!ggrt_may_change(run)) return NULL;
    const ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
    if (begin_save(run)) {
        const char *release = ggrt_graph_release(run);
        const ggrt_value name = ggrt_string(run, release, strlen(release));
        if (!ggrt_failed(run)) freeze_value(run, name);
        if (!ggrt_failed(run)) freeze_progress(run, progress ? progress : "null");
    }
    const void *save = end_save(run, GGRT_GAME_SAVE, size);
    ggrt_heap_rewind(&run->heap, mark);
    return save;
}
