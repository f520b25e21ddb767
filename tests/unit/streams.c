/* Random streams, and the functions that draw from them. */
#include "value_fixture.h"

VALUE_SUITE(streams);

Test(streams, are_splitmix64_from_xxh64) {
    cr_expect_eq(ggrt_stream_for("", 0, 0).state, 0xef46db3751d8e999U);
    cr_expect_eq(ggrt_stream_for("a", 1, 0).state, 0xd24ec4f1a98c6e5bU);
    cr_expect_neq(ggrt_stream_for("a", 1, 1).state, 0xd24ec4f1a98c6e5bU);
    ggrt_stream stream = {0};
    cr_expect_eq(ggrt_next(&stream), 0xe220a8397b1dcdafU);
    cr_expect_eq(ggrt_next(&stream), 0x6e789e6aa1b965f4U);
}

Test(streams, below_draws_again_under_the_remainder) {
    const uint64_t bound = ((uint64_t)1 << 63) + 1, remainder = ((uint64_t)1 << 63) - 1;
    ggrt_stream stream = {5}, plain = {5};
    for (int i = 0; i < 100; i++) {
        uint64_t drawn = ggrt_next(&plain);
        while (drawn * bound < remainder) drawn = ggrt_next(&plain);
        REQUIRE(ggrt_below(&stream, bound) == ggrt_multiply_high(drawn, bound), "draw %d", i);
    }
}

Test(streams, each_function_draws_once_as_the_language_says) {
    ggrt_value list = json("[0,1,2]"), odds = json("{\"z\":5,\"never\":0,\"a\":3}");
    ggrt_stream plain = run->draws;
    for (int i = 0; i < 100; i++) {
        REQUIRE(ggrt_rand(run, 1).as.number == (double)(ggrt_next(&plain) >> 11) * 0x1p-53, "rand");
        REQUIRE(
            ggrt_roll(run, ggrt_number(-0x1p53), ggrt_number(0x1p53), 1).as.number ==
                (double)((int64_t)ggrt_below(&plain, ((uint64_t)1 << 54) + 1) - ((int64_t)1 << 53)),
            "roll");
        ggrt_roll(run, ggrt_number(7), ggrt_number(7), 1);
        ggrt_next(&plain);
        REQUIRE(ggrt_pick(run, list, 1).as.number == (double)ggrt_below(&plain, 3), "pick");
        REQUIRE(*ggrt_text(ggrt_weighted(run, odds, 1), NULL) ==
                    (ggrt_below(&plain, 8 << 24) < 3 << 24 ? 'a' : 'z'),
                "weighted");
    }
}

Test(streams, keyed_switches_to_the_stream_of_its_key) {
    run->seed = 42;
    run->draws.state = 1;
    cr_expect_eq(ggrt_enter_keyed(run, json("7"), 1).state, 1);
    cr_expect_eq(run->draws.state, ggrt_stream_for("key/7", 5, 42).state);
    ggrt_enter_keyed(run, json("\"door\""), 1);
    cr_expect_eq(run->draws.state, ggrt_stream_for("key/door", 8, 42).state);
    ggrt_enter_keyed(run, ggrt_none(), 1);
    EXPECT_OUTCOME(ggrt_none(), "fault: the key of `keyed` is none");
}

Test(streams, ticks_round_up_and_saturate) {
    cr_expect_eq(ggrt_ticks(0), 0);
    cr_expect_eq(ggrt_ticks(5e-324), 1);
    cr_expect_eq(ggrt_ticks(1.5), 3 << 23);
    cr_expect_eq(ggrt_ticks(1e308), GGRT_TOO_MANY_TICKS);
    cr_expect_eq(ggrt_add_ticks(GGRT_TOO_MANY_TICKS, GGRT_TOO_MANY_TICKS), GGRT_TOO_MANY_TICKS);
    cr_expect_eq(ggrt_multiply_ticks((uint64_t)1 << 32, (uint64_t)1 << 32), GGRT_TOO_MANY_TICKS);
}
