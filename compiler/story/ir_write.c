/* The IR as JSON, laid out as JSON.stringify(story, null, 2) does it. */
#include "base/json.h"
#include "story/ir.h"
#include "tools/toolchain.h"

static void put_value(Json *json, const char *key, const ggrt_value *value) {
    if (value->kind < GGRT_LIST) {
        json_value(json, key, *value);
        return;
    }
    json_open(json, key, value->kind == GGRT_LIST ? '[' : '{');
    EACH_MEMBER (member, *value) put_value(json, member.key, &member.value);
    json_close(json, value->kind == GGRT_LIST ? ']' : '}');
}

static void put_strings(Json *json, const char *key, Strings strings) {
    json_open(json, key, '[');
    VEC_EACH (string, strings) json_text(json, NULL, *string);
    json_close(json, ']');
}

/* Ends an object with the fields of `source` that are not among `known`. */
static void close_object(Json *json, const ggrt_value *source, const char *const *known) {
    EACH_MEMBER (field, *source)
        if (field.key && place_among(field.key, known) < 0)
            put_value(json, field.key, &field.value);
    json_close(json, '}');
}

static void put_text(Json *json, const char *key, const Text *text) {
    if (!text) {
        json_text(json, key, NULL);
        return;
    }
    const ggrt_value *source = &text->source;
    json_open(json, key, '{');
    json_text(json, "first", text->first);
    if (text->repeat || ggrt_value_field(source, "repeat")->kind)
        json_text(json, "repeat", text->repeat);
    if (text->brief || ggrt_value_field(source, "brief")->kind)
        json_text(json, "brief", text->brief);
    if (text->variants.count || ggrt_value_field(source, "variants")->kind)
        put_strings(json, "variants", text->variants);
    close_object(json, source, TEXT_KEYS);
}

static void put_condition(Json *json, const char *key, const Condition *condition) {
    if (!condition) {
        json_text(json, key, NULL);
        return;
    }
    json_open(json, key, '{');
    if (condition->variable) json_text(json, "var", condition->variable->name);
    const char *test = TEST_KEYS[condition->test];
    if (condition->variable) {
        put_value(json, test, &condition->value);
    } else if (condition->test == TEST_NOT) {
        put_condition(json, test, condition->parts.items[0]);
    } else {
        json_open(json, test, '[');
        VEC_EACH (part, condition->parts) put_condition(json, NULL, *part);
        json_close(json, ']');
    }
    json_close(json, '}');
}

