/* The slots of grammars/std/slots.gg, each with the comment above it. */
#ifndef GGC_SLOTS_H
#define GGC_SLOTS_H

#include "base/arena.h"

typedef struct Slot {
    const char *name, *about;
} Slot;
typedef VEC(Slot) Slots;

Slots library_slots(Arena *arena);

#endif
