#include "bake/records.h"

#include <sha2.h>

#include "core/value/json.h"
#include "ggrt/operations.h"

ggrt_value record_of_pairs(Bakery *bakery, const Pair *pairs, size_t count) {
    const char **keys = ARENA_ARRAY(bakery->arena, const char *, count + 1);
    ggrt_value *values = ARENA_ARRAY(bakery->arena, ggrt_value, count + 1);
    for (size_t i = 0; i < count; i++) {
        keys[i] = pairs[i].key;
        values[i] = pairs[i].value;
    }
    return ggrt_record(bakery->values, keys, values, count);
}

bool next_member(Member *member) {
    if (member->of.kind < GGRT_LIST || member->number == member->of.as.object->length) return false;
    member->key = ggrt_value_key(&member->of, member->number);
    member->value = *ggrt_value_item(&member->of, member->number++);
    member->text = ggrt_value_text(&member->value);
    return true;
}

bool lists_text(ggrt_value list, const char *text) {
    EACH_MEMBER (item, list)
        if (item.text && !strcmp(item.text, text)) return true;
    return false;
}

static void add_text(Bakery *bakery, ggrt_buffer *buffer, const char *text) {
    ggrt_buffer_add(bakery->values, buffer, text, strlen(text));
}

static const char *finish_text(Bakery *bakery, ggrt_buffer *buffer) {
    const char *text =
        buffer->length ? arena_text(bakery->arena, buffer->bytes, buffer->length) : "";
    GGRT_RELEASE(bakery->values, buffer->bytes);
    return text;
}

const char *compact_json(Bakery *bakery, ggrt_value value) {
    ggrt_buffer buffer = {0};
    if (value.kind != GGRT_NONE) ggrt_write_json(bakery->values, &buffer, value);
    return finish_text(bakery, &buffer);
}

const char *stored_json(Bakery *bakery, ggrt_value record) {
    ggrt_buffer buffer = {0};
    EACH_MEMBER (field, record) {
        add_text(bakery, &buffer, field.number == 1 ? "{\n  " : ",\n  ");
        ggrt_write_json(bakery->values, &buffer, string_of(bakery, field.key));
        add_text(bakery, &buffer, ": ");
        if (field.value.kind != GGRT_LIST ||
            ggrt_value_item(&field.value, 0)->kind != GGRT_RECORD) {
            ggrt_write_json(bakery->values, &buffer, field.value);
            continue;
        }
        EACH_MEMBER (item, field.value) {
            add_text(bakery, &buffer, item.number == 1 ? "[\n    " : ",\n    ");
            ggrt_write_json(bakery->values, &buffer, item.value);
        }
        add_text(bakery, &buffer, "\n  ]");
    }
    add_text(bakery, &buffer, "\n}\n");
    return finish_text(bakery, &buffer);
}

const char *read_json_text(Bakery *bakery, const char *text, size_t length, ggrt_value *value) {
    ggrt_json_reader reader = ggrt_json_open(bakery->values, text, length);
    if (ggrt_json_read_all(&reader, value)) return NULL;
    size_t line, column;
    ggrt_json_locate(&reader, reader.next, &line, &column);
    *value = ggrt_none();
    return arena_format(bakery->arena, "invalid JSON at line %zu, column %zu: %s", line, column,
                        reader.error ? reader.error : "out of memory");
}

const char *sha256_of_value(Bakery *bakery, ggrt_value value) {
    const char *json = compact_json(bakery, value);
    return SHA256Data((const uint8_t *)json, strlen(json),
                      arena_alloc(bakery->arena, SHA256_DIGEST_STRING_LENGTH));
}

ggrt_value sealed_record(Bakery *bakery, const char *format, ggrt_value record) {
    const ggrt_value heading = RECORD(bakery, {"format", string_of(bakery, format)},
                                      {"version", ggrt_number(BAKE_VERSION)});
    record = ggrt_extend(bakery->values, record, heading, 0);
    const ggrt_value seal = string_of(bakery, sha256_of_value(bakery, record));
    return ggrt_extend(bakery->values, record, RECORD(bakery, {"sha256", seal}), 0);
}

bool seal_holds(Bakery *bakery, ggrt_value record) {
    Pairs others = {0};
    EACH_MEMBER (field, record)
        if (field.key && strcmp(field.key, "sha256") != 0)
            VEC_PUSH(bakery->arena, others, (Pair){field.key, field.value});
    const ggrt_value unsealed = record_of_pairs(bakery, others.items, others.count);
    return !strcmp(sha256_of_value(bakery, unsealed), text_at(record, "sha256"));
}

bool check_bake_version(Bakery *bakery, const char *path, ggrt_value record) {
    const double version = ggrt_field_number(&record, "version", BAKE_VERSION);
    return version == BAKE_VERSION ||
           bake_fails(bakery, "%s is of version %g, and this ggc reads version %d", path, version,
                      BAKE_VERSION);
}
