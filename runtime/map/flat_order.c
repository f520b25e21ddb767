/* The order in which rooms and passages are built: see Note [Building outwards].
 *
 * Each block has a script: its moves, and among them the groups of rooms that a chain is about to
 * shut in. Its other rooms are a last group. To build a group is to do the scripts of the blocks
 * that hang from it, heaviest first, so that those get the best places; and then their own last
 * groups, lightest first, so that few rooms wait for long. */
#include "map/flat.h"

/* A move, or a group if `group` is not 0. */
typedef struct script_line {
    ggrt_move move;
    uint32_t group;
} script_line;

typedef struct block_script {
    uint32_t first, count, last_group;
    uint32_t sibling; /* 1 more than the next lighter block of its group, or 0 */
} block_script;

typedef struct move_order {
    const ggrt_flat *flat;
    script_line *lines;
    block_script *scripts;
    uint32_t *group_of; /* by room; 0 until it has a move */
    uint32_t *heaviest; /* by group: 1 more than a block, or 0 */
    bool *is_built, *is_face_built;
    uint32_t *chain, *queue;
    uint32_t line_count, group_count, queued;
} move_order;

static uint32_t room_of_ordered_end(const move_order *order, uint32_t end) {
    return ggrt_room_at_end(order->flat->draft, end);
}

static void add_script_line(move_order *order, ggrt_move move, uint32_t group) {
    const script_line line = {move, group};
    order->lines[order->line_count++] = line;
}

static ggrt_move move_to(uint32_t room, uint32_t from) {
    const ggrt_move move = {room, from, GGRT_NO_END, GGRT_NO_ROOM, 0};
    return move;
}

/* A chain grows from both its ends in turn, so that they meet in the open. */
static void script_chain(move_order *order, uint32_t length, uint32_t group) {
    const uint32_t *chain = order->chain;
    uint32_t low = 0, high = length - 1;
    ggrt_move move = move_to(GGRT_NO_ROOM, GGRT_NO_END);
    move.toward = chain[0];
    move.hops = 1;
    move.partner = room_of_ordered_end(order, chain[0]);
    if (length == 1) add_script_line(order, move, 0);
    for (bool is_low = true; low < high; is_low = !is_low) {
        const uint32_t from = is_low ? chain[low++] : chain[high--] ^ 1;
        const uint32_t other = is_low ? chain[high] ^ 1 : chain[low];
        move = move_to(room_of_ordered_end(order, from ^ 1), from);
        move.partner = room_of_ordered_end(order, other);
        move.hops = high - low + 1;
        move.toward = other;
        order->group_of[move.room] = group;
        add_script_line(order, move, 0);
    }
    for (uint32_t i = 0; i < length; i++) {
        order->is_built[chain[i] / 2] = true;
        order->queue[order->queued++] = order->flat->face_of[chain[i] ^ 1];
    }
}

/* Adds a face, if it meets what is built along one path and nowhere else. */
static void script_face(move_order *order, uint32_t face, uint32_t last_group) {
    const uint32_t *next = order->flat->next;
    const uint32_t first = order->flat->face_start[face];
    uint32_t start = first, end = first, starts = 0, length = 0;
    do {
        if (!order->is_built[next[end] / 2] &&
            order->group_of[room_of_ordered_end(order, end ^ 1)]) {
            start = next[end];
            starts++;
        }
        end = next[end];
    } while (end != first);
    if (starts != 1) return;
    end = start;
    do {
        order->chain[length++] = end;
        end = next[end];
    } while (end != start && !order->is_built[end / 2]);
    if (end != start && next[end] != start) {
        add_script_line(order, move_to(GGRT_NO_ROOM, GGRT_NO_END), ++order->group_count);
        for (end = next[end]; end != start; end = next[end])
            order->group_of[room_of_ordered_end(order, end)] = order->group_count;
    }
    order->is_face_built[face] = true;
    script_chain(order, length, last_group);
}

uint32_t ggrt_way_into_block(const ggrt_flat *flat, const ggrt_flat_block *block) {
    const uint32_t end = 2 * flat->members[block->first + block->count - 1];
    return ggrt_room_at_end(flat->draft, end) == block->entry ? end : end + 1;
}

uint32_t ggrt_outer_face(const ggrt_flat *flat, const ggrt_flat_block *block, bool is_first) {
    uint32_t best = 0, most = 0;
    for (uint32_t face = block->first_face; face < block->first_face + block->face_count; face++) {
        uint32_t end = flat->face_start[face], weight = 0;
        bool may_be = is_first;
        do {
            const uint32_t room = ggrt_room_at_end(flat->draft, end);
            may_be |= room == block->entry;
            weight += 1 + flat->hanging[room] - (room == block->entry ? block->weight : 0);
            end = flat->next[end];
        } while (end != flat->face_start[face]);
        if (may_be && weight > most) {
            most = weight;
            best = face;
        }
    }
    return best;
}

