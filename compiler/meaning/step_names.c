/* Checks the constant names that a map's steps are given: shapes, methods and kinds of tile. */
#include "base/text.h"
#include "map/plan.h"
#include "meaning/expander.h"

typedef struct Choices {
    const char *what;
    Strings names;
    bool is_open; /* some are computed, so any name may be right */
} Choices;

typedef struct NameChecker {
    const Scope *scope;
    Choices shapes, methods, kinds;
    Table followed; /* locals, of which each may be used many times */
} NameChecker;

/* The call that a step ends in, under its pattern, `where` and `let`s. */
static const Expr *call_of(const Expr *step) {
    while (step->kind != EXPR_NATIVE && step->operands.count)
        step = step->operands.items[step->kind == EXPR_COLLECT ? 0 : 1];
    return step;
}

static bool is_never_true(const Expr *condition) {
    if (condition->kind == EXPR_AND)
        return is_never_true(condition->operands.items[0]) ||
               is_never_true(condition->operands.items[1]);
    return condition->kind == EXPR_CONSTANT && condition->value.kind != GGRT_TRUE;
}

/* By a `where`, as when a primitive tests whether it was given a name. */
static bool is_switched_off(const Expr *step) {
    if (step->kind == EXPR_COLLECT)
        VEC_EACH (where, step->pattern->wheres)
            if (is_never_true(*where)) return true;
    return step->kind == EXPR_CONDITIONAL &&
           (is_never_true(step->operands.items[0]) || is_switched_off(step->operands.items[1]));
}

static void check_name(NameChecker *checker, const Choices *choices, Span span, const char *name) {
    if (!name || choices->is_open) return;
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    VEC_EACH (known, choices->names) {
        if (same_text(*known, name)) return;
        ggrt_suggest_consider(&suggestion, *known);
    }
    const Scope *scope = checker->scope;
    Arena *arena = scope->expander->arena;
    Diagnostic *error = refuse(scope, span, "there is no %s `%s`", choices->what, name);
    if (suggestion.best)
        HELP(scope, error, "did you mean `%s`?", suggestion.best);
    else if (choices == &checker->kinds)
        HELP(scope, error, "the step `tile` declares one");
    else
        HELP(scope, error, "there are %s", join_strings(arena, choices->names, ", "));
}

/* Each constant that the expression may come to. */
static void check_results(NameChecker *checker, const Choices *choices, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT)
        check_name(checker, choices, expr->span, ggrt_text(expr->value, NULL));
    if (expr->kind == EXPR_LOCAL && expr->local->value &&
        table_add(checker->scope->expander->arena, &checker->followed, (const void *)&expr->local,
                  sizeof expr->local))
        check_results(checker, choices, expr->local->value);
    if (expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_LET)
        for (size_t i = 1; i < expr->operands.count; i++)
            check_results(checker, choices, expr->operands.items[i]);
}

/* A tile of `wfc` lays the kind of its own name, unless it has a `tile` or `rows`. */
static void check_wfc_tiles(NameChecker *checker, const Expr *tiles) {
    for (size_t i = 0; tiles->kind == EXPR_CONSTANT && ggrt_value_key(&tiles->value, i); i++) {
        const char *name = ggrt_value_key(&tiles->value, i);
        const ggrt_value *tile = ggrt_value_field(&tiles->value, name);
        const ggrt_value *kind = ggrt_value_field(tile, "tile");
        if (ggrt_value_field(tile, "rows")->kind == GGRT_NONE)
            check_name(checker, &checker->kinds, tiles->span,
                       kind->kind == GGRT_NONE ? name : ggrt_value_text(kind));
    }
}

static void check_call(NameChecker *checker, const Expr *call) {
    const Strings formals = argument_names(checker->scope->expander->arena, call->native);
    for (size_t i = 0; i < formals.count; i++) {
        const char *formal = formals.items[i];
        const Expr *given = call->operands.items[i];
        if (same_text(formal, "shape")) check_results(checker, &checker->shapes, given);
        if (same_text(formal, "method")) check_results(checker, &checker->methods, given);
        if (same_text(formal, "tiles")) check_wfc_tiles(checker, given);
        /* That of `cellular` is a share. */
        const bool is_share = same_text(formal, "fill") && i == 1;
        if (is_among(formal, "floor wall fill kind on") && !is_share)
            check_results(checker, &checker->kinds, given);
    }
    if (call->native->kind == NATIVE_MAP_CELLS)
        check_results(checker, &checker->kinds, call->operands.items[formals.count]);
}

static void add_choices(Arena *arena, Choices *choices, const ggrt_map_word *words, size_t count) {
    for (size_t i = 0; i < count; i++) VEC_PUSH(arena, choices->names, words[i]);
}

void check_step_names(const Scope *scope) {
    Arena *arena = scope->expander->arena;
    const Grammar *grammar = scope->expander->grammar;
    NameChecker checker = {
        scope, {.what = "shape"}, {.what = "method of layout"}, {.what = "kind of tile"}, {0}};
    add_choices(arena, &checker.shapes, ggrt_shape_names, GGRT_SHAPE_COUNT);
    add_choices(arena, &checker.methods, ggrt_method_names, GGRT_METHOD_COUNT);
    add_choices(arena, &checker.kinds, ggrt_tile_names, GGRT_BUILT_IN_TILES);
    VEC_EACH (step, grammar->map_steps) {
        if ((*step)->summary.broken) return;
        const Expr *call = call_of(*step);
        if (call->kind != EXPR_NATIVE || !same_text(call->native->spelling, "tile")) continue;
        const Expr *name = call->operands.items[0];
        if (name->kind == EXPR_CONSTANT && name->value.kind == GGRT_STRING)
            VEC_PUSH(arena, checker.kinds.names, ggrt_text(name->value, NULL));
        else
            checker.kinds.is_open = true;
    }
    VEC_EACH (step, grammar->map_steps)
        if (call_of(*step)->kind == EXPR_NATIVE && !is_switched_off(*step))
            check_call(&checker, call_of(*step));
}
