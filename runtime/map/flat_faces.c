/* Draws each block in the plane, by the method of Demoucron, Malgrange and Pertuiset.
 *
 * What is not yet drawn falls into fragments, each of which has to lie in one face that has all the
 * drawn rooms that it meets. A path through a fragment is drawn, which splits its face; a fragment
 * with a single such face goes first. If one has none, the block is not planar, and passages are
 * cut from the fragment until it fits. */
#include "map/flat.h"

/* In visits to a passage. A block's drawing costs its passages times its loops. */
enum { DRAWING_BUDGET = 1 << 29, MENDING_BUDGET = 1 << 20 };

typedef struct drawn_room {
    uint32_t drawn_in; /* the drawing that it was last drawn in */
    uint32_t an_end;   /* of a passage that is drawn */
    uint32_t round;    /* in which a fragment last took it in */
    uint32_t met;      /* the fragment or search that last met it */
    uint32_t arrival;
} drawn_room;

typedef struct drawn_face {
    uint32_t length, met, hits;
} drawn_face;

typedef struct flat_fragment {
    uint32_t leg; /* an end at a drawn room */
    uint32_t size, fits;
    uint32_t face; /* the longest of those that have most of its drawn rooms */
} flat_fragment;

typedef struct flat_drawing {
    ggrt_flat *flat;
    drawn_room *rooms;
    drawn_face *faces;
    uint32_t *queue, *legs;
    bool *closes_loop;
    uint32_t entry, way_out; /* of the block, which should stay on one face: the outer one */
    uint32_t leg_count, block, drawing, round, stamp, cuts;
    bool may_cut;
    int64_t budget;
} flat_drawing;

static uint32_t room_of_drawn_end(const flat_drawing *d, uint32_t end) {
    return ggrt_room_at_end(d->flat->draft, end);
}

static bool is_room_drawn(const flat_drawing *d, uint32_t room) {
    return d->rooms[room].drawn_in == d->drawing;
}

static bool is_in_drawn_block(const flat_drawing *d, uint32_t end) {
    return !d->flat->is_cut[end / 2] && d->flat->block_of[end / 2] == d->block;
}

/* The room's end on a face, or GGRT_NO_END. */
static uint32_t end_on_face(const flat_drawing *d, uint32_t room, uint32_t face) {
    const uint32_t first = d->rooms[room].an_end;
    uint32_t end = first;
    do {
        if (d->flat->face_of[end] == face) return end;
        end = d->flat->next[end ^ 1];
    } while (end != first);
    return GGRT_NO_END;
}

/* Lists the legs of the fragment that has `leg`, and returns how many rooms it has. */
static uint32_t gather_fragment(flat_drawing *d, uint32_t leg) {
    const ggrt_map_plan *plan = d->flat->draft->plan;
    uint32_t count = 0;
    d->leg_count = 0;
    if (is_room_drawn(d, room_of_drawn_end(d, leg ^ 1))) {
        d->legs[d->leg_count++] = leg;
        d->legs[d->leg_count++] = leg ^ 1;
        return 0;
    }
    d->queue[count++] = room_of_drawn_end(d, leg ^ 1);
    d->rooms[d->queue[0]].round = d->round;
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t room = d->queue[done];
        d->budget -= ggrt_door_count(plan, room);
        for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
            const uint32_t far_end = plan->ends[i] ^ 1, other = room_of_drawn_end(d, far_end);
            if (!is_in_drawn_block(d, far_end)) continue;
            if (is_room_drawn(d, other)) {
                d->legs[d->leg_count++] = far_end;
            } else if (d->rooms[other].round != d->round) {
                d->rooms[other].round = d->round;
                d->queue[count++] = other;
            }
        }
    }
    return count;
}

/* Its size is UINT32_MAX if cuts have left it meeting one room, and so outside the block. */
static flat_fragment weigh_fragment(flat_drawing *d, uint32_t leg) {
    const bool had_exit = d->rooms[d->way_out].round == d->round;
    flat_fragment fragment = {leg, gather_fragment(d, leg), 0, 0};
    uint32_t met = 0, most = 0;
    d->stamp++;
    for (uint32_t i = 0; i < d->leg_count; i++) {
        drawn_room *room = &d->rooms[room_of_drawn_end(d, d->legs[i])];
        if (room->met == d->stamp) continue;
        room->met = d->stamp;
        met++;
        uint32_t end = room->an_end;
        do {
            drawn_face *face = &d->faces[d->flat->face_of[end]];
            face->hits = face->met == d->stamp ? face->hits + 1 : 1;
            face->met = d->stamp;
            if (face->hits > most) fragment.fits = 0;
            fragment.fits += face->hits >= most;
            if (face->hits > most ||
                (face->hits == most && face->length > d->faces[fragment.face].length)) {
                most = face->hits;
                fragment.face = d->flat->face_of[end];
            }
            end = d->flat->next[end ^ 1];
            d->budget--;
        } while (end != room->an_end);
    }
    if (most < met) fragment.fits = 0;
    if (fragment.size && d->rooms[d->way_out].round == d->round && !had_exit)
        fragment.size = 0;
    else
        fragment.size++;
    if (met < 2) fragment.size = UINT32_MAX;
    return fragment;
}

