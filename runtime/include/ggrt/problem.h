/* How a run goes wrong.
 *
 * Note [Sticky problems]. An operation that fails records why and returns a harmless value, and
 * evaluation goes on: every operation is safe on any value, and only the first problem is kept.
 * Whoever began the evaluation tests the status at its end. A `where` clears a fault there, so
 * raising one must be cheap: the message is only put together if the run ends with it. */
#ifndef GGRT_PROBLEM_H
#define GGRT_PROBLEM_H

#include "value.h"

GGRT_BEGIN_C

/* A line of the grammar's files, counted on from one file to the next; 0 is nowhere. */
typedef uint32_t ggrt_place;

typedef struct ggrt_problem {
    ggrt_status status;
    ggrt_place place;
    /* Static. "$1" and "$2" stand for the operands, and "$0" for the text of the first, a string.
     */
    const char *cause;
    ggrt_value operands[2];
} ggrt_problem;

/* The cause of the fault of a question about play that has no answer. It fails a gate, and leaves
 * a measure out. */
extern const char ggrt_undecided[];

/* Records a problem unless there is one already, and returns `none`. */
GGRT_COLD ggrt_value ggrt_raise(ggrt_context *run, ggrt_status status, ggrt_place place,
                                const char *cause, ggrt_value first, ggrt_value second);

/* Writes the problem's cause with its operands, long ones elided, and a 0. Allocates nothing.
 * Returns the length, which is less than `size`. */
size_t ggrt_describe_cause(const ggrt_problem *problem, char *text, size_t size);

GGRT_END_C

#endif
