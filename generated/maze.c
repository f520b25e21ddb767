/* Made by ggc from maze.gg. Change that file, not this one. */
#include <ggrt/generated.h>
#include <ggrt/map.h>

#if GGRT_ABI != 1
#error "this file was made for another version of libggrt: run ggc again"
#endif

#ifdef __cplusplus
extern "C" {
#endif
extern const ggrt_grammar maze_grammar;
GGRT_API const ggrt_grammar *maze_grammar_address(void);
GGRT_API int maze_tag_of(const ggrt_value *label);
GGRT_API const struct ggrt_map *maze_map(ggrt_context *run);
#ifdef __cplusplus
}
#endif

const ggrt_grammar *maze_grammar_address(void) {
    return &maze_grammar;
}

int maze_tag_of(const ggrt_value *label) {
    static const char *const tags[] = {
        "cell",
        "dead_end",
        "entrance",
        "exit",
        "key",
        "lock",
        "path",
        "rock",
        "wall",
    };
    return ggrt_tag_among(label, tags, 9);
}

enum {
    param_width = 0,
    param_height = 1,
    label_wall = 2,
    label_path = 3,
    branch_near_sites = 0,
    branch_far_sites = 1,
    wind_near_sites = 0,
    branch_near_sites_2 = 1,
    wind_far_sites = 2,
    branch_far_sites_2 = 3,
    hide_key_sites = 0,
    label_lock = 4,
    lock_sites = 0,
    param_loops = 2,
    open_loops_sites = 0,
    clear_walls_sites = 0,
    param_picture_cells = 3,
    draw_cell_sites = 0,
    draw_passage_sites = 1,
    stage_begin = 0,
    stage_carve = 1,
    stage_hide_key = 2,
    stage_lock = 3,
    stage_open_loops = 4,
    stage_clear_walls = 5,
    stage_draw = 6,
    key_before_lock_candidates = 0,
    key_before_lock_paths = 0,
    no_way_round_candidates = 0,
    no_way_round_paths = 0,
    way_out_candidates = 0,
    way_out_paths = 0,
    class_words = 1
};

static const GGRT_STRING_OF(4) text_type = {{4, 26, 0, GGRT_CONSTANT}, "type"};
static const GGRT_STRING_OF(4) text_wall = {{4, 26, 0, GGRT_CONSTANT}, "wall"};
static const GGRT_RECORD_OF(1) record_wall =
        {{1, 56, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_wall)}}}}};
static const GGRT_STRING_OF(5) text_depth = {{5, 32, 0, GGRT_CONSTANT}, "depth"};
static const GGRT_STRING_OF(8) text_entrance = {{8, 50, 0, GGRT_CONSTANT}, "entrance"};
static const GGRT_STRING_OF(1) text_x = {{1, 8, 0, GGRT_CONSTANT}, "x"};
static const GGRT_STRING_OF(1) text_y = {{1, 8, 0, GGRT_CONSTANT}, "y"};
static const GGRT_STRING_OF(4) text_zone = {{4, 26, 0, GGRT_CONSTANT}, "zone"};
static const GGRT_STRING_OF(4) text_near = {{4, 26, 0, GGRT_CONSTANT}, "near"};
static const GGRT_RECORD_OF(5) record_entrance =
        {{5, 263, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_depth), {GGRT_NUMBER, {.number = 0}}},
        {GGRT_OBJECT(text_type), {GGRT_STRING, {GGRT_OBJECT(text_entrance)}}},
        {GGRT_OBJECT(text_x), {GGRT_NULL, {NULL}}}, {GGRT_OBJECT(text_y), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_zone), {GGRT_STRING, {GGRT_OBJECT(text_near)}}}}};
static const GGRT_STRING_OF(4) text_exit = {{4, 26, 0, GGRT_CONSTANT}, "exit"};
static const GGRT_STRING_OF(3) text_far = {{3, 20, 0, GGRT_CONSTANT}, "far"};
static const GGRT_RECORD_OF(5) record_exit =
        {{5, 233, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_depth), {GGRT_NUMBER, {.number = 0}}},
        {GGRT_OBJECT(text_type), {GGRT_STRING, {GGRT_OBJECT(text_exit)}}},
        {GGRT_OBJECT(text_x), {GGRT_NULL, {NULL}}}, {GGRT_OBJECT(text_y), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_zone), {GGRT_STRING, {GGRT_OBJECT(text_far)}}}}};
static const GGRT_STRING_OF(4) text_rock = {{4, 26, 0, GGRT_CONSTANT}, "rock"};
static const GGRT_RECORD_OF(3) record_rock =
        {{3, 126, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_rock)}}}, {GGRT_OBJECT(text_x), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_y), {GGRT_NULL, {NULL}}}}};
static const GGRT_STRING_OF(8) text_dead_end = {{8, 50, 0, GGRT_CONSTANT}, "dead_end"};
static const GGRT_STRING_OF(4) text_path = {{4, 26, 0, GGRT_CONSTANT}, "path"};
static const GGRT_RECORD_OF(1) record_path =
        {{1, 56, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_path)}}}}};
static const GGRT_STRING_OF(4) text_cell = {{4, 26, 0, GGRT_CONSTANT}, "cell"};
static const GGRT_STRING_OF(3) text_key = {{3, 20, 0, GGRT_CONSTANT}, "key"};
static const GGRT_STRING_OF(4) text_lock = {{4, 26, 0, GGRT_CONSTANT}, "lock"};
static const GGRT_RECORD_OF(1) record_lock =
        {{1, 56, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_type),
        {GGRT_STRING, {GGRT_OBJECT(text_lock)}}}}};
static const GGRT_STRING_OF(7) text_69db7c = {{7, 44, 0, GGRT_CONSTANT}, "#69db7c"};
static const GGRT_STRING_OF(7) text_74c0fc = {{7, 44, 0, GGRT_CONSTANT}, "#74c0fc"};
static const GGRT_STRING_OF(7) text_ffd43b = {{7, 44, 0, GGRT_CONSTANT}, "#ffd43b"};
static const GGRT_STRING_OF(7) text_f03e3e = {{7, 44, 0, GGRT_CONSTANT}, "#f03e3e"};
static const GGRT_RECORD_OF(4) record_1 =
        {{4, 308, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_entrance),
        {GGRT_STRING, {GGRT_OBJECT(text_69db7c)}}},
        {GGRT_OBJECT(text_exit), {GGRT_STRING, {GGRT_OBJECT(text_74c0fc)}}},
        {GGRT_OBJECT(text_key), {GGRT_STRING, {GGRT_OBJECT(text_ffd43b)}}},
        {GGRT_OBJECT(text_lock), {GGRT_STRING, {GGRT_OBJECT(text_f03e3e)}}}}};
static const GGRT_STRING_OF(7) text_f6f1e4 = {{7, 44, 0, GGRT_CONSTANT}, "#f6f1e4"};
static const GGRT_STRING_OF(2) text_in = {{2, 14, 0, GGRT_CONSTANT}, "in"};
static const GGRT_STRING_OF(3) text_out = {{3, 20, 0, GGRT_CONSTANT}, "out"};
static const GGRT_RECORD_OF(3) record_1_2 =
        {{3, 158, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_entrance),
        {GGRT_STRING, {GGRT_OBJECT(text_in)}}},
        {GGRT_OBJECT(text_exit), {GGRT_STRING, {GGRT_OBJECT(text_out)}}},
        {GGRT_OBJECT(text_key), {GGRT_STRING, {GGRT_OBJECT(text_key)}}}}};
