/* A map's objects: stairs, doors, and what its rooms hold. */
#include "core/value/json.h"
#include "ggrt/search.h"
#include "map/remote_tiles.h"

enum { PAIR_COLORS = 10, RANDOM_TRIES = 24 };

typedef struct furnisher {
    ggrt_map_draft *draft;
    const ggrt_value *pairs[PAIR_COLORS]; /* the first `pairId`s that were met */
    uint32_t pair_count;
    ggrt_remoteness far_tiles;
} furnisher;

static ggrt_map_object *add_object(ggrt_map_draft *draft, ggrt_map_object_kind kind, uint32_t cell,
                                   const char *name, const ggrt_value *label) {
    if (!GGRT_GROW(draft->run, draft->objects, draft->object_capacity,
                   draft->map.object_count + (size_t)1))
        return NULL;
    ggrt_map_object *object = &draft->objects[draft->map.object_count++];
    memset(object, 0, sizeof *object);
    draft->map.objects = draft->objects;
    draft->marks[cell] |= GGRT_OCCUPIED;
    object->kind = kind;
    object->x = (int32_t)cell % draft->map.width;
    object->y = (int32_t)cell / draft->map.width;
    object->room = draft->owners[cell] ? draft->owners[cell] - 1 : GGRT_NO_ROOM;
    object->name = name;
    object->glyph = "o";
    object->color = 0x808080;
    object->label = label;
    return object;
}

bool ggrt_add_stairs(ggrt_map_draft *draft, uint32_t end, int32_t x, int32_t y) {
    ggrt_passage *passage = &draft->passages[end / 2];
    const ggrt_edge edge = passage->edges[passage->edges[end % 2] ? end % 2 : 0];
    passage->pair = draft->map.object_count / 2 + 1;
    ggrt_map_object *stairs = add_object(draft, GGRT_OBJECT_STAIRS, ggrt_map_cell(draft, x, y),
                                         "stairs", ggrt_edge_label(draft->run, edge));
    if (!stairs) return false;
    stairs->room = passage->rooms[end % 2];
    stairs->glyph = draft->kinds[GGRT_TILE_STAIRS].glyph;
    stairs->color = draft->kinds[GGRT_TILE_STAIRS].color;
    stairs->edge = edge;
    stairs->pair = passage->pair;
    return true;
}

/* The first pairs get a colour each; later ones share those. */
static uint32_t color_of_pair(furnisher *f, const ggrt_value *pair) {
    static const uint32_t colors[PAIR_COLORS] = {0xf59f00, 0x1c7ed6, 0xe03131, 0x2f9e44, 0xae3ec9,
                                                 0x15aabf, 0xf76707, 0xf06595, 0x82c91e, 0x5f3dc4};
    for (uint32_t i = 0; i < f->pair_count; i++)
        if (ggrt_equal(*f->pairs[i], *pair)) return colors[i];
    if (f->pair_count < PAIR_COLORS) {
        f->pairs[f->pair_count] = pair;
        return colors[f->pair_count++];
    }
    char text[64];
    return colors[ggrt_stream_for(text, ggrt_describe(*pair, text, sizeof text), 0).state %
                  PAIR_COLORS];
}

static void dress_object(furnisher *f, ggrt_map_object *object) {
    const ggrt_thing *thing = ggrt_thing_named(f->draft->plan, object->name);
    if (!thing) return;
    const ggrt_value *pair = ggrt_value_field(ggrt_value_field(object->label, "prereq"), "pairId");
    if (pair->kind == GGRT_NONE) pair = ggrt_value_field(object->label, "pairId");
    if (pair->kind == GGRT_LIST) pair = ggrt_value_item(pair, 0);
    object->glyph = thing->glyph;
    object->color =
        thing->is_paired && pair->kind != GGRT_NONE ? color_of_pair(f, pair) : thing->color;
}

const char *ggrt_gate_of_edge(const ggrt_map_draft *draft, ggrt_edge edge) {
    if (draft->plan->door_names && draft->plan->door_names[edge])
        return draft->plan->door_names[edge];
    const ggrt_value *label = ggrt_edge_label(draft->run, edge);
    const ggrt_value *prereq = ggrt_value_field(label, "prereq");
    const char *type = ggrt_label_name(label);
    if (ggrt_value_field(prereq, "pairId")->kind != GGRT_NONE ||
        (type && strcmp(type, "lock") == 0))
        return "lock";
    return ggrt_value_length(prereq) || ggrt_value_field(label, "oneTime")->kind == GGRT_TRUE
               ? "gate"
               : NULL;
}

