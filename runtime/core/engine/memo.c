/* Remembered values of expressions that ignore the site. */
#include "core/engine/views.h"

uint64_t ggrt_watch(ggrt_context *run, const uint32_t *memos) {
    uint64_t generations = 0;
    GGRT_FOR_LIST(which, memos) {
        ggrt_update_memo(run, &run->memos[*which]);
        generations += run->memos[*which].generation;
    }
    return generations;
}

static void evaluate_memo(ggrt_context *run, ggrt_memo *memo) {
    ggrt_value value = memo->plan->evaluate(run);
    const ggrt_status status = run->problem.status;
    memo->valid = status == GGRT_OK || ggrt_expression_failed(run);
    if (!memo->valid) return;
    if (status != GGRT_OK) value = ggrt_none();
    if (status != memo->problem.status || !ggrt_equal(value, memo->value)) memo->generation++;
    if (status != GGRT_OK) memo->problem = run->problem;
    if (status != GGRT_OK || ggrt_is_object(value)) run->pins++;
    memo->problem.status = status;
    memo->value = value;
    run->problem.status = GGRT_OK;
}

void ggrt_update_memo(ggrt_context *run, ggrt_memo *memo) {
    const uint64_t now = run->clock + run->iter;
    if ((memo->valid && memo->clock == now) || ggrt_failed(run)) return;
    const uint64_t watched = ggrt_watch(run, memo->plan->watches);
    if (!memo->valid || memo->plan->restless || watched != memo->watched) evaluate_memo(run, memo);
    memo->watched = watched;
    memo->clock = now;
}
