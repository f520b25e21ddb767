/* The Archive's finale in a C host: the curator's last word, phrased by a model if one answers.
 *
 *     ggc archive.gg -o archive.c && cc -DGG_NO_MAIN host.c archive.c -lggrt -o host
 *     ./host SEED ACCOUNT [BRANCH]   one finale, with the request and the record
 *     ./host --fallbacks             every branch of every account, as JSON
 *     ./host --saves                 finished games saved and loaded, as JSON
 *     ./host --keep SEED FILE        plays to the vault, and saves the game
 *     ./host --resume FILE           loads that, under any release
 *
 * The provider is a mock and the clock is a count of frames. A game puts its own transport in
 * send_request, and calls ggrt_phrase_receive when that has a reply. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ggrt_play.h>
#include <ggrt_release.h>

extern const ggrt_grammar archive_grammar;

enum { FRAME = 20, DEADLINE = 800, NEVER = 10 * DEADLINE, MOST_FACTS = 16, SAVED_GAMES = 16 };

typedef struct Branch {
    const char *name;
    uint64_t delay;
    const char *reply; /* NULL for an outage */
    ggrt_phrase_outcome expected;
} Branch;

#define SAYING(text) "{\"text\":\"" text "\",\"citedFactIds\":[\"place/restoration/01.restored\"]}"
#define SOUND SAYING("So it is written. The hall was only ever covered, and the Record is not.")

static const Branch BRANCHES[] = {
    {"success", 300, SOUND, GGRT_PHRASE_SUCCESS},
    {"malformed", 300, "Certainly! Here is the JSON:", GGRT_PHRASE_MALFORMED},
    {"forbidden", 300, SAYING("For your trouble, the lens is now yours."), GGRT_PHRASE_FORBIDDEN},
    {"moderated", 300, SAYING("Only an idiot would have trusted that hall."),
     GGRT_PHRASE_MODERATED},
    {"timeout", NEVER, SOUND, GGRT_PHRASE_TIMED_OUT},
    {"outage", 40, NULL, GGRT_PHRASE_UNAVAILABLE},
    {"late", DEADLINE + 200, SOUND, GGRT_PHRASE_TIMED_OUT},
};
enum { BRANCH_COUNT = sizeof BRANCHES / sizeof *BRANCHES };

static const char *const ACCOUNTS[] = {"court", "cartographer", "uncertain"};

typedef struct Game {
    ggrt_context *run;
    ggrt_counters counters;
    const char *account;
    const char *facts[MOST_FACTS];
    size_t fact_count;
    char request_id[64];
    bool shows_request;
} Game;

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "error: %s\n", what);
    exit(1);
}

/* The vault's label holds what curator.gg declares. */
static const ggrt_value *curator_field(const Game *game, const char *key) {
    const ggrt_value *curator = NULL;
    for (ggrt_node node = ggrt_first_node(game->run); node && !ggrt_value_length(curator);
         node = ggrt_next_node(game->run, node))
        curator = ggrt_value_field(ggrt_node_label(game->run, node), "curator");
    return ggrt_value_field(curator, key);
}

static void pick_up(Game *game, const ggrt_value *label) {
    const ggrt_value *proves = curator_field(game, "proves");
    const ggrt_value *gives = ggrt_value_field(label, "gives");
    for (size_t i = 0; i < ggrt_value_length(gives); i++) {
        const char *fact = ggrt_field_text(proves, ggrt_value_text(ggrt_value_item(gives, i)));
        if (fact && game->fact_count < MOST_FACTS) game->facts[game->fact_count++] = fact;
    }
}

/* The solver stands in for the player, and takes the shortest way. */
static void play_to_the_vault(Game *game, uint64_t seed) {
    ggrt_context *run = game->run;
    require(ggrt_count_run(&game->counters, run, ggrt_generate(run, seed)) == GGRT_OK,
            ggrt_error(run));
    game->fact_count = 0;
    for (size_t i = 0; i < ggrt_solution_length(run); i++)
        pick_up(game, ggrt_node_label(run, ggrt_edge_to(run, ggrt_solution_edge(run, i))));
}

/* All the game's state: the world, and the player's progress in it. */
static const void *save_game(const Game *game, size_t *size) {
    char progress[2048];
    int length = sprintf(progress, "{\"account\":\"%.100s\",\"facts\":[", game->account);
    for (size_t i = 0; i < game->fact_count; i++)
        length += sprintf(progress + length, "%s\"%.100s\"", i ? "," : "", game->facts[i]);
    memcpy(progress + length, "]}", sizeof "]}");
    const void *save = ggrt_save_game(game->run, progress, size);
    require(save, ggrt_error(game->run));
    return save;
}

