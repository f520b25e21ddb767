#include "emit/writer.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "core/value/number.h"

enum { LINE_WIDTH = 100, INDENT = 4, DEEPEST_INDENT = 16, LITERAL_PIECE = 72 };

void cw_add(Writer *writer, const char *text) {
    out_add(&writer->out, text);
}

static size_t indent(Writer *writer, int depth) {
    const int levels = depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT;
    out_repeat(&writer->out, ' ', (size_t)levels * INDENT);
    return (size_t)levels * INDENT;
}

/* Where to end a line that has `room` columns: at a space outside any literal, as little nested as
 * can be in the later part of the line. */
static size_t break_in(const char *text, size_t room) {
    size_t best = 0, i = 0;
    int nesting = 0, best_nesting = 0;
    for (bool quoted = false; text[i] && (i <= room || !best); i++) {
        const char c = text[i];
        if (c == '"') quoted = !quoted;
        if (quoted) {
            i += c == '\\';
            continue;
        }
        nesting += (c == '(' || c == '{') - (c == ')' || c == '}');
        if (c != ' ' || !i || !strchr(",&|=)\"?:", text[i - 1]) || strcmp(text + i, " {") == 0)
            continue;
        if (best < room / 3 || nesting <= best_nesting) {
            best = i;
            best_nesting = nesting;
        }
    }
    return !best || (!text[i] && i <= room) ? i : best;
}

static void add_line(Writer *writer, const char *text) {
    for (int depth = writer->depth;; depth = writer->depth + 2) {
        const size_t length = break_in(text, LINE_WIDTH - indent(writer, depth));
        out_bytes(&writer->out, text, length);
        cw_add(writer, "\n");
        if (!text[length]) return;
        text += length + 1;
    }
}

void cw_line(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(writer, arena_vformat(writer->out.arena, format, arguments));
    va_end(arguments);
}

void cw_open(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cw_line(writer, "%s {", arena_vformat(writer->out.arena, format, arguments));
    va_end(arguments);
    writer->depth++;
}

void cw_close(Writer *writer, const char *after) {
    writer->depth--;
    cw_line(writer, "}%s", after);
}

void cw_else(Writer *writer, const char *condition) {
    cw_close(writer,
             condition ? arena_format(writer->out.arena, " else if (%s) {", condition) : " else {");
    writer->depth++;
}

void cw_label(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    writer->depth--;
    add_line(writer, arena_vformat(writer->out.arena, format, arguments));
    writer->depth++;
    va_end(arguments);
}

void cw_comment(Writer *writer, const char *text) {
    indent(writer, writer->depth);
    cw_add(writer, "/* ");
    for (char previous = ' '; *text; previous = *text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool joins = (byte == '/' && previous == '*') || (byte == '*' && previous == '/') ||
                           (byte == '?' && previous == '?' && text[1] != ' ') ||
                           (byte == '\n' && previous == '\\');
        if (joins) cw_add(writer, byte == '\n' ? "." : " ");
        if (byte == '\n') {
            cw_add(writer, "\n");
            indent(writer, writer->depth);
            cw_add(writer, " * ");
        } else if (byte < ' ' || byte > '~') {
            if (byte < 0x80 || byte >= 0xc0) cw_add(writer, byte < ' ' ? " " : "_");
        } else {
            out_bytes(&writer->out, text, 1);
        }
    }
    cw_add(writer, " */\n");
}

void cw_blank(Writer *writer) {
    cw_add(writer, "\n");
}

const char *c_string(Arena *arena, const char *bytes, size_t length) {
    Out literal = {.arena = arena};
    size_t piece = 0;
    out_add(&literal, "\"");
    for (size_t i = 0; i < length; i++) {
        if (literal.length - piece > LITERAL_PIECE) {
            out_add(&literal, "\" \"");
            piece = literal.length;
        }
        const unsigned char byte = (unsigned char)bytes[i];
        char spelling[8] = {(char)byte};
        /* An octal escape ends after three digits, whatever follows. */
        if (byte < ' ' || byte > '~')
            snprintf(spelling, sizeof spelling, "\\%03o", byte);
        else if (strchr("\"\\?", byte))
            snprintf(spelling, sizeof spelling, "\\%c", byte);
        out_add(&literal, spelling);
    }
    out_add(&literal, "\"");
    return literal.bytes;
}

const char *c_text(Arena *arena, const char *text) {
    return c_string(arena, text, strlen(text));
}

const char *c_number(Arena *arena, double number) {
    char text[GGRT_NUMBER_SIZE];
    const size_t length = ggrt_format_number(number, text);
    /* Digits alone make an integer literal, which may not fit. */
    return arena_format(arena, "%s%s", text, length > 9 && !strpbrk(text, ".e") ? ".0" : "");
}
