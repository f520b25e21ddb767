/* What each parameter does to each measure, on paired seeds. */
#include <math.h>

#include "lab/search/pairing.h"
#include "meaning/meaning.h"
#include "syntax/tree.h"

enum {
    USUAL_PAIRS = 256,
    FEWEST_PAIRS = 32,
    MOST_PAIRS = 1000000,
    USUAL_PROBES = 5,
    /* To call a parameter dead: an eighth of the corpus, within these. */
    FEWEST_TO_CONFIRM = 1024,
    MOST_TO_CONFIRM = 16384,
    /* A value that makes a run this many times as long has shown its effect. */
    LONGER_RUN = 64,
    /* A parameter that seems dead is tried at 4, 16, ... times its value, this often. */
    FAR_PROBES = 10
};

/* See Note [Chaos]. */
#define AS_A_NEW_SEED 0.75
#define AS_A_NEW_SEED_FOR_A_NUDGE 0.3
#define AS_A_LARGE_STEP 0.75

typedef struct SensitivityPlan {
    const Variant *variant;
    uint64_t seeds;
    ValueList *values; /* by parameter: those that the study gives */
} SensitivityPlan;

typedef struct Probe {
    ggrt_value value;
    Pairing pairing;
    double distance;
} Probe;

typedef struct Prober {
    Lab *lab;
    const SensitivityPlan *plan;
    Observations usual, moved, spare;
    Pairing reseeded; /* each seed against the next */
    size_t param;
    VEC(Probe) probes;
    bool any_effect, any_refused;
} Prober;

static ggrt_exit prepare_sensitivity(Lab *lab, ggrt_value value, void **result) {
    static const char *const keys[] = {"variant", "seeds", "values", NULL};
    *result = NULL;
    if (value.kind == GGRT_FALSE) return GGRT_EXIT_DONE;
    Settings settings =
        open_settings(lab, "sensitivity", value.kind == GGRT_TRUE ? ggrt_none() : value, keys);
    SensitivityPlan *plan = *result = ARENA_NEW(lab->arena, SensitivityPlan);
    plan->variant = variant_setting(&settings);
    const size_t count = ggrt_param_count(plan->variant->model);
    const uint64_t corpus = lab->study.corpus.count, share = corpus / (USUAL_PROBES * count + 1);
    const uint64_t usual = share < FEWEST_PAIRS ? FEWEST_PAIRS : fewer(share, USUAL_PAIRS);
    plan->seeds = fewer(count_setting(&settings, "seeds", usual, MOST_PAIRS), corpus);
    plan->values = ARENA_ARRAY(lab->arena, ValueList, count + 1);
    const ggrt_value values = setting_at(settings.record, "values");
    if (!settings.code)
        settings.code = check_record(&lab->study, "sensitivity.values", values, NULL);
    for (size_t i = 0; !settings.code && i < ggrt_value_length(&values); i++) {
        const size_t at =
            param_setting(&settings, "values", plan->variant, ggrt_value_key(&values, i));
        if (settings.code) break;
        plan->values[at] = list_of_setting(lab->arena, *ggrt_value_item(&values, i));
        ggrt_value *params = copy_params(lab->arena, plan->variant, NULL);
        VEC_EACH (each, plan->values[at]) {
            params[at] = *each;
            const Trial *trial = run_trial(lab->pool.workers, plan->variant, params, 0, 0);
            if (trial->outcome == TRIAL_REFUSED)
                refuse_setting(&settings, "values", "%s", trial->message);
        }
    }
    return settings.code;
}

/* The mean over the measures of how far a level moves, in units of how far a new seed moves it. */
static double distance_moved(const Prober *prober, const Pairing *pairing) {
    Average total = {0};
    for (size_t i = 0; i < pairing->measures.count; i++) {
        const PairedMeasure *usual = &prober->reseeded.measures.items[i];
        if (usual->distance.mean > 0)
            add_to_average(&total, pairing->measures.items[i].distance.mean / usual->distance.mean);
    }
    return total.count > 0 ? total.mean : NAN;
}

static ggrt_value *params_with_probe(const Prober *prober, ggrt_value value) {
    ggrt_value *params = copy_params(prober->lab->arena, prober->plan->variant, NULL);
    params[prober->param] = value;
    return params;
}

