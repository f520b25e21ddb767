#include "cli/extensions.h"

#include "cli/system.h"

#ifndef _WIN32

#include <stdio.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/random.h>
#endif

void ggrt_prepare_process(int argc, char **argv) {
    (void)argc;
    (void)argv;
    /* Unbuffered, a trace would cost several system calls a line. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

bool ggrt_system_seed(uint64_t *seed) {
    return getentropy(seed, sizeof *seed) == 0;
}

int64_t ggrt_nanoseconds_now(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

bool ggrt_equal_but_for_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

#endif
