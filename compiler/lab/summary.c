/* The survey, as summary.json has it. */
#include "lab/survey.h"
#include "syntax/built_in.h"

static const char *const LIKENESS_KEYS[LIKENESSES] = {"with_cosmetic", "without_cosmetic"};

typedef void GroupWriter(const Survey *survey, Json *json, size_t group);

static void write_rate(Json *json, const char *key, uint64_t part, uint64_t whole) {
    if (whole)
        json_number(json, key, (double)part / (double)whole);
    else
        json_text(json, key, NULL);
}

static void write_named_series(Json *json, const char *key, const Series *series) {
    json_open_flat(json, key, '{');
    write_series(json, series);
    json_close(json, '}');
}

static void write_measure(const Survey *survey, Json *json, size_t group, size_t column) {
    const Series *series = series_of(survey, group, FIRST_MEASURE_SERIES + column);
    const Categories *categories = &survey->categories[column];
    json_open_flat(json, survey->lab->study.columns.items[column], '{');
    write_series(json, series);
    if (categories->list.count || survey->is_blank) {
        uint64_t others = categories->totals[group];
        json_open(json, "values", '{');
        VEC_EACH (each, categories->list) {
            json_count(json, (*each)->text, (*each)->counts[group]);
            others -= (*each)->counts[group];
        }
        json_close(json, '}');
        json_count(json, "other_values", others);
    }
    json_close(json, '}');
}

static void write_group(const Survey *survey, Json *json, size_t group) {
    const Tally *tally = &survey->groups[group];
    const uint64_t admitted = tally->outcomes[TRIAL_ADMITTED];
    json_count(json, "seeds", tally->seeds);
    json_count(json, "admitted", admitted);
    json_count(json, "rejected", tally->seeds - admitted);
    json_open_flat(json, "outcomes", '{');
    json_count(json, "raw", tally->raw);
    json_count(json, "repaired", admitted - tally->raw);
    for (TrialOutcome i = TRIAL_GATE; i < TRIAL_REFUSED; i++)
        json_count(json, TRIAL_OUTCOME_NAMES[i], tally->outcomes[i]);
    json_close(json, '}');
    json_open_flat(json, "validity", '{');
    write_rate(json, "raw", tally->raw, tally->seeds);
    write_rate(json, "repaired", admitted - tally->raw, tally->seeds);
    write_rate(json, "admitted", admitted, tally->seeds);
    json_close(json, '}');
    write_named_series(json, "attempts", series_of(survey, group, SERIES_ATTEMPTS));
    write_named_series(json, "repairs", series_of(survey, group, SERIES_REPAIRS));
    json_count(json, "fallbacks", tally->fallbacks);
    write_named_series(json, "memory", series_of(survey, group, SERIES_MEMORY));
    json_open(json, "duplicates", '{');
    for (Likeness k = 0; k < LIKENESSES; k++) {
        json_open_flat(json, LIKENESS_KEYS[k], '{');
        json_count(json, "distinct", tally->novel[k]);
        json_count(json, "duplicates", admitted - tally->novel[k]);
        write_rate(json, "rate", admitted - tally->novel[k], admitted);
        if (!group) json_count(json, "canonised", survey->canonised[k]);
        json_close(json, '}');
    }
    json_close(json, '}');
    json_open(json, "measures", '{');
    for (size_t i = 0; i < survey->lab->study.columns.count; i++)
        write_measure(survey, json, group, i);
    json_close(json, '}');
}

static void write_group_times(const Survey *survey, Json *json, size_t group) {
    write_named_series(json, "microseconds", series_of(survey, group, SERIES_TIME));
}

