/* Takes a context through random calls. After each, every group of the API must say what it says in
 * a fresh context that has come straight to the same graph, or refuse if there is none. */
#include "states.h"

#include "expect.h"
#include "ggrt_play.h"
#include "ggrt_release.h"

enum { WALKING, SOLVER, PHRASING, RESULTS, JSON, MAP, GROUP_COUNT };
enum { SAVE_ROOM = 1 << 14, BUFFER_SIZE = 1 << 21 };

typedef struct Recipe {
    int rooms, seed;
    const char *mood;
    bool has_input;
} Recipe;

typedef enum Phase { EMPTY, PAUSED, FINISHED, LOADED } Phase;

typedef struct Game {
    ggrt_context *run;
    Recipe next, made, saved; /* the settings; those of the graph; those of `save` */
    Phase phase;
    uint64_t steps; /* that the paused run was asked for */
    bool keeps_evidence;
    char save[SAVE_ROOM];
    size_t save_size;
    uint64_t saved_evidence;
} Game;

static uint64_t dice;

static unsigned roll(unsigned sides) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(dice >> 33) % sides;
}

ggrt_value states_depth(ggrt_context *run, ggrt_value n) {
    (void)run;
    return n;
}

/* ---- What each group says, as a hash -------------------------------------------------------- */

static uint64_t with(uint64_t hash, uint64_t number) {
    return (hash ^ number) * 1099511628211U + 1;
}

static uint64_t with_text(uint64_t hash, const char *text) {
    for (; text && *text; text++) hash = with(hash, (unsigned char)*text);
    return hash;
}

static uint64_t with_value(uint64_t hash, const ggrt_value *value) {
    hash = with(with(hash, ggrt_value_kind(value)), (uint64_t)ggrt_value_number(value, 0));
    if (ggrt_value_text(value)) return with_text(hash, ggrt_value_text(value));
    for (size_t i = 0; i < ggrt_value_length(value); i++)
        hash = with_value(with_text(hash, ggrt_value_key(value, i)), ggrt_value_item(value, i));
    return hash;
}

static uint64_t with_node(uint64_t hash, ggrt_context *run, ggrt_node node) {
    return with_text(with(hash, (uint64_t)ggrt_node_id(run, node)),
                     ggrt_node_input_name(run, node));
}

static uint64_t ask_walking(ggrt_context *run) {
    uint64_t hash = with(ggrt_node_count(run), ggrt_edge_count(run));
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node)) {
        EXPECT(node < ggrt_node_bound(run));
        hash = with_value(with_node(hash, run, node), ggrt_node_label(run, node));
        for (ggrt_edge edge = ggrt_first_out(run, node); edge; edge = ggrt_next_out(run, edge))
            hash = with_value(with_node(hash, run, ggrt_edge_to(run, edge)),
                              ggrt_edge_label(run, edge));
        for (ggrt_edge edge = ggrt_first_in(run, node); edge; edge = ggrt_next_in(run, edge))
            hash = with_node(hash, run, ggrt_edge_from(run, edge));
    }
    return hash;
}

static uint64_t ask_solver(ggrt_context *run) {
    uint64_t hash = with(ggrt_winnable(run), ggrt_trap_free(run));
    hash = with(with_node(hash, run, ggrt_play_start(run)), ggrt_trap(run));
    hash = with(with(hash, ggrt_solution_bound(run)), ggrt_lock_depth(run));
    for (size_t i = 0; i <= ggrt_solution_length(run); i++)
        hash = with_node(hash, run, ggrt_edge_to(run, ggrt_solution_edge(run, i)));
    for (size_t i = 0; i <= ggrt_trap_length(run); i++)
        hash = with_node(hash, run, ggrt_edge_to(run, ggrt_trap_edge(run, i)));
    for (size_t i = 0; i <= ggrt_lock_count(run); i++)
        hash = with(with_value(hash, ggrt_lock_name(run, i)), ggrt_lock_verdict_of(run, i));
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        hash = with(with(hash, ggrt_can_reach(run, node)), ggrt_can_reach_without(run, node, 0));
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge))
        hash = with(hash, ggrt_can_take(run, edge));
    EXPECT(ggrt_can_reach(run, ggrt_node_bound(run)) == GGRT_NO);
    EXPECT(!*ggrt_play_error(run));
    return hash;
}

