#include "meaning/builtins.h"

const Builtin builtins[BUILTIN_COUNT] = {
#define BUILTIN(id, spelling, arity, function, result, traits)                                     \
    {spelling, arity, #function, RESULT_##result, TRAIT_##traits},
#include "meaning/builtins.def"
#undef BUILTIN
};