static void write_partitions(const Survey *survey, Json *json, size_t variant, GroupWriter *write) {
    const Study *study = &survey->lab->study;
    if (!study->corpus.has_partitions) return;
    json_open(json, "partitions", '{');
    for (size_t i = 0; i < study->corpus.partitions.count; i++) {
        json_open(json, study->corpus.partitions.items[i], '{');
        write(survey, json, group_of(study, variant, i));
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_groups(const Survey *survey, Json *json, GroupWriter *write) {
    const Study *study = &survey->lab->study;
    write(survey, json, 0);
    write_partitions(survey, json, EVERY, write);
    if (setting_at(study->file, "variants").kind == GGRT_NONE) return;
    json_open(json, "variants", '{');
    for (size_t i = 0; i < study->variants.count; i++) {
        json_open(json, study->variants.items[i]->name, '{');
        write(survey, json, group_of(study, i, EVERY));
        write_partitions(survey, json, i, write);
        json_close(json, '}');
    }
    json_close(json, '}');
}

void write_parameters(Json *json, const Variant *variant, const ggrt_value *params) {
    const ggrt_grammar *grammar = variant->model->grammar;
    json_open_flat(json, "parameters", '{');
    for (uint32_t i = 0; i < grammar->param_count; i++)
        json_value(json, grammar->params[i].name, params[i]);
    json_close(json, '}');
}

static void write_what_was_run(const Lab *lab, Json *json) {
    const Study *study = &lab->study;
    json_text(json, "ggc", GGC_VERSION);
    json_text(json, "study", study->request.path);
    if (lab->shards > 1) {
        json_count(json, "shard", lab->shard);
        json_count(json, "shards", lab->shards);
    }
    json_open_flat(json, "corpus", '{');
    json_text(json, "id", study->corpus.id);
    json_text(json, "digest", study->corpus.digest);
    json_count(json, "seeds", study->corpus.count);
    json_close(json, '}');
    json_strings(json, "cosmetic", study->cosmetic);
    json_open(json, "grammars", '[');
    VEC_EACH (each, study->variants) {
        json_open_flat(json, NULL, '{');
        json_text(json, "variant", (*each)->name);
        json_text(json, "path", (*each)->grammar->path);
        json_text(json, "digest", (*each)->model->grammar->digest);
        write_parameters(json, *each, (*each)->model->params);
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Of all the variants that have the grammar. */
static RuleTally tally_of_rule(const Survey *survey, const LabGrammar *grammar, size_t rule,
                               uint64_t *seeds) {
    const Study *study = &survey->lab->study;
    RuleTally sum = {0};
    *seeds = 0;
    for (size_t i = 0; i < study->variants.count; i++) {
        if (study->variants.items[i]->grammar != grammar) continue;
        const RuleTally *own = &survey->variants[i].rules[rule];
        sum = (RuleTally){sum.firings + own->firings, sum.seeds + own->seeds,
                          sum.most > own->most ? sum.most : own->most};
        *seeds += survey->groups[group_of(study, i, EVERY)].seeds;
    }
    return sum;
}

static bool has_same_stem(const char *a, const char *b) {
    const size_t length = strcspn(a, "#");
    return strcspn(b, "#") == length && !strncmp(a, b, length);
}

/* A call of the library yields rules for cases that most grammars lack. One of those is no finding
 * if another form of it fired, or any rule of a stage that is the library's own. */
static bool is_spare_case(const Survey *survey, const LabGrammar *grammar, size_t index) {
    const LabRule *rules = grammar->rules.items, *rule = &rules[index];
    if (!is_built_in(rule->place)) return false;
    size_t i = index;
    while (i && rules[i - 1].stage == rule->stage) i--;
    for (; i < grammar->rules.count && rules[i].stage == rule->stage; i++) {
        uint64_t seeds;
        if ((rule->is_in_librarys_stage || has_same_stem(rules[i].name, rule->name)) &&
            tally_of_rule(survey, grammar, i, &seeds).firings)
            return true;
    }
    return false;
}

static void write_rules(Survey *survey, Json *json) {
    Lab *lab = survey->lab;
    /* A primitive has several forms of a rule, of which most grammars need few. They come last, so
     * that a short list shows the designer's own. */
    Words idle_forms = {0};
    json_open(json, "rules", '[');
    VEC_EACH (grammar, lab->study.grammars) {
        for (size_t i = 0; i < (*grammar)->rules.count; i++) {
            const LabRule *rule = &(*grammar)->rules.items[i];
            uint64_t seeds;
            const RuleTally tally = tally_of_rule(survey, *grammar, i, &seeds);
            if (!seeds) break;
            json_open_flat(json, NULL, '{');
            json_text(json, "grammar", (*grammar)->path);
            json_text(json, "stage", rule->stage);
            json_text(json, "rule", rule->name);
            json_text(json, "place", rule->place);
            json_count(json, "firings", tally.firings);
            write_rate(json, "mean", tally.firings, seeds);
            json_count(json, "max", tally.most);
            json_count(json, "seeds", tally.seeds);
            write_rate(json, "share", tally.seeds, seeds);
            json_close(json, '}');
            Words *idle = strchr(rule->name, '#') ? &idle_forms : &survey->idle_rules;
            if (!tally.firings && !is_spare_case(survey, *grammar, i))
                VEC_PUSH(lab->arena, *idle,
                         arena_format(lab->arena, "%s/%s", rule->stage,
                                      *rule->name ? rule->name : rule->place));
        }
    }
    json_close(json, ']');
    VEC_EACH (name, idle_forms) VEC_PUSH(lab->arena, survey->idle_rules, *name);
    json_strings(json, "never_fired", survey->idle_rules);
}

static void write_leaders(Lab *lab, Json *json, const char *key, const Leaders *leaders,
                          const char *unit) {
    json_open(json, key, '[');
    for (size_t i = 0; i < leaders->count; i++) {
        const RowPlace place = place_of_row(&lab->study, leaders->places[i].row);
        const Variant *variant = lab->study.variants.items[place.variant];
        json_open_flat(json, NULL, '{');
        json_seed(json, "seed", place.seed);
        json_text(json, "variant", variant->name);
        json_number(json, unit,
                    (double)leaders->places[i].score / (json == &lab->timings ? 1000 : 1));
        json_text(json, "command", command_for(lab->arena, variant, NULL, place.seed));
        /* Which seeds are slowest varies, and must not change the rest of the page. */
        if (json != &lab->timings)
            json_count(json, "level", show_level(lab, variant, NULL, place.seed));
        json_close(json, '}');
    }
    json_close(json, ']');
}

void write_summary(Survey *survey) {
    Lab *lab = survey->lab;
    Json *json = &lab->summary;
    write_groups(survey, json, write_group);
    write_what_was_run(lab, json);
    write_failure_classes(survey);
    write_rules(survey, json);
    json_open(json, "extremes", '{');
    write_leaders(lab, json, "most_steps", &survey->longest, "steps");
    write_leaders(lab, json, "most_memory", &survey->largest, "bytes");
    write_leaders(lab, json, "most_repaired", &survey->most_mended, "retries_and_repairs");
    write_leaders(lab, json, "commonest", &survey->commonest[WITHOUT_COSMETIC], "seeds");
    json_close(json, '}');
    write_groups(survey, &lab->timings, write_group_times);
    write_leaders(lab, &lab->timings, "slowest", &survey->slowest, "microseconds");
}
