/* Values, labels and regular expressions as static data. */
#include "core/value/object.h"
#include "emit/emitter.h"

enum { LONGEST_HINT = 20 };

static const char *const kind_names[] = {"GGRT_NONE",   "GGRT_NULL",   "GGRT_FALSE", "GGRT_TRUE",
                                         "GGRT_NUMBER", "GGRT_STRING", "GGRT_LIST",  "GGRT_RECORD"};

const char *hint_for(Emitter *e, ggrt_value value) {
    static const char *const hints[] = {"none", "null", "false", "true",
                                        NULL,   NULL,   "list",  "record"};
    if (value.kind == GGRT_NUMBER) return c_number(e->arena, value.as.number);
    if (value.kind == GGRT_STRING) return FORMAT("%.*s", LONGEST_HINT, ggrt_bytes(value.as.object));
    if (value.kind == GGRT_RECORD) {
        const ggrt_value tag = ggrt_find_field(value.as.object, "type", 4);
        if (tag.kind == GGRT_STRING) return hint_for(e, tag);
    }
    return hints[value.kind];
}

static const char *constant_object(Emitter *e, ggrt_value value);

static const char *contents_of(Emitter *e, ggrt_value value) {
    const ggrt_object *object = value.as.object;
    if (value.kind == GGRT_STRING) return c_string(e->arena, ggrt_bytes(object), object->length);
    Strings members = {0};
    for (uint32_t i = 0; i < object->length; i++) {
        const char *member;
        if (value.kind == GGRT_LIST) {
            member = constant_initializer(e, ggrt_items(object)[i]);
        } else {
            const ggrt_field *field = &ggrt_fields(object)[i];
            const char *key = constant_key(e, field->key);
            member = FORMAT("{%s, %s}", key, constant_initializer(e, field->value));
        }
        VEC_PUSH(e->arena, members, member);
    }
    return FORMAT("{%s}", join_strings(e->arena, members, ", "));
}

/* Equal strings are written once, which is what makes them interned. */
static const char *constant_object(Emitter *e, ggrt_value value) {
    static const char *const prefixes[] = {"text", "list", "record"}, *const types[] = {"STRING",
                                                                                        "LIST",
                                                                                        "RECORD"};
    const char **name = written_for(e, value_key(e->analysis, value), "object");
    if (*name) return *name;
    const ggrt_object *object = value.as.object;
    const size_t kind = value.kind - GGRT_STRING;
    const char *contents = contents_of(e, value), *hint = hint_for(e, value);
    const char *head =
        FORMAT("{%u, %u, %u, GGRT_CONSTANT}", object->length, object->written, object->depth);
    *name = strcmp(hint, prefixes[kind]) == 0 ? global_name(e, "%s_1", hint)
                                              : global_name(e, "%s_%s", prefixes[kind], hint);
    if (!object->length && value.kind != GGRT_STRING)
        cw_line(&e->constants, "static const ggrt_object %s = %s;", *name, head);
    else
        cw_line(&e->constants, "static const GGRT_%s_OF(%u) %s = {%s, %s};", types[kind],
                object->length, *name, head, contents);
    return *name;
}

const char *constant_pointer(Emitter *e, ggrt_value object) {
    return FORMAT("GGRT_OBJECT(%s)", constant_object(e, object));
}

const char *constant_key(Emitter *e, const ggrt_object *key) {
    return constant_pointer(e, ggrt_object_value(GGRT_STRING, key));
}

const char *constant_name(Emitter *e, const char *name) {
    return constant_key(e, ggrt_make_string(e->analysis->values, name, strlen(name), 0).as.object);
}

const char *value_code(Emitter *e, ggrt_value value) {
    switch (value.kind) {
    case GGRT_NONE: return "ggrt_none()";
    case GGRT_NULL: return "ggrt_object_value(GGRT_NULL, NULL)";
    case GGRT_FALSE: return "ggrt_bool(false)";
    case GGRT_TRUE: return "ggrt_bool(true)";
    case GGRT_NUMBER: return FORMAT("ggrt_number(%s)", c_number(e->arena, value.as.number));
    default: return FORMAT("GGRT_VALUE(%s, %s)", kind_names[value.kind], constant_object(e, value));
    }
}

const char *constant_initializer(Emitter *e, ggrt_value value) {
    const char *content = "NULL";
    if (value.kind == GGRT_NUMBER)
        content = FORMAT(".number = %s", c_number(e->arena, value.as.number));
    if (ggrt_is_object(value)) content = constant_pointer(e, value);
    return FORMAT("{%s, {%s}}", kind_names[value.kind], content);
}

const char *constant_label(Emitter *e, ggrt_value value) {
    if (value.kind == GGRT_NONE) return "GGRT_UNLABELLED";
    const char **name = written_for(e, value_key(e->analysis, value), "label");
    if (!*name) {
        *name = numbered(e, (const void *)name, "label", hint_for(e, value), e->labels.count);
        const char *initializer = constant_initializer(e, value);
        VEC_PUSH(e->arena, e->labels, initializer);
    }
    return *name;
}

const char *constant_regex(Emitter *e, const Regex *regex) {
    const char **name = written_for(e, regex, "regex");
    if (*name) return *name;
    const ggrt_regex *program = &regex->program;
    Strings ops = {0};
    for (const ggrt_regex_op *op = program->ops; op < program->ops + program->op_count; op++)
        VEC_PUSH(e->arena, ops, FORMAT("{%u, %u, %u}", op->code, op->x, op->y));
    *name = global_name(e, "regex");
    const char *table = global_name(e, "%s_ops", *name);
    cw_comment(&e->constants,
               FORMAT("re\"%.*s\"", (int)(regex->length < 80 ? regex->length : 80), regex->text));
    cw_line(&e->constants, "static const ggrt_regex_op %s[] = {%s};", table,
            join_strings(e->arena, ops, ", "));
    cw_line(&e->constants, "static const ggrt_regex %s = {%s, %u, %u};", *name, table,
            program->op_count, program->group_count);
    return *name;
}