/* For the fragment that was weighed last. */
static void cut_to_fit(flat_drawing *d, flat_fragment fragment) {
    for (uint32_t i = 0; i < d->leg_count; i++) {
        if (end_on_face(d, room_of_drawn_end(d, d->legs[i]), fragment.face) != GGRT_NO_END)
            continue;
        if (d->may_cut) d->flat->is_cut[d->legs[i] / 2] = true;
        d->cuts++;
    }
}

/* Finds a shortest path from a leg to another drawn room, and returns the end by which it leaves
 * the last room before that one. */
static uint32_t cross_fragment(flat_drawing *d, uint32_t leg) {
    const ggrt_map_plan *plan = d->flat->draft->plan;
    const uint32_t first = room_of_drawn_end(d, leg ^ 1);
    if (is_room_drawn(d, first)) return leg;
    d->rooms[room_of_drawn_end(d, leg)].met = d->rooms[first].met = ++d->stamp;
    d->rooms[first].arrival = leg;
    d->queue[0] = first;
    for (uint32_t done = 0, count = 1;; done++) {
        const uint32_t room = d->queue[done];
        for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
            const uint32_t end = plan->ends[i], other = room_of_drawn_end(d, end ^ 1);
            if (!is_in_drawn_block(d, end) || d->rooms[other].met == d->stamp) continue;
            if (is_room_drawn(d, other)) return end;
            d->rooms[other].met = d->stamp;
            d->rooms[other].arrival = end;
            d->queue[count++] = other;
        }
    }
}

static void claim_face(flat_drawing *d, uint32_t first, uint32_t face) {
    uint32_t end = d->flat->face_start[face] = first;
    d->faces[face].length = 0;
    do {
        drawn_room *room = &d->rooms[room_of_drawn_end(d, end)];
        room->drawn_in = d->drawing;
        room->an_end = end;
        d->flat->face_of[end] = face;
        d->faces[face].length +=
            room == &d->rooms[d->entry] || room == &d->rooms[d->way_out] ? 1U << 24 : 1;
        end = d->flat->next[end];
    } while (end != first);
}

static uint32_t end_before(const flat_drawing *d, uint32_t end) {
    uint32_t before = end;
    while (d->flat->next[before] != end) before = d->flat->next[before];
    return before;
}

static void draw_fragment_path(flat_drawing *d, flat_fragment fragment) {
    uint32_t *next = d->flat->next;
    const uint32_t leg = fragment.leg, last = cross_fragment(d, leg);
    const uint32_t at_start = end_on_face(d, room_of_drawn_end(d, leg), fragment.face);
    const uint32_t at_stop = end_on_face(d, room_of_drawn_end(d, last ^ 1), fragment.face);
    const uint32_t before_start = end_before(d, at_start), before_stop = end_before(d, at_stop);
    next[before_start] = leg;
    next[last] = at_stop;
    next[before_stop] = last ^ 1;
    next[leg ^ 1] = at_start;
    for (uint32_t end = last; end != leg;) {
        const uint32_t earlier = d->rooms[room_of_drawn_end(d, end)].arrival;
        next[earlier] = end;
        next[end ^ 1] = earlier ^ 1;
        end = earlier;
    }
    claim_face(d, leg, fragment.face);
    claim_face(d, leg ^ 1, ++d->flat->face_count);
}

/* The exit's fragment and then small ones go first, into long faces, which keeps the large ones on
 * the outside. Returns whether there may be more to do. */
static bool draw_next_path(flat_drawing *d, const ggrt_flat_block *block) {
    const ggrt_flat *flat = d->flat;
    const uint32_t cuts = d->cuts;
    flat_fragment chosen = {0, UINT32_MAX, 0, 0};
    d->round++;
    d->budget -= block->count;
    for (uint32_t i = 0; i < block->count && chosen.fits != 1; i++) {
        uint32_t leg = 2 * flat->members[block->first + i];
        if (flat->face_of[leg] || flat->is_cut[leg / 2]) continue;
        if (!is_room_drawn(d, room_of_drawn_end(d, leg))) leg++;
        const uint32_t other = room_of_drawn_end(d, leg ^ 1);
        if (!is_room_drawn(d, room_of_drawn_end(d, leg)) || d->rooms[other].round == d->round)
            continue;
        const flat_fragment fragment = weigh_fragment(d, leg);
        if (fragment.size == UINT32_MAX) continue;
        if (!fragment.fits)
            cut_to_fit(d, fragment);
        else if (fragment.fits == 1 || fragment.size < chosen.size)
            chosen = fragment;
    }
    if (chosen.fits) draw_fragment_path(d, chosen);
    return d->cuts == cuts ? chosen.fits != 0 : d->may_cut;
}

