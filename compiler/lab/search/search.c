/* Search, set against plain sampling and the learned weights under one budget. */
#include <inttypes.h>
#include <stdlib.h>

#include "lab/search/method.h"
#include "lab/search/proposals.h"

/* Results past these have a command but no picture, to keep the page small. */
enum { MOST_DRAWN_ELITES = 600, MOST_DRAWN_FRONT = 100, MOST_PRINTED_FRONT = 10 };

enum { BY_SAMPLING, BY_SCATTERING, BY_SEARCH, BY_LEARNING, BY_CONTROL, METHOD_COUNT };

static ggrt_exit prepare_search(Lab *lab, ggrt_value value, void **plan) {
    Goals *goals;
    const ggrt_exit code = read_goals(lab, value, &goals);
    *plan = goals;
    return code;
}

static int by_duration(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static void write_latency(Lab *lab, const Method *method) {
    const size_t count = method->tried.count;
    uint64_t *times = ARENA_ARRAY(lab->arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) times[i] = method->tried.items[i].nanoseconds;
    qsort(times, count, sizeof *times, by_duration);
    const size_t middle = count / 2, tail = count * 99 / 100;
    json_open_flat(&lab->timings, method->name, '{');
    json_number(&lab->timings, "p50_us", (double)times[middle] / 1e3);
    json_number(&lab->timings, "p99_us", (double)times[tail] / 1e3);
    json_number(&lab->timings, "max_us", (double)times[count - 1] / 1e3);
    json_close(&lab->timings, '}');
}

static void write_validity(Lab *lab, const Goals *goals, const Method *method) {
    uint64_t admitted = 0, raw = 0, feasible = 0, retries = 0, repairs = 0;
    uint64_t *vetoes = ARENA_ARRAY(lab->arena, uint64_t, goals->gates.count + 1);
    VEC_EACH (it, method->tried) {
        admitted += it->outcome == TRIAL_ADMITTED;
        raw += it->raw;
        feasible += it->feasible;
        retries += it->retries;
        repairs += it->repairs;
        if (it->outcome == TRIAL_ADMITTED && !it->feasible) vetoes[it->unmet]++;
    }
    Json *json = &lab->summary;
    json_count(json, "raw_valid", raw);
    json_count(json, "repaired", admitted - raw);
    json_count(json, "rejected", method->budget - admitted);
    json_count(json, "retries", retries);
    json_count(json, "repairs", repairs);
    json_open_flat(json, "vetoed_by_gate", '[');
    for (size_t i = 0; i < goals->gates.count; i++) json_count(json, NULL, vetoes[i]);
    json_close(json, ']');
    json_count(json, "unscored", vetoes[goals->gates.count]);
    json_count(json, "feasible", feasible);
    json_count(json, "duplicates", count_repeated_levels(lab, goals, method));
    write_latency(lab, method);
}

static void write_figures(Json *json, const char *key, const double *figures, size_t count) {
    json_open_flat(json, key, '[');
    for (size_t i = 0; i < count; i++) json_number(json, NULL, figures[i]);
    json_close(json, ']');
}

static void write_method(Lab *lab, const Goals *goals, const Method *method) {
    Json *json = &lab->summary;
    json_open(json, method->name, '{');
    json_count(json, "evaluations", method->budget);
    if (!method->is_control) write_validity(lab, goals, method);
    json_count(json, "cells", method->filled.count);
    json_open_flat(json, "filled", '[');
    for (uint32_t cell = 0; cell < goals->cell_count; cell++)
        if (method->elites[cell]) json_count(json, NULL, cell);
    json_close(json, ']');
    json_open_flat(json, "progress", '[');
    VEC_EACH (cells, method->progress) json_count(json, NULL, *cells);
    json_close(json, ']');
    json_open_flat(json, "front", '[');
    VEC_EACH (it, method->front) write_figures(json, NULL, (*it)->figures, goals->objectives.count);
    json_close(json, ']');
    json_close(json, '}');
}

static void write_found_level(Lab *lab, const Goals *goals, const Candidate *it, bool drawn) {
    Json *json = &lab->summary;
    json_open_flat(json, NULL, '{');
    if (it->cell != NO_CELL) json_count(json, "cell", it->cell);
    json_seed(json, "seed", it->seed);
    json_open(json, "parameters", '{');
    VEC_EACH (gene, goals->genes)
        json_value(json, ggrt_param_name(goals->variant->model, gene->param),
                   it->params[gene->param]);
    json_close(json, '}');
    write_figures(json, "objectives", it->figures, goals->objectives.count);
    write_figures(json, "descriptors", it->figures + goals->objectives.count,
                  goals->descriptors.count);
    json_text(json, "command", command_for(lab->arena, goals->variant, it->params, it->seed));
    if (drawn) json_count(json, "level", show_level(lab, goals->variant, it->params, it->seed));
    json_close(json, '}');
}

/* Whether item `index` is among `most` that are spread evenly over `count`. */
static bool is_among_spread(size_t index, size_t count, size_t most) {
    return index * most % count < most;
}

static void write_results(Lab *lab, const Goals *goals, Method *search) {
    const Candidate **front = search->front.items;
    for (size_t i = 1; i < search->front.count; i++)
        for (size_t k = i; k && is_preferred(goals, front[k], front[k - 1]); k--) {
            const Candidate *better = front[k];
            front[k] = front[k - 1];
            front[k - 1] = better;
        }
    json_open(&lab->summary, "front", '[');
    for (size_t i = 0; i < search->front.count; i++)
        write_found_level(lab, goals, front[i],
                          is_among_spread(i, search->front.count, MOST_DRAWN_FRONT));
    json_close(&lab->summary, ']');
    json_open(&lab->summary, "elites", '[');
    for (size_t cell = 0, i = 0; cell < goals->cell_count; cell++)
        if (search->elites[cell])
            write_found_level(lab, goals, search->elites[cell],
                              is_among_spread(i++, search->filled.count, MOST_DRAWN_ELITES));
    json_close(&lab->summary, ']');
}

static uint64_t cells_beyond(const Method *method, const Method *other) {
    uint64_t count = 0;
    VEC_EACH (cell, method->filled) count += !other->elites[*cell];
    return count;
}

/* The points of a front that nothing on the other equals or beats. */
static uint64_t front_beyond(const Goals *goals, const Method *method, const Method *other) {
    uint64_t count = 0;
    VEC_EACH (it, method->front) {
        bool matched = false;
        VEC_EACH (rival, other->front) matched |= is_no_worse(goals, *rival, *it);
        count += !matched;
    }
    return count;
}

/* A claim holds if its figure is greater than the one that it is held against. */
static void write_claim(Json *json, const char *name, double figure, double against) {
    json_open_flat(json, name, '{');
    json_number(json, "figure", figure);
    json_number(json, "against", against);
    json_bool(json, "holds", figure > against);
    json_close(json, '}');
}

static void write_claims(Lab *lab, const Goals *goals, const Method *methods) {
    Json *json = &lab->summary;
    const Method *search = &methods[BY_SEARCH];
    const Learned *learned = proposals_of(lab)->learned;
    json_open(json, "claims", '{');
    for (const Method *rival = methods; rival < methods + METHOD_COUNT; rival++) {
        if (rival == search || !rival->budget) continue;
        if (goals->cell_count)
            write_claim(json, arena_format(lab->arena, "cells_beyond_%s", rival->name),
                        (double)cells_beyond(search, rival), (double)cells_beyond(rival, search));
        if (goals->objectives.count)
            write_claim(json, arena_format(lab->arena, "front_beyond_%s", rival->name),
                        (double)front_beyond(goals, search, rival),
                        (double)front_beyond(goals, rival, search));
    }
    if (learned)
        write_claim(json, "learned_is_nearer", learned->misfit_before, learned->misfit_after);
    json_close(json, '}');
}

static void offer_for_review(Lab *lab, const Goals *goals, const Method *method) {
    LevelSource source = {.name = method->name, .variant = goals->variant, .listed = true};
    VEC_EACH (it, method->tried) {
        bool is_result = method->proposing == SAME_PARAMS ||
                         (it->feasible && it->cell != NO_CELL && method->elites[it->cell] == it);
        for (size_t i = 0; !is_result && i < method->front.count; i++)
            is_result = method->front.items[i] == it;
        if (it->feasible && is_result)
            VEC_PUSH(lab->arena, source.levels, (ShownLevel){goals->variant, it->params, it->seed});
    }
    VEC_PUSH(lab->arena, proposals_of(lab)->sources, source);
}

static void tell_of_search(Lab *lab, const Goals *goals, const Method *methods) {
    const Method *search = &methods[BY_SEARCH];
    const Method *plain = &methods[methods[BY_CONTROL].budget ? BY_CONTROL : BY_SAMPLING];
    if (goals->cell_count)
        tell_result(lab,
                    "search filled %zu of %u cells in %" PRIu64 " tries; %" PRIu64
                    " plain seeds fill %zu, and miss %" PRIu64 " of the search's",
                    search->filled.count, goals->cell_count, search->budget, plain->budget,
                    plain->filled.count, cells_beyond(search, plain));
    if (goals->objectives.count)
        tell_result(lab, "levels on the Pareto front: %zu", search->front.count);
    for (size_t i = 0; i < search->front.count; i++) {
        if (!is_among_spread(i, search->front.count, MOST_PRINTED_FRONT)) continue;
        const Candidate *it = search->front.items[i];
        Out line = {.arena = lab->arena};
        for (size_t k = 0; k < goals->objectives.count; k++) {
            OUT(&line, k ? ", " : "", goals->objectives.items[k].formula.text, " = ");
            out_number(&line, round_figure(it->figures[k], 6));
        }
        for (size_t at = 0; at < line.length; at++)
            if (line.bytes[at] == '\n') line.bytes[at] = ' ';
        tell_result(lab, "  %s  # %s",
                    command_for(lab->arena, goals->variant, it->params, it->seed), out_text(&line));
    }
}

static ggrt_exit run_search(Lab *lab, void *prepared) {
    const Goals *goals = prepared;
    if (!goals) return GGRT_EXIT_DONE;
    const Learned *learned = proposals_of(lab)->learned;
    const ggrt_value *plain = goals->variant->model->params;
    const uint64_t budget = goals->budget;
    Method methods[METHOD_COUNT] = {
        {.name = "sampling", .params = plain, .budget = budget},
        {.name = "random",
         .proposing = RANDOM_PARAMS,
         .params = plain,
         .budget = goals->genes.count ? budget : 0},
        {.name = "search", .proposing = EVOLVED_PARAMS, .params = plain, .budget = budget},
        {.name = "learned",
         .params = learned ? learned->params : NULL,
         .budget = learned ? budget : 0},
        {.name = "control",
         .params = plain,
         .budget = goals->control > budget ? goals->control : 0,
         .is_control = true}};
    Json *json = &lab->summary;
    json_open(json, "search", '{');
    write_goals(json, goals);
    json_text(json, "corpus", lab->study.corpus.digest);
    json_open(json, "methods", '{');
    json_open(&lab->timings, "search", '{');
    for (int i = 0; i < METHOD_COUNT; i++) {
        if (!methods[i].budget) continue;
        run_method(lab, goals, &methods[i]);
        write_method(lab, goals, &methods[i]);
        if (i != BY_SCATTERING && i != BY_CONTROL) offer_for_review(lab, goals, &methods[i]);
    }
    json_close(&lab->timings, '}');
    json_close(json, '}');
    write_claims(lab, goals, methods);
    write_results(lab, goals, &methods[BY_SEARCH]);
    json_close(json, '}');
    tell_of_search(lab, goals, methods);
    if (!methods[BY_SEARCH].filled.count && !methods[BY_SEARCH].front.count)
        VEC_PUSH(lab->arena, lab->misses,
                 "the search found no level that passes its gates and lies in its ranges");
    return GGRT_EXIT_DONE;
}

const LabSection SEARCH_SECTION = {"search", prepare_search, run_search};
