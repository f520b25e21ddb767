/* report.html, and the few lines that the terminal gets. */
#include <inttypes.h>
#include <math.h>

#include "lab/survey.h"

/* Before and after its data. */
extern const char *const LAB_PAGE[];

size_t show_level(Lab *lab, const Variant *variant, const ggrt_value *params, uint64_t seed) {
    const char *key = arena_format(lab->arena, "%p %p %" PRIu64, (const void *)variant,
                                   (const void *)params, seed);
    size_t *number = table_number(lab->arena, &lab->level_numbers, key);
    if (!*number) {
        VEC_PUSH(lab->arena, lab->levels, (ShownLevel){variant, params, seed});
        *number = lab->levels.count;
    }
    return *number - 1;
}

void write_trial_measures(Json *json, const LabGrammar *grammar, const Trial *trial) {
    json_open(json, "measures", '{');
    for (size_t i = 0; i < grammar->columns.count; i++) {
        if (trial->texts[i])
            json_text(json, grammar->columns.items[i].name, trial->texts[i]);
        else if (!isnan(trial->numbers[i]))
            json_number(json, grammar->columns.items[i].name, trial->numbers[i]);
    }
    json_close(json, '}');
}

static void write_shown_level(void *user, Worker *worker, uint64_t item) {
    const ShownLevel *level = &((const Lab *)user)->levels.items[item];
    const Trial *trial = run_trial(worker, level->variant, level->params, level->seed, 0);
    Json json = {.out.arena = &worker->scratch};
    json_open_flat(&json, NULL, '{');
    json_seed(&json, "seed", level->seed);
    json_text(&json, "variant", level->params ? NULL : level->variant->name);
    json_text(&json, "command",
              command_for(&worker->scratch, level->variant, level->params, level->seed));
    json_text(&json, "message", trial->message);
    write_trial_measures(&json, level->variant->grammar, trial);
    json_open(&json, "drawings", '[');
    if (trial->outcome == TRIAL_ADMITTED) write_level(&json, worker);
    json_close(&json, ']');
    json_close(&json, '}');
    out_add(&worker->out, item ? ",\n" : "\n");
    add_to_script(&worker->out, out_text(&json.out));
}

bool write_lab_report(Lab *lab) {
    Out start = {.arena = lab->arena};
    OUT(&start, LAB_PAGE[0], "{\"summary\":");
    add_to_script(&start, out_text(&lab->summary.out));
    out_add(&start, ",\"levels\":[");
    FILE *file = begin_result(lab, "report.html");
    if (!file) return false;
    ggrt_output output = {.name = path_in_folder(lab, "report.html"), .descriptor = fileno(file)};
    if (!ggrt_output_write(&output, start.bytes, start.length) ||
        !pool_write(&lab->pool, "levels to draw", lab->levels.count, write_shown_level, lab,
                    &output)) {
        fclose(file);
        return false;
    }
    fprintf(file, "]}%s", LAB_PAGE[1]);
    return finish_result(lab, "report.html", file);
}

void print_findings(const Survey *survey) {
    const Lab *lab = survey->lab;
    const Tally *all = survey->groups;
    const uint64_t admitted = all->outcomes[TRIAL_ADMITTED];
    printf("%" PRIu64 " seeds: %" PRIu64 " admitted (%" PRIu64 " raw, %" PRIu64
           " repaired), %" PRIu64 " rejected\n",
           all->seeds, admitted, all->raw, admitted - all->raw, all->seeds - admitted);
    printf("%" PRIu64 " distinct levels, %" PRIu64 " without cosmetic fields\n",
           all->novel[WITH_COSMETIC], all->novel[WITHOUT_COSMETIC]);
    VEC_EACH (each, survey->classes)
        printf("%" PRIu64 " failed with %s, such as: %s\n", (*each)->count, (*each)->name,
               command_for(lab->arena, lab->study.variants.items[(*each)->variant], NULL,
                           (*each)->seed));
    for (size_t i = 0; i < survey->idle_rules.count && i < LEADERS; i++)
        printf("%s%s", i ? ", " : "never fired: ", survey->idle_rules.items[i]);
    if (survey->idle_rules.count) puts(survey->idle_rules.count > LEADERS ? ", ..." : "");
    printf("report: %s\n", path_in_folder(lab, "report.html"));
}
