/* What the lexer, the parser and their helpers share.
 *
 * Note [Query mode]. Queries and expressions have one grammar, but four words differ: `find` and
 * `exact` are operators only in a query, and `exists(` and `count(` begin a search only outside
 * one. So the parser tells the lexer which it is reading, just after the bracket or `=` that
 * decides it, where it needs no lookahead. An argument may be either, so there `find` and `exact`
 * are operators if what follows could not follow a name. */
#ifndef GGC_PARSING_H
#define GGC_PARSING_H

#include "syntax/tree.h"

typedef struct Token {
    int kind;
    Span span;
    const char *word; /* if it is one */
    ggrt_value value; /* a number's, a string's, a tag's */
} Token;

typedef struct Bracket {
    int kind; /* of its token */
    Span span;
    bool may_be_block;
} Bracket;

typedef struct Parser {
    Reader *reader;
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    Tree tree;
    void *scanner;
    uint32_t offset; /* of the next byte */
    size_t token_count;
    Token token, previous;
    bool previous_starts_form;
    bool repeat_token;
    bool in_query; /* see Note [Query mode] */
    bool skipping, recovered, gave_up;
    VEC(Bracket) brackets; /* the open ones */
    Bracket innermost;     /* before the present token; its kind is 0 if there was none */
    VEC(char) text;        /* of the string being read */
    bool after_interpolation;
} Parser;

/* lexer.l */
void scanner_open(Parser *parser);
void scanner_close(Parser *parser);
int scan_token(void *scanner);

/* tokens.c. Those that return an int return the token's kind. */
void next_token(Parser *parser);
ggrt_value string_value(Parser *parser, Span span, const char *bytes, size_t length);
int take_word(Parser *parser, int kind);
int take_number(Parser *parser);
int take_text(Parser *parser, int kind, uint32_t skip_before, uint32_t skip_after);
bool may_begin_form(const Parser *parser);
bool may_begin_query(const Parser *parser);
bool closes_interpolation(const Parser *parser);
void string_begin(Parser *parser, bool after_interpolation);
void string_add(Parser *parser, const char *bytes, size_t length);
void string_add_escape(Parser *parser, uint32_t length);
int string_end(Parser *parser, bool before_interpolation);
int refuse_token(Parser *parser, const char *message, const char *help);
int refuse_open_string(Parser *parser);
int refuse_character(Parser *parser);

/* recovery.c */
void report_unexpected(Parser *parser, const bool *expected);

/* Skips the rest of a form among those that are inside `depth` brackets. Returns whether the next
 * token surely begins a form. */
bool skip_form(Parser *parser, size_t depth);

/* tree.c */
Term *new_term(Parser *parser, TermKind kind, Span span, Parts parts);
Term *literal_term(Parser *parser, Span span, ggrt_value value);
Term *word_as_string(Parser *parser, Word word);
Term *named_term(Parser *parser, TermKind kind, Span span, Word name, Parts parts);
Term *operator_term(Parser *parser, TermKind kind, Span span, Term *a, Term *b, Term *c);
Term *chain_term(Parser *parser, Term *left, Operator op, Span op_span, Term *right);
Term *tagged_term(Parser *parser, Span span, Term *tag, Parts fields);
Term *search_term(Parser *parser, Span span, Word name, Term *yield, Forms items, Term *where);
Term *map_term(Parser *parser, Span span, Word name, Term *yield, Parts loops, Term *where);
Term *fold_term(Parser *parser, Span span, Word name, Term *yield, Parts loops, Word from,
                Part total);
Parts add_part(Parser *parser, Parts parts, Part part);
Term *template_term(Parser *parser, Span span, Term *head, Parts pieces, Term *tail);
Part named_argument(Parser *parser, const Term *name, Term *value);
Link bracketed_link(Parser *parser, Term *first, bool updates, Term *label);
Link placed_link(Parser *parser, Link link, LinkKind kind, Span span);
Form *add_link(Parser *parser, Form *chain, Link link);
Form *new_form(Parser *parser, Span span, Form form);
Form *with_body(Form *form, Span span, Forms body);
Form *param_form(Parser *parser, Span span, Word name, Term *term);
Forms add_form(Parser *parser, Forms forms, Form *form);
Forms add_clause(Parser *parser, Forms clauses, Form *clause);

#endif
