/* What a context ran before does not keep a run from fitting: either.gg. */
#include "either.h"
#include "expect.h"

static size_t needed_for(bool wide) {
    ggrt_context *run = ggrt_new(&either_grammar, NULL);
    EXPECT_OK(ggrt_set_bool(run, "wide", wide));
    EXPECT_OK(ggrt_generate(run, 1));
    const size_t used = ggrt_memory_used(run);
    ggrt_free(run);
    return used;
}

static void alternate(ggrt_context *run) {
    for (unsigned round = 0; round < 8; round++) {
        EXPECT_OK(ggrt_set_bool(run, "wide", round % 2));
        ggrt_status status = ggrt_begin(run, 1);
        while (status == GGRT_PAUSED) status = ggrt_advance(run, round < 4 ? UINT64_MAX : 3);
        EXPECT_OK(status);
        EXPECT(ggrt_node_count(run) == (round % 2 ? 10000 : 1));
    }
}

static void count_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    (void)run, (void)stage, (void)rule;
    ++*(int *)user;
}

int main(void) {
    const size_t wide = needed_for(true), narrow = needed_for(false);
    const size_t enough = (wide > narrow ? wide : narrow) * 9 / 8;
    ggrt_context *run = ggrt_new(&either_grammar, NULL);
    alternate(run);
    EXPECT(ggrt_memory_used(run) > enough);

    EXPECT_OK(ggrt_shrink(run));
    ggrt_set_budget(run, 0, enough);
    alternate(run);

    EXPECT_OK(ggrt_keep_evidence(run, true));
    alternate(run);
    EXPECT_OK(ggrt_keep_evidence(run, false));

    /* Once a callback was made, the run fails rather than repeat it, and the next one fits. */
    int steps = 0;
    ggrt_on_step(run, count_step, &steps);
    EXPECT_OK(ggrt_set_bool(run, "wide", false));
    if (ggrt_generate(run, 1) != GGRT_OK) {
        steps = 0;
        EXPECT_OK(ggrt_generate(run, 1));
    }
    EXPECT(steps == 200);
    ggrt_free(run);

    char *buffer = malloc(enough);
    alternate(ggrt_new_in_buffer(&either_grammar, buffer, enough));
    run = ggrt_new_in_buffer(&either_grammar, buffer, enough / 2);
    EXPECT_END(ggrt_generate(run, 1), GGRT_NO_MEMORY, "out of memory");
    free(buffer);
    return 0;
}
