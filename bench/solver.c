/* Times the solver on a graph from each line of its input. For each it prints the nodes, the locks
 * and the microseconds that "winnable", "no trap" and "which locks are needed" take together,
 * reading the labels included. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ggrt_play.h"

/* Of a grammar with no rules, whose graph is its input. */
extern const ggrt_grammar as_given_grammar;

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "error: %s\n", what);
    exit(1);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double solve(ggrt_context *run) {
    require(ggrt_generate(run, 0) == GGRT_OK, ggrt_error(run));
    const double began = microseconds();
    require(ggrt_winnable(run) != GGRT_UNKNOWN, "winnable is unknown");
    require(ggrt_trap_free(run) != GGRT_UNKNOWN, "trap-free is unknown");
    for (size_t lock = 0, count = ggrt_lock_count(run); lock < count; lock++)
        require(ggrt_lock_needed(run, lock) != GGRT_UNKNOWN, "a lock's need is unknown");
    return microseconds() - began;
}

int main(void) {
    enum { ROUNDS = 5 };
    ggrt_context *run = ggrt_new(&as_given_grammar, NULL);
    require(run, "out of memory");
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
        require(ggrt_read_input(run, line, (size_t)length) == GGRT_OK, ggrt_error(run));
        double best = solve(run);
        for (int round = 1; round < ROUNDS; round++) {
            const double time = solve(run);
            if (time < best) best = time;
        }
        printf("%zu %zu %.2f\n", ggrt_node_count(run), ggrt_lock_count(run), best);
    }
    free(line);
    ggrt_free(run);
    return 0;
}
