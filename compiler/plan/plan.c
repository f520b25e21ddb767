/* Plans each stage, block and other scope of a grammar. */
#include "plan/planner.h"

/* The most rules of a grammar of each size. */
enum { SMALL_RULES = 24, LARGE_RULES = 1000 };
/* A loop of its own is not worth its code to a stage that makes no more steps. */
enum { FEW_STEPS = 4 };

typedef VEC(Scope *) Scopes;

static Planner begin_scope(Plan *plan, Scopes *scopes, const char *name, bool recurs) {
    Arena *arena = plan->analysis.arena;
    Scope *scope = ARENA_NEW(arena, Scope);
    *scope = (Scope){.name = name, .recurs = recurs && !plan->rescan};
    VEC_PUSH(arena, *scopes, scope);
    return (Planner){.plan = plan,
                     .analysis = &plan->analysis,
                     .arena = arena,
                     .scope = scope,
                     .owner = name,
                     .plain = plan->rescan};
}

/* Plans an expression that no view depends on, and returns its flags. */
static unsigned plan_evaluation(Planner *planner, const Expr *expr, bool repeated) {
    plan_expr(planner, expr, (Use){NULL, repeated});
    return expr ? facts_of(planner->analysis, expr)->flags : 0;
}

static unsigned plan_right_side(Planner *planner, const Rule *rule) {
    unsigned flags = 0;
    VEC_EACH (let, rule->lets) flags |= plan_evaluation(planner, let->value, true);
    VEC_EACH (label, rule->labels) flags |= plan_evaluation(planner, label->value, true);
    VEC_EACH (set, rule->sets) flags |= plan_evaluation(planner, set->value, true);
    return flags;
}

static void hoist(Planner *planner, RulePlan *plan, const Expr *expr, ggrt_clause clause) {
    if (plan_evaluation(planner, expr, true) & (READS_STATE | READS_GRAPH)) plan->varying |= clause;
}

static bool ignores_site(Planner *planner, const Stage *stage, const Expr *expr) {
    return !planner->plain && stage->mode != STAGE_EACH &&
           is_closed(facts_of(planner->analysis, expr));
}

static void plan_sites(Planner *planner, const Stage *stage, RulePlan *plan) {
    const Rule *rule = plan->rule;
    IndexRequest request = {.pattern = rule->left,
                            .stored = !planner->plain && stage->mode != STAGE_EACH,
                            .role = "sites"};
    Exprs conjuncts = {0};
    request.pattern.wheres = conjuncts;
    VEC_EACH (where, rule->left.wheres) add_conjuncts(planner->arena, &conjuncts, *where);
    VEC_EACH (conjunct, conjuncts) {
        Exprs *home =
            ignores_site(planner, stage, *conjunct) ? &plan->switches : &request.pattern.wheres;
        VEC_PUSH(planner->arena, *home, *conjunct);
    }
    if (stage->mode != STAGE_EACH && rule->priority)
        *(ignores_site(planner, stage, rule->priority) ? &plan->priority : &request.priority) =
            rule->priority;
    if (stage->mode == STAGE_RANDOM && rule->weight)
        *(ignores_site(planner, stage, rule->weight) ? &plan->weight : &request.weight) =
            rule->weight;
    if (stage->mode == STAGE_RANDOM) plan->share = rule->share;

    plan->sites = index_for(planner, request);
    /* Free nodes are the last slots, so taking them out left the others in their places. */
    plan->slots = slots_of(planner->arena, &rule->left);

    VEC_EACH (condition, plan->switches) hoist(planner, plan, *condition, GGRT_WHEN);
    hoist(planner, plan, plan->priority, GGRT_PRIORITY);
    hoist(planner, plan, plan->weight, GGRT_WEIGHT);
    hoist(planner, plan, plan->share, GGRT_SHARE);
}

static void use_index(Planner *planner, RulePlan *plan, size_t number, View *index) {
    if (index->watches.count) plan->restless = true;
    if (!index->users.count || index->users.items[index->users.count - 1] != number)
        VEC_PUSH(planner->arena, index->users, number);
}

/* For a stage of many rules: what makes each rule's offer out of date. */
static void plan_offers(Planner *planner, RulePlan *plan, size_t number) {
    const Rule *rule = plan->rule;
    plan->restless = plan->varying || rule->delay || (rule->limit && rule->group);
    use_index(planner, plan, number, plan->sites);
    VEC_EACH (key, plan->sites->keys) use_index(planner, plan, number, *key);
    VEC_EACH (node, plan->sites->free_nodes) use_index(planner, plan, number, node->candidates);
}

