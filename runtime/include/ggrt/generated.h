/* All that a file made by ggc includes. Games include ggrt.h instead. */
#ifndef GGRT_GENERATED_H
#define GGRT_GENERATED_H

#include "index.h"
#include "program.h"
#include "regex.h"
#include "rewrite.h"
#include "text.h"

/* Constants are static data: a header, followed directly by the contents. */
#define GGRT_STRING_OF(length)                                                                     \
    struct {                                                                                       \
        ggrt_object head;                                                                          \
        char bytes[(length) + 1];                                                                  \
    }
#define GGRT_LIST_OF(length)                                                                       \
    struct {                                                                                       \
        ggrt_object head;                                                                          \
        ggrt_value items[length];                                                                  \
    }
#define GGRT_RECORD_OF(length)                                                                     \
    struct {                                                                                       \
        ggrt_object head;                                                                          \
        ggrt_field fields[length];                                                                 \
    }
#define GGRT_CONSTANT (GGRT_FIXED | GGRT_INTERNED)
#define GGRT_OBJECT(constant) ((const ggrt_object *)(const void *)&(constant))
#define GGRT_VALUE(kind, constant) ggrt_object_value(kind, GGRT_OBJECT(constant))

#endif
