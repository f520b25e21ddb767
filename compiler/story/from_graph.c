/* Note [Conditional effects]. The IR has none, yet evidence counts once, a potion heals once and
 * only up to full health, and a wound can kill. So the test goes on a link. A way into a place with
 * evidence or a potion becomes several links, of which one is open at a time. A place where the
 * player may arrive dying, or with the monster beaten, has a link for that, which shuts the others.
 * Neither can be done to a link whose condition is ignored (a roll) or shown (a lock), so there an
 * interlude goes between: a passage with one way on. It also holds a text that would otherwise be
 * written on each of several links. */
#include "story/from_graph.h"

#include <stdlib.h>

#include "story/names.h"
#include "story/script.h"
#include "story/wording.h"

enum { FULL_HEALTH = 100, MOST_POINTS = 1000000 };

/* The solver counts evidence in millionths, and a reader's sum of fractions may fall just short. */
static const double EVIDENCE_SLACK = 5e-7;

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

/* Variables. */

static Variable *new_variable(Builder *builder, const char *name, const char *kind, const char *ref,
                              ggrt_value init) {
    Variable *variable = ARENA_NEW(builder->arena, Variable);
    *variable = (Variable){.name = unique_name(builder->arena, &builder->variable_names, name),
                           .kind = kind,
                           .ref = ref,
                           .init = init};
    VEC_PUSH(builder->arena, builder->story->variables, variable);
    return variable;
}

static Variable *evidence_of(Builder *builder) {
    if (!builder->evidence)
        builder->evidence = new_variable(builder, "evidence", "number", NULL, ggrt_number(0));
    return builder->evidence;
}

static Variable *monster_of(Builder *builder) {
    if (!builder->monster)
        builder->monster =
            new_variable(builder, "monster_hp", "counter", NULL, ggrt_number(FULL_HEALTH));
    return builder->monster;
}

static Item *item_of(Builder *builder, uint32_t fact) {
    return table_find(&builder->items, &fact, sizeof fact);
}

static Variable *variable_of(Builder *builder, uint32_t fact) {
    static const char *const prefixes[] = {"has_", "flag_", "took_", "seen_", "found_"};
    static const char *const kinds[] = {"item", "flag", "traversed", "visited", "visited"};
    Arena *arena = builder->arena;
    void **slot = table_slot(arena, &builder->variables, &fact, sizeof fact);
    if (*slot) return *slot;
    const ggrt_fact *known = &builder->level->facts[fact];
    const char *ref = spelling_of(arena, &known->name);
    Variable *variable = *slot =
        new_variable(builder, slug(arena, prefixes[known->kind], ref ? ref : "once", '_'),
                     kinds[known->kind], ref, ggrt_bool(false));
    if (known->kind != GGRT_KEY_FACT) return variable;
    Item *item = ARENA_NEW(arena, Item);
    *item = (Item){.id = unique_name(arena, &builder->item_names, ref && *ref ? ref : "x"),
                   .name = "a key",
                   .variable = variable};
    VEC_PUSH(arena, builder->story->items, item);
    *table_slot(arena, &builder->items, &fact, sizeof fact) = item;
    return variable;
}

/* Numbers first, and then the flags by kind, each in the order of first use. */
static void sort_variables(Builder *builder) {
    static const char *const kinds[] = {"item", "visited",     "traversed",
                                        "flag", OVERCOME_KIND, NULL};
    Story *story = builder->story;
    Variable **sorted = ARENA_ARRAY(builder->arena, Variable *, story->variables.capacity);
    size_t count = 0;
    for (int kind = -1; kind < 0 || kinds[kind]; kind++)
        VEC_EACH (variable, story->variables)
            if (place_among((*variable)->kind, kinds) == kind)
                sorted[(*variable)->index = count++] = *variable;
    story->variables.items = sorted;
}

static void affect(Builder *builder, Effects *effects, Change change, Variable *variable,
                   double amount) {
    VEC_PUSH(builder->arena, *effects, (Effect){change, variable, ggrt_number(amount), NULL});
}

static void raise_flag(Builder *builder, Effects *effects, Variable *variable, Item *item) {
    VEC_PUSH(builder->arena, *effects,
             (Effect){item ? CHANGE_ACQUIRE : CHANGE_SET, variable, ggrt_bool(true), item});
}

