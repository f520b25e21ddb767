#include "narrator/spelling.h"

#include <stdio.h>

#include "ggrt/context.h"

void note_entry_name(EntryNames *names, const char *name) {
    void **slot = table_name_slot(names->arena, &names->known, name);
    if (*slot) return;
    *slot = names;
    VEC_PUSH(names->arena, names->list, arena_format(names->arena, "%s", name));
}

static void note_entries_of(EntryNames *names, const ggrt_value *words) {
    for (size_t i = 0; ggrt_value_key(words, i); i++)
        note_entry_name(names, ggrt_value_key(words, i));
}

static void note_references(EntryNames *names, ggrt_value value) {
    for (const char *at = ggrt_text(value, NULL); at && (at = strpbrk(at, "{[|"));) {
        at++;
        note_entry_name(names, arena_text(names->arena, at, strcspn(at, "{}[].|")));
    }
    for (uint32_t i = 0; value.kind >= GGRT_LIST && i < value.as.object->length; i++)
        note_references(names, ggrt_member_at(value, i));
}

Slips find_misspelt_entries(EntryNames *names, const ggrt_value *own) {
    Slips slips = {0};
    note_references(names, *own);
    for (size_t i = 0; ggrt_value_key(own, i); i++) {
        const char *entry = ggrt_value_key(own, i);
        if (table_find_name(&names->known, entry)) continue;
        /* Entries share their beginnings, so only the last word earns an allowance for slips. */
        const char *gap = strrchr(entry, '_');
        ggrt_suggestion suggestion = ggrt_suggest_for(gap ? gap + 1 : entry);
        suggestion.typed = entry;
        /* Who has written both `text_hall` and `text_wall` means both. */
        VEC_EACH (name, names->list)
            if (ggrt_value_field(own, *name)->kind == GGRT_NONE)
                ggrt_suggest_consider(&suggestion, *name);
        if (suggestion.best) VEC_PUSH(names->arena, slips, suggestion);
    }
    return slips;
}

void warn_of_misspelt_entries(EntryNames *names, const ggrt_prose *prose, const char *path) {
    note_entries_of(names, &prose->common);
    note_entries_of(names, &prose->theme);
    note_entries_of(names, &prose->mystery);
    const Slips slips = find_misspelt_entries(names, &prose->own);
    VEC_EACH (slip, slips)
        fprintf(stderr, "%s: warning: nothing uses the entry `%s`; did you mean `%s`?\n", path,
                slip->typed, slip->best);
}
