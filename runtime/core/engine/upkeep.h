/* What keeps a long run in the memory that its graph needs. */
#ifndef GGRT_UPKEEP_H
#define GGRT_UPKEEP_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* Sets when the next collection is due, taking all that is on the heap to be in use. */
void ggrt_plan_collection(ggrt_context *run);

/* Between steps: reclaims dead labels and values, shortens the logs and, if slots `may_move`,
 * compacts the graph; each only when that is worth its cost. Returns whether slots moved. */
bool ggrt_upkeep(ggrt_context *run, bool may_move);

GGRT_END_C

#endif
