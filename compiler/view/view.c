/* ggc view: a page that steps through a run. */
#include <sys/stat.h>
#include <time.h>

#include "cli/program.h"
#include "tools/command_line.h"
#include "tools/generator.h"
#include "view/film.h"

extern const Command VIEW_COMMAND;

/* From pack_page.py: the page, parted where its edition and the film go. */
extern const char *const VIEWER_PAGE[3];

/* Those from FOR_GENERATOR on go to the generator. */
enum { OUTPUT, WATCH, HELP, FOR_GENERATOR };
static const ggrt_option OPTIONS[] = {
    [OUTPUT] = {'o', "--output", "FILE", "the page (default: the grammar's name with .html, here)"},
    [WATCH] = {0, "--watch", NULL, "write it again whenever one of the grammar's files is saved"},
    [HELP] = HELP_OPTION,
    {'s', "--seed", "N", "any 64-bit seed (default: from the system)"},
    {0, "--set", "NAME=VALUE", "set a parameter"},
    {'i', "--input", "FILE", "start from this graph file or save"},
    {'L', "--limit", "N", "replace the grammar's limit on steps"},
    {'S', "--stage", "NAME", "run one stage alone, with no gates"},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

typedef struct Viewing {
    Arena *arena;
    const char *path, *page;
    char edition[32]; /* tells one writing of a watched page from the next; else "0" */
    char **words;     /* the generator's */
    uint64_t seed;
    Paths files; /* that were read when it last compiled, or have had errors since */
    Compilation compilation;
} Viewing;

static ggrt_exit write_page(void *user, ggrt_request *request, ggrt_context *run) {
    Viewing *viewing = user;
    Out out = {.arena = &viewing->compilation.arena};
    (void)request;
    OUT(&out, VIEWER_PAGE[0], viewing->edition, VIEWER_PAGE[1]);
    record_film(&out, viewing->compilation.grammar, run, viewing->seed);
    out_add(&out, VIEWER_PAGE[2]);
    if (!ggrt_replace_file(viewing->page, out.bytes, out.length)) return GGRT_EXIT_FAULT;
    if (strcmp(viewing->page, "-") != 0) fprintf(stderr, "wrote %s\n", viewing->page);
    return GGRT_EXIT_DONE;
}

static void add_file(Viewing *viewing, const char *path) {
    if (place_of_word(&viewing->files, path) == SIZE_MAX)
        VEC_PUSH(viewing->arena, viewing->files, copy_of_text(viewing->arena, path));
}

static ggrt_exit view_compiled(Viewing *viewing, const char *program) {
    Arena *arena = &viewing->compilation.arena;
    Generator generator;
    const ggrt_exit code = load_compiled(arena, &VIEW_COMMAND, &viewing->compilation, &generator);
    viewing->files.count = 0;
    VEC_EACH (file, generator.files) add_file(viewing, *file);
    if (code) return code;
    if (refuse_to_overwrite(arena, "--output", viewing->page, generator.files))
        return GGRT_EXIT_BAD_USAGE;
    return ggrt_run_program(generator.grammar, NULL, program, viewing->words, write_page, viewing);
}

static ggrt_exit view_once(Viewing *viewing, const char *program) {
    const ggrt_exit code =
        compile(&viewing->compilation, viewing->path, (CompileOptions){0}, stderr)
            ? view_compiled(viewing, program)
            : GGRT_EXIT_BAD_INPUT;
    /* The error may be in a file that no good compilation has read yet. */
    VEC_EACH (finding, viewing->compilation.findings.list)
        if ((*finding)->headline.span.source)
            add_file(viewing, (*finding)->headline.span.source->path);
    compilation_free(&viewing->compilation);
    return code;
}

/* Whether a file has been written, or another renamed onto it, since then. */
static bool has_changed(const Viewing *viewing, struct timespec since) {
    VEC_EACH (file, viewing->files) {
        struct stat status;
        if (stat(*file, &status) == 0 &&
            (status.st_ctim.tv_sec > since.tv_sec ||
             (status.st_ctim.tv_sec == since.tv_sec && status.st_ctim.tv_nsec >= since.tv_nsec)))
            return true;
    }
    return false;
}

static _Noreturn void watch(Viewing *viewing, const char *program) {
    const struct timespec pause = {0, 150000000};
    for (;;) {
        struct timespec began;
        /* The clock by which files are stamped. */
        clock_gettime(CLOCK_REALTIME_COARSE, &began);
        snprintf(viewing->edition, sizeof viewing->edition, "%lld.%09ld", (long long)began.tv_sec,
                 began.tv_nsec);
        view_once(viewing, program);
        do nanosleep(&pause, NULL);
        while (!has_changed(viewing, began));
    }
}

static ggrt_exit view(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &VIEW_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    Viewing viewing = {.arena = arena,
                       .path = sole_grammar(&line),
                       .page = line.given[OUTPUT],
                       .edition = "0",
                       .words = words_for_generator(arena, &line, FOR_GENERATOR, OPTION_COUNT - 1)};
    if (!viewing.path) return GGRT_EXIT_BAD_USAGE;
    if (!viewing.page)
        viewing.page = arena_format(arena, "%s.html", stem_of_path(arena, viewing.path));
    VEC_PUSH(arena, viewing.files, viewing.path);
    const char *program = arena_format(arena, "ggc run %s", viewing.path);
    ggrt_request request;
    if (!ggrt_read_request(&request, program, viewing.words)) return GGRT_EXIT_BAD_USAGE;
    code = ggrt_settle_seed(&request);
    if (code) return code;
    viewing.seed = request.seed;
    if (line.given[WATCH]) watch(&viewing, program);
    return view_once(&viewing, program);
}

const Command VIEW_COMMAND = {
    .name = "view",
    .usage = "ggc view FILE.gg [-s N] [-o PAGE.html] [OPTION]...",
    .summary = "Writes an offline page that steps through a run, forward and back.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = view,
};
