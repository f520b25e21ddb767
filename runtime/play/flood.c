/* Floods: bounds on what any play can do. */
#include "play/ways.h"

typedef struct level_flood {
    ggrt_solver *solver;
    const ggrt_quest *quest;
    uint64_t *usable; /* the bits held, less the keys that wait for the next round */
    uint32_t queued;  /* moves in the solver's `queue` */
    uint32_t noticed; /* bits of the trail */
    uint32_t marks;   /* of all the places reached */
    bool took_goal;
} level_flood;

static void flood_place(level_flood *flood, uint32_t place) {
    ggrt_solver *solver = flood->solver;
    if (solver->place_stamps[place] == solver->stamp) return;
    solver->place_stamps[place] = solver->stamp;
    flood->marks |= solver->marks[place];
    GGRT_FOR_EXITS(move, solver, place) solver->queue[flood->queued++] = *move;
}

/* `by_bit` and `by_move` chain the moves that wait for each bit. */
static void release_bit(level_flood *flood, uint32_t bit) {
    ggrt_solver *solver = flood->solver;
    ggrt_put_bit(flood->usable, bit);
    if (solver->bit_stamps[bit] != solver->stamp) return;
    for (uint32_t move = solver->by_bit[bit]; move != GGRT_NOTHING; move = solver->by_move[move])
        solver->queue[flood->queued++] = move;
}

static void flood_round(level_flood *flood, ggrt_numbers *opened) {
    ggrt_solver *solver = flood->solver;
    while (flood->queued && ggrt_afford(solver, 1)) {
        const uint32_t move = solver->queue[--flood->queued];
        const ggrt_way *way = &solver->ways[move];
        const uint32_t lacking = ggrt_obstacle(solver, flood->quest, flood->usable, way);
        if (lacking == GGRT_BARRED) continue;
        if (lacking != GGRT_CLEAR) {
            const bool others = solver->bit_stamps[lacking] == solver->stamp;
            solver->by_move[move] = others ? solver->by_bit[lacking] : GGRT_NOTHING;
            solver->by_bit[lacking] = move;
            solver->bit_stamps[lacking] = solver->stamp;
            continue;
        }
        if (opened) ggrt_append(solver, opened, move);
        const ggrt_survey *survey = flood->quest->survey;
        flood->took_goal |=
            survey ? survey->moves[move] == GGRT_UNKNOWN : move == flood->quest->goal_move;
        ggrt_take_way(solver, way);
        flood_place(flood, way->to);
        for (; flood->noticed < solver->trail_length; flood->noticed++) {
            const uint32_t bit = solver->trail[flood->noticed];
            if (bit < solver->first_unspent && solver->bits[bit].lock == GGRT_NOTHING)
                release_bit(flood, bit);
        }
    }
}

static bool reached_goal(const level_flood *flood) {
    const ggrt_solver *solver = flood->solver;
    const ggrt_quest *quest = flood->quest;
    if (flood->marks & quest->goal_marks) return true;
    if (quest->goal_bit != GGRT_NOTHING) return ggrt_has_bit(solver->held, quest->goal_bit);
    for (size_t i = 0; quest->goal_move != GGRT_NOTHING && i < solver->wanted.count; i++)
        if (!ggrt_has_bit(solver->held, solver->wanted.items[i])) return false;
    return flood->took_goal;
}

static bool flood_in_rounds(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *opened,
                            bool numbers_rounds) {
    const uint32_t began = solver->trail_length;
    level_flood flood = {solver, quest, solver->spare_bits, 0, began, 0, false};
    memcpy(flood.usable, solver->held, solver->word_count * sizeof *flood.usable);
    uint32_t released = numbers_rounds ? 0 : began;
    for (uint32_t i = released; i < began; i++)
        if (solver->bits[solver->trail[i]].lock != GGRT_NOTHING)
            ggrt_flip_bit(flood.usable, solver->trail[i]);
    solver->stamp++;
    if (opened) opened->count = 0;
    flood_place(&flood, quest->from);
    uint32_t round = 0;
    do {
        flood_round(&flood, opened);
        round++;
        bool yields_key = false;
        for (; released < solver->trail_length; released++) {
            const uint32_t lock = solver->bits[solver->trail[released]].lock;
            if (lock == GGRT_NOTHING) continue;
            release_bit(&flood, solver->trail[released]);
            if (numbers_rounds) solver->locks[lock].round = round;
            yields_key |= solver->locks[lock].kind == GGRT_KEY_LOCK;
        }
        if (numbers_rounds) solver->findings.depth += yields_key;
    } while (flood.queued && ggrt_afford(solver, 0));
    const bool reached = reached_goal(&flood);
    ggrt_take_back(solver, began);
    return reached;
}

bool ggrt_flood(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *opened) {
    return flood_in_rounds(solver, quest, opened, false);
}

void ggrt_flood_from_start(ggrt_solver *solver) {
    if (solver->findings.flooded || solver->level->start == GGRT_NOTHING) return;
    solver->findings.flooded = true;
    const ggrt_quest quest = ggrt_quest_from(solver->level->start, 0);
    solver->work = INT64_MAX; /* it looks at a move once for each need */
    ggrt_hold_first_bits(solver);
    flood_in_rounds(solver, &quest, &solver->flood_order, true);
}
