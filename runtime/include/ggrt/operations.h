/* The operators and functions of the language, on values. Each reports a problem at the place
 * `at`: see Note [Sticky problems]. */
#ifndef GGRT_OPERATIONS_H
#define GGRT_OPERATIONS_H

#include "context.h"

GGRT_BEGIN_C

/* The slow paths of the operators below. `sign` is one of + - * / %. */
GGRT_COLD void ggrt_refuse_condition(ggrt_context *run, ggrt_value x, ggrt_place at);
GGRT_COLD void ggrt_refuse_negation(ggrt_context *run, ggrt_value x, ggrt_place at);
GGRT_COLD void ggrt_refuse_arithmetic(ggrt_context *run, char sign, ggrt_value x, ggrt_value y,
                                      ggrt_place at);
ggrt_value ggrt_join(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
int ggrt_compare_strings(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);

/* A condition: a boolean, or `none` for false. */
static inline bool ggrt_truth(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind == GGRT_TRUE) return true;
    if (GGRT_UNLIKELY(x.kind != GGRT_FALSE && x.kind != GGRT_NONE))
        ggrt_refuse_condition(run, x, at);
    return false;
}

GGRT_HOT bool ggrt_are_numbers(ggrt_value x, ggrt_value y) {
    return GGRT_LIKELY(x.kind == GGRT_NUMBER && y.kind == GGRT_NUMBER);
}

GGRT_HOT bool ggrt_is_finite(double number) {
    return GGRT_LIKELY(number >= -DBL_MAX && number <= DBL_MAX);
}

/* Keeps the C compiler from fusing a product with a later sum, which would skip a rounding. */
GGRT_HOT double ggrt_rounded(double number) {
    volatile double stored = number;
    return stored;
}

/* Gives a number even after a fault, so that the C compiler drops later tests of its kind. */
GGRT_HOT ggrt_value ggrt_arithmetic(ggrt_context *run, char sign, ggrt_value x, ggrt_value y,
                                    ggrt_place at) {
    if (ggrt_are_numbers(x, y) && (sign != '/' || y.as.number != 0)) {
        double a = x.as.number, b = y.as.number;
        /* A quotient too: dividing by a power of two compiles to a product. */
        double result = sign == '+'   ? a + b
                        : sign == '-' ? a - b
                                      : ggrt_rounded(sign == '*' ? a * b : a / b);
        if (ggrt_is_finite(result)) return ggrt_number(result);
    }
    ggrt_refuse_arithmetic(run, sign, x, y, at);
    return ggrt_number(0);
}

GGRT_WARM ggrt_value ggrt_add(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (x.kind != GGRT_NUMBER && y.kind != GGRT_NUMBER) return ggrt_join(run, x, y, at);
    return ggrt_arithmetic(run, '+', x, y, at);
}

GGRT_WARM ggrt_value ggrt_subtract(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    return ggrt_arithmetic(run, '-', x, y, at);
}

GGRT_WARM ggrt_value ggrt_multiply(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    return ggrt_arithmetic(run, '*', x, y, at);
}

GGRT_WARM ggrt_value ggrt_divide(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    return ggrt_arithmetic(run, '/', x, y, at);
}

static inline ggrt_value ggrt_negate(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (GGRT_LIKELY(x.kind == GGRT_NUMBER)) return ggrt_number(-x.as.number);
    ggrt_refuse_negation(run, x, at);
    return ggrt_number(0);
}

GGRT_WARM bool ggrt_less(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (ggrt_are_numbers(x, y)) return x.as.number < y.as.number;
    return ggrt_compare_strings(run, x, y, at) < 0;
}

GGRT_WARM bool ggrt_at_most(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (ggrt_are_numbers(x, y)) return x.as.number <= y.as.number;
    return ggrt_compare_strings(run, x, y, at) <= 0;
}

GGRT_WARM bool ggrt_greater(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (ggrt_are_numbers(x, y)) return x.as.number > y.as.number;
    return ggrt_compare_strings(run, x, y, at) > 0;
}

GGRT_WARM bool ggrt_at_least(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (ggrt_are_numbers(x, y)) return x.as.number >= y.as.number;
    return ggrt_compare_strings(run, x, y, at) >= 0;
}

