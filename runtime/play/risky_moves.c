/* Clears, in time that is linear in the level, the moves that can plainly be undone. See Note
 * [Finding traps]. */
#include "play/ways.h"

/* A battle, a puzzle or a loop of a few rooms is undone within so many places. */
enum { GGRT_NEARBY_PLACES = 64 };

/* In `by_bit`: its givers have no end in common. */
#define GGRT_NO_ONE_PLACE (GGRT_NOTHING - 1)

/* Puts in `by_bit` a place to which whoever holds the bit has been: the one that grants it, or else
 * the one from which all its ways lead. */
static void find_places_behind_bits(ggrt_solver *solver) {
    const ggrt_level *level = solver->level;
    memset(solver->by_bit, 0xff, solver->bit_count * sizeof *solver->by_bit);
    for (uint32_t move = 0; move <= level->move_count; move++) {
        const ggrt_way *way = &solver->ways[move];
        GGRT_FOR_GIVES(bit, solver, way) {
            const uint32_t place =
                level->facts[*bit].kind == GGRT_TRAVERSED_FACT ? way->from : way->to;
            uint32_t *behind = &solver->by_bit[*bit];
            *behind = *behind == GGRT_NOTHING || *behind == place ? place : GGRT_NO_ONE_PLACE;
        }
    }
}

/* Where nothing spends, a player who comes back to a place can do all that they could before. */
static bool leads_back(const ggrt_solver *solver, const ggrt_way *way) {
    GGRT_FOR_NEEDS(bit, solver, way) {
        if (solver->by_bit[*bit] == way->to) return !solver->spends;
    }
    return false;
}

static bool lists_bit(const ggrt_solver *solver, const ggrt_way *way, uint32_t wanted) {
    GGRT_FOR_BITS(bit, solver, way->needs, way->end) {
        if (*bit == wanted) return true;
    }
    return false;
}

static bool has_backtrack(const ggrt_solver *solver, const ggrt_way *way) {
    GGRT_FOR_EXITS(move, solver, way->to) {
        const ggrt_way *back = &solver->ways[*move];
        bool open = back->to == way->from && !back->spends;
        if (open) GGRT_FOR_NEEDS(bit, solver, back) open &= lists_bit(solver, way, *bit);
        if (open) return true;
    }
    return false;
}

/* Holds, or else lets go of, what the way itself and its source show to be held after it. */
static void hold_bits_of(ggrt_solver *solver, const ggrt_way *way, bool hold) {
    GGRT_FOR_BITS(bit, solver, way->needs, way->end) {
        if (ggrt_has_bit(solver->held, *bit) != hold) ggrt_flip_bit(solver->held, *bit);
    }
    GGRT_FOR_TERMS(term, solver->level, solver->level->places[way->from].terms) {
        if (ggrt_has_bit(solver->held, term->fact) != hold) ggrt_flip_bit(solver->held, term->fact);
    }
}

static bool has_short_way_back(ggrt_solver *solver, const ggrt_way *way) {
    ggrt_quest quest = ggrt_quest_from(way->to, GGRT_AT_TARGET);
    quest.thrifty = true;
    hold_bits_of(solver, way, true);
    solver->marks[way->from] |= GGRT_AT_TARGET;
    const uint32_t reached =
        ggrt_stroll(solver, &quest, way->to, GGRT_AT_TARGET | GGRT_AT_WIN, GGRT_NEARBY_PLACES);
    solver->marks[way->from] &= (uint8_t)~GGRT_AT_TARGET;
    hold_bits_of(solver, way, false);
    return reached != GGRT_NOTHING;
}

void ggrt_list_risky_moves(ggrt_solver *solver) {
    solver->risky.count = 0;
    find_places_behind_bits(solver);
    ggrt_hold_nothing(solver);
    for (size_t i = 0; i < solver->flood_order.count; i++) {
        const uint32_t move = solver->flood_order.items[i];
        const ggrt_way *way = &solver->ways[move];
        if (leads_back(solver, way) || (!way->spends && has_backtrack(solver, way)) ||
            ggrt_is_calm(solver, way->to) || (!way->spends && has_short_way_back(solver, way)))
            continue;
        ggrt_append(solver, &solver->risky, move);
    }
}
