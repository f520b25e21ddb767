/* Reads a save. Anyone can make a checksum fit, so nothing in the body is trusted. */
#include "core/engine/context.h"
#include "core/engine/report.h"
#include "core/engine/run.h"
#include "core/graph/graph.h"
#include "core/value/json.h"
#include "core/value/object.h"
#include "io/evidence.h"
#include "io/input_builder.h"
#include "io/save.h"

typedef struct save_reader {
    ggrt_context *run;
    const char *start, *next, *end;
    ggrt_json_reader json;
    ggrt_thawed *thawed;
    size_t label_count;
    uint64_t seed, steps;
    const char *evidence;
    ggrt_value measures, params, release, progress;
} save_reader;

/* After a problem, each of these functions gives 0 or `none`. */

static void refuse_body(save_reader *reader, const char *cause) {
    ggrt_raise(reader->run, GGRT_BAD_INPUT, 0, cause,
               ggrt_number((double)(reader->next - reader->start)), ggrt_none());
}

#define MALFORMED(flaw) "the save is malformed before byte $1: " flaw

static uint64_t thaw_number(save_reader *reader, uint64_t most) {
    uint64_t number = 0;
    for (unsigned shift = 0; !ggrt_failed(reader->run); shift += 7) {
        if (reader->next == reader->end) {
            refuse_body(reader, MALFORMED("it ends too early"));
            break;
        }
        const unsigned char byte = (unsigned char)*reader->next++;
        number |= (uint64_t)(byte & 127) << shift;
        if (number > most || (shift == 63 && byte > 1))
            refuse_body(reader, MALFORMED("a number is out of range"));
        else if (byte < 128)
            return number;
    }
    return 0;
}

/* A count is believed only if there are bytes left for that many items. */
static size_t thaw_count(save_reader *reader, size_t least_item_size) {
    const size_t most = (size_t)(reader->end - reader->next) / least_item_size;
    return (size_t)thaw_number(reader, most < INT32_MAX ? most : (size_t)INT32_MAX);
}

static const char *thaw_text(save_reader *reader) {
    if (ggrt_failed(reader->run)) return NULL;
    const char *text = reader->next;
    const char *end = (const char *)memchr(text, 0, (size_t)(reader->end - text));
    reader->next = end ? end + 1 : reader->end;
    if (!end) refuse_body(reader, MALFORMED("it ends too early"));
    return end ? text : NULL;
}

static ggrt_value thaw_value(save_reader *reader) {
    ggrt_value value;
    const char *text = thaw_text(reader);
    if (!text) return ggrt_none();
    reader->json.next = text;
    reader->json.end = reader->next - 1;
    if (ggrt_json_read_all(&reader->json, &value)) return value;
    refuse_body(reader, MALFORMED("a value is not JSON, or passes a limit"));
    return ggrt_none();
}

static ggrt_value thaw_name(save_reader *reader) {
    const ggrt_value name = thaw_value(reader);
    if (name.kind != GGRT_STRING) refuse_body(reader, MALFORMED("a name is not a string"));
    return name;
}

static ggrt_value thaw_record(save_reader *reader) {
    const size_t count = thaw_count(reader, sizeof "\"\"" + sizeof "0");
    ggrt_object *record = ggrt_draft(reader->run, GGRT_RECORD, count, 0);
    if (!record) return ggrt_none();
    ggrt_field *fields = ggrt_draft_fields(record);
    for (size_t i = 0; i < count; i++) {
        fields[i].key = thaw_name(reader).as.object;
        fields[i].value = thaw_value(reader);
        if (ggrt_failed(reader->run)) break;
        if (i && ggrt_string_order(fields[i - 1].key, fields[i].key) >= 0)
            refuse_body(reader, MALFORMED("names are out of order"));
    }
    return ggrt_seal_holder(record);
}

/* It is checked, since it may end up in a graph file, and only its release is kept. Its parameters
 * may pass the limits that one value has. */
static void thaw_evidence(save_reader *reader) {
    ggrt_context *run = reader->run;
    const char *text = reader->evidence = thaw_text(reader);
    if (!text || !*text) return;
    const size_t length = strlen(text);
    ggrt_json_reader json = ggrt_json_open(run, text, length);
    ggrt_value evidence;
    const bool whole = ggrt_json_read_all(&json, &evidence);
    const bool read = whole || json.error == ggrt_too_deep || json.error == ggrt_too_large;
    if (!read || *text != '{' || memchr(text, '\n', length))
        refuse_body(reader, MALFORMED("the evidence is not one line of JSON"));
    else if (whole && ggrt_field_text(&evidence, "release"))
        reader->release = *ggrt_value_field(&evidence, "release");
}

