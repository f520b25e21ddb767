#include "tools/paths.h"

#include <string.h>
#include <sys/stat.h>

#include "cli/complain.h"

Paths files_read(Arena *arena, const Grammar *grammar) {
    Paths paths = {0};
    struct stat status;
    VEC_EACH (source, grammar->sources)
        if (stat((*source)->path, &status) == 0) VEC_PUSH(arena, paths, (*source)->path);
    return paths;
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Returns the last part of the path, and describes the folder that holds it; or returns NULL. */
static const char *name_in_folder(Arena *arena, const char *path, struct stat *folder) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return stat(arena_format(arena, "%.*s.", (int)(name - path), path), folder) == 0 ? name : NULL;
}

bool same_file(Arena *arena, const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && same_inode(&first, &second);
    a = name_in_folder(arena, a, &first);
    b = name_in_folder(arena, b, &second);
    return a && b && strcmp(a, b) == 0 && same_inode(&first, &second);
}

bool refuse_to_overwrite(Arena *arena, const char *option, const char *path, Paths sources) {
    VEC_EACH (source, sources) {
        if (!same_file(arena, path, *source)) continue;
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s %s would overwrite the source %s", option, path,
                      *source);
        return true;
    }
    return false;
}
