#include "story/ir_read.h"

#include <ctype.h>
#include <stdio.h>

#include "cli/suggest.h"
#include "story/names.h"

typedef struct Reader {
    Arena *arena;
    const Outline *outline;
    Story *story;
    Table variables, items, passages, links;
    /* The object at hand, for messages; `id` may be NULL. */
    const char *list, *id;
    size_t index;
    bool failed;
} Reader;

static void look_at(Reader *reader, const char *list, size_t index, const char *id) {
    reader->list = list;
    reader->index = index;
    reader->id = id;
}

PRINTF_LIKE(2) static void problem(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(reader->arena, format, arguments);
    va_end(arguments);
    const char *place = "";
    if (reader->list && reader->id)
        place = arena_format(reader->arena, "%s[%zu] (%s): ", reader->list, reader->index,
                             ggrt_excerpt_of(reader->id).text);
    else if (reader->list)
        place = arena_format(reader->arena, "%s[%zu]: ", reader->list, reader->index);
    fprintf(stderr, "%s: error: %s%s\n", reader->outline->name, place, message);
    reader->failed = true;
}

static const char *shown(Reader *reader, const ggrt_value *value) {
    return value->kind == GGRT_NONE ? "missing" : excerpt_of_value(reader->arena, *value, 72);
}

static void wrong_type(Reader *reader, const char *key, const char *type, const ggrt_value *value) {
    problem(reader, "`%s` must be %s, but is %s", key, type, shown(reader, value));
}

/* Fields. */

static bool is_absent(const ggrt_value *value) {
    return value->kind <= GGRT_NULL;
}

/* Unknown keys are kept, so a slip in one that steers play would silently open a way. */
static const ggrt_value *steering_field(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    if (value->kind != GGRT_NONE) return value;
    ggrt_suggestion slip = ggrt_suggest_for(key);
    slip.distance = 2;
    for (size_t i = 0; i < ggrt_value_length(record); i++)
        ggrt_suggest_consider(&slip, ggrt_value_key(record, i));
    if (slip.best) problem(reader, "it has `%s` and no `%s`: is that a slip?", slip.best, key);
    return value;
}

static const char *as_string(Reader *reader, const char *key, const ggrt_value *value) {
    const char *text = ggrt_value_text(value);
    if (!text)
        wrong_type(reader, key, "a string", value);
    else if (strlen(text) != ggrt_value_length(value))
        problem(reader, "`%s` holds the character U+0000", key);
    return text;
}

static const char *optional_string(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    return is_absent(value) ? NULL : as_string(reader, key, value);
}

/* graphgram copies these from labels, so they may be numbers. */
static const char *optional_id(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    return value->kind == GGRT_NUMBER ? shown(reader, value) : optional_string(reader, record, key);
}

static const char *required_string(Reader *reader, const ggrt_value *record, const char *key) {
    const char *text = as_string(reader, key, ggrt_value_field(record, key));
    if (text && !*text) problem(reader, "`%s` is empty", key);
    return text;
}

/* An absent list is empty. */
static size_t list_length(Reader *reader, const char *key, const ggrt_value *list) {
    if (list->kind == GGRT_LIST) return ggrt_value_length(list);
    if (!is_absent(list)) wrong_type(reader, key, "an array", list);
    return 0;
}

static Strings read_strings(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *list = ggrt_value_field(record, key);
    Strings strings = {0};
    for (size_t i = 0, count = list_length(reader, key, list); i < count; i++)
        VEC_PUSH(reader->arena, strings, as_string(reader, key, ggrt_value_item(list, i)));
    return strings;
}

static Text *read_text(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    if (is_absent(value)) return NULL;
    if (value->kind != GGRT_RECORD) return new_text(reader->arena, as_string(reader, key, value));
    const ggrt_value *first = ggrt_value_field(value, "first");
    const char *name =
        first->kind == GGRT_STRING ? key : arena_format(reader->arena, "%s.first", key);
    Text *text = ARENA_NEW(reader->arena, Text);
    text->first = as_string(reader, name, first);
    text->repeat = optional_string(reader, value, "repeat");
    text->brief = optional_string(reader, value, "brief");
    text->variants = read_strings(reader, value, "variants");
    text->source = *value;
    return text;
}

