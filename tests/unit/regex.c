/* Regular expressions, from their text to their matches. */
#include "meaning/regex.h"

#include <stdio.h>

#include "value_fixture.h"

static Arena arena;

static void close_all(void) {
    arena_free(&arena);
    close_run();
}

TestSuite(regex, .init = open_run, .fini = close_all);

/* "no", or the groups as "(text)(-)", or "offset+length: error". */
static const char *apply(const char *pattern, const char *subject) {
    RegexError error;
    const Regex *regex = regex_compile(&arena, pattern, strlen(pattern), &error);
    if (!regex)
        return arena_format(&arena, "%zu+%zu: %s", error.offset, error.length, error.message);
    ggrt_value *groups = ARENA_ARRAY(&arena, ggrt_value, regex->groups.count + 1);
    ggrt_value string = ggrt_string(run, subject, strlen(subject));
    bool matches = ggrt_regex_match(run, &regex->program, string, groups);
    REQUIRE(matches == ggrt_regex_match(run, &regex->program, string, NULL), "%s without groups",
            pattern);
    const char *result = matches ? "" : "no";
    for (size_t i = 0; matches && i < regex->groups.count; i++)
        result = arena_format(&arena, "%s(%s)", result,
                              groups[i].kind ? ggrt_text(groups[i], NULL) : "-");
    return result;
}

