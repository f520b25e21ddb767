/* See Note [Recall]. */
#include "text/teller.h"

#include "core/value/json.h"

enum { FIRST_RECALL_SIZE = 256 };

static void release_teller(ggrt_context *run, void *state) {
    ggrt_teller *teller = (ggrt_teller *)state;
    GGRT_RELEASE(run, teller->table);
    GGRT_RELEASE(run, teller->log);
    GGRT_RELEASE(run, teller->piles);
    GGRT_RELEASE(run, teller->saved);
    GGRT_RELEASE(run, teller->filled.bytes);
    GGRT_RELEASE(run, teller->groups);
}

static ggrt_recollection *recall_slot(const ggrt_teller *teller, uint64_t key) {
    const size_t mask = teller->table_size - 1;
    size_t i = (size_t)(key >> 1) & mask;
    while (teller->table[i].key && teller->table[i].key != (key | 1)) i = (i + 1) & mask;
    return &teller->table[i];
}

static bool resize_recall(ggrt_context *run, ggrt_teller *teller, size_t size) {
    ggrt_recollection *old = teller->table, *table = NULL;
    const size_t old_size = teller->table_size;
    if (!GGRT_ZEROED(run, table, size)) return false;
    teller->table = table;
    teller->table_size = size;
    for (size_t i = 0; i < old_size; i++)
        if (old[i].key) *recall_slot(teller, old[i].key) = old[i];
    GGRT_RELEASE(run, old);
    return true;
}

ggrt_teller *ggrt_wake_teller(ggrt_context *run) {
    if (ggrt_failed(run)) return NULL;
    ggrt_teller *teller =
        (ggrt_teller *)ggrt_part_state(run, GGRT_TEXT_PART, sizeof *teller, release_teller);
    if (!teller || (!teller->table && !resize_recall(run, teller, FIRST_RECALL_SIZE))) return NULL;
    if (teller->run_number != run->runs_begun) {
        memset(teller->table, 0, teller->table_size * sizeof *teller->table);
        teller->run_number = run->runs_begun;
        teller->table_count = teller->log_count = teller->pile_count = teller->saved_count = 0;
        teller->writes = 0;
        teller->depth = teller->pins = teller->tied_nodes = 0;
    }
    for (; teller->writes > run->text_writes; teller->writes--) {
        const ggrt_recollection was = teller->log[--teller->log_count];
        recall_slot(teller, was.key)->value = was.value;
    }
    if (!run->open_attempts) teller->log_count = 0;
    return teller;
}

uint64_t ggrt_recollect(const ggrt_teller *teller, uint64_t key) {
    return recall_slot(teller, key)->value;
}

void ggrt_note_down(ggrt_context *run, ggrt_teller *teller, uint64_t key, uint64_t value) {
    if (teller->table_count >= teller->table_size / 2 &&
        !resize_recall(run, teller, 2 * teller->table_size))
        return;
    ggrt_recollection *slot = recall_slot(teller, key);
    if (run->open_attempts) {
        const ggrt_recollection was = {key, slot->value};
        if (!GGRT_GROW(run, teller->log, teller->log_capacity, teller->log_count + 1)) return;
        teller->log[teller->log_count++] = was;
    }
    teller->table_count += !slot->key;
    slot->key = key | 1;
    slot->value = value;
    run->text_writes = ++teller->writes;
}

uint64_t ggrt_key_with_value(ggrt_context *run, uint64_t key, ggrt_value value) {
    ggrt_buffer *text = &run->scratch.text;
    if (value.kind == GGRT_STRING)
        return ggrt_stream_for(ggrt_bytes(value.as.object), value.as.object->length, key).state;
    text->length = 0;
    if (value.kind != GGRT_NONE) ggrt_write_json(run, text, value);
    return ggrt_stream_for(text->bytes, text->length, key).state;
}
