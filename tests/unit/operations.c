/* The operators and functions of the language. */
#include "core/value/object.h"
#include "value_fixture.h"

VALUE_SUITE(operations);

typedef ggrt_value Unary(ggrt_context *, ggrt_value, ggrt_place);
typedef ggrt_value Binary(ggrt_context *, ggrt_value, ggrt_value, ggrt_place);

#define AS_BINARY(test)                                                                            \
    static ggrt_value test(ggrt_context *context, ggrt_value x, ggrt_value y, ggrt_place at) {     \
        return ggrt_bool(ggrt_##test(context, x, y, at));                                          \
    }
AS_BINARY(less)
AS_BINARY(at_most)
AS_BINARY(greater)
AS_BINARY(at_least)
AS_BINARY(in)

static ggrt_value truth(ggrt_context *context, ggrt_value x, ggrt_place at) {
    return ggrt_bool(ggrt_truth(context, x, at));
}

static const struct {
    Unary *function;
    const char *x, *expected;
} unary[] = {
    {truth, "true", "true"},
    {truth, "none", "false"},
    {truth, "null", "fault: a condition must be true, false or none, not null"},
    {ggrt_negate, "0", "0"},
    {ggrt_negate, "2", "-2"},
    {ggrt_negate, "[]", "fault: cannot negate []"},
    {ggrt_abs, "-2.5", "2.5"},
    {ggrt_floor, "-1.5", "-2"},
    {ggrt_ceil, "1.2", "2"},
    {ggrt_ceil, "-1.2", "-1"},
    {ggrt_round, "2.5", "3"},
    {ggrt_round, "-2.5", "-2"},
    {ggrt_round, "0.49999999999999994", "0"},
    {ggrt_round, "4503599627370497", "4503599627370497"},
    {ggrt_round, "none", "fault: `round` needs a number, not none"},
    {ggrt_sqrt, "2", "1.4142135623730951"},
    {ggrt_sqrt, "-1", "fault: `sqrt` needs a number that is not negative, not -1"},
    {ggrt_min_of, "[3,1,2]", "1"},
    {ggrt_max_of, "[\"a\",\"é\",\"z\"]", "\"é\""},
    {ggrt_max_of, "[]", "fault: `max` needs two values or a list that is not empty, not []"},
    {ggrt_sum, "[0.1,0.2,0.3]", "0.6000000000000001"},
    {ggrt_sum, "[]", "0"},
    {ggrt_sum, "[1,true]", "fault: `sum` needs numbers, but [1,true] holds true"},
    {ggrt_sum, "[1e308,1e308,-1e308]",
     "fault: the result is not finite: sum([1e+308,1e+308,-1e+308])"},
    {ggrt_len, "\"é😀\"", "2"},
    {ggrt_len, "{\"a\":1}", "1"},
    {ggrt_num, "\"-1.5e1\"", "-15"},
    {ggrt_num, "\"1 \"", "fault: `num` needs a string that is a JSON number, not \"1 \""},
    {ggrt_num, "\"\"", "fault: `num` needs a string that is a JSON number, not \"\""},
    {ggrt_num, "1", "fault: `num` needs a string that is a JSON number, not 1"},
    {ggrt_num, "\"1e999\"", "fault: the result is not finite: num(\"1e999\")"},
    {ggrt_str, "\"s\"", "\"s\""},
    {ggrt_str, "[\"s\",1.0]", "\"[\\\"s\\\",1]\""},
    {ggrt_str, "none", "fault: cannot write none into a string"},
    {ggrt_upper, "\"`az{é\"", "\"`AZ{é\""},
    {ggrt_lower, "\"@AZ[É\"", "\"@az[É\""},
    {ggrt_keys, "{\"b\":1,\"a\":2,\"B\":3}", "[\"B\",\"a\",\"b\"]"},
    {ggrt_pick, "[7]", "7"},
    {ggrt_pick, "[]", "fault: an empty choice: pick([])"},
    {ggrt_weighted, "{\"a\":0,\"b\":1e-300,\"c\":0}", "\"b\""},
    {ggrt_weighted, "{\"a\":0}", "fault: an empty choice: weighted({\"a\":0})"},
    {ggrt_weighted, "{\"a\":-1}",
     "fault: the weight of \"a\" must be a number that is not negative, not -1"},
    {ggrt_weighted, "{\"a\":549755813888}",
     "fault: the weights total 2^63 ticks or more: weighted({\"a\":549755813888})"},
};

static const struct {
    Binary *function;
    const char *x, *y, *expected;
} binary[] = {
    {ggrt_add, "0.1", "0.2", "0.30000000000000004"},
    {ggrt_add, "\"a\"", "\"b\"", "\"ab\""},
    {ggrt_add, "[1]", "[[2]]", "[1,[2]]"},
    {ggrt_add, "[]", "[2]", "[2]"},
    {ggrt_add, "\"START\"", "1", "fault: cannot add \"START\" and 1"},
    {ggrt_add, "{}", "{}", "fault: cannot add {} and {}"},
    {ggrt_subtract, "7", "2", "5"},
    {ggrt_subtract, "7", "none", "fault: cannot subtract none from 7"},
    {ggrt_multiply, "1e200", "1e200", "fault: the result is not finite: 1e+200 * 1e+200"},
    {ggrt_divide, "7", "2", "3.5"},
    {ggrt_divide, "1", "0", "fault: division by zero: 1 / 0"},
    {ggrt_modulo, "-7", "3", "2"},
    {ggrt_modulo, "7", "-3", "-2"},
    {ggrt_modulo, "6", "-3", "0"},
    {ggrt_modulo, "-1e-20", "1", "1"},
    {ggrt_modulo, "0.3", "0.1", "0.09999999999999998"},
    {ggrt_modulo, "1", "0", "fault: division by zero: 1 % 0"},
    {ggrt_pow, "10", "23", "1e+23"},
    {ggrt_pow, "2", "-2", "0.25"},
    {ggrt_pow, "0", "0", "1"},
    {ggrt_pow, "-1", "10000", "1"},
    {ggrt_pow, "0", "-1", "fault: the result is not finite: pow(0, -1)"},
    {ggrt_pow, "4", "0.5", "fault: `pow` needs a number and a whole exponent, not 4 and 0.5"},
    {ggrt_pow, "1", "-10001", "limit: the exponent of pow(1, -10001) passes the limit of 10^4"},
    {ggrt_min, "\"b\"", "\"a\"", "\"a\""},
    {ggrt_max, "2", "1", "2"},
    {less, "\"B\"", "\"a\"", "true"},
    {less, "\"a\"", "\"a\\u0000\"", "true"},
    {less, "2", "2", "false"},
    {at_most, "2", "2", "true"},
    {greater, "\"10\"", "\"9\"", "false"},
    {at_least, "\"é\"", "\"z\"", "true"},
    {at_least, "1", "\"1\"",
     "fault: cannot compare 1 with \"1\": only two numbers or two strings have an order"},
    {in, "[1]", "[0,[1]]", "true"},
    {in, "\"a\"", "{\"a\":false}", "true"},
    {in, "1", "{\"1\":0}", "false"},
    {in, "\"a\"", "\"ab\"",
     "fault: cannot look for \"a\" in \"ab\": `in` needs a list or a record"},
    {ggrt_range, "-1", "1", "[-1,0,1]"},
    {ggrt_range, "3", "1", "[]"},
    {ggrt_range, "9007199254740992", "9007199254740992", "[9007199254740992]"},
    {ggrt_range, "0", "1000000", "limit: the range 0..1000000 passes the limit of 10^6 items"},
    {ggrt_range, "0", "1e16",
     "fault: `..` needs whole numbers from -2^53 to 2^53, not 0 and 10000000000000000"},
    {ggrt_subscript, "[5,6]", "1", "6"},
    {ggrt_subscript, "[5,6]", "2", "none"},
    {ggrt_subscript, "[5,6]", "-1", "none"},
    {ggrt_subscript, "[5,6]", "0.5", "none"},
    {ggrt_subscript, "\"text\"", "0", "none"},
    {ggrt_subscript, "{\"a\":1,\"ab\":2,\"b\":3}", "\"ab\"", "2"},
    {ggrt_subscript, "[5]", "true",
     "fault: cannot index [5] with true: an index is a number or a string"},
    {ggrt_extend, "{\"a\":1,\"c\":{\"x\":1}}", "{\"b\":2,\"c\":{}}", "{\"a\":1,\"b\":2,\"c\":{}}"},
    {ggrt_extend, "none", "none", "{}"},
    {ggrt_extend, "{}", "3", "fault: cannot spread 3: only a record has fields"},
    {ggrt_merge, "{\"a\":1,\"c\":{\"x\":1,\"y\":2},\"d\":{\"x\":1}}", "{\"a\":{},\"c\":{\"y\":3}}",
     "{\"a\":{},\"c\":{\"x\":1,\"y\":3},\"d\":{\"x\":1}}"},
    {ggrt_roll, "7", "7", "7"},
    {ggrt_roll, "2", "1", "fault: an empty choice: roll(2, 1)"},
    {ggrt_roll, "0.5", "1", "fault: `roll` needs whole numbers from -2^53 to 2^53, not 0.5 and 1"},
};

#define COUNT(array) (sizeof(array) / sizeof *(array))

Test(operations, give_the_results_of_the_language) {
    for (size_t i = 0; i < COUNT(unary); i++)
        EXPECT_OUTCOME(unary[i].function(run, json(unary[i].x), 1), unary[i].expected);
    for (size_t i = 0; i < COUNT(binary); i++)
        EXPECT_OUTCOME(binary[i].function(run, json(binary[i].x), json(binary[i].y), 1),
                       binary[i].expected);
}

static uint32_t true_depth(ggrt_value value) {
    if (value.kind < GGRT_LIST) return 0;
    const ggrt_object *object = value.as.object;
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < object->length; i++) {
        uint32_t depth = true_depth(value.kind == GGRT_LIST ? ggrt_items(object)[i]
                                                            : ggrt_fields(object)[i].value);
        if (depth > deepest) deepest = depth;
    }
    return deepest + 1;
}

