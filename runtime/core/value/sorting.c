/* `sort` and `unique`. */
#include "core/value/object.h"
#include "ggrt/operations.h"

static int order_of_counts(uint32_t x, uint32_t y) {
    return (x > y) - (x < y);
}

/* Orders any two values: by kind, and then as the language page says. */
static int order_of_values(ggrt_value x, ggrt_value y) {
    if (x.kind != y.kind) return x.kind < y.kind ? -1 : 1;
    if (x.kind == GGRT_NUMBER) return (x.as.number > y.as.number) - (x.as.number < y.as.number);
    if (!ggrt_is_object(x)) return 0;
    const ggrt_object *a = x.as.object, *b = y.as.object;
    if (x.kind == GGRT_STRING) return ggrt_string_order(a, b);
    int order = 0;
    for (uint32_t i = 0; a != b && !order && i < a->length && i < b->length; i++) {
        if (x.kind == GGRT_LIST) {
            order = order_of_values(ggrt_items(a)[i], ggrt_items(b)[i]);
        } else {
            order = ggrt_string_order(ggrt_fields(a)[i].key, ggrt_fields(b)[i].key);
            if (!order) order = order_of_values(ggrt_fields(a)[i].value, ggrt_fields(b)[i].value);
        }
    }
    return order ? order : order_of_counts(a->length, b->length);
}

void ggrt_sort_pairs(ggrt_value *pairs, size_t count, ggrt_value *spare) {
    if (count <= 2) return;
    size_t half = count / 4 * 2;
    ggrt_sort_pairs(pairs, half, spare);
    ggrt_sort_pairs(pairs + half, count - half, spare);
    if (order_of_values(pairs[half - 2], pairs[half]) <= 0) return;
    memcpy(spare, pairs, half * sizeof *pairs);
    for (size_t left = 0, right = half, out = 0; left < half; out += 2) {
        bool from_right = right < count && order_of_values(pairs[right], spare[left]) < 0;
        memcpy(pairs + out, from_right ? pairs + right : spare + left, 2 * sizeof *pairs);
        *(from_right ? &right : &left) += 2;
    }
}

/* Each key and its index in turn, sorted, above the top of the stack. NULL with a problem. */
static ggrt_value *sorted_keys(ggrt_context *run, const ggrt_object *keys) {
    ggrt_scratch *scratch = &run->scratch;
    const size_t count = 2 * (size_t)keys->length;
    if (!GGRT_GROW(run, scratch->stack, scratch->stack_capacity,
                   scratch->stack_count + count + count / 2 + 1))
        return NULL;
    ggrt_value *pairs = scratch->stack + scratch->stack_count;
    for (size_t i = 0; i < keys->length; i++) {
        pairs[2 * i] = ggrt_items(keys)[i];
        pairs[2 * i + 1] = ggrt_number((double)i);
    }
    ggrt_sort_pairs(pairs, count, pairs + count);
    return pairs;
}

ggrt_value ggrt_sort_by(ggrt_context *run, ggrt_value list, ggrt_value keys, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`sort` needs a list, not $1", list);
    if (keys.kind != GGRT_LIST || keys.as.object->length != list.as.object->length)
        return ggrt_fault(run, at, "`sort` needs a key for each item of $1, not $2", list, keys);
    const ggrt_value *pairs = sorted_keys(run, keys.as.object);
    ggrt_object *sorted = pairs ? ggrt_draft(run, GGRT_LIST, list.as.object->length, at) : NULL;
    if (!sorted) return ggrt_none();
    for (size_t i = 0; i < sorted->length; i++)
        ggrt_draft_items(sorted)[i] =
            ggrt_items(list.as.object)[(size_t)pairs[2 * i + 1].as.number];
    return ggrt_seal_list(run, sorted, at);
}

ggrt_value ggrt_sort(ggrt_context *run, ggrt_value list, ggrt_place at) {
    return ggrt_sort_by(run, list, list, at);
}

ggrt_value ggrt_unique(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`unique` needs a list, not $1", list);
    const size_t count = list.as.object->length;
    ggrt_value *pairs = sorted_keys(run, list.as.object);
    if (!pairs) return ggrt_none();
    ggrt_value *kept = pairs + 2 * count;
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i && !order_of_values(pairs[2 * i - 2], pairs[2 * i]);
        kept[(size_t)pairs[2 * i + 1].as.number] = repeats ? ggrt_none() : pairs[2 * i];
    }
    return ggrt_list_of(run, kept, count, at);
}
