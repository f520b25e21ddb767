/* JavaScript expressions, of which JSON is a part. One parser reads a grammar's file and the code
 * in its strings. Unlike the runtime's JSON reader it keeps the order of keys and every place. */
#ifndef GGC_SCRIPT_H
#define GGC_SCRIPT_H

#include <stdbool.h>

#include "syntax/source.h"

typedef enum ScriptKind {
    SCRIPT_NUMBER,
    SCRIPT_STRING,
    SCRIPT_REGEX,
    SCRIPT_NAME,     /* `true`, `null` and `undefined` too */
    SCRIPT_TEMPLATE, /* the pieces to join */
    SCRIPT_ARRAY,
    SCRIPT_OBJECT, /* each part has a `key`, unless it is a spread */
    SCRIPT_SPREAD,
    SCRIPT_MEMBER, /* the object and the key, which is a string for `x.k` and `x?.k` */
    SCRIPT_CALL,   /* the function, then the arguments */
    SCRIPT_UNARY,
    SCRIPT_BINARY,
    SCRIPT_CHOICE,   /* `?:`, or an `if` whose branches return */
    SCRIPT_FUNCTION, /* the parameters, then the result */
    SCRIPT_LET       /* the value of the name `text`, then the result */
} ScriptKind;

typedef struct Script {
    ScriptKind kind;
    Span span;
    const char *text; /* of a string, a regular expression, a name or an operator */
    double number;
    const char *key;
    Span key_span;
    VEC(struct Script *) parts;
} Script;

typedef struct ScriptError {
    Span span;
    const char *message;
} ScriptError;

/* The one expression that `source` holds. Returns NULL and sets `error` if there is none. */
Script *parse_script(Arena *arena, const Source *source, ScriptError *error);

/* The first part of `script` that is not plain data, or NULL. */
const Script *script_code_in(const Script *script);

/* NULL if `object` is no object or lacks the key. */
const Script *script_field(const Script *object, const char *key);

bool script_is_name(const Script *script, const char *name);

static inline const Script *script_part(const Script *script, size_t index) {
    return script->parts.items[index];
}

#endif
