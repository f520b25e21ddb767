/* The faces and the angles of a drawing: see Note [Topology, shape, metrics]. */
#include "map/flow.h"
#include "map/ortho.h"

/* A room's second corner in one face leaves two corridors on one side, which makes it stretch. */
enum { BEND_PRICE = 10, SECOND_CORNER = 9, UNWANTED_CORNER = 3 };

static void link_ways(ggrt_ortho_way *ways, uint32_t first, uint32_t second) {
    ways[first].next = second;
    ways[second].previous = first;
}

/* Where ways are added to a cage: on one side or the other of the line that runs through it, from
 * where the root is to where most else is. */
typedef struct cage_spine {
    uint32_t ways[2];
    uint32_t grafts;
    int32_t side; /* of the last */
} cage_spine;

/* Joins the face of `way` to one at its cage. */
static void graft_way(ggrt_ortho *ortho, cage_spine *spine, uint32_t way) {
    ggrt_ortho_way *ways = ortho->ways;
    const uint32_t grafts = spine->grafts++;
    if (grafts < 2) spine->ways[grafts] = way;
    if (!grafts) return;
    spine->side = grafts == 2 ? ggrt_roll_below(&ortho->stream, 2) : 1 - spine->side;
    const uint32_t after = spine->ways[grafts > 1 ? spine->side : 0], before = ways[after].previous;
    link_ways(ways, ways[way].previous, after);
    link_ways(ways, before, way);
}

static void graft_bridge(ggrt_ortho *ortho, cage_spine *spines, uint32_t way, uint32_t from,
                         uint32_t to) {
    ortho->ways[way].cage = from;
    ortho->ways[way ^ 1].cage = to;
    link_ways(ortho->ways, way, way ^ 1);
    link_ways(ortho->ways, way ^ 1, way);
    graft_way(ortho, &spines[from], way);
    graft_way(ortho, &spines[to], way ^ 1);
}

/* What hangs from a room goes in the block's outer face if the room is on that. Returns a way of
 * it. */
static uint32_t graft_block(ggrt_ortho *ortho, const ggrt_flat *flat, const ggrt_flat_block *block,
                            cage_spine *spines) {
    const uint32_t way_in = ggrt_way_into_block(flat, block);
    if (block->count == 1) {
        graft_bridge(ortho, spines, way_in, block->entry,
                     ggrt_room_at_end(ortho->draft, way_in ^ 1));
        return way_in;
    }
    const uint32_t face = ggrt_outer_face(flat, block, !spines[block->entry].grafts);
    uint32_t at_entry = way_in;
    for (uint32_t i = 0; i < 2 * block->count; i++) {
        const uint32_t way = 2 * flat->members[block->first + i / 2] + i % 2;
        const uint32_t room = ortho->ways[way].cage = ggrt_room_at_end(ortho->draft, way);
        const cage_spine alone = {{way, way}, 1, 0};
        link_ways(ortho->ways, way, flat->next[way]);
        if (room == block->entry && flat->face_of[way] == face) at_entry = way;
        if (room != block->entry && (flat->face_of[way] == face || !spines[room].grafts))
            spines[room] = alone;
    }
    graft_way(ortho, &spines[block->entry], at_entry);
    return flat->face_start[face];
}

static uint32_t add_bridge(ggrt_ortho *ortho, cage_spine *spines, uint32_t from, uint32_t to) {
    graft_bridge(ortho, spines, ortho->way_count, from, to);
    return (ortho->way_count += 2) - 2;
}

/* Spreads corners evenly over the angles from one way of a cage round to another. */
static void want_corners(ggrt_ortho_way *ways, uint32_t from, uint32_t to, uint32_t corners) {
    uint32_t angles = 1;
    for (uint32_t way = ways[from ^ 1].next; way != to; way = ways[way ^ 1].next) angles++;
    for (uint32_t i = 0, way = from; i < angles; i++) {
        way = ways[way ^ 1].next;
        ways[way].wanted = (uint8_t)((2 * corners * (i + 1) + angles) / (2 * angles) -
                                     (2 * corners * i + angles) / (2 * angles));
    }
}

