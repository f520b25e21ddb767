/* JSON text: the canonical writer and a strict reader. */
#ifndef GGRT_JSON_H
#define GGRT_JSON_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* Appends canonical JSON. `value` is not `none`. */
void ggrt_write_json(ggrt_context *run, ggrt_buffer *buffer, ggrt_value value);

/* A value for a message: canonical JSON or "none", ending in "..." where it would not fit, and a
 * 0. Allocates nothing. Returns the length, which is less than `size`. */
size_t ggrt_describe(ggrt_value value, char *text, size_t size);

/* The exact size of a value as canonical JSON, or some size over `most`. */
size_t ggrt_json_size(ggrt_value value, size_t most);

enum { GGRT_RECENT_STRINGS = 64 };

typedef struct ggrt_json_reader {
    ggrt_context *run; /* values are made on its heap */
    const char *start, *next, *end;
    const char *error; /* static: why the text was refused; `next` stays at the spot */
    /* Short strings inside lists and records, which later ones share. So while a reader is in
     * use, the heap must keep every list and record that it has read. */
    const ggrt_object *recent[GGRT_RECENT_STRINGS];
} ggrt_json_reader;

/* Skips a byte order mark. */
ggrt_json_reader ggrt_json_open(ggrt_context *run, const char *text, size_t length);

/* Skips white space, and returns the next byte without taking it, or -1 at the end. */
int ggrt_json_peek(ggrt_json_reader *reader);

/* Reads one value. Of two fields with one key the later wins. On failure, either `error` is set
 * (bad syntax, bad UTF-8, a number too large, a limit of values) or memory ran out and the
 * context holds the problem. */
bool ggrt_json_read(ggrt_json_reader *reader, ggrt_value *value);

/* The same, but the outer `levels` of records are holders: see ggrt_seal_holder. */
enum { GGRT_MOST_HOLDERS = 3 }; /* a graph file's `value`, its evidence, and the parameters */
bool ggrt_json_read_holder(ggrt_json_reader *reader, size_t levels, ggrt_value *value);

/* Why what comes next is refused, if it is a common slip; else `otherwise`. */
const char *ggrt_json_slip(const ggrt_json_reader *reader, const char *otherwise);

/* Like ggrt_json_read, for a text that must hold nothing else. */
bool ggrt_json_read_all(ggrt_json_reader *reader, ggrt_value *value);

/* The line and column (in code points) of `spot`, from 1. */
void ggrt_json_locate(const ggrt_json_reader *reader, const char *spot, size_t *line,
                      size_t *column);

GGRT_END_C

#endif
