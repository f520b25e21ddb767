#include "lab/search/folders.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "cli/system.h"

static int by_entry_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool list_files_in(Arena *arena, const char *folder, const char *const *endings, Words *paths) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, by_entry_name);
    if (count < 0) return false;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *dot = *name == '.' ? NULL : strrchr(name, '.');
        for (const char *const *ending = endings; dot && *ending; ending++)
            if (ggrt_equal_but_for_case(dot, *ending))
                VEC_PUSH(arena, *paths, arena_format(arena, "%s/%s", folder, name));
        free(entries[i]);
    }
    free(entries);
    return true;
}
