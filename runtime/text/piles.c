/* Choosing among a symbol's alternatives: by weight, or as a shuffled bag.
 *
 * Note [Bags]. A pile is shuffled as it is dealt, by Fisher and Yates's method: the last card that
 * is left takes the place of the one dealt. Only the places that have changed are noted down, so a
 * deal costs the same however large the pile is, and an empty pile is in order again. */
#include "core/value/object.h"
#include "text/teller.h"

/* What is noted under a pile's key, or a bag's. */
enum { PILE_DEALT, PILE_PLACES, BAG_LAST, BAG_TICKETS, LIST_CONTENTS };

static void offer_pile(ggrt_context *run, const ggrt_object *list, uint32_t first, uint32_t count,
                       double weight) {
    ggrt_teller *teller = ggrt_teller_of(run);
    const ggrt_pile pile = {list, first, count, weight, 0, 0, 0};
    if (teller && count && weight > 0 &&
        GGRT_GROW(run, teller->piles, teller->pile_capacity, teller->pile_count + 1))
        teller->piles[teller->pile_count++] = pile;
}

void ggrt_offer_cases(ggrt_context *run, uint32_t first, uint32_t count, double weight) {
    offer_pile(run, NULL, first, count, weight);
}

void ggrt_offer_list(ggrt_context *run, uint32_t first, ggrt_value list, double weight,
                     ggrt_place at) {
    if (list.kind == GGRT_LIST)
        offer_pile(run, list.as.object, first, list.as.object->length, weight);
    else if (list.kind != GGRT_NONE)
        ggrt_refuse(run, at, "`...` among alternatives needs a list, not $1", list);
}

static void refuse_symbol(ggrt_context *run, const char *cause, const char *name, ggrt_place at) {
    ggrt_refuse(run, at, cause, ggrt_make_string(run, name, strlen(name), at));
}

/* Takes the piles that were offered, and gives their number. */
static size_t take_piles(ggrt_context *run, ggrt_teller *teller, const char *name, ggrt_place at) {
    const size_t count = teller ? teller->pile_count : 0;
    if (count)
        teller->pile_count = 0;
    else if (teller)
        refuse_symbol(run, "an empty choice: the text $1 has no alternative to give", name, at);
    return count;
}

static uint32_t take_alternative(const ggrt_pile *pile, uint64_t item, ggrt_value *said) {
    if (!pile->list) return pile->first + (uint32_t)item;
    *said = ggrt_items(pile->list)[item];
    return 0;
}

uint32_t ggrt_choose_text(ggrt_context *run, const char *name, ggrt_value *said, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    const size_t count = take_piles(run, teller, name, at);
    if (!count) return 0;
    ggrt_pile *pile = teller->piles;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        pile[i].size = ggrt_multiply_ticks(ggrt_ticks(pile[i].weight), pile[i].count);
        total = ggrt_add_ticks(total, pile[i].size);
    }
    if (total == GGRT_TOO_MANY_TICKS) {
        refuse_symbol(run, "the weights of the text $1 total 2^63 ticks or more", name, at);
        return 0;
    }
    uint64_t drawn = ggrt_below(&run->draws, total);
    for (; drawn >= pile->size; pile++) drawn -= pile->size;
    return take_alternative(pile, drawn / ggrt_ticks(pile->weight), said);
}

/* The key of a list which cannot move is worked out once. */
uint64_t ggrt_key_of_list(ggrt_context *run, ggrt_teller *teller, const ggrt_object *list) {
    const uint64_t address = ggrt_key_with(LIST_CONTENTS, (uintptr_t)list);
    uint64_t key = list->flags & GGRT_FIXED ? ggrt_recollect(teller, address) : 0;
    if (key) return key;
    key = ggrt_key_with_value(run, LIST_CONTENTS, ggrt_object_value(GGRT_LIST, list));
    if (list->flags & GGRT_FIXED) ggrt_note_down(run, teller, address, key);
    return key;
}

typedef struct ggrt_bag {
    uint64_t key;
    ggrt_pile *piles;
    size_t count;
    uint64_t contents;      /* a key for the piles that it has this time */
    uint64_t left, choices; /* its cards, and its different alternatives */
} ggrt_bag;

