/* ggc qc: whether levels can be played. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "core/engine/report.h"
#include "qc/findings.h"
#include "tools/command_line.h"
#include "tools/generator.h"
#include "tools/graph_files.h"
#include "tools/graphviz.h"

extern const Command QC_COMMAND;

/* Those from FOR_GRAMMARS on go to the generator. */
enum { JSON, OUTPUT, DRAW, HELP, FOR_GRAMMARS };
static const ggrt_option OPTIONS[] = {
    [JSON] = {0, "--json", NULL, "report each level as one line of JSON"},
    [OUTPUT] = {'o', "--output", "FILE", "also draw the level: .svg, .png, .pdf or .dot"},
    [DRAW] = {0, "--draw", "WHAT", "solution or trap (default: the trap, if there is one)"},
    [HELP] = HELP_OPTION,
    {'s', "--seed", "N", "for a grammar: any 64-bit seed (default: from the system)"},
    {'n', "--count", "N", "check N seeds, from that one on, and list those that fail"},
    {0, "--set", "NAME=VALUE", "set a parameter"},
    {'i', "--input", "FILE", "start from this graph file or save"},
    {'L', "--limit", "N", "replace the grammar's limit on steps"},
    {'S', "--stage", "NAME", "run one stage alone, with no gates"},
    {0, "--max-steps", "N", "fail after N steps (default: 1e8)"},
    {0, "--max-memory", "SIZE", "fail past this size, also for a graph (default: 2G)"},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS, MAX_MEMORY = OPTION_COUNT - 1 };

typedef struct Inspection {
    Arena *arena;
    const char *path, *picture;
    Subject subject;
    bool json, several;
    char **generator_words;
    uint64_t checked, passed;
    ggrt_exit worst;
} Inspection;

static void note_exit(Inspection *inspection, ggrt_exit code) {
    /* An error says more than a level that fails. */
    if (code && (!inspection->worst || code != GGRT_EXIT_REJECTED)) inspection->worst = code;
}

static ggrt_exit report_level(const Inspection *inspection, Findings *findings, const char *title,
                              const uint64_t *seed) {
    const ggrt_exit verdict = level_passes(findings) ? GGRT_EXIT_DONE : GGRT_EXIT_REJECTED;
    if (inspection->several && !inspection->json) {
        if (verdict) print_verdict_line(findings, title);
        return verdict;
    }
    if (!find_details(findings)) return complain_of_level(findings->run, title);
    if (inspection->json)
        print_as_json(findings, seed);
    else
        print_in_words(findings, title);
    const ggrt_exit code = inspection->picture
                               ? draw_findings(findings, inspection->subject, inspection->picture)
                               : GGRT_EXIT_DONE;
    return code ? code : verdict;
}

/* The level that is being made. */
typedef struct Visit {
    const Inspection *inspection;
    const char *title;
    const uint64_t *seed; /* NULL for a graph from a file */
    ggrt_exit code;
} Visit;

static ggrt_exit examine_level(const Visit *visit, ggrt_context *run, bool is_rejected) {
    Arena arena = {0};
    Findings findings;
    const char *title = visit->title;
    if (is_rejected)
        title = arena_format(&arena, "%s, as the gate %s found it", title, run->failed_gate);
    const bool is_solved = find_verdict(&arena, run, &findings);
    findings.is_rejected = is_rejected;
    const ggrt_exit code = is_solved
                               ? report_level(visit->inspection, &findings, title, visit->seed)
                               : complain_of_level(run, title);
    arena_free(&arena);
    return code || !is_rejected ? code : GGRT_EXIT_REJECTED;
}

static ggrt_exit complain_of_run(const Visit *visit, ggrt_context *run, ggrt_status status) {
    fflush(stdout);
    return ggrt_complain(ggrt_exit_for(status), "%s: %s%s", visit->title, ggrt_error(run),
                         ggrt_advice_for(run));
}

