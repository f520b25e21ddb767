#include "bake/canon.h"

#include "bake/records.h"

typedef struct CanonEntry {
    Pairs sections;
    const char *digest; /* once it is needed */
} CanonEntry;

static const char *with_word(Arena *arena, const char *phrase, const ProseWord *word) {
    return phrase ? arena_format(arena, "%s %s", phrase, word->folded) : word->folded;
}

/* Notes the words of a name, and gives it folded, less its article. */
static const char *learn_words(Bakery *bakery, const char *name) {
    const Prose prose = prose_of(bakery->arena, name);
    const char *phrase = NULL;
    VEC_EACH (word, prose) {
        table_add_name(bakery->arena, &bakery->name_words, word->folded);
        if (phrase || strcmp(word->folded, "the") != 0)
            phrase = with_word(bakery->arena, phrase, word);
    }
    if (prose.count > bakery->name_length) bakery->name_length = prose.count;
    return phrase;
}

static void learn_names(Bakery *bakery, const char *id, ggrt_value names) {
    EACH_MEMBER (name, names) learn_names(bakery, id, name.value);
    const char *name = ggrt_text(names, NULL), *phrase = name ? learn_words(bakery, name) : NULL;
    if (!phrase) return;
    void **slot = table_name_slot(bakery->arena, &bakery->entities, phrase);
    if (!*slot) *slot = ARENA_NEW(bakery->arena, Strings);
    VEC_PUSH(bakery->arena, *(Strings *)*slot, id);
}

bool read_canon(Bakery *bakery, const char *path) {
    ggrt_value canon;
    if (!bakery->read(bakery, path, &canon)) return false;
    EACH_MEMBER (section, canon) {
        if (!section.key || section.value.kind != GGRT_RECORD) continue;
        EACH_MEMBER (item, section.value) {
            void **slot = table_name_slot(bakery->arena, &bakery->canon, item.key);
            if (!*slot) *slot = ARENA_NEW(bakery->arena, CanonEntry);
            VEC_PUSH(bakery->arena, ((CanonEntry *)*slot)->sections,
                     (Pair){section.key, item.value});
            learn_names(bakery, item.key, ggrt_member(item.value, "name"));
            learn_names(bakery, item.key, ggrt_member(item.value, "called"));
        }
    }
    EACH_MEMBER (name, ggrt_member(bakery->spec, "names")) learn_words(bakery, name.text);
    return bakery->canon.count ||
           bake_fails(bakery,
                      "%s has no ids: a canon is sections, such as `entities` and `events`, "
                      "each a mapping from ids",
                      path);
}

ggrt_value canon_entry(Bakery *bakery, const char *id) {
    const CanonEntry *entry = table_find_name(&bakery->canon, id);
    return entry ? record_of_pairs(bakery, entry->sections.items, entry->sections.count)
                 : ggrt_none();
}

static const char *digest_of_entry(Bakery *bakery, const char *id) {
    CanonEntry *entry = table_find_name(&bakery->canon, id);
    if (!entry) return "";
    if (!entry->digest) entry->digest = sha256_of_value(bakery, canon_entry(bakery, id));
    return entry->digest;
}

/* The longest name wins. Of those who share it, one that the content allows is meant. */
static Strings named_in(Bakery *bakery, ggrt_value content, Prose prose) {
    Strings ids = {0};
    for (size_t start = 0, end; start < prose.count; start = end) {
        const Strings *bearers = NULL;
        const char *phrase = NULL;
        end = start + 1;
        for (size_t i = start; i < prose.count && i < start + bakery->name_length; i++) {
            if (!table_find_name(&bakery->name_words, prose.items[i].folded)) break;
            phrase = with_word(bakery->arena, phrase, &prose.items[i]);
            const Strings *found = table_find_name(&bakery->entities, phrase);
            if (!found) continue;
            bearers = found;
            end = i + 1;
        }
        if (!bearers) continue;
        const char *meant = bearers->items[0];
        VEC_EACH (id, *bearers)
            if (lists_text(ggrt_member(content, "canon"), *id)) meant = *id;
        VEC_PUSH(bakery->arena, ids, meant);
    }
    return ids;
}

static Strings cited_by(Bakery *bakery, ggrt_value content, ggrt_value value, Prose prose) {
    Strings ids = named_in(bakery, content, prose);
    EACH_MEMBER (id, ggrt_member(value, "cites"))
        if (id.text) VEC_PUSH(bakery->arena, ids, id.text);
    EACH_MEMBER (placement, ggrt_member(value, "placements"))
        VEC_PUSH(bakery->arena, ids, text_at(placement.value, "event"));
    return ids;
}

ggrt_value citations_of(Bakery *bakery, ggrt_value content, ggrt_value value) {
    const Strings ids =
        cited_by(bakery, content, value, prose_of(bakery->arena, text_at(value, "text")));
    Pairs pairs = {0};
    VEC_EACH (id, ids)
        VEC_PUSH(bakery->arena, pairs,
                 (Pair){*id, string_of(bakery, digest_of_entry(bakery, *id))});
    return record_of_pairs(bakery, pairs.items, pairs.count);
}

const char *changed_citations(Bakery *bakery, ggrt_value citations) {
    Strings changed = {0};
    EACH_MEMBER (cited, citations) {
        if (!cited.key || (cited.text && !strcmp(cited.text, digest_of_entry(bakery, cited.key))))
            continue;
        VEC_PUSH(bakery->arena, changed, cited.key);
    }
    return changed.count ? join_strings(bakery->arena, changed, ", ") : NULL;
}

static const char *placements_fault(Arena *arena, ggrt_value content, ggrt_value plan) {
    EACH_MEMBER (placement, ggrt_member(plan, "placements")) {
        const char *prop = text_at(placement.value, "prop"),
                   *event = text_at(placement.value, "event");
        const ggrt_value events =
            ggrt_member(ggrt_member(ggrt_member(content, "props"), prop), "events");
        if (events.kind == GGRT_LIST && !lists_text(events, event))
            return arena_format(arena, "`%s` cannot have been left by %s", prop, event);
    }
    return NULL;
}

const char *canon_fault(Bakery *bakery, ggrt_value content, ggrt_value value, Prose prose) {
    Arena *arena = bakery->arena;
    const Strings ids = cited_by(bakery, content, value, prose);
    VEC_EACH (id, ids) {
        if (!table_find_name(&bakery->canon, *id))
            return arena_format(arena, "it cites %s, which is not in the canon", *id);
        if (!lists_text(ggrt_member(content, "canon"), *id))
            return arena_format(arena, "it refers to %s, which this content may not", *id);
    }
    VEC_EACH (word, prose)
        if (word->is_name && !table_find_name(&bakery->name_words, word->folded))
            return arena_format(arena, "it names `%.*s`, which is not in the canon", word->length,
                                word->written);
    const char *claim = phrase_among(arena, prose, ggrt_member(content, "forbidden"));
    if (claim) return arena_format(arena, "it makes the forbidden claim `%s`", claim);
    return ids.count ? placements_fault(arena, content, value) : "it cites nothing";
}
