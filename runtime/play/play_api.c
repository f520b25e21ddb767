/* The solver, as games call it: ggrt_play.h. */
#include "core/api/reading.h"
#include "core/engine/run.h"
#include "play/analysis.h"

/* One question. Its problems are its own: they neither end a run nor hide that of an earlier call.
 * `solver` is NULL if it cannot be asked. */
typedef struct play_call {
    ggrt_context *run;
    ggrt_problem standing;
    ggrt_analysis *analysis;
    ggrt_solver *solver;
} play_call;

static void begin_play_call(ggrt_context *run, play_call *call) {
    call->run = run;
    call->standing = run->problem;
    run->problem.status = GGRT_OK;
    ggrt_forget_idle_cancel(run);
    call->analysis = ggrt_begin_analysis(run, 0);
    call->solver = call->analysis ? call->analysis->solver : NULL;
}

/* Whether the answer stands. */
static bool end_play_call(const play_call *call) {
    ggrt_context *run = call->run;
    const bool sound = ggrt_end_analysis(run, call->analysis);
    ggrt_analysis *analysis = ggrt_analysis_of(run);
    if (analysis) analysis->error[0] = 0;
    if (analysis && !sound)
        ggrt_describe_cause(&run->problem, analysis->error, sizeof analysis->error);
    run->problem = call->standing;
    return sound;
}

static ggrt_answer end_with_answer(const play_call *call, ggrt_answer answer) {
    return end_play_call(call) ? answer : GGRT_UNKNOWN;
}

static size_t end_with_number(const play_call *call, size_t number) {
    return end_play_call(call) ? number : 0;
}

const char *ggrt_play_error(ggrt_context *run) {
    const ggrt_problem standing = run->problem;
    const ggrt_analysis *analysis = ggrt_analysis_of(run);
    run->problem = standing;
    return analysis ? analysis->error : "out of memory";
}

ggrt_node ggrt_play_start(ggrt_context *run) {
    play_call call;
    begin_play_call(run, &call);
    if (!end_play_call(&call)) return 0;
    const ggrt_level *level = &call.analysis->level;
    return level->start == GGRT_NOTHING ? 0 : level->places[level->start].node;
}

static ggrt_answer ask_of_level(ggrt_context *run, ggrt_answer (*question)(ggrt_solver *)) {
    play_call call;
    begin_play_call(run, &call);
    return end_with_answer(&call, call.solver ? question(call.solver) : GGRT_UNKNOWN);
}

/* After a question that was answered. */
static ggrt_edge edge_of_move(ggrt_context *run, uint32_t move) {
    return move == GGRT_NOTHING ? 0 : ggrt_analysis_of(run)->level.moves[move].edge;
}

/* ---- Winning -------------------------------------------------------------------------------- */

ggrt_answer ggrt_winnable(ggrt_context *run) {
    return ask_of_level(run, ggrt_solve_winnable);
}

static const ggrt_solution *solution_for_host(ggrt_context *run) {
    play_call call;
    begin_play_call(run, &call);
    const ggrt_solution *solution = call.solver ? ggrt_solve_shortest(call.solver) : NULL;
    return end_play_call(&call) ? solution : NULL;
}

size_t ggrt_solution_length(ggrt_context *run) {
    const ggrt_solution *solution = solution_for_host(run);
    return solution ? solution->walk.count : 0;
}

ggrt_edge ggrt_solution_edge(ggrt_context *run, size_t index) {
    const ggrt_solution *solution = solution_for_host(run);
    return solution && index < solution->walk.count ? edge_of_move(run, solution->walk.items[index])
                                                    : 0;
}

size_t ggrt_solution_bound(ggrt_context *run) {
    const ggrt_solution *solution = solution_for_host(run);
    return solution ? solution->at_least : 0;
}

/* ---- Traps ---------------------------------------------------------------------------------- */

ggrt_answer ggrt_trap_free(ggrt_context *run) {
    return ask_of_level(run, ggrt_solve_trap_free);
}

static const ggrt_trap_found *trap_for_host(ggrt_context *run) {
    play_call call;
    begin_play_call(run, &call);
    const ggrt_trap_found *trap = call.solver ? ggrt_solve_trap(call.solver) : NULL;
    return end_play_call(&call) ? trap : NULL;
}

ggrt_trap_kind ggrt_trap(ggrt_context *run) {
    const ggrt_trap_found *trap = trap_for_host(run);
    return trap ? trap->kind : GGRT_NO_TRAP;
}

size_t ggrt_trap_length(ggrt_context *run) {
    const ggrt_trap_found *trap = trap_for_host(run);
    return trap ? trap->walk.count : 0;
}

