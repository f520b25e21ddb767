/* The JSON reader and writer, and UTF-8. */
#include <stdio.h>

#include "core/value/utf8.h"
#include "value_fixture.h"

VALUE_SUITE(json);

/* The value, or "line:column: error". The text is copied so that ASan sees any overrun. */
static const char *read_text(const char *text, size_t length) {
    static char result[256];
    char *copy = memcpy(malloc(length + !length), text, length);
    ggrt_json_reader reader = ggrt_json_open(run, copy, length);
    ggrt_value value;
    if (ggrt_json_read_all(&reader, &value)) {
        ggrt_describe(value, result, sizeof result);
    } else {
        size_t line, column;
        REQUIRE(reader.error && !ggrt_failed(run), "a failure without an error");
        ggrt_json_locate(&reader, reader.next, &line, &column);
        snprintf(result, sizeof result, "%zu:%zu: %s", line, column, reader.error);
    }
    REQUIRE(run->scratch.stack_count == 0, "members were left on the stack");
    free(copy);
    return result;
}

static const char *const cases[][2] = {
    {"\xef\xbb\xbf {\r\n\t\"b\" : [ 1.0 , -0 , 1E2 ] , \"a\" : { } }\r\n\r\n",
     "{\"a\":{},\"b\":[1,0,100]}"},
    {"{\"b\":1,\"a\":2,\"b\":3,\"a\":4,\"b\":5}", "{\"a\":4,\"b\":5}"},
    {"{\"\\ud83d\\ude00\":1,\"\\uFF5E\":2,\"\":3}", "{\"\":3,\"～\":2,\"😀\":1}"},
    {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0000\\u001F\\u007f\\u00e9\"",
     "\"\\\"\\\\/\\b\\f\\n\\r\\t\\u0000\\u001f\x7fé\""},
    {"[true,false,null,[],[[]]]", "[true,false,null,[],[[]]]"},
    {"", "1:1: the text ends too early"},
    {"[1,", "1:4: the text ends too early"},
    {"[1, ]", "1:3: JSON allows no trailing comma"},
    {"{\"é\":1\n ,}", "2:2: JSON allows no trailing comma"},
    {"[,1]", "1:2: expected a value"},
    {"[\"é\" 2]", "1:6: expected `,` or `]`"},
    {"{\"a\":1]", "1:7: expected `,` or `}`"},
    {"{\"a\":}", "1:6: expected a value"},
    {"{\"a\" 1}", "1:6: expected `:` after the key"},
    {"{a:1}", "1:2: expected a key in double quotes"},
    {"{'a':1}", "1:2: a JSON string needs double quotes"},
    {"[1 // one\n]", "1:4: JSON has no comments"},
    {"/* c */ 1", "1:1: JSON has no comments"},
    {"1 2", "1:3: unexpected text after the value"},
    {"NaN", "1:1: JSON has no NaN or Infinity"},
    {"[Infinity]", "1:2: JSON has no NaN or Infinity"},
    {"```json\n1\n```", "1:1: a Markdown fence is no part of JSON"},
    {"{“a”:1}", "1:2: a JSON string needs straight quotes"},
    {"[1,\xc2\xa0]", "1:4: this is a no-break space; use a plain one"},
    {"007", "1:1: a JSON number has no leading zero"},
    {"1.", "1:1: this is not a JSON number"},
    {"-1e999", "1:1: the number is too large"},
    {" \"abc", "1:2: a string is not closed"},
    {"\"a\nb\"", "1:3: a string is not closed on its line"},
    {"\"a\tb\"", "1:3: a control character in a string must be escaped"},
    {"\"C:\\x\"", "1:4: unknown escape in a string; a backslash is written `\\\\`"},
    {"\"\\u12g4\"", "1:2: `\\u` needs four hexadecimal digits"},
    {"\"\\ud83dx\"", "1:2: a lone surrogate is not a character"},
    {"\"\\ude00\\ude00\"", "1:2: a lone surrogate is not a character"},
    {"\"caf\xe9\"", "1:5: the text is not valid UTF-8"},
    {"\xff\xfe[", "1:1: the text is UTF-16; save it as UTF-8"},
};

Test(json, is_read_strictly_and_written_canonically) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_str_eq(read_text(cases[i][0], strlen(cases[i][0])), cases[i][1]);
}

Test(json, text_that_is_cut_short_is_refused) {
    const char text[] = "{\"a\":[true,-1.5e+3,\"é\\ud83d\\ude00\\n\"],\"b\":null}";
    for (size_t length = 0; length < sizeof text - 1; length++)
        cr_expect(strncmp(read_text(text, length), "1:", 2) == 0, "at %zu", length);
}

Test(json, the_limits_of_values_are_errors_of_the_text) {
    size_t size = GGRT_MAX_WRITTEN + 1;
    char *text = malloc(size);
    memset(text, '[', 257);
    memset(text + 257, ']', 257);
    cr_expect_eq(*read_text(text + 1, 512), '[');
    cr_expect_str_eq(read_text(text, 514), "1:257: a value passes the limit of depth 256");
    memset(text, 'x', size);
    text[1] = text[size - 2] = '"';
    text[0] = '[';
    text[size - 1] = ']';
    cr_expect_eq(*read_text(text + 1, size - 2), '"');
    cr_expect_str_eq(read_text(text, size), "1:1: a value passes the limit of 16 MiB written out");
    free(text);
}

