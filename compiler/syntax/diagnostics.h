/* What is wrong with a grammar, kept as data until it is printed. */
#ifndef GGC_DIAGNOSTICS_H
#define GGC_DIAGNOSTICS_H

#include <stdbool.h>
#include <stdio.h>

#include "cli/suggest.h"
#include "ggrt.h"
#include "syntax/source.h"

typedef enum RemarkKind { REMARK_ERROR, REMARK_WARNING, REMARK_NOTE, REMARK_HELP } RemarkKind;

typedef struct Remark {
    RemarkKind kind;
    Span span; /* its source is NULL if it is about no place */
    const char *message;
} Remark;
typedef VEC(Remark) Remarks;

typedef struct Diagnostic {
    Remark headline;
    const char *name; /* a warning's, by which it is silenced */
    Remarks remarks;
    Remarks calls; /* notes on what led here, innermost first */
} Diagnostic;

typedef struct Diagnostics {
    Arena *arena;
    RemarkKind kind;        /* of every headline: warnings have a list of their own */
    VEC(Diagnostic *) list; /* by file, in the order of their first errors; then by place */
} Diagnostics;

#define NOWHERE ((Span){NULL, 0, 0})

/* Returns NULL, and adds nothing, if the place already has an error or the list is full. */
PRINTF_LIKE(3) Diagnostic *add_error(Diagnostics *all, Span span, const char *format, ...);
__attribute__((format(printf, 3, 0))) Diagnostic *add_verror(Diagnostics *all, Span span,
                                                             const char *format, va_list arguments);

/* Returns NULL, too, if a comment silences it: `// allow(NAME)` on its line or alone on the line
 * above, or `// allow_in_file(NAME)` anywhere. */
PRINTF_LIKE(4)
Diagnostic *add_named_warning(Diagnostics *all, const char *name, Span span, const char *format,
                              ...);

/* These do nothing if `to` is NULL. */
PRINTF_LIKE(4) void add_note(Diagnostics *all, Diagnostic *to, Span span, const char *format, ...);
PRINTF_LIKE(3) void add_help(Diagnostics *all, Diagnostic *to, const char *format, ...);
void add_suggestion(Diagnostics *all, Diagnostic *to, ggrt_suggestion suggestion);

/* Whether so much is wrong that looking further is of no use. */
bool diagnostics_full(const Diagnostics *all);

/* In colour if `stream` is a terminal and NO_COLOR is not set. */
void diagnostics_print(const Diagnostics *all, FILE *stream);

/* A line of JSON for each. */
void diagnostics_print_json(const Diagnostics *all, FILE *stream);

#endif
