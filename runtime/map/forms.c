/* A room's size, shape and anchor, from its label and from `room`. */
#include "core/value/object.h"
#include "map/plan.h"

const ggrt_map_word ggrt_shape_names[GGRT_SHAPE_COUNT] = {"box", "round", "cross", "pillars"};

static const char form_fields[GGRT_FORM_FIELDS][10] = {
    "size", "shape", "floor", "template", "rotations", "anchor", "protected"};

ggrt_value ggrt_step_room(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    ggrt_map_plan *plan = draft->plan;
    if (draft->has_tiles)
        return ggrt_refuse(run, at, "`room` must come before the layout", ggrt_none());
    if (!plan->told) plan->told = GGRT_MAP_TAKE(draft, const ggrt_told *, ggrt_node_bound(run));
    const size_t size = ggrt_object_size(GGRT_STRING, sizeof(ggrt_told));
    ggrt_told *told = plan->told ? (ggrt_told *)(void *)ggrt_heap_take(run, size, at) : NULL;
    if (!told) return ggrt_none();
    const ggrt_told **earlier = &plan->told[(ggrt_node)arguments[0].as.number];
    memset(told, 0, sizeof *told);
    if (*earlier) *told = **earlier;
    for (int i = 0; i < GGRT_FORM_FIELDS; i++) {
        if (arguments[1 + i].kind == GGRT_NONE) continue;
        told->values[i] = arguments[1 + i];
        told->places[i] = at;
    }
    *earlier = told;
    return ggrt_none();
}

/* What is said of one room. A step's word wins over the label's. */
typedef struct form_reader {
    ggrt_map_draft *draft;
    uint32_t room;
    ggrt_form *form;
    ggrt_told said;
} form_reader;

static void gather_form_fields(form_reader *reader) {
    const ggrt_map_plan *plan = reader->draft->plan;
    const ggrt_node node = reader->draft->rooms[reader->room].node;
    const ggrt_value *label = ggrt_node_label(reader->draft->run, node);
    const ggrt_told *told = plan->told ? plan->told[node] : NULL;
    for (int i = 0; i < GGRT_FORM_FIELDS; i++) {
        const bool is_told = told && told->values[i].kind != GGRT_NONE;
        reader->said.values[i] =
            is_told ? told->values[i] : *ggrt_value_field(label, form_fields[i]);
        reader->said.places[i] = is_told ? told->places[i] : plan->at;
    }
}

static void refuse_form_field(const form_reader *reader, int field, const char *wanted) {
    ggrt_map_fail(reader->draft, GGRT_FAULT, reader->said.places[field],
                  "the `%s` of %r must be %s, not %v", form_fields[field], reader->room, wanted,
                  reader->said.values[field]);
}

static bool read_two_numbers(ggrt_value list, int32_t most, int32_t *first, int32_t *second) {
    int64_t a, b;
    if (list.kind != GGRT_LIST || list.as.object->length != 2 ||
        !ggrt_as_whole(ggrt_items(list.as.object)[0], &a) ||
        !ggrt_as_whole(ggrt_items(list.as.object)[1], &b) || a < 1 || b < 1 || a > most || b > most)
        return false;
    *first = (int32_t)a;
    *second = (int32_t)b;
    return true;
}

static void read_room_size(const form_reader *reader) {
    ggrt_form *form = reader->form;
    const ggrt_value size = reader->said.values[GGRT_FORM_SIZE];
    ggrt_stream *stream = &reader->draft->room_streams[reader->room];
    int64_t side;
    form->is_sized = size.kind != GGRT_NONE;
    if (!form->is_sized) {
        const int32_t busy =
            ggrt_lesser((int32_t)ggrt_door_count(reader->draft->plan, reader->room), 4);
        form->width = 4 + busy / 2 + ggrt_roll_below(stream, 3 + busy);
        form->height = 3 + (busy + 1) / 2 + ggrt_roll_below(stream, 2 + (busy + 1) / 2);
        form->turns = 3;
    } else if (ggrt_as_whole(size, &side) && side >= 1 && side <= GGRT_MAX_ROOM_SIDE) {
        form->width = form->height = (int32_t)side;
    } else if (!read_two_numbers(size, GGRT_MAX_ROOM_SIDE, &form->width, &form->height)) {
        refuse_form_field(reader, GGRT_FORM_SIZE, "a side or [width, height], from 1 to 4096");
    }
}

