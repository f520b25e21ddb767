/* Which parts of a gate's condition were false in a run. */
#ifndef GGC_WHY_GATE_H
#define GGC_WHY_GATE_H

#include "explain/demands.h"
#include "ggrt/event.h"

typedef struct Failures {
    uint64_t count;
    const char *last; /* what was wrong the last time */
} Failures;

typedef struct GateFate {
    const Grammar *grammar;
    const Block *gate;
    Demands demands;
    uint64_t tests, failed_tests;
    Failures *failures; /* by demand */
} GateFate;
typedef VEC(GateFate) GateFates;

/* One for each gate of that name. Before the grammar is compiled for the run, since it adds probes.
 */
GateFates begin_gate_fates(Arena *arena, const Grammar *grammar, const char *name);

void follow_gate(GateFate *fate, ggrt_context *run, const ggrt_event *event);
void tell_of_gate(const GateFate *fate);

#endif
