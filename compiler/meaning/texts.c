/* Text grammars: symbols, and the calls that draw on them. Unlike a def, a symbol is not written
 * out where it is used, so it may use itself. */
#include "base/text.h"
#include "meaning/expander.h"

bool is_symbol(const Declaration *declaration) {
    return declaration &&
           (declaration->form->kind == FORM_TEXT || declaration->form->kind == FORM_BAG);
}

/* Its alternatives are lowered later, by lower_symbols. */
static Symbol *symbol_of(const Scope *scope, Declaration *declaration) {
    Expander *expander = scope->expander;
    if (declaration->symbol) return declaration->symbol;
    Symbol *symbol = declaration->symbol = ARENA_NEW(expander->arena, Symbol);
    *symbol = (Symbol){.name = declaration->form->name.text,
                       .span = declaration->form->name.span,
                       .number = expander->symbols.count + 1,
                       .is_bag = declaration->form->kind == FORM_BAG};
    VEC_PUSH(expander->arena, expander->symbols, declaration);
    VEC_PUSH(expander->arena, expander->grammar->symbols, symbol);
    expander->lasting++;
    return symbol;
}

static Expr *text_expr(const Scope *scope, Span span, TextAction action, const Symbol *symbol) {
    Arena *arena = scope->expander->arena;
    Expr *expr = new_expr(scope, EXPR_TEXT, span);
    const bool draws = action == TEXT_SAY || action == TEXT_FILL;
    TextCall *call = ARENA_NEW(arena, TextCall);
    *call = (TextCall){action, symbol,
                       !draws            ? STREAM_SAME
                       : scope->in_keyed ? STREAM_KEYED
                       : scope->in_text  ? STREAM_SAME
                                         : STREAM_OWN};
    expr->text = call;
    Element *subject = call->stream == STREAM_OWN ? scope->subject : NULL;
    if (subject) VEC_PUSH(arena, expr->elements, subject->is_edge ? subject->from : subject);
    if (subject && subject->is_edge) VEC_PUSH(arena, expr->elements, subject->to);
    return expr;
}

/* Arguments are evaluated in the order of their formals, which only a draw among them can tell. */
Expr *lower_symbol_call(const Scope *scope, const Term *call, Declaration *callee) {
    const Signature signature = signature_of(callee);
    const Term **arguments = arguments_by_formal(scope, call, signature);
    if (!check_allowed(scope, call->name, MAY_DRAW) || !arguments ||
        call->parts.count < signature.count)
        return broken_expr(scope, call->span);
    Expr *expr = text_expr(scope, call->span, TEXT_SAY, symbol_of(scope, callee));
    for (size_t i = 0; i < signature.count; i++)
        add_operand(scope, expr, lower(scope, arguments[i]));
    return finish(scope, expr);
}

static Expr *lower_fill(const Scope *scope, const Term *call) {
    static const Part formals[] = {FORMAL("template"), FORMAL("words"), FORMAL("facts")};
    const Term **arguments = arguments_by_formal(scope, call, (Signature){formals, 3, 2, NOWHERE});
    if (!check_allowed(scope, call->name, MAY_DRAW) || !arguments) return NULL;
    Expr *expr = text_expr(scope, call->span, TEXT_FILL, NULL);
    for (size_t i = 0; i < 3; i++)
        add_operand(scope, expr,
                    arguments[i] ? lower(scope, arguments[i])
                                 : constant_expr(scope, call->span, ggrt_none()));
    return finish(scope, expr);
}

/* The first argument of `save` or `forget`. NULL if it is refused. */
static Symbol *saved_symbol(const Scope *scope, const Term *term) {
    if (!is_bare_name(term)) {
        refuse(scope, term->span, "the name of a text is needed here");
        return NULL;
    }
    const Meaning meaning = resolve(scope, term->name);
    if (!is_symbol(meaning.declaration)) {
        refuse_meaning(scope, term->name, meaning, "is not a text");
        return NULL;
    }
    Symbol *symbol = symbol_of(scope, meaning.declaration);
    symbol->is_saved = true;
    return symbol;
}

