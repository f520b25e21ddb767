/* Exact scaling by powers of two and five, which is all that converting numbers needs.
 *
 * Note [Rounding to odd]. A scaled result is cut to a whole number, and its last bit is set if
 * anything was cut. It then compares with every even number as the exact result would, so it can
 * be rounded again, two or more bits higher up, with no double rounding. */
#ifndef GGRT_SCALE_H
#define GGRT_SCALE_H

#include "ggrt/platform.h"

GGRT_BEGIN_C

enum {
    GGRT_MOST_FIVES = 27,
    /* A number halfway between two doubles has at most 768 digits. */
    GGRT_BIG_DIGITS = 770,
    /* For that many digits, or for 64 bits times the 5^1100 that can divide them. */
    GGRT_BIG_LIMBS = 88
};

extern const uint64_t ggrt_powers_of_five[GGRT_MOST_FIVES + 1];

typedef struct ggrt_big {
    int count;
    uint32_t limbs[GGRT_BIG_LIMBS]; /* the lowest first; the last is not 0 */
} ggrt_big;

void ggrt_big_set(ggrt_big *big, uint64_t number);
void ggrt_big_multiply_add(ggrt_big *big, uint32_t factor, uint32_t addend);

/* big * 2^twos * 5^fives, rounded to odd, which must be from 1 to 2^64 - 1. Uses `big` up. */
uint64_t ggrt_big_scale(ggrt_big *big, int twos, int fives);

/* The floor of n / 2^shift, since >> on a negative number is up to the C compiler. */
static inline int ggrt_floor_shift(int32_t n, int shift) {
    return n < 0 ? ~(~n >> shift) : n >> shift;
}

GGRT_END_C

#endif
