/* Follows a run, and keeps totals for each stage and gate, so that no loop makes evidence long.
 *
 * Note [Following steps]. Only the observer hears of single steps, so that the step loops test one
 * pointer. While a stage runs, the ledger takes the observer's place and passes every event on.
 *
 * Note [Sampled results]. A digest of the graph after each run of a stage would take quadratic time
 * in a loop that does little to a large graph. So a stage earns digests as the run makes steps, and
 * goes without when it has spent what it earned. Runs in the last pass of every `repeat` around
 * them matter most, and have an account of their own. */
#include "core/engine/report.h"
#include "io/evidence.h"
#include "io/graph_digest.h"

enum { FREE_DIGEST_WORDS = 1 << 16, DIGEST_WORDS_A_STEP = 64 };

/* Stages. */

static ggrt_stage_tally *tally_of_stage(const ggrt_context *run, const ggrt_stage *stage) {
    return &run->evidence->ledger.stages[stage - run->grammar->stages];
}

static void note_step(const ggrt_context *run, const ggrt_event *event) {
    ggrt_stage_tally *tally = tally_of_stage(run, event->stage);
    const ggrt_rule *rule = event->rule;
    uint64_t hash = ggrt_mix(tally->sites, (uint64_t)(rule - event->stage->rules));
    /* The ends of a site's edges are among its nodes. */
    for (uint32_t i = 0; i < rule->node_count; i++)
        hash = ggrt_mix(hash, ggrt_word_of_node(run, event->site[rule->edge_count + i]));
    tally->sites = hash;
}

static void follow_steps(void *user, ggrt_context *run, const ggrt_event *event) {
    const ggrt_ledger *ledger = &run->evidence->ledger;
    if (event->kind == GGRT_STEP_CHOSEN) note_step(run, event);
    if (ledger->displaced) ledger->displaced(user, run, event);
}

static void start_following(ggrt_context *run) {
    run->evidence->ledger.displaced = run->observer.notify;
    run->observer.notify = follow_steps;
}

static void stop_following(ggrt_context *run) {
    if (run->observer.notify == follow_steps)
        run->observer.notify = run->evidence->ledger.displaced;
}

static void note_stage_left(const ggrt_context *run, ggrt_stage_tally *tally) {
    tally->site_draws += ggrt_draws_since(run->stage.choices, run->stage.first_choices);
    tally->value_draws += ggrt_draws_since(run->draws, run->stage.first_draws);
}

static void note_stage_ended(ggrt_context *run, const ggrt_event *event) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    ggrt_stage_tally *tally = tally_of_stage(run, event->stage);
    stop_following(run);
    tally->steps += event->count;
    note_stage_left(run, tally);
    uint64_t *spent = &tally->words_digested[!ledger->in_early_pass];
    if (*spent > FREE_DIGEST_WORDS + DIGEST_WORDS_A_STEP * run->steps_spent) return;
    const ggrt_digest digest = ggrt_digest_graph(run);
    *spent += digest.words;
    tally->result = digest.hash;
    tally->result_run = tally->runs;
}

/* Blocks and gates. */

static void note_pass(const ggrt_context *run, uint32_t depth) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    if (ledger->in_early_pass && ledger->early_depth < depth) return;
    ledger->in_early_pass = run->blocks[depth].passes < run->blocks[depth].count;
    ledger->early_depth = depth;
    ledger->early_open_attempts = run->open_attempts;
}

/* The failure has jumped out of every `repeat` and repair inside the attempt. */
static void note_retry(const ggrt_context *run) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    ledger->retries++;
    if (ledger->early_open_attempts >= run->open_attempts) ledger->in_early_pass = false;
    while (ledger->repair_count &&
           ledger->repairs[ledger->repair_count - 1].open_attempts >= run->open_attempts)
        ledger->repair_count--;
}

static ggrt_gate_tally *tally_of_gate(ggrt_context *run, const char *name) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    ggrt_row_table *table = &ledger->gates_by_name;
    const uint64_t hash = ggrt_hash_bytes(name, strlen(name));
    for (uint32_t found = 0; (found = ggrt_next_row(table, hash, found)) != 0;)
        if (strcmp(ledger->gates[found - 1].name, name) == 0) return &ledger->gates[found - 1];
    if (!GGRT_GROW(run, ledger->gates, ledger->gate_capacity, (size_t)table->count + 1) ||
        !ggrt_add_row(run, table, hash))
        return NULL;
    const ggrt_gate_tally unmet = {name, NULL, 0, 0, 0};
    ledger->gates[table->count - 1] = unmet;
    return &ledger->gates[table->count - 1];
}

