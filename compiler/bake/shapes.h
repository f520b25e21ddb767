/* Checks the fields of a specification or a candidate against a table. */
#ifndef GGC_BAKE_SHAPES_H
#define GGC_BAKE_SHAPES_H

#include "base/arena.h"
#include "ggrt.h"

enum { LARGEST_COUNT = 10000 };

typedef enum ShapeKind {
    SHAPE_TEXT,
    SHAPE_TEXTS,
    SHAPE_FLAG,
    SHAPE_COUNT,
    SHAPE_FRACTION,
    SHAPE_RANGE,
    SHAPE_RECORD,
    SHAPE_RECORDS, /* a list of them */
    SHAPE_NAMED    /* records by name */
} ShapeKind;

/* A table ends with a row that has no key. */
typedef struct Shape {
    const char *key;
    ShapeKind kind;
    bool required;
    const struct Shape *fields; /* of the records; NULL allows any */
} Shape;

/* NULL, or the first thing that is wrong. `place` is the record's path of keys, or "". */
const char *shape_fault(Arena *arena, const char *place, ggrt_value record, const Shape *fields);

#endif
