/* Making strings, lists and records within the limits of values.
 *
 * A maker takes a draft, fills it, and seals it. Sealing is what sets `written` and `depth`. */
#ifndef GGRT_OBJECT_H
#define GGRT_OBJECT_H

#include "core/value/heap.h"

GGRT_BEGIN_C

enum {
    GGRT_LONGEST_NUMBER = 25, /* -0.0000012345678901234567 */
    GGRT_LONGEST_ESCAPE = 6   /* \u001f */
};

/* The causes of the two limits. */
extern const char ggrt_too_deep[], ggrt_too_large[];

static inline ggrt_value ggrt_fault(ggrt_context *run, ggrt_place at, const char *cause,
                                    ggrt_value first, ggrt_value second) {
    return ggrt_raise(run, GGRT_FAULT, at, cause, first, second);
}

/* A fault whose cause shows one value. */
GGRT_COLD ggrt_value ggrt_refuse(ggrt_context *run, ggrt_place at, const char *cause, ggrt_value x);
GGRT_COLD ggrt_value ggrt_pass_limit(ggrt_context *run, ggrt_place at, const char *cause);

/* At least the value's size as canonical JSON. */
static inline uint32_t ggrt_written(ggrt_value value) {
    return ggrt_is_object(value) ? value.as.object->written : (uint32_t)GGRT_LONGEST_NUMBER;
}

static inline uint32_t ggrt_depth(ggrt_value value) {
    return ggrt_is_object(value) ? value.as.object->depth : 0;
}

/* An object with room for `length` members, or NULL with a problem. */
static inline ggrt_object *ggrt_draft(ggrt_context *run, ggrt_kind kind, size_t length,
                                      ggrt_place at) {
    /* An item is written as two bytes at least, with its comma. */
    if (GGRT_UNLIKELY(length > (size_t)GGRT_MAX_WRITTEN / (kind == GGRT_STRING ? 1 : 2))) {
        ggrt_pass_limit(run, at, ggrt_too_large);
        return NULL;
    }
    ggrt_object *draft = ggrt_heap_take(run, ggrt_object_size(kind, length), at);
    if (!draft) return NULL;
    draft->length = (uint32_t)length;
    draft->flags = run->heap.flags;
    return draft;
}

/* Shortens the newest object of the heap, and gives the rest back. */
static inline void ggrt_trim(ggrt_context *run, ggrt_kind kind, ggrt_object *draft, size_t length) {
    draft->length = (uint32_t)length;
    run->heap.next = (char *)draft + ggrt_object_size(kind, length);
}

static inline char *ggrt_draft_bytes(ggrt_object *draft) {
    return (char *)(void *)(draft + 1);
}

static inline ggrt_value *ggrt_draft_items(ggrt_object *draft) {
    return (ggrt_value *)(void *)(draft + 1);
}

static inline ggrt_field *ggrt_draft_fields(ggrt_object *draft) {
    return (ggrt_field *)(void *)(draft + 1);
}

ggrt_value ggrt_seal_exactly(ggrt_context *run, ggrt_kind kind, ggrt_object *draft, ggrt_place at);

/* `written` is a bound. The result is `none` if the value passes a limit. */
static inline ggrt_value ggrt_seal(ggrt_context *run, ggrt_kind kind, ggrt_object *draft,
                                   uint64_t written, uint32_t depth, ggrt_place at) {
    draft->depth = depth;
    if (GGRT_UNLIKELY(written > GGRT_MAX_WRITTEN || depth > GGRT_MAX_DEPTH))
        return ggrt_seal_exactly(run, kind, draft, at);
    draft->written = (uint32_t)written;
    return ggrt_object_value(kind, draft);
}

/* A holder is a record, such as a run's vars, whose members may each be at a value's limits. It is
 * only looked into: it cannot be written whole, nor put in another value. */
static inline ggrt_value ggrt_seal_holder(ggrt_object *draft) {
    draft->written = GGRT_MAX_WRITTEN;
    draft->depth = GGRT_MAX_DEPTH;
    return ggrt_object_value(GGRT_RECORD, draft);
}

ggrt_value ggrt_seal_string(ggrt_context *run, ggrt_object *draft, ggrt_place at);
ggrt_value ggrt_seal_list(ggrt_context *run, ggrt_object *draft, ggrt_place at);

/* ggrt_string, for bytes that are known to be UTF-8. */
ggrt_value ggrt_make_string(ggrt_context *run, const char *bytes, size_t length, ggrt_place at);

static inline ggrt_value ggrt_string_of(ggrt_context *run, const char *utf8) {
    return ggrt_make_string(run, utf8, strlen(utf8), 0);
}

/* Makes a record of the keys and values that were pushed in turn since `run->scratch.stack_count`
 * was `base`, and pops them. They may come in any order; of two with one key the later wins. */
ggrt_value ggrt_pop_record(ggrt_context *run, size_t base, ggrt_place at);
ggrt_value ggrt_pop_holder(ggrt_context *run, size_t base);

/* A stable sort of `count` values, which are keys and values in turn. `spare` has room for half. */
void ggrt_sort_pairs(ggrt_value *pairs, size_t count, ggrt_value *spare);

ggrt_value ggrt_join_strings(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
ggrt_value ggrt_join_lists(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);

/* Whether `value` is a whole number within +-2^53, and which. */
static inline bool ggrt_as_whole(ggrt_value value, int64_t *whole) {
    const double largest = 9007199254740992.0;
    if (value.kind != GGRT_NUMBER || !(value.as.number >= -largest && value.as.number <= largest))
        return false;
    *whole = (int64_t)value.as.number;
    return (double)*whole == value.as.number;
}

GGRT_END_C

#endif
