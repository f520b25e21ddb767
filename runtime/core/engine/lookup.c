/* Lookups, and the anchors that wait on their keys: see Note [Joins]. */
#include "core/engine/views.h"

/* Members below this depth count only by their kind and length. */
enum { HASHED_DEPTH = 3 };

static uint64_t hash_value(uint64_t hash, ggrt_value value, int depth) {
    if (value.kind == GGRT_NUMBER) return ggrt_mix(hash, ggrt_rank_of(value.as.number));
    if (!ggrt_is_object(value)) return ggrt_mix(hash, value.kind);
    const ggrt_object *object = value.as.object;
    if (value.kind == GGRT_STRING)
        return ggrt_stream_for(ggrt_bytes(object), object->length, hash).state;
    hash = ggrt_mix(hash, (uint64_t)object->length << 8 | value.kind);
    for (uint32_t i = 0; depth < HASHED_DEPTH && i < object->length; i++)
        hash = hash_value(hash, ggrt_member_at(value, i), depth + 1);
    return hash;
}

ggrt_key ggrt_key_of(const ggrt_value *values, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) hash = hash_value(hash, values[i], 0);
    return (ggrt_key)hash | (ggrt_key)1 << 31;
}

ggrt_key ggrt_key_sought(ggrt_context *run, ggrt_guard guard, const ggrt_value *values,
                         size_t count) {
    if (ggrt_failed(run)) {
        const ggrt_key key = run->problem.status == GGRT_LIMIT ? GGRT_ANY_KEY : 0;
        ggrt_put_off(run, guard);
        return key;
    }
    const ggrt_key key = ggrt_key_of(values, count);
    ggrt_discard_values(run, guard);
    return key;
}

/* Makes `*heads` a table of empty chains, for at least `count` items. Returns its mask, or 0. */
static uint32_t make_chains(ggrt_context *run, uint32_t **heads, size_t count) {
    size_t size = 64;
    while (size < count) size *= 2;
    return GGRT_ZEROED(run, *heads, size) ? (uint32_t)(size - 1) : 0;
}

static void file_node(ggrt_lookup *lookup, ggrt_node node, ggrt_key key) {
    ggrt_node *head = &lookup->heads[key & lookup->mask];
    const ggrt_filing filing = {key, *head, 0};
    lookup->nodes[*head].previous = node;
    lookup->nodes[node] = filing;
    *head = node;
}

ggrt_key ggrt_refile(ggrt_lookup *lookup, ggrt_node node, ggrt_key key) {
    const ggrt_filing was = lookup->nodes[node];
    if (was.key == key) return key;
    if (was.key) {
        *(was.previous ? &lookup->nodes[was.previous].next
                       : &lookup->heads[was.key & lookup->mask]) = was.next;
        lookup->nodes[was.next].previous = was.previous;
    }
    lookup->nodes[node].key = 0;
    if (key) file_node(lookup, node, key);
    return was.key;
}

bool ggrt_fit_lookup(ggrt_context *run, ggrt_lookup *lookup) {
    const uint32_t room = run->graph.node_room;
    if (!lookup->built || lookup->room == room) return true;
    lookup->mask = make_chains(run, &lookup->heads, room);
    lookup->built = lookup->mask && GGRT_EXTEND(run, lookup->nodes, lookup->room, room);
    if (!lookup->built) return false;
    for (ggrt_node node = 1; node < lookup->room; node++)
        if (lookup->nodes[node].key) file_node(lookup, node, lookup->nodes[node].key);
    lookup->room = room;
    return true;
}

static bool build_lookup(ggrt_context *run, ggrt_lookup *lookup, ggrt_keying *keying) {
    lookup->built = true;
    lookup->room = 0;
    if (!ggrt_fit_lookup(run, lookup)) return false;
    for (ggrt_node node = run->graph.node_end - 1; node; node--)
        ggrt_refile(lookup, node, keying(run, node));
    lookup->built = !ggrt_failed(run);
    return lookup->built;
}

static void chain_waiter(ggrt_waiters *waiters, uint32_t which) {
    uint32_t *head = &waiters->heads[waiters->items[which].key & waiters->mask];
    waiters->items[which].next = *head;
    *head = which + 1;
}

static void wait_on_key(ggrt_context *run, ggrt_waiters *waiters, ggrt_key key, uint32_t anchor) {
    if (waiters->count >= waiters->mask) {
        waiters->mask = make_chains(run, &waiters->heads, 2 * waiters->count + 2);
        for (uint32_t i = 0; waiters->mask && i < waiters->count; i++)
            if (waiters->items[i].anchor) chain_waiter(waiters, i);
    }
    if (!waiters->mask || !GGRT_GROW(run, waiters->items, waiters->capacity, waiters->count + 1))
        return;
    const ggrt_waiter waiter = {key, anchor, 0};
    waiters->items[waiters->count] = waiter;
    chain_waiter(waiters, (uint32_t)waiters->count++);
}

ggrt_cursor ggrt_look_up(ggrt_context *run, ggrt_lookup *lookup, ggrt_keying *keying, ggrt_key key,
                         ggrt_index *reader) {
    ggrt_cursor cursor = {NULL, NULL, 0, 0, 0};
    if (!key || ggrt_failed(run) || !(lookup->built || build_lookup(run, lookup, keying)))
        return cursor;
    if (reader && reader->searching) wait_on_key(run, &reader->waiters, key, reader->searching);
    cursor.filings = lookup->nodes;
    cursor.passed =
        key == GGRT_ANY_KEY ? run->graph.node_end - 1 : lookup->heads[key & lookup->mask];
    cursor.count = key;
    return cursor;
}

static void wake_waiters(ggrt_context *run, ggrt_index *index, ggrt_key key) {
    ggrt_waiters *waiters = &index->waiters;
    for (uint32_t *link = &waiters->heads[key & waiters->mask]; *link;) {
        ggrt_waiter *waiter = &waiters->items[*link - 1];
        if (waiter->key != key) {
            link = &waiter->next;
            continue;
        }
        ggrt_mark(run, index, waiter->anchor);
        waiter->anchor = 0;
        *link = waiter->next;
    }
}

void ggrt_wake(ggrt_context *run, ggrt_index *index, ggrt_key key) {
    if (!key || !index->built || !index->waiters.mask) return;
    wake_waiters(run, index, key);
    wake_waiters(run, index, GGRT_ANY_KEY);
}
