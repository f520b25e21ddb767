/* The `map` block: its steps, as expressions that are evaluated for their effects. */
#include "meaning/patterns.h"

static const Native *step_called(const Scope *scope, const Term *call) {
    const Native *native = find_native(call->name.text);
    const Declaration *own = find_declaration(scope, call->name);
    return is_map_step(native) && !(own && own->form->kind == FORM_PRIMITIVE) ? native : NULL;
}

/* Gives the `let`s of a step their names in `inner`. */
static Lets lower_lets(const Scope *inner, Forms clauses) {
    Lets lets = {0};
    VEC_EACH (each, clauses) {
        const Form *clause = *each;
        if (clause->kind != FORM_LET && clause->kind != FORM_WHERE)
            refuse(inner, clause->span, "a step of a `map` takes only `where` and `let`");
        if (clause->kind != FORM_LET) continue;
        Expr *value = lower(inner, clause->term);
        check_new_name(inner, clause->name, "a `let`");
        const Let let = {bind_local(inner, clause->name, "the variable"), value};
        let.local->value = value;
        VEC_PUSH(inner->expander->arena, lets, let);
    }
    return lets;
}

static Expr *lower_action(const Scope *scope, const Term *call, Forms clauses) {
    const Native *native = step_called(scope, call);
    if (!native) {
        refuse(scope, call->name.span, "`%s` is no step of a `map`", call->name.text);
        return broken_expr(scope, call->span);
    }
    const Scope inner = framed(scope);
    const Lets lets = lower_lets(&inner, clauses);
    return under_lets(scope, call->span, lets, lower_native(&inner, call, native));
}

/* `PATTERN => step` is `collect(step for PATTERN)`, where the step gives `none`. */
static Expr *lower_step_rule(const Scope *scope, const Form *form) {
    Scope inner = framed(scope);
    Expr *expr = begin_search(&inner, EXPR_COLLECT, form->span, form->body);
    if (expr->summary.broken) return expr;
    VEC_EACH (clause, form->clauses)
        if ((*clause)->kind == FORM_WHERE) add_search_condition(&inner, expr, (*clause)->term);
    const Form *action = form->right.count == 1 ? form->right.items[0] : NULL;
    if (!action || action->kind != FORM_APPLY || action->name.text) {
        HELP(scope, refuse(scope, form->span, "in a `map`, the right side is one step"),
             "for example `(r: #boss) => room(r, size: [9, 7]);`");
        return broken_expr(scope, form->span);
    }
    add_operand(scope, expr, lower_action(&inner, action->term, form->clauses));
    return finish(scope, expr);
}

/* A `where` on a step with no pattern decides whether it is done. */
static Expr *lower_step_call(const Scope *scope, const Form *form) {
    Expr *step = lower_action(scope, form->term, form->clauses);
    for (size_t i = form->clauses.count; i--;) {
        if (form->clauses.items[i]->kind != FORM_WHERE) continue;
        Expr *choice = new_expr(scope, EXPR_CONDITIONAL, form->span);
        add_operand(scope, choice, lower_where(scope, form->clauses.items[i]->term));
        add_operand(scope, choice, step);
        add_operand(scope, choice, constant_expr(scope, form->span, ggrt_none()));
        step = finish(scope, choice);
    }
    return step;
}

static void place_steps_of(Visitor *visitor, const Scope *scope, const Form *form) {
    Scope inner;
    const Form *primitive = enter_primitive(scope, form->term, &inner);
    if (form->clauses.count)
        refuse(scope, span_of_forms(form->clauses), "in a `map`, a primitive takes no clauses");
    if (!primitive || !descend(scope, form->span)) return;
    expand_forms(&inner, primitive->body, visitor);
    ascend(scope);
}

static void place_step(Visitor *visitor, const Scope *scope, const Form *form) {
    Expr *step = NULL;
    if (form->kind == FORM_RULE)
        step = lower_step_rule(scope, form);
    else if (form->kind == FORM_CALL && step_called(scope, form->term))
        step = lower_step_call(scope, form);
    else if (form->kind == FORM_CALL)
        place_steps_of(visitor, scope, form);
    else if (form->kind == FORM_REQUIRE)
        add_requirement(scope, form);
    else if (!is_declaration(form))
        refuse(scope, form->span, "a `map` holds only steps");
    if (step) VEC_PUSH(scope->expander->arena, scope->expander->grammar->map_steps, step);
}

void expand_map(const Scope *scope, const Form *form) {
    const Scope inner = placed(scope, "a `map`", SEES_RUN | MAY_DRAW);
    scope->expander->grammar->has_map = true;
    scope->expander->grammar->map_span = form->span;
    expand_forms(&inner, form->body, &(Visitor){.visit = place_step});
    check_step_names(&inner);
}
