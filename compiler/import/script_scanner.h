/* The tokens of JavaScript. The parser asks for each by its spelling. */
#ifndef GGC_SCRIPT_SCANNER_H
#define GGC_SCRIPT_SCANNER_H

#include "import/script.h"

typedef struct Scanner {
    Arena *arena;
    const Source *source;
    uint32_t at;  /* of the next token; after an error, the end of the text */
    uint32_t end; /* of the last token */
    int depth;
    ScriptError error; /* the first */
} Scanner;

/* Passes `length` bytes, and the spaces and comments after them. */
void scan_past(Scanner *scanner, size_t length);

/* Returns a stand-in, so that parsing can wind down. */
PRINTF_LIKE(2) Script *scan_error(Scanner *scanner, const char *format, ...);
/* The same, with a message that says what stands there instead. */
Script *scan_unexpected(Scanner *scanner, const char *expected);

/* A token is a whole word or operator. */
bool scan_sees(const Scanner *scanner, const char *token);
bool scan_takes(Scanner *scanner, const char *token);
void scan_expect(Scanner *scanner, const char *token);

/* A node that begins at `begin` and ends with the last token. */
Script *scan_node(Scanner *scanner, ScriptKind kind, uint32_t begin, const char *text);

/* Each returns NULL if the next token is not of its kind. */
Script *scan_word(Scanner *scanner);
Script *scan_number(Scanner *scanner);
Script *scan_string(Scanner *scanner);
Script *scan_regex(Scanner *scanner);

/* From the backquote or `}` that is next, to the backquote or `${` that ends the piece. */
Script *scan_template_piece(Scanner *scanner, bool *is_last);

#endif
