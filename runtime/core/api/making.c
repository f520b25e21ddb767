/* Values that a host makes. */
#include "core/api/reading.h"
#include "core/value/json.h"
#include "core/value/object.h"
#include "ggrt/operations.h"

static void push_host_member(ggrt_context *run, ggrt_value member) {
    if (member.kind == GGRT_NUMBER && !ggrt_is_finite(member.as.number))
        ggrt_refuse(run, 0, "a list or record cannot hold infinity or NaN", ggrt_none());
    ggrt_push(run, member, 0);
}

ggrt_value ggrt_list(ggrt_context *run, const ggrt_value *items, size_t count) {
    const size_t base = run->scratch.stack_count;
    for (size_t i = 0; i < count; i++) push_host_member(run, items[i]);
    const ggrt_value list = ggrt_pop_list(run, base, 0);
    return ggrt_failed(run) ? ggrt_none() : list;
}

ggrt_value ggrt_record(ggrt_context *run, const char *const *keys, const ggrt_value *values,
                       size_t count) {
    const size_t base = run->scratch.stack_count;
    for (size_t i = 0; i < count; i++) {
        if (values[i].kind == GGRT_NONE) continue;
        ggrt_push(run, ggrt_string(run, keys[i], strlen(keys[i])), 0);
        push_host_member(run, values[i]);
    }
    return ggrt_pop_record(run, base, 0);
}

const ggrt_value *ggrt_parse_json(ggrt_context *run, const char *json) {
    if (ggrt_failed(run)) return &ggrt_missing;
    if (!json) json = "";
    ggrt_json_reader reader = ggrt_json_open(run, json, strlen(json));
    ggrt_value value;
    if (!ggrt_json_read_all(&reader, &value)) {
        if (reader.error) ggrt_refuse(run, 0, reader.error, ggrt_none());
        return &ggrt_missing;
    }
    /* Only to give the value an address: nothing refers to this list, so it needs no sealing. */
    ggrt_object *holder = ggrt_draft(run, GGRT_LIST, 1, 0);
    if (!holder) return &ggrt_missing;
    *ggrt_draft_items(holder) = value;
    return ggrt_items(holder);
}
