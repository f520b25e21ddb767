#include "tools/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/complain.h"

ggrt_exit complain_of_file(const char *doing, const char *path) {
    return ggrt_complain(GGRT_EXIT_FAULT, "cannot %s %s: %s", doing, path, strerror(errno));
}

const char *absolute_path(Arena *arena, const char *path) {
    char *here = *path == '/' ? NULL : realpath(".", NULL);
    if (here) path = arena_format(arena, "%s/%s", here, path);
    free(here);
    return path;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *name_of_input(const char *path) {
    return same_text(path, "-") ? "<stdin>" : path;
}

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
    const char *name = base_name(path);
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
    if (!has_extension(path, ".gg")) return false;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s %s is a grammar's name, and ggc writes none", option,
                  path);
    return true;
}

bool make_folders(Arena *arena, const char *folder, mode_t mode) {
    /* With the dot, a file that has the folder's name is an error. */
    char *path = arena_format(arena, "%s/.", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool made = mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made) return false;
    }
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

ggrt_exit make_output_folder(Arena *arena, const char *folder) {
    return make_folders(arena, folder, 0777) ? GGRT_EXIT_DONE
                                             : complain_of_file("make the folder", folder);
}

/* ggc stays in the C locale, where alphasort compares bytes. */
bool list_folder(Arena *arena, const char *folder, Paths *paths) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) return false;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (*name != '.') VEC_PUSH(arena, *paths, arena_format(arena, "%s/%s", folder, name));
        free(entries[i]);
    }
    free(entries);
    return true;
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
