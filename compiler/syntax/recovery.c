/* Syntax errors: saying what was expected in the user's terms, and going on afterwards. */
#include "syntax/parser.h"

static const char *const form_words[] = {
    "attempt", "const",   "def",   "extern", "fallback",  "gate",   "grammar",
    "limit",   "measure", "param", "query",  "primitive", "repeat", "rule",
    "simple",  "stage",   "start", "use",    "var",       "text",   "bag"};

static const struct {
    int kind;
    const char *word;
} clause_words[] = {{T_WHERE, "where"},  {T_WEIGHT, "weight"},     {T_SHARE, "share"},
                    {T_LIMIT, "limit"},  {T_PRIORITY, "priority"}, {T_GROUP, "group"},
                    {T_DELAY, "delay"},  {T_LET, "let"},           {T_SET, "set"},
                    {T_WHEN, "when"},    {T_ORDERED, "ordered"},   {T_EACH, "each"},
                    {T_REPAIR, "repair"}};

/* What may follow something that is complete. Operators go without saying. */
static const char *list_followers(Parser *parser, const bool *expected) {
    static const struct {
        int kind;
        const char *phrase;
    } followers[] = {{T_ARROW, "an edge"},   {T_OPEN_PAREN, "`(`"},  {T_OPEN_SQUARE, "`[`"},
                     {T_ASSIGN, "`=`"},      {T_COLON, "`:`"},       {T_IN, "`in`"},
                     {T_COMMA, "`,`"},       {T_BECOMES, "`=>`"},    {T_WEIGHT, "a clause"},
                     {T_WHEN, "an option"},  {T_REPAIR, "`repair`"}, {T_IF, "`if`"},
                     {T_OPEN_BRACE, "`{`"},  {T_CLOSE_PAREN, "`)`"}, {T_CLOSE_SQUARE, "`]`"},
                     {T_CLOSE_BRACE, "`}`"}, {T_TAIL, "`}`"},        {T_SEMICOLON, "`;`"}};
    const char *list = NULL, *last = NULL;
    for (size_t i = 0; i < sizeof followers / sizeof *followers; i++) {
        int kind = followers[i].kind;
        bool extends = kind == T_OPEN_PAREN || kind == T_OPEN_SQUARE || kind == T_IN ||
                       (kind == T_COLON && (expected[T_CLOSE_PAREN] || expected[T_CLOSE_SQUARE]));
        if (!expected[kind] || (extends && (expected[T_PLUS] || expected[T_LESS]))) continue;
        if (last) list = list ? arena_format(parser->arena, "%s, %s", list, last) : last;
        last = followers[i].phrase;
    }
    if (!last) return "an operator";
    return list ? arena_format(parser->arena, "%s or %s", list, last) : last;
}

static const char *describe_expected(Parser *parser, const bool *expected) {
    int previous = parser->previous.kind;
    if (expected[T_REGEX]) return parser->in_query ? "a query" : "an expression";
    if (previous == T_FALLBACK && expected[T_NUMBER]) return "a seed, in digits";
    if (expected[T_TRUE]) return "a field's name";
    if (expected[T_TAG] && expected[T_REPEAT] && previous != T_FOR)
        return parser->innermost.kind ? "a rule, a stage or `}`"
                                      : "a declaration, a stage or a rule";
    if (expected[T_TAG]) return "a node";
    if (expected[T_NAME]) return previous == T_USE ? "a file's name in quotes" : "a name";
    if (expected[T_ARROW] && !expected[T_LESS]) return "the rest of an arrow";
    return list_followers(parser, expected);
}

static const char *describe_token(Parser *parser) {
    Span span = parser->token.span;
    switch (parser->token.kind) {
    case T_END: return "the end of the file";
    case T_STRING:
    case T_HEAD: return "a string";
    case T_MIDDLE:
    case T_TAIL: return "`}`";
    default:
        return arena_format(parser->arena, "`%.*s`", (int)(span.end - span.begin),
                            parser->source->text + span.begin);
    }
}

static bool is_closer(int kind) {
    return kind == T_END || kind == T_SEMICOLON || kind == T_BECOMES || kind == T_CLOSE_PAREN ||
           kind == T_CLOSE_SQUARE || kind == T_CLOSE_BRACE;
}

static bool is_clause_word(int kind) {
    return kind >= T_WHERE && kind <= T_SET;
}

