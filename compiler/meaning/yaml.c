/* YAML 1.2 with its core schema, and `<<` to merge mappings. */
#include <math.h>
#include <stdlib.h>
#include <yaml.h>

#include "core/value/object.h"
#include "ggrt/operations.h"
#include "meaning/expander.h"

#define DIGITS "0123456789"

/* A function that reads a node starts at its first event and stops at its last. It gives `none`
 * once something has been refused. */
typedef struct Yaml {
    const Scope *scope;
    ggrt_context *values;
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    Table anchors;
} Yaml;

static Span span_at(const Yaml *yaml, yaml_mark_t mark) {
    const Source *source = yaml->source;
    uint32_t offset = mark.line < source->line_starts.count ? source->line_starts.items[mark.line]
                                                            : source->length;
    for (size_t column = 0; column < mark.column && offset < source->length; column++) do
            offset++;
        while (((unsigned char)source->text[offset] & 0xC0) == 0x80);
    return (Span){source, offset, offset};
}

static Span event_span(const Yaml *yaml) {
    return span_join(span_at(yaml, yaml->event.start_mark), span_at(yaml, yaml->event.end_mark));
}

static ggrt_value refuse_event(const Yaml *yaml, const char *message) {
    refuse(yaml->scope, event_span(yaml), "%s", message);
    return ggrt_none();
}

static bool advance(Yaml *yaml) {
    const yaml_parser_t *parser = &yaml->parser;
    yaml_event_delete(&yaml->event);
    if (yaml_parser_parse(&yaml->parser, &yaml->event)) return true;
    uint32_t offset = (uint32_t)parser->problem_offset;
    Span span = parser->error == YAML_READER_ERROR ? (Span){yaml->source, offset, offset}
                                                   : span_at(yaml, parser->problem_mark);
    Diagnostic *error = refuse(yaml->scope, span, "invalid YAML: %s",
                               parser->problem ? parser->problem : "out of memory");
    const char *text = yaml->source->text, *unbroken = strstr(text, ":\xc2\xa0");
    if (text[span.begin] == '\t')
        HELP(yaml->scope, error, "YAML is indented with spaces, not tabs");
    else if (!strncmp(text + span.begin, "```", 3))
        HELP(yaml->scope, error, "a Markdown fence is no part of YAML");
    else if (unbroken && unbroken < text + span.begin)
        HELP(yaml->scope, error, "line %u has a no-break space after its colon; use a plain one",
             (unsigned)span_line((Span){yaml->source, (uint32_t)(unbroken - text), span.begin}));
    else if (parser->context)
        NOTE(yaml->scope, error, span_at(yaml, parser->context_mark), "%s", parser->context);
    return false;
}

static bool is_one_of(const char *text, const char *lower, const char *title, const char *upper) {
    return !strcmp(text, lower) || !strcmp(text, title) || !strcmp(text, upper);
}

static bool is_run_of(const char *text, const char *characters) {
    return *text && !text[strspn(text, characters)];
}

static bool read_number(const char *text, double *number) {
    if (!strncmp(text, "0o", 2) && is_run_of(text + 2, "01234567")) {
        for (*number = 0, text += 2; *text; text++) *number = *number * 8 + (*text - '0');
        return true;
    }
    *number = INFINITY;
    if (is_one_of(text + (*text == '-' || *text == '+'), ".inf", ".Inf", ".INF") ||
        is_one_of(text, ".nan", ".NaN", ".NAN"))
        return true;
    bool is_hex = !strncmp(text, "0x", 2) && is_run_of(text + 2, DIGITS "abcdefABCDEF");
    if (!is_hex && !is_run_of(text, DIGITS "+-.eE")) return false;
    char *end = NULL;
    *number = strtod(text, &end);
    return !*end;
}

/* `none` if the text is a string. */
static ggrt_value resolve_plain(const char *text) {
    double number = 0;
    if (!*text || !strcmp(text, "~") || is_one_of(text, "null", "Null", "NULL"))
        return (ggrt_value){.kind = GGRT_NULL};
    if (is_one_of(text, "true", "True", "TRUE")) return ggrt_bool(true);
    if (is_one_of(text, "false", "False", "FALSE")) return ggrt_bool(false);
    return read_number(text, &number) ? ggrt_number(number) : ggrt_none();
}