bool ggrt_end_has_door(const ggrt_map_draft *draft, uint32_t end) {
    const ggrt_edge *edges = draft->passages[end / 2].edges;
    return edges[end % 2] && (!edges[1] || ggrt_gate_of_edge(draft, edges[end % 2]));
}

static bool add_door(furnisher *f, uint32_t end) {
    static const char arrows[4][4] = {"\xe2\x86\x92", "\xe2\x86\x93", "\xe2\x86\x90",
                                      "\xe2\x86\x91"};
    ggrt_map_draft *draft = f->draft;
    const ggrt_passage *passage = &draft->passages[end / 2];
    const ggrt_edge edge = passage->edges[end % 2];
    const char *gate = ggrt_gate_of_edge(draft, edge);
    const uint32_t doorway = ggrt_doorway_of(draft, end), inside = ggrt_threshold_of(draft, end);
    ggrt_map_object *door = add_object(draft, GGRT_OBJECT_DOOR, doorway, gate ? gate : "one_way",
                                       ggrt_edge_label(draft->run, edge));
    if (!door) return false;
    door->room = passage->rooms[end % 2];
    door->edge = edge;
    door->facing = doorway == inside + 1   ? GGRT_EAST
                   : doorway + 1 == inside ? GGRT_WEST
                   : doorway > inside      ? GGRT_SOUTH
                                           : GGRT_NORTH;
    door->gated = gate != NULL;
    door->one_way = !passage->edges[1];
    door->glyph = gate ? "=" : arrows[door->facing];
    dress_object(f, door);
    return true;
}

/* Less is better: 0 for a free tile that is out of the way, 3 for one that cannot be walked on. */
static int unfitness(const ggrt_map_draft *draft, uint32_t cell) {
    const uint8_t marks = draft->marks[cell];
    return !ggrt_map_is_open(draft, cell) ? 3
           : marks & GGRT_OCCUPIED        ? 2
                                          : (marks & GGRT_KEEP_OPEN) != 0;
}

/* The best tile, and of those the nearest to a point; or UINT32_MAX if none is walkable. It looks
 * in ever larger squares, until nothing outside could be better. */
static uint32_t free_tile_near(const ggrt_map_draft *draft, const ggrt_region *region, int32_t x,
                               int32_t y) {
    for (int32_t reach = 8;; reach *= 4) {
        const int32_t left = ggrt_larger(region->x, x - reach);
        const int32_t right = ggrt_lesser(region->x + region->width, x + reach + 1);
        const int32_t bottom = ggrt_lesser(region->y + region->height, y + reach + 1);
        uint32_t best = UINT32_MAX;
        int32_t least = 3 << 16;
        for (int32_t down = ggrt_larger(region->y, y - reach); down < bottom; down++) {
            for (int32_t across = left; across < right; across++) {
                const uint32_t cell = ggrt_map_cell(draft, across, down);
                const int32_t cost =
                    (unfitness(draft, cell) << 16) + ggrt_apart(across, x) + ggrt_apart(down, y);
                if (cost >= least) continue;
                least = cost;
                best = cell;
            }
        }
        if (least <= reach || reach >= ggrt_larger(region->width, region->height)) return best;
    }
}

/* A room's first object stands in its middle, and the others anywhere. */
static uint32_t choose_free_tile(const ggrt_map_draft *draft, const ggrt_region *region,
                                 bool is_central) {
    int32_t x = region->x + (region->width - 1) / 2, y = region->y + (region->height - 1) / 2;
    for (int i = 0; i < RANDOM_TRIES && !is_central; i++) {
        x = region->x + ggrt_roll_below(region->stream, region->width);
        y = region->y + ggrt_roll_below(region->stream, region->height);
        if (!unfitness(draft, ggrt_map_cell(draft, x, y))) return ggrt_map_cell(draft, x, y);
    }
    return free_tile_near(draft, region, x, y);
}