/* A rule's parts in the wrong order, or with the wrong punctuation. */
static const char *slip_in_rule(const Parser *parser, const bool *expected) {
    int kind = parser->token.kind, previous = parser->previous.kind;
    if (kind == T_COLON && expected[T_BECOMES] && previous == T_NAME)
        return "a node with a label is written `(a: L)`, and a rule's name `rule NAME:`";
    if (is_clause_word(kind) && expected[T_BECOMES]) return "clauses come after the right side";
    if (is_clause_word(previous) && parser->previous_starts_form && expected[T_OPEN_PAREN])
        return "a clause is part of its rule, so it comes before that rule's `;`";
    if (is_clause_word(kind) && previous == T_COMMA && !expected[T_WEIGHT])
        return "no `,` comes before a clause";
    if (is_clause_word(previous) && expected[T_REGEX] && (kind == T_COLON || kind == T_ASSIGN))
        return "the value follows this word directly, as in `limit 3`";
    if ((kind == T_IF || kind == T_WHEN) && expected[T_WEIGHT] && expected[T_SEMICOLON])
        return "a rule's condition begins with `where`";
    if (kind == T_UPDATE && expected[T_ASSIGN]) return "to add to a var, write `set n = n + 1`";
    if (kind == T_DOT && expected[T_ASSIGN])
        return "`set` changes a var; a label changes on the right side, as in `(a += {k: 1})`";
    return NULL;
}

/* What other languages allow in an expression or a query. */
static const char *slip_in_term(const Parser *parser, const bool *expected) {
    int kind = parser->token.kind, previous = parser->previous.kind;
    bool compares = kind == T_LESS || kind == T_GREATER || kind == T_AT_MOST || kind == T_AT_LEAST;
    if (previous == T_NAME && !strcmp(parser->previous.word, "not") && expected[T_AND])
        return "for `not`, write `!`";
    if (kind == T_ASSIGN && expected[T_COLON] && !parser->innermost.may_be_block)
        return "a field is written `name: value`";
    if (compares && parser->in_query) return "a query compares in a `test`: `{k: test(it > 3)}`";
    if (kind == T_FOR && expected[T_CLOSE_SQUARE])
        return "a list is mapped with `collect(expr for x in LIST)`";
    if (!expected[T_REGEX]) return NULL;
    if (kind == T_IF) return "an expression chooses with `c ? x : y`";
    if (kind == T_TIMES && previous == T_TIMES) return "a power is written `pow(x, n)`";
    if (kind == T_DIVIDE && parser->in_query) return "a regular expression is written `re\"...\"`";
    return NULL;
}

/* For a form that begins with another language's word for a declaration. */
static const char *foreign_declaration(const Parser *parser) {
    static const struct {
        const char *word, *help;
    } words[] = {{"import", "another file is brought in with `use \"parts.gg\";`"},
                 {"include", "another file is brought in with `use \"parts.gg\";`"},
                 {"function", "a function is declared with `def f(x) = expr;`"},
                 {"fn", "a function is declared with `def f(x) = expr;`"}};
    if (!parser->previous_starts_form || !parser->previous.word) return NULL;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (!strcmp(parser->previous.word, words[i].word)) return words[i].help;
    bool is_let = parser->previous.kind == T_LET;
    bool assigns = parser->previous.kind == T_NAME && parser->token.kind == T_ASSIGN;
    if (parser->innermost.kind || !(is_let || assigns)) return NULL;
    return "a value is declared with `const`, `param` or `var`";
}

static const char *usual_slip(const Parser *parser, const bool *expected) {
    int kind = parser->token.kind, previous = parser->previous.kind;
    const char *word = parser->token.word ? parser->token.word : "";
    if (kind == T_ASSIGN && expected[T_EQUAL]) return "to compare, write `==`";
    if (expected[T_AND] && !strcmp(word, "and")) return "write `&&`, or `&` in a query";
    if (expected[T_OR] && !strcmp(word, "or")) return "write `||`, or `|` in a query";
    if (kind == T_OPEN_BRACE && previous == T_TAG) return "put no space between a tag and its `{`";
    if (kind == T_SEMICOLON && previous == T_CLOSE_BRACE && expected[T_TAG])
        return "no `;` follows this block";
    if (kind == T_BECOMES && expected[T_TAG]) return "the left side of a rule needs a node here";
    if (kind == T_CLOSE_BRACE && previous == T_OPEN_BRACE)
        return "only a right side may have an empty block";
    if (expected[T_TAG] && !expected[T_REGEX] &&
        (kind == T_NUMBER || kind == T_OPEN_BRACE || kind == T_OPEN_SQUARE || kind == T_REGEX))
        return "unless it is a string or a tag, a node's label goes in parentheses";
    if (kind == T_ELLIPSIS && expected[T_TAG] && !expected[T_REGEX])
        return "`...` stands on the right side of a rule";
    if (!expected[T_NAME] && (previous == T_MINUS || previous == T_LESS || expected[T_ARROW]) &&
        (kind == T_GREATER || kind == T_ARROW || !expected[T_LESS]))
        return "edges are written `->`, `<-`, `<->`, `-[e]->`, `<-[e]-` and `<-[L]->`";
    const char *slip = foreign_declaration(parser);
    if (!slip) slip = slip_in_rule(parser, expected);
    return slip ? slip : slip_in_term(parser, expected);
}

