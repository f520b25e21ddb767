/* From terms to queries. */
#include "ggrt/operations.h"
#include "meaning/expander.h"

/* A larger constant is matched as a value, and not by code of its own. */
enum { MOST_SPELLED_OUT = 2048 };

/* Where the named groups of one element's query are bound. */
typedef struct Capture {
    const Scope *scope; /* of the pattern */
    Element *element;   /* NULL if groups bind nothing */
    size_t phase;
    size_t negations;
    VEC(Binding *) taken;
} Capture;

static Query *query_of(const Scope *scope, const Term *term, Capture *capture);

static Query *new_query(const Scope *scope, QueryKind kind, Span span) {
    Query *query = ARENA_NEW(scope->expander->arena, Query);
    query->kind = kind;
    query->span = span;
    query->summary.size = 1;
    return query;
}

static Query *broken_query(const Scope *scope, Span span) {
    Query *query = new_query(scope, QUERY_SOME, span);
    query->summary.broken = true;
    return query;
}

static Query *add_part(const Scope *scope, Query *query, Query *part) {
    VEC_PUSH(scope->expander->arena, query->parts, part);
    summarize(&query->summary, part->summary);
    if (query->summary.depth > MAX_NESTING) halt(scope, query->span, NESTING_MESSAGE);
    return query;
}

static Query *joined(const Scope *scope, QueryKind kind, Query *left, Query *right, Span span) {
    return add_part(scope, add_part(scope, new_query(scope, kind, span), left), right);
}

static Query *spell_out(const Scope *scope, Span span, ggrt_value value) {
    spend(scope, span, 1);
    if (value.kind < GGRT_LIST) {
        Query *query = new_query(scope, QUERY_EQUAL, span);
        query->value = value;
        return query;
    }
    const ggrt_object *object = value.as.object;
    bool is_list = value.kind == GGRT_LIST;
    Query *query = new_query(scope, is_list ? QUERY_LIST : QUERY_RECORD, span);
    for (uint32_t i = 0; i < object->length; i++) {
        if (!is_list) VEC_PUSH(scope->expander->arena, query->keys, ggrt_fields(object)[i].key);
        ggrt_value member = is_list ? ggrt_items(object)[i] : ggrt_fields(object)[i].value;
        add_part(scope, query, spell_out(scope, span, member));
    }
    return query;
}

static Query *with_expr(const Scope *scope, QueryKind kind, Span span, Expr *expr) {
    Query *query = new_query(scope, kind, span);
    query->expr = expr;
    summarize(&query->summary, expr->summary);
    return query;
}

static Query *like(const Scope *scope, Span span, Expr *expr) {
    if (expr->kind == EXPR_CONSTANT && !expr->summary.broken &&
        (expr->value.kind < GGRT_LIST || expr->value.as.object->written <= MOST_SPELLED_OUT))
        return spell_out(scope, span, expr->value);
    return with_expr(scope, QUERY_LIKE, span, expr);
}

static Local *capture_group(const Scope *scope, Word name, Capture *capture) {
    const Scope *pattern = capture->scope;
    Binding *binding = find_in_frame(pattern, name, BINDING_GROUP);
    if (!binding) {
        BindingKind kind =
            check_new_name(pattern, name, "a named group") ? BINDING_GROUP : BINDING_BROKEN;
        binding = add_binding(pattern, (Binding){.kind = kind, .phase = capture->phase}, name,
                              "the named group");
    } else if (binding->taken) {
        Diagnostic *error = refuse(scope, name.span, "the named group `%s` comes twice", name.text);
        HELP(scope, error, "groups share a name only on the two sides of a query's `|`");
    }
    binding->taken = true;
    VEC_PUSH(scope->expander->arena, capture->taken, binding);
    if (capture->negations) return NULL;
    if (!binding->local) {
        binding->local = ARENA_NEW(scope->expander->arena, Local);
        *binding->local = (Local){.name = name.text, .captured_from = capture->element};
    }
    return binding->local;
}