Test(json, records_share_their_keys) {
    const ggrt_value *items = ggrt_items(json("[{\"type\":1},{\"type\":2}]").as.object);
    cr_expect_eq(ggrt_fields(items[0].as.object)->key, ggrt_fields(items[1].as.object)->key);
}

Test(json, a_large_record_keeps_the_last_of_each_key) {
    enum { KEYS = 5000 };
    static int last[KEYS];
    ggrt_buffer text = {0};
    ggrt_stream stream = {1};
    char part[32];
    for (int i = 1; i <= 4 * KEYS; i++) {
        int key = (int)ggrt_below(&stream, KEYS);
        last[key] = i;
        ggrt_buffer_add(
            run, &text, part,
            (size_t)snprintf(part, sizeof part, "%c\"%d\":%d", i > 1 ? ',' : '{', key, i));
    }
    ggrt_buffer_add(run, &text, "}", 2);
    ggrt_value record = json(text.bytes);
    for (int key = 0; key < KEYS; key++) {
        ggrt_value found =
            ggrt_find_field(record.as.object, part, (size_t)snprintf(part, sizeof part, "%d", key));
        REQUIRE(last[key] ? found.as.number == last[key] : found.kind == GGRT_NONE, "key %d", key);
    }
    GGRT_RELEASE(run, text.bytes);
}

static ggrt_value any_string(ggrt_stream *stream) {
    char bytes[24];
    size_t length = 0;
    for (uint64_t left = ggrt_below(stream, 6); left; left--)
        length += ggrt_utf8_encode((uint32_t)ggrt_below(stream, left % 3 ? 0x60 : 0xd800),
                                   bytes + length);
    return ggrt_string(run, bytes, length);
}

static ggrt_value any_value(ggrt_stream *stream, int depth) {
    uint64_t kind = ggrt_below(stream, depth ? 6 : 3);
    if (kind == 0) return ggrt_bool(ggrt_below(stream, 2));
    if (kind == 1) return ggrt_number(any_double(stream));
    if (kind == 2) return any_string(stream);
    ggrt_value whole = json(kind == 3 ? "[]" : "{}");
    for (uint64_t left = ggrt_below(stream, 5); left; left--) {
        ggrt_field field = {any_string(stream).as.object, ggrt_none()};
        field.value = any_value(stream, depth - 1);
        whole = kind == 3 ? ggrt_add(run, whole, ggrt_list_of(run, &field.value, 1, 1), 1)
                          : ggrt_record_with(run, whole, &field, 1, 1);
    }
    return whole;
}

Test(json, any_value_survives_a_round_trip) {
    ggrt_stream stream = {2};
    for (int i = 0; i < 1000; i++) {
        ggrt_value value = any_value(&stream, 4), list = ggrt_list_of(run, &value, 1, 1);
        size_t length;
        const char *text = ggrt_text(ggrt_str(run, list, 1), &length);
        REQUIRE(ggrt_equal(json(text), list), "%s changed", text);
        REQUIRE(ggrt_json_size(list, SIZE_MAX) == length, "the size of %s", text);
    }
}

Test(json, a_description_is_cut_between_characters) {
    const char full[] = "[\"é😀\\n\",0.125]";
    ggrt_value value = json(full);
    for (size_t size = 1; size <= sizeof full; size++) {
        char *text = malloc(size);
        size_t length = ggrt_describe(value, text, size);
        cr_expect(length == strlen(text) && ggrt_utf8_valid(text, length) == length);
        if (size == sizeof full)
            cr_expect_str_eq(text, full);
        else if (size > 3)
            cr_expect(memcmp(text, full, length - 3) == 0 && strcmp(text + length - 3, "...") == 0);
        free(text);
    }
}

Test(json, utf8_is_exactly_the_scalar_values_in_their_shortest_forms) {
    for (uint32_t code_point = 0; code_point < 0x120000; code_point++) {
        char bytes[4];
        uint32_t decoded = 0;
        size_t size = ggrt_utf8_encode(code_point, bytes),
               read = ggrt_utf8_decode(bytes, size, &decoded);
        bool is_scalar = code_point < 0xd800 || (code_point > 0xdfff && code_point < 0x110000);
        REQUIRE(is_scalar ? read == size && decoded == code_point : !read, "U+%X", code_point);
    }
    static const char *const ill_formed[] = {
        "a\x80", "a\xc0\x80", "a\xe0\x9f\xbf", "a\xf0\x8f\xbf\xbf", "a\xe2\x82", "a\xc3z", "a\xff"};
    for (size_t i = 0; i < sizeof ill_formed / sizeof *ill_formed; i++)
        cr_expect_eq(ggrt_utf8_valid(ill_formed[i], strlen(ill_formed[i])), 1, "case %zu", i);
}
