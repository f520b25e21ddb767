/* Note [Receipts]. The cache names a plug-in by its C, which takes milliseconds to make again. So
 * it also keeps a receipt, named by what was asked for: the plug-in's path, and then the path and
 * the digest of each file that was read, each with a 0 after it. */
#include "tools/generator.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/out.h"
#include "ggrt/grammar.h"
#include "syntax/built_in.h"
#include "tools/cache.h"

bool refuse_externs(const Command *command, const Grammar *grammar) {
    if (!grammar->externs.count) return false;
    const Extern *function = grammar->externs.items[0];
    fprintf(stderr,
            "%s:%u: error: `ggc %s` has no C function for the extern `%s`\n"
            "note: write it in host.c; then `ggc %s -o out.c --header out.h` and "
            "`cc out.c host.c -lggrt`\n",
            function->span.source->path, (unsigned)span_line(function->span), command->name,
            function->name, grammar->sources.items[0]->path);
    return true;
}

/* "" for what cannot be read, or not twice, as a pipe cannot. */
static const char *digest_of_file(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return "";
    const char *why;
    Span where;
    const Source *source = source_read(arena, path, &why, &where);
    return source ? digest_of(arena, source->text, source->length) : "";
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static const char *receipt_name(Arena *arena, const char *path) {
    struct stat self = {0};
    stat("/proc/self/exe", &self);
    const char *request =
        arena_format(arena, "%ju %jd %jd.%ld\n%s\n%s\n%s\n%s", (uintmax_t)self.st_ino,
                     (intmax_t)self.st_size, (intmax_t)self.st_ctim.tv_sec, self.st_ctim.tv_nsec,
                     setting("CC"), setting("CFLAGS"), path, digest_of_file(arena, path));
    return digest_of(arena, request, strlen(request));
}

static const char *after(const char *word) {
    return word + strlen(word) + 1;
}

/* The plug-in that the receipt names, if its files are as they were; else NULL. */
static const char *redeem(Arena *arena, const char *receipt, Paths *files) {
    size_t length;
    char *bytes = cache_has(receipt) ? ggrt_read_file(receipt, SIZE_MAX, &length) : NULL;
    if (!bytes) return NULL;
    const char *plug_in = arena_text(arena, bytes, length), *end = plug_in + length;
    free(bytes);
    for (const char *path = after(plug_in); path < end; path = after(after(path))) {
        if (after(path) >= end || strcmp(digest_of_file(arena, path), after(path)) != 0)
            return NULL;
        VEC_PUSH(arena, *files, path);
    }
    return cache_has(plug_in) ? plug_in : NULL;
}

static void add_word(Out *text, const char *word) {
    out_bytes(text, word, strlen(word) + 1);
}

static bool write_receipt(Arena *arena, const char *receipt, const char *plug_in,
                          const Grammar *grammar) {
    Out text = {.arena = arena};
    add_word(&text, plug_in);
    VEC_EACH (each, grammar->sources) {
        const Source *source = *each;
        if (is_built_in(source->path)) continue;
        add_word(&text, source->path);
        add_word(&text, digest_of(arena, source->text, source->length));
    }
    return ggrt_replace_file(receipt, text.bytes, text.length);
}

static ggrt_exit build(Arena *arena, const Command *command, const Compilation *compilation,
                       const char **plug_in) {
    const Grammar *grammar = compilation->grammar;
    if (refuse_externs(command, grammar)) return GGRT_EXIT_BAD_INPUT;
    const char *code =
        arena_format(arena, "%s\nconst ggrt_grammar *const ggc_loaded = &%s_grammar;\n",
                     compilation->code, grammar->name);
    return cached_binary(arena, PLUG_IN, code, plug_in);
}

static ggrt_exit open_plug_in(Arena *arena, const char *plug_in, Generator *generator) {
    void *library = dlopen(plug_in, RTLD_NOW);
    const ggrt_grammar *const *grammar = library ? dlsym(library, "ggc_loaded") : NULL;
    if (!grammar) return ggrt_complain(GGRT_EXIT_FAULT, "cannot load the generator: %s", dlerror());
    generator->library = library;
    generator->grammar = *grammar;
    const void *map = dlsym(library, arena_format(arena, "%s_map", (*grammar)->name));
    memcpy((void *)&generator->map, (const void *)&map, sizeof map);
    return GGRT_EXIT_DONE;
}

void *generator_symbol(const Generator *generator, const char *name) {
    return dlsym(generator->library, name);
}

ggrt_exit load_compiled(Arena *arena, const Command *command, const Compilation *compilation,
                        Generator *generator) {
    *generator = (Generator){.files = files_read(arena, compilation->grammar)};
    const char *plug_in;
    const ggrt_exit code = build(arena, command, compilation, &plug_in);
    return code ? code : open_plug_in(arena, plug_in, generator);
}

ggrt_exit load_generator(Arena *arena, const Command *command, const char *path,
                         Generator *generator) {
    *generator = (Generator){0};
    const char *folder = cache_folder(arena);
    if (!folder) return GGRT_EXIT_FAULT;
    const char *receipt = arena_format(arena, "%s/%s.receipt", folder, receipt_name(arena, path));
    const char *plug_in = redeem(arena, receipt, &generator->files);
    if (plug_in) return open_plug_in(arena, plug_in, generator);

    Compilation compilation;
    ggrt_exit code = compile(&compilation, path, (CompileOptions){0}, stderr)
                         ? build(arena, command, &compilation, &plug_in)
                         : GGRT_EXIT_BAD_INPUT;
    if (!code) {
        generator->files = files_read(arena, compilation.grammar);
        VEC_EACH (file, generator->files) *file = copy_of_text(arena, *file);
        if (!write_receipt(arena, receipt, plug_in, compilation.grammar)) code = GGRT_EXIT_FAULT;
    }
    compilation_free(&compilation);
    return code ? code : open_plug_in(arena, plug_in, generator);
}