static Query *regex_query(const Scope *scope, const Term *term, Capture *capture) {
    if (!term->regex) return broken_query(scope, term->span);
    Query *query = new_query(scope, QUERY_REGEX, term->span);
    query->regex = term->regex;
    VEC_EACH (group, term->regex->groups) {
        Word name =
            implied_word(scope, group->name, regex_span(term, group->offset, strlen(group->name)));
        bool binds = spend(scope, name.span, 1) && capture->element;
        Local *local = binds ? capture_group(scope, name, capture) : NULL;
        VEC_PUSH(scope->expander->arena, query->captures, local);
    }
    return query;
}

static void mark_taken(Capture *capture, size_t first, bool taken) {
    for (size_t i = first; i < capture->taken.count; i++) capture->taken.items[i]->taken = taken;
}

static Query *chain_query(const Scope *scope, QueryKind kind, const Part *parts, size_t count,
                          Capture *capture) {
    if (count == 1) return query_of(scope, parts->value, capture);
    size_t split = split_chain(count), first_taken = capture->taken.count;
    Query *left = chain_query(scope, kind, parts, split, capture);
    if (kind == QUERY_OR) mark_taken(capture, first_taken, false);
    Query *right = chain_query(scope, kind, parts + split, count - split, capture);
    mark_taken(capture, first_taken, true);
    return joined(scope, kind, left, right,
                  span_join(parts[0].value->span, parts[count - 1].value->span));
}

/* A key that is listed twice must match both ways, and comes once in the result. */
static Query *record_query(const Scope *scope, const Term *term, Capture *capture) {
    Arena *arena = scope->expander->arena;
    Query *query = new_query(scope, QUERY_RECORD, term->span);
    VEC_EACH (field, term->parts) {
        if (!field->key)
            HELP(scope, refuse(scope, field->value->span, "a query cannot spread a record"),
                 "join two queries with `&`");
        ggrt_value name;
        if (!field->key || !constant_value(scope, field->key, "a query's key", &name) ||
            !spend(scope, field->key->span, query->keys.count / 64))
            return broken_query(scope, term->span);
        const ggrt_object *key = name.as.object;
        Query *part = query_of(scope, field->value, capture);
        size_t i = 0;
        while (i < query->keys.count && !ggrt_same_string(query->keys.items[i], key)) i++;
        if (i == query->keys.count) {
            VEC_PUSH(arena, query->keys, key);
            add_part(scope, query, part);
        } else {
            query->parts.items[i] =
                joined(scope, QUERY_AND, query->parts.items[i], part, part->span);
            summarize(&query->summary,
                      (Summary){query->parts.items[i]->summary.depth, part->summary.size,
                                part->summary.reads_params, part->summary.broken});
        }
    }
    return query;
}

static Query *test_query(const Scope *scope, const Term *call) {
    static const Part formals[] = {FORMAL("condition")};
    const Term **arguments = arguments_by_formal(scope, call, (Signature){formals, 1, 1, NOWHERE});
    if (!arguments) return broken_query(scope, call->span);
    Scope inner = framed(scope);
    Local *it = bind_local(&inner, implied_word(scope, "it", call->name.span), "the value");
    Query *query = with_expr(scope, QUERY_TEST, call->span, lower_condition(&inner, arguments[0]));
    query->it = it;
    return query;
}

const Declaration *named_query(const Scope *scope, const Term *term) {
    if (term->kind != TERM_NAME && term->kind != TERM_CALL) return NULL;
    Scope owner = *scope;
    Word name = term->name;
    follow_arguments(&owner, &name);
    Meaning meaning = peek(&owner, name);
    if (meaning.binding && meaning.binding->kind == BINDING_QUERY) return meaning.binding->query;
    if (meaning.binding && term->kind == TERM_NAME) return NULL;
    const Declaration *declaration = find_declaration(&owner, name);
    return declaration && declaration->form->kind == FORM_QUERY ? declaration : NULL;
}

/* The argument that a name stands for, if it is read where it is used. */
static const Closure *closure_named(const Scope *scope, const Term *term) {
    const Binding *binding = term->kind == TERM_NAME ? peek(scope, term->name).binding : NULL;
    return binding && binding->kind == BINDING_TERM ? binding->closure : NULL;
}