static const GGRT_STRING_OF(0) text = {{0, 2, 0, GGRT_CONSTANT}, ""};
static const GGRT_STRING_OF(9) text_fillcolor = {{9, 56, 0, GGRT_CONSTANT}, "fillcolor"};
static const GGRT_STRING_OF(9) text_fixedsize = {{9, 56, 0, GGRT_CONSTANT}, "fixedsize"};
static const GGRT_STRING_OF(8) text_fontsize = {{8, 50, 0, GGRT_CONSTANT}, "fontsize"};
static const GGRT_STRING_OF(5) text_label = {{5, 32, 0, GGRT_CONSTANT}, "label"};
static const GGRT_STRING_OF(8) text_penwidth = {{8, 50, 0, GGRT_CONSTANT}, "penwidth"};
static const GGRT_STRING_OF(3) text_pos = {{3, 20, 0, GGRT_CONSTANT}, "pos"};
static const GGRT_STRING_OF(5) text_shape = {{5, 32, 0, GGRT_CONSTANT}, "shape"};
static const GGRT_STRING_OF(6) text_square = {{6, 38, 0, GGRT_CONSTANT}, "square"};
static const GGRT_STRING_OF(5) text_style = {{5, 32, 0, GGRT_CONSTANT}, "style"};
static const GGRT_STRING_OF(6) text_filled = {{6, 38, 0, GGRT_CONSTANT}, "filled"};
static const GGRT_STRING_OF(5) text_width = {{5, 32, 0, GGRT_CONSTANT}, "width"};
static const GGRT_RECORD_OF(9) record_1_3 =
        {{9, 631, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_fillcolor), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_fixedsize), {GGRT_TRUE, {NULL}}},
        {GGRT_OBJECT(text_fontsize), {GGRT_NUMBER, {.number = 9}}},
        {GGRT_OBJECT(text_label), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_penwidth), {GGRT_NUMBER, {.number = 0}}},
        {GGRT_OBJECT(text_pos), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_shape), {GGRT_STRING, {GGRT_OBJECT(text_square)}}},
        {GGRT_OBJECT(text_style), {GGRT_STRING, {GGRT_OBJECT(text_filled)}}},
        {GGRT_OBJECT(text_width), {GGRT_NUMBER, {.number = 0.3}}}}};
static const GGRT_STRING_OF(3) text_dot = {{3, 20, 0, GGRT_CONSTANT}, "dot"};
static const GGRT_STRING_OF(5) text_color = {{5, 32, 0, GGRT_CONSTANT}, "color"};
static const GGRT_STRING_OF(3) text_dir = {{3, 20, 0, GGRT_CONSTANT}, "dir"};
static const GGRT_STRING_OF(4) text_none = {{4, 26, 0, GGRT_CONSTANT}, "none"};
static const GGRT_STRING_OF(8) text_headclip = {{8, 50, 0, GGRT_CONSTANT}, "headclip"};
static const GGRT_STRING_OF(8) text_tailclip = {{8, 50, 0, GGRT_CONSTANT}, "tailclip"};
static const GGRT_RECORD_OF(6) record_1_4 =
        {{6, 376, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_color), {GGRT_NULL, {NULL}}},
        {GGRT_OBJECT(text_dir), {GGRT_STRING, {GGRT_OBJECT(text_none)}}},
        {GGRT_OBJECT(text_headclip), {GGRT_FALSE, {NULL}}},
        {GGRT_OBJECT(text_label), {GGRT_STRING, {GGRT_OBJECT(text)}}},
        {GGRT_OBJECT(text_penwidth), {GGRT_NUMBER, {.number = 21.6}}},
        {GGRT_OBJECT(text_tailclip), {GGRT_FALSE, {NULL}}}}};
static const GGRT_STRING_OF(7) text_bgcolor = {{7, 44, 0, GGRT_CONSTANT}, "bgcolor"};
static const GGRT_STRING_OF(7) text_2b3440 = {{7, 44, 0, GGRT_CONSTANT}, "#2b3440"};
static const GGRT_STRING_OF(11) text_concentrate = {{11, 68, 0, GGRT_CONSTANT}, "concentrate"};
static const GGRT_STRING_OF(3) text_pad = {{3, 20, 0, GGRT_CONSTANT}, "pad"};
static const GGRT_RECORD_OF(3) record_1_5 =
        {{3, 234, 1, GGRT_CONSTANT}, {{GGRT_OBJECT(text_bgcolor),
        {GGRT_STRING, {GGRT_OBJECT(text_2b3440)}}},
        {GGRT_OBJECT(text_concentrate), {GGRT_TRUE, {NULL}}},
        {GGRT_OBJECT(text_pad), {GGRT_NUMBER, {.number = 0.1}}}}};
static const GGRT_STRING_OF(5) text_floor = {{5, 32, 0, GGRT_CONSTANT}, "floor"};
static const GGRT_STRING_OF(1) text_2 = {{1, 8, 0, GGRT_CONSTANT}, " "};
static const GGRT_STRING_OF(7) text_lattice = {{7, 44, 0, GGRT_CONSTANT}, "lattice"};
static const GGRT_STRING_OF(7) text_way_out = {{7, 44, 0, GGRT_CONSTANT}, "way_out"};
static const uint64_t heritage_26[] = {0x1575d57U, 0x0U};
static const uint64_t heritage_27[] = {0x155d5d5U, 0x0U};
static const uint64_t heritage_28[] = {0x1555575U, 0x0U};
static const uint64_t heritage_35[] = {0x15f5f55U, 0x0U};
static const uint64_t heritage_35_2[] = {0x15df555U, 0x0U};
static const uint64_t heritage_50[] = {0x1775d55U, 0x0U};
static const uint64_t heritage_50_2[] = {0x15f5f55U, 0x0U};
static const uint64_t heritage_35_3[] = {0x15f5f55U, 0x0U};
static const uint64_t heritage_50_3[] = {0x175d555U, 0x0U};
static const uint64_t heritage_50_4[] = {0x15df555U, 0x0U};
static const uint64_t heritage_35_4[] = {0x15df555U, 0x0U};
static const uint64_t heritage_58[] = {0x3555d55U, 0x0U};
static const uint64_t heritage_23[] = {0x1775d55U, 0x0U};
static const uint64_t heritage_23_2[] = {0x175d555U, 0x0U};
static const uint64_t heritage_69[] = {0x1741155U, 0xcc00U};
static const uint64_t heritage_90[] = {0x0U, 0x3ffffffU};
static const uint64_t heritage_96[] = {0x0U, 0x3ffffffU};

/* maze.gg:25, start:
 *   start grid(width, height,
 *   x == 0 && y == 0 ? #entrance{x: x, y: y, zone: "near", depth: 0}
 *   : x == width - 1 && y == height - 1 ? #exit{x: x, y: y, zone: "far", depth: 0}
 *   : #rock{x: x, y: y},
 *   #wall) */
static void start_grid(ggrt_context *run) {
    const double width = ggrt_as_side(run, run->params[param_width], 25);
    const double height = ggrt_as_side(run, run->params[param_height], 25);
    const ggrt_grid grid = ggrt_begin_grid(run, width, height, label_wall, 25);
    for (uint32_t y = 0, node = 1; y < grid.height && !ggrt_stopped(run); y++) {
        for (uint32_t x = 0; x < grid.width; x++, node++) {
            ggrt_label chosen;
            do {
                const bool t = ggrt_equal(ggrt_count(x), ggrt_number(0)) &&
                        ggrt_equal(ggrt_count(y), ggrt_number(0));
                if (t) {
                    const ggrt_value values[2] = {ggrt_count(x), ggrt_count(y)};
                    chosen = ggrt_new_label(run,
                            ggrt_record_from(run, GGRT_OBJECT(record_entrance), 0xc, values, 26),
                            heritage_26, 0);
                    break;
                }
                const bool t2 = ggrt_equal(ggrt_count(x),
                        ggrt_subtract(run, run->params[param_width], ggrt_number(1), 27));
                bool both = t2;
                if (both) {
                    const bool t3 = ggrt_equal(ggrt_count(y),
                            ggrt_subtract(run, run->params[param_height], ggrt_number(1), 27));
                    both = t3;
                }
                if (both) {
                    const ggrt_value values_2[2] = {ggrt_count(x), ggrt_count(y)};
                    chosen = ggrt_new_label(run,
                            ggrt_record_from(run, GGRT_OBJECT(record_exit), 0xc, values_2, 27),
                            heritage_27, 0);
                    break;
                }
                const ggrt_value values_3[2] = {ggrt_count(x), ggrt_count(y)};
                chosen = ggrt_new_label(run,
                        ggrt_record_from(run, GGRT_OBJECT(record_rock), 0x6, values_3, 28),
                        heritage_28, 0);
            } while (0);
            run->graph.nodes[node] = chosen;
        }
    }
    ggrt_end_grid(run, grid);
}

/* maze.gg:33, the clauses of rule branch_near */
static double branch_near_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

/* maze.gg:34, a query:
 *   from */
static bool matches_entrance(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_entrance));
}

GGRT_WARM bool is_entrance(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 0, matches_entrance);
}

/* maze.gg:34, a query:
 *   #wall */
static bool matches_wall(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_wall));
}

GGRT_WARM bool is_wall(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 1, matches_wall);
}

/* maze.gg:34, a query:
 *   #rock */
