/* The coordinates of a drawing's lines: see Note [Topology, shape, metrics].
 *
 * A tie says that one line lies at least so far past another, and what each tile between them
 * costs. The cheapest coordinates are the prices of a flow along the ties. At first, each face is
 * cut into rectangles, whose ties keep its sides from crossing. That gives a drawing; from then on,
 * a line is tied only to those that it really faces, and the two axes are squeezed in turn. */
#include "map/flow.h"
#include "map/ortho.h"

enum { LINE_GAP = 2, SQUEEZES = 8 };

typedef struct line_tie {
    uint32_t low, high;
    int32_t least, cost;
    int axis; /* 0 for x */
} line_tie;

/* One side of a face, in a ring. */
typedef struct face_side {
    uint32_t line, next, previous;
    int heading;
} face_side;

/* A cage, or a run that crosses the axis: its two lines on the axis, and its tiles across it. */
typedef struct squeezed_body {
    uint32_t low, high;
    int32_t first, last;
} squeezed_body;

typedef struct line_solver {
    ggrt_ortho *ortho;
    line_tie *ties;
    uint32_t tie_count, own_ties; /* the first are those of the shape itself */
    face_side *sides;
    squeezed_body *bodies;
    ggrt_keyed *order;
} line_solver;

static void add_tie(line_solver *s, uint32_t from, uint32_t to, int heading, int32_t least,
                    int32_t cost) {
    const line_tie tie = {heading < 2 ? from : to, heading < 2 ? to : from, least, cost,
                          heading % 2};
    s->ties[s->tie_count++] = tie;
}

/* Returns how many sides the face has. */
static uint32_t list_face_sides(const line_solver *s, uint32_t face) {
    const ggrt_ortho *ortho = s->ortho;
    uint32_t count = 0, index = ortho->faces[face];
    do {
        const ggrt_ortho_way *way = &ortho->ways[index];
        for (int32_t i = -way->corners - 1; i < ggrt_run_count(way); i++, count++) {
            const int wall = (way->side - i - 1) & 3;
            const face_side side = {
                i < 0 ? 4 * way->cage + (uint32_t)wall : ggrt_line_of_way(ortho, index, i),
                count + 1, count - 1, i < 0 ? (wall + 3) % 4 : ggrt_heading_of_run(way, i)};
            s->sides[count] = side;
        }
        index = way->next;
    } while (index != ortho->faces[face]);
    s->sides[0].previous = count - 1;
    s->sides[count - 1].next = 0;
    return count;
}

/* Along each side, the line after it lies past the line before it. */
static void tie_along_sides(line_solver *s, uint32_t count) {
    const uint32_t walls = 4 * s->ortho->cage_count;
    for (const face_side *side = s->sides; side < s->sides + count; side++) {
        const uint32_t before = s->sides[side->previous].line, after = s->sides[side->next].line;
        if (side->line >= walls && side->heading < 2)
            add_tie(s, before, after, side->heading, LINE_GAP, 2);
        else if (side->line < walls && (before >= walls || after >= walls))
            add_tie(s, before, after, side->heading,
                    before < walls || after < walls ? s->ortho->cages[side->line / 4].margin
                                                    : LINE_GAP,
                    0);
    }
}

static bool turns_right(const face_side *from, const face_side *to) {
    return to->heading == (from->heading + 1) % 4;
}

/* Where a face turns left, right and right, the first side is carried on to the fourth, which cuts
 * off a rectangle. */
static void cut_into_rectangles(line_solver *s, uint32_t count) {
    face_side *sides = s->sides, *first = sides;
    for (uint32_t passed = 0; count > 4 && passed < count;) {
        face_side *second = &sides[first->next], *third = &sides[second->next],
                  *fourth = &sides[third->next];
        if (turns_right(first, second) || !turns_right(second, third) ||
            !turns_right(third, fourth)) {
            first = second;
            passed++;
            continue;
        }
        add_tie(s, first->line, sides[fourth->next].line, fourth->heading, LINE_GAP, 0);
        fourth->previous = second->previous;
        first->next = third->next;
        first = &sides[sides[first->previous].previous];
        count -= 2;
        passed = 0;
    }
}

