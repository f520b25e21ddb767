/* ggc storylets: lists and checks the storylets of a grammar, or compares them with earlier ones.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "core/engine/report.h"
#include "io/save.h"
#include "play/analysis.h"
#include "storylets/placements.h"
#include "storylets/roster.h"
#include "tools/command_line.h"
#include "tools/generator.h"
#include "tools/graph_files.h"

extern const Command STORYLETS_COMMAND;

enum { USUAL_SEEDS = 16 };

/* Those from SEED on go to the generator. */
enum { DIFF, JSON, SIMILARITY, HELP, SEED, COUNT, SET, MAX_STEPS };
static const ggrt_option OPTIONS[] = {
    [DIFF] = {0, "--diff", "OLD",
              "show what has changed since this grammar, graph or --json report"},
    [JSON] = {0, "--json", NULL, "report as JSON"},
    [SIMILARITY] = {0, "--similarity", "X", "texts this alike are near-duplicates (default: 0.5)"},
    [HELP] = HELP_OPTION,
    [SEED] = {'s', "--seed", "N", "the first seed (default: 1, or that of the report in --diff)"},
    [COUNT] = {'n', "--count", "N", "how many seeds (default: 16, or 1 with -s, or the report's)"},
    [SET] = {0, "--set", "NAME=VALUE", "set a parameter"},
    {0, "--max-steps", "N", "fail after N steps (default: 1e8)"},
    {0, "--max-memory", "SIZE", "fail past this size (default: 2G)"},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

typedef struct Inquiry {
    Arena *arena;
    const char *path, *const *given;
    ggrt_request request;
} Inquiry;

typedef struct Watch {
    Roster *roster;
    Placements placements;
    uint64_t gates_failed, gate_wanted;
    ggrt_exit code;
} Watch;

/* Adds the graph as it is now. Complains if it fails. */
static ggrt_exit examine(Roster *roster, ggrt_context *run, const Table *placements) {
    Arena scratch = {0};
    Findings findings;
    roster->examined++;
    if (find_verdict(&scratch, run, &findings)) {
        const Occurrences found = read_facets(roster, &findings, placements);
        if (found.count) find_reach(roster, &findings, found);
    }
    arena_free(&scratch);
    if (ggrt_end_analysis(run, ggrt_analysis_of(run))) return GGRT_EXIT_DONE;
    return complain_of_level(run, arena_format(roster->arena, "the level%s", in_this_seed(roster)));
}

static void observe(void *user, ggrt_context *run, const ggrt_event *event) {
    Watch *watch = user;
    watch_placements(&watch->placements, run, event);
    if (event->kind == GGRT_GATE_FAILED && ++watch->gates_failed == watch->gate_wanted)
        watch->code = examine(watch->roster, run, &watch->placements.rules);
}

/* A rejected run leaves no graph, though it is the one that an author most needs explained. So it
 * is made again, and examined at the last gate that fails. */
static ggrt_exit examine_seed(Roster *roster, ggrt_context *run) {
    Arena scratch = {0};
    Watch watch = {.roster = roster, .placements.arena = &scratch};
    run->observer = (ggrt_observer){observe, &watch, NULL};
    const ggrt_status status = ggrt_generate(run, roster->seed);
    if (status == GGRT_OK) {
        watch.code = examine(roster, run, &watch.placements.rules);
    } else if (status == GGRT_REJECTED) {
        add_problem(roster, "rejected", NULL, ggrt_error(run), "%s (seed %" PRIu64 ")",
                    ggrt_error(run), roster->seed);
        watch = (Watch){roster, {.arena = &scratch}, 0, watch.gates_failed, GGRT_EXIT_DONE};
        ggrt_generate(run, roster->seed);
    } else {
        watch.code = ggrt_complain(ggrt_exit_for(status), "%s%s (seed %" PRIu64 ")",
                                   ggrt_error(run), ggrt_advice_for(run), roster->seed);
    }
    run->observer = (ggrt_observer){0};
    arena_free(&scratch);
    return watch.code;
}

static ggrt_exit take_grammar(Inquiry *inquiry, const char *path, Roster *roster) {
    Generator generator;
    ggrt_exit code = load_generator(inquiry->arena, &STORYLETS_COMMAND, path, &generator);
    if (code) return code;
    inquiry->request.program = arena_format(inquiry->arena, "ggc run %s", path);
    ggrt_context *run = ggrt_context_for(&inquiry->request, generator.grammar, &code);
    roster->has_seeds = true;
    roster->first_seed = inquiry->request.seed;
    roster->seed_count = inquiry->request.count;
    for (uint64_t i = 0; !code && i < roster->seed_count; i++) {
        roster->seed = roster->first_seed + i;
        code = examine_seed(roster, run);
    }
    ggrt_free(run);
    return code;
}

static ggrt_exit take_graph(ggrt_context *run, const char *name, const char *bytes, size_t length,
                            Roster *roster) {
    ggrt_status status = ggrt_take_input(run, name, bytes, length);
    if (status != GGRT_OK) return ggrt_exit_for(status);
    status = ggrt_generate(run, 0);
    if (status != GGRT_OK)
        return ggrt_complain(ggrt_exit_for(status), "%s: %s", name, ggrt_error(run));
    roster->seed_count = 1;
    return examine(roster, run, &(Table){0});
}

static bool resembles_report(const char *bytes, size_t length) {
    return !ggrt_resembles_save(bytes, length) && strstr(bytes, "\"" ROSTER_VERSION_KEY "\"");
}

static ggrt_exit take_report(Inquiry *inquiry, const char *name, const char *bytes, size_t length,
                             Roster *roster) {
    ggrt_context *space = ggrt_new(NULL, &inquiry->request.budget);
    Outline outline = {.name = name};
    ggrt_exit code = space ? read_outline(inquiry->arena, space, bytes, length, &outline)
                           : ggrt_complain_of_memory();
    if (!code && !read_roster(&outline, roster))
        code = ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s is not as `ggc storylets --json` wrote it",
                             name);
    ggrt_free(space);
    if (code || !roster->has_seeds) return code;
    if (!inquiry->given[SEED]) inquiry->request.seed = roster->first_seed;
    if (!inquiry->given[COUNT]) inquiry->request.count = roster->seed_count;
    if (inquiry->request.seed == roster->first_seed && inquiry->request.count == roster->seed_count)
        return GGRT_EXIT_DONE;
    return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                         "%s is of other seeds (-s %" PRIu64 " -n %" PRIu64
                         "); leave out -s and -n",
                         name, roster->first_seed, roster->seed_count);
}

