/* A digest of what a grammar means. Comments, layout, files and the names of elements, constants,
 * defs, queries and primitives have no part in it. */
#ifndef GGC_DIGEST_H
#define GGC_DIGEST_H

#include "plan/facts.h"

/* 32 hexadecimal digits. */
const char *grammar_digest(Analysis *analysis, const Grammar *grammar);

/* Names a grammar, by its digest, with its registries, this ggc's version and its runtime. */
const char *release_id(Analysis *analysis, const Grammar *grammar, const char *digest);

#endif