/* A rejected level shows why its gate failed, but is gone once the run returns. */
static void examine_if_rejected(void *user, ggrt_context *run, const ggrt_event *event) {
    Visit *visit = user;
    const ggrt_problem rejection = run->problem;
    if (event->kind != GGRT_RUN_ENDED || rejection.status != GGRT_REJECTED) return;
    complain_of_run(visit, run, GGRT_REJECTED);
    ggrt_clear_problem(run);
    visit->code = examine_level(visit, run, true);
    run->problem = rejection;
}

/* Makes the graph of a seed, and reports on it. */
static void inspect(Inspection *inspection, ggrt_context *run, const uint64_t *seed,
                    const char *title) {
    Visit visit = {inspection, title, seed, GGRT_EXIT_DONE};
    run->recorder = (ggrt_observer){.notify = examine_if_rejected, .user = &visit};
    const ggrt_status status = ggrt_generate(run, seed ? *seed : 0);
    run->recorder = (ggrt_observer){0};
    if (status == GGRT_OK) {
        visit.code = examine_level(&visit, run, false);
    } else if (status != GGRT_REJECTED) {
        visit.code = complain_of_run(&visit, run, status);
        if (inspection->json) print_failure_as_json(seed);
    }
    inspection->checked++;
    inspection->passed += visit.code == GGRT_EXIT_DONE;
    note_exit(inspection, visit.code);
}

static ggrt_exit sum_up(const Inspection *inspection) {
    if (inspection->several && !inspection->json)
        printf("%" PRIu64 " of %" PRIu64 " levels are winnable and have no trap.\n",
               inspection->passed, inspection->checked);
    const ggrt_exit code = ggrt_finish_printing();
    return code ? code : inspection->worst;
}

static ggrt_exit refuse_picture_of_several(void) {
    return ggrt_complain(GGRT_EXIT_BAD_USAGE, "a picture shows one level, and these are several");
}

/* ---- A grammar ------------------------------------------------------------------------------ */

static ggrt_exit inspect_seeds(void *user, ggrt_request *request, ggrt_context *run) {
    Inspection *inspection = user;
    inspection->several = request->count > 1;
    if (inspection->several && inspection->picture) return refuse_picture_of_several();
    if (!request->seeded && !ggrt_system_seed(&request->seed))
        return ggrt_complain(GGRT_EXIT_FAULT, "the system gave no seed; give one with -s");
    if (!request->seeded && inspection->several)
        fprintf(stderr, "seed %" PRIu64 "\n", request->seed);
    for (uint64_t i = 0; i < request->count && !ferror(stdout); i++) {
        const uint64_t seed = request->seed + i;
        char title[32];
        snprintf(title, sizeof title, "seed %" PRIu64, seed);
        inspect(inspection, run, &seed, title);
    }
    return sum_up(inspection);
}

static ggrt_exit inspect_grammar(Inspection *inspection) {
    char **words = inspection->generator_words;
    const char *program = arena_format(inspection->arena, "ggc run %s", inspection->path);
    ggrt_request request;
    if (!ggrt_read_request(&request, program, words)) return GGRT_EXIT_BAD_USAGE;
    Generator generator;
    const ggrt_exit code =
        load_generator(inspection->arena, &QC_COMMAND, inspection->path, &generator);
    return code ? code
                : ggrt_run_program(generator.grammar, NULL, program, words, inspect_seeds,
                                   inspection);
}

/* ---- A graph file --------------------------------------------------------------------------- */

/* graphgram's player keeps its graph as the script `window.GRAPH = {...};`. Spaces take the place
 * of the script, so that an error still names the right column. */
static void blank_out_script(char *text, size_t length) {
    static const char opening[] = "window.GRAPH";
    char *start = after_mark_and_blanks(text), *end = text + length;
    if (strncmp(start, opening, strlen(opening)) != 0) return;
    memset(start, ' ', strlen(opening));
    start += strspn(start, JSON_BLANKS);
    if (*start == '=') *start = ' ';
    while (end > start && strchr(JSON_BLANKS, end[-1])) end--;
    if (end[-1] == ';') end[-1] = ' ';
}

