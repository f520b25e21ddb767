/* From a plan to C. */
#ifndef GGC_EMIT_H
#define GGC_EMIT_H

#include "plan/plan.h"

const char *emit_code(Plan *plan);

/* What a program that links the code includes. */
const char *emit_header(const Plan *plan);

#endif
