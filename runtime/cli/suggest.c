#include "cli/suggest.h"

#include <string.h>

/* Longer names get no suggestion, which bounds the table below. */
enum { LONGEST_SUGGESTION = 64 };

static int without_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The fewest insertions, deletions, replacements and swaps of neighbours. Case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = above[j - 1] + (without_case(a[i - 1]) != without_case(b[j - 1]));
            row[j] = least_of(replaced, least_of(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least_of(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

ggrt_suggestion ggrt_suggest_for(const char *typed) {
    /* One slip for every three letters: beyond that, a suggestion misleads more than it helps. */
    ggrt_suggestion suggestion = {typed, NULL, (strlen(typed) + 1) / 3 + 1};
    return suggestion;
}

void ggrt_suggest_consider(ggrt_suggestion *suggestion, const char *candidate) {
    size_t typed_length = strlen(suggestion->typed), length = strlen(candidate);
    if (typed_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION) return;
    size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    if (distance >= suggestion->distance) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
