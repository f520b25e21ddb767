/* Making and freeing a context. */
#include <stdlib.h>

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

static bool allocate_zeroed(ggrt_context *run, void *array, size_t count, size_t item_size) {
    if (!ggrt_fit(run, array, count, item_size)) return false;
    void *items;
    memcpy((void *)&items, array, sizeof items);
    memset(items, 0, count * item_size);
    return true;
}
#define GGRT_ZEROED(run, pointer, count)                                                           \
    allocate_zeroed(run, (void *)&(pointer), count, sizeof *(pointer))

static bool allocate_state(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    const ggrt_sizes *sizes = &grammar->sizes;
    if (!GGRT_ZEROED(run, run->params, grammar->param_count) ||
        !GGRT_ZEROED(run, run->param_heaps, grammar->param_count) ||
        !GGRT_ZEROED(run, run->vars, grammar->var_count) ||
        !GGRT_ZEROED(run, run->measure_values, grammar->measure_count) ||
        !GGRT_ZEROED(run, run->stage_starts, grammar->stage_count) ||
        !GGRT_ZEROED(run, run->firings, sizes->firings) ||
        !GGRT_ZEROED(run, run->blocks, sizes->block_depth) ||
        !GGRT_ZEROED(run, run->indexes, sizes->indexes) ||
        !GGRT_ZEROED(run, run->degrees, sizes->degrees) ||
        !GGRT_ZEROED(run, run->memos, sizes->memos) ||
        !GGRT_ZEROED(run, run->paths, sizes->paths) ||
        !GGRT_ZEROED(run, run->parkings, sizes->parkings) ||
        !GGRT_ZEROED(run, run->stage.rules, sizes->rules) ||
        !GGRT_ZEROED(run, run->stage.restless, sizes->rules) ||
        !GGRT_ZEROED(run, run->stage.changed, sizes->indexes))
        return false;
    for (uint32_t i = 0; i < grammar->param_count; i++) run->params[i] = grammar->params[i].initial;
    return ggrt_reset_labels(run);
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
    if (grammar && !allocate_state(run)) {
        ggrt_free(run);
        return NULL;
    }
    run->memory.limit = options->max_memory ? options->max_memory : GGRT_DEFAULT_MAX_MEMORY;
    run->max_steps = options->max_steps ? options->max_steps : GGRT_DEFAULT_MAX_STEPS;
    return run;
}

static void free_state(ggrt_context *run) {
    for (uint32_t i = 0; run->param_heaps && i < run->grammar->param_count; i++)
        ggrt_heap_free(run, &run->param_heaps[i]);
    ggrt_free_views(run);
    ggrt_free_graph(run);
    ggrt_sums_free(run, &run->stage.offers);
    void *const arrays[] = {&run->params,
                            &run->param_heaps,
                            &run->vars,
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
                            &run->seen};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ggrt_release(run, arrays[i]);
}

void ggrt_free(ggrt_context *run) {
    if (!run) return;
    if (run->grammar) free_state(run);
    ggrt_free_input(run, &run->input);
    ggrt_heap_free(run, &run->heap);
    ggrt_heap_free(run, &run->spare_heap);
    GGRT_RELEASE(run, run->scratch.stack);
    GGRT_RELEASE(run, run->scratch.text.bytes);
    GGRT_RELEASE(run, run->scratch.threads);
    run->memory.reallocate(run->memory.user, run, sizeof *run, 0);
}

void *ggrt_user(const ggrt_context *run) {
    return run->memory.user;
}
