#include "lint/supplies.h"

enum { MOST_PAIRS = 5000000 };

static void add_supplies(Supplies *supplies, const Stage *stage, const Rule *rule) {
    Analysis *analysis = supplies->analysis;
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges, &rule->new_nodes,
                                &rule->new_edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        VEC_EACH (each, *groups[i]) {
            const Element *element = *each;
            const Labelling *label = labelling_of(rule, element);
            if (!label && !element->is_new) continue;
            Supply supply = {.known = known_after(analysis, rule, element),
                             .is_edge = element->is_edge,
                             .stage = stage,
                             .rule = rule};
            const Element *base = label ? base_of(analysis, label->value, &supply.changed) : NULL;
            supply.keeps_rest = base && base->is_edge == element->is_edge;
            VEC_PUSH(analysis->arena, supplies->list, supply);
        }
    }
}

static size_t last_stage_in(const Blocks *blocks) {
    size_t last = 0;
    VEC_EACH (block, *blocks) {
        const size_t own =
            (*block)->stage ? (*block)->stage->index + 1 : last_stage_in(&(*block)->body);
        if (own > last) last = own;
    }
    return last;
}

static void find_horizons(size_t *horizons, const Blocks *blocks, size_t of_loop) {
    VEC_EACH (each, *blocks) {
        const Block *block = *each;
        const Stage *stage = block->stage;
        if (stage)
            horizons[stage->index] = of_loop ? of_loop : stage->index + (stage->mode != STAGE_EACH);
        const bool loops = !of_loop && block->kind == BLOCK_REPEAT;
        find_horizons(horizons, &block->body, loops ? last_stage_in(&block->body) : of_loop);
    }
}

Supplies find_supplies(Analysis *analysis, const Grammar *grammar) {
    Supplies supplies = {.analysis = analysis,
                         .horizons =
                             ARENA_ARRAY(analysis->arena, size_t, grammar->stages.count + 1)};
    find_horizons(supplies.horizons, &grammar->blocks, 0);
    if (grammar->start) add_supplies(&supplies, NULL, grammar->start);
    for (int is_edge = 0; grammar->grid && is_edge < 2; is_edge++) {
        const Expr *label = is_edge ? grammar->grid->edge : grammar->grid->node;
        const Supply supply = {.known = known_of(analysis, label), .is_edge = is_edge};
        VEC_PUSH(analysis->arena, supplies.list, supply);
    }
    VEC_EACH (stage, grammar->stages)
        VEC_EACH (rule, (*stage)->rules) add_supplies(&supplies, *stage, *rule);
    return supplies;
}

bool may_try_supply(Supplies *supplies) {
    return ++supplies->pairs <= MOST_PAIRS;
}

bool may_give(const Supplies *supplies, const Supply *supply, const Element *element) {
    /* A rule that leaves the asked fields alone only passes a match on. */
    const bool passes_on = supply->keeps_rest && element->query &&
                           element->query->kind == QUERY_RECORD && element->query->keys.count &&
                           query_ignores(element->query, &supply->changed);
    return supply->is_edge == element->is_edge && !passes_on &&
           judge(supplies->analysis, supply->known, element->query) != NEVER;
}

bool comes_in_time(const Supplies *supplies, const Supply *supply, const Stage *stage) {
    return !supply->stage || supply->stage->index < supplies->horizons[stage->index];
}
