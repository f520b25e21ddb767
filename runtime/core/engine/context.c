/* Making and freeing a context. */
#include <stdlib.h>

#include "ggrt/context.h"

static void *reallocate_with_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

ggrt_context *ggrt_new(const ggrt_grammar *grammar, const ggrt_options *options) {
    ggrt_memory memory = {reallocate_with_libc, NULL, sizeof(ggrt_context), (uint64_t)2 << 30};
    if (options && options->max_memory) memory.limit = options->max_memory;
    ggrt_context *run = (ggrt_context *)memory.reallocate(memory.user, NULL, 0, sizeof *run);
    if (!run) return NULL;
    memset(run, 0, sizeof *run);
    run->memory = memory;
    run->grammar = grammar;
    return run;
}

void ggrt_free(ggrt_context *run) {
    if (!run) return;
    ggrt_heap_free(run, &run->heap);
    GGRT_RELEASE(run, run->scratch.stack);
    GGRT_RELEASE(run, run->scratch.text.bytes);
    GGRT_RELEASE(run, run->scratch.threads);
    run->memory.reallocate(run->memory.user, run, sizeof *run, 0);
}
