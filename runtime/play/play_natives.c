/* The solver's functions in the grammar language. */
#include "core/value/object.h"
#include "ggrt/operations.h"
#include "ggrt/play.h"
#include "play/analysis.h"

/* Ends a question: `value` stands unless the answer is unknown. */
static ggrt_value value_if_known(ggrt_context *run, ggrt_analysis *analysis, ggrt_answer answer,
                                 ggrt_value value, ggrt_place at) {
    if (!ggrt_end_analysis(run, analysis)) return ggrt_none();
    return answer == GGRT_UNKNOWN ? ggrt_refuse(run, at, ggrt_undecided, ggrt_none()) : value;
}

static ggrt_value truth_if_known(ggrt_context *run, ggrt_analysis *analysis, ggrt_answer answer,
                                 ggrt_place at) {
    return value_if_known(run, analysis, answer, ggrt_bool(answer == GGRT_YES), at);
}

/* Both: no if either is no, though the other be unknown. */
static ggrt_answer answer_to_both(ggrt_answer a, ggrt_answer b) {
    return a == GGRT_NO || b == GGRT_YES ? a : b;
}

/* The lock with this key, or else this flag; or GGRT_NOTHING. */
static uint32_t lock_named(const ggrt_analysis *analysis, ggrt_value name) {
    uint32_t fact = ggrt_find_fact(&analysis->level, GGRT_KEY_FACT, name);
    if (fact == GGRT_NOTHING) fact = ggrt_find_fact(&analysis->level, GGRT_FLAG_FACT, name);
    return ggrt_lock_of_fact(analysis->solver, fact);
}

ggrt_value ggrt_play_winnable(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    return truth_if_known(run, analysis, ggrt_solve_winnable(analysis->solver), at);
}

ggrt_value ggrt_play_trap_free(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    return truth_if_known(run, analysis, ggrt_solve_trap_free(analysis->solver), at);
}

ggrt_value ggrt_play_all_reachable(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    ggrt_answer all = GGRT_YES;
    for (uint32_t place = 0; place < analysis->level.place_count && !ggrt_failed(run); place++)
        all = answer_to_both(all, ggrt_solve_entered(analysis->solver, place));
    for (uint32_t move = 0; move < analysis->level.move_count && !ggrt_failed(run); move++)
        all = answer_to_both(all, ggrt_solve_taken(analysis->solver, move));
    return truth_if_known(run, analysis, all, at);
}

ggrt_value ggrt_play_can_reach(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    const uint32_t place = analysis->level.place_of[(ggrt_node)arguments[0].as.number];
    const uint32_t lock = lock_named(analysis, arguments[1]);
    const ggrt_answer answer = lock == GGRT_NOTHING
                                   ? ggrt_solve_entered(analysis->solver, place)
                                   : ggrt_solve_entered_without(analysis->solver, place, lock);
    return truth_if_known(run, analysis, answer, at);
}

ggrt_value ggrt_play_key_needed(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    if (arguments[0].kind != GGRT_STRING && arguments[0].kind != GGRT_NUMBER)
        return ggrt_refuse(run, at, "`key_needed` needs a pairId or a flag, not $1", arguments[0]);
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    const uint32_t lock = lock_named(analysis, arguments[0]);
    const ggrt_answer answer =
        lock == GGRT_NOTHING ? GGRT_NO : ggrt_solve_needed(analysis->solver, lock);
    return truth_if_known(run, analysis, answer, at);
}

ggrt_value ggrt_play_all_keys_needed(ggrt_context *run, const ggrt_value *arguments,
                                     ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    uint32_t count;
    const ggrt_level_lock *locks = ggrt_solve_locks(analysis->solver, &count);
    ggrt_answer all = GGRT_YES;
    for (uint32_t lock = 0; lock < count && all != GGRT_NO; lock++)
        if (locks[lock].kind == GGRT_KEY_LOCK)
            all = answer_to_both(all, ggrt_solve_needed(analysis->solver, lock));
    return truth_if_known(run, analysis, all, at);
}

static ggrt_value keys_for_which(ggrt_context *run, ggrt_answer (*holds)(ggrt_solver *, uint32_t),
                                 ggrt_place at) {
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    uint32_t count;
    const ggrt_level_lock *locks = ggrt_solve_locks(analysis->solver, &count);
    const size_t base = run->scratch.stack_count;
    ggrt_answer answer = GGRT_YES;
    for (uint32_t lock = 0; lock < count && answer != GGRT_UNKNOWN; lock++) {
        answer = locks[lock].kind == GGRT_KEY_LOCK ? holds(analysis->solver, lock) : GGRT_NO;
        if (answer == GGRT_YES) ggrt_push(run, locks[lock].name, at);
    }
    return value_if_known(run, analysis, answer, ggrt_pop_list(run, base, at), at);
}

ggrt_value ggrt_play_needed_keys(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    (void)arguments;
    return keys_for_which(run, ggrt_solve_needed, at);
}

static ggrt_answer is_self_locked(ggrt_solver *solver, uint32_t lock) {
    const ggrt_lock_verdict verdict = ggrt_solve_verdict(solver, lock);
    if (verdict == GGRT_LOCK_UNKNOWN) return GGRT_UNKNOWN;
    return verdict == GGRT_LOCK_SELF_LOCKED ? GGRT_YES : GGRT_NO;
}

ggrt_value ggrt_play_self_locked_keys(ggrt_context *run, const ggrt_value *arguments,
                                      ggrt_place at) {
    (void)arguments;
    return keys_for_which(run, is_self_locked, at);
}

ggrt_value ggrt_play_lock_depth(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    return value_if_known(run, analysis, GGRT_YES, ggrt_number(ggrt_solve_depth(analysis->solver)),
                          at);
}

ggrt_value ggrt_play_solution_length(ggrt_context *run, const ggrt_value *arguments,
                                     ggrt_place at) {
    (void)arguments;
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    const ggrt_solution *solution = ggrt_solve_shortest(analysis->solver);
    if (!solution)
        return value_if_known(run, analysis, ggrt_solve_winnable(analysis->solver), ggrt_none(),
                              at);
    const bool proven = solution->at_least == solution->walk.count;
    return value_if_known(run, analysis, proven ? GGRT_YES : GGRT_UNKNOWN,
                          ggrt_number((double)solution->walk.count), at);
}

ggrt_value ggrt_play_takes_at_least(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    if (arguments[0].kind != GGRT_NUMBER)
        return ggrt_refuse(run, at, "`takes_at_least` needs a number, not $1", arguments[0]);
    ggrt_analysis *analysis = ggrt_begin_analysis(run, at);
    if (!analysis) return ggrt_none();
    return truth_if_known(run, analysis,
                          ggrt_solve_at_least(analysis->solver, arguments[0].as.number), at);
}
