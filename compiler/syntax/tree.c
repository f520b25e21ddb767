/* Builds the tree for the parser, and checks what it reads in a more general form than the
 * language allows. */
#include "base/text.h"
#include "syntax/parsing.h"

typedef enum Level {
    LEVEL_EITHER,
    LEVEL_BOTH,
    LEVEL_COALESCE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_PRODUCT
} Level;

static const struct {
    const char *spelling;
    Level level;
} operators[] = {
    [OP_EITHER] = {"|", LEVEL_EITHER},      [OP_BOTH] = {"&", LEVEL_BOTH},
    [OP_COALESCE] = {"??", LEVEL_COALESCE}, [OP_OR] = {"||", LEVEL_OR},
    [OP_AND] = {"&&", LEVEL_AND},           [OP_EQUAL] = {"==", LEVEL_EQUALITY},
    [OP_UNEQUAL] = {"!=", LEVEL_EQUALITY},  [OP_LESS] = {"<", LEVEL_ORDER},
    [OP_AT_MOST] = {"<=", LEVEL_ORDER},     [OP_GREATER] = {">", LEVEL_ORDER},
    [OP_AT_LEAST] = {">=", LEVEL_ORDER},    [OP_IN] = {"in", LEVEL_ORDER},
    [OP_RANGE] = {"..", LEVEL_RANGE},       [OP_ADD] = {"+", LEVEL_SUM},
    [OP_SUBTRACT] = {"-", LEVEL_SUM},       [OP_MULTIPLY] = {"*", LEVEL_PRODUCT},
    [OP_DIVIDE] = {"/", LEVEL_PRODUCT},     [OP_MODULO] = {"%", LEVEL_PRODUCT},
};

const char *operator_spelling(Operator op) {
    return operators[op].spelling;
}

const char *barred_from_elements(const char *word) {
    static const char *const reserved[] = {"_",     "for",  "if",   "in",   "else", "true",
                                           "false", "null", "none", "iter", NULL};
    static const char *const blocks[] = {"repeat", "attempt", NULL};
    static const char *const clauses[] = {"where", "weight", "share", "priority", "limit",
                                          "group", "delay",  "let",   "set",      NULL};
    if (place_among(word, reserved) >= 0) return "is reserved, and is never a name";
    if (place_among(word, blocks) >= 0) return "begins a block, so it names no element";
    return place_among(word, clauses) >= 0 ? "begins a clause, so it names no element" : NULL;
}

Term *new_term(Parser *parser, TermKind kind, Span span, Parts parts) {
    Term *term = ARENA_NEW(parser->arena, Term);
    *term = (Term){.kind = kind, .span = span, .parts = parts};
    return term;
}

Term *literal_term(Parser *parser, Span span, ggrt_value value) {
    Term *term = new_term(parser, TERM_LITERAL, span, (Parts){0});
    term->value = value;
    return term;
}

Term *word_as_string(Parser *parser, Word word) {
    return literal_term(parser, word.span,
                        string_value(parser, word.span, word.text, strlen(word.text)));
}

Term *named_term(Parser *parser, TermKind kind, Span span, Word name, Parts parts) {
    Term *term = new_term(parser, kind, span, parts);
    term->name = name;
    return term;
}

Parts add_part(Parser *parser, Parts parts, Part part) {
    VEC_PUSH(parser->arena, parts, part);
    return parts;
}

static void add_piece(Parser *parser, Term *whole, Term *piece) {
    bool empty = piece->kind == TERM_LITERAL && piece->value.kind == GGRT_STRING &&
                 !piece->value.as.object->length;
    if (!empty) VEC_PUSH(parser->arena, whole->parts, (Part){.value = piece});
}

Term *template_term(Parser *parser, Span span, Term *head, Parts pieces, Term *tail) {
    Term *whole = new_term(parser, TERM_TEMPLATE, span, (Parts){0});
    add_piece(parser, whole, head);
    VEC_EACH (piece, pieces) add_piece(parser, whole, piece->value);
    add_piece(parser, whole, tail);
    return whole;
}

Term *operator_term(Parser *parser, TermKind kind, Span span, Term *a, Term *b, Term *c) {
    Term *operands[] = {a, b, c};
    Parts parts = {0};
    for (size_t i = 0; i < 3 && operands[i]; i++)
        parts = add_part(parser, parts, (Part){.value = operands[i]});
    return new_term(parser, kind, span, parts);
}

