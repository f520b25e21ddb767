#include "lab/shape.h"

#include "io/graph_digest.h"

/* Of colour refinement. More would tell more graphs apart, which nauty does anyway. */
enum { REFINING_ROUNDS = 4 };

static void list_elements(Shape *shape, Arena *scratch, const ggrt_graph *graph) {
    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, graph->node_end);
    shape->nodes = ARENA_ARRAY(scratch, ShapeNode, graph->node_end);
    shape->edges = ARENA_ARRAY(scratch, ShapeEdge, graph->edge_end);
    shape->node_count = shape->edge_count = 0;
    for (ggrt_node slot = 1; slot < graph->node_end; slot++) {
        if (graph->nodes[slot] == GGRT_DEAD) continue;
        numbers[slot] = shape->node_count;
        shape->nodes[shape->node_count++].slot = slot;
    }
    for (ggrt_edge slot = 1; slot < graph->edge_end; slot++) {
        const ggrt_edge_slot *edge = &graph->edges[slot];
        if (edge->label != GGRT_DEAD)
            shape->edges[shape->edge_count++] =
                (ShapeEdge){.from = numbers[edge->from], .to = numbers[edge->to], .slot = slot};
    }
}

/* Each node's neighbours, either way, lie from its `starts` to the next node's. */
typedef struct Neighbours {
    uint32_t *starts, *nodes;
} Neighbours;

static Neighbours list_neighbours(const Shape *shape, Arena *scratch) {
    const Neighbours all = {ARENA_ARRAY(scratch, uint32_t, shape->node_count + 1),
                            ARENA_ARRAY(scratch, uint32_t, 2 * (size_t)shape->edge_count)};
    const ShapeEdge *end = shape->edges + shape->edge_count;
    for (const ShapeEdge *edge = shape->edges; edge < end; edge++) {
        all.starts[edge->from]++;
        all.starts[edge->to]++;
    }
    for (uint32_t i = 0; i < shape->node_count; i++) all.starts[i + 1] += all.starts[i];
    for (const ShapeEdge *edge = shape->edges; edge < end; edge++) {
        all.nodes[--all.starts[edge->from]] = edge->to;
        all.nodes[--all.starts[edge->to]] = edge->from;
    }
    return all;
}

static void count_leaves_and_forks(Shape *shape, Arena *scratch, Neighbours all) {
    uint32_t *seen_from = ARENA_ARRAY(scratch, uint32_t, shape->node_count);
    shape->leaves = shape->forks = 0;
    for (uint32_t node = 0; node < shape->node_count; node++) {
        uint32_t distinct = 0;
        seen_from[node] = node + 1;
        for (uint32_t i = all.starts[node]; i < all.starts[node + 1]; i++) {
            distinct += seen_from[all.nodes[i]] != node + 1;
            seen_from[all.nodes[i]] = node + 1;
        }
        shape->leaves += distinct == 1;
        shape->forks += distinct > 2;
    }
}

static void spread_from_oldest(Shape *shape, Arena *scratch, Neighbours all) {
    uint32_t *levels = ARENA_ARRAY(scratch, uint32_t, shape->node_count + 1);
    shape->nearest = ARENA_ARRAY(scratch, uint32_t, shape->node_count + 1);
    shape->reached = shape->node_count != 0;
    levels[0] = 1;
    for (uint32_t next = 0; next < shape->reached; next++) {
        const uint32_t node = shape->nearest[next];
        for (uint32_t i = all.starts[node]; i < all.starts[node + 1]; i++) {
            if (levels[all.nodes[i]]) continue;
            levels[all.nodes[i]] = levels[node] + 1;
            shape->nearest[shape->reached++] = all.nodes[i];
        }
    }
    shape->depth = shape->reached ? levels[shape->nearest[shape->reached - 1]] - 1 : 0;
}

void survey_shape(Shape *shape, Arena *scratch, const ggrt_context *run) {
    list_elements(shape, scratch, &run->graph);
    const Neighbours all = list_neighbours(shape, scratch);
    count_leaves_and_forks(shape, scratch, all);
    spread_from_oldest(shape, scratch, all);
}

/* ---- Labels --------------------------------------------------------------------------------- */

static HashPair both_hashes(uint64_t hash) {
    return (HashPair){{hash, hash}};
}

static HashPair mix_pairs(HashPair a, HashPair b) {
    return (HashPair){{ggrt_mix(a.of[0], b.of[0]), ggrt_mix(a.of[1], b.of[1])}};
}

static const KnownHash *hash_object(Shape *shape, ggrt_value value);

static inline HashPair hash_value(Shape *shape, ggrt_value value) {
    if (ggrt_is_object(value)) return hash_object(shape, value)->hash;
    uint64_t bits = 0; /* also for -0 */
    if (value.kind == GGRT_NUMBER && value.as.number != 0)
        memcpy(&bits, &value.as.number, sizeof bits);
    return both_hashes(ggrt_mix(ggrt_mix(0, value.kind), bits));
}

