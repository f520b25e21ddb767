/* Text grammars that are data: strings with `{references}` to lists and tables of words. */
#ifndef GGRT_TEMPLATES_H
#define GGRT_TEMPLATES_H

#include "text/teller.h"

GGRT_BEGIN_C

typedef struct ggrt_phrasebook ggrt_phrasebook;

/* Where a template's names are sought. Facts come first, and are never taken for templates. */
struct ggrt_phrasebook {
    ggrt_value (*fact)(const ggrt_phrasebook *self, const char *name, size_t length);
    const ggrt_value *words; /* records; the first that has the name wins */
    size_t word_count;
    /* NULL, or where lookups are remembered under keys made from `edition`, which changes whenever
     * the words do or may have moved. */
    ggrt_recent_entry *recent;
    uint64_t edition;
};

/* `none` if there is no such entry. */
ggrt_value ggrt_look_up_words(const ggrt_phrasebook *book, const char *name, size_t length);

/* The string that a template, or a list of them, comes to. Within a call of a text. */
ggrt_value ggrt_fill_from(ggrt_context *run, const ggrt_phrasebook *book, ggrt_value text,
                          ggrt_place at);

GGRT_END_C

#endif
