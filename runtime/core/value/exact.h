/* Exact arithmetic on doubles, without libm. */
#ifndef GGRT_EXACT_H
#define GGRT_EXACT_H

#include <stdbool.h>
#include <string.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

/* significand * 2^exponent */
typedef struct ggrt_binary {
    uint64_t significand;
    int exponent;
} ggrt_binary;

#define GGRT_HIDDEN_BIT ((uint64_t)1 << 52)
enum { GGRT_LEAST_EXPONENT = -1074, GGRT_MOST_EXPONENT = 971 };

/* A finite number's magnitude. The significand has 53 bits unless the number is subnormal. */
static inline ggrt_binary ggrt_decompose(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int biased = (int)(bits >> 52 & 0x7ff);
    ggrt_binary binary = {bits & (GGRT_HIDDEN_BIT - 1), GGRT_LEAST_EXPONENT};
    if (biased) {
        binary.significand |= GGRT_HIDDEN_BIT;
        binary.exponent += biased - 1;
    }
    return binary;
}

/* The double nearest to significand * 2^exponent, ties to even; perhaps an infinity. The
 * significand is under 2^63. */
double ggrt_compose(uint64_t significand, int exponent);

int ggrt_bit_length(uint64_t bits);

double ggrt_exact_floor(double x);

/* For an `x` that is not negative. */
double ggrt_exact_sqrt(double x);

/* For a `y` that is not 0. */
double ggrt_exact_fmod(double x, double y);

GGRT_END_C

#endif
