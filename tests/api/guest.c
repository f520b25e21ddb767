/* What must hold for any grammar.     guest INPUT_JSON [NAME JSON]...
 *
 * The input may be "". The grammar's C is compiled with -DNAME_grammar_address=subject. */
#include "expect.h"

const ggrt_grammar *subject(void);

static char **arguments;

/* An allocator that counts, checks the sizes that it is told, and refuses one call. */
typedef struct Ledger {
    size_t calls, refused_call, bytes;
    bool keeps_refusing;
} Ledger;

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    Ledger *ledger = user;
    size_t *start = block ? (size_t *)block - 2 : NULL;
    EXPECT(old_size == (start ? *start : 0));
    ledger->calls++;
    if (!new_size) {
        ledger->bytes -= old_size;
        free(start);
        return NULL;
    }
    if (ledger->calls == ledger->refused_call) {
        ledger->refused_call += ledger->keeps_refusing;
        return NULL;
    }
    start = realloc(start, new_size + 2 * sizeof *start);
    EXPECT(start);
    memset((char *)(start + 2) + (old_size < new_size ? old_size : new_size), 0xa5,
           old_size < new_size ? new_size - old_size : 0);
    *start = new_size;
    ledger->bytes += new_size - old_size;
    return start + 2;
}

static ggrt_status configure(ggrt_context *run) {
    const char *input = arguments[0];
    ggrt_status status = *input ? ggrt_read_input(run, input, strlen(input)) : GGRT_OK;
    for (char **pair = arguments + 1; *pair && !status; pair += 2)
        status = ggrt_set_json(run, pair[0], pair[1]);
    return status;
}

static ggrt_context *new_context(Ledger *ledger) {
    ggrt_context *run = ggrt_new(subject(), &(ggrt_options){reallocate, ledger, 0, 0});
    EXPECT(run);
    EXPECT_OK(configure(run));
    return run;
}

enum { SEEDS = 3 };
static char *expected[SEEDS];
static size_t peak; /* the most that a fresh context took for one of them */

static void expect_graph(ggrt_context *run, ggrt_status status, uint64_t seed) {
    EXPECT_OK(status);
    EXPECT(same_text(ggrt_graph_json(run, NULL), expected[seed]));
}

static void fresh_contexts(void) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Ledger ledger = {0};
        ggrt_context *run = new_context(&ledger);
        EXPECT_OK(ggrt_generate(run, seed));
        EXPECT(ggrt_memory_used(run) == ledger.bytes);
        if (ledger.bytes > peak) peak = ledger.bytes;
        expected[seed] = copy_of_graph(run);
        ggrt_free(run);
        EXPECT(ledger.bytes == 0);
    }
}

/* Each way of walking meets each element once, in order of age. */
static void walk(ggrt_context *run) {
    size_t nodes = 0, edges = 0, leaving = 0, entering = 0;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node), nodes++) {
        for (ggrt_edge e = ggrt_first_out(run, node), last = 0; e; e = ggrt_next_out(run, last = e))
            EXPECT(++leaving && e > last && ggrt_edge_from(run, e) == node);
        for (ggrt_edge e = ggrt_first_in(run, node), last = 0; e; e = ggrt_next_in(run, last = e))
            EXPECT(++entering && e > last && ggrt_edge_to(run, e) == node);
    }
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge)) edges++;
    EXPECT(nodes == ggrt_node_count(run) && edges == ggrt_edge_count(run));
    EXPECT(leaving == edges && entering == edges);
}

static void count_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    EXPECT(stage && rule && ggrt_site_node(run, 0));
    ++*(uint64_t *)user;
}

static void stepping(void) {
    static const uint64_t strides[] = {1, 2, 7, 0, 511, 513}; /* 0: a different one each frame */
    Ledger ledger = {0};
    ggrt_context *run = new_context(&ledger);
    for (uint64_t round = 0; round < 2 * sizeof strides / sizeof *strides; round++) {
        uint64_t steps = 0, frame = 0;
        ggrt_on_step(run, round % 2 ? count_step : NULL, &steps);
        ggrt_status status = ggrt_begin(run, round % SEEDS);
        while (status == GGRT_PAUSED) {
            const uint64_t stride = strides[round / 2] ? strides[round / 2] : frame * 7 % 11;
            if (frame++ < 20 || frame % 256 == 0) walk(run);
            steps = 0;
            status = ggrt_advance(run, stride);
            EXPECT(steps <= stride && (steps == stride || status != GGRT_PAUSED || !(round % 2)));
        }
        expect_graph(run, status, round % SEEDS);
    }
    ggrt_free(run);
}