static bool tag_fits(const char *tag, ggrt_kind kind) {
    static const char *const tags[] = {[GGRT_NONE] = "",
                                       [GGRT_NULL] = YAML_NULL_TAG,
                                       [GGRT_FALSE] = YAML_BOOL_TAG,
                                       [GGRT_TRUE] = YAML_BOOL_TAG,
                                       [GGRT_NUMBER] = YAML_FLOAT_TAG,
                                       [GGRT_STRING] = YAML_STR_TAG,
                                       [GGRT_LIST] = YAML_SEQ_TAG,
                                       [GGRT_RECORD] = YAML_MAP_TAG};
    return !tag || !strcmp(tag, tags[kind]) || (kind >= GGRT_STRING && !strcmp(tag, "!")) ||
           (kind == GGRT_NUMBER && !strcmp(tag, YAML_INT_TAG));
}

static ggrt_value refuse_tag(const Yaml *yaml) {
    return refuse_event(yaml, "this tag is not in YAML's core schema, or does not fit its value");
}

/* A key is the string that is written, even if it looks like a number. */
static ggrt_value read_scalar(Yaml *yaml, bool is_key) {
    const char *text = (const char *)yaml->event.data.scalar.value;
    const char *tag = (const char *)yaml->event.data.scalar.tag;
    bool resolves = tag ? !tag_fits(tag, GGRT_STRING)
                        : yaml->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    ggrt_value value = resolves && !is_key ? resolve_plain(text) : ggrt_none();
    if (value.kind == GGRT_NUMBER && !isfinite(value.as.number))
        return refuse_event(yaml, "a number must be finite");
    if (value.kind == GGRT_NONE)
        value = ggrt_string(yaml->values, text, yaml->event.data.scalar.length);
    return tag_fits(tag, value.kind) ? value : refuse_tag(yaml);
}

static ggrt_value read_node(Yaml *yaml, size_t depth, bool is_key);

static ggrt_value read_sequence(Yaml *yaml, size_t depth) {
    if (!tag_fits((const char *)yaml->event.data.sequence_start.tag, GGRT_LIST))
        return refuse_tag(yaml);
    size_t base = yaml->values->scratch.stack_count;
    while (advance(yaml)) {
        if (yaml->event.type == YAML_SEQUENCE_END_EVENT)
            return ggrt_pop_list(yaml->values, base, 0);
        ggrt_value item = read_node(yaml, depth + 1, false);
        if (item.kind == GGRT_NONE) break;
        ggrt_push(yaml->values, item, 0);
    }
    return ggrt_none();
}

/* A mapping's own keys win, and then the earlier of those that it merges. */
static ggrt_value merge_into(Yaml *yaml, ggrt_value record, ggrt_value merged, yaml_mark_t mark) {
    bool is_list = merged.kind == GGRT_LIST;
    for (uint32_t i = 0; i < (is_list ? merged.as.object->length : 1); i++) {
        ggrt_value under = is_list ? ggrt_items(merged.as.object)[i] : merged;
        if (under.kind != GGRT_RECORD) {
            refuse(yaml->scope, span_at(yaml, mark), "`<<` takes a mapping or a list of them");
            return ggrt_none();
        }
        if (record.kind != GGRT_RECORD ||
            !spend(yaml->scope, span_at(yaml, mark),
                   (size_t)under.as.object->length + record.as.object->length))
            return ggrt_none();
        record = ggrt_extend(yaml->values, under, record, 0);
    }
    return record;
}

