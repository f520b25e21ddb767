/* Judges the levels of one grammar from their labels, and shares no code with the solver.
 *
 *     cc -DGG_NO_MAIN -DGRAMMAR=cyclic_grammar referee.c cyclic.c -lggrt
 *     echo "1000 rooms=40 keys=3" | ./a.out
 *
 * A line of input is a number of seeds and some parameters, and gets a line of output: a JSON list
 * with a report for the first seed, and for each whose report is unlike the one before.
 *
 * The proofs are sufficient, not necessary: a sound level of another kind may be faulted, but an
 * unsound one never passes. `oneTime` and `evidence` are beyond them. */
#include <ggrt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ggrt_grammar GRAMMAR;

/* Nodes and edges are indexed by their handles, and facts by their slots. 0 is none of them. */
enum { MOST = 1 << 19, NEEDS = 4, GIVES = 3 };

typedef struct Fact {
    const char *name; /* NULL in a free slot */
    char kind;        /* k: pairId, e: edgeId, n: nodeId, f: flag */
    unsigned givers, node, edge;
} Fact;

typedef struct Node {
    const char *type;
    unsigned gives[GIVES], key, first_out;
    bool ending;
} Node;

typedef struct Edge {
    unsigned from, to, next_out, gives, needs[NEEDS];
} Edge;

static Fact facts[4 * MOST];
static Node nodes[MOST];
static Edge edges[MOST];
static unsigned fact_slots, node_bound, edge_bound, start, win;
static const char *fault;

static bool held[4 * MOST], reached[MOST], taken[MOST], doubtful[MOST];
static unsigned queue[MOST];

static void demand(bool holds, const char *otherwise) {
    if (!holds && !fault) fault = otherwise;
}

static bool is(unsigned node, const char *type) {
    return nodes[node].type && strcmp(nodes[node].type, type) == 0;
}

/* Reading */

static unsigned fact_in(const ggrt_value *record, const char *field, char kind) {
    const ggrt_value *value = ggrt_value_field(record, field);
    const char *name = ggrt_value_text(value);
    demand(name || ggrt_value_kind(value) == GGRT_NONE, "an id is no string");
    if (!name) return 0;
    unsigned hash = (unsigned char)kind;
    for (const char *c = name; *c; c++) hash = (hash ^ (unsigned char)*c) * 16777619U;
    for (;; hash++) {
        const unsigned slot = 1 + hash % (fact_slots - 1);
        if (!facts[slot].name) facts[slot] = (Fact){.name = name, .kind = kind};
        if (facts[slot].kind == kind && strcmp(facts[slot].name, name) == 0) return slot;
    }
}

static bool has_slot(const ggrt_value *label, const char *field) {
    const char *text = ggrt_field_text(label, field);
    return text && text[0] == '[';
}

static void read_node(const ggrt_value *label, unsigned n) {
    Node *node = &nodes[n];
    node->type = ggrt_field_text(label, "type");
    node->ending = is(n, "win") || is(n, "death") || is(n, "loss");
    node->key = is(n, "key") ? fact_in(label, "pairId", 'k') : 0;
    node->gives[0] = fact_in(label, "nodeId", 'n');
    node->gives[1] = fact_in(label, "sets", 'f');
    node->gives[2] = node->key;
    for (int i = 0; i < GIVES; i++) {
        if (!node->gives[i]) continue;
        demand(facts[node->gives[i]].givers++ == 0, "two nodes share an id");
        facts[node->gives[i]].node = n;
    }
    demand(node->gives[0] && has_slot(label, "text"), "a node has no nodeId or no text slot");
    if (is(n, "start")) start = n;
    if (is(n, "win")) win = n;
}

