#include "map/output/looks.h"

ggrt_style ggrt_style_of(const ggrt_tile_kind *kind) {
    if (ggrt_prop_figure(kind->glyph)) return GGRT_STYLE_PROP;
    switch (kind->glyph[0]) {
    case ':': return GGRT_STYLE_EARTH;
    case '.': return GGRT_STYLE_FLAGSTONES;
    case ',': return GGRT_STYLE_COBBLES;
    case '"':
    case '\'': return GGRT_STYLE_GRASS;
    case '~':
    case '-': return GGRT_STYLE_WATER;
    case '|': return GGRT_STYLE_CROPS;
    case '=': return GGRT_STYLE_PLANKS;
    case '+': return GGRT_STYLE_THRESHOLD;
    case '%':
    case '<':
    case '>': return GGRT_STYLE_STEPS;
    case 'X': return GGRT_STYLE_CRAG;
    case '^':
    case '/': return GGRT_STYLE_ROOF;
    case 'H': return GGRT_STYLE_WINDOW;
    case 'n': return GGRT_STYLE_PORCH;
    case ' ': return kind->walkable ? GGRT_STYLE_PLAIN : GGRT_STYLE_VOID;
    default: return kind->walkable ? GGRT_STYLE_PLAIN : GGRT_STYLE_WALL;
    }
}

uint32_t *ggrt_objects_shown(ggrt_context *space, const ggrt_map *map) {
    const size_t count = (size_t)map->width * (size_t)map->height;
    uint32_t *shown = NULL;
    if (!GGRT_ZEROED(space, shown, count)) return NULL;
    for (uint32_t i = map->object_count; i; i--)
        shown[map->objects[i - 1].y * map->width + map->objects[i - 1].x] = i;
    return shown;
}

typedef struct styled_kind {
    ggrt_style style;
    uint16_t usual_bed; /* of a prop: the ground that most of its neighbours have */
    uint32_t lead;      /* of that ground, in Boyer and Moore's vote */
} styled_kind;

typedef struct look_finder {
    const ggrt_map *map;
    styled_kind *kinds;
    uint16_t *beds; /* by tile */
} look_finder;

/* The tile on each side; past the map's edge, the tile itself. */
static void find_tiles_round(const ggrt_map *map, int32_t x, int32_t y, int32_t *cells) {
    const int32_t cell = y * map->width + x;
    cells[GGRT_EAST] = x + 1 < map->width ? cell + 1 : cell;
    cells[GGRT_SOUTH] = y + 1 < map->height ? cell + map->width : cell;
    cells[GGRT_WEST] = x ? cell - 1 : cell;
    cells[GGRT_NORTH] = y ? cell - map->width : cell;
}

static bool is_ground_style(ggrt_style style) {
    return style < GGRT_STYLE_CRAG;
}

static void vote_for_beds(look_finder *finder, styled_kind *prop, const int32_t *round) {
    for (int side = 0; side < 4; side++) {
        const uint16_t other = finder->map->tiles[round[side]];
        if (!is_ground_style(finder->kinds[other].style)) continue;
        if (!prop->lead) prop->usual_bed = other;
        prop->lead = prop->usual_bed == other ? prop->lead + 1 : prop->lead - 1;
    }
}

/* A prop keeps its usual bed unless it stands alone on other ground. */
static uint16_t bed_of_prop(const look_finder *finder, const styled_kind *prop,
                            const int32_t *round) {
    uint16_t bed = prop->usual_bed;
    for (int side = 0; side < 4; side++) {
        const uint16_t other = finder->map->tiles[round[side]];
        const ggrt_style style = finder->kinds[other].style;
        if (other == prop->usual_bed || style == GGRT_STYLE_PROP) return prop->usual_bed;
        if (is_ground_style(style) && (bed == prop->usual_bed || style < finder->kinds[bed].style))
            bed = other;
    }
    return bed;
}

static void find_beds(look_finder *finder) {
    const ggrt_map *map = finder->map;
    for (uint32_t i = 0; i < map->kind_count; i++) {
        const styled_kind kind = {ggrt_style_of(&map->kinds[i]), GGRT_TILE_FLOOR, 0};
        finder->kinds[i] = kind;
    }
    for (int pass = 0; pass < 2; pass++)
        for (int32_t y = 0, cell = 0; y < map->height; y++)
            for (int32_t x = 0; x < map->width; x++, cell++) {
                styled_kind *kind = &finder->kinds[finder->beds[cell] = map->tiles[cell]];
                if (kind->style != GGRT_STYLE_PROP) continue;
                int32_t round[4];
                find_tiles_round(map, x, y, round);
                if (pass == 0)
                    vote_for_beds(finder, kind, round);
                else
                    finder->beds[cell] = bed_of_prop(finder, kind, round);
            }
}

static bool has_edge_with(const look_finder *finder, uint16_t bed, uint16_t other) {
    const ggrt_style beside = finder->kinds[other].style, style = finder->kinds[bed].style;
    switch (style) {
    case GGRT_STYLE_EARTH:
    case GGRT_STYLE_GRASS:
    case GGRT_STYLE_WATER:
    case GGRT_STYLE_CRAG: return beside < style || (beside == style && other < bed);
    case GGRT_STYLE_WALL: return beside != style && beside != GGRT_STYLE_VOID;
    case GGRT_STYLE_WINDOW:
    case GGRT_STYLE_PORCH: return beside != GGRT_STYLE_WINDOW && beside != GGRT_STYLE_PORCH;
    case GGRT_STYLE_PLANKS: return beside == GGRT_STYLE_WATER || beside == GGRT_STYLE_GRASS;
    case GGRT_STYLE_CROPS:
    case GGRT_STYLE_ROOF: return other != bed;
    default: return false;
    }
}

