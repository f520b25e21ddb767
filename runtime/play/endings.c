/* Whether play must come to an ending. A player who cannot win is in no trap if it must. */
#include "play/ways.h"

static bool has_plain_exit(const ggrt_solver *solver, uint32_t place) {
    GGRT_FOR_EXITS(move, solver, place) {
        if (solver->ways[*move].needs == solver->ways[*move].gives) return true;
    }
    return false;
}

/* A place is calm if it is an ending, or has an exit that is always open and only exits to calm
 * places. That settles a level with no cycles without a look at any state. `queue` is the path of a
 * walk in depth; a place on it is judged but not yet calm, which is right for a cycle. */
bool ggrt_is_calm(ggrt_solver *solver, uint32_t place) {
    uint8_t *marks = solver->marks;
    uint32_t depth = 0;
    if (!(marks[place] & GGRT_AT_JUDGED)) solver->queue[depth++] = place;
    while (depth) {
        const uint32_t at = solver->queue[depth - 1];
        uint32_t *cursor = &solver->by_place[at], next = at;
        if (!(marks[at] & GGRT_AT_JUDGED)) *cursor = solver->first_exit[at];
        marks[at] |= GGRT_AT_JUDGED;
        for (; *cursor < solver->first_exit[at + 1]; ++*cursor) {
            next = solver->ways[solver->exits[*cursor]].to;
            if (!(marks[next] & GGRT_AT_CALM)) break;
        }
        const bool all_calm = *cursor == solver->first_exit[at + 1];
        if (all_calm && (marks[at] & GGRT_AT_ENDING || has_plain_exit(solver, at)))
            marks[at] |= GGRT_AT_CALM;
        if (all_calm || marks[next] & GGRT_AT_JUDGED)
            depth--;
        else
            solver->queue[depth++] = next;
    }
    return marks[place] & GGRT_AT_CALM;
}

/* `spare` has these for each place of the play that is being followed. `rank` holds a place's era:
 * 1 more than the number of moves that had spent when the play was last there. */
enum { PLAY_PLACE, PLAY_EXIT, PLAY_TRAIL, PLAY_OLD_ERA, PLAY_MOVED, PLAY_NOTES };

static void follow_to(ggrt_solver *solver, uint32_t place, uint32_t trail, uint32_t era) {
    ggrt_numbers *play = &solver->spare;
    if (!GGRT_GROW(solver->run, play->items, play->room, play->count + PLAY_NOTES)) return;
    const uint32_t notes[PLAY_NOTES] = {place, solver->first_exit[place], trail,
                                        solver->rank[place], false};
    memcpy(play->items + play->count, notes, sizeof notes);
    play->count += PLAY_NOTES;
    solver->rank[place] = era;
}

static void step_back(ggrt_solver *solver) {
    solver->spare.count -= PLAY_NOTES;
    const uint32_t *notes = solver->spare.items + solver->spare.count;
    solver->rank[notes[PLAY_PLACE]] = notes[PLAY_OLD_ERA];
    ggrt_take_back(solver, notes[PLAY_TRAIL]);
}

static void note_bit_read(ggrt_solver *solver, uint32_t bit) {
    if (solver->bit_stamps[bit] != solver->stamp) ggrt_append(solver, &solver->bits_read, bit);
    solver->bit_stamps[bit] = solver->stamp;
}

/* An errand does close, here: see Note [Stand-ins]. */
static bool is_errand_spent(ggrt_solver *solver, uint32_t move) {
    GGRT_FOR_TERMS(term, solver->level, solver->level->moves[move].terms) {
        if (term->role == GGRT_FORBIDS) note_bit_read(solver, term->fact);
    }
    return ggrt_forbidden_fact(solver, move) != GGRT_NOTHING;
}

static ggrt_answer follow_every_play(ggrt_solver *solver, uint32_t from) {
    const ggrt_quest quest = ggrt_quest_from(from, 0);
    follow_to(solver, from, solver->trail_length, 1);
    while (ggrt_afford(solver, 1 + solver->word_count)) {
        if (!solver->spare.count) return GGRT_YES;
        uint32_t *notes = solver->spare.items + solver->spare.count - PLAY_NOTES;
        const uint32_t place = notes[PLAY_PLACE], trail = solver->trail_length;
        if (notes[PLAY_EXIT] == solver->first_exit[place + 1]) {
            if (!notes[PLAY_MOVED]) return GGRT_NO;
            if (ggrt_afford_state(solver, solver->word_count))
                ggrt_enter_state(solver->run, &solver->states, place, solver->held);
            step_back(solver);
            continue;
        }
        const uint32_t move = solver->exits[notes[PLAY_EXIT]++];
        const ggrt_way *way = &solver->ways[move];
        const bool is_errand = way->stand_in == move;
        GGRT_FOR_NEEDS(bit, solver, way) note_bit_read(solver, *bit);
        if (ggrt_obstacle(solver, &quest, solver->held, way) != GGRT_CLEAR ||
            (is_errand && is_errand_spent(solver, move)))
            continue;
        notes[PLAY_MOVED] = true;
        if (ggrt_is_calm(solver, way->to)) continue;
        /* A loop that spent nothing can be walked for ever. */
        const uint32_t era =
            solver->rank[place] + (is_errand || ggrt_would_spend(solver, &quest, way));
        if (solver->rank[way->to] == era) return GGRT_NO;
        ggrt_take_way(solver, way);
        if (ggrt_find_state(&solver->states, way->to, solver->held) != GGRT_NOTHING)
            ggrt_take_back(solver, trail);
        else
            follow_to(solver, way->to, trail, era);
    }
    return GGRT_UNKNOWN;
}

ggrt_answer ggrt_must_end(ggrt_solver *solver, uint32_t place) {
    solver->bits_read.count = solver->spare.count = 0;
    if (ggrt_is_calm(solver, place)) return GGRT_YES;
    solver->stamp++;
    ggrt_clear_states(&solver->states, solver->word_count);
    const ggrt_answer answer = follow_every_play(solver, place);
    while (solver->spare.count) step_back(solver);
    return answer;
}
