/* How strings, lists and records lie in memory. They never change once they are made. */
#ifndef GGRT_VALUE_H
#define GGRT_VALUE_H

#include <string.h>

#include "../ggrt.h"
#include "platform.h"

GGRT_BEGIN_C

enum {
    GGRT_MAX_DEPTH = 256,
    GGRT_MAX_WRITTEN = 16 << 20,
    GGRT_MAX_RANGE = 1000000,
    GGRT_MAX_EXPONENT = 10000
};

enum {
    /* Not on the collected heap, nor is anything that it holds. */
    GGRT_FIXED = 1,
    /* A string: no other interned string has its bytes. A record: every key is interned. */
    GGRT_INTERNED = 2,
    /* Only during a collection: `length` and `written` hold the address of the copy. */
    GGRT_MOVED = 4
};

/* Followed directly by `length` bytes and a 0, values, or fields in the byte order of their keys.
 */
struct ggrt_object {
    uint32_t length;
    uint32_t written; /* at least its size as canonical JSON, and at most GGRT_MAX_WRITTEN */
    uint32_t depth;   /* 0 for a string; else 1 more than its deepest member */
    uint32_t flags;
};

typedef struct ggrt_field {
    const ggrt_object *key;
    ggrt_value value;
} ggrt_field;

static inline const char *ggrt_bytes(const ggrt_object *string) {
    return (const char *)(const void *)(string + 1);
}

static inline const ggrt_value *ggrt_items(const ggrt_object *list) {
    return (const ggrt_value *)(const void *)(list + 1);
}

static inline const ggrt_field *ggrt_fields(const ggrt_object *record) {
    return (const ggrt_field *)(const void *)(record + 1);
}

static inline ggrt_value ggrt_object_value(ggrt_kind kind, const ggrt_object *object) {
    ggrt_value value = {kind, {object}};
    return value;
}

static inline bool ggrt_is_object(ggrt_value value) {
    return value.kind >= GGRT_STRING;
}

/* An item of a list, or the value of a record's field. */
static inline ggrt_value ggrt_member_at(ggrt_value whole, size_t index) {
    return whole.kind == GGRT_LIST ? ggrt_items(whole.as.object)[index]
                                   : ggrt_fields(whole.as.object)[index].value;
}

static inline bool ggrt_same_string(const ggrt_object *a, const ggrt_object *b) {
    return a == b || (!(a->flags & b->flags & GGRT_INTERNED) && a->length == b->length &&
                      memcmp(ggrt_bytes(a), ggrt_bytes(b), a->length) == 0);
}

/* By bytes: negative, 0 or positive. */
int ggrt_string_order(const ggrt_object *a, const ggrt_object *b);

/* The field whose key has these bytes, or `none`. */
ggrt_value ggrt_find_field(const ggrt_object *record, const char *key, size_t length);

/* `value.key`, for any key. */
static inline ggrt_value ggrt_member(ggrt_value value, const char *key) {
    return value.kind == GGRT_RECORD ? ggrt_find_field(value.as.object, key, strlen(key))
                                     : ggrt_none();
}

/* `value.key`, for an interned key. */
GGRT_WARM ggrt_value ggrt_get(ggrt_value value, const ggrt_object *key) {
    if (value.kind != GGRT_RECORD) return ggrt_none();
    const ggrt_object *record = value.as.object;
    if (GGRT_UNLIKELY(!(record->flags & GGRT_INTERNED) || record->length > 16))
        return ggrt_find_field(record, ggrt_bytes(key), key->length);
    for (uint32_t i = 0; i < record->length; i++)
        if (ggrt_fields(record)[i].key == key) return ggrt_fields(record)[i].value;
    return ggrt_none();
}

/* For two lists or two records. */
bool ggrt_same_members(ggrt_value a, ggrt_value b);

GGRT_WARM bool ggrt_equal(ggrt_value a, ggrt_value b) {
    if (a.kind != b.kind) return false;
    if (a.kind == GGRT_NUMBER) return a.as.number == b.as.number;
    if (a.kind == GGRT_STRING) return ggrt_same_string(a.as.object, b.as.object);
    return !ggrt_is_object(a) || ggrt_same_members(a, b);
}

/* Whether `value` matches `shape` written out as a query: records may have more fields. */
bool ggrt_like(ggrt_value value, ggrt_value shape);

GGRT_END_C

#endif
