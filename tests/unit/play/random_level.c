#include "random_level.h"

#include <stdlib.h>
#include <string.h>

#include "ggrt/stream.h"

/* ---- Making one ----------------------------------------------------------------------------- */

static ggrt_stream dice;

static int below(int bound) {
    return (int)ggrt_below(&dice, (uint64_t)bound);
}

static uint32_t bit(int number) {
    return 1U << number;
}

static PlanEdge *add_edge(Plan *plan, int from, int to, int id, uint32_t needs) {
    plan->edges[plan->edge_count] = (PlanEdge){.from = from, .to = to, .id = id, .needs = needs};
    return &plan->edges[plan->edge_count++];
}

static int new_id(Plan *plan) {
    return plan->ids_used < EDGE_IDS ? plan->ids_used++ : below(EDGE_IDS);
}

static uint32_t some_need(const Plan *plan) {
    switch (below(6)) {
    case 0: return bit(FIRST_FLAG + below(FLAGS));
    case 1: return bit(FIRST_EDGE_ID + below(plan->ids_used ? plan->ids_used : 1));
    case 2: return bit(FIRST_NODE_ID + below(plan->node_count));
    default: return bit(below(KEYS));
    }
}

/* One edge in `rarity` gets each kind of gating. */
static void gate_at_random(Plan *plan, PlanEdge *edge, int rarity) {
    while (!below(rarity)) edge->needs |= some_need(plan);
    if (!below(4 * rarity)) edge->forbids = some_need(plan);
    if (!below(3 * rarity)) edge->evidence = 1 + below(3);
    if (!below(3 * rarity)) edge->sets = bit(FIRST_FLAG + below(FLAGS));
    if (below(2 * rarity)) return;
    edge->one_time = true;
    if (edge->id == NO_ID) edge->id = new_id(plan);
}

static PlanNode some_node(void) {
    static const NodeType types[] = {ROOM, ROOM, ROOM, ROOM, KEY, KEY, KEY, KEY, SECRET, SECRET};
    PlanNode node = {.type = types[below(10)]};
    node.pair = below(KEYS);
    node.evidence = below(4) ? 0 : 1 + below(2);
    if (!below(6)) node.sets = bit(FIRST_FLAG + below(FLAGS));
    if (!below(12)) node.gives = bit(below(KEYS));
    return node;
}

static void add_set_piece(Plan *plan, int from, int to, int rarity) {
    const int id = new_id(plan);
    const uint32_t needs = below(3) ? 0 : some_need(plan);
    for (int route = 0; route < 3; route++) {
        const bool has_beat = plan->node_count < MOST_NODES && below(3);
        const int beat = has_beat ? plan->node_count++ : to;
        PlanEdge *first = add_edge(plan, from, beat, route < 2 || below(2) ? id : NO_ID, needs);
        first->one_time = route < 2;
        if (route == 2) first->needs |= bit(FIRST_NODE_ID + to);
        gate_at_random(plan, first, 8 * rarity);
        if (has_beat) gate_at_random(plan, add_edge(plan, beat, to, NO_ID, 0), 8 * rarity);
    }
    if (below(4)) add_edge(plan, to, from, NO_ID, bit(FIRST_EDGE_ID + id));
}

/* As a storylet is: with no choices, or two that may or may not differ. */
static void add_errand(Plan *plan, int room, int rarity) {
    if (plan->edge_count + 5 > MOST_EDGES || plan->node_count + 3 > MOST_NODES) return;
    const int scene = plan->node_count++;
    PlanEdge *first = add_edge(plan, room, scene, new_id(plan), 0);
    gate_at_random(plan, first, rarity);
    first->one_time = true;
    plan->nodes[scene] = some_node();
    const bool has_choices = below(2);
    const uint32_t sets = below(2) ? 0 : bit(FIRST_FLAG + below(FLAGS));
    for (int choice = 0; choice <= has_choices; choice++) {
        const int last = has_choices ? plan->node_count++ : scene;
        if (has_choices) plan->nodes[last] = below(4) ? (PlanNode){.sets = sets} : some_node();
        if (has_choices) gate_at_random(plan, add_edge(plan, scene, last, NO_ID, 0), 4 * rarity);
        gate_at_random(plan, add_edge(plan, last, room, NO_ID, 0), 8 * rarity);
    }
}

