/* Finds the misspelt entries of an author's prose. Any new entry may be a slot or a type of another
 * seed's graph, so only one that is unused, and nearly a name that is used, counts. */
#ifndef GGC_NARRATOR_SPELLING_H
#define GGC_NARRATOR_SPELLING_H

#include "base/table.h"
#include "cli/suggest.h"
#include "text/narration.h"

/* The names that an entry can usefully have. All zero, but for `arena`, is empty. */
typedef struct EntryNames {
    Arena *arena;
    Table known;
    VEC(const char *) list;
} EntryNames;

void note_entry_name(EntryNames *names, const char *name);

typedef VEC(ggrt_suggestion) Slips;

/* `names` has all but those that `own` refers to. */
Slips find_misspelt_entries(EntryNames *names, const ggrt_value *own);

/* `names` has those that the graph called for, and `path` is the file of `prose->own`. */
void warn_of_misspelt_entries(EntryNames *names, const ggrt_prose *prose, const char *path);

#endif
