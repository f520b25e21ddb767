/* What changed between two versions of a grammar, seed by seed and stage by stage. */
#include <inttypes.h>

#include "lab/search/pairing.h"
#include "lab/search/proposals.h"

/* Seeds held at once. */
enum { COMPARED_BLOCK = 2048 };

typedef struct ComparedStage {
    const char *name;
    uint32_t places[2]; /* in each grammar, or UINT32_MAX */
    uint64_t first, results, sites, steps[2];
    uint64_t example; /* a seed that `first` counts */
} ComparedStage;

typedef struct VersionComparison {
    const Variant *sides[2];
    uint64_t seeds;
    VEC(ComparedStage) stages;
} VersionComparison;

/* The variant's record, with what the comparison says over it: a grammar's name, or a record. */
static ggrt_value earlier_version(Lab *lab, ggrt_value variant, ggrt_value compare) {
    Json json = {.out.arena = lab->arena};
    json_open_flat(&json, NULL, '{');
    write_members(&json, variant);
    write_members(&json, compare);
    if (compare.kind == GGRT_STRING) json_value(&json, "grammar", compare);
    json_open(&json, "parameters", '{');
    write_members(&json, setting_at(variant, "parameters"));
    write_members(&json, setting_at(compare, "parameters"));
    json_close(&json, '}');
    json_close(&json, '}');
    return parse_json(lab->study.values, out_text(&json.out));
}

static ggrt_exit prepare_comparison(Lab *lab, ggrt_value value, void **result) {
    static const char *const keys[] = {"grammar", "parameters", "input", "variant", "seeds", NULL};
    *result = NULL;
    if (value.kind == GGRT_NONE) return GGRT_EXIT_DONE;
    Settings settings =
        open_settings(lab, "compare", value.kind == GGRT_STRING ? ggrt_none() : value, keys);
    if (!settings.code)
        settings.code =
            check_record(&lab->study, "compare.parameters", setting_at(value, "parameters"), NULL);
    VersionComparison *plan = *result = ARENA_NEW(lab->arena, VersionComparison);
    const uint64_t corpus = lab->study.corpus.count;
    plan->sides[1] = variant_setting(&settings);
    plan->seeds = fewer(count_setting(&settings, "seeds", corpus, UINT64_MAX), corpus);
    if (settings.code) return settings.code;
    const ggrt_value own =
        setting_at(setting_at(lab->study.file, "variants"), plan->sides[1]->name);
    return read_variant(&lab->study, "compare", earlier_version(lab, own, value), plan->sides);
}

static uint32_t place_of_stage(const ggrt_grammar *grammar, const char *name) {
    for (uint32_t i = 0; i < grammar->stage_count; i++)
        if (!strcmp(grammar->stages[i].name, name)) return i;
    return UINT32_MAX;
}

/* In the newer order; a stage that is gone stands where it stood. */
static void align_stages(Arena *arena, VersionComparison *plan) {
    const ggrt_grammar *old = plan->sides[0]->model->grammar, *new = plan->sides[1]->model->grammar;
    for (uint32_t i = 0, gone = 0; i <= new->stage_count; i++) {
        const char *name = i < new->stage_count ? new->stages[i].name : NULL;
        const uint32_t was = name ? place_of_stage(old, name) : old->stage_count;
        for (; was != UINT32_MAX && gone < was; gone++)
            if (place_of_stage(new, old->stages[gone].name) == UINT32_MAX)
                VEC_PUSH(
                    arena, plan->stages,
                    (ComparedStage){.name = old->stages[gone].name, .places = {gone, UINT32_MAX}});
        if (name) VEC_PUSH(arena, plan->stages, (ComparedStage){.name = name, .places = {was, i}});
    }
}