/* A spine that runs straight keeps the drawing from winding round itself. */
static void want_straight_spines(const ggrt_ortho *ortho, const cage_spine *spines) {
    for (const cage_spine *spine = spines; spine < spines + ortho->cage_count; spine++) {
        want_corners(ortho->ways, spine->ways[0], spine->ways[spine->grafts > 1],
                     spine->grafts > 1 ? 2 : 4);
        if (spine->grafts > 1) want_corners(ortho->ways, spine->ways[1], spine->ways[0], 2);
    }
}

static void number_ortho_face(ggrt_ortho *ortho, uint32_t first) {
    if (ortho->ways[first].face != GGRT_NO_END) return;
    for (uint32_t way = first; ortho->ways[way].face == GGRT_NO_END; way = ortho->ways[way].next)
        ortho->ways[way].face = ortho->face_count;
    ortho->faces[ortho->face_count++] = first;
}

/* Ties each component to the one before, through their outer faces. Returns a way of the last. */
static uint32_t tie_components(ggrt_ortho *ortho, const ggrt_flat *flat, cage_spine *spines,
                               const uint32_t *outside) {
    uint32_t last_room = 0, last_way = GGRT_NO_END;
    for (uint32_t i = 0; i < flat->root_count; i++) {
        uint32_t room = flat->roots[i];
        if (outside[room]) last_way = outside[room] - 1;
        if (outside[room] && flat->root_count > 1) {
            const cage_spine alone = {{last_way, last_way}, 1, 0};
            spines[room = ortho->ways[last_way].cage] = alone;
        }
        if (i) last_way = add_bridge(ortho, spines, last_room, room);
        last_room = room;
    }
    return last_way;
}

bool ggrt_find_ortho_faces(ggrt_ortho *ortho, const ggrt_flat *flat) {
    ggrt_map_draft *draft = ortho->draft;
    const uint32_t ends = 2 * draft->map.passage_count;
    const size_t most_cages = (size_t)draft->map.room_count + ends,
                 most_ways = 3 * (size_t)ends + 2 * flat->root_count;
    ortho->ways = GGRT_MAP_TAKE(draft, ggrt_ortho_way, most_ways);
    ortho->cages = GGRT_MAP_TAKE(draft, ggrt_cage, most_cages);
    ortho->stubs = GGRT_MAP_TAKE(draft, uint32_t, ends);
    ortho->faces = GGRT_MAP_TAKE(draft, uint32_t, ends + 1U);
    cage_spine *spines = GGRT_MAP_TAKE(draft, cage_spine, most_cages);
    /* By root: 1 more than a way of its outer face. */
    uint32_t *outside = GGRT_MAP_TAKE(draft, uint32_t, most_cages);
    if (!outside) return false;
    memset(ortho->ways, 0xff, most_ways * sizeof *ortho->ways);
    ortho->way_count = ends;
    ortho->cage_count = draft->map.room_count;
    for (uint32_t i = flat->block_count; i--;) {
        const ggrt_flat_block *block = &flat->blocks[flat->by_weight[i].item];
        const uint32_t way = graft_block(ortho, flat, block, spines);
        if (!outside[block->entry]) outside[block->entry] = way + 1;
    }
    const uint32_t outermost = tie_components(ortho, flat, spines, outside);
    for (uint32_t end = 0; end < ends; end++)
        if (flat->is_cut[end / 2])
            ortho->stubs[end] =
                add_bridge(ortho, spines, ggrt_room_at_end(draft, end), ortho->cage_count++);
    want_straight_spines(ortho, spines);
    ortho->face_count = 0;
    number_ortho_face(ortho, outermost);
    for (uint32_t way = 0; way < ortho->way_count; way++)
        if (ortho->ways[way].cage != GGRT_NO_END) number_ortho_face(ortho, way);
    return true;
}

/* Each cage gives out four corners. A face of n ways takes 2n - 4, and the outer one 2n + 4; a bend
 * passes one from the face inside it to the face outside. Every way gets 4 arcs, in order. */
