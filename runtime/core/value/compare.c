/* Order, equality and look-up. */
#include "core/value/object.h"
#include "ggrt/operations.h"

/* Keys are short and mostly differ at once, so the first byte is tried before memcmp. */
static inline int order_of_bytes(const ggrt_object *string, const char *bytes, size_t length) {
    size_t common = string->length < length ? string->length : length;
    int order = common ? (unsigned char)ggrt_bytes(string)[0] - (unsigned char)bytes[0] : 0;
    if (!order && common > 1) order = memcmp(ggrt_bytes(string), bytes, common);
    return order ? order : (string->length > length) - (string->length < length);
}

int ggrt_string_order(const ggrt_object *a, const ggrt_object *b) {
    return a == b ? 0 : order_of_bytes(a, ggrt_bytes(b), b->length);
}

int ggrt_compare_strings(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (x.kind == GGRT_STRING && y.kind == GGRT_STRING)
        return ggrt_string_order(x.as.object, y.as.object);
    ggrt_fault(run, at, "cannot compare $1 with $2: only two numbers or two strings have an order",
               x, y);
    return 0;
}

ggrt_value ggrt_find_field(const ggrt_object *record, const char *key, size_t length) {
    const ggrt_field *fields = ggrt_fields(record);
    uint32_t low = 0, high = record->length;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = order_of_bytes(fields[middle].key, key, length);
        if (!order) return fields[middle].value;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return ggrt_none();
}

bool ggrt_same_members(ggrt_value a, ggrt_value b) {
    const ggrt_object *x = a.as.object, *y = b.as.object;
    if (x == y) return true;
    if (x->length != y->length) return false;
    for (uint32_t i = 0; i < x->length; i++) {
        bool same = a.kind == GGRT_LIST
                        ? ggrt_equal(ggrt_items(x)[i], ggrt_items(y)[i])
                        : ggrt_same_string(ggrt_fields(x)[i].key, ggrt_fields(y)[i].key) &&
                              ggrt_equal(ggrt_fields(x)[i].value, ggrt_fields(y)[i].value);
        if (!same) return false;
    }
    return true;
}

bool ggrt_like(ggrt_value value, ggrt_value shape) {
    if (shape.kind < GGRT_LIST || value.kind != shape.kind) return ggrt_equal(value, shape);
    const ggrt_object *found = value.as.object, *wanted = shape.as.object;
    if (shape.kind == GGRT_LIST) {
        if (found->length != wanted->length) return false;
        for (uint32_t i = 0; i < wanted->length; i++)
            if (!ggrt_like(ggrt_items(found)[i], ggrt_items(wanted)[i])) return false;
        return true;
    }
    for (uint32_t i = 0; i < wanted->length; i++) {
        const ggrt_field *field = &ggrt_fields(wanted)[i];
        if (!ggrt_like(ggrt_find_field(found, ggrt_bytes(field->key), field->key->length),
                       field->value))
            return false;
    }
    return true;
}

bool ggrt_in(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (y.kind == GGRT_RECORD)
        return x.kind == GGRT_STRING && ggrt_subscript(run, y, x, at).kind != GGRT_NONE;
    if (y.kind != GGRT_LIST) {
        ggrt_fault(run, at, "cannot look for $1 in $2: `in` needs a list or a record", x, y);
        return false;
    }
    for (uint32_t i = 0; i < y.as.object->length; i++)
        if (ggrt_equal(x, ggrt_items(y.as.object)[i])) return true;
    return false;
}

ggrt_value ggrt_subscript(ggrt_context *run, ggrt_value x, ggrt_value index, ggrt_place at) {
    if (index.kind == GGRT_STRING) {
        if (x.kind != GGRT_RECORD) return ggrt_none();
        return ggrt_find_field(x.as.object, ggrt_bytes(index.as.object), index.as.object->length);
    }
    if (index.kind != GGRT_NUMBER)
        return ggrt_fault(run, at, "cannot index $1 with $2: an index is a number or a string", x,
                          index);
    int64_t i;
    bool present =
        x.kind == GGRT_LIST && ggrt_as_whole(index, &i) && i >= 0 && i < x.as.object->length;
    return present ? ggrt_items(x.as.object)[i] : ggrt_none();
}
