/* ggc qc: whether levels can be played. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/suggest.h"
#include "cli/system.h"
#include "core/engine/report.h"
#include "qc/findings.h"
#include "qc/graph_lines.h"
#include "tools/generator.h"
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
    const char *grammar_option; /* one that was given, and that a graph has no use for */
    Subject subject;
    bool json, several;
    VEC(char *) generator_words;
    uint64_t checked, passed;
    ggrt_exit worst;
} Inspection;

static void note_exit(Inspection *inspection, ggrt_exit code) {
    /* An error says more than a level that fails. */
    if (code && (!inspection->worst || code != GGRT_EXIT_REJECTED)) inspection->worst = code;
}

static ggrt_exit report_level(const Inspection *inspection, Findings *findings, const char *title,
                              const char *heading) {
    const ggrt_exit verdict = level_passes(findings) ? GGRT_EXIT_DONE : GGRT_EXIT_REJECTED;
    if (inspection->several && !inspection->json) {
        if (verdict) print_verdict_line(findings, title);
        return verdict;
    }
    if (!find_details(findings)) return complain_of_level(findings->run, title);
    if (inspection->json)
        print_as_json(findings, heading);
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
    const char *title, *heading; /* the latter begins its line of JSON */
    ggrt_exit code;
} Visit;

static ggrt_exit examine_level(const Visit *visit, ggrt_context *run, bool is_rejected) {
    Arena arena = {0};
    Findings findings;
    const char *title = visit->title, *heading = visit->heading;
    if (is_rejected) {
        title = arena_format(&arena, "%s, as the gate %s found it", title, run->failed_gate);
        heading = arena_format(&arena, "%s\"rejected\":true,", heading);
    }
    const bool is_solved = find_verdict(&arena, run, &findings);
    findings.is_rejected = is_rejected;
    const ggrt_exit code = is_solved ? report_level(visit->inspection, &findings, title, heading)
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
static void inspect(Inspection *inspection, ggrt_context *run, uint64_t seed, const char *title,
                    const char *heading) {
    Visit visit = {inspection, title, heading, GGRT_EXIT_DONE};
    run->recorder = (ggrt_observer){.notify = examine_if_rejected, .user = &visit};
    const ggrt_status status = ggrt_generate(run, seed);
    run->recorder = (ggrt_observer){0};
    if (status == GGRT_OK) {
        visit.code = examine_level(&visit, run, false);
    } else if (status != GGRT_REJECTED) {
        visit.code = complain_of_run(&visit, run, status);
        if (inspection->json) printf("{%s\"ok\":false,\"failed\":true}\n", heading);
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
        char title[32], heading[40];
        snprintf(title, sizeof title, "seed %" PRIu64, seed);
        snprintf(heading, sizeof heading, "\"seed\":\"%" PRIu64 "\",", seed);
        inspect(inspection, run, seed, title, heading);
    }
    return sum_up(inspection);
}

static ggrt_exit inspect_grammar(Inspection *inspection) {
    char **words = inspection->generator_words.items;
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

static void inspect_text(Inspection *inspection, ggrt_context *run, const char *title,
                         const char *text, size_t length) {
    const ggrt_status status = ggrt_take_input(run, title, text, length);
    if (status == GGRT_OK)
        inspect(inspection, run, 0, title, "");
    else
        note_exit(inspection, ggrt_exit_for(status));
}

static ggrt_exit inspect_graphs(Inspection *inspection, ggrt_context *run, const char *name,
                                char *text, size_t length) {
    blank_out_script(text, length);
    inspection->several = holds_several_graphs(text);
    if (inspection->several && inspection->picture) return refuse_picture_of_several();
    if (!inspection->several) inspect_text(inspection, run, name, text, length);
    GraphLines lines = {.rest = text, .end = text + length};
    while (inspection->several && next_graph_line(&lines))
        inspect_text(inspection, run,
                     arena_format(inspection->arena, "%s, line %zu", name, lines.number),
                     lines.text, lines.length);
    return sum_up(inspection);
}

static ggrt_exit inspect_file(void *user, ggrt_request *request, ggrt_context *run) {
    Inspection *inspection = user;
    const char *name = strcmp(inspection->path, "-") ? inspection->path : "<stdin>";
    size_t length;
    ggrt_exit code;
    char *text = ggrt_read_input_file(run, inspection->path, name, &length, &code);
    (void)request;
    if (text) code = inspect_graphs(inspection, run, name, text, length);
    free(text);
    return code;
}

/* ---- The command line ----------------------------------------------------------------------- */

static ggrt_exit take_option(Inspection *inspection, int option, const char *value) {
    Arena *arena = inspection->arena;
    if (option == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
    if (option == GGRT_OPERAND && inspection->path) return ggrt_refuse_operand(value);
    if (option == GGRT_OPERAND) inspection->path = value;
    if (option == JSON) inspection->json = true;
    if (option == OUTPUT) {
        inspection->picture = value;
        if (refuse_as_picture(value)) return GGRT_EXIT_BAD_USAGE;
    }
    if (option == DRAW) {
        inspection->subject = strcmp(value, "trap") ? DRAW_SOLUTION : DRAW_TRAP;
        if (inspection->subject == DRAW_SOLUTION && strcmp(value, "solution") != 0)
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "--draw takes `solution` or `trap`, not `%s`; -o names the file",
                                 ggrt_excerpt_of(value).text);
    }
    if (option >= FOR_GRAMMARS) {
        if (option != MAX_MEMORY) inspection->grammar_option = OPTIONS[option].name;
        VEC_PUSH(arena, inspection->generator_words,
                 arena_format(arena, "%s=%s", OPTIONS[option].name, value));
    }
    return GGRT_EXIT_DONE;
}

static ggrt_exit qc(Arena *arena, char **words, bool *wants_help) {
    Inspection inspection = {.arena = arena};
    ggrt_arguments arguments = ggrt_arguments_of("ggc qc", words, OPTIONS, OPTION_COUNT);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        const ggrt_exit code = take_option(&inspection, option, arguments.value);
        if (code) return code;
        *wants_help |= option == HELP;
    }
    VEC_PUSH(arena, inspection.generator_words, NULL);
    if (*wants_help) return GGRT_EXIT_DONE;
    if (!inspection.path)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no graph or grammar was given; usage: %s",
                             QC_COMMAND.usage);
    if (inspection.subject != DRAW_EITHER && !inspection.picture)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--draw needs a file to draw in: -o FILE.svg");
    if (inspection.picture && same_file(arena, inspection.picture, inspection.path))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output would replace %s", inspection.path);

    const char *extension = strrchr(inspection.path, '.');
    if (extension && ggrt_equal_but_for_case(extension, ".gg")) return inspect_grammar(&inspection);
    if (inspection.grammar_option)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "%s goes with a grammar, and %s does not end in .gg",
                             inspection.grammar_option, inspection.path);
    return ggrt_run_program(&IDLE_GRAMMAR, NULL, "ggc qc", inspection.generator_words.items,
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
