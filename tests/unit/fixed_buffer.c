/* The allocator of ggrt_new_in_buffer. */
#include <criterion/criterion.h>

#include "ggrt/context.h"

enum { BUFFER_SIZE = 1 << 18, BLOCKS = 40 };

static char buffer[BUFFER_SIZE];

static char *resize(const ggrt_context *run, char *block, size_t old_size, size_t new_size) {
    return run->memory.reallocate(run->memory.user, block, old_size, new_size);
}

static size_t largest_block(const ggrt_context *run) {
    size_t size = BUFFER_SIZE;
    char *block;
    while (!(block = resize(run, NULL, 0, size))) size--;
    resize(run, block, size, 0);
    return size;
}

Test(fixed_buffer, blocks_keep_their_bytes_and_all_room_comes_back) {
    ggrt_context *run = ggrt_new_in_buffer(NULL, buffer + 3, BUFFER_SIZE - 3);
    const size_t room = largest_block(run);
    char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0}, refusals = 0, damaged = 0;
    ggrt_stream stream = {1};
    for (int turn = 0; turn < 5000; turn++) {
        const size_t i = ggrt_below(&stream, BLOCKS);
        const size_t size = blocks[i] && turn % 4 == 0
                                ? 0
                                : 1 + ggrt_below(&stream, turn % 3 ? 100 : BUFFER_SIZE / 5);
        char *block = resize(run, blocks[i], sizes[i], size);
        if (size && !block) {
            refusals++;
            continue;
        }
        for (size_t at = 0; at < size && at < sizes[i]; at++) damaged += block[at] != (char)i;
        damaged += (uintptr_t)block % 16 != 0;
        if (size) memset(block, (char)i, size);
        blocks[i] = block;
        sizes[i] = size;
    }
    for (size_t i = 0; i < BLOCKS; i++)
        if (blocks[i]) resize(run, blocks[i], sizes[i], 0);
    cr_expect_eq(damaged, 0);
    cr_expect_gt(refusals, 0);
    cr_expect_eq(largest_block(run), room);
}

Test(fixed_buffer, a_block_grows_into_the_gaps_on_both_sides) {
    ggrt_context *run = ggrt_new_in_buffer(NULL, buffer, BUFFER_SIZE);
    const size_t room = largest_block(run);
    char *before = resize(run, NULL, 0, room / 2), *block = resize(run, NULL, 0, 6);
    memcpy(block, "bytes", 6);
    resize(run, before, room / 2, 0);
    cr_expect_str_eq(resize(run, block, 6, room), "bytes");
}

Test(fixed_buffer, too_small_a_buffer_gives_no_context) {
    for (size_t size = 0; size < sizeof(ggrt_context); size++)
        cr_assert_null(ggrt_new_in_buffer(NULL, buffer + size % 16, size));
    cr_expect_null(ggrt_new_in_buffer(NULL, NULL, BUFFER_SIZE));
}
