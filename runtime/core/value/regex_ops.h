/* The instructions of a regular expression. A program starts at its first, and has no cycle that
 * reads nothing. Generated C holds these codes as numbers, so they are part of the ABI. */
#ifndef GGRT_REGEX_OPS_H
#define GGRT_REGEX_OPS_H

typedef enum ggrt_regex_code {
    GGRT_REGEX_ACCEPT,   /* matches at the end of the subject */
    GGRT_REGEX_RANGE,    /* reads a code point from x to y, and goes on to the next instruction */
    GGRT_REGEX_RANGE_OR, /* adds x to y to the range that follows; a set's ranges are in order */
    GGRT_REGEX_JUMP,     /* goes to x */
    GGRT_REGEX_SPLIT,    /* goes to x by preference, else to y */
    GGRT_REGEX_SAVE      /* goes to x; group y / 2 starts here if y is even, else it ends */
} ggrt_regex_code;

#endif
