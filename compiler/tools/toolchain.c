#include "tools/toolchain.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/files.h"
#include "tools/paths.h"

/* Where the runtime is, from ggc's own folder. */
static const struct {
    const char *include, *library;
} LAYOUTS[] = {
    {"../runtime/include", "../runtime"}, /* a build folder */
    {GGC_BIN_TO_INCLUDE, GGC_BIN_TO_LIB},
};

static ggrt_exit find_runtime(Arena *arena, Toolchain *toolchain) {
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return ggrt_complain(GGRT_EXIT_FAULT, "cannot tell where ggc is: /proc/self/exe: %s",
                             strerror(errno));
    *strrchr(folder, '/') = '\0';
    const char *missing = NULL;
    for (size_t i = 0; i < sizeof LAYOUTS / sizeof *LAYOUTS; i++) {
        toolchain->include = arena_format(arena, "%s/%s", folder, LAYOUTS[i].include);
        toolchain->library = arena_format(arena, "%s/%s/libggrt.a", folder, LAYOUTS[i].library);
        const char *header = arena_format(arena, "%s/ggrt.h", toolchain->include);
        missing = access(header, R_OK) != 0 ? header : toolchain->library;
        if (access(missing, R_OK) == 0) return GGRT_EXIT_DONE;
    }
    return ggrt_complain(GGRT_EXIT_FAULT, "cannot find ggc's runtime: %s: %s; install ggc again",
                         missing, strerror(errno));
}

static bool add_variable(Arena *arena, Words *words, const char *name) {
    const char *value = getenv(name);
    if (!value || words_split(arena, words, value)) return true;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "$%s has a quote that is not closed", name);
    return false;
}

ggrt_exit toolchain_find(Arena *arena, Binary binary, Toolchain *toolchain) {
    *toolchain = (Toolchain){.binary = binary};
    if (!add_variable(arena, &toolchain->command, "CC")) return GGRT_EXIT_BAD_USAGE;
    if (toolchain->command.count == 0) VEC_PUSH(arena, toolchain->command, "cc");
    VEC_PUSH(arena, toolchain->command, "-O2");
    if (binary == PLUG_IN)
        words_split(arena, &toolchain->command, "-shared -fPIC -Wl,-Bsymbolic -DGG_NO_MAIN");
    if (!add_variable(arena, &toolchain->command, "CFLAGS")) return GGRT_EXIT_BAD_USAGE;
    return find_runtime(arena, toolchain);
}

static void absorb(XXH3_state_t *state, const char *bytes, size_t length) {
    XXH3_128bits_update(state, &length, sizeof length);
    XXH3_128bits_update(state, bytes, length);
}

static bool complain_of_runtime(const char *path) {
    complain_of_file("read", path);
    return false;
}

static bool absorb_file(XXH3_state_t *state, const char *path) {
    size_t length;
    char *bytes = ggrt_read_file(path, SIZE_MAX, &length);
    if (!bytes) return complain_of_runtime(path);
    absorb(state, bytes, length);
    free(bytes);
    return true;
}

static bool absorb_headers(Arena *arena, XXH3_state_t *state, const char *folder) {
    Paths paths = {0};
    if (!list_folder(arena, folder, &paths)) return complain_of_runtime(folder);
    VEC_EACH (path, paths)
        if (ends_with(*path, ".h") && !absorb_file(state, *path)) return false;
    return true;
}

static const char *in_digits(Arena *arena, XXH128_hash_t hash) {
    return arena_format(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

const char *digest_of(Arena *arena, const char *bytes, size_t length) {
    return in_digits(arena, XXH3_128bits(bytes, length));
}

const char *toolchain_digest(Arena *arena, const Toolchain *toolchain, const char *code) {
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    absorb(&state, code, strlen(code));
    VEC_EACH (word, toolchain->command) absorb(&state, *word, strlen(*word));
    if (!absorb_file(&state, toolchain->library) ||
        !absorb_file(&state, arena_format(arena, "%s/ggrt.h", toolchain->include)) ||
        !absorb_headers(arena, &state, arena_format(arena, "%s/ggrt", toolchain->include)))
        return NULL;
    return in_digits(arena, XXH3_128bits_digest(&state));
}

ggrt_exit toolchain_build(Arena *arena, const Toolchain *toolchain, const char *source,
                          const char *program) {
    const char *name = toolchain->command.items[0];
    const char *unfinished = arena_format(arena, "%s.%ld.tmp", program, (long)getpid());
    /* Standard output is for the graph alone. */
    Process compiler = {.file = name, .input = STDIN_FILENO, .output = STDERR_FILENO};
    VEC_EACH (word, toolchain->command) VEC_PUSH(arena, compiler.words, *word);
    VEC_PUSH(arena, compiler.words, arena_format(arena, "-I%s", toolchain->include));
    VEC_PUSH(arena, compiler.words, source);
    if (toolchain->binary == PROGRAM) VEC_PUSH(arena, compiler.words, toolchain->library);
    VEC_PUSH(arena, compiler.words, "-o");
    VEC_PUSH(arena, compiler.words, unfinished);

    int code = process_run(arena, compiler);
    if (code == 0 && rename(unfinished, program) == 0) {
        process_obey_signal();
        return GGRT_EXIT_DONE;
    }
    const char *reason = strerror(errno);
    unlink(unfinished);
    process_obey_signal();
    if (code < 0)
        return ggrt_complain(GGRT_EXIT_FAULT,
                             "cannot run the C compiler `%s`: %s; install one, or set CC", name,
                             reason);
    if (code == 0)
        return ggrt_complain(GGRT_EXIT_FAULT, "the C compiler `%s` left no program: %s", name,
                             reason);
    return ggrt_complain(GGRT_EXIT_FAULT, "the C compiler `%s` failed on %s, with exit code %d",
                         name, source, code);
}
