/* Making records. */
#include "core/value/object.h"
#include "ggrt/operations.h"

static inline ggrt_value seal_record(ggrt_context *run, ggrt_object *draft, ggrt_place at) {
    uint64_t written = 2;
    uint32_t deepest = 0, interned = GGRT_INTERNED;
    for (uint32_t i = 0; i < draft->length; i++) {
        const ggrt_field *field = &ggrt_fields(draft)[i];
        interned &= field->key->flags;
        written += field->key->written + ggrt_written(field->value) + 2;
        if (ggrt_depth(field->value) > deepest) deepest = ggrt_depth(field->value);
    }
    draft->flags |= interned;
    return ggrt_seal(run, GGRT_RECORD, draft, written, deepest + 1, at);
}

/* A draft of `{...base, fields...}`, for a `base` that is a record or `none`. */
static inline ggrt_object *overlay_fields(ggrt_context *run, ggrt_value base,
                                          const ggrt_field *fields, size_t count, ggrt_place at) {
    size_t old_count = base.kind == GGRT_RECORD ? base.as.object->length : 0, kept = 0;
    const ggrt_field *old = old_count ? ggrt_fields(base.as.object) : NULL;
    ggrt_object *draft = ggrt_draft(run, GGRT_RECORD, old_count + count, at);
    if (!draft) return NULL;
    ggrt_field *out = ggrt_draft_fields(draft);
    for (size_t i = 0; i < count; i++) {
        const ggrt_object *key = fields[i].key;
        while (kept < old_count) {
            int order = old[kept].key == key ? 0 : ggrt_string_order(old[kept].key, key);
            if (order < 0) {
                *out++ = old[kept++];
                continue;
            }
            kept += order == 0;
            break;
        }
        if (fields[i].value.kind != GGRT_NONE) *out++ = fields[i];
    }
    while (kept < old_count) *out++ = old[kept++];
    ggrt_trim(run, GGRT_RECORD, draft, (size_t)(out - ggrt_draft_fields(draft)));
    return draft;
}

static bool can_spread(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (GGRT_LIKELY(x.kind == GGRT_RECORD || x.kind == GGRT_NONE)) return true;
    ggrt_refuse(run, at, "cannot spread $1: only a record has fields", x);
    return false;
}

ggrt_value ggrt_record_with(ggrt_context *run, ggrt_value base, const ggrt_field *fields,
                            size_t count, ggrt_place at) {
    if (!can_spread(run, base, at)) return ggrt_none();
    if (!count && base.kind == GGRT_RECORD) return base;
    ggrt_object *draft = overlay_fields(run, base, fields, count, at);
    return draft ? seal_record(run, draft, at) : ggrt_none();
}

ggrt_value ggrt_record_from(ggrt_context *run, const ggrt_object *mould, uint32_t holes,
                            const ggrt_value *values, ggrt_place at) {
    ggrt_object *draft = ggrt_draft(run, GGRT_RECORD, mould->length, at);
    if (!draft) return ggrt_none();
    const ggrt_field *field = ggrt_fields(mould), *end = field + mould->length;
    ggrt_field *out = ggrt_draft_fields(draft);
    uint64_t written = mould->written;
    uint32_t depth = mould->depth;
    for (; field < end; field++, holes >>= 1) {
        *out = *field;
        if (holes & 1) {
            const ggrt_value value = out->value = *values++;
            if (value.kind == GGRT_NONE) continue;
            written += ggrt_written(value);
            if (ggrt_depth(value) >= depth) depth = ggrt_depth(value) + 1;
        }
        out++;
    }
    ggrt_trim(run, GGRT_RECORD, draft, (size_t)(out - ggrt_draft_fields(draft)));
    draft->flags |= GGRT_INTERNED;
    return ggrt_seal(run, GGRT_RECORD, draft, written, depth, at);
}

