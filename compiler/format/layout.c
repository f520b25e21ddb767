/* Lines: their indentation, and the column of the comments at their ends. */
#include "base/out.h"
#include "core/value/utf8.h"
#include "format/format.h"
#include "syntax/parser.h"

enum { STEP = 2 };

typedef struct Line {
    Out code;
    size_t width;
    const char *comment; /* after the code, or NULL */
    bool is_apart;       /* an empty line comes before it */
} Line;

/* The `?` of a conditional whose `:` is to come. */
typedef struct Question {
    const Piece *piece;
    size_t column;
} Question;

/* A bracket that is open, or the file. */
typedef struct Nest {
    bool is_block, is_list;
    size_t inside, closing; /* the indentation of a line that begins a part, or with the closer */
    size_t operators;       /* of one that goes on with an operator */
    size_t hanging;         /* the column in the source that asks for `closing` + STEP; or 0 */
    bool in_branch;         /* that part has a line that begins with `:` */
    VEC(Question) questions;
    /* In a block: */
    bool holds_items, in_form;
    size_t items; /* the column of the first item, while in a right side; or 0 */
} Nest;

typedef struct Page {
    Arena *arena;
    VEC(Line) lines;
    VEC(Nest) nests;
    const Piece *first;  /* of the present line */
    size_t indentation;  /* of that */
    size_t margin;       /* from which a bracket that ends the line is indented */
    const Piece *latest; /* that is no comment; NULL before any */
} Page;

static bool is_one_of(int token, const int *tokens) {
    while (*tokens && *tokens != token) tokens++;
    return *tokens;
}

static bool is_operator(const Piece *piece) {
    static const int tokens[] = {T_COALESCE, T_OR,      T_AND,      T_EQUAL, T_UNEQUAL, T_AT_MOST,
                                 T_AT_LEAST, T_GREATER, T_EITHER,   T_BOTH,  T_PLUS,    T_TIMES,
                                 T_DIVIDE,   T_MODULO,  T_QUESTION, T_COLON, 0};
    /* A `-` with no space after it is a sign, or part of an edge. */
    return piece->token == T_MINUS ? piece[1].spaced : is_one_of(piece->token, tokens);
}

static bool begins_clause(const Page *page, const Piece *piece) {
    static const int tokens[] = {T_WHERE, T_WEIGHT, T_SHARE, T_PRIORITY, T_LIMIT,
                                 T_GROUP, T_DELAY,  T_LET,   T_SET,      0};
    return is_one_of(piece->token, tokens) && page->latest && page->latest->token != T_DOT;
}

/* Less the spaces and carriage returns at the ends of its lines. */
static const char *text_of(Arena *arena, const Piece *piece) {
    const char *source = piece->span.source->text;
    char *text = arena_alloc(arena, piece->span.end - piece->span.begin + 1), *out = text;
    for (uint32_t i = piece->span.begin; i <= piece->span.end; i++) {
        const char byte = (char)(i == piece->span.end ? 0 : source[i] == '\r' ? '\n' : source[i]);
        if (byte == '\n' && source[i] == '\n' && source[i - 1] == '\r') continue;
        while ((byte == '\n' || !byte) && piece->kind == PIECE_COMMENT &&
               (out[-1] == ' ' || out[-1] == '\t'))
            out--;
        *out++ = byte;
    }
    return text;
}

/* `first` is the first piece of the line, or after it, that is no comment; or NULL. */
static size_t indentation_for(const Page *page, const Piece *piece, const Piece *first) {
    const Nest *nest = &page->nests.items[page->nests.count - 1];
    if (piece->kind == PIECE_CLOSES) return nest->closing;
    if (!first) return nest->inside;
    if (first->token == T_COLON && nest->questions.count) {
        const Question *question = &nest->questions.items[nest->questions.count - 1];
        if (question->piece->offset && question->piece->column == first->column)
            return question->column;
    }
    if (is_operator(first))
        return nest->operators + (nest->in_branch && first->token != T_COLON ? STEP : 0);
    if (nest->items && !begins_clause(page, first)) return nest->items;
    return nest->is_block && nest->in_form && !nest->holds_items ? nest->inside + STEP
                                                                 : nest->inside;
}

/* Whether the line is all one expression's, so that its operators can stand straight below it. */
static bool begins_operand(const Page *page, const Nest *nest, const Piece *piece) {
    if (begins_clause(page, piece) || piece->token == T_FOR || piece->token == T_ELSE) return false;
    return nest->is_block
               ? nest->in_form && page->latest->token != T_COMMA && piece->token != T_BECOMES
               : !nest->is_list;
}

static void begin_line(Page *page, const Piece *piece, const Piece *end) {
    Nest *nest = &page->nests.items[page->nests.count - 1];
    const Piece *first = piece;
    while (first < end && first->kind == PIECE_COMMENT) first++;
    if (nest->hanging && piece->column == nest->hanging)
        nest->inside = nest->operators = nest->closing + STEP;
    nest->hanging = 0;
    page->first = piece;
    page->indentation = page->margin = indentation_for(page, piece, first < end ? first : NULL);
    if (first == piece && !is_operator(piece))
        nest->operators = page->indentation + (begins_operand(page, nest, piece) ? 0 : STEP);
    if (first == piece)
        nest->in_branch = piece->token == T_COLON || (nest->in_branch && is_operator(piece));
    const bool is_inner =
        page->lines.count && piece->kind != PIECE_CLOSES && piece[-1].kind != PIECE_OPENS_BLOCK;
    Line line = {.code.arena = page->arena,
                 .width = page->indentation,
                 .is_apart = is_inner && piece->line_breaks > 1};
    out_repeat(&line.code, ' ', page->indentation);
    VEC_PUSH(page->arena, page->lines, line);
}

