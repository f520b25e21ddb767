/* Numbers to and from text, and exact arithmetic, against the C library's. */
#include <math.h>
#include <stdio.h>

#include "core/value/exact.h"
#include "core/value/number.h"
#include "value_fixture.h"

#ifndef TRIALS
#define TRIALS 20000
#endif

/* Doubles of the kinds that take different paths. */
static double sample(ggrt_stream *stream) {
    double unit = ldexp((double)(ggrt_next(stream) >> 11), -53);
    switch (ggrt_below(stream, 6)) {
    case 0: return unit;
    case 1: return ldexp(unit, (int)ggrt_below(stream, 140) - 60);
    case 2: return (double)ggrt_below(stream, 100000) / pow(10, (double)ggrt_below(stream, 9));
    case 3: return ldexp(unit, -1022 - (int)ggrt_below(stream, 52));
    case 4: return (double)(ggrt_next(stream) >> ggrt_below(stream, 64));
    default: return any_double(stream);
    }
}

/* Copies a numeral's digits without the zeros at either end, and counts them. */
static int significant_digits(const char *text, char *digits) {
    int count = 0;
    for (; *text && *text != 'e'; text++)
        if (*text >= (count ? '0' : '1') && *text <= '9') digits[count++] = *text;
    while (count && digits[count - 1] == '0') count--;
    digits[count] = 0;
    return count;
}

static void require_parse(const char *text) {
    double parsed = 0, expected = strtod(text, NULL);
    REQUIRE(ggrt_parse_number(text, strlen(text), &parsed) == strlen(text), "stopped in %s", text);
    REQUIRE(parsed == expected, "%s gave %a, not %a", text, parsed, expected);
}

static void require_shortest(double number) {
    char text[GGRT_NUMBER_SIZE], nearest[64], digits[32], nearest_digits[32];
    size_t length = ggrt_format_number(number, text);
    REQUIRE(length == strlen(text) && strtod(text, NULL) == number, "%a gave %s", number, text);
    require_parse(text);
    int count = significant_digits(text, digits);
    if (count > 1) {
        snprintf(nearest, sizeof nearest, "%.*e", count - 2, number);
        REQUIRE(strtod(nearest, NULL) != number, "%s is shorter than %s", nearest, text);
    }
    snprintf(nearest, sizeof nearest, "%.*e", count ? count - 1 : 0, number);
    significant_digits(nearest, nearest_digits);
    REQUIRE(strtod(nearest, NULL) != number || strcmp(digits, nearest_digits) == 0,
            "%s is nearer than %s", nearest, text);
}

Test(numbers, are_written_as_ecmascript_writes_them) {
    static const char *const texts[] = {"0",
                                        "-1",
                                        "100000",
                                        "0.5",
                                        "-12.25",
                                        "0.30000000000000004",
                                        "0.000001",
                                        "1e-7",
                                        "1.5e-7",
                                        "9007199254740992",
                                        "100000000000000000000",
                                        "123456789012345680000",
                                        "1e+21",
                                        "1e+23",
                                        "5e-324",
                                        "1e-323",
                                        "2.2250738585072014e-308",
                                        "1.7976931348623157e+308",
                                        "-0.0000012345678901234567",
                                        "Infinity",
                                        "-Infinity",
                                        "NaN"};
    char text[GGRT_NUMBER_SIZE];
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        ggrt_format_number(strtod(texts[i], NULL), text);
        cr_expect_str_eq(text, texts[i]);
    }
    ggrt_format_number(-0.0, text);
    cr_expect_str_eq(text, "0");
}

Test(numbers, whole_ones_are_written_at_every_length) {
    char text[GGRT_NUMBER_SIZE], expected[GGRT_NUMBER_SIZE];
    uint64_t ten = 1;
    for (int i = 0; i < 64; i++, ten *= 10) {
        uint64_t numbers[] = {ten - 1, ten, UINT64_MAX >> i, (uint64_t)1 << i};
        for (int j = 0; j < 4; j++) {
            int length =
                snprintf(expected, sizeof expected, "%llu", (unsigned long long)numbers[j]);
            REQUIRE(ggrt_format_whole(numbers[j], text) == (size_t)length &&
                        strcmp(text, expected) == 0,
                    "%s for %s", text, expected);
        }
    }
}

Test(numbers, are_written_shortest_and_nearest) {
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        require_shortest(power);
        require_shortest(nextafter(power, 0));
        require_shortest(nextafter(power, INFINITY));
    }
    ggrt_stream stream = {1};
    for (int i = 0; i < TRIALS; i++) require_shortest(sample(&stream));
}

Test(numbers, are_read_correctly_rounded) {
    ggrt_stream stream = {2};
    char text[64];
    for (int i = 0; i < TRIALS; i++) {
        unsigned long long digits = ggrt_next(&stream) >> ggrt_below(&stream, i % 4 ? 12 : 64);
        int exponent =
            i % 3 ? (int)ggrt_below(&stream, 40) - 30 : (int)ggrt_below(&stream, 700) - 360;
        snprintf(text, sizeof text, "%llue%d", digits, exponent);
        require_parse(text);
    }
    require_parse("1e99999999999999999999999");
    require_parse("-1e-99999999999999999999999");
    require_parse("0.000e99999999999999999999999");
    require_parse("1.797693134862315807e308");
    require_parse("1.797693134862315808e308");
    require_parse("2.4703282292062327e-324");
    require_parse("2.4703282292062328e-324");
    require_parse("4503599627370496.5");
    require_parse("4503599627370497.5");
}

Test(numbers, a_tie_goes_to_even_unless_a_far_digit_breaks_it) {
    ggrt_stream stream = {3};
    char text[1024];
    for (int i = 0; i < TRIALS / 20; i++) {
        double number = sample(&stream);
        snprintf(text, sizeof text, "%.900Le", ((long double)number + nextafter(number, 0)) / 2);
        require_parse(text);
        strchr(text, 'e')[-1] = '1';
        require_parse(text);
    }
}

Test(numbers, reading_stops_where_json_does) {
    static const struct {
        const char *text;
        size_t length;
    } cases[] = {{"", 0},     {"-", 0},  {"+1", 0},  {".5", 0},  {"01", 1},      {"1.", 1},
                 {"1..2", 1}, {"1e", 1}, {"1e+", 1}, {"0x1", 1}, {"-0.5E+2,", 7}};
    double number;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(ggrt_parse_number(cases[i].text, strlen(cases[i].text), &number),
                     cases[i].length, "%s", cases[i].text);
    cr_expect(ggrt_parse_number("123", 2, &number) == 2 && number == 12);
}

Test(numbers, exact_functions_agree_with_libm) {
    ggrt_stream stream = {4};
    for (int i = 0; i < TRIALS; i++) {
        double x = i % 2 ? sample(&stream) : -sample(&stream), y = sample(&stream);
        REQUIRE(ggrt_exact_floor(x) == floor(x), "floor(%a)", x);
        REQUIRE(ggrt_exact_sqrt(fabs(x)) == sqrt(fabs(x)), "sqrt(%a)", x);
        REQUIRE(y == 0 || ggrt_exact_fmod(x, y) == fmod(x, y), "fmod(%a, %a)", x, y);
    }
    for (int exponent = -1074; exponent <= 1024; exponent++) {
        double below = nextafter(ldexp(1, exponent), 0),
               above = nextafter(ldexp(0.5, exponent), DBL_MAX);
        REQUIRE(ggrt_exact_sqrt(below) == sqrt(below), "sqrt(%a)", below);
        REQUIRE(ggrt_exact_sqrt(above) == sqrt(above), "sqrt(%a)", above);
    }
}
