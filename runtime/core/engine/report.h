/* Putting a run's problem into words. */
#ifndef GGRT_REPORT_H
#define GGRT_REPORT_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* The name of the file that holds `place`, and the line in it. */
const char *ggrt_locate(const ggrt_grammar *grammar, ggrt_place place, uint32_t *line);

/* Writes `run->problem` into `run->message`, with where the run was, and returns its status. */
ggrt_status ggrt_report(ggrt_context *run);

/* Forgets the last call's problem, and where it was. */
void ggrt_clear_problem(ggrt_context *run);

/* These add to `run->message`, as far as there is room. A long name is elided. */
void ggrt_say(ggrt_context *run, const char *text);
void ggrt_say_name(ggrt_context *run, const char *name);
void ggrt_say_value(ggrt_context *run, ggrt_value value);

GGRT_END_C

#endif
