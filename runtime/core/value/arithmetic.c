/* The operators and functions on numbers. */
#include "core/value/exact.h"
#include "core/value/object.h"
#include "ggrt/operations.h"

void ggrt_refuse_condition(ggrt_context *run, ggrt_value x, ggrt_place at) {
    ggrt_refuse(run, at, "a condition must be true, false or none, not $1", x);
}

void ggrt_refuse_negation(ggrt_context *run, ggrt_value x, ggrt_place at) {
    ggrt_refuse(run, at, "cannot negate $1", x);
}

static const char *arithmetic_cause(char sign, ggrt_value x, ggrt_value y) {
    bool numbers = ggrt_are_numbers(x, y);
    switch (sign) {
    case '+': return numbers ? "the result is not finite: $1 + $2" : "cannot add $1 and $2";
    case '-': return numbers ? "the result is not finite: $1 - $2" : "cannot subtract $2 from $1";
    case '*': return numbers ? "the result is not finite: $1 * $2" : "cannot multiply $1 by $2";
    case '/':
        if (!numbers) return "cannot divide $1 by $2";
        return y.as.number == 0 ? "division by zero: $1 / $2" : "the result is not finite: $1 / $2";
    default: return numbers ? "division by zero: $1 % $2" : "cannot take $1 modulo $2";
    }
}

void ggrt_refuse_arithmetic(ggrt_context *run, char sign, ggrt_value x, ggrt_value y,
                            ggrt_place at) {
    ggrt_fault(run, at, arithmetic_cause(sign, x, y), x, y);
}

ggrt_value ggrt_join(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (x.kind != y.kind || (x.kind != GGRT_STRING && x.kind != GGRT_LIST)) {
        ggrt_refuse_arithmetic(run, '+', x, y, at);
        return ggrt_none();
    }
    if (!x.as.object->length) return y;
    if (!y.as.object->length) return x;
    return x.kind == GGRT_STRING ? ggrt_join_strings(run, x, y, at)
                                 : ggrt_join_lists(run, x, y, at);
}

ggrt_value ggrt_modulo(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    if (!ggrt_are_numbers(x, y) || y.as.number == 0) {
        ggrt_refuse_arithmetic(run, '%', x, y, at);
        return ggrt_number(0);
    }
    int64_t dividend, divisor;
    double rest = ggrt_as_whole(x, &dividend) && ggrt_as_whole(y, &divisor)
                      ? (double)(dividend % divisor)
                      : ggrt_exact_fmod(x.as.number, y.as.number);
    return ggrt_number(rest != 0 && (rest < 0) != (y.as.number < 0) ? rest + y.as.number : rest);
}

ggrt_value ggrt_abs(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_NUMBER) return ggrt_refuse(run, at, "`abs` needs a number, not $1", x);
    return ggrt_number(x.as.number < 0 ? -x.as.number : x.as.number);
}

ggrt_value ggrt_floor(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_NUMBER) return ggrt_refuse(run, at, "`floor` needs a number, not $1", x);
    return ggrt_number(ggrt_exact_floor(x.as.number));
}

ggrt_value ggrt_ceil(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_NUMBER) return ggrt_refuse(run, at, "`ceil` needs a number, not $1", x);
    return ggrt_number(-ggrt_exact_floor(-x.as.number));
}

ggrt_value ggrt_round(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_NUMBER) return ggrt_refuse(run, at, "`round` needs a number, not $1", x);
    double below = ggrt_exact_floor(x.as.number);
    return ggrt_number(x.as.number - below >= 0.5 ? below + 1 : below);
}

ggrt_value ggrt_sqrt(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_NUMBER || x.as.number < 0)
        return ggrt_refuse(run, at, "`sqrt` needs a number that is not negative, not $1", x);
    return ggrt_number(ggrt_exact_sqrt(x.as.number));
}

ggrt_value ggrt_pow(ggrt_context *run, ggrt_value x, ggrt_value exponent, ggrt_place at) {
    if (!ggrt_are_numbers(x, exponent) ||
        ggrt_exact_floor(exponent.as.number) != exponent.as.number)
        return ggrt_fault(run, at, "`pow` needs a number and a whole exponent, not $1 and $2", x,
                          exponent);
    bool inverse = exponent.as.number < 0;
    double times = inverse ? -exponent.as.number : exponent.as.number;
    if (times > (double)GGRT_MAX_EXPONENT)
        return ggrt_raise(run, GGRT_LIMIT, at,
                          "the exponent of pow($1, $2) passes the limit of 10^4", x, exponent);
    double power = 1;
    for (int i = (int)times; i > 0; i--) power = ggrt_rounded(power * x.as.number);
    if (ggrt_is_finite(power) && !(inverse && power == 0)) {
        double result = inverse ? 1 / power : power;
        if (ggrt_is_finite(result)) return ggrt_number(result);
    }
    return ggrt_fault(run, at, "the result is not finite: pow($1, $2)", x, exponent);
}

ggrt_value ggrt_min(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    return ggrt_greater(run, x, y, at) ? y : x;
}

ggrt_value ggrt_max(ggrt_context *run, ggrt_value x, ggrt_value y, ggrt_place at) {
    return ggrt_less(run, x, y, at) ? y : x;
}

static ggrt_value extreme_of(ggrt_context *run, ggrt_value list, bool least, ggrt_place at) {
    if (list.kind != GGRT_LIST || !list.as.object->length)
        return ggrt_refuse(run, at,
                           least ? "`min` needs two values or a list that is not empty, not $1"
                                 : "`max` needs two values or a list that is not empty, not $1",
                           list);
    const ggrt_value *items = ggrt_items(list.as.object);
    ggrt_value best = items[0];
    for (uint32_t i = 1; i < list.as.object->length && !ggrt_failed(run); i++)
        best = least ? ggrt_min(run, best, items[i], at) : ggrt_max(run, best, items[i], at);
    return best;
}

ggrt_value ggrt_min_of(ggrt_context *run, ggrt_value list, ggrt_place at) {
    return extreme_of(run, list, true, at);
}

ggrt_value ggrt_max_of(ggrt_context *run, ggrt_value list, ggrt_place at) {
    return extreme_of(run, list, false, at);
}

ggrt_value ggrt_sum(ggrt_context *run, ggrt_value list, ggrt_place at) {
    if (list.kind != GGRT_LIST) return ggrt_refuse(run, at, "`sum` needs a list, not $1", list);
    double total = 0;
    for (uint32_t i = 0; i < list.as.object->length; i++) {
        ggrt_value item = ggrt_items(list.as.object)[i];
        if (item.kind != GGRT_NUMBER)
            return ggrt_fault(run, at, "`sum` needs numbers, but $1 holds $2", list, item);
        total += item.as.number;
    }
    if (ggrt_is_finite(total)) return ggrt_number(total);
    return ggrt_refuse(run, at, "the result is not finite: sum($1)", list);
}
