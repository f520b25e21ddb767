/* A regular expression between its parser and its compiler. */
#ifndef GGC_REGEX_TREE_H
#define GGC_REGEX_TREE_H

#include <stdbool.h>

#include "meaning/regex.h"

enum {
    REGEX_MAX_NESTING = 1000,
    /* Instructions. They are a table in the generated C, and bound the work for each character. */
    REGEX_MAX_SIZE = 100000
};

#define REGEX_TOO_LARGE                                                                            \
    "the regular expression passes the limit of 100,000 instructions once its repeats are "        \
    "expanded"

#define REGEX_UNBOUNDED UINT32_MAX

typedef enum RegexKind {
    REGEX_SET,
    REGEX_SEQUENCE,
    REGEX_CHOICE,
    REGEX_CAPTURE,
    REGEX_REPEAT
} RegexKind;

typedef struct RegexRange {
    uint32_t first, last;
} RegexRange;

typedef struct RegexNode {
    RegexKind kind;
    bool can_be_empty;
    uint64_t size;                 /* about how many instructions it takes; at least 1 */
    VEC(RegexRange) ranges;        /* a set's, in order and apart; at least one */
    VEC(struct RegexNode *) parts; /* a capture and a repeat have one */
    uint32_t group;                /* a capture's */
    uint32_t least, most;          /* a repeat's */
    bool lazy;
} RegexNode;

/* Parses `regex->text` and fills in `regex->groups`. Returns NULL and sets `error` if it is
 * refused. */
const RegexNode *regex_parse(Arena *arena, Regex *regex, RegexError *error);

#endif
