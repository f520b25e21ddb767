#include "tools/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/files.h"
#include "tools/paths.h"

enum {
    MOST_FILES = 400, /* a program and its C are two */
    MOST_BYTES = 256 << 20,
    /* Another ggc may be about to run a file that was used this recently. */
    GRACE_SECONDS = 60,
    DIGEST_LENGTH = 32
};

typedef struct CachedFile {
    const char *path;
    time_t used;
    off_t size;
} CachedFile;

const char *cache_folder(Arena *arena) {
    /* The XDG specification says to ignore a relative path. */
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char *folder = base && base[0] == '/'   ? arena_format(arena, "%s/ggc", base)
                   : home && home[0] == '/' ? arena_format(arena, "%s/.cache/ggc", home)
                                            : NULL;
    if (folder && make_folders(arena, folder, 0700)) return folder;
    ggrt_complain(GGRT_EXIT_FAULT, "cannot make a cache folder: %s; set XDG_CACHE_HOME",
                  folder ? arena_format(arena, "%s: %s", folder, strerror(errno))
                         : "HOME is not set");
    return NULL;
}

static int latest_first(const void *a, const void *b) {
    time_t first = ((const CachedFile *)a)->used, second = ((const CachedFile *)b)->used;
    return (first < second) - (first > second);
}

/* Removes the files that have gone longest unused, and none that ggc did not name. */
static void prune(Arena *arena, const char *folder) {
    Paths paths = {0};
    list_folder(arena, folder, &paths);
    VEC(CachedFile) files = {0};
    VEC_EACH (path, paths) {
        struct stat status;
        if (strspn(base_name(*path), "0123456789abcdef") == DIGEST_LENGTH &&
            stat(*path, &status) == 0)
            VEC_PUSH(arena, files, (CachedFile){*path, status.st_mtime, status.st_size});
    }
    if (files.count) qsort(files.items, files.count, sizeof *files.items, latest_first);

    time_t stale = time(NULL) - GRACE_SECONDS;
    off_t total = 0;
    VEC_EACH (file, files) {
        total += file->size;
        if ((file - files.items >= MOST_FILES || total > MOST_BYTES) && file->used < stale)
            unlink(file->path);
    }
}

bool cache_has(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
    struct stat status;
    /* A crash of the machine can leave a renamed file empty. */
    return stat(path, &status) == 0 && status.st_size > 0;
}

ggrt_exit cached_binary(Arena *arena, Binary binary, const char *code, const char **path) {
    Toolchain toolchain;
    ggrt_exit found = toolchain_find(arena, binary, &toolchain);
    if (found) return found;
    const char *digest = toolchain_digest(arena, &toolchain, code);
    const char *folder = digest ? cache_folder(arena) : NULL;
    if (!folder) return GGRT_EXIT_FAULT;

    *path = arena_format(arena, "%s/%s", folder, digest);
    if (cache_has(*path)) return GGRT_EXIT_DONE;

    prune(arena, folder);
    /* The C stays, for a debugger and for the C compiler's messages. */
    const char *source = arena_format(arena, "%s.c", *path);
    if (!ggrt_replace_file(source, code, strlen(code))) return GGRT_EXIT_FAULT;
    return toolchain_build(arena, &toolchain, source, *path);
}
