/* From a plan to C. */
#ifndef GGC_EMIT_H
#define GGC_EMIT_H

#include "plan/plan.h"

/* With `profile`, the code has counters, and the `main` of `ggc bench`. */
const char *emit_code(Plan *plan, bool profile);

/* What a program that links the code includes. */
const char *emit_header(const Plan *plan);

/* The call that is the whole of the grammar's program. */
const char *main_call(Arena *arena, const Grammar *grammar);

#endif
