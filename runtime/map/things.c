/* The steps that name objects, and ask for them: `thing`, `place` and `door`. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "map/plan.h"

enum { MOST_THINGS = 4096, MOST_PLACED = 1000000 };

const char *ggrt_label_name(const ggrt_value *label) {
    return label->kind == GGRT_STRING ? ggrt_value_text(label) : ggrt_field_text(label, "type");
}

static bool add_thing(ggrt_map_draft *draft, ggrt_thing thing) {
    ggrt_map_plan *plan = draft->plan;
    if (!GGRT_GROW(draft->run, plan->things, plan->thing_capacity, plan->thing_count + 1))
        return false;
    plan->things[plan->thing_count++] = thing;
    return true;
}

/* Of two with one glyph, a template means the later. */
bool ggrt_reset_things(ggrt_map_draft *draft) {
    static const struct {
        char name[9], glyph[2];
        uint32_t color; /* 0 if it is paired */
    } built_in[] = {{"entrance", "@", 0x2f9e44},
                    {"start", "@", 0x2f9e44},
                    {"exit", ">", 0x1c7ed6},
                    {"win", ">", 0x1c7ed6},
                    {"key", "k", 0},
                    {"secret", "*", 0},
                    {"lock", "L", 0},
                    {"gate", "=", 0x868e96},
                    {"potion", "!", 0xd6336c},
                    {"chest", "$", 0xc77c12},
                    {"monster", "M", 0xc92a2a},
                    {"boss", "B", 0x862e9c},
                    {"trap", "^", 0x5c5f66},
                    {"puzzle", "?", 0x0c8599},
                    {"lever", "/", 0x0c8599}};
    draft->plan->thing_count = 0;
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++) {
        const ggrt_thing thing = {built_in[i].name, built_in[i].glyph,
                                  built_in[i].color ? built_in[i].color : 0xf59f00,
                                  !built_in[i].color};
        if (!add_thing(draft, thing)) return false;
    }
    return true;
}

const ggrt_thing *ggrt_thing_named(const ggrt_map_plan *plan, const char *name) {
    for (size_t i = 0; name && i < plan->thing_count; i++)
        if (plan->things[i].name[0] == name[0] && strcmp(plan->things[i].name, name) == 0)
            return &plan->things[i];
    return NULL;
}

int32_t ggrt_thing_drawn(const ggrt_map_plan *plan, const char *glyph, size_t length) {
    int32_t i = (int32_t)plan->thing_count;
    while (i-- && !ggrt_spells(glyph, length, plan->things[i].glyph)) continue;
    return i;
}

ggrt_value ggrt_step_thing(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    ggrt_map_plan *plan = draft->plan;
    ggrt_thing thing = {ggrt_value_text(&arguments[0]), "o", 0x808080, false};
    if (!thing.name)
        return ggrt_refuse(run, at, "a thing's name must be a string, not $1", arguments[0]);
    const ggrt_thing *known = ggrt_thing_named(plan, thing.name);
    if (known) thing = *known;
    ggrt_map_read_glyph(draft, arguments[1], &thing.glyph, at);
    ggrt_map_read_color(draft, arguments[2], &thing.color, at);
    if (arguments[2].kind != GGRT_NONE) thing.is_paired = false;
    if (known)
        plan->things[known - plan->things] = thing;
    else if (plan->thing_count < MOST_THINGS)
        add_thing(draft, thing);
    else
        ggrt_pass_limit(run, at, "a map passed the limit of 4096 kinds of thing");
    return ggrt_none();
}

bool ggrt_add_wish(ggrt_map_draft *draft, ggrt_wish wish) {
    ggrt_map_plan *plan = draft->plan;
    if (!GGRT_GROW(draft->run, plan->wishes, plan->wish_capacity, plan->wish_count + 1))
        return false;
    plan->wishes[plan->wish_count++] = wish;
    return true;
}

/* It is labelled as a key's node is, and so has its lock's colour. */
static bool wish_for_gift(ggrt_map_draft *draft, ggrt_node node, const ggrt_value *pair) {
    const char *const key = "pairId";
    const ggrt_value label = ggrt_record(draft->run, &key, pair, 1);
    const ggrt_value kept = ggrt_list(draft->run, &label, 1);
    const ggrt_wish wish = {node, "key", ggrt_value_item(&kept, 0), 0, 1, false, draft->plan->at};
    return !ggrt_failed(draft->run) && ggrt_add_wish(draft, wish);
}

bool ggrt_wish_for_gifts(ggrt_map_draft *draft) {
    for (uint32_t room = 0; room < draft->map.room_count; room++) {
        const ggrt_node node = draft->rooms[room].node;
        const ggrt_value *gives = ggrt_value_field(ggrt_node_label(draft->run, node), "gives");
        const bool is_list = gives->kind == GGRT_LIST;
        const size_t count = is_list ? ggrt_value_length(gives) : gives->kind > GGRT_NULL;
        for (size_t i = 0; i < count; i++)
            if (!wish_for_gift(draft, node, is_list ? ggrt_value_item(gives, i) : gives))
                return false;
    }
    return true;
}

ggrt_value ggrt_step_place(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    const char *name = ggrt_label_name(&arguments[0]);
    if (!name)
        return ggrt_refuse(run, at, "`place` needs a name or a tagged record, not $1",
                           arguments[0]);
    /* In a list, the label has an address that lasts. */
    const ggrt_value kept = ggrt_list(run, &arguments[0], 1);
    const ggrt_wish wish = {arguments[1].kind == GGRT_NONE ? 0 : (ggrt_node)arguments[1].as.number,
                            name,
                            ggrt_value_item(&kept, 0),
                            0,
                            ggrt_map_whole(draft, arguments[2], "count", 0, MOST_PLACED, 1, at),
                            ggrt_map_flag(draft, arguments[3], "far", false, at),
                            at};
    ggrt_add_wish(draft, wish);
    return ggrt_none();
}

ggrt_value ggrt_step_door(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    ggrt_map_plan *plan = draft->plan;
    const char *name = arguments[1].kind == GGRT_NONE ? "gate" : ggrt_value_text(&arguments[1]);
    if (!name) return ggrt_refuse(run, at, "a door's name must be a string, not $1", arguments[1]);
    if (!plan->door_names)
        plan->door_names = GGRT_MAP_TAKE(draft, const char *, ggrt_edge_bound(run));
    if (plan->door_names) plan->door_names[(ggrt_edge)arguments[0].as.number] = name;
    return ggrt_none();
}
