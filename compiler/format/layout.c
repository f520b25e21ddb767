/* Lines: their indentation, and the column of the comments at their ends. */
#include "core/value/utf8.h"
#include "emit/writer.h"
#include "format/format.h"
#include "syntax/parser.h"

enum { STEP = 2 };

typedef struct Line {
    Writer code;
    size_t width;
    const char *comment; /* after the code, or NULL */
    bool is_apart;       /* an empty line comes before it */
} Line;

/* A bracket that is open, or the file. */
typedef struct Nest {
    bool is_block;
    size_t inside, closing; /* the indentation of a line that begins a part, or with the closer */
    /* In a block: */
    bool holds_items, in_form;
    size_t
        items; /* the column of the right side's first item, if the form has come to that; or 0 */
} Nest;

typedef struct Page {
    Arena *arena;
    VEC(Line) lines;
    VEC(Nest) nests;
    size_t indentation; /* of the present line */
    int last_token;
} Page;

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

/* `first` is the first piece of the line, or after it, that is no comment. */
static size_t indentation_for(const Page *page, const Piece *piece, const Piece *first) {
    const Nest *nest = &page->nests.items[page->nests.count - 1];
    if (piece->kind == PIECE_CLOSES) return nest->closing;
    if (!nest->is_block || !nest->in_form || !first) return nest->inside;
    return nest->items && page->last_token == T_COMMA ? nest->items : nest->inside + STEP;
}

static void begin_line(Page *page, const Piece *piece, const Piece *end) {
    const Piece *first = piece;
    while (first < end && first->kind == PIECE_COMMENT) first++;
    page->indentation = indentation_for(page, piece, first < end ? first : NULL);
    const bool is_inner =
        page->lines.count && piece->kind != PIECE_CLOSES && piece[-1].kind != PIECE_OPENS_BLOCK;
    Line line = {.code.arena = page->arena,
                 .width = page->indentation,
                 .is_apart = is_inner && piece->line_breaks > 1};
    cw_add(&line.code, arena_format(page->arena, "%*s", (int)page->indentation, ""));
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
static void follow_nesting(Page *page, const Piece *piece, bool is_last, size_t column) {
    Nest *nest = &page->nests.items[page->nests.count - 1];
    page->last_token = piece->token;
    if (piece->kind == PIECE_CLOSES) {
        page->nests.count--;
        if (nest->is_block && !nest[-1].items) nest[-1].in_form = false;
        return;
    }
    nest->in_form = piece->token != (nest->holds_items ? T_COMMA : T_SEMICOLON);
    if (piece->token == T_SEMICOLON) nest->items = 0;
    if (piece->token == T_BECOMES) nest->items = is_last ? nest->inside + STEP : column + 1;
    if (piece->kind == PIECE_PLAIN) return;
    const bool is_block = piece->kind == PIECE_OPENS_BLOCK;
    const size_t outer =
        is_block && nest->is_block && !nest->items ? nest->inside : page->indentation;
    const Nest inner = {.is_block = is_block,
                        .holds_items = is_block && holds_items(piece),
                        .inside = is_last ? outer + STEP : column + is_block,
                        .closing = outer};
    VEC_PUSH(page->arena, page->nests, inner);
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
    const bool spaced = !begins && piece->spaced;
    cw_add(&line->code, spaced ? " " : "");
    cw_add(&line->code, text);
    line->width = last_break ? strlen(last_break + 1)
                             : line->width + spaced + ggrt_utf8_count(text, strlen(text));
    if (piece->kind != PIECE_COMMENT)
        follow_nesting(page, piece, ends_line(piece, end), line->width);
}

/* The comments of neighbouring lines share a column. */
static const char *print_lines(const Page *page) {
    Writer out = {.arena = page->arena};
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
        cw_add(&out, line->is_apart ? "\n" : "");
        cw_add(&out, cw_text(&line->code));
        if (line->comment)
            cw_add(&out, arena_format(page->arena, "%*s%s", (int)(column - line->width + 1), "",
                                      line->comment));
        cw_add(&out, "\n");
    }
    return cw_text(&out);
}

const char *lay_out(Arena *arena, Pieces pieces) {
    if (!pieces.count) return "";
    Page page = {.arena = arena};
    VEC_PUSH(arena, page.nests, (Nest){.is_block = true});
    VEC_EACH (piece, pieces) add_piece(&page, piece, pieces.items + pieces.count);
    return print_lines(&page);
}
