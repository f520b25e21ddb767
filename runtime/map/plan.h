/* What a layout is made from: the graph as rooms and passages, and the form of each room. */
#ifndef GGRT_MAP_PLAN_H
#define GGRT_MAP_PLAN_H

#include "map/draft.h"

GGRT_BEGIN_C

#define GGRT_NO_END UINT32_MAX

enum { GGRT_MAX_ROOM_SIDE = 4096, GGRT_USUAL_REPAIR_BUDGET = 200 };

/* The fields of a label that give its room a form, in the order of `room`'s arguments. */
typedef enum ggrt_form_field {
    GGRT_FORM_SIZE,
    GGRT_FORM_SHAPE,
    GGRT_FORM_FLOOR,
    GGRT_FORM_TEMPLATE,
    GGRT_FORM_ROTATIONS,
    GGRT_FORM_ANCHOR,
    GGRT_FORM_PROTECTED,
    GGRT_FORM_FIELDS
} ggrt_form_field;

/* What steps have said of a room, and where. */
typedef struct ggrt_told {
    ggrt_value values[GGRT_FORM_FIELDS];
    ggrt_place places[GGRT_FORM_FIELDS];
} ggrt_told;

typedef enum ggrt_room_shape {
    GGRT_SHAPE_BOX,
    GGRT_SHAPE_ROUND,
    GGRT_SHAPE_CROSS,
    GGRT_SHAPE_PILLARS,
    GGRT_SHAPE_COUNT
} ggrt_room_shape;

enum { GGRT_METHOD_COUNT = 3 };

/* The names that steps know. ggc checks a grammar's constants against them. */
typedef char ggrt_map_word[10];
extern const ggrt_map_word ggrt_shape_names[GGRT_SHAPE_COUNT], ggrt_method_names[GGRT_METHOD_COUNT],
    ggrt_tile_names[GGRT_BUILT_IN_TILES];

/* A tile of a template is a kind of tile, or floor under a thing, or a place for a doorway. */
enum { GGRT_TEMPLATE_THING = 0x4000, GGRT_TEMPLATE_DOORWAY = 0x8000 };

typedef struct ggrt_form {
    const uint16_t *drawing;    /* a template with the wall round it, row by row; or NULL */
    int32_t width, height;      /* before it is turned */
    int32_t anchor_x, anchor_y; /* 0 if it has none */
    uint16_t floor;
    uint16_t margin; /* at each end of a wall, that has no doorway whatever the shape */
    uint8_t shape;
    uint8_t turns; /* bit n: it may be turned n times clockwise */
    uint8_t turn;
    bool is_sized; /* by the grammar, so it grows only if its doors need that */
    bool is_protected;
} ggrt_form;

/* How the objects of one name look. */
typedef struct ggrt_thing {
    const char *name, *glyph;
    uint32_t color;
    bool is_paired; /* a label's `pairId` chooses its colour */
} ggrt_thing;

/* An object that is wanted in a room, or anywhere. */
typedef struct ggrt_wish {
    ggrt_node node; /* or 0 */
    const char *name;
    const ggrt_value *label;
    uint32_t cell; /* where a template puts it, or 0 */
    int32_t count;
    bool is_remote; /* from the objects before it */
    ggrt_place at;
} ggrt_wish;

/* The arrays of a canvas that grow. */
typedef struct ggrt_canvas_stores {
    struct ggrt_canvas_change *changes;
    uint32_t *trail;
    uint64_t *frontier;
    size_t change_capacity, trail_capacity, frontier_capacity;
} ggrt_canvas_stores;

/* Note [Ends]. Passage p has the ends 2p and 2p + 1, one at each of its rooms. */
typedef struct ggrt_map_plan {
    const ggrt_told **told;  /* by node, or NULL; NULL itself until the first `room` */
    const char **door_names; /* by edge, or NULL; NULL itself until the first `door` */
    ggrt_node *hosts;        /* by node: the first of its encounter, or 0; NULL if there is none */
    ggrt_node host_count;
    ggrt_form *forms;
    uint32_t *first_end, *ends; /* room r's are ends[first_end[r]] up to the next room's */
    bool is_laid_out, has_anchors;
    int32_t repair_budget;
    ggrt_place at; /* of `layout` */

    /* These arrays last from one map to the next. */
    ggrt_thing *things;
    ggrt_wish *wishes;
    size_t thing_count, thing_capacity, wish_count, wish_capacity;
    ggrt_canvas_stores stores;
} ggrt_map_plan;

/* Note [Encounters]. A battle or a puzzle is several nodes, but one place. Play enters it only at
 * its first node, and goes from there to each of the others with no condition. So to give them all
 * that node's room, with one passage for all open ways to each neighbour, changes no route.
 *
 * So it is with a set-piece, whose three ways in leave one node and lead to one other. Each has a
 * condition of its own, and so keeps its passage and its door. */
bool ggrt_find_encounters(ggrt_map_draft *draft);

/* The thing that stands for the encounter whose first node has this label; or NULL. */
const char *ggrt_encounter_begun_by(const ggrt_value *label);

/* The first node of a node's encounter, or 0. */
static inline ggrt_node ggrt_host_of(const ggrt_map_plan *plan, ggrt_node node) {
    return node < plan->host_count ? plan->hosts[node] : 0;
}

static inline bool ggrt_is_roomless(const ggrt_value *label) {
    return ggrt_value_field(label, "roomless")->kind == GGRT_TRUE;
}

/* The name of the door that gates an edge, or NULL. */
const char *ggrt_gate_of_edge(const ggrt_map_draft *draft, ggrt_edge edge);

static inline uint32_t ggrt_room_at_end(const ggrt_map_draft *draft, uint32_t end) {
    return draft->passages[end / 2].rooms[end % 2];
}

