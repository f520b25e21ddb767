#include "io/node_names.h"

enum { LONGEST_ID = 16 };

ggrt_node_name ggrt_node_name_of(const char *bytes, size_t length) {
    ggrt_node_name name = {bytes, length, GGRT_NAMED};
    if (length == 0 || length > LONGEST_ID || (bytes[0] == '0' && length > 1)) return name;
    uint64_t id = 0;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < '0' || bytes[i] > '9') return name;
        id = id * 10 + (uint64_t)(bytes[i] - '0');
    }
    if (id < GGRT_ID_END) name.id = id;
    return name;
}

/* A number's text is left out. */
static ggrt_node_name name_in_row(const ggrt_input *input, uint32_t row) {
    ggrt_node_name name = {"", 0, input->nodes[row].id};
    if (name.id & GGRT_NAMED) {
        const ggrt_object *string = input->names[name.id & ~GGRT_NAMED].as.object;
        name.bytes = ggrt_bytes(string);
        name.length = string->length;
        name.id = GGRT_NAMED;
    }
    return name;
}

static bool same_node_name(ggrt_node_name a, ggrt_node_name b) {
    return a.id == b.id && (a.id != GGRT_NAMED ||
                            (a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0));
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_for_name(const ggrt_node_names *names, ggrt_node_name name) {
    ggrt_stream hash = {name.id};
    if (name.id == GGRT_NAMED) hash = ggrt_stream_for(name.bytes, name.length, 0);
    for (size_t at = (size_t)ggrt_next(&hash);; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == GGRT_NO_ROW || same_node_name(name_in_row(names->input, *slot), name))
            return slot;
    }
}

uint32_t ggrt_find_node(const ggrt_node_names *names, ggrt_node_name name) {
    if (names->in_sequence) {
        uint64_t row = name.id - names->input->nodes[0].id;
        if (row < names->in_sequence) return (uint32_t)row;
    }
    return names->slots ? *slot_for_name(names, name) : GGRT_NO_ROW;
}

bool ggrt_index_next_node(ggrt_context *run, ggrt_node_names *names) {
    const ggrt_input *input = names->input;
    uint32_t row = names->count++;
    uint64_t id = input->nodes[row].id;
    if (names->in_sequence == row && !(id & GGRT_NAMED) && id == input->nodes[0].id + row) {
        names->in_sequence++;
        return true;
    }
    if (names->count - names->in_sequence > names->slot_count / 2) {
        size_t slot_count = names->slot_count ? names->slot_count * 2 : 64;
        GGRT_RELEASE(run, names->slots);
        if (!GGRT_FIT(run, names->slots, slot_count)) return false;
        memset(names->slots, 0xff, slot_count * sizeof *names->slots);
        names->slot_count = slot_count;
        row = names->in_sequence;
    }
    for (; row < names->count; row++) *slot_for_name(names, name_in_row(input, row)) = row;
    return true;
}
