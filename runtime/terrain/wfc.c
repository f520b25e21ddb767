/* The `wfc` step: tiles and rules, then attempts, then paint. */
#include "terrain/wfc.h"

#include "ggrt/terrain.h"

static void release_wfc_memory(ggrt_context *run, void *state) {
    ggrt_wfc_memory *memory = (ggrt_wfc_memory *)state;
    ggrt_free_wave_rules(run, &memory->rules);
    ggrt_free_wave(run, &memory->search.wave);
    GGRT_RELEASE(run, memory->search.observations);
    ggrt_free_catalog(run, &memory->patterns);
    ggrt_free_catalog(run, &memory->faces);
}

static bool read_wave_rules(ggrt_wfc *wfc) {
    static const char names[][9] = {"tiles",   "rules",    "forbid",  "sample",
                                    "pattern", "symmetry", "periodic"};
    const ggrt_value *arguments = wfc->arguments, legend = arguments[GGRT_WFC_LEGEND];
    const bool learns = arguments[GGRT_WFC_SAMPLE].kind != GGRT_NONE;
    if (!learns && arguments[GGRT_WFC_TILES].kind == GGRT_NONE)
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at, "`wfc` needs `tiles` or a `sample`");
    for (int i = GGRT_WFC_TILES; i <= GGRT_WFC_PERIODIC; i++)
        if (arguments[i].kind != GGRT_NONE && (i >= GGRT_WFC_SAMPLE) != learns)
            return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at, "`%s` cannot go with `%s`",
                                 names[i - GGRT_WFC_TILES], learns ? "sample" : "tiles");
    if (legend.kind != GGRT_NONE && legend.kind != GGRT_RECORD)
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                             "`legend` must be a record such as {\"x\": \"wall\"}, not %v", legend);
    return (learns ? ggrt_learn_wave_tiles(wfc) : ggrt_read_wave_tiles(wfc)) &&
           ggrt_close_wave_rules(wfc->draft->run, wfc->rules);
}

static uint32_t wave_cells_along(const ggrt_wfc *wfc, int32_t tiles) {
    const uint32_t overlap = wfc->wave->wraps ? 0 : wfc->span - wfc->stride;
    return (uint32_t)tiles > overlap ? ((uint32_t)tiles - overlap + wfc->stride - 1) / wfc->stride
                                     : 1;
}

static bool shape_wave(ggrt_wfc *wfc) {
    ggrt_wave *wave = wfc->wave;
    const ggrt_region *region = &wfc->region;
    const bool traced = ggrt_map_is_traced(wfc->draft);
    wave->run = wfc->draft->run;
    wave->rules = wfc->rules;
    wave->wraps = ggrt_map_flag(wfc->draft, wfc->arguments[GGRT_WFC_WRAP], "wrap", false, wfc->at);
    wave->width = wave_cells_along(wfc, region->width);
    wave->height = wave_cells_along(wfc, region->height);
    wave->user = wfc;
    wave->watcher = traced ? ggrt_trace_wave_loss : NULL;
    wfc->memory->search.backtracking = traced ? ggrt_trace_wave_backtrack : NULL;
    if (wave->width * wave->height > GGRT_MOST_WAVE_CELLS)
        return ggrt_map_fail(wfc->draft, GGRT_LIMIT, wfc->at,
                             "a wave of %d by %d cells passes the limit of %d", (int)wave->width,
                             (int)wave->height, (int)GGRT_MOST_WAVE_CELLS);
    if (wave->wraps &&
        ((uint32_t)region->width % wfc->stride || (uint32_t)region->height % wfc->stride))
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                             "%d by %d tiles cannot `wrap`, since squares of %d do not fill them",
                             (int)region->width, (int)region->height, (int)wfc->stride);
    if (traced) ggrt_trace_wave_start(wfc);
    return !ggrt_failed(wave->run);
}

/* Every other attempt breaks ties in reading order. That shuts in no undecided cells, and so
 * suits the rules that chance fails on. */
static ggrt_collapse_end attempt_collapse(ggrt_wfc *wfc, uint64_t seed, int32_t attempt,
                                          ggrt_backtrack_budget budget) {
    ggrt_stream stream = ggrt_stream_for("wfc", 3, seed);
    wfc->memory->search.taken_back = 0;
    if (!ggrt_reset_wave(wfc->wave, attempt % 2 ? 0 : ggrt_next(&stream)) || !ggrt_pin_wave(wfc))
        return GGRT_IMPOSSIBLE;
    return ggrt_collapse_wave(&wfc->memory->search, stream, budget);
}