static void try_probe(Prober *prober, ggrt_value value) {
    const Variant *variant = prober->plan->variant;
    if (ggrt_equal(value, variant->model->params[prober->param])) return;
    VEC_EACH (probe, prober->probes)
        if (ggrt_equal(probe->value, value)) return;
    observe_seeds(prober->lab, &prober->moved, params_with_probe(prober, value), 0,
                  prober->plan->seeds);
    Probe probe = {value, begin_pairing(prober->lab->arena, variant, variant), 0};
    bool refused = prober->moved.items->outcome == TRIAL_REFUSED;
    uint64_t faults = 0;
    for (uint64_t i = 0; i < prober->moved.count; i++) {
        add_pair(&probe.pairing, &prober->usual.items[i], &prober->moved.items[i]);
        faults += prober->moved.items[i].outcome == TRIAL_FAULT;
    }
    /* That is how a count answers a fraction. */
    refused |= faults == prober->moved.count && probe.pairing.changed &&
               value.kind == GGRT_NUMBER && !is_integral(value.as.number);
    prober->any_refused |= refused;
    if (refused) return;
    probe.distance = distance_moved(prober, &probe.pairing);
    prober->any_effect |= probe.pairing.changed || probe.pairing.remeasured;
    VEC_PUSH(prober->lab->arena, prober->probes, probe);
}

static void try_number(Prober *prober, double number) {
    const ggrt_context *model = prober->plan->variant->model;
    number = greater(number, ggrt_param_low(model, prober->param));
    try_probe(prober, ggrt_number(lesser(number, ggrt_param_high(model, prober->param))));
}

static void try_numbers_near(Prober *prober, double now) {
    const ggrt_context *model = prober->plan->variant->model;
    const double low = ggrt_param_low(model, prober->param);
    const double high = ggrt_param_high(model, prober->param);
    const double size = now != 0 ? magnitude(now) : lesser(1, high - low);
    const bool whole = is_integral(now);
    try_number(prober, round_figure(now + (now + size / 100 > high ? -size : size) / 100, 12));
    if (whole) {
        try_number(prober, now - 1);
        try_number(prober, now + 1);
    }
    try_number(prober, whole && size > 1 ? ggrt_exact_floor(now / 2) : now / 2);
    try_number(prober, now != 0 ? now * 2 : 4 * size);
    /* Note [Chaos] needs a step of four times the smallest. */
    if (whole && size < 4) try_number(prober, now + 4);
    if (!prober->any_effect) try_number(prober, 0);
    double far = size;
    for (int i = 0; i < FAR_PROBES && !prober->any_effect; i++) {
        try_number(prober, far *= 4);
        if (low < 0) try_number(prober, -far);
    }
    if (prober->any_effect || !model->grammar->params[prober->param].ranged) return;
    try_number(prober, low);
    try_number(prober, high);
}

/* A parameter may decide a failure that is too rare for any sample. */
static void try_on_failures(Prober *prober, Probe *probe) {
    Lab *lab = prober->lab;
    Observation *usual = prober->spare.items, *moved = prober->moved.items;
    VEC_EACH (failure, lab->failures) {
        if (failure->variant != prober->plan->variant) continue;
        observe_trial(lab->pool.workers, failure->variant, NULL, failure->seed, usual);
        observe_trial(lab->pool.workers, failure->variant, params_with_probe(prober, probe->value),
                      failure->seed, moved);
        if (usual->outcome == moved->outcome && usual->failure == moved->failure) continue;
        add_pair(&probe->pairing, usual, moved);
        prober->any_effect = true;
    }
}