/* What `value`, the field `key`, names in `table`; or NULL. */
static void *resolve(Reader *reader, const Table *table, const char *kind, const char *key,
                     const ggrt_value *value) {
    const char *name = as_string(reader, key, value);
    void *found = name ? table_find_name(table, name) : NULL;
    if (name && !found)
        problem(reader, "`%s` names the %s %s, which is not declared", key, kind,
                shown(reader, value));
    return found;
}

static Variable *read_variable_name(Reader *reader, const ggrt_value *record) {
    return resolve(reader, &reader->variables, "variable", "var", ggrt_value_field(record, "var"));
}

static Passage *find_passage(Reader *reader, const char *key, const ggrt_value *value) {
    return resolve(reader, &reader->passages, "passage", key, value);
}

/* Conditions and effects. */

static ggrt_value read_scalar(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    if (value->kind == GGRT_NONE || value->kind > GGRT_STRING)
        wrong_type(reader, key, "a boolean, a number or a string", value);
    return *value;
}

static ggrt_value read_number(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *value = ggrt_value_field(record, key);
    if (value->kind != GGRT_NUMBER) wrong_type(reader, key, "a number", value);
    return *value;
}

static Condition *read_condition(Reader *reader, const ggrt_value *record);

static Condition *read_test(Reader *reader, const ggrt_value *record, Test test) {
    const char *key = TEST_KEYS[test];
    const ggrt_value *operand = ggrt_value_field(record, key);
    if (test == TEST_NOT) return not_of(reader->arena, read_condition(reader, operand));
    Condition *condition = comparison(reader->arena, NULL, test, ggrt_none());
    if (test >= TEST_ALL) {
        for (size_t i = 0, count = list_length(reader, key, operand); i < count; i++)
            VEC_PUSH(reader->arena, condition->parts,
                     read_condition(reader, ggrt_value_item(operand, i)));
        return condition;
    }
    condition->variable = read_variable_name(reader, record);
    condition->value = test >= TEST_EQ  ? read_scalar(reader, record, key)
                       : test > TEST_IS ? read_number(reader, record, key)
                                        : *operand;
    if (test == TEST_IS && operand->kind != GGRT_TRUE && operand->kind != GGRT_FALSE)
        wrong_type(reader, key, "true or false", operand);
    return condition;
}

static Condition *read_condition(Reader *reader, const ggrt_value *record) {
    size_t found = 0;
    Test chosen = TEST_IS;
    for (Test test = 0; test < TEST_COUNT; test++) {
        if (ggrt_value_field(record, TEST_KEYS[test])->kind == GGRT_NONE) continue;
        found++;
        chosen = test;
    }
    if (found == 1) return read_test(reader, record, chosen);
    problem(reader,
            "the condition %s needs just one of is, gt, gte, lt, lte, eq, ne, all, any, not",
            shown(reader, record));
    return NULL;
}

static Effect read_effect(Reader *reader, const ggrt_value *record) {
    Effect effect = {0};
    while (effect.change < CHANGE_COUNT &&
           !same_text(ggrt_field_text(record, "op"), CHANGE_NAMES[effect.change]))
        effect.change++;
    if (effect.change == CHANGE_COUNT) {
        problem(reader, "the effect %s needs an `op` of set, add or acquire",
                shown(reader, record));
    } else if (effect.change == CHANGE_ACQUIRE) {
        effect.item =
            resolve(reader, &reader->items, "item", "item", ggrt_value_field(record, "item"));
        effect.variable = effect.item ? effect.item->variable : NULL;
        effect.value = ggrt_bool(true);
    } else {
        effect.variable = read_variable_name(reader, record);
        effect.value = effect.change == CHANGE_ADD ? read_number(reader, record, "value")
                                                   : read_scalar(reader, record, "value");
    }
    return effect;
}

static Effects read_effects(Reader *reader, const ggrt_value *record, const char *key) {
    const ggrt_value *list = steering_field(reader, record, key);
    Effects effects = {0};
    for (size_t i = 0, count = list_length(reader, key, list); i < count; i++)
        VEC_PUSH(reader->arena, effects, read_effect(reader, ggrt_value_item(list, i)));
    return effects;
}

/* The objects. */

static bool is_identifier(const char *name, bool lower_case) {
    if (lower_case ? !islower((unsigned char)*name) : isdigit((unsigned char)*name)) return false;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!(isalnum(*at) || *at == '_') || (lower_case && isupper(*at))) return false;
    return true;
}

