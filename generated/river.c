/* Made by ggc from river.gg. Change that file, not this one. */
#include <ggrt/generated.h>

#if GGRT_ABI != 1
#error "this file was made for another version of libggrt: run ggc again"
#endif

#ifdef __cplusplus
extern "C" {
#endif
extern const ggrt_grammar river_grammar;
GGRT_API const ggrt_grammar *river_grammar_address(void);
GGRT_API int river_tag_of(const ggrt_value *label);
#ifdef __cplusplus
}
#endif

const ggrt_grammar *river_grammar_address(void) {
    return &river_grammar;
}

int river_tag_of(const ggrt_value *label) {
    static const char *const tags[] = {
        "fork",
        "sea",
        "spring",
        "stream",
    };
    return ggrt_tag_among(label, tags, 4);
}

enum {
    label_spring = 2,
    label_sea = 3,
    param_length = 0,
    label_stream = 4,
    lengthen_sites = 0,
    label_fork = 5,
    stage_flow = 0,
    class_words = 1
};

static const GGRT_STRING_OF(4) text_type = {{4, 26, 0, GGRT_CONSTANT}, "type"};
static const GGRT_STRING_OF(6) text_spring = {{6, 38, 0, GGRT_CONSTANT}, "spring"};
static const GGRT_RECORD_OF(1) record_spring =
        {{1, 68, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_spring)}}}}};
static const GGRT_STRING_OF(3) text_sea = {{3, 20, 0, GGRT_CONSTANT}, "sea"};
static const GGRT_RECORD_OF(1) record_sea =
        {{1, 50, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_sea)}}}}};
static const GGRT_STRING_OF(6) text_stream = {{6, 38, 0, GGRT_CONSTANT}, "stream"};
static const GGRT_RECORD_OF(1) record_stream =
        {{1, 68, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_stream)}}}}};
static const GGRT_STRING_OF(4) text_fork = {{4, 26, 0, GGRT_CONSTANT}, "fork"};
static const GGRT_RECORD_OF(1) record_fork =
        {{1, 56, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_fork)}}}}};

/* river.gg:6, start:
 *   start #spring -> #sea */
static void start_rewrite(ggrt_context *run) {
    const ggrt_node node = run->graph.node_end;
    const ggrt_node node_2 = run->graph.node_end + 1;
    if (!ggrt_reserve(run, 2, 1)) return;
    ggrt_add_node(run, label_spring);
    ggrt_add_node(run, label_sea);
    ggrt_add_edge(run, node, node_2, GGRT_UNLABELLED);
}

/* river.gg:8, the clauses of stage flow */
static double flow_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)clause;
    return ggrt_as_limit(run, run->params[param_length], 8);
}

/* river.gg:9, the clauses of rule lengthen */
static double lengthen_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 3;
}

/* river.gg:9, rule lengthen:
 *   rule lengthen: (s: #spring) => #spring -> (s: #stream) weight 3; */
static void lengthen_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_node s = site[0];
    const ggrt_node node = run->graph.node_end;
    if (!ggrt_reserve(run, 1, 1)) return;
    ggrt_add_node(run, label_spring);
    ggrt_relabel_node(run, s, label_stream);
    ggrt_add_edge(run, node, s, GGRT_UNLABELLED);
    ggrt_put_site(&run->indexes[lengthen_sites], s, false);
    ggrt_add_site(&run->indexes[lengthen_sites], node);
}

/* river.gg:10, rule fork:
 *   rule fork:     (s: #spring) => #spring -> (s: #fork) <- #spring; */
static void fork_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_node s = site[0];
    const ggrt_node node = run->graph.node_end;
    const ggrt_node node_2 = run->graph.node_end + 1;
    if (!ggrt_reserve(run, 2, 2)) return;
    ggrt_add_node(run, label_spring);
    ggrt_add_node(run, label_spring);
    ggrt_relabel_node(run, s, label_fork);
    ggrt_add_edge(run, node, s, GGRT_UNLABELLED);
    ggrt_add_edge(run, node_2, s, GGRT_UNLABELLED);
    ggrt_put_site(&run->indexes[lengthen_sites], s, false);
    ggrt_add_site(&run->indexes[lengthen_sites], node);
    ggrt_add_site(&run->indexes[lengthen_sites], node_2);
}