static void read_room_shape(const form_reader *reader) {
    const ggrt_value *shape = &reader->said.values[GGRT_FORM_SHAPE];
    if (shape->kind == GGRT_NONE) return;
    for (size_t i = 0; shape->kind == GGRT_STRING && i < GGRT_SHAPE_COUNT; i++) {
        reader->form->shape = (uint8_t)i;
        if (strcmp(ggrt_value_text(shape), ggrt_shape_names[i]) == 0) return;
    }
    refuse_form_field(reader, GGRT_FORM_SHAPE, "\"box\", \"round\", \"cross\" or \"pillars\"");
}

static void read_room_floor(const form_reader *reader) {
    const ggrt_value name = reader->said.values[GGRT_FORM_FLOOR];
    reader->form->floor = GGRT_TILE_FLOOR;
    if (name.kind != GGRT_STRING) return; /* a label's `floor: 2` is a storey */
    const uint16_t kind =
        ggrt_map_kind_named(reader->draft, name, reader->said.places[GGRT_FORM_FLOOR]);
    if (kind != GGRT_NO_KIND && reader->draft->kinds[kind].walkable)
        reader->form->floor = kind;
    else
        refuse_form_field(reader, GGRT_FORM_FLOOR, "a walkable kind of tile");
}

static void read_room_rotations(const form_reader *reader) {
    const ggrt_value *list = &reader->said.values[GGRT_FORM_ROTATIONS];
    if (list->kind == GGRT_NONE) return;
    bool is_right = list->kind == GGRT_LIST && list->as.object->length;
    reader->form->turns = 0;
    for (size_t i = 0; is_right && i < list->as.object->length; i++) {
        int64_t angle;
        is_right = ggrt_as_whole(*ggrt_value_item(list, i), &angle) && angle >= 0 && angle < 360 &&
                   angle % 90 == 0;
        if (is_right) reader->form->turns |= (uint8_t)(1 << angle / 90);
    }
    if (!is_right) refuse_form_field(reader, GGRT_FORM_ROTATIONS, "a list from 0, 90, 180 and 270");
}

static void read_form(form_reader *reader, ggrt_value usual_size) {
    ggrt_map_draft *draft = reader->draft;
    ggrt_form *form = reader->form;
    ggrt_value *said = reader->said.values;
    gather_form_fields(reader);
    if (said[GGRT_FORM_SIZE].kind == GGRT_NONE) said[GGRT_FORM_SIZE] = usual_size;
    form->turns = 1;
    read_room_floor(reader);
    read_room_shape(reader);
    if (said[GGRT_FORM_TEMPLATE].kind == GGRT_NONE)
        read_room_size(reader);
    else
        ggrt_read_template(draft, reader->room, said[GGRT_FORM_TEMPLATE],
                           reader->said.places[GGRT_FORM_TEMPLATE]);
    read_room_rotations(reader);
    if (said[GGRT_FORM_ANCHOR].kind != GGRT_NONE) {
        draft->plan->has_anchors = true;
        if (!read_two_numbers(said[GGRT_FORM_ANCHOR], GGRT_MAX_ROOM_SIDE, &form->anchor_x,
                              &form->anchor_y))
            refuse_form_field(reader, GGRT_FORM_ANCHOR, "[x, y], from 1 to 4096");
    }
    form->is_protected =
        ggrt_map_flag(draft, said[GGRT_FORM_PROTECTED], "protected", form->drawing != NULL,
                      reader->said.places[GGRT_FORM_PROTECTED]);
}

bool ggrt_read_forms(ggrt_map_draft *draft, ggrt_value usual_size) {
    ggrt_map_plan *plan = draft->plan;
    form_reader reader;
    reader.draft = draft;
    plan->forms = GGRT_MAP_TAKE(draft, ggrt_form, draft->map.room_count);
    for (reader.room = 0; reader.room < draft->map.room_count; reader.room++) {
        if (ggrt_failed(draft->run)) return false;
        reader.form = &plan->forms[reader.room];
        read_form(&reader, usual_size);
        int turn = 0;
        while (turn < 3 && !(reader.form->turns >> turn & 1)) turn++;
        ggrt_turn_room(draft, reader.room, turn);
    }
    return !ggrt_failed(draft->run);
}

void ggrt_turn_room(ggrt_map_draft *draft, uint32_t room, int turn) {
    ggrt_form *form = &draft->plan->forms[room];
    form->turn = (uint8_t)turn;
    draft->rooms[room].width = turn % 2 ? form->height : form->width;
    draft->rooms[room].height = turn % 2 ? form->width : form->height;
}