static bool matches_rock(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_rock));
}

GGRT_WARM bool is_rock(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 2, matches_rock);
}

/* maze.gg:34, whether the anchor is a site of:
 *   (a: from) -[#wall]-> (b: #rock) */
static inline bool branch_near_sites_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_entrance(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void branch_near_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_near_sites].set, edge,
                branch_near_sites_test(run, edge));
    }
}

static void branch_near_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_near_sites].set, edge,
                branch_near_sites_test(run, edge));
    }
}

static void branch_near_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[branch_near_sites].built) return;
    const bool matched = is_entrance(run, was);
    const bool matches = is_entrance(run, now);
    if (matched != matches) {
        if (matches) branch_near_sites_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_near_sites].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) branch_near_sites_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_near_sites].set, &run->graph.in, node);
    }
}

/* maze.gg:34, a query:
 *   from */
static bool matches_exit(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_exit));
}

GGRT_WARM bool is_exit(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 3, matches_exit);
}

/* maze.gg:34, whether the anchor is a site of:
 *   (a: from) -[#wall]-> (b: #rock) */
static inline bool branch_far_sites_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_exit(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void branch_far_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_far_sites].set, edge,
                branch_far_sites_test(run, edge));
    }
}

static void branch_far_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_far_sites].set, edge,
                branch_far_sites_test(run, edge));
    }
}

static void branch_far_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[branch_far_sites].built) return;
    const bool matched = is_exit(run, was);
    const bool matches = is_exit(run, now);
    if (matched != matches) {
        if (matches) branch_far_sites_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_far_sites].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) branch_far_sites_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_far_sites].set, &run->graph.in, node);
    }
}

/* maze.gg:33, rule branch_near:
 *   rule "branch_${zone}":
 *   (a: from) -[#wall]-> (b: #rock)
 *   => a <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1}); */
static void branch_near_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 35);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_near)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields, 3, 35), heritage_35,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[branch_near_sites], edge, false);
    branch_near_sites_node_changed(run, b, b_was, false);
    branch_far_sites_node_changed(run, b, b_was, false);
}

/* maze.gg:33, the clauses of rule branch_far */
static double branch_far_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

/* maze.gg:33, rule branch_far:
 *   rule "branch_${zone}":
 *   (a: from) -[#wall]-> (b: #rock)
 *   => a <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1}); */
static void branch_far_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 35);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_far)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields, 3, 35), heritage_35_2,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[branch_far_sites], edge, false);
    branch_near_sites_node_changed(run, b, b_was, false);
    branch_far_sites_node_changed(run, b, b_was, false);
}

static const ggrt_rule begin_rules[] = {
    {"branch_near", 33, "_ a b", 1, 2, branch_near_sites, 0, true, false, GGRT_MAY_END,
            {branch_near_clauses, GGRT_MOST, 0}, branch_near_rewrite, NULL},
    {"branch_far", 33, "_ a b", 1, 2, branch_far_sites, 1, true, false, GGRT_MAY_END,
            {branch_far_clauses, GGRT_MOST, 0}, branch_far_rewrite, NULL},
};

GGRT_FLAT static void branch_near_sites_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, branch_near_sites_test);
}

GGRT_FLAT static void branch_far_sites_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, branch_far_sites_test);
}

static const ggrt_index_plan begin_indexes[] = {
    {GGRT_SET, true, true, false, 3, branch_near_sites_test, NULL, branch_near_sites_fill, NULL,
            NULL, NULL, NULL},
    {GGRT_SET, true, true, false, 3, branch_far_sites_test, NULL, branch_far_sites_fill, NULL, NULL,
            NULL, NULL},
};

static const ggrt_scope begin_scope =
        {GGRT_OUT | GGRT_IN, 0, {0, 2}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, begin_indexes, NULL, NULL,
        NULL};

/* maze.gg:48, the clauses of rule wind_near */
static double wind_near_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

/* maze.gg:49, a query:
 *   #dead_end{zone: zone} */
static bool matches_dead_end(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_zone), GGRT_OBJECT(text_near)) &&
            ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_dead_end));
}

GGRT_WARM bool is_dead_end(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 4, matches_dead_end);
}

/* maze.gg:49, whether the anchor is a site of:
 *   (a: #dead_end{zone: zone}) -[#wall]-> (b: #rock) */
static inline bool wind_near_sites_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_dead_end(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void wind_near_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[wind_near_sites].set, edge,
                wind_near_sites_test(run, edge));
    }
}

static void wind_near_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[wind_near_sites].set, edge,
                wind_near_sites_test(run, edge));
    }
}

static void wind_near_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[wind_near_sites].built) return;
    const bool matched = is_dead_end(run, was);
    const bool matches = is_dead_end(run, now);
    if (matched != matches) {
        if (matches) wind_near_sites_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[wind_near_sites].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) wind_near_sites_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[wind_near_sites].set, &run->graph.in, node);
    }
}

/* maze.gg:34, a query:
 *   from */
static bool matches_with_zone(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_zone), GGRT_OBJECT(text_near));
}

GGRT_WARM bool is_with_zone(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 5, matches_with_zone);
}

/* maze.gg:34, whether the anchor is a site of:
 *   (a: from) -[#wall]-> (b: #rock) */
static inline bool branch_near_sites_2_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_with_zone(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (b == a) return false;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void branch_near_sites_2_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_near_sites_2].set, edge,
                branch_near_sites_2_test(run, edge));
    }
}

static void branch_near_sites_2_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_near_sites_2].set, edge,
                branch_near_sites_2_test(run, edge));
    }
}

static void branch_near_sites_2_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[branch_near_sites_2].built) return;
    const bool matched = is_with_zone(run, was);
    const bool matches = is_with_zone(run, now);
    if (matched != matches) {
        if (matches) branch_near_sites_2_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_near_sites_2].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) branch_near_sites_2_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_near_sites_2].set, &run->graph.in, node);
    }
}

/* maze.gg:49, a query:
 *   #dead_end{zone: zone} */
static bool matches_dead_end_2(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_zone), GGRT_OBJECT(text_far)) &&
            ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_dead_end));
}

GGRT_WARM bool is_dead_end_2(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 6, matches_dead_end_2);
}

/* maze.gg:49, whether the anchor is a site of:
 *   (a: #dead_end{zone: zone}) -[#wall]-> (b: #rock) */
static inline bool wind_far_sites_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_dead_end_2(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void wind_far_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[wind_far_sites].set, edge,
                wind_far_sites_test(run, edge));
    }
}

static void wind_far_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[wind_far_sites].set, edge,
                wind_far_sites_test(run, edge));
    }
}

static void wind_far_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[wind_far_sites].built) return;
    const bool matched = is_dead_end_2(run, was);
    const bool matches = is_dead_end_2(run, now);
    if (matched != matches) {
        if (matches) wind_far_sites_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[wind_far_sites].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) wind_far_sites_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[wind_far_sites].set, &run->graph.in, node);
    }
}

/* maze.gg:34, a query:
 *   from */
static bool matches_with_zone_2(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_zone), GGRT_OBJECT(text_far));
}

GGRT_WARM bool is_with_zone_2(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 7, matches_with_zone_2);
}

/* maze.gg:34, whether the anchor is a site of:
 *   (a: from) -[#wall]-> (b: #rock) */
static inline bool branch_far_sites_2_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return false;
    const ggrt_node a = edges[edge].from;
    if (!is_with_zone_2(run, nodes[a])) return false;
    const ggrt_node b = edges[edge].to;
    if (b == a) return false;
    if (!is_rock(run, nodes[b])) return false;
    return true;
}

static void branch_far_sites_2_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].to);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_far_sites_2].set, edge,
                branch_far_sites_2_test(run, edge));
    }
}

static void branch_far_sites_2_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        ggrt_expect_node(&run->graph, edges[edge].from);
        if (is_wall(run, edges[edge].label))
                ggrt_set_put(&run->indexes[branch_far_sites_2].set, edge,
                branch_far_sites_2_test(run, edge));
    }
}

static void branch_far_sites_2_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[branch_far_sites_2].built) return;
    const bool matched = is_with_zone_2(run, was);
    const bool matches = is_with_zone_2(run, now);
    if (matched != matches) {
        if (matches) branch_far_sites_2_from_a(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_far_sites_2].set, &run->graph.out, node);
    }
    const bool matched_2 = is_rock(run, was);
    const bool matches_2 = is_rock(run, now);
    if (matched_2 != matches_2) {
        if (matches_2) branch_far_sites_2_from_b(run, node);
        else ggrt_drop_sites_at(run, &run->indexes[branch_far_sites_2].set, &run->graph.in, node);
    }
}