static void load_game(Game *game, const void *save, size_t size) {
    require(ggrt_load(game->run, save, size) == GGRT_OK, ggrt_error(game->run));
    const ggrt_value *facts = ggrt_value_field(ggrt_progress(game->run), "facts");
    game->account = ggrt_field_text(ggrt_progress(game->run), "account");
    game->fact_count = ggrt_value_length(facts);
    require(game->account && game->fact_count <= MOST_FACTS, "the save holds no game of this host");
    for (size_t i = 0; i < game->fact_count; i++) {
        game->facts[i] = ggrt_value_text(ggrt_value_item(facts, i));
        require(game->facts[i], "a fact of the save is no string");
    }
}

static uint64_t state_hash(const Game *game) {
    size_t size;
    const unsigned char *save = save_game(game, &size);
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (size_t i = 0; i < size; i++) hash = (hash ^ save[i]) * 0x100000001b3;
    return hash;
}

static bool send_request(void *user, const char *id, const char *request, size_t length) {
    Game *game = user;
    snprintf(game->request_id, sizeof game->request_id, "%s", id);
    if (game->shows_request) printf("request: %.*s\n", (int)length, request);
    return true;
}

static ggrt_moderation moderate(void *user, const char *id, const char *text) {
    (void)user, (void)id;
    return strstr(text, "idiot") ? GGRT_TEXT_BLOCKED : GGRT_TEXT_ALLOWED;
}

/* Runs frames until well past the deadline, and prints what the player saw, as JSON. Returns
 * whether the branch kept its promises. */
static bool hear_the_curator(Game *game, const Branch *branch) {
    const ggrt_phrase_options options = {.send = send_request,
                                         .moderate = moderate,
                                         .user = game,
                                         .provider = "mock",
                                         .deadline = DEADLINE,
                                         .counters = &game->counters};
    const ggrt_value *lines = curator_field(game, "lines");
    ggrt_phraser *phraser = ggrt_phraser_new(game->run, &options);
    require(phraser, "out of memory");
    const uint64_t before = state_hash(game);
    uint64_t shown_at = NEVER;

    ggrt_phrase_ask(phraser, game->run, ggrt_value_field(lines, game->account), game->facts,
                    game->fact_count, 0);
    for (uint64_t now = 0; now < (uint64_t)2 * DEADLINE; now += FRAME) {
        if (now == branch->delay && branch->reply)
            ggrt_phrase_receive(phraser, game->request_id, branch->reply, strlen(branch->reply), 1,
                                now);
        else if (now == branch->delay)
            ggrt_phrase_fail(phraser, game->request_id, GGRT_PHRASE_UNAVAILABLE, now);
        if (shown_at == NEVER && ggrt_phrase_poll(phraser, now) != GGRT_PHRASE_WAITING)
            shown_at = now;
    }

    const uint64_t after = state_hash(game);
    const char *text = ggrt_phrase_text(phraser), *record = ggrt_phrase_record(phraser);
    const bool passed = before == after && shown_at <= DEADLINE && *text &&
                        ggrt_phrase_poll(phraser, NEVER) == branch->expected;
    require(record, "out of memory");
    printf("{\"branch\":\"%s\",\"account\":\"%s\",\"text\":\"", branch->name, game->account);
    for (; *text; text++) printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    printf("\",\"shown_at\":%" PRIu64 ",\"state_before\":\"%016" PRIx64
           "\",\"state_after\":\"%016" PRIx64 "\",\"passed\":%s,\"record\":%s}\n",
           shown_at, before, after, passed ? "true" : "false", record);
    ggrt_phraser_free(phraser);
    return passed;
}

static bool end_report(const Game *game, bool passed) {
    char json[GGRT_COUNTERS_JSON_SIZE];
    printf("],\"counters\":%s,\"passed\":%s}\n",
           ggrt_counters_json(&game->counters, game->run, json), passed ? "true" : "false");
    return passed;
}

static bool try_every_branch(Game *game) {
    bool passed = true;
    play_to_the_vault(game, 1);
    printf("{\"deadline\":%d,\"branches\":[\n", DEADLINE);
    for (size_t i = 0; i < (size_t)3 * BRANCH_COUNT; i++) {
        game->account = ACCOUNTS[i / BRANCH_COUNT];
        if (i) putchar(',');
        passed = hear_the_curator(game, &BRANCHES[i % BRANCH_COUNT]) && passed;
    }
    return end_report(game, passed);
}

