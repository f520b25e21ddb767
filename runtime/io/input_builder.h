/* An input graph while it is put together, from a file or from a host's calls. */
#ifndef GGRT_INPUT_BUILDER_H
#define GGRT_INPUT_BUILDER_H

#include "io/node_names.h"

GGRT_BEGIN_C

/* It must not move. The caller makes its labels and names on `input.heap`. */
typedef struct ggrt_input_builder {
    ggrt_input input;
    size_t node_capacity, edge_capacity, name_capacity;
    ggrt_node_names names;
} ggrt_input_builder;

/* Slots are 32 bits wide, and an undirected edge takes two. The caller refuses more. */
enum { GGRT_MOST_INPUT_ELEMENTS = INT32_MAX - 1 };

void ggrt_open_builder(ggrt_input_builder *builder);
/* Frees all that ggrt_replace_input has not taken. */
void ggrt_close_builder(ggrt_context *run, ggrt_input_builder *builder);

/* The id of a node whose name is new. A name that is no number is copied to `run->heap`. */
uint64_t ggrt_id_for_name(ggrt_context *run, ggrt_input_builder *builder, ggrt_node_name name);

static inline bool ggrt_append_node(ggrt_context *run, ggrt_input_builder *builder,
                                    ggrt_input_node node) {
    ggrt_input *input = &builder->input;
    if (!GGRT_GROW(run, input->nodes, builder->node_capacity, input->node_count + 1)) return false;
    input->nodes[input->node_count++] = node;
    return ggrt_index_next_node(run, &builder->names);
}

static inline bool ggrt_append_edge(ggrt_context *run, ggrt_input_builder *builder,
                                    ggrt_input_edge edge) {
    ggrt_input *input = &builder->input;
    if (!GGRT_GROW(run, input->edges, builder->edge_capacity, input->edge_count + 1)) return false;
    input->edges[input->edge_count++] = edge;
    return true;
}

/* Makes `input` that of every later run, and leaves it empty. */
void ggrt_replace_input(ggrt_context *run, ggrt_input *input);

GGRT_END_C

#endif