static uint64_t ask_phrasing(ggrt_context *run) {
    ggrt_counters counters = {0};
    const ggrt_phrase_options options = {.counters = &counters};
    ggrt_phraser *phraser = ggrt_phraser_new(run, &options);
    EXPECT(phraser);
    const ggrt_value *line = ggrt_value_field(ggrt_node_label(run, ggrt_first_node(run)), "line");
    const ggrt_phrase_outcome outcome = ggrt_phrase_ask(phraser, run, line, NULL, 0, 0);
    char json[GGRT_COUNTERS_JSON_SIZE];
    EXPECT(counters.phrases[outcome] == 1 && ggrt_phrase_record(phraser));
    EXPECT(strstr(ggrt_counters_json(&counters, run, json), ggrt_release_id(run)));
    const uint64_t hash = with_text(outcome, ggrt_phrase_text(phraser));
    ggrt_phraser_free(phraser);
    return hash;
}

static uint64_t ask_results(ggrt_context *run) {
    const uint64_t hash = with_value(with_value(0, ggrt_measures(run)), ggrt_vars(run));
    return with_value(hash, ggrt_var(run, "dug"));
}

/* Evidence is asked about apart. */
static uint64_t ask_json(ggrt_context *run) {
    const char *json = ggrt_graph_json(run, NULL);
    EXPECT(!json == !!*ggrt_error(run));
    uint64_t hash = 0;
    for (const char *end = json ? strstr(json, "],\"value\":{") : NULL; json != end; json++)
        hash = with(hash, (unsigned char)*json);
    return hash;
}

static uint64_t ask_map(ggrt_context *run) {
    const ggrt_map *map = states_map(run);
    const ggrt_status status = ggrt_map_status(run);
    EXPECT(!map == (status != GGRT_OK) && !map == !!*ggrt_error(run));
    ggrt_set_number(run, "no such parameter", 0);
    EXPECT(ggrt_map_status(run) == status);
    uint64_t hash = status;
    for (int32_t i = 0; map && i < map->width * map->height; i++) hash = with(hash, map->tiles[i]);
    for (uint32_t i = 0; map && i < map->object_count; i++)
        hash = with_value(with(hash, (uint64_t)map->objects[i].x), map->objects[i].label);
    return hash;
}

static uint64_t (*const ASK[GROUP_COUNT])(ggrt_context *) = {ask_walking, ask_solver, ask_phrasing,
                                                             ask_results, ask_json,   ask_map};

/* ---- The fresh context ---------------------------------------------------------------------- */

static ggrt_status set_input(ggrt_context *run, bool has_input) {
    static const char input[] =
        "{\"nodes\": [{\"v\": \"porch\", \"value\": {\"type\": \"start\"}},"
        "{\"v\": \"hall\", \"value\": {\"type\": \"room\"}}, {\"v\": 7, \"value\": {\"type\": "
        "\"win\"}}],"
        "\"edges\": [{\"v\": \"porch\", \"w\": \"hall\"}, {\"v\": \"hall\", \"w\": 7}]}";
    return has_input ? ggrt_read_input(run, input, sizeof input - 1) : ggrt_clear_input(run);
}

static ggrt_context *context_for(Recipe recipe) {
    ggrt_context *run = ggrt_new(&states_grammar, NULL);
    EXPECT_OK(ggrt_set_number(run, "rooms", recipe.rooms));
    EXPECT_OK(ggrt_set_string(run, "mood", recipe.mood));
    EXPECT_OK(set_input(run, recipe.has_input));
    return run;
}

static ggrt_context *twin_of(const Game *game) {
    ggrt_context *twin = context_for(game->made);
    if (game->phase != EMPTY && ggrt_begin(twin, (uint64_t)game->made.seed) == GGRT_PAUSED &&
        (game->steps || game->phase != PAUSED))
        ggrt_advance(twin, game->phase == PAUSED ? game->steps : UINT64_MAX);
    return twin;
}

static void compare_group(Game *game, unsigned group) {
    /* A save need not name its release. */
    const char *release = ggrt_graph_release(game->run);
    EXPECT(*release ? game->phase >= FINISHED && same_text(release, ggrt_release_id(game->run))
                    : game->phase != FINISHED);
    ggrt_context *twin = twin_of(game);
    const bool is_same = ASK[group](game->run) == ASK[group](twin);
    if (!is_same) fprintf(stderr, "group %u differs in phase %d\n", group, (int)game->phase);
    EXPECT(is_same);
    ggrt_free(twin);
}

