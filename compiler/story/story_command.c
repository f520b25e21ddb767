/* ggc story: makes or reads a story, checks it, and writes it in a format. */
#include <stdio.h>
#include <strings.h>

#include "cli/options.h"
#include "cli/suggest.h"
#include "story/check.h"
#include "story/formats/formats.h"
#include "story/source.h"

enum { FORMAT, OUTPUT, OUT_SPELLING, CHECK, JSON };

static const ggrt_option OPTIONS[] = {
    {'f', "--format", "F",
     "ir, twine, choicescript, inform7, ink, dot or play (default: by extension, else ir)"},
    {'o', "--output", "PATH", "replace this file, or fill this folder, on success"},
    {0, "--out", "PATH", "the same"},
    {0, "--check", NULL, "solve the story; write it only with -f or -o, if it passes"},
    {0, "--json", NULL, "print what --check finds as one line of JSON"},
    SOURCE_OPTIONS,
};

typedef struct Format {
    const char *name, *endings[2];
    void (*write)(Out *out, const Story *story); /* NULL for the one that makes a folder */
} Format;

static const Format FORMATS[] = {
    {"ir", {".json"}, write_ir},
    {"twine", {".twee", ".tw"}, write_twine},
    {"choicescript", {"/"}, NULL},
    {"inform7", {".ni", ".i7"}, write_inform7},
    {"ink", {".ink"}, write_ink},
    {"dot", {".dot", ".gv"}, write_dot},
    {"play", {".html", ".htm"}, write_page},
};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

static bool suits(const Format *format, const char *path) {
    for (size_t i = 0; i < 2 && format->endings[i]; i++) {
        size_t length = strlen(path), tail = strlen(format->endings[i]);
        if (length >= tail && strcasecmp(path + length - tail, format->endings[i]) == 0)
            return true;
    }
    return false;
}

/* NULL after a complaint. */
static const Format *choose_format(const char *name, const char *path) {
    ggrt_suggestion suggestion = ggrt_suggest_for(name ? name : "");
    const char *meant = NULL;
    for (const Format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++) {
        if (name ? same_text(name, format->name) : suits(format, path)) return format;
        ggrt_suggest_consider(&suggestion, format->name);
        /* Such as "html" for "play". */
        if (name && same_text(name, format->endings[0] + 1)) meant = format->name;
    }
    if (name) {
        ggrt_complain_unknown("ggc story", "format", name, meant ? meant : suggestion.best);
        return NULL;
    }
    const ggrt_format *of_a_run = ggrt_format_for_path(path);
    if (!of_a_run || of_a_run->content == GGRT_AS_JSON) return FORMATS;
    ggrt_complain(GGRT_EXIT_BAD_USAGE,
                  "no story's format has the extension of %s; `ggc run` writes those", path);
    return NULL;
}

static ggrt_exit export(Arena *arena, const StorySource *source, const Format *format,
                        const char *path) {
    VEC(Product) products = {0};
    if (format->write) {
        Out out = {.arena = arena};
        format->write(&out, &source->story);
        VEC_PUSH(arena, products, (Product){.path = path, .text = out_text(&out)});
    } else {
        StoryFiles files = write_choicescript(arena, &source->story);
        VEC_EACH (file, files)
            VEC_PUSH(arena, products,
                     (Product){.path = arena_format(arena, "%s/%s", path, file->name),
                               .text = out_text(file->text)});
    }
    VEC_EACH (product, products)
        if (refuse_to_overwrite(arena, "--output", product->path, source->files))
            return GGRT_EXIT_BAD_USAGE;
    if (!format->write && make_output_folder(arena, path)) return GGRT_EXIT_FAULT;
    return write_products(products.items, products.count) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

static ggrt_exit check(Arena *arena, const StorySource *source, bool as_json, FILE *stream) {
    Report report = {0};
    if (!check_story(arena, source->space, &source->story, &report))
        return ggrt_complain_of_memory();
    Out out = {.arena = arena};
    (as_json ? write_report_json : write_report)(&out, &report);
    fputs(out_text(&out), stream);
    ggrt_exit code = ggrt_finish_printing();
    return code || passes(&report) ? code : GGRT_EXIT_REJECTED;
}

static ggrt_exit serve(Arena *arena, StorySource *source, const char *const *own) {
    const char *path = own[OUTPUT] ? own[OUTPUT] : own[OUT_SPELLING];
    bool exports = !own[CHECK] || own[FORMAT] || path;
    if (!path) path = "-";
    if (!*path) return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output takes a file's name, not ``");
    if (own[JSON] && !own[CHECK])
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--json goes with --check");
    const Format *format = choose_format(own[FORMAT], path);
    if (!format) return GGRT_EXIT_BAD_USAGE;
    if (!format->write && same_text(path, "-"))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s is several files; name their folder with -o",
                             format->name);

    ggrt_exit code = load_story(arena, source);
    if (own[CHECK] && source->is_invalid) return GGRT_EXIT_BAD_USAGE;
    if (!code && own[CHECK])
        code = check(arena, source, own[JSON] != NULL,
                     exports && same_text(path, "-") ? stderr : stdout);
    return code || !exports ? code : export(arena, source, format, path);
}

static ggrt_exit run(Arena *arena, char **words, bool *wants_help) {
    return run_story_command(arena, &STORY_COMMAND, words, wants_help, serve);
}

const Command STORY_COMMAND = {
    .name = "story",
    .usage = "ggc story FILE.gg|GRAPH.json|IR.json [-s N] [-f FORMAT] [-o PATH] [OPTION]...",
    .summary =
        "Makes a playable story, and writes it for Twine, ink, ChoiceScript, Inform or a browser.",
    .options = OPTIONS,
    .option_count = sizeof OPTIONS / sizeof *OPTIONS,
    .run = run,
};
