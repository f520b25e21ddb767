#include "lab/search/method.h"

#include <math.h>

#include "base/table.h"

enum {
    /* Candidates are bred in generations of a fixed size, so the threads do not show. */
    SMALLEST_GENERATION = 16,
    LARGEST_GENERATION = 512,
    GENERATIONS = 64,
    /* Of the budget, one part in this many is scattered before any is bred. */
    SCATTERED_PART = 10,
    PROGRESS_POINTS = 50
};

static double merit(const Goals *goals, const Candidate *candidate, size_t objective) {
    const double number = candidate->figures[objective];
    return goals->objectives.items[objective].maximize ? number : -number;
}

bool is_no_worse(const Goals *goals, const Candidate *a, const Candidate *b) {
    for (size_t i = 0; i < goals->objectives.count; i++)
        if (merit(goals, a, i) < merit(goals, b, i)) return false;
    return true;
}

bool is_preferred(const Goals *goals, const Candidate *a, const Candidate *b) {
    for (size_t i = 0; i < goals->objectives.count; i++)
        if (a->figures[i] != b->figures[i]) return merit(goals, a, i) > merit(goals, b, i);
    return false;
}

/* ---- Judging -------------------------------------------------------------------------------- */

static uint32_t cell_of_figures(const Goals *goals, const double *figures) {
    uint32_t cell = 0;
    VEC_EACH (descriptor, goals->descriptors) {
        const double number = *figures++, low = descriptor->interval.low;
        if (!(number >= low && number <= descriptor->interval.high)) return NO_CELL;
        const double bin = (number - low) * descriptor->bins / (descriptor->interval.high - low);
        cell = cell * descriptor->bins + (uint32_t)lesser(bin, descriptor->bins - 1);
    }
    return goals->cell_count ? cell : NO_CELL;
}

typedef struct Generation {
    const Goals *goals;
    Candidate *candidates;
    unsigned wanted;
} Generation;

static void judge_candidate(void *user, Worker *worker, uint64_t item) {
    const Generation *generation = user;
    const Goals *goals = generation->goals;
    Candidate *it = &generation->candidates[item];
    const Trial *trial =
        run_trial(worker, goals->variant, it->params, it->seed, generation->wanted);
    it->outcome = trial->outcome;
    it->raw = is_raw(trial);
    it->retries = trial->retries;
    it->repairs = trial->repairs;
    it->nanoseconds = trial->nanoseconds;
    it->shape = trial->hashes.invariant.of[WITHOUT_COSMETIC];
    it->exact = trial->hashes.exact.of[WITHOUT_COSMETIC];
    it->feasible = false;
    if (trial->outcome != TRIAL_ADMITTED) return;
    it->unmet = first_unmet(&goals->gates, trial, it->params);
    it->feasible = it->unmet == goals->gates.count;
    double *figure = it->figures;
    VEC_EACH (objective, goals->objectives) {
        *figure = formula_number(&objective->formula, trial, it->params);
        it->feasible &= !isnan(*figure);
        figure++;
    }
    VEC_EACH (descriptor, goals->descriptors)
        *figure++ = formula_number(&descriptor->formula, trial, it->params);
    it->cell = cell_of_figures(goals, it->figures + goals->objectives.count);
}

/* The control's candidates are overwritten, so the few that it keeps are copies. */
static const Candidate *lasting_candidate(Arena *arena, const Goals *goals, const Method *method,
                                          const Candidate *candidate) {
    if (!method->is_control) return candidate;
    const size_t size = (goals->objectives.count + goals->descriptors.count) * sizeof(double);
    Candidate *copy = memcpy(ARENA_NEW(arena, Candidate), candidate, sizeof *copy);
    copy->figures = memcpy(arena_alloc(arena, size), candidate->figures, size);
    return copy;
}

static void offer_candidate(Arena *arena, const Goals *goals, Method *method, const Candidate *it) {
    if (!it->feasible) return;
    if (it->cell != NO_CELL) {
        const Candidate **elite = &method->elites[it->cell];
        if (!*elite) VEC_PUSH(arena, method->filled, it->cell);
        if (!*elite || is_preferred(goals, it, *elite))
            *elite = lasting_candidate(arena, goals, method, it);
    }
    if (!goals->objectives.count) return;
    VEC_EACH (member, method->front)
        if (is_no_worse(goals, *member, it)) return;
    size_t kept = 0;
    VEC_EACH (member, method->front)
        if (!is_no_worse(goals, it, *member)) method->front.items[kept++] = *member;
    method->front.count = kept;
    VEC_PUSH(arena, method->front, lasting_candidate(arena, goals, method, it));
}

/* ---- Proposing ------------------------------------------------------------------------------ */

static const Candidate *pick_parent(const Method *method, ggrt_stream *stream) {
    const size_t cells = method->filled.count;
    if (method->front.count && (!cells || !ggrt_below(stream, 4)))
        return method->front.items[ggrt_below(stream, method->front.count)];
    /* Half the time, one of the quarter that was found last: the edge of what is known. */
    const size_t among = ggrt_below(stream, 2) ? cells : cells / 4 + 1;
    return method->elites[method->filled.items[cells - 1 - ggrt_below(stream, among)]];
}

