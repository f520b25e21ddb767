/* Calls in expressions: of defs, of externs and of built-in functions. */
#include <ctype.h>

#include "base/text.h"
#include "meaning/expander.h"

static void refuse_draw(const Scope *scope, Word name) {
    Diagnostic *error = refuse(scope, name.span, "%s may not draw, so it cannot call `%s`",
                               scope->place, name.text);
    if (scope->allows & SEES_GRAPH && !strcmp(scope->place, "a `where`"))
        HELP(scope, error,
             "draw into a field first, as in `(a += {lucky: rand() < 0.3})`, and test that");
}

bool check_allowed(const Scope *scope, Word name, unsigned need) {
    if (scope->allows & need) return true;
    if (need == MAY_DRAW)
        refuse_draw(scope, name);
    else if (need == SEES_GRAPH)
        refuse(scope, name.span, "%s cannot see the graph or the run, so it cannot call `%s`",
               scope->place, name.text);
    else
        HELP(scope, refuse(scope, name.span, "%s cannot see `iter`", scope->place),
             "`iter` is known in a rule, except in its `limit` and `delay`");
    return false;
}

Expr *under_lets(const Scope *scope, Span span, Lets lets, Expr *body) {
    while (lets.count) {
        const Let *let = &lets.items[--lets.count];
        Expr *expr = new_expr(scope, EXPR_LET, span);
        expr->local = let->local;
        add_operand(scope, expr, let->value);
        add_operand(scope, expr, body);
        body = finish(scope, expr);
    }
    return body;
}

static Local *add_let(const Scope *scope, Lets *lets, Word name, Expr *value) {
    Local *local = ARENA_NEW(scope->expander->arena, Local);
    *local = (Local){.name = name.text, .value = value};
    VEC_PUSH(scope->expander->arena, *lets, (Let){local, value});
    return local;
}

Expr *hoisted(const Scope *scope, Lets *lets, Word name, Expr *value) {
    if (value->kind == EXPR_CONSTANT) return value;
    return local_expr(scope, value->span, add_let(scope, lets, name, value));
}

Binding value_argument(const Scope *scope, const Term *term, Word formal, Lets *lets) {
    if (is_query(scope, term)) return closure_of(scope, term);
    if (is_bare_name(term)) {
        const Binding *binding = resolve(scope, term->name).binding;
        if (binding && binding->kind == BINDING_ELEMENT)
            return (Binding){.kind = BINDING_ELEMENT, .element = binding->element};
    }
    Expr *value = lower(scope, term);
    if (value->summary.broken) return (Binding){.kind = BINDING_BROKEN};
    if (value->kind == EXPR_CONSTANT)
        return (Binding){.kind = BINDING_CONSTANT, .value = value->value};
    return (Binding){.kind = BINDING_LOCAL,
                     .local = value->kind == EXPR_LOCAL ? value->local
                                                        : add_let(scope, lets, formal, value)};
}

static Expr *lower_def(const Scope *scope, const Term *site, const Declaration *def) {
    Arena *arena = scope->expander->arena;
    const size_t *places = match_arguments(scope, site, signature_of(def));
    if (!places) return NULL;
    const Parts formals = def->form->parts;
    Binding *given = ARENA_ARRAY(arena, Binding, formals.count);
    Lets lets = {0};
    for (size_t i = 0; i < site->parts.count; i++) {
        const Word formal = formals.items[places[i]].word;
        given[places[i]] = value_argument(scope, term_part(site, i), formal, &lets);
        given[places[i]].name = formal;
    }
    Call call;
    Scope inner = called(scope, def, site, &call);
    for (size_t i = 0; i < formals.count; i++) {
        const Part *formal = &formals.items[i];
        if (!given[i].name.text)
            given[i] = value_argument(&inner, formal->value, formal->word, &lets);
        bind_argument(&inner, given[i], formal->word, "the def's argument");
    }
    return under_lets(scope, site->span, lets, lower(&inner, def->form->term));
}

