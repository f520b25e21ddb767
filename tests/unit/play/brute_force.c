/* Every answer of the solver, against a search of every state, on small random levels. */
#define _POSIX_C_SOURCE 200809L /* fmemopen */

#include "play/analysis.h"
#include "play/ways.h"
#include "random_level.h"

#include "../graph_fixture.h"

TestSuite(brute_force, .init = open_idle_run, .fini = close_idle_run);

static const Rules usual;
static Plan plan;
static uint64_t plan_seed;
static Truth truth;
static char graph[1 << 15];

/* How often each kind of answer came up, lest the levels be too tame to tell. */
static struct {
    int verdicts[GGRT_LOCK_OPTIONAL + 1], traps[GGRT_SPENT_TRAP + 1];
    int stand_ins, errands, spending_but_sound, routes_with_stops;
} seen;

/* Criterion reports each assertion to another process, which is too slow for millions. */
#define AGREE(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) cr_assert_fail("level %d: %s", (int)plan_seed, #condition);              \
    } while (0)

static ggrt_answer answer(bool truth_of_it) {
    return truth_of_it ? GGRT_YES : GGRT_NO;
}

static void load_plan(uint64_t seed) {
    make_plan(&plan, plan_seed = seed);
    FILE *out = fmemopen(graph, sizeof graph, "w");
    write_plan(&plan, out);
    fclose(out);
    AGREE(ggrt_read_input(run, graph, strlen(graph)) == GGRT_OK);
    AGREE(ggrt_generate(run, 0) == GGRT_OK);
}

static State step(Rules rules, State state, ggrt_edge edge) {
    AGREE(edge && is_open(&plan, rules, state, (int)edge - 1));
    return after_edge(&plan, state, (int)edge - 1);
}

static void check_solution(void) {
    const bool winnable = truth.fewest_moves >= 0;
    ggrt_solver *solver = ggrt_begin_analysis(run, 0)->solver;
    AGREE(ggrt_winnable(run) == answer(winnable));
    AGREE(ggrt_solve_at_least(solver, truth.fewest_moves) == answer(winnable));
    AGREE(ggrt_solve_at_least(solver, truth.fewest_moves + 0.5) == GGRT_NO);
    AGREE(ggrt_solution_length(run) == (size_t)(winnable ? truth.fewest_moves : 0));
    AGREE(ggrt_solution_bound(run) == ggrt_solution_length(run));
    State state = first_state(&plan);
    for (size_t i = 0; i < ggrt_solution_length(run); i++)
        state = step(usual, state, ggrt_solution_edge(run, i));
    AGREE((plan.nodes[state.node].type == WIN) == winnable);
}

/* The walk that stands in when the shortest is too much work, which it never is here. */
static void check_rough_solution(void) {
    ggrt_solver *solver = ggrt_begin_analysis(run, 0)->solver;
    const ggrt_quest quest = ggrt_quest_from(0, GGRT_AT_WIN);
    ggrt_renew_budget(solver);
    ggrt_hold_first_bits(solver);
    if (ggrt_pursue(solver, &quest) != GGRT_YES) return;
    ggrt_numbers *walk = &solver->bypass;
    AGREE(ggrt_retrace(solver, &quest, walk));
    ggrt_gather_keys_greedily(solver, &quest, walk);
    ggrt_use_stand_ins(solver, walk);
    State state = first_state(&plan);
    for (size_t i = 0; i < walk->count; i++) state = step(usual, state, walk->items[i] + 1);
    AGREE(plan.nodes[state.node].type == WIN);
    for (int edge = 0; edge < plan.edge_count; edge++) {
        const uint32_t stand_in = solver->ways[edge].stand_in;
        if (stand_in != GGRT_NOTHING)
            ++*(stand_in == (uint32_t)edge ? &seen.errands : &seen.stand_ins);
    }
    seen.spending_but_sound += solver->spends && !truth.has_trap;
}

static void check_trap(void) {
    AGREE(ggrt_trap_free(run) == answer(!truth.has_trap));
    const ggrt_trap_kind kind = ggrt_trap(run);
    seen.traps[kind]++;
    AGREE((kind != GGRT_NO_TRAP) == truth.has_trap);
    if (!truth.has_trap) return;
    State state = first_state(&plan), before = state;
    for (size_t i = 0; i < ggrt_trap_length(run); i++) {
        before = state;
        state = step(usual, state, ggrt_trap_edge(run, i));
    }
    AGREE(search_every_state(&plan, usual, state).first_is_trap);
    AGREE((kind == GGRT_START_TRAP) == (search_every_state(&plan, usual, before).fewest_moves < 0));
    const bool spent =
        search_every_state(&plan, (Rules){.never_spent = true}, state).fewest_moves >= 0;
    AGREE(kind == GGRT_START_TRAP || (kind == GGRT_SPENT_TRAP) == spent);
    const ggrt_edge edge = ggrt_trap_spent_edge(run);
    AGREE(spent ? edge && (plan.edges[edge - 1].one_time || plan.edges[edge - 1].forbids) : !edge);
}

