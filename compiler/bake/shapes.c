#include "bake/shapes.h"

#include "bake/records.h"
#include "cli/suggest.h"
#include "core/value/object.h"

static const char *const WANTED[] = {
    [SHAPE_TEXT] = "a string that is not empty",
    [SHAPE_TEXTS] = "a list of strings",
    [SHAPE_FLAG] = "true or false",
    [SHAPE_COUNT] = "a whole number from 1 to 10000",
    [SHAPE_FRACTION] = "a number above 0 and at most 1",
    [SHAPE_RANGE] = "[least, most], two whole numbers from 1 to 10000",
    [SHAPE_RECORD] = "a mapping",
    [SHAPE_RECORDS] = "a list",
    [SHAPE_NAMED] = "a mapping",
};

static bool has_shape(ggrt_value value, ShapeKind kind) {
    const ggrt_value first = *ggrt_value_item(&value, 0), second = *ggrt_value_item(&value, 1);
    int64_t whole;
    switch (kind) {
    case SHAPE_TEXT:
        return value.kind == GGRT_STRING && value.as.object->length &&
               strlen(ggrt_bytes(value.as.object)) == value.as.object->length;
    case SHAPE_TEXTS:
        EACH_MEMBER (item, value)
            if (!has_shape(item.value, SHAPE_TEXT)) return false;
        return value.kind == GGRT_LIST;
    case SHAPE_FLAG: return value.kind == GGRT_TRUE || value.kind == GGRT_FALSE;
    case SHAPE_COUNT: return ggrt_as_whole(value, &whole) && whole >= 1 && whole <= LARGEST_COUNT;
    case SHAPE_FRACTION:
        return value.kind == GGRT_NUMBER && value.as.number > 0 && value.as.number <= 1;
    case SHAPE_RANGE:
        return value.kind == GGRT_LIST && value.as.object->length == 2 &&
               has_shape(first, SHAPE_COUNT) && has_shape(second, SHAPE_COUNT) &&
               first.as.number <= second.as.number;
    case SHAPE_RECORDS: return value.kind == GGRT_LIST;
    default: return value.kind == GGRT_RECORD;
    }
}

static const char *place_of(Arena *arena, const char *place, const char *key) {
    return *place ? arena_format(arena, "%s.%s", place, key) : key;
}

static const char *field_fault(Arena *arena, const char *place, ggrt_value value,
                               const Shape *shape) {
    if (value.kind == GGRT_NONE)
        return shape->required ? arena_format(arena, "`%s` is missing", place) : NULL;
    if (!has_shape(value, shape->kind))
        return arena_format(arena, "`%s` must be %s", place, WANTED[shape->kind]);
    if (!shape->fields) return NULL;
    if (shape->kind == SHAPE_RECORD) return shape_fault(arena, place, value, shape->fields);
    EACH_MEMBER (item, value) {
        const char *inner = item.key ? place_of(arena, place, item.key)
                                     : arena_format(arena, "%s[%zu]", place, item.number - 1);
        const char *fault = shape_fault(arena, inner, item.value, shape->fields);
        if (fault) return fault;
    }
    return NULL;
}

static const char *key_fault(Arena *arena, const char *place, const char *key,
                             const Shape *fields) {
    for (const Shape *shape = fields; shape->key; shape++)
        if (!strcmp(shape->key, key)) return NULL;
    ggrt_suggestion suggestion = ggrt_suggest_for(key);
    for (const Shape *shape = fields; shape->key; shape++)
        ggrt_suggest_consider(&suggestion, shape->key);
    return arena_format(
        arena, "unknown key `%s`%s", place_of(arena, place, key),
        suggestion.best ? arena_format(arena, "; did you mean `%s`?", suggestion.best) : "");
}

const char *shape_fault(Arena *arena, const char *place, ggrt_value record, const Shape *fields) {
    if (record.kind != GGRT_RECORD)
        return *place ? arena_format(arena, "`%s` must be a mapping", place)
                      : "it must be a mapping";
    const char *fault = NULL;
    EACH_MEMBER (field, record) {
        if (strlen(field.key) != ggrt_fields(record.as.object)[field.number - 1].key->length)
            return "a key has the control character U+0000";
        if (!fault) fault = key_fault(arena, place, field.key, fields);
    }
    for (const Shape *shape = fields; shape->key && !fault; shape++)
        fault = field_fault(arena, place_of(arena, place, shape->key),
                            ggrt_member(record, shape->key), shape);
    return fault;
}
