/* The small drawings: what stands on a tile, and the marks of objects. */
#include "map/output/looks.h"

enum { FIGURES_ON_SHEET = 6 };

/* In the order of ggrt_figure, with a column between two. */
static const char FIGURE_SHEETS[][FIGURES_ON_SHEET * (GGRT_FIGURE_SIDE + 1)] = {
    /* tree, pine, boulder, well, flowers, mushrooms */
    "   .++...   |     +.     |            |  ........  |  .         |            ",
    " .+*++....- |    ++.-    |            | .++++++++. | .y.     +  |   +...     ",
    " +*++..+..- |    +..-    |    +*+.    |------------|  .     +y+ |  +w..w.    ",
    ".++...++..--|   +...--   |  ++**+..   | b   BB   b |  l      +  | +..w...-   ",
    ".+..+.....--|    =-==    | .+++....-  | b   gg   b |  l      l  | -...----   ",
    "...++..-.--=|  ++....--  | .++.....-- | b        b |     .   l  |    ww      ",
    "-.....-..--=| +......--- |..+....-.-- | wggggggggG |    .y.     |    wg  +.. ",
    " -.-....--= |   =--===   |......-.---=| guuuuuuuuG | +   .      |    wg +w..-",
    "  =--=---=  | ++......-- |-......----=| guuuuuuuuG |+y+  l   .  |   wwg -----",
    "     bB     |+....-..----| --..----== | wggggggggG | +   l  .y. |         w  ",
    "     bB     |     bB     |  =---====  | gGggGggGgG | l       .  |         w  ",
    "    bbBB    |     bB     |            |  GGGGGGGG  |         l  |            ",
    /* crystals, pillar, stall, start, goal, key */
    "     *      |  *++++++.  | ..ww..ww.. |    gwgg    | y          |            ",
    "    *+-     |  +......-  |+..ww..ww..w|   gwgggG   | w++++.     |            ",
    "    *+-     |   ------   |+..ww..ww..w|   gfkfkG   | w+.....+++ |            ",
    "    *+-   * |   +.+.--   |+..ww..ww..w|   gffffG  w| w+........ | *++        ",
    " *  *+-  *- |   +.+.--   |---gg--gg--g|    ffff   w| w.......-  |*+ +.       ",
    " *- *+- *+- |   +.+.--   | b        b |  ++....-  w| w---.....- |+   .++++++.",
    " *+-*+- *+- |   +.+.--   | b        b | +.+....-- w| g   ------ |+.  .-----.-",
    "  +.*.-*+-  |   +.+.--   | b yy ll.-b | f .yyyy fyy| g          | ...-   . .-",
    "  +.+.-+.-  |   +.+.--   | bbbbbbbbbb |   ....--  B| g          |  --    - - ",
    "   .+.-+-   |   +.+.--   | BbbBbbBbbB |   ..  --   | g          |            ",
    "  GGgGGgGG  |  *++++++.  | BBBBBBBBBB |   BB  BB   |GgG         |            ",
    "            |  -------=  |            |            |GGGG        |            ",
    /* chest, monster, boss, trap, puzzle, potion */
    "            |            | y  y  y  y |            |   *++++.   |     bb     ",
    "  bbbbbbbb  | w        w | yyyyyyyyyy |            |  *+....+.  |    gwwg    ",
    " b+bbbbbb+b | wg ++.. gw | +*++++++.- | w   w   w  |  +.-  -+.- |     wg     ",
    " b.bbbbbb.b |  ++......  |++.........-| w   w   w  |  --    +.- |     wg     ",
    " B.BBBBBB.B | ++.......- |+.kkk..kkk.-| wg  wg  wg |       ++.- |    w++g    ",
    " +++++*++++ | +.wk..wk.- |+.kyk..kyk.-| wg  wg  wg |     ++..-  |   w*+..g   ",
    " b.bb+k.b.b | ..ww..ww.- |..kkk..kkk.-|wggGwggGwggG|     +.-    |  w*+....g  ",
    " b.bb...b.b | .........- |-....kk...--|wggGwggGwggG|     ---    |  w+.....G  ",
    " b.bbbbbb.b | ..kwkkwk.- | -.......-- |++++++++++++|            |  g.....-G  ",
    " B-BBBBBB-B | ...kkkk.-- |  .w.ww.w-  |..k...k...k.|     *+.    |   g.---G   ",
    "            | -.-.--.--- |  -wkwwkw-  |------------|     +.-    |    GGGG    ",
    "            | -  -  -  - |   ------   |            |            |            ",
    /* gem, lever, person, lock, token, arrow */
    "            |        *+  |    BBBB    |    wggg    |            |            ",
    "            |       *+.- |   BBBBBB   |   wg  gG   |            |      +     ",
    "   *w*++.   |       +..- |   BfkfkB   |   g    G   |    *++.    |      ++    ",
    "  *w**++..  |       g--  |    ffff    |   g    G   |   *+....   |      +.+   ",
    " ***+++...- |      gG    |   ++...-   | *++++++++. |  *+.++..-  | ++++++..+  ",
    " +++....--- |      gG    |  +++...--  | +........- |  +.+..-.-  | +........+ ",
    "  ++...---  |     gG     |  f+....-f  | +...kk...- |  +.+..-.-  | +........- ",
    "   ++..--   |     gG     |   +....-   | +...kk...- |  ...--.--  | ------..-  ",
    "    +.--    |  wggkkggG  |   +....-   | +....k...- |   ....--   |      ..-   ",
    "     .-     | wgggggggGG |   ..----   | +....k...- |    .---    |      .-    ",
    "            | GGGGGGGGGG |    B  B    | +........- |            |      -     ",
    "            |            |            | .--------- |            |            ",
    /* gate */
    "*+++++++++- ",
    "+---------- ",
    "+. +. +. +. ",
    "+. +. +. +. ",
    "*+++++++++. ",
    "+. +. +. +. ",
    "+. +. +. +. ",
    "+. +. +. +. ",
    "*+++++++++. ",
    "+. +. +. +. ",
    "+. +. +. +. ",
    "-  -  -  -  ",
};

