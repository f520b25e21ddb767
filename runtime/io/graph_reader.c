/* A file can be far larger than any value, so its structure is walked here, and only labels are
 * left to the JSON reader. */
#include "io/graph_reader.h"

#include "core/engine/report.h"
#include "core/value/json.h"
#include "core/value/number.h"
#include "io/input_builder.h"

/* A stretch of the file, or the contents of a string. */
typedef struct json_stretch {
    const char *bytes;
    size_t length;
} json_stretch;

typedef struct recent_label {
    json_stretch text;
    ggrt_value value;
} recent_label;

enum { RECENT_LABELS = 8 };

typedef struct graph_reader {
    ggrt_json_reader json;
    ggrt_context *run;
    ggrt_input_builder builder;
    bool undirected, has_nodes;
    const char *early_edges; /* edges that stand before the nodes are read again after them */
    recent_label recent[RECENT_LABELS];
    size_t labels_made;
    char digits[GGRT_NUMBER_SIZE]; /* of a name that was written as a number */
} graph_reader;

/* The keys of the file's objects. */
typedef enum graph_key {
    GRAPH_V,
    GRAPH_W,
    GRAPH_VALUE,
    GRAPH_NAME,
    GRAPH_PARENT,
    GRAPH_OPTIONS,
    GRAPH_NODES,
    GRAPH_EDGES,
    GRAPH_DIRECTED,
    GRAPH_NEXT_ID,
    GRAPH_VARS,
    GRAPH_OTHER
} graph_key;

static const char GRAPH_KEYS[GRAPH_OTHER][9] = {"v",        "w",       "value", "name",
                                                "parent",   "options", "nodes", "edges",
                                                "directed", "next_id", "vars"};

#define KEY_BIT(key) (1U << (key))

/* An object that is being read. */
typedef struct json_members {
    unsigned known, seen; /* KEY_BITs */
    const char *start;
    const char *stray; /* the first key that is not known */
    graph_key key;     /* of the value that comes next */
} json_members;

/* Errors. Each of these functions returns false. */

static bool reader_failed(const graph_reader *reader) {
    return reader->json.error || ggrt_failed(reader->run);
}

static bool refuse_at(graph_reader *reader, const char *spot, const char *cause) {
    reader->json.next = spot;
    reader->json.error = cause;
    return false;
}

/* "$1" in `cause` stands for the value at `spot`. */
static bool refuse_value_at(graph_reader *reader, const char *spot, const char *cause) {
    ggrt_value value;
    reader->json.next = spot;
    if (!ggrt_json_read(&reader->json, &value)) return false;
    reader->json.next = spot;
    ggrt_raise(reader->run, GGRT_BAD_INPUT, 0, cause, value, ggrt_none());
    return false;
}

/* JSON's structure. */

static int peek_byte(graph_reader *reader) {
    const char *next = reader->json.next;
    return next != reader->json.end && *next > ' ' ? *next : ggrt_json_peek(&reader->json);
}

static const char *next_spot(graph_reader *reader) {
    peek_byte(reader);
    return reader->json.next;
}

static bool take_byte(graph_reader *reader, char byte) {
    if (peek_byte(reader) != byte) return false;
    reader->json.next++;
    return true;
}

static bool refuse_next(graph_reader *reader, const char *cause) {
    cause = peek_byte(reader) < 0 ? "the file ends before the graph does"
                                  : ggrt_json_slip(&reader->json, cause);
    return refuse_at(reader, reader->json.next, cause);
}

static bool expect_byte(graph_reader *reader, char byte, const char *cause) {
    return take_byte(reader, byte) || refuse_next(reader, cause);
}

static bool allow_no_trailing_comma(graph_reader *reader, char closer) {
    const char *comma = reader->json.next - 1;
    return peek_byte(reader) != closer || refuse_at(reader, comma, "JSON allows no trailing comma");
}

static bool skip_value(graph_reader *reader) {
    ggrt_value ignored;
    return ggrt_json_read_holder(&reader->json, GGRT_MOST_HOLDERS, &ignored);
}

/* The reader is at the opening quote. Plain ASCII is not copied. */
static bool read_string_contents(graph_reader *reader, json_stretch *contents) {
    const char *start = reader->json.next + 1, *end = reader->json.end, *at = start;
    if (end - start > GGRT_MAX_WRITTEN - 2) end = start + GGRT_MAX_WRITTEN - 2;
    while (at != end && *at != '"' && *at != '\\' && *at >= ' ' && *at <= '~') at++;
    if (at != end && *at == '"') {
        contents->bytes = start;
        contents->length = (size_t)(at - start);
        reader->json.next = at + 1;
        return true;
    }
    ggrt_value string;
    if (!ggrt_json_read(&reader->json, &string)) return false;
    contents->bytes = ggrt_text(string, &contents->length);
    return true;
}