static inline uint32_t ggrt_door_count(const ggrt_map_plan *plan, uint32_t room) {
    return plan->first_end[room + 1] - plan->first_end[room];
}

static inline int32_t ggrt_lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t ggrt_larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t ggrt_apart(int32_t a, int32_t b) {
    return a > b ? a - b : b - a;
}

static inline int32_t ggrt_roll_below(ggrt_stream *stream, int32_t bound) {
    return (int32_t)((ggrt_next(stream) >> 32) * (uint32_t)bound >> 32);
}

/* One tile towards a ggrt_facing. */
static inline int32_t ggrt_step_x(int side) {
    return (side == GGRT_EAST) - (side == GGRT_WEST);
}

static inline int32_t ggrt_step_y(int side) {
    return (side == GGRT_SOUTH) - (side == GGRT_NORTH);
}

/* The tiles of wall along one side of a room. */
static inline int32_t ggrt_side_length(const ggrt_room *room, int side) {
    return side % 2 ? room->width : room->height;
}

/* The tile of an end's room that lies inside its doorway. */
static inline uint32_t ggrt_threshold_of(const ggrt_map_draft *draft, uint32_t end) {
    const ggrt_passage *passage = &draft->passages[end / 2];
    const ggrt_room *room = &draft->rooms[passage->rooms[end % 2]];
    const int32_t x =
        ggrt_lesser(ggrt_larger(passage->x[end % 2], room->x), room->x + room->width - 1);
    const int32_t y =
        ggrt_lesser(ggrt_larger(passage->y[end % 2], room->y), room->y + room->height - 1);
    return ggrt_map_cell(draft, x, y);
}

static inline uint32_t ggrt_doorway_of(const ggrt_map_draft *draft, uint32_t end) {
    return ggrt_map_cell(draft, draft->passages[end / 2].x[end % 2],
                         draft->passages[end / 2].y[end % 2]);
}

/* Rounded down. */
int32_t ggrt_whole_root(uint64_t number);

/* Sorts by key, keeping the order of equal keys. */
typedef struct ggrt_keyed {
    int32_t key;
    uint32_t item;
} ggrt_keyed;
bool ggrt_sort_keyed(ggrt_map_draft *draft, ggrt_keyed *items, uint32_t count);

/* ---- passages.c ----------------------------------------------------------------------------- */

/* Makes a room of each node, with its stream, and passages of the edges. */
bool ggrt_find_passages(ggrt_map_draft *draft);

/* ---- forms.c and templates.c ---------------------------------------------------------------- */

/* Reads each room's form. `usual_size` is for those that have none, and may be `none`. */
bool ggrt_read_forms(ggrt_map_draft *draft, ggrt_value usual_size);
void ggrt_grow_for_doors(ggrt_map_draft *draft, uint32_t room);
bool ggrt_read_template(ggrt_map_draft *draft, uint32_t room, ggrt_value rows, ggrt_place at);

/* Turns a room, and sets the size of its rectangle. */
void ggrt_turn_room(ggrt_map_draft *draft, uint32_t room, int turn);

int ggrt_random_turn(const ggrt_form *form, ggrt_stream *stream);

/* Gives a room with no template another rectangle. */
void ggrt_resize_room(ggrt_map_draft *draft, uint32_t room, ggrt_room rectangle);

/* How far a shape's corners are cut, along each wall. */
int32_t ggrt_corner_cut(const ggrt_form *form);

/* The template's tile at (x, y) from the corner of the turned room; its wall is at -1. */
uint16_t ggrt_template_tile(const ggrt_form *form, int32_t x, int32_t y);

/* Whether the tile at (x, y) from the corner of a room with no template is floor. */
bool ggrt_shape_has(const ggrt_form *form, const ggrt_room *room, int32_t x, int32_t y);

/* Whether a doorway may be `offset` tiles along a side, from its north or west end. */
bool ggrt_may_open(const ggrt_form *form, const ggrt_room *room, int side, int32_t offset);

/* ---- layout.c ------------------------------------------------------------------------------- */

/* `layout()`. */
bool ggrt_lay_out_by_default(ggrt_map_draft *draft, ggrt_place at);

/* ---- things.c and objects.c ----------------------------------------------------------------- */

/* The built-in things alone. */
bool ggrt_reset_things(ggrt_map_draft *draft);

/* The thing with a name, which may be NULL; or NULL. */
const ggrt_thing *ggrt_thing_named(const ggrt_map_plan *plan, const char *name);

/* A label's tag, or the label itself if it is a string; or NULL. */
const char *ggrt_label_name(const ggrt_value *label);

/* The place among the things of the latest with this glyph, or -1. */
int32_t ggrt_thing_drawn(const ggrt_map_plan *plan, const char *glyph, size_t length);
bool ggrt_add_wish(ggrt_map_draft *draft, ggrt_wish wish);
/* Asks for a key for each `pairId` that a room `gives`. */
bool ggrt_wish_for_gifts(ggrt_map_draft *draft);

/* Whether the edge that leaves by this end needs a door. */
bool ggrt_end_has_door(const ggrt_map_draft *draft, uint32_t end);
bool ggrt_add_stairs(ggrt_map_draft *draft, uint32_t end, int32_t x, int32_t y);

/* The doors and the contents, on the finished tiles. */
bool ggrt_add_objects(ggrt_map_draft *draft);

/* ---- repair.c and read_back.c --------------------------------------------------------------- */

/* Joins each room's doorways and opens each corridor, within the budget; else rejects the map. */
bool ggrt_repair_map(ggrt_map_draft *draft, ggrt_place at);

/* Rejects the map unless its walkable tiles join the rooms just as the graph does. */
bool ggrt_read_graph_back(ggrt_map_draft *draft);

GGRT_END_C

#endif