static void join_nodes(Plan *plan, int from, int to, int rarity, int one_way_odds) {
    if (plan->edge_count + 7 > MOST_EDGES) return;
    if (!below(10)) {
        add_set_piece(plan, from, to, rarity);
        return;
    }
    const bool two_way = below(10) >= one_way_odds;
    const int id = below(2) ? new_id(plan) : NO_ID;
    gate_at_random(plan, add_edge(plan, from, to, id, 0), rarity);
    if (two_way) add_edge(plan, to, from, NO_ID, id == NO_ID ? 0 : bit(FIRST_EDGE_ID + id));
}

void make_plan(Plan *plan, uint64_t seed) {
    dice.state = seed * 0x2545f4914f6cdd1dU;
    memset(plan, 0, sizeof *plan);
    const int rooms = 2 + below(8), rarity = 3 + below(6), one_way_odds = below(6) * 2;
    const bool forward = below(2);
    plan->node_count = rooms + 2;
    for (int node = 0; node < rooms; node++) plan->nodes[node] = some_node();
    plan->nodes[0].type = START;
    plan->nodes[rooms].type = WIN;
    plan->nodes[rooms + 1].type = below(8) ? (NodeType)(DEATH + below(3)) : WIN;
    for (int node = 1; node <= rooms; node++)
        join_nodes(plan, below(2) ? node - 1 : below(node), node, rarity, one_way_odds);
    for (int extra = below(rooms + 1); extra--;) {
        const int from = below(rooms);
        const int to = forward ? from + 1 + below(rooms + 1 - from) : below(rooms + 2);
        join_nodes(plan, from, to, rarity, one_way_odds);
    }
    for (int node = 0; one_way_odds > 6 && node < rooms && plan->edge_count < MOST_EDGES; node++)
        if (below(2)) add_edge(plan, node, rooms + 1, NO_ID, 0);
    if (!below(8) && plan->edge_count < MOST_EDGES)
        add_edge(plan, rooms + 1, below(rooms), NO_ID, some_need(plan));
    while (!below(2)) add_errand(plan, below(rooms), rarity);

    plan->idle_flags = below(2) ? 0 : 44 + below(20);
    plan->remembered = bit(FIRST_EDGE_ID) - 1;
    for (int node = 0; node < plan->node_count; node++)
        if (plan->nodes[node].evidence) plan->remembered |= bit(FIRST_NODE_ID + node);
    for (const PlanEdge *edge = plan->edges; edge < plan->edges + plan->edge_count; edge++)
        plan->remembered |=
            edge->needs | edge->forbids | (edge->one_time ? bit(FIRST_EDGE_ID + edge->id) : 0);
}

/* ---- As a graph file ------------------------------------------------------------------------ */

/* One name as it is, and more as a list. */
static void write_names(FILE *out, const char *field, uint32_t facts, int first, int count) {
    const uint32_t names = facts >> first & (bit(count) - 1);
    const bool several = names & (names - 1);
    if (names) fprintf(out, ",\"%s\":%s", field, several ? "[" : "");
    for (int name = 0; name < count; name++)
        if (names & bit(name)) fprintf(out, "\"n%d\"%s", name, names >> name > 1 ? "," : "");
    if (several) fputc(']', out);
}

static void write_conditions(FILE *out, uint32_t facts) {
    write_names(out, "pairId", facts, 0, KEYS);
    write_names(out, "flag", facts, FIRST_FLAG, FLAGS);
    write_names(out, "traversed", facts, FIRST_EDGE_ID, EDGE_IDS);
    write_names(out, "visited", facts, FIRST_NODE_ID, MOST_NODES);
}

static void write_idle_flags(FILE *out, int count) {
    fputs(",\"sets\":[0", out);
    for (int flag = 1; flag < count; flag++) fprintf(out, ",%d", flag);
    fputc(']', out);
}

