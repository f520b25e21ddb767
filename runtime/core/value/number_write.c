/* The shortest decimal that reads back as a double.
 *
 * The choice of digits follows Giulietti's Schubfach method, but on exact products in place of its
 * table of powers: 128 bits serve from 10^-11 to 2^53, and long arithmetic beyond. */
#include "core/value/exact.h"
#include "core/value/number.h"
#include "core/value/object.h"
#include "core/value/scale.h"

/* digits * 10^exponent */
typedef struct ggrt_decimal {
    uint64_t digits;
    int exponent;
} ggrt_decimal;

static uint64_t scale_at_length(uint64_t number, int twos, int fives) {
    ggrt_big big;
    ggrt_big_set(&big, number);
    return ggrt_big_scale(&big, twos, fives);
}

/* number * 2^twos * 10^tens: see Note [Rounding to odd]. */
static inline uint64_t scale_to_odd(uint64_t number, int twos, int tens) {
    int shift = -(twos + tens);
    if (GGRT_UNLIKELY(tens < 0 || tens > GGRT_MOST_FIVES || shift <= 0 || shift >= 64))
        return scale_at_length(number, twos + tens, tens);
    uint64_t low = number * ggrt_powers_of_five[tens];
    uint64_t high = ggrt_multiply_high(number, ggrt_powers_of_five[tens]);
    return high << (64 - shift) | low >> shift | (low << (64 - shift) != 0);
}

static ggrt_decimal shortest_decimal(ggrt_binary binary) {
    /* Below a power of two the next double is half as far. */
    bool lopsided = binary.significand == GGRT_HIDDEN_BIT && binary.exponent > GGRT_LEAST_EXPONENT;
    /* The largest power of ten that is no wider than the interval that rounds to this double.
     * The constants are log10(2) and log10(4/3), times 2^22. */
    int power = ggrt_floor_shift(binary.exponent * 1262611 - (lopsided ? 524031 : 0), 22);

    /* The interval, in quarters of that power. An odd significand loses ties, and so its ends. */
    uint64_t quarters = 4 * binary.significand, open = binary.significand & 1;
    uint64_t low = scale_to_odd(quarters - 2 + lopsided, binary.exponent, -power) + open;
    uint64_t exact = scale_to_odd(quarters, binary.exponent, -power);
    uint64_t high = scale_to_odd(quarters + 2, binary.exponent, -power) - open;

    /* It holds at most one multiple of ten, and at least one whole number. */
    ggrt_decimal decimal = {high / 40, power + 1};
    if (decimal.digits * 40 >= low) return decimal;
    uint64_t below = exact / 4;
    bool nearer_above = exact % 4 + below % 2 > 2;
    decimal.digits = below + (4 * below < low || (nearer_above && 4 * below + 4 <= high));
    decimal.exponent = power;
    return decimal;
}

static inline void strip_zeros(ggrt_decimal *decimal, uint32_t power, int zeros) {
    for (; decimal->digits % power == 0; decimal->exponent += zeros) decimal->digits /= power;
}

static inline int count_digits(uint64_t number) {
    if (number < 100000)
        return 1 + (number >= 10) + (number >= 100) + (number >= 1000) + (number >= 10000);
    /* 1233 / 4096 is log10(2). */
    int guess = ggrt_bit_length(number) * 1233 >> 12;
    return guess + (number >= ggrt_powers_of_five[guess] << guess);
}

static inline void put_two_digits(char *text, uint32_t number) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    memcpy(text, pairs + (size_t)2 * number, 2);
}

/* Writes exactly `count` digits, with zeros in front if need be. */
static inline void put_digits(char *text, uint64_t number, int count) {
    for (; count > 8; count -= 8, number /= 100000000) {
        uint32_t eight = (uint32_t)(number % 100000000), high = eight / 10000, low = eight % 10000;
        put_two_digits(text + count - 8, high / 100);
        put_two_digits(text + count - 6, high % 100);
        put_two_digits(text + count - 4, low / 100);
        put_two_digits(text + count - 2, low % 100);
    }
    uint32_t rest = (uint32_t)number;
    for (; count >= 2; count -= 2, rest /= 100) put_two_digits(text + count - 2, rest % 100);
    if (count) text[0] = (char)('0' + rest);
}

static char *put_whole(char *text, uint64_t number) {
    int count = count_digits(number);
    put_digits(text, number, count);
    return text + count;
}

/* Writes the digits with a point after the first `point` of them, if more follow. */
static char *put_with_point(char *text, uint64_t digits, int count, int point) {
    put_digits(text + 1, digits, count);
    for (int i = 0; i < point; i++) text[i] = text[i + 1];
    text[point] = '.';
    return text + count + (count > point);
}

static char *put_decimal(char *text, ggrt_decimal decimal) {
    if (decimal.digits % 10 == 0) {
        strip_zeros(&decimal, 100000000, 8);
        strip_zeros(&decimal, 1000, 3);
        strip_zeros(&decimal, 10, 1);
    }
    int count = count_digits(decimal.digits), point = count + decimal.exponent;
    if (point > 21 || point <= -6) {
        text = put_with_point(text, decimal.digits, count, 1);
        *text++ = 'e';
        *text++ = point > 0 ? '+' : '-';
        return put_whole(text, (uint64_t)(point > 0 ? point - 1 : 1 - point));
    }
    if (point <= 0) {
        text[0] = '0';
        text[1] = '.';
        put_digits(text + 2, decimal.digits, count - point);
        return text + 2 + count - point;
    }
    if (point < count) return put_with_point(text, decimal.digits, count, point);
    put_digits(text, decimal.digits, count);
    memset(text + count, '0', (size_t)decimal.exponent);
    return text + point;
}

size_t ggrt_format_whole(uint64_t number, char text[GGRT_NUMBER_SIZE]) {
    char *end = put_whole(text, number);
    *end = 0;
    return (size_t)(end - text);
}

size_t ggrt_format_number(double number, char text[GGRT_NUMBER_SIZE]) {
    char *end = text;
    if (number < 0) {
        *end++ = '-';
        number = -number;
    }
    int64_t whole;
    if (ggrt_as_whole(ggrt_number(number), &whole)) {
        end = put_whole(end, (uint64_t)whole);
    } else if (number <= DBL_MAX) {
        end = put_decimal(end, shortest_decimal(ggrt_decompose(number)));
    } else {
        for (const char *word = number > 0 ? "Infinity" : "NaN"; *word; word++) *end++ = *word;
    }
    *end = 0;
    return (size_t)(end - text);
}
