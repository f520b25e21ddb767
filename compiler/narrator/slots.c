#include "narrator/slots.h"

#include <stdio.h>

#include "narrator/narrator.h"
#include "syntax/built_in.h"

Slots library_slots(Arena *arena) {
    const char *line = (const char *)find_built_in(BUILT_IN "std/slots.gg")->text, *about = "";
    Slots slots = {0};
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (!strncmp(line, "// ", 3)) about = arena_text(arena, line + 3, (size_t)(end - line) - 3);
        if (strncmp(line, "const ", 6) != 0) continue;
        const char *name = arena_text(arena, line + 6, strcspn(line + 6, " "));
        VEC_PUSH(arena, slots, (Slot){name, about});
    }
    return slots;
}

ggrt_exit print_slots(Arena *arena) {
    const Slots slots = library_slots(arena);
    VEC_EACH (slot, slots) printf("%-28s %s\n", slot->name, slot->about);
    return ggrt_finish_printing();
}
