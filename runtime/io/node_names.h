/* The nodes of an input graph, by name. */
#ifndef GGRT_NODE_NAMES_H
#define GGRT_NODE_NAMES_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* Ids are doubles to a grammar, so they stay under this. */
#define GGRT_ID_END ((uint64_t)1 << 53)
#define GGRT_NO_ROW UINT32_MAX

typedef struct ggrt_node_name {
    const char *bytes;
    size_t length;
    uint64_t id; /* the number that it spells, or GGRT_NAMED */
} ggrt_node_name;

ggrt_node_name ggrt_node_name_of(const char *bytes, size_t length);

/* Indexes the first nodes of `input`. All zero but `input` is empty. */
typedef struct ggrt_node_names {
    const ggrt_input *input;
    /* The first `in_sequence` nodes have consecutive ids, as is usual, and need no slots. */
    uint32_t count, in_sequence;
    struct ggrt_name_slot *slots; /* the owner releases them */
    size_t slot_count;
} ggrt_node_names;

/* The node's row, or GGRT_NO_ROW. */
uint32_t ggrt_find_node(const ggrt_node_names *names, ggrt_node_name name);

/* Indexes the next node, whose name must be new. */
bool ggrt_index_next_node(ggrt_context *run, ggrt_node_names *names);

GGRT_END_C

#endif
