/* Explains a trap that was found: a short walk to it, the move that loses, and what is lacking. */
#include "play/ways.h"

/* Puts the shortest play of the trap's case in its place, if that leads to a trap too. */
static void shorten_trap(ggrt_solver *solver) {
    ggrt_numbers *walk = &solver->trap.walk, *trial = &solver->trial;
    const ggrt_quest quest = ggrt_quest_for_case(solver, walk->items[walk->count - 1]);
    size_t at_least;
    ggrt_use_stand_ins(solver, walk);
    ggrt_renew_budget(solver);
    if (ggrt_shortest(solver, &quest, walk->count, trial, &at_least) != GGRT_YES) return;
    const uint32_t place = ggrt_replay(solver, trial, trial->count);
    if (ggrt_can_win_from(solver, place) == GGRT_NO && ggrt_must_end(solver, place) == GGRT_NO)
        ggrt_swap_lists(walk, trial);
}

static void cut_after_losing_move(ggrt_solver *solver) {
    ggrt_numbers *walk = &solver->trap.walk;
    for (size_t winning = 0; winning + 1 < walk->count;) {
        const size_t middle = winning + (walk->count - winning) / 2;
        ggrt_renew_budget(solver);
        if (ggrt_can_win_from(solver, ggrt_replay(solver, walk, middle)) == GGRT_NO)
            walk->count = middle;
        else
            winning = middle;
    }
}

static void list_missing_locks(ggrt_solver *solver) {
    ggrt_trap_found *trap = &solver->trap;
    const ggrt_quest quest =
        ggrt_quest_from(ggrt_replay(solver, &trap->walk, trap->walk.count), GGRT_AT_WIN);
    trap->missing.count = 0;
    ggrt_renew_budget(solver);
    if (ggrt_pursue(solver, &quest) != GGRT_NO) return;
    for (size_t i = 0; i < solver->lacked.count; i++) {
        const uint32_t lock = solver->bits[solver->lacked.items[i]].lock;
        if (lock != GGRT_NOTHING) ggrt_append(solver, &trap->missing, lock);
    }
}

static uint32_t find_spent_move(ggrt_solver *solver) {
    const ggrt_numbers *walk = &solver->trap.walk;
    ggrt_quest quest = ggrt_quest_from(ggrt_replay(solver, walk, walk->count), GGRT_AT_WIN);
    quest.unspent = true;
    ggrt_renew_budget(solver);
    if (ggrt_pursue(solver, &quest) != GGRT_YES || !ggrt_retrace(solver, &quest, &solver->trial))
        return GGRT_NOTHING;
    ggrt_take_back(solver, solver->root_trail);
    quest.unspent = false;
    for (size_t i = 0; i < solver->trial.count; i++) {
        const ggrt_way *way = &solver->ways[solver->trial.items[i]];
        if (ggrt_obstacle(solver, &quest, solver->held, way) != GGRT_CLEAR)
            return solver->trial.items[i];
        ggrt_take_way(solver, way);
    }
    return GGRT_NOTHING;
}

const ggrt_trap_found *ggrt_solve_trap(ggrt_solver *solver) {
    ggrt_trap_found *trap = &solver->trap;
    if (ggrt_solve_trap_free(solver) != GGRT_NO) return NULL;
    if (!solver->findings.has_trap) {
        solver->findings.has_trap = true;
        if (trap->walk.count) shorten_trap(solver);
        cut_after_losing_move(solver);
        list_missing_locks(solver);
        trap->spent = find_spent_move(solver);
        trap->kind = !trap->walk.count             ? GGRT_START_TRAP
                     : trap->spent == GGRT_NOTHING ? GGRT_ONE_WAY_TRAP
                                                   : GGRT_SPENT_TRAP;
    }
    return ggrt_failed(solver->run) ? NULL : trap;
}
