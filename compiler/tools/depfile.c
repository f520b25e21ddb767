#include "tools/depfile.h"

#include <stdbool.h>
#include <string.h>

#include "cli/complain.h"

typedef VEC(char) Characters;

static void add_text(Arena *arena, Characters *text, const char *more) {
    for (; *more; more++) VEC_PUSH(arena, *text, *more);
}

static bool add_path(Arena *arena, Characters *text, const char *path) {
    if (strpbrk(path, "\n\r") || path[strlen(path) - 1] == '\\') {
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "--depfile: Make cannot spell the name `%s`", path);
        return false;
    }
    for (size_t backslashes = 0; *path; path++) {
        if (*path == '$') add_text(arena, text, "$");
        /* Backslashes are literal, except in a run that ends in an escape. */
        if (strchr(" \t#:", *path))
            for (size_t i = 0; i <= backslashes; i++) add_text(arena, text, "\\");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        VEC_PUSH(arena, *text, *path);
    }
    return true;
}

const char *depfile_text(Arena *arena, Paths targets, Paths sources) {
    Characters text = {0};
    VEC_EACH (target, targets) {
        if (target != targets.items) add_text(arena, &text, " ");
        if (!add_path(arena, &text, *target)) return NULL;
    }
    add_text(arena, &text, ":");
    VEC_EACH (source, sources) {
        add_text(arena, &text, " ");
        if (!add_path(arena, &text, *source)) return NULL;
    }
    add_text(arena, &text, "\n");
    /* An empty rule lets Make go on when a used file has since been deleted. */
    for (size_t i = 1; i < sources.count; i++) {
        add_path(arena, &text, sources.items[i]);
        add_text(arena, &text, ":\n");
    }
    return arena_text(arena, text.items, text.count);
}
