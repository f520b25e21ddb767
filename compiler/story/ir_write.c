/* The IR as JSON, laid out as JSON.stringify(story, null, 2) does it. */
#include "story/ir.h"
#include "tools/toolchain.h"

typedef struct Json {
    Out *out;
    size_t depth;
    bool empty; /* the innermost list or object, so far */
} Json;

static void open_group(Json *json, char bracket) {
    out_byte(json->out, bracket);
    json->depth++;
    json->empty = true;
}

static void new_line(Json *json) {
    out_byte(json->out, '\n');
    out_repeat(json->out, ' ', 2 * json->depth);
}

static void close_group(Json *json, char bracket) {
    json->depth--;
    if (!json->empty) new_line(json);
    out_byte(json->out, bracket);
    json->empty = false;
}

static Json *item(Json *json) {
    if (!json->empty) out_byte(json->out, ',');
    json->empty = false;
    new_line(json);
    return json;
}

static void put_string(Json *json, const char *text) {
    if (text)
        out_json_string(json->out, text, strlen(text), false);
    else
        out_add(json->out, "null");
}

static Json *key(Json *json, const char *name) {
    put_string(item(json), name);
    out_add(json->out, ": ");
    return json;
}

static void put_value(Json *json, const ggrt_value *value) {
    size_t length = ggrt_value_length(value);
    switch (value->kind) {
    case GGRT_NONE:
    case GGRT_NULL: out_add(json->out, "null"); break;
    case GGRT_FALSE: out_add(json->out, "false"); break;
    case GGRT_TRUE: out_add(json->out, "true"); break;
    case GGRT_NUMBER: out_number(json->out, value->as.number); break;
    case GGRT_STRING: out_json_string(json->out, ggrt_value_text(value), length, false); break;
    case GGRT_LIST:
        open_group(json, '[');
        for (size_t i = 0; i < length; i++) put_value(item(json), ggrt_value_item(value, i));
        close_group(json, ']');
        break;
    case GGRT_RECORD:
        open_group(json, '{');
        for (size_t i = 0; i < length; i++)
            put_value(key(json, ggrt_value_key(value, i)), ggrt_value_item(value, i));
        close_group(json, '}');
    }
}

/* Ends an object with the fields of `source` that are not among `known`. */
static void close_object(Json *json, const ggrt_value *source, const char *const *known) {
    for (size_t i = 0; source->kind == GGRT_RECORD && i < ggrt_value_length(source); i++) {
        const char *name = ggrt_value_key(source, i);
        if (place_among(name, known) < 0) put_value(key(json, name), ggrt_value_item(source, i));
    }
    close_group(json, '}');
}

static void put_strings(Json *json, Strings strings) {
    open_group(json, '[');
    VEC_EACH (string, strings) put_string(item(json), *string);
    close_group(json, ']');
}

static void put_text(Json *json, const Text *text) {
    if (!text) {
        put_string(json, NULL);
        return;
    }
    const ggrt_value *source = &text->source;
    open_group(json, '{');
    put_string(key(json, "first"), text->first);
    if (text->repeat || ggrt_value_field(source, "repeat")->kind)
        put_string(key(json, "repeat"), text->repeat);
    if (text->brief || ggrt_value_field(source, "brief")->kind)
        put_string(key(json, "brief"), text->brief);
    if (text->variants.count || ggrt_value_field(source, "variants")->kind)
        put_strings(key(json, "variants"), text->variants);
    close_object(json, source, TEXT_KEYS);
}

static void put_condition(Json *json, const Condition *condition) {
    if (!condition) {
        put_string(json, NULL);
        return;
    }
    open_group(json, '{');
    if (condition->variable) put_string(key(json, "var"), condition->variable->name);
    key(json, TEST_KEYS[condition->test]);
    if (condition->variable) {
        put_value(json, &condition->value);
    } else if (condition->test == TEST_NOT) {
        put_condition(json, condition->parts.items[0]);
    } else {
        open_group(json, '[');
        VEC_EACH (part, condition->parts) put_condition(item(json), *part);
        close_group(json, ']');
    }
    close_group(json, '}');
}

static void put_effects(Json *json, Effects effects) {
    open_group(json, '[');
    VEC_EACH (effect, effects) {
        open_group(item(json), '{');
        put_string(key(json, "op"), CHANGE_NAMES[effect->change]);
        if (effect->item) {
            put_string(key(json, "item"), effect->item->id);
        } else {
            put_string(key(json, "var"), effect->variable->name);
            put_value(key(json, "value"), &effect->value);
        }
        close_group(json, '}');
    }
    close_group(json, ']');
}

/* The budget's documented keys have an order. */
static void put_budget(Json *json, const ggrt_value *budget) {
    static const char *const keys[] = {"rooms", "keys", "nestingDepth", "npcs", "minigames", NULL};
    if (budget->kind != GGRT_RECORD) {
        put_value(json, budget);
        return;
    }
    open_group(json, '{');
    for (const char *const *name = keys; *name; name++) {
        const ggrt_value *value = ggrt_value_field(budget, *name);
        if (value->kind) put_value(key(json, *name), value);
    }
    close_object(json, budget, keys);
}

