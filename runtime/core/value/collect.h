/* The copying collection of values. */
#ifndef GGRT_COLLECT_H
#define GGRT_COLLECT_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* Copies what `root` holds, unless it is GGRT_FIXED, to `run->heap`; what was shared stays shared.
 *
 * Swap an empty heap in, call this exactly once on each root, and then clear the old heap, which
 * is no longer readable. The operands of a problem that stood before are roots too. If memory runs
 * out the context holds the problem, and a value that could not be copied whole becomes `none`. */
void ggrt_move_value(ggrt_context *run, ggrt_value *root);

GGRT_END_C

#endif