static void read_edge(const ggrt_value *label, unsigned e, unsigned from, unsigned to) {
    const ggrt_value *prereq = ggrt_value_field(label, "prereq");
    edges[e] = (Edge){from,
                      to,
                      nodes[from].first_out,
                      fact_in(label, "edgeId", 'e'),
                      {fact_in(prereq, "pairId", 'k'), fact_in(prereq, "traversed", 'e'),
                       fact_in(prereq, "visited", 'n'), fact_in(prereq, "flag", 'f')}};
    for (unsigned other = nodes[from].first_out; other; other = edges[other].next_out)
        demand(edges[other].to != to, "two edges have the same ends");
    nodes[from].first_out = e;
    Fact *id = &facts[edges[e].gives];
    const char *type = ggrt_field_text(label, "type");
    const bool way_out = strcmp(type, "consequence") == 0 || strcmp(type, "choice") == 0;
    if (edges[e].gives && !way_out) {
        demand(!id->edge, "two edges share an id");
        id->edge = e;
    }
    id->givers++;
    demand(has_slot(label, "link"), "an edge has no text slot");
    demand(!nodes[from].ending, "an ending has an exit");
    demand(ggrt_value_kind(ggrt_value_field(label, "oneTime")) == GGRT_NONE, "an edge is oneTime");
}

static void read_level(ggrt_context *run) {
    node_bound = ggrt_node_bound(run);
    edge_bound = ggrt_edge_bound(run);
    if (node_bound > MOST / 2 || edge_bound > MOST / 2) {
        fputs("the level is too large to judge\n", stderr);
        exit(1);
    }
    fact_slots = 4 * (node_bound + edge_bound);
    memset(facts, 0, fact_slots * sizeof *facts);
    memset(nodes, 0, node_bound * sizeof *nodes);
    memset(edges, 0, edge_bound * sizeof *edges);
    start = win = 0;
    for (ggrt_node n = ggrt_first_node(run); n; n = ggrt_next_node(run, n))
        read_node(ggrt_node_label(run, n), n);
    for (ggrt_edge e = ggrt_first_edge(run); e; e = ggrt_next_edge(run, e))
        read_edge(ggrt_edge_label(run, e), e, ggrt_edge_from(run, e), ggrt_edge_to(run, e));
}

/* Flooding pools the facts of all routes, so what it cannot reach, no play can. */

static bool is_open(unsigned e) {
    for (int i = 0; i < NEEDS; i++)
        if (edges[e].needs[i] && !held[edges[e].needs[i]]) return false;
    return true;
}

static void enter(unsigned node) {
    reached[node] = true;
    for (int i = 0; i < GIVES; i++)
        if (nodes[node].gives[i] != nodes[node].key) held[nodes[node].gives[i]] = true;
}

/* Reaches all that the keys in hand open. */
static void spread(unsigned barred_node) {
    for (bool more = true; more;) {
        more = false;
        unsigned length = 0;
        for (unsigned n = 1; n < node_bound; n++)
            if (reached[n]) queue[length++] = n;
        for (unsigned at = 0; at < length; at++) {
            for (unsigned e = nodes[queue[at]].first_out; e; e = edges[e].next_out) {
                if (taken[e] || edges[e].to == barred_node || !is_open(e)) continue;
                more = taken[e] = held[edges[e].gives] = true;
                if (!reached[edges[e].to]) enter(queue[length++] = edges[e].to);
            }
        }
    }
}

/* Gives the number of rounds that yield a key. */
static unsigned flood(unsigned origin, unsigned barred_key, unsigned barred_node) {
    memset(held, 0, fact_slots);
    memset(reached, 0, node_bound);
    memset(taken, 0, edge_bound);
    if (origin != barred_node) enter(origin);
    for (unsigned rounds = 0;; rounds++) {
        spread(barred_node);
        bool yielded = false;
        for (unsigned n = 1; n < node_bound; n++) {
            const unsigned key = nodes[n].key;
            if (reached[n] && key && key != barred_key && !held[key]) yielded = held[key] = true;
        }
        if (!yielded) return rounds;
    }
}

/* Walks. `came_by` holds a tree of edges, and a walk has only the facts of its own branch. */

static unsigned came_by[MOST];

static bool walk_has(unsigned fact, unsigned at) {
    for (;; at = edges[came_by[at]].from) {
        if (facts[fact].node == at) return true;
        if (!came_by[at]) return false;
        if (edges[came_by[at]].gives == fact) return true;
    }
}

