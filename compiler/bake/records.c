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

const char *compact_json(Bakery *bakery, ggrt_value value) {
    return value.kind == GGRT_NONE ? "" : json_of_value(bakery->arena, value);
}

const char *stored_json(Bakery *bakery, ggrt_value record) {
    Json json = {.out.arena = bakery->arena};
    json_open(&json, NULL, '{');
    EACH_MEMBER (field, record) {
        if (field.value.kind != GGRT_LIST ||
            ggrt_value_item(&field.value, 0)->kind != GGRT_RECORD) {
            json_value(&json, field.key, field.value);
            continue;
        }
        json_open(&json, field.key, '[');
        EACH_MEMBER (item, field.value) json_value(&json, NULL, item.value);
        json_close(&json, ']');
    }
    json_close(&json, '}');
    out_byte(&json.out, '\n');
    return out_text(&json.out);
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
