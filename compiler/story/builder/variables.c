/* The story's variables, and the tests and effects on them. */
#include "story/builder/builder.h"

Variable *new_variable(Builder *builder, const char *name, const char *kind, const char *ref,
                       ggrt_value init) {
    Variable *variable = ARENA_NEW(builder->arena, Variable);
    *variable = (Variable){.name = unique_name(builder->arena, &builder->variable_names, name),
                           .kind = kind,
                           .ref = ref,
                           .init = init};
    VEC_PUSH(builder->arena, builder->story->variables, variable);
    return variable;
}

Variable *evidence_variable(Builder *builder) {
    if (!builder->evidence)
        builder->evidence = new_variable(builder, "evidence", "number", NULL, ggrt_number(0));
    return builder->evidence;
}

Variable *monster_variable(Builder *builder) {
    if (!builder->monster)
        builder->monster =
            new_variable(builder, "monster_hp", "counter", NULL, ggrt_number(FULL_HEALTH));
    return builder->monster;
}

static Item *item_of(Builder *builder, uint32_t fact) {
    return table_find(&builder->items, &fact, sizeof fact);
}

Variable *variable_of_fact(Builder *builder, uint32_t fact) {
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

void sort_variables(Builder *builder) {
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

void add_effect(Builder *builder, Effects *effects, Change change, Variable *variable,
                double amount) {
    VEC_PUSH(builder->arena, *effects, (Effect){change, variable, ggrt_number(amount), NULL});
}

void raise_flag(Builder *builder, Effects *effects, Variable *variable, Item *item) {
    VEC_PUSH(builder->arena, *effects,
             (Effect){item ? CHANGE_ACQUIRE : CHANGE_SET, variable, ggrt_bool(true), item});
}

Condition *and_test(Builder *builder, Condition *condition, Variable *variable, Test test,
                    double amount) {
    ggrt_value value = test == TEST_IS ? ggrt_bool(amount != 0) : ggrt_number(amount);
    return all_of(builder->arena, condition, comparison(builder->arena, variable, test, value));
}

void add_grants(Builder *builder, Effects *effects, ggrt_terms terms, ggrt_fact_kind kind,
                const ggrt_value *id) {
    uint32_t own = spelling_of(builder->arena, id)
                       ? ggrt_fact_for(builder->run, builder->level, kind, *id)
                       : GGRT_NOTHING;
    if (own != GGRT_NOTHING) raise_flag(builder, effects, variable_of_fact(builder, own), NULL);
    GGRT_FOR_TERMS(term, builder->level, terms) {
        if (term->role != GGRT_GRANTS || term->fact == own ||
            builder->level->facts[term->fact].kind == GGRT_EVIDENCE_FACT)
            continue;
        Variable *variable = variable_of_fact(builder, term->fact);
        raise_flag(builder, effects, variable, item_of(builder, term->fact));
    }
}
