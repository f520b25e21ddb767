/* Values as a host reads them. */
#ifndef GGRT_READING_H
#define GGRT_READING_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* What stands for a missing value, in place of NULL. */
extern const ggrt_value ggrt_missing;

GGRT_END_C

#endif
