/* Does what its arguments say, in order, and prints a line of JSON for those that end in `?`.
 *
 *     least N, new SEED, load FILE, save FILE PROGRESS, plain FILE, state?, counters?
 *     phrase? PROVIDER DELAY REPLY */
#include <ggrt_release.h>

#include "../api/expect.h"

extern const ggrt_grammar shrine_grammar;

static ggrt_context *run;
static ggrt_counters counters;

static void load(const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    if (ggrt_count_load(&counters, run, ggrt_load(run, bytes, size)) != GGRT_OK)
        fprintf(stderr, "%s\n", ggrt_error(run));
}

static void save(const char *path, const char *progress) {
    size_t size;
    const void *bytes = progress ? ggrt_save_game(run, progress, &size) : ggrt_save(run, &size);
    if (!bytes) {
        fprintf(stderr, "%s\n", ggrt_error(run));
        return;
    }
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static bool keep_id(void *user, const char *id, const char *request, size_t length) {
    (void)request, (void)length;
    return snprintf(user, 64, "%s", id) > 0;
}

static void phrase(const char *provider, uint64_t delay, const char *reply) {
    char id[64];
    const ggrt_phrase_options options = {
        .send = keep_id, .user = id, .provider = provider, .counters = &counters};
    ggrt_phraser *phraser = ggrt_phraser_new(run, &options);
    const ggrt_value *door = ggrt_node_label(run, ggrt_first_node(run));
    ggrt_phrase_ask(phraser, run, ggrt_value_field(door, "line"), NULL, 0, 0);
    ggrt_phrase_receive(phraser, id, reply, strlen(reply), 2, delay);
    puts(ggrt_phrase_record(phraser));
    ggrt_phraser_free(phraser);
}

static void print_state(void) {
    const char *graph = ggrt_graph_json(run, NULL);
    EXPECT(graph);
    printf("{\"running\":\"%s\",\"made_by\":\"%s\",\"gold\":%g,\"graph\":%.*s}\n",
           ggrt_release_id(run), ggrt_graph_release(run),
           ggrt_field_number(ggrt_progress(run), "gold", -1), (int)strcspn(graph, "\n"), graph);
}

int main(int argc, char **argv) {
    char json[GGRT_COUNTERS_JSON_SIZE];
    run = ggrt_new(&shrine_grammar, NULL);
    for (int i = 1; i < argc; i++) {
        char **word = argv + i;
        if (same_text(*word, "least")) EXPECT_OK(ggrt_set_json(run, "least", argv[++i]));
        if (same_text(*word, "new"))
            ggrt_count_run(&counters, run, ggrt_generate(run, strtoull(argv[++i], NULL, 10)));
        if (same_text(*word, "load")) load(argv[++i]);
        if (same_text(*word, "plain")) save(argv[++i], NULL);
        if (same_text(*word, "save")) save(word[1], argv[i += 2]);
        if (same_text(*word, "state?")) print_state();
        if (same_text(*word, "counters?")) puts(ggrt_counters_json(&counters, run, json));
        if (same_text(*word, "phrase?")) phrase(word[1], strtoull(word[2], NULL, 10), argv[i += 3]);
    }
    ggrt_free(run);
    return 0;
}