static ggrt_value read_mapping(Yaml *yaml, size_t depth) {
    if (!tag_fits((const char *)yaml->event.data.mapping_start.tag, GGRT_RECORD))
        return refuse_tag(yaml);
    size_t base = yaml->values->scratch.stack_count;
    Table keys = {0};
    ggrt_value merged = ggrt_none();
    yaml_mark_t merge_mark = {0};
    while (advance(yaml)) {
        if (yaml->event.type == YAML_MAPPING_END_EVENT) {
            ggrt_value record = ggrt_pop_record(yaml->values, base, 0);
            return merged.kind == GGRT_NONE ? record : merge_into(yaml, record, merged, merge_mark);
        }
        bool is_plain =
            yaml->event.type == YAML_SCALAR_EVENT && yaml->event.data.scalar.plain_implicit;
        ggrt_value key = read_node(yaml, depth + 1, true);
        if (key.kind == GGRT_NONE) break;
        if (key.kind != GGRT_STRING) return refuse_event(yaml, "a key must be a string");
        const char *text = ggrt_bytes(key.as.object);
        void **seen = table_slot(yaml->scope->expander->arena, &keys, text, key.as.object->length);
        if (*seen) {
            refuse(yaml->scope, event_span(yaml), "the key `%s` comes twice", text);
            break;
        }
        *seen = yaml;
        bool merges = is_plain && !strcmp(text, "<<");
        if (merges) merge_mark = yaml->event.start_mark;
        ggrt_value value = advance(yaml) ? read_node(yaml, depth + 1, false) : ggrt_none();
        if (value.kind == GGRT_NONE) break;
        if (merges)
            merged = value;
        else
            push_field(yaml->values, key.as.object, value);
    }
    return ggrt_none();
}

static ggrt_value read_alias(const Yaml *yaml) {
    const char *name = (const char *)yaml->event.data.alias.anchor;
    const ggrt_value *value = table_find_name(&yaml->anchors, name);
    if (!value) return refuse_event(yaml, "no anchor of this name comes before it");
    return value->kind != GGRT_NONE ? *value : refuse_event(yaml, "a value cannot hold itself");
}

static ggrt_value read_node(Yaml *yaml, size_t depth, bool is_key) {
    Arena *arena = yaml->scope->expander->arena;
    const yaml_event_t *event = &yaml->event;
    if (event->type == YAML_ALIAS_EVENT) return read_alias(yaml);
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    bool is_sequence = event->type == YAML_SEQUENCE_START_EVENT;
    if (!is_scalar && depth >= GGRT_MAX_DEPTH) return refuse_event(yaml, ggrt_too_deep);
    const yaml_char_t *anchor = is_scalar     ? event->data.scalar.anchor
                                : is_sequence ? event->data.sequence_start.anchor
                                              : event->data.mapping_start.anchor;
    ggrt_value *anchored = anchor ? ARENA_NEW(arena, ggrt_value) : NULL;
    if (anchor) *table_name_slot(arena, &yaml->anchors, (const char *)anchor) = anchored;
    yaml_mark_t start = event->start_mark;
    ggrt_value value = is_scalar     ? read_scalar(yaml, is_key)
                       : is_sequence ? read_sequence(yaml, depth)
                                     : read_mapping(yaml, depth);
    if (ggrt_failed(yaml->values)) {
        refuse_problem(yaml->scope, span_at(yaml, start));
        return ggrt_none();
    }
    if (anchored) *anchored = value;
    return value;
}

/* Passes over one event, and stops at the next. */
static bool step_over(Yaml *yaml) {
    return advance(yaml) ? advance(yaml) : false;
}

static ggrt_value read_stream(Yaml *yaml) {
    if (!step_over(yaml)) return ggrt_none();
    if (yaml->event.type == YAML_STREAM_END_EVENT) return (ggrt_value){.kind = GGRT_NULL};
    ggrt_value value = advance(yaml) ? read_node(yaml, 0, false) : ggrt_none();
    if (value.kind == GGRT_NONE || !step_over(yaml)) return ggrt_none();
    if (yaml->event.type == YAML_STREAM_END_EVENT) return value;
    return refuse_event(yaml, "`load` reads one document, and this is a second");
}

bool read_yaml(const Scope *scope, const Source *source, ggrt_value *value) {
    Yaml yaml = {.scope = scope, .values = scope->expander->values, .source = source};
    if (!yaml_parser_initialize(&yaml.parser)) {
        refuse(scope, (Span){source, 0, 0}, "out of memory");
        return false;
    }
    yaml_parser_set_input_string(&yaml.parser, (const yaml_char_t *)source->text, source->length);
    size_t base = yaml.values->scratch.stack_count;
    *value = read_stream(&yaml);
    yaml.values->scratch.stack_count = base;
    yaml_event_delete(&yaml.event);
    yaml_parser_delete(&yaml.parser);
    return value->kind != GGRT_NONE;
}
