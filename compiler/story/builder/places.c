/* A passage for each node that play can reach. */
#include <stdlib.h>

#include "story/builder/builder.h"

enum { MOST_POINTS = 1000000 };

int compare_places(const Place *a, const Place *b) {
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

void list_places(Builder *builder) {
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

void order_places(Builder *builder) {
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

double points_in(const ggrt_value *label, const char *key, double otherwise) {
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

Passage *new_passage(Builder *builder, const char *name, const char *type, const char *role) {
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

void make_passage(Builder *builder, Place *place) {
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

    add_grants(builder, &passage->on_enter, place->gating->terms, GGRT_VISITED_FACT,
               ggrt_value_field(label, "nodeId"));
    VEC_EACH (effect, passage->on_enter)
        if (effect->item && !effect->item->take_text) word_item(arena, effect->item, label);
    if (same_text(type, "death"))
        add_effect(builder, &passage->on_enter, CHANGE_SET, builder->health, 0);

    GGRT_FOR_TERMS(term, builder->level, place->gating->terms)
    place->evidence += builder->level->facts[term->fact].evidence;
    builder->evidence_is_whole &= place->evidence == (int)place->evidence;
    place->healing = points_in(label, "healValue", same_text(type, "potion") ? 0.3 : 0);
    if (place->evidence == 0 && place->healing == 0) return;
    if (place == builder->order.items[0]) {
        if (place->evidence != 0) evidence_variable(builder)->init = ggrt_number(place->evidence);
        return;
    }
    if (place->healing == 0 && is_entered_once(builder, place)) {
        add_effect(builder, &passage->on_enter, CHANGE_ADD, evidence_variable(builder),
                   place->evidence);
        return;
    }
    place->found = new_variable(builder, slug(arena, "found_", node_id ? node_id : host_id, '_'),
                                "visited", node_id, ggrt_bool(false));
    raise_flag(builder, &passage->on_enter, place->found, NULL);
}
