/* Calls of natives. */
#include "meaning/expander.h"

const Native natives[] = {
#define NATIVE(spelling, arguments, function, header, kind)                                        \
    {spelling, arguments, #function, header, NATIVE_##kind},
#include "map/natives.def"
#include "play/natives.def"
#include "terrain/natives.def"
#include "text/natives.def"
#undef NATIVE
    {0}};

const Native *find_native(const char *name) {
    for (const Native *native = natives; native->spelling; native++)
        if (!strcmp(native->spelling, name)) return native;
    return NULL;
}

typedef enum Sort { SORT_VALUE, SORT_NODE, SORT_EDGE, SORT_CELL } Sort;

typedef struct Formals {
    Part *parts;
    Sort *sorts;
    size_t count;
} Formals;

static Formals formals_of(Arena *arena, const Native *native) {
    static const char *const words[] = {[SORT_NODE] = "node ", "edge ", "cell "};
    static Term optional;
    const size_t most = strlen(native->arguments);
    Formals formals = {ARENA_ARRAY(arena, Part, most), ARENA_ARRAY(arena, Sort, most), 0};
    for (const char *next = native->arguments; *next; next += strspn(next, "?, ")) {
        Sort sort = SORT_CELL;
        while (sort && strncmp(next, words[sort], strlen(words[sort])) != 0) sort--;
        if (sort) next += strlen(words[sort]);
        const size_t length = strcspn(next, "?,");
        const Part formal = {.word.text = arena_text(arena, next, length),
                             .value = next[length] == '?' ? &optional : NULL};
        formals.sorts[formals.count] = sort;
        formals.parts[formals.count++] = formal;
        next += length;
    }
    return formals;
}

Strings argument_names(Arena *arena, const Native *native) {
    const Formals formals = formals_of(arena, native);
    Strings names = {0};
    for (size_t i = 0; i < formals.count; i++) VEC_PUSH(arena, names, formals.parts[i].word.text);
    return names;
}

Scope cell_scope(const Scope *scope, Span span, Locals *locals) {
    static const char *const names[] = {"x", "y", "tile"};
    Scope inner = framed(scope);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Local *local = bind_local(&inner, implied_word(scope, names[i], span), "the cell's");
        VEC_PUSH(scope->expander->arena, *locals, local);
    }
    return inner;
}

static Expr *lower_slot(const Scope *scope, const Term *term, Sort sort) {
    Element *element = lower_element(scope, term, sort == SORT_EDGE ? ACCEPTS_EDGE : 0);
    if (!element) return broken_expr(scope, term->span);
    if (sort == SORT_EDGE && !element->is_edge)
        refuse(scope, term->span, "the node `%s` is not an edge", term->name.text);
    Expr *expr = new_expr(scope, EXPR_SLOT, term->span);
    VEC_PUSH(scope->expander->arena, expr->elements, element);
    return expr;
}

Expr *lower_native(const Scope *scope, const Term *call, const Native *native) {
    Arena *arena = scope->expander->arena;
    const Formals formals = formals_of(arena, native);
    const size_t count = formals.count;
    const size_t *places =
        match_arguments(scope, call, (Signature){formals.parts, count, count, NOWHERE});
    if (!check_allowed(scope, call->name, SEES_GRAPH) || !places)
        return broken_expr(scope, call->span);
    Expr *expr = new_expr(scope, EXPR_NATIVE, call->span), *for_each_cell = NULL;
    expr->native = native;
    Expr **operands = ARENA_ARRAY(arena, Expr *, count);
    Lets lets = {0};
    const bool in_order = is_in_order(places, call->parts.count);
    for (size_t i = 0; i < call->parts.count; i++) {
        const Term *term = term_part(call, i);
        const size_t place = places[i];
        const Sort sort = formals.sorts[place];
        if (sort == SORT_CELL) {
            const Scope inner = cell_scope(scope, call->name.span, &expr->cell);
            for_each_cell = lower(&inner, term);
            continue;
        }
        operands[place] = sort ? lower_slot(scope, term, sort) : lower(scope, term);
        if (!in_order && !sort)
            operands[place] = hoisted(scope, &lets, formals.parts[place].word, operands[place]);
    }
    for (size_t i = 0; i < count; i++)
        add_operand(scope, expr,
                    operands[i] ? operands[i] : constant_expr(scope, call->span, ggrt_none()));
    if (for_each_cell) add_operand(scope, expr, for_each_cell);
    return under_lets(scope, call->span, lets, finish(scope, expr));
}
