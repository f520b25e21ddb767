/* A game's use of evidence and saves, with the grammar crypt.gg. It loads the save on its standard
 * input into a context with no grammar, and prints the graph file. */
#include <ggrt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__LINE__, #condition))

extern const ggrt_grammar crypt_grammar;

static const char NAMED[] = "{\"nodes\":[{\"v\":\"porch\",\"value\":{\"type\":\"gate\"}}]}";

static size_t allocations, refused_allocation, steps_seen;

static void give_up(int line, const char *condition) {
    fprintf(stderr, "game.c:%d: %s (refusing allocation %zu)\n", line, condition,
            refused_allocation);
    exit(1);
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size) return ++allocations == refused_allocation ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

static ggrt_context *open_context(const ggrt_grammar *grammar) {
    const ggrt_options options = {reallocate, NULL, 0, 0};
    return ggrt_new(grammar, &options);
}

static bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static bool same_graph(ggrt_context *a, ggrt_context *b) {
    return same_text(ggrt_graph_json(a, NULL), ggrt_graph_json(b, NULL));
}

static void count_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    (void)run;
    (void)stage;
    (void)rule;
    ++*(size_t *)user;
}

static void frames_and_callbacks_leave_evidence_alone(ggrt_context *model) {
    ggrt_context *run = open_context(&crypt_grammar);
    ggrt_on_step(run, count_step, &steps_seen);
    EXPECT(ggrt_generate(run, 1) == GGRT_OK && !ggrt_evidence_json(run));
    const size_t steps = steps_seen;
    ggrt_keep_evidence(run, true);
    for (uint64_t seed = 20; seed >= 1; seed--) {
        steps_seen = 0;
        ggrt_status status = ggrt_begin(run, seed);
        while (status == GGRT_PAUSED) status = ggrt_advance(run, 2);
        EXPECT(ggrt_generate(model, seed) == status);
        EXPECT(same_text(ggrt_evidence_json(run), ggrt_evidence_json(model)));
    }
    EXPECT(steps_seen == steps);

    ggrt_begin(run, 1);
    EXPECT(ggrt_advance(run, 1) == GGRT_PAUSED && !ggrt_evidence_json(run) &&
           !ggrt_save(run, NULL));
    ggrt_cancel(run);
    EXPECT(ggrt_advance(run, 1) == GGRT_CANCELLED);
    EXPECT(strstr(ggrt_evidence_json(run), "\"outcome\":\"cancelled\""));

    ggrt_begin(run, 1);
    ggrt_advance(run, 1);
    ggrt_keep_evidence(run, false);
    EXPECT(ggrt_advance(run, 1000) == GGRT_OK && !ggrt_evidence_json(run));
    ggrt_free(run);
}

static void a_load_leaves_the_settings_alone(ggrt_context *model, const void *save, size_t size) {
    ggrt_context *run = open_context(&crypt_grammar), *bare = open_context(NULL);
    ggrt_read_input(run, NAMED, strlen(NAMED));
    ggrt_begin(run, 5);
    EXPECT(ggrt_load(run, save, size) == GGRT_OK && ggrt_load(bare, save, size) == GGRT_OK);
    EXPECT(same_graph(run, bare));
    EXPECT(same_text(ggrt_node_input_name(run, ggrt_first_node(run)), "crypt \303\251"));
    EXPECT(ggrt_edge_from(bare, ggrt_first_out(bare, 1)) == 1);
    EXPECT(ggrt_value_number(ggrt_var(bare, "dug"), 0) == 106 && ggrt_steps(bare) > 6);
    EXPECT(ggrt_load(run, save, size - 1) == GGRT_BAD_INPUT && same_graph(run, bare));

    EXPECT(ggrt_generate(run, 3) == GGRT_OK && !ggrt_evidence_json(run));
    EXPECT(same_text(ggrt_node_input_name(run, ggrt_first_node(run)), "porch"));
    EXPECT(ggrt_generate(model, 1) == GGRT_OK);
    const void *own = ggrt_save(model, &size);
    EXPECT(ggrt_load(model, own, size) == GGRT_OK && ggrt_load(bare, own, size) == GGRT_OK);
    EXPECT(same_graph(model, bare));
    ggrt_free(run);
    ggrt_free(bare);
}

/* Generates, saves and loads. */
static ggrt_status play(ggrt_context *run, uint64_t seed) {
    ggrt_status status = ggrt_keep_evidence(run, true);
    if (status == GGRT_OK) status = ggrt_generate(run, seed);
    if (status != GGRT_OK) return status;
    size_t size;
    const void *save = ggrt_save(run, &size);
    return save ? ggrt_load(run, save, size) : GGRT_NO_MEMORY;
}

static void every_allocation_may_fail(ggrt_context *model, uint64_t seed) {
    EXPECT(ggrt_generate(model, seed) == GGRT_OK);
    for (size_t refused = 1, made = 1; refused <= made; refused++) {
        ggrt_context *run = open_context(&crypt_grammar);
        allocations = 0;
        refused_allocation = refused;
        const ggrt_status status = play(run, seed);
        made = allocations;
        refused_allocation = 0;
        EXPECT(status == (refused <= made ? GGRT_NO_MEMORY : GGRT_OK));
        EXPECT(play(run, seed) == GGRT_OK && same_graph(run, model));
        allocations = 0;
        EXPECT(play(run, seed) == GGRT_OK && (status != GGRT_OK || allocations == 0));
        ggrt_free(run);
    }
}

int main(void) {
    static char save[1 << 16];
    const size_t size = fread(save, 1, sizeof save, stdin);
    ggrt_context *model = open_context(&crypt_grammar), *bare = open_context(NULL);
    ggrt_keep_evidence(model, true);
    frames_and_callbacks_leave_evidence_alone(model);
    a_load_leaves_the_settings_alone(model, save, size);
    bool fell_back = false;
    for (uint64_t seed = 1; !fell_back; seed++) {
        every_allocation_may_fail(model, seed);
        fell_back = ggrt_seed(model) != seed;
    }
    EXPECT(ggrt_load(bare, save, size) == GGRT_OK);
    fputs(ggrt_graph_json(bare, NULL), stdout);
    ggrt_free(model);
    ggrt_free(bare);
    return 0;
}
