#include "io/graph_digest.h"

enum { KNOWN_LABEL_BITS = 6 };

/* Most elements share a few labels, so the digests of recent ones are kept. */
typedef struct graph_digester {
    const ggrt_context *run;
    ggrt_digest whole;
    const ggrt_object *known[1 << KNOWN_LABEL_BITS];
    ggrt_digest known_digests[1 << KNOWN_LABEL_BITS];
} graph_digester;

static void digest_word(ggrt_digest *digest, uint64_t word) {
    digest->hash = ggrt_mix(digest->hash, word);
    digest->words++;
}

static void digest_string(ggrt_digest *digest, const ggrt_object *string) {
    digest_word(digest, ggrt_hash_bytes(ggrt_bytes(string), string->length));
    digest->words += string->length / 32;
}

static void digest_value(ggrt_digest *digest, ggrt_value value) {
    digest_word(digest, (uint64_t)value.kind);
    if (value.kind == GGRT_NUMBER) {
        /* -0 is written as 0. */
        uint64_t bits = 0;
        if (value.as.number != 0) memcpy(&bits, &value.as.number, sizeof bits);
        digest_word(digest, bits);
    } else if (value.kind == GGRT_STRING) {
        digest_string(digest, value.as.object);
    } else if (ggrt_is_object(value)) {
        const ggrt_object *object = value.as.object;
        digest_word(digest, object->length);
        for (uint32_t i = 0; i < object->length; i++) {
            if (value.kind == GGRT_RECORD) digest_string(digest, ggrt_fields(object)[i].key);
            digest_value(digest, ggrt_member_at(value, i));
        }
    }
}

static void digest_label(graph_digester *digester, ggrt_value label) {
    ggrt_digest own = {0, 0};
    if (ggrt_is_object(label)) {
        const uint64_t spread = (uintptr_t)label.as.object * (uint64_t)0x9e3779b97f4a7c15U;
        const size_t row = (size_t)(spread >> (64 - KNOWN_LABEL_BITS));
        if (digester->known[row] != label.as.object) {
            digest_value(&own, label);
            digester->known[row] = label.as.object;
            digester->known_digests[row] = own;
        }
        own = digester->known_digests[row];
    } else {
        digest_value(&own, label);
    }
    digest_word(&digester->whole, own.hash);
    digester->whole.words += own.words;
}

static void begin_digest(graph_digester *digester, const ggrt_context *run, size_t node_count,
                         size_t edge_count, uint64_t next_id) {
    memset(digester, 0, sizeof *digester);
    digester->run = run;
    digest_word(&digester->whole, node_count);
    digest_word(&digester->whole, edge_count);
    digest_word(&digester->whole, next_id);
}

static void digest_node(graph_digester *digester, uint64_t id, ggrt_value label) {
    digest_word(&digester->whole, ggrt_word_of_id(digester->run, id));
    digest_label(digester, label);
}

static void digest_edge(graph_digester *digester, uint64_t from, uint64_t to, ggrt_value label) {
    digest_word(&digester->whole, ggrt_word_of_id(digester->run, from));
    digest_node(digester, to, label);
}

static void digest_var(graph_digester *digester, const ggrt_object *name, ggrt_value value) {
    if (value.kind == GGRT_NONE) return;
    digest_string(&digester->whole, name);
    digest_label(digester, value);
}

ggrt_digest ggrt_digest_graph(const ggrt_context *run) {
    const ggrt_graph *graph = &run->graph;
    const ggrt_value *labels = run->labels.values;
    graph_digester digester;
    begin_digest(&digester, run, ggrt_node_count(run), ggrt_edge_count(run), ggrt_next_id(graph));
    for (ggrt_node node = 1; node < graph->node_end; node++)
        if (graph->nodes[node] != GGRT_DEAD)
            digest_node(&digester, ggrt_id_of(graph, node), labels[graph->nodes[node]]);
    for (ggrt_edge edge = 1; edge < graph->edge_end; edge++) {
        const ggrt_edge_slot slot = graph->edges[edge];
        if (slot.label != GGRT_DEAD)
            digest_edge(&digester, ggrt_id_of(graph, slot.from), ggrt_id_of(graph, slot.to),
                        labels[slot.label]);
    }
    for (uint32_t i = 0; i < run->grammar->var_count; i++)
        digest_var(&digester, run->grammar->var_names[i], run->vars[i]);
    return digester.whole;
}

ggrt_digest ggrt_digest_input(const ggrt_context *run) {
    const ggrt_input *input = &run->input;
    graph_digester digester;
    begin_digest(&digester, run, input->node_count, input->edge_count, input->next_id);
    for (size_t i = 0; i < input->node_count; i++)
        digest_node(&digester, input->nodes[i].id, input->nodes[i].label);
    for (size_t i = 0; i < input->edge_count; i++) {
        const ggrt_input_edge *edge = &input->edges[i];
        digest_edge(&digester, input->nodes[edge->from].id, input->nodes[edge->to].id, edge->label);
    }
    for (uint32_t i = 0; input->vars.kind == GGRT_RECORD && i < input->vars.as.object->length;
         i++) {
        const ggrt_field *field = &ggrt_fields(input->vars.as.object)[i];
        digest_var(&digester, field->key, field->value);
    }
    return digester.whole;
}