/* maze.gg:48, rule wind_near:
 *   rule "wind_${zone}":
 *   (a: #dead_end{zone: zone}) -[#wall]-> (b: #rock)
 *   => (a += #cell) <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1})
 *   share 1; */
static void wind_near_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_field fields[] = {{GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_cell)}};
    const ggrt_label a_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 50), heritage_50,
            run->graph.nodes[a]);
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 50);
    const ggrt_field fields_2[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_near)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields_2, 3, 50), heritage_50_2,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label a_was = ggrt_relabel_node(run, a, a_label);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[wind_near_sites], edge, false);
    ggrt_put_site(&run->indexes[branch_near_sites_2], edge, false);
    wind_near_sites_node_changed(run, a, a_was, false);
    wind_near_sites_node_changed(run, b, b_was, false);
    branch_near_sites_2_node_changed(run, b, b_was, false);
    wind_far_sites_node_changed(run, b, b_was, false);
    branch_far_sites_2_node_changed(run, b, b_was, false);
}

/* maze.gg:33, the clauses of rule branch_near */
static double branch_near_clauses_2(ggrt_context *run, ggrt_clause clause) {
    if (clause == GGRT_WHEN) {
        return !(ggrt_tally(run, &run->indexes[wind_near_sites]) > 0);
    }
    return 1;
}

/* maze.gg:33, rule branch_near:
 *   rule "branch_${zone}":
 *   (a: from) -[#wall]-> (b: #rock)
 *   => a <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1}); */
static void branch_near_rewrite_2(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 35);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_near)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields, 3, 35), heritage_35_3,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[wind_near_sites], edge, false);
    ggrt_put_site(&run->indexes[branch_near_sites_2], edge, false);
    wind_near_sites_node_changed(run, b, b_was, false);
    branch_near_sites_2_node_changed(run, b, b_was, false);
    wind_far_sites_node_changed(run, b, b_was, false);
    branch_far_sites_2_node_changed(run, b, b_was, false);
}

/* maze.gg:48, the clauses of rule wind_far */
static double wind_far_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

/* maze.gg:48, rule wind_far:
 *   rule "wind_${zone}":
 *   (a: #dead_end{zone: zone}) -[#wall]-> (b: #rock)
 *   => (a += #cell) <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1})
 *   share 1; */
static void wind_far_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_field fields[] = {{GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_cell)}};
    const ggrt_label a_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 50), heritage_50_3,
            run->graph.nodes[a]);
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 50);
    const ggrt_field fields_2[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_far)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields_2, 3, 50), heritage_50_4,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label a_was = ggrt_relabel_node(run, a, a_label);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[wind_far_sites], edge, false);
    ggrt_put_site(&run->indexes[branch_far_sites_2], edge, false);
    wind_far_sites_node_changed(run, a, a_was, false);
    wind_near_sites_node_changed(run, b, b_was, false);
    branch_near_sites_2_node_changed(run, b, b_was, false);
    wind_far_sites_node_changed(run, b, b_was, false);
    branch_far_sites_2_node_changed(run, b, b_was, false);
}

/* maze.gg:33, the clauses of rule branch_far */
static double branch_far_clauses_2(ggrt_context *run, ggrt_clause clause) {
    if (clause == GGRT_WHEN) {
        return !(ggrt_tally(run, &run->indexes[wind_far_sites]) > 0);
    }
    return 1;
}

/* maze.gg:33, rule branch_far:
 *   rule "branch_${zone}":
 *   (a: from) -[#wall]-> (b: #rock)
 *   => a <-[#path]-> (b += #dead_end{zone: zone, depth: a.depth + 1}); */
static void branch_far_rewrite_2(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_node a = site[1];
    const ggrt_node b = site[2];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_value t = ggrt_add(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)),
            ggrt_number(1), 35);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_depth), t},
            {GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_dead_end)},
            {GGRT_OBJECT(text_zone), GGRT_VALUE(GGRT_STRING, text_far)}};
    const ggrt_label b_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, b), fields, 3, 35), heritage_35_4,
            run->graph.nodes[b]);
    if (ggrt_failed(run)) return;
    ggrt_delete_edge(run, edge);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    ggrt_put_site(&run->indexes[wind_far_sites], edge, false);
    ggrt_put_site(&run->indexes[branch_far_sites_2], edge, false);
    wind_near_sites_node_changed(run, b, b_was, false);
    branch_near_sites_2_node_changed(run, b, b_was, false);
    wind_far_sites_node_changed(run, b, b_was, false);
    branch_far_sites_2_node_changed(run, b, b_was, false);
}

static const ggrt_rule carve_rules[] = {
    {"wind_near", 48, "_ a b", 1, 2, wind_near_sites, 0, false, false, GGRT_MAY_END,
            {wind_near_clauses, GGRT_SHARE, 0}, wind_near_rewrite, NULL},
    {"branch_near", 33, "_ a b", 1, 2, branch_near_sites_2, 1, true, false, GGRT_MAY_END,
            {branch_near_clauses_2, GGRT_WHEN | GGRT_SHARE, GGRT_WHEN}, branch_near_rewrite_2,
            NULL},
    {"wind_far", 48, "_ a b", 1, 2, wind_far_sites, 2, false, false, GGRT_MAY_END,
            {wind_far_clauses, GGRT_SHARE, 0}, wind_far_rewrite, NULL},
    {"branch_far", 33, "_ a b", 1, 2, branch_far_sites_2, 3, true, false, GGRT_MAY_END,
            {branch_far_clauses_2, GGRT_WHEN | GGRT_SHARE, GGRT_WHEN}, branch_far_rewrite_2, NULL},
};

GGRT_FLAT static void wind_near_sites_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, wind_near_sites_test);
}

GGRT_FLAT static void branch_near_sites_2_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, branch_near_sites_2_test);
}

GGRT_FLAT static void wind_far_sites_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, wind_far_sites_test);
}

GGRT_FLAT static void branch_far_sites_2_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.edge_end, branch_far_sites_2_test);
}

static const ggrt_index_plan carve_indexes[] = {
    {GGRT_SET, true, true, false, 3, wind_near_sites_test, NULL, wind_near_sites_fill, NULL, NULL,
            NULL, NULL},
    {GGRT_SET, true, true, false, 3, branch_near_sites_2_test, NULL, branch_near_sites_2_fill, NULL,
            NULL, NULL, NULL},
    {GGRT_SET, true, true, false, 3, wind_far_sites_test, NULL, wind_far_sites_fill, NULL, NULL,
            NULL, NULL},
    {GGRT_SET, true, true, false, 3, branch_far_sites_2_test, NULL, branch_far_sites_2_fill, NULL,
            NULL, NULL, NULL},
};

static const ggrt_scope carve_scope =
        {GGRT_OUT | GGRT_IN, 0, {0, 4}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, carve_indexes, NULL, NULL,
        NULL};

/* maze.gg:57, the clauses of stage hide_key */
static double hide_key_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

static void hide_key_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[hide_key_sites].built) return;
    const bool matched = is_dead_end(run, was);
    const bool matches = is_dead_end(run, now);
    if (matched != matches || (matches && rewritten)) {
        ggrt_mark(run, &run->indexes[hide_key_sites], node);
    }
}

/* maze.gg:58, rule hide_key:
 *   (a: #dead_end{zone: "near"}) => (a += #key) priority a.depth; */
static void hide_key_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_node a = site[0];
    const ggrt_field fields[] = {{GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_key)}};
    const ggrt_label a_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 58), heritage_58,
            run->graph.nodes[a]);
    if (ggrt_failed(run)) return;
    const ggrt_label a_was = ggrt_relabel_node(run, a, a_label);
    hide_key_sites_node_changed(run, a, a_was, false);
}

static const ggrt_rule hide_key_rules[] = {
    {"", 58, "a", 0, 1, hide_key_sites, 0, true, false, GGRT_MAY_END, {NULL, 0, 0},
            hide_key_rewrite, NULL},
};

/* maze.gg:58, an anchor's sites of:
 *   (a: #dead_end{zone: "near"}) */
