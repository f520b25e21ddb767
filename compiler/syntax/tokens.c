/* The values of tokens, the brackets that they open and close, and text that is no token. */
#include <math.h>

#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/utf8.h"
#include "syntax/parser.h"

/* Bounds the memory of the tree, which the size of the file alone does not. */
enum { MAX_TOKENS = 10000000 };

const char *intern_word(Reader *reader, const char *text, size_t length) {
    void **slot = table_slot(reader->arena, &reader->words, text, length);
    if (!*slot) *slot = arena_text(reader->arena, text, length);
    return *slot;
}

static const char *token_text(const Parser *parser) {
    return parser->source->text + parser->token.span.begin;
}

static uint32_t token_length(const Parser *parser) {
    return parser->token.span.end - parser->token.span.begin;
}

int refuse_token(Parser *parser, const char *message, const char *help) {
    /* One error is enough for a form that is being skipped. */
    if (parser->skipping) return T_GG_error;
    Diagnostic *error = add_error(parser->diagnostics, parser->token.span, "%s", message);
    if (help) add_help(parser->diagnostics, error, "%s", help);
    return T_GG_error;
}

int take_word(Parser *parser, int kind) {
    parser->token.word = intern_word(parser->reader, token_text(parser), token_length(parser));
    return kind;
}

int take_number(Parser *parser) {
    double number = 0;
    ggrt_parse_number(token_text(parser), token_length(parser), &number);
    if (isinf(number)) return refuse_token(parser, "this number is too large for a double", NULL);
    parser->token.value = ggrt_number(number);
    return T_NUMBER;
}

ggrt_value string_value(Parser *parser, Span span, const char *bytes, size_t length) {
    ggrt_context *values = parser->reader->values;
    ggrt_value value = ggrt_string(values, length ? bytes : "", length);
    if (ggrt_failed(values))
        add_error(parser->diagnostics, span, "this string passes the limit of 16 MiB");
    values->problem.status = GGRT_OK;
    return value;
}

static int take_string(Parser *parser, int kind, const char *bytes, size_t length) {
    parser->token.value = string_value(parser, parser->token.span, bytes, length);
    return kind;
}

int take_text(Parser *parser, int kind, uint32_t skip_before, uint32_t skip_after) {
    return take_string(parser, kind, token_text(parser) + skip_before,
                       token_length(parser) - skip_before - skip_after);
}

void string_begin(Parser *parser, bool after_interpolation) {
    parser->text.count = 0;
    parser->after_interpolation = after_interpolation;
    if (after_interpolation) parser->brackets.count--;
}

void string_add(Parser *parser, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) VEC_PUSH(parser->arena, parser->text, bytes[i]);
}

void string_add_escape(Parser *parser, uint32_t length) {
    Span span = {parser->source, parser->offset - length, parser->offset};
    const char *escape = parser->source->text + span.begin;
    if (escape[1] == '$') {
        string_add(parser, "$", 1);
        return;
    }
    char quoted[sizeof "\"\\uD83D\\uDE00\""];
    snprintf(quoted, sizeof quoted, "\"%.*s\"", (int)length, escape);
    ggrt_json_reader json = ggrt_json_open(parser->reader->values, quoted, length + 2);
    ggrt_value meant;
    if (ggrt_json_read(&json, &meant)) {
        string_add(parser, ggrt_bytes(meant.as.object), meant.as.object->length);
    } else if (escape[1] != 'u') {
        Diagnostic *error =
            add_error(parser->diagnostics, span, "unknown escape `%.*s`", (int)length, escape);
        add_help(parser->diagnostics, error,
                 "write `\\\\` for a backslash; the other escapes are "
                 "`\\\" \\/ \\$ \\b \\f \\n \\r \\t \\uXXXX`");
    } else {
        add_error(parser->diagnostics, span, "%s",
                  length == 2 ? "`\\u` needs four hexadecimal digits"
                              : "this escape is half of a surrogate pair");
    }
}

int string_end(Parser *parser, bool before_interpolation) {
    int kind = parser->after_interpolation ? (before_interpolation ? T_MIDDLE : T_TAIL)
                                           : (before_interpolation ? T_HEAD : T_STRING);
    return take_string(parser, kind, parser->text.items, parser->text.count);
}

static bool is_interpolation(int kind) {
    return kind == T_HEAD || kind == T_MIDDLE;
}

int refuse_open_string(Parser *parser) {
    parser->token.span.end = span_whole_line(parser->token.span).end;
    return refuse_token(parser, "this string is not closed on its line",
                        is_interpolation(parser->innermost.kind) && !parser->after_interpolation
                            ? "a `${` before it has no `}`"
                            : "end it with `\"`; a line break in a string is written `\\n`");
}

