/* Heaps, their collection, and running out of memory. */
#include "core/value/collect.h"
#include "ggrt/search.h"
#include "value_fixture.h"

VALUE_SUITE(heap);

static const char sample[] = "{\"k\":[1,\"two\",{\"k\":null}],\"z\":\"\\n\"}";

static void make_garbage(void) {
    ggrt_stream stream = {1};
    for (int i = 0; i < 2000; i++) {
        ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
        repeated('x', 1 + ggrt_below(&stream, i % 100 ? 100 : 100000));
        if (i % 3 == 0) ggrt_heap_rewind(&run->heap, mark);
    }
}

Test(heap, the_same_work_again_allocates_nothing) {
    make_garbage();
    size_t used = ggrt_heap_used(&run->heap), before = allocations;
    ggrt_heap_clear(&run->heap);
    cr_expect_eq(ggrt_heap_used(&run->heap), 0);
    make_garbage();
    cr_expect_eq(allocations, before);
    cr_expect_eq(ggrt_heap_used(&run->heap), used);
}

Test(heap, a_rewind_keeps_what_came_before_the_mark) {
    ggrt_heap_mark empty = ggrt_heap_here(&run->heap);
    ggrt_value kept = json(sample);
    size_t used = ggrt_heap_used(&run->heap);
    ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
    for (int i = 0; i < 2; i++) {
        make_garbage();
        ggrt_heap_rewind(&run->heap, mark);
        cr_expect_eq(ggrt_heap_used(&run->heap), used);
    }
    EXPECT_OUTCOME(kept, sample);
    ggrt_heap_rewind(&run->heap, empty);
    cr_expect_eq(ggrt_heap_used(&run->heap), 0);
}

Test(heap, growing_objects_do_not_pile_up_chunks) {
    for (size_t size = 1000; size <= 1000000; size += 3000) {
        repeated('x', size);
        ggrt_heap_clear(&run->heap);
    }
    cr_expect_lt(run->memory.used, 6000000);
}

Test(heap, most_of_the_budget_can_be_used_and_no_more) {
    run->memory.limit = 1000000;
    while (!ggrt_failed(run)) ggrt_range(run, ggrt_number(1), ggrt_number(10), 7);
    cr_expect_gt(ggrt_heap_used(&run->heap), 950000);
    cr_expect_leq(run->memory.used, 1000000);
    cr_expect_eq(run->problem.place, 7);
    EXPECT_OUTCOME(ggrt_none(), "limit: the run passed its memory limit of 1000000 bytes");
}

static void collect(ggrt_value *roots, size_t count) {
    ggrt_heap old = run->heap;
    run->heap = (ggrt_heap){0};
    for (size_t i = 0; i < count; i++) ggrt_move_value(run, &roots[i]);
    ggrt_heap_free(run, &old);
}

Test(heap, a_collection_keeps_sharing_and_leaves_fixed_values) {
    run->heap.flags = GGRT_FIXED;
    ggrt_value fixed = json("[\"fixed\"]");
    ggrt_heap fixed_heap = run->heap;
    run->heap = (ggrt_heap){0};

    ggrt_value shared = json(sample);
    ggrt_value roots[] = {shared, ggrt_list_of(run, (ggrt_value[]){shared, fixed}, 2, 1),
                          ggrt_keys(run, shared, 1), ggrt_number(3)};
    size_t live = ggrt_heap_used(&run->heap);
    make_garbage();
    collect(roots, 4);

    cr_expect_eq(ggrt_heap_used(&run->heap), live);
    EXPECT_OUTCOME(roots[0], sample);
    cr_expect_eq(ggrt_items(roots[1].as.object)[0].as.object, roots[0].as.object);
    cr_expect_eq(ggrt_items(roots[1].as.object)[1].as.object, fixed.as.object);
    EXPECT_OUTCOME(roots[2], "[\"k\",\"z\"]");
    EXPECT_OUTCOME(roots[3], "3");
    ggrt_heap_free(run, &fixed_heap);
}

/* Reads, joins, writes and collects values that need many chunks. */
static ggrt_value work(void) {
    ggrt_value roots[3];
    ggrt_json_reader reader = ggrt_json_open(run, sample, sizeof sample - 1);
    ggrt_json_read_all(&reader, &roots[0]);
    cr_assert_null(reader.error);
    for (int i = 0; i < 200; i++) ggrt_push(run, ggrt_str(run, roots[0], 1), 1);
    roots[1] = ggrt_pop_list(run, 0, 1);
    roots[2] = ggrt_upper(run, ggrt_str(run, ggrt_add(run, roots[1], roots[1], 1), 1), 1);
    collect(roots, 3);
    char text[20000];
    for (int i = 0; i < 3; i++) ggrt_describe(roots[i], text, sizeof text);
    return ggrt_len(run, roots[1], 1);
}

Test(heap, each_allocation_can_fail) {
    EXPECT_OUTCOME(work(), "200");
    size_t needed = allocations;
    cr_assert_gt(needed, 10);
    for (size_t failing = 1; failing <= needed; failing++) {
        close_run();
        open_run();
        refuse_from = failing;
        cr_expect_not_null(strstr(outcome(work()), "memory: out of memory"), "%zu", failing);
        refuse_from = 0;
        EXPECT_OUTCOME(work(), "200");
    }
}

/* Folds [old, a new record] onto a list, with 4 KB of garbage a step. */
static ggrt_value fold_with_garbage(ggrt_value old, int steps, int pinned_step,
                                    ggrt_value *pinned) {
    ggrt_value total = ggrt_list_of(run, &old, 1, 1);
    ggrt_fold fold = ggrt_begin_fold(run);
    for (int step = 0; step < steps && !ggrt_failed(run); step++) {
        repeated('x', 4000);
        const ggrt_value text = ggrt_str(run, ggrt_number(step), 1);
        if (step == pinned_step) {
            *pinned = text;
            run->pins++;
        }
        const ggrt_value more = ggrt_list_of(run, (ggrt_value[]){text, text}, 2, 1);
        total = ggrt_fold_on(run, &fold, ggrt_add(run, total, more, 1));
    }
    return total;
}

Test(heap, a_fold_keeps_its_total_and_what_a_memo_holds_and_frees_the_rest) {
    ggrt_value old = json(sample), pinned = ggrt_none();
    const ggrt_value total = fold_with_garbage(old, 1000, 500, &pinned);
    cr_expect_lt(run->memory.used, 2000000); /* of 20 MB that it made */
    cr_assert_eq(total.as.object->length, 2001);
    const ggrt_value *items = ggrt_items(total.as.object);
    cr_expect_eq(items[0].as.object, old.as.object);
    cr_expect_eq(items[201].as.object, items[202].as.object);
    EXPECT_OUTCOME(old, sample);
    EXPECT_OUTCOME(items[201], "\"100\"");
    EXPECT_OUTCOME(items[2000], "\"999\"");
    EXPECT_OUTCOME(pinned, "\"500\"");
}

Test(heap, each_allocation_of_a_fold_can_fail) {
    fold_with_garbage(ggrt_number(1), 200, -1, NULL);
    const size_t needed = allocations;
    for (size_t failing = 1; failing <= needed; failing++) {
        close_run();
        open_run();
        refuse_from = failing;
        const ggrt_value total = fold_with_garbage(ggrt_number(1), 200, -1, NULL);
        cr_expect_not_null(strstr(outcome(total), "memory: out of memory"), "%zu", failing);
    }
}