static bool moves_ends(const Stage *stage) {
    VEC_EACH (rule, stage->rules)
        VEC_EACH (node, (*rule)->left.nodes)
            if ((*node)->head || (*node)->tail) return true;
    return false;
}

static bool may_be_parallel(const Elements *new_edges, size_t which) {
    const Element *edge = new_edges->items[which];
    for (size_t i = 0; i < which; i++)
        if (new_edges->items[i]->from == edge->from && new_edges->items[i]->to == edge->to)
            return true;
    return !edge->from->is_new && !edge->to->is_new;
}

static bool has_side_effects(const Grammar *grammar, const Rule *rule) {
    VEC_EACH (node, rule->left.nodes)
        if ((*node)->deleted) return true;
    for (size_t i = 0; grammar->simple && i < rule->new_edges.count; i++)
        if (may_be_parallel(&rule->new_edges, i)) return true;
    return false;
}

static size_t leader_of(Arena *arena, Table *groups, RulePlan *plan) {
    if (!plan->rule->group) return plan->leader;
    void **slot = table_name_slot(arena, groups, plan->rule->group);
    if (!*slot) *slot = plan;
    return ((const RulePlan *)*slot)->leader;
}

/* Whether the rule's offer is just the size of a set, times a weight that does not change. */
static bool is_simple(Planner *planner, const RulePlan *plan) {
    VEC_EACH (condition, plan->switches)
        if (facts_of(planner->analysis, *condition)->flags & BUILDS) return false;
    return plan->sites->direct && !plan->sites->free_nodes.count && !plan->priority &&
           !plan->share && !(plan->varying & GGRT_WEIGHT);
}

static bool is_small_limit(const Expr *limit) {
    return limit && limit->kind == EXPR_CONSTANT && limit->value.kind == GGRT_NUMBER &&
           limit->value.as.number <= FEW_STEPS;
}

static bool is_brief(const Stage *stage) {
    VEC_EACH (rule, stage->rules)
        if (!is_small_limit((*rule)->limit)) return is_small_limit(stage->limit);
    return true;
}

static void plan_stage(Plan *plan, Scopes *scopes, const Stage *stage, bool recurs) {
    Planner planner = begin_scope(plan, scopes, stage->name, recurs);
    StagePlan *result = &plan->stages[stage->index];
    *result = (StagePlan){.stage = stage, .scope = planner.scope};
    planner.many_rules =
        stage->rules.count > GGRT_FEW_RULES && stage->mode != STAGE_EACH && !plan->rescan;
    const bool ends_move = moves_ends(stage);
    unsigned flags = plan_evaluation(&planner, stage->when, recurs);
    flags |= plan_evaluation(&planner, stage->limit, recurs);
    Table groups = {0};
    for (size_t number = 0; number < stage->rules.count; number++) {
        const Rule *rule = stage->rules.items[number];
        RulePlan *own = ARENA_NEW(planner.arena, RulePlan);
        *own = (RulePlan){.rule = rule,
                          .name = rule->name,
                          .leader = number,
                          .has_side_effects = has_side_effects(plan->grammar, rule)};
        if (!own->name)
            own->name = stage->rules.count == 1
                            ? stage->name
                            : arena_format(planner.arena, "%s_%zu", stage->name, number + 1);
        own->leader = leader_of(planner.arena, &groups, own);
        planner.owner = own->name;
        plan_sites(&planner, stage, own);
        if (stage->mode == STAGE_EACH && !own->sites->recheck)
            own->sites->recheck = order_recheck(&planner, own->sites->search->pattern, ends_move);
        if (planner.many_rules) plan_offers(&planner, own, number);
        flags |= plan_evaluation(&planner, rule->limit, recurs);
        flags |= plan_evaluation(&planner, rule->delay, recurs);
        flags |= plan_right_side(&planner, rule);
        VEC_EACH (probe, rule->probes) plan_evaluation(&planner, *probe, true);
        VEC_PUSH(planner.arena, result->rules, own);
    }
    result->draws = flags & DRAWS;
    result->builds = flags & BUILDS;
    result->has_own_loop = stage->mode == STAGE_RANDOM && !is_brief(stage);
    VEC_EACH (rule, result->rules) result->has_own_loop &= is_simple(&planner, *rule);
    VEC_EACH (rule, result->rules) {

        (*rule)->owns_index = (*rule)->sites->readers == 1 && !recurs && !result->has_own_loop;
    }
    plan_updates(&planner, result);
    plan_legacies(&planner, result);
    if (stage->rules.count > plan->sizes.rules) plan->sizes.rules = (uint32_t)stage->rules.count;
}

