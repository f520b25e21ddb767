#include "lab/search/pairing.h"

#include <math.h>

#include "ggrt_map.h"
#include "io/graph_digest.h"

Observations room_for_observations(Arena *arena, const Variant *variant, uint64_t room,
                                   bool with_stages) {
    const Observations all = {variant, ARENA_ARRAY(arena, Observation, room), room};
    for (uint64_t i = 0; i < room; i++) {
        all.items[i].numbers = ARENA_ARRAY(arena, double, variant->grammar->columns.count);
        if (with_stages)
            all.items[i].stages =
                ARENA_ARRAY(arena, ggrt_stage_tally, variant->model->grammar->stage_count + 1);
    }
    return all;
}

static HashPair mix_map(HashPair level, const ggrt_map *map) {
    const size_t size = (size_t)map->width * (size_t)map->height * sizeof *map->tiles;
    uint64_t plan = ggrt_mix(ggrt_hash_bytes((const char *)map->tiles, size), (uint64_t)map->width);
    uint64_t looks = 0;
    for (uint32_t i = 0; i < map->kind_count; i++)
        looks = mix_text(ggrt_mix(looks, map->kinds[i].color), map->kinds[i].glyph);
    for (const ggrt_map_object *it = map->objects; it != map->objects + map->object_count; it++) {
        plan = mix_text(ggrt_mix(ggrt_mix(plan, (uint64_t)it->x), (uint64_t)it->y), it->name);
        looks = mix_text(ggrt_mix(looks, it->color), it->glyph);
    }
    level.of[WITH_COSMETIC] = ggrt_mix(ggrt_mix(level.of[WITH_COSMETIC], plan), looks);
    level.of[WITHOUT_COSMETIC] = ggrt_mix(level.of[WITHOUT_COSMETIC], plan);
    return level;
}

void observe_trial(Worker *worker, const Variant *variant, const ggrt_value *params, uint64_t seed,
                   Observation *seen) {
    seen->seed = seed;
    const Trial *trial =
        run_trial(worker, variant, params, seed, WITH_HASHES | (seen->stages ? WITH_EVIDENCE : 0));
    seen->outcome = trial->outcome;
    seen->steps = trial->steps;
    /* Other classes hold a line number, which an edit may move. */
    seen->failure = trial->outcome == TRIAL_GATE ? mix_text(0, trial->failure) : 0;
    seen->level = worker->map ? mix_map(trial->hashes.exact, worker->map) : trial->hashes.exact;
    const ggrt_value vars = trial->outcome ? ggrt_none() : worker->run->final_vars;
    seen->texts = mix_text(0, json_of_value(&worker->scratch, vars));
    for (size_t i = 0; i < variant->grammar->columns.count; i++) {
        seen->numbers[i] = trial->numbers[i];
        if (trial->texts[i]) seen->texts = mix_text(seen->texts, trial->texts[i]);
    }
    const ggrt_evidence *evidence = worker->run->evidence;
    for (uint32_t i = 0; seen->stages && i < variant->model->grammar->stage_count; i++)
        seen->stages[i] = evidence && evidence->ledger.stages && trial->outcome != TRIAL_REFUSED
                              ? evidence->ledger.stages[i]
                              : (ggrt_stage_tally){0};
}

typedef struct ObservingJob {
    const Corpus *corpus;
    const Observations *into;
    const ggrt_value *params;
    uint64_t first, total;
} ObservingJob;

static void observe_seed(void *user, Worker *worker, uint64_t item) {
    const ObservingJob *job = user;
    observe_trial(worker, job->into->variant, job->params,
                  spread_seed(job->corpus, job->first + item, job->total), &job->into->items[item]);
}

void observe_seeds(Lab *lab, Observations *into, const ggrt_value *params, uint64_t first,
                   uint64_t total) {
    ObservingJob job = {&lab->study.corpus, into, params, first, total};
    pool_run(&lab->pool, "paired seeds", into->count, observe_seed, &job);
}

Pairing begin_pairing(Arena *arena, const Variant *before, const Variant *after) {
    Pairing pairing = {0};
    for (size_t i = 0; i < after->grammar->columns.count; i++) {
        const char *name = after->grammar->columns.items[i].name;
        const size_t earlier = find_column(before->grammar, name);
        if (earlier != SIZE_MAX)
            VEC_PUSH(arena, pairing.measures,
                     (PairedMeasure){.name = name, .columns = {earlier, i}});
    }
    return pairing;
}

/* Whether any differs. */
static bool add_paired_measures(Pairing *pairing, const Observation *before,
                                const Observation *after) {
    bool differs = before->texts != after->texts;
    VEC_EACH (measure, pairing->measures) {
        const double a = before->numbers[measure->columns[0]];
        const double b = after->numbers[measure->columns[1]];
        differs |= a != b && !(isnan(a) && isnan(b));
        if (isnan(a) || isnan(b)) continue;
        add_to_average(&measure->sides[0], a);
        add_to_average(&measure->sides[1], b);
        add_to_average(&measure->change, b - a);
        add_to_average(&measure->distance, magnitude(b - a));
    }
    return differs;
}

void add_pair(Pairing *pairing, const Observation *before, const Observation *after) {
    const bool was = before->outcome == TRIAL_ADMITTED, is = after->outcome == TRIAL_ADMITTED;
    bool changed = before->outcome != after->outcome || before->failure != after->failure;
    pairing->seeds++;
    pairing->newly_rejected += was && !is;
    pairing->newly_admitted += is && !was;
    if (was && is) {
        changed = before->level.of[WITH_COSMETIC] != after->level.of[WITH_COSMETIC];
        pairing->both_admitted++;
        pairing->only_cosmetic +=
            changed && before->level.of[WITHOUT_COSMETIC] == after->level.of[WITHOUT_COSMETIC];
        pairing->remeasured += add_paired_measures(pairing, before, after) && !changed;
    }
    if (changed && (!pairing->changed++ || (was && is && !pairing->example_is_admitted))) {
        pairing->example = after->seed;
        pairing->example_is_admitted = was && is;
    }
}

void write_pairing(Json *json, const Pairing *pairing) {
    json_count(json, "seeds", pairing->seeds);
    json_count(json, "changed", pairing->changed);
    json_number(json, "changed_share", (double)pairing->changed / (double)pairing->seeds);
    json_count(json, "only_cosmetic", pairing->only_cosmetic);
    json_count(json, "newly_rejected", pairing->newly_rejected);
    json_count(json, "newly_admitted", pairing->newly_admitted);
    json_open(json, "measures", '{');
    VEC_EACH (measure, pairing->measures) {
        const Average *change = &measure->change;
        if (change->count == 0) continue;
        json_open_flat(json, measure->name, '{');
        json_number(json, "before", round_figure(measure->sides[0].mean, 9));
        json_number(json, "after", round_figure(measure->sides[1].mean, 9));
        /* Changes that cancel leave a trace of rounding. */
        const bool cancels = magnitude(change->mean) < 1e-12 * measure->distance.mean;
        json_number(json, "change", cancels ? 0 : round_figure(change->mean, 9));
        const double variance = variance_of_average(change) / change->count;
        json_number(json, "error",
                    isfinite(variance) ? round_figure(ggrt_exact_sqrt(variance), 3) : NAN);
        json_number(json, "distance", round_figure(measure->distance.mean, 6));
        json_close(json, '}');
    }
    json_close(json, '}');
}
