/* The pixels of a look. Light falls from the north-west, and what stands up shows its south face.
 */
#include "map/output/looks.h"

enum { LAST_PIXEL = GGRT_TILE_SIDE - 1, FIGURE_MARGIN = (GGRT_TILE_SIDE - GGRT_FIGURE_SIDE) / 2 };
enum { OUTLINE_COLOR = 0x1c1922, TIMBER_COLOR = 0x8a5a32, GLASS_COLOR = 0x5b9bd0 };

#define OPAQUE_PIXEL 0xff000000U

/* A colour, and how many steps lighter or darker it is drawn. */
typedef struct tinted {
    uint32_t color;
    int step;
} tinted;

static tinted tint_of(uint32_t color, int step) {
    const tinted tint = {color, step};
    return tint;
}

/* Shades lean to blue, and lights to yellow. */
static uint32_t pixel_of_tint(tinted tint) {
    const uint32_t toward = tint.step < 0 ? 0x080614 : 0xfffbe8;
    const uint32_t share = (uint32_t)(tint.step < 0 ? -tint.step : tint.step);
    uint32_t pixel = OPAQUE_PIXEL;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= ((tint.color >> shift & 255) * (14 - share) + (toward >> shift & 255) * share) / 14
                 << shift;
    return pixel;
}

static bool has_side(uint8_t sides, ggrt_facing side) {
    return sides >> side & 1;
}

/* How many pixels lie between this one and the nearest of these sides of the tile. */
static int depth_from(uint8_t sides, int x, int y) {
    const int depths[4] = {LAST_PIXEL - x, LAST_PIXEL - y, x, y};
    int least = GGRT_TILE_SIDE;
    for (int side = 0; side < 4; side++)
        if (sides >> side & 1 && depths[side] < least) least = depths[side];
    return least;
}

/* The same, with round corners and a ragged rim. It is negative outside the shape. */
static int soft_depth_from(uint8_t sides, int x, int y) {
    static const signed char rim[GGRT_TILE_SIDE] = {0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0};
    static const signed char corner[GGRT_TILE_SIDE] = {7, 5, 3, 2, 1, 1, 0};
    const int across = depth_from(sides & 5, x, y), down = depth_from(sides & 10, x, y);
    if (across < 7 && down < 7)
        return across < down ? across - corner[down] : down - corner[across];
    return across < down ? across - rim[y] : down - rim[x];
}

/* Textures: each gives a step. */

static bool is_speck(int x, int y, int variant, unsigned rarity) {
    return ggrt_mix((uint64_t)variant + 11, (uint64_t)(y * GGRT_TILE_SIDE + x + 2) << 8) % rarity ==
           0;
}

static int courses_texture(int x, int y, int width) {
    return y % 4 == 3 || (x + y / 4 % 2 * width / 2) % width == width - 1 ? -1 : 0;
}

/* A few dashes, or tufts, whose places depend on the variant. */
static int scatter_texture(int x, int y, int variant, bool tufts) {
    static const unsigned char places[3][3][2] = {
        {{3, 4}, {11, 11}, {11, 11}}, {{10, 3}, {4, 9}, {12, 13}}, {{7, 7}, {7, 7}, {2, 13}}};
    for (int i = 0; i < 3; i++) {
        const int dx = x - places[variant][i][0], dy = y - places[variant][i][1];
        if (tufts ? (dy == 0 && dx == 0) || (dy == -1 && dx * dx == 1)
                  : (dy == 0 && dx * dx == 4) || (dy == 1 && dx * dx < 4))
            return tufts && i != 1 ? -2 : 2;
    }
    return 0;
}

static int ground_texture(ggrt_style style, int x, int y, int variant) {
    switch (style) {
    case GGRT_STYLE_EARTH: return is_speck(x / 2, y, variant, 40) ? y % 2 * 2 - 1 : 0;
    case GGRT_STYLE_FLAGSTONES:
        return -(x == LAST_PIXEL || y == LAST_PIXEL ||
                 (variant && is_speck(x / 2, y, variant, 36)));
    case GGRT_STYLE_COBBLES: return courses_texture(x, y, 8);
    case GGRT_STYLE_GRASS: return scatter_texture(x, y, variant, true);
    case GGRT_STYLE_WATER: return variant ? scatter_texture(x, y, variant, false) : 0;
    case GGRT_STYLE_CROPS: return x % 4 == 0 ? -3 : x % 4 == 2 && (y + x / 2) % 4 ? 2 : 0;
    case GGRT_STYLE_PLANKS: return y % 4 == 3 ? -2 : 0;
    case GGRT_STYLE_THRESHOLD: return depth_from(15, x, y) == 0 ? -3 : x % 4 == 3 ? -1 : 0;
    case GGRT_STYLE_STEPS: return depth_from(13, x, y) == 0 ? -7 : (y % 4 ? -y % 4 : 3) + y / 4 - 2;
    case GGRT_STYLE_CRAG: return variant && is_speck(x / 2, y / 2, variant, 14) ? -1 : 0;
    default: return 0;
    }
}

