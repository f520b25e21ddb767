/* Taking lists and strings apart. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"

/* The byte at which the code point after `count` others begins. */
static size_t skip_code_points(const ggrt_object *string, size_t at, size_t count) {
    for (; count && at < string->length; count--) do
            at++;
        while (((unsigned char)ggrt_bytes(string)[at] & 0xC0) == 0x80);
    return at;
}

/* Counts from the end if it is negative, and stops at either end. */
static size_t within(int64_t index, size_t length) {
    if (index < 0) index += (int64_t)length;
    return index < 0 ? 0 : (uint64_t)index > length ? length : (size_t)index;
}

ggrt_value ggrt_slice(ggrt_context *run, ggrt_value x, ggrt_value from, ggrt_value to,
                      ggrt_place at) {
    int64_t first, last;
    if (x.kind != GGRT_LIST && x.kind != GGRT_STRING)
        return ggrt_refuse(run, at, "`slice` needs a list or a string, not $1", x);
    if (!ggrt_as_whole(from, &first) || !ggrt_as_whole(to, &last))
        return ggrt_refuse(run, at, "`slice` needs whole numbers from -2^53 to 2^53, not $1",
                           ggrt_as_whole(from, &first) ? to : from);
    const ggrt_object *whole = x.as.object;
    const size_t length =
        x.kind == GGRT_LIST ? whole->length : ggrt_utf8_count(ggrt_bytes(whole), whole->length);
    const size_t begin = within(first, length), end = within(last, length);
    const size_t count = end > begin ? end - begin : 0;
    if (x.kind == GGRT_LIST) return ggrt_list_of(run, ggrt_items(whole) + begin, count, at);
    const size_t start = skip_code_points(whole, 0, begin);
    return ggrt_make_string(run, ggrt_bytes(whole) + start,
                            skip_code_points(whole, start, count) - start, at);
}

ggrt_value ggrt_slice_from(ggrt_context *run, ggrt_value x, ggrt_value from, ggrt_place at) {
    return ggrt_slice(run, x, from, ggrt_number(GGRT_MAX_WRITTEN), at);
}

ggrt_value ggrt_split(ggrt_context *run, ggrt_value text, ggrt_value separator, ggrt_place at) {
    if (text.kind != GGRT_STRING || separator.kind != GGRT_STRING)
        return ggrt_fault(run, at, "`split` needs two strings, not $1 and $2", text, separator);
    const char *bytes = ggrt_bytes(text.as.object), *between = ggrt_bytes(separator.as.object);
    const size_t length = text.as.object->length, gap = separator.as.object->length;
    const size_t base = run->scratch.stack_count;
    size_t begin = 0;
    for (size_t next = 0; next < length && !ggrt_stopped(run);) {
        if (!gap) {
            next = skip_code_points(text.as.object, next, 1);
        } else if (bytes[next] != *between || gap > length - next ||
                   (gap > 1 && memcmp(bytes + next, between, gap) != 0)) {
            next++; /* in UTF-8, no character begins within another */
            continue;
        }
        ggrt_push(run, ggrt_make_string(run, bytes + begin, next - begin, at), at);
        begin = next += gap;
    }
    if (gap) ggrt_push(run, ggrt_make_string(run, bytes + begin, length - begin, at), at);
    return ggrt_pop_list(run, base, at);
}

ggrt_value ggrt_reverse(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`reverse` needs a list, not $1", list);
    ggrt_object *reversed = ggrt_draft(run, GGRT_LIST, list.as.object->length, at);
    if (!reversed) return ggrt_none();
    for (uint32_t i = 0; i < reversed->length; i++)
        ggrt_draft_items(reversed)[i] = ggrt_items(list.as.object)[reversed->length - 1 - i];
    return ggrt_seal_list(run, reversed, at);
}

ggrt_value ggrt_flatten(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`flatten` needs a list, not $1", list);
    const size_t base = run->scratch.stack_count;
    for (uint32_t i = 0; i < list.as.object->length; i++) {
        const ggrt_value item = ggrt_items(list.as.object)[i];
        if (item.kind != GGRT_LIST) ggrt_push(run, item, at);
        for (uint32_t k = 0; item.kind == GGRT_LIST && k < item.as.object->length; k++)
            ggrt_push(run, ggrt_items(item.as.object)[k], at);
    }
    return ggrt_pop_list(run, base, at);
}

ggrt_value ggrt_index_of(ggrt_context *run, ggrt_value list, ggrt_value item, ggrt_place at) {
    if (list.kind != GGRT_LIST)
        return ggrt_refuse(run, at, "`index_of` needs a list, not $1", list);
    for (uint32_t i = 0; i < list.as.object->length; i++)
        if (ggrt_equal(ggrt_items(list.as.object)[i], item)) return ggrt_number(i);
    return ggrt_none();
}
