/* ggc lab find: the first seeds of a corpus whose levels meet a condition. */
#include <inttypes.h>
#include <stdio.h>

#include "lab/search/formula.h"
#include "lab/search/shortcuts.h"

/* Blocks grow, so that a common level is found at once. */
enum { FIRST_BLOCK = 64, LARGEST_BLOCK = 65536, USUAL_FINDS = 10, USUAL_HAYSTACK = 1000000 };

extern const Command LAB_FIND_COMMAND;

typedef struct SeedHunt {
    const Corpus *corpus;
    const Variant *variant;
    Formulas conditions;
    uint64_t first;
    bool *meets;
} SeedHunt;

static void test_seed(void *user, Worker *worker, uint64_t item) {
    const SeedHunt *hunt = user;
    const uint64_t seed = corpus_seed(hunt->corpus, hunt->first + item);
    const Trial *trial = run_trial(worker, hunt->variant, NULL, seed, WITHOUT_MAP);
    hunt->meets[item] = trial->outcome == TRIAL_ADMITTED &&
                        first_unmet(&hunt->conditions, trial, hunt->variant->model->params) ==
                            hunt->conditions.count;
    if (hunt->meets[item] && hunt->variant->grammar->generator.map)
        hunt->meets[item] =
            run_trial(worker, hunt->variant, NULL, seed, 0)->outcome == TRIAL_ADMITTED;
}

static void print_find(Worker *worker, const Variant *variant, uint64_t seed, bool as_json) {
    const Trial *trial = as_json ? run_trial(worker, variant, NULL, seed, 0) : NULL;
    Arena arena = {0};
    const char *line = command_for(&arena, variant, NULL, seed);
    if (trial) {
        Json json = {.out.arena = &arena};
        json_open_flat(&json, NULL, '{');
        json_seed(&json, "seed", seed);
        json_text(&json, "command", line);
        write_trial_measures(&json, variant->grammar, trial);
        json_close(&json, '}');
        line = out_text(&json.out);
    }
    puts(line);
    arena_free(&arena);
}

static ggrt_exit hunt_seeds(Lab *lab, const LabRequest *request) {
    Json json = {.out.arena = lab->arena};
    json_open_flat(&json, NULL, '{');
    write_own_options(&json, "--where", request, "--where");
    json_text(&json, "--count", own_option(request, "--count"));
    json_text(&json, "variant", own_option(request, "--variant"));
    json_close(&json, '}');
    Settings settings =
        open_settings(lab, "find", parse_json(lab->study.values, out_text(&json.out)), NULL);
    SeedHunt hunt = {.corpus = &lab->study.corpus,
                     .variant = variant_setting(&settings),
                     .meets = ARENA_ARRAY(lab->arena, bool, LARGEST_BLOCK)};
    hunt.conditions = formulas_setting(&settings, "--where", hunt.variant);
    const uint64_t wanted = count_setting(&settings, "--count", USUAL_FINDS, UINT64_MAX);
    if (!hunt.conditions.count)
        refuse_setting(&settings, "--where", "a condition is needed, such as 'depth >= 12'");
    if (settings.code) return settings.code;

    uint64_t found = 0, tried = 0;
    while (tried < hunt.corpus->count && found < wanted && !ferror(stdout)) {
        const uint64_t size =
            fewer(fewer(FIRST_BLOCK + tried / 2, LARGEST_BLOCK), hunt.corpus->count - tried);
        hunt.first = tried;
        pool_run(&lab->pool, "seeds", size, test_seed, &hunt);
        for (uint64_t i = 0; i < size && found < wanted; i++, tried++) {
            if (!hunt.meets[i]) continue;
            print_find(lab->pool.workers, hunt.variant, corpus_seed(hunt.corpus, tried),
                       own_option(request, "--json"));
            found++;
        }
        fflush(stdout);
    }
    if (!found)
        return ggrt_complain(GGRT_EXIT_REJECTED, "none of %" PRIu64 " seeds meets the condition",
                             tried);
    if (!lab->pool.quiet) fprintf(stderr, "found %" PRIu64 " in %" PRIu64 " seeds\n", found, tried);
    return ggrt_finish_printing();
}

static ggrt_exit find_seeds(Arena *arena, char **words, bool *wants_help) {
    LabRequest request;
    ggrt_exit code = read_shortcut(arena, &LAB_FIND_COMMAND, words, 1, 1, &request, wants_help);
    if (code || *wants_help) return code;
    Lab lab;
    code = open_shortcut(&request, request.operands.items[0], USUAL_HAYSTACK, &lab);
    if (!code) code = hunt_seeds(&lab, &request);
    close_lab(&lab);
    return code;
}

static const ggrt_option FIND_OPTIONS[] = {
    {0, "--where", "CONDITION", "such as 'depth >= 12 && forks < 3'; may be repeated"},
    {'n', "--count", "N", "stop after N finds (default: 10)"},
    {0, "--json", NULL, "print each as a line of JSON, with its measures"},
    STUDY_OPTIONS,
    VARIANT_OPTION,
    JOBS_OPTION,
    {'q', "--quiet", NULL, "print only the finds, and errors"},
    HELP_OPTION};

const Command LAB_FIND_COMMAND = {
    .name = "find",
    .usage = "ggc lab find FILE.gg|STUDY.yaml --where CONDITION [OPTION]...",
    .summary = "Prints the first seeds that meet a condition: of a million, if none are given.",
    .options = FIND_OPTIONS,
    .option_count = sizeof FIND_OPTIONS / sizeof *FIND_OPTIONS,
    .run = find_seeds,
};
