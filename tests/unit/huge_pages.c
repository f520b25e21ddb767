/* The generated program's allocator. */
#include <criterion/criterion.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/system.h"

/* Whether one mapping holds the whole block, and is marked for huge pages. */
static bool is_advised(void *block) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    cr_assert_not_null(maps);
    const uintptr_t first = (uintptr_t)block, end = first + malloc_usable_size(block);
    bool holds = false, advised = false;
    for (char line[4096]; fgets(line, sizeof line, maps);) {
        char *rest;
        const uintmax_t start = strtoumax(line, &rest, 16);
        if (*rest == '-') holds = start <= first && end <= strtoumax(rest + 1, NULL, 16);
        if (holds && strstr(line, "VmFlags:") == line) advised = strstr(line, " hg") != NULL;
    }
    fclose(maps);
    return advised;
}

Test(huge_pages, cover_a_large_block_as_it_grows) {
    if (access("/sys/kernel/mm/transparent_hugepage", F_OK) != 0) cr_skip_test("no huge pages");
    size_t size = 1 << 20;
    char *block = ggrt_system_reallocate(NULL, NULL, 0, size);
    block[0] = 'x';
    cr_expect_not(is_advised(block));
    /* Sizes that end at, and just short of, a page's end. */
    for (size_t step = 0; step < 5; step++) {
        const size_t larger = ((4 + step) << 20) - 8 * step;
        block = ggrt_system_reallocate(NULL, block, size, larger);
        size = larger;
        cr_expect(is_advised(block), "%zu bytes", size);
        cr_expect_eq(block[0], 'x');
    }
    cr_expect_null(ggrt_system_reallocate(NULL, block, size, 0));
}