/* Any coordinates that keep to the ties: each line as low as it can be. */
static bool settle_lines(const line_solver *s, ggrt_flow *flow) {
    const uint32_t count = flow->node_count;
    uint32_t *waiting = GGRT_MAP_TAKE(flow->draft, uint32_t, count), *ready = flow->settled,
             found = 0;
    if (!waiting) return false;
    for (uint32_t i = 0; i < s->tie_count; i++) waiting[s->ties[i].high]++;
    for (uint32_t line = 0; line < count; line++)
        if (!waiting[line]) ready[found++] = line;
    for (uint32_t done = 0; done < found; done++) {
        const ggrt_flow_node *node = &flow->nodes[ready[done]];
        for (uint32_t i = node->first; i; i = flow->arcs[i].next) {
            const ggrt_flow_arc *arc = &flow->arcs[i];
            if (!arc->room) continue;
            flow->nodes[arc->to].price =
                ggrt_lesser(flow->nodes[arc->to].price, node->price + arc->cost);
            if (!--waiting[arc->to]) ready[found++] = arc->to;
        }
    }
    return true;
}

/* With no axis (-1) it solves both from nothing, on a grid of every other tile, where lines that no
 * tie holds apart still cannot touch. */
static bool solve_ties(line_solver *s, int axis) {
    ggrt_ortho *ortho = s->ortho;
    const size_t kept = ortho->draft->blocks_taken;
    const int32_t scale = axis < 0 ? 2 : 1;
    ggrt_flow flow;
    if (!ggrt_open_flow(&flow, ortho->draft, ortho->line_count, s->tie_count)) return false;
    for (const line_tie *tie = s->ties; tie < s->ties + s->tie_count; tie++) {
        if (axis >= 0 && tie->axis != axis) continue;
        ggrt_add_arc(&flow, tie->low, tie->high, GGRT_ANY_FLOW,
                     -((tie->least + scale - 1) / scale));
        flow.nodes[tie->low].surplus += tie->cost;
        flow.nodes[tie->high].surplus -= tie->cost;
    }
    for (uint32_t line = 0; line < ortho->line_count; line++)
        flow.nodes[line].price = -ortho->lines[line];
    if (axis < 0 && !settle_lines(s, &flow)) return false;
    int64_t share = ortho->budget / 4;
    ortho->budget -= share;
    ggrt_solve_flow(&flow, &share);
    ortho->budget += share;
    for (uint32_t line = 0; line < ortho->line_count; line++)
        ortho->lines[line] = -scale * flow.nodes[line].price;
    ortho->draft->blocks_taken = kept;
    s->tie_count = s->own_ties;
    return !ggrt_failed(ortho->draft->run);
}

/* A run's doorways are left out, since what keeps clear of their rooms keeps clear of them. */
static uint32_t list_bodies(const line_solver *s, int axis) {
    const ggrt_ortho *ortho = s->ortho;
    const int32_t *lines = ortho->lines;
    uint32_t count = 0;
    for (uint32_t wall = 0; wall < 4 * ortho->cage_count; wall += 4) {
        const uint32_t along = wall + (uint32_t)axis, across = wall + 1 - (uint32_t)axis;
        const squeezed_body cage = {along + 2, along, lines[across + 2], lines[across]};
        s->bodies[count++] = cage;
    }
    for (uint32_t index = 0; index < ortho->way_count; index++) {
        const ggrt_ortho_way *way = &ortho->ways[index];
        for (int32_t i = 0; way->cage != GGRT_NO_END && i < ggrt_run_count(way); i++) {
            if (ggrt_heading_of_run(way, i) != 1 - axis) continue;
            const uint32_t line = ggrt_line_of_way(ortho, index, i);
            const squeezed_body run = {
                line, line, lines[ggrt_line_of_way(ortho, index, i - 1)] + (i ? 0 : LINE_GAP),
                lines[ggrt_line_of_way(ortho, index, i + 1)] -
                    (i + 1 < ggrt_run_count(way) ? 0 : LINE_GAP)};
            if (run.first <= run.last) s->bodies[count++] = run;
        }
    }
    return count;
}