static void put_effects(Json *json, const char *key, Effects effects) {
    json_open(json, key, '[');
    VEC_EACH (effect, effects) {
        json_open(json, NULL, '{');
        json_text(json, "op", CHANGE_NAMES[effect->change]);
        if (effect->item) {
            json_text(json, "item", effect->item->id);
        } else {
            json_text(json, "var", effect->variable->name);
            put_value(json, "value", &effect->value);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* The budget's documented keys have an order. */
static void put_budget(Json *json, const char *key, const ggrt_value *budget) {
    static const char *const keys[] = {"rooms", "keys", "nestingDepth", "npcs", "minigames", NULL};
    if (budget->kind != GGRT_RECORD) {
        put_value(json, key, budget);
        return;
    }
    json_open(json, key, '{');
    for (const char *const *name = keys; *name; name++) {
        const ggrt_value *value = ggrt_value_field(budget, *name);
        if (value->kind) put_value(json, *name, value);
    }
    close_object(json, budget, keys);
}

static void put_meta(Json *json, const char *key, const Meta *meta) {
    json_open(json, key, '{');
    json_text(json, "title", meta->title);
    json_text(json, "id", meta->id);
    json_raw(json, "seed", meta->seed);
    json_text(json, "theme", meta->theme);
    json_text(json, "grammar", meta->grammar);
    put_value(json, "generator", &meta->generator);
    json_text(json, "topology", meta->topology);
    json_bool(json, "puzzles", meta->puzzles);
    put_budget(json, "budget", &meta->budget);
    close_object(json, &meta->source, META_KEYS);
}

static void put_variable(Json *json, const Variable *variable) {
    json_open(json, NULL, '{');
    json_text(json, "name", variable->name);
    json_text(json, "kind", variable->kind);
    json_text(json, "ref", variable->ref);
    put_value(json, "init", &variable->init);
    close_object(json, &variable->source, VARIABLE_KEYS);
}

static void put_item(Json *json, const Item *thing) {
    json_open(json, NULL, '{');
    json_text(json, "id", thing->id);
    json_text(json, "var", thing->variable->name);
    json_text(json, "name", thing->name);
    put_text(json, "description", thing->description);
    put_text(json, "takeText", thing->take_text);
    put_text(json, "carryText", thing->carry_text);
    close_object(json, &thing->source, ITEM_KEYS);
}

static void put_passage(Json *json, const Passage *passage) {
    json_open(json, NULL, '{');
    json_text(json, "id", passage->id);
    json_text(json, "hostId", passage->host_id);
    json_text(json, "nodeId", passage->node_id);
    json_text(json, "type", passage->type);
    json_text(json, "role", passage->role);
    json_text(json, "title", passage->title);
    put_text(json, "text", passage->text);
    json_text(json, "status", passage->status);
    put_effects(json, "onEnter", passage->on_enter);
    json_open(json, "links", '[');
    VEC_EACH (link, passage->links) json_text(json, NULL, (*link)->id);
    json_close(json, ']');
    put_strings(json, "tags", passage->tags);
    close_object(json, &passage->source, PASSAGE_KEYS);
}

static void put_link(Json *json, const Link *link) {
    json_open(json, NULL, '{');
    json_text(json, "id", link->id);
    json_text(json, "edgeId", link->edge_id);
    json_text(json, "from", link->from->id);
    json_text(json, "to", link->to->id);
    json_text(json, "type", link->type);
    json_text(json, "kind", link->kind);
    json_number(json, "weight", link->weight);
    put_text(json, "linkText", link->link_text);
    put_text(json, "text", link->text);
    put_text(json, "closedText", link->closed_text);
    put_condition(json, "condition", link->condition);
    json_text(json, "whenBlocked", link->shown_blocked ? "show" : "hide");
    put_effects(json, "onTraverse", link->on_traverse);
    close_object(json, &link->source, LINK_KEYS);
}

static void put_member(Json *json, const Member *member) {
    if (!member->is_list) {
        put_value(json, member->key, &member->value);
        return;
    }
    json_open(json, member->key, '[');
    VEC_EACH (value, member->items) put_value(json, NULL, value);
    json_close(json, ']');
}

void write_ir(Out *out, const Story *story) {
    Json *json = &(Json){.out = *out};
    json_open(json, NULL, '{');
    json_count(json, "irVersion", 1);
    put_meta(json, "meta", &story->meta);
    json_open(json, "vars", '[');
    VEC_EACH (variable, story->variables) put_variable(json, *variable);
    json_close(json, ']');
    json_open(json, "items", '[');
    VEC_EACH (thing, story->items) put_item(json, *thing);
    json_close(json, ']');
    json_open(json, "passages", '[');
    VEC_EACH (passage, story->passages) put_passage(json, *passage);
    json_close(json, ']');
    json_open(json, "links", '[');
    VEC_EACH (link, story->links) put_link(json, *link);
    json_close(json, ']');
    json_text(json, "start", story->start->id);
    json_open(json, "endings", '[');
    VEC_EACH (ending, story->endings) json_text(json, NULL, (*ending)->id);
    json_close(json, ']');
    VEC_EACH (extension, story->extensions) put_member(json, *extension);
    json_close(json, '}');
    out_byte(&json->out, '\n');
    *out = json->out;
}

static void put_rules(Json *json, const Passage *passage) {
    json_open(json, passage->id, '[');
    put_effects(json, NULL, passage->on_enter);
    VEC_EACH (link, passage->links) {
        json_text(json, NULL, (*link)->to->id);
        json_text(json, NULL, (*link)->kind);
        json_number(json, NULL, (*link)->weight);
        put_condition(json, NULL, (*link)->condition);
        put_effects(json, NULL, (*link)->on_traverse);
    }
    json_close(json, ']');
}

/* The digest is of members that lie in no list, so the writer does not part them. */
static Json *next_part(Json *json) {
    out_add(&json->out, ",\n");
    return json;
}

const char *save_key_of(Arena *arena, const Story *story) {
    Arena scratch = {0};
    Json *json = &(Json){.out.arena = &scratch};
    json_text(next_part(json), NULL, story->meta.title);
    json_text(next_part(json), NULL, story->meta.seed);
    json_text(next_part(json), NULL, story->start->id);
    VEC_EACH (variable, story->variables)
        put_value(next_part(json), (*variable)->name, &(*variable)->init);
    VEC_EACH (passage, story->passages) put_rules(next_part(json), *passage);
    const char *digest = digest_of(arena, json->out.bytes, json->out.length);
    arena_free(&scratch);
    return digest;
}
