#include "base/json.h"

#include <math.h>

#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/utf8.h"

static void break_json_line(Json *json) {
    out_byte(&json->out, '\n');
    out_repeat(&json->out, ' ', 2 * (size_t)json->depth);
}

/* A file's name need not be UTF-8, and JSON must. */
static void add_json_string(Out *out, const char *text) {
    const size_t length = strlen(text);
    if (ggrt_utf8_valid(text, length) < length) {
        char *mended = arena_text(out->arena, text, length);
        for (size_t at = 0; (at += ggrt_utf8_valid(mended + at, length - at)) < length;)
            mended[at] = '?';
        text = mended;
    }
    out_json_string(out, text, length, false);
}

static void begin_member(Json *json, const char *key) {
    if (json->depth && json->has_member) out_byte(&json->out, ',');
    if (json->depth && !json->flat_depth) break_json_line(json);
    json->has_member = true;
    if (!key) return;
    add_json_string(&json->out, key);
    out_add(&json->out, json->flat_depth ? ":" : ": ");
}

void json_open(Json *json, const char *key, char bracket) {
    begin_member(json, key);
    out_byte(&json->out, bracket);
    json->depth++;
    json->has_member = false;
}

void json_open_flat(Json *json, const char *key, char bracket) {
    json_open(json, key, bracket);
    if (!json->flat_depth) json->flat_depth = json->depth;
}

void json_close(Json *json, char bracket) {
    json->depth--;
    if (json->has_member && !json->flat_depth) break_json_line(json);
    if (json->flat_depth > json->depth) json->flat_depth = 0;
    out_byte(&json->out, bracket);
    json->has_member = true;
}

void json_raw(Json *json, const char *key, const char *text) {
    begin_member(json, key);
    out_add(&json->out, text);
}

void json_text(Json *json, const char *key, const char *text) {
    json_raw(json, key, text ? "" : "null");
    if (text) add_json_string(&json->out, text);
}

void json_number(Json *json, const char *key, double number) {
    json_raw(json, key, isfinite(number) ? "" : "null");
    if (isfinite(number)) out_number(&json->out, number);
}

void json_value(Json *json, const char *key, ggrt_value value) {
    json_raw(json, key, json_of_value(json->out.arena, value));
}

void json_count(Json *json, const char *key, uint64_t count) {
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_whole(count, digits);
    json_raw(json, key, digits);
}

void json_bool(Json *json, const char *key, bool truth) {
    json_raw(json, key, truth ? "true" : "false");
}

void json_seed(Json *json, const char *key, uint64_t seed) {
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_whole(seed, digits);
    json_text(json, key, digits);
}

void json_strings(Json *json, const char *key, Strings strings) {
    json_open_flat(json, key, '[');
    VEC_EACH (text, strings) json_text(json, NULL, *text);
    json_close(json, ']');
}

const char *json_of_value(Arena *arena, ggrt_value value) {
    if (value.kind == GGRT_NONE) return "null";
    /* With room to spare, so that nothing is elided. */
    const size_t size = ggrt_json_size(value, SIZE_MAX / 2) + GGRT_NUMBER_SIZE;
    char *text = arena_alloc(arena, size);
    ggrt_describe(value, text, size);
    return text;
}

const char *text_of_value(Arena *arena, ggrt_value value) {
    return value.kind == GGRT_STRING ? ggrt_value_text(&value) : json_of_value(arena, value);
}

ggrt_value parse_json(ggrt_context *values, const char *text) {
    ggrt_json_reader reader = ggrt_json_open(values, text, strlen(text));
    ggrt_value value;
    return ggrt_json_read_all(&reader, &value) ? value : ggrt_none();
}

void add_to_script(Out *out, const char *json) {
    for (size_t plain; *json; json += plain + (json[plain] != 0)) {
        plain = strcspn(json, "<");
        out_bytes(out, json, plain);
        if (json[plain]) out_add(out, "\\u003c");
    }
}
