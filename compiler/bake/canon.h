/* What baked content may refer to: a file of mappings from ids to anything. */
#ifndef GGC_BAKE_CANON_H
#define GGC_BAKE_CANON_H

#include "bake/bakery.h"
#include "bake/prose.h"

bool read_canon(Bakery *bakery, const char *path);

/* All that the canon says under an id, by section; `none` if it has no such id. */
ggrt_value canon_entry(Bakery *bakery, const char *id);

/* A record from each id that a well-formed candidate cites, or names in its text, to the digest
 * of its entry. */
ggrt_value citations_of(Bakery *bakery, ggrt_value content, ggrt_value value);

/* The ids among such citations whose entries have changed since, as words; or NULL. */
const char *changed_citations(Bakery *bakery, ggrt_value citations);

/* The canon gate: NULL, or why a well-formed candidate fails it. */
const char *canon_fault(Bakery *bakery, ggrt_value content, ggrt_value value, Prose prose);

#endif
