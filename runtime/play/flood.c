/* Floods: bounds on what any play can do, and on what every play must have done. */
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

/* Note [Certainties]. What is sure to have happened at a place is what is so after every way into
 * it, and likewise for a bit and the ways that give it. After a way, it is what was so at its
 * source and for each bit that it needs, and what the way itself does. Starting from "everything",
 * a few sweeps, in the flood's order and against it, settle the largest answer. That a fact is
 * unspent is sure in the same way. */

GGRT_HOT void certain_after(const ggrt_solver *solver, const ggrt_certainties *certain,
                            const ggrt_way *way, uint64_t *row) {
    const size_t width = certain->width;
    const bool of_doors = certain == &solver->doors_before;
    const uint64_t *source = certain->rows + way->from * width;
    for (size_t i = 0; i < width; i++) row[i] = source[i];
    GGRT_FOR_NEEDS(bit, solver, way) {
        if (*bit < solver->first_threshold) {
            const uint64_t *needed = ggrt_certain_before(solver, certain, *bit);
            for (size_t i = 0; i < width; i++) row[i] |= needed[i];
        }
        const uint32_t column = of_doors ? solver->bits[*bit].lock : *bit;
        if (column != GGRT_NOTHING) ggrt_put_bit(row, column);
    }
    if (!of_doors) GGRT_FOR_GIVES(bit, solver, way) {
            const uint32_t twin = solver->bits[*bit].twin;
            ggrt_put_bit(row, *bit);
            if (twin != GGRT_NOTHING && ggrt_has_bit(row, twin)) ggrt_flip_bit(row, twin);
        }
}

void ggrt_certain_after(const ggrt_solver *solver, const ggrt_certainties *certain,
                        const ggrt_way *way, uint64_t *row) {
    certain_after(solver, certain, way, row);
}

/* Meets a row with `after`. `*stamp` tells whether it has been met before. True if it shrank. */
GGRT_HOT bool meet_row(const ggrt_solver *solver, uint64_t *row, uint32_t *stamp,
                       const uint64_t *after, size_t width) {
    uint64_t lost = 0;
    if (*stamp != solver->stamp) {
        *stamp = solver->stamp;
        for (size_t i = 0; i < width; i++) row[i] = after[i];
        return false;
    }
    for (size_t i = 0; i < width; i++) {
        lost |= row[i] & ~after[i];
        row[i] &= after[i];
    }
    return lost != 0;
}

GGRT_HOT bool sweep_way(ggrt_solver *solver, ggrt_certainties *certain, const ggrt_way *way) {
    uint64_t *after = solver->spare_bits;
    const size_t width = certain->width;
    certain_after(solver, certain, way, after);
    bool shrank = meet_row(solver, certain->rows + way->to * width, &solver->place_stamps[way->to],
                           after, width);
    /* What was unspent when a bit was gained may be spent by the time that it is needed. */
    if (certain == &solver->facts_before) {
        const size_t word = solver->first_unspent / 64;
        after[word] &= ((uint64_t)1 << solver->first_unspent % 64) - 1;
        for (size_t i = word + 1; i < width; i++) after[i] = 0;
    }
    GGRT_FOR_GIVES(bit, solver, way) {
        shrank |= meet_row(solver, ggrt_certain_before(solver, certain, *bit),
                           &solver->bit_stamps[*bit], after, width);
    }
    return shrank;
}

bool ggrt_find_certainties(ggrt_solver *solver, ggrt_certainties *certain) {
    enum { MOST_WORDS = 1 << 24, MOST_SWEEPS = 32 };
    if (certain->tried) return certain->known;
    const ggrt_level *level = solver->level;
    const size_t rows = (size_t)level->place_count + solver->first_threshold;
    certain->tried = true;
    certain->known = false;
    certain->width =
        certain == &solver->doors_before ? solver->lock_count / 64 + 1 : solver->word_count;
    if (rows > MOST_WORDS / certain->width ||
        !GGRT_FIT(solver->run, certain->rows, rows * certain->width))
        return false;
    solver->stamp++;
    uint64_t *first = certain->rows + level->start * certain->width;
    memset(first, 0, certain->width * sizeof *first);
    if (certain == &solver->facts_before)
        for (uint32_t bit = solver->first_unspent; bit < solver->bit_count; bit++)
            ggrt_put_bit(first, bit);
    const ggrt_numbers *order = &solver->flood_order;
    sweep_way(solver, certain, &solver->ways[level->move_count]);
    for (int sweeps = 0; sweeps < MOST_SWEEPS && !certain->known; sweeps++) {
        if (ggrt_stopped(solver->run)) return false;
        certain->known = true;
        for (size_t i = 0; i < order->count; i++) {
            const uint32_t move = order->items[sweeps % 2 ? order->count - 1 - i : i];
            if (sweep_way(solver, certain, &solver->ways[move])) certain->known = false;
        }
    }
    for (uint32_t bit = 0; bit < solver->first_threshold; bit++) /* that no play gains */
        if (solver->bit_stamps[bit] != solver->stamp)
            memset(ggrt_certain_before(solver, certain, bit), 0, certain->width * sizeof *first);
    return certain->known;
}