/* A record with only cosmetic fields is like no label at all, as is an empty one. */
static HashPair hash_record(Shape *shape, const ggrt_object *record) {
    HashPair hash = {{GGRT_RECORD, hash_value(shape, ggrt_none()).of[0]}};
    for (uint32_t i = 0; i < record->length; i++) {
        const ggrt_field *field = &ggrt_fields(record)[i];
        const KnownHash key = *hash_object(shape, ggrt_object_value(GGRT_STRING, field->key));
        const HashPair member = hash_value(shape, field->value);
        /* An odd factor, so that the key and the value cannot trade places. */
        const uint64_t name = key.hash.of[0] * 3;
        hash.of[WITH_COSMETIC] += ggrt_mix(name, member.of[WITH_COSMETIC]);
        if (!key.cosmetic) hash.of[WITHOUT_COSMETIC] += ggrt_mix(name, member.of[WITHOUT_COSMETIC]);
    }
    return hash;
}

static void learn_object(Shape *shape, ggrt_value value, KnownHash *known) {
    const ggrt_object *object = value.as.object;
    KnownHash fresh = {object, object->flags & GGRT_FIXED ? shape->fixed_era : shape->era,
                       both_hashes(GGRT_LIST), false};
    if (value.kind == GGRT_STRING) {
        fresh.hash = both_hashes(ggrt_hash_bytes(ggrt_bytes(object), object->length));
        VEC_EACH (name, *shape->cosmetic)
            fresh.cosmetic |= **name == *ggrt_bytes(object) && !strcmp(*name, ggrt_bytes(object));
    } else if (value.kind == GGRT_RECORD) {
        fresh.hash = hash_record(shape, object);
    } else {
        for (uint32_t i = 0; i < object->length; i++)
            fresh.hash = mix_pairs(fresh.hash, hash_value(shape, ggrt_items(object)[i]));
        /* Else the two items of [x, [x]] would cancel. */
        fresh.hash = mix_pairs(fresh.hash, both_hashes(object->length));
    }
    *known = fresh;
}

/* Most of a label is constants, which are hashed once. The result lasts until the next call. */
static inline const KnownHash *hash_object(Shape *shape, ggrt_value value) {
    const uint64_t spread = (uintptr_t)value.as.object * (uint64_t)0x9e3779b97f4a7c15U;
    KnownHash *known = &shape->known[spread >> (64 - KNOWN_HASH_BITS)];
    if (known->object != value.as.object ||
        (known->era != shape->fixed_era && known->era != shape->era))
        learn_object(shape, value, known);
    return known;
}

void forget_known_hashes(Shape *shape) {
    shape->fixed_era = ++shape->era;
}

/* ---- The graph ------------------------------------------------------------------------------ */

/* A node's next colour is its own, with the sum of what lies along each of its edges. */
static void refine_colors(Shape *shape, HashPair *sums) {
    for (const ShapeEdge *edge = shape->edges; edge < shape->edges + shape->edge_count; edge++) {
        for (Likeness k = 0; k < LIKENESSES; k++) {
            const uint64_t along =
                ggrt_mix(edge->label.of[k] + shape->nodes[edge->from].color.of[k] * 3,
                         shape->nodes[edge->to].color.of[k]);
            sums[edge->from].of[k] += along;
            sums[edge->to].of[k] += along << 29 | along >> 35;
        }
    }
    for (uint32_t i = 0; i < shape->node_count; i++)
        shape->nodes[i].color = mix_pairs(shape->nodes[i].color, sums[i]);
}

GraphHashes hash_shape(Shape *shape, Arena *scratch, const ggrt_context *run) {
    const ggrt_value *labels = run->labels.values;
    GraphHashes hashes = {both_hashes(shape->edge_count), both_hashes(shape->node_count)};
    shape->era++;
    for (ShapeNode *node = shape->nodes; node < shape->nodes + shape->node_count; node++) {
        node->color = node->label = hash_value(shape, labels[run->graph.nodes[node->slot]]);
        hashes.exact = mix_pairs(hashes.exact, node->label);
    }
    for (ShapeEdge *edge = shape->edges; edge < shape->edges + shape->edge_count; edge++) {
        edge->label = hash_value(shape, labels[run->graph.edges[edge->slot].label]);
        const HashPair ends = both_hashes((uint64_t)edge->from << 32 | edge->to);
        hashes.exact = mix_pairs(hashes.exact, mix_pairs(edge->label, ends));
    }
    HashPair *sums = ARENA_ARRAY(scratch, HashPair, shape->node_count);
    for (int round = 0; round < REFINING_ROUNDS; round++) refine_colors(shape, sums);
    for (uint32_t i = 0; i < shape->node_count; i++)
        for (Likeness k = 0; k < LIKENESSES; k++)
            hashes.invariant.of[k] += shape->nodes[i].color.of[k];
    return hashes;
}
