#include "narrator/spelling.h"

#include <stdio.h>

#include "cli/suggest.h"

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

static ggrt_value note_references(void *user, ggrt_value template, const char *field) {
    EntryNames *names = user;
    (void)field;
    for (const char *at = ggrt_value_text(&template); (at = strpbrk(at, "{[|"));) {
        at++;
        note_entry_name(names, arena_text(names->arena, at, strcspn(at, "{}[].|")));
    }
    return template;
}

void warn_of_misspelt_entries(EntryNames *names, ggrt_context *run, const ggrt_prose *prose,
                              const char *path) {
    note_entries_of(names, &prose->common);
    note_entries_of(names, &prose->theme);
    note_entries_of(names, &prose->mystery);
    ggrt_change_strings(run, prose->own, "", note_references, names);
    for (size_t i = 0; ggrt_value_key(&prose->own, i); i++) {
        const char *entry = ggrt_value_key(&prose->own, i);
        if (table_find_name(&names->known, entry)) continue;
        /* Entries share their beginnings, so only the last word earns an allowance for slips. */
        const char *gap = strrchr(entry, '_');
        ggrt_suggestion suggestion = ggrt_suggest_for(gap ? gap + 1 : entry);
        suggestion.typed = entry;
        /* Who has written both `text_hall` and `text_wall` means both. */
        VEC_EACH (name, names->list)
            if (ggrt_value_field(&prose->own, *name)->kind == GGRT_NONE)
                ggrt_suggest_consider(&suggestion, *name);
        if (suggestion.best)
            fprintf(stderr, "%s: warning: nothing uses the entry `%s`; did you mean `%s`?\n", path,
                    entry, suggestion.best);
    }
}
