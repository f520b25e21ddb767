/* Times the C API on grammars/maze.gg, and prints `name<TAB>nanoseconds<TAB>unit` lines. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "maze.h"

typedef struct Maze {
    const char *name;
    double width, height;
    ggrt_context *run;
    char *json; /* of its graph */
} Maze;

/* Does a piece of work, and returns how many units it was. */
typedef size_t Work(Maze *maze);

static volatile double sink;

static void require(const ggrt_context *run, bool fine) {
    if (fine) return;
    fprintf(stderr, "error: %s\n", run ? ggrt_error(run) : "out of memory");
    exit(1);
}

/* As a game would: with no labels for a picture. */
static ggrt_context *new_context(const Maze *maze) {
    ggrt_context *run = ggrt_new(&maze_grammar, NULL);
    require(run, run && !ggrt_set_number(run, "width", maze->width) &&
                     !ggrt_set_number(run, "height", maze->height) &&
                     !ggrt_set_number(run, "picture_cells", 0));
    return run;
}

static size_t generate_cold(Maze *maze) {
    ggrt_context *run = new_context(maze);
    require(run, ggrt_generate(run, 1) == GGRT_OK);
    ggrt_free(run);
    return 1;
}

static size_t generate_warm(Maze *maze) {
    require(maze->run, ggrt_generate(maze->run, 1) == GGRT_OK);
    return 1;
}

static size_t advance_by(Maze *maze, uint64_t steps) {
    ggrt_status status = ggrt_begin(maze->run, 1);
    while (status == GGRT_PAUSED) status = ggrt_advance(maze->run, steps);
    require(maze->run, status == GGRT_OK);
    return 1;
}

static size_t advance_by_1(Maze *maze) {
    return advance_by(maze, 1);
}

static size_t advance_by_100(Maze *maze) {
    return advance_by(maze, 100);
}

static void ignore_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    (void)user, (void)run, (void)stage, (void)rule;
}

static size_t generate_with_callback(Maze *maze) {
    ggrt_on_step(maze->run, ignore_step, NULL);
    generate_warm(maze);
    ggrt_on_step(maze->run, NULL, NULL);
    return 1;
}

static size_t walk_nodes(Maze *maze) {
    const ggrt_context *run = maze->run;
    double sum = 0;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node)) {
        const ggrt_value *label = ggrt_node_label(run, node);
        sum += maze_tag_of(label) + ggrt_field_number(label, MAZE_FIELD_X, 0);
    }
    sink = sum;
    return ggrt_node_count(run);
}

static size_t walk_edges_of_nodes(Maze *maze) {
    ggrt_context *run = maze->run;
    uint32_t sum = 0;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        for (ggrt_edge edge = ggrt_first_out(run, node); edge; edge = ggrt_next_out(run, edge))
            sum += ggrt_edge_to(run, edge);
    sink = sum;
    return ggrt_edge_count(run);
}

static size_t write_json(Maze *maze) {
    require(maze->run, ggrt_graph_json(maze->run, NULL) != NULL);
    return 1;
}

static size_t read_input(Maze *maze) {
    require(maze->run, ggrt_read_input(maze->run, maze->json, strlen(maze->json)) == GGRT_OK);
    return 1;
}

static size_t set_parameter(Maze *maze) {
    for (int loops = 0; loops < 100; loops++)
        require(maze->run, ggrt_set_number(maze->run, "loops", loops) == GGRT_OK);
    return 100;
}

static double nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The best of five rounds, each of 20 ms at least. */
static void report(const char *what, Work *work, Maze *maze, const char *unit) {
    double best = 0;
    for (int round = 0; round < 5; round++) {
        const double start = nanoseconds_now();
        double elapsed = 0;
        size_t units = 0;
        while (elapsed < 2e7) {
            units += work(maze);
            elapsed = nanoseconds_now() - start;
        }
        if (!round || elapsed / (double)units < best) best = elapsed / (double)units;
    }
    printf("%s, %s\t%.1f\t%s\n", what, maze->name, best, unit);
}

int main(void) {
    Maze mazes[] = {{"24 x 14", 24, 14, NULL, NULL}, {"300 x 300", 300, 300, NULL, NULL}};
    for (Maze *maze = mazes; maze != mazes + sizeof mazes / sizeof *mazes; maze++) {
        maze->run = new_context(maze);
        report("new context, generate, free", generate_cold, maze, "maze");
        report("generate in a warm context", generate_warm, maze, "maze");
        report("advance 100 steps at a time", advance_by_100, maze, "maze");
        report("advance 1 step at a time", advance_by_1, maze, "maze");
        report("generate with a step callback", generate_with_callback, maze, "maze");
        report("walk nodes: tag and one field", walk_nodes, maze, "node");
        report("walk each node's edges", walk_edges_of_nodes, maze, "edge");
        report("write JSON", write_json, maze, "maze");
        maze->json = strdup(ggrt_graph_json(maze->run, NULL));
        require(NULL, maze->json != NULL);
        report("read an input from JSON", read_input, maze, "maze");
        report("set a parameter", set_parameter, maze, "call");
        free(maze->json);
        ggrt_free(maze->run);
    }
    return 0;
}
