/* Diagnostics as text, each with its line of source and a caret; or as JSON. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "base/json.h"
#include "core/value/utf8.h"
#include "syntax/diagnostics.h"

/* A longer line is shown from LEAD_IN characters before the caret. */
enum { MAX_SHOWN = 120, LEAD_IN = 40, TAB_WIDTH = 4 };

typedef struct Printer {
    FILE *stream;
    bool colour;
} Printer;

static const struct {
    const char *name, *colour;
} kinds[] = {
    [REMARK_ERROR] = {"error", "1;31"},
    [REMARK_WARNING] = {"warning", "1;35"},
    [REMARK_NOTE] = {"note", "1;36"},
    [REMARK_HELP] = {"help", "1;32"},
};

static void set_colour(const Printer *printer, const char *colour) {
    if (printer->colour) fprintf(printer->stream, "\033[%sm", colour);
}

/* The bytes of the character at `text`; one for a byte that is not UTF-8. */
static size_t character_size(const char *text, const char *end) {
    uint32_t code = 0;
    size_t size = ggrt_utf8_decode(text, (size_t)(end - text), &code);
    return size ? size : 1;
}

static const char *skip_characters(const char *text, const char *end, size_t count) {
    for (; count && text < end; count--) text += character_size(text, end);
    return text;
}

static size_t count_characters(const char *text, const char *end) {
    size_t count = 0;
    for (; text < end; text += character_size(text, end)) count++;
    return count;
}

/* Shows text with nothing in it that a terminal would obey. Returns the columns taken. */
static int show(const Printer *printer, const char *text, const char *end) {
    int columns = 0;
    for (; text < end; text += character_size(text, end)) {
        uint32_t code = 0;
        size_t size = ggrt_utf8_decode(text, (size_t)(end - text), &code);
        if (size && code == '\t') {
            columns += fprintf(printer->stream, "%*s", TAB_WIDTH, "");
        } else if (!size || code < ' ' || (code >= 0x7F && code < 0xA0)) {
            fputs("\xef\xbf\xbd", printer->stream);
            columns++;
        } else {
            fwrite(text, 1, size, printer->stream);
            columns += abs(wcwidth((wchar_t)code));
        }
    }
    return columns;
}

static void show_string(const Printer *printer, const char *text) {
    show(printer, text, text + strlen(text));
}

static const char *earlier(const char *a, const char *b) {
    return a < b ? a : b;
}

static void print_excerpt(const Printer *printer, const Remark *remark) {
    Span span = remark->span, line = span_whole_line(span);
    const char *text = span.source->text, *begin = text + line.begin, *end = text + line.end;
    const char *caret = earlier(text + span.begin, end);
    size_t before = count_characters(begin, caret);
    bool cut = skip_characters(begin, end, MAX_SHOWN) < end && before > 2 * (size_t)LEAD_IN;
    const char *first = cut ? skip_characters(begin, end, before - LEAD_IN) : begin;
    const char *last = skip_characters(first, end, MAX_SHOWN);
    const char *marked = earlier(text + span.end, last);

    int gutter = fprintf(printer->stream, "%5u", span_line(span));
    fputs(cut ? " | ..." : " | ", printer->stream);
    int indent = (cut ? 3 : 0) + show(printer, first, caret);
    int width = show(printer, caret, marked);
    show(printer, marked, last);
    fprintf(printer->stream, "%s\n%*s | %*s", last < end ? "..." : "", gutter, "", indent, "");
    set_colour(printer, kinds[remark->kind].colour);
    fputc('^', printer->stream);
    for (int i = 1; i < width; i++) fputc('~', printer->stream);
    set_colour(printer, "0");
    fputc('\n', printer->stream);
}

static size_t column_of(Span span) {
    const char *text = span.source->text;
    return count_characters(text + span_whole_line(span).begin, text + span.begin) + 1;
}

static void print_remark(const Printer *printer, const Remark *remark, const char *name) {
    Span span = remark->span;
    set_colour(printer, "1");
    if (span.source) {
        show_string(printer, span.source->path);
        fprintf(printer->stream, ":%u:%zu: ", span_line(span), column_of(span));
    } else {
        fputs(remark->kind == REMARK_ERROR ? "ggc: " : "      = ", printer->stream);
    }
    set_colour(printer, kinds[remark->kind].colour);
    fprintf(printer->stream, "%s: ", kinds[remark->kind].name);
    set_colour(printer, remark->kind == REMARK_ERROR ? "0;1" : "0");
    show_string(printer, remark->message);
    set_colour(printer, "0");
    if (name) fprintf(printer->stream, " [%s]", name);
    fputc('\n', printer->stream);
    if (span.source) print_excerpt(printer, remark);
}

void diagnostics_print(const Diagnostics *all, FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    Printer printer = {stream, isatty(fileno(stream)) && !(no_colour && *no_colour)};
    /* Sources are UTF-8 whatever the user's locale is, and wcwidth must know. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    VEC_EACH (diagnostic, all->list) {
        print_remark(&printer, &(*diagnostic)->headline, (*diagnostic)->name);
        VEC_EACH (remark, (*diagnostic)->remarks) print_remark(&printer, remark, NULL);
        VEC_EACH (call, (*diagnostic)->calls) print_remark(&printer, call, NULL);
    }
    if (diagnostics_full(all))
        fprintf(stream, "ggc: stopped after %zu %ss\n", all->list.count, kinds[all->kind].name);
    uselocale(previous);
    if (utf8) freelocale(utf8);
}

static void open_json_remark(Json *json, const Remark *remark) {
    const Span span = remark->span, end = {span.source, span.end, span.end};
    json_open_flat(json, NULL, '{');
    json_text(json, "severity", kinds[remark->kind].name);
    json_text(json, "message", remark->message);
    if (!span.source) return;
    json_text(json, "file", span.source->path);
    json_count(json, "line", span_line(span));
    json_count(json, "column", column_of(span));
    json_count(json, "end_line", span_line(end));
    json_count(json, "end_column", column_of(end));
}

static void put_json_remarks(Json *json, Remarks remarks) {
    VEC_EACH (remark, remarks) {
        open_json_remark(json, remark);
        json_close(json, '}');
    }
}

void diagnostics_print_json(const Diagnostics *all, FILE *stream) {
    VEC_EACH (each, all->list) {
        const Diagnostic *diagnostic = *each;
        Json json = {.out.arena = all->arena};
        open_json_remark(&json, &diagnostic->headline);
        if (diagnostic->name) json_text(&json, "name", diagnostic->name);
        json_open(&json, "notes", '[');
        put_json_remarks(&json, diagnostic->remarks);
        put_json_remarks(&json, diagnostic->calls);
        json_close(&json, ']');
        json_close(&json, '}');
        fprintf(stream, "%s\n", out_text(&json.out));
    }
}
