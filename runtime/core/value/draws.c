/* The functions that draw. */
#include "core/value/object.h"
#include "ggrt/operations.h"

ggrt_value ggrt_rand(ggrt_context *run, ggrt_place at) {
    (void)at;
    return ggrt_number((double)(int64_t)(ggrt_next(&run->draws) >> 11) / 9007199254740992.0);
}

ggrt_value ggrt_roll(ggrt_context *run, ggrt_value low, ggrt_value high, ggrt_place at) {
    int64_t first, last;
    if (!ggrt_as_whole(low, &first) || !ggrt_as_whole(high, &last))
        return ggrt_fault(run, at, "`roll` needs whole numbers from -2^53 to 2^53, not $1 and $2",
                          low, high);
    if (last < first) return ggrt_fault(run, at, "an empty choice: roll($1, $2)", low, high);
    uint64_t offset = ggrt_below(&run->draws, (uint64_t)(last - first) + 1);
    return ggrt_number((double)(first + (int64_t)offset));
}

ggrt_value ggrt_pick(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`pick` needs a list, not $1", list);
    if (!list.as.object->length) return ggrt_refuse(run, at, "an empty choice: pick($1)", list);
    return ggrt_items(list.as.object)[ggrt_below(&run->draws, list.as.object->length)];
}

ggrt_value ggrt_weighted(ggrt_context *run, ggrt_value odds, ggrt_place at) {
    if (odds.kind != GGRT_RECORD)
        return ggrt_refuse(run, at, "`weighted` needs a record of weights, not $1", odds);
    const ggrt_field *fields = ggrt_fields(odds.as.object);
    uint64_t total = 0;
    for (uint32_t i = 0; i < odds.as.object->length; i++) {
        ggrt_value weight = fields[i].value;
        if (weight.kind != GGRT_NUMBER || weight.as.number < 0)
            return ggrt_fault(run, at,
                              "the weight of $1 must be a number that is not negative, not $2",
                              ggrt_object_value(GGRT_STRING, fields[i].key), weight);
        total = ggrt_add_ticks(total, ggrt_ticks(weight.as.number));
    }
    if (!total) return ggrt_refuse(run, at, "an empty choice: weighted($1)", odds);
    if (total == GGRT_TOO_MANY_TICKS)
        return ggrt_refuse(run, at, "the weights total 2^63 ticks or more: weighted($1)", odds);

    for (uint64_t drawn = ggrt_below(&run->draws, total);; fields++) {
        uint64_t ticks = ggrt_ticks(fields->value.as.number);
        if (drawn < ticks) return ggrt_object_value(GGRT_STRING, fields->key);
        drawn -= ticks;
    }
}

ggrt_value ggrt_shuffle(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`shuffle` needs a list, not $1", list);
    ggrt_object *shuffled = ggrt_draft(run, GGRT_LIST, list.as.object->length, at);
    if (!shuffled) return ggrt_none();
    ggrt_value *items = ggrt_draft_items(shuffled);
    for (uint32_t i = 0; i < shuffled->length; i++) {
        const uint64_t place = ggrt_below(&run->draws, i + 1);
        if (place < i) items[i] = items[place];
        items[place] = ggrt_items(list.as.object)[i];
    }
    return ggrt_seal_list(run, shuffled, at);
}