static bool count_cards(ggrt_context *run, ggrt_teller *teller, ggrt_bag *bag, ggrt_place at) {
    for (ggrt_pile *pile = bag->piles; pile < bag->piles + bag->count; pile++) {
        const ggrt_value weight = ggrt_number(pile->weight);
        int64_t copies;
        if (!ggrt_as_whole(weight, &copies) || copies > GGRT_MAX_COPIES) {
            ggrt_refuse(run, at, "a weight in a bag is a whole number up to 10^6, not $1", weight);
            return false;
        }
        pile->size = (uint64_t)copies * pile->count;
        pile->key = ggrt_key_with(ggrt_key_with(bag->key, pile->first), pile->size);
        if (pile->list)
            pile->key = ggrt_key_with(pile->key, ggrt_key_of_list(run, teller, pile->list));
        pile->left = pile->size - ggrt_recollect(teller, ggrt_key_with(pile->key, PILE_DEALT));
        bag->contents = ggrt_key_with(bag->contents, pile->key);
        bag->left += pile->left;
        bag->choices += pile->count;
    }
    return true;
}

static void refill_bag(ggrt_context *run, ggrt_teller *teller, ggrt_bag *bag) {
    for (ggrt_pile *pile = bag->piles; pile < bag->piles + bag->count; pile++) {
        ggrt_note_down(run, teller, ggrt_key_with(pile->key, PILE_DEALT), 0);
        pile->left = pile->size;
        bag->left += pile->size;
    }
}

static uint64_t key_of_place(const ggrt_pile *pile, uint64_t place) {
    return ggrt_key_with(ggrt_key_with(pile->key, PILE_PLACES), place);
}

static uint64_t card_at(const ggrt_teller *teller, const ggrt_pile *pile, uint64_t place) {
    const uint64_t moved = ggrt_recollect(teller, key_of_place(pile, place));
    return moved ? moved - 1 : place;
}

static void remove_card(ggrt_context *run, ggrt_teller *teller, ggrt_pile *pile, uint64_t place) {
    const uint64_t end = --pile->left, last = card_at(teller, pile, end);
    if (place != end) ggrt_note_down(run, teller, key_of_place(pile, place), last + 1);
    if (last != end) ggrt_note_down(run, teller, key_of_place(pile, end), 0);
    ggrt_note_down(run, teller, ggrt_key_with(pile->key, PILE_DEALT), pile->size - pile->left);
}

/* Gives the pile's index in the high half, and the item's in the low. */
static uint64_t deal_card(ggrt_context *run, ggrt_teller *teller, ggrt_bag *bag, uint64_t ticket) {
    const uint64_t last_key = ggrt_key_with(bag->key, BAG_LAST);
    const uint64_t shunned = !bag->left && bag->choices > 1 ? ggrt_recollect(teller, last_key) : 0;
    ggrt_stream stream = {ticket};
    if (!bag->left) refill_bag(run, teller, bag);
    for (;;) {
        ggrt_pile *pile = bag->piles;
        uint64_t place = ggrt_below(&stream, bag->left);
        for (; place >= pile->left; pile++) place -= pile->left;
        const uint64_t item = card_at(teller, pile, place) % pile->count;
        const uint64_t alternative = ggrt_key_with(pile->key, item) | 1;
        if (alternative == shunned) continue;
        remove_card(run, teller, pile, place);
        ggrt_note_down(run, teller, last_key, alternative);
        return (uint64_t)(pile - bag->piles) << 32 | item;
    }
}

static uint32_t deal_from_piles(ggrt_context *run, const char *name, uint64_t key, uint64_t ticket,
                                ggrt_value *said, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    const size_t count = take_piles(run, teller, name, at);
    if (!count) return 0;
    ggrt_bag bag = {key, teller->piles, count, BAG_TICKETS, 0, 0};
    if (!count_cards(run, teller, &bag, at)) return 0;
    const uint64_t ticket_key = ggrt_key_with(bag.contents, ticket);
    uint64_t dealt = ggrt_recollect(teller, ticket_key);
    if (!dealt) {
        dealt = deal_card(run, teller, &bag, ticket) + 1;
        ggrt_note_down(run, teller, ticket_key, dealt);
    }
    return take_alternative(&bag.piles[(dealt - 1) >> 32], (dealt - 1) & UINT32_MAX, said);
}

uint32_t ggrt_deal_text(ggrt_context *run, const char *name, uint32_t symbol, ggrt_value *said,
                        ggrt_place at) {
    return deal_from_piles(run, name, symbol, ggrt_next(&run->draws), said, at);
}

ggrt_value ggrt_deal_item(ggrt_context *run, ggrt_value list, uint64_t ticket, ggrt_place at) {
    ggrt_teller *teller = ggrt_teller_of(run);
    ggrt_value item = ggrt_none();
    if (!teller || !list.as.object->length) return item;
    ggrt_offer_list(run, 1, list, 1, at);
    deal_from_piles(run, "fill", ggrt_key_of_list(run, teller, list.as.object), ticket, &item, at);
    return item;
}