static void require_sound(ggrt_value result, bool failed_before) {
    const char *text = "the earlier problem";
    if (failed_before) {
        REQUIRE(run->problem.place == 9, "%s was replaced", text);
        return;
    }
    REQUIRE(!ggrt_failed(run) || run->problem.place == 1, "%s has no place", outcome(result));
    text = outcome(result);
    REQUIRE(!strchr(text, '$'), "%s lacks an operand", text);
    REQUIRE(ggrt_depth(result) == true_depth(result), "the depth of %s", text);
    REQUIRE(ggrt_written(result) >= ggrt_json_size(result, SIZE_MAX), "the size of %s", text);
    REQUIRE(result.kind != GGRT_NUMBER || ggrt_is_finite(result.as.number), "%s", text);
}

Test(operations, are_sound_on_any_operands_and_keep_the_first_problem) {
    static const char *const texts[] = {"none",
                                        "null",
                                        "true",
                                        "0",
                                        "-12",
                                        "0.5",
                                        "1e308",
                                        "\"\"",
                                        "\"\\u0001\"",
                                        "[]",
                                        "[1,[\"a\"]]",
                                        "{}",
                                        "{\"a\":{\"b\":[]}}",
                                        "{\"a\":2}"};
    ggrt_value values[COUNT(texts)];
    for (size_t i = 0; i < COUNT(texts); i++) values[i] = json(texts[i]);
    for (int failed = 0; failed < 2; failed++) {
        if (failed) ggrt_negate(run, ggrt_none(), 9);
        for (size_t x = 0; x < COUNT(values); x++) {
            for (size_t i = 0; i < COUNT(unary); i++)
                require_sound(unary[i].function(run, values[x], 1), failed);
            for (size_t y = 0; y < COUNT(values); y++)
                for (size_t i = 0; i < COUNT(binary); i++)
                    require_sound(binary[i].function(run, values[x], values[y], 1), failed);
        }
    }
}

