/* The approved registry: the approvals that are in force, under one seal. A build needs only this,
 * the specification and the canon. */
#ifndef GGC_BAKE_REGISTRY_H
#define GGC_BAKE_REGISTRY_H

#include "bake/bakery.h"

/* Whether it is just as `ggc bake` wrote it. */
bool check_registry_seals(Bakery *bakery, ggrt_value registry);

/* The same, and that all it holds is still fit for a build. */
bool check_registry(Bakery *bakery, ggrt_value registry);

/* What a grammar sees of a checked registry. */
ggrt_value registry_for_grammar(Bakery *bakery, ggrt_value registry);

/* The seal of the raw candidate that a candidate or an approval comes from. */
const char *family_of(ggrt_value record);

/* Named by the candidate alone, so that a build can look for it. */
const char *rejection_path(Bakery *bakery, const char *candidate);

#endif