/* Whether the term is sure to be no condition, so that `!` before it must be a query's. */
static bool is_label(const Scope *scope, const Term *term) {
    const Closure *closure = closure_named(scope, term);
    if (closure) {
        const Scope caller = moved(scope, closure->origin);
        return is_label(&caller, closure->term);
    }
    const Meaning meaning = term->kind == TERM_NAME ? peek(scope, term->name) : (Meaning){0};
    const Binding *binding = meaning.binding;
    const Expr *expr = binding && binding->kind == BINDING_EXPR ? binding->expr : NULL;
    if (expr &&
        (expr->kind == EXPR_RECORD || expr->kind == EXPR_LIST || expr->kind == EXPR_TEMPLATE))
        return true;
    const Param *param = expr && expr->kind == EXPR_PARAM ? expr->param : NULL;
    ggrt_value value = binding && binding->kind == BINDING_CONSTANT ? binding->value : term->value;
    if (meaning.declaration) {
        value = meaning.declaration->value;
        param = meaning.declaration->param;
    }
    if (param) value = param->initial; /* which fixes its type */
    return term->kind == TERM_RECORD || term->kind == TERM_LIST || term->kind == TERM_TEMPLATE ||
           (value.kind != GGRT_NONE && value.kind != GGRT_TRUE && value.kind != GGRT_FALSE);
}

static bool holds_query(const Scope *scope, const Term *term) {
    const Closure *closure = closure_named(scope, term);
    if (closure) {
        const Scope caller = moved(scope, closure->origin);
        return is_query(&caller, closure->term);
    }
    switch (term->kind) {
    case TERM_ANY:
    case TERM_REGEX:
    case TERM_FIND:
    case TERM_EXACT: return true;
    case TERM_CHAIN: return term->parts.items[1].op <= OP_BOTH;
    case TERM_CALL:
    case TERM_NAME:
        return named_query(scope, term) ||
               (term->kind == TERM_CALL && !strcmp(term->name.text, "test") &&
                !find_declaration(scope, term->name));
    case TERM_NOT:
        return is_label(scope, term_part(term, 0)) || is_query(scope, term_part(term, 0));
    case TERM_CONDITIONAL:
        return is_query(scope, term_part(term, 1)) || is_query(scope, term_part(term, 2));
    case TERM_LIST:
    case TERM_RECORD:
        VEC_EACH (part, term->parts)
            if (is_query(scope, part->value)) return true;
        return false;
    default: return false;
    }
}

bool is_query(const Scope *scope, const Term *term) {
    if (!descend(scope, term->span)) return false;
    const bool found = holds_query(scope, term);
    ascend(scope);
    return found;
}

static Query *write_out(const Scope *scope, const Term *site, const Declaration *named,
                        Capture *capture) {
    Call call;
    Scope inner = called(scope, named, site, &call);
    if (named->broken || !bind_static_arguments(scope, site, named, &inner))
        return broken_query(scope, site->span);
    Query *query = query_of(&inner, named->form->term, capture);
    if (!named->form->parts.count) query->name = named->form->name.text;
    return query;
}

/* Any other expression matches as its value would. But `||` and `&&` are nearly always a slip for
 * `|` and `&`, so they need parentheses. */
static Query *expression_query(const Scope *scope, const Term *term) {
    const Part *second = term->kind == TERM_CHAIN ? &term->parts.items[1] : NULL;
    if (second && (second->op == OP_OR || second->op == OP_AND) && !term->parenthesized) {
        HELP(scope,
             refuse(scope, second->word.span, "`%s` belongs in an expression, not in a query",
                    operator_spelling(second->op)),
             "did you mean `%.1s`?", operator_spelling(second->op));
        return broken_query(scope, term->span);
    }
    Expr *expr = lower(scope, term);
    ggrt_value value;
    if (expr->kind == EXPR_CONSTANT || expr->summary.reads_params)
        return like(scope, term->span, expr);
    return evaluate(scope, expr, &value)
               ? like(scope, term->span, constant_expr(scope, term->span, value))
               : broken_query(scope, term->span);
}

