/* UTF-8. Every string value is well formed. */
#ifndef GGRT_UTF8_H
#define GGRT_UTF8_H

#include <stdbool.h>
#include <string.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

/* Reads one code point. Returns its bytes, or 0 if they are cut short or ill formed. */
size_t ggrt_utf8_decode(const char *text, size_t length, uint32_t *code_point);
size_t ggrt_utf8_encode(uint32_t code_point, char text[4]);

/* The length of the longest well-formed start of `text`. */
size_t ggrt_utf8_valid(const char *text, size_t length);

/* The code points in well-formed text. */
size_t ggrt_utf8_count(const char *text, size_t length);

/* Copies as many whole characters as fit in `size` bytes with a 0. Returns their length. */
size_t ggrt_utf8_copy(char *to, size_t size, const char *text, size_t length);
/* The same, with a space for each control character, so that it stays one line. */
size_t ggrt_utf8_copy_line(char *to, size_t size, const char *text, size_t length);

/* Whether the bytes are just this word. */
GGRT_HOT bool ggrt_spells(const char *bytes, size_t length, const char *word) {
    return length == strlen(word) && memcmp(bytes, word, strlen(word)) == 0;
}

GGRT_END_C

#endif
