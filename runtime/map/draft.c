/* A draft's memory, its tiles and its regions. */
#include "map/draft.h"

#include "core/value/object.h"
#include "map/plan.h"

ggrt_map_draft *ggrt_map_draft_of(ggrt_context *run) {
    return ggrt_stopped(run) ? NULL : (ggrt_map_draft *)run->parts[GGRT_MAP_PART].state;
}

void *ggrt_map_take(ggrt_map_draft *draft, size_t count, size_t item_size) {
    ggrt_context *run = draft->run;
    if (ggrt_failed(run)) return NULL;
    if (draft->blocks_taken == draft->block_count) {
        if (!GGRT_GROW(run, draft->blocks, draft->block_capacity, draft->block_count + 1))
            return NULL;
        draft->blocks[draft->block_count++] = NULL;
    }
    void **block = &draft->blocks[draft->blocks_taken];
    if (!ggrt_fit_zeroed(run, (void *)block, 0, count, item_size)) return NULL;
    draft->blocks_taken++;
    return *block;
}

bool ggrt_map_resize(ggrt_map_draft *draft, int64_t width, int64_t height, uint16_t kind,
                     ggrt_place at) {
    ggrt_context *run = draft->run;
    if (width > GGRT_MAX_MAP_SIDE || height > GGRT_MAX_MAP_SIDE ||
        width * height > GGRT_MAX_MAP_TILES)
        return ggrt_map_fail(draft, GGRT_LIMIT, at,
                             "a map of %v by %v tiles passes the limit of %d a side and %d in all",
                             ggrt_number((double)width), ggrt_number((double)height),
                             (int)GGRT_MAX_MAP_SIDE, (int)GGRT_MAX_MAP_TILES);
    const size_t count = (size_t)(width * height);
    if (!GGRT_FIT(run, draft->tiles, count) || !GGRT_ZEROED(run, draft->marks, count) ||
        !GGRT_ZEROED(run, draft->owners, count))
        return false;
    for (size_t i = 0; i < count; i++) draft->tiles[i] = kind;
    draft->map.width = (int32_t)width;
    draft->map.height = (int32_t)height;
    draft->map.tiles = draft->tiles;
    draft->has_tiles = true;
    return true;
}

ggrt_value ggrt_step_blank(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    if (draft->has_tiles)
        return ggrt_refuse(run, at, "`blank` comes too late: the map has its tiles", ggrt_none());
    const int32_t width = ggrt_map_whole(draft, arguments[0], "width", 1, GGRT_MAX_MAP_SIDE, 1, at);
    const int32_t height =
        ggrt_map_whole(draft, arguments[1], "height", 1, GGRT_MAX_MAP_SIDE, 1, at);
    const uint16_t kind = arguments[2].kind == GGRT_NONE
                              ? (uint16_t)GGRT_TILE_ROCK
                              : ggrt_map_kind_named(draft, arguments[2], at);
    if (!ggrt_failed(run)) ggrt_map_resize(draft, width, height, kind, at);
    return ggrt_none();
}

bool ggrt_map_region(ggrt_map_draft *draft, ggrt_value room, ggrt_place at, ggrt_region *region) {
    if (!draft->has_tiles && !ggrt_lay_out_by_default(draft, at)) return false;
    const ggrt_region whole = {
        0, 0, draft->map.width, draft->map.height, GGRT_NO_ROOM, &draft->stream};
    *region = whole;
    if (room.kind == GGRT_NONE) return true;
    const ggrt_room *found = ggrt_room_of(&draft->map, (ggrt_node)room.as.number);
    if (!found)
        return ggrt_map_fail(draft, GGRT_FAULT, at,
                             draft->map.room_count ? "a `roomless` node has no room"
                                                   : "a `blank` map has no rooms");
    region->x = found->x;
    region->y = found->y;
    region->width = found->width;
    region->height = found->height;
    region->room = (uint32_t)(found - draft->rooms);
    region->stream = &draft->room_streams[region->room];
    return true;
}

void ggrt_map_begin_cells(ggrt_map_draft *draft, ggrt_region region) {
    draft->cells = region;
    draft->cell_x = region.x - 1;
    draft->cell_y = region.y;
    draft->outer_draws = draft->run->draws;
    draft->run->draws = *region.stream;
}

bool ggrt_map_next_cell(ggrt_context *run, ggrt_value xy_tile[3]) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft || !draft->cells.stream) return false;
    ggrt_region *region = &draft->cells;
    if (++draft->cell_x == region->x + region->width) {
        draft->cell_x = region->x;
        draft->cell_y++;
    }
    if (draft->cell_y == region->y + region->height) {
        *region->stream = run->draws;
        region->stream = NULL;
        run->draws = draft->outer_draws;
        return false;
    }
    xy_tile[0] = ggrt_number(draft->cell_x);
    xy_tile[1] = ggrt_number(draft->cell_y);
    xy_tile[2] =
        draft->kind_names[draft->tiles[ggrt_map_cell(draft, draft->cell_x, draft->cell_y)]];
    return true;
}

void ggrt_map_put(ggrt_context *run, ggrt_value kind, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft || kind.kind == GGRT_NONE) return;
    const uint16_t named = ggrt_map_kind_named(draft, kind, at);
    if (named != GGRT_NO_KIND)
        ggrt_map_paint(draft, ggrt_map_cell(draft, draft->cell_x, draft->cell_y), named);
}
