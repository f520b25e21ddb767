/* Stages, blocks, and the calls of primitives that yield them or their rules. */
#include "meaning/expander.h"

typedef struct Placement {
    Visitor visitor;
    Blocks *blocks; /* where stages and blocks go */
    Stage *stage;   /* where rules go; NULL outside any */
    const CallClauses *calls;
} Placement;

static void expand_inside(const Scope *scope, const Form *form, Forms body, Placement placement) {
    if (!descend(scope, form->span)) return;
    if (!expand_forms(scope, body, &placement.visitor)) scope->expander->incomplete = true;
    ascend(scope);
}

static Block *add_block(const Scope *scope, Blocks *blocks, BlockKind kind, Span span) {
    Block *block = ARENA_NEW(scope->expander->arena, Block);
    block->kind = kind;
    block->span = span;
    block->entry = library_entry(scope);
    VEC_PUSH(scope->expander->arena, *blocks, block);
    return block;
}

static Stage *add_stage(const Scope *scope, Blocks *blocks, const char *name, Span span) {
    Grammar *grammar = scope->expander->grammar;
    Stage *stage = ARENA_NEW(scope->expander->arena, Stage);
    *stage = (Stage){.name = name, .span = span, .index = grammar->stages.count};
    VEC_PUSH(scope->expander->arena, grammar->stages, stage);
    add_block(scope, blocks, BLOCK_STAGE, span)->stage = stage;
    return stage;
}

/* The first line of a form, as far as its name. */
static Span heading(const Form *form) {
    const Term *last = form->title ? form->title : form->term;
    return last ? span_join(form->span, last->span) : form->span;
}

static void refuse_loose(const Scope *scope, Span rule, Span block) {
    Diagnostic *error = refuse(scope, rule, "this rule is outside any stage");
    NOTE(scope, error, block,
         "a file with stages or blocks, like this one, has all its rules in stages");
}

static void place_rule(const Placement *placement, const Scope *scope, const Form *form) {
    Expander *expander = scope->expander;
    Blocks *top = &expander->grammar->blocks;
    if (++expander->rule_count > MAX_RULES) {
        halt(scope, form->span, "this passes the limit of 10^5 rules");
        return;
    }
    Stage *stage = placement->stage;
    if (!stage && !top->count) expander->loose = add_stage(scope, top, "main", form->span);
    if (!stage && !expander->loose) {
        refuse_loose(scope, form->span, expander->first_block);
        expander->loose = add_stage(scope, top, "main", form->span);
        expander->mixed = true;
    }
    if (!stage) stage = expander->loose;
    Rule *rule = lower_rule(scope, form, placement->calls);
    VEC_PUSH(expander->arena, stage->rules, rule);
}

static const char *stage_name(const Scope *scope, const Form *form) {
    Expander *expander = scope->expander;
    const char *name = constant_title(scope, form->title);
    if (!name) return "";
    if (strpbrk(name, "/#"))
        refuse(scope, form->title->span, "the name of the stage `%s` cannot hold `/` or `#`", name);
    void **slot = table_name_slot(expander->arena, &expander->stages_by_name, name);
    const Term *first = *slot;
    if (first)
        refuse_repeat(scope, form->title->span, first->span, "the stage", name);
    else
        *slot = form->title;
    return name;
}

static Expr *lower_at_start(const Scope *scope, const Term *term, const char *place) {
    Scope inner = placed(scope, place, SEES_RUN | MAY_DRAW);
    return lower(&inner, term);
}

static void place_stage(Placement inside, const Scope *scope, const Form *form) {
    Stage *stage = add_stage(scope, inside.blocks, stage_name(scope, form), form->span);
    VEC_EACH (each, form->clauses) {
        const Form *option = *each;
        if (option->kind == FORM_WHEN)
            stage->when = lower_at_start(scope, option->term, "a stage's `when`");
        else if (option->kind == FORM_LIMIT)
            stage->limit = lower_at_start(scope, option->term, "a stage's `limit`");
        else
            stage->mode = option->kind == FORM_EACH ? STAGE_EACH : STAGE_ORDERED;
    }
    inside.stage = stage;
    expand_inside(scope, form, form->body, inside);
}

