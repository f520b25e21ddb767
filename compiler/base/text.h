/* Strings, lists of them, and the parts of a path. */
#ifndef GGC_BASE_TEXT_H
#define GGC_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

typedef VEC(const char *) Strings;

static inline char *copy_of_text(Arena *arena, const char *text) {
    return arena_text(arena, text, strlen(text));
}

/* Either may be NULL, which equals nothing. */
static inline bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static inline bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end);

/* A copy in which each line end, CRLF or CR too, is LF. Updates `*length`. */
char *with_line_feeds(Arena *arena, const char *text, size_t *length);
/* The same, less the white space round it. */
char *trimmed_text(Arena *arena, const char *text);

/* What a noun ends in after this number. */
static inline const char *plural_s(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* The place of `word` in a list that ends with NULL, or -1. */
int place_among(const char *word, const char *const *words);
/* Its place, or SIZE_MAX. */
size_t place_of_word(const Strings *words, const char *word);
/* Whether `word` is one of `words`, which have spaces between them. */
bool is_among(const char *word, const char *words);

/* Adds the pieces of `text` that lie between runs of the `separators`. */
void split_text(Arena *arena, Strings *pieces, const char *text, const char *separators);
const char *join_strings(Arena *arena, Strings strings, const char *separator);
/* "a, b and c", with the `conjunction` "and". */
const char *list_in_words(Arena *arena, Strings strings, const char *conjunction);

/* What follows the last slash. */
const char *base_name(const char *path);
/* The same, less its extension. */
char *stem_of_path(Arena *arena, const char *path);
/* A path that `file` gives, as seen from the working folder. */
const char *path_from_file(Arena *arena, const char *file, const char *path);

#endif