static void hide_key_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node a = anchor;
    if (!is_dead_end(run, nodes[a])) return;
    const ggrt_guard guard = ggrt_guard_here(run);
    const ggrt_rank rank = ggrt_site_rank(run, finder, guard,
            ggrt_as_priority(run, ggrt_node_field(run, a, GGRT_OBJECT(text_depth)), 58));
    const uint32_t site[] = {a};
    ggrt_found(run, finder, site, rank, 1);
}

static const ggrt_index_plan hide_key_indexes[] = {
    {GGRT_RANKED_SUMS, false, true, false, 1, NULL, hide_key_sites_find, NULL, NULL, NULL, NULL,
            NULL},
};

static const ggrt_scope hide_key_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, hide_key_indexes, NULL, NULL, NULL};

/* maze.gg:63, the clauses of stage lock */
static double lock_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)run;
    (void)clause;
    return 1;
}

/* maze.gg:21, a query:
 *   #key */
static bool matches_key(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_key));
}

/* maze.gg:21, a query:
 *   !#key */
static bool matches_not_key(ggrt_context *run, ggrt_value value) {
    return !(matches_key(run, value));
}

/* maze.gg:21, a query:
 *   {zone: "near"} & !#key */
static bool matches_near_side(ggrt_context *run, ggrt_value value) {
    return matches_with_zone(run, value) && matches_not_key(run, value);
}

GGRT_WARM bool is_near_side(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 8, matches_near_side);
}

static void lock_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        if (is_wall(run, edges[edge].label)) ggrt_mark(run, &run->indexes[lock_sites], edge);
    }
}

static void lock_sites_edge_changed(ggrt_context *run, ggrt_edge edge, ggrt_edge_slot was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_edge_slot now = run->graph.edges[edge];
    const ggrt_label *nodes = run->graph.nodes;
    const bool moved = was.from != now.from || was.to != now.to;
    if (!run->indexes[lock_sites].built) return;
    const bool matched = is_wall(run, was.label);
    const bool matches = is_wall(run, now.label);
    if (matched != matches || (matches && moved)) {
        ggrt_mark(run, &run->indexes[lock_sites], edge);
    }
    const bool matched_2 = is_wall(run, was.label);
    const bool matches_2 = is_wall(run, now.label);
    if (matched_2 != matches_2 || (matches_2 && moved)) {
        if (matched_2 && is_near_side(run, nodes[was.to])) lock_sites_from_a(run, was.to);
        if (matches_2 && is_near_side(run, nodes[now.to])) lock_sites_from_a(run, now.to);
    }
}

static void lock_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        if (is_wall(run, edges[edge].label)) ggrt_mark(run, &run->indexes[lock_sites], edge);
    }
}

static void lock_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[lock_sites].built) return;
    const bool matched = is_near_side(run, was);
    const bool matches = is_near_side(run, now);
    if (matched != matches || (matches && rewritten)) {
        lock_sites_from_a(run, node);
    }
    const bool matched_2 = is_with_zone_2(run, was);
    const bool matches_2 = is_with_zone_2(run, now);
    if (matched_2 != matches_2 || (matches_2 && rewritten)) {
        lock_sites_from_b(run, node);
    }
}

/* maze.gg:64, rule lock:
 *   (a: near_side) <-[#wall]-> (b: {zone: "far"}) => (a: opened(a)) <-[#lock]-> (b: opened(b))
 *   priority b.depth - a.depth; */
static void lock_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_edge edge_2 = site[1];
    const ggrt_node a = site[2];
    const ggrt_node b = site[3];
    if (!ggrt_reserve(run, 0, 2)) return;
    ggrt_label chosen;
    const bool t = ggrt_equal(ggrt_node_field(run, a, GGRT_OBJECT(text_type)),
            GGRT_VALUE(GGRT_STRING, text_dead_end));
    if (t) {
        const ggrt_field fields[] = {{GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_cell)}};
        chosen = ggrt_new_label(run, ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 23),
                heritage_23, run->graph.nodes[a]);
    } else {
        chosen = run->graph.nodes[a];
    }
    const ggrt_label a_label = chosen;
    ggrt_label chosen_2;
    const bool t2 = ggrt_equal(ggrt_node_field(run, b, GGRT_OBJECT(text_type)),
            GGRT_VALUE(GGRT_STRING, text_dead_end));
    if (t2) {
        const ggrt_field fields_2[] = {{GGRT_OBJECT(text_type),
                GGRT_VALUE(GGRT_STRING, text_cell)}};
        chosen_2 = ggrt_new_label(run,
                ggrt_record_with(run, ggrt_node_value(run, b), fields_2, 1, 23), heritage_23_2,
                run->graph.nodes[b]);
    } else {
        chosen_2 = run->graph.nodes[b];
    }
    const ggrt_label b_label = chosen_2;
    if (ggrt_failed(run)) return;
    const ggrt_edge_slot edge_was = run->graph.edges[edge];
    ggrt_delete_edge(run, edge);
    const ggrt_edge_slot edge_2_was = run->graph.edges[edge_2];
    ggrt_delete_edge(run, edge_2);
    const ggrt_label a_was = ggrt_relabel_node(run, a, a_label);
    const ggrt_label b_was = ggrt_relabel_node(run, b, b_label);
    ggrt_add_edge(run, a, b, label_lock);
    ggrt_add_edge(run, b, a, label_lock);
    lock_sites_edge_changed(run, edge, edge_was, false);
    lock_sites_edge_changed(run, edge_2, edge_2_was, false);
    lock_sites_node_changed(run, a, a_was, true);
    lock_sites_node_changed(run, b, b_was, true);
}

static const ggrt_rule lock_rules[] = {
    {"", 64, "_ _ a b", 2, 2, lock_sites, 0, true, false, GGRT_MAY_END, {NULL, 0, 0}, lock_rewrite,
            NULL},
};

/* maze.gg:64, an anchor's sites of:
 *   (a: near_side) <-[#wall]-> (b: {zone: "far"}) */
static void lock_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return;
    const ggrt_node a = edges[edge].from;
    if (!is_near_side(run, nodes[a])) return;
    const ggrt_node b = edges[edge].to;
    if (!is_with_zone_2(run, nodes[b])) return;
    const ggrt_between between = ggrt_edges_between(run, b, a);
    for (ggrt_edge edge_2 = between.first; edge_2; edge_2 = between.next[edge_2]) {
        if (edges[edge_2].to != a) continue;
        if (edges[edge_2].from != b) continue;
        if (!is_wall(run, edges[edge_2].label)) continue;
        const ggrt_guard guard = ggrt_guard_here(run);
        const ggrt_value t = ggrt_subtract(run, ggrt_node_field(run, b, GGRT_OBJECT(text_depth)),
                ggrt_node_field(run, a, GGRT_OBJECT(text_depth)), 65);
        const ggrt_rank rank = ggrt_site_rank(run, finder, guard, ggrt_as_priority(run, t, 65));
        const uint32_t site[] = {edge, edge_2, a, b};
        ggrt_found(run, finder, site, rank, 1);
    }
}

static const ggrt_index_plan lock_indexes[] = {
    {GGRT_RANKED_SUMS, true, false, false, 4, NULL, lock_sites_find, NULL, NULL, NULL, NULL, NULL},
};

static const ggrt_scope lock_scope =
        {GGRT_OUT | GGRT_IN, 0, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, lock_indexes, NULL, NULL,
        NULL};

/* maze.gg:68, the clauses of stage open_loops */
static double open_loops_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)clause;
    return ggrt_as_limit(run, run->params[param_loops], 68);
}

/* maze.gg:69, a query:
 *   #dead_end */
static bool matches_dead_end_3(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_dead_end));
}

GGRT_WARM bool is_dead_end_3(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 9, matches_dead_end_3);
}

static void open_loops_sites_from_a(ggrt_context *run, ggrt_node a) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency out = run->graph.out;
    for (ggrt_edge edge = out.lists[a].first; edge; edge = out.next[edge]) {
        if (is_wall(run, edges[edge].label)) ggrt_mark(run, &run->indexes[open_loops_sites], edge);
    }
}

static void open_loops_sites_edge_changed(ggrt_context *run, ggrt_edge edge, ggrt_edge_slot was,
        bool rewritten) {
    (void)rewritten;
    const ggrt_edge_slot now = run->graph.edges[edge];
    const ggrt_label *nodes = run->graph.nodes;
    const bool moved = was.from != now.from || was.to != now.to;
    if (!run->indexes[open_loops_sites].built) return;
    const bool matched = is_wall(run, was.label);
    const bool matches = is_wall(run, now.label);
    if (matched != matches || (matches && moved)) {
        ggrt_mark(run, &run->indexes[open_loops_sites], edge);
    }
    const bool matched_2 = is_wall(run, was.label);
    const bool matches_2 = is_wall(run, now.label);
    if (matched_2 != matches_2 || (matches_2 && moved)) {
        if (matched_2 && is_dead_end_3(run, nodes[was.to])) open_loops_sites_from_a(run, was.to);
        if (matches_2 && is_dead_end_3(run, nodes[now.to])) open_loops_sites_from_a(run, now.to);
    }
}