static void compare_stages(VersionComparison *plan, const Observation *const pair[2]) {
    bool parted = false;
    VEC_EACH (stage, plan->stages) {
        ggrt_stage_tally tallies[2] = {{0}, {0}};
        for (int side = 0; side < 2; side++) {
            if (stage->places[side] != UINT32_MAX)
                tallies[side] = pair[side]->stages[stage->places[side]];
            stage->steps[side] += tallies[side].steps;
        }
        const bool on_both = stage->places[0] != UINT32_MAX && stage->places[1] != UINT32_MAX;
        const bool stepped = tallies[0].steps || tallies[1].steps;
        const bool differs = on_both ? tallies[0].result != tallies[1].result : stepped;
        stage->results += differs;
        stage->sites += stepped && tallies[0].sites != tallies[1].sites;
        if (differs && !parted && !stage->first++) stage->example = pair[0]->seed;
        parted |= differs;
    }
}

static void write_compared_stages(Json *json, const VersionComparison *plan) {
    json_open(json, "stages", '{');
    VEC_EACH (stage, plan->stages) {
        json_open_flat(json, stage->name, '{');
        json_count(json, "order", (uint64_t)(stage - plan->stages.items));
        json_text(json, "in",
                  stage->places[0] == UINT32_MAX   ? "after"
                  : stage->places[1] == UINT32_MAX ? "before"
                                                   : "both");
        json_count(json, "first_to_differ", stage->first);
        json_count(json, "results_differ", stage->results);
        json_count(json, "sites_differ", stage->sites);
        json_number(json, "steps_before", (double)stage->steps[0] / (double)plan->seeds);
        json_number(json, "steps_after", (double)stage->steps[1] / (double)plan->seeds);
        if (stage->first) json_seed(json, "seed", stage->example);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static ggrt_exit run_comparison(Lab *lab, void *prepared) {
    static const char *const names[] = {"before", "after"};
    VersionComparison *plan = prepared;
    if (!plan) return GGRT_EXIT_DONE;
    align_stages(lab->arena, plan);
    Pairing pairing = begin_pairing(lab->arena, plan->sides[0], plan->sides[1]);
    Observations seen[2];
    for (int side = 0; side < 2; side++)
        seen[side] = room_for_observations(lab->arena, plan->sides[side],
                                           fewer(plan->seeds, COMPARED_BLOCK), true);
    for (uint64_t first = 0; first < plan->seeds; first += COMPARED_BLOCK) {
        for (int side = 0; side < 2; side++) {
            seen[side].count = fewer(plan->seeds - first, COMPARED_BLOCK);
            observe_seeds(lab, &seen[side], NULL, first, plan->seeds);
        }
        for (uint64_t i = 0; i < seen->count; i++) {
            const Observation *const pair[2] = {&seen[0].items[i], &seen[1].items[i]};
            add_pair(&pairing, pair[0], pair[1]);
            compare_stages(plan, pair);
        }
    }
    Json *json = &lab->summary;
    json_open(json, "compare", '{');
    for (int side = 0; side < 2; side++) {
        const Variant *variant = plan->sides[side];
        json_open(json, names[side], '{');
        write_provenance(json, variant, NULL);
        if (pairing.changed)
            json_text(json, "command", command_for(lab->arena, variant, NULL, pairing.example));
        if (pairing.example_is_admitted)
            json_count(json, "level", show_level(lab, variant, NULL, pairing.example));
        json_close(json, '}');
    }
    write_pairing(json, &pairing);
    write_compared_stages(json, plan);
    json_close(json, '}');
    VEC_PUSH(lab->arena, proposals_of(lab)->sources,
             (LevelSource){.name = "before", .variant = plan->sides[0]});

    tell_result(lab, "%" PRIu64 " of %" PRIu64 " seeds changed since %s; %" PRIu64 " newly fail",
                pairing.changed, pairing.seeds, plan->sides[0]->grammar->path,
                pairing.newly_rejected);
    VEC_EACH (stage, plan->stages)
        if (stage->first)
            tell_result(lab, "  %" PRIu64 " first differ in the stage %s", stage->first,
                        stage->name);
    return GGRT_EXIT_DONE;
}

const LabSection COMPARE_SECTION = {"compare", prepare_comparison, run_comparison};