static Expr *lower_extern(const Scope *scope, const Term *call, Declaration *callee) {
    if (!callee->host) {
        refuse_meaning(scope, call->name, (Meaning){NULL, callee}, IGNORED_MESSAGE);
        return NULL;
    }
    const size_t *formals = match_arguments(scope, call, signature_of(callee));
    size_t count = call->parts.count;
    if (!check_allowed(scope, call->name, MAY_DRAW) || !formals ||
        count < callee->form->parts.count)
        return NULL;
    const bool in_order = is_in_order(formals, count);
    Expr **operands = ARENA_ARRAY(scope->expander->arena, Expr *, count);
    Lets lets = {0};
    for (size_t i = 0; i < count; i++) {
        Expr *value = lower(scope, term_part(call, i));
        Word formal = callee->form->parts.items[formals[i]].word;
        operands[formals[i]] = in_order ? value : hoisted(scope, &lets, formal, value);
    }
    Expr *expr = new_expr(scope, EXPR_EXTERN, call->span);
    expr->host = callee->host;
    for (size_t i = 0; i < count; i++) add_operand(scope, expr, operands[i]);
    return under_lets(scope, call->span, lets, finish(scope, expr));
}

Element *lower_element(const Scope *scope, const Term *term, unsigned accepts) {
    const char *wanted = accepts & ACCEPTS_EDGE ? "is not a node or an edge" : "is not a node";
    if (term->kind != TERM_NAME) {
        refuse(scope, term->span, "this %s: an element's name is needed", wanted);
        return NULL;
    }
    Meaning meaning = resolve(scope, term->name);
    bool is_element = meaning.binding && meaning.binding->kind == BINDING_ELEMENT;
    Element *element = is_element ? meaning.binding->element : NULL;
    if (!element || (element->is_edge && !(accepts & ACCEPTS_EDGE))) {
        Diagnostic *error = refuse_meaning(scope, term->name, meaning, wanted);
        if (!element && meaning.binding && scope->call)
            HELP(scope, error, "only an element that is passed bare to a def is an element there");
        return NULL;
    }
    if (element->is_new && !(accepts & ACCEPTS_NEW)) {
        refuse_meaning(scope, term->name, meaning, "is not in the graph yet");
        return NULL;
    }
    return element->outer ? element->outer : element;
}

static void add_element(const Scope *scope, Expr *expr, const Term *term, unsigned accepts) {
    Element *element = lower_element(scope, term, accepts);
    VEC_PUSH(scope->expander->arena, expr->elements, element);
    expr->summary.broken |= !element;
}

static void add_query(const Scope *scope, Expr *expr, const Term *term) {
    if (!term) return;
    expr->query = lower_query_or_value(scope, term);
    summarize(&expr->summary, expr->query->summary);
    /* A query that is one value is evaluated as an operand. */
    if (expr->kind != EXPR_MATCHES && expr->query->kind != QUERY_LIKE) quieten(expr->query);
}

static void fill_node(const Scope *scope, Expr *expr, const Term **arguments) {
    add_element(scope, expr, arguments[0], expr->kind == EXPR_ID ? ACCEPTS_NEW : 0);
}

static void fill_path(const Scope *scope, Expr *expr, const Term **arguments) {
    add_element(scope, expr, arguments[0], 0);
    add_element(scope, expr, arguments[1], 0);
    add_query(scope, expr, arguments[2]);
    if (arguments[3]) add_element(scope, expr, arguments[3], ACCEPTS_EDGE);
}

static void fill_via(const Scope *scope, Expr *expr, const Term **arguments) {
    add_query(scope, expr, arguments[0]);
}

static void fill_matches(const Scope *scope, Expr *expr, const Term **arguments) {
    add_operand(scope, expr, lower(scope, arguments[0]));
    add_query(scope, expr, arguments[1]);
}

static void fill_keyed(const Scope *scope, Expr *expr, const Term **arguments) {
    Scope inner = *scope;
    inner.in_keyed = true;
    add_operand(scope, expr, lower(scope, arguments[0]));
    add_operand(scope, expr, lower(&inner, arguments[1]));
}