Test(operations, equality_is_deep_and_a_shape_may_have_fewer_fields) {
    ggrt_value value = json("{\"a\":[{\"x\":1,\"y\":2}],\"b\":0}");
    cr_expect(ggrt_equal(value, json("{\"b\":-0,\"a\":[{\"y\":2,\"x\":1}]}")));
    cr_expect_not(ggrt_equal(value, json("{\"a\":[{\"x\":1,\"y\":2}],\"c\":0}")));
    cr_expect(ggrt_like(value, json("{\"a\":[{\"y\":2}]}")));
    cr_expect_not(ggrt_like(value, json("{\"a\":[{\"y\":1}]}")));
    cr_expect_not(ggrt_like(value, json("{\"a\":[]}")));
    cr_expect_not(ggrt_like(json("[]"), json("{}")));
    cr_expect(ggrt_like(ggrt_none(), ggrt_none()));
}

static const ggrt_object *interned(const char *text) {
    ggrt_object *key = (ggrt_object *)ggrt_string(run, text, strlen(text)).as.object;
    key->flags |= GGRT_INTERNED;
    return key;
}

Test(operations, a_record_takes_overrides_and_removals) {
    const ggrt_field fields[] = {
        {interned("a"), ggrt_none()}, {interned("c"), json("3")}, {interned("d"), json("4")}};
    ggrt_value mixed =
        ggrt_record_with(run, json("{\"a\":[],\"b\":0,\"d\":0,\"e\":0}"), fields, 3, 1);
    EXPECT_OUTCOME(mixed, "{\"b\":0,\"c\":3,\"d\":4,\"e\":0}");
    cr_expect_eq(mixed.as.object->depth, 1);
    cr_expect_not(mixed.as.object->flags & GGRT_INTERNED);
    EXPECT_OUTCOME(ggrt_get(mixed, interned("b")), "0");

    ggrt_value pure = ggrt_record_with(run, ggrt_none(), fields, 3, 1);
    cr_expect(pure.as.object->flags & GGRT_INTERNED);
    EXPECT_OUTCOME(ggrt_get(pure, fields[2].key), "4");
    EXPECT_OUTCOME(ggrt_get(pure, fields[0].key), "none");
}