/* Few tiles differ from the usual, which keeps pictures calm and their files small. */
static uint8_t variant_of_tile(ggrt_style style, int32_t x, int32_t y) {
    const uint64_t drawn = ggrt_mix((uint64_t)x << 32, (uint64_t)y) % 8;
    const bool varies = style == GGRT_STYLE_EARTH || style == GGRT_STYLE_FLAGSTONES ||
                        style == GGRT_STYLE_GRASS || style == GGRT_STYLE_WATER ||
                        style == GGRT_STYLE_CRAG;
    return (uint8_t)(varies && drawn < 3 ? drawn : 0);
}

static ggrt_look plain_look(uint16_t kind, uint16_t bed) {
    const ggrt_look look = {kind, bed, bed, 0, 0, 0, GGRT_NO_FIGURE, 0, 0};
    return look;
}

static ggrt_look look_of_ground(const look_finder *finder, int32_t x, int32_t y) {
    const int32_t cell = y * finder->map->width + x;
    ggrt_look look = plain_look(finder->map->tiles[cell], finder->beds[cell]);
    const ggrt_style style = finder->kinds[look.bed].style;
    int32_t round[4];
    find_tiles_round(finder->map, x, y, round);
    for (int side = 3; side >= 0; side--) {
        const uint16_t other = finder->beds[round[side]];
        if (other == look.bed) continue;
        if (has_edge_with(finder, look.bed, other)) {
            look.edges |= (uint8_t)(1 << side);
            /* Between two waters, no land shows through. */
            if (style <= GGRT_STYLE_CRAG &&
                (look.under == look.bed || finder->kinds[look.under].style != style))
                look.under = other;
        } else if (side >= GGRT_WEST && is_ground_style(style) &&
                   finder->kinds[other].style >= GGRT_STYLE_WALL) {
            look.shadows |= (uint8_t)(1 << side);
        }
    }
    if (!look.edges && !look.shadows && look.kind == look.bed)
        look.variant = variant_of_tile(style, x, y);
    return look;
}

static void mark_look(ggrt_look *look, const ggrt_map_object *object) {
    look->mark = (uint8_t)ggrt_object_figure(object);
    look->color = object->color;
    if (look->mark == GGRT_FIGURE_ARROW) look->detail = (uint16_t)object->facing;
    if (look->mark == GGRT_FIGURE_NUMBER) look->detail = (uint16_t)(object->pair % 1000);
}

static bool number_looks(ggrt_context *space, const look_finder *finder, bool merged,
                         ggrt_map_looks *looks) {
    const ggrt_map *map = finder->map;
    uint32_t number = 0;
    ggrt_look last = plain_look(GGRT_NO_KIND, GGRT_NO_KIND);
    for (uint16_t kind = 0; kind < map->kind_count; kind++) {
        const styled_kind *styled = &finder->kinds[kind];
        last = plain_look(kind, styled->style == GGRT_STYLE_PROP ? styled->usual_bed : kind);
        if (!ggrt_catalog_enter(space, &looks->catalog, &last, &number)) return false;
    }
    for (int32_t y = 0, cell = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++, cell++) {
            ggrt_look look = look_of_ground(finder, x, y);
            uint32_t *mark = &looks->marks[cell];
            if (*mark && merged) mark_look(&look, &map->objects[*mark - 1]);
            if (memcmp(&look, &last, sizeof look) != 0 &&
                !ggrt_catalog_enter(space, &looks->catalog, &look, &number))
                return false;
            last = look;
            looks->ground[cell] = number;
            if (!*mark || merged) continue;
            look = plain_look(GGRT_NO_KIND, GGRT_NO_KIND);
            mark_look(&look, &map->objects[*mark - 1]);
            if (!ggrt_catalog_enter(space, &looks->catalog, &look, mark)) return false;
            ++*mark;
        }
    return true;
}

bool ggrt_find_looks(ggrt_context *space, const ggrt_map *map, bool merged, ggrt_map_looks *looks) {
    const size_t count = (size_t)map->width * (size_t)map->height;
    look_finder finder = {map, NULL, NULL};
    memset(looks, 0, sizeof *looks);
    ggrt_start_catalog(&looks->catalog, sizeof(ggrt_look));
    looks->marks = ggrt_objects_shown(space, map);
    bool found = looks->marks && GGRT_FIT(space, looks->ground, count) &&
                 GGRT_FIT(space, finder.kinds, map->kind_count) &&
                 GGRT_FIT(space, finder.beds, count);
    if (found) {
        find_beds(&finder);
        found = number_looks(space, &finder, merged, looks);
    }
    GGRT_RELEASE(space, finder.kinds);
    GGRT_RELEASE(space, finder.beds);
    return found;
}

void ggrt_free_looks(ggrt_context *space, ggrt_map_looks *looks) {
    ggrt_free_catalog(space, &looks->catalog);
    GGRT_RELEASE(space, looks->ground);
    GGRT_RELEASE(space, looks->marks);
}