static graph_key key_spelled(json_stretch text, unsigned known) {
    if (text.length == 0 || text.length >= sizeof *GRAPH_KEYS) return GRAPH_OTHER;
    for (unsigned key = 0; known >> key; key++) {
        const char *spelling = GRAPH_KEYS[key];
        size_t same = 0;
        while (same < text.length && spelling[same] && spelling[same] == text.bytes[same]) same++;
        if (same == text.length && !spelling[same] && known & KEY_BIT(key)) return (graph_key)key;
    }
    return GRAPH_OTHER;
}

static bool open_members(graph_reader *reader, json_members *members, unsigned known,
                         const char *otherwise) {
    json_members opened = {known, 0, next_spot(reader), NULL, GRAPH_OTHER};
    *members = opened;
    return expect_byte(reader, '{', otherwise);
}

/* Moves to the next value. False at the end of the object, and on failure. */
static bool next_member(graph_reader *reader, json_members *members) {
    if (reader_failed(reader) || take_byte(reader, '}')) return false;
    if (members->seen &&
        !(expect_byte(reader, ',', "expected `,` or `}`") && allow_no_trailing_comma(reader, '}')))
        return false;
    if (peek_byte(reader) != '"') return refuse_next(reader, "expected a key in double quotes");
    const char *spot = reader->json.next;
    json_stretch text;
    if (!read_string_contents(reader, &text)) return false;
    members->key = key_spelled(text, members->known);
    if (members->key == GRAPH_OTHER) {
        if (!members->stray) members->stray = spot;
    } else if (members->seen & KEY_BIT(members->key)) {
        return refuse_value_at(reader, spot, "the key $1 is given twice");
    }
    members->seen |= KEY_BIT(members->key);
    return expect_byte(reader, ':', "expected `:`");
}

static bool require_key(graph_reader *reader, const json_members *members, graph_key key,
                        const char *cause) {
    if (reader_failed(reader)) return false;
    return members->seen & KEY_BIT(key) || refuse_at(reader, members->start, cause);
}

/* Unknown keys are skipped, as graphlib does; but where an optional key is missing, one such as
 * "label" or "links" probably holds what was meant for it, which would be lost without a word. */
static bool allow_no_stand_in(graph_reader *reader, const json_members *members, graph_key key,
                              const char *cause) {
    return !members->stray || members->seen & KEY_BIT(key) ||
           refuse_value_at(reader, members->stray, cause);
}

static bool read_each_item(graph_reader *reader, bool (*read_item)(graph_reader *),
                           const char *otherwise) {
    if (!expect_byte(reader, '[', otherwise)) return false;
    if (take_byte(reader, ']')) return true;
    while (read_item(reader)) {
        if (!take_byte(reader, ',')) return expect_byte(reader, ']', "expected `,` or `]`");
        if (!allow_no_trailing_comma(reader, ']')) break;
    }
    return false;
}

/* Nodes and edges. */

/* Most elements repeat a recent label, and can share its value. */
static void read_label(graph_reader *reader, ggrt_value *label) {
    const char *spot = next_spot(reader);
    size_t left = (size_t)(reader->json.end - spot);
    for (size_t i = 0; i < RECENT_LABELS && i < reader->labels_made; i++) {
        json_stretch text = reader->recent[i].text;
        if (text.length > left || memcmp(spot, text.bytes, text.length) != 0) continue;
        *label = reader->recent[i].value;
        reader->json.next += text.length;
        return;
    }
    /* Only an object's text shows where it ends: 12 begins as 1 does. */
    if (!ggrt_json_read(&reader->json, label) || !ggrt_is_object(*label)) return;
    recent_label made = {{spot, (size_t)(reader->json.next - spot)}, *label};
    reader->recent[reader->labels_made++ % RECENT_LABELS] = made;
}

/* As in graphlib, a number names the same node as its text does. */
static bool read_node_name(graph_reader *reader, ggrt_node_name *name) {
    json_stretch text = {reader->digits, 0};
    if (peek_byte(reader) == '"') {
        if (!read_string_contents(reader, &text)) return false;
    } else {
        const char *spot = reader->json.next;
        ggrt_value value;
        if (!ggrt_json_read(&reader->json, &value)) return false;
        if (value.kind != GGRT_NUMBER)
            return refuse_value_at(reader, spot,
                                   "the name of a node is a string or a number, not $1");
        text.length = ggrt_format_number(value.as.number, reader->digits);
    }
    *name = ggrt_node_name_of(text.bytes, text.length);
    return true;
}

