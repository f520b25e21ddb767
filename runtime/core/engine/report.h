/* Putting a run's problem into words. */
#ifndef GGRT_REPORT_H
#define GGRT_REPORT_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* The name of the file that holds `place`, and the line in it. */
const char *ggrt_locate(const ggrt_grammar *grammar, ggrt_place place, uint32_t *line);

/* Writes `run->problem` into `run->message`, with where the run was, and returns its status. */
ggrt_status ggrt_report(ggrt_context *run);

/* Forgets the last call's problem. */
void ggrt_clear_problem(ggrt_context *run);

/* Note [Calls]. A call that changes the context starts here, which forgets the last call's problem.
 * From a callback, or while an input is being built, it raises one instead, which ends that run or
 * input, and returns false. A problem between two frames does not harm the paused run. */
bool ggrt_may_change(ggrt_context *run);

/* Raises and reports GGRT_BAD_INPUT. "$1" in `cause` stands for `operand`. */
ggrt_status ggrt_refuse_call(ggrt_context *run, const char *cause, ggrt_value operand);

/* These add to `run->message`, as far as there is room. A long name is elided. */
void ggrt_say(ggrt_context *run, const char *text);
void ggrt_say_name(ggrt_context *run, const char *name);
void ggrt_say_value(ggrt_context *run, ggrt_value value);

GGRT_END_C

#endif