static Condition *also(Builder *builder, Condition *condition, Variable *variable, Test test,
                       double amount) {
    ggrt_value value = test == TEST_IS ? ggrt_bool(amount != 0) : ggrt_number(amount);
    return all_of(builder->arena, condition, comparison(builder->arena, variable, test, value));
}

/* The level has a fact for an id only if a gate reads it; the IR has a flag for each. */
static void grant(Builder *builder, Effects *effects, ggrt_terms terms, ggrt_fact_kind kind,
                  const ggrt_value *id) {
    uint32_t own = spelling_of(builder->arena, id)
                       ? ggrt_fact_for(builder->run, builder->level, kind, *id)
                       : GGRT_NOTHING;
    if (own != GGRT_NOTHING) raise_flag(builder, effects, variable_of(builder, own), NULL);
    GGRT_FOR_TERMS(term, builder->level, terms) {
        if (term->role != GGRT_GRANTS || term->fact == own ||
            builder->level->facts[term->fact].kind == GGRT_EVIDENCE_FACT)
            continue;
        Variable *variable = variable_of(builder, term->fact);
        raise_flag(builder, effects, variable, item_of(builder, term->fact));
    }
}

/* Places. */

static int compare_places(const Place *a, const Place *b) {
    if (a->name && b->name) return strcmp(a->name, b->name);
    if (a->name || b->name) return a->name ? 1 : -1;
    return (a->id > b->id) - (a->id < b->id);
}

static int by_id(const void *a, const void *b) {
    return compare_places(*(Place *const *)a, *(Place *const *)b);
}

static const char *host_id_of(Arena *arena, const Place *place) {
    ggrt_value id = ggrt_number((double)place->id);
    return place->name ? place->name : spelling_of(arena, &id);
}

static void read_graph(Builder *builder) {
    const ggrt_level *level = builder->level;
    ggrt_context *run = builder->run;
    builder->places = ARENA_ARRAY(builder->arena, Place, level->place_count);
    for (uint32_t i = 0; i < level->place_count; i++) {
        ggrt_node node = level->places[i].node;
        builder->places[i] = (Place){.gating = &level->places[i],
                                     .label = ggrt_node_label(run, node),
                                     .id = ggrt_node_id(run, node),
                                     .name = ggrt_node_input_name(run, node)};
    }
    Move *moves = ARENA_ARRAY(builder->arena, Move, level->move_count);
    for (uint32_t i = 0; i < level->move_count; i++) {
        const ggrt_level_move *gating = &level->moves[i];
        Move *move = &moves[i];
        *move = (Move){.gating = gating,
                       .label = ggrt_edge_label(run, gating->edge),
                       .from = &builder->places[gating->from],
                       .to = &builder->places[gating->to]};
        move->to->entrance = move;
        move->to->entrances++;
        if (move->from->gating->ending == GGRT_GOES_ON)
            VEC_PUSH(builder->arena, move->from->moves, move);
    }
}

static Place *choose_start(const Builder *builder) {
    if (builder->level->start != GGRT_NOTHING) return &builder->places[builder->level->start];
    for (uint32_t i = 0; i < builder->level->place_count; i++)
        if (!builder->places[i].entrances) return &builder->places[i];
    return builder->places;
}

/* Breadth first, and each rank by id. */
static void order_places(Builder *builder) {
    Place *start = choose_start(builder);
    start->is_queued = true;
    VEC_PUSH(builder->arena, builder->order, start);
    for (size_t done = 0; done < builder->order.count;) {
        size_t rank_end = builder->order.count;
        qsort((void *)(builder->order.items + done), rank_end - done, sizeof(Place *), by_id);
        for (; done < rank_end; done++) {
            const Place *place = builder->order.items[done];
            VEC_EACH (move, place->moves) {
                if (!(*move)->to->is_queued) VEC_PUSH(builder->arena, builder->order, (*move)->to);
                (*move)->to->is_queued = true;
            }
        }
    }
}

