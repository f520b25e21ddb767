/* Indented lines of C. */
#ifndef GGC_WRITER_H
#define GGC_WRITER_H

#include <stdbool.h>

#include "base/out.h"

typedef struct Writer {
    Out out;
    int depth;
} Writer;

void cw_add(Writer *writer, const char *text);
static inline const char *cw_text(const Writer *writer) {
    return out_text(&writer->out);
}

/* A long line is broken where that is safe. */
PRINTF_LIKE(2) void cw_line(Writer *writer, const char *format, ...);
/* A line that ends in `{`; those after it are indented until cw_close. */
PRINTF_LIKE(2) void cw_open(Writer *writer, const char *format, ...);
/* `}` and what follows it, such as ";". */
void cw_close(Writer *writer, const char *after);
/* `} else {`, or `} else if (condition) {` */
void cw_else(Writer *writer, const char *condition);
PRINTF_LIKE(2) void cw_label(Writer *writer, const char *format, ...);
/* The text may be anything: what could end the comment, or is not ASCII, is replaced. */
void cw_comment(Writer *writer, const char *text);
void cw_blank(Writer *writer);

/* A string literal for any bytes, in ASCII, and in pieces if it is long. */
const char *c_string(Arena *arena, const char *bytes, size_t length);
const char *c_text(Arena *arena, const char *text);
const char *c_number(Arena *arena, double number);

static inline const char *c_bool(bool truth) {
    return truth ? "true" : "false";
}

#endif
