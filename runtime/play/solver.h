/* Questions about a level, answered over its states of play.
 *
 *     ggrt_solver *solver = ggrt_new_solver(run);
 *     if (solver && ggrt_pose(solver, &level) && ggrt_solve_winnable(solver) == GGRT_YES) ...
 *     ggrt_free_solver(solver);
 *
 * A solver remembers its answers, which last until it is posed another level. Each question has a
 * budget of work that only the level's size fixes; past it the answer is GGRT_UNKNOWN. So it is,
 * with the context's problem raised, when memory is short or the run is cancelled. */
#ifndef GGRT_SOLVER_H
#define GGRT_SOLVER_H

#include "ggrt_play.h"
#include "play/level.h"

GGRT_BEGIN_C

typedef struct ggrt_solver ggrt_solver;

/* A *walk* is such a list of moves, from the start. */
typedef struct ggrt_numbers {
    uint32_t *items;
    size_t count, room;
} ggrt_numbers;

typedef struct ggrt_solution {
    ggrt_numbers walk;
    size_t at_least; /* no solution is shorter, so one of this length is shortest */
} ggrt_solution;

typedef struct ggrt_trap_found {
    ggrt_trap_kind kind;
    ggrt_numbers walk;    /* its last move is the one that throws the level away */
    uint32_t spent;       /* as ggrt_trap_spent_edge; or GGRT_NOTHING */
    ggrt_numbers missing; /* the locks that the player then comes up against */
} ggrt_trap_found;

/* A key; a flag that some move needs; or an amount of evidence that some move needs. */
typedef struct ggrt_level_lock {
    ggrt_lock_kind kind;
    ggrt_value name;
    uint32_t round; /* as ggrt_lock_round */
    uint32_t bit;   /* the solver's own */
} ggrt_level_lock;

/* NULL if memory is short. */
ggrt_solver *ggrt_new_solver(ggrt_context *run);
void ggrt_free_solver(ggrt_solver *solver);

/* The level must stay as it is while it is asked about. */
bool ggrt_pose(ggrt_solver *solver, const ggrt_level *level);

static inline size_t ggrt_level_size(const ggrt_level *level) {
    return (size_t)level->place_count + level->move_count;
}

/* Gives the questions that follow the budget of a level of that size. */
void ggrt_budget_for_size(ggrt_solver *solver, size_t size);

ggrt_answer ggrt_solve_winnable(ggrt_solver *solver);

/* NULL unless the level is known to be winnable. */
const ggrt_solution *ggrt_solve_shortest(ggrt_solver *solver);

/* Whether the level can be won, but not in fewer moves. Far cheaper than finding the shortest. */
ggrt_answer ggrt_solve_at_least(ggrt_solver *solver, double moves);

ggrt_answer ggrt_solve_trap_free(ggrt_solver *solver);

/* NULL unless the level is known to have a trap. */
const ggrt_trap_found *ggrt_solve_trap(ggrt_solver *solver);

/* Whether some play enters the place; takes the move. */
ggrt_answer ggrt_solve_entered(ggrt_solver *solver, uint32_t place);
ggrt_answer ggrt_solve_taken(ggrt_solver *solver, uint32_t move);

/* A play that enters the place, the shortest that a budget for all such plays can find; or NULL.
 * It lasts until the next such call, or that of ggrt_solve_bypass. */
const ggrt_numbers *ggrt_solve_route(ggrt_solver *solver, uint32_t place);

/* A shortest such play, if one is found in about the time that it takes to walk; else NULL. It
 * lasts as long. */
const ggrt_numbers *ggrt_solve_plain_route(ggrt_solver *solver, uint32_t place);

/* The locks, in the order of their facts, and then by amount of evidence. */
const ggrt_level_lock *ggrt_solve_locks(ggrt_solver *solver, uint32_t *count);
uint32_t ggrt_solve_depth(ggrt_solver *solver);

/* GGRT_NOTHING if the fact is that, or no lock's. */
uint32_t ggrt_lock_of_fact(const ggrt_solver *solver, uint32_t fact);

/* The rest take a lock by its number in that list. */
ggrt_answer ggrt_solve_needed(ggrt_solver *solver, uint32_t lock);
ggrt_lock_verdict ggrt_solve_verdict(ggrt_solver *solver, uint32_t lock);

/* Whether some play enters the place, and never passes the lock. */
ggrt_answer ggrt_solve_entered_without(ggrt_solver *solver, uint32_t place, uint32_t lock);

/* True only if play enters the place, and never without the lock. It takes no pass for each lock.
 */
bool ggrt_is_plainly_behind(ggrt_solver *solver, uint32_t place, uint32_t lock);

/* The locks whose doors the walk passes. The list lasts until the next question. */
const ggrt_numbers *ggrt_locks_passed(ggrt_solver *solver, const ggrt_numbers *walk);

/* For a lock that is GGRT_LOCK_BYPASSED: a play that gets to the far side of one of its doors
 * without passing any. It lasts until the next such call. Else NULL. */
const ggrt_numbers *ggrt_solve_bypass(ggrt_solver *solver, uint32_t lock);

/* Whether the move is one of the lock's doors; whether taking it gives the lock's key. */
bool ggrt_is_door(const ggrt_solver *solver, uint32_t lock, uint32_t move);
bool ggrt_gives_key(const ggrt_solver *solver, uint32_t lock, uint32_t move);

GGRT_END_C

#endif
