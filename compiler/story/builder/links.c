/* The links for each move: see Note [Conditional effects]. */
#include "story/builder/builder.h"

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
    add_effect(builder, &death->on_enter, CHANGE_SET, builder->health, 0);
    return death;
}

/* Returns the condition of the passage's other links. */
static Condition *add_death(Builder *builder, Passage *from, const Place *place) {
    Link dying =
        sequel(builder, slug(builder->arena, "L_die_", from->id + strlen("P_"), '_'),
               "Fall to your wounds", and_test(builder, NULL, builder->health, TEST_LTE, 0));
    add_link(builder, from, death_near(builder, place), &dying);
    return and_test(builder, NULL, builder->health, TEST_GT, 0);
}

static Link *add_first_visit(Builder *builder, Passage *from, const Place *to, const Link *model) {
    Link *link = add_link(builder, from, to->passage, model);
    link->condition = and_test(builder, link->condition, to->found, TEST_IS, false);
    if (to->evidence != 0)
        add_effect(builder, &link->on_traverse, CHANGE_ADD, evidence_variable(builder),
                   to->evidence);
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
        first->condition = and_test(builder, first->condition, builder->health,
                                    heals ? TEST_LTE : TEST_GT, bound - to->healing);
        add_effect(builder, &first->on_traverse, CHANGE_ADD, builder->health, to->healing);
        Link *capped = add_first_visit(builder, from, to, &model);
        capped->condition = and_test(builder, capped->condition, builder->health,
                                     heals ? TEST_GT : TEST_LTE, bound - to->healing);
        add_effect(builder, &capped->on_traverse, CHANGE_SET, builder->health, bound);
        if (!heals) capped->to = death_near(builder, to);
    }
    Link *again = add_link(builder, from, to->passage, &model);
    again->condition = and_test(builder, again->condition, to->found, TEST_IS, true);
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

static void add_obstacle(Builder *builder, const Move *way_in, Link model) {
    Passage *from = way_in->from->passage;
    const Place *obstacle = way_in->to;
    Move move = {.from = way_in->from, .to = obstacle->way_past->to};
    const char *caption = field_of(builder->arena, obstacle->way_past->label, "repeatLink");
    Link past = sequel(
        builder, slug(builder->arena, "L_", obstacle->overcome->name, '_'),
        caption ? caption : arena_format(builder->arena, "Go on to %s", move.to->passage->title),
        and_test(builder, model.condition, obstacle->overcome, TEST_IS, true));
    add_effect(builder, &past.on_traverse, CHANGE_ADD, builder->moves, 1);
    model.condition = and_test(builder, model.condition, obstacle->overcome, TEST_IS, false);
    model.shown_blocked = false;
    add_move(builder, from, way_in, model);
    add_move(builder, from, &move, past);
}

void add_links(Builder *builder, const Place *place) {
    Condition *guard = place->may_be_dying ? add_death(builder, place->passage, place) : NULL;
    if (place->victory) {
        Link finish = sequel(builder, place->victory->link.id, "Finish the fight",
                             and_test(builder, guard, monster_variable(builder), TEST_LTE, 0));
        const char *blow = field_of(builder->arena, place->label, "finishText");
        finish.text = blow ? new_text(builder->arena, blow) : place->victory->link.text;
        finish.on_traverse = place->victory->link.on_traverse;
        add_move(builder, place->passage, place->victory, finish);
        guard = and_test(builder, guard, monster_variable(builder), TEST_GT, 0);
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