static void draw_flat_block(flat_drawing *d, ggrt_flat_block *block) {
    ggrt_flat *flat = d->flat;
    const uint32_t first = 2 * flat->members[block->first + block->count - 1];
    d->drawing++;
    d->entry = block->entry;
    d->way_out = ggrt_heaviest_room(flat, block);
    flat->next[first] = first + 1;
    flat->next[first + 1] = first;
    block->first_face = ++flat->face_count;
    claim_face(d, first, block->first_face);
    bool goes_on = true;
    while (goes_on && d->budget > 0 && !ggrt_stopped(flat->draft->run))
        goes_on = draw_next_path(d, block);
    block->face_count = flat->face_count + 1 - block->first_face;
    /* With no budget left, the block keeps only a tree. */
    for (uint32_t i = 0; goes_on && i < block->count; i++) {
        const uint32_t passage = flat->members[block->first + i];
        if (d->may_cut && d->closes_loop[passage]) flat->is_cut[passage] = true;
        d->cuts++;
    }
}

/* Whether all that is not cut could be drawn as it is. */
static bool draw_flat_blocks(flat_drawing *d, bool may_cut) {
    ggrt_flat *flat = d->flat;
    const ggrt_map *map = &flat->draft->map;
    if (!ggrt_find_blocks(flat, d->closes_loop)) return false;
    memset(flat->face_of, 0, 2 * sizeof *flat->face_of * map->passage_count);
    flat->face_count = d->cuts = 0;
    d->may_cut = may_cut;
    d->budget -= (int64_t)map->room_count + map->passage_count;
    for (d->block = 0; d->block < flat->block_count && (may_cut || !d->cuts); d->block++)
        if (flat->blocks[d->block].count > 1) draw_flat_block(d, &flat->blocks[d->block]);
    return !d->cuts;
}

/* Cutting is greedy, so some of its cuts turn out not to be needed. */
static void mend_needless_cuts(flat_drawing *d) {
    ggrt_flat *flat = d->flat;
    d->budget = MENDING_BUDGET;
    for (uint32_t passage = 0; passage < flat->draft->map.passage_count; passage++) {
        if (!flat->is_cut[passage] || d->budget <= 0) continue;
        flat->is_cut[passage] = false;
        flat->is_cut[passage] = !draw_flat_blocks(d, false);
    }
}

static void cut_until_flat(flat_drawing *d) {
    while (!draw_flat_blocks(d, true) && !ggrt_stopped(d->flat->draft->run)) continue;
}

/* Its memory is given back by setting `blocks_taken` back. */
static bool open_flat_drawing(flat_drawing *d, ggrt_flat *flat) {
    ggrt_map_draft *draft = flat->draft;
    const size_t rooms = draft->map.room_count, passages = draft->map.passage_count;
    memset(d, 0, sizeof *d);
    d->flat = flat;
    d->budget = DRAWING_BUDGET;
    d->rooms = GGRT_MAP_TAKE(draft, drawn_room, rooms);
    d->faces = GGRT_MAP_TAKE(draft, drawn_face, passages + 1);
    d->queue = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    d->legs = GGRT_MAP_TAKE(draft, uint32_t, passages + 1);
    d->closes_loop = GGRT_MAP_TAKE(draft, bool, passages);
    return d->closes_loop != NULL;
}

bool ggrt_redraw_flat(ggrt_flat *flat) {
    const size_t kept = flat->draft->blocks_taken;
    flat_drawing d;
    if (!open_flat_drawing(&d, flat)) return false;
    if (!draw_flat_blocks(&d, true)) {
        cut_until_flat(&d);
        mend_needless_cuts(&d);
        d.budget = DRAWING_BUDGET;
        cut_until_flat(&d);
    }
    flat->draft->blocks_taken = kept;
    for (uint32_t i = 0; i < flat->block_count; i++) {
        flat->by_weight[i].key = (int32_t)flat->blocks[i].weight;
        flat->by_weight[i].item = i;
    }
    return ggrt_sort_keyed(flat->draft, flat->by_weight, flat->block_count);
}

bool ggrt_lay_flat(ggrt_map_draft *draft, ggrt_flat *flat) {
    const size_t rooms = draft->map.room_count, passages = draft->map.passage_count;
    memset(flat, 0, sizeof *flat);
    flat->draft = draft;
    flat->is_cut = GGRT_MAP_TAKE(draft, bool, passages);
    flat->block_of = GGRT_MAP_TAKE(draft, uint32_t, passages);
    flat->members = GGRT_MAP_TAKE(draft, uint32_t, passages);
    flat->blocks = GGRT_MAP_TAKE(draft, ggrt_flat_block, rooms);
    flat->by_weight = GGRT_MAP_TAKE(draft, ggrt_keyed, rooms);
    flat->hanging = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    flat->roots = GGRT_MAP_TAKE(draft, uint32_t, rooms);
    flat->face_of = GGRT_MAP_TAKE(draft, uint32_t, 2 * passages);
    flat->next = GGRT_MAP_TAKE(draft, uint32_t, 2 * passages);
    flat->face_start = GGRT_MAP_TAKE(draft, uint32_t, passages + 1);
    return ggrt_redraw_flat(flat);
}
