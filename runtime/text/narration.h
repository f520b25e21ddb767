/* Fills the text slots of a story's labels from prose, one element at a time, nodes before edges.
 * `narrate()` in a grammar and ggc's commands both come here. */
#ifndef GGRT_NARRATION_H
#define GGRT_NARRATION_H

#include "text/templates.h"

GGRT_BEGIN_C

enum { GGRT_THEME_COUNT = 10 };
extern const char *const ggrt_themes[GGRT_THEME_COUNT];

const char *ggrt_theme_for_seed(uint64_t seed);

/* Records of templates. `own` may be `none`. */
typedef struct ggrt_prose {
    ggrt_value own, theme, mystery, common;
    ggrt_value theme_name;
} ggrt_prose;

/* A text that the narrator has just written. */
typedef struct ggrt_telling {
    const char *entry; /* the slot, or the entry for a field that was missing: "title_door" */
    const char *field;
    bool is_slot, is_button;
    ggrt_node from, to; /* a node is `from` alone */
    ggrt_value label, text;
} ggrt_telling;

typedef struct ggrt_narrator {
    ggrt_prose prose;
    ggrt_place at;
    /* Gives what is to stand in the label, or `none` for nothing. May be NULL. */
    ggrt_value (*edit)(void *user, ggrt_context *run, const ggrt_telling *telling);
    /* Is told of each entry that a label calls for, whether or not there is one. May be NULL. */
    void (*seek)(void *user, const char *entry);
    void *user;
} ggrt_narrator;

/* The element's new label. */
ggrt_value ggrt_narrate_node(ggrt_context *run, const ggrt_narrator *narrator, ggrt_node node);
ggrt_value ggrt_narrate_edge(ggrt_context *run, const ggrt_narrator *narrator, ggrt_edge edge);

/* The value with each string in it, at any depth, put through `change`. `field` is the key of the
 * nearest record that holds the string. What does not change is not copied. */
typedef ggrt_value ggrt_string_change(void *user, ggrt_value string, const char *field);
ggrt_value ggrt_change_strings(ggrt_context *run, ggrt_value value, const char *field,
                               ggrt_string_change *change, void *user);

GGRT_END_C

#endif
