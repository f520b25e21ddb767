/* ggc fmt: gives grammars the standard layout. */
#include "cli/files.h"
#include "format/format.h"
#include "tools/command_line.h"

enum { CHECK, HELP, OPTION_COUNT };
enum { MOST_PASSES = 8 };

extern const Command FMT_COMMAND;

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [CHECK] = {0, "--check", NULL, "change nothing; list the files that would change, and fail"},
    [HELP] = HELP_OPTION,
};

static bool same_tokens(const Tree *a, const Tree *b) {
    bool same = a->tokens.count == b->tokens.count && a->comments.count == b->comments.count;
    for (size_t i = 0; same && i < a->tokens.count; i++) {
        const Lexeme x = a->tokens.items[i], y = b->tokens.items[i];
        same = x.kind == y.kind && x.span.end - x.span.begin == y.span.end - y.span.begin;
    }
    return same;
}

/* NULL, after a complaint, if the file does not parse. One pass can disturb columns that the
 * author had lined up, which the next then closes. */
static const char *formatted(Reader *reader, const Source *source) {
    const Tree original = parse_source(reader, source);
    if (reader->diagnostics->list.count) {
        diagnostics_print(reader->diagnostics, stderr);
        return NULL;
    }
    Tree tree = original;
    const char *before = source->text;
    for (int passes = 0; !reader->diagnostics->list.count && same_tokens(&original, &tree);
         passes++) {
        const char *text = lay_out(reader->arena, pieces_of(reader->arena, &tree));
        if (passes == MOST_PASSES || !strcmp(text, before)) return before;
        tree = parse_source(reader, source_of_text(reader->arena, source->path, text));
        before = text;
    }
    ggrt_complain(GGRT_EXIT_FAULT,
                  "the standard spacing would change the meaning of %s, so it is left alone",
                  source->path);
    return NULL;
}

static ggrt_exit format_file(Reader *reader, const char *path, bool only_checks) {
    const bool is_filter = !strcmp(path, "-");
    const char *why = NULL;
    Span where = NOWHERE;
    const Source *source =
        source_read(reader->arena, is_filter ? "/dev/stdin" : path, &why, &where);
    if (why) return ggrt_complain(GGRT_EXIT_BAD_INPUT, "cannot read %s: %s", path, why);
    if (strlen(source->text) != source->length)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT, "cannot format %s: it holds the byte 0", path);
    const char *text = formatted(reader, source);
    if (!text) return GGRT_EXIT_BAD_INPUT;
    const bool changes = strcmp(text, source->text) != 0;
    if (only_checks && changes) puts(path);
    if (only_checks) return changes ? GGRT_EXIT_BAD_INPUT : GGRT_EXIT_DONE;
    if (!changes && !is_filter) return GGRT_EXIT_DONE;
    return ggrt_replace_file(path, text, strlen(text)) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

static ggrt_exit fmt(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit worst = read_command_line(arena, &FMT_COMMAND, words, &line, wants_help);
    if (worst || *wants_help) return worst;
    if (!line.operands.count) return complain_of_no_grammar(&FMT_COMMAND);
    VEC_EACH (path, line.operands) {
        Arena own = {0};
        Reader reader = {.arena = &own,
                         .values = ggrt_new(NULL, NULL),
                         .diagnostics = &(Diagnostics){.arena = &own},
                         .keeps_tokens = true};
        const ggrt_exit code = reader.values ? format_file(&reader, *path, line.given[CHECK])
                                             : ggrt_complain_of_memory();
        if (code > worst) worst = code;
        ggrt_free(reader.values);
        arena_free(&own);
    }
    const ggrt_exit printed = ggrt_finish_printing();
    return printed ? printed : worst;
}

const Command FMT_COMMAND = {
    .name = "fmt",
    .usage = "ggc fmt FILE.gg... [--check]",
    .summary = "Sets the spaces, indentation and lines of grammars, in place; - is a filter.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = fmt,
};
