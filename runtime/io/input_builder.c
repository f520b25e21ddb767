#include "io/input_builder.h"

#include "core/engine/run.h"
#include "core/graph/graph.h"

void ggrt_open_builder(ggrt_input_builder *builder) {
    memset(builder, 0, sizeof *builder);
    builder->input.given = true;
    builder->input.next_id = 1;
    builder->input.heap.flags = GGRT_FIXED;
    builder->names.input = &builder->input;
}

void ggrt_close_builder(ggrt_context *run, ggrt_input_builder *builder) {
    ggrt_free_input(run, &builder->input);
    GGRT_RELEASE(run, builder->names.slots);
}

uint64_t ggrt_id_for_name(ggrt_context *run, ggrt_input_builder *builder, ggrt_node_name name) {
    ggrt_input *input = &builder->input;
    if (name.id != GGRT_NAMED) {
        if (input->next_id <= name.id) input->next_id = name.id + 1;
        return name.id;
    }
    if (!GGRT_GROW(run, input->names, builder->name_capacity, input->name_count + 1)) return 0;
    input->names[input->name_count] = ggrt_string(run, name.bytes, name.length);
    return GGRT_NAMED | input->name_count++;
}

void ggrt_replace_input(ggrt_context *run, ggrt_input *input) {
    ggrt_drop_result(run); /* it may hold the old input's values */
    ggrt_free_input(run, &run->input);
    run->input = *input;
    memset(input, 0, sizeof *input);
}
