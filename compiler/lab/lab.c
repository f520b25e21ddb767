/* A study from its rows to its report. */
#include <unistd.h>

#include "lab/survey.h"

#define SUBCOMMAND(command)
#define SECTION(section) extern const LabSection section;
#include "lab/extensions.def"
#undef SECTION
/* The thresholds come last, since they can bound what any other writes. */
static const LabSection *const SECTIONS[] = {
    &FIXTURES_SECTION,
#define SECTION(section) &(section),
#include "lab/extensions.def"
    &THRESHOLDS_SECTION,
};
enum { SECTION_COUNT = sizeof SECTIONS / sizeof(LabSection *) };

bool is_section(const char *key) {
    for (size_t i = 0; i < SECTION_COUNT; i++)
        if (!strcmp(SECTIONS[i]->key, key)) return true;
    return false;
}

void begin_summary(Lab *lab) {
    lab->summary = lab->timings = (Json){.out.arena = lab->arena};
    json_open(&lab->summary, NULL, '{');
    json_open(&lab->timings, NULL, '{');
    lab->timings.depth++;
}

ggrt_exit open_lab(Arena *arena, const StudyRequest *request, size_t jobs, bool quiet, Lab *lab) {
    const char *keys[SECTION_COUNT + 1] = {0};
    for (size_t i = 0; i < SECTION_COUNT; i++) keys[i] = SECTIONS[i]->key;
    *lab = (Lab){.arena = arena, .shard = 1, .shards = 1};
    begin_summary(lab);
    const ggrt_exit code = open_study(arena, request, keys, &lab->study);
    if (!code) open_pool(&lab->pool, &lab->study, jobs, quiet);
    return code;
}

void close_lab(Lab *lab) {
    close_pool(&lab->pool);
    close_study(&lab->study);
    if (lab->lock) close(lab->lock);
}

static ggrt_exit publish_results(const Survey *survey) {
    Lab *lab = survey->lab;
    Json *json = &lab->summary;
    if (lab->shards == 1) json_bool(json, "passed", !lab->misses.count);
    write_heat_maps(survey);
    json_close(&lab->timings, '}');
    json_raw(json, "timings", out_text(&lab->timings.out));
    json_close(json, '}');
    out_byte(&json->out, '\n');
    if (!write_lab_report(lab) || !write_result(lab, "summary.json", &json->out))
        return GGRT_EXIT_FAULT;
    if (!lab->pool.quiet) print_findings(survey);
    const ggrt_exit code = ggrt_finish_printing();
    VEC_EACH (miss, lab->misses) ggrt_complain(GGRT_EXIT_REJECTED, "%s", *miss);
    return code || !lab->misses.count ? code : GGRT_EXIT_REJECTED;
}

ggrt_exit conduct_study(Lab *lab) {
    void *plans[SECTION_COUNT] = {0};
    Survey *survey = ARENA_NEW(lab->arena, Survey);
    ggrt_exit code = GGRT_EXIT_DONE;
    for (size_t i = 0; i < SECTION_COUNT && !code; i++)
        code = SECTIONS[i]->prepare(lab, setting_at(lab->study.file, SECTIONS[i]->key), &plans[i]);
    if (!code) code = claim_folder(lab);
    if (!code) code = complete_rows(lab);
    if (!code) code = survey_rows(lab, survey);
    if (!code) write_summary(survey);
    for (size_t i = 0; i < SECTION_COUNT && !code && lab->shards == 1; i++)
        code = SECTIONS[i]->run(lab, plans[i]);
    return code ? code : publish_results(survey);
}
