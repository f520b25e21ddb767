/* Times the maps of crypt.gg apart from their graphs. For each size given, it prints the rooms, the
 * seeds, the mean and the longest milliseconds, tiles a room, tiles a corridor, and all stairs. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <ggrt_map.h>

extern const ggrt_grammar crypt_grammar;
const ggrt_map *crypt_map(ggrt_context *run);

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int count_corridor_tiles(const ggrt_map *map) {
    int count = 0;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            count += ggrt_tile_at(map, x, y)->walkable && !ggrt_room_at(map, x, y);
    return count;
}

int main(int argc, char **argv) {
    ggrt_context *run = ggrt_new(&crypt_grammar, NULL);
    for (int i = 1; i < argc; i++) {
        const long rooms = strtol(argv[i], NULL, 10), seeds = 40000 / rooms;
        double total = 0, longest = 0, tiles = 0, corridor = 0, passages = 0, stairs = 0;
        if (ggrt_set_number(run, "rooms", (double)rooms)) return 1;
        for (long seed = 1; seed <= seeds; seed++) {
            if (ggrt_generate(run, (uint64_t)seed)) return 1;
            const double began = milliseconds();
            const ggrt_map *map = crypt_map(run);
            const double spent = milliseconds() - began;
            if (!map) return 1;
            total += spent;
            if (spent > longest) longest = spent;
            tiles += map->width * map->height;
            corridor += count_corridor_tiles(map);
            passages += map->passage_count;
            for (uint32_t p = 0; p < map->passage_count; p++) stairs += map->passages[p].pair != 0;
        }
        printf("%ld %ld %f %f %f %f %f\n", rooms, seeds, total / (double)seeds, longest,
               tiles / (double)(seeds * rooms), corridor / passages, stairs);
    }
    ggrt_free(run);
    return 0;
}
