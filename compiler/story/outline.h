/* A JSON file's top object. Its lists are read item by item, since a large story's would pass the
 * limit on one value. */
#ifndef GGC_STORY_OUTLINE_H
#define GGC_STORY_OUTLINE_H

#include "base/arena.h"
#include "cli/complain.h"
#include "ggrt.h"

typedef struct Member {
    const char *key;
    ggrt_value value; /* `none` for a list */
    bool is_list;
    VEC(ggrt_value) items;
} Member;

typedef struct Outline {
    const char *name; /* of the file, for messages */
    VEC(Member) members;
    const char *seed; /* meta.seed as it is written, if that is a number */
    bool is_graph;    /* "nodes" came before any "irVersion"; records from there on are holders */
} Outline;

/* The values last as long as `space`. Complains if it fails. */
ggrt_exit read_outline(Arena *arena, ggrt_context *space, const char *text, size_t length,
                       Outline *outline);

/* Of two with one key, the later. One that is missing has the value `none`. */
const Member *member_named(const Outline *outline, const char *key);

#endif
