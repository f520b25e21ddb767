#include "lab/search/goals.h"

#include <inttypes.h>
#include <math.h>

#include "lab/search/proposals.h"

enum {
    USUAL_BUDGET = 1000,
    MOST_USUAL_BUDGET = 100000,
    USUAL_BINS = 10,
    MOST_UNIT_BINS = 40,
    MOST_CELLS = 100000,
    PILOT_SEEDS = 64
};

/* ---- Reading -------------------------------------------------------------------------------- */

static void check_gene_value(Settings *settings, const Goals *goals, size_t param,
                             ggrt_value value) {
    const ggrt_grammar *grammar = goals->variant->model->grammar;
    ggrt_context *run = ggrt_new(grammar, NULL);
    if (!run)
        settings->code = ggrt_complain_of_memory();
    else if (ggrt_set_json(run, grammar->params[param].name,
                           json_of_value(settings->lab->arena, value)))
        refuse_setting(settings, "vary", "%s", ggrt_error(run));
    ggrt_free(run);
}

/* `values` is a range, a list of choices, or nothing for all that the declaration allows. */
static void add_gene(Settings *settings, Goals *goals, const char *name, ggrt_value values) {
    Arena *arena = settings->lab->arena;
    Gene gene = {.param = param_setting(settings, "vary", goals->variant, name)};
    if (settings->code) return;
    const ggrt_param *param = &goals->variant->model->grammar->params[gene.param];
    if (values.kind == GGRT_LIST && ggrt_value_length(&values)) {
        gene.choices = list_of_setting(arena, values);
    } else if (values.kind > GGRT_NULL) {
        interval_setting(settings, "vary", values, &gene.interval);
    } else if (param->initial.kind == GGRT_TRUE || param->initial.kind == GGRT_FALSE) {
        VEC_PUSH(arena, gene.choices, ggrt_bool(false));
        VEC_PUSH(arena, gene.choices, ggrt_bool(true));
    } else if (param->ranged && param->high - param->low < 1e15) {
        gene.interval = (Interval){param->low, param->high,
                                   is_integral(param->low) && is_integral(param->high)};
    } else {
        refuse_setting(settings, "vary", "`%s` needs a range, or a list of values", name);
    }
    gene.interval.whole &= is_integral(ggrt_value_number(&param->initial, 0));
    VEC_EACH (choice, gene.choices) check_gene_value(settings, goals, gene.param, *choice);
    if (!gene.choices.count) {
        check_gene_value(settings, goals, gene.param, ggrt_number(gene.interval.low));
        check_gene_value(settings, goals, gene.param, ggrt_number(gene.interval.high));
    }
    VEC_PUSH(arena, goals->genes, gene);
}

static void add_weights_as_genes(Arena *arena, Goals *goals, const Learned *learned) {
    const ggrt_context *model = goals->variant->model;
    double most = 1;
    VEC_EACH (weight, learned->weights) most = greater(most, model->params[*weight].as.number);
    VEC_EACH (weight, learned->weights) {
        const double low = greater(0, ggrt_param_low(model, *weight));
        const Interval all = {low, lesser(ggrt_param_high(model, *weight), 4 * most), false};
        VEC_PUSH(arena, goals->genes, (Gene){.param = *weight, .interval = all});
    }
}

static void read_genes(Settings *settings, Goals *goals, const Learned *learned) {
    Arena *arena = settings->lab->arena;
    const ggrt_value vary = setting_at(settings->record, "vary");
    if (vary.kind == GGRT_NONE && learned) add_weights_as_genes(arena, goals, learned);
    if (vary.kind == GGRT_RECORD) {
        for (size_t i = 0; i < ggrt_value_length(&vary); i++)
            add_gene(settings, goals, ggrt_value_key(&vary, i), *ggrt_value_item(&vary, i));
        return;
    }
    const ValueList names = list_of_setting(arena, vary);
    VEC_EACH (name, names) add_gene(settings, goals, text_of_value(arena, *name), ggrt_none());
}

static void add_objective(Settings *settings, Goals *goals, ggrt_value item) {
    const char *aim = item.kind == GGRT_RECORD ? ggrt_value_key(&item, 0) : NULL;
    if (!aim || ggrt_value_length(&item) != 1 ||
        (strcmp(aim, "maximize") != 0 && strcmp(aim, "minimize") != 0))
        refuse_setting(settings, "objectives",
                       "expected a list of `maximize: FORMULA` or `minimize: FORMULA`");
    else
        VEC_PUSH(settings->lab->arena, goals->objectives,
                 (Objective){formula_setting(settings, "objectives", goals->variant,
                                             *ggrt_value_item(&item, 0)),
                             !strcmp(aim, "maximize")});
}