/* maze.gg:69, a query:
 *   #cell */
static bool matches_cell(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_cell));
}

GGRT_WARM bool is_cell(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 10, matches_cell);
}

static void open_loops_sites_from_b(ggrt_context *run, ggrt_node b) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_adjacency in = run->graph.in;
    for (ggrt_edge edge = in.lists[b].first; edge; edge = in.next[edge]) {
        if (is_wall(run, edges[edge].label)) ggrt_mark(run, &run->indexes[open_loops_sites], edge);
    }
}

static void open_loops_sites_node_changed(ggrt_context *run, ggrt_node node, ggrt_label was,
        bool rewritten) {
    const ggrt_label now = run->graph.nodes[node];
    if (!run->indexes[open_loops_sites].built) return;
    const bool matched = is_dead_end_3(run, was);
    const bool matches = is_dead_end_3(run, now);
    if (matched != matches || (matches && rewritten)) {
        open_loops_sites_from_a(run, node);
    }
    const bool matched_2 = is_cell(run, was);
    const bool matches_2 = is_cell(run, now);
    if (matched_2 != matches_2 || (matches_2 && rewritten)) {
        open_loops_sites_from_b(run, node);
    }
}

/* maze.gg:69, rule open_loops:
 *   (a: #dead_end) <-[#wall]-> (b: #cell) => (a += #cell) <-[#path]-> b where a.zone == b.zone; */
static void open_loops_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_edge edge_2 = site[1];
    const ggrt_node a = site[2];
    const ggrt_node b = site[3];
    if (!ggrt_reserve(run, 0, 2)) return;
    const ggrt_field fields[] = {{GGRT_OBJECT(text_type), GGRT_VALUE(GGRT_STRING, text_cell)}};
    const ggrt_label a_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 69), heritage_69,
            run->graph.nodes[a]);
    if (ggrt_failed(run)) return;
    const ggrt_edge_slot edge_was = run->graph.edges[edge];
    ggrt_delete_edge(run, edge);
    const ggrt_edge_slot edge_2_was = run->graph.edges[edge_2];
    ggrt_delete_edge(run, edge_2);
    const ggrt_label a_was = ggrt_relabel_node(run, a, a_label);
    ggrt_add_edge(run, a, b, label_path);
    ggrt_add_edge(run, b, a, label_path);
    open_loops_sites_edge_changed(run, edge, edge_was, false);
    open_loops_sites_edge_changed(run, edge_2, edge_2_was, false);
    open_loops_sites_node_changed(run, a, a_was, false);
}

static const ggrt_rule open_loops_rules[] = {
    {"", 69, "_ _ a b", 2, 2, open_loops_sites, 0, true, false, GGRT_MAY_END, {NULL, 0, 0},
            open_loops_rewrite, NULL},
};

/* maze.gg:69, an anchor's sites of:
 *   (a: #dead_end) <-[#wall]-> (b: #cell) */
static void open_loops_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return;
    const ggrt_node a = edges[edge].from;
    if (!is_dead_end_3(run, nodes[a])) return;
    const ggrt_node b = edges[edge].to;
    if (!is_cell(run, nodes[b])) return;
    const bool t = ggrt_equal(ggrt_node_field(run, a, GGRT_OBJECT(text_zone)),
            ggrt_node_field(run, b, GGRT_OBJECT(text_zone)));
    if (!t) return;
    const ggrt_between between = ggrt_edges_between(run, b, a);
    for (ggrt_edge edge_2 = between.first; edge_2; edge_2 = between.next[edge_2]) {
        if (edges[edge_2].to != a) continue;
        if (edges[edge_2].from != b) continue;
        if (!is_wall(run, edges[edge_2].label)) continue;
        const uint32_t site[] = {edge, edge_2, a, b};
        ggrt_found(run, finder, site, GGRT_USUAL_RANK, 1);
    }
}

static const ggrt_index_plan open_loops_indexes[] = {
    {GGRT_SUMS, true, false, false, 4, NULL, open_loops_sites_find, NULL, NULL, NULL, NULL, NULL},
};

static const ggrt_scope open_loops_scope =
        {GGRT_OUT | GGRT_IN, 0, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, open_loops_indexes, NULL,
        NULL, NULL};

/* maze.gg:73, whether a listed site is still one of:
 *   a -[#wall]-> b */
static bool clear_walls_sites_hold(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    const ggrt_edge_slot *edges = run->graph.edges;
    if (!is_wall(run, edges[edge].label)) return false;
    return true;
}

/* maze.gg:73, rule clear_walls:
 *   a -[#wall]-> b => a, b; */
static void clear_walls_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge edge = site[0];
    ggrt_delete_edge(run, edge);
}

static const ggrt_rule clear_walls_rules[] = {
    {"", 73, "_ a b", 1, 2, clear_walls_sites, 0, true, false, GGRT_MAY_END, {NULL, 0, 0},
            clear_walls_rewrite, clear_walls_sites_hold},
};

/* maze.gg:73, an anchor's sites of:
 *   a -[#wall]-> b */
static void clear_walls_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge edge = anchor;
    if (!is_wall(run, edges[edge].label)) return;
    const ggrt_node a = edges[edge].from;
    const ggrt_node b = edges[edge].to;
    if (b == a) return;
    const uint32_t site[] = {edge, a, b};
    ggrt_found(run, finder, site, GGRT_USUAL_RANK, 1);
}

static const ggrt_index_plan clear_walls_indexes[] = {
    {GGRT_UNSTORED, true, true, false, 3, NULL, clear_walls_sites_find, NULL, NULL, NULL, NULL,
            NULL},
};

static const ggrt_scope clear_walls_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, clear_walls_indexes, NULL, NULL, NULL};

/* maze.gg:88, the clauses of stage draw */
static double draw_clauses(ggrt_context *run, ggrt_clause clause) {
    (void)clause;
    const bool t = ggrt_at_most(run,
            ggrt_multiply(run, run->params[param_width], run->params[param_height], 88),
            run->params[param_picture_cells], 88);
    return t;
}

/* maze.gg:90, whether a listed site is still one of:
 *   a */
static bool draw_cell_sites_hold(ggrt_context *run, const uint32_t *site) {
    const ggrt_node a = site[0];
    const ggrt_label *nodes = run->graph.nodes;
    if (!ggrt_is_alive(nodes[a])) return false;
    return true;
}

/* maze.gg:89, rule draw_cell:
 *   rule draw_cell:
 *   a => (a += {dot: {
 *   pos: [a.x / 2.5, -a.y / 2.5], shape: "square", width: 0.3, fixedsize: true, style: "filled",
 *   penwidth: 0, fillcolor: COLOURS[a.type] ?? FLOOR, label: CAPTIONS[a.type] ?? "", fontsize: 9...
 *   }}); */
static void draw_cell_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_node a = site[0];
    const ggrt_value t = ggrt_divide(run, ggrt_node_field(run, a, GGRT_OBJECT(text_x)),
            ggrt_number(2.5), 91);
    const ggrt_value t2 = ggrt_divide(run,
            ggrt_negate(run, ggrt_node_field(run, a, GGRT_OBJECT(text_y)), 91), ggrt_number(2.5),
            91);
    const ggrt_value items[2] = {t, t2};
    const ggrt_value t3 = ggrt_list_of(run, items, 2, 91);
    const ggrt_value t4 = ggrt_subscript(run, GGRT_VALUE(GGRT_RECORD, record_1),
            ggrt_node_field(run, a, GGRT_OBJECT(text_type)), 92);
    ggrt_value given = t4;
    if (given.kind == GGRT_NONE) {
        given = GGRT_VALUE(GGRT_STRING, text_f6f1e4);
    }
    const ggrt_value t5 = ggrt_subscript(run, GGRT_VALUE(GGRT_RECORD, record_1_2),
            ggrt_node_field(run, a, GGRT_OBJECT(text_type)), 92);
    ggrt_value given_2 = t5;
    if (given_2.kind == GGRT_NONE) {
        given_2 = GGRT_VALUE(GGRT_STRING, text);
    }
    const ggrt_value values[3] = {given, given_2, t3};
    const ggrt_value t6 = ggrt_record_from(run, GGRT_OBJECT(record_1_3), 0x29, values, 90);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_dot), t6}};
    const ggrt_label a_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_node_value(run, a), fields, 1, 90), heritage_90,
            run->graph.nodes[a]);
    if (ggrt_failed(run)) return;
    ggrt_relabel_node(run, a, a_label);
}

