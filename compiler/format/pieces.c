/* Where spaces go. A keyword may be a name, so after one the author's choice stands. */
#include "core/value/utf8.h"
#include "format/format.h"
#include "syntax/parser.h"

typedef enum Enclosure { IN_BRACKETS, IN_BLOCK, IN_EDGE } Enclosure;

typedef struct Level {
    Enclosure enclosure;
    unsigned questions; /* the `?` that have had no `:` yet */
} Level;

typedef struct Spacer {
    Arena *arena;
    VEC(Level) levels;
    const Piece *previous; /* that is no comment */
    bool holds_next;       /* no space follows it */
    bool closed_edge;
} Spacer;

static bool is_keyword(const Piece *piece) {
    const char first = piece->span.source->text[piece->span.begin];
    return piece->span.end > piece->span.begin && first >= 'a' && first <= 'z' &&
           piece->token != T_NAME && piece->token != T_SEARCH && piece->token != T_REGEX;
}

static bool ends_operand(const Piece *piece) {
    static const int kinds[] = {
        T_NAME, T_SEARCH, T_NUMBER, T_STRING,      T_HEAD,         T_REGEX,       T_TAG,  T_ANY,
        T_TRUE, T_FALSE,  T_NULL,   T_CLOSE_PAREN, T_CLOSE_SQUARE, T_CLOSE_BRACE, T_NONE, T_ITER};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (piece->token == kinds[i]) return true;
    return false;
}

static bool opens_block(const Piece *before) {
    const int kind = before->token;
    return ends_operand(before) ||
           (is_keyword(before) && kind != T_IN && kind != T_IF && kind != T_EXACT &&
            kind != T_FIND && kind != T_WHERE && kind != T_WHEN);
}

static bool touch(const Piece *first, const Piece *second) {
    return first->span.end == second->span.begin;
}

/* `-` and `->` may be the middle or the end of an edge. */
static bool continues_edge(const Spacer *spacer, const Piece *piece, const Piece *next) {
    if (spacer->closed_edge) return true;
    return spacer->previous->token == T_LESS &&
           (piece->token == T_ARROW ||
            (touch(spacer->previous, piece) && next->token != T_NUMBER) ||
            next->token == T_OPEN_SQUARE);
}

static bool wants_space(const Spacer *spacer, const Piece *piece, const Piece *next) {
    const Piece *before = spacer->previous;
    const Level *level = &spacer->levels.items[spacer->levels.count - 1];
    switch (piece->token) {
    case T_COMMA:
    case T_CLOSE_PAREN:
    case T_CLOSE_SQUARE: return false;
    case T_SEMICOLON: return before->token == T_BECOMES;
    case T_CLOSE_BRACE: return level->enclosure == IN_BLOCK && before->token != T_OPEN_BRACE;
    case T_COLON: return level->questions > 0;
    case T_DOT: return before->token == T_NUMBER;
    case T_RANGE: return false;
    case T_MINUS:
    case T_ARROW: return !spacer->holds_next && !continues_edge(spacer, piece, next);
    case T_OPEN_PAREN:
    case T_OPEN_SQUARE:
        if (is_keyword(before) && !spacer->holds_next) return !touch(before, piece);
        return !spacer->holds_next && !ends_operand(before);
    default: return !spacer->holds_next;
    }
}

static bool holds_next(const Spacer *spacer, const Piece *piece, const Piece *next) {
    const Piece *before = spacer->previous;
    switch (piece->token) {
    case T_ELLIPSIS:
        /* Alone, it is an item of a right side. */
        return spacer->levels.items[spacer->levels.count - 1].enclosure != IN_BLOCK ||
               touch(piece, next);
    case T_MINUS:
        if (next->token == T_OPEN_SQUARE) return true;
        if (continues_edge(spacer, piece, next) || ends_operand(before)) return false;
        return !is_keyword(before) || touch(piece, next);
    case T_RANGE: return next->token != T_DOT;
    case T_NOT:
    case T_DOT: return true;
    default: return piece->kind == PIECE_OPENS;
    }
}

