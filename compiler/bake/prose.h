/* A text as words, so that case, spacing and punctuation hide nothing from a gate. */
#ifndef GGC_BAKE_PROSE_H
#define GGC_BAKE_PROSE_H

#include "base/arena.h"
#include "ggrt.h"

typedef struct ProseWord {
    const char *folded; /* in lower case */
    const char *written;
    int length;     /* of `written` */
    bool is_name;   /* it has a capital that its place does not explain */
    bool is_joined; /* to the one before, by a hyphen or an apostrophe */
    bool opens;     /* a sentence or a line */
} ProseWord;
typedef VEC(ProseWord) Prose;

Prose prose_of(Arena *arena, const char *text);

/* The first of the phrases that the prose holds, or NULL. In a phrase, `*` stands for any words of
 * the same sentence. */
const char *phrase_among(Arena *arena, Prose prose, ggrt_value phrases);

/* The first character that is invisible or controls a display, other than a line feed; or 0. */
uint32_t hidden_character(const char *text);

#endif
