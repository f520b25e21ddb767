/* The state behind text.
 *
 * Note [Recall]. All that text carries from one call to the next (how often a symbol was called
 * for an element, what is left in each bag, which sentences the narrator has used) is numbers in
 * one hash table, under 64-bit keys. So one log takes all of it back. The engine only saves and
 * restores `run->text_writes` around an `attempt`, and the next call undoes the writes past that.
 */
#ifndef GGRT_TELLER_H
#define GGRT_TELLER_H

#include "ggrt/text.h"

GGRT_BEGIN_C

enum {
    GGRT_MAX_TEXT_DEPTH = 100,     /* keeps the stack within 64 KB */
    GGRT_MAX_EXPANSIONS = 1000000, /* in one call: a shallow grammar can still be exponential */
    GGRT_MAX_COPIES = 1000000      /* of one alternative in a bag */
};

typedef struct ggrt_recollection {
    uint64_t key, value; /* a key of 0 is an empty slot */
} ggrt_recollection;

typedef struct ggrt_pile {
    const ggrt_object *list; /* or NULL for cases */
    uint32_t first, count;
    double weight;
    uint64_t key, size, left; /* while a bag deals: its cards, and those not dealt yet */
} ggrt_pile;

typedef struct ggrt_saved_text {
    uint32_t symbol;
    const ggrt_object *values;
} ggrt_saved_text;

/* An entry of the prose that was looked up lately. */
typedef struct ggrt_recent_entry {
    uint64_t key;
    ggrt_value value;
} ggrt_recent_entry;

enum { GGRT_RECENT_ENTRIES = 512 };

typedef struct ggrt_teller {
    uint64_t run_number;
    ggrt_recollection *table, *log;
    size_t table_size, table_count, log_count, log_capacity;
    uint64_t writes;
    ggrt_recent_entry recent[GGRT_RECENT_ENTRIES];

    /* Within one call. */
    uint32_t depth, expansions;
    uint32_t pins; /* that `save` has added to the run's, so that no `fold` frees its values */
    ggrt_pile *piles;
    size_t pile_count, pile_capacity;
    ggrt_saved_text *saved;
    size_t saved_count, saved_capacity;
    ggrt_buffer filled; /* the templates that are being filled, end to end */

    /* The narrator's, for one version of the graph: see ties.h. */
    ggrt_node *groups;
    uint64_t tied_version;
    ggrt_node tied_nodes, murderer;
    bool has_suspects;
} ggrt_teller;

/* The state as the run's present try should see it; NULL if the run has failed. */
ggrt_teller *ggrt_wake_teller(ggrt_context *run);

/* The same, within a call that has woken it. */
static inline ggrt_teller *ggrt_teller_of(const ggrt_context *run) {
    return ggrt_failed(run) ? NULL : (ggrt_teller *)run->parts[GGRT_TEXT_PART].state;
}

/* What was last noted under the key, or 0. */
uint64_t ggrt_recollect(const ggrt_teller *teller, uint64_t key);
void ggrt_note_down(ggrt_context *run, ggrt_teller *teller, uint64_t key, uint64_t value);

/* Keys, made from another and a number, a word or a value. */
static inline uint64_t ggrt_key_with(uint64_t key, uint64_t number) {
    ggrt_stream outer = {key};
    return ggrt_mix(ggrt_next(&outer), number);
}

static inline uint64_t ggrt_key_with_word(uint64_t key, const char *word) {
    return ggrt_stream_for(word, strlen(word), key).state;
}

uint64_t ggrt_key_with_value(ggrt_context *run, uint64_t key, ggrt_value value);
/* Equal lists have one key. */
uint64_t ggrt_key_of_list(ggrt_context *run, ggrt_teller *teller, const ggrt_object *list);

/* Goes a level deeper, unless that passes a limit or the run has stopped. */
bool ggrt_deepen_text(ggrt_context *run, ggrt_teller *teller, ggrt_place at);

/* Deals from the list's own bag. The same `ticket` gets the same item again. */
ggrt_value ggrt_deal_item(ggrt_context *run, ggrt_value list, uint64_t ticket, ggrt_place at);

GGRT_END_C

#endif
