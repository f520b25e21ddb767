/* Note [Finding traps]. A play that ends in a trap has a first move after which the level cannot be
 * won, and that move leads to a trap already. So it is enough to clear each move in turn. Nearly
 * all are cleared by what lies close by (risky_moves.c). Another is clear if, with only what is
 * sure to be held after it (see Note [Certainties]), the player can get back to where it began, or
 * win.
 *
 * For a move that is left, the solver finds a play that makes it, and judges the state after it. If
 * that is no trap, it picks a fact on which the verdict turned, and looks at the plays without that
 * fact and those with it; and so on, until each case is cleared or has no play. */
#include "play/ways.h"

static void count_evidence_held(ggrt_solver *solver) {
    if (solver->first_threshold == solver->first_unspent) return;
    solver->work -= solver->first_threshold / 4;
    for (uint32_t fact = 0; fact < solver->first_threshold; fact++) {
        if (!solver->bits[fact].evidence || !ggrt_has_bit(solver->held, fact)) continue;
        ggrt_flip_bit(solver->held, fact);
        ggrt_gain(solver, fact);
    }
}

/* `choices` has two numbers for each fact that the present case fixes: it, and whether it is held.
 * Holds the least that a play of this case can hold after the way. */
static void hold_the_least(ggrt_solver *solver, const ggrt_way *way) {
    ggrt_hold_nothing(solver);
    solver->work -= solver->word_count / 8;
    if (solver->facts_before.known)
        ggrt_certain_after(solver, &solver->facts_before, way, solver->held);
    else
        GGRT_FOR_BITS(bit, solver, way->needs, way->end) {
            if (*bit < solver->first_unspent) ggrt_put_bit(solver->held, *bit);
        }
    for (size_t i = 0; i < solver->choices.count; i += 2) {
        const uint32_t fact = solver->choices.items[i];
        const uint32_t bit = solver->choices.items[i + 1] ? fact : solver->bits[fact].twin;
        if (bit != GGRT_NOTHING) ggrt_put_bit(solver->held, bit);
        if (bit != fact || !solver->facts_before.known) continue;
        const uint64_t *implied = ggrt_certain_before(solver, &solver->facts_before, fact);
        for (size_t word = 0; word < solver->word_count; word++)
            solver->held[word] |= implied[word];
    }
    count_evidence_held(solver);
}

/* Marks a place from which whoever gets there can win, so that later searches can stop at it. */
static void try_to_prove_safe(ggrt_solver *solver, uint32_t place) {
    if (solver->marks[place] & (GGRT_AT_SAFETY | GGRT_AT_DOUBT)) return;
    const ggrt_way stay = {place, place, 0, 0, 0, GGRT_NOTHING, false, false};
    const ggrt_quest quest = ggrt_quest_from(place, GGRT_AT_SAFETY);
    hold_the_least(solver, &stay);
    solver->marks[place] |=
        ggrt_pursue(solver, &quest) == GGRT_YES ? GGRT_AT_SAFETY : GGRT_AT_DOUBT;
}

static bool is_surely_clear(ggrt_solver *solver, const ggrt_way *way) {
    if (solver->marks[way->to] & GGRT_AT_SAFETY) return true;
    ggrt_find_certainties(solver, &solver->facts_before);
    ggrt_quest back = ggrt_quest_from(way->to, GGRT_AT_SAFETY | (way->spends ? 0 : GGRT_AT_TARGET));
    back.thrifty = true;
    hold_the_least(solver, way);
    solver->marks[way->from] |= GGRT_AT_TARGET;
    const uint32_t reached = ggrt_stroll(solver, &back, way->to, back.goal_marks, UINT32_MAX);
    const bool clear = reached != GGRT_NOTHING || ggrt_pursue(solver, &back) == GGRT_YES;
    solver->marks[way->from] &= (uint8_t)~GGRT_AT_TARGET;
    if (reached != way->from) try_to_prove_safe(solver, way->to);
    return clear || solver->marks[way->to] & GGRT_AT_SAFETY;
}

ggrt_quest ggrt_quest_for_case(ggrt_solver *solver, uint32_t move) {
    ggrt_quest quest = ggrt_quest_from(solver->level->start, 0);
    quest.goal_move = move;
    quest.bans = true;
    solver->wanted.count = 0;
    memset(solver->banned, 0, solver->word_count * sizeof *solver->banned);
    for (size_t i = 0; i < solver->choices.count; i += 2)
        if (solver->choices.items[i + 1])
            ggrt_append(solver, &solver->wanted, solver->choices.items[i]);
        else
            ggrt_put_bit(solver->banned, solver->choices.items[i]);
    return quest;
}

ggrt_answer ggrt_can_win_from(ggrt_solver *solver, uint32_t place) {
    const ggrt_quest quest = ggrt_quest_from(place, GGRT_AT_SAFETY);
    const uint32_t trail = solver->trail_length;
    const ggrt_answer answer = ggrt_pursue(solver, &quest);
    ggrt_take_back(solver, trail);
    return answer;
}

/* A fact that the present case leaves open and that decides the bit, or GGRT_NOTHING. The state is
 * that of hold_the_least. */
static uint32_t open_fact_behind(const ggrt_solver *solver, uint32_t bit) {
    if (ggrt_is_threshold(solver, bit)) {
        for (uint32_t fact = 0; fact < solver->first_threshold; fact++)
            if (solver->bits[fact].evidence && open_fact_behind(solver, fact) == fact) return fact;
        return GGRT_NOTHING;
    }
    const uint32_t fact = bit < solver->first_unspent ? bit : solver->bits[bit].twin;
    const uint32_t twin = solver->bits[fact].twin;
    const bool is_fixed = ggrt_has_bit(solver->held, fact) || ggrt_has_bit(solver->banned, fact) ||
                          (twin != GGRT_NOTHING && ggrt_has_bit(solver->held, twin));
    return is_fixed ? GGRT_NOTHING : fact;
}

