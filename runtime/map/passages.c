/* The graph as rooms and passages. */
#include "core/base/groups.h"
#include "core/value/number.h"
#include "map/plan.h"

/* Keyed by the node's name alone, so that a room keeps its looks when others come and go. */
static ggrt_stream stream_of_room(const ggrt_map_draft *draft, ggrt_stream all, ggrt_node node) {
    char digits[GGRT_NUMBER_SIZE];
    const char *name = ggrt_node_input_name(draft->run, node);
    if (name) return ggrt_stream_for(name, strlen(name), all.state);
    const size_t length = ggrt_format_whole((uint64_t)ggrt_node_id(draft->run, node), digits);
    return ggrt_stream_for(digits, length, all.state);
}

static void list_rooms(ggrt_map_draft *draft, uint32_t *room_of_node) {
    const ggrt_stream all = ggrt_map_stream(draft, "/map/rooms");
    uint32_t count = 0;
    for (ggrt_node node = 0; (node = ggrt_next_node(draft->run, node)) != 0;) {
        room_of_node[node] = GGRT_NO_ROOM;
        const ggrt_node host = ggrt_host_of(draft->plan, node);
        if ((host && host != node) || ggrt_is_roomless(ggrt_node_label(draft->run, node))) continue;
        draft->rooms[count].node = node;
        draft->room_streams[count] = stream_of_room(draft, all, node);
        room_of_node[node] = count++;
    }
    for (ggrt_node node = 1; node < draft->plan->host_count; node++)
        if (draft->plan->hosts[node]) room_of_node[node] = room_of_node[draft->plan->hosts[node]];
    draft->map.rooms = draft->rooms;
    draft->map.room_count = count;
}

/* Roomless nodes get no passages, so the map would lose a way between rooms that led through them.
 */
static bool check_roomless_nodes(ggrt_map_draft *draft, const uint32_t *room_of_node) {
    const ggrt_context *run = draft->run;
    if (draft->map.room_count == ggrt_node_count(run)) return true;
    ggrt_node *hosts = GGRT_MAP_TAKE(draft, ggrt_node, ggrt_node_bound(run));
    if (!hosts) return false;
    ggrt_ungroup_all(hosts, ggrt_node_bound(run));
    for (ggrt_edge edge = 0; (edge = ggrt_next_edge(run, edge)) != 0;) {
        const ggrt_edge_slot slot = run->graph.edges[edge];
        if (room_of_node[slot.from] != GGRT_NO_ROOM && room_of_node[slot.to] != GGRT_NO_ROOM)
            continue;
        const ggrt_node a = ggrt_root_of(hosts, slot.from), b = ggrt_root_of(hosts, slot.to);
        if (a == b) continue;
        if (room_of_node[a] == GGRT_NO_ROOM)
            hosts[a] = b;
        else if (room_of_node[b] == GGRT_NO_ROOM)
            hosts[b] = a;
        else if (room_of_node[a] != room_of_node[b])
            return ggrt_map_fail(draft, GGRT_FAULT, draft->plan->at,
                                 "`roomless` nodes must keep to one room, but some join %r to %r",
                                 room_of_node[a], room_of_node[b]);
    }
    return true;
}

/* The passages between one room and another that still lack an edge back, oldest first. They all
 * go the same way. Each link is 1 more than a passage, or 0. */
typedef struct unpaired_passages {
    uint32_t lower_room, first, last;
    bool has_open_exit[2]; /* from an encounter in the higher room, and in the lower */
} unpaired_passages;

/* All open ways from an encounter to one room are one way. */
static bool is_repeated_exit(const ggrt_map_draft *draft, ggrt_edge edge, bool *has_open_exit) {
    if (!ggrt_host_of(draft->plan, draft->run->graph.edges[edge].from) ||
        ggrt_gate_of_edge(draft, edge))
        return false;
    const bool had_one = *has_open_exit;
    *has_open_exit = true;
    return had_one;
}

