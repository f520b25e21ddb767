#include "core/value/exact.h"

int ggrt_bit_length(uint64_t bits) {
    /* Half a word converts exactly, and the double's exponent is then the answer. */
    if (!bits) return 0;
    uint32_t high = (uint32_t)(bits >> 32);
    return ggrt_decompose(high ? high : (uint32_t)bits).exponent + (high ? 85 : 53);
}

double ggrt_compose(uint64_t significand, int exponent) {
    int excess = ggrt_bit_length(significand) - 53;
    if (exponent + excess < GGRT_LEAST_EXPONENT) excess = GGRT_LEAST_EXPONENT - exponent;
    if (!significand || excess > 63) return 0;
    if (excess > 0) {
        uint64_t half = (uint64_t)1 << (excess - 1);
        significand = (significand + half - 1 + (significand >> excess & 1)) >> excess;
    } else {
        significand <<= -excess;
    }
    exponent += excess;
    /* The hidden bit, and a carry out of it, add themselves to the exponent's field. */
    uint64_t bits = exponent > GGRT_MOST_EXPONENT
                        ? (uint64_t)0x7ff << 52
                        : ((uint64_t)(exponent - GGRT_LEAST_EXPONENT) << 52) + significand;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double ggrt_exact_floor(double x) {
    if (!(x > -(double)GGRT_HIDDEN_BIT && x < (double)GGRT_HIDDEN_BIT)) return x;
    double whole = (double)(int64_t)x;
    return whole > x ? whole - 1 : whole;
}

double ggrt_exact_sqrt(double x) {
    if (x == 0) return x;
    ggrt_binary square = ggrt_decompose(x);
    int shift = 53 - ggrt_bit_length(square.significand);
    if ((square.exponent - shift) % 2) shift++;
    uint64_t significand = square.significand << shift;

    /* Newton's method comes within a few units of the root of significand * 2^52. */
    double target = (double)significand * (double)GGRT_HIDDEN_BIT;
    double estimate = (double)significand / 3 + (double)GGRT_HIDDEN_BIT * 0.7;
    for (int i = 0; i < 4; i++) estimate = (estimate + target / estimate) / 2;

    /* So the remainder is small, and exact though its terms wrap. */
    int64_t root = (int64_t)estimate;
    int64_t remainder = (int64_t)((significand << 52) - (uint64_t)root * (uint64_t)root);
    for (; remainder > root; root++) remainder -= 2 * root + 1;
    for (; remainder <= -root; root--) remainder += 2 * root - 1;
    return ggrt_compose((uint64_t)root, (square.exponent - shift - 52) / 2);
}

double ggrt_exact_fmod(double x, double y) {
    ggrt_binary dividend = ggrt_decompose(x), divisor = ggrt_decompose(y);
    if (dividend.exponent < divisor.exponent) return x;
    uint64_t rest = dividend.significand % divisor.significand;
    for (int gap = dividend.exponent - divisor.exponent; gap > 0; gap -= 11)
        rest = (rest << (gap < 11 ? gap : 11)) % divisor.significand;
    double magnitude = ggrt_compose(rest, divisor.exponent);
    return x < 0 ? -magnitude : magnitude;
}
