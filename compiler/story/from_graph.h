/* Turns a narrated graph into a story. */
#ifndef GGC_STORY_FROM_GRAPH_H
#define GGC_STORY_FROM_GRAPH_H

#include "play/level.h"
#include "story/ir.h"

/* The types of a passage that stands for no node, and of a link that stands for no edge. */
#define INTERLUDE_TYPE "interlude"
#define SEQUEL_TYPE "sequel"

/* The kind of a flag that says that a battle is won or a puzzle solved. */
#define OVERCOME_KIND "overcome"

/* The tag of a passage that happens where the player already is, and so is on no map. */
#define ROOMLESS_TAG "roomless"

/* `level` is that of the graph in `run`, which has a node, and whose text the story goes on using.
 * Fills in all but the names in `meta`. Returns how many nodes it left out because no edges lead
 * there. */
size_t story_from_graph(Arena *arena, ggrt_context *run, ggrt_level *level, Story *story);

#endif