static uint32_t first_open_fact(ggrt_solver *solver, const ggrt_way *way) {
    uint32_t fact = GGRT_NOTHING;
    hold_the_least(solver, way);
    for (size_t i = 0; fact == GGRT_NOTHING && i < solver->bits_read.count; i++)
        fact = open_fact_behind(solver, solver->bits_read.items[i]);
    return fact;
}

/* Whether a play of the present case shows a trap. If it does not, `bits_read` lists bits on which
 * that turned; at first it lists those that the least state of the case lacks to win. */
static ggrt_answer judge_a_play(ggrt_solver *solver, const ggrt_quest *quest) {
    ggrt_numbers *bits = &solver->bits_read;
    const ggrt_way *arrival = &solver->ways[solver->level->move_count];
    const uint32_t place = solver->ways[quest->goal_move].to;
    ggrt_hold_first_bits(solver);
    const ggrt_answer exists = ggrt_obstacle(solver, quest, solver->held, arrival) == GGRT_CLEAR
                                   ? ggrt_pursue(solver, quest)
                                   : GGRT_NO;
    if (exists == GGRT_NO) bits->count = 0;
    if (exists != GGRT_YES) return exists;
    if (!ggrt_retrace(solver, quest, &solver->trap.walk)) return GGRT_UNKNOWN;
    const ggrt_answer wins = ggrt_can_win_from(solver, place);
    if (wins == GGRT_NO) return ggrt_opposite(ggrt_must_end(solver, place));
    size_t kept = 0;
    for (size_t i = 0; i < bits->count; i++)
        if (ggrt_has_bit(solver->held, bits->items[i])) bits->items[kept++] = bits->items[i];
    bits->count = kept;
    return ggrt_opposite(wins);
}

/* Whether a trap turns up in the present case. If not, `*split` is the fact by which to divide the
 * case, or GGRT_NOTHING if all of it is clear. */
static ggrt_answer judge_case(ggrt_solver *solver, uint32_t move, uint32_t *split) {
    enum { MOST_BLIND_CHOICES = 4 };
    const ggrt_way *way = &solver->ways[move];
    const ggrt_quest quest = ggrt_quest_for_case(solver, move);
    *split = GGRT_NOTHING;
    hold_the_least(solver, way);
    ggrt_answer answer = ggrt_can_win_from(solver, way->to);
    if (answer != GGRT_NO) return ggrt_opposite(answer);
    /* A fork without its key is settled here, with no play from the start. But only plays tell
     * which cases are real, so it must not go deep. */
    if (solver->choices.count / 2 > MOST_BLIND_CHOICES ||
        ggrt_must_end(solver, way->to) != GGRT_YES) {
        ggrt_swap_lists(&solver->bits_read, &solver->lacked);
        answer = judge_a_play(solver, &quest);
    }
    if (answer == GGRT_NO) *split = first_open_fact(solver, way);
    return answer;
}

static ggrt_answer leads_to_trap(ggrt_solver *solver, uint32_t move) {
    ggrt_numbers *choices = &solver->choices;
    while (ggrt_afford(solver, 1 + choices->count)) {
        uint32_t split;
        const ggrt_answer answer = judge_case(solver, move, &split);
        if (answer != GGRT_NO) return answer;
        if (split != GGRT_NOTHING) {
            ggrt_append(solver, choices, split);
            ggrt_append(solver, choices, false);
            continue;
        }
        while (choices->count && choices->items[choices->count - 1]) choices->count -= 2;
        if (!choices->count) return GGRT_NO;
        choices->items[choices->count - 1] = true;
    }
    return GGRT_UNKNOWN;
}

static ggrt_answer has_any_trap(ggrt_solver *solver) {
    const ggrt_answer winnable = ggrt_solve_winnable(solver);
    if (winnable == GGRT_UNKNOWN) return winnable;
    if (solver->level->start == GGRT_NOTHING) return GGRT_NO;
    ggrt_flood_from_start(solver);
    ggrt_renew_budget(solver);
    solver->trap.walk.count = solver->choices.count = 0;
    if (winnable == GGRT_NO) {
        ggrt_hold_first_bits(solver);
        return ggrt_opposite(ggrt_must_end(solver, solver->level->start));
    }
    if (ggrt_is_calm(solver, solver->level->start)) return GGRT_NO;
    ggrt_list_risky_moves(solver);
    ggrt_answer found = GGRT_NO;
    /* Last first, so that the places ahead of a move are known to be safe. */
    for (size_t i = solver->risky.count; i--;) {
        const uint32_t move = solver->risky.items[i];
        if (!ggrt_afford(solver, 1)) return GGRT_UNKNOWN;
        if (is_surely_clear(solver, &solver->ways[move])) continue;
        /* A move that is too hard must leave enough to find a plain trap behind another. */
        const int64_t reserve = solver->work / 2;
        solver->work -= reserve;
        const ggrt_answer answer = leads_to_trap(solver, move);
        solver->work += reserve;
        if (answer == GGRT_YES) return answer;
        if (answer == GGRT_UNKNOWN) found = answer;
        solver->choices.count = 0;
    }
    return ggrt_failed(solver->run) ? GGRT_UNKNOWN : found;
}

ggrt_answer ggrt_solve_trap_free(ggrt_solver *solver) {
    ggrt_findings *findings = &solver->findings;
    if (!findings->has_trap_free) findings->trap_free = ggrt_opposite(has_any_trap(solver));
    findings->has_trap_free = true;
    return findings->trap_free;
}