/* A share of full health, in whole points. */
static double points_in(const ggrt_value *label, const char *key, double otherwise) {
    double points = FULL_HEALTH * ggrt_field_number(label, key, otherwise);
    if (points > MOST_POINTS || points < -MOST_POINTS)
        return points > 0 ? MOST_POINTS : -MOST_POINTS;
    return (int)(points + (points < 0 ? -0.5 : 0.5));
}

static void add_tag(Arena *arena, Passage *passage, const char *tag) {
    VEC_EACH (earlier, passage->tags)
        if (same_text(*earlier, tag)) return;
    if (tag) VEC_PUSH(arena, passage->tags, tag);
}

static Passage *new_passage(Builder *builder, const char *name, const char *type,
                            const char *role) {
    Passage *passage = ARENA_NEW(builder->arena, Passage);
    passage->id =
        unique_name(builder->arena, &builder->passage_names, slug(builder->arena, "P_", name, '_'));
    passage->type = type;
    passage->role = role;
    passage->index = builder->story->passages.count;
    VEC_PUSH(builder->arena, builder->story->passages, passage);
    const char *tags[] = {type, stops_story(passage) ? "ending" : NULL,
                          same_text(role, "death") || same_text(role, "item") ? role : NULL};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        add_tag(builder->arena, passage, tags[i]);
    if (stops_story(passage)) VEC_PUSH(builder->arena, builder->story->endings, passage);
    return passage;
}

static const char *role_of(const Builder *builder, const Place *place, const char *type) {
    static const char *const items[] = {"key", "secret", "potion", NULL};
    if (!place->moves.count) return place->gating->ending == GGRT_WON ? "ending" : "death";
    if (same_text(type, "random") || same_text(type, "choice")) return type;
    if (place == builder->order.items[0]) return "start";
    return place_among(type, items) >= 0 ? "item" : "normal";
}

/* As a storylet is, and each of its outcomes. */
static bool is_entered_once(const Builder *builder, const Place *place) {
    for (int depth = 0; depth < 2 && place->entrances == 1 && place != builder->order.items[0];
         depth++) {
        if (field_is_true(place->entrance->label, "oneTime")) return true;
        place = place->entrance->from;
    }
    return false;
}

static void make_passage(Builder *builder, Place *place) {
    Arena *arena = builder->arena;
    const ggrt_value *label = place->label;
    const char *type = field_of(arena, label, "type"), *node_id = field_of(arena, label, "nodeId");
    const char *host_id = host_id_of(arena, place), *beat = field_of(arena, label, "beat");
    Passage *passage = place->passage =
        new_passage(builder, node_id ? node_id : host_id, type, role_of(builder, place, type));
    passage->host_id = host_id;
    passage->node_id = node_id;
    word_passage(arena, passage, label);
    if (beat) add_tag(arena, passage, arena_format(arena, "beat_%s", beat));
    add_tag(arena, passage, field_of(arena, label, "role"));
    if (field_is_true(label, "roomless")) add_tag(arena, passage, ROOMLESS_TAG);

    grant(builder, &passage->on_enter, place->gating->terms, GGRT_VISITED_FACT,
          ggrt_value_field(label, "nodeId"));
    VEC_EACH (effect, passage->on_enter)
        if (effect->item && !effect->item->take_text) word_item(arena, effect->item, label);
    if (same_text(type, "death"))
        affect(builder, &passage->on_enter, CHANGE_SET, builder->health, 0);

    GGRT_FOR_TERMS(term, builder->level, place->gating->terms)
    place->evidence += builder->level->facts[term->fact].evidence;
    builder->evidence_is_whole &= place->evidence == (int)place->evidence;
    place->healing = points_in(label, "healValue", same_text(type, "potion") ? 0.3 : 0);
    if (place->evidence == 0 && place->healing == 0) return;
    if (place == builder->order.items[0]) {
        if (place->evidence != 0) evidence_of(builder)->init = ggrt_number(place->evidence);
        return;
    }
    if (place->healing == 0 && is_entered_once(builder, place)) {
        affect(builder, &passage->on_enter, CHANGE_ADD, evidence_of(builder), place->evidence);
        return;
    }
    place->found = new_variable(builder, slug(arena, "found_", node_id ? node_id : host_id, '_'),
                                "visited", node_id, ggrt_bool(false));
    raise_flag(builder, &passage->on_enter, place->found, NULL);
}