Scope *scope_of_block(const Plan *plan, const Block *block) {
    return table_find(&plan->block_scopes, (const void *)&block, sizeof block);
}

static void plan_blocks(Plan *plan, Scopes *scopes, const Blocks *blocks, uint32_t depth) {
    if (depth > plan->sizes.block_depth) plan->sizes.block_depth = depth;
    VEC_EACH (item, *blocks) {
        const Block *block = *item;
        if (block->kind == BLOCK_STAGE) {
            plan_stage(plan, scopes, block->stage, depth > 0);
            continue;
        }
        const bool is_gate = block->kind == BLOCK_GATE;
        const char *name = is_gate                       ? block->name
                           : block->kind == BLOCK_REPEAT ? "repeat"
                                                         : "attempt";
        Planner planner = begin_scope(plan, scopes, name, depth > 0);
        *table_slot(planner.arena, &plan->block_scopes, (const void *)&block, sizeof block) =
            planner.scope;
        plan_evaluation(&planner, block->expr, depth > 0);
        plan_blocks(plan, scopes, &block->body, is_gate ? depth : depth + 1);
    }
}

static void plan_start(Plan *plan, Scopes *scopes) {
    const Grammar *grammar = plan->grammar;
    Planner planner = begin_scope(plan, scopes, "start", false);
    /* The graph is empty. */
    planner.plain = true;
    unsigned flags = grammar->start ? plan_right_side(&planner, grammar->start) : 0;
    VEC_EACH (var, grammar->vars) flags |= plan_evaluation(&planner, (*var)->initial, false);
    if (grammar->grid) {
        const Expr *parts[] = {grammar->grid->width, grammar->grid->height, grammar->grid->node,
                               grammar->grid->edge};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            flags |= plan_evaluation(&planner, parts[i], false);
    }
    plan->start_draws = flags & DRAWS;
}

static void shift_slots(Scope *scope, ViewKind kind, uint32_t first) {
    VEC_EACH (view, scope->views[kind]) (*view)->slot += first;
}

/* Scopes that run once take turns with the same slots; each that recurs has its own. */
static void assign_slots(Plan *plan, const Scopes *scopes) {
    ggrt_sizes *sizes = &plan->sizes;
    uint32_t *totals[VIEW_KINDS] = {&sizes->indexes, &sizes->degrees, &sizes->memos, &sizes->paths,
                                    &sizes->lookups};
    for (ViewKind kind = 0; kind < VIEW_KINDS; kind++) {
        VEC_EACH (scope, *scopes)
            if (!(*scope)->recurs && (*scope)->views[kind].count > *totals[kind])
                *totals[kind] = (uint32_t)(*scope)->views[kind].count;
        VEC_EACH (item, *scopes) {
            Scope *scope = *item;
            if (!scope->recurs) continue;
            shift_slots(scope, kind, *totals[kind]);
            *totals[kind] += (uint32_t)scope->views[kind].count;
            VEC_EACH (view, scope->views[kind])
                if (!scope->parking && (*view)->entries.count) scope->parking = ++sizes->parkings;
        }
    }
}

Plan *plan_grammar(Arena *arena, ggrt_context *values, const Grammar *grammar, bool rescan) {
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan = (Plan){
        .grammar = grammar, .analysis = {.arena = arena, .values = values}, .rescan = rescan};
    plan->stages = ARENA_ARRAY(arena, StagePlan, grammar->stages.count);
    plan->sizes.firings = (uint32_t)grammar->firings.count;
    Scopes scopes = {0};
    plan_start(plan, &scopes);
    plan_blocks(plan, &scopes, &grammar->blocks, 0);
    Planner planner = begin_scope(plan, &scopes, "measures", false);
    plan->measures = planner.scope;
    VEC_EACH (measure, grammar->measures) {
        planner.owner = measure->name;
        plan_evaluation(&planner, measure->value, false);
    }
    planner = begin_scope(plan, &scopes, "map", false);
    plan->map = planner.scope;
    VEC_EACH (step, grammar->map_steps) plan_evaluation(&planner, *step, false);
    assign_slots(plan, &scopes);
    size_t rules = 0;
    VEC_EACH (stage, grammar->stages) rules += (*stage)->rules.count;
    plan->size = rules > LARGE_RULES ? SIZE_HUGE : rules > SMALL_RULES ? SIZE_LARGE : SIZE_SMALL;
    return plan;
}