static bool read_new_id(graph_reader *reader, uint64_t *id) {
    const char *spot = next_spot(reader);
    ggrt_node_name name;
    if (!read_node_name(reader, &name)) return false;
    if (ggrt_find_node(&reader->builder.names, name) != GGRT_NO_ROW)
        return refuse_value_at(reader, spot, "there is already a node $1");
    *id = ggrt_id_for_name(reader->run, &reader->builder, name);
    return true;
}

static bool room_for_one_more(graph_reader *reader, size_t count) {
    return count < GGRT_MOST_INPUT_ELEMENTS ||
           refuse_next(reader, "the graph has too many nodes or edges");
}

static const char STRAY_LABEL[] = "unknown key $1; a label goes under \"value\"";

static bool read_input_node(graph_reader *reader) {
    ggrt_input_node node = {0, ggrt_none()};
    json_members members;
    if (!open_members(reader, &members,
                      KEY_BIT(GRAPH_V) | KEY_BIT(GRAPH_VALUE) | KEY_BIT(GRAPH_PARENT),
                      "expected a node, such as {\"v\":\"1\"}"))
        return false;
    while (next_member(reader, &members)) {
        switch (members.key) {
        case GRAPH_V: read_new_id(reader, &node.id); break;
        case GRAPH_VALUE: read_label(reader, &node.label); break;
        default: skip_value(reader);
        }
    }
    return require_key(reader, &members, GRAPH_V, "this node has no \"v\" to name it") &&
           allow_no_stand_in(reader, &members, GRAPH_VALUE, STRAY_LABEL) &&
           room_for_one_more(reader, reader->builder.input.node_count) &&
           ggrt_append_node(reader->run, &reader->builder, node);
}

static void read_edge_end(graph_reader *reader, uint32_t *row) {
    const char *spot = next_spot(reader);
    ggrt_node_name name;
    if (!read_node_name(reader, &name) || !reader->has_nodes) return;
    *row = ggrt_find_node(&reader->builder.names, name);
    if (*row == GGRT_NO_ROW) refuse_value_at(reader, spot, "there is no node $1 for this edge");
}

/* Before the nodes are known, an edge is only checked. */
static bool read_input_edge(graph_reader *reader) {
    ggrt_input_edge edge = {0, 0, ggrt_none()};
    json_members members;
    if (!open_members(reader, &members,
                      KEY_BIT(GRAPH_V) | KEY_BIT(GRAPH_W) | KEY_BIT(GRAPH_VALUE) |
                          KEY_BIT(GRAPH_NAME),
                      "expected an edge, such as {\"v\":\"1\",\"w\":\"2\"}"))
        return false;
    while (next_member(reader, &members)) {
        switch (members.key) {
        case GRAPH_V: read_edge_end(reader, &edge.from); break;
        case GRAPH_W: read_edge_end(reader, &edge.to); break;
        case GRAPH_VALUE: read_label(reader, &edge.label); break;
        default: skip_value(reader);
        }
    }
    if (!require_key(reader, &members, GRAPH_V, "this edge has no \"v\" to name its source") ||
        !require_key(reader, &members, GRAPH_W, "this edge has no \"w\" to name its target") ||
        !allow_no_stand_in(reader, &members, GRAPH_VALUE, STRAY_LABEL))
        return false;
    if (!reader->has_nodes) return true;
    return room_for_one_more(reader, reader->builder.input.edge_count) &&
           ggrt_append_edge(reader->run, &reader->builder, edge);
}

static bool read_input_edges(graph_reader *reader) {
    if (!reader->has_nodes) reader->early_edges = reader->json.next;
    return read_each_item(reader, read_input_edge, "\"edges\" must be a list");
}

static bool add_reverse_edges(ggrt_context *run, ggrt_input *input) {
    if (!GGRT_FIT(run, input->edges, input->edge_count * 2)) return false;
    for (size_t i = input->edge_count; i-- > 0;) {
        ggrt_input_edge edge = input->edges[i], reverse = {edge.to, edge.from, edge.label};
        input->edges[2 * i] = edge;
        input->edges[2 * i + 1] = reverse;
    }
    input->edge_count *= 2;
    return true;
}

/* The whole file. */