static const ggrt_rule flow_rules[] = {
    {"lengthen", 9, "s", 0, 1, lengthen_sites, 0, false, false, GGRT_MAY_END,
            {lengthen_clauses, GGRT_WEIGHT, 0}, lengthen_rewrite, NULL},
    {"fork", 10, "s", 0, 1, lengthen_sites, 1, false, false, GGRT_MAY_END, {NULL, 0, 0},
            fork_rewrite, NULL},
};

/* river.gg:8, the steps of stage flow */
GGRT_FLAT static bool flow_steps(ggrt_context *run, uint64_t until) {
    const ggrt_rule *const first_rule = run->stage.plan->rules;
    while (run->iter < until) {
        const uint64_t lengthen_end = run->indexes[lengthen_sites].set.count * UINT64_C(50331648);
        const uint64_t fork_end =
                lengthen_end + run->indexes[lengthen_sites].set.count * GGRT_TICKS_IN_ONE;
        if (!fork_end) return false;
        const uint64_t tick = ggrt_below(&run->stage.choices, fork_end);
        uint32_t site[3];
        if (tick < lengthen_end) {
            site[0] = ggrt_set_kth(&run->indexes[lengthen_sites].set,
                    (uint32_t)(tick / UINT64_C(50331648)));
            run->rule = first_rule + 0;
            lengthen_rewrite(run, site);
        } else {
            site[0] = ggrt_set_kth(&run->indexes[lengthen_sites].set,
                    (uint32_t)((tick - lengthen_end) / GGRT_TICKS_IN_ONE));
            run->rule = first_rule + 1;
            fork_rewrite(run, site);
        }
        run->iter++;
        if (ggrt_failed(run)) return false;
    }
    return true;
}

/* river.gg:9, a query:
 *   #spring */
static bool matches_spring(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_spring));
}

GGRT_WARM bool is_spring(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 0, matches_spring);
}

/* river.gg:9, whether the anchor is a site of:
 *   (s: #spring) */
static inline bool lengthen_sites_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node s = anchor;
    if (!is_spring(run, nodes[s])) return false;
    return true;
}

GGRT_FLAT static void lengthen_sites_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.node_end, lengthen_sites_test);
}

static const ggrt_index_plan flow_indexes[] = {
    {GGRT_SET, false, true, false, 1, lengthen_sites_test, NULL, lengthen_sites_fill, NULL, NULL,
            NULL, NULL},
};

static const ggrt_scope flow_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, flow_indexes, NULL, NULL, NULL};

static const ggrt_stage stages[] = {
    {"flow", 8, flow_rules, 2, GGRT_RANDOM, false, {flow_clauses, GGRT_MOST, 0}, &flow_scope,
            flow_steps},
};

/* The stages and blocks, from the start or from where the run paused. */
static void program(ggrt_context *run) {
    switch (run->position) {
    case 1 + stage_flow: goto stage_flow;
    default: break;
    }
stage_flow:
    if (!ggrt_run_stage(run, stage_flow)) return;
}

static const ggrt_param params[] = {
    {"length", {GGRT_NUMBER, {.number = 12}}, true, 0, 1000000, ""},
};

static const ggrt_value labels[] = {
    {GGRT_NONE, {NULL}},
    {GGRT_NONE, {NULL}},
    {GGRT_RECORD, {GGRT_OBJECT(record_spring)}},
    {GGRT_RECORD, {GGRT_OBJECT(record_sea)}},
    {GGRT_RECORD, {GGRT_OBJECT(record_stream)}},
    {GGRT_RECORD, {GGRT_OBJECT(record_fork)}},
};

static const ggrt_source sources[] = {
    {"river.gg", 0, 0},
};

const ggrt_grammar river_grammar = {
    GGRT_ABI, "river", "56893ca7e012f8249de7b97e42860353", "0.1.0",
    "4413cb1636b48e96426aa6e7872e4dda", /* the release */
    sources, 1,
    params, 1,
    stages, 1,
    NULL, 0,
    NULL, 0,
    labels, 6,
    {1, 0, 0, 0, 0, 0, 2, 0, 0, class_words},
    false, false, false, false, false, 0U,
    NULL, NULL, NULL, start_rewrite, program, NULL,
};

#ifndef GG_NO_MAIN
int main(int argc, char **argv) {
    return ggrt_main(&river_grammar, argc, argv);
}
#endif
