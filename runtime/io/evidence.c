/* The life of `run->evidence`. */
#include "io/evidence.h"

#include "core/graph/graph.h"

/* The recorder while no evidence is asked for: a new run makes a loaded save's stale. */
static void forget_evidence(void *user, ggrt_context *run, const ggrt_event *event) {
    (void)user;
    if (event->kind == GGRT_RUN_BEGAN) run->evidence->text.length = 0;
}

static void release_evidence(ggrt_context *run) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    ggrt_save_space *save = &run->evidence->save;
    ggrt_free_input(run, &run->evidence->thawed.graph);
    void *const arrays[] = {&run->evidence->text.bytes,
                            &run->evidence->param_order,
                            &ledger->stages,
                            &ledger->gates,
                            &ledger->gates_by_name.rows,
                            &ledger->repairs,
                            &ledger->rejected.bytes,
                            &save->bytes.bytes,
                            &save->node_rows,
                            &save->label_numbers,
                            &save->label_starts,
                            &save->labels_by_text.rows,
                            &run->evidence->thawed.labels,
                            &run->evidence};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ggrt_release(run, arrays[i]);
    run->free_evidence = NULL;
    run->recorder.notify = NULL;
}

ggrt_evidence *ggrt_evidence_of(ggrt_context *run) {
    if (!run->evidence && GGRT_ZEROED(run, run->evidence, 1)) {
        run->free_evidence = release_evidence;
        run->recorder.notify = forget_evidence;
    }
    return run->evidence;
}

bool ggrt_order_params(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    if (!GGRT_FIT(run, run->evidence->param_order, grammar->param_count)) return false;
    uint32_t *order = run->evidence->param_order;
    for (uint32_t i = 0; i < grammar->param_count; i++) {
        uint32_t at = i;
        for (; at && strcmp(grammar->params[order[at - 1]].name, grammar->params[i].name) > 0; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    return true;
}

const char *ggrt_evidence_json(const ggrt_context *run) {
    return run->evidence && run->evidence->text.length ? run->evidence->text.bytes : NULL;
}
