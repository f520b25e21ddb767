/* A save's graph gives the map that it gave when it was generated, in a fresh context and a used
 * one, and whichever allocation fails first. A context of no grammar is refused. */
#include <ggrt_map.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ggrt_grammar GRAMMAR;
const ggrt_map *MAP(ggrt_context *run);

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    puts(otherwise);
    exit(1);
}

static void *fail_once(void *allocations_left, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size) return (*(long *)allocations_left)-- ? realloc(block, new_size) : NULL;
    free(block);
    return NULL;
}

static void require_same(const ggrt_map *map, const ggrt_map *first) {
    require(map && map->width == first->width && map->height == first->height &&
                map->object_count == first->object_count &&
                memcmp(map->tiles, first->tiles,
                       (size_t)map->width * (size_t)map->height * sizeof *map->tiles) == 0,
            "another map");
}

int main(void) {
    ggrt_context *run = ggrt_new(&GRAMMAR, NULL), *used = ggrt_new(&GRAMMAR, NULL);
    ggrt_context *bare = ggrt_new(NULL, NULL);
    require(!ggrt_generate(run, 1) && !ggrt_generate(used, 2) && MAP(used), "no level");
    size_t size;
    const void *save = ggrt_save(run, &size);
    const ggrt_map *first = MAP(run);
    require(first && !ggrt_load(used, save, size) && !ggrt_load(bare, save, size), "no load");
    require_same(MAP(used), first);
    require(!MAP(bare) && ggrt_map_status(bare) == GGRT_BAD_INPUT, "a map with no grammar");
    require(!ggrt_generate(used, 1), ggrt_error(used));
    require_same(MAP(used), first);

    /* The engine's arrays come before the map's. */
    for (long turn = 0; turn < 30; turn++) {
        long left = -1;
        const ggrt_options options = {fail_once, &left, 0, 0};
        ggrt_context *fresh = ggrt_new(&GRAMMAR, &options);
        require(!ggrt_load(fresh, save, size), ggrt_error(fresh));
        left = turn;
        require(!MAP(fresh) && ggrt_map_status(fresh) == GGRT_NO_MEMORY, "the wrong status");
        require_same(MAP(fresh), first);
        ggrt_free(fresh);
    }
    printf("%u\n", (unsigned)first->object_count);
    ggrt_free(run);
    ggrt_free(used);
    ggrt_free(bare);
    return 0;
}
