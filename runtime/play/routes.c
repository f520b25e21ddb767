/* Note [Plain routes]. One search in breadth, with every door open, finds a path to every place. A
 * path that can really be walked is a shortest route. If it lacks a key that every play to the
 * place uses, and that just one place gives, no route is shorter than the path to that key and then
 * the path on from it; so that is tried too, for a few keys, each behind the one before. */
#include "play/ways.h"

enum { MOST_STOPS = 8 };

/* Puts in `moves` the move into each place that it comes to before it is at `last`. */
static void spread_unhindered(ggrt_solver *solver, uint32_t from, uint32_t last, uint32_t *moves) {
    solver->place_stamps[from] = ++solver->stamp;
    solver->queue[0] = from;
    for (uint32_t next = 0, queued = 1; next < queued && solver->queue[next] != last; next++) {
        GGRT_FOR_EXITS(move, solver, solver->queue[next]) {
            const uint32_t to = solver->ways[*move].to;
            if (solver->place_stamps[to] == solver->stamp) continue;
            solver->place_stamps[to] = solver->stamp;
            moves[to] = *move;
            solver->queue[queued++] = to;
        }
    }
}

static bool find_paths_from_start(ggrt_solver *solver) {
    const ggrt_level *level = solver->level;
    if (solver->findings.has_paths) return true;
    if (!GGRT_FIT(solver->run, solver->paths, level->place_count) ||
        !GGRT_FIT(solver->run, solver->givers, (size_t)solver->bit_count + 1))
        return false;
    spread_unhindered(solver, level->start, GGRT_NOTHING, solver->paths);
    memset(solver->givers, 0xff, solver->bit_count * sizeof *solver->givers);
    for (const ggrt_way *way = solver->ways; way <= solver->ways + level->move_count; way++) {
        GGRT_FOR_GIVES(bit, solver, way) {
            uint32_t *giver = &solver->givers[*bit];
            *giver = *giver == GGRT_NOTHING || *giver == way->to ? way->to : GGRT_NO_ONE_PLACE;
        }
    }
    return solver->findings.has_paths = true;
}

/* Appends and takes the path. Returns the first thing that it lacks, as ggrt_obstacle does. */
static uint32_t follow_path(ggrt_solver *solver, const uint32_t *moves, uint32_t from, uint32_t to,
                            ggrt_numbers *walk) {
    const ggrt_quest quest = ggrt_quest_from(from, 0);
    const size_t first = walk->count;
    for (uint32_t at = to; at != from; at = solver->ways[moves[at]].from)
        ggrt_append(solver, walk, moves[at]);
    ggrt_reverse_from(walk, first);
    for (size_t i = first; i < walk->count; i++) {
        const ggrt_way *way = &solver->ways[walk->items[i]];
        if (way->forbids && ggrt_forbidden_fact(solver, walk->items[i]) != GGRT_NOTHING)
            return GGRT_BARRED;
        const uint32_t lacking = ggrt_obstacle(solver, &quest, solver->held, way);
        if (lacking != GGRT_CLEAR) return lacking;
        ggrt_take_way(solver, way);
    }
    return GGRT_CLEAR;
}

bool ggrt_is_plainly_behind(ggrt_solver *solver, uint32_t place, uint32_t lock) {
    ggrt_certainties *doors = &solver->doors_before;
    ggrt_flood_from_start(solver);
    return ggrt_solve_entered(solver, place) == GGRT_YES && ggrt_find_certainties(solver, doors) &&
           ggrt_has_bit(doors->rows + place * doors->width, lock);
}

/* Where every play to the place has been before, to get the bit; or GGRT_NOTHING. */
static uint32_t stop_for_bit(ggrt_solver *solver, uint32_t place, uint32_t bit) {
    if (bit >= solver->first_threshold || solver->givers[bit] >= GGRT_NO_ONE_PLACE ||
        solver->bits[bit].lock == GGRT_NOTHING ||
        !ggrt_is_plainly_behind(solver, place, solver->bits[bit].lock) ||
        ggrt_solve_entered(solver, solver->givers[bit]) != GGRT_YES)
        return GGRT_NOTHING;
    return solver->givers[bit];
}

const ggrt_numbers *ggrt_solve_plain_route(ggrt_solver *solver, uint32_t place) {
    ggrt_numbers *walk = &solver->bypass;
    uint32_t stops[MOST_STOPS], last = 0;
    if (ggrt_solve_entered(solver, place) != GGRT_YES || !find_paths_from_start(solver))
        return NULL;
    for (stops[0] = place;; last++) {
        walk->count = 0;
        ggrt_hold_first_bits(solver);
        const uint32_t lacking =
            follow_path(solver, solver->paths, solver->level->start, stops[last], walk);
        if (lacking == GGRT_CLEAR) break;
        if (last + 1 == MOST_STOPS) return NULL;
        stops[last + 1] = stop_for_bit(solver, stops[last], lacking);
        if (stops[last + 1] == GGRT_NOTHING) return NULL;
    }
    for (; last; last--) {
        spread_unhindered(solver, stops[last], stops[last - 1], solver->by_place);
        if (follow_path(solver, solver->by_place, stops[last], stops[last - 1], walk) != GGRT_CLEAR)
            return NULL;
    }
    return ggrt_failed(solver->run) ? NULL : walk;
}

const ggrt_numbers *ggrt_locks_passed(ggrt_solver *solver, const ggrt_numbers *walk) {
    ggrt_numbers *locks = &solver->spare;
    locks->count = 0;
    solver->stamp++;
    for (size_t i = 0; i < walk->count; i++) {
        GGRT_FOR_NEEDS(bit, solver, &solver->ways[walk->items[i]]) {
            if (solver->bits[*bit].lock != GGRT_NOTHING &&
                solver->bit_stamps[*bit] != solver->stamp)
                ggrt_append(solver, locks, solver->bits[*bit].lock);
            solver->bit_stamps[*bit] = solver->stamp;
        }
    }
    return locks;
}