static void read_setting(graph_reader *reader, graph_key key) {
    const char *spot = next_spot(reader);
    ggrt_value value;
    if (!ggrt_json_read_holder(&reader->json, key == GRAPH_VARS ? 1 : 0, &value)) return;
    if (key == GRAPH_DIRECTED) {
        if (value.kind != GGRT_TRUE && value.kind != GGRT_FALSE)
            refuse_value_at(reader, spot, "\"directed\" must be true or false, not $1");
        reader->undirected = value.kind == GGRT_FALSE;
    } else if (key == GRAPH_VARS) {
        if (value.kind != GGRT_RECORD)
            refuse_value_at(reader, spot, "\"vars\" must be an object, not $1");
        reader->builder.input.vars = value;
    } else if (key == GRAPH_NEXT_ID) {
        double id = value.kind == GGRT_NUMBER ? value.as.number : -1;
        if (id < 0 || id > (double)GGRT_ID_END || (double)(uint64_t)id != id)
            refuse_value_at(reader, spot,
                            "\"next_id\" must be a whole number from 0 to 2^53, not $1");
        else if (reader->builder.input.next_id < (uint64_t)id)
            reader->builder.input.next_id = (uint64_t)id;
    }
}

static void read_settings(graph_reader *reader, unsigned known) {
    json_members members;
    if (!open_members(reader, &members, known, "expected an object")) return;
    while (next_member(reader, &members))
        if (members.key == GRAPH_OTHER)
            skip_value(reader);
        else
            read_setting(reader, members.key);
}

static void read_graph_member(graph_reader *reader, graph_key key) {
    if (key == GRAPH_NODES)
        reader->has_nodes = read_each_item(reader, read_input_node, "\"nodes\" must be a list");
    else if (key == GRAPH_EDGES)
        read_input_edges(reader);
    else if (key == GRAPH_OPTIONS)
        read_settings(reader, KEY_BIT(GRAPH_DIRECTED));
    else if (key == GRAPH_VALUE && peek_byte(reader) == '{')
        read_settings(reader, KEY_BIT(GRAPH_NEXT_ID) | KEY_BIT(GRAPH_VARS));
    else
        skip_value(reader);
}

static bool read_graph_object(graph_reader *reader) {
    if (peek_byte(reader) < 0) return refuse_at(reader, reader->json.next, "the file is empty");
    json_members members;
    if (!open_members(reader, &members,
                      KEY_BIT(GRAPH_OPTIONS) | KEY_BIT(GRAPH_NODES) | KEY_BIT(GRAPH_EDGES) |
                          KEY_BIT(GRAPH_VALUE),
                      "expected a graph: a JSON object with \"nodes\" and \"edges\""))
        return false;
    while (next_member(reader, &members)) read_graph_member(reader, members.key);
    return require_key(reader, &members, GRAPH_NODES, "this graph has no \"nodes\"") &&
           allow_no_stand_in(reader, &members, GRAPH_EDGES,
                             "unknown key $1; edges go under \"edges\"");
}

static bool read_graph_file(graph_reader *reader) {
    if (!read_graph_object(reader)) return false;
    int after = peek_byte(reader);
    if (after >= 0)
        return refuse_next(reader, after == '{' ? "a second graph; an input file holds only one"
                                                : "unexpected text after the graph");
    if (reader->early_edges) {
        reader->json.next = reader->early_edges;
        if (!read_input_edges(reader)) return false;
    }
    return !reader->undirected || add_reverse_edges(reader->run, &reader->builder.input);
}

ggrt_status ggrt_read_graph(ggrt_context *run, const char *text, size_t length,
                            ggrt_position *position) {
    graph_reader reader;
    memset(&reader, 0, sizeof reader);
    reader.json = ggrt_json_open(run, text, length);
    reader.run = run;
    ggrt_open_builder(&reader.builder);
    ggrt_clear_problem(run);

    ggrt_swap_heaps(&run->heap, &reader.builder.input.heap);
    bool accepted = read_graph_file(&reader);
    ggrt_swap_heaps(&run->heap, &reader.builder.input.heap);

    if (reader.json.error)
        ggrt_raise(run, GGRT_BAD_INPUT, 0, reader.json.error, ggrt_none(), ggrt_none());
    ggrt_status status = ggrt_report(run);
    if (accepted)
        ggrt_replace_input(run, &reader.builder.input);
    else
        ggrt_json_locate(&reader.json, reader.json.next, &position->line, &position->column);
    ggrt_close_builder(run, &reader.builder);
    return status;
}
