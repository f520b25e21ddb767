/* Cases that stand apart from the corpus, each with the outcome that it must have. */
#include <inttypes.h>

#include "lab/survey.h"

enum { MOST_FIXTURE_SEEDS = 10000 };

typedef struct Fixture {
    const Variant *variant;
    Corpus seeds;
    const char *expected, *words;
    struct FixtureResult {
        const char *outcome, *message;
        bool passed;
    } * results;
} Fixture;

typedef VEC(Fixture) Fixtures;

static bool is_outcome_or_class(const char *text) {
    const size_t length = strcspn(text, ":");
    for (TrialOutcome i = 0; i < TRIAL_REFUSED; i++)
        if (strlen(TRIAL_OUTCOME_NAMES[i]) == length &&
            !strncmp(text, TRIAL_OUTCOME_NAMES[i], length))
            return true;
    return !strcmp(text, "rejected");
}

static ggrt_exit read_fixture(Study *study, const char *where, ggrt_value record,
                              Fixture *fixture) {
    static const char *const keys[] = {"grammar", "parameters", "input", "seeds",
                                       "expect",  "message",    NULL};
    const ggrt_value seeds = setting_at(record, "seeds");
    ggrt_exit code = check_record(study, where, record, keys);
    if (code) return code;
    fixture->expected = ggrt_field_text(&record, "expect");
    fixture->words = ggrt_field_text(&record, "message");
    if (!fixture->expected || !is_outcome_or_class(fixture->expected))
        return refuse_study(study, where,
                            "`expect` takes admitted, rejected, gate, map, fault, limit, or a "
                            "class such as gate:playable");
    if (!fixture->words && setting_at(record, "message").kind != GGRT_NONE)
        return refuse_study(study, where, "`message` takes a string");
    code =
        read_seeds(study, where, seeds.kind == GGRT_NONE ? ggrt_number(1) : seeds, &fixture->seeds);
    if (fixture->seeds.count > MOST_FIXTURE_SEEDS)
        return refuse_study(study, where, "a fixture has at most %d seeds", MOST_FIXTURE_SEEDS);
    return code ? code : read_variant(study, where, record, &fixture->variant);
}

static ggrt_exit prepare_fixtures(Lab *lab, ggrt_value value, void **plan) {
    Fixtures *fixtures = *plan = ARENA_NEW(lab->arena, Fixtures);
    ggrt_exit code = check_record(&lab->study, "fixtures", value, NULL);
    for (size_t i = 0; !code && i < ggrt_value_length(&value); i++) {
        VEC_PUSH(lab->arena, *fixtures, (Fixture){0});
        code = read_fixture(&lab->study,
                            arena_format(lab->arena, "fixtures.%s", ggrt_value_key(&value, i)),
                            *ggrt_value_item(&value, i), &fixtures->items[i]);
    }
    return code;
}

static void try_fixture(void *user, Worker *worker, uint64_t item) {
    Fixture *fixture = user;
    const Trial *trial =
        run_trial(worker, fixture->variant, NULL, corpus_seed(&fixture->seeds, item), 0);
    const bool admitted = trial->outcome == TRIAL_ADMITTED;
    const bool fits = !strcmp(fixture->expected, TRIAL_OUTCOME_NAMES[trial->outcome]) ||
                      !strcmp(fixture->expected, trial->failure) ||
                      (!admitted && !strcmp(fixture->expected, "rejected"));
    fixture->results[item] =
        (struct FixtureResult){admitted ? "admitted" : copy_of_text(&worker->kept, trial->failure),
                               copy_of_text(&worker->kept, trial->message),
                               fits && (!fixture->words || strstr(trial->message, fixture->words))};
}

/* It shows the first seed that goes wrong, or else the first. */
static void write_fixture(Lab *lab, const Fixture *fixture) {
    Json *json = &lab->summary;
    uint64_t shown = 0, passed = 0;
    for (uint64_t i = fixture->seeds.count; i--;) {
        passed += fixture->results[i].passed;
        if (!fixture->results[i].passed) shown = i;
    }
    const struct FixtureResult *result = &fixture->results[shown];
    const uint64_t seed = corpus_seed(&fixture->seeds, shown);
    json_open(json, NULL, '{');
    json_text(json, "name", fixture->variant->name);
    json_text(json, "expect", fixture->expected);
    json_bool(json, "passed", result->passed);
    json_count(json, "seeds", fixture->seeds.count);
    json_count(json, "as_expected", passed);
    json_seed(json, "seed", seed);
    json_text(json, "outcome", result->outcome);
    json_text(json, "message", result->message);
    json_text(json, "command", command_for(lab->arena, fixture->variant, NULL, seed));
    json_close(json, '}');
    if (!result->passed)
        VEC_PUSH(lab->arena, lab->misses,
                 arena_format(lab->arena,
                              "the fixture %s expects %s%s%s, but seed %" PRIu64 " gives %s%s%s",
                              fixture->variant->name, fixture->expected,
                              fixture->words ? " with the words: " : "",
                              fixture->words ? fixture->words : "", seed, result->outcome,
                              *result->message ? ": " : "", result->message));
}

static ggrt_exit run_fixtures(Lab *lab, void *plan) {
    json_open(&lab->summary, "fixtures", '[');
    VEC_EACH (fixture, *(Fixtures *)plan) {
        fixture->results = ARENA_ARRAY(lab->arena, struct FixtureResult, fixture->seeds.count);
        pool_run(&lab->pool, "seeds of a fixture", fixture->seeds.count, try_fixture, fixture);
        write_fixture(lab, fixture);
    }
    json_close(&lab->summary, ']');
    return GGRT_EXIT_DONE;
}

const LabSection FIXTURES_SECTION = {"fixtures", prepare_fixtures, run_fixtures};
