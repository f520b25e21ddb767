/* Small pieces of the commands: suggestions, the words of $CC, and dependency files. */
#include <criterion/criterion.h>

#include "cli/suggest.h"
#include "tools/depfile.h"
#include "tools/process.h"

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

TestSuite(command_words, .fini = free_arena);

static const char *nearest(const char *typed) {
    static const char *const names[] = {"width", "height", "weight", "n", "max-steps"};
    ggrt_suggestion suggestion = ggrt_suggest_for(typed);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        ggrt_suggest_consider(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "";
}

Test(command_words, suggests_only_what_is_near) {
    cr_expect_str_eq(nearest("widht"), "width");
    cr_expect_str_eq(nearest("WIDTH"), "width");
    cr_expect_str_eq(nearest("eight"), "height");
    cr_expect_str_eq(nearest("wieght"), "weight");
    cr_expect_str_eq(nearest("maxstep"), "max-steps");
    cr_expect_str_eq(nearest("rooms"), "");
    cr_expect_str_eq(nearest("x"), "");
    cr_expect_str_eq(nearest(arena_format(&arena, "%01000d", 0)), "");
}

static const char *split(const char *text) {
    Words words = {0};
    if (!words_split(&arena, &words, text)) return "open";
    const char *shown = "";
    VEC_EACH (word, words) shown = arena_format(&arena, "%s[%s]", shown, *word);
    return shown;
}

Test(command_words, splits_as_a_shell_would_but_expands_nothing) {
    cr_expect_str_eq(split(" \t"), "");
    cr_expect_str_eq(split(" ccache  gcc\t-m64 "), "[ccache][gcc][-m64]");
    cr_expect_str_eq(split("'/my tools/cc' -I\"a b\"c d\\ e ''"), "[/my tools/cc][-Ia bc][d e][]");
    cr_expect_str_eq(split("\"\\\"\\n\" '\\' \\"), "[\"\\n][\\][\\]");
    cr_expect_str_eq(split("$HOME *.c a;b"), "[$HOME][*.c][a;b]");
    cr_expect_str_eq(split("cc 'x"), "open");
}

Test(command_words, a_depfile_escapes_for_make) {
    Paths targets = {0}, sources = {0};
    VEC_PUSH(&arena, targets, "my maze.c");
    VEC_PUSH(&arena, targets, "$.h");
    VEC_PUSH(&arena, sources, "a\\b\\ c.gg");
    VEC_PUSH(&arena, sources, "#1:2.yaml");
    cr_expect_str_eq(depfile_text(&arena, targets, sources),
                     "my\\ maze.c $$.h: a\\b\\\\\\ c.gg \\#1\\:2.yaml\n\\#1\\:2.yaml:\n");
}