ggrt_edge ggrt_trap_edge(ggrt_context *run, size_t index) {
    const ggrt_trap_found *trap = trap_for_host(run);
    return trap && index < trap->walk.count ? edge_of_move(run, trap->walk.items[index]) : 0;
}

ggrt_edge ggrt_trap_spent_edge(ggrt_context *run) {
    const ggrt_trap_found *trap = trap_for_host(run);
    return trap ? edge_of_move(run, trap->spent) : 0;
}

/* ---- Locks ---------------------------------------------------------------------------------- */

/* Begins a call. NULL if there is no such lock. */
static const ggrt_level_lock *begin_lock_call(ggrt_context *run, play_call *call, size_t lock) {
    uint32_t count = 0;
    begin_play_call(run, call);
    const ggrt_level_lock *locks = call->solver ? ggrt_solve_locks(call->solver, &count) : NULL;
    return lock < count ? &locks[lock] : NULL;
}

static const ggrt_level_lock *lock_for_host(ggrt_context *run, size_t lock) {
    play_call call;
    const ggrt_level_lock *found = begin_lock_call(run, &call, lock);
    return end_play_call(&call) ? found : NULL;
}

size_t ggrt_lock_count(ggrt_context *run) {
    play_call call;
    uint32_t count = 0;
    begin_play_call(run, &call);
    if (call.solver) ggrt_solve_locks(call.solver, &count);
    return end_with_number(&call, count);
}

ggrt_lock_kind ggrt_lock_kind_of(ggrt_context *run, size_t lock) {
    const ggrt_level_lock *found = lock_for_host(run, lock);
    return found ? found->kind : GGRT_KEY_LOCK;
}

const ggrt_value *ggrt_lock_name(ggrt_context *run, size_t lock) {
    const ggrt_level_lock *found = lock_for_host(run, lock);
    return found ? &found->name : &ggrt_missing;
}

size_t ggrt_lock_round(ggrt_context *run, size_t lock) {
    const ggrt_level_lock *found = lock_for_host(run, lock);
    return found ? found->round : 0;
}

ggrt_answer ggrt_lock_needed(ggrt_context *run, size_t lock) {
    play_call call;
    const bool exists = begin_lock_call(run, &call, lock);
    return end_with_answer(&call,
                           exists ? ggrt_solve_needed(call.solver, (uint32_t)lock) : GGRT_NO);
}

ggrt_lock_verdict ggrt_lock_verdict_of(ggrt_context *run, size_t lock) {
    play_call call;
    const ggrt_lock_verdict verdict = begin_lock_call(run, &call, lock)
                                          ? ggrt_solve_verdict(call.solver, (uint32_t)lock)
                                          : GGRT_LOCK_UNKNOWN;
    return end_play_call(&call) ? verdict : GGRT_LOCK_UNKNOWN;
}

size_t ggrt_lock_depth(ggrt_context *run) {
    play_call call;
    begin_play_call(run, &call);
    return end_with_number(&call, call.solver ? ggrt_solve_depth(call.solver) : 0);
}

/* ---- Reach ---------------------------------------------------------------------------------- */

static uint32_t place_for_host(const play_call *call, ggrt_node node) {
    return call->solver && node && node < call->run->graph.node_end
               ? call->analysis->level.place_of[node]
               : GGRT_NOTHING;
}

ggrt_answer ggrt_can_reach(ggrt_context *run, ggrt_node node) {
    play_call call;
    begin_play_call(run, &call);
    const uint32_t place = place_for_host(&call, node);
    return end_with_answer(&call, place == GGRT_NOTHING ? GGRT_NO
                                                        : ggrt_solve_entered(call.solver, place));
}

ggrt_answer ggrt_can_reach_without(ggrt_context *run, ggrt_node node, size_t lock) {
    play_call call;
    const uint32_t place =
        begin_lock_call(run, &call, lock) ? place_for_host(&call, node) : GGRT_NOTHING;
    return end_with_answer(&call, place == GGRT_NOTHING ? GGRT_NO
                                                        : ggrt_solve_entered_without(
                                                              call.solver, place, (uint32_t)lock));
}

/* Moves are in the order of their edges. */
static uint32_t move_of_edge(const ggrt_level *level, ggrt_edge edge) {
    for (uint32_t low = 0, high = level->move_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (level->moves[middle].edge == edge) return middle;
        if (level->moves[middle].edge < edge)
            low = middle + 1;
        else
            high = middle;
    }
    return GGRT_NOTHING;
}

ggrt_answer ggrt_can_take(ggrt_context *run, ggrt_edge edge) {
    play_call call;
    begin_play_call(run, &call);
    const uint32_t move = call.solver ? move_of_edge(&call.analysis->level, edge) : GGRT_NOTHING;
    return end_with_answer(&call,
                           move == GGRT_NOTHING ? GGRT_NO : ggrt_solve_taken(call.solver, move));
}
