/* Note [Stand-ins]. A set-piece closes behind the player, but opens a bypass to the same place, so
 * spending it changes nothing that matters. Left to the search, n of them would make 2^n states.
 *
 * A *chute* is a way and the corridor, if any, down which it forces the player. Suppose that
 * only chutes from A to B give or forbid a fact, and that one of them, which forbids nothing, is
 * open whenever another would be and B has been visited. Then that one is the *stand-in* of
 * those others that give nothing else, which the solver treats as never closing.
 *
 * An *errand*, such as a storylet, is a one-time way to a place whose exits are all chutes that
 * come back and give the same. To run it again would change nothing, so it too never closes, and is
 * its own stand-in. Only the question whether play must end has to know better. */
#include "play/ways.h"

/* In `by_bit`, for a forbidden fact: no stand-in will do. */
#define GGRT_IRREPLACEABLE (GGRT_NOTHING - 1)

static bool place_grants(const ggrt_solver *solver, uint32_t place, uint32_t fact) {
    GGRT_FOR_TERMS(term, solver->level, solver->level->places[place].terms) {
        if (term->fact == fact) return true;
    }
    return false;
}

static void count_entrances(ggrt_solver *solver) {
    memset(solver->by_place, 0, solver->level->place_count * sizeof *solver->by_place);
    for (uint32_t move = 0; move <= solver->level->move_count; move++)
        solver->by_place[solver->ways[move].to]++;
}

/* The move that a chute goes on with, or GGRT_NOTHING at its end. Needs count_entrances. */
static uint32_t chute_goes_on(const ggrt_solver *solver, uint32_t place) {
    const uint32_t first = solver->first_exit[place];
    if (solver->by_place[place] != 1 || solver->first_exit[place + 1] != first + 1 ||
        place == solver->level->start)
        return GGRT_NOTHING;
    const ggrt_way *way = &solver->ways[solver->exits[first]];
    return !way->forbids && way->needs == way->gives ? solver->exits[first] : GGRT_NOTHING;
}

static uint32_t end_of_chute(const ggrt_solver *solver, const ggrt_way *way) {
    /* A corridor that leads round to the chute's own beginning ends there. */
    uint32_t place = way->to;
    for (uint32_t move;
         place != way->from && (move = chute_goes_on(solver, place)) != GGRT_NOTHING;)
        place = solver->ways[move].to;
    return place;
}

/* Whether the chute gives only `fact`, and what its end grants as it is reached. */
static bool is_bare_chute(const ggrt_solver *solver, const ggrt_way *way, uint32_t fact) {
    for (const uint32_t end = end_of_chute(solver, way);;) {
        GGRT_FOR_GIVES(bit, solver, way) {
            if (*bit != fact && !(way->to == end && place_grants(solver, end, *bit))) return false;
        }
        if (way->to == end) return true;
        way = &solver->ways[chute_goes_on(solver, way->to)];
    }
}

/* Whether `way` needs all that `other` does, apart from the bit `except`. */
static bool needs_as_much(const ggrt_solver *solver, const ggrt_way *way, const ggrt_way *other,
                          uint32_t except) {
    GGRT_FOR_NEEDS(bit, solver, other) {
        if (*bit != except && !ggrt_way_needs(solver, way, *bit)) return false;
    }
    return true;
}

static bool runs_beside(const ggrt_solver *solver, const ggrt_way *way, const ggrt_way *model,
                        uint32_t fact) {
    return way->from == model->from && !place_grants(solver, way->to, fact) &&
           end_of_chute(solver, way) == end_of_chute(solver, model) &&
           needs_as_much(solver, way, model, solver->bits[fact].twin);
}

/* Puts in `by_bit`, for each forbidden fact, a move like all those that forbid or give it. */
static void find_model_chutes(ggrt_solver *solver) {
    uint32_t *models = solver->by_bit;
    const uint32_t moves = solver->level->move_count;
    memset(models, 0xff, solver->bit_count * sizeof *models);
    for (uint32_t move = 0; move < moves; move++) {
        const ggrt_way *way = &solver->ways[move];
        uint32_t forbidden = 0;
        GGRT_FOR_NEEDS(bit, solver, way) forbidden += *bit >= solver->first_unspent;
        GGRT_FOR_BITS(bit, solver, way->needs, way->needs + forbidden) {
            const uint32_t fact = solver->bits[*bit].twin;
            if (models[fact] == GGRT_NOTHING) models[fact] = move;
            if (models[fact] != GGRT_IRREPLACEABLE &&
                (forbidden > 1 || !ggrt_way_gives(solver, way, fact) ||
                 !needs_as_much(solver, &solver->ways[models[fact]], way, GGRT_NOTHING)))
                models[fact] = GGRT_IRREPLACEABLE;
        }
    }
    for (uint32_t move = 0; move <= moves; move++) {
        const ggrt_way *way = &solver->ways[move];
        if (way->spends) GGRT_FOR_GIVES(bit, solver, way) {
                if (models[*bit] < GGRT_IRREPLACEABLE &&
                    !runs_beside(solver, way, &solver->ways[models[*bit]], *bit))
                    models[*bit] = GGRT_IRREPLACEABLE;
            }
    }
}

static bool can_stand_in(const ggrt_solver *solver, const ggrt_way *way, const ggrt_way *model,
                         uint32_t fact) {
    if (way->forbids || !runs_beside(solver, way, model, fact) || !is_bare_chute(solver, way, fact))
        return false;
    const uint32_t end = end_of_chute(solver, model);
    GGRT_FOR_NEEDS(bit, solver, way) {
        /* A lock may be kept shut although its key is held. */
        const bool follows = solver->bits[*bit].lock == GGRT_NOTHING &&
                             (*bit == fact || place_grants(solver, end, *bit));
        if (!follows && !ggrt_way_needs(solver, model, *bit)) return false;
    }
    return true;
}

