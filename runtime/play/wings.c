/* Note [Wings]. A *wing* is a part of a level that holds no goal, and that meets the rest at just
 * one place. Whoever goes in must come back to that place; so once they hold all the heeded bits
 * that the wing gives, no shortest walk goes in. Without that, each key would start a new search of
 * all that lies behind the player.
 *
 * Wings are the subtrees below cut vertices, in a search in depth from the goals that takes moves
 * either way (Hopcroft and Tarjan's). Places are numbered as it finds them, so a wing is a range.
 */
#include "play/ways.h"

struct ggrt_wing_place {
    uint32_t order,
        end;         /* it and its descendants, from 1; `order` is 0 if no goal is joined to it */
    uint32_t parent; /* or GGRT_NOTHING */
    uint32_t low;    /* the least order next to it or a descendant; 0 if one is a goal */
    uint32_t head;   /* the first place of the smallest wing that it is in; or GGRT_NOTHING */
    uint32_t link;   /* its next neighbour in `links` to look at, or GGRT_NOTHING */
};
typedef struct ggrt_wing_place wing_place;

static bool is_goal_place(const ggrt_solver *solver, const ggrt_quest *quest, uint32_t place) {
    return solver->marks[place] & quest->goal_marks ||
           (quest->goal_move != GGRT_NOTHING && solver->ways[quest->goal_move].from == place);
}

/* Chains the ends of moves by place: 2m is where the move m begins, and 2m + 1 where it ends. */
static void link_neighbours(ggrt_solver *solver, const ggrt_quest *quest) {
    ggrt_wings *wings = &solver->wings;
    for (uint32_t place = 0; place < solver->level->place_count; place++) {
        const uint32_t low = is_goal_place(solver, quest, place) ? 0 : UINT32_MAX;
        const wing_place unseen = {0, 0, GGRT_NOTHING, low, GGRT_NOTHING, GGRT_NOTHING};
        wings->places[place] = unseen;
    }
    for (uint32_t link = 0; link < 2 * solver->level->move_count; link++) {
        const ggrt_way *way = &solver->ways[link / 2];
        wing_place *place = &wings->places[link % 2 ? way->to : way->from];
        wings->links[link] = place->link;
        place->link = link;
    }
}

/* Lists the places in `queue` by order, and returns how many there then are. */
static uint32_t number_from_goal(ggrt_solver *solver, uint32_t goal, uint32_t count) {
    wing_place *places = solver->wings.places;
    solver->queue[places[goal].order = ++count] = goal;
    for (uint32_t at = goal; at != GGRT_NOTHING;) {
        wing_place *place = &places[at];
        if (place->link == GGRT_NOTHING) {
            place->end = count + 1;
            at = place->parent;
            if (at != GGRT_NOTHING && place->low < places[at].low) places[at].low = place->low;
            continue;
        }
        const ggrt_way *way = &solver->ways[place->link / 2];
        const uint32_t next = place->link % 2 ? way->from : way->to;
        place->link = solver->wings.links[place->link];
        if (!places[next].order) {
            places[next].parent = at;
            solver->queue[places[next].order = ++count] = at = next;
        } else if (places[next].order < place->low) {
            place->low = places[next].order;
        }
    }
    return count;
}

/* A move's bits count as those of its later end, which is in each wing that the move touches. */
static uint32_t later_end(const ggrt_wings *wings, const ggrt_way *way) {
    const uint32_t from = wings->places[way->from].order, to = wings->places[way->to].order;
    return from > to ? from : to;
}

/* `links` is free again, for the first prize of each order. */
static bool list_prizes(ggrt_solver *solver, uint32_t count) {
    ggrt_wings *wings = &solver->wings;
    const ggrt_way *const end = solver->ways + solver->level->move_count;
    uint32_t *first = wings->links;
    memset(first, 0, (count + 2) * sizeof *first);
    for (const ggrt_way *way = solver->ways; way < end; way++) {
        GGRT_FOR_GIVES(bit, solver, way) {
            first[later_end(wings, way)] += solver->by_bit[*bit] != GGRT_NOTHING;
        }
    }
    for (uint32_t order = 1; order <= count + 1; order++) first[order] += first[order - 1];
    if (!GGRT_FIT(solver->run, wings->prizes, (size_t)first[count + 1] + 1)) return false;
    for (const ggrt_way *way = solver->ways; way < end; way++) {
        GGRT_FOR_GIVES(bit, solver, way) {
            const uint32_t column = solver->by_bit[*bit];
            if (column != GGRT_NOTHING) wings->prizes[--first[later_end(wings, way)]] = column;
        }
    }
    return true;
}

bool ggrt_find_wings(ggrt_solver *solver, const ggrt_quest *quest) {
    const ggrt_level *level = solver->level;
    if (!GGRT_FIT(solver->run, solver->wings.places, level->place_count) ||
        !GGRT_FIT(solver->run, solver->wings.links,
                  2 * (size_t)level->move_count + level->place_count + 2))
        return false;
    link_neighbours(solver, quest);
    wing_place *places = solver->wings.places;
    uint32_t count = 0;
    for (uint32_t place = 0; place < level->place_count; place++)
        if (!places[place].order && !places[place].low)
            count = number_from_goal(solver, place, count);
    for (uint32_t order = 1; order <= count; order++) {
        wing_place *place = &places[solver->queue[order]];
        if (place->parent == GGRT_NOTHING) continue;
        const wing_place *parent = &places[place->parent];
        place->head = place->low >= parent->order ? solver->queue[order] : parent->head;
    }
    return list_prizes(solver, count);
}

bool ggrt_enters_idle_wing(ggrt_solver *solver, const ggrt_way *way, const uint64_t *holding) {
    const ggrt_wings *wings = &solver->wings;
    const uint32_t head = wings->places[way->to].head;
    if (head == GGRT_NOTHING || wings->places[head].parent != way->from) return false;
    const uint32_t first = wings->links[wings->places[head].order];
    const uint32_t end = wings->links[wings->places[head].end];
    uint32_t prize = first;
    while (prize < end && ggrt_has_bit(holding, wings->prizes[prize])) prize++;
    solver->work -= (prize - first) / 16;
    return prize == end;
}
