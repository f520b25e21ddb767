/* The graph: arrays of slots in order of age. Slot 0 stands for "no element". */
#ifndef GGRT_GRAPH_H
#define GGRT_GRAPH_H

#include "memory.h"

GGRT_BEGIN_C

/* An index into the table of labels. The grammar's constant labels come first, so they mean the
 * same in every run; a label made at run time takes the next free row. */
typedef uint32_t ggrt_label;
enum { GGRT_DEAD, GGRT_UNLABELLED };

typedef struct ggrt_edge_slot {
    ggrt_node from, to;
    ggrt_label label;
} ggrt_edge_slot;

typedef struct ggrt_edge_list {
    ggrt_edge first;
    uint32_t length;
} ggrt_edge_list;

/* For each node, a list of its edges in one direction, in no particular order. */
typedef struct ggrt_adjacency {
    ggrt_edge_list *lists;      /* by node */
    ggrt_edge *next, *previous; /* by edge */
    bool has_previous;          /* those are filled in only once an edge is unlinked */
} ggrt_adjacency;

enum { GGRT_OUT = 1, GGRT_IN = 2 };

/* Set in the id of a node whose name is no number; the rest is its row of the input's names. */
#define GGRT_NAMED ((uint64_t)1 << 63)

typedef struct ggrt_graph {
    ggrt_label *nodes;
    ggrt_edge_slot *edges;
    uint32_t node_end, edge_end; /* the first unused slots */
    uint32_t node_room, edge_room;
    uint32_t dead_nodes, dead_edges;
    uint32_t directions; /* the adjacency that is being kept: GGRT_OUT, GGRT_IN */
    ggrt_adjacency out, in;
    /* A change to a slot below these is recorded first: see Note [Looking back]. */
    uint32_t recorded_nodes, recorded_edges;
    /* From the slot `fresh` on, ids count up from `fresh_id`; only older ones are stored. */
    uint64_t *ids;
    uint32_t fresh;
    uint64_t fresh_id;
} ggrt_graph;

static inline uint64_t ggrt_id_of(const ggrt_graph *graph, ggrt_node node) {
    return node >= graph->fresh ? graph->fresh_id + (node - graph->fresh) : graph->ids[node];
}

static inline uint64_t ggrt_next_id(const ggrt_graph *graph) {
    return ggrt_id_of(graph, graph->node_end);
}

/* What an element was before a change. A node has only a label. */
typedef struct ggrt_change {
    uint32_t slot;
    ggrt_edge_slot was;
} ggrt_change;

typedef struct ggrt_changes {
    ggrt_change *items;
    size_t count, capacity;
} ggrt_changes;

typedef struct ggrt_labels {
    ggrt_value *values;
    uint64_t *classes; /* see Note [Label classes] */
    uint32_t count, room;
} ggrt_labels;

typedef struct ggrt_input_node {
    uint64_t id;
    ggrt_value label;
} ggrt_input_node;

typedef struct ggrt_input_edge {
    uint32_t from, to; /* rows of the input's nodes, from 0 */
    ggrt_value label;
} ggrt_input_edge;

/* A graph that replaces `start` in every run. The context frees its arrays and its heap. */
typedef struct ggrt_input {
    bool given;
    ggrt_input_node *nodes;
    ggrt_input_edge *edges;
    ggrt_value *names; /* strings: see GGRT_NAMED */
    size_t node_count, edge_count, name_count;
    uint64_t next_id; /* above every numeric id, and at most 2^53 */
    ggrt_value vars;  /* a record, or `none` */
    ggrt_heap heap;   /* GGRT_FIXED: holds all these values */
} ggrt_input;

GGRT_END_C

#endif
