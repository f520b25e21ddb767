/* Note [Certainties]. What is sure to have happened at a place is what is so after every way into
 * it, and likewise for a bit and the ways that give it. After a way, it is what was so at its
 * source and for each bit that it needs, and what the way itself does. Starting from "everything",
 * a few sweeps, in the flood's order and against it, settle the largest answer. That a fact is
 * unspent is sure in the same way. */
#include "play/ways.h"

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
