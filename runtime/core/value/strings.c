/* Making and reading strings. */
#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"

enum { SHORT_STRING = 1024 };

ggrt_value ggrt_seal_string(ggrt_context *run, ggrt_object *draft, ggrt_place at) {
    ggrt_draft_bytes(draft)[draft->length] = 0;
    return ggrt_seal(run, GGRT_STRING, draft, 2 + (uint64_t)draft->length * GGRT_LONGEST_ESCAPE, 0,
                     at);
}

ggrt_value ggrt_make_string(ggrt_context *run, const char *bytes, size_t length, ggrt_place at) {
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, length, at);
    if (!string) return ggrt_none();
    if (length) memcpy(ggrt_draft_bytes(string), bytes, length);
    return ggrt_seal_string(run, string, at);
}

ggrt_value ggrt_string(ggrt_context *run, const char *utf8, size_t length) {
    size_t valid = ggrt_utf8_valid(utf8, length);
    if (valid == length) return ggrt_make_string(run, utf8, length, 0);
    return ggrt_refuse(run, 0, "a string is not valid UTF-8 at byte $1",
                       ggrt_number((double)valid));
}

const char *ggrt_text(ggrt_value value, size_t *length) {
    bool is_string = value.kind == GGRT_STRING;
    if (length) *length = is_string ? value.as.object->length : 0;
    return is_string ? ggrt_bytes(value.as.object) : NULL;
}

ggrt_value ggrt_join_strings(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    const ggrt_object *front = x.as.object, *back = y.as.object;
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, front->length + back->length, at);
    if (!string) return ggrt_none();
    memcpy(ggrt_draft_bytes(string), ggrt_bytes(front), front->length);
    memcpy(ggrt_draft_bytes(string) + front->length, ggrt_bytes(back), back->length + 1);
    return ggrt_seal(run, GGRT_STRING, string, front->written + back->written - 2, 0, at);
}

/* Appends `${part}` to the scratch text. */
static void append_part(ggrt_context *run, ggrt_value part, ggrt_place at) {
    ggrt_buffer *text = &run->scratch.text;
    if (part.kind == GGRT_NONE)
        ggrt_refuse(run, at, "cannot write $1 into a string", part);
    else if (part.kind == GGRT_STRING)
        ggrt_buffer_add(run, text, ggrt_bytes(part.as.object), part.as.object->length);
    else
        ggrt_write_json(run, text, part);
}

/* At least the length of parts that are all strings or numbers; else SIZE_MAX. */
static size_t room_for_plain(const ggrt_value *parts, size_t count) {
    size_t room = 0;
    for (const ggrt_value *part = parts; part < parts + count; part++) {
        if ((part->kind != GGRT_STRING && part->kind != GGRT_NUMBER) || room > SHORT_STRING)
            return SIZE_MAX;
        room += part->kind == GGRT_STRING ? part->as.object->length : (size_t)GGRT_NUMBER_SIZE;
    }
    return room;
}

/* Names such as "room_${n}" are most of the strings that a run makes, so they skip the buffer. */
static ggrt_value write_in_place(ggrt_context *run, const ggrt_value *parts, size_t count,
                                 size_t room, ggrt_place at) {
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, room, at);
    if (!string) return ggrt_none();
    char *out = ggrt_draft_bytes(string);
    for (const ggrt_value *part = parts; part < parts + count; part++) {
        if (part->kind == GGRT_NUMBER) {
            out += ggrt_format_number(part->as.number, out);
        } else {
            memcpy(out, ggrt_bytes(part->as.object), part->as.object->length);
            out += part->as.object->length;
        }
    }
    ggrt_trim(run, GGRT_STRING, string, (size_t)(out - ggrt_draft_bytes(string)));
    return ggrt_seal_string(run, string, at);
}

ggrt_value ggrt_interpolate(ggrt_context *run, const ggrt_value *parts, size_t count,
                            ggrt_place at) {
    if (count == 1 && parts[0].kind == GGRT_STRING) return parts[0];
    const size_t room = room_for_plain(parts, count);
    if (room <= SHORT_STRING) return write_in_place(run, parts, count, room, at);
    ggrt_buffer *text = &run->scratch.text;
    text->length = 0;
    for (size_t i = 0; i < count && text->length <= GGRT_MAX_WRITTEN && !ggrt_failed(run); i++)
        append_part(run, parts[i], at);
    return ggrt_failed(run) ? ggrt_none() : ggrt_make_string(run, text->bytes, text->length, at);
}

