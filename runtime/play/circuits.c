/* The strong components of the ways that spend nothing, whatever they need; by Gabow's method. */
#include "play/ways.h"

/* `by_place` has each open place's next exit, `queue` the open places, and `spare` the path. A
 * place's entry in `circuits` is its position in `queue`, from 1, until its component is closed;
 * then it is a number above all of those. */
typedef struct circuit_search {
    ggrt_solver *solver;
    uint32_t open_count, closed_number;
} circuit_search;

static void enter_circuit(circuit_search *search, uint32_t place) {
    ggrt_solver *solver = search->solver;
    solver->queue[search->open_count] = place;
    solver->circuits[place] = ++search->open_count;
    solver->by_place[place] = solver->first_exit[place];
    ggrt_append(solver, &solver->spare, place);
    ggrt_append(solver, &solver->agenda, search->open_count); /* where each component begins */
}

static void search_circuits_from(circuit_search *search, uint32_t root) {
    ggrt_solver *solver = search->solver;
    ggrt_numbers *path = &solver->spare, *bounds = &solver->agenda;
    uint32_t *circuits = solver->circuits;
    for (enter_circuit(search, root); path->count && !ggrt_stopped(solver->run);) {
        const uint32_t place = path->items[path->count - 1];
        if (solver->by_place[place] < solver->first_exit[place + 1]) {
            const ggrt_way *way = &solver->ways[solver->exits[solver->by_place[place]++]];
            if (way->spends) continue;
            if (!circuits[way->to])
                enter_circuit(search, way->to);
            else
                while (bounds->items[bounds->count - 1] > circuits[way->to]) bounds->count--;
            continue;
        }
        path->count--;
        if (bounds->items[bounds->count - 1] != circuits[place]) continue;
        const uint32_t first = bounds->items[--bounds->count];
        search->closed_number++;
        while (search->open_count >= first)
            circuits[solver->queue[--search->open_count]] = search->closed_number;
    }
}

bool ggrt_find_circuits(ggrt_solver *solver) {
    const uint32_t count = solver->level->place_count;
    circuit_search search = {solver, 0, count};
    if (!GGRT_ZEROED(solver->run, solver->circuits, count)) return false;
    solver->spare.count = solver->agenda.count = 0;
    for (uint32_t place = 0; place < count && !ggrt_stopped(solver->run); place++)
        if (!solver->circuits[place]) search_circuits_from(&search, place);
    return !ggrt_stopped(solver->run);
}
