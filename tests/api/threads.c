/* Eight threads with two grammars each, and cancellation from another thread. */
#include <pthread.h>
#include <semaphore.h>
#include <time.h>

#include "busy.h"
#include "expect.h"
#include "maze.h"
#include "slow.h"

enum { THREADS = 8, SEEDS = 4, GRAMMARS = 2 };

static const ggrt_grammar *const grammars[GRAMMARS] = {&maze_grammar, &busy_grammar};
static char *expected[GRAMMARS][SEEDS];

static void *generate_all(void *filling) {
    for (size_t i = 0; i < GRAMMARS; i++) {
        ggrt_context *run = ggrt_new(grammars[i], NULL);
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            EXPECT_OK(ggrt_generate(run, seed));
            if (filling) expected[i][seed] = copy_of_graph(run);
            EXPECT(same_text(ggrt_graph_json(run, NULL), expected[i][seed]));
        }
        ggrt_free(run);
    }
    return NULL;
}

static void eight_threads(void) {
    pthread_t threads[THREADS];
    generate_all(expected);
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, generate_all, NULL) == 0);
    for (size_t i = 0; i < THREADS; i++) EXPECT(pthread_join(threads[i], NULL) == 0);
}

static sem_t under_way;

ggrt_value slow_started(ggrt_context *run) {
    (void)run;
    sem_post(&under_way);
    return ggrt_bool(true);
}

static void *cancel_soon(void *run) {
    sem_wait(&under_way);
    nanosleep(&(struct timespec){0, 200000000}, NULL);
    ggrt_cancel(run);
    return NULL;
}

static void cancel_long_step(bool in_search) {
    static char text[2 << 20];
    pthread_t thread;
    ggrt_context *run = ggrt_new(&slow_grammar, NULL);
    memset(text, 'a', sizeof text - 1);
    EXPECT_OK(ggrt_set_bool(run, "in_search", in_search));
    EXPECT_OK(ggrt_set_string(run, "text", in_search ? "" : text));
    EXPECT(sem_init(&under_way, 0, 0) == 0);
    EXPECT(pthread_create(&thread, NULL, cancel_soon, run) == 0);
    EXPECT_END(ggrt_generate(run, 1), GGRT_CANCELLED, "cancelled");
    EXPECT(pthread_join(thread, NULL) == 0);

    EXPECT_OK(ggrt_set_bool(run, "in_search", false));
    EXPECT_OK(ggrt_set_string(run, "text", "ab"));
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(same_text(ggrt_value_text(ggrt_node_label(run, ggrt_first_node(run))), "matched"));
    ggrt_free(run);
}

static void cancelling_a_search(void) {
    cancel_long_step(true);
}

static void cancelling_a_match(void) {
    cancel_long_step(false);
}

int main(void) {
    static const Scenario scenarios[] = {SCENARIO(eight_threads), SCENARIO(cancelling_a_search),
                                         SCENARIO(cancelling_a_match)};
    return play_all(scenarios, sizeof scenarios / sizeof *scenarios);
}