ggrt_value ggrt_str(ggrt_context *run, ggrt_value x, ggrt_place at) {
    return ggrt_interpolate(run, &x, 1, at);
}

ggrt_stream ggrt_enter_keyed(ggrt_context *run, ggrt_value key, ggrt_place at) {
    ggrt_stream outer = run->draws;
    ggrt_buffer *text = &run->scratch.text;
    text->length = 0;
    ggrt_buffer_add(run, text, "key/", 4);
    if (key.kind == GGRT_NONE) ggrt_refuse(run, at, "the key of `keyed` is $1", key);
    append_part(run, key, at);
    if (!ggrt_failed(run)) run->draws = ggrt_stream_for(text->bytes, text->length, run->seed);
    return outer;
}

ggrt_value ggrt_len(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (!ggrt_is_object(x))
        return ggrt_refuse(run, at, "`len` needs a string, a list or a record, not $1", x);
    size_t length = x.as.object->length;
    if (x.kind == GGRT_STRING) length = ggrt_utf8_count(ggrt_bytes(x.as.object), length);
    return ggrt_number((double)length);
}

ggrt_value ggrt_num(ggrt_context *run, ggrt_value x, ggrt_place at) {
    size_t length;
    const char *text = ggrt_text(x, &length);
    double number;
    if (!length || ggrt_parse_number(text, length, &number) != length)
        return ggrt_refuse(run, at, "`num` needs a string that is a JSON number, not $1", x);
    if (ggrt_is_finite(number)) return ggrt_number(number);
    return ggrt_refuse(run, at, "the result is not finite: num($1)", x);
}

/* Gives the other case to the 26 letters from `first` on. */
static ggrt_value switch_case(ggrt_context *run, const ggrt_object *old, char first,
                              ggrt_place at) {
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, old->length, at);
    if (!string) return ggrt_none();
    for (uint32_t i = 0; i <= old->length; i++) {
        char byte = ggrt_bytes(old)[i];
        ggrt_draft_bytes(string)[i] =
            (char)(byte >= first && byte < first + 26 ? byte ^ 0x20 : byte);
    }
    return ggrt_seal(run, GGRT_STRING, string, old->written, 0, at);
}

ggrt_value ggrt_upper(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING) return ggrt_refuse(run, at, "`upper` needs a string, not $1", x);
    return switch_case(run, x.as.object, 'a', at);
}

ggrt_value ggrt_lower(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING) return ggrt_refuse(run, at, "`lower` needs a string, not $1", x);
    return switch_case(run, x.as.object, 'A', at);
}

ggrt_value ggrt_join_items(ggrt_context *run, ggrt_value list, ggrt_value separator,
                           ggrt_place at) {
    if (list.kind != GGRT_LIST || separator.kind != GGRT_STRING)
        return ggrt_fault(run, at, "`join` needs a list and a string, not $1 and $2", list,
                          separator);
    ggrt_buffer *text = &run->scratch.text;
    text->length = 0;
    for (uint32_t i = 0;
         i < list.as.object->length && text->length <= GGRT_MAX_WRITTEN && !ggrt_failed(run); i++) {
        if (i) append_part(run, separator, at);
        append_part(run, ggrt_items(list.as.object)[i], at);
    }
    return ggrt_failed(run) ? ggrt_none() : ggrt_make_string(run, text->bytes, text->length, at);
}

static ggrt_value raise_in_words(ggrt_context *run, ggrt_status status, ggrt_value message,
                                 ggrt_place at) {
    const ggrt_value words = ggrt_str(run, message, at);
    return ggrt_raise(run, status, at, "$0", words, ggrt_none());
}

ggrt_value ggrt_fail_with(ggrt_context *run, ggrt_value message, ggrt_place at) {
    return raise_in_words(run, GGRT_FAULT, message, at);
}

ggrt_value ggrt_refuse_run(ggrt_context *run, ggrt_value message, ggrt_place at) {
    return raise_in_words(run, GGRT_BAD_INPUT, message, at);
}