static bool walk_can_take(unsigned e, unsigned first) {
    for (int i = 0; i < NEEDS; i++) {
        const unsigned fact = edges[e].needs[i];
        const bool had = first && (fact == edges[first].gives || fact == edges[first].needs[i] ||
                                   facts[fact].node == edges[first].from);
        if (fact && !had && !walk_has(fact, edges[e].from)) return false;
    }
    return true;
}

/* Whether a player who has just taken the edge `first` can walk back to where it began. */
static bool can_undo(unsigned first) {
    const unsigned origin = queue[0] = edges[first].to;
    unsigned length = 1;
    bool back = false;
    for (unsigned at = 0; at < length && !back; at++) {
        for (unsigned e = nodes[queue[at]].first_out; e && !back; e = edges[e].next_out) {
            if (edges[e].to == origin || came_by[edges[e].to] || !walk_can_take(e, first)) continue;
            came_by[queue[length++] = edges[e].to] = e;
            back = edges[e].to == edges[first].from;
        }
    }
    while (length) came_by[queue[--length]] = 0;
    return back;
}

/* Whether the edge's gate says that the player has been at its far end. Then they can replay what
 * they did since, because no edge ever closes. */
static bool is_return(unsigned e) {
    const Fact *traversed = &facts[edges[e].needs[1]], *visited = &facts[edges[e].needs[2]];
    return visited->node == edges[e].to ||
           (traversed->givers == 1 && edges[traversed->edge].from == edges[e].to);
}

/* The slow proofs for the same: the far end lies on each way to the edge; or the moves that are
 * known to be undone lead back, for one who has the keys that were needed to get here. */
static bool is_undone_somehow(unsigned e) {
    flood(start, 0, edges[e].to);
    if (!reached[edges[e].from] || !is_open(e)) return true;
    static bool certain[4 * MOST];
    memset(certain, 0, fact_slots);
    for (unsigned n = 1; n < node_bound; n++) {
        if (!nodes[n].key) continue;
        flood(start, nodes[n].key, 0);
        certain[nodes[n].key] = !reached[edges[e].from];
    }
    memcpy(held, certain, fact_slots);
    memset(reached, 0, node_bound);
    memcpy(taken, doubtful, edge_bound);
    held[edges[e].gives] = true;
    enter(edges[e].to);
    spread(0);
    return reached[edges[e].from];
}

/* If each move can be undone, the player can always get back to the start with all that they have
 * found. Then the flood is true to play, and no state is a trap. A move that cannot be undone must
 * lead to a place that is as good as a start. */
static void prove_maze(void) {
    for (unsigned e = 1; e < edge_bound; e++)
        doubtful[e] = edges[e].from && !nodes[edges[e].to].ending && !is_return(e) && !can_undo(e);
    for (bool fewer = true; fewer;) {
        fewer = false;
        for (unsigned e = 1; e < edge_bound; e++) {
            if (!doubtful[e] || !is_undone_somehow(e)) continue;
            doubtful[e] = false;
            fewer = true;
        }
    }
    for (unsigned e = 1; e < edge_bound; e++) {
        if (!doubtful[e]) continue;
        flood(edges[e].to, 0, 0);
        demand(reached[win], "a move strands the player");
    }
}

/* Lists the nodes so that no edge points backwards, if that can be done. */
static bool sort_forwards(unsigned node_count) {
    static unsigned waiting[MOST];
    memset(waiting, 0, node_bound * sizeof *waiting);
    for (unsigned e = 1; e < edge_bound; e++) waiting[edges[e].to]++;
    unsigned length = 0;
    if (!waiting[start]) queue[length++] = start;
    for (unsigned at = 0; at < length; at++)
        for (unsigned e = nodes[queue[at]].first_out; e; e = edges[e].next_out)
            if (--waiting[edges[e].to] == 0) queue[length++] = edges[e].to;
    return length == node_count;
}

/* With no cycle and no place to be stuck in, every play ends. The walk that wins is found by
 * keeping, for each node, the one with the most keys. */