Test(regex, matches_whole_strings_as_perl_would) {
    static const char *const cases[][3] = {
        {"", "", ""},
        {"room", "rooms", "no"},
        {"pair_(?<n>\\d+)(?<suffix>[a-z])?", "pair_12", "(12)(-)"},
        {"<.(?<second>.)>", "<\n😀>", "(😀)"},
        {"(?<lazy>a+?)(?<rest>a*)", "aaa", "(a)(aa)"},
        {"(?<short>a|ab)(?<rest>b?)", "ab", "(a)(b)"},
        {"(?:(?<last>[ab])){3,4}", "aab", "(b)"},
        {"(?:(?<x>a)|b)+", "ab", "(a)"},
        {"(?<x>(?:|a)*)(?<y>a*)", "aa", "()(aa)"},
        {"(?<x>(?:a||b)*)(?<y>.*)", "aab", "(aa)(b)"},
        {"(?<x>a){0}", "", "(-)"},
        {"say \\\"(?<word>[^\\\"]*)\\\"", "say \"hé\"", "(hé)"},
        {"\\s+\\S\\W\\D\\w", " \t\n\v\f\réé-_", ""},
        {"\\n\\r\\t\\f\\v\\.\\\\\\$", "\n\r\t\f\v.\\$", ""},
        {"[]a][^]a][a-][\\w-.][a-\\d][α-ω]", "]b---λ", ""},
        {"[^\\s\\S]", "a", "no"},
        {"[^\\Da-c]", "5", ""},
        {"{a}x{}]", "{a}x{}]", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_str_eq(apply(cases[i][0], cases[i][1]), cases[i][2], "%s", cases[i][0]);
}

Test(regex, errors_name_the_cause_and_the_place) {
    static const char *const cases[][2] = {
        {"^room", "0+1: the anchor `^`"},
        {"é$", "2+1: the anchor `$`"},
        {"a\\b", "1+2: the anchor `\\b`"},
        {"(a)\\1", "3+2: the back-reference `\\1`"},
        {"a(?<!b)", "1+4: the look-around `(?<!`"},
        {"x(?<run>x*)*", "1+11: the named group `run` is inside a repeat whose body can be empty"},
        {"(?:(?<a>x)|){2}", "0+15: the named group `a` is inside"},
        {"(?i)a", "0+3: the group `(?i` is unknown"},
        {"(?<1>a)", "0+3: a named group is written"},
        {"a(b", "1+1: this `(` has no `)`"},
        {"a)b", "1+1: this `)` has no `(`"},
        {"a[]", "1+1: this `[` has no `]`"},
        {"[az-a]", "2+3: the range `z-a` runs backwards"},
        {"[[:alpha:]]", "1+9: the POSIX class `[:alpha:]`"},
        {"a|*", "2+1: the repeat `*` has nothing before it"},
        {"a*+", "2+1: a repeat cannot follow a repeat"},
        {"a{3,2}", "1+5: the count `{3,2}` runs backwards"},
        {"a{,2}", "1+4: a count is written"},
        {"\\x41", "0+2: unknown escape `\\x`"},
        {"a\\", "1+1: the regular expression ends in a backslash"},
        {"a\xff", "1+1: the regular expression is not valid UTF-8"},
        {"a{99999999999}", "1+13: the regular expression passes the limit of 100,000"},
        {"((){1000}){1000}", "10+6: the regular expression passes the limit of 100,000"},
        {"a{0,60000}", "0+10: the regular expression passes the limit of 100,000"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *found = apply(cases[i][0], "");
        cr_expect(strstr(found, cases[i][1]) == found, "%s gave %s", cases[i][0], found);
    }
}

Test(regex, nesting_is_limited_to_1000) {
    char text[2003] = {0};
    memset(text, '(', 1001);
    memset(text + 1001, ')', 1000);
    cr_expect_str_eq(apply(text + 1, ""), "");
    cr_expect_str_eq(apply(text, ""),
                     "1000+1: the regular expression passes the limit of nesting 1,000");
}

Test(regex, patterns_that_defeat_backtracking_finish) {
    const char *subject = ggrt_text(repeated('a', 50000), NULL);
    cr_expect_str_eq(apply("(a*)*b", subject), "no");
    cr_expect_str_eq(apply("(a|aa)+(a|aa)+(?<last>a)", subject), "(a)");
}

/* The oracle: a backtracking matcher over a random tree, which is also printed as a pattern. */

enum { MOST_GROUPS = 8, MANY = 99 };

typedef struct Tree {
    enum { LETTER, NOTHING, BOTH, EITHER, GROUP, REPEAT } kind;
    const struct Tree *first, *second;
    const char *text;
    int group, least, most;
    bool lazy;
} Tree;

/* What is left to match once a tree has: the rest of `tree`, then `next`. */
typedef struct Rest {
    const Tree *tree;
    const char *start;
    int passes;
    const struct Rest *next;
} Rest;

static struct { const char *start, *end; } captures[MOST_GROUPS];

static bool try_tree(const Tree *tree, const char *at, const Rest *rest);
static bool try_rest(const Rest *rest, const char *at);

static bool try_passes(const Rest *done, const char *at) {
    const Tree *repeat = done->tree;
    const Rest more = {repeat, at, done->passes + 1, done->next};
    if (done->passes < repeat->least) return try_tree(repeat->first, at, &more);
    if (at == done->start || done->passes == repeat->most) return try_rest(done->next, at);
    if (repeat->lazy) return try_rest(done->next, at) || try_tree(repeat->first, at, &more);
    return try_tree(repeat->first, at, &more) || try_rest(done->next, at);
}

static bool try_rest(const Rest *rest, const char *at) {
    if (!rest) return !*at;
    if (rest->tree->kind == BOTH) return try_tree(rest->tree->second, at, rest->next);
    if (rest->tree->kind == REPEAT) return try_passes(rest, at);
    if (!try_rest(rest->next, at)) return false;
    /* A success unwinds from the last capture to the first. */
    if (!captures[rest->tree->group].start) {
        captures[rest->tree->group].start = rest->start;
        captures[rest->tree->group].end = at;
    }
    return true;
}

static bool try_tree(const Tree *tree, const char *at, const Rest *rest) {
    const Rest after = {tree, tree->kind == GROUP ? at : NULL, 0, rest};
    switch (tree->kind) {
    case LETTER: return *at && (*tree->text == '.' || *tree->text == *at) && try_rest(rest, at + 1);
    case NOTHING: return try_rest(rest, at);
    case EITHER: return try_tree(tree->first, at, rest) || try_tree(tree->second, at, rest);
    case REPEAT: return try_passes(&after, at);
    default: return try_tree(tree->first, at, &after);
    }
}

static const Tree *any_tree(ggrt_stream *stream, int depth, int *groups) {
    static const char *const letters[] = {"a", "b", "."};
    Tree *tree = ARENA_NEW(&arena, Tree);
    uint64_t choice = ggrt_below(stream, depth ? 12 : 3);
    tree->kind = choice < 2                            ? LETTER
                 : choice < 3                          ? NOTHING
                 : choice < 6                          ? BOTH
                 : choice < 8                          ? EITHER
                 : choice < 9 && *groups < MOST_GROUPS ? GROUP
                                                       : REPEAT;
    tree->text = tree->kind == LETTER ? letters[ggrt_below(stream, 3)] : "";
    if (tree->kind == GROUP) tree->group = (*groups)++;
    if (tree->kind < BOTH) return tree;
    tree->first = any_tree(stream, depth - 1, groups);
    const char *first = tree->first->text;
    if (tree->kind == GROUP) {
        tree->text = arena_format(&arena, "(?<g%d>%s)", tree->group, first);
    } else if (tree->kind == REPEAT) {
        tree->least = (int)ggrt_below(stream, 3);
        tree->most = ggrt_below(stream, 2) ? MANY : tree->least + (int)ggrt_below(stream, 3);
        tree->lazy = ggrt_below(stream, 3) == 0;
        tree->text = arena_format(&arena, "(?:%s){%d,%s}%s", first, tree->least,
                                  tree->most == MANY ? "" : arena_format(&arena, "%d", tree->most),
                                  tree->lazy ? "?" : "");
    } else {
        tree->second = any_tree(stream, depth - 1, groups);
        tree->text = arena_format(&arena, tree->kind == BOTH ? "%s%s" : "(?:%s|%s)", first,
                                  tree->second->text);
    }
    return tree;
}

static const char *consult_oracle(const Tree *tree, int groups, const char *subject) {
    memset(captures, 0, sizeof captures);
    if (!try_tree(tree, subject, NULL)) return "no";
    const char *result = "";
    for (int i = 0; i < groups; i++) {
        const char *start = captures[i].start;
        result = arena_format(&arena, "%s(%.*s)", result,
                              start ? (int)(captures[i].end - start) : 1, start ? start : "-");
    }
    return result;
}

Test(regex, agrees_with_a_backtracking_oracle) {
    static const Tree dot = {.kind = LETTER, .text = "."};
    static const Tree anything = {.kind = REPEAT, .first = &dot, .most = MANY};
    ggrt_stream stream = {1};
    int matched = 0;
    for (int i = 0; i < 10000; i++) {
        /* With `.*` after it, the group shows which of its matches the pattern prefers. */
        int groups = 1;
        const Tree group = {.kind = GROUP, .first = any_tree(&stream, 3, &groups)};
        const Tree open = {.kind = BOTH, .first = &group, .second = &anything};
        const char *pattern =
            arena_format(&arena, "(?<all>%s)%s", group.first->text, i % 4 ? ".*" : "");
        char subject[6] = {0};
        for (uint64_t left = ggrt_below(&stream, 6); left; left--)
            subject[left - 1] = "ab"[ggrt_below(&stream, 2)];

        const char *found = apply(pattern, subject);
        if (strstr(found, "can be empty")) continue;
        const char *expected = consult_oracle(i % 4 ? &open : &group, groups, subject);
        REQUIRE(strcmp(found, expected) == 0, "%s on %s gave %s, not %s", pattern, subject, found,
                expected);
        matched += *found == '(';
    }
    cr_expect_gt(matched, 4000);
}