/* Styles with edges. */

static tinted crag_tint(const ggrt_look *look, uint32_t color, int x, int y) {
    enum { FACE = 6 };
    const int depth = soft_depth_from(look->edges, x, y);
    if (depth == 0) return tint_of(color, -7);
    if (!has_side(look->edges, GGRT_SOUTH))
        return tint_of(color, depth < 3 ? 2 : ground_texture(GGRT_STYLE_CRAG, x, y, look->variant));
    /* The top is the same shape, raised. */
    const int top = y + FACE > LAST_PIXEL ? -1 : soft_depth_from(look->edges & 7, x, y + FACE);
    if (top < 0) return tint_of(color, x % 5 == 2 ? -5 : -3);
    return tint_of(color, top < 2 || depth < 3 ? 2 : 0);
}

static tinted soft_tint(const ggrt_map *map, const ggrt_look *look, ggrt_style style, int x,
                        int y) {
    const ggrt_tile_kind *under = &map->kinds[look->under];
    const uint32_t color = map->kinds[look->bed].color;
    const int depth = look->edges ? soft_depth_from(look->edges, x, y) : GGRT_TILE_SIDE;
    if (depth < 0) return tint_of(under->color, ground_texture(ggrt_style_of(under), x, y, 0));
    if (style == GGRT_STYLE_CRAG) return crag_tint(look, color, x, y);
    if (depth < 2 && ggrt_style_of(under) != style) {
        if (style == GGRT_STYLE_WATER) return depth ? tint_of(color, 4) : tint_of(under->color, -3);
        if (depth == 0) return tint_of(color, -1);
    }
    return tint_of(color, ground_texture(style, x, y, look->variant));
}

static int wall_step(uint8_t edges, int x, int y) {
    enum { FACE_TOP = 8 };
    const bool has_face = has_side(edges, GGRT_SOUTH);
    if (has_face && y >= FACE_TOP) return 3 * courses_texture(x, y, 8) - 2;
    const int depth = depth_from(edges, x, y);
    if (depth == 0) return -5;
    return depth == 1 || (has_face && y == FACE_TOP - 1) ? 3 : 1;
}

static int roof_step(uint8_t edges, int x, int y) {
    if (depth_from(edges, x, y) == 0) return -7;
    if (has_side(edges, GGRT_NORTH) && y < 8) return y == 7 ? -3 : y > 4 ? 4 : 2;
    return depth_from(edges, x, y) == 1 ? 1 : 2 * courses_texture(x, y, 4);
}

static tinted front_tint(uint8_t edges, uint32_t color, bool has_door, int x, int y) {
    const int inside = depth_from(5, x, y);
    if (has_door && inside >= 3 && y >= 4)
        return x == 10 && y == 10
                   ? tint_of(TIMBER_COLOR, 7)
                   : tint_of(TIMBER_COLOR, inside == 3 || y == 4 ? -6 : -(x % 3 == 0));
    if (!has_door && inside >= 4 && y >= 4 && y <= 10)
        return inside == 4 || y == 4 || y == 10 ? tint_of(TIMBER_COLOR, -3)
                                                : tint_of(GLASS_COLOR, x + y < 14 ? 4 : 0);
    if (depth_from(edges & 7, x, y) == 0) return tint_of(TIMBER_COLOR, -6);
    return tint_of(color, y < 2 && has_side(edges, GGRT_NORTH) ? -4 : y > 12 ? -2 : 0);
}

static tinted bed_tint(const ggrt_map *map, const ggrt_look *look, ggrt_style style, int x, int y) {
    const uint32_t color = map->kinds[look->bed].color;
    switch (style) {
    case GGRT_STYLE_EARTH:
    case GGRT_STYLE_GRASS:
    case GGRT_STYLE_WATER:
    case GGRT_STYLE_CRAG: return soft_tint(map, look, style, x, y);
    case GGRT_STYLE_WALL: return tint_of(color, wall_step(look->edges, x, y));
    case GGRT_STYLE_ROOF: return tint_of(color, roof_step(look->edges, x, y));
    case GGRT_STYLE_WINDOW:
    case GGRT_STYLE_PORCH: return front_tint(look->edges, color, style == GGRT_STYLE_PORCH, x, y);
    default: break;
    }
    /* A bridge's planks lie across its rails. */
    const bool turned = style == GGRT_STYLE_PLANKS && look->edges & 10;
    const int depth = depth_from(look->edges, x, y);
    if (depth < 2) return tint_of(color, depth ? -3 : -5);
    return tint_of(color, ground_texture(style, turned ? y : x, turned ? x : y, look->variant));
}