/* From 0 to twice the most that a few plain seeds give. */
static Interval guess_interval(Lab *lab, const Variant *variant, const Formula *formula) {
    const uint64_t count = fewer(PILOT_SEEDS, lab->study.corpus.count);
    Interval interval = {0, 0, true};
    for (uint64_t i = 0; i < count; i++) {
        const Trial *trial = run_trial(lab->pool.workers, variant, NULL,
                                       spread_seed(&lab->study.corpus, i, count), 0);
        if (trial->outcome != TRIAL_ADMITTED) continue;
        const double number = formula_number(formula, trial, variant->model->params);
        if (isnan(number)) continue;
        interval.whole &= is_integral(number);
        interval.low = lesser(interval.low, round_figure(2 * number, 3));
        interval.high = greater(interval.high, round_figure(2 * number, 3));
    }
    if (interval.high == interval.low) interval.high = USUAL_BINS;
    return interval;
}

static void add_descriptor(Settings *settings, Goals *goals, ggrt_value item) {
    static const char *const keys[] = {"of", "range", "bins", NULL};
    if (settings->code) return;
    const bool is_record = item.kind == GGRT_RECORD;
    Settings own =
        open_settings(settings->lab, "search.descriptors", is_record ? item : ggrt_none(), keys);
    Descriptor descriptor = {.formula = formula_setting(&own, "of", goals->variant,
                                                        is_record ? setting_at(item, "of") : item)};
    Interval *interval = &descriptor.interval;
    if (setting_at(item, "range").kind != GGRT_NONE)
        interval_setting(&own, "range", setting_at(item, "range"), interval);
    else if (!own.code)
        *interval = guess_interval(settings->lab, goals->variant, &descriptor.formula);
    const double span = interval->high - interval->low;
    const bool by_units = interval->whole && span >= 2 && span <= MOST_UNIT_BINS;
    descriptor.bins =
        (uint32_t)count_setting(&own, "bins", by_units ? (uint64_t)span + 1 : USUAL_BINS, 1000);
    goals->cell_count = (goals->cell_count ? goals->cell_count : 1) * descriptor.bins;
    if (goals->cell_count > MOST_CELLS)
        refuse_setting(&own, "bins", "the descriptors make over %d cells", MOST_CELLS);
    VEC_PUSH(settings->lab->arena, goals->descriptors, descriptor);
    settings->code = own.code;
}

static void read_budgets(Settings *settings, Goals *goals) {
    const uint64_t corpus = settings->lab->study.corpus.count, part = corpus / CONTROL_FACTOR;
    const uint64_t usual =
        part < USUAL_BUDGET ? fewer(corpus, USUAL_BUDGET) : fewer(part, MOST_USUAL_BUDGET);
    goals->budget = count_setting(settings, "budget", usual, MOST_BUDGET);
    goals->control = fewer(corpus, CONTROL_FACTOR * goals->budget);
    goals->seed = count_setting(settings, "seed", 1, UINT64_MAX);
    if (goals->budget > corpus)
        refuse_setting(settings, "budget",
                       "plain sampling gets %" PRIu64 " seeds too, but the corpus has %" PRIu64,
                       goals->budget, corpus);
}

ggrt_exit read_goals(Lab *lab, ggrt_value value, Goals **result) {
    static const char *const keys[] = {"variant", "budget",     "seed",        "vary",
                                       "gates",   "objectives", "descriptors", NULL};
    const Learned *learned = proposals_of(lab)->learned;
    *result = NULL;
    if (value.kind == GGRT_NONE && !learned) return GGRT_EXIT_DONE;
    Settings settings = open_settings(lab, "search", value, keys);
    Goals *goals = *result = ARENA_NEW(lab->arena, Goals);
    goals->variant = variant_setting(&settings);
    if (learned && setting_at(value, "variant").kind != GGRT_NONE &&
        goals->variant != learned->variant)
        refuse_setting(&settings, "variant", "it must be that of `fit`, to be compared with it");
    if (learned) goals->variant = learned->variant;
    read_budgets(&settings, goals);
    read_genes(&settings, goals, learned);
    goals->gates = formulas_setting(&settings, "gates", goals->variant);
    const ValueList objectives = list_of_setting(lab->arena, setting_at(value, "objectives"));
    VEC_EACH (item, objectives) add_objective(&settings, goals, *item);
    ValueList descriptors = list_of_setting(lab->arena, setting_at(value, "descriptors"));
    if (!descriptors.count && !objectives.count)
        descriptors =
            list_of_setting(lab->arena, parse_json(lab->study.values, "[\"depth\",\"leaves\"]"));
    VEC_EACH (item, descriptors) add_descriptor(&settings, goals, *item);
    return settings.code;
}

