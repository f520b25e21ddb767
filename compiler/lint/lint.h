/* Warnings of what the language allows, but an author seldom means. */
#ifndef GGC_LINT_H
#define GGC_LINT_H

#include "plan/plan.h"
#include "syntax/diagnostics.h"

void lint(Plan *plan, Diagnostics *warnings);

/* What makes a step find all of a rule's sites again. */
typedef struct Rescan {
    Span span;          /* no source if there is nothing */
    const char *reason; /* "reads the var `gold`, which ..." */
} Rescan;

Rescan rescan_of(Plan *plan, const StagePlan *stage, const RulePlan *rule);

#endif
