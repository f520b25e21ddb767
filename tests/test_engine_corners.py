"""Grammars at the edges of what the planner and the emitter take for granted."""

import json
import unittest

import harness
from test_generated_code import COMPILERS


class Corners(harness.TestCase):
    def runs(self, text):
        grammar = self.write("corner.gg", text)
        for engine in harness.ENGINES:
            yield harness.run(harness.build(grammar, self.folder, engine), "-s", 1)

    def check(self, text, labels, steps=1):
        """Both engines give these labels of nodes, and no compiler warns."""
        for done in self.runs(text):
            self.assertEqual(done.returncode, 0, done.stderr)
            graph = json.loads(done.stdout)
            self.assertEqual([node.get("value") for node in graph["nodes"]], labels)
            self.assertEqual(graph["value"]["steps"], steps)
        source = harness.translate(self.folder / "corner.gg", self.folder)
        for compiler in COMPILERS.values():
            flags = [*harness.WARNINGS, "-fsyntax-only", "-I", harness.INCLUDE]
            harness.succeed(*compiler, *flags, source)

    def check_error(self, text, message):
        for done in self.runs(text):
            self.assertIn(message, done.stderr)

    def test_a_spread_of_no_fields_changes_none(self):
        self.check("start a; limit 5; a => (a: {...a}) where a == none;", [{}])

    JOIN = "(a: #a) -> c, (b: #b) => a -> c, (b: 0) where b.ready && b.x == len(1..a.n);"

    def test_a_limit_in_a_join_is_an_error(self):
        start = "start #a{n: 2e6} -> _, #b{x: 2e6, ready: true};"
        self.check_error(start + self.JOIN, "passes the limit")

    def test_a_limit_in_a_join_is_an_error_once_it_is_due(self):
        start = "start #a{n: 2e6} -> _, #b{x: 2e6};"
        rule = "(b: #b & !{ready: _}) => (b += {ready: true});"
        self.check_error(start + rule + self.JOIN, "passes the limit")

    def test_a_limit_in_a_join_that_is_never_due(self):
        labels = [{"type": "a", "n": 2e6}, None, {"type": "b"}]
        self.check("start #a{n: 2e6} -> _, #b;" + self.JOIN, labels, steps=0)

    SEARCHES = ['count(a -> ("${1 / p}")) == 0', '!exists(("${1 / p}") -> _)',
                'collect(1 for _ -[{w: 1 / p}]-> a) == []', 'acyclic(via: heavy)',
                '!exists(b -> c, (d: #d | {w: 1 / p}) where d.w == b.w)',
                '!reachable(a, z, via: heavy)']

    def with_searches(self, p):
        """Each search has a node, whose rule fires while others change the graph."""
        nodes = ", ".join(f"(n{i}: {i}) -> z" for i in range(len(self.SEARCHES)))
        rules = "".join(f"(a: {i}), (z: #z) => (a: true), z -[{{w: 2}}]-> _ where {search};"
                        for i, search in enumerate(self.SEARCHES))
        return (f"param p = {p}; query heavy = #d | {{w: 1 / p}}; start (z: #z), {nodes};"
                f"(z: #z) => z -> _ limit 2; {rules}")

    def test_a_fault_in_a_query_makes_a_where_false(self):
        count = len(self.SEARCHES)
        self.check(self.with_searches(0), [{"type": "z"}, *range(count), None, None], steps=2)
        self.check(self.with_searches(1), [{"type": "z"}, *[True] * count, *[None] * (count + 2)],
                   steps=count + 2)

    def test_a_fault_in_a_query_ends_the_run_outside_a_where(self):
        for rule in "a => (a: count(a -> ({w: 1 / p}))) limit 1;", "(a: {w: 1 / p}) => a;":
            self.check_error("param p = 0; start (a: {w: 1});" + rule, "1 / 0")

    def test_a_fault_in_a_query_has_the_line_of_that_query(self):
        self.check_error("""param p = 0; start a; a => a where exists(({w: 1 / p}));
            measure m = count(({w: 1 / p}));""", "corner.gg:2: in measure m")

    def test_a_delay_is_any_number(self):
        rules = "(a: none) => (a: iter) delay 3 / 2; a => a delay -1;"
        self.check(f"start a; stage s ordered limit 4 {{ {rules} }}", [2], steps=4)

    def test_two_names_for_one_node(self):
        text = "def f(x, y) = exists(x -> y); start a -> a; a => (a: f(a, a)) limit 1;"
        self.check(text, [False])

    def test_queries_that_always_or_never_match(self):
        self.check("start a; (a: _ | none) => (a: 1) limit 1; (a: _ & none) => a;", [1])

    def test_names_like_the_exported_ones(self):
        text = 'grammar label; start "tag_of", "grammar_address", "grammar";'
        self.check(text, ["tag_of", "grammar_address", "grammar"], steps=0)

    def test_deep_nesting(self):
        def nest(before, core, after):
            return before * 280 + core + after * 280

        choice = nest("a.k ? ", "id(b)", " : 0")
        mapped = nest("len(collect(", "one", " for x in a.l))")
        given = nest("(a.j ?? ", "n", ")")
        faulty = nest("(a.j ?? ", "(1 / a.j)", ")")
        self.check(
            'start ({k: true, l: [0], s: "x7"}); limit 1;'
            f"a => a where {faulty} != 5 priority 1;"
            f'(a: {{s: re"x(?<n>.)"}}) => (a: [{mapped}, {given}]), (b: {choice}) let one = 1;',
            [[1, "7"], 2],
        )

    def test_two_queries_that_double_at_each_level(self):
        text = "query p0 = 1; query q0 = 2; (a: p14), (b: q14) => a, (b: 1);"
        for name in "pq":
            for level in range(14):
                part = f"{name}{level}"
                text += f"query {name}{level + 1} = !({part} & {{j: 1}}) & !({part} & {{k: 1}});"
        grammar = self.write("double.gg", text)
        harness.succeed(harness.GGC, grammar, "-o", self.folder / "double.c", timeout=30)


if __name__ == "__main__":
    unittest.main()
