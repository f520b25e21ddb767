#include "core/value/collect.h"

#include "core/value/object.h"
#include "ggrt/search.h"

/* The objects that one heap has gained since a mark. */
typedef struct young_objects {
    ggrt_heap_mark since;
    const ggrt_heap *heap;
} young_objects;

static bool is_young(const young_objects *young, const ggrt_object *object) {
    const ggrt_chunk *chunk = young->since.chunk ? young->since.chunk : young->heap->first;
    for (;; chunk = chunk->later) {
        const uintptr_t end = (uintptr_t)(chunk + 1) + chunk->size;
        const uintptr_t first =
            chunk == young->since.chunk ? (uintptr_t)young->since.next : (uintptr_t)(chunk + 1);
        if ((uintptr_t)object - first < end - first) return true;
        if (chunk == young->heap->current) return false;
    }
}

static void forward_object(const ggrt_object *object, const ggrt_object *copy) {
    /* Only fixed objects can be in read-only memory. */
    ggrt_object *old = (ggrt_object *)object;
    const void *address = copy;
    memcpy(old, (const void *)&address, sizeof address);
    old->flags |= GGRT_MOVED;
}

static bool move_members(ggrt_context *run, const young_objects *only, ggrt_kind kind,
                         ggrt_object *copy);

/* The object's new address, or NULL if memory ran out. Unless `only` is NULL, no others move. */
static const ggrt_object *move_object(ggrt_context *run, const young_objects *only, ggrt_kind kind,
                                      const ggrt_object *old) {
    if (old->flags & GGRT_FIXED || (only && !is_young(only, old))) return old;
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
        if (kind != GGRT_STRING && !move_members(run, only, kind, copy)) copy = NULL;
    }
    forward_object(old, copy);
    return copy;
}

static bool move_member(ggrt_context *run, const young_objects *only, ggrt_value *member) {
    if (!ggrt_is_object(*member)) return true;
    member->as.object = move_object(run, only, member->kind, member->as.object);
    return member->as.object != NULL;
}

static bool move_members(ggrt_context *run, const young_objects *only, ggrt_kind kind,
                         ggrt_object *copy) {
    for (uint32_t i = 0; i < copy->length; i++) {
        if (kind == GGRT_LIST) {
            if (!move_member(run, only, &ggrt_draft_items(copy)[i])) return false;
            continue;
        }
        ggrt_field *field = &ggrt_draft_fields(copy)[i];
        field->key = move_object(run, only, GGRT_STRING, field->key);
        if (!field->key || !move_member(run, only, &field->value)) return false;
    }
    return true;
}

void ggrt_move_value(ggrt_context *run, ggrt_value *root) {
    if (!move_member(run, NULL, root)) *root = ggrt_none();
}

/* Copies the young part of the total to the spare heap, and then back over the garbage. */
static void keep_only_total(ggrt_context *run, ggrt_heap_mark mark, ggrt_value *total) {
    const young_objects made = {mark, &run->spare_heap};
    const young_objects copies = {{NULL, NULL}, &run->spare_heap};
    ggrt_swap_heaps(&run->heap, &run->spare_heap);
    bool is_whole = move_member(run, &made, total);
    ggrt_swap_heaps(&run->heap, &run->spare_heap);
    ggrt_heap_rewind(&run->heap, mark);
    if (is_whole && run->spare_heap.current) is_whole = move_member(run, &copies, total);
    ggrt_heap_clear(&run->spare_heap);
    if (!is_whole) *total = ggrt_none();
}

void ggrt_thin_fold(ggrt_context *run, ggrt_fold *fold, ggrt_value *total) {
    /* A problem has operands, and a fixed object cannot move. */
    if (ggrt_failed(run) || run->heap.flags) return;
    if (run->pins != fold->guard.pins) {
        *fold = ggrt_begin_fold(run);
        return;
    }
    keep_only_total(run, fold->guard.mark, total);
    /* As between steps, it waits until the garbage has cost more to make than a copy will. */
    const size_t used = ggrt_heap_used(&run->heap);
    fold->thin_at = used + 2 * (used - fold->began) + GGRT_FOLD_SLACK;
}
