/* Writes JSON, laid out as JSON.stringify(value, null, 2) does it, or flat. In each call, `key` is
 * NULL inside a list. */
#ifndef GGC_BASE_JSON_H
#define GGC_BASE_JSON_H

#include "base/out.h"
#include "base/text.h"
#include "ggrt.h"

typedef struct Json {
    Out out;
    unsigned depth, flat_depth; /* from the latter on, if it is not 0, no line is broken */
    bool has_member;
} Json;

/* `bracket` is '{' or '['; and '}' or ']' to close. */
void json_open(Json *json, const char *key, char bracket);
/* The same, with all that it holds on one line. */
void json_open_flat(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* `null` for NULL, for NaN and infinities, and for `none`. */
void json_text(Json *json, const char *key, const char *text);
void json_number(Json *json, const char *key, double number);
void json_value(Json *json, const char *key, ggrt_value value);

void json_count(Json *json, const char *key, uint64_t count);
void json_bool(Json *json, const char *key, bool truth);
/* As a string, since a double cannot hold every seed. */
void json_seed(Json *json, const char *key, uint64_t seed);
/* A list on one line. */
void json_strings(Json *json, const char *key, Strings strings);
/* Text that is JSON already. */
void json_raw(Json *json, const char *key, const char *text);

/* Canonical JSON. */
const char *json_of_value(Arena *arena, ggrt_value value);
/* A string as it is, and anything else as JSON. */
const char *text_of_value(Arena *arena, ggrt_value value);
/* `none` if the text is no JSON. */
ggrt_value parse_json(ggrt_context *values, const char *text);

/* Adds JSON to a page, with no `<` that could end its script. */
void add_to_script(Out *out, const char *json);

#endif
