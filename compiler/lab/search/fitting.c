/* Note [Fitting]. A graph does not tell which rules made it, so the weights are found by
 * simulation. Each round runs one batch of seeds under the weights, and under each weight raised
 * and lowered. That gives the slope of every trait's mean against every weight's logarithm, and a
 * Gauss-Newton step closes the gaps to the examples. Later steps are shortened, to average out the
 * noise of the batches. */
#include "lab/search/fitting.h"

#include "ggrt/stream.h"

enum { FULL_STEPS = 7, LIKENESS_SEEDS = 48, MOST_FOR_SUBSETS = 10, TEST_BATCHES = 2 };

#define NUDGE 1.4
#define LONGEST_STEP 2.0
/* Keeps a weight that hardly matters from wandering. */
#define STEP_DAMPING 0.003
#define LEAST_WEIGHT 1e-4

static double *weight_at(const Fitting *fitting, ggrt_value *params, size_t weight) {
    return &params[fitting->learned->weights.items[weight]].as.number;
}

static double highest_weight(const Fitting *fitting, size_t weight) {
    return ggrt_param_high(fitting->learned->variant->model,
                           fitting->learned->weights.items[weight]);
}

static void scale_weight(const Fitting *fitting, ggrt_value *params, size_t weight, double factor) {
    const double low =
        ggrt_param_low(fitting->learned->variant->model, fitting->learned->weights.items[weight]);
    double *number = weight_at(fitting, params, weight);
    *number = lesser(greater(*number * factor, greater(low, LEAST_WEIGHT)),
                     highest_weight(fitting, weight));
}

bool takes_fractions(Lab *lab, const Variant *variant, size_t param) {
    ggrt_value *params = copy_params(lab->arena, variant, NULL);
    if (params[param].kind != GGRT_NUMBER || params[param].as.number < 0) return false;
    double *number = &params[param].as.number;
    *number += *number + 0x1p-6 <= ggrt_param_high(variant->model, param) ? 0x1p-6 : -0x1p-6;
    for (uint64_t seed = 0; seed < LIKENESS_SEEDS; seed++)
        if (run_trial(lab->pool.workers, variant, params, seed, 0)->outcome == TRIAL_ADMITTED)
            return true;
    return false;
}

/* ---- Weights that matter only as ratios ----------------------------------------------------- */

static uint64_t level_under(Fitting *fitting, const ggrt_value *params, uint64_t seed) {
    const Trial *trial =
        run_trial(fitting->lab->pool.workers, fitting->learned->variant, params, seed, WITH_HASHES);
    fitting->learned->trials++;
    return trial->hashes.exact.of[WITHOUT_COSMETIC];
}

static void test_for_ratios(Fitting *fitting, const uint64_t *levels, WeightSet set) {
    VEC_EACH (known, fitting->ratios)
        if (*known & set) return;
    const Learned *learned = fitting->learned;
    ggrt_value *params = copy_params(fitting->lab->arena, learned->variant, learned->params);
    double least = 0, most = 4;
    for (size_t i = 0; i < learned->weights.count; i++) {
        if (!(set >> i & 1)) continue;
        const double now = *weight_at(fitting, params, i);
        least = greater(least,
                        ggrt_param_low(learned->variant->model, learned->weights.items[i]) / now);
        most = lesser(most, highest_weight(fitting, i) / now);
    }
    const double factor = most >= 2 ? most : greater(least, 0.25);
    if (factor > 0.75 && factor < 2) return;
    for (size_t i = 0; i < learned->weights.count; i++)
        if (set >> i & 1) scale_weight(fitting, params, i, factor);
    for (uint64_t seed = 0; seed < LIKENESS_SEEDS; seed++)
        if (level_under(fitting, params, seed) != levels[seed]) return;
    VEC_PUSH(fitting->lab->arena, fitting->ratios, set);
}

/* The smallest sets that can be scaled together without changing a level. */
static void find_ratios(Fitting *fitting) {
    const size_t count = fitting->learned->weights.count;
    uint64_t levels[LIKENESS_SEEDS];
    for (uint64_t seed = 0; seed < LIKENESS_SEEDS; seed++)
        levels[seed] = level_under(fitting, fitting->learned->params, seed);
    for (size_t i = 0; i < count; i++) test_for_ratios(fitting, levels, (WeightSet)1 << i);
    for (int size = 2; count <= MOST_FOR_SUBSETS && size <= (int)count; size++)
        for (WeightSet set = 3; set < (WeightSet)1 << count; set++)
            if (__builtin_popcountll(set) == size) test_for_ratios(fitting, levels, set);
    WeightSet rest = UINT64_MAX >> (MOST_WEIGHTS - count);
    VEC_EACH (known, fitting->ratios) rest &= ~*known;
    if (count > MOST_FOR_SUBSETS && rest) test_for_ratios(fitting, levels, rest);
}