static Expr *lower_saving(const Scope *scope, const Term *call, TextAction action) {
    const char *name = call->name.text;
    const size_t count = call->parts.count;
    if (!scope->in_text) {
        HELP(scope, refuse(scope, call->name.span, "`%s` belongs in a `text` or a `bag`", name),
             "in a rule, keep a choice with `let`");
        return NULL;
    }
    if (action == TEXT_SAVE ? count < 2 : count != 1) {
        refuse(scope, call->span, "`%s` takes the name of a text%s", name,
               action == TEXT_SAVE ? ", then one value or more" : " alone");
        return NULL;
    }
    VEC_EACH (argument, call->parts)
        if (argument->word.text)
            refuse(scope, argument->word.span, "`%s` takes its arguments by position", name);
    const Symbol *symbol = saved_symbol(scope, term_part(call, 0));
    if (!check_allowed(scope, call->name, MAY_DRAW) || !symbol) return NULL;
    Expr *expr = text_expr(scope, call->span, action, symbol);
    if (action == TEXT_SAVE) {
        Expr *values = new_expr(scope, EXPR_LIST, call->span);
        for (size_t i = 1; i < count; i++)
            add_operand(scope, values, lower(scope, term_part(call, i)));
        add_operand(scope, expr, finish(scope, values));
    }
    return finish(scope, expr);
}

bool is_text_function(const char *name) {
    return is_among(name, "fill save forget");
}

Expr *lower_text_function(const Scope *scope, const Term *call) {
    const char *name = call->name.text;
    if (!strcmp(name, "fill")) return lower_fill(scope, call);
    return lower_saving(scope, call, !strcmp(name, "save") ? TEXT_SAVE : TEXT_FORGET);
}

/* The alternative's value, under its `let`s from the clause `next` on. */
static Expr *lower_wording(const Scope *scope, const Form *alternative, size_t next) {
    const Forms clauses = alternative->clauses;
    while (next < clauses.count && clauses.items[next]->kind != FORM_LET) next++;
    if (next == clauses.count) return lower(scope, alternative->term);
    const Form *let = clauses.items[next];
    Expr *expr = new_expr(scope, EXPR_LET, let->span);
    if (!descend(scope, let->span)) return broken_expr(scope, let->span);
    add_operand(scope, expr, lower(scope, let->term));
    const Scope inner = framed(scope);
    expr->local = bind_local(&inner, let->name, "the variable");
    add_operand(scope, expr, lower_wording(&inner, alternative, next + 1));
    ascend(scope);
    return finish(scope, expr);
}

static void lower_odds(const Scope *scope, const Form *alternative, Pile *pile) {
    VEC_EACH (each, alternative->clauses) {
        const Form *clause = *each;
        if (clause->kind == FORM_WHERE) {
            Expr *where = lower_where(scope, clause->term);
            VEC_PUSH(scope->expander->arena, pile->wheres, where);
        } else if (clause->kind == FORM_WEIGHT) {
            const Scope inner = placed(scope, "a `weight`", SEES_PARAMS);
            pile->weight = lower(&inner, clause->term);
        } else if (clause->kind != FORM_LET) {
            refuse(scope, clause->span, "an alternative takes only `where`, `weight` and `let`");
        } else if (alternative->kind == FORM_SPREAD) {
            refuse(scope, clause->span, "a list of alternatives takes no `let`");
        }
    }
}

static bool is_plain(const Pile *pile) {
    return !pile->wheres.count && !pile->weight && !pile->list;
}

static void lower_alternative(const Scope *scope, const Form *alternative, Symbol *symbol) {
    Arena *arena = scope->expander->arena;
    Pile pile = {.span = alternative->span};
    lower_odds(scope, alternative, &pile);
    if (alternative->kind == FORM_SPREAD) {
        const Scope inner = placed(scope, "a list of alternatives", SEES_PARAMS);
        pile.list = lower(&inner, alternative->term);
        VEC_PUSH(arena, symbol->piles, pile);
        return;
    }
    Expr *wording = lower_wording(scope, alternative, 0);
    const size_t count = symbol->piles.count;
    if (!is_plain(&pile) || !count || !is_plain(&symbol->piles.items[count - 1]))
        VEC_PUSH(arena, symbol->piles, pile);
    Pile *last = &symbol->piles.items[symbol->piles.count - 1];
    VEC_PUSH(arena, last->wordings, wording);
}

void lower_symbols(Expander *expander) {
    for (size_t i = 0; i < expander->symbols.count; i++) {
        const Declaration *declaration = expander->symbols.items[i];
        Symbol *symbol = declaration->symbol;
        const Scope scope = framed(&(Scope){.expander = expander,
                                            .module = declaration->module,
                                            .place = "a text",
                                            .allows = SEES_PARAMS | MAY_DRAW,
                                            .in_text = true});
        VEC_EACH (formal, declaration->form->parts) {
            Local *local = bind_local(&scope, formal->word, "the text's argument");
            VEC_PUSH(expander->arena, symbol->arguments, local);
        }
        VEC_EACH (alternative, declaration->form->body)
            lower_alternative(&scope, *alternative, symbol);
    }
}