ggrt_value ggrt_modulo(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
bool ggrt_in(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
ggrt_value ggrt_range(ggrt_context *run, ggrt_value low, ggrt_value high, ggrt_place at);
ggrt_value ggrt_subscript(ggrt_context *run, ggrt_value x, ggrt_value index, ggrt_place at);

ggrt_value ggrt_abs(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_floor(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_ceil(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_round(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_sqrt(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_pow(ggrt_context *run, ggrt_value x, ggrt_value exponent, ggrt_place at);
ggrt_value ggrt_min(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
ggrt_value ggrt_max(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
ggrt_value ggrt_min_of(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_max_of(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_sum(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_len(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_num(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_str(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_upper(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_lower(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_keys(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_extend(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);
ggrt_value ggrt_merge(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at);

ggrt_value ggrt_values(ggrt_context *run, ggrt_value x, ggrt_place at);
/* `{...record, "${key}": value}`. */
ggrt_value ggrt_with_field(ggrt_context *run, ggrt_value record, ggrt_value key, ggrt_value value,
                           ggrt_place at);

ggrt_value ggrt_join_items(ggrt_context *run, ggrt_value list, ggrt_value separator, ggrt_place at);
ggrt_value ggrt_split(ggrt_context *run, ggrt_value text, ggrt_value separator, ggrt_place at);
ggrt_value ggrt_slice(ggrt_context *run, ggrt_value x, ggrt_value from, ggrt_value to,
                      ggrt_place at);
ggrt_value ggrt_slice_from(ggrt_context *run, ggrt_value x, ggrt_value from, ggrt_place at);
ggrt_value ggrt_sort(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_sort_by(ggrt_context *run, ggrt_value list, ggrt_value keys, ggrt_place at);
ggrt_value ggrt_reverse(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_unique(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_flatten(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_index_of(ggrt_context *run, ggrt_value list, ggrt_value item, ggrt_place at);

/* `fail`, and a `require` that is not met. */
ggrt_value ggrt_fail_with(ggrt_context *run, ggrt_value message, ggrt_place at);
ggrt_value ggrt_refuse_run(ggrt_context *run, ggrt_value message, ggrt_place at);

/* Draws, from `run->draws`. */
ggrt_value ggrt_rand(ggrt_context *run, ggrt_place at);
ggrt_value ggrt_roll(ggrt_context *run, ggrt_value low, ggrt_value high, ggrt_place at);
ggrt_value ggrt_pick(ggrt_context *run, ggrt_value list, ggrt_place at);
ggrt_value ggrt_weighted(ggrt_context *run, ggrt_value odds, ggrt_place at);
ggrt_value ggrt_shuffle(ggrt_context *run, ggrt_value list, ggrt_place at);

/* Switches `run->draws` to the stream of `keyed(key, ...)`, and returns the one to put back. */
ggrt_stream ggrt_enter_keyed(ggrt_context *run, ggrt_value key, ggrt_place at);

/* `[items...]`, less those that are `none`. */
ggrt_value ggrt_list_of(ggrt_context *run, const ggrt_value *items, size_t count, ggrt_place at);

/* `{...base, fields...}`. The keys of `fields` are in byte order and differ; a value of `none`
 * removes its key. */
ggrt_value ggrt_record_with(ggrt_context *run, ggrt_value base, const ggrt_field *fields,
                            size_t count, ggrt_place at);

/* A copy of the constant record `mould`, in which each field whose bit is set in `holes` takes the
 * next of `values`. */
ggrt_value ggrt_record_from(ggrt_context *run, const ggrt_object *mould, uint32_t holes,
                            const ggrt_value *values, ggrt_place at);

/* `"${parts[0]}${parts[1]}..."`. */
ggrt_value ggrt_interpolate(ggrt_context *run, const ggrt_value *parts, size_t count,
                            ggrt_place at);

/* For `collect`: pushes an item unless it is `none`; then makes a list of the items pushed since
 * `run->scratch.stack_count` was `base`, and pops them. */
void ggrt_push(ggrt_context *run, ggrt_value item, ggrt_place at);
ggrt_value ggrt_pop_list(ggrt_context *run, size_t base, ggrt_place at);

/* The list that `collect(... for x in list)` runs over; an empty one after a fault. */
const ggrt_object *ggrt_list_to_map(ggrt_context *run, ggrt_value list, ggrt_place at);

GGRT_END_C

#endif
