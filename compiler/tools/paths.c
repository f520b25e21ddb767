#include "tools/paths.h"

#include <errno.h>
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
    const char *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".gg") != 0) return false;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s %s is a grammar's name, and ggc writes none", option,
                  path);
    return true;
}

bool make_folders(char *path, mode_t mode) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool made = mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made) return false;
    }
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

bool write_products(Product *products, size_t count) {
    bool fine = true;
    size_t tried = 0;
    while (fine && tried < count) {
        Product *product = &products[tried++];
        if (!product->path) continue;
        fine = ggrt_output_open(&product->output, product->path) &&
               ggrt_output_write(&product->output, product->text, strlen(product->text)) &&
               ggrt_output_close(&product->output);
    }
    for (size_t i = 0; i < tried; i++) {
        if (!products[i].path) continue;
        fine = fine && ggrt_output_commit(&products[i].output);
        ggrt_output_release(&products[i].output);
    }
    return fine;
}
