/* The exporters. Each is a pure function of a valid story. */
#ifndef GGC_STORY_FORMATS_H
#define GGC_STORY_FORMATS_H

#include "story/ir.h"

typedef struct StoryFile {
    const char *name; /* inside the folder, for a format that makes one */
    Out *text;
} StoryFile;

typedef VEC(StoryFile) StoryFiles;

void write_twine(Out *out, const Story *story);
StoryFiles write_choicescript(Arena *arena, const Story *story);
void write_inform7(Out *out, const Story *story);
void write_ink(Out *out, const Story *story);
void write_dot(Out *out, const Story *story);
void write_page(Out *out, const Story *story);

#endif
