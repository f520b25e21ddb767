/* An input graph that a host builds in memory. */
#include "core/engine/report.h"
#include "core/value/object.h"
#include "ggrt/operations.h"
#include "io/input_builder.h"

typedef struct ggrt_input_draft {
    ggrt_input_builder builder;
    ggrt_value last_node_label, last_edge_label;
    ggrt_heap_mark before; /* the labels that the host makes from here on are not needed later */
} ggrt_input_draft;

ggrt_status ggrt_clear_input(ggrt_context *run) {
    ggrt_input nothing;
    memset(&nothing, 0, sizeof nothing);
    if (ggrt_may_change(run)) ggrt_replace_input(run, &nothing);
    return run->problem.status;
}

static void free_input_draft(ggrt_context *run) {
    run->free_input_draft = NULL;
    if (!run->input_draft) return;
    ggrt_heap_rewind(&run->heap, run->input_draft->before);
    ggrt_close_builder(run, &run->input_draft->builder);
    GGRT_RELEASE(run, run->input_draft);
}

ggrt_status ggrt_begin_input(ggrt_context *run) {
    if (!ggrt_may_change(run)) return run->problem.status;
    run->free_input_draft = free_input_draft;
    if (!GGRT_ZEROED(run, run->input_draft, 1)) return ggrt_report(run);
    ggrt_open_builder(&run->input_draft->builder);
    run->input_draft->before = ggrt_heap_here(&run->heap);
    return GGRT_OK;
}

/* NULL if there is none, or it has failed. */
static ggrt_input_draft *open_draft(ggrt_context *run) {
    if (!run->free_input_draft && ggrt_may_change(run))
        ggrt_refuse_call(run, "no input is being built: call ggrt_begin_input first", ggrt_none());
    return ggrt_failed(run) ? NULL : run->input_draft;
}

/* Fixed objects too: they may be the old input's, or be interned by another grammar. */
static const ggrt_object *copy_whole_object(ggrt_context *run, ggrt_kind kind,
                                            const ggrt_object *original) {
    const size_t length = original->length;
    ggrt_object *copy = ggrt_draft(run, kind, length, 0);
    if (!copy) return NULL;
    copy->written = original->written;
    copy->depth = original->depth;
    if (kind == GGRT_STRING) memcpy(ggrt_draft_bytes(copy), ggrt_bytes(original), length + 1);
    for (size_t i = 0; kind != GGRT_STRING && i < length && !ggrt_failed(run); i++) {
        ggrt_value member = ggrt_member_at(ggrt_object_value(kind, original), i);
        if (ggrt_is_object(member))
            member.as.object = copy_whole_object(run, member.kind, member.as.object);
        if (kind == GGRT_LIST) {
            ggrt_draft_items(copy)[i] = member;
            continue;
        }
        ggrt_field *field = &ggrt_draft_fields(copy)[i];
        field->key = copy_whole_object(run, GGRT_STRING, ggrt_fields(original)[i].key);
        field->value = member;
    }
    return copy;
}

static ggrt_value copy_into_draft(ggrt_context *run, ggrt_value value) {
    if (value.kind == GGRT_NUMBER && !ggrt_is_finite(value.as.number))
        ggrt_refuse_call(run, "a label cannot be infinite or NaN", ggrt_none());
    if (!ggrt_is_object(value)) return value;
    ggrt_heap *own = &run->input_draft->builder.input.heap;
    ggrt_swap_heaps(&run->heap, own);
    value.as.object = copy_whole_object(run, value.kind, value.as.object);
    ggrt_swap_heaps(&run->heap, own);
    return ggrt_failed(run) ? ggrt_none() : value;
}

/* Elements often repeat the last label, and can share its copy. */
static ggrt_value copy_label(ggrt_context *run, const ggrt_value *label, ggrt_value *last) {
    if (!label) return ggrt_none();
    if (!ggrt_equal(*label, *last)) *last = copy_into_draft(run, *label);
    return *last;
}

static bool has_slot_left(ggrt_context *run, size_t count) {
    if (count >= GGRT_MOST_INPUT_ELEMENTS)
        ggrt_refuse_call(run, "the graph has too many nodes or edges", ggrt_none());
    return !ggrt_failed(run);
}

static uint64_t id_for_name(ggrt_context *run, ggrt_input_builder *builder, const char *text) {
    ggrt_input *input = &builder->input;
    if (!text && input->next_id == GGRT_ID_END)
        ggrt_refuse_call(run, "the ids of the input passed the limit of 2^53", ggrt_none());
    if (!text) return input->next_id++;
    const ggrt_node_name name = ggrt_node_name_of(text, strlen(text));
    if (ggrt_find_node(&builder->names, name) != GGRT_NO_ROW)
        ggrt_refuse_call(run, "there is already a node $1", ggrt_string(run, text, name.length));
    ggrt_swap_heaps(&run->heap, &input->heap);
    const uint64_t id = ggrt_id_for_name(run, builder, name);
    ggrt_swap_heaps(&run->heap, &input->heap);
    return id;
}

ggrt_node ggrt_add_input_node(ggrt_context *run, const char *name, const ggrt_value *label) {
    ggrt_input_draft *draft = open_draft(run);
    if (!draft) return 0;
    ggrt_input_builder *builder = &draft->builder;
    ggrt_input_node node;
    node.id = id_for_name(run, builder, name);
    node.label = copy_label(run, label, &draft->last_node_label);
    if (!has_slot_left(run, builder->input.node_count) || !ggrt_append_node(run, builder, node))
        return 0;
    return (ggrt_node)builder->input.node_count;
}

void ggrt_add_input_edge(ggrt_context *run, ggrt_node from, ggrt_node to, const ggrt_value *label) {
    ggrt_input_draft *draft = open_draft(run);
    if (!draft) return;
    const ggrt_input *input = &draft->builder.input;
    const ggrt_input_edge edge = {from - 1, to - 1,
                                  copy_label(run, label, &draft->last_edge_label)};
    if (edge.from >= input->node_count || edge.to >= input->node_count)
        ggrt_refuse_call(run, "an edge ends at $1, which ggrt_add_input_node did not return",
                         ggrt_number(edge.from >= input->node_count ? from : to));
    if (has_slot_left(run, input->edge_count)) ggrt_append_edge(run, &draft->builder, edge);
}

void ggrt_set_input_vars(ggrt_context *run, const ggrt_value *vars) {
    ggrt_input_draft *draft = open_draft(run);
    if (!draft) return;
    const ggrt_value given = vars ? *vars : ggrt_none();
    if (given.kind == GGRT_RECORD || given.kind == GGRT_NONE)
        draft->builder.input.vars = copy_into_draft(run, given);
    else
        ggrt_refuse_call(run, "the vars of an input must be a record", ggrt_none());
}

ggrt_status ggrt_end_input(ggrt_context *run) {
    ggrt_input_draft *draft = open_draft(run);
    if (!run->free_input_draft) return run->problem.status;
    /* A label that could not be made is the input's failing, not a run's. */
    if (run->problem.status == GGRT_FAULT) run->problem.status = GGRT_BAD_INPUT;
    ggrt_report(run);
    if (draft) ggrt_replace_input(run, &draft->builder.input);
    free_input_draft(run);
    return run->problem.status;
}