static void fill_fired(const Scope *scope, Expr *expr, const Term **arguments) {
    Expander *expander = scope->expander;
    const Term *title = arguments[0];
    const char *name = NULL;
    if (is_bare_name(title))
        name = title->name.text;
    else if (title->kind == TERM_TEMPLATE ||
             (title->kind == TERM_LITERAL && title->value.kind == GGRT_STRING))
        name = constant_title(scope, title);
    else
        refuse(scope, title->span, "`fired` takes the name of a rule or group: a word or a string");
    expr->summary.broken = !name;
    if (!name) return;
    expander->lasting++;
    void **slot = table_name_slot(expander->arena, &expander->tallies_by_name, name);
    Tally *tally = *slot;
    if (!tally) {
        *slot = tally = ARENA_NEW(expander->arena, Tally);
        *tally = (Tally){{name, expander->tallies.count}, title->span, false};
        VEC_PUSH(expander->arena, expander->tallies, tally);
    }
    expr->firings = &tally->firings;
}

static void fill_load(const Scope *scope, Expr *expr, const Term **arguments) {
    expr->summary.broken = !load_data(scope, arguments[0], expr->span, &expr->value);
}

/* The built-in functions whose arguments are not all plain values. */
typedef struct Special {
    const char *name;
    ExprKind kind;
    unsigned needs;
    void (*fill)(const Scope *scope, Expr *expr, const Term **arguments);
    size_t required, count;
    const Part *formals;
} Special;

static const Part node_formals[] = {FORMAL("node")}, via_formals[] = {FORMAL("via")};
static const Part path_formals[] = {FORMAL("from"), FORMAL("to"), FORMAL("via"), FORMAL("without")};
static const Part matches_formals[] = {FORMAL("value"), FORMAL("query")};
static const Part keyed_formals[] = {FORMAL("key"), FORMAL("value")};
static const Part fired_formals[] = {FORMAL("name")}, load_formals[] = {FORMAL("path")};

static const Special specials[] = {
    {"id", EXPR_ID, 0, fill_node, 1, 1, node_formals},
    {"neighbors", EXPR_NEIGHBORS, SEES_GRAPH, fill_node, 1, 1, node_formals},
    {"distance", EXPR_DISTANCE, SEES_GRAPH, fill_path, 2, 4, path_formals},
    {"reachable", EXPR_REACHABLE, SEES_GRAPH, fill_path, 2, 4, path_formals},
    {"acyclic", EXPR_ACYCLIC, SEES_GRAPH, fill_via, 0, 1, via_formals},
    {"components", EXPR_COMPONENTS, SEES_GRAPH, fill_via, 0, 1, via_formals},
    {"cycle_rank", EXPR_CYCLE_RANK, SEES_GRAPH, fill_via, 0, 1, via_formals},
    {"matches", EXPR_MATCHES, 0, fill_matches, 2, 2, matches_formals},
    {"keyed", EXPR_KEYED, MAY_DRAW, fill_keyed, 2, 2, keyed_formals},
    {"fired", EXPR_FIRED, SEES_GRAPH, fill_fired, 1, 1, fired_formals},
    {"load", EXPR_CONSTANT, 0, fill_load, 1, 1, load_formals},
};
enum { SPECIAL_COUNT = sizeof specials / sizeof *specials };

static const char *const searches[] = {"exists", "count", "collect", "fold"};
enum { SEARCH_COUNT = sizeof searches / sizeof *searches };

/* Each built-in function's name in turn, some more than once; then NULL. */
static const char *builtin_name(size_t index) {
    if (index < BUILTIN_COUNT) return builtins[index].spelling;
    index -= BUILTIN_COUNT;
    if (index < SPECIAL_COUNT) return specials[index].name;
    index -= SPECIAL_COUNT;
    return index < SEARCH_COUNT ? searches[index] : natives[index - SEARCH_COUNT].spelling;
}

bool is_builtin_function(const char *name) {
    for (size_t i = 0; builtin_name(i); i++)
        if (!strcmp(builtin_name(i), name)) return true;
    return is_text_function(name);
}

void suggest_builtin_functions(ggrt_suggestion *suggestion) {
    for (size_t i = 0; builtin_name(i); i++)
        if (isalpha((unsigned char)builtin_name(i)[0]) && i != BUILTIN_IN)
            ggrt_suggest_consider(suggestion, builtin_name(i));
}