static void script_block(move_order *order, uint32_t index, bool is_first) {
    const ggrt_flat *flat = order->flat;
    const ggrt_flat_block *block = &flat->blocks[index];
    block_script *script = &order->scripts[index];
    const uint32_t way_in = ggrt_way_into_block(flat, block);
    script->first = order->line_count;
    script->last_group = ++order->group_count;
    if (is_first) order->group_of[block->entry] = script->last_group;
    if (block->count == 1) {
        const uint32_t room = room_of_ordered_end(order, way_in ^ 1);
        order->group_of[room] = script->last_group;
        add_script_line(order, move_to(room, way_in), 0);
    } else {
        const uint32_t outer = ggrt_outer_face(flat, block, is_first);
        order->is_face_built[outer] = true;
        order->queue[0] = flat->face_of[flat->face_of[way_in] == outer ? way_in ^ 1 : way_in];
        order->queued = 1;
        for (uint32_t done = 0; done < order->queued; done++)
            if (!order->is_face_built[order->queue[done]])
                script_face(order, order->queue[done], script->last_group);
    }
    script->count = order->line_count - script->first;
}

/* Writes all scripts, and hangs each block from its group. A root's heaviest block hangs from
 * none: `first_blocks` has 1 more than it, by room. */
static void script_blocks(move_order *order, uint32_t *first_blocks) {
    const ggrt_flat *flat = order->flat;
    const ggrt_keyed *by_weight = flat->by_weight;
    /* Only a root has no group by the time that its heaviest block comes. */
    for (uint32_t i = flat->block_count; i--;) {
        const uint32_t block = by_weight[i].item, entry = flat->blocks[block].entry;
        if (!order->group_of[entry]) first_blocks[entry] = block + 1;
        script_block(order, block, !order->group_of[entry]);
    }
    for (uint32_t i = 0; i < flat->block_count; i++) {
        const uint32_t block = by_weight[i].item, entry = flat->blocks[block].entry;
        if (first_blocks[entry] == block + 1) continue;
        order->scripts[block].sibling = order->heaviest[order->group_of[entry]];
        order->heaviest[order->group_of[entry]] = block + 1;
    }
}

/* Puts the work of a list of blocks on a stack, with what comes first on top. */
static script_line *push_scripts(const move_order *order, uint32_t first, script_line *top) {
    uint32_t lines = 0;
    for (uint32_t block = first; block; block = order->scripts[block - 1].sibling) {
        top++->group = order->scripts[block - 1].last_group;
        lines += order->scripts[block - 1].count;
    }
    script_line *below = top + lines;
    for (uint32_t block = first; block; block = order->scripts[block - 1].sibling)
        for (uint32_t i = 0; i < order->scripts[block - 1].count; i++)
            *--below = order->lines[order->scripts[block - 1].first + i];
    return top + lines;
}

ggrt_move *ggrt_order_moves(const ggrt_flat *flat, uint32_t *count) {
    ggrt_map_draft *draft = flat->draft;
    const size_t rooms = draft->map.room_count, passages = draft->map.passage_count;
    const size_t groups = (size_t)flat->block_count + flat->face_count + 1;
    ggrt_move *moves = GGRT_MAP_TAKE(draft, ggrt_move, rooms + passages);
    const size_t kept = draft->blocks_taken;
    move_order order;
    memset(&order, 0, sizeof order);
    order.flat = flat;
    order.lines = GGRT_MAP_TAKE(draft, script_line, passages + groups);
    order.scripts = GGRT_MAP_TAKE(draft, block_script, flat->block_count);
    order.group_of = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    order.heaviest = GGRT_MAP_TAKE(draft, uint32_t, groups);
    order.is_built = GGRT_MAP_TAKE(draft, bool, passages);
    order.is_face_built = GGRT_MAP_TAKE(draft, bool, flat->face_count + 1U);
    order.chain = GGRT_MAP_TAKE(draft, uint32_t, passages);
    order.queue = GGRT_MAP_TAKE(draft, uint32_t, passages + 1);
    uint32_t *first_blocks = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    script_line *stack = GGRT_MAP_TAKE(draft, script_line, passages + groups);
    if (!stack) return NULL;
    script_blocks(&order, first_blocks);
    *count = 0;
    for (uint32_t i = 0; i < flat->root_count; i++) {
        moves[(*count)++] = move_to(flat->roots[i], GGRT_NO_END);
        for (script_line *top = push_scripts(&order, first_blocks[flat->roots[i]], stack);
             top != stack;) {
            const script_line line = *--top;
            if (line.group)
                top = push_scripts(&order, order.heaviest[line.group], top);
            else
                moves[(*count)++] = line.move;
        }
    }
    draft->blocks_taken = kept;
    return moves;
}