static void warm_context(void) {
    Ledger ledger = {0};
    ggrt_context *run = new_context(&ledger);
    for (uint64_t round = 0; round < 3 * SEEDS; round++) {
        const size_t before = ledger.calls;
        EXPECT_OK(ggrt_generate(run, round / 3));
        walk(run);
        EXPECT(round % 3 == 0 || ledger.calls == before);
    }
    ggrt_free(run);
}

/* The graph as the next input, which is then cleared. */
static ggrt_status feed_back(ggrt_context *run) {
    char name[16];
    ggrt_begin_input(run);
    for (ggrt_node node = ggrt_first_node(run); node && node < 40;
         node = ggrt_next_node(run, node)) {
        snprintf(name, sizeof name, "n%u", (unsigned)node);
        const ggrt_node added = ggrt_add_input_node(run, name, ggrt_node_label(run, node));
        ggrt_add_input_edge(run, added, 1, ggrt_parse_json(run, "{\"a\":[\"b\"]}"));
    }
    const ggrt_status status = ggrt_end_input(run);
    return status ? status : ggrt_clear_input(run);
}

static ggrt_status do_everything(ggrt_context *run) {
    ggrt_status status = configure(run);
    if (!status) status = ggrt_generate(run, 1);
    if (status) return status;
    const char *json = ggrt_graph_json(run, NULL);
    if (!json) return GGRT_NO_MEMORY;
    EXPECT(same_text(json, expected[1]));
    return feed_back(run);
}

/* Whether a call was refused. A freeing call cannot be. */
static bool survives_refusal(size_t call, bool keeps_refusing, size_t *calls) {
    Ledger ledger = {0, call, 0, keeps_refusing};
    ggrt_context *run = ggrt_new(subject(), &(ggrt_options){reallocate, &ledger, 0, 0});
    const ggrt_status status = run ? do_everything(run) : GGRT_NO_MEMORY;
    *calls = ledger.calls;
    if (run && status) {
        EXPECT_END(status, GGRT_NO_MEMORY, "out of memory");
        ledger.refused_call = 0;
        EXPECT_OK(do_everything(run));
    }
    ggrt_free(run);
    EXPECT(ledger.bytes == 0);
    return status != GGRT_OK;
}

static void failing_each_allocation(void) {
    size_t all, calls, errors = 0;
    EXPECT(!survives_refusal(0, false, &all));
    for (size_t call = 1; call <= all; call++) {
        errors += survives_refusal(call, false, &calls);
        survives_refusal(call, true, &calls);
    }
    EXPECT(errors > all / 2);
}

static void memory_budgets(void) {
    Ledger ledger = {0};
    ggrt_context *used = new_context(&ledger);
    for (size_t budget = peak + peak / 8; budget > peak / 2; budget -= peak / 8) {
        ggrt_set_budget(used, 0, budget);
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            ggrt_context *run = new_context(&ledger);
            ggrt_set_budget(run, 0, budget);
            const ggrt_status fresh = ggrt_generate(run, seed);
            if (fresh) EXPECT_END(fresh, GGRT_LIMIT, "memory limit");
            EXPECT(ggrt_generate(used, seed) == GGRT_OK || fresh);
            ggrt_free(run);
        }
    }
    ggrt_free(used);
}

static void one_buffer(void) {
    /* Writing JSON takes up to 300 KB, and the text itself. */
    const size_t size = 2 * peak + 4 * strlen(expected[0]) + 300000;
    char *buffer = malloc(size + 1);
    ggrt_context *run = ggrt_new_in_buffer(subject(), buffer + 1, size);
    EXPECT(run && !ggrt_user(run));
    for (uint64_t round = 0; round < 12; round++) {
        EXPECT_OK(configure(run));
        expect_graph(run, ggrt_generate(run, round % SEEDS), round % SEEDS);
        EXPECT_OK(round % 4 ? feed_back(run) : ggrt_shrink(run));
    }
    free(buffer);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        SCENARIO(fresh_contexts),          SCENARIO(stepping),       SCENARIO(warm_context),
        SCENARIO(failing_each_allocation), SCENARIO(memory_budgets), SCENARIO(one_buffer)};
    EXPECT(argc % 2 == 0);
    arguments = argv + 1;
    return play_all(scenarios, sizeof scenarios / sizeof *scenarios);
}
