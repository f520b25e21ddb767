/* What befalls one rule in a run. */
#ifndef GGC_WHY_RULE_H
#define GGC_WHY_RULE_H

#include "explain/demands.h"
#include "ggrt/event.h"

typedef struct Fate Fate;

/* Before the grammar is compiled for the run, since it adds probes. */
Fate *begin_fate(Arena *arena, const Grammar *grammar, Selected selected);
Demands *demands_of(Fate *fate);

/* Returns whether the event is of the rule's stage. */
bool follow_fate(Fate *fate, ggrt_context *run, const ggrt_event *event);

void tell_fate(const Fate *fate, const ggrt_context *run);

#endif
