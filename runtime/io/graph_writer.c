/* Graph files: graphlib's JSON, on one line. */
#include "io/evidence.h"
#include "io/writer.h"

enum { EDGES_AHEAD = 64 };

typedef struct ggrt_pair_tally {
    ggrt_edge oldest_out;
    ggrt_node source; /* the last node that was seen to have an edge to this one */
    uint32_t count;   /* of its edges to this one so far */
} ggrt_pair_tally;

/* Most elements share a few labels, so the text of recent short ones is kept. */
enum { LABEL_TEXT_BITS = 7, LABEL_TEXT_SIZE = 104 };

typedef struct ggrt_label_text {
    const ggrt_object *label;
    uint64_t graph; /* an address means another value in the next graph */
    size_t length;
    char bytes[LABEL_TEXT_SIZE];
} ggrt_label_text;

static bool make_room_for_graph(ggrt_writer *writer, const ggrt_graph *graph) {
    return (writer->label_texts ||
            GGRT_ZEROED(writer->space, writer->label_texts, 1U << LABEL_TEXT_BITS)) &&
           GGRT_FIT(writer->space, writer->tallies, graph->node_end) &&
           GGRT_FIT(writer->space, writer->ordinals, graph->edge_end);
}

/* Numbers each edge, from 1, among those with the same ends. Returns whether any is a second. */
static bool number_parallel_edges(ggrt_writer *writer, const ggrt_graph *graph) {
    ggrt_pair_tally *tallies = writer->tallies;
    uint32_t *ordinals = writer->ordinals;
    memset(tallies, 0, graph->node_end * sizeof *tallies);

    /* Until an edge is numbered, its ordinal is a link to the next edge of its source. */
    for (ggrt_edge edge = graph->edge_end; edge-- > 1;) {
        if (graph->edges[edge].label == GGRT_DEAD) continue;
        ggrt_pair_tally *source = &tallies[graph->edges[edge].from];
        ordinals[edge] = source->oldest_out;
        source->oldest_out = edge;
    }

    bool parallel = false;
    for (ggrt_node node = 1; node < graph->node_end; node++) {
        for (ggrt_edge edge = tallies[node].oldest_out; edge;) {
            ggrt_pair_tally *target = &tallies[graph->edges[edge].to];
            ggrt_edge younger = ordinals[edge];
            target->count = target->source == node ? target->count + 1 : 1;
            target->source = node;
            ordinals[edge] = target->count;
            parallel |= target->count > 1;
            edge = younger;
        }
    }
    return parallel;
}

static void put_json(ggrt_writer *writer, ggrt_value value) {
    ggrt_write_json(writer->space, &writer->text, value);
}

static void put_quoted_whole(ggrt_writer *writer, uint64_t number) {
    ggrt_put(writer, "\"");
    ggrt_put_whole(writer, number);
    ggrt_put(writer, "\"");
}

static void put_node_name(ggrt_writer *writer, const ggrt_context *run, ggrt_node node) {
    uint64_t id = ggrt_id_of(&run->graph, node);
    if (id & GGRT_NAMED)
        put_json(writer, run->input.names[id & ~GGRT_NAMED]);
    else
        put_quoted_whole(writer, id);
}

static void put_shared_label(ggrt_writer *writer, ggrt_value label) {
    uint64_t hash = (uintptr_t)label.as.object * (uint64_t)0x9e3779b97f4a7c15U;
    ggrt_label_text *known = &writer->label_texts[hash >> (64 - LABEL_TEXT_BITS)];
    if (known->label == label.as.object && known->graph == writer->graphs_written) {
        ggrt_put_bytes(writer, known->bytes, known->length);
        return;
    }
    size_t start = writer->text.length;
    put_json(writer, label);
    size_t length = writer->text.length - start;
    if (length > LABEL_TEXT_SIZE || ggrt_failed(writer->space)) return;
    known->label = label.as.object;
    known->graph = writer->graphs_written;
    known->length = length;
    memcpy(known->bytes, writer->text.bytes + start, length);
}

static bool finish_element(ggrt_writer *writer, ggrt_value label) {
    if (label.kind != GGRT_NONE) {
        ggrt_put(writer, ",\"value\":");
        if (ggrt_is_object(label))
            put_shared_label(writer, label);
        else
            put_json(writer, label);
    }
    ggrt_put(writer, "}");
    return ggrt_writer_keep_up(writer);
}

