/* Making lists. */
#include "core/value/object.h"
#include "ggrt/operations.h"

ggrt_value ggrt_seal_list(ggrt_context *run, ggrt_object *draft, ggrt_place at) {
    uint64_t written = 2;
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < draft->length; i++) {
        ggrt_value item = ggrt_items(draft)[i];
        written += ggrt_written(item) + 1;
        if (ggrt_depth(item) > deepest) deepest = ggrt_depth(item);
    }
    return ggrt_seal(run, GGRT_LIST, draft, written, deepest + 1, at);
}

ggrt_value ggrt_list_of(ggrt_context *run, const ggrt_value *items, size_t count, ggrt_place at) {
    ggrt_object *list = ggrt_draft(run, GGRT_LIST, count, at);
    if (!list) return ggrt_none();
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].kind != GGRT_NONE) ggrt_draft_items(list)[length++] = items[i];
    ggrt_trim(run, GGRT_LIST, list, length);
    return ggrt_seal_list(run, list, at);
}

ggrt_value ggrt_join_lists(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    const ggrt_object *front = x.as.object, *back = y.as.object;
    ggrt_object *list = ggrt_draft(run, GGRT_LIST, front->length + back->length, at);
    if (!list) return ggrt_none();
    ggrt_value *items = ggrt_draft_items(list);
    memcpy(items, ggrt_items(front), front->length * sizeof *items);
    memcpy(items + front->length, ggrt_items(back), back->length * sizeof *items);
    uint32_t depth = front->depth > back->depth ? front->depth : back->depth;
    return ggrt_seal(run, GGRT_LIST, list, front->written + back->written - 1, depth, at);
}

ggrt_value ggrt_range(ggrt_context *run, ggrt_value low, ggrt_value high, ggrt_place at) {
    int64_t first, last;
    if (!ggrt_as_whole(low, &first) || !ggrt_as_whole(high, &last))
        return ggrt_fault(run, at, "`..` needs whole numbers from -2^53 to 2^53, not $1 and $2",
                          low, high);
    int64_t count = last < first ? 0 : last - first + 1;
    if (count > GGRT_MAX_RANGE)
        return ggrt_raise(run, GGRT_LIMIT, at, "the range $1..$2 passes the limit of 10^6 items",
                          low, high);
    ggrt_object *list = ggrt_draft(run, GGRT_LIST, (size_t)count, at);
    if (!list) return ggrt_none();
    for (int64_t i = 0; i < count; i++)
        ggrt_draft_items(list)[i] = ggrt_number((double)(first + i));

    /* The usual bound would send every long range to be measured exactly. */
    uint64_t widest = 3; /* a sign, a digit and a comma */
    for (int64_t rest = -first > last ? -first : last; rest >= 10; rest /= 10) widest++;
    return ggrt_seal(run, GGRT_LIST, list, 2 + widest * (uint64_t)count, 1, at);
}

void ggrt_push(ggrt_context *run, ggrt_value item, ggrt_place at) {
    ggrt_scratch *scratch = &run->scratch;
    if (item.kind == GGRT_NONE || ggrt_failed(run)) return;
    if (GGRT_GROW(run, scratch->stack, scratch->stack_capacity, scratch->stack_count + 1))
        scratch->stack[scratch->stack_count++] = item;
    else
        run->problem.place = at;
}

ggrt_value ggrt_pop_list(ggrt_context *run, size_t base, ggrt_place at) {
    ggrt_scratch *scratch = &run->scratch;
    size_t count = scratch->stack_count - base;
    scratch->stack_count = base;
    return ggrt_list_of(run, count ? scratch->stack + base : NULL, count, at);
}

const ggrt_object *ggrt_list_to_map(ggrt_context *run, ggrt_value list, ggrt_place at) {
    static const ggrt_object empty = {0, 2, 1, GGRT_FIXED};
    if (list.kind != GGRT_LIST)
        ggrt_refuse(run, at, "`collect` needs a list after `in`, not $1", list);
    return ggrt_failed(run) ? &empty : list.as.object;
}
