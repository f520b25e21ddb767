/* The files of a grammar, and stretches of their text. */
#ifndef GGC_SOURCE_H
#define GGC_SOURCE_H

#include <stdint.h>

#include "base/arena.h"

typedef struct Source {
    const char *path; /* as it was opened, and as diagnostics show it */
    const char *text; /* with a 0 after it; a byte order mark is left out */
    uint32_t length;
    VEC(uint32_t) line_starts;
} Source;

/* Bytes from `begin` up to `end`. */
typedef struct Span {
    const Source *source;
    uint32_t begin, end;
} Span;

/* The line on which the span begins, from 1. */
uint32_t span_line(Span span);

/* The whole of that line, less its line end. */
Span span_whole_line(Span span);

/* From the beginning of `first` to the end of `last`. */
static inline Span span_join(Span first, Span last) {
    return (Span){first.source, first.begin, last.end};
}

/* Reads a file of UTF-8. On failure `*why` gives the cause. The result is then NULL, unless the
 * cause has a place in the file, which `*where` is set to. */
const Source *source_read(Arena *arena, const char *path, const char **why, Span *where);

/* For text that ggc has made itself. */
const Source *source_of_text(Arena *arena, const char *path, const char *text);

#endif
