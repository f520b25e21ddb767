/* What a finished graph is like, whatever the order and the ids of its elements. */
#ifndef GGC_LAB_SHAPE_H
#define GGC_LAB_SHAPE_H

#include "lab/study.h"

/* Labels are compared in two ways. */
typedef enum Likeness { WITH_COSMETIC, WITHOUT_COSMETIC, LIKENESSES } Likeness;

typedef struct HashPair {
    uint64_t of[LIKENESSES];
} HashPair;

typedef struct GraphHashes {
    HashPair invariant; /* equal for isomorphic graphs, and for a few others */
    HashPair exact;     /* of the elements in order of age */
} GraphHashes;

typedef struct ShapeEdge {
    uint32_t from, to;
    ggrt_edge slot;
    HashPair label;
} ShapeEdge;

typedef struct ShapeNode {
    ggrt_node slot;
    HashPair label, color;
} ShapeNode;

typedef struct KnownHash {
    const ggrt_object *object;
    uint64_t era;
    HashPair hash;
    bool cosmetic; /* a string that names such a field */
} KnownHash;

enum { KNOWN_HASH_BITS = 11 };

/* The living elements, numbered from 0. All zero is ready for use. */
typedef struct Shape {
    ShapeNode *nodes;
    ShapeEdge *edges;
    uint32_t node_count, edge_count;
    uint32_t *nearest, reached; /* the nodes that are joined to the oldest, nearest first */
    uint32_t depth, leaves, forks;

    const Words *cosmetic;
    uint64_t era, fixed_era; /* of the graph's values, and of the constants and parameters */
    KnownHash known[1 << KNOWN_HASH_BITS];
} Shape;

/* Its arrays are cut from `scratch`. */
void survey_shape(Shape *shape, Arena *scratch, const ggrt_context *run);

/* After the survey; fills in labels and colors. */
GraphHashes hash_shape(Shape *shape, Arena *scratch, const ggrt_context *run);

/* For when constants or parameters may have moved. */
void forget_known_hashes(Shape *shape);

/* After the hashes: a digest of the canonical form. */
uint64_t canonical_digest(const Shape *shape, Arena *scratch, Likeness likeness);

#endif
