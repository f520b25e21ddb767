/* The structures under an index of sites, each against a plain array. */
#include "core/engine/sums.h"
#include "value_fixture.h"

VALUE_SUITE(indexes);

static void check_members(const ggrt_set *set, const bool *members, uint32_t room) {
    uint32_t k = 0, previous = 0;
    for (uint32_t slot = 1; slot < room; slot++) {
        if (!members[slot]) continue;
        if (ggrt_set_kth(set, k) != slot || ggrt_set_after(set, previous, k) != slot)
            cr_assert_fail("member %u of %u is not %u", k, set->count, slot);
        previous = slot;
        k++;
    }
    cr_assert_eq(set->count, k);
}

/* Grows through every number of levels up to five, with some stretches full and some sparse. */
static void exercise_set(bool allow_pdep) {
    enum { LAST_ROOM = 64 << 17 };
    bool *members = calloc(LAST_ROOM, sizeof *members);
    ggrt_stream draws = {1};
    ggrt_set set = {0};
    for (uint32_t room = 64; room <= LAST_ROOM; room = room < 4096 ? 2 * room + 64 : 4 * room) {
        cr_assert(ggrt_set_resize(run, &set, room));
        ggrt_set_recount(&set);
        set.has_pdep &= allow_pdep;
        const uint32_t full_from = room > 40000 ? room - 40000 : room / 2;
        for (uint32_t slot = full_from; slot < room; slot++)
            ggrt_set_put(&set, slot, members[slot] = true);
        check_members(&set, members, room);
        for (int i = 0; i < 5000; i++) {
            const uint32_t slot = 1 + (uint32_t)ggrt_below(&draws, room - 1);
            ggrt_set_put(&set, slot, members[slot] = ggrt_below(&draws, 2));
        }
        check_members(&set, members, room);
    }
    cr_assert_eq(set.levels, 5);
    GGRT_RELEASE(run, set.bits);
    GGRT_RELEASE(run, set.tree);
    free(members);
}

Test(indexes, a_set_finds_its_kth_member) {
    exercise_set(true);
}

Test(indexes, and_so_it_does_without_pdep) {
    exercise_set(false);
}

static void check_sums(const ggrt_sums *sums, const ggrt_offer *leaves, uint32_t count,
                       ggrt_stream *draws) {
    ggrt_offer total = {GGRT_NO_RANK, 0};
    for (uint32_t i = 0; i < count; i++) ggrt_add_offer(&total, leaves[i]);
    cr_assert(ggrt_sums_total(sums).rank == total.rank &&
              ggrt_sums_total(sums).ticks == total.ticks);
    if (!total.ticks || total.ticks == GGRT_TOO_MANY_TICKS) return;
    uint64_t expected = ggrt_below(draws, total.ticks), tick = expected;
    uint32_t leaf = 0;
    for (; leaves[leaf].rank != total.rank || expected >= leaves[leaf].ticks; leaf++)
        if (leaves[leaf].rank == total.rank) expected -= leaves[leaf].ticks;
    cr_assert(ggrt_sums_find(sums, &tick) == leaf && tick == expected);
}

static void exercise_sums(bool ranked) {
    static const uint64_t sizes[] = {0, 0, 1, 3, GGRT_TICKS_IN_ONE, (uint64_t)1 << 50};
    static ggrt_offer leaves[1000];
    ggrt_stream draws = {2};
    ggrt_sums sums = {0};
    ggrt_sums_clear(&sums, ranked);
    for (uint32_t count = 1; count <= 1000; count = 3 * count + 1) {
        cr_assert(ggrt_sums_resize(run, &sums, count));
        ggrt_sums_recount(&sums);
        for (int i = 0; i < 400; i++) {
            const uint32_t leaf = (uint32_t)ggrt_below(&draws, count), other = count - 1 - leaf;
            const ggrt_rank rank = ggrt_rank_of(ranked ? (double)ggrt_below(&draws, 4) - 2 : 0);
            /* Two leaves that would wrap a sum, and then ordinary ones in their places. */
            for (int pass = i % 8 != 0; pass < 2; pass++) {
                const uint64_t ticks = pass ? sizes[ggrt_below(&draws, 6)] : GGRT_TOO_MANY_TICKS;
                leaves[leaf] = leaves[other] = (ggrt_offer){ticks ? rank : GGRT_NO_RANK, ticks};
                ggrt_sums_set(&sums, leaf, leaves[leaf]);
                ggrt_sums_set(&sums, other, leaves[other]);
                check_sums(&sums, leaves, count, &draws);
            }
        }
    }
    ggrt_sums_free(run, &sums);
}

Test(indexes, sums_find_the_leaf_that_holds_a_tick) {
    exercise_sums(false);
}

Test(indexes, ranked_sums_hold_only_the_highest_rank) {
    exercise_sums(true);
}

Test(indexes, ranks_are_ordered_as_their_priorities) {
    const double priorities[] = {-DBL_MAX, -1e19, -2, -1, 0, 1, 2, 1e19, DBL_MAX};
    ggrt_rank below = GGRT_NO_RANK;
    for (size_t i = 0; i < sizeof priorities / sizeof *priorities; i++) {
        cr_assert_gt(ggrt_rank_of(priorities[i]), below);
        below = ggrt_rank_of(priorities[i]);
    }
    cr_assert_lt(below, GGRT_FAULTY_RANK);
    cr_assert_eq(ggrt_rank_of(-0.0), GGRT_USUAL_RANK);
}

Test(indexes, sites_are_sorted_slot_by_slot_above_their_base) {
    enum { COUNT = 343, STRIDE = 100 };
    const uint32_t beneath[] = {9, 9};
    ggrt_list_site(run, beneath, 2);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t number = i * STRIDE % COUNT,
                       site[] = {number / 49, number / 7 % 7, number % 7};
        ggrt_list_site(run, site, 3);
    }
    ggrt_sort_sites(run, 2, 3);
    cr_assert_arr_eq(run->sites.slots, beneath, sizeof beneath);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t *site = run->sites.slots + 2 + 3 * i;
        cr_assert_eq(site[0] * 49 + site[1] * 7 + site[2], i);
    }
    GGRT_RELEASE(run, run->sites.slots);
}

Test(indexes, equal_values_have_one_key) {
    const ggrt_value same[][2] = {{ggrt_number(0), json("{\"a\":[1,\"x\"],\"b\":null}")},
                                  {ggrt_number(-0.0), json("{\"b\":null,\"a\":[1.0,\"x\"]}")}};
    const ggrt_value other[] = {ggrt_number(0), json("{\"a\":[1,\"y\"],\"b\":null}")};
    cr_assert_eq(ggrt_key_of(same[0], 2), ggrt_key_of(same[1], 2));
    cr_assert_neq(ggrt_key_of(same[0], 2), ggrt_key_of(other, 2));
}