/* ---- Calls that change the state ------------------------------------------------------------ */

static void note_status(Game *game, ggrt_status status) {
    game->phase = status == GGRT_OK ? FINISHED : status == GGRT_PAUSED ? PAUSED : EMPTY;
    if (status == GGRT_PAUSED || status == GGRT_CANCELLED) return;
    ggrt_context *twin = context_for(game->made);
    ggrt_keep_evidence(twin, true);
    EXPECT(ggrt_generate(twin, (uint64_t)game->made.seed) == status);
    EXPECT(same_text(ggrt_error(twin), ggrt_error(game->run)));
    const char *evidence = ggrt_evidence_json(game->run);
    EXPECT(!evidence || same_text(evidence, ggrt_evidence_json(twin)));
    ggrt_free(twin);
}

static uint64_t next_seed(Game *game) {
    game->next.seed = (int)roll(3);
    game->made = game->next;
    game->steps = 0;
    return (uint64_t)game->made.seed;
}

static void generate(Game *game) {
    note_status(game, ggrt_generate(game->run, next_seed(game)));
    EXPECT(!ggrt_evidence_json(game->run) == !game->keeps_evidence);
}

static void begin(Game *game) {
    note_status(game, ggrt_begin(game->run, next_seed(game)));
    EXPECT(!ggrt_evidence_json(game->run));
}

static void advance(Game *game) {
    const ggrt_status status = ggrt_advance(game->run, 2);
    game->steps += 2;
    if (game->phase == PAUSED)
        note_status(game, status);
    else
        EXPECT((status == GGRT_OK) == (game->phase != EMPTY) && status != GGRT_PAUSED);
}

static void cancel(Game *game) {
    ggrt_cancel(game->run);
    if (game->phase != PAUSED) return;
    EXPECT(ggrt_advance(game->run, 1) == GGRT_CANCELLED);
    game->phase = EMPTY;
}

static void read_in_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    (void)user, (void)stage, (void)rule;
    ASK[roll(JSON)](run);
}

static void change_in_step(void *user, ggrt_context *run, const char *stage, const char *rule) {
    const Game *game = user;
    (void)stage, (void)rule;
    switch (roll(7)) {
    case 0: EXPECT(!states_map(run) && ggrt_map_status(run) == GGRT_BAD_INPUT); break;
    case 1: EXPECT(!ggrt_graph_json(run, NULL)); break;
    case 2: EXPECT(!ggrt_save_game(run, NULL, NULL)); break;
    case 3: EXPECT(ggrt_load(run, game->save, game->save_size) == GGRT_BAD_INPUT); break;
    case 4: EXPECT(ggrt_keep_evidence(run, false) == GGRT_BAD_INPUT); break;
    case 5: EXPECT(ggrt_shrink(run) == GGRT_BAD_INPUT); break;
    default: EXPECT(ggrt_set_number(run, "rooms", 1) == GGRT_BAD_INPUT);
    }
    ask_walking(run);
    ggrt_winnable(run);
}

static void generate_watched(Game *game) {
    ggrt_on_step(game->run, read_in_step, game);
    generate(game);
    ggrt_on_step(game->run, NULL, NULL);
}

static void generate_disturbed(Game *game) {
    ggrt_context *run = game->run;
    ggrt_on_step(run, change_in_step, game);
    EXPECT_END(ggrt_generate(run, 1), GGRT_BAD_INPUT, "a callback may not");
    ggrt_on_step(run, NULL, NULL);
    game->phase = EMPTY;
}

static void change_settings(Game *game) {
    static const char *const moods[] = {"calm",     "calm",   "falling",
                                        "rejected", "faulty", "unmappable"};
    ggrt_context *run = game->run;
    Recipe *next = &game->next;
    switch (roll(3)) {
    case 0: EXPECT_OK(ggrt_set_number(run, "rooms", next->rooms = 1 + (int)roll(5))); break;
    case 1: EXPECT_OK(ggrt_set_string(run, "mood", next->mood = moods[roll(6)])); break;
    default: EXPECT_OK(set_input(run, next->has_input = roll(2)));
    }
    game->phase = EMPTY;
}

