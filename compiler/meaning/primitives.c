/* Calls of primitives, and the declarations that a primitive may make. */
#include "meaning/expander.h"

/* "lock.keys" for the first call's, "lock#2.keys" for the second's. */
static const char *private_name(const Scope *scope, const char *name) {
    const Call *call = scope->call;
    Arena *arena = scope->expander->arena;
    if (!call) return name;
    const char *primitive = call->site->name.text;
    return call->number == 1 ? arena_format(arena, "%s.%s", primitive, name)
                             : arena_format(arena, "%s#%zu.%s", primitive, call->number, name);
}

const char *private_group(const Scope *scope) {
    return private_name(scope, "_");
}

Var *add_var(const Scope *scope, const Form *form) {
    Grammar *grammar = scope->expander->grammar;
    Var *var = ARENA_NEW(scope->expander->arena, Var);
    *var = (Var){private_name(scope, form->name.text), form->span, grammar->vars.count, NULL};
    VEC_PUSH(scope->expander->arena, grammar->vars, var);
    scope->expander->lasting++;
    return var;
}

void settle_var(const Scope *scope, const Form *form, Var *var) {
    Scope inner = placed(scope, "a var", SEES_RUN | MAY_DRAW);
    inner.var = var;
    var->initial = lower(&inner, form->term);
}

void add_measure(const Scope *scope, const Form *form) {
    Expander *expander = scope->expander;
    void **slot = table_name_slot(expander->arena, &expander->measures_by_name, form->name.text);
    const Form *first = *slot;
    if (first)
        refuse_repeat(scope, form->span, first->span, "the measure", form->name.text);
    else
        *slot = (void *)form;
    const Scope inner = placed(scope, "a measure", SEES_RUN);
    const Measure measure = {form->name.text, form->span, lower(&inner, form->term)};
    VEC_PUSH(expander->arena, expander->grammar->measures, measure);
}

void add_requirement(const Scope *scope, const Form *form) {
    const Scope inner = placed(scope, "a `require`", SEES_PARAMS);
    Expr *refusal = new_expr(scope, EXPR_BUILTIN, form->span);
    refusal->builtin = BUILTIN_REFUSE;
    Expr *expr = new_expr(scope, EXPR_CONDITIONAL, form->span);
    add_operand(scope, expr, lower_condition(&inner, form->term));
    add_operand(scope, refusal, lower(&inner, form->title));
    add_operand(scope, expr, constant_expr(scope, form->span, ggrt_bool(true)));
    add_operand(scope, expr, refusal);
    const Expr *condition = expr->operands.items[0];
    ggrt_value ignored;
    if (!expr->summary.reads_params)
        evaluate(scope, expr, &ignored);
    else if (condition->kind != EXPR_CONSTANT || condition->value.kind != GGRT_TRUE)
        VEC_PUSH(scope->expander->arena, scope->expander->grammar->requirements, expr);
}

Declaration *find_primitive(const Scope *scope, Word name) {
    Declaration *callee = find_declaration(scope, name);
    if (callee && callee->form->kind == FORM_PRIMITIVE) return callee->broken ? NULL : callee;
    if (callee)
        refuse_meaning(scope, name, (Meaning){NULL, callee}, "is not a primitive");
    else if (is_map_step(find_native(name.text)))
        refuse(scope, name.span, "`%s` is a step of a map, so it belongs in `map { ... }`",
               name.text);
    else
        refuse_unknown(scope, name, "primitive");
    return NULL;
}

static void declare_vars(const Scope *inner, Forms body) {
    VEC_EACH (each, body) {
        const Form *form = *each;
        if (form->kind != FORM_VAR) continue;
        Var *var = add_var(inner, form);
        add_binding(inner, (Binding){.kind = BINDING_VAR, .is_static = true, .var = var},
                    form->name, "the var");
        settle_var(inner, form, var);
    }
}

const Form *enter_primitive(const Scope *scope, const Term *site, Scope *inner) {
    Expander *expander = scope->expander;
    Declaration *callee = find_primitive(scope, site->name);
    if (!callee) return NULL;
    if (callee->form->right.count) {
        refuse_meaning(scope, site->name, (Meaning){NULL, callee},
                       "yields pattern items, so it stands in a pattern");
        return NULL;
    }
    void **count = table_name_slot(expander->arena, &expander->calls_by_name, site->name.text);
    if (!*count) *count = ARENA_NEW(expander->arena, size_t);
    Call *call = ARENA_NEW(expander->arena, Call);
    *inner = called(scope, callee, site, call);
    call->number = ++*(size_t *)*count;
    if (!bind_static_arguments(scope, site, callee, inner)) return NULL;
    declare_vars(inner, callee->form->body);
    return callee->form;
}
