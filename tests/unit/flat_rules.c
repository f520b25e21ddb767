/* What the front end promises about the grammars that it accepts. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/value/json.h"
#include "meaning/meaning.h"

static Arena arena;
static ggrt_context *values;
static char folder[] = "/tmp/ggc-flat-XXXXXX";
static VEC(const char *) files;

static void set_up(void) {
    values = ggrt_new(NULL, NULL);
    cr_assert(values && mkdtemp(folder));
}

static void tear_down(void) {
    VEC_EACH (path, files) remove(*path);
    rmdir(folder);
    ggrt_free(values);
    arena_free(&arena);
}

TestSuite(flat_rules, .init = set_up, .fini = tear_down);

static const char *write_file(const char *name, const char *text) {
    const char *path = arena_format(&arena, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    VEC_PUSH(&arena, files, path);
    return path;
}

static const Grammar *read_named(const char *name, const char *text) {
    const Grammar *grammar =
        grammar_read(&arena, values, write_file(name, text), &(Diagnostics){0});
    cr_assert(grammar, "%s", text);
    return grammar;
}

static const Grammar *read_text(const char *text) {
    return read_named("test.gg", text);
}

static const Rule *first_rule(const char *text) {
    return read_text(text)->stages.items[0]->rules.items[0];
}

static const Expr *measured(const char *declarations, const char *expression) {
    const char *text = arena_format(&arena, "%s measure m = %s;", declarations, expression);
    return read_text(text)->measures.items[0].value;
}

static const char *json_of(const Expr *expr) {
    cr_assert_eq(expr->kind, EXPR_CONSTANT);
    char text[512];
    return arena_text(&arena, text, ggrt_describe(expr->value, text, sizeof text));
}

Test(flat_rules, constants_fold) {
    cr_expect_str_eq(json_of(measured("def f(x) = [x, -x];", "f(1 + 2)")), "[3,-3]");
    cr_expect_str_eq(json_of(measured("", "#a{...{b: 1, c: 2}, b: none}")),
                     "{\"c\":2,\"type\":\"a\"}");
    cr_expect_str_eq(json_of(measured("", "collect(6 / x for x in 0..3 where 1 / x < 1)")),
                     "[3,2]");
    cr_expect_str_eq(json_of(measured("query q = find exact {a: re\"x+\", b: none};",
                                      "[matches([{a: \"xx\"}], q), matches({a: \"x\", c: 1}, q)]")),
                     "[true,false]");
    cr_expect_str_eq(json_of(measured("var v = 1;", "[false && v, 1 ?? v, none ? v : 2]")),
                     "[false,1,2]");
}

Test(flat_rules, faults_and_large_values_are_left_for_the_run) {
    cr_expect_eq(measured("", "1 / 0")->kind, EXPR_BUILTIN);
    cr_expect_eq(measured("", "1 && true")->kind, EXPR_AND);
    cr_expect_eq(measured("var v = 1;", "true && v")->kind, EXPR_AND);
    cr_expect_eq(measured("", "1..10000")->kind, EXPR_BUILTIN);
    cr_expect_str_eq(json_of(measured("const N = sum(1..10000);", "N")), "50005000");
}

Test(flat_rules, arguments_are_evaluated_in_the_order_of_the_call) {
    static const char *const callees[] = {"def f(x, y) = 0;", "extern f(x, y);"};
    for (size_t i = 0; i < 2; i++) {
        const char *text =
            arena_format(&arena, "%s var v = f(y: rand(), x: roll(1, 2));", callees[i]);
        const Expr *outer = read_text(text)->vars.items[0]->initial;
        cr_assert_eq(outer->kind, EXPR_LET);
        cr_expect_eq(outer->operands.items[0]->builtin, BUILTIN_RAND);
        cr_assert_eq(outer->operands.items[1]->kind, EXPR_LET);
        cr_expect_eq(outer->operands.items[1]->operands.items[0]->builtin, BUILTIN_ROLL);
    }
}

Test(flat_rules, unnamed_nodes_hand_over_their_edges) {
    const Rule *rule = first_rule("\"A\" -> \"B\" => f -> j, f -> \"side\" -> j;");
    cr_expect(rule->left.edges.items[0]->deleted);
    cr_expect_str_eq(rule->left.nodes.items[0]->head->name, "f");
    cr_expect_null(rule->left.nodes.items[0]->tail);
    cr_expect_str_eq(rule->left.nodes.items[1]->tail->name, "j");
    cr_expect_eq(rule->labels.count, 1);
}

Test(flat_rules, a_dropped_node_takes_its_matched_edges) {
    const Pattern *left = &first_rule("a -> b -> c => ..., drop c;")->left;
    cr_expect(!left->nodes.items[1]->deleted && left->nodes.items[2]->deleted);
    cr_expect(!left->edges.items[0]->deleted && left->edges.items[1]->deleted);
}

Test(flat_rules, each_name_for_an_outer_node_is_an_alias) {
    const Rule *rule =
        first_rule("def f(x, y) = exists(x -> y -> x where y); a => a where f(a, a);");
    const Pattern *search = rule->left.wheres.items[0]->pattern;
    const Element *a = rule->left.nodes.items[0];
    cr_assert_eq(search->nodes.count, 2);
    cr_expect(search->nodes.items[0]->outer == a && search->nodes.items[1]->outer == a);
    cr_expect_eq(search->wheres.items[0]->elements.items[0], a);
}

Test(flat_rules, the_sides_of_a_choice_share_a_group) {
    const Rule *rule = first_rule("(a: re\"a(?<n>.)\" | re\"b(?<n>.)\") => (a: n);");
    const Element *a = rule->left.nodes.items[0];
    const Local *n = rule->labels.items[0].value->local;
    cr_expect_eq(n->captured_from, a);
    VEC_EACH (side, a->query->parts) cr_expect_eq((*side)->captures.items[0], n);
}

Test(flat_rules, a_rule_counts_once_under_one_name) {
    const Grammar *grammar =
        read_text("rule r: a => a group r; measure m = fired(r) + fired(\"r\");");
    const Rule *rule = grammar->stages.items[0]->rules.items[0];
    cr_assert(grammar->firings.count == 1 && rule->counts_in.count == 1);
    cr_expect_eq(rule->counts_in.items[0], grammar->firings.items[0]);
}

Test(flat_rules, keywords_of_queries_are_names_in_expressions) {
    cr_expect_str_eq(
        json_of(measured("const find = 3; const exact = true; if exact { }", "[find -1, exact]")),
        "[2,true]");
    cr_expect_str_eq(
        json_of(measured("def find(x) = x; query count(n) = find -1 & [test(find(it) == "
                         "n), _]; query q = count(2);",
                         "matches([2, -1], q)")),
        "true");
}

Test(flat_rules, the_default_name_is_an_identifier) {
    cr_expect_str_eq(read_named("dag-plain.v2.gg", "")->name, "dag_plain_v2");
    cr_expect_str_eq(read_named("3d.gg", "")->name, "gg_3d");
    cr_expect_str_eq(read_named("ggrt.gg", "")->name, "gg_ggrt");
}

Test(flat_rules, a_parameter_is_described_by_its_comment) {
    const Grammar *grammar = read_text("// above\r\nparam a = 1;\r\n"
                                       "// not this\nparam b = 1; // beside \n"
                                       "param c = 1;\n// apart\n\nparam d = 1;");
    static const char *const about[] = {"above", "beside", "", ""};
    for (size_t i = 0; i < 4; i++) cr_expect_str_eq(grammar->params.items[i]->about, about[i]);
}

Test(flat_rules, a_file_is_read_once_however_it_is_reached) {
    write_file("part.gg", "use \"test.gg\"; const B = A + 1;");
    const Grammar *grammar =
        read_text("use \"part.gg\"; use \"./part.gg\"; const A = 1; measure m = B;");
    cr_expect_eq(grammar->sources.count, 2);
    cr_expect_str_eq(json_of(grammar->measures.items[0].value), "2");
}

static const char *loaded(const char *yaml) {
    write_file("data.yaml", yaml);
    return json_of(measured("", "load(\"data.yaml\")"));
}

Test(flat_rules, yaml_has_the_core_schema) {
    cr_expect_str_eq(
        loaded("[no, on, True, ~, '1', !!str 2, !!int '3', 1_000, 1e, 2001-02-03, .]"),
        "[\"no\",\"on\",true,null,\"1\",\"2\",3,\"1_000\",\"1e\",\"2001-02-03\",\".\"]");
    cr_expect_str_eq(loaded("[010, 0o10, 0x1F, +1, .5, 2., -1e2]"), "[10,8,31,1,0.5,2,-100]");
    cr_expect_str_eq(loaded("\xef\xbb\xbf"
                            "1: a\r\nb:\r\n"),
                     "{\"1\":\"a\",\"b\":null}");
    cr_expect_str_eq(loaded("# nothing\n"), "null");
}

Test(flat_rules, yaml_has_aliases_and_merges) {
    cr_expect_str_eq(loaded("- &a {x: 1, y: 1}\n- {y: 2, <<: [*a, {x: 3, z: 3}]}\n- *a\n"),
                     "[{\"x\":1,\"y\":1},{\"x\":1,\"y\":2,\"z\":3},{\"x\":1,\"y\":1}]");
}
