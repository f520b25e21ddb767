#include "core/api/reading.h"

const ggrt_value ggrt_missing = {GGRT_NONE, {NULL}};

static bool is_of_kind(const ggrt_value *value, ggrt_kind kind) {
    return value && value->kind == kind;
}

ggrt_kind ggrt_value_kind(const ggrt_value *value) {
    return value ? value->kind : GGRT_NONE;
}

double ggrt_value_number(const ggrt_value *value, double otherwise) {
    return is_of_kind(value, GGRT_NUMBER) ? value->as.number : otherwise;
}

const char *ggrt_value_text(const ggrt_value *value) {
    return is_of_kind(value, GGRT_STRING) ? ggrt_bytes(value->as.object) : NULL;
}

size_t ggrt_value_length(const ggrt_value *value) {
    return value && ggrt_is_object(*value) ? value->as.object->length : 0;
}

const ggrt_value *ggrt_value_item(const ggrt_value *value, size_t index) {
    if (index >= ggrt_value_length(value) || value->kind == GGRT_STRING) return &ggrt_missing;
    return value->kind == GGRT_LIST ? &ggrt_items(value->as.object)[index]
                                    : &ggrt_fields(value->as.object)[index].value;
}

const char *ggrt_value_key(const ggrt_value *value, size_t index) {
    if (!is_of_kind(value, GGRT_RECORD) || index >= value->as.object->length) return NULL;
    return ggrt_bytes(ggrt_fields(value->as.object)[index].key);
}

/* Names are short and mostly differ at once, so this beats strlen and memcmp. Unlike `name`, the
 * string may hold a 0. */
static inline int order_against_name(const ggrt_object *string, const char *name) {
    const char *bytes = ggrt_bytes(string);
    uint32_t same = 0;
    while (name[same] && bytes[same] == name[same]) same++;
    return name[same] ? (unsigned char)bytes[same] - (unsigned char)name[same]
                      : same < string->length;
}

const ggrt_value *ggrt_value_field(const ggrt_value *record, const char *key) {
    if (!is_of_kind(record, GGRT_RECORD) || !key) return &ggrt_missing;
    const ggrt_field *fields = ggrt_fields(record->as.object);
    for (uint32_t low = 0, high = record->as.object->length; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const int order = order_against_name(fields[middle].key, key);
        if (!order) return &fields[middle].value;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return &ggrt_missing;
}

double ggrt_field_number(const ggrt_value *record, const char *key, double otherwise) {
    return ggrt_value_number(ggrt_value_field(record, key), otherwise);
}

const char *ggrt_field_text(const ggrt_value *record, const char *key) {
    return ggrt_value_text(ggrt_value_field(record, key));
}

int ggrt_tag_among(const ggrt_value *label, const char *const *tags, int count) {
    const ggrt_value *tag = ggrt_value_field(label, "type");
    for (int low = 0, high = tag->kind == GGRT_STRING ? count : 0; low < high;) {
        const int middle = low + (high - low) / 2;
        const int order = order_against_name(tag->as.object, tags[middle]);
        if (!order) return middle + 1;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

const ggrt_value *ggrt_measures(const ggrt_context *run) {
    return &run->measures;
}

const ggrt_value *ggrt_vars(const ggrt_context *run) {
    return &run->final_vars;
}

const ggrt_value *ggrt_var(const ggrt_context *run, const char *name) {
    if (!name || !(run->paused || run->step)) return ggrt_value_field(&run->final_vars, name);
    for (uint32_t i = 0; i < run->grammar->var_count; i++)
        if (!order_against_name(run->grammar->var_names[i], name)) return &run->vars[i];
    return &ggrt_missing;
}

uint64_t ggrt_seed(const ggrt_context *run) {
    return run->seed;
}

uint64_t ggrt_steps(const ggrt_context *run) {
    return run->steps;
}