/* The largest of each set stands still while the others move. */
static WeightSet anchors_of_ratios(const Fitting *fitting) {
    WeightSet anchors = 0;
    ggrt_value *params = fitting->learned->params;
    VEC_EACH (set, fitting->ratios) {
        size_t best = (size_t)__builtin_ctzll(*set);
        for (size_t i = best; i < fitting->learned->weights.count; i++)
            if (*set >> i & 1 && *weight_at(fitting, params, i) > *weight_at(fitting, params, best))
                best = i;
        anchors |= (WeightSet)1 << best;
    }
    return anchors;
}

/* Each set gets back the sum that it began with, as far as the ranges allow. */
static void keep_sums(const Fitting *fitting, ggrt_value *first, double *factors) {
    const size_t count = fitting->learned->weights.count;
    VEC_EACH (set, fitting->ratios) {
        double was = 0, is = 0, most = 1e9;
        for (size_t i = 0; i < count; i++) {
            if (!(*set >> i & 1)) continue;
            const double next = *weight_at(fitting, fitting->learned->params, i) * factors[i];
            was += *weight_at(fitting, first, i);
            is += next;
            most = lesser(most, highest_weight(fitting, i) / next);
        }
        for (size_t i = 0; i < count; i++)
            if (*set >> i & 1) factors[i] *= lesser(was / is, most);
    }
}

/* ---- Simulation ----------------------------------------------------------------------------- */

typedef struct TraitBatch {
    Fitting *fitting;
    const ggrt_value *params;
    uint64_t first_seed;
    double *counts; /* a row for each seed */
    bool *admitted;
} TraitBatch;

static void count_traits_of_seed(void *user, Worker *worker, uint64_t item) {
    const TraitBatch *batch = user;
    const Vocabulary *vocabulary = &batch->fitting->examples.vocabulary;
    const Trial *trial = run_trial(worker, batch->fitting->learned->variant, batch->params,
                                   batch->first_seed + item, 0);
    batch->admitted[item] = trial->outcome == TRIAL_ADMITTED;
    if (batch->admitted[item])
        count_traits(vocabulary, worker->run, &worker->scratch,
                     batch->counts + item * vocabulary->traits.count);
}

/* Over the admitted seeds of so many batches. */
static Average *simulate_traits(TraitBatch batch, const ggrt_value *params, int batches) {
    Fitting *fitting = batch.fitting;
    const size_t width = fitting->examples.vocabulary.traits.count;
    Average *traits = ARENA_ARRAY(fitting->lab->arena, Average, width);
    for (batch.params = params; batches--; batch.first_seed += fitting->batch) {
        pool_run(&fitting->lab->pool, "seeds of a fit", fitting->batch, count_traits_of_seed,
                 &batch);
        fitting->learned->trials += fitting->batch;
        for (uint64_t item = 0; item < fitting->batch; item++)
            for (size_t i = 0; batch.admitted[item] && i < width; i++)
                add_to_average(&traits[i], batch.counts[item * width + i]);
    }
    return traits;
}

static double trait_deviation(const Average *made, const Average *wanted) {
    /* The floor is for a trait that hardly varies, such as one that is nearly always absent. */
    const double variance = (variance_of_average(made) + variance_of_average(wanted)) / 2 + 0.05;
    return ggrt_exact_sqrt(lesser(variance, 1e300));
}

double trait_gap(const Average *made, const Average *wanted) {
    return (wanted->mean - made->mean) / trait_deviation(made, wanted);
}

static double misfit_of(const Fitting *fitting, const Average *traits) {
    Average squares = {0};
    for (size_t i = 0; i < fitting->examples.vocabulary.traits.count; i++) {
        const double gap = trait_gap(&traits[i], &fitting->examples.to_test[i]);
        add_to_average(&squares, lesser(gap * gap, 1e300));
    }
    return round_figure(ggrt_exact_sqrt(squares.mean), 4);
}

/* Each row ends with its right side, which becomes the solution. The matrix is positive definite.
 */
static void solve_equations(double (*rows)[MOST_WEIGHTS + 1], size_t count) {
    for (size_t pivot = 0; pivot < count; pivot++)
        for (size_t row = 0; row < count; row++) {
            const double factor = rows[row][pivot] / rows[pivot][pivot];
            for (size_t i = pivot; row != pivot && i <= count; i++)
                rows[row][i] -= factor * rows[pivot][i];
        }
    for (size_t row = 0; row < count; row++) rows[row][count] /= rows[row][row];
}

