#include "lab/search/shortcuts.h"

#include <inttypes.h>

#include "lab/rows.h"
#include "lab/search/goals.h"
#include "lab/search/review.h"

ggrt_exit read_shortcut(Arena *arena, const Command *command, char **words, size_t fewest,
                        size_t most, LabRequest *request, bool *wants_help) {
    const ggrt_exit code = read_lab_request(arena, command, words, request, wants_help);
    if (code) return code;
    const size_t count = request->operands.count;
    const char *fault = count < fewest ? "too few files were given"
                        : count > most ? "too many files were given"
                        : !request->output && strstr(command->usage, "-o DIR")
                            ? "no folder for the results was given"
                            : NULL;
    if (*wants_help || !fault) return GGRT_EXIT_DONE;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s; usage: %s", fault, command->usage);
    return GGRT_EXIT_BAD_USAGE;
}

const char *own_option(const LabRequest *request, const char *name) {
    const char *value = NULL;
    VEC_EACH (option, request->own_options)
        if (!strcmp(option->name, name)) value = option->value;
    return value;
}

void write_own_options(Json *json, const char *key, const LabRequest *request, const char *name) {
    if (!own_option(request, name)) return;
    json_open(json, key, '[');
    VEC_EACH (option, request->own_options)
        if (!strcmp(option->name, name)) json_text(json, NULL, option->value);
    json_close(json, ']');
}

ggrt_exit open_shortcut(LabRequest *request, const char *path, uint64_t usual_seeds, Lab *lab) {
    Words *seeds = &request->study.given[STUDY_SEEDS];
    if (usual_seeds && !seeds->count && is_bare_grammar(path))
        VEC_PUSH(request->arena, *seeds, arena_format(request->arena, "1..%" PRIu64, usual_seeds));
    return open_requested_lab(request, path, lab);
}

/* ---- From options to a study's keys --------------------------------------------------------- */

/* Opens a record of sections, and in it `key` with the members that it has had. */
static Json begin_section(Lab *lab, const char *key) {
    Json json = {.out.arena = lab->arena};
    const char *others = lab->study.request.sections;
    json_open_flat(&json, NULL, '{');
    if (others) write_members(&json, parse_json(lab->study.values, others));
    json_open(&json, key, '{');
    write_members(&json, setting_at(lab->study.file, key));
    return json;
}

/* Each of `keys`, which end with NULL, has an option of its name. */
static ggrt_exit end_section(Lab *lab, Json *json, const LabRequest *request,
                             const char *const *keys) {
    for (; *keys; keys++) {
        const char *value = own_option(request, arena_format(lab->arena, "--%s", *keys));
        if (value) json_text(json, *keys, value);
    }
    json_close(json, '}');
    json_close(json, '}');
    lab->study.request.sections = out_text(&json->out);
    return lay_sections_over_file(&lab->study);
}

/* A study's paths are relative to its file, and an option's to the working folder. */
static const char *path_for_study(const Lab *lab, const char *path) {
    return path_in_study(&lab->study, path) == path ? path : absolute_path(lab->arena, path);
}

static const char *text_before(Arena *arena, const char *text, const char *end) {
    return end ? arena_text(arena, text, (size_t)(end - text)) : text;
}

static void write_vary_option(Lab *lab, Json *json, const char *text) {
    const char *sign = strchr(text, '='), *values = sign ? sign + 1 : "null";
    const char *name = text_before(lab->arena, text, sign);
    if (!sign || parse_json(lab->study.values, values).kind == GGRT_LIST)
        json_raw(json, name, values);
    else
        json_text(json, name, values);
}

/* FORMULA[=LOW..HIGH[/BINS]] */
static void write_descriptor_option(Arena *arena, Json *json, const char *text) {
    const char *sign = strrchr(text, '=');
    if (sign && sign > text && strchr("=!<>", sign[-1])) sign = NULL;
    const char *slash = sign ? strchr(sign, '/') : NULL;
    json_open(json, NULL, '{');
    json_text(json, "of", text_before(arena, text, sign));
    if (sign) json_text(json, "range", text_before(arena, sign + 1, slash));
    if (slash) json_text(json, "bins", slash + 1);
    json_close(json, '}');
}