/* maze.gg:96, whether a listed site is still one of:
 *   a -[e]-> b */
static bool draw_passage_sites_hold(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge e = site[0];
    const ggrt_edge_slot *edges = run->graph.edges;
    if (!ggrt_is_alive(edges[e].label)) return false;
    return true;
}

/* maze.gg:95, rule draw_passage:
 *   rule draw_passage:
 *   a -[e]-> b => a -[e += {dot: {
 *   color: COLOURS[e.type] ?? FLOOR, penwidth: 21.6, dir: "none", label: "",
 *   headclip: false, tailclip: false,
 *   }}]-> b; */
static void draw_passage_rewrite(ggrt_context *run, const uint32_t *site) {
    const ggrt_edge e = site[0];
    const ggrt_value t = ggrt_subscript(run, GGRT_VALUE(GGRT_RECORD, record_1),
            ggrt_edge_field(run, e, GGRT_OBJECT(text_type)), 97);
    ggrt_value given = t;
    if (given.kind == GGRT_NONE) {
        given = GGRT_VALUE(GGRT_STRING, text_f6f1e4);
    }
    const ggrt_value values[1] = {given};
    const ggrt_value t2 = ggrt_record_from(run, GGRT_OBJECT(record_1_4), 0x1, values, 96);
    const ggrt_field fields[] = {{GGRT_OBJECT(text_dot), t2}};
    const ggrt_label e_label = ggrt_new_label(run,
            ggrt_record_with(run, ggrt_edge_value(run, e), fields, 1, 96), heritage_96,
            run->graph.edges[e].label);
    if (ggrt_failed(run)) return;
    ggrt_relabel_edge(run, e, e_label);
}

static const ggrt_rule draw_rules[] = {
    {"draw_cell", 89, "a", 0, 1, draw_cell_sites, 0, true, false, GGRT_MAY_END, {NULL, 0, 0},
            draw_cell_rewrite, draw_cell_sites_hold},
    {"draw_passage", 95, "e a b", 1, 2, draw_passage_sites, 1, true, false, GGRT_MAY_END,
            {NULL, 0, 0}, draw_passage_rewrite, draw_passage_sites_hold},
};

/* maze.gg:90, an anchor's sites of:
 *   a */
static void draw_cell_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node a = anchor;
    if (!ggrt_is_alive(nodes[a])) return;
    const uint32_t site[] = {a};
    ggrt_found(run, finder, site, GGRT_USUAL_RANK, 1);
}

/* maze.gg:96, an anchor's sites of:
 *   a -[e]-> b */
static void draw_passage_sites_find(ggrt_context *run, ggrt_finder *finder, uint32_t anchor) {
    const ggrt_edge_slot *edges = run->graph.edges;
    const ggrt_edge e = anchor;
    if (!ggrt_is_alive(edges[e].label)) return;
    const ggrt_node a = edges[e].from;
    const ggrt_node b = edges[e].to;
    if (b == a) return;
    const uint32_t site[] = {e, a, b};
    ggrt_found(run, finder, site, GGRT_USUAL_RANK, 1);
}

static const ggrt_index_plan draw_indexes[] = {
    {GGRT_UNSTORED, false, true, false, 1, NULL, draw_cell_sites_find, NULL, NULL, NULL, NULL,
            NULL},
    {GGRT_UNSTORED, true, true, false, 3, NULL, draw_passage_sites_find, NULL, NULL, NULL, NULL,
            NULL},
};

static const ggrt_scope draw_scope =
        {0, 0, {0, 2}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, draw_indexes, NULL, NULL, NULL};

static const ggrt_stage stages[] = {
    {"begin", 39, begin_rules, 2, GGRT_RANDOM, false, {NULL, 0, 0}, &begin_scope, NULL},
    {"carve", 46, carve_rules, 4, GGRT_RANDOM, false, {NULL, 0, 0}, &carve_scope, NULL},
    {"hide_key", 57, hide_key_rules, 1, GGRT_RANDOM, false, {hide_key_clauses, GGRT_MOST, 0},
            &hide_key_scope, NULL},
    {"lock", 63, lock_rules, 1, GGRT_RANDOM, false, {lock_clauses, GGRT_MOST, 0}, &lock_scope,
            NULL},
    {"open_loops", 68, open_loops_rules, 1, GGRT_RANDOM, false, {open_loops_clauses, GGRT_MOST, 0},
            &open_loops_scope, NULL},
    {"clear_walls", 72, clear_walls_rules, 1, GGRT_EACH, false, {NULL, 0, 0}, &clear_walls_scope,
            NULL},
    {"draw", 88, draw_rules, 2, GGRT_EACH, false, {draw_clauses, GGRT_WHEN, 0}, &draw_scope, NULL},
};

/* maze.gg:76, gate connected:
 *   components() == 1 */
static bool connected_gate(ggrt_context *run) {
    run->doing = "gate connected";
    return ggrt_equal(ggrt_components(run, ggrt_via_of(NULL, NULL)), ggrt_number(1));
}

/* maze.gg:77, a query:
 *   #path */
static bool matches_path(ggrt_context *run, ggrt_value value) {
    (void)run;
    return ggrt_field_is(value, GGRT_OBJECT(text_type), GGRT_OBJECT(text_path));
}

GGRT_WARM bool is_path(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 11, matches_path);
}

/* maze.gg:77, a search:
 *   exists((s: #entrance), (k: #key) where reachable(s, k, via: #path)) */
static bool exists_77(ggrt_context *run) {
    const ggrt_label *nodes = run->graph.nodes;
    for (ggrt_node s = 1; s < run->graph.node_end; s++) {
        if (ggrt_stopped(run)) return false;
        if (!is_entrance(run, nodes[s])) continue;
        ggrt_cursor each_k = ggrt_candidates(run, &run->indexes[key_before_lock_candidates], 0);
        while (ggrt_advance_cursor(&each_k)) {
            const ggrt_node k = each_k.slot;
            if (ggrt_stopped(run)) return false;
            (void)k;
            const bool t = ggrt_distance(run, &run->paths[key_before_lock_paths], s, k,
                    ggrt_via_of(is_path, NULL)).kind != GGRT_NONE;
            if (!t) continue;
            return true;
        }
    }
    return false;
}

GGRT_WARM bool is_key(ggrt_context *run, ggrt_label label) {
    return ggrt_in_class(run, label, class_words, 12, matches_key);
}

/* maze.gg:77, whether the anchor is a site of:
 *   (k: #key) */
static inline bool key_before_lock_candidates_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node k = anchor;
    if (!is_key(run, nodes[k])) return false;
    return true;
}

GGRT_FLAT static void key_before_lock_candidates_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.node_end, key_before_lock_candidates_test);
}

static const ggrt_index_plan key_before_lock_indexes[] = {
    {GGRT_SET, false, true, false, 1, key_before_lock_candidates_test, NULL,
            key_before_lock_candidates_fill, NULL, NULL, NULL, NULL},
};

static const ggrt_scope key_before_lock_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 1}, {0, 0}, key_before_lock_indexes, NULL, NULL, NULL};

/* maze.gg:77, gate key_before_lock:
 *   exists((s: #entrance), (k: #key) where reachable(s, k, via: #path)) */
static bool key_before_lock_gate(ggrt_context *run) {
    run->doing = "gate key_before_lock";
    if (!ggrt_enter(run, &key_before_lock_scope)) return 0;
    const bool result = exists_77(run);
    ggrt_leave(run);
    return result;
}

/* maze.gg:78, a search:
 *   exists((s: #entrance), (t: #exit) where reachable(s, t, via: #path)) */
