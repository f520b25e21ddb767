/* The small tools of plan.h. */
#include "map/plan.h"

int32_t ggrt_whole_root(uint64_t number) {
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << 30; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= number) root += bit;
    return (int32_t)root;
}

bool ggrt_sort_keyed(ggrt_map_draft *draft, ggrt_keyed *items, uint32_t count) {
    ggrt_keyed *merged = GGRT_MAP_TAKE(draft, ggrt_keyed, count);
    if (!merged) return false;
    for (uint32_t span = 1; span < count; span *= 2) {
        for (uint32_t start = 0; start < count; start += 2 * span) {
            const uint32_t middle = count - start > span ? start + span : count;
            const uint32_t stop = count - middle > span ? middle + span : count;
            for (uint32_t i = start, a = start, b = middle; i < stop; i++)
                merged[i] =
                    items[b == stop || (a < middle && items[a].key <= items[b].key) ? a++ : b++];
        }
        memcpy(items, merged, count * sizeof *items);
    }
    draft->blocks_taken--;
    return true;
}