/* Each save is loaded by a context that has no grammar, and so cannot be made again from its seed;
 * saved again there; and loaded back. */
static bool try_saves(Game *game) {
    bool passed = true;
    Game other = *game;
    other.run = ggrt_new(NULL, NULL);
    require(other.run, "out of memory");
    puts("{\"policy\":\"freeze-artifacts\",\"saves\":[");
    for (uint64_t seed = 1; seed <= SAVED_GAMES; seed++) {
        size_t size;
        play_to_the_vault(game, seed);
        const uint64_t before = state_hash(game);
        const void *save = save_game(game, &size);
        load_game(&other, save, size);
        const uint64_t after = state_hash(&other);
        save = save_game(&other, &size);
        ggrt_count_load(&game->counters, game->run, ggrt_load(game->run, save, size));
        const bool same = before == after && ggrt_winnable(game->run) == GGRT_YES;
        printf("%s{\"seed\":%" PRIu64 ",\"bytes\":%zu,\"state_before\":\"%016" PRIx64
               "\",\"state_after\":\"%016" PRIx64 "\",\"passed\":%s}\n",
               seed > 1 ? "," : "", seed, size, before, after, same ? "true" : "false");
        passed = passed && same;
    }
    ggrt_free(other.run);
    return end_report(game, passed);
}

static uint64_t seed_from(const char *word) {
    require(*word && !word[strspn(word, "0123456789")], "SEED is a whole number");
    return strtoull(word, NULL, 10);
}

static bool report_game(const Game *game) {
    const uint64_t state = state_hash(game);
    const bool winnable = ggrt_winnable(game->run) == GGRT_YES;
    printf("{\"state\":\"%016" PRIx64 "\",\"made_by\":\"%s\",\"running\":\"%s\",\"winnable\":%s}\n",
           state, ggrt_graph_release(game->run), ggrt_release_id(game->run),
           winnable ? "true" : "false");
    return winnable;
}

static bool keep_game(Game *game, const char *seed, const char *path) {
    size_t size;
    play_to_the_vault(game, seed_from(seed));
    const void *save = save_game(game, &size);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(save, 1, size, file) == size && !fclose(file), "cannot write FILE");
    return report_game(game);
}

static bool resume_game(Game *game, const char *path) {
    static char save[1 << 20];
    FILE *file = fopen(path, "rb");
    require(file, "cannot read FILE");
    const size_t size = fread(save, 1, sizeof save, file);
    fclose(file);
    load_game(game, save, size);
    return report_game(game);
}

static bool play_one_finale(Game *game, const char *seed, const char *account, const char *name) {
    const Branch *branch = BRANCHES;
    while (branch < BRANCHES + BRANCH_COUNT && strcmp(branch->name, name) != 0) branch++;
    require(branch < BRANCHES + BRANCH_COUNT,
            "BRANCH is success, malformed, forbidden, moderated, timeout, outage or late");
    play_to_the_vault(game, seed_from(seed));
    const ggrt_value *lines = curator_field(game, "lines");
    require(ggrt_value_field(lines, account)->kind != GGRT_NONE,
            "ACCOUNT is court, cartographer or uncertain");
    game->account = account;
    game->shows_request = true;
    return hear_the_curator(game, branch);
}

int main(int argc, char **argv) {
    Game game = {.run = ggrt_new(&archive_grammar, NULL), .account = ACCOUNTS[0]};
    int code = 2;
    require(game.run, "out of memory");
    if (argc == 2 && strcmp(argv[1], "--fallbacks") == 0)
        code = !try_every_branch(&game);
    else if (argc == 2 && strcmp(argv[1], "--saves") == 0)
        code = !try_saves(&game);
    else if (argc == 4 && strcmp(argv[1], "--keep") == 0)
        code = !keep_game(&game, argv[2], argv[3]);
    else if (argc == 3 && strcmp(argv[1], "--resume") == 0)
        code = !resume_game(&game, argv[2]);
    else if (argc == 3 || argc == 4)
        code = !play_one_finale(&game, argv[1], argv[2], argc == 4 ? argv[3] : "success");
    else
        fputs("usage: host SEED ACCOUNT [BRANCH] | --fallbacks | --saves | --keep SEED FILE | "
              "--resume FILE\n",
              stderr);
    ggrt_free(game.run);
    return code;
}
