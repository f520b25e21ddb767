/* The checks on words. */
#include "storylets/roster.h"

#include "bake/likeness.h"

/* Texts less alike than this are not worth a mention, nor the search. */
static const double LEAST_LIKENESS = 0.2;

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

/* For a word that is not the first. */
static bool begins_quotation(const ProseWord *word) {
    static const char *const marks[] = {"\"", "'", "\u2018", "\u201c", "\u201e", "\u00ab"};
    const size_t gap = (size_t)(word->written - word[-1].written - word[-1].length);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        const size_t length = strlen(marks[i]);
        if (gap > length && !memcmp(word->written - length, marks[i], length)) return true;
    }
    return false;
}

static bool is_unknown_name(const Table *known, const ProseWord *word) {
    return word->is_name && !table_find_name(known, word->folded) && !begins_quotation(word);
}

static void check_names_in(Roster *roster, Arena *scratch, const Table *known, const char *id,
                           const char *text) {
    const Prose prose = prose_of(scratch, text);
    for (size_t i = 0; i < prose.count; i++) {
        if (!is_unknown_name(known, &prose.items[i])) continue;
        const char *start = prose.items[i].written, *end = start + prose.items[i].length;
        while (i + 1 < prose.count && prose.items[i + 1].written == end + 1 &&
               is_unknown_name(known, &prose.items[i + 1]))
            end += 1 + prose.items[++i].length;
        const char *name = arena_text(scratch, start, (size_t)(end - start));
        add_problem(roster, "invented_name", id, name,
                    "%s names \"%s\", which is nowhere in the canon", id, name);
    }
}

/* With an `s`, and without. */
static void learn_word(Arena *arena, Table *known, const char *word) {
    const size_t length = strlen(word);
    table_add_name(arena, known, word);
    table_add_name(arena, known,
                   word[length - 1] == 's' ? arena_text(arena, word, length - 1)
                                           : arena_format(arena, "%ss", word));
}

static void check_names(Roster *roster, Arena *scratch) {
    Table known = {0};
    VEC_EACH (variant, facet_named(&roster->whole, "words")->variants) {
        const Prose prose = prose_of(scratch, (*variant)->text);
        VEC_EACH (word, prose) learn_word(scratch, &known, word->folded);
    }
    VEC_EACH (storylet, roster->storylets)
        VEC_EACH (facet, (*storylet)->facets.list)
            if (holds_prose(*facet))
                VEC_EACH (variant, (*facet)->variants)
                    check_names_in(roster, scratch, &known, (*storylet)->id, (*variant)->text);
}

/* Near-duplicates. */

static void find_nearest(Roster *roster, Arena *scratch, double least) {
    Corpus corpus = {0};
    VEC(Specimen *) specimens = {0};
    VEC_EACH (storylet, roster->storylets)
        VEC_EACH (facet, (*storylet)->facets.list)
            if (is_facet(*facet, "text"))
                VEC_EACH (variant, (*facet)->variants) {
                    Specimen *specimen = specimen_of(scratch, &corpus, ggrt_none(),
                                                     prose_of(scratch, (*variant)->text));
                    specimen->family = (*storylet)->id;
                    add_specimen(scratch, specimen);
                    VEC_PUSH(scratch, specimens, specimen);
                }
    VEC_EACH (specimen, specimens) {
        Storylet *storylet = storylet_named(roster, (*specimen)->family);
        double likeness = storylet->nearest ? storylet->similarity : least;
        const Specimen *nearest = nearest_specimen(&corpus, *specimen, &likeness);
        if (!nearest || likeness <= storylet->similarity) continue;
        storylet->nearest = storylet_named(roster, nearest->family);
        storylet->similarity = likeness;
    }
}

void check_prose(Roster *roster, double similarity) {
    Arena scratch = {0};
    VEC_EACH (storylet, roster->storylets)
        if ((*storylet)->is_locked) check_locked_words(roster, *storylet);
    if (facet_named(&roster->whole, "canon")->variants.count) check_names(roster, &scratch);
    find_nearest(roster, &scratch, similarity < LEAST_LIKENESS ? similarity : LEAST_LIKENESS);
    arena_free(&scratch);
    VEC_EACH (each, roster->storylets) {
        const Storylet *one = *each, *other = one->nearest;
        if (!other || one->similarity < similarity) continue;
        if (other->nearest == one && strcmp(other->id, one->id) < 0) continue;
        add_problem(roster, "near_duplicate", one->id, "",
                    "%s and %s are near-duplicates: %.2f alike", one->id, other->id,
                    one->similarity);
    }
}
