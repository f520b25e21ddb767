/* The nearest known name to a mistyped one, for "did you mean". */
#ifndef GGRT_SUGGEST_H
#define GGRT_SUGGEST_H

#include <stddef.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

typedef struct ggrt_suggestion {
    const char *typed;
    const char *best; /* NULL while no candidate is near enough; of equals, the first */
    size_t distance;  /* what the next candidate has to beat */
} ggrt_suggestion;

ggrt_suggestion ggrt_suggest_for(const char *typed);

/* Keeps the pointer `candidate` if it is the nearest so far. */
void ggrt_suggest_consider(ggrt_suggestion *suggestion, const char *candidate);

GGRT_END_C

#endif
