/* Prints the most bytes of stack that deep.gg and the maze took. */
#include <pthread.h>

#include "deep.h"
#include "expect.h"
#include "maze.h"

enum { STACK_SIZE = 1 << 20, PAINT = 0xc3, DEPTH = 256 };

static char tower[DEPTH * 6 + 2];

static void use_deep_values(void) {
    ggrt_context *run = ggrt_new(&deep_grammar, NULL);
    EXPECT_OK(ggrt_keep_evidence(run, true));
    EXPECT_OK(ggrt_set_json(run, "tower", tower));
    EXPECT_OK(ggrt_set_json(run, "shape", tower));
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(ggrt_node_count(run) == 2);
    const ggrt_value *measures = ggrt_measures(run);
    EXPECT(ggrt_value_item(ggrt_value_field(measures, "equal"), 0)->kind == GGRT_TRUE);
    EXPECT(ggrt_value_number(ggrt_value_item(ggrt_value_field(measures, "merged"), 0), 0) > 1500);
    EXPECT(ggrt_value_field(measures, "alike")->kind == GGRT_TRUE);

    size_t size;
    const void *save = ggrt_save(run, &size);
    EXPECT_OK(ggrt_load(run, save, size));
    EXPECT_OK(ggrt_keep_evidence(run, false));
    char *json = copy_of_graph(run);
    ggrt_begin_input(run);
    ggrt_add_input_node(run, NULL, ggrt_node_label(run, ggrt_first_node(run)));
    ggrt_add_input_node(run, NULL, ggrt_parse_json(run, tower));
    EXPECT_OK(ggrt_end_input(run));
    EXPECT_OK(ggrt_read_input(run, json, strlen(json)));
    EXPECT_END(ggrt_generate(run, 1), GGRT_LIMIT, "depth 256");
    free(json);
    ggrt_free(run);
}

static void *work(void *top) {
    char here;
    *(uintptr_t *)top = (uintptr_t)&here;
    use_deep_values();
    ggrt_context *run = ggrt_new(&maze_grammar, NULL);
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(ggrt_graph_json(run, NULL));
    ggrt_free(run);
    return NULL;
}

static uintptr_t work_on(void *stack, size_t size) {
    pthread_attr_t attributes;
    pthread_t thread;
    uintptr_t top;
    EXPECT(pthread_attr_init(&attributes) == 0);
    EXPECT((stack ? pthread_attr_setstack(&attributes, stack, size)
                  : pthread_attr_setstacksize(&attributes, size)) == 0);
    EXPECT(pthread_create(&thread, &attributes, work, &top) == 0);
    EXPECT(pthread_join(thread, NULL) == 0);
    return top;
}

int main(void) {
    char *end = tower;
    for (int i = 0; i < DEPTH; i++) end += sprintf(end, "{\"a\":");
    *end++ = '0';
    memset(end, '}', DEPTH);

    static _Alignas(4096) unsigned char stack[STACK_SIZE];
    memset(stack, PAINT, sizeof stack);
    const uintptr_t top = work_on(stack, sizeof stack);
    const unsigned char *deepest = stack;
    while (*deepest == PAINT) deepest++;
    printf("%zu\n", (size_t)(top - (uintptr_t)deepest));
    fflush(stdout);
    work_on(NULL, 64 << 10);
    return 0;
}
