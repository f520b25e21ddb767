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

/* Sets up the standard streams. On Windows it makes them binary, and the arguments UTF-8. */
void ggrt_prepare_process(int argc, char **argv);

/* Sets errno if it fails. */
bool ggrt_system_seed(uint64_t *seed);

/* By a clock that never goes back. */
int64_t ggrt_nanoseconds_now(void);

bool ggrt_equal_but_for_case(const char *a, const char *b);

GGRT_END_C

#endif