static Query *reference_query(const Scope *scope, const Term *term, Capture *capture) {
    if (term->kind == TERM_CALL && !strcmp(term->name.text, "test")) return test_query(scope, term);
    const Closure *closure = closure_named(scope, term);
    if (closure) {
        const Scope caller = moved(scope, closure->origin);
        return query_of(&caller, closure->term, capture);
    }
    const Declaration *named = named_query(scope, term);
    if (named) return write_out(scope, term, named, capture);
    if (term->kind == TERM_NAME || find_declaration(scope, term->name) ||
        is_builtin_function(term->name.text))
        return expression_query(scope, term);
    refuse_unknown(scope, term->name, "query");
    return broken_query(scope, term->span);
}

static Query *chosen_query(const Scope *scope, const Term *term, Capture *capture) {
    bool first;
    if (!constant_condition(scope, term_part(term, 0), "a choice between queries", &first))
        return broken_query(scope, term->span);
    return query_of(scope, term_part(term, first ? 1 : 2), capture);
}

static bool spreads(const Term *record) {
    VEC_EACH (field, record->parts)
        if (!field->key) return true;
    return false;
}

static Query *query_by_kind(const Scope *scope, const Term *term, Capture *capture) {
    const Part *parts = term->parts.items;
    Query *query = NULL;
    switch (term->kind) {
    case TERM_ANY: return new_query(scope, QUERY_SOME, term->span);
    case TERM_LITERAL: return spell_out(scope, term->span, term->value);
    case TERM_CONDITIONAL:
        if (!is_query(scope, term)) break;
        return chosen_query(scope, term, capture);
    case TERM_TEMPLATE: return like(scope, term->span, lower(scope, term));
    case TERM_NAME:
    case TERM_CALL: return reference_query(scope, term, capture);
    case TERM_REGEX: return regex_query(scope, term, capture);
    case TERM_RECORD:
        if (spreads(term) && !is_query(scope, term)) break;
        return record_query(scope, term, capture);
    case TERM_EXACT:
        query = record_query(scope, parts->value, capture);
        query->exact = true;
        return query;
    case TERM_LIST:
    case TERM_FIND:
        query = new_query(scope, term->kind == TERM_LIST ? QUERY_LIST : QUERY_FIND, term->span);
        VEC_EACH (part, term->parts) add_part(scope, query, query_of(scope, part->value, capture));
        return query;
    case TERM_NOT:
        capture->negations++;
        query = query_of(scope, parts->value, capture);
        capture->negations--;
        return add_part(scope, new_query(scope, QUERY_NOT, term->span), query);
    case TERM_CHAIN:
        if (parts[1].op != OP_EITHER && parts[1].op != OP_BOTH) break;
        return chain_query(scope, parts[1].op == OP_BOTH ? QUERY_AND : QUERY_OR, parts,
                           term->parts.count, capture);
    default: break;
    }
    return expression_query(scope, term);
}

static Query *query_of(const Scope *scope, const Term *term, Capture *capture) {
    if (!descend(scope, term->span)) return broken_query(scope, term->span);
    Query *query = query_by_kind(scope, term, capture);
    ascend(scope);
    return query;
}

Query *lower_query(const Scope *scope, const Term *term, Element *element, size_t phase) {
    unsigned allows = scope->allows & SEES_PARAMS;
    Scope inner = fenced(scope, allows ? "a query" : scope->place, allows);
    Capture capture = {.scope = scope, .element = element, .phase = phase};
    return query_of(&inner, term, &capture);
}

void quieten(Query *query) {
    query->is_quiet = query->kind == QUERY_LIKE && query->expr->kind != EXPR_CONSTANT &&
                      query->expr->kind != EXPR_PARAM;
    VEC_EACH (part, query->parts) quieten(*part);
}

Query *lower_query_or_value(const Scope *scope, const Term *term) {
    if (is_query(scope, term)) return lower_query(scope, term, NULL, PHASE_ALWAYS);
    return like(scope, term->span, lower(scope, term));
}
