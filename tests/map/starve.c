/* Makes a map while each allocation in turn fails, and after being cancelled at each allocation.
 * Either way the context must stay usable, and then give the same map.
 *
 *     cc -DGG_NO_MAIN -DGRAMMAR=any_grammar -DMAP=any_map any.c starve.c -lggrt
 *     ./a.out GRAPH_JSON [METHOD] */
#include <ggrt_map.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ggrt_grammar GRAMMAR;
const ggrt_map *MAP(ggrt_context *run);

typedef struct Allocator {
    ggrt_context *to_cancel; /* or NULL, to fail */
    long left, held;
} Allocator;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    puts(otherwise);
    exit(1);
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    Allocator *allocator = user;
    if (new_size && allocator->left-- == 0) {
        if (!allocator->to_cancel) return NULL;
        ggrt_cancel(allocator->to_cancel);
    }
    allocator->held += (long)new_size - (long)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static uint64_t digest(const ggrt_map *map) {
    uint64_t sum = map->object_count;
    for (int32_t i = 0; i < map->width * map->height; i++) sum = sum * 1000003 + map->tiles[i];
    return sum;
}

int main(int argc, char **argv) {
    uint64_t expected = 0;
    long turn = 0;
    for (bool was_hit = true; was_hit; turn++) {
        Allocator allocator = {NULL, -1, 0};
        const ggrt_options options = {reallocate, &allocator, 0, 0};
        ggrt_context *run = ggrt_new(&GRAMMAR, &options);
        require(!MAP(run) && ggrt_map_status(run) == GGRT_BAD_INPUT, "a map of no graph");
        require(!ggrt_read_input(run, argv[1], strlen(argv[1])), ggrt_error(run));
        if (argc > 2) ggrt_set_string(run, "method", argv[2]);
        require(!ggrt_keep_evidence(run, true) && !ggrt_generate(run, 1), ggrt_error(run));
        allocator.left = turn / 2;
        allocator.to_cancel = turn % 2 ? run : NULL;
        const ggrt_map *map = MAP(run);
        was_hit = allocator.left < 0;
        if (was_hit && (!map || turn % 2 == 0))
            require(!map && ggrt_map_status(run) == (turn % 2 ? GGRT_CANCELLED : GGRT_NO_MEMORY),
                    "the wrong status");
        allocator.left = -1;
        map = MAP(run);
        require(map != NULL, ggrt_error(run));
        if (!turn) expected = digest(map);
        require(digest(map) == expected, "another map");
        const long held = allocator.held;
        require(MAP(run) && allocator.held == held, "the same map took more memory");
        ggrt_free(run);
        require(allocator.held == 0, "a leak");
    }
    printf("%ld\n", turn / 2);
    return 0;
}