static void inspect_text(Inspection *inspection, ggrt_context *run, const char *name, size_t line,
                         const char *text, size_t length) {
    const ggrt_status status = ggrt_take_input_at(run, name, line, text, length);
    const char *title =
        inspection->several ? arena_format(inspection->arena, "%s, line %zu", name, line) : name;
    if (status == GGRT_OK)
        inspect(inspection, run, NULL, title);
    else
        note_exit(inspection, ggrt_exit_for(status));
}

static ggrt_exit inspect_graphs(Inspection *inspection, ggrt_context *run, const char *name,
                                char *text, size_t length) {
    blank_out_script(text, length);
    inspection->several = holds_several_graphs(text);
    if (inspection->several && inspection->picture) return refuse_picture_of_several();
    if (!inspection->several) inspect_text(inspection, run, name, 1, text, length);
    GraphLines lines = {.rest = text, .end = text + length};
    while (inspection->several && next_graph_line(&lines))
        inspect_text(inspection, run, name, lines.number, lines.text, lines.length);
    return sum_up(inspection);
}

static ggrt_exit inspect_file(void *user, ggrt_request *request, ggrt_context *run) {
    Inspection *inspection = user;
    const char *name = name_of_input(inspection->path);
    size_t length;
    ggrt_exit code;
    char *text = ggrt_read_input_file(run, inspection->path, name, &length, &code);
    (void)request;
    if (text) code = inspect_graphs(inspection, run, name, text, length);
    free(text);
    return code;
}

/* ---- The command line ----------------------------------------------------------------------- */

static ggrt_exit read_picture_options(Inspection *inspection, const char *picture,
                                      const char *subject) {
    inspection->picture = picture;
    if (picture && refuse_as_picture(picture)) return GGRT_EXIT_BAD_USAGE;
    if (picture && same_file(inspection->arena, picture, inspection->path))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output would replace %s", inspection->path);
    if (!subject) return GGRT_EXIT_DONE;
    inspection->subject = same_text(subject, "trap") ? DRAW_TRAP : DRAW_SOLUTION;
    if (inspection->subject == DRAW_SOLUTION && !same_text(subject, "solution"))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "--draw takes `solution` or `trap`, not `%s`; -o names the file",
                             ggrt_excerpt_of(subject).text);
    return picture
               ? GGRT_EXIT_DONE
               : ggrt_complain(GGRT_EXIT_BAD_USAGE, "--draw needs a file to draw in: -o FILE.svg");
}

static ggrt_exit qc(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &QC_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    if (limit_operands(&line, 1)) return GGRT_EXIT_BAD_USAGE;
    if (!line.operands.count)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no graph or grammar was given; usage: %s",
                             QC_COMMAND.usage);
    Inspection inspection = {.arena = arena,
                             .path = line.operands.items[0],
                             .json = line.given[JSON],
                             .generator_words =
                                 words_for_generator(arena, &line, FOR_GRAMMARS, MAX_MEMORY)};
    code = read_picture_options(&inspection, line.given[OUTPUT], line.given[DRAW]);
    if (code) return code;
    if (has_extension(inspection.path, ".gg")) return inspect_grammar(&inspection);
    for (size_t option = FOR_GRAMMARS; option < MAX_MEMORY; option++)
        if (line.given[option])
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "%s goes with a grammar, and %s does not end in .gg",
                                 OPTIONS[option].name, inspection.path);
    return ggrt_run_program(&IDLE_GRAMMAR, NULL, line.program, inspection.generator_words,
                            inspect_file, &inspection);
}

const Command QC_COMMAND = {
    .name = "qc",
    .usage = "ggc qc GRAPH.json|FILE.gg [OPTION]...",
    .summary = "Reports whether a level can be won, its traps and its locks. Exits with 0 or 3.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = qc,
};
