/* Commands whose options stand for a key of a study. */
#ifndef GGC_LAB_SHORTCUTS_H
#define GGC_LAB_SHORTCUTS_H

#include "lab/command.h"
#include "lab/search/settings.h"

#define VARIANT_OPTION                                                                             \
    { 0, "--variant", "NAME", "the study's variant to start from" }

typedef struct GivenOption {
    const char *name, *value; /* the name has its dashes */
} GivenOption;

typedef struct Shortcut {
    Arena *arena;
    LabRequest request;           /* the options that `ggc lab` has too */
    VEC(GivenOption) own_options; /* the others, in the order given */
} Shortcut;

/* It has at least `fewest` operands and at most `most`, unless help is wanted. */
ggrt_exit read_shortcut(Arena *arena, const Command *command, char **words, size_t fewest,
                        size_t most, Shortcut *shortcut, bool *wants_help);

/* The last value, or NULL. */
const char *own_option(const Shortcut *shortcut, const char *name);

/* A member that lists all its values, if it has any. */
void write_own_options(Json *json, const char *key, const Shortcut *shortcut, const char *name);

/* A bare grammar gets `usual_seeds` seeds, unless some were given. Close the lab either way. */
ggrt_exit open_shortcut(Shortcut *shortcut, const char *path, uint64_t usual_seeds, Lab *lab);

#endif
