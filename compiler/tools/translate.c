/* ggc FILE.gg -o FILE.c: the command with no name. */
#include <string.h>

#include "cli/options.h"
#include "compile.h"
#include "tools/command_line.h"
#include "tools/depfile.h"

/* The first options each name a file to write. */
enum { CODE, HEADER, DEPFILE, PRODUCT_COUNT, RESCAN = PRODUCT_COUNT, HELP, VERSION, OPTION_COUNT };

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [CODE] = {'o', "--output", "FILE.c", "the C file; - is standard output"},
    [HEADER] = {0, "--header", "FILE.h", "also write a header, for a program that embeds it"},
    [DEPFILE] = {0, "--depfile", "FILE.d", "also list the files that were read, for Make"},
    [RESCAN] = RESCAN_OPTION,
    [HELP] = HELP_OPTION,
    [VERSION] = {0, "--version", NULL, "show ggc's version"},
};

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

static ggrt_exit refuse_clashes(Arena *arena, const Product *products, Paths sources) {
    for (size_t i = 0; i < PRODUCT_COUNT; i++) {
        const char *path = products[i].path;
        if (!path) continue;
        if (refuse_to_overwrite(arena, OPTIONS[i].name, path, sources)) return GGRT_EXIT_BAD_USAGE;
        for (size_t j = 0; j < i; j++)
            if (products[j].path && same_file(arena, path, products[j].path))
                return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s and %s both name %s", OPTIONS[j].name,
                                     OPTIONS[i].name, path);
    }
    return GGRT_EXIT_DONE;
}

static ggrt_exit deliver(Arena *arena, const Compilation *compilation, Product *products) {
    Paths sources = files_read(arena, compilation->grammar), targets = {0};
    ggrt_exit code = refuse_clashes(arena, products, sources);
    if (code) return code;
    products[CODE].text = compilation->code;
    products[HEADER].text = compilation->header;
    if (products[DEPFILE].path) {
        for (size_t i = 0; i < DEPFILE; i++)
            if (products[i].path && !is_standard_output(products[i].path))
                VEC_PUSH(arena, targets, products[i].path);
        if (targets.count == 0)
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--depfile needs -o to name a file");
        products[DEPFILE].text = depfile_text(arena, targets, sources);
        if (!products[DEPFILE].text) return GGRT_EXIT_BAD_USAGE;
    }
    return write_products(products, PRODUCT_COUNT) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

static ggrt_exit translate(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &TRANSLATE_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    if (line.given[VERSION]) {
        puts("ggc " GGC_VERSION);
        return ggrt_finish_printing();
    }
    Product products[PRODUCT_COUNT] = {0};
    for (size_t i = 0; i < PRODUCT_COUNT; i++) {
        products[i].path = line.given[i];
        if (same_text(line.given[i], ""))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s needs a file's name", OPTIONS[i].name);
    }
    const char *path = sole_grammar(&line);
    if (!path) return GGRT_EXIT_BAD_USAGE;
    if (!products[CODE].path)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "no output was given: add -o FILE.c, or try `ggc run %s`", path);
    if (ggrt_format_for_path(products[CODE].path))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "this command writes C; for a graph, try `ggc run %s -o %s`", path,
                             products[CODE].path);

    Compilation compilation;
    code = compile(&compilation, path, (CompileOptions){.rescan = line.given[RESCAN]}, stderr)
               ? deliver(arena, &compilation, products)
               : GGRT_EXIT_BAD_INPUT;
    compilation_free(&compilation);
    return code;
}

const Command TRANSLATE_COMMAND = {
    .usage = "ggc FILE.gg -o FILE.c [OPTION]...",
    .summary = "Writes a generator, which `cc FILE.c -lggrt` builds.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = translate,
};
