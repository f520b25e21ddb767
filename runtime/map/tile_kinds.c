/* The kinds of tile: those built in, and those that `tile` declares. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "map/plan.h"

const ggrt_map_word ggrt_tile_names[GGRT_BUILT_IN_TILES] = {"rock",     "wall", "floor",
                                                            "corridor", "door", "stairs"};

static bool add_tile_kind(ggrt_map_draft *draft, ggrt_tile_kind kind, ggrt_value name) {
    ggrt_context *run = draft->run;
    const uint32_t count = draft->map.kind_count;
    if (!GGRT_GROW(run, draft->kinds, draft->kind_capacity, count + 1U)) return false;
    draft->map.kinds = draft->kinds;
    if (!GGRT_FIT(run, draft->kind_names, draft->kind_capacity)) return false;
    draft->kinds[count] = kind;
    draft->kind_names[count] = name;
    draft->map.kind_count++;
    return true;
}

bool ggrt_map_reset_kinds(ggrt_map_draft *draft) {
    static const struct {
        char glyph[2];
        uint32_t color;
    } built_in[GGRT_BUILT_IN_TILES] = {{" ", 0x15171c}, {"#", 0x4b5263}, {".", 0xd9cfb8},
                                       {",", 0xa99f8a}, {"+", 0xb08a55}, {"%", 0x8f7bd1}};
    draft->map.kind_count = 0;
    for (int i = 0; i < GGRT_BUILT_IN_TILES; i++) {
        const ggrt_tile_kind kind = {ggrt_tile_names[i], built_in[i].glyph, built_in[i].color,
                                     i >= GGRT_TILE_FLOOR};
        const ggrt_value name = ggrt_string_of(draft->run, kind.name);
        if (ggrt_failed(draft->run) || !add_tile_kind(draft, kind, name)) return false;
    }
    return true;
}

static uint16_t find_tile_kind(const ggrt_map_draft *draft, ggrt_value name) {
    for (uint32_t i = 0; i < draft->map.kind_count; i++)
        if (ggrt_equal(name, draft->kind_names[i])) return (uint16_t)i;
    return GGRT_NO_KIND;
}

uint16_t ggrt_map_kind_named(ggrt_map_draft *draft, ggrt_value name, ggrt_place at) {
    const uint16_t kind = find_tile_kind(draft, name);
    if (kind == GGRT_NO_KIND)
        ggrt_refuse(draft->run, at, "$1 is no kind of tile: declare it first, with `tile`", name);
    return kind;
}

uint16_t ggrt_map_kind_drawn(const ggrt_map_draft *draft, const char *glyph, size_t length) {
    for (uint32_t i = draft->map.kind_count; i--;)
        if (ggrt_spells(glyph, length, draft->kinds[i].glyph)) return (uint16_t)i;
    return GGRT_NO_KIND;
}

ggrt_value ggrt_step_tile(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    const ggrt_value name = arguments[0];
    if (!draft) return ggrt_none();
    if (name.kind != GGRT_STRING || !name.as.object->length)
        return ggrt_refuse(run, at, "a tile's name must be a string with text in it, not $1", name);
    const uint16_t known = find_tile_kind(draft, name);
    ggrt_tile_kind kind = {ggrt_bytes(name.as.object), "?", 0x808080, false};
    if (known != GGRT_NO_KIND) kind = draft->kinds[known];
    ggrt_map_read_glyph(draft, arguments[1], &kind.glyph, at);
    ggrt_map_read_color(draft, arguments[2], &kind.color, at);
    kind.walkable = ggrt_map_flag(draft, arguments[3], "walkable", kind.walkable, at);
    if (known < GGRT_BUILT_IN_TILES && kind.walkable != draft->kinds[known].walkable)
        ggrt_refuse(run, at, "the built-in tile $1 can change its looks, but not `walkable`", name);
    else if (known != GGRT_NO_KIND)
        draft->kinds[known] = kind;
    else if (draft->map.kind_count < GGRT_MAX_TILE_KINDS)
        add_tile_kind(draft, kind, name);
    else
        ggrt_pass_limit(run, at, "a map passed the limit of 4096 kinds of tile");
    return ggrt_none();
}
