/* The standard layout of a grammar. It keeps every token and comment, and the author's line breaks;
 * it sets the spaces and the indentation, and gives a form a line of its own. */
#ifndef GGC_FORMAT_H
#define GGC_FORMAT_H

#include "syntax/tree.h"

typedef enum PieceKind {
    PIECE_PLAIN,
    PIECE_COMMENT,
    PIECE_OPENS,
    PIECE_OPENS_BLOCK,
    PIECE_CLOSES
} PieceKind;

/* A comment, a token, or a whole string with its `${}`s. */
typedef struct Piece {
    PieceKind kind;
    int token; /* 0 for a comment */
    Span span;
    unsigned line_breaks; /* before it: 0, 1, or 2 for an empty line or more */
    bool spaced;          /* from the piece before, if that is on its line */
    /* In the source, in characters: from the start of its line, and from the first piece there. */
    size_t column, offset;
    bool is_in_table; /* it keeps its offset */
} Piece;
typedef VEC(Piece) Pieces;

/* The tree must have its tokens. */
Pieces pieces_of(Arena *arena, const Tree *tree);

void find_tables(Pieces pieces);
void break_lines(Arena *arena, Pieces pieces);

const char *lay_out(Arena *arena, Pieces pieces);

#endif
