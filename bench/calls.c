/* Times the calls that api.c leaves out, on inputs/sewers.gg with each of two numbers of rooms. It
 * prints `name<TAB>microseconds<TAB>microseconds` lines, of processor time. */
#define _POSIX_C_SOURCE 200809L

#include <ggrt_map.h>
#include <ggrt_play.h>
#include <ggrt_release.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

extern const ggrt_grammar sewers_grammar;
const ggrt_map *sewers_map(ggrt_context *run);

typedef struct Level {
    ggrt_context *run, *other;
    const void *save;
    size_t save_size;
    const ggrt_map *map;
} Level;

typedef void Work(Level *level);

static volatile size_t sink;

static void require(const ggrt_context *run, bool fine) {
    if (fine) return;
    fprintf(stderr, "error: %s\n", run ? ggrt_error(run) : "out of memory");
    exit(1);
}

/* This also makes the solver forget its answers. */
static void generate(Level *level) {
    require(level->run, ggrt_generate(level->run, 1) == GGRT_OK);
}

static void generate_with_evidence(Level *level) {
    ggrt_keep_evidence(level->run, true);
    generate(level);
    require(level->run, ggrt_evidence_json(level->run));
    ggrt_keep_evidence(level->run, false);
}

static void save(Level *level) {
    level->save = ggrt_save_game(level->run, "{\"at\": 1}", &level->save_size);
    require(level->run, level->save);
}

static void load(Level *level) {
    require(level->other, !ggrt_load(level->other, level->save, level->save_size));
}

static void load_as_input(Level *level) {
    require(level->other, !ggrt_load_as_input(level->other, level->save, level->save_size));
}

static void build_input(Level *level) {
    const ggrt_context *run = level->run;
    ggrt_context *other = level->other;
    ggrt_node *copies = calloc(ggrt_node_bound(run), sizeof *copies);
    require(NULL, copies);
    ggrt_begin_input(other);
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        copies[node] = ggrt_add_input_node(other, NULL, ggrt_node_label(run, node));
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge))
        ggrt_add_input_edge(other, copies[ggrt_edge_from(run, edge)],
                            copies[ggrt_edge_to(run, edge)], ggrt_edge_label(run, edge));
    require(other, !ggrt_end_input(other));
    free(copies);
}

static void solution(Level *level) {
    for (size_t i = 0; i < ggrt_solution_length(level->run); i++)
        sink = ggrt_solution_edge(level->run, i);
}

static void traps(Level *level) {
    require(level->run, ggrt_trap_free(level->run) == GGRT_YES);
}

static void locks(Level *level) {
    for (size_t lock = 0; lock < ggrt_lock_count(level->run); lock++)
        sink = ggrt_lock_verdict_of(level->run, lock) + ggrt_lock_round(level->run, lock);
}

static void reach(Level *level) {
    ggrt_context *run = level->run;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        sink = ggrt_can_reach(run, node) + ggrt_can_reach_without(run, node, 0);
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge))
        sink = ggrt_can_take(run, edge);
}

static void make_map(Level *level) {
    level->map = sewers_map(level->run);
    require(level->run, level->map);
}

static void walk_map(Level *level) {
    const ggrt_map *map = level->map;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            sink = ggrt_tile_at(map, x, y)->walkable && ggrt_room_at(map, x, y);
    for (ggrt_node node = ggrt_first_node(level->run); node;
         node = ggrt_next_node(level->run, node))
        sink = ggrt_room_of(map, node) != NULL;
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The best of the rounds that fit in 50 ms. */
static double time_of(Work *before, Work *work, Level *level) {
    double best = 0;
    for (const double start = microseconds(); best == 0 || microseconds() - start < 5e4;) {
        if (before) before(level);
        const double began = microseconds();
        work(level);
        const double spent = microseconds() - began;
        if (best == 0 || spent < best) best = spent;
    }
    return best;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        Work *before, *work;
    } calls[] = {
        {"generate", NULL, generate},
        {"generate with evidence", NULL, generate_with_evidence},
        {"save a game", generate, save},
        {"load it", NULL, load},
        {"load it as an input", NULL, load_as_input},
        {"build an input, element by element", NULL, build_input},
        {"a solution, edge by edge", generate, solution},
        {"whether it has a trap", generate, traps},
        {"each lock's verdict and round", generate, locks},
        {"whether play reaches each node and edge", generate, reach},
        {"make the map", NULL, make_map},
        {"each tile and its room, and each node's room", NULL, walk_map},
    };
    Level levels[2] = {{0}};
    if (argc != 3) return 2;
    for (int i = 0; i < 2; i++) {
        levels[i].run = ggrt_new(&sewers_grammar, NULL);
        levels[i].other = ggrt_new(&sewers_grammar, NULL);
        require(NULL, levels[i].run && levels[i].other);
        require(levels[i].run, !ggrt_set_json(levels[i].run, "rooms", argv[1 + i]));
    }
    for (size_t call = 0; call < sizeof calls / sizeof *calls; call++) {
        printf("%s", calls[call].name);
        for (int i = 0; i < 2; i++)
            printf("\t%.1f", time_of(calls[call].before, calls[call].work, &levels[i]));
        putchar('\n');
    }
    for (int i = 0; i < 2; i++) {
        ggrt_free(levels[i].run);
        ggrt_free(levels[i].other);
    }
    return 0;
}
