/* Identifiers, and references to the source. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"

enum { LONGEST_NAME = 40, QUOTED_LINES = 8, QUOTED_WIDTH = 92 };

/* C's and C++'s words, lower-case macros of common headers, and the emitter's own variables. */
static const char reserved[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class compl concept const const_cast consteval constexpr constinit continue co_await"
    " co_return co_yield decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned"
    " using virtual void volatile while xor xor_eq"
    " assert cdecl complex errno far hyper i386 interface linux main max min mips near offsetof"
    " pascal small sparc stderr stdin stdout sun unix"
    " anchor bits clause edges finder first_rule groups grid in lower measures moved nodes now out "
    "rewritten"
    " rules run site until value was ";

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_word_part(char c) {
    return is_lower(c) || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static const char *identifier_like(Emitter *e, const char *wanted) {
    char name[2 * LONGEST_NAME + 2] = " ";
    size_t length = 1;
    /* A name that starts with a capital could be a macro, and one with `_` is reserved. */
    if (!is_lower(*wanted) || strncmp(wanted, "ggrt", 4) == 0)
        length = (size_t)snprintf(name, sizeof name, " the_");
    for (; *wanted && length < 2 * LONGEST_NAME; wanted++)
        if (is_word_part(*wanted))
            name[length++] = *wanted;
        else if (name[length - 1] != '_')
            name[length++] = '_';
    while (name[length - 1] == '_') length--;
    name[length] = ' ';
    name[length + 1] = 0;
    const bool taken =
        strstr(reserved, name) || (length > 2 && strcmp(name + length - 2, "_t ") == 0);
    return FORMAT("%.*s%s", (int)length - 1, name + 1, taken ? "_" : "");
}

/* Each name in `own` keeps the last number that was put after it. */
static const char *unique_name(Emitter *e, const char *wanted, Table *own, const Table *others) {
    const char *base = identifier_like(e, wanted), *name = base;
    size_t *last = table_find_name(own, base), number = last ? *last : 1;
    while (table_find_name(own, name) || table_find_name(others, name))
        name =
            FORMAT("%s%s%zu", base, base[strlen(base) - 1] == '_' || !base[1] ? "" : "_", ++number);
    if (last) *last = number;
    *table_number(e->arena, own, name) = 1;
    return name;
}

const char *global_name(Emitter *e, const char *wanted, ...) {
    va_list arguments;
    va_start(arguments, wanted);
    const char *name = unique_name(e, arena_vformat(e->arena, wanted, arguments), &e->global_names,
                                   &e->local_names);
    va_end(arguments);
    return name;
}

const char *local_name(Emitter *e, const char *wanted) {
    const char *name = unique_name(e, wanted, &e->function->names, &e->global_names);
    *table_name_slot(e->arena, &e->local_names, name) = e;
    return name;
}

const char **written_for(Emitter *e, const void *thing, const char *role) {
    char key[sizeof thing + 16] = {0};
    memcpy(key, (const void *)&thing, sizeof thing);
    strncpy(key + sizeof thing, role, sizeof key - sizeof thing - 1);
    void **slot = table_slot(e->arena, &e->written, key, sizeof key);
    if (!*slot) *slot = (void *)ARENA_NEW(e->arena, const char *);
    return (const char **)*slot;
}

const char *numbered(Emitter *e, const void *thing, const char *prefix, const char *name,
                     size_t value) {
    const char **known = written_for(e, thing, "number");
    if (!*known) {
        *known = global_name(e, "%s_%s", prefix, name);
        cw_line(&e->numbers, "%s = %zu,", *known, value);
    }
    return *known;
}

void include_header(Emitter *e, const char *header) {
    VEC_EACH (included, e->headers)
        if (!strcmp(*included, header)) return;
    VEC_PUSH(e->arena, e->headers, header);
}

static int name_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_names(Strings *names) {
    if (names->count) qsort((void *)names->items, names->count, sizeof *names->items, name_order);
}

size_t rank_among(const Strings *sorted_names, const char *name) {
    const char **found =
        (const char **)bsearch((const void *)&name, (const void *)sorted_names->items,
                               sorted_names->count, sizeof name, name_order);
    return (size_t)(found - sorted_names->items);
}

const char *file_name(const Grammar *grammar, const Source *source) {
    const char *main = grammar->sources.items[0]->path, *slash = strrchr(main, '/');
    const size_t folder = slash ? (size_t)(slash + 1 - main) : 0;
    const char *path = source->path + (strncmp(source->path, main, folder) == 0 ? folder : 0);
    return *path == '/' ? base_name(path) : path;
}

/* Gives the file's lines places of their own. Returns the place before the first. */
static size_t *add_source(Emitter *e, const Source *source, size_t caller) {
    size_t *before = ARENA_NEW(e->arena, size_t);
    *before = e->place_count;
    VEC_PUSH(
        e->arena, e->sources,
        FORMAT("{%s, %zu, %zu}", c_text(e->arena, file_name(e->grammar, source)), *before, caller));
    e->place_count += span_line((Span){source, source->length, source->length});
    return before;
}

static size_t **lines_before(Emitter *e, const Source *source, size_t caller) {
    const uintptr_t key[] = {(uintptr_t)source, caller};
    return (size_t **)table_slot(e->arena, &e->lines_before, key, sizeof key);
}

void number_lines(Emitter *e) {
    VEC_EACH (source, e->grammar->sources) *lines_before(e, *source, 0) = add_source(e, *source, 0);
}

const char *place_through(Emitter *e, Span span, const Span *entry) {
    if (!span.source) return "0";
    /* Places are constants of an enum. */
    if (e->place_count > INT32_MAX / 2) entry = NULL;
    const size_t caller = entry ? **lines_before(e, entry->source, 0) + span_line(*entry) : 0;
    size_t **before = lines_before(e, span.source, caller);
    if (!*before) *before = add_source(e, span.source, caller);
    if (!**before) return FORMAT("%u", span_line(span));
    const char *name = file_name(e->grammar, span.source);
    if (entry) name = FORMAT("%s_from_%u", name, span_line(*entry));
    return FORMAT("%s + %u", numbered(e, *before, "in", name, **before), span_line(span));
}

const char *place_of(Emitter *e, Span span) {
    return place_through(e, span, NULL);
}

const char *place_of_expr(Emitter *e, const Expr *expr) {
    return place_through(e, expr->span, expr->entry);
}

const char *cite(Emitter *e, Span span, const char *what, ...) {
    va_list arguments;
    va_start(arguments, what);
    const char *text = arena_vformat(e->arena, what, arguments);
    va_end(arguments);
    if (!span.source) return text;
    return FORMAT("%s:%u, %s", file_name(e->grammar, span.source), span_line(span), text);
}

const char *quote(Emitter *e, Span span, const char *citation) {
    Strings lines = {0};
    VEC_PUSH(e->arena, lines, citation);
    for (uint32_t at = span.begin; at < span.end && lines.count <= QUOTED_LINES;) {
        const char *line = span.source->text + at;
        const char *end = memchr(line, '\n', span.end - at);
        size_t length = end ? (size_t)(end - line) : span.end - at;
        at += (uint32_t)length + 1;
        for (; length && (*line == ' ' || *line == '\t'); length--) line++;
        while (length && (unsigned char)line[length - 1] <= ' ') length--;
        const bool cut = length > QUOTED_WIDTH || (lines.count == QUOTED_LINES && at < span.end);
        if (length)
            VEC_PUSH(e->arena, lines,
                     FORMAT("  %.*s%s", (int)(length > QUOTED_WIDTH ? QUOTED_WIDTH : length), line,
                            cut ? "..." : ""));
    }
    return join_strings(e->arena, lines, "\n");
}

const char *emit_table(Emitter *e, const char *type, const char *wanted, Strings items) {
    if (!items.count) return "NULL";
    const char *name = global_name(e, "%s", wanted);
    cw_open(&e->code, "static const %s %s[] =", type, name);
    VEC_EACH (item, items) cw_line(&e->code, "%s,", *item);
    cw_close(&e->code, ";");
    cw_blank(&e->code);
    return name;
}
