/* A graph's blocks, by Hopcroft and Tarjan's depth-first search. */
#include "map/flat.h"

typedef struct block_visit {
    uint32_t order, lowest; /* from 1; and the lowest order that its subtree has a passage to */
    uint32_t arrival;       /* the end at its parent */
    uint32_t next;          /* among the plan's ends */
    uint32_t parent;
    uint32_t open_rooms; /* the weight of its subtree that is in no finished block */
} block_visit;

typedef struct block_search {
    ggrt_flat *flat;
    bool *closes_loop;
    block_visit *visits;
    uint32_t *stack;
    uint32_t depth, visited, member_count;
} block_search;

static void enter_block_room(block_search *search, uint32_t room, uint32_t parent,
                             uint32_t arrival) {
    const uint32_t order = ++search->visited;
    const block_visit visit = {order,  order, arrival, search->flat->draft->plan->first_end[room],
                               parent, 0};
    search->visits[room] = visit;
    search->flat->hanging[room] = 0;
}

static void leave_block_room(block_search *search, uint32_t room) {
    ggrt_flat *flat = search->flat;
    const block_visit *visit = &search->visits[room];
    block_visit *parent = &search->visits[visit->parent];
    const uint32_t weight = visit->open_rooms + 1 + flat->hanging[room];
    if (visit->lowest < parent->order) {
        if (visit->lowest < parent->lowest) parent->lowest = visit->lowest;
        parent->open_rooms += weight;
        return;
    }
    ggrt_flat_block block = {visit->parent, search->member_count, 0, weight, 0, 0};
    for (uint32_t passage = GGRT_NO_END; passage != visit->arrival / 2; block.count++) {
        passage = search->stack[--search->depth];
        flat->members[search->member_count++] = passage;
        flat->block_of[passage] = flat->block_count;
    }
    flat->blocks[flat->block_count++] = block;
    flat->hanging[visit->parent] += weight;
}

static void search_component(block_search *search, uint32_t root) {
    const ggrt_map_draft *draft = search->flat->draft;
    search->flat->roots[search->flat->root_count++] = root;
    enter_block_room(search, root, root, GGRT_NO_END);
    for (uint32_t room = root;;) {
        block_visit *visit = &search->visits[room];
        if (visit->next == draft->plan->first_end[room + 1]) {
            if (room == root) return;
            leave_block_room(search, room);
            room = visit->parent;
            continue;
        }
        const uint32_t end = draft->plan->ends[visit->next++];
        const uint32_t other = ggrt_room_at_end(draft, end ^ 1);
        const uint32_t order = search->visits[other].order;
        if (search->flat->is_cut[end / 2] || (end ^ 1) == visit->arrival || order > visit->order)
            continue;
        search->stack[search->depth++] = end / 2;
        search->closes_loop[end / 2] = order != 0;
        if (order) {
            if (order < visit->lowest) visit->lowest = order;
        } else {
            enter_block_room(search, other, room, end);
            room = other;
        }
    }
}

uint32_t ggrt_heaviest_room(const ggrt_flat *flat, const ggrt_flat_block *block) {
    uint32_t best = block->entry;
    for (uint32_t i = 0; i < 2 * block->count; i++) {
        const uint32_t room =
            flat->draft->passages[flat->members[block->first + i / 2]].rooms[i % 2];
        if (room != block->entry &&
            (best == block->entry || flat->hanging[room] > flat->hanging[best]))
            best = room;
    }
    return best;
}

/* The blocks that hold most of the largest component lie along one path; this is the last. */
void ggrt_find_middle_room(ggrt_flat *flat) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < flat->root_count; i++)
        if (flat->hanging[flat->roots[i]] > most) most = flat->hanging[flat->roots[i]];
    for (const ggrt_flat_block *block = flat->blocks; block < flat->blocks + flat->block_count;
         block++) {
        if (2 * block->weight <= most) continue;
        flat->first_root = ggrt_heaviest_room(flat, block) + 1;
        return;
    }
}

bool ggrt_find_blocks(ggrt_flat *flat, bool *closes_loop) {
    ggrt_map_draft *draft = flat->draft;
    const uint32_t rooms = draft->map.room_count;
    block_search search = {flat, closes_loop, NULL, NULL, 0, 0, 0};
    search.visits = GGRT_MAP_TAKE(draft, block_visit, rooms);
    search.stack = GGRT_MAP_TAKE(draft, uint32_t, draft->map.passage_count);
    if (!search.stack) return false;
    flat->block_count = flat->root_count = 0;
    /* An anchored room makes the best root, since all else is built from the root. */
    for (uint32_t room = 0; room < rooms; room++)
        if (draft->plan->forms[room].anchor_x && !search.visits[room].order)
            search_component(&search, room);
    if (flat->first_root && !search.visits[flat->first_root - 1].order)
        search_component(&search, flat->first_root - 1);
    for (uint32_t room = 0; room < rooms; room++)
        if (!search.visits[room].order) search_component(&search, room);
    draft->blocks_taken -= 2;
    return true;
}
