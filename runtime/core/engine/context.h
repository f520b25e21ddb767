/* Making and freeing a context. */
#ifndef GGRT_CORE_CONTEXT_H
#define GGRT_CORE_CONTEXT_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* The state of a run, as opposed to the settings. Freeing it zeroes it, the problem too. */
bool ggrt_allocate_state(ggrt_context *run);
void ggrt_free_state(ggrt_context *run);

GGRT_END_C

#endif
