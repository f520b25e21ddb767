/* Calls of symbols: their streams, their limits and their saved values. */
#include "core/value/json.h"
#include "core/value/object.h"
#include "ggrt/search.h"
#include "text/teller.h"

static ggrt_buffer *begin_stream_key(ggrt_context *run, const char *name) {
    ggrt_buffer *key = &run->scratch.text;
    key->length = 0;
    ggrt_buffer_add(run, key, "text/", 5);
    ggrt_buffer_add(run, key, name, strlen(name));
    return key;
}

static void add_to_stream_key(ggrt_context *run, ggrt_buffer *key, char mark, ggrt_value value) {
    ggrt_buffer_add(run, key, &mark, 1);
    ggrt_write_json(run, key, value);
}

ggrt_stream ggrt_begin_text(ggrt_context *run, const char *name, ggrt_node first,
                            ggrt_node second) {
    const ggrt_stream outer = run->draws;
    ggrt_teller *teller = ggrt_wake_teller(run);
    if (!teller) return outer;
    ggrt_buffer *key = begin_stream_key(run, name);
    if (first) add_to_stream_key(run, key, '/', ggrt_id(run, first));
    if (second) add_to_stream_key(run, key, '>', ggrt_id(run, second));
    run->draws = ggrt_stream_for(key->bytes, key->length, run->seed);
    const uint64_t earlier = ggrt_recollect(teller, run->draws.state);
    ggrt_note_down(run, teller, run->draws.state, earlier + 1);
    if (earlier) {
        add_to_stream_key(run, key, '#', ggrt_number((double)earlier));
        run->draws = ggrt_stream_for(key->bytes, key->length, run->seed);
    }
    return outer;
}

ggrt_stream ggrt_begin_keyed_text(ggrt_context *run, const char *name) {
    const uint64_t seed = ggrt_next(&run->draws);
    const ggrt_stream outer = run->draws;
    if (!ggrt_wake_teller(run)) return outer;
    const ggrt_buffer *key = begin_stream_key(run, name);
    run->draws = ggrt_stream_for(key->bytes, key->length, seed);
    return outer;
}

void ggrt_end_text(ggrt_context *run, ggrt_stream outer) {
    ggrt_teller *teller = (ggrt_teller *)run->parts[GGRT_TEXT_PART].state;
    run->draws = outer;
    if (!teller || teller->depth) return;
    teller->saved_count = teller->pile_count = 0;
    run->pins -= teller->pins;
    teller->expansions = teller->pins = 0;
}

bool ggrt_deepen_text(ggrt_context *run, ggrt_teller *teller, ggrt_place at) {
    if (teller->depth == GGRT_MAX_TEXT_DEPTH)
        ggrt_pass_limit(run, at, "a text passed the limit of 100 symbols inside one another");
    if (++teller->expansions > GGRT_MAX_EXPANSIONS)
        ggrt_pass_limit(run, at, "a text passed the limit of 10^6 symbols in one call");
    if (ggrt_stopped(run)) return false;
    teller->depth++;
    return true;
}

/* The last that was saved for the symbol, or NULL. */
static ggrt_saved_text *find_saved_text(const ggrt_teller *teller, uint32_t symbol) {
    for (size_t i = teller->saved_count; i--;)
        if (teller->saved[i].symbol == symbol) return &teller->saved[i];
    return NULL;
}

bool ggrt_enter_symbol(ggrt_context *run, uint32_t symbol, ggrt_value *said, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    *said = ggrt_none();
    if (!teller) return false;
    const ggrt_saved_text *saved = symbol ? find_saved_text(teller, symbol) : NULL;
    if (!saved) return ggrt_deepen_text(run, teller, at);
    *said = ggrt_items(saved->values)[ggrt_below(&run->draws, saved->values->length)];
    return false;
}

ggrt_value ggrt_leave_symbol(ggrt_context *run, ggrt_value said) {
    ((ggrt_teller *)run->parts[GGRT_TEXT_PART].state)->depth--;
    return said;
}

ggrt_value ggrt_save_text(ggrt_context *run, uint32_t symbol, ggrt_value list, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    if (!teller || !GGRT_GROW(run, teller->saved, teller->saved_capacity, teller->saved_count + 1))
        return ggrt_none();
    if (!list.as.object->length) return ggrt_refuse(run, at, "`save` cannot keep $1", ggrt_none());
    const ggrt_saved_text saved = {symbol, list.as.object};
    teller->saved[teller->saved_count++] = saved;
    teller->pins++;
    run->pins++;
    return ggrt_make_string(run, "", 0, at);
}

ggrt_value ggrt_forget_text(ggrt_context *run, uint32_t symbol, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    ggrt_saved_text *saved = teller ? find_saved_text(teller, symbol) : NULL;
    if (saved)
        memmove(saved, saved + 1,
                (--teller->saved_count - (size_t)(saved - teller->saved)) * sizeof *saved);
    return ggrt_make_string(run, "", 0, at);
}
