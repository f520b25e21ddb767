/* Graphviz's DOT. Each value is first put together as plain text, and then quoted in one place. */
#include "core/value/utf8.h"
#include "io/writer.h"

enum {
    CAPTION_FIELDS = 4,
    CAPTION_COLUMNS = 32,
    /* Graphviz's scanner refuses a quoted string of 16 KiB; "a" + "b" is the way round. */
    LONGEST_QUOTE = 4096
};

/* How Graphviz will read a quoted string. */
typedef enum dot_reading {
    READ_AS_WORD,
    READ_AS_CAPTION,       /* `&amp;` is an entity */
    READ_AS_RECORD_CAPTION /* and `{}|<>` divide the node into boxes */
} dot_reading;

const char ggrt_dot_defaults[] =
    "  graph [pad=0.2, nodesep=0.3, ranksep=0.4, fontname=Helvetica];\n"
    "  node [shape=box, style=\"rounded,filled\", color=\"#55606b\", fillcolor=\"#f1f3f5\", "
    "fontname=Helvetica, fontsize=11, width=0.4, height=0.3];\n"
    "  edge [color=\"#55606b\", fontcolor=\"#55606b\", fontname=Helvetica, fontsize=9, "
    "arrowsize=0.7];\n";

/* With a negative `maxiter`, neato skips its table of all distances, which is quadratic.
 * `nodesep` is at its least, or the two edges of a corridor would bow apart. */
static const char DOT_PINNED[] =
    "  graph [layout=neato, maxiter=-1, nodesep=0.02, outputorder=edgesfirst];\n"
    "  node [pin=true];\n";

static const char DOT_FILLS[][8] = {"#d0ebff", "#d3f9d8", "#fff3bf", "#ffd8a8",
                                    "#ffdeeb", "#e5dbff", "#c5f6fa", "#e9fac8",
                                    "#ffc9c9", "#bac8ff", "#96f2d7", "#eebefa"};

static bool ends_with_text(const ggrt_object *string, const char *end) {
    size_t length = strlen(end);
    return string->length >= length &&
           memcmp(ggrt_bytes(string) + string->length - length, end, length) == 0;
}

static bool is_text(const ggrt_object *string, const char *text) {
    return ggrt_spells(ggrt_bytes(string), string->length, text);
}

/* Quoting. */

/* What stands for a character in a quoted string; NULL if it stands for itself. */
static const char *dot_escape(uint32_t code_point, dot_reading reading) {
    bool boxes = reading == READ_AS_RECORD_CAPTION;
    switch (code_point) {
    case '"': return "\\\"";
    case '\\': return "\\\\";
    case '\n': return "\\n";
    case '\r': return "";
    case '\t': return " ";
    case '&': return reading == READ_AS_WORD ? NULL : "&amp;";
    case '{': return boxes ? "\\{" : NULL;
    case '}': return boxes ? "\\}" : NULL;
    case '|': return boxes ? "\\|" : NULL;
    case '<': return boxes ? "\\<" : NULL;
    case '>': return boxes ? "\\>" : NULL;
    default:
        /* Graphviz would copy these into an SVG file, and XML forbids them. */
        return code_point < ' ' || code_point == 0xfffe || code_point == 0xffff ? "\xef\xbf\xbd"
                                                                                : NULL;
    }
}

static void put_quoted(ggrt_writer *writer, const char *text, size_t length, dot_reading reading) {
    ggrt_put(writer, "\"");
    size_t opened = writer->text.length;
    for (size_t at = 0; at < length;) {
        if (writer->text.length - opened >= LONGEST_QUOTE) {
            ggrt_put(writer, "\" + \"");
            opened = writer->text.length;
        }
        uint32_t code_point;
        size_t size = ggrt_utf8_decode(text + at, length - at, &code_point);
        const char *escape = dot_escape(code_point, reading);
        if (escape)
            ggrt_put(writer, escape);
        else
            ggrt_put_bytes(writer, text + at, size);
        at += size;
    }
    ggrt_put(writer, "\"");
}

void ggrt_put_dot_caption(ggrt_writer *writer, const char *text) {
    put_quoted(writer, text, ggrt_utf8_valid(text, strlen(text)), READ_AS_CAPTION);
}

/* Quotes the plain text, and empties it. */
static void put_plain(ggrt_writer *writer, dot_reading reading) {
    /* After a failed allocation, the text may end inside a character. */
    if (!ggrt_failed(writer->space))
        put_quoted(writer, writer->plain.bytes, writer->plain.length, reading);
    writer->plain.length = 0;
}

