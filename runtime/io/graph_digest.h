/* Digests of what a graph holds, whatever its slots are. docs/evidence.md defines them. */
#ifndef GGRT_GRAPH_DIGEST_H
#define GGRT_GRAPH_DIGEST_H

#include "ggrt/context.h"

GGRT_BEGIN_C

typedef struct ggrt_digest {
    uint64_t hash;
    uint64_t words; /* how many went into it: a measure of its cost that no platform changes */
} ggrt_digest;

/* A node's id, or the hash of its name. */
static inline uint64_t ggrt_word_of_id(const ggrt_context *run, uint64_t id) {
    if (!(id & GGRT_NAMED)) return id;
    const ggrt_object *name = run->input.names[id & ~GGRT_NAMED].as.object;
    return GGRT_NAMED | ggrt_hash_bytes(ggrt_bytes(name), name->length);
}

static inline uint64_t ggrt_word_of_node(const ggrt_context *run, ggrt_node node) {
    return ggrt_word_of_id(run, ggrt_id_of(&run->graph, node));
}

/* The two agree when a run's graph and vars are made an input. Neither allocates. */
ggrt_digest ggrt_digest_graph(const ggrt_context *run);
ggrt_digest ggrt_digest_input(const ggrt_context *run);

GGRT_END_C

#endif
