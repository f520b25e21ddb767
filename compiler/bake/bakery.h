/* A specification NAME.yaml and its canon. Beside it lie NAME.quarantine/ and NAME.approved.json.
 * docs/bake.md is the manual. */
#ifndef GGC_BAKERY_H
#define GGC_BAKERY_H

#include "base/table.h"
#include "ggrt.h"

#define SPEC_ENDING ".yaml"
#define QUARANTINE_ENDING ".quarantine"
#define REGISTRY_ENDING ".approved.json"

typedef struct Bakery {
    Arena *arena;
    ggrt_context *values;
    /* Reads YAML or JSON, and reports its own failure. */
    bool (*read)(struct Bakery *bakery, const char *path, ggrt_value *value);
    const void *reader; /* for `read` */
    const char *error;  /* of any other failure */

    const char *spec_path, *quarantine_path, *registry_path;
    ggrt_value spec;
    Table canon;        /* by id */
    Table entities;     /* the ids that go by each name */
    Table name_words;   /* every word of a known name */
    size_t name_length; /* the most words that a name has */
} Bakery;

/* Sets `error`, and returns false. */
PRINTF_LIKE(2) bool bake_fails(Bakery *bakery, const char *format, ...);

/* `path` less `ending`, or NULL if it does not end so. */
const char *path_less(Arena *arena, const char *path, const char *ending);

/* Reads and checks the specification `stem`.yaml, and its canon. */
bool open_bakery(Bakery *bakery, const char *stem);

/* What the specification says of one content; `none` if it has no such. */
ggrt_value content_named(const Bakery *bakery, const char *name);
ggrt_value voice_of(const Bakery *bakery, ggrt_value content);
bool is_plan(ggrt_value content);

#endif
