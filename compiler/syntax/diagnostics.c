#include "syntax/diagnostics.h"

#include <string.h>

enum { MAX_ERRORS = 20, MAX_QUOTED = 80 };

bool diagnostics_full(const Diagnostics *all) {
    return all->list.count >= MAX_ERRORS;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Formats a message, and cuts short whatever it has between backquotes, since that may be the
 * user's text. */
__attribute__((format(printf, 2, 0))) static const char *
compose(Diagnostics *all, const char *format, va_list arguments) {
    char *message = arena_vformat(all->arena, format, arguments);
    for (char *open = strchr(message, '`'); open;) {
        char *close = strchr(open + 1, '`');
        if (!close) break;
        if (close - open > MAX_QUOTED + 3) {
            char *cut = open + MAX_QUOTED;
            while (continues_character(*cut)) cut--;
            memset(cut, '.', 3);
            close = memmove(cut + 3, close, strlen(close) + 1);
        }
        open = strchr(close + 1, '`');
    }
    return message;
}

Diagnostic *add_verror(Diagnostics *all, Span span, const char *format, va_list arguments) {
    if (diagnostics_full(all)) return NULL;
    size_t position = all->list.count;
    for (size_t i = 0; i < all->list.count; i++) {
        Span other = all->list.items[i]->headline.span;
        if (other.source != span.source) continue;
        if (other.begin == span.begin && other.end == span.end) return NULL;
        position = other.begin > span.begin ? i : i + 1;
        if (position == i) break;
    }
    Diagnostic *diagnostic = ARENA_NEW(all->arena, Diagnostic);
    diagnostic->headline = (Remark){all->kind, span, compose(all, format, arguments)};
    VEC_PUSH(all->arena, all->list, diagnostic);
    for (size_t i = all->list.count - 1; i > position; i--)
        all->list.items[i] = all->list.items[i - 1];
    all->list.items[position] = diagnostic;
    return diagnostic;
}

Diagnostic *add_error(Diagnostics *all, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add_verror(all, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

/* Whether the text has `// WORD(..., NAME, ...)`. */
static bool has_directive(Span text, const char *word, const char *name) {
    const char *next = text.source->text + text.begin, *end = text.source->text + text.end;
    while ((next = memchr(next, '/', (size_t)(end - next)))) {
        if (*++next != '/') continue;
        next += strspn(next, "/ \t");
        if (strncmp(next, word, strlen(word)) != 0 || next[strlen(word)] != '(') continue;
        for (const char *item = next + strlen(word); *item == '(' || *item == ',';) {
            item += 1 + strspn(item + 1, " \t");
            const size_t length = strcspn(item, ",) \t\r\n");
            if (length == strlen(name) && !strncmp(item, name, length)) return true;
            item += length + strspn(item + length, " \t");
        }
    }
    return false;
}

static bool is_silenced(Span span, const char *name) {
    const Source *source = span.source;
    const Span line = span_whole_line(span);
    if (has_directive(line, "allow", name) ||
        has_directive((Span){source, 0, source->length}, "allow_in_file", name))
        return true;
    if (!line.begin) return false;
    const Span above = span_whole_line((Span){source, line.begin - 1, line.begin - 1});
    const char *text = source->text + above.begin;
    return text[strspn(text, " \t")] == '/' && has_directive(above, "allow", name);
}

Diagnostic *add_named_warning(Diagnostics *all, const char *name, Span span, const char *format,
                              ...) {
    if (diagnostics_full(all) || is_silenced(span, name)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add_verror(all, span, format, arguments);
    va_end(arguments);
    if (diagnostic) diagnostic->name = name;
    return diagnostic;
}

void add_suggestion(Diagnostics *all, Diagnostic *to, ggrt_suggestion suggestion) {
    if (suggestion.best && strcmp(suggestion.best, suggestion.typed) != 0)
        add_help(all, to, "did you mean `%s`?", suggestion.best);
}

void add_note(Diagnostics *all, Diagnostic *to, Span span, const char *format, ...) {
    if (!to) return;
    va_list arguments;
    va_start(arguments, format);
    VEC_PUSH(all->arena, to->remarks, (Remark){REMARK_NOTE, span, compose(all, format, arguments)});
    va_end(arguments);
}

void add_help(Diagnostics *all, Diagnostic *to, const char *format, ...) {
    if (!to) return;
    va_list arguments;
    va_start(arguments, format);
    VEC_PUSH(all->arena, to->remarks,
             (Remark){REMARK_HELP, NOWHERE, compose(all, format, arguments)});
    va_end(arguments);
}
