/* The tile of a region that is the longest walk from its objects, for one object after another. */
#ifndef GGRT_MAP_REMOTE_TILES_H
#define GGRT_MAP_REMOTE_TILES_H

#include "map/plan.h"

GGRT_BEGIN_C

/* A mark on the tile of each object. */
enum { GGRT_OCCUPIED = 0x80 };

/* All zero at first. Once it is in use, its blocks must stay the last that the draft has taken. */
typedef struct ggrt_remoteness {
    ggrt_map_draft *draft;
    ggrt_region region;
    uint64_t *nearest; /* by tile of the region */
    uint32_t *queue;
    uint64_t *bounds; /* a heap, which the caller releases */
    size_t bound_count, bound_capacity;
    uint32_t objects_seen;
} ggrt_remoteness;

/* The cell of the free tile, out of the way, that takes longest to walk to from the objects in a
 * region, or else from `start`. It is `start` if they lead to no such tile, or memory is short. */
uint32_t ggrt_remotest_tile(ggrt_remoteness *far_tiles, ggrt_map_draft *draft,
                            const ggrt_region *region, uint32_t start);

GGRT_END_C

#endif