/* An effect may be rare, so the least and the greatest value are tried on many more seeds. */
static void confirm_no_effect(Prober *prober) {
    Lab *lab = prober->lab;
    const uint64_t corpus = lab->study.corpus.count, block = prober->plan->seeds;
    const uint64_t seeds =
        fewer(corpus, corpus / 8 < FEWEST_TO_CONFIRM ? FEWEST_TO_CONFIRM
                                                     : fewer(corpus / 8, MOST_TO_CONFIRM));
    if (seeds <= block) return;
    Probe *ends[2] = {prober->probes.items, prober->probes.items};
    VEC_EACH (probe, prober->probes) {
        const double number = ggrt_value_number(&probe->value, 0);
        if (number < ggrt_value_number(&ends[0]->value, 0)) ends[0] = probe;
        if (number >= ggrt_value_number(&ends[1]->value, 0)) ends[1] = probe;
    }
    const int end_count = ends[0] == ends[1] ? 1 : 2;
    for (int end = 0; end < end_count; end++)
        ends[end]->pairing =
            begin_pairing(lab->arena, prober->plan->variant, prober->plan->variant);
    /* The impatient variant would take a seed that is merely long for a change. */
    Observations usual = prober->spare, moved = prober->moved;
    moved.variant = usual.variant;
    for (uint64_t first = 0; first < seeds && !prober->any_effect; first += block) {
        usual.count = moved.count = fewer(block, seeds - first);
        observe_seeds(lab, &usual, NULL, first, seeds);
        for (int end = 0; end < end_count; end++) {
            Pairing *pairing = &ends[end]->pairing;
            observe_seeds(lab, &moved, params_with_probe(prober, ends[end]->value), first, seeds);
            for (uint64_t i = 0; i < usual.count; i++)
                add_pair(pairing, &usual.items[i], &moved.items[i]);
            ends[end]->distance = distance_moved(prober, pairing);
            prober->any_effect |= pairing->changed || pairing->remeasured;
        }
    }
    for (int end = 0; end < end_count && !prober->any_effect; end++)
        try_on_failures(prober, ends[end]);
}

/* Note [Chaos]. Of the values that change anything, take the nearest. The control is chaotic if
 * that one moves a level about as far as a new seed does, and about as far as any step does,
 * although some are at least four times as large. Less is asked of a step that is only a nudge. */
static bool is_chaotic(const Prober *prober) {
    const ggrt_value now = prober->plan->variant->model->params[prober->param];
    const Probe *nearest = NULL;
    double least_step = INFINITY, most_step = 0, farthest = 0;
    VEC_EACH (probe, prober->probes) {
        if (now.kind != GGRT_NUMBER || !probe->pairing.changed || !probe->pairing.both_admitted)
            continue;
        const double step = magnitude(probe->value.as.number - now.as.number);
        if (step < least_step) nearest = probe;
        least_step = lesser(least_step, step);
        most_step = greater(most_step, step);
        if (probe->distance > farthest) farthest = probe->distance;
    }
    if (!nearest || most_step < 4 * least_step) return false;
    const bool is_nudge = most_step >= 40 * least_step;
    return nearest->distance >= (is_nudge ? AS_A_NEW_SEED_FOR_A_NUDGE : AS_A_NEW_SEED) &&
           nearest->distance >= AS_A_LARGE_STEP * farthest;
}

/* For a parameter whose other values cannot be guessed. */
static bool is_never_read(Lab *lab, const Variant *variant, const char *name) {
    Diagnostics findings = {.arena = lab->arena};
    const Grammar *grammar =
        grammar_read(lab->arena, lab->study.values, variant->grammar->path, &findings);
    if (!grammar) return false;
    VEC_EACH (form, grammar->tree->forms)
        if ((*form)->kind == FORM_PARAM && !strcmp((*form)->name.text, name)) return !(*form)->used;
    return false;
}

static const char *verdict_on_param(const Prober *prober, const char *name) {
    if (!prober->probes.count && is_never_read(prober->lab, prober->plan->variant, name))
        return "dead";
    if (!prober->probes.count) return prober->any_refused ? "fixed" : "untested";
    bool any_admitted = false, only_cosmetic = true;
    VEC_EACH (probe, prober->probes) {
        const Pairing *pairing = &probe->pairing;
        any_admitted |= pairing->both_admitted > 0;
        only_cosmetic &= pairing->changed == pairing->only_cosmetic && !pairing->remeasured;
    }
    if (!prober->any_effect) return any_admitted ? "dead" : "untested";
    return only_cosmetic ? "cosmetic" : is_chaotic(prober) ? "chaotic" : "live";
}

