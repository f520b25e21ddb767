#include "base/out.h"

#include <stdio.h>

#include "core/value/number.h"

void out_grow(Out *out, size_t more) {
    /* In a large block, pages that are never written cost nothing, and copies do. */
    enum { LARGE = 64 << 10 };
    const size_t needed = out->length + more;
    out->capacity = (needed < LARGE ? 2 : 4) * needed + 64;
    char *larger = arena_alloc(out->arena, out->capacity);
    out->bytes = out->length ? memcpy(larger, out->bytes, out->length) : larger;
}

void out_format(Out *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out_add(out, arena_vformat(out->arena, format, arguments));
    va_end(arguments);
}

void out_join(Out *out, const char *const *texts) {
    for (; *texts; texts++) out_add(out, *texts);
}

void out_truncate(Out *out, size_t length) {
    if (length < out->length) memset(out->bytes + length, 0, out->length - length);
    out->length = length;
}

void out_repeat(Out *out, char byte, size_t count) {
    if (out->length + count >= out->capacity) out_grow(out, count);
    memset(out->bytes + out->length, byte, count);
    out->length += count;
}

void out_number(Out *out, double number) {
    char text[GGRT_NUMBER_SIZE];
    out_bytes(out, text, ggrt_format_number(number, text));
}

void out_decimal(Out *out, double number) {
    char text[GGRT_NUMBER_SIZE];
    ggrt_format_number(number, text);
    const char *exponent = strchr(text, 'e');
    out_add(out, !exponent ? text
                           : arena_format(out->arena, "%.*f", exponent[1] == '-' ? 30 : 0, number));
}

void out_json_string(Out *out, const char *text, size_t length, bool for_html) {
    static const char named[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *plain = text, *end = text + length;
    out_byte(out, '"');
    for (; text < end; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= ' ' && byte != '"' && byte != '\\' && !(byte == '<' && for_html)) continue;
        out_bytes(out, plain, (size_t)(text - plain));
        plain = text + 1;
        const char *name = memchr(named, byte, sizeof named - 1);
        char escape[8];
        if (name)
            snprintf(escape, sizeof escape, "\\%c", letters[name - named]);
        else
            snprintf(escape, sizeof escape, "\\u%04x", byte);
        out_add(out, escape);
    }
    out_bytes(out, plain, (size_t)(end - plain));
    out_byte(out, '"');
}