void write_plan(const Plan *plan, FILE *out) {
    static const char *const types[] = {"room", "start",   "win", "death",
                                        "loss", "verdict", "key", "secret"};
    fputs("{\"options\":{\"multigraph\":true},\"nodes\":[", out);
    for (int i = 0; i < plan->node_count; i++) {
        const PlanNode *node = &plan->nodes[i];
        fprintf(out,
                "%s{\"v\":\"%d\",\"value\":{\"type\":\"%s\",\"nodeId\":\"n%d\",\"pairId\":\"n%d\"",
                i ? "," : "", i + 1, types[node->type], i, node->pair);
        if (node->evidence) fprintf(out, ",\"evidence\":0.%d", node->evidence);
        write_names(out, "sets", node->sets, FIRST_FLAG, FLAGS);
        write_names(out, "gives", node->gives, 0, KEYS);
        if (node->type == WIN) write_idle_flags(out, plan->idle_flags);
        fputs("}}", out);
    }
    fputs("],\"edges\":[", out);
    for (int i = 0; i < plan->edge_count; i++) {
        const PlanEdge *edge = &plan->edges[i];
        fprintf(out, "%s{\"v\":\"%d\",\"w\":\"%d\",\"name\":\"%d\",\"value\":{\"oneTime\":%s",
                i ? "," : "", edge->from + 1, edge->to + 1, i, edge->one_time ? "true" : "false");
        if (edge->id != NO_ID) fprintf(out, ",\"edgeId\":\"n%d\"", edge->id);
        write_names(out, "sets", edge->sets, FIRST_FLAG, FLAGS);
        fprintf(out, ",\"prereq\":{\"evidence\":0.%d", edge->evidence);
        write_conditions(out, edge->needs);
        fputs(",\"not\":{\"evidence\":null", out);
        write_conditions(out, edge->forbids);
        fputs("}}}}", out);
    }
    fputs("]}", out);
}

/* ---- The rules of play ---------------------------------------------------------------------- */

bool is_ending(const Plan *plan, int node) {
    return plan->nodes[node].type >= WIN && plan->nodes[node].type <= VERDICT;
}

static State on_entering(const Plan *plan, uint32_t facts, int node) {
    const PlanNode *entered = &plan->nodes[node];
    facts |= bit(FIRST_NODE_ID + node) | entered->sets | entered->gives;
    if (entered->type >= KEY) facts |= bit(entered->pair);
    return (State){node, facts & plan->remembered};
}

State first_state(const Plan *plan) {
    return on_entering(plan, 0, 0);
}

int evidence_of(const Plan *plan, State state) {
    int total = 0;
    for (int node = 0; node < plan->node_count; node++)
        if (state.facts & bit(FIRST_NODE_ID + node)) total += plan->nodes[node].evidence;
    return total;
}

bool is_open(const Plan *plan, Rules rules, State state, int which) {
    const PlanEdge *edge = &plan->edges[which];
    if (edge->from != state.node || is_ending(plan, state.node)) return false;
    if (edge->needs & (rules.shut | ~(state.facts | rules.open))) return false;
    if (!rules.never_spent && edge->forbids & state.facts) return false;
    if (edge->one_time && !rules.never_spent && state.facts & bit(FIRST_EDGE_ID + edge->id))
        return false;
    return !edge->evidence || edge->evidence == rules.open_evidence ||
           (edge->evidence != rules.shut_evidence && evidence_of(plan, state) >= edge->evidence);
}

State after_edge(const Plan *plan, State state, int which) {
    const PlanEdge *edge = &plan->edges[which];
    const uint32_t taken = edge->id == NO_ID ? 0 : bit(FIRST_EDGE_ID + edge->id);
    return on_entering(plan, state.facts | edge->sets | taken, edge->to);
}

/* ---- Every state ---------------------------------------------------------------------------- */

enum { MOST_STATES = 1 << 17, SLOTS = 2 * MOST_STATES };

