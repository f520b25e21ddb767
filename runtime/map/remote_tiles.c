/* Note [Domains]. The remotest tile is the last that a breadth-first search from all objects, in
 * reading order, comes to. That search gives each tile to the first of its nearest objects, whose
 * *domain* it is in. A new object changes only the tiles of its own domain, and the others shrink.
 * So a heap holds a bound on how far each domain reaches, and only the one on top is searched. */
#include "map/remote_tiles.h"

#include "core/base/least_first.h"

enum { REMOTENESS_BLOCKS = 2 };

/* An entry of `nearest` is a distance, above the tile of an object. The heap holds the complements
 * of such entries, so that the greatest comes first. */
#define ONE_TILE_FURTHER ((uint64_t)1 << 32)
#define ENDLESS_WALK (UINT64_MAX >> 1)
#define ALREADY_MET (~ENDLESS_WALK)

static uint32_t cell_of_region_tile(const ggrt_remoteness *self, uint32_t tile) {
    const ggrt_region *region = &self->region;
    return ggrt_map_cell(self->draft, region->x + (int32_t)tile % region->width,
                         region->y + (int32_t)tile / region->width);
}

/* UINT32_MAX outside the region. */
static uint32_t region_tile_at(const ggrt_region *region, int32_t x, int32_t y) {
    x -= region->x;
    y -= region->y;
    return x < 0 || y < 0 || x >= region->width || y >= region->height
               ? UINT32_MAX
               : (uint32_t)(y * region->width + x);
}

static int list_open_neighbours(const ggrt_remoteness *self, uint32_t tile, uint32_t *neighbours) {
    const ggrt_region *region = &self->region;
    const int32_t x = region->x + (int32_t)tile % region->width;
    const int32_t y = region->y + (int32_t)tile / region->width;
    int count = 0;
    for (int side = 0; side < 4; side++) {
        const int32_t next_x = x + ggrt_step_x(side), next_y = y + ggrt_step_y(side);
        neighbours[count] = region_tile_at(region, next_x, next_y);
        count += neighbours[count] != UINT32_MAX &&
                 ggrt_map_is_open(self->draft, ggrt_map_cell(self->draft, next_x, next_y));
    }
    return count;
}

static void queue_new_domain(ggrt_remoteness *self, uint32_t tile, uint32_t *count) {
    if (self->nearest[tile] == tile ||
        !GGRT_GROW(self->draft->run, self->bounds, self->bound_capacity, self->bound_count + 1))
        return;
    self->nearest[self->queue[(*count)++] = tile] = tile;
    ggrt_push_least(self->bounds, &self->bound_count, ~((uint64_t)INT32_MAX << 32 | tile));
}

static void spread_domains(ggrt_remoteness *self, uint32_t count) {
    for (uint32_t done = 0; done < count; done++) {
        const uint64_t further = self->nearest[self->queue[done]] + ONE_TILE_FURTHER;
        uint32_t next[4];
        for (int i = 0, sides = list_open_neighbours(self, self->queue[done], next); i < sides; i++)
            if (further < self->nearest[next[i]])
                self->nearest[self->queue[count++] = next[i]] = further;
    }
}

/* The last free tile that a search of an object's domain comes to; or the object's own. */
static uint32_t end_of_domain(ggrt_remoteness *self, uint32_t object) {
    uint64_t *nearest = self->nearest;
    uint32_t count = 1, last = self->queue[0] = object;
    for (uint32_t done = 0; done < count; done++) {
        const uint64_t further = (nearest[self->queue[done]] & ~ALREADY_MET) + ONE_TILE_FURTHER;
        uint32_t next[4];
        for (int i = 0, sides = list_open_neighbours(self, self->queue[done], next); i < sides; i++)
            if (nearest[next[i]] == further) nearest[self->queue[count++] = next[i]] |= ALREADY_MET;
    }
    while (--count) {
        const uint32_t tile = self->queue[count];
        nearest[tile] &= ~ALREADY_MET;
        if (last == object &&
            !(self->draft->marks[cell_of_region_tile(self, tile)] & GGRT_KEEP_OPEN))
            last = tile;
    }
    return last;
}

static bool survey_region(ggrt_remoteness *self, const ggrt_region *region) {
    ggrt_map_draft *draft = self->draft;
    const uint32_t area = (uint32_t)(region->width * region->height);
    if (self->queue) draft->blocks_taken -= REMOTENESS_BLOCKS;
    self->nearest = GGRT_MAP_TAKE(draft, uint64_t, area);
    self->queue = GGRT_MAP_TAKE(draft, uint32_t, area);
    if (!self->queue) return false;
    self->region = *region;
    self->bound_count = 0;
    self->objects_seen = draft->map.object_count;
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < area; tile++) {
        self->nearest[tile] = ENDLESS_WALK;
        if (draft->marks[cell_of_region_tile(self, tile)] & GGRT_OCCUPIED)
            queue_new_domain(self, tile, &count);
    }
    spread_domains(self, count);
    return true;
}

static void add_domain_at(ggrt_remoteness *self, int32_t x, int32_t y) {
    const uint32_t tile = region_tile_at(&self->region, x, y);
    uint32_t count = 0;
    if (tile != UINT32_MAX) queue_new_domain(self, tile, &count);
    spread_domains(self, count);
}

static uint32_t remotest_of_domains(ggrt_remoteness *self, uint32_t otherwise) {
    while (self->bound_count && !ggrt_stopped(self->draft->run)) {
        const uint32_t object = (uint32_t)~ggrt_pop_least(self->bounds, &self->bound_count);
        const uint32_t end = end_of_domain(self, object);
        if (end == object) continue;
        ggrt_push_least(self->bounds, &self->bound_count, ~self->nearest[end]);
        if (self->bounds[0] == ~self->nearest[end]) return cell_of_region_tile(self, end);
    }
    return otherwise;
}

uint32_t ggrt_remotest_tile(ggrt_remoteness *far_tiles, ggrt_map_draft *draft,
                            const ggrt_region *region, uint32_t start) {
    far_tiles->draft = draft;
    const bool is_known = far_tiles->objects_seen && far_tiles->region.room == region->room;
    if (!is_known && !survey_region(far_tiles, region)) return start;
    if (!is_known && !far_tiles->bound_count) {
        add_domain_at(far_tiles, (int32_t)start % draft->map.width,
                      (int32_t)start / draft->map.width);
        far_tiles->objects_seen = 0; /* the start is no object, so the next call begins afresh */
        return remotest_of_domains(far_tiles, start);
    }
    while (far_tiles->objects_seen < draft->map.object_count && !ggrt_stopped(draft->run)) {
        const ggrt_map_object *object = &draft->objects[far_tiles->objects_seen++];
        add_domain_at(far_tiles, object->x, object->y);
    }
    return remotest_of_domains(far_tiles, start);
}