static void place_block(Placement inside, const Scope *scope, const Form *form) {
    BlockKind kind = form->kind == FORM_GATE     ? BLOCK_GATE
                     : form->kind == FORM_REPEAT ? BLOCK_REPEAT
                                                 : BLOCK_ATTEMPT;
    Block *block = add_block(scope, inside.blocks, kind, form->span);
    Forms body = form->body;
    if (kind == BLOCK_GATE) {
        Scope gate = placed(scope, "a gate", SEES_RUN);
        block->name = constant_title(scope, form->title);
        block->expr = lower_condition(&gate, form->term);
        block->has_repair = form->clauses.count > 0;
        if (block->has_repair) body = form->clauses.items[0]->body;
    } else {
        block->expr = lower_at_start(scope, form->term, "the count of a block");
    }
    inside.blocks = &block->body;
    expand_inside(scope, form, body, inside);
}

static void place_call(Placement inside, const Scope *scope, const Form *form) {
    Scope inner;
    const Form *primitive = enter_primitive(scope, form->term, &inner);
    CallClauses clauses = {inside.calls, scope, form->clauses};
    if (form->clauses.count) inside.calls = &clauses;
    if (primitive)
        expand_inside(&inner, form, primitive->body, inside);
    else
        scope->expander->incomplete = true;
}

static void check_block(const Placement *placement, const Scope *scope, const Form *form) {
    Expander *expander = scope->expander;
    if (!expander->first_block.source) expander->first_block = heading(form);
    if (placement->stage) {
        Diagnostic *error = refuse(scope, heading(form), "the stage `%s` can hold only rules",
                                   placement->stage->name);
        HELP(scope, error, "stages, gates, `repeat` and `attempt` stand outside stages");
    } else if (placement->calls) {
        const CallClauses *call = placement->calls;
        Diagnostic *error = refuse(call->scope, span_of_forms(call->clauses),
                                   "this call yields stages or blocks, so it takes no clauses");
        NOTE(scope, error, heading(form), "it yields this one");
    } else if (expander->loose && !expander->mixed) {
        Scope top = {.expander = expander};
        refuse_loose(&top, expander->loose->span, heading(form));
        expander->mixed = true;
    }
}

static void place(Visitor *visitor, const Scope *scope, const Form *form) {
    Placement inside = *(Placement *)visitor;
    if (form->kind == FORM_RULE) {
        place_rule(&inside, scope, form);
    } else if (form->kind == FORM_CALL) {
        place_call(inside, scope, form);
    } else if (form->kind == FORM_REQUIRE) {
        add_requirement(scope, form);
    } else if (form->kind == FORM_MEASURE && scope->call) {
        add_measure(scope, form);
    } else if (!is_declaration(form)) {
        check_block(&inside, scope, form);
        inside.calls = NULL;
        (form->kind == FORM_STAGE ? place_stage : place_block)(inside, scope, form);
    }
}

static void count_in(Expander *expander, Rule *rule, const char *name) {
    Tally *tally = name ? table_find_name(&expander->tallies_by_name, name) : NULL;
    if (!tally || (rule->counts_in.count && rule->counts_in.items[0] == &tally->firings)) return;
    tally->counted = true;
    VEC_PUSH(expander->arena, rule->counts_in, &tally->firings);
}

static void refuse_uncounted(const Scope *scope, const Tally *tally) {
    Expander *expander = scope->expander;
    const char *name = tally->firings.name;
    Diagnostic *error = refuse(scope, tally->first_use, "no rule or group is named `%s`", name);
    if (!error) return;
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    VEC_EACH (stage, expander->grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            if ((*rule)->name) ggrt_suggest_consider(&suggestion, (*rule)->name);
            if ((*rule)->group) ggrt_suggest_consider(&suggestion, (*rule)->group);
        }
    }
    add_suggestion(expander->diagnostics, error, suggestion);
}

static void link_firings(const Scope *scope) {
    Expander *expander = scope->expander;
    VEC_EACH (stage, expander->grammar->stages) {
        VEC_EACH (rule, (*stage)->rules) {
            count_in(expander, *rule, (*rule)->name);
            count_in(expander, *rule, (*rule)->group);
        }
    }
    VEC_EACH (tally, expander->tallies) {
        VEC_PUSH(expander->arena, expander->grammar->firings, &(*tally)->firings);
        if (!(*tally)->counted && !expander->incomplete) refuse_uncounted(scope, *tally);
    }
}

void expand_stages(const Scope *scope) {
    Placement top = {.visitor.visit = place, .blocks = &scope->expander->grammar->blocks};
    if (!expand_forms(scope, scope->module->tree.forms, &top.visitor))
        scope->expander->incomplete = true;
    link_firings(scope);
}
