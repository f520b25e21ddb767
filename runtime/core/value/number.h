/* Numbers to and from text, exactly and whatever the locale. */
#ifndef GGRT_NUMBER_H
#define GGRT_NUMBER_H

#include <stddef.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

enum { GGRT_NUMBER_SIZE = 32, GGRT_HASH_DIGITS = 16 };

/* As ECMAScript writes a number, and a 0. Returns the length. */
size_t ggrt_format_number(double number, char text[GGRT_NUMBER_SIZE]);
size_t ggrt_format_whole(uint64_t number, char text[GGRT_NUMBER_SIZE]);

/* In hexadecimal, with no 0 after it. */
static inline void ggrt_format_hash(uint64_t hash, char digits[GGRT_HASH_DIGITS]) {
    for (int i = GGRT_HASH_DIGITS; i--; hash >>= 4) digits[i] = "0123456789abcdef"[hash & 15];
}

/* Reads the longest JSON number at the start of `text`, correctly rounded; one too large gives an
 * infinity. Returns the bytes read, or 0 if there is none. */
size_t ggrt_parse_number(const char *text, size_t length, double *number);

GGRT_END_C

#endif