static bool grant_wish(furnisher *f, const ggrt_wish *wish, bool is_central) {
    ggrt_map_draft *draft = f->draft;
    ggrt_region region;
    if (!ggrt_map_region(draft, wish->node ? ggrt_number(wish->node) : ggrt_none(), wish->at,
                         &region))
        return false;
    for (int32_t i = 0; i < wish->count; i++) {
        if (ggrt_stopped(draft->run)) return false;
        uint32_t cell = wish->cell && ggrt_map_is_open(draft, wish->cell)
                            ? wish->cell
                            : choose_free_tile(draft, &region, is_central);
        if (cell == UINT32_MAX)
            return ggrt_map_fail(draft, GGRT_REJECTED, wish->at, "no tile is walkable, for the %s",
                                 wish->name);
        if (wish->is_remote) cell = ggrt_remotest_tile(&f->far_tiles, draft, &region, cell);
        if (ggrt_failed(draft->run)) return false;
        if (wish->count > 1 && draft->marks[cell] & GGRT_OCCUPIED)
            return ggrt_map_fail(draft, GGRT_REJECTED, wish->at,
                                 "there are free tiles for only %d of %d `%s` objects", (int)i,
                                 (int)wish->count, wish->name);
        ggrt_map_object *object =
            add_object(draft, GGRT_OBJECT_CONTENT, cell, wish->name, wish->label);
        if (!object) return false;
        dress_object(f, object);
    }
    return true;
}

/* A node whose tag names a thing has one, unless its template has shown it already. */
static bool add_contents(furnisher *f, uint32_t room, bool is_shown) {
    ggrt_map_draft *draft = f->draft;
    const ggrt_node node = draft->rooms[room].node;
    const ggrt_value *label = ggrt_node_label(draft->run, node);
    const ggrt_value *contents = ggrt_value_field(label, "contents");
    ggrt_wish wish = {node, ggrt_label_name(label), label, 0, 1, false, draft->plan->at};
    if (ggrt_host_of(draft->plan, node)) wish.name = ggrt_encounter_begun_by(label);
    if (!is_shown && ggrt_thing_named(draft->plan, wish.name) && !grant_wish(f, &wish, true))
        return false;
    const bool is_list = contents->kind == GGRT_LIST;
    for (size_t i = 0; i < (is_list ? contents->as.object->length : contents->kind > GGRT_NULL);
         i++) {
        wish.label = is_list ? ggrt_value_item(contents, i) : contents;
        wish.name = ggrt_label_name(wish.label);
        if (!wish.name) wish.name = "thing";
        if (!grant_wish(f, &wish, false)) return false;
    }
    return true;
}

/* An edge from a node to itself has no passage, and so is an object in its room. */
static bool add_loops(furnisher *f) {
    ggrt_map_draft *draft = f->draft;
    const ggrt_context *run = draft->run;
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (slot.from != slot.to || !ggrt_room_of(&draft->map, slot.from)) continue;
        const ggrt_wish wish = {slot.from, "loop",         ggrt_edge_label(run, edge), 0, 1,
                                false,     draft->plan->at};
        if (!grant_wish(f, &wish, false)) return false;
        draft->objects[draft->map.object_count - 1].edge = edge;
    }
    return true;
}

static bool furnish_rooms(furnisher *f) {
    ggrt_map_draft *draft = f->draft;
    const ggrt_map_plan *plan = draft->plan;
    bool *is_shown = GGRT_MAP_TAKE(draft, bool, draft->map.room_count);
    if (!is_shown) return false;
    for (uint32_t end = 0; end < 2 * draft->map.passage_count; end++)
        if (ggrt_end_has_door(draft, end) && !add_door(f, end)) return false;
    for (size_t i = 0; i < plan->wish_count; i++) {
        const ggrt_wish *wish = &plan->wishes[i];
        if (!wish->cell) continue;
        const char *type = ggrt_label_name(wish->label);
        if (type && strcmp(type, wish->name) == 0) is_shown[draft->owners[wish->cell] - 1] = true;
        if (!grant_wish(f, wish, false)) return false;
    }
    for (uint32_t room = 0; room < draft->map.room_count; room++)
        if (!add_contents(f, room, is_shown[room])) return false;
    return add_loops(f);
}

bool ggrt_add_objects(ggrt_map_draft *draft) {
    const ggrt_map_plan *plan = draft->plan;
    furnisher f;
    memset(&f, 0, sizeof f);
    f.draft = draft;
    bool is_done = !plan->is_laid_out || furnish_rooms(&f);
    for (size_t i = 0; is_done && i < plan->wish_count; i++)
        is_done = plan->wishes[i].cell || grant_wish(&f, &plan->wishes[i], false);
    GGRT_RELEASE(draft->run, f.far_tiles.bounds);
    return is_done;
}
