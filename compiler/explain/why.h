/* ggc run --why: what became of a rule in one run. */
#ifndef GGC_WHY_H
#define GGC_WHY_H

#include "tools/invocation.h"

ggrt_exit explain_run(Arena *arena, const Invocation *invocation);

#endif