/* Under rigid rules one observation reaches every cell, so by default the work is bounded too. */
static ggrt_backtrack_budget read_backtrack_budget(const ggrt_wfc *wfc) {
    const ggrt_value given = wfc->arguments[GGRT_WFC_BACKTRACKS];
    const uint32_t cells = wfc->wave->width * wfc->wave->height;
    ggrt_backtrack_budget budget;
    budget.observations = (uint64_t)ggrt_map_whole(wfc->draft, given, "backtracks", 0, 1000000000,
                                                   1000 + 2 * (int32_t)cells, wfc->at);
    budget.losses =
        given.kind == GGRT_NONE ? 500000 + (uint64_t)cells * wfc->rules->count : GGRT_UNLIMITED;
    return budget;
}

static bool collapse_within_budget(ggrt_wfc *wfc) {
    ggrt_map_draft *draft = wfc->draft;
    const ggrt_backtrack_budget budget = read_backtrack_budget(wfc);
    const int32_t restarts =
        ggrt_map_whole(draft, wfc->arguments[GGRT_WFC_RESTARTS], "restarts", 0, 10000, 8, wfc->at);
    /* Short enough for a message to show whole. */
    const uint64_t seed = ggrt_next(wfc->region.stream) >> 16;
    ggrt_collapse_end end = GGRT_EXHAUSTED;
    uint64_t backtracks = 0;
    int32_t attempts = 0;
    for (; end == GGRT_EXHAUSTED && attempts <= restarts && !ggrt_failed(draft->run); attempts++) {
        const uint64_t own_seed = seed + (uint64_t)attempts;
        ggrt_map_trace(draft, "wfc: %s with attempt seed %v", attempts ? "restart" : "start",
                       ggrt_number((double)own_seed));
        end = attempt_collapse(wfc, own_seed, attempts, budget);
        backtracks += wfc->memory->search.taken_back;
    }
    if (ggrt_failed(draft->run)) return false;
    const ggrt_value shown = ggrt_number((double)backtracks);
    if (end != GGRT_COLLAPSED)
        ggrt_reject_wave(wfc, end, seed, attempts, backtracks);
    else if (!backtracks && attempts == 1)
        ggrt_map_trace(draft, "wfc: every cell is decided");
    else if (wfc->region.room == GGRT_NO_ROOM)
        ggrt_map_log(draft, "wfc recovered: backtracks %v, restarts %d", shown, (int)attempts - 1);
    else
        ggrt_map_log(draft, "wfc in %r recovered: backtracks %v, restarts %d", wfc->region.room,
                     shown, (int)attempts - 1);
    return end == GGRT_COLLAPSED;
}

static void paint_collapsed_wave(const ggrt_wfc *wfc) {
    const ggrt_region *region = &wfc->region;
    for (int32_t y = 0; y < region->height; y++)
        for (int32_t x = 0; x < region->width; x++) {
            uint32_t place;
            const uint32_t cell = ggrt_wave_cell_of(wfc, (uint32_t)x, (uint32_t)y, &place);
            const uint32_t tile = ggrt_map_cell(wfc->draft, region->x + x, region->y + y);
            if (wfc->ground != GGRT_NO_KIND && wfc->draft->tiles[tile] != wfc->ground) continue;
            ggrt_map_paint(wfc->draft, tile,
                           ggrt_kind_in_square(wfc, ggrt_decided_value(wfc->wave, cell), place));
        }
}

static bool has_tile_to_paint(const ggrt_wfc *wfc) {
    const ggrt_region *region = &wfc->region;
    for (int32_t y = region->y; y < region->y + region->height; y++)
        for (int32_t x = region->x; x < region->x + region->width; x++)
            if (!(wfc->draft->marks[ggrt_map_cell(wfc->draft, x, y)] & GGRT_PINNED)) return true;
    return false;
}

ggrt_value ggrt_step_wfc(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_wfc wfc;
    memset(&wfc, 0, sizeof wfc);
    wfc.draft = ggrt_map_draft_of(run);
    if (!wfc.draft || !ggrt_map_region(wfc.draft, arguments[GGRT_WFC_ROOM], at, &wfc.region))
        return ggrt_none();
    wfc.memory = (ggrt_wfc_memory *)ggrt_part_state(run, GGRT_TERRAIN_PART, sizeof *wfc.memory,
                                                    release_wfc_memory);
    if (!wfc.memory) return ggrt_none();
    wfc.arguments = arguments;
    wfc.at = at;
    wfc.rules = &wfc.memory->rules;
    wfc.wave = &wfc.memory->search.wave;
    wfc.ground = arguments[GGRT_WFC_ON].kind == GGRT_NONE
                     ? (uint16_t)GGRT_NO_KIND
                     : ggrt_map_kind_named(wfc.draft, arguments[GGRT_WFC_ON], at);
    if (ggrt_failed(run)) return ggrt_none();
    const size_t blocks = wfc.draft->blocks_taken;
    if (read_wave_rules(&wfc) && has_tile_to_paint(&wfc) && shape_wave(&wfc) &&
        collapse_within_budget(&wfc))
        paint_collapsed_wave(&wfc);
    wfc.draft->blocks_taken = blocks;
    return ggrt_none();
}