static struct Found {
    State state;
    int moves, slot;
    bool can_win, is_doomed;
} found[MOST_STATES];
static int found_count, slots[SLOTS];

static struct Found *find_state(State state, int moves) {
    int slot = (int)((state.facts * 31U + (uint32_t)state.node) * 2654435761U >> 14);
    for (; slots[slot]; slot = (slot + 1) % SLOTS) {
        struct Found *known = &found[slots[slot] - 1];
        if (known->state.node == state.node && known->state.facts == state.facts) return known;
    }
    if (found_count == MOST_STATES) abort();
    found[found_count] = (struct Found){.state = state, .moves = moves, .slot = slot};
    slots[slot] = ++found_count;
    return &found[found_count - 1];
}

/* Both `can_win` and `is_doomed` are least fixed points. True if either changed. */
static bool judge_state(const Plan *plan, Rules rules, struct Found *at) {
    const NodeType type = plan->nodes[at->state.node].type;
    bool can_win = type == WIN, has_moves = false, all_doomed = true;
    for (int edge = 0; edge < plan->edge_count; edge++) {
        if (!is_open(plan, rules, at->state, edge)) continue;
        const struct Found *next = find_state(after_edge(plan, at->state, edge), 0);
        has_moves = true;
        can_win |= next->can_win;
        all_doomed &= next->is_doomed;
    }
    const bool is_doomed = (type >= DEATH && type <= VERDICT) || (has_moves && all_doomed);
    const bool changed = can_win != at->can_win || is_doomed != at->is_doomed;
    at->can_win = can_win;
    at->is_doomed = is_doomed;
    return changed;
}

Truth search_every_state(const Plan *plan, Rules rules, State from) {
    Truth truth = {.fewest_moves = -1};
    while (found_count) slots[found[--found_count].slot] = 0;
    for (const struct Found *at = find_state(from, 0); at < found + found_count; at++) {
        truth.entered[at->state.node] = true;
        truth.facts_got |= at->state.facts;
        if (evidence_of(plan, at->state) > truth.most_evidence)
            truth.most_evidence = evidence_of(plan, at->state);
        if (plan->nodes[at->state.node].type == WIN && truth.fewest_moves < 0)
            truth.fewest_moves = at->moves;
        for (int edge = 0; edge < plan->edge_count; edge++) {
            if (!is_open(plan, rules, at->state, edge)) continue;
            truth.taken[edge] = true;
            find_state(after_edge(plan, at->state, edge), at->moves + 1);
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = found_count; i--;) changed |= judge_state(plan, rules, &found[i]);
    }
    for (int i = 0; i < found_count; i++)
        truth.has_trap |= !found[i].can_win && !found[i].is_doomed;
    truth.first_is_trap = !found[0].can_win && !found[0].is_doomed;
    return truth;
}

int flood_in_rounds(const Plan *plan, int rounds[KEYS + FLAGS]) {
    const uint32_t locks = bit(KEYS + FLAGS) - 1;
    uint32_t facts = first_state(plan).facts, reached = 1, usable = 0;
    int depth = 0, evidence = 0;
    memset(rounds, 0, (KEYS + FLAGS) * sizeof *rounds);
    for (int round = 1; round <= KEYS + FLAGS + 4; round++) {
        for (int step = 0; step < plan->edge_count * plan->edge_count; step++) {
            const PlanEdge *edge = &plan->edges[step % plan->edge_count];
            if (!(reached & bit(edge->from)) || is_ending(plan, edge->from) ||
                edge->forbids & first_state(plan).facts ||
                edge->needs & ~((facts & ~locks) | usable) || edge->evidence > evidence)
                continue;
            facts = after_edge(plan, (State){0, facts}, step % plan->edge_count).facts;
            reached |= bit(edge->to);
        }
        for (int lock = 0; lock < KEYS + FLAGS; lock++)
            if (facts & ~usable & bit(lock)) rounds[lock] = round;
        depth += (facts & ~usable & (bit(KEYS) - 1)) != 0;
        usable = facts & locks;
        evidence = evidence_of(plan, (State){0, facts});
    }
    return depth;
}
