/* The table of builtins.def. */
#ifndef GGC_BUILTINS_H
#define GGC_BUILTINS_H

#include <stddef.h>

typedef enum BuiltinId {
#define BUILTIN(id, ...) BUILTIN_##id,
#include "meaning/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} BuiltinId;

typedef enum BuiltinResult { RESULT_VALUE, RESULT_BOOL } BuiltinResult;

typedef enum BuiltinTraits {
    TRAIT_PLAIN,
    TRAIT_BUILDS, /* may allocate, or pass a limit */
    TRAIT_DRAWS
} BuiltinTraits;

typedef struct Builtin {
    const char *spelling;
    size_t arity;
    const char *function;
    BuiltinResult result;
    BuiltinTraits traits;
} Builtin;

extern const Builtin builtins[BUILTIN_COUNT];

#endif
