#include "tools/graph_files.h"

#include <string.h>

#include "ggrt/context.h"

static void do_nothing(ggrt_context *run) {
    (void)run;
}

static const ggrt_value NO_LABELS[GGRT_UNLABELLED + 1];

const ggrt_grammar IDLE_GRAMMAR = {
    .abi = GGRT_ABI,
    .name = "level",
    .digest = "",
    .version = "",
    .labels = NO_LABELS,
    .label_count = GGRT_UNLABELLED + 1,
    .sizes = {.class_words = 1},
    .start = do_nothing,
    .program = do_nothing,
};

char *after_mark_and_blanks(char *text) {
    if (!strncmp(text, "\xef\xbb\xbf", 3)) text += 3;
    return text + strspn(text, JSON_BLANKS);
}

/* In one graph, no `{` follows a `}`. */
bool holds_several_graphs(char *text) {
    const char *start = after_mark_and_blanks(text), *end = strchr(start, '\n');
    if (*start != '{' || !end || end[strspn(end, JSON_BLANKS)] != '{') return false;
    while (strchr(JSON_BLANKS, *end)) end--;
    return *end == '}';
}

bool next_graph_line(GraphLines *lines) {
    while (lines->rest < lines->end) {
        char *stop = memchr(lines->rest, '\n', (size_t)(lines->end - lines->rest));
        lines->text = lines->rest;
        lines->length = (size_t)((stop ? stop : lines->end) - lines->text);
        lines->rest = stop ? stop + 1 : lines->end;
        lines->number++;
        if (after_mark_and_blanks(lines->text) < lines->text + lines->length) return true;
    }
    return false;
}
