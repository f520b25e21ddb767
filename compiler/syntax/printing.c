/* Diagnostics as text, each with its line of source and a caret; or as JSON. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "core/value/json.h"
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

/* A path may hold any bytes, so it ends at the first that is not UTF-8. */
static void print_json_field(ggrt_context *values, FILE *stream, const char *key,
                             const char *text) {
    ggrt_buffer *json = &values->scratch.text;
    json->length = 0;
    ggrt_write_json(values, json, ggrt_string(values, text, ggrt_utf8_valid(text, strlen(text))));
    fprintf(stream, ",\"%s\":%.*s", key, (int)json->length, json->bytes);
}

static void open_json_remark(ggrt_context *values, FILE *stream, const Remark *remark) {
    const Span span = remark->span, end = {span.source, span.end, span.end};
    fprintf(stream, "{\"severity\":\"%s\"", kinds[remark->kind].name);
    print_json_field(values, stream, "message", remark->message);
    if (!span.source) return;
    print_json_field(values, stream, "file", span.source->path);
    fprintf(stream, ",\"line\":%u,\"column\":%zu,\"end_line\":%u,\"end_column\":%zu",
            span_line(span), column_of(span), span_line(end), column_of(end));
}

void diagnostics_print_json(const Diagnostics *all, ggrt_context *values, FILE *stream) {
    VEC_EACH (each, all->list) {
        const Diagnostic *diagnostic = *each;
        open_json_remark(values, stream, &diagnostic->headline);
        if (diagnostic->name) print_json_field(values, stream, "name", diagnostic->name);
        fputs(",\"notes\":[", stream);
        const size_t own = diagnostic->remarks.count;
        for (size_t i = 0; i < own + diagnostic->calls.count; i++) {
            if (i) fputc(',', stream);
            open_json_remark(values, stream,
                             i < own ? &diagnostic->remarks.items[i]
                                     : &diagnostic->calls.items[i - own]);
            fputc('}', stream);
        }
        fputs("]}\n", stream);
    }
}
