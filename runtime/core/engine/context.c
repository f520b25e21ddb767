#include "core/engine/context.h"

#include <stdlib.h>

#include "core/engine/report.h"
#include "core/engine/run.h"
#include "core/engine/views.h"
#include "core/graph/graph.h"

#define GGRT_DEFAULT_MAX_STEPS 100000000U
#define GGRT_DEFAULT_MAX_MEMORY ((uint64_t)2 << 30)

static void *reallocate_with_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

bool ggrt_allocate_state(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    const ggrt_sizes *sizes = &grammar->sizes;
    if (!GGRT_ZEROED(run, run->vars, grammar->var_count) ||
        !GGRT_ZEROED(run, run->measure_values, grammar->measure_count) ||
        !GGRT_ZEROED(run, run->stage_starts, grammar->stage_count) ||
        !GGRT_ZEROED(run, run->firings, sizes->firings) ||
        !GGRT_ZEROED(run, run->blocks, sizes->block_depth) ||
        !GGRT_ZEROED(run, run->indexes, sizes->indexes) ||
        !GGRT_ZEROED(run, run->degrees, sizes->degrees) ||
        !GGRT_ZEROED(run, run->lookups, sizes->lookups) ||
        !GGRT_ZEROED(run, run->memos, sizes->memos) ||
        !GGRT_ZEROED(run, run->paths, sizes->paths) ||
        !GGRT_ZEROED(run, run->parkings, sizes->parkings) ||
        !GGRT_ZEROED(run, run->stage.rules, sizes->rules) ||
        !GGRT_ZEROED(run, run->stage.restless, sizes->rules) ||
        !GGRT_ZEROED(run, run->stage.changed, sizes->indexes))
        return false;
    run->spare_heap.is_second = true;
    run->has_state = ggrt_reset_labels(run);
    return run->has_state;
}

static bool allocate_params(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    if (!GGRT_ZEROED(run, run->params, grammar->param_count) ||
        !GGRT_ZEROED(run, run->param_heaps, grammar->param_count))
        return false;
    for (uint32_t i = 0; i < grammar->param_count; i++) run->params[i] = grammar->params[i].initial;
    return true;
}

ggrt_context *ggrt_new(const ggrt_grammar *grammar, const ggrt_options *options) {
    static const ggrt_options defaults = {NULL, NULL, 0, 0};
    if (grammar && grammar->abi != GGRT_ABI) return NULL;
    if (!options) options = &defaults;
    /* The budget applies from the first run, whose error can name it. */
    const ggrt_memory memory = {options->reallocate ? options->reallocate : reallocate_with_libc,
                                options->user, sizeof(ggrt_context), UINT64_MAX};
    ggrt_context *run = (ggrt_context *)memory.reallocate(memory.user, NULL, 0, sizeof *run);
    if (!run) return NULL;
    memset(run, 0, sizeof *run);
    run->memory = memory;
    run->grammar = grammar;
    run->user = options->user;
    if (grammar && !(allocate_params(run) && ggrt_allocate_state(run))) {
        ggrt_free(run);
        return NULL;
    }
    ggrt_set_budget(run, options->max_steps, options->max_memory);
    return run;
}

void *ggrt_part_state(ggrt_context *run, ggrt_part_id id, size_t size, ggrt_part_release *release) {
    ggrt_part *part = &run->parts[id];
    if (!part->state && ggrt_fit_zeroed(run, (void *)&part->state, 0, 1, size))
        part->release = release;
    return part->state;
}

void ggrt_free_state(ggrt_context *run) {
    run->version += run->iter + 1;
    for (ggrt_part *part = run->parts; part < run->parts + GGRT_PART_COUNT; part++) {
        if (part->release) part->release(run, part->state);
        GGRT_RELEASE(run, part->state);
    }
    if (run->grammar) ggrt_free_views(run);
    ggrt_heap_free(run, &run->heap);
    ggrt_heap_free(run, &run->spare_heap);
    ggrt_free_graph(run);
    ggrt_sums_free(run, &run->stage.offers);
    void *const arrays[] = {&run->vars,
                            &run->measure_values,
                            &run->stage_starts,
                            &run->firings,
                            &run->blocks,
                            &run->stage.rules,
                            &run->stage.restless,
                            &run->stage.changed,
                            &run->sites.slots,
                            &run->side_effects.items,
                            &run->undo.nodes.items,
                            &run->undo.edges.items,
                            &run->journal.nodes.items,
                            &run->journal.edges.items,
                            &run->saved_vars,
                            &run->saved_firings,
                            &run->work,
                            &run->seen,
                            &run->scratch.stack,
                            &run->scratch.text.bytes,
                            &run->scratch.threads,
                            &run->out_order.first,
                            &run->out_order.next,
                            &run->in_order.first,
                            &run->in_order.next,
                            &run->graph_json.bytes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ggrt_release(run, arrays[i]);
    const size_t start = offsetof(ggrt_context, problem);
    memset((char *)run + start, 0, offsetof(ggrt_context, memory) - start);
    run->must_shrink = false;
}

ggrt_status ggrt_shrink(ggrt_context *run) {
    if (!ggrt_may_change(run)) return run->problem.status;
    ggrt_drop_result(run);
    ggrt_free_state(run);
    return GGRT_OK;
}

void ggrt_free(ggrt_context *run) {
    if (!run) return;
    if (run->running) {
        run->must_free = true;
        ggrt_cancel(run);
        return;
    }
    if (run->free_input_draft) run->free_input_draft(run);
    if (run->free_evidence) run->free_evidence(run);
    ggrt_free_state(run);
    for (size_t i = 0; run->param_heaps && i < ggrt_param_count(run); i++)
        ggrt_heap_free(run, &run->param_heaps[i]);
    GGRT_RELEASE(run, run->params);
    GGRT_RELEASE(run, run->param_heaps);
    ggrt_free_input(run, &run->input);
    run->memory.reallocate(run->memory.user, run, sizeof *run, 0);
}

void *ggrt_user(const ggrt_context *run) {
    return run->user;
}

void ggrt_set_user(ggrt_context *run, void *user) {
    run->user = user;
}

void ggrt_set_budget(ggrt_context *run, uint64_t max_steps, uint64_t max_memory) {
    run->max_steps = max_steps ? max_steps : GGRT_DEFAULT_MAX_STEPS;
    run->memory.limit = max_memory ? max_memory : GGRT_DEFAULT_MAX_MEMORY;
}

size_t ggrt_memory_used(const ggrt_context *run) {
    return (size_t)run->memory.used;
}