void ggrt_resize_room(ggrt_map_draft *draft, uint32_t room, ggrt_room rectangle) {
    ggrt_form *form = &draft->plan->forms[room];
    draft->rooms[room] = rectangle;
    form->width = form->turn % 2 ? rectangle.height : rectangle.width;
    form->height = form->turn % 2 ? rectangle.width : rectangle.height;
}

int ggrt_random_turn(const ggrt_form *form, ggrt_stream *stream) {
    int turn = ggrt_roll_below(stream, 4);
    while (!(form->turns >> turn & 1)) turn = (turn + 1) % 4;
    return turn;
}

int32_t ggrt_corner_cut(const ggrt_form *form) {
    if (form->shape != GGRT_SHAPE_ROUND && form->shape != GGRT_SHAPE_CROSS) return 0;
    return (ggrt_lesser(form->width, form->height) + 1) / 4;
}

/* The tiles at each end of a wall that have no doorway. */
static int32_t wall_margin(const ggrt_form *form, int32_t length) {
    return length < 3 ? 0 : ggrt_larger(ggrt_larger(1, form->margin), ggrt_corner_cut(form));
}

bool ggrt_shape_has(const ggrt_form *form, const ggrt_room *room, int32_t x, int32_t y) {
    const int32_t in_x = ggrt_lesser(x, room->width - 1 - x);
    const int32_t in_y = ggrt_lesser(y, room->height - 1 - y);
    switch (form->shape) {
    case GGRT_SHAPE_ROUND: return in_x + in_y >= ggrt_corner_cut(form);
    case GGRT_SHAPE_CROSS: return in_x >= ggrt_corner_cut(form) || in_y >= ggrt_corner_cut(form);
    case GGRT_SHAPE_PILLARS: {
        /* Two rows along the longer walls, which leave the middle clear. */
        const bool is_wide = room->width >= room->height;
        const int32_t along = is_wide ? in_x : in_y, across = is_wide ? in_y : in_x;
        return ggrt_lesser(room->width, room->height) < 5 || across != 1 || along % 2 == 0 ||
               2 * along + 2 == ggrt_larger(room->width, room->height);
    }
    default: return true;
    }
}

bool ggrt_may_open(const ggrt_form *form, const ggrt_room *room, int side, int32_t offset) {
    const int32_t length = ggrt_side_length(room, side);
    if (!form->drawing) {
        const int32_t margin = wall_margin(form, length);
        return offset >= margin && offset < length - margin;
    }
    const int32_t x = side % 2 ? offset : side == GGRT_EAST ? room->width : -1;
    const int32_t y = side % 2 == 0 ? offset : side == GGRT_SOUTH ? room->height : -1;
    return offset >= 0 && offset < length &&
           ggrt_template_tile(form, x, y) == GGRT_TEMPLATE_DOORWAY;
}

/* Doorways may not touch, even at a corner. */
static int32_t doorways_held(const ggrt_form *form) {
    if (form->width < 3 || form->height < 3) return 2;
    return 2 * ((form->width - 2 * wall_margin(form, form->width) + 1) / 2 +
                (form->height - 2 * wall_margin(form, form->height) + 1) / 2);
}

/* Corridors seldom meet a wall at every other tile, so there are places to spare; and a room whose
 * size is free also gets wall enough for its neighbours to lie along. */
void ggrt_grow_for_doors(ggrt_map_draft *draft, uint32_t room) {
    ggrt_form *form = &draft->plan->forms[room];
    const int32_t doors = (int32_t)ggrt_door_count(draft->plan, room);
    const int32_t width = form->width, height = form->height;
    const int32_t wanted =
        form->is_sized ? doors + (doors - 1) / 4 : 2 * doors + ggrt_larger(0, 3 * (doors - 12) / 2);
    if (form->drawing) return;
    while (doorways_held(form) < wanted && form->height < GGRT_MAX_MAP_SIDE) {
        const bool widens = form->height >= 3 && 2 * form->width < 3 * form->height;
        ++*(widens || form->width < 3 ? &form->width : &form->height);
    }
    if (form->is_sized && (form->width != width || form->height != height))
        ggrt_map_log(draft, "%r grows from %d by %d to %d by %d, to hold %d doors", room,
                     (int)width, (int)height, (int)form->width, (int)form->height, (int)doors);
    ggrt_turn_room(draft, room, form->turn);
}
