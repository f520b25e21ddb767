#include "story/ir.h"

const char *const TEST_KEYS[TEST_COUNT] = {"is", "gt", "gte", "lt",  "lte",
                                           "eq", "ne", "all", "any", "not"};
const char *const CHANGE_NAMES[CHANGE_COUNT] = {"set", "add", "acquire"};

const char *const META_KEYS[] = {"title",     "id",       "seed",    "theme",  "grammar",
                                 "generator", "topology", "puzzles", "budget", NULL};
const char *const VARIABLE_KEYS[] = {"name", "kind", "ref", "init", NULL};
const char *const ITEM_KEYS[] = {"id", "var", "name", "description", "takeText", "carryText", NULL};
const char *const PASSAGE_KEYS[] = {"id",   "hostId", "nodeId",  "type",  "role", "title",
                                    "text", "status", "onEnter", "links", "tags", NULL};
const char *const LINK_KEYS[] = {"id",        "edgeId",      "from",       "to",   "type",
                                 "kind",      "weight",      "linkText",   "text", "closedText",
                                 "condition", "whenBlocked", "onTraverse", NULL};
const char *const TEXT_KEYS[] = {"first", "repeat", "brief", "variants", NULL};

Text *new_text(Arena *arena, const char *first) {
    if (!first) return NULL;
    Text *text = ARENA_NEW(arena, Text);
    text->first = first;
    return text;
}

Condition *comparison(Arena *arena, Variable *variable, Test test, ggrt_value value) {
    Condition *condition = ARENA_NEW(arena, Condition);
    *condition = (Condition){.test = test, .variable = variable, .value = value};
    return condition;
}

Condition *not_of(Arena *arena, Condition *condition) {
    Condition *opposite = comparison(arena, NULL, TEST_NOT, ggrt_none());
    VEC_PUSH(arena, opposite->parts, condition);
    return opposite;
}

static void add_conjunct(Arena *arena, Condition *all, Condition *part) {
    if (part && part->test != TEST_ALL)
        VEC_PUSH(arena, all->parts, part);
    else if (part)
        VEC_EACH (inner, part->parts) VEC_PUSH(arena, all->parts, *inner);
}

Condition *all_of(Arena *arena, Condition *a, Condition *b) {
    if (!a && !b) return NULL;
    Condition *all = comparison(arena, NULL, TEST_ALL, ggrt_none());
    add_conjunct(arena, all, a);
    add_conjunct(arena, all, b);
    return all;
}

bool is_random(const Passage *passage) {
    return same_text(passage->role, "random");
}

bool is_win(const Passage *passage) {
    return same_text(passage->role, "ending");
}

bool stops_story(const Passage *passage) {
    return is_win(passage) || same_text(passage->role, "death");
}

/* The ends of each passage's links, listed by it or not: from `first[i]` to `first[i + 1]`. */
typedef struct Exits {
    size_t *first, *targets;
} Exits;

static Exits list_exits(Arena *arena, const Story *story) {
    size_t count = story->passages.count;
    Exits exits = {ARENA_ARRAY(arena, size_t, count + 1),
                   ARENA_ARRAY(arena, size_t, story->links.count)};
    VEC_EACH (link, story->links)
        if ((*link)->from && (*link)->to) exits.first[(*link)->from->index]++;
    for (size_t i = 1; i <= count; i++) exits.first[i] += exits.first[i - 1];
    VEC_EACH (link, story->links)
        if ((*link)->from && (*link)->to)
            exits.targets[--exits.first[(*link)->from->index]] = (*link)->to->index;
    return exits;
}

bool *find_connected(Arena *arena, const Story *story) {
    Exits exits = list_exits(arena, story);
    bool *connected = ARENA_ARRAY(arena, bool, story->passages.count);
    size_t *waiting = ARENA_ARRAY(arena, size_t, story->passages.count), count = 0;
    connected[waiting[count++] = story->start->index] = true;
    while (count) {
        size_t at = waiting[--count];
        for (size_t i = exits.first[at]; i < exits.first[at + 1]; i++)
            if (!connected[exits.targets[i]]) connected[waiting[count++] = exits.targets[i]] = true;
    }
    return connected;
}

const Passage *find_cycle(Arena *arena, const Story *story) {
    enum { UNSEEN, ON_PATH, DONE };
    size_t count = story->passages.count;
    Exits exits = list_exits(arena, story);
    char *marks = ARENA_ARRAY(arena, char, count);
    size_t *path = ARENA_ARRAY(arena, size_t, count), *tried = ARENA_ARRAY(arena, size_t, count);
    for (size_t root = 0; root < count; root++) {
        size_t depth = 0;
        if (marks[root] == UNSEEN) marks[path[depth++] = root] = ON_PATH;
        while (depth) {
            size_t at = path[depth - 1], exit = exits.first[at] + tried[at]++;
            if (exit == exits.first[at + 1]) {
                marks[path[--depth]] = DONE;
                continue;
            }
            size_t next = exits.targets[exit];
            if (marks[next] == ON_PATH) return story->passages.items[next];
            if (marks[next] == UNSEEN) marks[path[depth++] = next] = ON_PATH;
        }
    }
    return NULL;
}