static bool ends_line(const Piece *piece, const Piece *end) {
    return piece + 1 == end || piece[1].line_breaks ||
           (piece[1].kind == PIECE_COMMENT && ends_line(piece + 1, end));
}

/* Whether the block that this opens has no `;`, and so lists pattern items. */
static bool holds_items(const Piece *piece) {
    for (size_t depth = 1; depth;) {
        if ((++piece)->token == T_SEMICOLON) return false;
        depth += piece->kind == PIECE_OPENS || piece->kind == PIECE_OPENS_BLOCK;
        depth -= piece->kind == PIECE_CLOSES;
    }
    return true;
}

/* What follows a bracket on its line sets the column of the lines inside. */
static void open_nest(Page *page, const Piece *piece, bool is_last, size_t column) {
    const Nest *nest = &page->nests.items[page->nests.count - 1];
    const bool is_block = piece->kind == PIECE_OPENS_BLOCK;
    const bool of_items = is_block && holds_items(piece);
    const bool is_item = of_items && (page->first->token == T_IF || page->first->token == T_FOR ||
                                      page->first->kind == PIECE_CLOSES || nest->items);
    const size_t outer = is_block && nest->is_block && !is_item ? nest->inside : page->margin;
    const size_t inside = is_last ? outer + STEP : column + is_block;
    const bool is_record =
        !is_block && piece->token != T_OPEN_PAREN && piece->token != T_OPEN_SQUARE;
    VEC_PUSH(page->arena, page->nests,
             (Nest){.is_block = is_block,
                    .is_list = is_record,
                    .holds_items = of_items,
                    .inside = inside,
                    .closing = outer,
                    .operators = is_record || is_block ? inside + STEP : inside,
                    .hanging = is_last || is_block ? 0 : page->first->column + STEP});
}

/* `column` is that of the piece's end. */
static void follow_nesting(Page *page, const Piece *piece, const Piece *end, size_t column) {
    Nest *nest = &page->nests.items[page->nests.count - 1];
    const int token = piece->token;
    const bool is_last = ends_line(piece, end);
    if (token == T_SEMICOLON || begins_clause(page, piece)) nest->items = 0;
    page->latest = piece;
    if (piece->kind == PIECE_CLOSES) {
        const bool ends_form =
            nest->is_block && !nest[-1].items && (piece + 1 == end || piece[1].token != T_BECOMES);
        page->nests.count--;
        if (ends_form) nest[-1].in_form = false;
        return;
    }
    nest->in_form = token != (nest->holds_items ? T_COMMA : T_SEMICOLON);
    if (token == T_QUESTION) VEC_PUSH(page->arena, nest->questions, (Question){piece, column - 1});
    if (token == T_COLON && nest->questions.count) nest->questions.count--;
    if (token == T_COMMA && !nest->is_block) {
        nest->is_list = true;
        nest->operators = nest->inside + STEP;
    }
    if (token == T_BECOMES) nest->items = is_last ? nest->inside + STEP : column + 1;
    if (token == T_BECOMES && piece == page->first) page->margin = nest->items;
    if (piece->kind != PIECE_PLAIN) open_nest(page, piece, is_last, column);
}

static void add_piece(Page *page, const Piece *piece, const Piece *end) {
    const bool begins = piece->line_breaks || !page->lines.count;
    if (begins) begin_line(page, piece, end);
    Line *line = &page->lines.items[page->lines.count - 1];
    const char *text = text_of(page->arena, piece), *last_break = strrchr(text, '\n');
    if (!begins && piece->kind == PIECE_COMMENT && text[1] == '/') {
        line->comment = text;
        return;
    }
    size_t spaces = !begins && piece->spaced;
    const size_t cell = page->indentation + piece->offset;
    if (spaces && piece->is_in_table && !page->first->offset && cell > line->width)
        spaces = cell - line->width;
    out_repeat(&line->code, ' ', spaces);
    out_add(&line->code, text);
    line->width = last_break ? strlen(last_break + 1)
                             : line->width + spaces + ggrt_utf8_count(text, strlen(text));
    if (piece->kind != PIECE_COMMENT) follow_nesting(page, piece, end, line->width);
}

/* The comments of neighbouring lines share a column. */
static const char *print_lines(const Page *page) {
    Out out = {.arena = page->arena};
    const Line *end = page->lines.items + page->lines.count, *run_end = page->lines.items;
    size_t column = 0;
    VEC_EACH (line, page->lines) {
        if (line >= run_end) {
            column = line->width;
            for (run_end = line + 1;
                 line->comment && run_end < end && run_end->comment && !run_end->is_apart;
                 run_end++)
                if (run_end->width > column) column = run_end->width;
        }
        out_add(&out, line->is_apart ? "\n" : "");
        out_add(&out, out_text(&line->code));
        if (line->comment)
            out_format(&out, "%*s%s", (int)(column - line->width + 1), "", line->comment);
        out_add(&out, "\n");
    }
    return out_text(&out);
}

const char *lay_out(Arena *arena, Pieces pieces) {
    if (!pieces.count) return "";
    Page page = {.arena = arena};
    VEC_PUSH(arena, page.nests, (Nest){.is_block = true});
    VEC_EACH (piece, pieces) add_piece(&page, piece, pieces.items + pieces.count);
    return print_lines(&page);
}