/* ---- Variation ------------------------------------------------------------------------------ */

static double draw_fraction(ggrt_stream *stream) {
    return (double)(ggrt_next(stream) >> 11) * 0x1p-53;
}

/* Nearly normal, with a deviation of 1. */
static double draw_bell(ggrt_stream *stream) {
    double sum = 0;
    for (int i = 0; i < 3; i++) sum += draw_fraction(stream);
    return 2 * sum - 3;
}

static ggrt_value gene_value(const Gene *gene, double number) {
    number = gene->interval.whole ? ggrt_exact_floor(number + 0.5) : round_figure(number, 4);
    return ggrt_number(lesser(greater(number, gene->interval.low), gene->interval.high));
}

static ggrt_value any_gene_value(const Gene *gene, ggrt_stream *stream) {
    if (gene->choices.count) return gene->choices.items[ggrt_below(stream, gene->choices.count)];
    const double margin = gene->interval.whole ? 0.5 : 0, low = gene->interval.low - margin;
    return gene_value(gene, low + draw_fraction(stream) * (gene->interval.high + margin - low));
}

void scatter_genes(const Goals *goals, ggrt_stream *stream, ggrt_value *params) {
    VEC_EACH (gene, goals->genes) params[gene->param] = any_gene_value(gene, stream);
}

void mutate_genes(const Goals *goals, ggrt_stream *stream, ggrt_value *params,
                  const ggrt_value *other) {
    const size_t count = goals->genes.count, surely = ggrt_below(stream, count);
    const double along = ggrt_below(stream, 2) ? 0.3 * draw_bell(stream) : 0;
    for (size_t i = 0; i < count; i++) {
        const Gene *gene = &goals->genes.items[i];
        const bool moves = i == surely || !ggrt_below(stream, count);
        if (gene->choices.count) {
            if (moves) params[gene->param] = any_gene_value(gene, stream);
            continue;
        }
        const double now = params[gene->param].as.number;
        double number = now + along * (other[gene->param].as.number - now);
        if (moves) {
            /* Steps of every size, from half the range to 1/32 of it. */
            const double size =
                (gene->interval.high - gene->interval.low) / (double)(2 << ggrt_below(stream, 5));
            number += draw_bell(stream) * greater(size, gene->interval.whole);
        }
        params[gene->param] = gene_value(gene, number);
    }
}

void write_goals(Json *json, const Goals *goals) {
    write_provenance(json, goals->variant, NULL);
    json_text(json, "ggc", GGC_VERSION);
    json_count(json, "budget", goals->budget);
    json_seed(json, "seed", goals->seed);
    json_open(json, "vary", '{');
    VEC_EACH (gene, goals->genes) {
        json_open_flat(json, ggrt_param_name(goals->variant->model, gene->param), '{');
        if (gene->choices.count) {
            json_open(json, "choices", '[');
            VEC_EACH (choice, gene->choices) json_value(json, NULL, *choice);
            json_close(json, ']');
        } else {
            json_number(json, "low", gene->interval.low);
            json_number(json, "high", gene->interval.high);
            json_bool(json, "whole", gene->interval.whole);
        }
        json_close(json, '}');
    }
    json_close(json, '}');
    json_open_flat(json, "gates", '[');
    VEC_EACH (gate, goals->gates) json_text(json, NULL, gate->text);
    json_close(json, ']');
    json_open(json, "objectives", '[');
    VEC_EACH (objective, goals->objectives) {
        json_open_flat(json, NULL, '{');
        json_text(json, "of", objective->formula.text);
        json_text(json, "aim", objective->maximize ? "maximize" : "minimize");
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "descriptors", '[');
    VEC_EACH (descriptor, goals->descriptors) {
        json_open_flat(json, NULL, '{');
        json_text(json, "of", descriptor->formula.text);
        json_number(json, "low", descriptor->interval.low);
        json_number(json, "high", descriptor->interval.high);
        json_count(json, "bins", descriptor->bins);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_count(json, "cell_count", goals->cell_count);
}
