#include "text/freshness.h"

#include "ggrt/search.h"

enum {
    MOST_DRAFTS = 16,
    /* After this many texts of one entry could not be made new, a story is too long for the
     * entry's words, and trying further would only cost time. */
    MOST_STALE_TEXTS = 8
};

static const char *end_of_sentence(const char *next, const char *end) {
    while (next < end) {
        const char byte = *next++;
        if (byte != '.' && byte != '!' && byte != '?') continue;
        while (next < end && (*next == '"' || *next == '\'')) next++;
        if (next == end || *next == ' ' || *next == '\n') break;
    }
    return next;
}

/* Whether no part of the text has been used under `scope`. With `uses`, it now is. */
static bool visit_sentences(ggrt_context *run, ggrt_teller *teller, const ggrt_object *text,
                            uint64_t scope, bool whole, bool uses) {
    const char *next = ggrt_bytes(text), *end = next + text->length;
    while (next < end) {
        const char *stop = whole ? end : end_of_sentence(next, end);
        const uint64_t key = ggrt_stream_for(next, (size_t)(stop - next), scope).state;
        if (uses)
            ggrt_note_down(run, teller, key, 1);
        else if (ggrt_recollect(teller, key))
            return false;
        next = stop + strspn(stop, " \n");
    }
    return true;
}

ggrt_value ggrt_fill_afresh(ggrt_context *run, const ggrt_phrasebook *book, const char *entry,
                            ggrt_value first, ggrt_value again, ggrt_node place, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    ggrt_value text = ggrt_fill_from(run, book, first, at);
    if (ggrt_failed(run)) return text;
    const uint64_t scope = place ? ggrt_key_with_value(run, 1, ggrt_id(run, place)) : 0;
    const uint64_t stale_key = ggrt_key_with_word(scope + 2, entry);
    const uint64_t stale_texts = ggrt_recollect(teller, stale_key);
    if (stale_texts == MOST_STALE_TEXTS) return text;
    for (int drafts = 1; !visit_sentences(run, teller, text.as.object, scope, place, false);) {
        if (drafts++ == MOST_DRAFTS) {
            ggrt_note_down(run, teller, stale_key, stale_texts + 1);
            break;
        }
        const ggrt_value earlier = text;
        text = ggrt_fill_from(run, book, again, at);
        if (ggrt_failed(run)) return text;
        /* Bags never repeat at once, so this text has only one wording. */
        if (drafts > 2 && ggrt_equal(text, earlier)) break;
    }
    visit_sentences(run, teller, text.as.object, scope, place, true);
    return text;
}