static bool is_grammar(const char *path) {
    return path && has_extension(path, ".gg");
}

static ggrt_exit take(Inquiry *inquiry, const char *path, Roster *roster) {
    if (is_grammar(path)) return take_grammar(inquiry, path, roster);
    ggrt_context *run = ggrt_new(&IDLE_GRAMMAR, &inquiry->request.budget);
    if (!run) return ggrt_complain_of_memory();
    const char *name = name_of_input(path);
    size_t length;
    ggrt_exit code;
    char *bytes = ggrt_read_input_file(run, path, name, &length, &code);
    if (bytes && !resembles_report(bytes, length))
        code = take_graph(run, name, bytes, length, roster);
    else if (bytes && path == inquiry->path)
        code = ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s is a report, which goes after --diff", name);
    else if (bytes)
        code = take_report(inquiry, name, bytes, length, roster);
    free(bytes);
    ggrt_free(run);
    return code;
}

static ggrt_exit report(Inquiry *inquiry, double similarity) {
    Roster before = {.arena = inquiry->arena}, roster = {.arena = inquiry->arena};
    const char *old = inquiry->given[DIFF];
    ggrt_exit code = old ? take(inquiry, old, &before) : GGRT_EXIT_DONE;
    if (!code) code = take(inquiry, inquiry->path, &roster);
    if (code) return code;
    check_prose(&roster, similarity);
    const Changes changes = old ? compare_rosters(&before, &roster) : (Changes){0};
    if (inquiry->given[JSON])
        print_roster_json(&roster, old ? &changes : NULL);
    else
        print_roster(&roster, name_of_input(inquiry->path), old ? &changes : NULL);
    code = ggrt_finish_printing();
    return code || !roster.problems.count ? code : GGRT_EXIT_REJECTED;
}

static ggrt_exit storylets(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    const ggrt_exit code = read_command_line(arena, &STORYLETS_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    if (limit_operands(&line, 1)) return GGRT_EXIT_BAD_USAGE;
    if (!line.operands.count)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no grammar or graph was given; usage: %s",
                             STORYLETS_COMMAND.usage);
    Inquiry inquiry = {.arena = arena, .path = line.operands.items[0], .given = line.given};
    for (int option = SEED; option <= MAX_STEPS; option++)
        if (inquiry.given[option] && !is_grammar(inquiry.path) && !is_grammar(inquiry.given[DIFF]))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "%s goes with a grammar, and %s does not end in .gg",
                                 OPTIONS[option].name, inquiry.path);
    const char *alike = inquiry.given[SIMILARITY] ? inquiry.given[SIMILARITY] : "0.5";
    char *end;
    const double similarity = strtod(alike, &end);
    if (*end || !(similarity > 0 && similarity <= 1))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "--similarity takes a number above 0 and up to 1, not `%s`",
                             ggrt_excerpt_of(alike).text);
    if (!ggrt_read_request(&inquiry.request, line.program,
                           words_for_generator(arena, &line, SEED, OPTION_COUNT)))
        return GGRT_EXIT_BAD_USAGE;
    if (!inquiry.given[SEED]) inquiry.request.seed = 1;
    if (!inquiry.given[COUNT]) inquiry.request.count = inquiry.given[SEED] ? 1 : USUAL_SEEDS;
    return report(&inquiry, similarity);
}

const Command STORYLETS_COMMAND = {
    .name = "storylets",
    .usage = "ggc storylets FILE.gg|GRAPH.json [--diff OLD] [OPTION]...",
    .summary =
        "Lists and checks a grammar's storylets, or shows what has changed. Exits with 0 or 3.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = storylets,
};