static void pair_edge(ggrt_map_draft *draft, unpaired_passages *waiting, uint32_t *later,
                      ggrt_passage made) {
    ggrt_passage *oldest = waiting->first ? &draft->passages[waiting->first - 1] : NULL;
    if (oldest && oldest->rooms[0] == made.rooms[1]) {
        oldest->edges[1] = made.edges[0];
        waiting->first = later[waiting->first];
        return;
    }
    draft->passages[draft->map.passage_count++] = made;
    *(oldest ? &later[waiting->last] : &waiting->first) = draft->map.passage_count;
    waiting->last = draft->map.passage_count;
}

/* The nth edge from one node to another shares a passage with the nth edge back. */
static bool pair_edges(ggrt_map_draft *draft, const uint32_t *room_of_node) {
    const ggrt_graph *graph = &draft->run->graph;
    const uint32_t rooms = draft->map.room_count;
    ggrt_edge *first = GGRT_MAP_TAKE(draft, ggrt_edge, rooms);
    ggrt_edge *next = GGRT_MAP_TAKE(draft, ggrt_edge, graph->edge_end);
    uint32_t *later = GGRT_MAP_TAKE(draft, uint32_t, graph->edge_end);
    unpaired_passages *waiting = GGRT_MAP_TAKE(draft, unpaired_passages, rooms);
    if (!waiting) return false;
    for (ggrt_edge edge = ggrt_edge_bound(draft->run) - 1; edge; edge--) {
        const ggrt_edge_slot slot = graph->edges[edge];
        if (slot.label == GGRT_DEAD) continue;
        const uint32_t from = room_of_node[slot.from], to = room_of_node[slot.to];
        if (from == to || from == GGRT_NO_ROOM || to == GGRT_NO_ROOM) continue;
        ggrt_edge *head = &first[from < to ? from : to];
        next[edge] = *head;
        *head = edge;
    }
    for (uint32_t room = 0; room < rooms; room++) {
        for (ggrt_edge edge = first[room]; edge; edge = next[edge]) {
            const uint32_t from = room_of_node[graph->edges[edge].from];
            const uint32_t to = room_of_node[graph->edges[edge].to];
            const ggrt_passage made = {{from, to}, {edge, 0}, {0, 0}, {0, 0}, 0};
            unpaired_passages *with_other = &waiting[from + to - room];
            if (with_other->lower_room != room) memset(with_other, 0, sizeof *with_other);
            with_other->lower_room = room;
            if (!is_repeated_exit(draft, edge, &with_other->has_open_exit[from == room]))
                pair_edge(draft, with_other, later, made);
        }
    }
    return true;
}

static bool list_ends(ggrt_map_draft *draft) {
    ggrt_map_plan *plan = draft->plan;
    const uint32_t rooms = draft->map.room_count, ends = 2 * draft->map.passage_count;
    plan->first_end = GGRT_MAP_TAKE(draft, uint32_t, rooms + 1U);
    plan->ends = GGRT_MAP_TAKE(draft, uint32_t, ends);
    if (!plan->ends) return false;
    for (uint32_t end = 0; end < ends; end++) plan->first_end[ggrt_room_at_end(draft, end)]++;
    for (uint32_t room = 0; room < rooms; room++)
        plan->first_end[room + 1] += plan->first_end[room];
    for (uint32_t end = ends; end--;)
        plan->ends[--plan->first_end[ggrt_room_at_end(draft, end)]] = end;
    return true;
}

bool ggrt_find_passages(ggrt_map_draft *draft) {
    const ggrt_context *run = draft->run;
    if (!ggrt_find_encounters(draft)) return false;
    draft->rooms = GGRT_MAP_TAKE(draft, ggrt_room, ggrt_node_count(run));
    draft->room_streams = GGRT_MAP_TAKE(draft, ggrt_stream, ggrt_node_count(run));
    draft->passages = GGRT_MAP_TAKE(draft, ggrt_passage, ggrt_edge_count(run));
    const size_t kept = draft->blocks_taken;
    uint32_t *room_of_node = GGRT_MAP_TAKE(draft, uint32_t, ggrt_node_bound(run));
    if (!room_of_node) return false;
    draft->map.passages = draft->passages;
    list_rooms(draft, room_of_node);
    if (!check_roomless_nodes(draft, room_of_node) || !pair_edges(draft, room_of_node))
        return false;
    draft->blocks_taken = kept;
    return list_ends(draft);
}