/* Moves. */

static void read_gate(Builder *builder, Move *move, bool *needs_key) {
    Link *link = &move->link;
    bool is_hidden = field_is_true(move->label, "hidden") || move->is_answer;
    GGRT_FOR_TERMS(term, builder->level, move->gating->terms) {
        if (term->role == GGRT_GRANTS) continue;
        ggrt_fact_kind kind = builder->level->facts[term->fact].kind;
        *needs_key |= kind == GGRT_KEY_FACT;
        is_hidden |= kind == GGRT_TRAVERSED_FACT || kind == GGRT_VISITED_FACT;
        link->condition = also(builder, link->condition, variable_of(builder, term->fact), TEST_IS,
                               term->role == GGRT_NEEDS);
    }
    if (move->gating->evidence > 0)
        link->condition =
            also(builder, link->condition, evidence_of(builder), TEST_GTE,
                 builder->evidence_is_whole ? move->gating->evidence
                                            : move->gating->evidence - EVIDENCE_SLACK);
    link->shown_blocked = !link->condition || !is_hidden;
}

static Rank rank_of(const Move *move, bool needs_key) {
    const char *type = move->link.type;
    if (move->is_answer) return RANK_ANSWER;
    if (same_text(type, "storylet") || same_text(type, "answer")) return RANK_STORYLET;
    if (leads_back(type) || same_text(type, "consolation")) return RANK_WAY_BACK;
    return needs_key ? RANK_LOCK : RANK_WAY;
}

static void read_move(Builder *builder, Move *move) {
    Arena *arena = builder->arena;
    const ggrt_value *label = move->label;
    Link *link = &move->link;
    link->edge_id = field_of(arena, label, "edgeId");
    link->type = field_of(arena, label, "type");
    link->kind = is_random(move->from->passage) || same_text(link->type, "consequence") ? "random"
                                                                                        : "choice";
    link->weight =
        ggrt_field_number(label, "weight", 0) > 0 ? ggrt_field_number(label, "weight", 0) : 1;
    link->id = link->edge_id ? slug(arena, "L_", link->edge_id, '_')
                             : slug(arena, "L_",
                                    arena_format(arena, "%s %s", move->from->passage->host_id,
                                                 move->to->passage->host_id),
                                    '_');
    move->is_answer = ggrt_value_field(label, "correct")->kind != GGRT_NONE;
    move->wound = points_in(label, "playerDamage", 0);
    move->blow = points_in(label, "monsterDamage", 0);
    bool needs_key = false;
    read_gate(builder, move, &needs_key);
    word_link(arena, link, label, move->from->label, needs_key);
    move->order = rank_of(move, needs_key);
    grant(builder, &link->on_traverse, move->gating->terms, GGRT_TRAVERSED_FACT,
          ggrt_value_field(label, "edgeId"));
    affect(builder, &link->on_traverse, CHANGE_ADD, builder->moves, 1);
    if (move->wound > 0)
        affect(builder, &link->on_traverse, CHANGE_ADD, builder->health, -move->wound);
}

