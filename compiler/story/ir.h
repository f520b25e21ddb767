/* Story IR version 1 in memory; docs/stories.md defines it. Everything lies in an arena. */
#ifndef GGC_STORY_IR_H
#define GGC_STORY_IR_H

#include "base/arena.h"
#include "base/out.h"
#include "base/text.h"
#include "base/values.h"
#include "ggrt.h"
#include "story/outline.h"

/* Each `source` is the record that the object was read from, whose unknown keys are written back;
 * `none` in a story that was made from a graph. A string that the IR lets be null may be NULL. */

typedef struct Text {
    const char *first, *repeat, *brief;
    Strings variants;
    ggrt_value source;
} Text;

typedef struct Variable {
    const char *name, *kind, *ref;
    ggrt_value init, source;
    size_t index;
} Variable;

typedef struct Item {
    const char *id, *name;
    Variable *variable;
    Text *description, *take_text, *carry_text;
    ggrt_value source;
} Item;

typedef enum Test {
    TEST_IS,
    TEST_GT,
    TEST_GTE,
    TEST_LT,
    TEST_LTE,
    TEST_EQ,
    TEST_NE,
    TEST_ALL,
    TEST_ANY,
    TEST_NOT,
    TEST_COUNT
} Test;

extern const char *const TEST_KEYS[TEST_COUNT];

typedef struct Condition {
    Test test;
    Variable *variable; /* with `value`, before TEST_ALL */
    ggrt_value value;
    VEC(struct Condition *) parts;
} Condition;

typedef enum Change { CHANGE_SET, CHANGE_ADD, CHANGE_ACQUIRE, CHANGE_COUNT } Change;

extern const char *const CHANGE_NAMES[CHANGE_COUNT];

typedef struct Effect {
    Change change;
    Variable *variable; /* for CHANGE_ACQUIRE, the item's */
    ggrt_value value;   /* for CHANGE_ACQUIRE, true */
    Item *item;
} Effect;

typedef VEC(Effect) Effects;

typedef struct Link Link;

typedef struct Passage {
    const char *id, *host_id, *node_id, *type, *role, *title, *status;
    Text *text;
    Effects on_enter;
    VEC(Link *) links;
    Strings tags;
    ggrt_value source;
    size_t index;
} Passage;

struct Link {
    const char *id, *edge_id, *type, *kind;
    Passage *from, *to;
    double weight;
    Text *link_text, *text, *closed_text;
    Condition *condition; /* NULL is open */
    bool shown_blocked;
    Effects on_traverse;
    ggrt_value source;
    size_t index;
};

typedef struct Meta {
    const char *title, *id, *theme, *grammar, *topology;
    const char *seed; /* as JSON writes it: it may have more digits than a double */
    bool puzzles;
    ggrt_value generator, budget, source;
} Meta;

typedef struct Story {
    Meta meta;
    VEC(Variable *) variables;
    VEC(Item *) items;
    VEC(Passage *) passages;
    VEC(Link *) links;
    Passage *start;
    VEC(Passage *) endings;
    VEC(const Member *) extensions; /* of the file's top object */
    const struct TileMap *tile_map; /* from one of those, or NULL */
} Story;

/* The keys of each object in written order, and NULL. */
extern const char *const META_KEYS[],
    *const VARIABLE_KEYS[], *const ITEM_KEYS[], *const PASSAGE_KEYS[], *const LINK_KEYS[],
                                                                           *const TEXT_KEYS[];

/* NULL for NULL. */
Text *new_text(Arena *arena, const char *first);

Condition *comparison(Arena *arena, Variable *variable, Test test, ggrt_value value);
Condition *not_of(Arena *arena, Condition *condition);
/* An `all` of both, flattened. Either may be NULL. */
Condition *all_of(Arena *arena, Condition *a, Condition *b);

bool is_random(const Passage *passage);
bool is_win(const Passage *passage);
bool stops_story(const Passage *passage);

/* By passage: whether links lead there from the start, whatever their conditions. */
bool *find_connected(Arena *arena, const Story *story);
/* A passage that lies on a cycle, or NULL. */
const Passage *find_cycle(Arena *arena, const Story *story);

void write_ir(Out *out, const Story *story);

/* Names a story's saves. It is a digest of the title, the seed and the rules of play, and of no
 * other words, so that a save outlasts a rewording and never meets other rules. */
const char *save_key_of(Arena *arena, const Story *story);

#endif