static void check_reach(void) {
    for (int node = 0; node < plan.node_count; node++)
        AGREE(ggrt_can_reach(run, (ggrt_node)node + 1) == answer(truth.entered[node]));
    for (int edge = 0; edge < plan.edge_count; edge++)
        AGREE(ggrt_can_take(run, (ggrt_edge)edge + 1) == answer(truth.taken[edge]));
}

/* A plain route is a real one, and the search in breadth over states finds none shorter. */
static void check_plain_route(uint32_t place) {
    ggrt_solver *solver = ggrt_begin_analysis(run, 0)->solver;
    const ggrt_numbers *walk = ggrt_solve_plain_route(solver, place);
    if (!walk) return;
    State state = first_state(&plan);
    for (size_t i = 0; i < walk->count; i++) state = step(usual, state, walk->items[i] + 1);
    AGREE(state.node == (int)place);
    size_t direct = 0, at_least;
    for (uint32_t at = place; at; at = solver->ways[solver->paths[at]].from) direct++;
    seen.routes_with_stops += walk->count > direct;
    const ggrt_quest quest = ggrt_quest_from(0, GGRT_AT_FAR_SIDE);
    solver->marks[place] |= GGRT_AT_FAR_SIDE;
    ggrt_renew_budget(solver);
    AGREE(ggrt_shortest(solver, &quest, walk->count, &solver->trial, &at_least) == GGRT_NO);
    solver->marks[place] &= (uint8_t)~GGRT_AT_FAR_SIDE;
}

static void check_circuits(void) {
    ggrt_solver *solver = ggrt_begin_analysis(run, 0)->solver;
    const uint32_t count = solver->level->place_count;
    uint32_t ahead[MOST_NODES];
    for (uint32_t place = 0; place < count; place++) {
        ahead[place] = 1U << place;
        GGRT_FOR_EXITS(move, solver, place) {
            if (!solver->ways[*move].spends) ahead[place] |= 1U << solver->ways[*move].to;
        }
    }
    for (uint32_t by = 0; by < count; by++)
        for (uint32_t place = 0; place < count; place++)
            if (ahead[place] >> by & 1) ahead[place] |= ahead[by];
    AGREE(ggrt_find_circuits(solver));
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            AGREE((solver->circuits[a] == solver->circuits[b]) == (ahead[a] == ahead[b]));
}

static bool is_door_of(Rules shut, const PlanEdge *edge) {
    return edge->needs & shut.shut || (edge->evidence && edge->evidence == shut.shut_evidence);
}

static bool gets_key(const Truth *play, Rules shut) {
    return shut.shut ? play->facts_got & shut.shut : play->most_evidence >= shut.shut_evidence;
}

static ggrt_lock_verdict true_verdict(Rules shut, const Truth *without) {
    bool has_door = false, has_key = false, met = false, stopped = false;
    for (const PlanEdge *edge = plan.edges; edge < plan.edges + plan.edge_count; edge++) {
        has_door |= is_door_of(shut, edge);
        has_key |= (edge->sets & shut.shut) != 0;
        const bool meets =
            is_door_of(shut, edge) && without->entered[edge->from] && !is_ending(&plan, edge->from);
        met |= meets;
        stopped |= meets && !without->entered[edge->to];
    }
    for (const PlanNode *node = plan.nodes; node < plan.nodes + plan.node_count; node++)
        has_key |= shut.shut
                       ? (node->sets | node->gives | (node->type >= KEY ? 1U << node->pair : 0)) &
                             shut.shut
                       : node->evidence > 0;
    if (!has_door) return GGRT_LOCK_UNUSED;
    if (!has_key) return GGRT_LOCK_KEYLESS;
    if (!gets_key(&truth, shut)) {
        const Rules open = {.open = shut.shut, .open_evidence = shut.shut_evidence};
        const Truth opened = search_every_state(&plan, open, first_state(&plan));
        return gets_key(&opened, shut) ? GGRT_LOCK_SELF_LOCKED : GGRT_LOCK_OUT_OF_REACH;
    }
    if (truth.fewest_moves >= 0 && without->fewest_moves < 0) return GGRT_LOCK_NEEDED;
    return met && !stopped ? GGRT_LOCK_BYPASSED : GGRT_LOCK_OPTIONAL;
}