/* Sweeps along the axis, and ties each body to the last that lay in any of its rows or the next. */
static bool tie_facing_bodies(line_solver *s, int axis) {
    ggrt_map_draft *draft = s->ortho->draft;
    const uint32_t count = list_bodies(s, axis);
    int32_t first = INT32_MAX, last = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        s->order[i].key = s->ortho->lines[s->bodies[i].low];
        s->order[i].item = i;
        first = ggrt_lesser(first, s->bodies[i].first);
        last = ggrt_larger(last, s->bodies[i].last);
    }
    uint32_t *latest = GGRT_MAP_TAKE(draft, uint32_t, (size_t)(last - first) + 2);
    if (!latest || !ggrt_sort_keyed(draft, s->order, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const squeezed_body *body = &s->bodies[s->order[i].item];
        uint32_t tied = 0;
        for (int32_t row = body->first - first; row <= body->last + 1 - first; row++) {
            if (latest[row] && latest[row] != tied)
                add_tie(s, latest[row] - 1, body->low, axis, LINE_GAP, 0);
            tied = latest[row];
            latest[row] = body->high + 1;
        }
        s->ortho->budget -= (body->last - body->first) / 8;
    }
    draft->blocks_taken--;
    return true;
}

bool ggrt_find_ortho_lines(ggrt_ortho *ortho) {
    ggrt_map_draft *draft = ortho->draft;
    const size_t most_sides = 2 * (size_t)ortho->line_count + ortho->way_count;
    ortho->lines = GGRT_MAP_TAKE(draft, int32_t, ortho->line_count);
    const size_t kept = draft->blocks_taken;
    line_solver s = {ortho, NULL, 0, 0, NULL, NULL, NULL};
    s.ties = GGRT_MAP_TAKE(draft, line_tie, 4 * most_sides);
    s.sides = GGRT_MAP_TAKE(draft, face_side, most_sides);
    s.bodies = GGRT_MAP_TAKE(draft, squeezed_body, ortho->line_count);
    s.order = GGRT_MAP_TAKE(draft, ggrt_keyed, ortho->line_count);
    if (!s.order) return false;
    const uint32_t frame = ortho->line_count - 4;
    for (int axis = 0; axis < 2; axis++)
        add_tie(&s, frame + 2 + (uint32_t)axis, frame + (uint32_t)axis, axis, 0,
                ggrt_whole_root(ortho->cage_count));
    for (uint32_t i = 0; i < ortho->cage_count; i++) {
        const ggrt_cage *cage = &ortho->cages[i];
        for (uint32_t side = 0; side < 4; side++)
            add_tie(&s, 4 * i + side, frame + side, (int)side, 0, 0);
        add_tie(&s, 4 * i + GGRT_WEST, 4 * i + GGRT_EAST, GGRT_EAST, cage->width - 1,
                cage->stiffness);
        add_tie(&s, 4 * i + GGRT_NORTH, 4 * i + GGRT_SOUTH, GGRT_SOUTH, cage->height - 1,
                cage->stiffness);
    }
    for (uint32_t face = 0; face < ortho->face_count; face++)
        tie_along_sides(&s, list_face_sides(&s, face));
    s.own_ties = s.tie_count;
    for (uint32_t face = 0; face < ortho->face_count; face++)
        cut_into_rectangles(&s, list_face_sides(&s, face));
    if (!solve_ties(&s, -1)) return false;
    for (int i = 0; i < SQUEEZES && ortho->budget > 0; i++)
        if (!tie_facing_bodies(&s, i % 2) || !solve_ties(&s, i % 2)) return false;
    draft->blocks_taken = kept;
    return true;
}
