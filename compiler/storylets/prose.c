/* The checks on words. */
#include "storylets/roster.h"

#include <locale.h>
#include <wctype.h>

#include "core/value/utf8.h"

typedef struct Word {
    const char *folded, *start;
    size_t length;
    bool is_name; /* it has a capital, and begins no sentence or quotation */
} Word;

typedef VEC(Word) Words;

typedef struct Critic {
    Roster *roster;
    Arena *scratch;
    locale_t unicode;
} Critic;

/* Whether a capital after it proves nothing. A straight quote may be an apostrophe, but a name
 * seldom follows one of those at once. */
static bool may_begin_sentence(uint32_t point, uint32_t next) {
    const bool is_quote = point == '"' || point == '\'';
    return (point < 0x80 && strchr(".!?:\n[", (int)point)) || (is_quote && next != ' ') ||
           point == 0x2018 || point == 0x201c || point == 0x201e || point == 0x2026 ||
           point == 0xab || point == 0xa1 || point == 0xbf;
}

static Words words_of(const Critic *critic, const char *text) {
    Words words = {0};
    Out folded = {.arena = critic->scratch};
    Word word = {0};
    bool is_first = true;
    for (const char *at = text, *end = text + strlen(text); at <= end;) {
        uint32_t point = 0;
        const size_t size = at < end ? ggrt_utf8_decode(at, (size_t)(end - at), &point) : 1;
        char bytes[4];
        if (iswalnum_l(point, critic->unicode)) {
            if (!folded.length)
                word =
                    (Word){.start = at, .is_name = !is_first && iswupper_l(point, critic->unicode)};
            out_bytes(&folded, bytes, ggrt_utf8_encode(towlower_l(point, critic->unicode), bytes));
            is_first = false;
        } else if (folded.length) {
            word.folded = arena_text(critic->scratch, folded.bytes, folded.length);
            word.length = (size_t)(at - word.start);
            VEC_PUSH(critic->scratch, words, word);
            out_truncate(&folded, 0);
        }
        is_first |= at < end && may_begin_sentence(point, (unsigned char)at[size]);
        at += size;
    }
    return words;
}

static void check_locked_words(Roster *roster, const Storylet *storylet) {
    static const char *const names[] = {"link", "text"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const size_t count = facet_named(&storylet->facets, names[i])->variants.count;
        if (count > 1)
            add_problem(roster, "locked_varies", storylet->id, names[i],
                        "%s is locked, but its %s has %zu variants", storylet->id, names[i], count);
    }
}

/* Invented names. */

static void check_names_in(const Critic *critic, const Table *known, const char *id,
                           const char *text) {
    const Words words = words_of(critic, text);
    for (const Word *word = words.items, *end = word ? word + words.count : NULL; word != end;
         word++) {
        const Word *first = word;
        while (word != end && word->is_name && !table_find_name(known, word->folded) &&
               (word == first || word->start == word[-1].start + word[-1].length + 1))
            word++;
        if (word == first) continue;
        word--;
        const char *name = arena_text(critic->scratch, first->start,
                                      (size_t)(word->start - first->start) + word->length);
        add_problem(critic->roster, "invented_name", id, name,
                    "%s names \"%s\", which is nowhere in the canon", id, name);
    }
}

/* With an `s`, and without. */
static void learn_word(Arena *arena, Table *known, const char *word) {
    const size_t length = strlen(word);
    *table_name_slot(arena, known, word) = known;
    *table_name_slot(arena, known,
                     word[length - 1] == 's' ? arena_text(arena, word, length - 1)
                                             : arena_format(arena, "%ss", word)) = known;
}

