/* Clauses that keep a rule from ever firing. */
#include <ctype.h>
#include <float.h>

#include "lint/linter.h"
#include "plan/planner.h"

/* Each is held against each before it. */
enum { MOST_TESTS = 64 };

/* How a value may stand to a constant. */
enum { BELOW = 1, SAME = 2, ABOVE = 4, UNLIKE = 8, ANY_ORDER = BELOW | SAME | ABOVE };

/* A comparison of one field of a label with a constant. */
typedef struct Test {
    const Expr *field; /* NULL if the condition is no such test */
    unsigned allows;
    ggrt_value constant;
} Test;

static bool is_label_field(const Expr *expr) {
    return expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_LABEL;
}

static unsigned orders_of(const Expr *comparison, bool is_mirrored) {
    const unsigned less = is_mirrored ? ABOVE : BELOW, greater = is_mirrored ? BELOW : ABOVE;
    if (comparison->kind == EXPR_EQUAL) return SAME;
    if (comparison->kind != EXPR_BUILTIN) return 0;
    switch (comparison->builtin) {
    case BUILTIN_LESS: return less;
    case BUILTIN_AT_MOST: return less | SAME;
    case BUILTIN_GREATER: return greater;
    case BUILTIN_AT_LEAST: return greater | SAME;
    default: return 0;
    }
}

static Test test_of(const Expr *condition) {
    if (is_label_field(condition)) return (Test){condition, SAME, {.kind = GGRT_TRUE}};
    if (condition->kind == EXPR_NOT) {
        Test test = test_of(condition->operands.items[0]);
        test.allows ^= ANY_ORDER | UNLIKE;
        return test;
    }
    for (size_t side = 0; side < 2 && orders_of(condition, side); side++) {
        const Expr *field = condition->operands.items[side],
                   *other = condition->operands.items[1 - side];
        if (is_label_field(field) && other->kind == EXPR_CONSTANT &&
            (condition->kind == EXPR_EQUAL || other->value.kind == GGRT_NUMBER))
            return (Test){field, orders_of(condition, side), other->value};
    }
    return (Test){0};
}

static bool passes(Test test, ggrt_value value) {
    if (ggrt_equal(value, test.constant)) return test.allows & SAME;
    if (value.kind != GGRT_NUMBER || test.constant.kind != GGRT_NUMBER) return test.allows & UNLIKE;
    return test.allows & (value.as.number < test.constant.as.number ? BELOW : ABOVE);
}

/* If any value passes both, then so does one of the constants, or one beside or between them. */
static bool exclude_each_other(Test a, Test b) {
    if (a.field->operands.items[0]->elements.items[0] !=
            b.field->operands.items[0]->elements.items[0] ||
        !ggrt_equal(a.field->value, b.field->value))
        return false;
    const bool are_numbers = a.constant.kind == GGRT_NUMBER && b.constant.kind == GGRT_NUMBER;
    const ggrt_value values[] = {
        a.constant, b.constant, ggrt_number(-DBL_MAX), ggrt_number(DBL_MAX),
        ggrt_number(are_numbers ? a.constant.as.number / 2 + b.constant.as.number / 2 : 0)};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (passes(a, values[i]) && passes(b, values[i])) return false;
    return true;
}

/* A constant that has a name is a switch, which its author has set on purpose. */
static bool is_spelled_out(const Expr *expr) {
    if (!expr || expr->kind != EXPR_CONSTANT) return false;
    const char *text = expr->span.source->text + expr->span.begin;
    const size_t length = expr->span.end - expr->span.begin;
    if (length == strlen("false") && !strncmp(text, "false", length)) return true;
    for (size_t i = 0; i < length; i++)
        if (isalpha((unsigned char)text[i])) return false;
    return true;
}

static Death death_by_wheres(Linter *linter, const Rule *rule) {
    Exprs conjuncts = {0};
    VEC(Test) tests = {0};
    VEC_EACH (where, rule->left.wheres) add_conjuncts(linter->arena, &conjuncts, *where);
    VEC_EACH (each, conjuncts) {
        const Span span = (*each)->span;
        if (is_spelled_out(*each) && (*each)->value.kind == GGRT_FALSE)
            return (Death){.span = span, .reason = "this is never true"};
        const Test test = test_of(*each);
        if (!test.field || tests.count == MOST_TESTS) continue;
        const Query *known = known_of(linter->analysis, test.field);
        if (known && known->kind == QUERY_EQUAL && !passes(test, known->value))
            return (Death){.span = span, .reason = "this contradicts its pattern"};
        VEC_EACH (earlier, tests)
            if (exclude_each_other(*earlier, test))
                return (Death){.span = span, .reason = "this contradicts an earlier condition"};
        VEC_PUSH(linter->arena, tests, test);
    }
    return (Death){0};
}

/* -1 unless it is a constant number. */
static double number_of(const Expr *expr) {
    return expr && expr->kind == EXPR_CONSTANT && expr->value.kind == GGRT_NUMBER
               ? expr->value.as.number
               : -1;
}

static bool is_written_zero(const Expr *expr) {
    return is_spelled_out(expr) && number_of(expr) == 0;
}

static bool all_are_delayed(const Stage *stage) {
    VEC_EACH (rule, stage->rules)
        if (number_of((*rule)->delay) <= 0) return false;
    return true;
}

static Death held_back(const Expr *clause, const char *reason) {
    return (Death){.span = clause->span, .reason = reason, .may_have_sites = true};
}

Death death_by_clauses(Linter *linter, const Stage *stage, const Rule *rule) {
    const bool is_weighed = stage->mode == STAGE_RANDOM;
    const double steps = number_of(stage->limit), delay = number_of(rule->delay);
    if (is_written_zero(stage->limit)) return held_back(stage->limit, "its stage's limit is 0");
    if (is_written_zero(rule->limit)) return held_back(rule->limit, "its limit is 0");
    if (is_weighed && is_written_zero(rule->weight))
        return held_back(rule->weight, "its weight is 0");
    if (is_weighed && is_written_zero(rule->share)) return held_back(rule->share, "its share is 0");
    if (steps > 0 && delay >= steps)
        return held_back(rule->delay, "its stage is at its limit before the delay is over");
    if (delay > 0 && all_are_delayed(stage))
        return held_back(rule->delay, "every rule of its stage is delayed, so it makes no step");
    return death_by_wheres(linter, rule);
}
