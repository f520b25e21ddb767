/* What the files that turn a graph into a story share.
 *
 * Note [Conditional effects]. The IR has none, yet evidence counts once, a potion heals once and
 * only up to full health, and a wound can kill. So the test goes on a link. A way into a place with
 * evidence or a potion becomes several links, of which one is open at a time. A place where the
 * player may arrive dying, or with the monster beaten, has a link for that, which shuts the others.
 * Neither can be done to a link whose condition is ignored (a roll) or shown (a lock), so there an
 * interlude goes between: a passage with one way on. It also holds a text that would otherwise be
 * written on each of several links. */
#ifndef GGC_STORY_BUILDER_BUILDER_H
#define GGC_STORY_BUILDER_BUILDER_H

#include "story/from_graph.h"
#include "story/names.h"
#include "story/script.h"
#include "story/wording.h"

enum { FULL_HEALTH = 100 };

typedef enum Rank { RANK_ANSWER, RANK_STORYLET, RANK_WAY, RANK_LOCK, RANK_WAY_BACK } Rank;

typedef struct Place Place;

typedef struct Move {
    const ggrt_level_move *gating;
    const ggrt_value *label;
    Place *from, *to;
    Link link;          /* what all its links have in common */
    Rank order;         /* among the moves of its place */
    bool is_answer;     /* it is right or wrong */
    double wound, blow; /* the health that it costs the player, and the monster */
} Move;

typedef VEC(Move *) Moves;

struct Place {
    const ggrt_level_place *gating;
    const ggrt_value *label;
    int64_t id;
    const char *name; /* if it has no number */
    Moves moves;
    const Move *entrance; /* one of the moves into it */
    uint32_t entrances;
    bool is_queued;
    Passage *passage;
    double evidence, healing;
    Variable *found; /* if it has either: whether the player has been here */
    bool may_be_dying;
    const Move *victory;  /* if the monster may be beaten on arrival */
    bool is_examined;     /* for a way past */
    const Move *way_past; /* if it is a battle or a puzzle, which is overcome once */
    Variable *overcome;
};

typedef struct Builder {
    Arena *arena;
    ggrt_context *run;
    ggrt_level *level;
    Story *story;
    Place *places;
    VEC(Place *) order;
    Table passage_names, link_names, variable_names, item_names;
    Table variables, items; /* by fact */
    Variable *health, *moves, *evidence, *monster;
    bool evidence_is_whole;
    Passage *death; /* for wounds that the graph has no ending for */
} Builder;

/* variables.c */

Variable *new_variable(Builder *builder, const char *name, const char *kind, const char *ref,
                       ggrt_value init);
Variable *evidence_variable(Builder *builder);
Variable *monster_variable(Builder *builder);
Variable *variable_of_fact(Builder *builder, uint32_t fact);
/* Numbers first, and then the flags by kind, each in the order of first use. */
void sort_variables(Builder *builder);
void add_effect(Builder *builder, Effects *effects, Change change, Variable *variable,
                double amount);
void raise_flag(Builder *builder, Effects *effects, Variable *variable, Item *item);
Condition *and_test(Builder *builder, Condition *condition, Variable *variable, Test test,
                    double amount);
/* The level has a fact for an id only if a gate reads it; the IR has a flag for each. */
void add_grants(Builder *builder, Effects *effects, ggrt_terms terms, ggrt_fact_kind kind,
                const ggrt_value *id);

/* places.c */

int compare_places(const Place *a, const Place *b);
void list_places(Builder *builder);
/* Breadth first, and each rank by id. */
void order_places(Builder *builder);
/* A share of full health, in whole points. */
double points_in(const ggrt_value *label, const char *key, double otherwise);
Passage *new_passage(Builder *builder, const char *name, const char *type, const char *role);
void make_passage(Builder *builder, Place *place);

/* moves.c */

void read_moves(Builder *builder, Place *place);
bool may_kill(const Move *move);
void note_dangers(const Place *place);
/* A monster is whole again whenever its battle is entered or left. */
void track_monster(Builder *builder, Move *move);
/* A shown lock would go on being shown, as shut. */
bool can_be_replaced(const Move *way_in);
/* Where the outcomes differ, coming again may be the only way to the other. */
void note_obstacle(Builder *builder, const Move *way_in);

/* links.c */

void add_links(Builder *builder, const Place *place);

#endif
