/* ggc view: a page that steps through a run. */
#include <sys/stat.h>
#include <time.h>

#include "cli/program.h"
#include "tools/generator.h"
#include "view/film.h"

extern const Command VIEW_COMMAND;

/* From pack_page.py: the page, parted where the film and whether it is watched go. */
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
    bool watches;
    VEC(char *) words; /* the generator's */
    uint64_t seed;
    Paths files; /* that were read when it last compiled */
    Compilation compilation;
} Viewing;

static ggrt_exit write_page(void *user, ggrt_request *request, ggrt_context *run) {
    Viewing *viewing = user;
    Out out = {.arena = &viewing->compilation.arena};
    (void)request;
    out_add(&out, VIEWER_PAGE[0]);
    record_film(&out, viewing->compilation.grammar, run, viewing->seed);
    OUT(&out, VIEWER_PAGE[1], viewing->watches ? "true" : "false", VIEWER_PAGE[2]);
    if (!ggrt_replace_file(viewing->page, out.bytes, out.length)) return GGRT_EXIT_FAULT;
    if (strcmp(viewing->page, "-") != 0) fprintf(stderr, "wrote %s\n", viewing->page);
    return GGRT_EXIT_DONE;
}

static ggrt_exit view_compiled(Viewing *viewing, const char *program) {
    Arena *arena = &viewing->compilation.arena;
    Generator generator;
    const ggrt_exit code = load_compiled(arena, &VIEW_COMMAND, &viewing->compilation, &generator);
    viewing->files.count = 0;
    VEC_EACH (file, generator.files)
        VEC_PUSH(viewing->arena, viewing->files, arena_format(viewing->arena, "%s", *file));
    if (code) return code;
    if (refuse_to_overwrite(arena, "--output", viewing->page, generator.files))
        return GGRT_EXIT_BAD_USAGE;
    return ggrt_run_program(generator.grammar, NULL, program, viewing->words.items, write_page,
                            viewing);
}

static ggrt_exit view_once(Viewing *viewing, const char *program) {
    const ggrt_exit code =
        compile(&viewing->compilation, viewing->path, (CompileOptions){0}, stderr)
            ? view_compiled(viewing, program)
            : GGRT_EXIT_BAD_INPUT;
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
        view_once(viewing, program);
        do nanosleep(&pause, NULL);
        while (!has_changed(viewing, began));
    }
}

static const char *page_for(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
    return arena_format(arena, "%.*s.html", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static ggrt_exit view(Arena *arena, char **words, bool *wants_help) {
    Viewing viewing = {.arena = arena};
    ggrt_arguments arguments = ggrt_arguments_of("ggc view", words, OPTIONS, OPTION_COUNT);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        if (option == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
        if (option == GGRT_OPERAND && viewing.path) return ggrt_refuse_operand(arguments.value);
        if (option == GGRT_OPERAND) viewing.path = arguments.value;
        if (option == OUTPUT) viewing.page = arguments.value;
        if (option >= FOR_GENERATOR)
            VEC_PUSH(arena, viewing.words,
                     arena_format(arena, "%s=%s", OPTIONS[option].name, arguments.value));
        viewing.watches |= option == WATCH;
        *wants_help |= option == HELP;
    }
    VEC_PUSH(arena, viewing.words, NULL);
    if (*wants_help) return GGRT_EXIT_DONE;
    if (!viewing.path) return complain_of_no_grammar(&VIEW_COMMAND);
    if (!viewing.page) viewing.page = page_for(arena, viewing.path);
    VEC_PUSH(arena, viewing.files, viewing.path);
    const char *program = arena_format(arena, "ggc run %s", viewing.path);
    ggrt_request request;
    if (!ggrt_read_request(&request, program, viewing.words.items)) return GGRT_EXIT_BAD_USAGE;
    const ggrt_exit code = ggrt_settle_seed(&request);
    if (code) return code;
    viewing.seed = request.seed;
    if (viewing.watches) watch(&viewing, program);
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
