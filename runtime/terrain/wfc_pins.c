/* The cells of a wave that are fixed before it collapses. */
#include "core/value/object.h"
#include "terrain/wfc.h"

/* What a pin leaves: some values outright, and those that have one of some kinds at its tile. */
typedef struct pin_choice {
    uint64_t *values;
    bool *kinds;
} pin_choice;

typedef struct wave_pinner {
    ggrt_wfc *wfc;
    pin_choice choice;
    uint64_t *set;
    uint32_t place_of_set; /* 1 more than the place for which `set` holds the choice, or 0 */
    bool *spared;          /* from the border: by square, or by tile if they overlap */
} wave_pinner;

static void choose_nothing(wave_pinner *pinner) {
    pinner->place_of_set = 0;
    memset(pinner->choice.values, 0, pinner->wfc->rules->words * sizeof(uint64_t));
    memset(pinner->choice.kinds, 0, pinner->wfc->draft->map.kind_count * sizeof(bool));
}

static void choose_by_walking(wave_pinner *pinner, bool walkable) {
    const ggrt_map_draft *draft = pinner->wfc->draft;
    choose_nothing(pinner);
    for (uint32_t kind = 0; kind < draft->map.kind_count; kind++)
        pinner->choice.kinds[kind] = draft->kinds[kind].walkable == walkable;
}

/* A name is that of one of the `tiles`, or else of a kind. */
static bool choose_by_names(wave_pinner *pinner, const ggrt_value *names) {
    ggrt_wfc *wfc = pinner->wfc;
    choose_nothing(pinner);
    for (uint32_t i = 0; i < ggrt_name_count(names); i++) {
        const uint32_t first = ggrt_wave_value_named(wfc, ggrt_name_at(names, i));
        if (first < wfc->rules->count) {
            for (uint32_t turn = 0; turn < wfc->names[first].turns; turn++)
                ggrt_put_bit(pinner->choice.values, first + turn);
            continue;
        }
        const uint16_t kind = ggrt_map_kind_named(wfc->draft, ggrt_name_at(names, i), wfc->at);
        if (kind == GGRT_NO_KIND) return false;
        pinner->choice.kinds[kind] = true;
    }
    return true;
}

static bool *spared_at(const wave_pinner *pinner, uint32_t x, uint32_t y) {
    const ggrt_wfc *wfc = pinner->wfc;
    return &pinner->spared[y / wfc->stride * (uint32_t)wfc->region.width + x / wfc->stride];
}

static bool pin_tile(wave_pinner *pinner, uint32_t x, uint32_t y, ggrt_loss_cause cause) {
    ggrt_wfc *wfc = pinner->wfc;
    uint32_t place;
    const uint32_t cell = ggrt_wave_cell_of(wfc, x, y, &place);
    if (pinner->place_of_set != place + 1) {
        pinner->place_of_set = place + 1;
        memcpy(pinner->set, pinner->choice.values, wfc->rules->words * sizeof *pinner->set);
        for (uint32_t value = 0; value < wfc->rules->count; value++)
            if (pinner->choice.kinds[ggrt_kind_in_square(wfc, value, place)])
                ggrt_put_bit(pinner->set, value);
    }
    if (cause == GGRT_LOST_TO_PIN || cause == GGRT_LOST_TO_DOOR) *spared_at(pinner, x, y) = true;
    return ggrt_narrow_cell(wfc->wave, cell, pinner->set, cause);
}

/* A negative place counts from the far side. */
static bool read_pin_place(ggrt_value given, int32_t size, uint32_t *place) {
    int64_t whole;
    if (!ggrt_as_whole(given, &whole) || whole < -size || whole >= size) return false;
    *place = (uint32_t)(whole < 0 ? whole + size : whole);
    return true;
}

/* Each is followed through before the next, so a contradiction shows at the pin that makes it. */
static bool pin_written(wave_pinner *pinner) {
    ggrt_wfc *wfc = pinner->wfc;
    const ggrt_value *pins = &wfc->arguments[GGRT_WFC_PINS];
    for (uint32_t i = 0; pins->kind != GGRT_NONE && i < ggrt_name_count(pins); i++) {
        const ggrt_value pin = ggrt_name_at(pins, i);
        uint32_t x, y;
        if (pin.kind != GGRT_LIST || pin.as.object->length != 3)
            return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                                 "each of `pins` must be [x, y, tiles], not %v", pin);
        const ggrt_value *items = ggrt_items(pin.as.object);
        if (!read_pin_place(items[0], wfc->region.width, &x) ||
            !read_pin_place(items[1], wfc->region.height, &y))
            return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                                 "the pin %v is on none of these %d by %d tiles", pin,
                                 (int)wfc->region.width, (int)wfc->region.height);
        if (!choose_by_names(pinner, &items[2]) || !pin_tile(pinner, x, y, GGRT_LOST_TO_PIN) ||
            !ggrt_propagate_wave(wfc->wave))
            return false;
    }
    return true;
}

