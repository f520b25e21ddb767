/* The order in which rooms are knitted: see Note [Knitting].
 *
 * They come breadth first, but where a room leaves the rest in several parts, those
 * are done one after another, lightest first. So a part waits only for one that is no heavier, and
 * few are ever waiting. */
#include "core/base/groups.h"
#include "map/knit.h"
#include "map/ortho.h"

/* A room, with all the later ones that it leads to by way of later ones. */
typedef struct knitted_part {
    uint32_t whole;  /* the part that it falls from, or GGRT_NO_ROOM */
    uint32_t weight; /* in rooms; 0 until it is found */
    uint32_t start;  /* in its whole, and then in the order */
    uint32_t filled; /* by its own parts so far */
} knitted_part;

/* The drawing's faces also have ways for stairs and between components, which are passed over. */
static bool find_ends_around(ggrt_knit_order *order, const ggrt_flat *flat, uint64_t seed) {
    const uint32_t ends = 2 * flat->draft->map.passage_count;
    ggrt_ortho ortho;
    memset(&ortho, 0, sizeof ortho);
    ortho.draft = flat->draft;
    ortho.stream.state = seed;
    if (!ggrt_find_ortho_faces(&ortho, flat)) return false;
    for (uint32_t room = 0; room < flat->draft->map.room_count; room++)
        order->entries[room] = GGRT_NO_END;
    for (uint32_t end = 0; end < ends; end++) {
        if (flat->is_cut[end / 2]) continue;
        uint32_t next = ortho.ways[end ^ 1].next;
        while (next >= ends) next = ortho.ways[next ^ 1].next;
        order->around[end] = next;
        order->entries[ggrt_room_at_end(flat->draft, end)] = end;
    }
    return true;
}

static void reverse_rooms(uint32_t *first, uint32_t *last) {
    for (; last - first > 1; first++) {
        const uint32_t room = *first;
        *first = *--last;
        *last = room;
    }
}

/* A room's neighbours are listed as their threads will hang, so that of equal parts the outermost
 * comes first, and pushes fewest. Were that always the westmost, all would pile up in the east. */
static void list_rooms_outwards(ggrt_knit_order *order, const ggrt_flat *flat, uint32_t *rooms,
                                bool *is_listed, ggrt_stream *stream) {
    uint32_t count = 0, done = 0;
    for (const uint32_t *root = flat->roots; root < flat->roots + flat->root_count; root++) {
        order->is_root[*root] = is_listed[*root] = true;
        for (rooms[count++] = *root; done < count; done++) {
            const uint32_t first = count;
            for (uint32_t end = order->entries[rooms[done]]; end != GGRT_NO_END;
                 end = ggrt_next_end_around(order, rooms[done], end)) {
                const uint32_t other = ggrt_room_at_end(flat->draft, end ^ 1);
                if (is_listed[other]) continue;
                is_listed[other] = true;
                order->entries[other] = end ^ 1;
                rooms[count++] = other;
            }
            if (ggrt_roll_below(stream, 2)) reverse_rooms(rooms + first, rooms + count);
        }
    }
}

/* Goes backwards, so that parts merge where they would fall apart. */
static void find_knitted_parts(const ggrt_flat *flat, const uint32_t *rooms, knitted_part *parts,
                               uint32_t *groups) {
    const ggrt_map_draft *draft = flat->draft;
    const ggrt_map_plan *plan = draft->plan;
    ggrt_ungroup_all(groups, draft->map.room_count);
    for (uint32_t nth = draft->map.room_count; nth--;) {
        const uint32_t room = rooms[nth];
        parts[room].whole = GGRT_NO_ROOM;
        parts[room].weight = 1;
        for (uint32_t i = plan->first_end[room]; i < plan->first_end[room + 1]; i++) {
            const uint32_t other = ggrt_root_of(groups, ggrt_room_at_end(draft, plan->ends[i] ^ 1));
            if (flat->is_cut[plan->ends[i] / 2] || other == room || !parts[other].weight) continue;
            groups[other] = parts[other].whole = room;
            parts[room].weight += parts[other].weight;
        }
    }
}

static bool order_knitted_rooms(ggrt_knit_order *order, const ggrt_flat *flat,
                                ggrt_stream *stream) {
    ggrt_map_draft *draft = flat->draft;
    const uint32_t count = draft->map.room_count;
    uint32_t filled = 0;
    uint32_t *rooms = GGRT_MAP_TAKE(draft, uint32_t, count);
    bool *is_listed = GGRT_MAP_TAKE(draft, bool, count);
    uint32_t *groups = GGRT_MAP_TAKE(draft, uint32_t, count);
    knitted_part *parts = GGRT_MAP_TAKE(draft, knitted_part, count);
    ggrt_keyed *by_weight = GGRT_MAP_TAKE(draft, ggrt_keyed, count);
    if (!by_weight) return false;
    list_rooms_outwards(order, flat, rooms, is_listed, stream);
    find_knitted_parts(flat, rooms, parts, groups);
    for (uint32_t i = 0; i < count; i++) {
        by_weight[i].key = (int32_t)parts[rooms[i]].weight;
        by_weight[i].item = rooms[i];
    }
    if (!ggrt_sort_keyed(draft, by_weight, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        knitted_part *part = &parts[by_weight[i].item];
        uint32_t *earlier = part->whole == GGRT_NO_ROOM ? &filled : &parts[part->whole].filled;
        part->start = *earlier;
        *earlier += part->weight;
    }
    for (uint32_t i = 0; i < count; i++) {
        knitted_part *part = &parts[rooms[i]];
        if (part->whole != GGRT_NO_ROOM) part->start += parts[part->whole].start + 1;
        order->rooms[part->start] = rooms[i];
    }
    return true;
}

bool ggrt_order_knitting(ggrt_knit_order *order, const ggrt_flat *flat, ggrt_stream *stream) {
    ggrt_map_draft *draft = flat->draft;
    order->rooms = GGRT_MAP_TAKE(draft, uint32_t, draft->map.room_count);
    order->entries = GGRT_MAP_TAKE(draft, uint32_t, draft->map.room_count);
    order->is_root = GGRT_MAP_TAKE(draft, bool, draft->map.room_count);
    order->around = GGRT_MAP_TAKE(draft, uint32_t, 2 * (size_t)draft->map.passage_count);
    const size_t kept = draft->blocks_taken;
    if (!order->around || !find_ends_around(order, flat, ggrt_next(stream)) ||
        !order_knitted_rooms(order, flat, stream))
        return false;
    draft->blocks_taken = kept;
    return true;
}
