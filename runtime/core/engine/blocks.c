/* `repeat`, `attempt` and gates. */
#include "core/engine/history.h"
#include "core/engine/run.h"
#include "core/engine/step.h"
#include "core/engine/upkeep.h"

void ggrt_begin_repeat(ggrt_context *run, uint32_t depth, ggrt_block_count *count) {
    static const char key[] = "/blocks";
    ggrt_block_state *block = &run->blocks[depth];
    block->passes = block->count = 0;
    if (ggrt_failed(run)) return;
    run->draws =
        run->blocks_begun ? run->block_draws : ggrt_stream_for(key, sizeof key - 1, run->seed);
    run->blocks_begun = true;
    block->count = ggrt_count_of(count(run));
    run->block_draws = run->draws;
    if (!ggrt_failed(run)) run->doing = NULL;
}

/* A block can go round without making a step, so its passes have a budget too. */
static bool spend_pass(ggrt_context *run, uint32_t depth, ggrt_place at) {
    ggrt_block_state *block = &run->blocks[depth];
    if (ggrt_stopped(run) || block->passes == block->count) return false;
    block->passes++;
    if (++run->passes_spent > run->max_steps && block->passes > 1)
        ggrt_raise(run, GGRT_LIMIT, at,
                   "the run passed its limit of $1 steps, which also bounds the passes through "
                   "its blocks",
                   ggrt_number((double)run->max_steps), ggrt_none());
    else if (ggrt_heap_is_full(run))
        ggrt_upkeep(run, true);
    return !ggrt_failed(run);
}

bool ggrt_next_pass(ggrt_context *run, uint32_t depth, ggrt_place at) {
    if (!spend_pass(run, depth, at)) return false;
    if (run->recorder.notify) {
        ggrt_event event = ggrt_event_here(run, GGRT_PASS_BEGAN);
        event.place = at;
        event.count = depth;
        run->recorder.notify(run->recorder.user, run, &event);
    }
    return true;
}

static void copy_state(ggrt_context *run, ggrt_value *vars, const ggrt_value *from_vars,
                       uint64_t *firings, const uint64_t *from_firings) {
    memcpy(vars, from_vars, run->grammar->var_count * sizeof *vars);
    memcpy(firings, from_firings, run->grammar->sizes.firings * sizeof *firings);
}

void ggrt_begin_attempt(ggrt_context *run, uint32_t depth, ggrt_block_count *count) {
    const size_t vars = run->grammar->var_count, firings = run->grammar->sizes.firings;
    const size_t open = run->open_attempts;
    ggrt_block_state *block = &run->blocks[depth];
    ggrt_begin_repeat(run, depth, count);
    if (ggrt_failed(run) || !GGRT_FIT(run, run->saved_vars, (open + 1) * vars) ||
        !GGRT_FIT(run, run->saved_firings, (open + 1) * firings))
        return;
    /* Once the attempt is open, the dead slots that it began with cannot be reclaimed. */
    ggrt_upkeep(run, true);
    copy_state(run, run->saved_vars + open * vars, run->vars, run->saved_firings + open * firings,
               run->firings);
    run->open_attempts++;
    block->passes = 1;
    block->outer = run->undo.since;
    block->next_id = ggrt_next_id(&run->graph);
    block->steps = run->steps;
    block->text_writes = run->text_writes;
    ggrt_log_since(run, &run->undo, ggrt_now(run, &run->undo));
}

void ggrt_end_attempt(ggrt_context *run, uint32_t depth) {
    if (ggrt_failed(run)) return;
    if (--run->open_attempts)
        ggrt_log_since(run, &run->undo, run->blocks[depth].outer);
    else
        ggrt_clear_log(run, &run->undo);
    run->unmovable_dead = 0;
}

bool ggrt_try_again(ggrt_context *run, uint32_t depth, ggrt_place at) {
    const ggrt_block_state *block = &run->blocks[depth];
    if (!spend_pass(run, depth, at)) {
        run->failed_tries = block->passes;
        ggrt_end_attempt(run, depth);
        return false;
    }
    const size_t open = run->open_attempts - 1;
    ggrt_undo(run, block->next_id);
    copy_state(run, run->vars, run->saved_vars + open * run->grammar->var_count, run->firings,
               run->saved_firings + open * run->grammar->sizes.firings);
    run->steps = block->steps;
    run->text_writes = block->text_writes;
    ggrt_event event = ggrt_event_here(run, GGRT_TRYING_AGAIN);
    event.place = at;
    event.count = block->passes - 1;
    ggrt_notify(run, &event);
    return !ggrt_failed(run);
}

bool ggrt_gate(ggrt_context *run, const char *name, ggrt_place at, bool passed) {
    if (ggrt_was_undecided(run)) passed = false;
    if (ggrt_failed(run)) return false;
    run->doing = NULL;
    if (!passed) {
        run->failed_gate = name;
        run->failed_gate_place = at;
        run->failed_tries = 1;
    }
    ggrt_event event = ggrt_event_here(run, passed ? GGRT_GATE_PASSED : GGRT_GATE_FAILED);
    event.text = name;
    event.place = at;
    ggrt_notify(run, &event);
    return passed;
}

void ggrt_reject(ggrt_context *run) {
    ggrt_raise(run, GGRT_REJECTED, run->failed_gate_place, "", ggrt_none(), ggrt_none());
}