static void note_gate(ggrt_context *run, const ggrt_event *event) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    ggrt_gate_tally *gate = tally_of_gate(run, event->text);
    if (!gate) return;
    const ggrt_open_repair here = {(uint32_t)(gate - ledger->gates), event->place,
                                   run->open_attempts};
    const size_t count = ledger->repair_count;
    const bool second_test = count && ledger->repairs[count - 1].gate == here.gate &&
                             ledger->repairs[count - 1].place == here.place;
    const bool passed = event->kind == GGRT_GATE_PASSED;
    gate->outcome = !passed ? "failed" : second_test ? "repaired" : "passed";
    gate->attempts += !second_test;
    gate->passes += passed;
    if (second_test) {
        ledger->repair_count--;
    } else if (!passed &&
               GGRT_GROW(run, ledger->repairs, ledger->repair_capacity, ledger->repair_count + 1)) {
        ledger->repairs[ledger->repair_count++] = here;
        ledger->gate_just_failed = true;
    }
}

/* After a gate fails, only its repair can keep the run going forward. */
static void note_what_followed_failure(ggrt_ledger *ledger, ggrt_event_kind next) {
    ledger->gate_just_failed = false;
    if (next != GGRT_TRYING_AGAIN && next != GGRT_FALLING_BACK && next != GGRT_RUN_ENDED)
        ledger->gates[ledger->repairs[ledger->repair_count - 1].gate].repairs++;
}

/* Runs. */

static void clear_ledger(const ggrt_context *run) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    memset(ledger->stages, 0, run->grammar->stage_count * sizeof *ledger->stages);
    ggrt_clear_rows(&ledger->gates_by_name);
    ledger->retries = 0;
    ledger->repair_count = 0;
    ledger->gate_just_failed = ledger->in_early_pass = false;
}

static void close_ledger(ggrt_context *run) {
    stop_following(run);
    run->evidence->ledger.open = false;
}

static void open_ledger(ggrt_context *run) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    clear_ledger(run);
    ledger->open = true;
    ledger->rejected.length = run->evidence->text.length = 0;
}

/* A run that has failed keeps its own problem, even if there is no memory for its evidence. */
static void write_apart_from_problem(ggrt_context *run, void (*put_into_words)(ggrt_context *)) {
    const ggrt_problem problem = run->problem;
    run->evidence->ledger.status = problem.status;
    run->problem.status = GGRT_OK;
    put_into_words(run);
    if (problem.status != GGRT_OK) run->problem = problem;
}

static void record_event(void *user, ggrt_context *run, const ggrt_event *event) {
    ggrt_ledger *ledger = &run->evidence->ledger;
    (void)user;
    if (event->kind == GGRT_RUN_BEGAN) open_ledger(run);
    if (!ledger->open) return;
    if (ledger->gate_just_failed) note_what_followed_failure(ledger, event->kind);
    switch (event->kind) {
    case GGRT_STAGE_BEGAN:
        tally_of_stage(run, event->stage)->runs++;
        start_following(run);
        break;
    case GGRT_STAGE_SKIPPED:
        tally_of_stage(run, event->stage)->skips++;
        note_stage_left(run, tally_of_stage(run, event->stage));
        break;
    case GGRT_STAGE_ENDED: note_stage_ended(run, event); break;
    case GGRT_PASS_BEGAN: note_pass(run, (uint32_t)event->count); break;
    case GGRT_GATE_PASSED:
    case GGRT_GATE_FAILED: note_gate(run, event); break;
    case GGRT_TRYING_AGAIN: note_retry(run); break;
    case GGRT_FALLING_BACK:
        write_apart_from_problem(run, ggrt_write_rejected_run);
        clear_ledger(run);
        break;
    case GGRT_RUN_ENDED:
        close_ledger(run);
        write_apart_from_problem(run, ggrt_write_evidence);
        break;
    default: break;
    }
}

static bool prepare_ledger(ggrt_context *run) {
    return GGRT_FIT(run, run->evidence->ledger.stages, run->grammar->stage_count) &&
           ggrt_order_params(run);
}

ggrt_status ggrt_keep_evidence(ggrt_context *run, bool keep) {
    if (!ggrt_may_change(run)) return run->problem.status;
    if (keep && run->grammar && ggrt_evidence_of(run) && prepare_ledger(run))
        run->recorder.notify = record_event;
    if (!keep && run->evidence) {
        close_ledger(run);
        run->free_evidence(run);
    }
    return ggrt_report(run);
}
