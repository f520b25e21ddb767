/* Canonical JSON. The writers take the end of their room, stop there, and return how far they got.
 */
#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/object.h"

static inline char *write_byte(char *out, const char *end, char byte) {
    if (GGRT_LIKELY(out < end)) *out++ = byte;
    return out;
}

static char *write_word(char *out, const char *end, const char *word) {
    while (*word && out < end) *out++ = *word++;
    return out;
}

static inline bool needs_escape(char byte) {
    return (unsigned char)byte < 0x20 || byte == '"' || byte == '\\';
}

static char *write_escape(char *out, const char *end, char byte) {
    static const char controls[] = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu", hex[] = "0123456789abcdef";
    char escape[] = {'\\', byte, '0', '0', hex[byte >> 4], hex[byte & 15], 0};
    if (byte < 0x20) escape[1] = controls[(unsigned char)byte];
    if (escape[1] != 'u') escape[2] = 0;
    return write_word(out, end, escape);
}

static char *write_string(char *out, const char *end, const ggrt_object *string) {
    const char *next = ggrt_bytes(string), *last = next + string->length;
    out = write_byte(out, end, '"');
    while (next < last && out < end) {
        char byte = *next++;
        if (GGRT_UNLIKELY(needs_escape(byte)))
            out = write_escape(out, end, byte);
        else
            *out++ = byte;
    }
    return write_byte(out, end, '"');
}

/* Anything but a list or a record. */
static char *write_scalar(char *out, const char *end, ggrt_value value) {
    static const char words[][6] = {"none", "null", "false", "true"};
    if (value.kind == GGRT_STRING) return write_string(out, end, value.as.object);
    if (value.kind != GGRT_NUMBER) return write_word(out, end, words[value.kind]);
    if (end - out >= GGRT_NUMBER_SIZE) return out + ggrt_format_number(value.as.number, out);
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_number(value.as.number, digits);
    return write_word(out, end, digits);
}

static char *write_value(char *out, const char *end, ggrt_value value) {
    if (value.kind < GGRT_LIST) return write_scalar(out, end, value);
    const ggrt_object *object = value.as.object;
    bool is_list = value.kind == GGRT_LIST;
    out = write_byte(out, end, is_list ? '[' : '{');
    for (uint32_t i = 0; i < object->length && out < end; i++) {
        if (i) *out++ = ',';
        if (!is_list)
            out = write_byte(write_string(out, end, ggrt_fields(object)[i].key), end, ':');
        out = write_value(out, end, ggrt_member_at(value, i));
    }
    return write_byte(out, end, is_list ? ']' : '}');
}

void ggrt_write_json(ggrt_context *run, ggrt_buffer *buffer, ggrt_value value) {
    size_t size = (size_t)ggrt_written(value) + GGRT_NUMBER_SIZE;
    char *room = ggrt_buffer_room(run, buffer, size);
    if (room) buffer->length += (size_t)(write_value(room, room + size, value) - room);
}

size_t ggrt_describe(ggrt_value value, char *text, size_t size) {
    size_t length = (size_t)(write_value(text, text + size, value) - text);
    if (length == size) {
        length = size > 4 ? size - 4 : 0;
        while (length && ((unsigned char)text[length] & 0xc0) == 0x80) length--;
        length = (size_t)(write_word(text + length, text + size - 1, "...") - text);
    }
    text[length] = 0;
    return length;
}

static size_t scalar_size(ggrt_value value) {
    char text[GGRT_NUMBER_SIZE];
    if (value.kind != GGRT_STRING)
        return (size_t)(write_scalar(text, text + sizeof text, value) - text);
    size_t size = (size_t)value.as.object->length + 2;
    for (uint32_t i = 0; i < value.as.object->length; i++) {
        char byte = ggrt_bytes(value.as.object)[i];
        if (needs_escape(byte))
            size += (size_t)(write_escape(text, text + sizeof text, byte) - text) - 1;
    }
    return size;
}

size_t ggrt_json_size(ggrt_value value, size_t most) {
    if (value.kind < GGRT_LIST) return scalar_size(value);
    const ggrt_object *object = value.as.object;
    bool is_list = value.kind == GGRT_LIST;
    size_t size = object->length ? (size_t)object->length + 1 : 2; /* brackets and commas */
    for (uint32_t i = 0; i < object->length && size <= most; i++) {
        size += ggrt_json_size(ggrt_member_at(value, i), most - size);
        if (!is_list)
            size += scalar_size(ggrt_object_value(GGRT_STRING, ggrt_fields(object)[i].key)) + 1;
    }
    return size;
}
