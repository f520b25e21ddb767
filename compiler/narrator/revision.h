/* A model's part in narration. It rewrites the grammar's text rather than start from nothing, so
 * the key still fits its door, however many texts are asked for at once. */
#ifndef GGC_REVISION_H
#define GGC_REVISION_H

#include "base/table.h"
#include "narrator/model.h"
#include "narrator/slots.h"
#include "text/narration.h"

typedef struct Draft {
    const ggrt_object *text; /* the very object that is in the label */
    ggrt_node place;         /* whose button it is, or 0 */
} Draft;

typedef struct Revision {
    Arena *arena;
    ggrt_context *run;
    const char *theme;
    Slots slots;
    VEC(Question) questions;
    VEC(Draft) drafts; /* one for each question */
    Table buttons;     /* all that are in use, by place and text */
    Table revised;     /* by draft */
} Revision;

/* A narrator's `edit`, which notes what to ask. */
ggrt_value note_draft(void *revision, ggrt_context *run, const ggrt_telling *telling);

/* Asks, and puts the replies in the labels from `first` on. */
void revise_labels(Revision *revision, const NarratorSettings *settings, ggrt_label first);

#endif