/* The second part of a chain that has no parentheses round it, which holds its first operator. */
static const Part *open_chain(const Term *term) {
    return term->kind == TERM_CHAIN && !term->parenthesized ? &term->parts.items[1] : NULL;
}

static void check_beside_coalesce(Parser *parser, Span span, const Term *operand) {
    const Part *other = open_chain(operand);
    if (!other || other->op == OP_COALESCE) return;
    const char *spelling = operator_spelling(other->op);
    Diagnostic *error =
        add_error(parser->diagnostics, span, "`??` beside `%s` needs parentheses", spelling);
    if (operand->span.begin > span.begin)
        add_help(parser->diagnostics, error, "write `(x ?? y) %s z` or `x ?? (y %s z)`", spelling,
                 spelling);
    else
        add_help(parser->diagnostics, error, "write `x %s (y ?? z)` or `(x %s y) ?? z`", spelling,
                 spelling);
}

Term *chain_term(Parser *parser, Term *left, Operator op, Span op_span, Term *right) {
    Level level = operators[op].level;
    if (op == OP_COALESCE) {
        check_beside_coalesce(parser, op_span, left);
        check_beside_coalesce(parser, op_span, right);
    }
    Term *chain = left;
    if (!open_chain(left) || operators[open_chain(left)->op].level != level) {
        chain = operator_term(parser, TERM_CHAIN, left->span, left, NULL, NULL);
    } else if (level == LEVEL_EQUALITY || level == LEVEL_ORDER) {
        add_help(parser->diagnostics,
                 add_error(parser->diagnostics, op_span, "comparisons do not chain"),
                 "join two comparisons with `&&`");
    }
    VEC_PUSH(parser->arena, chain->parts, (Part){{NULL, op_span}, op, NULL, right});
    chain->span.end = right->span.end;
    return chain;
}

Term *tagged_term(Parser *parser, Span span, Term *tag, Parts fields) {
    Term *key = word_as_string(parser, (Word){"type", tag->span});
    return new_term(parser, TERM_RECORD, span,
                    add_part(parser, fields, (Part){.key = key, .value = tag}));
}

static void require_collect(Parser *parser, Word name) {
    if (!strcmp(name.text, "collect")) return;
    add_help(parser->diagnostics,
             add_error(parser->diagnostics, name.span, "only `collect` takes a `for`"),
             "write `%s(collect(... for ...))`", name.text);
}

Term *search_term(Parser *parser, Span span, Word name, Term *yield, Forms items, Term *where) {
    if (yield) require_collect(parser, name);
    Term *term = operator_term(parser, TERM_SEARCH, span, yield, NULL, NULL);
    term->name = name;
    term->items = items;
    term->where = where;
    return term;
}

Term *map_term(Parser *parser, Span span, Word name, Term *yield, Parts loops, Term *where) {
    require_collect(parser, name);
    for (size_t i = loops.count; i--; where = NULL) {
        const TermKind kind = i + 1 == loops.count ? TERM_MAP : TERM_FLAT_MAP;
        yield = operator_term(parser, kind, span, yield, loops.items[i].value, NULL);
        yield->name = loops.items[i].word;
        yield->where = where;
    }
    return yield;
}

Term *fold_term(Parser *parser, Span span, Word name, Term *yield, Parts loops, Word from,
                Part total) {
    if (strcmp(name.text, "fold") != 0 || strcmp(from.text, "from") != 0 || loops.count > 1)
        add_error(parser->diagnostics, span,
                  "expected `fold(expr for x in LIST from total = first)`");
    Term *term = operator_term(parser, TERM_FOLD, span, yield, loops.items[0].value, NULL);
    term->name = loops.items[0].word;
    term->parts = add_part(parser, term->parts, total);
    return term;
}

Part named_argument(Parser *parser, const Term *name, Term *value) {
    if (!is_bare_name(name))
        add_error(parser->diagnostics, name->span, "expected an argument's name before `:`");
    return (Part){.word = name->name, .value = value};
}