static ggrt_value thaw_label(save_reader *reader) {
    ggrt_thawed *thawed = reader->thawed;
    const size_t number = (size_t)thaw_number(reader, GGRT_SAVED_LABELS + reader->label_count - 1);
    if (number >= GGRT_SAVED_LABELS) return thawed->labels[number - GGRT_SAVED_LABELS];
    if (number == GGRT_SAVED_NO_LABEL ||
        !GGRT_GROW(reader->run, thawed->labels, thawed->label_capacity, reader->label_count + 1))
        return ggrt_none();
    return thawed->labels[reader->label_count++] = thaw_value(reader);
}

static uint64_t thaw_id(save_reader *reader) {
    ggrt_input *graph = &reader->thawed->graph;
    const uint64_t number = thaw_number(reader, graph->next_id);
    if (number) return number - 1;
    const ggrt_value name = thaw_name(reader);
    if (ggrt_failed(reader->run) ||
        !GGRT_GROW(reader->run, graph->names, reader->thawed->name_capacity, graph->name_count + 1))
        return 0;
    if (ggrt_node_name_of(ggrt_bytes(name.as.object), name.as.object->length).id != GGRT_NAMED)
        refuse_body(reader, MALFORMED("an id is written as a name"));
    graph->names[graph->name_count] = name;
    return GGRT_NAMED | graph->name_count++;
}

static void require_distinct_nodes(save_reader *reader) {
    const ggrt_input *graph = &reader->thawed->graph;
    ggrt_node_names names = {graph, 0, 0, NULL, 0};
    for (size_t i = 0; i < graph->node_count && !ggrt_failed(reader->run); i++) {
        ggrt_node_name name = {"", 0, graph->nodes[i].id};
        if (name.id & GGRT_NAMED) {
            name.bytes = ggrt_text(graph->names[name.id & ~GGRT_NAMED], &name.length);
            name.id = GGRT_NAMED;
        }
        if (ggrt_find_node(&names, name) == GGRT_NO_ROW)
            ggrt_index_next_node(reader->run, &names);
        else
            refuse_body(reader, MALFORMED("two nodes have one name"));
    }
    GGRT_RELEASE(reader->run, names.slots);
}

static void thaw_graph(save_reader *reader) {
    ggrt_context *run = reader->run;
    ggrt_input *graph = &reader->thawed->graph;
    graph->name_count = 0;
    graph->node_count = thaw_count(reader, 2);
    graph->edge_count = thaw_count(reader, 3);
    if (!GGRT_FIT(run, graph->nodes, graph->node_count) ||
        !GGRT_FIT(run, graph->edges, graph->edge_count))
        return;
    bool ascending = true;
    for (size_t i = 0; i < graph->node_count && !ggrt_failed(run); i++) {
        graph->nodes[i].id = thaw_id(reader);
        graph->nodes[i].label = thaw_label(reader);
        if (i && graph->nodes[i].id <= graph->nodes[i - 1].id) ascending = false;
    }
    if (!ascending || graph->name_count) require_distinct_nodes(reader);
    if (graph->edge_count && !graph->node_count)
        refuse_body(reader, MALFORMED("it has edges but no nodes"));
    for (size_t i = 0; i < graph->edge_count && !ggrt_failed(run); i++) {
        graph->edges[i].from = (uint32_t)thaw_number(reader, graph->node_count - 1);
        graph->edges[i].to = (uint32_t)thaw_number(reader, graph->node_count - 1);
        graph->edges[i].label = thaw_label(reader);
    }
}

/* For a save that has been verified. Values are made on `run->heap`. */
static bool thaw_save(save_reader *reader, ggrt_context *run, const char *save, size_t size,
                      ggrt_thawed *thawed) {
    reader->run = run;
    reader->start = save;
    reader->next = save + GGRT_SAVE_BODY_AT;
    reader->end = save + size;
    reader->json = ggrt_json_open(run, save, size);
    reader->thawed = thawed;
    reader->label_count = 0;
    reader->seed = thaw_number(reader, UINT64_MAX);
    reader->steps = thaw_number(reader, UINT64_MAX);
    thawed->graph.next_id = thaw_number(reader, GGRT_ID_END);
    if (!thawed->graph.next_id) refuse_body(reader, MALFORMED("a number is out of range"));
    reader->release = ggrt_null();
    reader->params = reader->progress = ggrt_none();
    thaw_evidence(reader);
    reader->measures = thaw_record(reader);
    thawed->graph.vars = thaw_record(reader);
    thaw_graph(reader);
    const uint32_t version = ggrt_save_version(save);
    if (version == GGRT_SAVE_WITH_PARAMS) reader->params = thaw_record(reader);
    if (version == GGRT_GAME_SAVE || (version > GGRT_GAME_SAVE && reader->next != reader->end)) {
        reader->release = thaw_name(reader);
        reader->progress = thaw_value(reader);
    }
    if (reader->next != reader->end) refuse_body(reader, MALFORMED("bytes are left over"));
    return !ggrt_failed(run);
}

