/* What each edge asks and costs, and where battles need care. */
#include <stdlib.h>

#include "story/builder/builder.h"

/* The solver counts evidence in millionths, and a reader's sum of fractions may fall just short. */
static const double EVIDENCE_SLACK = 5e-7;

static void read_gate(Builder *builder, Move *move, bool *needs_key) {
    Link *link = &move->link;
    bool is_hidden = field_is_true(move->label, "hidden") || move->is_answer;
    GGRT_FOR_TERMS(term, builder->level, move->gating->terms) {
        if (term->role == GGRT_GRANTS) continue;
        ggrt_fact_kind kind = builder->level->facts[term->fact].kind;
        *needs_key |= kind == GGRT_KEY_FACT;
        is_hidden |= kind == GGRT_TRAVERSED_FACT || kind == GGRT_VISITED_FACT;
        link->condition = and_test(builder, link->condition, variable_of_fact(builder, term->fact),
                                   TEST_IS, term->role == GGRT_NEEDS);
    }
    if (move->gating->evidence > 0)
        link->condition =
            and_test(builder, link->condition, evidence_variable(builder), TEST_GTE,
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
    add_grants(builder, &link->on_traverse, move->gating->terms, GGRT_TRAVERSED_FACT,
               ggrt_value_field(label, "edgeId"));
    add_effect(builder, &link->on_traverse, CHANGE_ADD, builder->moves, 1);
    if (move->wound > 0)
        add_effect(builder, &link->on_traverse, CHANGE_ADD, builder->health, -move->wound);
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

void read_moves(Builder *builder, Place *place) {
    VEC_EACH (move, place->moves) read_move(builder, *move);
    if (place->moves.count)
        qsort((void *)place->moves.items, place->moves.count, sizeof(Move *), by_display_order);
}

/* Whether a condition can be added to each of its links, unseen; see Note [Conditional effects]. */
static bool can_be_guarded(const Place *place) {
    if (is_random(place->passage) || stops_story(place->passage) || place->found) return false;
    VEC_EACH (move, place->moves)
        if ((*move)->link.condition && (*move)->link.shown_blocked) return false;
    return true;
}

bool may_kill(const Move *move) {
    return move->wound > 0 && !same_text(move->to->passage->role, "death");
}

void note_dangers(const Place *place) {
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

void track_monster(Builder *builder, Move *move) {
    bool is_in_round =
        ggrt_value_field(move->label, "monsterDamage")->kind || is_random(move->to->passage);
    if (move->blow > 0 && move->blow < FULL_HEALTH && move->to->victory)
        add_effect(builder, &move->link.on_traverse, CHANGE_ADD, monster_variable(builder),
                   -move->blow);
    else if (move->blow >= FULL_HEALTH ? builder->monster != NULL
                                       : !is_in_round && (move->from->victory || move->to->victory))
        add_effect(builder, &move->link.on_traverse, CHANGE_SET, monster_variable(builder),
                   FULL_HEALTH);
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

bool can_be_replaced(const Move *way_in) {
    return !is_random(way_in->from->passage) && !way_in->is_answer && way_in->wound <= 0 &&
           !(way_in->link.condition && way_in->link.shown_blocked);
}

void note_obstacle(Builder *builder, const Move *way_in) {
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