static ggrt_suggestion guess_keyword(const Parser *parser, const bool *expected) {
    ggrt_suggestion guess = {0};
    if (parser->previous_starts_form && parser->previous.kind == T_NAME) {
        guess = ggrt_suggest_for(parser->previous.word);
        for (size_t i = 0; i < sizeof form_words / sizeof *form_words; i++)
            ggrt_suggest_consider(&guess, form_words[i]);
    } else if (parser->token.kind == T_NAME) {
        guess = ggrt_suggest_for(parser->token.word);
        for (size_t i = 0; i < sizeof clause_words / sizeof *clause_words; i++)
            if (expected[clause_words[i].kind]) ggrt_suggest_consider(&guess, clause_words[i].word);
    }
    return guess;
}

void report_unexpected(Parser *parser, const bool *expected) {
    Diagnostics *all = parser->diagnostics;
    Token token = parser->token;
    Span after = {parser->source, parser->previous.span.end, parser->previous.span.end};
    /* The skipped text may have held the missing bracket. */
    if (token.kind == T_END && parser->recovered) return;

    ggrt_suggestion guess = guess_keyword(parser, expected);
    if (guess.best && guess.typed != token.word) {
        Diagnostic *error =
            add_error(all, parser->previous.span, "no declaration begins with `%s`", guess.typed);
        add_suggestion(all, error, guess);
        return;
    }
    const char *slip = usual_slip(parser, expected);
    const char *barred = token.word && expected[T_NAME] ? barred_from_elements(token.word) : NULL;
    bool ends_here = token.kind == T_END || token.kind == T_CLOSE_BRACE ||
                     span_line(token.span) > span_line(after);
    if (expected[T_SEMICOLON] && ends_here && !guess.best && !slip) {
        add_error(all, after, "expected `;` before %s", describe_token(parser));
        return;
    }
    Diagnostic *error =
        add_error(all, token.kind == T_END ? after : token.span, "expected %s, found %s",
                  describe_expected(parser, expected), describe_token(parser));
    add_suggestion(all, error, guess);
    if (barred) add_help(all, error, "`%s` %s", token.word, barred);
    if (slip) add_help(all, error, "%s", slip);
    Bracket open = parser->innermost;
    bool unclosed = open.may_be_block ? token.kind == T_END : !expected[T_NAME];
    if (open.kind && unclosed && is_closer(token.kind))
        add_note(all, error, (Span){parser->source, open.span.end - 1, open.span.end},
                 "this bracket is still open");
}

bool skip_form(Parser *parser, size_t depth) {
    parser->in_query = false;
    parser->recovered = parser->skipping = true;
    if (diagnostics_full(parser->diagnostics)) parser->gave_up = true;
    bool held_forms = false, ended = false;
    for (;; next_token(parser)) {
        int kind = parser->token.kind;
        size_t open = parser->brackets.count;
        bool stray_brace = kind == T_CLOSE_BRACE && !parser->innermost.kind;
        if ((kind == T_SEMICOLON && open <= depth) || stray_brace) break;
        if (kind == T_END || open < depth || (ended && kind != T_ELSE)) {
            parser->repeat_token = true;
            break;
        }
        held_forms = held_forms || kind == T_SEMICOLON;
        ended = held_forms && kind == T_CLOSE_BRACE && open == depth;
    }
    parser->skipping = false;
    int next = parser->token.kind;
    return !parser->repeat_token || (ended && next != T_COMMA && next != T_BECOMES);
}
