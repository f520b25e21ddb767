/* The built-in grammars that make stories, and seeds that are dates. */
#ifndef GGC_STORY_CATALOGUE_H
#define GGC_STORY_CATALOGUE_H

#include <stdint.h>

#include "tools/commands.h"

ggrt_exit print_catalogue(Arena *arena);

/* The example's built-in path; or NULL, after a complaint. */
const char *find_example(Arena *arena, const Command *command, const char *name);

/* The digits of a date's seed, or of today's for "today". Any other seed is returned as it is; but
 * NULL, after a complaint, for a date that no calendar has. */
const char *seed_for_date(Arena *arena, const char *seed);

#endif