static ggrt_exit lay_search_options(Lab *lab, const LabRequest *request) {
    Json json = begin_section(lab, "search");
    write_own_options(&json, "gates", request, "--where");
    if (own_option(request, "--vary")) {
        json_open(&json, "vary", '{');
        VEC_EACH (option, request->own_options)
            if (!strcmp(option->name, "--vary")) write_vary_option(lab, &json, option->value);
        json_close(&json, '}');
    }
    if (own_option(request, "--maximize") || own_option(request, "--minimize")) {
        json_open(&json, "objectives", '[');
        VEC_EACH (option, request->own_options) {
            if (!strstr(option->name, "imize")) continue;
            json_open(&json, NULL, '{');
            json_text(&json, option->name + 2, option->value);
            json_close(&json, '}');
        }
        json_close(&json, ']');
    }
    if (own_option(request, "--descriptor")) {
        json_open(&json, "descriptors", '[');
        VEC_EACH (option, request->own_options)
            if (!strcmp(option->name, "--descriptor"))
                write_descriptor_option(lab->arena, &json, option->value);
        json_close(&json, ']');
    }
    return end_section(lab, &json, request,
                       (const char *const[]){"budget", "seed", "variant", NULL});
}

/* ---- The commands --------------------------------------------------------------------------- */

extern const Command LAB_COMPARE_COMMAND, LAB_SEARCH_COMMAND, LAB_FIT_COMMAND, LAB_REVIEW_COMMAND;

static ggrt_exit compare_versions(Arena *arena, char **words, bool *wants_help) {
    LabRequest request;
    ggrt_exit code = read_shortcut(arena, &LAB_COMPARE_COMMAND, words, 2, 2, &request, wants_help);
    if (code || *wants_help) return code;
    Lab lab;
    code = open_shortcut(&request, request.operands.items[1], 0, &lab);
    if (!code) {
        Json json = begin_section(&lab, "compare");
        json_text(&json, "grammar", path_for_study(&lab, request.operands.items[0]));
        code = end_section(&lab, &json, &request, (const char *const[]){"variant", NULL});
    }
    if (!code) code = conduct_study(&lab);
    close_lab(&lab);
    return code;
}

static ggrt_exit search_or_fit(Arena *arena, const Command *command, char **words,
                               bool *wants_help) {
    const size_t operands = command == &LAB_FIT_COMMAND ? 2 : 1;
    LabRequest request;
    ggrt_exit code = read_shortcut(arena, command, words, operands, operands, &request, wants_help);
    if (code || *wants_help) return code;
    const char *text = own_option(&request, "--budget");
    uint64_t budget;
    if (!text || !ggrt_parse_whole(text, &budget) || budget > MOST_BUDGET) budget = 0;
    Lab lab;
    code = open_shortcut(&request, request.operands.items[0], CONTROL_FACTOR * budget, &lab);
    if (!code && command == &LAB_FIT_COMMAND) {
        Json json = begin_section(&lab, "fit");
        json_text(&json, "examples", path_for_study(&lab, request.operands.items[1]));
        write_own_options(&json, "weights", &request, "--weight");
        code = end_section(&lab, &json, &request, (const char *const[]){"batch", "variant", NULL});
    }
    if (!code) code = lay_search_options(&lab, &request);
    if (!code) code = conduct_study(&lab);
    close_lab(&lab);
    return code;
}

static ggrt_exit search_for_levels(Arena *arena, char **words, bool *wants_help) {
    return search_or_fit(arena, &LAB_SEARCH_COMMAND, words, wants_help);
}

static ggrt_exit fit_to_examples(Arena *arena, char **words, bool *wants_help) {
    return search_or_fit(arena, &LAB_FIT_COMMAND, words, wants_help);
}

static ggrt_exit review_blindly(Arena *arena, char **words, bool *wants_help) {
    LabRequest request;
    ggrt_exit code =
        read_shortcut(arena, &LAB_REVIEW_COMMAND, words, 1, SIZE_MAX, &request, wants_help);
    if (code || *wants_help) return code;

    /* Reopening changes the working folder. */
    Words answers = {0};
    for (size_t i = 1; i < request.operands.count; i++)
        VEC_PUSH(arena, answers, absolute_path(arena, request.operands.items[i]));
    if (answers.count && request.own_options.count)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "%s shapes a new form, so it cannot go with answers",
                             request.own_options.items->name);
    Lab lab;
    code = reopen_lab(arena, request.operands.items[0], (size_t)request.jobs, request.quiet, &lab);
    if (!code && lab.shards > 1)
        code = ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s holds one shard; merge the shards first",
                             request.operands.items[0]);
    if (!code && answers.count) code = import_answers(&lab, answers);
    if (!code && !answers.count) {
        Json json = begin_section(&lab, "review");
        write_own_options(&json, "questions", &request, "--ask");
        code = end_section(&lab, &json, &request, (const char *const[]){"count", "seed", NULL});
    }
    if (!code) code = conduct_study(&lab);
    close_lab(&lab);
    return code;
}

