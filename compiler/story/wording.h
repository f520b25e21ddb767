/* Which of a label's fields become which of a story's texts. None of them is an id or a Graphviz
 * caption, which are not for players. */
#ifndef GGC_STORY_WORDING_H
#define GGC_STORY_WORDING_H

#include "story/ir.h"

/* A string as it is, and a number as JSON has it; else NULL. */
const char *spelling_of(Arena *arena, const ggrt_value *value);
const char *field_of(Arena *arena, const ggrt_value *label, const char *key);

void word_passage(Arena *arena, Passage *passage, const ggrt_value *label);
void word_item(Arena *arena, Item *item, const ggrt_value *key_label);
void word_link(Arena *arena, Link *link, const ggrt_value *label, const ggrt_value *source_label,
               bool needs_key);

bool leads_back(const char *edge_type);

#endif