/* Of each trait, in deviations, against the weight's logarithm. 0 where it cannot be told. */
static void find_slopes(TraitBatch batch, const Average *now, size_t weight, double *slopes) {
    const Fitting *fitting = batch.fitting;
    const Learned *learned = fitting->learned;
    const Average *sides[2];
    double numbers[2];
    for (int side = 0; side < 2; side++) {
        ggrt_value *params = copy_params(fitting->lab->arena, learned->variant, learned->params);
        scale_weight(fitting, params, weight, side ? NUDGE : 1 / NUDGE);
        numbers[side] = *weight_at(fitting, params, weight);
        sides[side] = simulate_traits(batch, params, 1);
        if (sides[side]->count >= 2) continue;
        sides[side] = now;
        numbers[side] = *weight_at(fitting, learned->params, weight);
    }
    const double span = 2 * (numbers[1] - numbers[0]) / (numbers[1] + numbers[0]);
    for (size_t i = 0; span > 0 && i < fitting->examples.vocabulary.traits.count; i++)
        slopes[i] = (sides[1][i].mean - sides[0][i].mean) / span /
                    trait_deviation(&now[i], &fitting->examples.to_fit[i]);
}

static void step_weights(TraitBatch batch, const Average *now, ggrt_value *first, double gain) {
    const Fitting *fitting = batch.fitting;
    Arena *arena = fitting->lab->arena;
    const size_t count = fitting->learned->weights.count;
    const size_t width = fitting->examples.vocabulary.traits.count;
    const WeightSet anchors = anchors_of_ratios(fitting);
    double *slopes = ARENA_ARRAY(arena, double, (count * width)), factors[MOST_WEIGHTS] = {0};
    double(*rows)[MOST_WEIGHTS + 1] = arena_alloc(arena, count * sizeof *rows);
    for (size_t k = 0; k < count; k++)
        if (!(anchors >> k & 1)) find_slopes(batch, now, k, slopes + k * width);
    for (size_t k = 0; k < count; k++) {
        rows[k][k] = STEP_DAMPING;
        for (size_t i = 0; i < width; i++) {
            const double slope = slopes[k * width + i];
            for (size_t m = 0; m < count; m++) rows[k][m] += slope * slopes[m * width + i];
            rows[k][count] += slope * trait_gap(&now[i], &fitting->examples.to_fit[i]);
        }
    }
    solve_equations(rows, count);
    for (size_t k = 0; k < count; k++) {
        const double step = gain * lesser(magnitude(rows[k][count]), LONGEST_STEP);
        factors[k] = rows[k][count] > 0 ? 1 + step : rows[k][count] < 0 ? 1 / (1 + step) : 1;
    }
    keep_sums(fitting, first, factors);
    for (size_t k = 0; k < count; k++)
        scale_weight(fitting, fitting->learned->params, k, factors[k]);
}

bool fit_weights(Fitting *fitting) {
    Arena *arena = fitting->lab->arena;
    Learned *learned = fitting->learned;
    const size_t count = learned->weights.count, width = fitting->examples.vocabulary.traits.count;
    ggrt_value *first = copy_params(arena, learned->variant, NULL);
    for (size_t k = 0; k < count; k++) {
        /* No factor would move it from 0. */
        if (*weight_at(fitting, first, k) <= 0)
            *weight_at(fitting, first, k) = lesser(1, highest_weight(fitting, k) / 2);
        scale_weight(fitting, first, k, 1);
    }
    learned->params = copy_params(arena, learned->variant, first);
    find_ratios(fitting);

    /* Far from any seed that a corpus is likely to have. */
    TraitBatch batch = {fitting, NULL, ggrt_stream_for("fit", 3, 0).state,
                        ARENA_ARRAY(arena, double, (fitting->batch * width)),
                        ARENA_ARRAY(arena, bool, fitting->batch)};
    for (int round = 1; round <= FITTING_ROUNDS; round++, batch.first_seed += fitting->batch) {
        const Average *now = simulate_traits(batch, learned->params, 1);
        if (now->count < 2) return false;
        step_weights(batch, now, first, round <= FULL_STEPS ? 1 : 1.0 / (round - FULL_STEPS + 1));
    }
    for (size_t k = 0; k < count; k++) {
        double *weight = weight_at(fitting, learned->params, k);
        *weight = round_figure(*weight, 3);
        scale_weight(fitting, learned->params, k, 1);
    }
    fitting->before = simulate_traits(batch, NULL, TEST_BATCHES);
    fitting->after = simulate_traits(batch, learned->params, TEST_BATCHES);
    learned->misfit_before = misfit_of(fitting, fitting->before);
    learned->misfit_after = misfit_of(fitting, fitting->after);
    return fitting->after->count >= 2;
}
