#include "base/text.h"

#include "base/out.h"

bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text), tail = strlen(end);
    return length >= tail && strcmp(text + length - tail, end) == 0;
}

char *with_line_feeds(Arena *arena, const char *text, size_t *length) {
    char *start = arena_alloc(arena, *length + 1), *end = start;
    for (const char *last = text + *length; text != last; text++)
        if (*text != '\r')
            *end++ = *text;
        else if (text + 1 == last || text[1] != '\n')
            *end++ = '\n';
    *length = (size_t)(end - start);
    return start;
}

char *trimmed_text(Arena *arena, const char *text) {
    static const char spaces[] = " \t\r\n";
    text += strspn(text, spaces);
    size_t length = strlen(text);
    char *start = with_line_feeds(arena, text, &length), *end = start + length;
    while (end > start && strchr(spaces, end[-1])) *--end = 0;
    return start;
}

int place_among(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (same_text(word, words[i])) return i;
    return -1;
}

size_t place_of_word(const Strings *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (!strcmp(words->items[i], word)) return i;
    return SIZE_MAX;
}

bool is_among(const char *word, const char *words) {
    const size_t length = strlen(word);
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (size == length && !memcmp(words, word, length)) return true;
    }
    return false;
}

void split_text(Arena *arena, Strings *pieces, const char *text, const char *separators) {
    for (size_t length; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        VEC_PUSH(arena, *pieces, arena_text(arena, text, length));
    }
}

static const char *join_with(Arena *arena, Strings strings, const char *separator,
                             const char *last_separator) {
    Out out = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++) {
        if (i) out_add(&out, i + 1 < strings.count ? separator : last_separator);
        out_add(&out, strings.items[i]);
    }
    return out_text(&out);
}

const char *join_strings(Arena *arena, Strings strings, const char *separator) {
    return join_with(arena, strings, separator, separator);
}

const char *list_in_words(Arena *arena, Strings strings, const char *conjunction) {
    return join_with(arena, strings, ", ", arena_format(arena, " %s ", conjunction));
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *stem_of_path(Arena *arena, const char *path) {
    const char *name = base_name(path), *dot = strrchr(name, '.');
    return arena_text(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

const char *path_from_file(Arena *arena, const char *file, const char *path) {
    const int length = (int)(base_name(file) - file);
    return length && *path != '/' ? arena_format(arena, "%.*s%s", length, file, path) : path;
}
