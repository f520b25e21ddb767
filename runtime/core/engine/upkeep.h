/* What keeps a long run in the memory that its graph needs. */
#ifndef GGRT_UPKEEP_H
#define GGRT_UPKEEP_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* A heap this small is not worth collecting. */
enum { GGRT_SMALL_HEAP = 256 << 10 };

/* Between steps: reclaims dead labels and values, shortens the logs and, if slots `may_move`,
 * compacts the graph; each only when that is worth its cost. Returns whether slots moved. */
bool ggrt_upkeep(ggrt_context *run, bool may_move);

GGRT_END_C

#endif