static void check_names(const Critic *critic) {
    const Roster *roster = critic->roster;
    Table known = {0};
    *table_name_slot(critic->scratch, &known, "i") = &known;
    VEC_EACH (variant, facet_named(&roster->whole, "words")->variants) {
        const Words words = words_of(critic, (*variant)->text);
        VEC_EACH (word, words) learn_word(critic->scratch, &known, word->folded);
    }
    VEC_EACH (storylet, roster->storylets)
        VEC_EACH (facet, (*storylet)->facets.list)
            if (is_facet(*facet, "text") || is_facet(*facet, "link") || is_facet(*facet, "item"))
                VEC_EACH (variant, (*facet)->variants)
                    check_names_in(critic, &known, (*storylet)->id, (*variant)->text);
}

/* Near-duplicates. Two texts are as alike as the share of their pairs of neighbouring words that
 * both have (Jaccard's index). Each pair lists the texts that have it, so texts with nothing in
 * common are never compared. */

typedef struct Sample {
    Storylet *storylet;
    size_t pairs, shared;
} Sample;

typedef VEC(Sample *) Samples;

static void note_likeness(Storylet *storylet, const Storylet *other, double similarity) {
    if (similarity <= storylet->similarity) return;
    storylet->similarity = similarity;
    storylet->nearest = other;
}

static void compare_text(const Critic *critic, Table *by_pair, Storylet *storylet, const char *text,
                         Samples *met) {
    Arena *scratch = critic->scratch;
    Sample *sample = ARENA_NEW(scratch, Sample);
    sample->storylet = storylet;
    const Words words = words_of(critic, text);
    met->count = 0;
    for (size_t i = 0; i < words.count; i++) {
        const char *pair = arena_format(scratch, "%s %s", i ? words.items[i - 1].folded : "",
                                        words.items[i].folded);
        void **slot = table_name_slot(scratch, by_pair, pair);
        Samples *holders = *slot = *slot ? *slot : ARENA_NEW(scratch, Samples);
        if (holders->count && holders->items[holders->count - 1] == sample) continue;
        /* A storylet's own texts come last. */
        for (size_t j = 0; j < holders->count && holders->items[j]->storylet != storylet; j++)
            if (!holders->items[j]->shared++) VEC_PUSH(scratch, *met, holders->items[j]);
        VEC_PUSH(scratch, *holders, sample);
        sample->pairs++;
    }
    VEC_EACH (each, *met) {
        Sample *other = *each;
        const double similarity =
            (double)other->shared / (double)(sample->pairs + other->pairs - other->shared);
        note_likeness(storylet, other->storylet, similarity);
        note_likeness(other->storylet, storylet, similarity);
        other->shared = 0;
    }
}

static void check_likeness(const Critic *critic, double limit) {
    Roster *roster = critic->roster;
    Table by_pair = {0};
    Samples met = {0};
    VEC_EACH (storylet, roster->storylets)
        VEC_EACH (facet, (*storylet)->facets.list)
            if (is_facet(*facet, "text"))
                VEC_EACH (variant, (*facet)->variants)
                    compare_text(critic, &by_pair, *storylet, (*variant)->text, &met);
    VEC_EACH (each, roster->storylets) {
        const Storylet *one = *each, *other = one->nearest;
        if (!other || one->similarity < limit) continue;
        if (other->nearest == one && strcmp(other->id, one->id) < 0) continue;
        add_problem(roster, "near_duplicate", one->id, "",
                    "%s and %s are near-duplicates: %.2f alike", one->id, other->id,
                    one->similarity);
    }
}

void check_prose(Roster *roster, double similarity) {
    Arena scratch = {0};
    Critic critic = {roster, &scratch, newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)};
    if (!critic.unicode) critic.unicode = newlocale(LC_CTYPE_MASK, "C", (locale_t)0);
    VEC_EACH (storylet, roster->storylets)
        if ((*storylet)->is_locked) check_locked_words(roster, *storylet);
    if (facet_named(&roster->whole, "canon")->variants.count) check_names(&critic);
    check_likeness(&critic, similarity);
    freelocale(critic.unicode);
    arena_free(&scratch);
}
