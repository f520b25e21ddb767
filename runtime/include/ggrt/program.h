/* Stages, blocks and gates, as a generated program strings them together. */
#ifndef GGRT_PROGRAM_H
#define GGRT_PROGRAM_H

#include "context.h"

GGRT_BEGIN_C

/* What a clause takes. After a fault each gives 0. */

GGRT_COLD double ggrt_refuse_clause(ggrt_context *run, const char *cause, ggrt_value value,
                                    ggrt_place at);

static inline bool ggrt_is_whole_number(ggrt_value value) {
    if (value.kind != GGRT_NUMBER) return false;
    const double number = value.as.number, all_whole = 9007199254740992.0;
    return number >= all_whole || number <= -all_whole || number == (double)(int64_t)number;
}

GGRT_WARM double ggrt_as_weight(ggrt_context *run, ggrt_value value, ggrt_place at) {
    if (GGRT_LIKELY(value.kind == GGRT_NUMBER && value.as.number >= 0)) return value.as.number;
    return ggrt_refuse_clause(run, "a weight must be a number from 0, not $1", value, at);
}

GGRT_WARM double ggrt_as_priority(ggrt_context *run, ggrt_value value, ggrt_place at) {
    if (GGRT_LIKELY(ggrt_is_whole_number(value))) return value.as.number;
    return ggrt_refuse_clause(run, "a priority must be a whole number, not $1", value, at);
}

double ggrt_as_share(ggrt_context *run, ggrt_value value, ggrt_place at);
double ggrt_as_limit(ggrt_context *run, ggrt_value value, ggrt_place at);
double ggrt_as_delay(ggrt_context *run, ggrt_value value, ggrt_place at);
double ggrt_as_passes(ggrt_context *run, ggrt_value value, ggrt_place at);
double ggrt_as_tries(ggrt_context *run, ggrt_value value, ggrt_place at);
double ggrt_as_side(ggrt_context *run, ggrt_value value, ggrt_place at);

/* What an `extern` function returned, once it is known to be a value of the language. */
ggrt_value ggrt_from_host(ggrt_context *run, ggrt_value value, ggrt_place at);

/* Runs a stage, or goes on with it. Returns false if the run has failed or paused. */
bool ggrt_run_stage(ggrt_context *run, uint32_t stage);

/* For a stage's own loop. */

GGRT_HOT bool ggrt_takes_part(const ggrt_context *run, const ggrt_rule_state *rule,
                              const ggrt_rule_state *leader) {
    return leader->firings < rule->most && run->iter >= rule->delay;
}

GGRT_HOT bool ggrt_heap_is_full(const ggrt_context *run) {
    return GGRT_UNLIKELY(ggrt_heap_used(&run->heap) > run->collect_at);
}

/* Blocks are known by how deeply they are nested. */

typedef double ggrt_block_count(ggrt_context *run);

void ggrt_begin_repeat(ggrt_context *run, uint32_t depth, ggrt_block_count *count);
bool ggrt_next_pass(ggrt_context *run, uint32_t depth, ggrt_place at);

void ggrt_begin_attempt(ggrt_context *run, uint32_t depth, ggrt_block_count *count);
void ggrt_end_attempt(ggrt_context *run, uint32_t depth);
/* Takes a failed try back; or, if that was the last, ends the attempt and returns false. */
bool ggrt_try_again(ggrt_context *run, uint32_t depth, ggrt_place at);

/* Clears the problem, and returns true, if it is only that an answer is unknown. */
static inline bool ggrt_was_undecided(ggrt_context *run) {
    if (!ggrt_failed(run) || run->problem.cause != ggrt_undecided) return false;
    run->problem.status = GGRT_OK;
    return true;
}

/* Notes a gate's outcome, and returns it. */
bool ggrt_gate(ggrt_context *run, const char *name, ggrt_place at, bool passed);
/* The last gate's failure has reached the top. */
void ggrt_reject(ggrt_context *run);

GGRT_END_C

#endif