/* Figures. */

static tinted tint_of_ink(char ink, uint32_t color) {
    switch (ink) {
    case '*': return tint_of(color, 7);
    case '+': return tint_of(color, 3);
    case '-': return tint_of(color, -3);
    case '=': return tint_of(color, -5);
    case 'b': return tint_of(TIMBER_COLOR, 0);
    case 'B': return tint_of(TIMBER_COLOR, -6);
    case 'f': return tint_of(0xf2c49b, 0);
    case 'g': return tint_of(0xaab0bb, 0);
    case 'G': return tint_of(0xaab0bb, -5);
    case 'k': return tint_of(OUTLINE_COLOR, 0);
    case 'l': return tint_of(0x3f7d3a, 0);
    case 'u': return tint_of(GLASS_COLOR, 0);
    case 'w': return tint_of(0xf7f4ea, 0);
    case 'y': return tint_of(0xf7c948, 0);
    default: return tint_of(color, 0);
    }
}

/* Digits of 3 by 5 pixels, an octal digit a row. */
static char number_ink(unsigned number, int x, int y) {
    static const uint16_t digits[10] = {075557, 026227, 071747, 071717, 055711,
                                        074717, 074757, 071122, 075757, 075717};
    const int count = 1 + (number > 9) + (number > 99);
    const int from_right = GGRT_FIGURE_SIDE / 2 + 2 * count - 1 - x, from_bottom = 9 - y;
    if (from_right < 0 || from_right >= 4 * count - 1 || from_bottom < 0 || from_bottom >= 5)
        return ' ';
    for (int i = from_right / 4; i; i--) number /= 10;
    return from_right % 4 < 3 && digits[number % 10] >> (3 * from_bottom + from_right % 4) & 1
               ? 'w'
               : 'k';
}

static char ink_at_pixel(ggrt_figure figure, unsigned detail, int x, int y) {
    x -= FIGURE_MARGIN;
    y -= FIGURE_MARGIN;
    if (figure == GGRT_FIGURE_NUMBER) return number_ink(detail, x, y);
    const int along = detail & 1 ? y : x, across = detail & 1 ? x : y;
    return ggrt_figure_ink(figure, detail & 2 ? GGRT_FIGURE_SIDE - 1 - along : along, across);
}

static bool touches_figure(ggrt_figure figure, unsigned detail, int x, int y) {
    return ink_at_pixel(figure, detail, x - 1, y) != ' ' ||
           ink_at_pixel(figure, detail, x + 1, y) != ' ' ||
           ink_at_pixel(figure, detail, x, y - 1) != ' ' ||
           ink_at_pixel(figure, detail, x, y + 1) != ' ';
}

static tinted tile_tint(const ggrt_map *map, const ggrt_look *look, ggrt_style style,
                        ggrt_figure prop, int x, int y) {
    tinted tint = bed_tint(map, look, style, x, y);
    bool shaded = depth_from(look->shadows, x, y) < 3;
    if (prop) {
        const char ink = ink_at_pixel(prop, 0, x, y);
        const uint32_t color = map->kinds[look->kind].color;
        if (ink != ' ') return tint_of_ink(ink, color);
        if (prop != GGRT_FIGURE_FLOWERS) {
            if (touches_figure(prop, 0, x, y)) return tint_of(color, -9);
            shaded |= ink_at_pixel(prop, 0, x - 2, y - 2) != ' ';
        }
    }
    if (shaded) tint.step -= 2;
    return tint;
}

void ggrt_paint_look(const ggrt_map *map, const ggrt_look *look, uint32_t *pixels) {
    const bool has_tile = look->kind != GGRT_NO_KIND;
    const ggrt_style style = has_tile ? ggrt_style_of(&map->kinds[look->bed]) : GGRT_STYLE_VOID;
    const ggrt_figure prop =
        has_tile ? ggrt_prop_figure(map->kinds[look->kind].glyph) : GGRT_NO_FIGURE;
    const ggrt_figure mark = (ggrt_figure)look->mark;
    for (int y = 0; y < GGRT_TILE_SIDE; y++)
        for (int x = 0; x < GGRT_TILE_SIDE; x++) {
            char ink = ' ';
            if (mark) ink = ink_at_pixel(mark, look->detail, x, y);
            if (mark && ink == ' ' && touches_figure(mark, look->detail, x, y)) ink = 'k';
            if (ink != ' ')
                *pixels++ = pixel_of_tint(tint_of_ink(ink, look->color));
            else
                *pixels++ = has_tile ? pixel_of_tint(tile_tint(map, look, style, prop, x, y)) : 0;
        }
}
