#include "core/value/collect.h"

#include "core/value/object.h"

static void forward_object(const ggrt_object *object, const ggrt_object *copy) {
    /* Only fixed objects can be in read-only memory. */
    ggrt_object *old = (ggrt_object *)object;
    const void *address = copy;
    memcpy(old, (const void *)&address, sizeof address);
    old->flags |= GGRT_MOVED;
}

static bool move_members(ggrt_context *run, ggrt_kind kind, ggrt_object *copy);

/* The object's new address, or NULL if memory ran out. */
static const ggrt_object *move_object(ggrt_context *run, ggrt_kind kind, const ggrt_object *old) {
    if (old->flags & GGRT_FIXED) return old;
    if (old->flags & GGRT_MOVED) {
        const void *address;
        memcpy((void *)&address, old, sizeof address);
        return (const ggrt_object *)address;
    }
    size_t size = ggrt_object_size(kind, old->length);
    ggrt_object *copy = ggrt_heap_take(run, size, 0);
    if (copy) {
        memcpy(copy, old, size);
        copy->flags |= run->heap.flags;
        if (kind != GGRT_STRING && !move_members(run, kind, copy)) copy = NULL;
    }
    forward_object(old, copy);
    return copy;
}

static bool move_member(ggrt_context *run, ggrt_value *member) {
    if (!ggrt_is_object(*member)) return true;
    member->as.object = move_object(run, member->kind, member->as.object);
    return member->as.object != NULL;
}

static bool move_members(ggrt_context *run, ggrt_kind kind, ggrt_object *copy) {
    for (uint32_t i = 0; i < copy->length; i++) {
        if (kind == GGRT_LIST) {
            if (!move_member(run, &ggrt_draft_items(copy)[i])) return false;
            continue;
        }
        ggrt_field *field = &ggrt_draft_fields(copy)[i];
        field->key = move_object(run, GGRT_STRING, field->key);
        if (!field->key || !move_member(run, &field->value)) return false;
    }
    return true;
}

void ggrt_move_value(ggrt_context *run, ggrt_value *root) {
    if (!move_member(run, root)) *root = ggrt_none();
}