static void prove_dag(unsigned node_count) {
    static unsigned keys[MOST];
    memset(keys, 0, node_bound * sizeof *keys);
    for (unsigned at = 0; at < node_count; at++) {
        const unsigned node = queue[at];
        bool ungated = nodes[node].ending;
        keys[node] += nodes[node].key != 0;
        for (unsigned e = nodes[node].first_out; e; e = edges[e].next_out) {
            const unsigned to = edges[e].to, *needs = edges[e].needs;
            ungated |= !(needs[0] | needs[1] | needs[2] | needs[3]);
            if ((node != start && !came_by[node]) || !walk_can_take(e, 0)) continue;
            if (came_by[to] && keys[to] >= keys[node]) continue;
            came_by[to] = e;
            keys[to] = keys[node];
        }
        demand(ungated, "a player can be stuck");
    }
    demand(came_by[win], "no one walk wins");
    memset(came_by, 0, node_bound * sizeof *came_by);
}

/* The fewest rooms on a route from the start to the goal, with every gate open. */
static unsigned critical_path(void) {
    static unsigned rooms[MOST];
    memset(rooms, 0x7f, node_bound * sizeof *rooms);
    rooms[start] = 0;
    for (bool shorter = true; shorter;) {
        shorter = false;
        for (unsigned e = 1; e < edge_bound; e++) {
            const unsigned from = edges[e].from, to = edges[e].to;
            if (rooms[from] >= rooms[to] || rooms[from] + is(to, "room") == rooms[to]) continue;
            rooms[to] = rooms[from] + is(to, "room");
            shorter = true;
        }
    }
    return rooms[win];
}

static unsigned count_of(const char *type) {
    unsigned count = 0;
    for (unsigned n = 1; n < node_bound; n++) count += is(n, type);
    return count;
}

static void judge(ggrt_context *run, char *report, size_t size) {
    fault = NULL;
    read_level(run);
    demand(count_of("start") == 1 && count_of("win") == 1, "there is not one start and one goal");
    const unsigned depth = flood(start, 0, 0), node_count = (unsigned)ggrt_node_count(run);
    demand(reached[win], "the goal cannot be reached");
    for (unsigned n = 1; n < node_bound; n++)
        demand(!nodes[n].type || reached[n], "a node cannot be reached");
    for (unsigned e = 1; e < edge_bound; e++)
        demand(!edges[e].from || taken[e], "an edge never opens");
    const bool acyclic = sort_forwards(node_count);
    if (acyclic)
        prove_dag(node_count);
    else
        prove_maze();
    for (unsigned n = 1; n < node_bound; n++) {
        if (!nodes[n].key) continue;
        flood(start, nodes[n].key, 0);
        demand(!reached[win], "a key is not needed");
    }
    /* A battle has one death. */
    snprintf(report, size,
             "\"fault\": \"%s\", \"acyclic\": %s, \"rooms\": %u, \"keys\": %u, \"npcs\": %u, "
             "\"nesting_depth\": %u, \"minigames\": %u, \"critical_path\": %u",
             fault ? fault : "", acyclic ? "true" : "false", count_of("room"), count_of("key"),
             count_of("suspect"), depth, count_of("puzzle_intro") + count_of("death"),
             critical_path());
}

static void judge_seeds(char *line) {
    ggrt_context *run = ggrt_new(&GRAMMAR, NULL);
    const long seeds = strtol(strtok(line, " "), NULL, 10);
    ggrt_status set = GGRT_OK;
    for (const char *name; set == GGRT_OK && (name = strtok(NULL, "=\n"));)
        set = ggrt_set_json(run, name, strtok(NULL, " \n"));
    char report[512], before[sizeof report] = "";
    for (long seed = 1; seed <= seeds; seed++) {
        const ggrt_status status = set == GGRT_OK ? ggrt_generate(run, (uint64_t)seed) : set;
        if (status == GGRT_OK)
            judge(run, report, sizeof report);
        else
            snprintf(report, sizeof report, "\"%s\": \"%s\"",
                     status == GGRT_BAD_INPUT ? "refusal" : "fault", ggrt_error(run));
        if (strcmp(report, before) != 0)
            printf("%s{\"seed\": %ld, %s}", seed == 1 ? "[" : ", ", seed, report);
        memcpy(before, report, sizeof report);
    }
    puts("]");
    ggrt_free(run);
}

int main(void) {
    for (char line[1024]; fgets(line, sizeof line, stdin);) judge_seeds(line);
    return 0;
}