static void pose_shape_flow(ggrt_ortho *ortho, ggrt_flow *flow) {
    const uint32_t cages = ortho->cage_count;
    const int32_t whim = 2 + ggrt_roll_below(&ortho->stream, 5);
    for (uint32_t i = 0; i < cages + ortho->face_count; i++)
        flow->nodes[i].surplus = i == cages ? -4 : 4;
    for (uint32_t i = 0; i < ortho->way_count; i++) {
        const ggrt_ortho_way *way = &ortho->ways[i];
        if (way->cage == GGRT_NO_END) continue;
        const uint32_t face = cages + way->face, other = cages + ortho->ways[i ^ 1].face;
        const int32_t noise = ggrt_roll_below(&ortho->stream, whim);
        flow->nodes[face].surplus -= 2;
        ggrt_add_arc(flow, way->cage, face, 1, noise + (way->wanted > 0 ? 0 : UNWANTED_CORNER));
        ggrt_add_arc(flow, way->cage, face, 1,
                     noise + SECOND_CORNER + (way->wanted > 1 ? 0 : UNWANTED_CORNER));
        ggrt_add_arc(flow, way->cage, face, 2, noise + SECOND_CORNER + UNWANTED_CORNER + 1);
        /* A bridge has one face, and never bends. */
        ggrt_add_arc(flow, face == other ? way->cage : face, other,
                     face == other ? 0 : GGRT_ANY_FLOW, BEND_PRICE);
    }
}

static void read_shape_flow(ggrt_ortho *ortho, const ggrt_flow *flow) {
    const ggrt_flow_arc *back = flow->arcs + 3;
    ortho->line_count = 4 * ortho->cage_count;
    for (uint32_t i = 0; i < ortho->way_count; i += 2) {
        ggrt_ortho_way *pair = &ortho->ways[i];
        if (pair->cage == GGRT_NO_END) continue;
        for (int k = 0; k < 2; k++, back += 8) {
            pair[k].corners = (uint8_t)(back[0].room + back[2].room + back[4].room);
            pair[k].bends = back[6].room;
            pair[k].first_line = ortho->line_count;
            pair[k].side = 4;
        }
        pair[0].bends -= pair[1].bends;
        pair[1].bends = -pair[0].bends;
        ortho->line_count += (uint32_t)ggrt_run_count(pair);
    }
    ortho->line_count += 4;
}

/* One way is given a side, and all others follow from it. */
static bool orient_ways(ggrt_ortho *ortho) {
    ggrt_ortho_way *ways = ortho->ways;
    uint32_t *queue = GGRT_MAP_TAKE(ortho->draft, uint32_t, ortho->way_count), count = 0;
    if (!queue) return false;
    ways[queue[count++] = ortho->faces[0]].side = (uint8_t)ggrt_roll_below(&ortho->stream, 4);
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t index = queue[done], next = ways[index].next;
        const int arrival = ggrt_heading_of_run(&ways[index], ggrt_run_count(&ways[index]) - 1) ^ 2;
        if (ways[index ^ 1].side == 4) ways[queue[count++] = index ^ 1].side = (uint8_t)arrival;
        if (ways[next].side == 4)
            ways[queue[count++] = next].side = (uint8_t)((arrival + 4 - ways[next].corners) % 4);
    }
    return true;
}

bool ggrt_find_ortho_shape(ggrt_ortho *ortho) {
    const size_t kept = ortho->draft->blocks_taken;
    ggrt_flow flow;
    if (!ggrt_open_flow(&flow, ortho->draft, ortho->cage_count + ortho->face_count,
                        4 * (size_t)ortho->way_count))
        return false;
    pose_shape_flow(ortho, &flow);
    if (!ggrt_solve_flow(&flow, &ortho->budget)) return false;
    read_shape_flow(ortho, &flow);
    if (!orient_ways(ortho)) return false;
    ortho->draft->blocks_taken = kept;
    return true;
}

uint32_t ggrt_line_of_way(const ggrt_ortho *ortho, uint32_t way, int32_t nth) {
    const int32_t runs = ggrt_run_count(&ortho->ways[way]);
    if (nth >= 0 && nth < runs)
        return ortho->ways[way].first_line + (uint32_t)(way % 2 ? runs - 1 - nth : nth);
    const ggrt_ortho_way *leaving = &ortho->ways[nth < 0 ? way : way ^ 1];
    return 4 * leaving->cage + leaving->side;
}
