/* `-v`: a run's events as lines on standard error. */
#ifndef GGRT_TRACE_H
#define GGRT_TRACE_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* Cancels the run when standard error can no longer be written. */
ggrt_observer ggrt_tracer(bool every_site);

GGRT_END_C

#endif
