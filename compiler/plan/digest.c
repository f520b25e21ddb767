#include "plan/digest.h"

#include <stdio.h>

#include "tools/packed_runtime.h"

static void print_fates(Fingerprint *print, const Elements *elements) {
    print_number(print, elements->count);
    VEC_EACH (item, *elements) {
        const Element *element = *item;
        const Element *parts[] = {element, element->from, element->to, element->head,
                                  element->tail};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) print_variable(print, parts[i]);
        print_number(print, element->deleted);
    }
}

static void print_rule(Fingerprint *print, const Rule *rule) {
    print->numbers = (Table){0};
    print_variable(print, NULL);
    print_name(print, rule->name);
    print_name(print, rule->group);
    print_pattern(print, &rule->left, false);
    const Expr *clauses[] = {rule->weight, rule->share, rule->priority, rule->limit, rule->delay};
    for (size_t i = 0; i < sizeof clauses / sizeof *clauses; i++) print_expr(print, clauses[i]);
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges, &rule->new_nodes,
                                &rule->new_edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) print_fates(print, groups[i]);
    VEC_EACH (move, rule->replacements) {
        print_name(print, move->is_head ? "replacing head" : "replacing tail");
        print_variable(print, move->node);
    }
    print_number(print, rule->lets.count);
    VEC_EACH (let, rule->lets) {
        print_variable(print, let->local);
        print_expr(print, let->value);
    }
    print_number(print, rule->labels.count);
    VEC_EACH (label, rule->labels) {
        print_variable(print, label->element);
        print_variable(print, label->twin);
        print_expr(print, label->value);
    }
    print_number(print, rule->sets.count);
    VEC_EACH (set, rule->sets) {
        print_number(print, set->var->index);
        print_expr(print, set->value);
    }
}

static void print_blocks(Fingerprint *print, const Blocks *blocks) {
    print_number(print, blocks->count);
    VEC_EACH (item, *blocks) {
        const Block *block = *item;
        print_number(print, block->kind);
        if (block->kind != BLOCK_STAGE) {
            print_name(print, block->name);
            print_expr(print, block->expr);
            print_number(print, block->has_repair);
            print_blocks(print, &block->body);
            continue;
        }
        print_name(print, block->stage->name);
        print_number(print, block->stage->mode);
        print_expr(print, block->stage->when);
        print_expr(print, block->stage->limit);
        print_number(print, block->stage->rules.count);
        VEC_EACH (rule, block->stage->rules) print_rule(print, *rule);
    }
}

static void print_start(Fingerprint *print, const Grammar *grammar) {
    const Grid *grid = grammar->grid;
    print_number(print, grid != NULL);
    if (!grid) {
        print_rule(print, grammar->start);
        return;
    }
    const Local *locals[] = {grid->x, grid->y, grid->dir};
    const Expr *parts[] = {grid->width, grid->height, grid->node, grid->edge};
    for (size_t i = 0; i < sizeof locals / sizeof *locals; i++) print_variable(print, locals[i]);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) print_expr(print, parts[i]);
}

static void print_declarations(Fingerprint *print, const Grammar *grammar) {
    print_number(print, grammar->params.count);
    VEC_EACH (param, grammar->params) {
        print_name(print, (*param)->name);
        print_value(print, (*param)->initial);
        print_value(print, (*param)->ranged ? ggrt_number((*param)->low) : ggrt_none());
        print_value(print, (*param)->ranged ? ggrt_number((*param)->high) : ggrt_none());
    }
    print_number(print, grammar->vars.count);
    VEC_EACH (var, grammar->vars) {
        print_name(print, (*var)->name);
        print_expr(print, (*var)->initial);
    }
    print_number(print, grammar->measures.count);
    VEC_EACH (measure, grammar->measures) {
        print_name(print, measure->name);
        print_expr(print, measure->value);
    }
    print_expr(print, grammar->limit);
    print_number(print, grammar->simple);
    print_number(print, grammar->has_fallback);
    print_number(print, (uint32_t)grammar->fallback);
    print_number(print, (uint32_t)(grammar->fallback >> 32));
}

static void print_exprs(Fingerprint *print, Exprs exprs) {
    print_number(print, exprs.count);
    VEC_EACH (expr, exprs) print_expr(print, *expr);
}

static void print_symbol(Fingerprint *print, const Symbol *symbol) {
    print_name(print, symbol->name);
    print_number(print, symbol->is_bag);
    VEC_EACH (argument, symbol->arguments) print_variable(print, *argument);
    print_number(print, symbol->piles.count);
    VEC_EACH (pile, symbol->piles) {
        print_exprs(print, pile->wheres);
        print_expr(print, pile->weight);
        print_expr(print, pile->list);
        print_exprs(print, pile->wordings);
    }
}

static const char *digits_of(Fingerprint *print) {
    const Key *key = fingerprint_key(print);
    char *digits = arena_alloc(print->analysis->arena, 2 * sizeof key->hash + 1);
    for (size_t i = 0; i < sizeof key->hash; i++) snprintf(digits + 2 * i, 3, "%02x", key->hash[i]);
    return digits;
}

const char *grammar_digest(Analysis *analysis, const Grammar *grammar) {
    Fingerprint print = {.analysis = analysis};
    print_declarations(&print, grammar);
    print_start(&print, grammar);
    print_blocks(&print, &grammar->blocks);
    VEC_EACH (symbol, grammar->symbols) print_symbol(&print, *symbol);
    VEC_EACH (requirement, grammar->requirements) print_expr(&print, *requirement);
    VEC_EACH (step, grammar->map_steps) print_expr(&print, *step);
    return digits_of(&print);
}

const char *release_id(Analysis *analysis, const Grammar *grammar, const char *digest) {
    Fingerprint print = {.analysis = analysis};
    print_name(&print, digest);
    print_name(&print, GGC_VERSION);
    print_name(&print, RUNTIME_DIGEST);
    VEC_EACH (registry, grammar->registries) print_name(&print, *registry);
    return digits_of(&print);
}
