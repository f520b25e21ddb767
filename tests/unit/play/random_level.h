/* Small random levels, and what is true of them by a plain search of every state. It shares no
 * code with the solver, and knows a level from its plan, not from its labels. */
#ifndef RANDOM_LEVEL_H
#define RANDOM_LEVEL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A state's facts are one word: keys, flags, edge ids taken, and nodes visited. */
enum {
    KEYS = 3,
    FLAGS = 2,
    EDGE_IDS = 9,
    MOST_NODES = 18,
    MOST_EDGES = 64,
    FIRST_FLAG = KEYS,
    FIRST_EDGE_ID = FIRST_FLAG + FLAGS,
    FIRST_NODE_ID = FIRST_EDGE_ID + EDGE_IDS,
    NO_ID = -1
};

typedef enum NodeType { ROOM, START, WIN, DEATH, LOSS, VERDICT, KEY, SECRET } NodeType;

typedef struct PlanNode {
    NodeType type;
    int pair, evidence;
    uint32_t sets, gives;
} PlanNode;

typedef struct PlanEdge {
    int from, to, id, evidence;
    uint32_t needs, forbids, sets;
    bool one_time;
} PlanEdge;

/* Node 0 is the start. */
typedef struct Plan {
    PlanNode nodes[MOST_NODES];
    PlanEdge edges[MOST_EDGES];
    int node_count, edge_count, ids_used;
    int idle_flags;      /* that nothing reads, so that the solver's bits take more than one word */
    uint32_t remembered; /* the facts that a state keeps */
} Plan;

void make_plan(Plan *plan, uint64_t seed);
void write_plan(const Plan *plan, FILE *out);

typedef struct State {
    int node;
    uint32_t facts;
} State;

/* Changes to the rules. A lock is a key's or flag's bit, or else an amount of evidence. */
typedef struct Rules {
    uint32_t shut, open;
    int shut_evidence, open_evidence;
    bool never_spent;
} Rules;

bool is_ending(const Plan *plan, int node);
State first_state(const Plan *plan);
int evidence_of(const Plan *plan, State state);
bool is_open(const Plan *plan, Rules rules, State state, int edge);
State after_edge(const Plan *plan, State state, int edge);

typedef struct Truth {
    int fewest_moves; /* to win, or -1 */
    bool entered[MOST_NODES], taken[MOST_EDGES];
    uint32_t facts_got;
    int most_evidence;
    bool first_is_trap, has_trap;
} Truth;

Truth search_every_state(const Plan *plan, Rules rules, State from);

/* Floods in rounds; fills the round of each key and flag, and returns the depth. */
int flood_in_rounds(const Plan *plan, int rounds[KEYS + FLAGS]);

#endif