static const char *declare(Reader *reader, Table *table, const ggrt_value *record, const char *key,
                           void *object) {
    const char *id = reader->id = required_string(reader, record, key);
    if (!id) return NULL;
    void **slot = table_name_slot(reader->arena, table, id);
    if (*slot)
        problem(reader, "an earlier one has this %s", key);
    else
        *slot = object;
    if ((table == &reader->passages || table == &reader->links) && !is_identifier(id, false))
        problem(reader, "an id must match [A-Za-z_][A-Za-z0-9_]*");
    return id;
}

static void read_variable(Reader *reader, const ggrt_value *record) {
    Variable *variable = ARENA_NEW(reader->arena, Variable);
    const char *name = variable->name =
        declare(reader, &reader->variables, record, "name", variable);
    if (name && *name && !is_identifier(name, true))
        problem(reader, "a name must match [a-z][a-z0-9_]*");
    else if (name && is_reserved_variable(name))
        problem(reader, "ChoiceScript reserves this name");
    variable->kind = optional_string(reader, record, "kind");
    variable->ref = optional_id(reader, record, "ref");
    if (ggrt_value_field(record, "init")->kind)
        variable->init = read_scalar(reader, record, "init");
    variable->source = *record;
    variable->index = reader->story->variables.count;
    VEC_PUSH(reader->arena, reader->story->variables, variable);
}

static void read_item(Reader *reader, const ggrt_value *record) {
    Item *item = ARENA_NEW(reader->arena, Item);
    item->id = declare(reader, &reader->items, record, "id", item);
    item->variable = read_variable_name(reader, record);
    item->name = optional_string(reader, record, "name");
    item->description = read_text(reader, record, "description");
    item->take_text = read_text(reader, record, "takeText");
    item->carry_text = read_text(reader, record, "carryText");
    item->source = *record;
    VEC_PUSH(reader->arena, reader->story->items, item);
}

static void read_passage(Reader *reader, const ggrt_value *record) {
    Passage *passage = ARENA_NEW(reader->arena, Passage);
    passage->id = declare(reader, &reader->passages, record, "id", passage);
    passage->host_id = optional_id(reader, record, "hostId");
    passage->node_id = optional_id(reader, record, "nodeId");
    passage->type = optional_string(reader, record, "type");
    passage->role = optional_string(reader, record, "role");
    passage->title = required_string(reader, record, "title");
    passage->text = read_text(reader, record, "text");
    passage->status = optional_string(reader, record, "status");
    passage->on_enter = read_effects(reader, record, "onEnter");
    passage->tags = read_strings(reader, record, "tags");
    passage->source = *record;
    passage->index = reader->story->passages.count;
    VEC_PUSH(reader->arena, reader->story->passages, passage);
}

static void read_link(Reader *reader, const ggrt_value *record) {
    Link *link = ARENA_NEW(reader->arena, Link);
    link->id = declare(reader, &reader->links, record, "id", link);
    link->edge_id = optional_id(reader, record, "edgeId");
    link->from = find_passage(reader, "from", ggrt_value_field(record, "from"));
    link->to = find_passage(reader, "to", ggrt_value_field(record, "to"));
    link->type = optional_string(reader, record, "type");
    link->kind = optional_string(reader, record, "kind");
    link->weight = 1;
    if (!is_absent(ggrt_value_field(record, "weight"))) {
        ggrt_value weight = read_number(reader, record, "weight");
        link->weight = ggrt_value_number(&weight, 1);
    }
    link->link_text = read_text(reader, record, "linkText");
    link->text = read_text(reader, record, "text");
    link->closed_text = read_text(reader, record, "closedText");
    const ggrt_value *condition = steering_field(reader, record, "condition");
    if (!is_absent(condition)) link->condition = read_condition(reader, condition);
    link->shown_blocked = !same_text(optional_string(reader, record, "whenBlocked"), "hide");
    link->on_traverse = read_effects(reader, record, "onTraverse");
    link->source = *record;
    link->index = reader->story->links.count;
    VEC_PUSH(reader->arena, reader->story->links, link);
}