ggrt_value ggrt_extend(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (!can_spread(run, x, at) || !can_spread(run, y, at)) return ggrt_none();
    if (y.kind == GGRT_NONE) return ggrt_record_with(run, x, NULL, 0, at);
    if (x.kind == GGRT_NONE) return y;
    return ggrt_record_with(run, x, ggrt_fields(y.as.object), y.as.object->length, at);
}

ggrt_value ggrt_merge(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (x.kind != GGRT_RECORD || y.kind != GGRT_RECORD) return ggrt_extend(run, x, y, at);
    if (x.as.object == y.as.object) return x;
    ggrt_object *draft = overlay_fields(run, x, ggrt_fields(y.as.object), y.as.object->length, at);
    if (!draft) return ggrt_none();
    for (uint32_t i = 0; i < draft->length; i++) {
        ggrt_field *field = &ggrt_draft_fields(draft)[i];
        if (field->value.kind != GGRT_RECORD) continue;
        ggrt_value under = ggrt_find_field(x.as.object, ggrt_bytes(field->key), field->key->length);
        if (under.kind == GGRT_RECORD) field->value = ggrt_merge(run, under, field->value, at);
        if (field->value.kind == GGRT_NONE) return ggrt_none();
    }
    return seal_record(run, draft, at);
}

ggrt_value ggrt_keys(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_RECORD) return ggrt_refuse(run, at, "`keys` needs a record, not $1", x);
    ggrt_object *list = ggrt_draft(run, GGRT_LIST, x.as.object->length, at);
    if (!list) return ggrt_none();
    for (uint32_t i = 0; i < list->length; i++)
        ggrt_draft_items(list)[i] = ggrt_object_value(GGRT_STRING, ggrt_fields(x.as.object)[i].key);
    return ggrt_seal_list(run, list, at);
}

ggrt_value ggrt_values(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_RECORD) return ggrt_refuse(run, at, "`values` needs a record, not $1", x);
    ggrt_object *list = ggrt_draft(run, GGRT_LIST, x.as.object->length, at);
    if (!list) return ggrt_none();
    for (uint32_t i = 0; i < list->length; i++)
        ggrt_draft_items(list)[i] = ggrt_fields(x.as.object)[i].value;
    return ggrt_seal_list(run, list, at);
}

ggrt_value ggrt_with_field(ggrt_context *run, ggrt_value record, ggrt_value key, ggrt_value value,
                           ggrt_place at) {
    /* Only a fault makes a key that is no string. */
    if (key.kind != GGRT_STRING) return ggrt_none();
    const ggrt_field field = {key.as.object, value};
    return ggrt_record_with(run, record, &field, 1, at);
}

static ggrt_object *pop_fields(ggrt_context *run, size_t base, ggrt_place at) {
    ggrt_scratch *scratch = &run->scratch;
    size_t count = scratch->stack_count - base;
    scratch->stack_count = base;
    if (ggrt_failed(run) ||
        !GGRT_GROW(run, scratch->stack, scratch->stack_capacity, base + count + count / 2 + 1))
        return NULL;
    ggrt_value *pairs = scratch->stack + base;
    ggrt_sort_pairs(pairs, count, pairs + count);

    ggrt_object *draft = ggrt_draft(run, GGRT_RECORD, count / 2, at);
    if (!draft) return NULL;
    size_t length = 0;
    for (size_t i = 0; i < count; i += 2) {
        if (i + 2 < count && ggrt_same_string(pairs[i].as.object, pairs[i + 2].as.object)) continue;
        ggrt_field field = {pairs[i].as.object, pairs[i + 1]};
        ggrt_draft_fields(draft)[length++] = field;
    }
    ggrt_trim(run, GGRT_RECORD, draft, length);
    return draft;
}

ggrt_value ggrt_pop_record(ggrt_context *run, size_t base, ggrt_place at) {
    ggrt_object *draft = pop_fields(run, base, at);
    return draft ? seal_record(run, draft, at) : ggrt_none();
}

ggrt_value ggrt_pop_holder(ggrt_context *run, size_t base) {
    ggrt_object *draft = pop_fields(run, base, 0);
    return draft ? ggrt_seal_holder(draft) : ggrt_none();
}