static void write_probe(const Prober *prober, const Probe *probe) {
    Lab *lab = prober->lab;
    json_open_flat(&lab->summary, NULL, '{');
    json_value(&lab->summary, "value", probe->value);
    json_number(&lab->summary, "distance", round_figure(probe->distance, 3));
    write_pairing(&lab->summary, &probe->pairing);
    if (probe->pairing.changed)
        json_text(&lab->summary, "command",
                  command_for(lab->arena, prober->plan->variant,
                              params_with_probe(prober, probe->value), probe->pairing.example));
    json_close(&lab->summary, '}');
}

static const char *study_param(Prober prober) {
    const ggrt_context *model = prober.plan->variant->model;
    const ggrt_value now = model->params[prober.param];
    const char *name = ggrt_param_name(model, prober.param);
    const ValueList *given = &prober.plan->values[prober.param];
    VEC_EACH (value, *given) try_probe(&prober, *value);
    if (!given->count && now.kind == GGRT_NUMBER) try_numbers_near(&prober, now.as.number);
    if (now.kind == GGRT_TRUE || now.kind == GGRT_FALSE)
        try_probe(&prober, ggrt_bool(now.kind == GGRT_FALSE));
    if (prober.probes.count && !prober.any_effect) confirm_no_effect(&prober);
    const char *verdict = verdict_on_param(&prober, name);
    Json *json = &prober.lab->summary;
    json_open(json, name, '{');
    json_value(json, "value", now);
    json_text(json, "verdict", verdict);
    json_open(json, "probes", '[');
    VEC_EACH (probe, prober.probes) write_probe(&prober, probe);
    json_close(json, ']');
    json_close(json, '}');
    return verdict;
}

/* The same variant, but a run that is far longer than the usual ones is cut short. */
static const Variant *impatient_variant(Arena *arena, const Observations *usual) {
    Variant *variant = memcpy(ARENA_NEW(arena, Variant), usual->variant, sizeof *variant);
    variant->model = memcpy(ARENA_NEW(arena, ggrt_context), variant->model, sizeof(ggrt_context));
    uint64_t longest = 100;
    for (uint64_t i = 0; i < usual->count; i++)
        if (usual->items[i].steps > longest) longest = usual->items[i].steps;
    variant->model->max_steps = fewer(variant->model->max_steps, LONGER_RUN * longest);
    return variant;
}

static ggrt_exit run_sensitivity(Lab *lab, void *prepared) {
    const SensitivityPlan *plan = prepared;
    if (!plan) return GGRT_EXIT_DONE;
    const ggrt_context *model = plan->variant->model;
    const size_t count = ggrt_param_count(model);
    Prober prober = {.lab = lab, .plan = plan};
    prober.usual = room_for_observations(lab->arena, plan->variant, count ? plan->seeds : 0, false);
    observe_seeds(lab, &prober.usual, NULL, 0, plan->seeds);
    prober.moved = room_for_observations(lab->arena, impatient_variant(lab->arena, &prober.usual),
                                         prober.usual.count, false);
    prober.spare = room_for_observations(lab->arena, plan->variant, prober.usual.count, false);
    prober.reseeded = begin_pairing(lab->arena, plan->variant, plan->variant);
    for (uint64_t i = 1; i < prober.usual.count; i++)
        add_pair(&prober.reseeded, &prober.usual.items[i - 1], &prober.usual.items[i]);

    Json *json = &lab->summary;
    const char **verdicts = ARENA_ARRAY(lab->arena, const char *, count + 1);
    json_open(json, "sensitivity", '{');
    json_text(json, "variant", plan->variant->name);
    json_count(json, "seeds", plan->seeds);
    json_open(json, "parameters", '{');
    for (; prober.param < count; prober.param++) verdicts[prober.param] = study_param(prober);
    json_close(json, '}');
    for (const char *const *flag = (const char *const[]){"dead", "chaotic", NULL}; *flag; flag++) {
        Strings names = {0};
        for (size_t i = 0; i < count; i++)
            if (same_text(verdicts[i], *flag))
                VEC_PUSH(lab->arena, names, ggrt_param_name(model, i));
        json_strings(json, *flag, names);
        if (names.count)
            tell_result(lab, "%s parameters: %s", *flag, join_strings(lab->arena, names, ", "));
    }
    json_close(json, '}');
    return GGRT_EXIT_DONE;
}

const LabSection SENSITIVITY_SECTION = {"sensitivity", prepare_sensitivity, run_sensitivity};
