/* Decimals to the nearest double. */
#include "core/value/exact.h"
#include "core/value/number.h"
#include "core/value/scale.h"
#include "ggrt/operations.h"

enum {
    DIGITS_IN_WORD = 19,
    MOST_EXACT_TENS = 22 /* 10^22 is the last power of ten that is a double */
};

typedef struct ggrt_numeral {
    const char *first, *end; /* the digits, from the first that is not 0; a point may be inside */
    uint64_t digits;         /* their value, if it fits */
    int64_t count, exponent; /* the number is `count` digits times 10^exponent */
} ggrt_numeral;

static bool digit_at(const char *next, const char *end) {
    return next < end && *next >= '0' && *next <= '9';
}

static inline const char *scan_digits(ggrt_numeral *numeral, const char *next, const char *end) {
    if (!numeral->count) {
        while (next < end && *next == '0') next++;
        numeral->first = next;
    }
    const char *start = next;
    uint64_t digits = numeral->digits;
    for (; digit_at(next, end); next++) digits = digits * 10 + (uint64_t)(*next - '0');
    numeral->digits = digits;
    numeral->count += next - start;
    return next;
}

static const char *scan_exponent(ggrt_numeral *numeral, const char *mark, const char *end) {
    if (mark == end || (*mark != 'e' && *mark != 'E')) return mark;
    const char *next = mark + 1;
    bool negative = next < end && *next == '-';
    if (negative || (next < end && *next == '+')) next++;
    if (!digit_at(next, end)) return mark;
    /* No text is long enough for its digits to make up for an exponent of 10^15. */
    int64_t exponent = 0;
    for (; digit_at(next, end); next++)
        if (exponent < 1000000000000000) exponent = exponent * 10 + (*next - '0');
    numeral->exponent += negative ? -exponent : exponent;
    return next;
}

static double convert_at_length(const ggrt_numeral *numeral) {
    int64_t magnitude = numeral->count + numeral->exponent;
    if (magnitude < -324) return 0;
    if (magnitude > 309) return ggrt_compose(1, 1024);

    ggrt_big big;
    ggrt_big_set(&big, 0);
    int taken = 0;
    bool cut = false;
    for (const char *next = numeral->first; next < numeral->end && !cut; next++) {
        if (*next == '.') continue;
        if (taken < GGRT_BIG_DIGITS) {
            ggrt_big_multiply_add(&big, 10, (uint32_t)(*next - '0'));
            taken++;
        } else {
            cut = *next != '0';
        }
    }
    /* Scale to about 60 bits. 152170 is log2(5) times 2^16. */
    int tens = (int)magnitude - taken;
    int bits = 32 * (big.count - 1) + ggrt_bit_length(big.limbs[big.count - 1]);
    int twos = 60 - bits - ggrt_floor_shift(tens * 152170, 16);
    return ggrt_compose(ggrt_big_scale(&big, twos, tens) | cut, tens - twos);
}

/* digits / 10^tens, for more digits than a double holds. The quotient in doubles is off by under
 * four units, so the remainder from that far below it is small, and exact though the terms wrap. */
static double divide_long_digits(uint64_t digits, int tens) {
    int64_t divisor = (int64_t)ggrt_powers_of_five[tens];
    ggrt_binary estimate = ggrt_decompose((double)digits / (double)divisor);
    int shift = estimate.exponent < 3 ? 3 - estimate.exponent : 0;
    uint64_t quotient = (estimate.significand - 4) << (estimate.exponent + shift);
    int64_t rest = (int64_t)((digits << shift) - quotient * (uint64_t)divisor);
    quotient += (uint64_t)(rest / divisor);
    return ggrt_compose(quotient | (rest % divisor != 0), -shift - tens);
}

static double convert_numeral(const ggrt_numeral *numeral) {
    if (!numeral->count) return 0;
    int64_t tens = numeral->exponent < 0 ? -numeral->exponent : numeral->exponent;
    if (numeral->count > DIGITS_IN_WORD || tens > MOST_EXACT_TENS)
        return convert_at_length(numeral);
    if (!tens) return (double)numeral->digits;
    if (numeral->digits <= 2 * GGRT_HIDDEN_BIT) {
        /* Both operands are exact, so there is one rounding. */
        double digits = (double)(int64_t)numeral->digits;
        double power = (double)(int64_t)ggrt_powers_of_five[tens] * (double)((int32_t)1 << tens);
        return numeral->exponent < 0 ? digits / power : ggrt_rounded(digits * power);
    }
    return numeral->exponent < 0 ? divide_long_digits(numeral->digits, (int)tens)
                                 : convert_at_length(numeral);
}

size_t ggrt_parse_number(const char *text, size_t length, double *number) {
    const char *end = text + length;
    bool negative = length && *text == '-';
    const char *next = text + negative;
    if (!digit_at(next, end)) return 0;

    ggrt_numeral numeral = {NULL, NULL, 0, 0, 0};
    next = *next == '0' ? next + 1 : scan_digits(&numeral, next, end);
    if (next < end && *next == '.' && digit_at(next + 1, end)) {
        const char *fraction = next + 1;
        next = scan_digits(&numeral, fraction, end);
        numeral.exponent = fraction - next;
    }
    numeral.end = next;
    next = scan_exponent(&numeral, next, end);

    double magnitude = convert_numeral(&numeral);
    *number = negative ? -magnitude : magnitude;
    return (size_t)(next - text);
}
