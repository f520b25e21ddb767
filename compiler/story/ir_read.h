/* Reads and validates a Story IR. */
#ifndef GGC_STORY_IR_READ_H
#define GGC_STORY_IR_READ_H

#include "story/ir.h"

/* Prints every problem, and returns false if there was one. The story holds the outline's values.
 */
bool read_ir(Arena *arena, const Outline *outline, Story *story);

#endif