/* As the result. */

/* The context may have no grammar, and so no classes of labels; a finished graph needs none. */
static ggrt_label adopt_label(ggrt_labels *labels, ggrt_value value) {
    if (value.kind == GGRT_NONE) return GGRT_UNLABELLED;
    labels->values[labels->count] = value;
    return labels->count++;
}

static bool adopt_graph(ggrt_context *run, const ggrt_input *saved) {
    ggrt_graph *graph = &run->graph;
    ggrt_labels *labels = &run->labels;
    labels->count = run->grammar ? run->grammar->label_count : GGRT_UNLABELLED + 1;
    /* Its names go after those of the input, which stays in force for later runs. */
    const size_t first_name = run->input.name_count;
    if (!ggrt_clear_graph(run) || !ggrt_enlarge_graph(run, saved->node_count, saved->edge_count) ||
        !GGRT_FIT(run, graph->ids, saved->node_count + 1) ||
        !GGRT_FIT(run, labels->values, labels->count + saved->node_count + saved->edge_count) ||
        !GGRT_FIT(run, run->input.names, first_name + saved->name_count))
        return false;
    labels->values[GGRT_DEAD] = labels->values[GGRT_UNLABELLED] = ggrt_none();
    for (size_t i = 0; i < saved->name_count; i++)
        run->input.names[first_name + i] = saved->names[i];
    for (size_t i = 0; i < saved->node_count; i++) {
        const uint64_t id = saved->nodes[i].id;
        graph->ids[graph->node_end] = id & GGRT_NAMED ? id + first_name : id;
        ggrt_add_node(run, adopt_label(labels, saved->nodes[i].label));
    }
    graph->fresh = graph->node_end;
    graph->fresh_id = saved->next_id;
    for (size_t i = 0; i < saved->edge_count; i++) {
        const ggrt_input_edge *edge = &saved->edges[i];
        ggrt_add_edge(run, edge->from + 1, edge->to + 1, adopt_label(labels, edge->label));
    }
    return true;
}

static void adopt_save(const save_reader *reader) {
    ggrt_context *run = reader->run;
    ggrt_buffer *text = &run->evidence->text;
    const size_t length = strlen(reader->evidence);
    if (!ggrt_buffer_room(run, text, length) || !adopt_graph(run, &reader->thawed->graph)) {
        ggrt_drop_result(run);
        return;
    }
    memcpy(text->bytes, reader->evidence, length + 1);
    text->length = length;
    run->seed = reader->seed;
    run->steps = reader->steps;
    run->measures = reader->measures;
    run->saved_release = reader->release;
    run->progress = reader->progress;
    run->saved_params = reader->params;
    run->final_vars = reader->thawed->graph.vars;
}

ggrt_status ggrt_load(ggrt_context *run, const void *save, size_t size) {
    save_reader reader;
    if (!ggrt_may_change(run)) return run->problem.status;
    if (!ggrt_verify_save(run, (const char *)save, size) || !ggrt_evidence_of(run))
        return ggrt_report(run);
    ggrt_drop_result(run);
    run->evidence->text.length = 0;
    if (run->must_shrink) ggrt_free_state(run);
    run->has_run = true;
    ggrt_heap_clear(&run->heap);
    if (thaw_save(&reader, run, (const char *)save, size, &run->evidence->thawed))
        adopt_save(&reader);
    return ggrt_report(run);
}

/* As the input. */

ggrt_status ggrt_load_as_input(ggrt_context *run, const void *save, size_t size) {
    save_reader reader;
    ggrt_thawed thawed;
    if (!ggrt_may_change(run)) return run->problem.status;
    if (!ggrt_verify_save(run, (const char *)save, size)) return ggrt_report(run);
    memset(&thawed, 0, sizeof thawed);
    thawed.graph.given = true;
    thawed.graph.heap.flags = GGRT_FIXED;

    ggrt_swap_heaps(&run->heap, &thawed.graph.heap);
    const bool accepted = thaw_save(&reader, run, (const char *)save, size, &thawed);
    ggrt_swap_heaps(&run->heap, &thawed.graph.heap);

    GGRT_RELEASE(run, thawed.labels);
    if (accepted) ggrt_replace_input(run, &thawed.graph);
    ggrt_free_input(run, &thawed.graph);
    return ggrt_report(run);
}
