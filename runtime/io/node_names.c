#include "io/node_names.h"

enum { LONGEST_ID = 16 };

/* It leads straight to the name: a large graph's lookups cost what their cache misses do. */
typedef struct ggrt_name_slot {
    uint32_t row;  /* GGRT_NO_ROW if the slot is empty */
    uint32_t hash; /* odd for a string */
    union {
        uint64_t id;
        const ggrt_object *string;
    } name;
} ggrt_name_slot;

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

static uint32_t hash_of_name(ggrt_node_name name) {
    if (name.id == GGRT_NAMED) return (uint32_t)ggrt_hash_bytes(name.bytes, name.length) | 1;
    return (uint32_t)ggrt_mix(0, name.id) << 1;
}

static ggrt_name_slot *probed_slot(const ggrt_node_names *names, uint32_t hash, size_t probes) {
    return &names->slots[(hash / 2 + probes) & (names->slot_count - 1)];
}

static bool slot_has_name(const ggrt_name_slot *slot, ggrt_node_name name) {
    if (name.id != GGRT_NAMED) return slot->name.id == name.id;
    return slot->name.string->length == name.length &&
           memcmp(ggrt_bytes(slot->name.string), name.bytes, name.length) == 0;
}

uint32_t ggrt_find_node(const ggrt_node_names *names, ggrt_node_name name) {
    if (names->in_sequence) {
        uint64_t row = name.id - names->input->nodes[0].id;
        if (row < names->in_sequence) return (uint32_t)row;
    }
    if (!names->slots) return GGRT_NO_ROW;
    uint32_t hash = hash_of_name(name);
    for (size_t probes = 0;; probes++) {
        const ggrt_name_slot *slot = probed_slot(names, hash, probes);
        if (slot->row == GGRT_NO_ROW || (slot->hash == hash && slot_has_name(slot, name)))
            return slot->row;
    }
}

static void insert_name_slot(ggrt_node_names *names, ggrt_name_slot slot) {
    size_t probes = 0;
    while (probed_slot(names, slot.hash, probes)->row != GGRT_NO_ROW) probes++;
    *probed_slot(names, slot.hash, probes) = slot;
}

static bool double_name_slots(ggrt_context *run, ggrt_node_names *names) {
    ggrt_node_names larger = *names;
    larger.slots = NULL;
    larger.slot_count = names->slot_count ? names->slot_count * 2 : 64;
    if (!GGRT_FIT(run, larger.slots, larger.slot_count)) return false;
    memset(larger.slots, 0xff, larger.slot_count * sizeof *larger.slots);
    for (size_t i = 0; i < names->slot_count; i++)
        if (names->slots[i].row != GGRT_NO_ROW) insert_name_slot(&larger, names->slots[i]);
    GGRT_RELEASE(run, names->slots);
    *names = larger;
    return true;
}

bool ggrt_index_next_node(ggrt_context *run, ggrt_node_names *names) {
    const ggrt_input *input = names->input;
    uint32_t row = names->count++;
    uint64_t id = input->nodes[row].id;
    if (names->in_sequence == row && !(id & GGRT_NAMED) && id == input->nodes[0].id + row) {
        names->in_sequence++;
        return true;
    }
    if (names->count - names->in_sequence > names->slot_count / 4 * 3 &&
        !double_name_slots(run, names))
        return false;
    ggrt_name_slot slot = {row, 0, {id}};
    ggrt_node_name name = {"", 0, id};
    if (id & GGRT_NAMED) {
        slot.name.string = input->names[id & ~GGRT_NAMED].as.object;
        name = ggrt_node_name_of(ggrt_bytes(slot.name.string), slot.name.string->length);
    }
    slot.hash = hash_of_name(name);
    insert_name_slot(names, slot);
    return true;
}