/* Pins the tiles that the layout needs to stay walkable, or those that it needs not to be. */
static bool pin_marked(wave_pinner *pinner, bool walkable) {
    const ggrt_wfc *wfc = pinner->wfc;
    const ggrt_map_draft *draft = wfc->draft;
    for (int32_t y = 0; y < wfc->region.height; y++)
        for (int32_t x = 0; x < wfc->region.width; x++) {
            const uint32_t tile = ggrt_map_cell(draft, wfc->region.x + x, wfc->region.y + y);
            const uint8_t marks = draft->marks[tile];
            const bool marked = marks & GGRT_PINNED
                                    ? ggrt_map_is_open(draft, tile) == walkable
                                    : (marks & (walkable ? GGRT_KEEP_OPEN : GGRT_KEEP_SHUT)) != 0;
            if (marked && !pin_tile(pinner, (uint32_t)x, (uint32_t)y,
                                    walkable ? GGRT_LOST_TO_DOOR : GGRT_LOST_TO_SEAL))
                return false;
        }
    return true;
}

static bool is_laid(const ggrt_wfc *wfc, uint32_t kind) {
    for (size_t i = 0; i < (size_t)wfc->rules->count * wfc->span * wfc->span; i++)
        if (wfc->squares[i] == kind) return true;
    return false;
}

/* With `on`, the other tiles stay. Those that the rules know of bind their neighbours. */
static bool pin_standing(wave_pinner *pinner) {
    const ggrt_wfc *wfc = pinner->wfc;
    const ggrt_map_draft *draft = wfc->draft;
    if (wfc->ground == GGRT_NO_KIND) return true;
    for (uint32_t kind = 0; kind < draft->map.kind_count; kind++) {
        if (kind == wfc->ground || !is_laid(wfc, kind)) continue;
        choose_nothing(pinner);
        pinner->choice.kinds[kind] = true;
        for (int32_t y = 0; y < wfc->region.height; y++)
            for (int32_t x = 0; x < wfc->region.width; x++) {
                const uint32_t tile = ggrt_map_cell(draft, wfc->region.x + x, wfc->region.y + y);
                if (draft->tiles[tile] == kind &&
                    !pin_tile(pinner, (uint32_t)x, (uint32_t)y, GGRT_LOST_TO_PIN))
                    return false;
            }
    }
    return true;
}

static bool pin_doors(wave_pinner *pinner) {
    const ggrt_value *names = &pinner->wfc->arguments[GGRT_WFC_DOORS];
    choose_by_walking(pinner, true);
    return pin_marked(pinner, true) &&
           (names->kind == GGRT_NONE ||
            (choose_by_names(pinner, names) && pin_marked(pinner, true)));
}

static bool pin_border(wave_pinner *pinner) {
    const ggrt_wfc *wfc = pinner->wfc;
    const ggrt_value *names = &wfc->arguments[GGRT_WFC_BORDER];
    if (names->kind == GGRT_NONE) return true;
    if (!choose_by_names(pinner, names)) return false;
    const uint32_t right = (uint32_t)wfc->region.width - 1,
                   bottom = (uint32_t)wfc->region.height - 1;
    for (uint32_t y = 0; y <= bottom; y++)
        for (uint32_t x = 0; x <= right; x += y == 0 || y == bottom || !right ? 1 : right)
            if (!*spared_at(pinner, x, y) && !pin_tile(pinner, x, y, GGRT_LOST_TO_BORDER))
                return false;
    return true;
}

bool ggrt_pin_wave(ggrt_wfc *wfc) {
    ggrt_map_draft *draft = wfc->draft;
    const size_t blocks = draft->blocks_taken;
    const bool seals = ggrt_map_flag(draft, wfc->arguments[GGRT_WFC_SEAL], "seal", true, wfc->at);
    wave_pinner pinner;
    pinner.wfc = wfc;
    pinner.choice.values = GGRT_MAP_TAKE(draft, uint64_t, wfc->rules->words);
    pinner.choice.kinds = GGRT_MAP_TAKE(draft, bool, draft->map.kind_count);
    pinner.set = GGRT_MAP_TAKE(draft, uint64_t, wfc->rules->words);
    pinner.spared =
        GGRT_MAP_TAKE(draft, bool, (size_t)wfc->region.width *(size_t)wfc->region.height);
    bool sound = pinner.spared && pin_standing(&pinner) && pin_written(&pinner) &&
                 pin_doors(&pinner) && pin_border(&pinner);
    if (sound && seals) {
        choose_by_walking(&pinner, false);
        sound = pin_marked(&pinner, false);
    }
    draft->blocks_taken = blocks;
    return sound;
}