static bool put_json_nodes(ggrt_writer *writer, const ggrt_context *run) {
    const ggrt_graph *graph = &run->graph;
    bool any = false;
    for (ggrt_node node = 1; node < graph->node_end; node++) {
        if (graph->nodes[node] == GGRT_DEAD) continue;
        if (any) ggrt_put(writer, ",");
        any = true;
        ggrt_put(writer, "{\"v\":");
        put_node_name(writer, run, node);
        if (!finish_element(writer, run->labels.values[graph->nodes[node]])) return false;
    }
    return true;
}

/* An input's names lie far apart. Fetched in one tight loop, their cache misses overlap.
 * Unless this is inlined, gcc drops it for having no effect. */
GGRT_HOT void prefetch_names(const ggrt_context *run, ggrt_edge first) {
    const ggrt_graph *graph = &run->graph;
    const ggrt_value *names = run->input.names;
    for (ggrt_edge edge = first; edge < graph->edge_end && edge - first < EDGES_AHEAD; edge++) {
        if (graph->edges[edge].label == GGRT_DEAD) continue;
        uint64_t from = ggrt_id_of(graph, graph->edges[edge].from);
        uint64_t to = ggrt_id_of(graph, graph->edges[edge].to);
        if (from & GGRT_NAMED) GGRT_PREFETCH(ggrt_bytes(names[from & ~GGRT_NAMED].as.object));
        if (to & GGRT_NAMED) GGRT_PREFETCH(ggrt_bytes(names[to & ~GGRT_NAMED].as.object));
    }
}

static bool put_json_edges(ggrt_writer *writer, const ggrt_context *run) {
    bool any = false;
    for (ggrt_edge edge = 1; edge < run->graph.edge_end; edge++) {
        if (run->input.name_count && edge % EDGES_AHEAD == 0) prefetch_names(run, edge);
        ggrt_edge_slot slot = run->graph.edges[edge];
        if (slot.label == GGRT_DEAD) continue;
        if (any) ggrt_put(writer, ",");
        any = true;
        ggrt_put(writer, "{\"v\":");
        put_node_name(writer, run, slot.from);
        ggrt_put(writer, ",\"w\":");
        put_node_name(writer, run, slot.to);
        if (writer->ordinals[edge] > 1) {
            ggrt_put(writer, ",\"name\":");
            put_quoted_whole(writer, writer->ordinals[edge]);
        }
        if (!finish_element(writer, run->labels.values[slot.label])) return false;
    }
    return true;
}

/* Field by field, since together they may be larger than any value. */
static void put_results(ggrt_writer *writer, const ggrt_object *record) {
    ggrt_put(writer, "{");
    for (uint32_t i = 0; i < record->length; i++) {
        if (i) ggrt_put(writer, ",");
        put_json(writer, ggrt_object_value(GGRT_STRING, ggrt_fields(record)[i].key));
        ggrt_put(writer, ":");
        put_json(writer, ggrt_fields(record)[i].value);
    }
    ggrt_put(writer, "}");
}

static void put_run_record(ggrt_writer *writer, const ggrt_context *run) {
    ggrt_put(writer, "{");
    if (run->evidence && run->evidence->text.length) {
        ggrt_put(writer, "\"evidence\":");
        ggrt_put(writer, run->evidence->text.bytes);
        ggrt_put(writer, ",");
    }
    ggrt_put(writer, "\"measures\":");
    put_results(writer, run->measures.as.object);
    ggrt_put(writer, ",\"next_id\":");
    ggrt_put_whole(writer, ggrt_next_id(&run->graph));
    ggrt_put(writer, ",\"seed\":");
    put_quoted_whole(writer, run->seed);
    ggrt_put(writer, ",\"steps\":");
    ggrt_put_whole(writer, run->steps);
    ggrt_put(writer, ",\"vars\":");
    put_results(writer, run->final_vars.as.object);
    ggrt_put(writer, "}");
}

bool ggrt_write_graph(ggrt_writer *writer, const ggrt_context *run) {
    if (!make_room_for_graph(writer, &run->graph)) return false;
    writer->graphs_written++;
    ggrt_put(writer, "{\"options\":{\"directed\":true,\"multigraph\":");
    ggrt_put(writer, number_parallel_edges(writer, &run->graph) ? "true" : "false");
    ggrt_put(writer, ",\"compound\":false},\"nodes\":[");
    if (!put_json_nodes(writer, run)) return false;
    ggrt_put(writer, "],\"edges\":[");
    if (!put_json_edges(writer, run)) return false;
    ggrt_put(writer, "],\"value\":");
    put_run_record(writer, run);
    ggrt_put(writer, "}\n");
    return ggrt_writer_keep_up(writer);
}
