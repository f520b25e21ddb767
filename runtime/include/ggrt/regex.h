/* Regular expressions, which ggc compiles to tables of instructions. */
#ifndef GGRT_REGEX_H
#define GGRT_REGEX_H

#include "value.h"

GGRT_BEGIN_C

typedef struct ggrt_regex_op {
    uint32_t code, x, y;
} ggrt_regex_op;

typedef struct ggrt_regex {
    const ggrt_regex_op *ops;
    uint32_t op_count;
    uint32_t group_count; /* named groups */
} ggrt_regex;

/* Whether `subject` is a string that matches whole. If it is and `groups` is not NULL, each named
 * group's text, or `none`, is stored there in written order. */
bool ggrt_regex_match(ggrt_context *run, const ggrt_regex *regex, ggrt_value subject,
                      ggrt_value *groups);

/* The expressions `PREFIX.*` and, with one byte more, `PREFIX.+`. */
static inline bool ggrt_begins_with(ggrt_value subject, const char *prefix, size_t length,
                                    size_t more) {
    return subject.kind == GGRT_STRING && subject.as.object->length >= length + more &&
           memcmp(ggrt_bytes(subject.as.object), prefix, length) == 0;
}

GGRT_END_C

#endif