static int compare_texts(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

/* Answers go by caption, since the right one leads to the oldest node. */
static int by_display_order(const void *first, const void *second) {
    const Move *a = *(Move *const *)first, *b = *(Move *const *)second;
    int order = (int)a->order - (int)b->order;
    if (!order && a->is_answer) order = strcmp(a->link.link_text->first, b->link.link_text->first);
    if (!order) order = compare_places(a->to, b->to);
    if (!order) order = compare_texts(a->link.type, b->link.type);
    if (!order) order = compare_texts(a->link.edge_id, b->link.edge_id);
    return order ? order : (a > b) - (a < b);
}

/* Whether a condition can be added to each of its links, unseen; see Note [Conditional effects]. */
static bool can_be_guarded(const Place *place) {
    if (is_random(place->passage) || stops_story(place->passage) || place->found) return false;
    VEC_EACH (move, place->moves)
        if ((*move)->link.condition && (*move)->link.shown_blocked) return false;
    return true;
}

static bool may_kill(const Move *move) {
    return move->wound > 0 && !same_text(move->to->passage->role, "death");
}

static void note_dangers(const Place *place) {
    const Move *victory = NULL;
    VEC_EACH (move, place->moves)
        if (!victory && (*move)->blow >= FULL_HEALTH && !(*move)->link.condition) victory = *move;
    VEC_EACH (each, place->moves) {
        const Move *move = *each;
        bool may_beat = victory && move->blow > 0 && move->blow < FULL_HEALTH;
        if (!(may_kill(move) || may_beat) || !can_be_guarded(move->to)) continue;
        move->to->may_be_dying |= may_kill(move);
        if (may_beat) move->to->victory = victory;
    }
}

/* Battles and puzzles stay overcome: after that, the way in gives place to a way straight past. */

static Moves ways_past(Builder *builder, const Place *place) {
    Moves ways = {0};
    VEC_EACH (move, place->moves) {
        if (same_text(place->passage->type, "puzzle_intro") &&
            ggrt_value_field((*move)->label, "correct")->kind == GGRT_TRUE)
            VEC_PUSH(builder->arena, ways, *move);
        if (!same_text(place->passage->type, "choice") || !is_random((*move)->to->passage))
            continue;
        VEC_EACH (outcome, (*move)->to->moves)
            if ((*outcome)->blow >= FULL_HEALTH) VEC_PUSH(builder->arena, ways, *outcome);
    }
    return ways;
}

/* A shown lock would go on being shown, as shut. */
static bool can_be_replaced(const Move *way_in) {
    return !is_random(way_in->from->passage) && !way_in->is_answer && way_in->wound <= 0 &&
           !(way_in->link.condition && way_in->link.shown_blocked);
}

/* Where the outcomes differ, coming again may be the only way to the other. */
static void note_obstacle(Builder *builder, const Move *way_in) {
    Place *place = way_in->to;
    if (place->is_examined || !can_be_replaced(way_in)) return;
    place->is_examined = true;
    Moves ways = ways_past(builder, place);
    if (!ways.count || stops_story(ways.items[0]->to->passage)) return;
    VEC_EACH (way, ways)
        if ((*way)->to != ways.items[0]->to || (*way)->link.condition ||
            compare_texts((*way)->link.edge_id, ways.items[0]->link.edge_id) != 0)
            return;
    place->way_past = ways.items[0];
    place->overcome =
        new_variable(builder, slug(builder->arena, "past_", place->passage->id + strlen("P_"), '_'),
                     OVERCOME_KIND, place->passage->node_id, ggrt_bool(false));
    VEC_EACH (way, ways) raise_flag(builder, &(*way)->link.on_traverse, place->overcome, NULL);
}

/* Links. */

static Link *add_link(Builder *builder, Passage *from, Passage *to, const Link *model) {
    Link *link = ARENA_NEW(builder->arena, Link);
    *link = *model;
    link->id = unique_name(builder->arena, &builder->link_names, model->id);
    link->from = from;
    link->to = to;
    link->on_traverse = (Effects){0};
    VEC_EACH (effect, model->on_traverse) VEC_PUSH(builder->arena, link->on_traverse, *effect);
    VEC_PUSH(builder->arena, from->links, link);
    return link;
}

static Link sequel(Builder *builder, const char *id, const char *caption, Condition *condition) {
    return (Link){.id = id,
                  .type = SEQUEL_TYPE,
                  .kind = "choice",
                  .weight = 1,
                  .link_text = new_text(builder->arena, caption),
                  .condition = condition};
}

static Passage *add_interlude(Builder *builder, Passage *from, Link model) {
    static const char ONWARD[] = "You go on.";
    Passage *interlude = new_passage(builder, model.id + strlen("L_"), INTERLUDE_TYPE, "normal");
    interlude->host_id = from->host_id;
    interlude->title = from->title;
    interlude->text = new_text(builder->arena, model.text ? model.text->first : ONWARD);
    if (model.text && model.text->repeat)
        interlude->text->repeat = *model.text->repeat ? model.text->repeat : ONWARD;
    model.text = NULL;
    add_link(builder, from, interlude, &model);
    return interlude;
}

/* The battle's own death, if `place` is in one. */
static Passage *death_near(Builder *builder, const Place *place) {
    VEC_EACH (move, place->moves) {
        const Place *next = (*move)->to;
        if (same_text(next->passage->type, "death") && is_random(place->passage))
            return next->passage;
        VEC_EACH (outcome, next->moves)
            if (is_random(next->passage) && same_text((*outcome)->to->passage->type, "death"))
                return (*outcome)->to->passage;
    }
    if (builder->death) return builder->death;
    Passage *death = builder->death = new_passage(builder, "wounds", "death", "death");
    death->host_id = place->passage->host_id;
    death->title = "The Last Breath";
    death->text = new_text(builder->arena, "Your strength gives out, and you do not rise again.");
    affect(builder, &death->on_enter, CHANGE_SET, builder->health, 0);
    return death;
}

/* Returns the condition of the passage's other links. */
static Condition *add_death(Builder *builder, Passage *from, const Place *place) {
    Link dying = sequel(builder, slug(builder->arena, "L_die_", from->id + strlen("P_"), '_'),
                        "Fall to your wounds", also(builder, NULL, builder->health, TEST_LTE, 0));
    add_link(builder, from, death_near(builder, place), &dying);
    return also(builder, NULL, builder->health, TEST_GT, 0);
}

static Link *add_first_visit(Builder *builder, Passage *from, const Place *to, const Link *model) {
    Link *link = add_link(builder, from, to->passage, model);
    link->condition = also(builder, link->condition, to->found, TEST_IS, false);
    if (to->evidence != 0)
        affect(builder, &link->on_traverse, CHANGE_ADD, evidence_of(builder), to->evidence);
    return link;
}

static void add_arrivals(Builder *builder, Passage *from, const Place *to, Link model) {
    if (!to->found) {
        add_link(builder, from, to->passage, &model);
        return;
    }
    model.shown_blocked = false;
    Link *first = add_first_visit(builder, from, to, &model);
    if (to->healing != 0) {
        /* A potion that harms has 0 for its bound. */
        bool heals = to->healing > 0;
        double bound = heals ? FULL_HEALTH : 0;
        first->condition = also(builder, first->condition, builder->health,
                                heals ? TEST_LTE : TEST_GT, bound - to->healing);
        affect(builder, &first->on_traverse, CHANGE_ADD, builder->health, to->healing);
        Link *capped = add_first_visit(builder, from, to, &model);
        capped->condition = also(builder, capped->condition, builder->health,
                                 heals ? TEST_GT : TEST_LTE, bound - to->healing);
        affect(builder, &capped->on_traverse, CHANGE_SET, builder->health, bound);
        if (!heals) capped->to = death_near(builder, to);
    }
    Link *again = add_link(builder, from, to->passage, &model);
    again->condition = also(builder, again->condition, to->found, TEST_IS, true);
}

/* A roll whose outcome is shut is made again. */
static Passage *add_second_thought(Builder *builder, Passage *roll, Link *model) {
    Link rolled = sequel(builder, model->id, CONTINUE_CAPTION, NULL);
    rolled.kind = model->kind;
    rolled.weight = model->weight;
    Passage *interlude = add_interlude(builder, roll, rolled);
    Link retry = sequel(builder, model->id, "Try again", not_of(builder->arena, model->condition));
    add_link(builder, interlude, roll, &retry);
    model->kind = "choice";
    model->shown_blocked = false;
    return interlude;
}

static void add_move(Builder *builder, Passage *from, const Move *move, Link model) {
    if (is_random(from) && model.condition) from = add_second_thought(builder, from, &model);
    bool is_fixed = is_random(from) || (model.condition && model.shown_blocked);
    bool is_unguarded = may_kill(move) && !move->to->may_be_dying;
    if (is_unguarded || ((is_fixed || model.text) && move->to->found)) {
        from = add_interlude(builder, from, model);
        model = sequel(builder, model.id, CONTINUE_CAPTION,
                       is_unguarded ? add_death(builder, from, move->from) : NULL);
    }
    add_arrivals(builder, from, move->to, model);
}

/* A monster is whole again whenever its battle is entered or left. */
static void track_monster(Builder *builder, Move *move) {
    bool is_in_round =
        ggrt_value_field(move->label, "monsterDamage")->kind || is_random(move->to->passage);
    if (move->blow > 0 && move->blow < FULL_HEALTH && move->to->victory)
        affect(builder, &move->link.on_traverse, CHANGE_ADD, monster_of(builder), -move->blow);
    else if (move->blow >= FULL_HEALTH ? builder->monster != NULL
                                       : !is_in_round && (move->from->victory || move->to->victory))
        affect(builder, &move->link.on_traverse, CHANGE_SET, monster_of(builder), FULL_HEALTH);
}

static void add_obstacle(Builder *builder, const Move *way_in, Link model) {
    Passage *from = way_in->from->passage;
    const Place *obstacle = way_in->to;
    Move move = {.from = way_in->from, .to = obstacle->way_past->to};
    const char *caption = field_of(builder->arena, obstacle->way_past->label, "repeatLink");
    Link past = sequel(
        builder, slug(builder->arena, "L_", obstacle->overcome->name, '_'),
        caption ? caption : arena_format(builder->arena, "Go on to %s", move.to->passage->title),
        also(builder, model.condition, obstacle->overcome, TEST_IS, true));
    affect(builder, &past.on_traverse, CHANGE_ADD, builder->moves, 1);
    model.condition = also(builder, model.condition, obstacle->overcome, TEST_IS, false);
    model.shown_blocked = false;
    add_move(builder, from, way_in, model);
    add_move(builder, from, &move, past);
}

static void add_links(Builder *builder, const Place *place) {
    Condition *guard = place->may_be_dying ? add_death(builder, place->passage, place) : NULL;
    if (place->victory) {
        Link finish = sequel(builder, place->victory->link.id, "Finish the fight",
                             also(builder, guard, monster_of(builder), TEST_LTE, 0));
        const char *blow = field_of(builder->arena, place->label, "finishText");
        finish.text = blow ? new_text(builder->arena, blow) : place->victory->link.text;
        finish.on_traverse = place->victory->link.on_traverse;
        add_move(builder, place->passage, place->victory, finish);
        guard = also(builder, guard, monster_of(builder), TEST_GT, 0);
    }
    VEC_EACH (move, place->moves) {
        Link model = (*move)->link;
        model.condition = all_of(builder->arena, model.condition, guard);
        model.shown_blocked &= !guard;
        if ((*move)->to->way_past && can_be_replaced(*move))
            add_obstacle(builder, *move, model);
        else
            add_move(builder, place->passage, *move, model);
    }
}

static void list_links(Builder *builder) {
    Story *story = builder->story;
    VEC_EACH (passage, story->passages) {
        VEC_EACH (link, (*passage)->links) {
            (*link)->index = story->links.count;
            VEC_PUSH(builder->arena, story->links, *link);
            story->meta.puzzles |= (*link)->condition != NULL;
        }
    }
}

size_t story_from_graph(Arena *arena, ggrt_context *run, ggrt_level *level, Story *story) {
    Builder *builder = &(Builder){
        .arena = arena, .run = run, .level = level, .story = story, .evidence_is_whole = true};
    builder->health = new_variable(builder, "hp", "number", NULL, ggrt_number(FULL_HEALTH));
    builder->moves = new_variable(builder, "moves", "counter", NULL, ggrt_number(0));
    read_graph(builder);
    order_places(builder);
    VEC_EACH (place, builder->order) make_passage(builder, *place);
    VEC_EACH (each, builder->order) {
        Place *place = *each;
        VEC_EACH (move, place->moves) read_move(builder, *move);
        if (place->moves.count)
            qsort((void *)place->moves.items, place->moves.count, sizeof(Move *), by_display_order);
    }
    VEC_EACH (place, builder->order) note_dangers(*place);
    VEC_EACH (place, builder->order)
        if ((*place)->victory) monster_of(builder);
    VEC_EACH (place, builder->order)
        VEC_EACH (move, (*place)->moves) track_monster(builder, *move);
    VEC_EACH (place, builder->order)
        VEC_EACH (move, (*place)->moves) note_obstacle(builder, *move);
    VEC_EACH (place, builder->order) add_links(builder, *place);
    list_links(builder);
    sort_variables(builder);
    story->start = story->passages.items[0];
    story->meta.topology = find_cycle(arena, story) ? "bidirectional" : "dag";
    return level->place_count - builder->order.count;
}
