/* Compiles the text of `re"..."` for the runtime's matcher. */
#ifndef GGC_REGEX_H
#define GGC_REGEX_H

#include "base/arena.h"
#include "ggrt/regex.h"

typedef struct RegexGroup {
    const char *name;
    size_t offset; /* of the name, in the text */
} RegexGroup;

typedef struct Regex {
    const char *text;
    size_t length;
    ggrt_regex program;
    /* If it is only some ASCII text and then `.*` or `.+`: that text; else NULL. */
    const char *prefix;
    bool needs_more;
    VEC(RegexGroup) groups; /* the named ones, in written order; a name may come twice */
} Regex;

typedef struct RegexError {
    const char *message;
    size_t offset, length;
} RegexError;

/* `text` is what stands between the quotes, as written. Returns NULL and sets `error` if it is
 * refused. */
const Regex *regex_compile(Arena *arena, const char *text, size_t length, RegexError *error);

#endif