Link bracketed_link(Parser *parser, Term *first, bool updates, Term *label) {
    Link link = {.updates = updates, .label = label};
    if (is_bare_name(first)) {
        const char *barred = barred_from_elements(first->name.text);
        if (barred)
            add_error(parser->diagnostics, first->span, "`%s` %s", first->name.text, barred);
        link.name = first->name;
    } else if (first->kind != TERM_ANY || first->parenthesized) {
        if (label)
            add_error(parser->diagnostics, first->span, "expected an element's name before `%s`",
                      updates ? "+=" : ":");
        link.label = first;
    }
    if (updates && label && label->kind != TERM_RECORD)
        add_help(parser->diagnostics,
                 add_error(parser->diagnostics, label->span, "`+=` takes `{...}` or a tag"),
                 "to add the fields of a record `r`, write `+= {...r}`");
    return link;
}

Link placed_link(Parser *parser, Link link, LinkKind kind, Span span) {
    if (kind == LINK_BOTH_WAYS && link.name.text)
        add_help(parser->diagnostics,
                 add_error(parser->diagnostics, link.name.span,
                           "`<-[...]->` is two edges, which cannot share the name `%s`",
                           link.name.text),
                 "for a label, write `<-[_: %s]->`", link.name.text);
    link.kind = kind;
    link.span = span;
    return link;
}

Form *new_form(Parser *parser, Span span, Form form) {
    Form *copy = ARENA_NEW(parser->arena, Form);
    *copy = form;
    copy->span = span;
    return copy;
}

Form *add_link(Parser *parser, Form *chain, Link link) {
    if (!chain) chain = new_form(parser, link.span, (Form){.kind = FORM_CHAIN});
    VEC_PUSH(parser->arena, chain->links, link);
    chain->span.end = link.span.end;
    return chain;
}

Form *with_body(Form *form, Span span, Forms body) {
    form->span = span;
    form->body = body;
    return form;
}

static bool is_chain_of(const Term *term, Operator op) {
    return open_chain(term) && open_chain(term)->op == op && term->parts.count == 2;
}

static void require_tight(Parser *parser, const Term *term) {
    const Part *chain = open_chain(term);
    bool conditional = term->kind == TERM_CONDITIONAL && !term->parenthesized;
    if (!conditional && (!chain || operators[chain->op].level >= LEVEL_SUM)) return;
    Diagnostic *error = add_error(parser->diagnostics, term->span,
                                  "a parameter's default or bound with `%s` needs parentheses",
                                  conditional ? "?" : operator_spelling(chain->op));
    add_help(parser->diagnostics, error, "the form is `param NAME = DEFAULT in LOW..HIGH;`");
}

Form *param_form(Parser *parser, Span span, Word name, Term *term) {
    Form form = {.kind = FORM_PARAM, .name = name, .term = term};
    if (is_chain_of(term, OP_IN) && is_chain_of(term_part(term, 1), OP_RANGE)) {
        form.term = term_part(term, 0);
        form.parts = term_part(term, 1)->parts;
    } else if (is_chain_of(term, OP_IN) && term_part(term, 1)->kind == TERM_LIST) {
        add_error(parser->diagnostics, term_part(term, 1)->span,
                  "a parameter's range is written `LOW..HIGH`, and cannot be a list");
        form.term = term_part(term, 0);
    }
    require_tight(parser, form.term);
    return new_form(parser, span, form);
}

Forms add_form(Parser *parser, Forms forms, Form *form) {
    VEC_PUSH(parser->arena, forms, form);
    return forms;
}

static const char *first_word(Parser *parser, const Form *form) {
    const char *text = parser->source->text + form->span.begin;
    return arena_text(parser->arena, text, strspn(text, "abcdefghijklmnopqrstuvwxyz"));
}

static bool is_mode(const Form *clause) {
    return clause->kind == FORM_ORDERED || clause->kind == FORM_EACH;
}

Forms add_clause(Parser *parser, Forms clauses, Form *clause) {
    Diagnostics *all = parser->diagnostics;
    for (size_t i = 0; clause->kind < FORM_WHERE && !diagnostics_full(all) && i < clauses.count;
         i++) {
        const Form *earlier = clauses.items[i];
        if (earlier->kind == clause->kind)
            add_note(
                all,
                add_error(all, clause->span, "`%s` is given twice", first_word(parser, clause)),
                earlier->span, "the first is here");
        else if (is_mode(earlier) && is_mode(clause))
            add_error(all, clause->span, "a stage is `ordered` or `each`, not both");
    }
    return add_form(parser, clauses, clause);
}
