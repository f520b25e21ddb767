/* Sets of small numbers, 64 to a word. */
#ifndef GGRT_BITS_H
#define GGRT_BITS_H

#include <stdbool.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

GGRT_HOT bool ggrt_has_bit(const uint64_t *words, uint32_t bit) {
    return words[bit / 64] >> bit % 64 & 1;
}

GGRT_HOT void ggrt_put_bit(uint64_t *words, uint32_t bit) {
    words[bit / 64] |= (uint64_t)1 << bit % 64;
}

GGRT_HOT void ggrt_flip_bit(uint64_t *words, uint32_t bit) {
    words[bit / 64] ^= (uint64_t)1 << bit % 64;
}

GGRT_HOT void ggrt_clear_bit(uint64_t *words, uint32_t bit) {
    words[bit / 64] &= ~((uint64_t)1 << bit % 64);
}

GGRT_END_C

#endif
