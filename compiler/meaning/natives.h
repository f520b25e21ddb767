/* The functions of the language that a part of the runtime defines. Each part lists its own in its
 * natives.def:
 *
 *     NATIVE(spelling, arguments, C function, its header, kind)
 *
 * `arguments` reads "node room?, x, scale?". `?` marks one that may be left out, and is then
 * `none`. A `node` or an `edge` is a matched element, and arrives as its slot. A `cell` is
 * evaluated for each cell after the call, and so arrives as `none`. The C function is
 *
 *     ggrt_value f(ggrt_context *run, const ggrt_value *arguments, ggrt_place at); */
#ifndef GGC_NATIVES_H
#define GGC_NATIVES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/text.h"

typedef enum NativeKind {
    NATIVE_SEEDED,   /* depends on its arguments and the seed */
    NATIVE_GRAPH,    /* and on the whole graph */
    NATIVE_MAP_STEP, /* stands in a `map` */
    NATIVE_MAP_CELLS /* such a step, with a `cell` argument */
} NativeKind;

typedef struct Native {
    const char *spelling, *arguments, *function, *header;
    NativeKind kind;
} Native;

/* The last has no spelling. */
extern const Native natives[];

/* NULL if there is none. */
const Native *find_native(const char *name);

Strings argument_names(Arena *arena, const Native *native);

static inline bool is_map_step(const Native *native) {
    return native && native->kind >= NATIVE_MAP_STEP;
}

#endif
