/* The little arithmetic that the sections need, with no libm. */
#ifndef GGC_LAB_SEARCH_ARITHMETIC_H
#define GGC_LAB_SEARCH_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#include "core/value/exact.h"

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double magnitude(double number) {
    return greater(number, -number);
}

static inline bool is_integral(double number) {
    return ggrt_exact_floor(number) == number;
}

static inline uint64_t fewer(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Running mean and variance, by Welford's method. */
typedef struct Average {
    double count, mean, squares;
} Average;

static inline void add_to_average(Average *average, double number) {
    const double step = number - average->mean;
    average->mean += step / ++average->count;
    average->squares += step * (number - average->mean);
}

static inline double variance_of_average(const Average *average) {
    return average->count > 1 ? average->squares / (average->count - 1) : 0;
}

#endif
