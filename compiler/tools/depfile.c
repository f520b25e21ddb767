#include "tools/depfile.h"

#include <stdbool.h>
#include <string.h>

#include "base/out.h"
#include "cli/complain.h"

static bool add_path(Out *text, const char *path) {
    if (strpbrk(path, "\n\r") || path[strlen(path) - 1] == '\\') {
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "--depfile: Make cannot spell the name `%s`", path);
        return false;
    }
    for (size_t backslashes = 0; *path; path++) {
        if (*path == '$') out_add(text, "$");
        /* Backslashes are literal, except in a run that ends in an escape. */
        if (strchr(" \t#:", *path)) out_repeat(text, '\\', backslashes + 1);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        out_byte(text, *path);
    }
    return true;
}

const char *depfile_text(Arena *arena, Paths targets, Paths sources) {
    Out text = {.arena = arena};
    VEC_EACH (target, targets) {
        if (target != targets.items) out_add(&text, " ");
        if (!add_path(&text, *target)) return NULL;
    }
    out_add(&text, ":");
    VEC_EACH (source, sources) {
        out_add(&text, " ");
        if (!add_path(&text, *source)) return NULL;
    }
    out_add(&text, "\n");
    /* An empty rule lets Make go on when a used file has since been deleted. */
    for (size_t i = 1; i < sources.count; i++) {
        add_path(&text, sources.items[i]);
        out_add(&text, ":\n");
    }
    return out_text(&text);
}