static void check_bypass(size_t lock, Rules shut) {
    const ggrt_numbers *walk =
        ggrt_solve_bypass(ggrt_begin_analysis(run, 0)->solver, (uint32_t)lock);
    AGREE(walk);
    State state = first_state(&plan);
    for (size_t i = 0; i < walk->count; i++) state = step(shut, state, walk->items[i] + 1);
    bool beyond_door = false;
    for (const PlanEdge *edge = plan.edges; edge < plan.edges + plan.edge_count; edge++)
        beyond_door |= is_door_of(shut, edge) && edge->to == state.node;
    AGREE(beyond_door);
}

static void check_lock(size_t lock, const int *rounds) {
    const ggrt_value *name = ggrt_lock_name(run, lock);
    Rules shut = {.shut_evidence = (int)(ggrt_value_number(name, 0) * 10 + 0.5)};
    if (ggrt_lock_kind_of(run, lock) != GGRT_EVIDENCE_LOCK) {
        const int first = ggrt_lock_kind_of(run, lock) == GGRT_FLAG_LOCK ? FIRST_FLAG : 0;
        const int number = first + ggrt_value_text(name)[1] - '0';
        shut.shut = 1U << number;
        AGREE(ggrt_lock_round(run, lock) == (size_t)rounds[number]);
    }
    const Truth without = search_every_state(&plan, shut, first_state(&plan));
    AGREE(ggrt_lock_needed(run, lock) ==
          answer(truth.fewest_moves >= 0 && without.fewest_moves < 0));
    ggrt_solver *solver = ggrt_begin_analysis(run, 0)->solver;
    for (uint32_t node = 0; node < (uint32_t)plan.node_count; node++) {
        AGREE(ggrt_can_reach_without(run, node + 1, lock) == answer(without.entered[node]));
        AGREE(!without.entered[node] || !ggrt_is_plainly_behind(solver, node, (uint32_t)lock));
    }
    const ggrt_lock_verdict verdict = true_verdict(shut, &without);
    AGREE(ggrt_lock_verdict_of(run, lock) == verdict);
    seen.verdicts[verdict]++;
    if (verdict == GGRT_LOCK_BYPASSED) check_bypass(lock, shut);
}

Test(brute_force, agrees_on_every_answer) {
    const char *sweep = getenv("GGC_SWEEP");
    const uint64_t levels = sweep && !strcmp(sweep, "1") ? 400000 : 10000;
    for (uint64_t seed = 1; seed <= levels; seed++) {
        load_plan(seed);
        truth = search_every_state(&plan, usual, first_state(&plan));
        check_solution();
        check_rough_solution();
        check_trap();
        check_reach();
        check_circuits();
        for (int node = 0; node < plan.node_count; node++) check_plain_route((uint32_t)node);
        int rounds[KEYS + FLAGS];
        AGREE(ggrt_lock_depth(run) == (size_t)flood_in_rounds(&plan, rounds));
        for (size_t lock = 0; lock < ggrt_lock_count(run); lock++) check_lock(lock, rounds);
    }
    for (int verdict = GGRT_LOCK_UNUSED; verdict <= GGRT_LOCK_OPTIONAL; verdict++)
        cr_expect_gt(seen.verdicts[verdict], 100, "verdict %d", verdict);
    for (int kind = GGRT_NO_TRAP; kind <= GGRT_SPENT_TRAP; kind++)
        cr_expect_gt(seen.traps[kind], 100, "trap %d", kind);
    cr_expect_gt(seen.stand_ins, 100);
    cr_expect_gt(seen.errands, 100);
    cr_expect_gt(seen.routes_with_stops, 100);
    cr_expect_gt(seen.spending_but_sound, 100);
}

static void ask_everything(void) {
    ggrt_trap(run);
    ggrt_solution_length(run);
    ggrt_can_reach(run, 1);
    for (size_t lock = 0; lock < ggrt_lock_count(run); lock++) ggrt_lock_verdict_of(run, lock);
}

Test(brute_force, a_failed_allocation_gives_unknown_and_no_wrong_answer) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        for (size_t allowed = 0;; allowed++) {
            ggrt_shrink(run);
            load_plan(seed);
            truth = search_every_state(&plan, usual, first_state(&plan));
            const size_t refused = refuse_from = allocations + 1 + allowed;
            const ggrt_answer trap_free = ggrt_trap_free(run);
            AGREE(trap_free == (*ggrt_play_error(run) ? GGRT_UNKNOWN : answer(!truth.has_trap)));
            ask_everything();
            refuse_from = 0;
            const bool had_enough = allocations < refused;
            check_solution();
            check_trap();
            check_reach();
            if (had_enough) break;
        }
    }
}

Test(brute_force, a_warm_solver_allocates_nothing) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        load_plan(seed);
        for (int pass = 0; pass < 8; pass++) {
            const size_t before = allocations;
            AGREE(ggrt_generate(run, 0) == GGRT_OK);
            ask_everything();
            /* Lists change places, so each must have had its turn at being the longest. */
            AGREE(pass < 7 || allocations == before);
        }
    }
}
