/* Fits the arguments of a call to those that are declared. */
#include "meaning/expander.h"

Signature signature_of(const Declaration *declaration) {
    const Form *form = declaration->form;
    return (Signature){form->parts.items, form->parts.count, form->parts.count, form->name.span};
}

static const size_t *misfit(const Scope *scope, Diagnostic *error, Signature signature) {
    if (signature.span.source) NOTE(scope, error, signature.span, "it is declared here");
    return NULL;
}

static const size_t *refuse_unknown_argument(const Scope *scope, const Term *call, Word name,
                                             Signature signature) {
    Diagnostic *error =
        refuse(scope, name.span, "`%s` has no argument `%s`", call->name.text, name.text);
    ggrt_suggestion suggestion = ggrt_suggest_for(name.text);
    const char *listed = NULL;
    for (size_t i = 0; error && i < signature.count; i++) {
        const char *formal = signature.formals[i].word.text;
        ggrt_suggest_consider(&suggestion, formal);
        /* One that is declared in a file is shown there. */
        if (!signature.span.source)
            listed = arena_format(scope->expander->arena, "%s%s`%s`", i ? listed : "",
                                  i ? ", " : "", formal);
    }
    add_suggestion(scope->expander->diagnostics, error, suggestion);
    if (listed && !suggestion.best) HELP(scope, error, "it takes %s", listed);
    return misfit(scope, error, signature);
}

static size_t find_formal(Signature signature, const char *name) {
    size_t index = 0;
    while (index < signature.count && strcmp(signature.formals[index].word.text, name) != 0)
        index++;
    return index;
}

const size_t *match_arguments(const Scope *scope, const Term *call, Signature signature) {
    Arena *arena = scope->expander->arena;
    const char *callee = call->name.text;
    size_t *formals = ARENA_ARRAY(arena, size_t, call->parts.count);
    bool *given = ARENA_ARRAY(arena, bool, signature.count);
    bool by_name = false;
    for (size_t i = 0; i < call->parts.count; i++) {
        Word name = call->parts.items[i].word;
        Span span = term_part(call, i)->span;
        if (!spend(scope, span, name.text ? signature.count / 16 : 0)) return NULL;
        if (by_name && !name.text) {
            refuse(scope, span, "arguments by position come before those by name");
            return NULL;
        }
        by_name = name.text != NULL;
        formals[i] = by_name ? find_formal(signature, name.text) : i;
        if (formals[i] == signature.count && by_name)
            return refuse_unknown_argument(scope, call, name, signature);
        if (formals[i] == signature.count)
            return misfit(scope,
                          refuse(scope, span, "too many arguments: `%s` takes %zu, and has %zu",
                                 callee, signature.count, call->parts.count),
                          signature);
        if (given[formals[i]]) {
            refuse(scope, name.span, "the argument `%s` is given twice", name.text);
            return NULL;
        }
        given[formals[i]] = true;
    }
    for (size_t i = 0; i < signature.required; i++)
        if (!given[i] && !signature.formals[i].value)
            return misfit(scope,
                          refuse(scope, call->span, "`%s` needs the argument `%s`", callee,
                                 signature.formals[i].word.text),
                          signature);
    return formals;
}

bool is_in_order(const size_t *formals, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (formals[i] < formals[i - 1]) return false;
    return true;
}

const Term **arguments_by_formal(const Scope *scope, const Term *call, Signature signature) {
    const size_t *formals = match_arguments(scope, call, signature);
    if (!formals) return NULL;
    const Term **arguments = ARENA_ARRAY(scope->expander->arena, const Term *, signature.count);
    for (size_t i = 0; i < call->parts.count; i++) arguments[formals[i]] = term_part(call, i);
    return arguments;
}

static Binding static_argument(const Scope *scope, const Term *term, const char *place) {
    const Declaration *query = term->kind == TERM_NAME ? named_query(scope, term) : NULL;
    if (query) return (Binding){.kind = BINDING_QUERY, .query = query};
    if (is_query(scope, term)) return closure_of(scope, term);
    Scope inner = fenced(scope, place, scope->allows & SEES_PARAMS);
    Expr *expr = lower(&inner, term);
    if (expr->summary.reads_params) return (Binding){.kind = BINDING_EXPR, .expr = expr};
    ggrt_value value = ggrt_none();
    bool known = evaluate(&inner, expr, &value);
    return (Binding){.kind = known ? BINDING_CONSTANT : BINDING_BROKEN, .value = value};
}

Binding *bind_argument(Scope *inner, Binding meant, Word name, const char *role) {
    if (meant.kind == BINDING_TERM) *inner = framed(inner);
    return add_binding(inner, meant, name, role);
}

bool bind_static_arguments(const Scope *scope, const Term *call, const Declaration *callee,
                           Scope *inner) {
    Signature signature = signature_of(callee);
    const Term **arguments = arguments_by_formal(scope, call, signature);
    const char *place = !(scope->allows & SEES_PARAMS)     ? scope->place
                        : callee->form->kind == FORM_QUERY ? "a query's argument"
                                                           : "a primitive's argument";
    for (size_t i = 0; arguments && i < signature.count; i++) {
        const Part *formal = &signature.formals[i];
        const Term *term = arguments[i] ? arguments[i] : formal->value;
        Binding meant = static_argument(arguments[i] ? scope : inner, term, place);
        meant.is_static = true;
        bind_argument(inner, meant, formal->word, "the argument");
    }
    return arguments != NULL;
}