static void add_plain(ggrt_writer *writer, const char *text, size_t length) {
    ggrt_buffer_add(writer->space, &writer->plain, text, length);
}

/* Attributes. */

static bool needs_no_quotes(const ggrt_object *key) {
    static const char keywords[][9] = {"node", "edge", "graph", "digraph", "subgraph", "strict"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (is_text(key, keywords[i])) return false;
    return key->length > 0 && key->length < LONGEST_QUOTE &&
           strspn(ggrt_bytes(key), "abcdefghijklmnopqrstuvwxyz") == key->length;
}

static void add_as_text(ggrt_writer *writer, ggrt_value value) {
    if (value.kind == GGRT_STRING)
        add_plain(writer, ggrt_bytes(value.as.object), value.as.object->length);
    else
        ggrt_write_json(writer->space, &writer->plain, value);
}

/* Graphviz writes points and styles with commas, so that is what a list gives. */
static void add_attribute_value(ggrt_writer *writer, ggrt_value value) {
    if (value.kind != GGRT_LIST) {
        add_as_text(writer, value);
        return;
    }
    for (uint32_t i = 0; i < value.as.object->length; i++) {
        if (i) add_plain(writer, ",", 1);
        add_as_text(writer, ggrt_items(value.as.object)[i]);
    }
}

static void begin_attribute(ggrt_writer *writer, bool *any) {
    ggrt_put(writer, *any ? ", " : " [");
    *any = true;
}

/* Ends a statement with the fields of a `dot` record, if `dot` is one. */
static bool finish_statement(ggrt_writer *writer, ggrt_value dot, bool any) {
    for (uint32_t i = 0; dot.kind == GGRT_RECORD && i < dot.as.object->length; i++) {
        ggrt_field field = ggrt_fields(dot.as.object)[i];
        begin_attribute(writer, &any);
        if (needs_no_quotes(field.key))
            ggrt_put(writer, ggrt_bytes(field.key));
        else
            put_quoted(writer, ggrt_bytes(field.key), field.key->length, READ_AS_WORD);
        ggrt_put(writer, "=");
        add_attribute_value(writer, field.value);
        bool shown = ends_with_text(field.key, "label") || ends_with_text(field.key, "tooltip");
        put_plain(writer, shown ? READ_AS_CAPTION : READ_AS_WORD);
    }
    ggrt_put(writer, any ? "];\n" : ";\n");
    return ggrt_writer_keep_up(writer);
}

/* Captions. */

static void add_shortened(ggrt_writer *writer, ggrt_value value) {
    char described[CAPTION_COLUMNS + 1];
    if (value.kind != GGRT_STRING) {
        add_plain(writer, described, ggrt_describe(value, described, sizeof described));
        return;
    }
    const char *text = ggrt_bytes(value.as.object);
    size_t length = value.as.object->length, kept = 0;
    uint32_t code_point;
    for (int column = 0; column < CAPTION_COLUMNS && kept < length; column++)
        kept += ggrt_utf8_decode(text + kept, length - kept, &code_point);
    add_plain(writer, text, kept);
    if (kept < length) add_plain(writer, "...", 3);
}

static void add_caption_line(ggrt_writer *writer, ggrt_value value) {
    if (value.kind == GGRT_NONE) return;
    if (writer->plain.length) add_plain(writer, "\n", 1);
    add_shortened(writer, value);
}

/* A record shows its type, and then its first few fields. */
static void add_caption(ggrt_writer *writer, ggrt_value label) {
    if (label.kind != GGRT_RECORD) {
        add_caption_line(writer, label);
        return;
    }
    add_caption_line(writer, ggrt_member(label, "type"));
    int shown = 0;
    for (uint32_t i = 0; i < label.as.object->length; i++) {
        ggrt_field field = ggrt_fields(label.as.object)[i];
        if (is_text(field.key, "type")) continue;
        if (is_text(field.key, "dot") && field.value.kind == GGRT_RECORD) continue;
        if (shown++ == CAPTION_FIELDS) {
            add_plain(writer, "\n...", 4);
            return;
        }
        add_caption_line(writer, ggrt_object_value(GGRT_STRING, field.key));
        add_plain(writer, ": ", 2);
        add_shortened(writer, field.value);
    }
}

static void put_caption(ggrt_writer *writer, ggrt_value dot, bool *any) {
    ggrt_value shape = ggrt_member(dot, "shape");
    bool boxes = shape.kind == GGRT_STRING && ends_with_text(shape.as.object, "record");
    begin_attribute(writer, any);
    ggrt_put(writer, "label=");
    put_plain(writer, boxes ? READ_AS_RECORD_CAPTION : READ_AS_CAPTION);
}

/* Elements. */

static bool has_field(ggrt_value value, const char *key) {
    return ggrt_member(value, key).kind != GGRT_NONE;
}

/* Graphviz renames a node whose name starts with %, so an input's names go in captions only. */
static void put_dot_id(ggrt_writer *writer, const ggrt_graph *graph, ggrt_node node) {
    uint64_t id = ggrt_id_of(graph, node);
    if (id & GGRT_NAMED) ggrt_put(writer, "n");
    ggrt_put_whole(writer, id & ~GGRT_NAMED);
}

/* A type has the same colour in every picture. */
static void put_fill(ggrt_writer *writer, ggrt_value label, bool *any) {
    ggrt_value type = label.kind == GGRT_RECORD ? ggrt_member(label, "type") : label;
    if (type.kind != GGRT_STRING) return;
    ggrt_stream stream = ggrt_stream_for(ggrt_bytes(type.as.object), type.as.object->length, 0);
    begin_attribute(writer, any);
    ggrt_put(writer, "fillcolor=\"");
    ggrt_put(writer, DOT_FILLS[ggrt_below(&stream, sizeof DOT_FILLS / sizeof *DOT_FILLS)]);
    ggrt_put(writer, "\"");
}

static bool put_dot_node(ggrt_writer *writer, const ggrt_context *run, ggrt_node node) {
    ggrt_value label = run->labels.values[run->graph.nodes[node]], dot = ggrt_member(label, "dot");
    uint64_t id = ggrt_id_of(&run->graph, node);
    bool any = false;
    ggrt_put(writer, "  ");
    put_dot_id(writer, &run->graph, node);
    if (!has_field(dot, "label")) {
        if (id & GGRT_NAMED) add_caption_line(writer, run->input.names[id & ~GGRT_NAMED]);
        add_caption(writer, label);
        /* With no label at all, Graphviz shows the id. */
        if (label.kind != GGRT_NONE || id & GGRT_NAMED) put_caption(writer, dot, &any);
    }
    if (!has_field(dot, "fillcolor")) put_fill(writer, label, &any);
    return finish_statement(writer, dot, any);
}

static bool put_dot_edge(ggrt_writer *writer, const ggrt_context *run, ggrt_edge_slot edge) {
    ggrt_value label = run->labels.values[edge.label], dot = ggrt_member(label, "dot");
    bool any = false;
    ggrt_put(writer, "  ");
    put_dot_id(writer, &run->graph, edge.from);
    ggrt_put(writer, " -> ");
    put_dot_id(writer, &run->graph, edge.to);
    if (!has_field(dot, "label")) add_caption(writer, label);
    if (writer->plain.length) put_caption(writer, dot, &any);
    return finish_statement(writer, dot, any);
}

static bool every_node_has_a_position(const ggrt_context *run) {
    bool any = false;
    for (ggrt_node node = 1; node < run->graph.node_end; node++) {
        ggrt_label label = run->graph.nodes[node];
        if (label == GGRT_DEAD) continue;
        if (!has_field(ggrt_member(run->labels.values[label], "dot"), "pos")) return false;
        any = true;
    }
    return any;
}

static void put_dot_heading(ggrt_writer *writer, const ggrt_context *run) {
    ggrt_put(writer, "// seed ");
    ggrt_put_whole(writer, run->seed);
    ggrt_put(writer, "\ndigraph ");
    const char *name = run->grammar ? run->grammar->name : "save";
    put_quoted(writer, name, strlen(name), READ_AS_WORD);
    ggrt_put(writer, " {\n");
    ggrt_put(writer, ggrt_dot_defaults);
    if (every_node_has_a_position(run)) ggrt_put(writer, DOT_PINNED);
}

bool ggrt_write_dot(ggrt_writer *writer, const ggrt_context *run) {
    const ggrt_graph *graph = &run->graph;
    put_dot_heading(writer, run);
    ggrt_value whole = ggrt_member(run->measures, "dot");
    if (whole.kind == GGRT_RECORD && whole.as.object->length) {
        ggrt_put(writer, "  graph");
        if (!finish_statement(writer, whole, false)) return false;
    }
    for (ggrt_node node = 1; node < graph->node_end; node++)
        if (graph->nodes[node] != GGRT_DEAD && !put_dot_node(writer, run, node)) return false;
    for (ggrt_edge edge = 1; edge < graph->edge_end; edge++) {
        ggrt_edge_slot slot = graph->edges[edge];
        if (slot.label != GGRT_DEAD && !put_dot_edge(writer, run, slot)) return false;
    }
    ggrt_put(writer, "}\n");
    return ggrt_writer_keep_up(writer);
}