static void make_harmless_calls(Game *game) {
    ggrt_context *run = game->run;
    EXPECT_OK(ggrt_check_params(run));
    EXPECT(ggrt_load(run, "junk", 4) == GGRT_BAD_INPUT);
    EXPECT(ggrt_read_input(run, "{", 1) == GGRT_BAD_INPUT);
    EXPECT_OK(ggrt_begin_input(run));
    ggrt_add_input_edge(run, 1, 2, ggrt_parse_json(run, "{\"type\": \"nowhere\"}"));
    compare_group(game, roll(JSON));
    EXPECT(ggrt_end_input(run) == GGRT_BAD_INPUT);
}

static void shrink(Game *game) {
    EXPECT(ggrt_shrink(game->run) == GGRT_OK);
    game->phase = EMPTY;
}

static void switch_evidence(Game *game) {
    game->keeps_evidence = roll(3);
    EXPECT(ggrt_keep_evidence(game->run, game->keeps_evidence) == GGRT_OK);
}

static void save(Game *game) {
    size_t size;
    const void *bytes =
        roll(2) ? ggrt_save(game->run, &size) : ggrt_save_game(game->run, "[1]", &size);
    EXPECT(!bytes == (game->phase < FINISHED) && size <= SAVE_ROOM);
    if (!bytes) return;
    memcpy(game->save, bytes, game->save_size = size);
    game->saved = game->made;
    game->saved_evidence = with_text(0, ggrt_evidence_json(game->run));
}

static void load(Game *game) {
    if (!game->save_size) return;
    ggrt_context *run = ggrt_new(NULL, NULL);
    EXPECT_OK(ggrt_load(run, game->save, game->save_size));
    EXPECT(ggrt_load(game->run, game->save, game->save_size) == GGRT_OK);
    game->made = game->saved;
    game->phase = LOADED;
    for (unsigned group = 0; group < MAP; group++) EXPECT(ASK[group](run) == ASK[group](game->run));
    EXPECT(!states_map(run));
    size_t size;
    const void *again =
        ggrt_progress(run)->kind ? ggrt_save_game(run, "[1]", &size) : ggrt_save(run, &size);
    EXPECT(size == game->save_size && memcmp(again, game->save, size) == 0);
    ggrt_free(run);
    ask_map(game->run);
    EXPECT(with_text(0, ggrt_evidence_json(game->run)) == game->saved_evidence);
}

static void play_game(ggrt_context *run, unsigned turns) {
    static void (*const calls[])(Game *) = {generate,
                                            generate,
                                            begin,
                                            advance,
                                            advance,
                                            cancel,
                                            save,
                                            generate_watched,
                                            change_settings,
                                            generate_disturbed,
                                            load,
                                            save,
                                            shrink,
                                            switch_evidence,
                                            change_settings,
                                            make_harmless_calls};
    static Game game;
    game = (Game){.run = run, .next = {3, 0, "calm", false}, .made = {3, 0, "calm", false}};
    for (unsigned turn = 0; turn < turns; turn++) {
        for (unsigned asked = roll(4); asked; asked--) compare_group(&game, roll(GROUP_COUNT));
        calls[roll(sizeof calls / sizeof *calls)](&game);
    }
    ggrt_free(run);
}

static void map_again_and_again(bool is_loaded) {
    ggrt_context *run = ggrt_new(&states_grammar, NULL);
    size_t size, used = 0;
    EXPECT_OK(ggrt_generate(run, 1));
    const uint64_t first = ask_map(run);
    const void *bytes = ggrt_save(run, &size);
    if (is_loaded) EXPECT_OK(ggrt_load(run, bytes, size));
    for (int i = 0; i < 100; i++) {
        EXPECT(ask_map(run) == first);
        if (i == 3) used = ggrt_memory_used(run);
    }
    EXPECT(ggrt_memory_used(run) == used);
    ggrt_free(run);
}

int main(int count, char **words) {
    static char buffer[BUFFER_SIZE];
    EXPECT(count == 2);
    for (long game = 0; game < strtol(words[1], NULL, 10); game++) {
        dice = (uint64_t)game;
        play_game(game % 2 ? ggrt_new_in_buffer(&states_grammar, buffer, sizeof buffer)
                           : ggrt_new(&states_grammar, NULL),
                  100);
    }
    map_again_and_again(false);
    map_again_and_again(true);
    return 0;
}