static const Member *required_list(Reader *reader, const char *key) {
    const Member *member = member_named(reader->outline, key);
    look_at(reader, NULL, 0, NULL);
    if (!member->is_list) wrong_type(reader, key, "an array", &member->value);
    return member;
}

static void read_objects(Reader *reader, const char *key,
                         void (*read)(Reader *, const ggrt_value *)) {
    const Member *member = required_list(reader, key);
    VEC_EACH (record, member->items) {
        look_at(reader, key, (size_t)(record - member->items.items), NULL);
        if (record->kind == GGRT_RECORD)
            read(reader, record);
        else
            problem(reader, "expected an object, not %s", shown(reader, record));
    }
}

static void read_meta(Reader *reader) {
    const ggrt_value *record = &member_named(reader->outline, "meta")->value;
    if (record->kind != GGRT_RECORD) problem(reader, "`meta` must be an object");
    Meta *meta = &reader->story->meta;
    meta->title = optional_string(reader, record, "title");
    meta->id = optional_string(reader, record, "id");
    meta->seed = reader->outline->seed ? reader->outline->seed : "0";
    if (!is_absent(ggrt_value_field(record, "seed"))) read_number(reader, record, "seed");
    meta->theme = optional_string(reader, record, "theme");
    meta->grammar = optional_string(reader, record, "grammar");
    meta->generator = *ggrt_value_field(record, "generator");
    meta->topology = optional_string(reader, record, "topology");
    meta->puzzles = field_is_true(record, "puzzles");
    meta->budget = *ggrt_value_field(record, "budget");
    meta->source = *record;
}

/* The whole. */

static void list_links(Reader *reader, Passage *passage) {
    const ggrt_value *ids = ggrt_value_field(&passage->source, "links");
    size_t count = list_length(reader, "links", ids);
    if (!count && !stops_story(passage))
        problem(reader, "it has no links, so its role must be ending or death");
    for (size_t i = 0; i < count; i++) {
        Link *link = resolve(reader, &reader->links, "link", "links", ggrt_value_item(ids, i));
        if (!link) continue;
        if (link->from && link->from != passage)
            problem(reader, "it lists %s, which starts at %s", link->id, link->from->id);
        if (is_random(passage) && !same_text(link->kind, "random"))
            problem(reader, "it is random, so the kind of its link %s must be random", link->id);
        if (is_random(passage) && link->weight <= 0)
            problem(reader, "it is random, so its link %s needs a positive weight", link->id);
        VEC_PUSH(reader->arena, passage->links, link);
    }
}

static void check_shape(Reader *reader) {
    const Story *story = reader->story;
    const bool *connected = story->start ? find_connected(reader->arena, story) : NULL;
    const Passage *cycle =
        same_text(story->meta.topology, "dag") ? find_cycle(reader->arena, story) : NULL;
    VEC_EACH (passage, story->passages) {
        look_at(reader, "passages", (*passage)->index, (*passage)->id);
        list_links(reader, *passage);
        if (connected && !connected[(*passage)->index])
            problem(reader, "it is unreachable: no links lead there from the start");
        if (*passage == cycle) problem(reader, "it lies on a cycle, but the topology is dag");
    }
}

static void keep_extensions(Reader *reader) {
    static const char *const keys[] = {"irVersion", "meta",  "vars",    "items", "passages",
                                       "links",     "start", "endings", NULL};
    VEC_EACH (member, reader->outline->members)
        if (place_among(member->key, keys) < 0)
            VEC_PUSH(reader->arena, reader->story->extensions, member);
}

bool read_ir(Arena *arena, const Outline *outline, Story *story) {
    Reader *reader = &(Reader){.arena = arena, .outline = outline, .story = story};
    const ggrt_value *version = &member_named(outline, "irVersion")->value;
    if (ggrt_value_number(version, 0) != 1) wrong_type(reader, "irVersion", "1", version);
    read_meta(reader);
    keep_extensions(reader);
    read_objects(reader, "vars", read_variable);
    read_objects(reader, "items", read_item);
    read_objects(reader, "passages", read_passage);
    read_objects(reader, "links", read_link);
    const Member *endings = required_list(reader, "endings");
    VEC_EACH (id, endings->items)
        VEC_PUSH(arena, story->endings, find_passage(reader, "endings", id));
    story->start = find_passage(reader, "start", &member_named(outline, "start")->value);
    check_shape(reader);
    return !reader->failed;
}