static void put_meta(Json *json, const Meta *meta) {
    open_group(json, '{');
    put_string(key(json, "title"), meta->title);
    put_string(key(json, "id"), meta->id);
    out_add(key(json, "seed")->out, meta->seed);
    put_string(key(json, "theme"), meta->theme);
    put_string(key(json, "grammar"), meta->grammar);
    put_value(key(json, "generator"), &meta->generator);
    put_string(key(json, "topology"), meta->topology);
    out_add(key(json, "puzzles")->out, meta->puzzles ? "true" : "false");
    put_budget(key(json, "budget"), &meta->budget);
    close_object(json, &meta->source, META_KEYS);
}

static void put_variable(Json *json, const Variable *variable) {
    open_group(json, '{');
    put_string(key(json, "name"), variable->name);
    put_string(key(json, "kind"), variable->kind);
    put_string(key(json, "ref"), variable->ref);
    put_value(key(json, "init"), &variable->init);
    close_object(json, &variable->source, VARIABLE_KEYS);
}

static void put_item(Json *json, const Item *thing) {
    open_group(json, '{');
    put_string(key(json, "id"), thing->id);
    put_string(key(json, "var"), thing->variable->name);
    put_string(key(json, "name"), thing->name);
    put_text(key(json, "description"), thing->description);
    put_text(key(json, "takeText"), thing->take_text);
    put_text(key(json, "carryText"), thing->carry_text);
    close_object(json, &thing->source, ITEM_KEYS);
}

static void put_passage(Json *json, const Passage *passage) {
    open_group(json, '{');
    put_string(key(json, "id"), passage->id);
    put_string(key(json, "hostId"), passage->host_id);
    put_string(key(json, "nodeId"), passage->node_id);
    put_string(key(json, "type"), passage->type);
    put_string(key(json, "role"), passage->role);
    put_string(key(json, "title"), passage->title);
    put_text(key(json, "text"), passage->text);
    put_string(key(json, "status"), passage->status);
    put_effects(key(json, "onEnter"), passage->on_enter);
    open_group(key(json, "links"), '[');
    VEC_EACH (link, passage->links) put_string(item(json), (*link)->id);
    close_group(json, ']');
    put_strings(key(json, "tags"), passage->tags);
    close_object(json, &passage->source, PASSAGE_KEYS);
}

static void put_link(Json *json, const Link *link) {
    open_group(json, '{');
    put_string(key(json, "id"), link->id);
    put_string(key(json, "edgeId"), link->edge_id);
    put_string(key(json, "from"), link->from->id);
    put_string(key(json, "to"), link->to->id);
    put_string(key(json, "type"), link->type);
    put_string(key(json, "kind"), link->kind);
    out_number(key(json, "weight")->out, link->weight);
    put_text(key(json, "linkText"), link->link_text);
    put_text(key(json, "text"), link->text);
    put_text(key(json, "closedText"), link->closed_text);
    put_condition(key(json, "condition"), link->condition);
    put_string(key(json, "whenBlocked"), link->shown_blocked ? "show" : "hide");
    put_effects(key(json, "onTraverse"), link->on_traverse);
    close_object(json, &link->source, LINK_KEYS);
}

static void put_member(Json *json, const Member *member) {
    key(json, member->key);
    if (!member->is_list) {
        put_value(json, &member->value);
        return;
    }
    open_group(json, '[');
    VEC_EACH (value, member->items) put_value(item(json), value);
    close_group(json, ']');
}

void write_ir(Out *out, const Story *story) {
    Json *json = &(Json){.out = out};
    open_group(json, '{');
    out_add(key(json, "irVersion")->out, "1");
    put_meta(key(json, "meta"), &story->meta);
    open_group(key(json, "vars"), '[');
    VEC_EACH (variable, story->variables) put_variable(item(json), *variable);
    close_group(json, ']');
    open_group(key(json, "items"), '[');
    VEC_EACH (thing, story->items) put_item(item(json), *thing);
    close_group(json, ']');
    open_group(key(json, "passages"), '[');
    VEC_EACH (passage, story->passages) put_passage(item(json), *passage);
    close_group(json, ']');
    open_group(key(json, "links"), '[');
    VEC_EACH (link, story->links) put_link(item(json), *link);
    close_group(json, ']');
    put_string(key(json, "start"), story->start->id);
    open_group(key(json, "endings"), '[');
    VEC_EACH (ending, story->endings) put_string(item(json), (*ending)->id);
    close_group(json, ']');
    VEC_EACH (extension, story->extensions) put_member(json, *extension);
    close_group(json, '}');
    out_byte(out, '\n');
}

static void put_rules(Json *json, const Passage *passage) {
    open_group(key(json, passage->id), '[');
    put_effects(item(json), passage->on_enter);
    VEC_EACH (link, passage->links) {
        put_string(item(json), (*link)->to->id);
        put_string(item(json), (*link)->kind);
        out_number(item(json)->out, (*link)->weight);
        put_condition(item(json), (*link)->condition);
        put_effects(item(json), (*link)->on_traverse);
    }
    close_group(json, ']');
}

const char *save_key_of(Arena *arena, const Story *story) {
    Arena scratch = {0};
    Json *json = &(Json){.out = &(Out){.arena = &scratch}};
    put_string(item(json), story->meta.title);
    put_string(item(json), story->meta.seed);
    put_string(item(json), story->start->id);
    VEC_EACH (variable, story->variables)
        put_value(key(json, (*variable)->name), &(*variable)->init);
    VEC_EACH (passage, story->passages) put_rules(json, *passage);
    const char *digest = digest_of(arena, json->out->bytes, json->out->length);
    arena_free(&scratch);
    return digest;
}