static Expr *lower_special(const Scope *scope, const Term *call, const Special *special) {
    if (special->needs && !check_allowed(scope, call->name, special->needs)) return NULL;
    const Term **arguments = arguments_by_formal(
        scope, call, (Signature){special->formals, special->count, special->required, NOWHERE});
    if (!arguments) return NULL;
    Expr *expr = new_expr(scope, special->kind, call->span);
    special->fill(scope, expr, arguments);
    return finish(scope, expr);
}

static Expr *lower_operation(const Scope *scope, const Term *call, size_t first_row) {
    const char *name = call->name.text;
    size_t row = first_row, fewest = SIZE_MAX, most = 0;
    for (size_t i = first_row; i < BUILTIN_COUNT; i++) {
        if (strcmp(builtins[i].spelling, name) != 0) continue;
        if (builtins[i].arity == call->parts.count) row = i;
        if (builtins[i].arity < fewest) fewest = builtins[i].arity;
        if (builtins[i].arity > most) most = builtins[i].arity;
    }
    if (builtins[row].arity != call->parts.count) {
        if (fewest < most)
            refuse(scope, call->span, "`%s` takes %zu or %zu arguments, not %zu", name, fewest,
                   most, call->parts.count);
        else
            refuse(scope, call->span, "`%s` takes %zu argument%s, not %zu", name, most,
                   plural_s(most), call->parts.count);
        return NULL;
    }
    Expr *expr = new_expr(scope, EXPR_BUILTIN, call->span);
    expr->builtin = (BuiltinId)row;
    expr->summary.broken =
        builtins[row].traits == TRAIT_DRAWS && !check_allowed(scope, call->name, MAY_DRAW);
    VEC_EACH (argument, call->parts) {
        if (argument->word.text)
            refuse(scope, argument->word.span, "`%s` takes its arguments by position", name);
        add_operand(scope, expr, lower(scope, argument->value));
    }
    return finish(scope, expr);
}

/* A value of the same name hides no function, so `keys(keys)` means what it seems to. */
static Expr *lower_callee(const Scope *scope, const Term *call) {
    const char *name = call->name.text;
    Declaration *callee = find_declaration(scope, call->name);
    if (callee && callee->broken) return NULL;
    if (callee && callee->form->kind == FORM_DEF) return lower_def(scope, call, callee);
    if (is_symbol(callee)) return lower_symbol_call(scope, call, callee);
    if (callee && callee->form->kind == FORM_EXTERN) return lower_extern(scope, call, callee);
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        if (!strcmp(builtins[i].spelling, name)) return lower_operation(scope, call, i);
    for (size_t i = 0; i < SPECIAL_COUNT; i++)
        if (!strcmp(specials[i].name, name)) return lower_special(scope, call, &specials[i]);
    if (is_text_function(name)) return lower_text_function(scope, call);
    const Native *native = find_native(name);
    if (native && !is_map_step(native)) return lower_native(scope, call, native);

    Meaning meaning = peek(scope, call->name);
    if (meaning.binding || meaning.declaration)
        refuse_meaning(scope, call->name, meaning, "is not a function");
    else if (native)
        refuse(scope, call->name.span, "`%s` is a step of a `map`, and has no value", name);
    else if (!strcmp(name, "fold"))
        refuse(scope, call->span, "expected `fold(expr for x in LIST from total = first)`");
    else if (!strcmp(name, "exists") || !strcmp(name, "count"))
        HELP(scope,
             refuse(scope, call->name.span,
                    "`%s` cannot stand in a query, or bare in a label of a primitive's items",
                    name),
             "search in a `where`, in a `def`, or in the primitive's argument");
    else if (!strcmp(name, "collect"))
        refuse(scope, call->span, "`collect` needs a `for`: `collect(x for PATTERN)`");
    else if (!strcmp(name, "test"))
        refuse(scope, call->name.span, "`test` belongs in a query, not in an expression");
    else
        refuse_unknown(scope, call->name, "function");
    return NULL;
}

Expr *lower_call(const Scope *scope, const Term *call) {
    Expr *expr = lower_callee(scope, call);
    return expr ? expr : broken_expr(scope, call->span);
}
