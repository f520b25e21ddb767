/* ggc bundle FILE.gg... -o DIR */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/files.h"
#include "tools/bundle_files.h"
#include "tools/command_line.h"
#include "tools/paths.h"

enum { FOLDER, RESCAN, HELP, OPTION_COUNT };

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [FOLDER] = {'o', "--output", "DIR", "the folder, which is made if need be"},
    [RESCAN] = RESCAN_OPTION,
    [HELP] = HELP_OPTION,
};

/* A game's folder may be copied to a file system that ignores case. */
static ggrt_exit refuse_name(const Bundle *bundle, const char *name, const Paths *paths,
                             const char *path) {
    if (strcasecmp(name, "ggrt") == 0 || strncasecmp(name, "ggrt_", 5) == 0)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "%s: in a bundle, names such as %s are the runtime's; add `grammar "
                             "NAME;` with another",
                             path, name);
    for (size_t i = 0; i < bundle->grammars.count; i++)
        if (strcasecmp(name, bundle->grammars.items[i]) == 0)
            return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                                 "%s and %s are both the grammar %s; give one another name with "
                                 "`grammar NAME;`",
                                 paths->items[i], path, name);
    return GGRT_EXIT_DONE;
}

static ggrt_exit gather(Bundle *bundle, const Paths *paths, CompileOptions options) {
    VEC_EACH (path, *paths) {
        Compilation compilation;
        const ggrt_exit code = compile(&compilation, *path, options, stderr)
                                   ? refuse_name(bundle, compilation.grammar->name, paths, *path)
                                   : GGRT_EXIT_BAD_INPUT;
        if (!code) bundle_add_grammar(bundle, &compilation);
        compilation_free(&compilation);
        if (code) return code;
    }
    bundle_finish(bundle);
    return GGRT_EXIT_DONE;
}

static bool is_from_bundle(Arena *arena, const char *path, const char *name) {
    const char *mark = bundle_mark(arena, name);
    const size_t length = strlen(mark);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    /* An editor may have added a byte order mark. */
    char *start = arena_alloc(arena, length + 4);
    const bool marked = fread(start, 1, length + 3, file) >= length && strstr(start, mark);
    fclose(file);
    return marked;
}

static bool holds_text(const char *path, const char *text) {
    size_t length;
    char *old = ggrt_read_file(path, strlen(text), &length);
    const bool same = old && strcmp(old, text) == 0;
    free(old);
    return same;
}

typedef VEC(Product) Products;

/* A file that would not change keeps its time, so a game's build does not compile it again. */
static ggrt_exit plan_changes(const Bundle *bundle, const char *folder, Products *changes) {
    VEC_EACH (file, bundle->files) {
        const char *path = arena_format(bundle->arena, "%s/%s", folder, file->name);
        if (access(path, F_OK) == 0 && !is_from_bundle(bundle->arena, path, file->name))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "%s is not from a bundle, so it is not replaced; move it, or "
                                 "choose another folder",
                                 path);
        if (!holds_text(path, file->text))
            VEC_PUSH(bundle->arena, *changes, (Product){.path = path, .text = file->text});
    }
    return GGRT_EXIT_DONE;
}

static bool holds_file(const Bundle *bundle, const char *name) {
    VEC_EACH (file, bundle->files)
        if (strcmp(file->name, name) == 0) return true;
    return false;
}

/* What only an earlier bundle needed would break a build of all the folder's files. */
static ggrt_exit remove_leftovers(const Bundle *bundle, const char *folder) {
    Paths paths = {0};
    if (!list_folder(bundle->arena, folder, &paths)) return complain_of_file("list", folder);
    ggrt_exit code = GGRT_EXIT_DONE;
    VEC_EACH (path, paths) {
        const char *name = base_name(*path);
        if (holds_file(bundle, name) || !is_from_bundle(bundle->arena, *path, name)) continue;
        if (unlink(*path) != 0)
            code = complain_of_file("remove", *path);
        else if (!begins_with(name, "ggrt_"))
            fprintf(stderr, "note: removed %s, whose grammar is not in this bundle\n", *path);
    }
    return code;
}

static ggrt_exit write_bundle(const Bundle *bundle, const char *folder) {
    Products changes = {0};
    ggrt_exit code = make_output_folder(bundle->arena, folder);
    if (!code) code = plan_changes(bundle, folder, &changes);
    if (code) return code;
    return write_products(changes.items, changes.count) ? remove_leftovers(bundle, folder)
                                                        : GGRT_EXIT_FAULT;
}

static ggrt_exit make_bundle(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &BUNDLE_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    const char *folder = line.given[FOLDER];
    if (!line.operands.count) return complain_of_no_grammar(&BUNDLE_COMMAND);
    if (!folder || !*folder || strcmp(folder, "-") == 0)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no folder was given: add -o DIR");
    Bundle bundle = {.arena = arena};
    code = gather(&bundle, &line.operands, (CompileOptions){.rescan = line.given[RESCAN]});
    return code ? code : write_bundle(&bundle, folder);
}

const Command BUNDLE_COMMAND = {
    .name = "bundle",
    .usage = "ggc bundle FILE.gg... -o DIR",
    .summary = "Writes generators and the runtime that they use, for a C compiler alone.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = make_bundle,
};