static void take(Spacer *spacer, Piece *piece, const Piece *next) {
    const int token = piece->token;
    Level *level = &spacer->levels.items[spacer->levels.count - 1];
    if (token == T_OPEN_PAREN || token == T_OPEN_SQUARE || token == T_TAG_OPEN ||
        token == T_OPEN_BRACE)
        piece->kind = token == T_OPEN_BRACE && opens_block(spacer->previous) ? PIECE_OPENS_BLOCK
                                                                             : PIECE_OPENS;
    if (token == T_CLOSE_PAREN || token == T_CLOSE_SQUARE || token == T_CLOSE_BRACE)
        piece->kind = PIECE_CLOSES;
    piece->spaced = wants_space(spacer, piece, next);
    spacer->holds_next = holds_next(spacer, piece, next);
    spacer->closed_edge = piece->kind == PIECE_CLOSES && level->enclosure == IN_EDGE;
    level->questions += token == T_QUESTION;
    level->questions -= token == T_COLON && level->questions;
    const bool opens_edge = token == T_OPEN_SQUARE && spacer->previous->token == T_MINUS;
    if (piece->kind == PIECE_CLOSES)
        spacer->levels.count--;
    else if (piece->kind != PIECE_PLAIN)
        VEC_PUSH(spacer->arena, spacer->levels,
                 (Level){piece->kind == PIECE_OPENS_BLOCK ? IN_BLOCK
                         : opens_edge                     ? IN_EDGE
                                                          : IN_BRACKETS,
                         0});
    spacer->previous = piece;
}

/* Tokens and comments in order. A comment inside a `${}` is a part of its string. */
static Pieces merge(Arena *arena, const Tree *tree) {
    Pieces pieces = {0};
    size_t comment = 0, strings = 0;
    for (size_t i = 0; i <= tree->tokens.count; i++) {
        const Lexeme *token = i < tree->tokens.count ? &tree->tokens.items[i] : NULL;
        for (; comment < tree->comments.count &&
               (!token || tree->comments.items[comment].begin < token->span.begin);
             comment++)
            if (!strings)
                VEC_PUSH(arena, pieces,
                         (Piece){.kind = PIECE_COMMENT,
                                 .span = tree->comments.items[comment],
                                 .spaced = true});
        if (!token) break;
        if (strings)
            pieces.items[pieces.count - 1].span.end = token->span.end;
        else
            VEC_PUSH(arena, pieces, (Piece){.token = token->kind, .span = token->span});
        strings += token->kind == T_HEAD;
        strings -= token->kind == T_TAIL;
    }
    return pieces;
}

static unsigned line_breaks_between(Span first, Span second) {
    const uint32_t breaks =
        span_line(second) - span_line((Span){first.source, first.end - 1, first.end});
    return breaks > 2 ? 2 : breaks;
}

/* `before` is NULL for the first piece. */
static void locate(Piece *piece, const Piece *before) {
    const uint32_t line = piece->span.source->line_starts.items[span_line(piece->span) - 1];
    const bool follows = before && before->span.begin >= line;
    const uint32_t from = follows ? before->span.begin : line;
    const size_t gap = ggrt_utf8_count(piece->span.source->text + from, piece->span.begin - from);
    piece->column = follows ? before->column + gap : gap;
    piece->offset = follows ? before->offset + gap : 0;
    piece->line_breaks = before ? line_breaks_between(before->span, piece->span) : 0;
}

Pieces pieces_of(Arena *arena, const Tree *tree) {
    const Pieces pieces = merge(arena, tree);
    if (!pieces.count) return pieces;
    const Piece edge = {.token = T_SEMICOLON, .span = {pieces.items->span.source, 0, 0}};
    Spacer spacer = {.arena = arena, .previous = &edge};
    VEC_PUSH(arena, spacer.levels, (Level){IN_BLOCK, 0});
    const Piece *end = pieces.items + pieces.count;
    VEC_EACH (piece, pieces) {
        locate(piece, piece == pieces.items ? NULL : piece - 1);
        if (piece->kind == PIECE_COMMENT) continue;
        const Piece *next = piece + 1;
        while (next < end && next->kind == PIECE_COMMENT) next++;
        take(&spacer, piece, next < end ? next : &edge);
        if (piece != pieces.items && piece[-1].kind == PIECE_COMMENT) piece->spaced = true;
    }
    find_tables(pieces);
    break_lines(arena, pieces);
    return pieces;
}
