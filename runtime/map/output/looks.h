/* How each tile of a map is drawn. A kind's glyph chooses its style and its colour tints it; the
 * tiles round it give it edges and shadows. The PNG and the Tiled map share all of this. */
#ifndef GGRT_LOOKS_H
#define GGRT_LOOKS_H

#include "core/base/catalog.h"
#include "map/draft.h"

GGRT_BEGIN_C

enum { GGRT_TILE_SIDE = 16, GGRT_TILE_PIXELS = GGRT_TILE_SIDE * GGRT_TILE_SIDE };

/* Ground, from the lowest: a higher one that is soft laps over it. Then what stands up. */
typedef enum ggrt_style {
    GGRT_STYLE_EARTH,
    GGRT_STYLE_PLAIN,
    GGRT_STYLE_FLAGSTONES,
    GGRT_STYLE_COBBLES,
    GGRT_STYLE_GRASS,
    GGRT_STYLE_WATER,
    GGRT_STYLE_CROPS,
    GGRT_STYLE_PLANKS,
    GGRT_STYLE_THRESHOLD,
    GGRT_STYLE_STEPS,
    GGRT_STYLE_CRAG,
    GGRT_STYLE_VOID,
    GGRT_STYLE_WALL,
    GGRT_STYLE_ROOF,
    GGRT_STYLE_WINDOW,
    GGRT_STYLE_PORCH,
    GGRT_STYLE_PROP /* a figure on the ground that is round it */
} ggrt_style;

ggrt_style ggrt_style_of(const ggrt_tile_kind *kind);

/* Small drawings, by the glyph of a kind of tile or of an object. */
typedef enum ggrt_figure {
    GGRT_NO_FIGURE,
    GGRT_FIGURE_TREE,
    GGRT_FIGURE_PINE,
    GGRT_FIGURE_BOULDER,
    GGRT_FIGURE_WELL,
    GGRT_FIGURE_FLOWERS,
    GGRT_FIGURE_MUSHROOMS,
    GGRT_FIGURE_CRYSTALS,
    GGRT_FIGURE_PILLAR,
    GGRT_FIGURE_STALL,
    GGRT_FIGURE_START,
    GGRT_FIGURE_GOAL,
    GGRT_FIGURE_KEY,
    GGRT_FIGURE_CHEST,
    GGRT_FIGURE_MONSTER,
    GGRT_FIGURE_BOSS,
    GGRT_FIGURE_TRAP,
    GGRT_FIGURE_PUZZLE,
    GGRT_FIGURE_POTION,
    GGRT_FIGURE_GEM,
    GGRT_FIGURE_LEVER,
    GGRT_FIGURE_PERSON,
    GGRT_FIGURE_LOCK,
    GGRT_FIGURE_TOKEN,
    GGRT_FIGURE_ARROW,
    GGRT_FIGURE_GATE,
    GGRT_FIGURE_NUMBER /* has no drawing but its digits */
} ggrt_figure;

ggrt_figure ggrt_prop_figure(const char *glyph);
ggrt_figure ggrt_object_figure(const ggrt_map_object *object);

enum { GGRT_FIGURE_SIDE = 12 };

/* A letter of the inks in painter.c; a space outside the drawing. */
char ggrt_figure_ink(ggrt_figure figure, int x, int y);

/* All that a tile's pixels depend on. It has no padding, since it is a key. */
typedef struct ggrt_look {
    uint16_t kind;          /* GGRT_NO_KIND leaves the pixels round a mark clear */
    uint16_t bed;           /* the kind itself, or what a prop stands on */
    uint16_t under;         /* what shows at the edges of a soft bed */
    uint8_t edges, shadows; /* a bit for each ggrt_facing */
    uint8_t variant;
    uint8_t mark;    /* an object's figure */
    uint16_t detail; /* an arrow's facing, or a number */
    uint32_t color;  /* of the mark */
} ggrt_look;

/* Row by row, as 0xAARRGGBB. A pixel is opaque, or else 0. */
void ggrt_paint_look(const ggrt_map *map, const ggrt_look *look, uint32_t *pixels);

/* The distinct looks of a map, of which the first are its kinds on their own. */
typedef struct ggrt_map_looks {
    ggrt_catalog catalog;
    uint32_t *ground; /* by tile: its look's number */
    uint32_t *marks;  /* by tile: 1 more than the number of the look of its object, or 0 */
} ggrt_map_looks;

static inline const ggrt_look *ggrt_look_numbered(const ggrt_map_looks *looks, uint32_t number) {
    return (const ggrt_look *)ggrt_catalog_key(&looks->catalog, number);
}

/* `merged` puts the objects into the looks of the ground. Free them even if it fails. */
bool ggrt_find_looks(ggrt_context *space, const ggrt_map *map, bool merged, ggrt_map_looks *looks);
void ggrt_free_looks(ggrt_context *space, ggrt_map_looks *looks);

/* By tile: 1 more than the place of its first object, or 0. The caller releases it. */
uint32_t *ggrt_objects_shown(ggrt_context *space, const ggrt_map *map);

GGRT_END_C

#endif