static void replace_chutes(ggrt_solver *solver, uint32_t fact, const ggrt_way *model) {
    uint32_t stand_in = GGRT_NOTHING;
    GGRT_FOR_EXITS(move, solver, model->from) {
        if (can_stand_in(solver, &solver->ways[*move], model, fact)) stand_in = *move;
    }
    if (stand_in == GGRT_NOTHING) return;
    bool all_replaced = true;
    GGRT_FOR_EXITS(move, solver, model->from) {
        ggrt_way *way = &solver->ways[*move];
        if (!ggrt_way_needs(solver, way, solver->bits[fact].twin)) continue;
        if (is_bare_chute(solver, way, fact)) {
            way->needs++;
            way->stand_in = stand_in;
        } else {
            all_replaced = false;
        }
    }
    if (all_replaced) solver->bits[fact].twin = GGRT_NOTHING;
}

static bool chute_gives(const ggrt_solver *solver, const ggrt_way *way, uint32_t wanted) {
    const uint32_t end = end_of_chute(solver, way);
    while (!ggrt_way_gives(solver, way, wanted)) {
        if (way->to == end) return false;
        way = &solver->ways[chute_goes_on(solver, way->to)];
    }
    return true;
}

static bool gives_as_much(const ggrt_solver *solver, const ggrt_way *way, const ggrt_way *other) {
    for (const uint32_t end = end_of_chute(solver, other);;) {
        GGRT_FOR_GIVES(bit, solver, other) {
            if (!chute_gives(solver, way, *bit)) return false;
        }
        if (other->to == end) return true;
        other = &solver->ways[chute_goes_on(solver, other->to)];
    }
}

static bool comes_back_alike(const ggrt_solver *solver, const ggrt_way *way) {
    const ggrt_way *first = NULL;
    if (solver->by_place[way->to] != 1) return false;
    GGRT_FOR_EXITS(move, solver, way->to) {
        const ggrt_way *back = &solver->ways[*move];
        if (!first) first = back;
        if (back->forbids || back->needs != back->gives ||
            end_of_chute(solver, back) != way->from || !gives_as_much(solver, back, first) ||
            !gives_as_much(solver, first, back))
            return false;
    }
    return first != NULL;
}

static void open_errands(ggrt_solver *solver) {
    const uint32_t moves = solver->level->move_count;
    uint32_t *uses = solver->by_bit;
    memset(uses, 0, solver->bit_count * sizeof *uses);
    for (uint32_t move = 0; move <= moves; move++) {
        const ggrt_way *way = &solver->ways[move];
        GGRT_FOR_GIVES(bit, solver, way) uses[*bit]++;
        GGRT_FOR_NEEDS(bit, solver, way) uses[*bit] += *bit >= solver->first_unspent;
    }
    for (uint32_t move = 0; move < moves; move++) {
        ggrt_way *way = &solver->ways[move];
        uint32_t *bits = solver->way_bits.items;
        for (uint32_t i = way->needs; i < way->gives && bits[i] >= solver->first_unspent; i++) {
            const uint32_t fact = solver->bits[bits[i]].twin;
            if (way->stand_in != GGRT_NOTHING || uses[fact] != 1 || uses[bits[i]] != 1 ||
                !ggrt_way_gives(solver, way, fact) || !comes_back_alike(solver, way))
                continue;
            bits[i] = bits[way->needs++];
            solver->bits[fact].twin = GGRT_NOTHING;
            way->stand_in = move;
        }
    }
}

void ggrt_find_stand_ins(ggrt_solver *solver) {
    count_entrances(solver);
    find_model_chutes(solver);
    for (uint32_t fact = 0; fact < solver->first_threshold; fact++)
        if (solver->by_bit[fact] < GGRT_IRREPLACEABLE)
            replace_chutes(solver, fact, &solver->ways[solver->by_bit[fact]]);
    open_errands(solver);
    for (uint32_t move = 0; move < solver->level->move_count; move++) {
        ggrt_way *way = &solver->ways[move];
        way->spends = false;
        GGRT_FOR_GIVES(bit, solver, way) way->spends |= solver->bits[*bit].twin != GGRT_NOTHING;
        solver->spends |= way->spends;
    }
}

void ggrt_use_stand_ins(ggrt_solver *solver, ggrt_numbers *walk) {
    ggrt_numbers *real = &solver->spare;
    real->count = 0;
    count_entrances(solver);
    ggrt_hold_first_bits(solver);
    for (size_t i = 0; i < walk->count; i++) {
        uint32_t move = walk->items[i];
        const ggrt_way *way = &solver->ways[move];
        uint32_t end = way->to;
        if (ggrt_forbidden_fact(solver, move) != GGRT_NOTHING) {
            end = way->stand_in == move ? way->from : end_of_chute(solver, way);
            while (i + 1 < walk->count && solver->ways[walk->items[i]].to != end) i++;
            if (way->stand_in == move) continue;
            move = way->stand_in;
        }
        for (;; move = chute_goes_on(solver, solver->ways[move].to)) {
            ggrt_append(solver, real, move);
            ggrt_take_way(solver, &solver->ways[move]);
            if (solver->ways[move].to == end) break;
        }
    }
    ggrt_swap_lists(walk, real);
}
