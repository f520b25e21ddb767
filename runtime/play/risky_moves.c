/* Clears, in time that is linear in the level, the moves that can plainly be undone. See Note
 * [Finding traps]. */
#include "play/ways.h"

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

/* Whether it leads only to where the player has been. */
static bool comes_again(const ggrt_solver *solver, const ggrt_way *way) {
    GGRT_FOR_NEEDS(bit, solver, way) {
        if (solver->by_bit[*bit] == way->to) return true;
    }
    return false;
}

static bool has_backtrack(const ggrt_solver *solver, const ggrt_way *way) {
    GGRT_FOR_EXITS(move, solver, way->to) {
        const ggrt_way *back = &solver->ways[*move];
        bool open = back->to == way->from && !back->spends;
        if (open) GGRT_FOR_NEEDS(bit, solver, back)
        open &= ggrt_lists_bit(solver, way->needs, way->end, *bit);
        if (open) return true;
    }
    return false;
}

static uint32_t common_dominator(ggrt_solver *solver, uint32_t a, uint32_t b) {
    for (; a != b; solver->work--) {
        if (solver->by_place[a] > solver->by_place[b])
            a = solver->dominators[a];
        else
            b = solver->dominators[b];
    }
    return a;
}

/* For each place, the last one that every play passes before it; by Cooper, Harvey and Kennedy's
 * method, with `by_place` holding the order in which the flood reached them. And in `entrances`,
 * the move by which it is first entered, if there is only one. */
static bool find_dominators(ggrt_solver *solver) {
    const uint32_t start = solver->level->start;
    if (!GGRT_FIT(solver->run, solver->dominators, solver->level->place_count) ||
        !GGRT_FIT(solver->run, solver->entrances, solver->level->place_count))
        return false;
    uint32_t *dominators = solver->dominators;
    memset(dominators, 0xff, solver->level->place_count * sizeof *dominators);
    dominators[start] = start;
    solver->entrances[start] = GGRT_NOTHING;
    solver->by_place[start] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < solver->flood_order.count; i++) {
            const uint32_t move = solver->flood_order.items[i];
            const ggrt_way *way = &solver->ways[move];
            const uint32_t was = dominators[way->to];
            if (was == GGRT_NOTHING) {
                dominators[way->to] = way->from;
                solver->entrances[way->to] = move;
                solver->by_place[way->to] = i + 1;
            } else if (!comes_again(solver, way)) {
                dominators[way->to] = common_dominator(solver, was, way->from);
                /* A move from a place that the player gets to only through this one is no first. */
                if (move != solver->entrances[way->to] &&
                    common_dominator(solver, way->to, way->from) != way->to)
                    solver->entrances[way->to] = GGRT_NOTHING;
                changed |= dominators[way->to] != was;
            }
        }
        if (!ggrt_afford(solver, solver->flood_order.count)) return false;
    }
    return true;
}

static void set_held(ggrt_solver *solver, uint32_t bit, bool held) {
    if (ggrt_has_bit(solver->held, bit) != held) ggrt_flip_bit(solver->held, bit);
}

/* Holds what the way and the last few places before it show to be held after it, and marks those of
 * the places to which it is enough to come back. Or else undoes that. */
static void recall_way(ggrt_solver *solver, const ggrt_way *way, uint32_t places, bool recall) {
    GGRT_FOR_BITS(bit, solver, way->needs, way->end) set_held(solver, *bit, recall);
    for (uint32_t place = way->from;; place = solver->dominators[place]) {
        GGRT_FOR_TERMS(term, solver->level, solver->level->places[place].terms)
        set_held(solver, term->fact, recall);
        if (places > 1 && solver->entrances[place] != GGRT_NOTHING) {
            const ggrt_way *entrance = &solver->ways[solver->entrances[place]];
            GGRT_FOR_BITS(bit, solver, entrance->needs, entrance->end) {
                if (*bit < solver->first_unspent) set_held(solver, *bit, recall);
            }
        }
        solver->marks[place] &= (uint8_t)~GGRT_AT_TARGET;
        if (recall && (place == way->from || !solver->spends))
            solver->marks[place] |= GGRT_AT_TARGET;
        if (!--places) return;
    }
}

/* A thorough look needs the dominators. */
static bool has_way_back(ggrt_solver *solver, const ggrt_way *way, bool thorough) {
    /* Enough for a battle or a puzzle; and for a loop of rooms. */
    enum { NEAR_PLACES = 32, FAR_PLACES = 512 };
    const uint32_t recalled = thorough ? NEAR_PLACES : 1;
    ggrt_quest quest = ggrt_quest_from(way->to, GGRT_AT_TARGET | GGRT_AT_WIN);
    quest.thrifty = true;
    recall_way(solver, way, recalled, true);
    bool found = ggrt_stroll(solver, &quest, way->to, quest.goal_marks,
                             thorough ? FAR_PLACES : NEAR_PLACES) != GGRT_NOTHING;
    if (!found && thorough) {
        /* A stroll takes one route to each place, and another may give what opens the way back. */
        quest.fence = solver->stamp;
        found = ggrt_pursue(solver, &quest) == GGRT_YES;
        ggrt_take_back(solver, 0);
    }
    recall_way(solver, way, recalled, false);
    return found;
}

void ggrt_list_risky_moves(ggrt_solver *solver) {
    ggrt_numbers *risky = &solver->risky;
    risky->count = 0;
    find_places_behind_bits(solver);
    ggrt_hold_nothing(solver);
    for (size_t i = 0; i < solver->flood_order.count; i++) {
        const uint32_t move = solver->flood_order.items[i];
        const ggrt_way *way = &solver->ways[move];
        /* Where nothing spends, a player who comes back can do all that they could before. */
        if ((!solver->spends && comes_again(solver, way)) ||
            (!way->spends && has_backtrack(solver, way)) || ggrt_is_calm(solver, way->to) ||
            (!way->spends && has_way_back(solver, way, false)))
            continue;
        ggrt_append(solver, risky, move);
    }
    if (!risky->count || !find_dominators(solver)) return;
    size_t kept = 0;
    /* A look that fails is dear. Once those have cost a pass, none is made where it must fail. */
    int64_t patience = solver->level->move_count;
    bool knows_circuits = false;
    for (size_t i = 0; i < risky->count; i++) {
        const ggrt_way *way = &solver->ways[risky->items[i]];
        const int64_t work = solver->work;
        const bool is_one_way = way->spends || (knows_circuits && solver->circuits[way->from] !=
                                                                      solver->circuits[way->to]);
        if (!is_one_way && has_way_back(solver, way, true)) continue;
        risky->items[kept++] = risky->items[i];
        patience -= work - solver->work;
        if (patience < 0 && !knows_circuits) knows_circuits = ggrt_find_circuits(solver);
    }
    risky->count = kept;
}
