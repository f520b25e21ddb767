#include "story/catalogue.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "cli/suggest.h"
#include "syntax/built_in.h"

static const char *const EXAMPLES[] = {"dag-plain",     "dag-locked", "maze-plain", "maze-locked",
                                       "mystery-daily", "dungeon",    "cyclic"};
enum { EXAMPLE_COUNT = sizeof EXAMPLES / sizeof *EXAMPLES };

static const char *path_of_example(Arena *arena, const char *name) {
    return arena_format(arena, BUILT_IN "%s.gg", name);
}

/* A grammar's first line is a comment that sums it up. */
ggrt_exit print_catalogue(Arena *arena) {
    for (size_t i = 0; i < EXAMPLE_COUNT; i++) {
        const BuiltInFile *file = find_built_in(path_of_example(arena, EXAMPLES[i]));
        const char *summary = file ? (const char *)file->text + strlen("// ") : "";
        printf("%-15s%.*s\n", EXAMPLES[i], (int)strcspn(summary, "\n"), summary);
    }
    return ggrt_finish_printing();
}

const char *find_example(Arena *arena, const Command *command, const char *name) {
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (size_t i = 0; i < EXAMPLE_COUNT; i++) {
        if (strcmp(name, EXAMPLES[i]) == 0) return path_of_example(arena, name);
        ggrt_suggest_consider(&suggestion, EXAMPLES[i]);
    }
    if (suggestion.best)
        ggrt_complain_unknown("ggc", "example", name, suggestion.best);
    else
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "unknown example `%s`; see `ggc %s --list`",
                      ggrt_excerpt_of(name).text, command->name);
    return NULL;
}

/* strptime takes the 31st of any month, which mktime then moves on. */
static bool is_real_date(const char *text) {
    struct tm date = {.tm_hour = 12};
    const char *end = strptime(text, "%Y-%m-%d", &date);
    int day = date.tm_mday;
    return end && !*end && strlen(text) == strlen("YYYY-MM-DD") && mktime(&date) != -1 &&
           date.tm_mday == day;
}

/* graphgram's: FNV-1a, less its last bit. */
static uint32_t hash_date(const char *date) {
    uint32_t hash = 2166136261U;
    for (; *date; date++) hash = (hash ^ (unsigned char)*date) * 16777619U;
    return hash >> 1;
}

const char *seed_for_date(Arena *arena, const char *seed) {
    if (strcmp(seed, "today") == 0) {
        char *today = arena_alloc(arena, sizeof "YYYY-MM-DD");
        strftime(today, sizeof "YYYY-MM-DD", "%Y-%m-%d", localtime(&(time_t){time(NULL)}));
        seed = today;
    }
    if (strspn(seed, "0123456789") != strlen("YYYY") || seed[strlen("YYYY")] != '-') return seed;
    if (is_real_date(seed)) return arena_format(arena, "%" PRIu32, hash_date(seed));
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "--seed: `%s` is not a date of the form YYYY-MM-DD",
                  ggrt_excerpt_of(seed).text);
    return NULL;
}
