/* Commands whose options stand for a key of a study. */
#ifndef GGC_LAB_SHORTCUTS_H
#define GGC_LAB_SHORTCUTS_H

#include "lab/command.h"
#include "lab/search/settings.h"

#define VARIANT_OPTION                                                                             \
    { 0, "--variant", "NAME", "the study's variant to start from" }

/* It has at least `fewest` operands and at most `most`, unless help is wanted. */
ggrt_exit read_shortcut(Arena *arena, const Command *command, char **words, size_t fewest,
                        size_t most, LabRequest *request, bool *wants_help);

/* The last value, or NULL. */
const char *own_option(const LabRequest *request, const char *name);

/* A member that lists all its values, if it has any. */
void write_own_options(Json *json, const char *key, const LabRequest *request, const char *name);

/* A bare grammar gets `usual_seeds` seeds, unless some were given. Close the lab either way. */
ggrt_exit open_shortcut(LabRequest *request, const char *path, uint64_t usual_seeds, Lab *lab);

#endif