// clang-format off
#define SEARCH_OPTIONS \
    {0, "--vary", "NAME[=A..B]", "a parameter that may change; or NAME=[CHOICE,...]"}, \
    {0, "--where", "CONDITION", "a hard gate, such as 'depth >= 5'"}, \
    {0, "--maximize", "FORMULA", "an objective; several make a Pareto front"}, \
    {0, "--minimize", "FORMULA", "likewise"}, \
    {0, "--descriptor", "F[=A..B[/N]]", "an axis of MAP-Elites: a formula, its range, its bins"}, \
    {0, "--budget", "N", "the levels that each method may try (default: 1000)"}, \
    {0, "--seed", "N", "of the search's own choices (default: 1)"}
// clang-format on

static const ggrt_option COMPARE_OPTIONS[] = {STUDY_OPTIONS, VARIANT_OPTION, FOLDER_OPTIONS};
static const ggrt_option EVOLVE_OPTIONS[] = {SEARCH_OPTIONS, STUDY_OPTIONS, VARIANT_OPTION,
                                             FOLDER_OPTIONS};
static const ggrt_option FIT_OPTIONS[] = {
    {0, "--weight", "NAME", "a parameter to fit (default: all that take fractions)"},
    {0, "--batch", "N", "seeds for each set of weights that is tried (default: 500)"},
    SEARCH_OPTIONS,
    STUDY_OPTIONS,
    VARIANT_OPTION,
    FOLDER_OPTIONS};
static const ggrt_option REVIEW_OPTIONS[] = {
    {'n', "--count", "N", "the levels on the form (default: 24)"},
    {0, "--ask", "QUESTION", "ask this, in place of the usual questions; may be repeated"},
    {0, "--seed", "N", "of the sample and its order (default: 1)"},
    JOBS_OPTION,
    {'q', "--quiet", NULL, "print only errors"},
    HELP_OPTION};

const Command LAB_COMPARE_COMMAND = {
    .name = "compare",
    .usage = "ggc lab compare OLD.gg NEW.gg|STUDY.yaml -o DIR [OPTION]...",
    .summary = "Tells what changed between two versions of a grammar, stage by stage.",
    .options = COMPARE_OPTIONS,
    .option_count = sizeof COMPARE_OPTIONS / sizeof *COMPARE_OPTIONS,
    .run = compare_versions,
};

const Command LAB_SEARCH_COMMAND = {
    .name = "search",
    .usage = "ggc lab search FILE.gg|STUDY.yaml -o DIR [OPTION]...",
    .summary = "Evolves seeds and parameters, for a Pareto front and MAP-Elites.",
    .options = EVOLVE_OPTIONS,
    .option_count = sizeof EVOLVE_OPTIONS / sizeof *EVOLVE_OPTIONS,
    .run = search_for_levels,
};

const Command LAB_FIT_COMMAND = {
    .name = "fit",
    .usage = "ggc lab fit FILE.gg|STUDY.yaml EXAMPLES -o DIR [OPTION]...",
    .summary =
        "Fits rule weights to a folder of graphs, and sets them against sampling and search.",
    .options = FIT_OPTIONS,
    .option_count = sizeof FIT_OPTIONS / sizeof *FIT_OPTIONS,
    .run = fit_to_examples,
};

const Command LAB_REVIEW_COMMAND = {
    .name = "review",
    .usage = "ggc lab review DIR [ANSWERS.json]... [OPTION]...",
    .summary = "Makes a form for a blind review of a study's levels, or reads its answers back.",
    .options = REVIEW_OPTIONS,
    .option_count = sizeof REVIEW_OPTIONS / sizeof *REVIEW_OPTIONS,
    .run = review_blindly,
};
