/* What a generated program needs of its system, besides files and threads. */
#ifndef GGRT_SYSTEM_H
#define GGRT_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

/* For ggrt_options: the C library's allocator, with huge pages under large blocks where the system
 * has them. They save a large graph most of its page faults and TLB misses. */
void *ggrt_system_reallocate(void *user, void *block, size_t old_size, size_t new_size);

GGRT_END_C

#endif