Test(operations, lists_leave_none_out_and_nest_on_the_stack) {
    const ggrt_value items[] = {json("1"), ggrt_none(), json("null")};
    EXPECT_OUTCOME(ggrt_list_of(run, items, 3, 1), "[1,null]");
    for (int i = 0; i < 3; i++) ggrt_push(run, items[i], 1);
    ggrt_push(run, ggrt_pop_list(run, 1, 1), 1);
    EXPECT_OUTCOME(ggrt_pop_list(run, 0, 1), "[1,[null]]");
    cr_expect_eq(ggrt_list_to_map(run, items[0], 1)->length, 0);
    EXPECT_OUTCOME(ggrt_none(), "fault: `collect` needs a list after `in`, not 1");
}

Test(operations, strings_are_interpolated_and_must_be_utf8) {
    const ggrt_value parts[] = {json("\"e\""), json("12"), json("{\"a\":true}")};
    size_t length;
    cr_expect_str_eq(ggrt_text(ggrt_interpolate(run, parts, 3, 1), &length), "e12{\"a\":true}");
    cr_expect_eq(length, 13);
    cr_expect_null(ggrt_text(parts[1], NULL));
    EXPECT_OUTCOME(ggrt_string(run, "ab\xff", 3), "fault: a string is not valid UTF-8 at byte 2");
}

Test(operations, long_operands_are_elided) {
    const char *text = outcome(ggrt_add(run, repeated('x', 1000), ggrt_number(1), 1));
    cr_expect_lt(strlen(text), 120);
    cr_expect_not_null(strstr(text, "xxx... and 1"));
}

Test(operations, depth_is_limited_to_256) {
    ggrt_value value = ggrt_number(0);
    for (int i = 0; i < 256; i++) value = ggrt_list_of(run, &value, 1, 1);
    cr_assert_eq(value.as.object->depth, 256);
    EXPECT_OUTCOME(ggrt_list_of(run, &value, 1, 1), "limit: a value passes the limit of depth 256");
}

Test(operations, size_is_limited_to_exactly_16_mib) {
    const char *too_large = "limit: a value passes the limit of 16 MiB written out";
    const size_t spare = sizeof "{\"k\":[\"\",0.5,\"\\n\"]}" - 1;
    for (size_t over = 0; over < 2; over++) {
        const ggrt_value items[] = {repeated('x', GGRT_MAX_WRITTEN - spare + over), json("0.5"),
                                    json("\"\\n\"")};
        const ggrt_field field = {interned("k"), ggrt_list_of(run, items, 3, 1)};
        cr_assert_not(ggrt_failed(run));
        ggrt_value record = ggrt_record_with(run, ggrt_none(), &field, 1, 1);
        if (over)
            EXPECT_OUTCOME(record, too_large);
        else
            cr_expect_eq(record.as.object->written, GGRT_MAX_WRITTEN);
    }
    EXPECT_OUTCOME(repeated(1, GGRT_MAX_WRITTEN / 6 + 1), too_large);

    ggrt_value shared = ggrt_number(0);
    int doublings = 0;
    for (; !ggrt_failed(run); doublings++)
        shared = ggrt_list_of(run, (ggrt_value[]){shared, shared}, 2, 1);
    cr_expect_eq(doublings, 23); /* n of them are written as 2^(n + 2) - 3 bytes */
    EXPECT_OUTCOME(shared, too_large);
    EXPECT_OUTCOME(ggrt_len(run, ggrt_range(run, json("1"), json("1e6"), 1), 1), "1000000");
}