static const struct {
    uint32_t first, last;
    const char *name, *help;
} lookalikes[] = {
    {'\'', '\'', "single quote", "strings take double quotes"},
    {'`', '`', "backquote", "strings take double quotes, and `${...}` works in them"},
    {'#', '#', "`#`", "a tag is `#word`, with no space; a comment begins with `//`"},
    {0x00A0, 0x00A0, "no-break space", "replace it with a plain space"},
    {0x2000, 0x200A, "typographic space", "replace it with a plain space"},
    {0x200B, 0x200F, "invisible character", "delete it"},
    {0x2010, 0x2015, "typographic dash", "replace it with `-`"},
    {0x2018, 0x201F, "smart quote", "replace it with a straight `\"`"},
    {0x2026, 0x2026, "ellipsis character", "replace it with `...`"},
    {0x202F, 0x202F, "no-break space", "replace it with a plain space"},
    {0x2190, 0x21FF, "arrow character", "arrows are written `->`, `<-`, `<->` and `=>`"},
    {0x2212, 0x2212, "typographic minus", "replace it with `-`"},
    {0x3000, 0x3000, "ideographic space", "replace it with a plain space"},
    {0xFEFF, 0xFEFF, "byte order mark", "only the start of a file may have one"},
};

int refuse_character(Parser *parser) {
    uint32_t code = 0;
    ggrt_utf8_decode(token_text(parser), token_length(parser), &code);
    const char *name =
        code < ' ' || code == 0x7F
            ? "control character"
            : arena_format(parser->arena, "`%.*s`", (int)token_length(parser), token_text(parser));
    const char *help = code > 0x7F ? "outside strings and comments, a grammar is ASCII" : NULL;
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        if (code < lookalikes[i].first || code > lookalikes[i].last) continue;
        name = lookalikes[i].name;
        help = lookalikes[i].help;
    }
    if (code < ' ' || code >= 0x7F) name = arena_format(parser->arena, "%s (U+%04X)", name, code);

    return refuse_token(parser, arena_format(parser->arena, "unexpected %s", name), help);
}

static Bracket innermost_bracket(const Parser *parser) {
    size_t count = parser->brackets.count;
    return count ? parser->brackets.items[count - 1] : (Bracket){.may_be_block = true};
}

bool closes_interpolation(const Parser *parser) {
    return is_interpolation(innermost_bracket(parser).kind);
}

static bool precedes_form(int kind) {
    return kind == T_END || kind == T_SEMICOLON || kind == T_OPEN_BRACE || kind == T_CLOSE_BRACE;
}

bool may_begin_form(const Parser *parser) {
    return parser->innermost.may_be_block && precedes_form(parser->previous.kind);
}

bool may_begin_query(const Parser *parser) {
    const int before = parser->previous.kind;
    return parser->in_query ||
           (!parser->innermost.may_be_block && before != T_IF && before != T_IN);
}

static void give_up(Parser *parser, const char *limit) {
    parser->token.kind = refuse_token(parser, limit, NULL);
    parser->gave_up = true;
}

static void open_bracket(Parser *parser) {
    int before = parser->previous.kind;
    Bracket bracket = {parser->token.kind, parser->token.span,
                       parser->token.kind == T_OPEN_BRACE && parser->innermost.may_be_block &&
                           before != T_ASSIGN && before != T_COLON};
    VEC_PUSH(parser->arena, parser->brackets, bracket);
    if (parser->brackets.count > MAX_NESTING) give_up(parser, NESTING_MESSAGE);
}

/* Where brackets do not pair up, this guesses which were left open, for recovery's sake. */
static void track_brackets(Parser *parser) {
    int open = parser->innermost.kind;
    switch (parser->token.kind) {
    case T_OPEN_PAREN:
    case T_OPEN_SQUARE:
    case T_OPEN_BRACE:
    case T_TAG_OPEN:
    case T_HEAD:
    case T_MIDDLE: open_bracket(parser); break;
    case T_CLOSE_PAREN:
    case T_CLOSE_SQUARE:
        if (open == T_OPEN_PAREN || open == T_OPEN_SQUARE) parser->brackets.count--;
        break;
    case T_CLOSE_BRACE:
        while (parser->brackets.count) {
            open = parser->brackets.items[--parser->brackets.count].kind;
            if (open == T_OPEN_BRACE || open == T_TAG_OPEN) break;
        }
        break;
    case T_SEMICOLON:
        while (!innermost_bracket(parser).may_be_block) parser->brackets.count--;
        break;
    default: break;
    }
}

void next_token(Parser *parser) {
    if (parser->repeat_token) {
        parser->repeat_token = false;
        return;
    }
    parser->innermost = innermost_bracket(parser);
    parser->previous_starts_form = may_begin_form(parser);
    parser->previous = parser->token;
    parser->token = (Token){.kind = T_END, .span = {parser->source, 0, 0}};
    if (parser->gave_up) return;
    parser->token.kind = scan_token(parser->scanner);
    if (parser->reader->keeps_tokens && parser->token.kind != T_END)
        VEC_PUSH(parser->arena, parser->tree.tokens,
                 (Lexeme){parser->token.kind, parser->token.span});
    track_brackets(parser);
    if (++parser->token_count > MAX_TOKENS)
        give_up(parser, "this passes the limit of 10^7 tokens in a file");
}