char ggrt_figure_ink(ggrt_figure figure, int x, int y) {
    if (x < 0 || y < 0 || x >= GGRT_FIGURE_SIDE || y >= GGRT_FIGURE_SIDE) return ' ';
    const int place = (int)figure - GGRT_FIGURE_TREE;
    return FIGURE_SHEETS[place / FIGURES_ON_SHEET * GGRT_FIGURE_SIDE + y]
                        [place % FIGURES_ON_SHEET * (GGRT_FIGURE_SIDE + 1) + x];
}

/* `glyphs` has one for each figure from `first` on. */
static ggrt_figure figure_among(const char *glyphs, ggrt_figure first, const char *glyph,
                                ggrt_figure otherwise) {
    const char *found = strchr(glyphs, glyph[0]);
    return found ? (ggrt_figure)((int)first + (found - glyphs)) : otherwise;
}

ggrt_figure ggrt_prop_figure(const char *glyph) {
    return figure_among("TAoO;m*IS", GGRT_FIGURE_TREE, glyph, GGRT_NO_FIGURE);
}

ggrt_figure ggrt_object_figure(const ggrt_map_object *object) {
    if (object->kind == GGRT_OBJECT_STAIRS) return GGRT_FIGURE_NUMBER;
    if (object->kind == GGRT_OBJECT_DOOR && !object->gated) return GGRT_FIGURE_ARROW;
    if (object->glyph[0] == '=') return GGRT_FIGURE_GATE;
    if (object->kind == GGRT_OBJECT_DOOR) return GGRT_FIGURE_LOCK;
    return figure_among("@>k$MB^?!*/&L", GGRT_FIGURE_START, object->glyph, GGRT_FIGURE_TOKEN);
}
