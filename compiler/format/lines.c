/* Which lines the pieces stand on, and which of them the author has set out as a table. */
#include "format/format.h"
#include "syntax/parser.h"

/* A column is followed up and down this many lines, of up to so many characters. */
enum { MOST_ROWS = 100, WIDEST_TABLE = 160 };
enum { LONGEST_INLINE_BLOCK = 100 };

static bool says(Span span, const char *text) {
    for (uint32_t at = span.begin; at < span.end; at++)
        if (!strncmp(span.source->text + at, text, strlen(text))) return true;
    return false;
}

/* A comment at the end of a line, or an `allow` above it, is about all of the line. */
static void mark_whole_lines(Pieces pieces, bool *is_whole) {
    for (size_t begin = 0, end; begin < pieces.count; begin = end) {
        const Piece *first = &pieces.items[begin];
        for (end = begin + 1; end < pieces.count && !pieces.items[end].line_breaks;) end++;
        const bool whole =
            pieces.items[end - 1].kind == PIECE_COMMENT ||
            (begin && first[-1].kind == PIECE_COMMENT && says(first[-1].span, "allow("));
        for (size_t i = begin; i < end; i++) is_whole[i] = whole;
    }
}

/* A block or the file, as far as it has been read. */
typedef struct Body {
    VEC(size_t) starts; /* the pieces that would begin lines */
    size_t forms;       /* the `;` in it, at any depth */
    bool has_lines;     /* or is too long for one */
} Body;

static void spread(Pieces pieces, const bool *is_whole, const Body *body) {
    if (!body->forms || (body->forms == 1 && !body->has_lines)) return;
    VEC_EACH (start, body->starts)
        if (*start < pieces.count && !is_whole[*start] && !pieces.items[*start].line_breaks)
            pieces.items[*start].line_breaks = 1;
}

void break_lines(Arena *arena, Pieces pieces) {
    bool *is_whole = ARENA_ARRAY(arena, bool, pieces.count);
    VEC(Body) bodies = {0};
    VEC_PUSH(arena, bodies, (Body){.has_lines = true});
    mark_whole_lines(pieces, is_whole);
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        const int next = i + 1 < pieces.count ? piece[1].token : T_SEMICOLON;
        Body *body = &bodies.items[bodies.count - 1];
        body->has_lines |= piece->line_breaks > 0;
        if (piece->kind == PIECE_OPENS || piece->kind == PIECE_OPENS_BLOCK) {
            Body inner = {0};
            VEC_PUSH(arena, inner.starts, i + 1);
            VEC_PUSH(arena, bodies, inner);
        }
        bool ends_form = piece->token == T_SEMICOLON;
        body = &bodies.items[bodies.count - 1];
        body->forms += ends_form;
        if (piece->kind == PIECE_CLOSES) {
            VEC_PUSH(arena, body->starts, i);
            body->has_lines |= piece->span.begin - pieces.items[*body->starts.items].span.begin >
                               LONGEST_INLINE_BLOCK;
            spread(pieces, is_whole, body);
            ends_form = body->forms && next != T_SEMICOLON && next != T_ELSE;
            body[-1].forms += body->forms;
            body[-1].has_lines |= body->has_lines;
            body = &bodies.items[--bodies.count - 1];
        }
        if (ends_form) VEC_PUSH(arena, body->starts, i + 1);
    }
    spread(pieces, is_whole, bodies.items);
}

static uint32_t gap_before(const Piece *piece) {
    return piece->span.begin - piece[-1].span.end;
}

/* What stands in the same cell of the line above or below, or NULL. */
static const Piece *neighbour_of(Pieces pieces, const Piece *piece, int step) {
    unsigned lines = 0;
    for (const Piece *other = piece; lines < 2;) {
        if (step < 0) lines += other->line_breaks;
        if (other == pieces.items + (step < 0 ? 0 : pieces.count - 1)) break;
        other += step;
        if (other->offset > WIDEST_TABLE) break;
        if (step > 0) lines += other->line_breaks;
        if (lines == 1 && other->offset == piece->offset && other->spaced && other->token &&
            (other->token == piece->token || other[-1].token == piece[-1].token))
            return other;
    }
    return NULL;
}

/* Cells that all have the same gap before them are in line without it. */
static bool is_in_column(Pieces pieces, const Piece *piece) {
    for (int step = -1; step < 2; step += 2) {
        const Piece *cell = piece;
        for (int rows = 0; rows < MOST_ROWS && (cell = neighbour_of(pieces, cell, step)); rows++)
            if (gap_before(cell) != gap_before(piece)) return true;
    }
    return false;
}

void find_tables(Pieces pieces) {
    VEC_EACH (piece, pieces)
        piece->is_in_table = piece->offset && piece->offset < WIDEST_TABLE && !piece->line_breaks &&
                             piece->spaced && piece->token && gap_before(piece) > 1 &&
                             is_in_column(pieces, piece);
}