/* `it` comes with the next seed of the corpus. With nothing else to change, it keeps that. */
static void propose_candidate(Arena *arena, const Goals *goals, const Method *method,
                              ggrt_stream *stream, uint64_t number, Candidate *it) {
    it->params = method->params;
    if (method->proposing == SAME_PARAMS || !goals->genes.count) return;
    if (method->proposing == RANDOM_PARAMS || number < method->budget / SCATTERED_PART ||
        !(method->filled.count + method->front.count)) {
        ggrt_value *params = copy_params(arena, goals->variant, method->params);
        scatter_genes(goals, stream, params);
        it->params = params;
        return;
    }
    const Candidate *parent = pick_parent(method, stream);
    ggrt_value *params = copy_params(arena, goals->variant, parent->params);
    it->params = params;
    const uint64_t way = ggrt_below(stream, 4); /* 0: only the seed changes; 1: only the genes */
    if (way) mutate_genes(goals, stream, params, pick_parent(method, stream)->params);
    bool moved = false;
    VEC_EACH (gene, goals->genes)
        moved |= !ggrt_equal(params[gene->param], parent->params[gene->param]);
    if (way == 1 && moved) it->seed = parent->seed;
}

void run_method(Lab *lab, const Goals *goals, Method *method) {
    Arena *arena = lab->arena;
    const uint64_t budget = method->budget;
    const uint64_t size = fewer(SMALLEST_GENERATION + budget / GENERATIONS, LARGEST_GENERATION);
    const uint64_t room = method->is_control ? size : budget;
    const size_t width = goals->objectives.count + goals->descriptors.count;
    Candidate *all = ARENA_ARRAY(arena, Candidate, room);
    double *figures = ARENA_ARRAY(arena, double, (room * width));
    for (uint64_t i = 0; i < room; i++) all[i].figures = figures + i * width;
    method->elites = ARENA_ARRAY(arena, const Candidate *, goals->cell_count + 1);
    method->tried.items = all;
    method->tried.count = method->is_control ? 0 : budget;

    ggrt_stream stream = ggrt_stream_for(method->name, strlen(method->name), goals->seed);
    Generation generation = {goals, all,
                             method->is_control ? 0 : WITH_FIRINGS | WITH_HASHES | WITH_COSTS};
    for (uint64_t first = 0; first < budget; first += size) {
        const uint64_t count = fewer(size, budget - first);
        if (!method->is_control) generation.candidates = all + first;
        for (uint64_t i = 0; i < count; i++) {
            generation.candidates[i].seed = spread_seed(&lab->study.corpus, first + i, budget);
            propose_candidate(arena, goals, method, &stream, first + i, &generation.candidates[i]);
        }
        pool_run(&lab->pool, "candidates", count, judge_candidate, &generation);
        for (uint64_t i = 0; i < count; i++) {
            offer_candidate(arena, goals, method, &generation.candidates[i]);
            while (method->progress.count < (first + i + 1) * PROGRESS_POINTS / budget)
                VEC_PUSH(arena, method->progress, (uint32_t)method->filled.count);
        }
    }
}

/* ---- Duplicates ----------------------------------------------------------------------------- */

typedef struct Lookalikes {
    const Goals *goals;
    Candidates candidates;
    uint64_t *digests;
} Lookalikes;

static void digest_lookalike(void *user, Worker *worker, uint64_t item) {
    const Lookalikes *all = user;
    const Candidate *it = all->candidates.items[item];
    run_trial(worker, all->goals->variant, it->params, it->seed, WITH_HASHES);
    all->digests[item] = canonical_digest(&worker->shape, &worker->scratch, WITHOUT_COSMETIC);
}

uint64_t count_repeated_levels(Lab *lab, const Goals *goals, const Method *method) {
    Arena arena = {0};
    Table by_exact = {0}, by_shape = {0}, by_digest = {0};
    Lookalikes all = {.goals = goals};
    uint64_t repeated = 0;
    VEC_EACH (it, method->tried) {
        if (!it->feasible) continue;
        if (!table_add(&arena, &by_exact, &it->exact, sizeof it->exact)) {
            repeated++;
            continue;
        }
        /* A shape's entry is its only candidate so far, or `&all` once it has several. */
        void **slot = table_slot(&arena, &by_shape, &it->shape, sizeof it->shape);
        if (*slot && *slot != &all) VEC_PUSH(&arena, all.candidates, *slot);
        if (*slot) VEC_PUSH(&arena, all.candidates, it);
        *slot = *slot ? (void *)&all : it;
    }
    all.digests = ARENA_ARRAY(&arena, uint64_t, all.candidates.count + 1);
    pool_run(&lab->pool, "lookalikes", all.candidates.count, digest_lookalike, &all);
    for (size_t i = 0; i < all.candidates.count; i++) {
        const uint64_t form = all.digests[i] ^ all.candidates.items[i]->shape;
        repeated += !table_add(&arena, &by_digest, &form, sizeof form);
    }
    arena_free(&arena);
    return repeated;
}