static bool exists_78(ggrt_context *run) {
    const ggrt_label *nodes = run->graph.nodes;
    for (ggrt_node s = 1; s < run->graph.node_end; s++) {
        if (ggrt_stopped(run)) return false;
        if (!is_entrance(run, nodes[s])) continue;
        ggrt_cursor each_t_ = ggrt_candidates(run, &run->indexes[no_way_round_candidates], 0);
        while (ggrt_advance_cursor(&each_t_)) {
            const ggrt_node t = each_t_.slot;
            if (ggrt_stopped(run)) return false;
            (void)t;
            const bool t2 = ggrt_distance(run, &run->paths[no_way_round_paths], s, t,
                    ggrt_via_of(is_path, NULL)).kind != GGRT_NONE;
            if (!t2) continue;
            return true;
        }
    }
    return false;
}

/* maze.gg:78, whether the anchor is a site of:
 *   (t: #exit) */
static inline bool no_way_round_candidates_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node t = anchor;
    if (!is_exit(run, nodes[t])) return false;
    return true;
}

GGRT_FLAT static void no_way_round_candidates_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.node_end, no_way_round_candidates_test);
}

static const ggrt_index_plan no_way_round_indexes[] = {
    {GGRT_SET, false, true, false, 1, no_way_round_candidates_test, NULL,
            no_way_round_candidates_fill, NULL, NULL, NULL, NULL},
};

static const ggrt_scope no_way_round_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 1}, {0, 0}, no_way_round_indexes, NULL, NULL, NULL};

/* maze.gg:78, gate no_way_round:
 *   !exists((s: #entrance), (t: #exit) where reachable(s, t, via: #path)) */
static bool no_way_round_gate(ggrt_context *run) {
    run->doing = "gate no_way_round";
    if (!ggrt_enter(run, &no_way_round_scope)) return 0;
    const bool result = !exists_78(run);
    ggrt_leave(run);
    return result;
}

/* The stages and blocks, from the start or from where the run paused. */
static void program(ggrt_context *run) {
    switch (run->position) {
    case 1 + stage_begin: goto stage_begin;
    case 1 + stage_carve: goto stage_carve;
    case 1 + stage_hide_key: goto stage_hide_key;
    case 1 + stage_lock: goto stage_lock;
    case 1 + stage_open_loops: goto stage_open_loops;
    case 1 + stage_clear_walls: goto stage_clear_walls;
    case 1 + stage_draw: goto stage_draw;
    default: break;
    }
stage_begin:
    if (!ggrt_run_stage(run, stage_begin)) return;
stage_carve:
    if (!ggrt_run_stage(run, stage_carve)) return;
stage_hide_key:
    if (!ggrt_run_stage(run, stage_hide_key)) return;
stage_lock:
    if (!ggrt_run_stage(run, stage_lock)) return;
stage_open_loops:
    if (!ggrt_run_stage(run, stage_open_loops)) return;
stage_clear_walls:
    if (!ggrt_run_stage(run, stage_clear_walls)) return;
    if (!ggrt_gate(run, "connected", 76, connected_gate(run))) goto rejected;
    if (!ggrt_gate(run, "key_before_lock", 77, key_before_lock_gate(run))) goto rejected;
    if (!ggrt_gate(run, "no_way_round", 78, no_way_round_gate(run))) goto rejected;
stage_draw:
    if (!ggrt_run_stage(run, stage_draw)) return;
    return;
rejected:
    ggrt_reject(run);
}

/* maze.gg:80, a search:
 *   collect(distance(s, t) for (s: #entrance), (t: #exit)) */
static ggrt_value collect_80(ggrt_context *run) {
    const ggrt_label *nodes = run->graph.nodes;
    const size_t base = run->scratch.stack_count;
    for (ggrt_node s = 1; s < run->graph.node_end; s++) {
        if (ggrt_stopped(run)) return ggrt_pop_list(run, base, 80);
        if (!is_entrance(run, nodes[s])) continue;
        ggrt_cursor each_t_ = ggrt_candidates(run, &run->indexes[way_out_candidates], 0);
        while (ggrt_advance_cursor(&each_t_)) {
            const ggrt_node t = each_t_.slot;
            if (ggrt_stopped(run)) return ggrt_pop_list(run, base, 80);
            (void)t;
            ggrt_collect(run, base, ggrt_distance(run, &run->paths[way_out_paths], s, t,
                    ggrt_via_of(NULL, NULL)), 80);
        }
    }
    return ggrt_pop_list(run, base, 80);
}

/* maze.gg:80, whether the anchor is a site of:
 *   (t: #exit) */
static inline bool way_out_candidates_test(ggrt_context *run, uint32_t anchor) {
    const ggrt_label *nodes = run->graph.nodes;
    const ggrt_node t = anchor;
    if (!is_exit(run, nodes[t])) return false;
    return true;
}

GGRT_FLAT static void way_out_candidates_fill(ggrt_context *run, uint64_t *bits) {
    ggrt_fill_with(run, bits, run->graph.node_end, way_out_candidates_test);
}

static const ggrt_index_plan measures_indexes[] = {
    {GGRT_SET, false, true, false, 1, way_out_candidates_test, NULL, way_out_candidates_fill, NULL,
            NULL, NULL, NULL},
};

static const ggrt_scope measures_scope =
        {0, 0, {0, 1}, {0, 0}, {0, 0}, {0, 1}, {0, 0}, measures_indexes, NULL, NULL, NULL};

static void measure(ggrt_context *run, ggrt_value *measures) {
    if (!ggrt_enter(run, &measures_scope)) return;
    /* maze.gg:80, measure way_out */
    run->doing = "measure way_out";
    measures[1] = ggrt_subscript(run, collect_80(run), ggrt_number(0), 80);
    if (ggrt_failed(run)) return;
    /* maze.gg:103, measure dot */
    run->doing = "measure dot";
    measures[0] = GGRT_VALUE(GGRT_RECORD, record_1_5);
    if (ggrt_failed(run)) return;
    ggrt_leave(run);
}

static const ggrt_param params[] = {
    {"width", {GGRT_NUMBER, {.number = 24}}, true, 2, 1000, ""},
    {"height", {GGRT_NUMBER, {.number = 14}}, true, 2, 1000, ""},
    {"loops", {GGRT_NUMBER, {.number = 4}}, true, 0, 1000000,
            "Fewer loops are opened if the dead ends run out."},
    {"picture_cells", {GGRT_NUMBER, {.number = 10000}}, true, 0, 1000000,
            "A maze of more cells than this gets no `dot` records, which only a pictu" "re needs."},
};

static void map_steps(ggrt_context *run) {
    /* maze.gg:107, a step:
     *   tile("floor", glyph: " ") */
    const ggrt_value arguments[4] = {GGRT_VALUE(GGRT_STRING, text_floor),
            GGRT_VALUE(GGRT_STRING, text_2), ggrt_none(), ggrt_none()};
    (void)ggrt_step_tile(run, arguments, 107);
    if (ggrt_failed(run)) return;
    /* maze.gg:108, a step:
     *   layout("lattice", size: 1) */
    const ggrt_value arguments_2[3] =
            {GGRT_VALUE(GGRT_STRING, text_lattice), ggrt_number(1), ggrt_none()};
    (void)ggrt_step_layout(run, arguments_2, 108);
    if (ggrt_failed(run)) return;
}

const struct ggrt_map *maze_map(ggrt_context *run) {
    return ggrt_make_map(run, &maze_grammar, map_steps, 106);
}

static const ggrt_object *const measure_names[] = {
    GGRT_OBJECT(text_dot),
    GGRT_OBJECT(text_way_out),
};

static const ggrt_value labels[] = {
    {GGRT_NONE, {NULL}},
    {GGRT_NONE, {NULL}},
    {GGRT_RECORD, {GGRT_OBJECT(record_wall)}},
    {GGRT_RECORD, {GGRT_OBJECT(record_path)}},
    {GGRT_RECORD, {GGRT_OBJECT(record_lock)}},
};

static const ggrt_source sources[] = {
    {"maze.gg", 0, 0},
};

const ggrt_grammar maze_grammar = {
    GGRT_ABI, "maze", "8d73c01d3a4c4642ded9d9db0cc9c49f", "0.1.0",
    "881f1de39b787e158ae1bd84f6974193", /* the release */
    sources, 1,
    params, 4,
    stages, 7,
    NULL, 0,
    measure_names, 2,
    labels, 5,
    {4, 0, 0, 1, 0, 0, 4, 0, 0, class_words},
    false, false, false, true, false, 0U,
    NULL, NULL, NULL, start_grid, program, measure,
};

#ifndef GG_NO_MAIN
int main(int argc, char **argv) {
    return ggrt_main_with_map(&maze_grammar, maze_map, argc, argv);
}
#endif
