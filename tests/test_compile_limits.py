"""Generated grammars on either side of each limit at compile time."""

import itertools
import json
import unittest

import harness

NESTING = "limit of 1,000 levels of nesting"
STEPS = "limit of 10^7 evaluation steps"


def lines(template, count):
    """`template` for each number `$i` below `count`; `$j` is the next."""
    return "".join(
        template.replace("$i", str(i)).replace("$j", str(i + 1)) + "\n" for i in range(count)
    )


def nest(before, inside, after, depth):
    return before * depth + inside + after * depth


def chain(operator, operand, count):
    return operator.join(operand.replace("$i", str(i)) for i in range(count))


# Each gives a grammar for a size: that, a size that is accepted, one that is not, and the limit.
LIMITS = {
    "parentheses": (lambda n: f"const A = {nest('(', '1', ')', n)};", 1000, 1001, NESTING),
    "negations": (lambda n: f"a => a where {'!' * n}a;", 1000, 100000, NESTING),
    "fields": (lambda n: f"a => (a: a{'.k' * n});", 1000, 100000, NESTING),
    "conditionals": (lambda n: f"a => (a: {'a ? 1 : ' * n}0);", 1000, 100000, NESTING),
    "sum_at_run_time": (lambda n: f"a => (a: {chain(' + ', 'a', n)});", 1000, 5000, NESTING),
    "interpolation": (
        lambda n: "a => (a: " + nest('"${', "a", '}"', n) + ");", 990, 1001, NESTING),
    "searches": (
        lambda n: f"gate g: {nest('exists(_ where ', 'true', ')', n)};", 990, 1001, NESTING),
    "record_queries": (lambda n: f"(a: {nest('{k: ', '1', '}', n)}) => ;", 990, 1001, NESTING),
    "blocks": (lambda n: nest("repeat 1 {", "", "}", n), 1000, 1001, NESTING),
    "loops_in_a_pattern": (
        lambda n: f"start {nest('for i in [1] {', '_', '}', n)};", 990, 1001, NESTING),
    "defs": (
        lambda n: lines("def f$i(x) = f$j(x);", n) + f"def f{n}(x) = x; a => (a: f0(a));",
        990, 10000, NESTING),
    "queries": (
        lambda n: lines("query q$i = q$j;", n) + f"query q{n} = _; (a: q0) => ;",
        990, 10000, NESTING),
    "primitives": (
        lambda n: lines("primitive p$i() { p$j(); }", n) + f"primitive p{n}() {{ }} p0();",
        990, 10000, NESTING),
    "argument_passed_on": (
        lambda n: "param w = 1; p0(w);" + lines("primitive p$i(x) { p$j(x + 1 + 1 + 1); }", n)
        + f"primitive p{n}(x) {{ a => (a: x); }}",
        300, 400, NESTING),
    "rules": (lambda n: f"for i in 1..{n} {{ (a: i) => ; }}", 100000, 100001, "10^5 rules"),
    "left_side": (lambda n: f"for i in 1..{n} {{ _ }} => ;", 256, 257, "256 elements"),
    "two_way_edges": (lambda n: f"start _{' <-> _' * n};", 85, 86, "256 elements"),
    "search_pattern": (
        lambda n: f"gate g: exists(for i in 1..{n} {{ _ }});", 256, 1000000, "256 elements"),
    "empty_loops": (
        lambda n: f"const R = 1..{n}; for i in R {{ for j in R {{ }} }}", 1000, 1000000, STEPS),
    "doubling_defs": (
        lambda n: lines("def f$i(x) = f$j(x) + f$j(x);", n) + f"def f{n}(x) = 1; const A = f0(1);",
        10, 60, STEPS),
    "doubling_arguments": (
        lambda n: "param w = 1; p0(w);" + lines("primitive p$i(x) { p$j(x + x); }", n)
        + f"primitive p{n}(x) {{ a => (a: x); }}",
        10, 60, STEPS),
    "large_values": (
        lambda n: f"const R = 1..100000; const A = collect(sum(R) for i in 1..{n});",
        10, 1000000, STEPS),
    "value_depth": (lambda n: f"const A = {nest('[', '', ']', n)};", 256, 257, "256"),
    "value_size": (
        lambda n: 'const S0 = "x";' + lines("const S$j = S$i + S$i;", n), 20, 24, "16 MiB"),
    "range": (lambda n: f"const A = 1..{n};", 1000000, 1000001, "10^6"),
    "file_size": (lambda n: " " * n, 32 << 20, (32 << 20) + 1, "limit of 32 MiB"),
}

# What generated files have, at lengths far past the limit of nesting.
LONG = {
    "constant_sum": lambda: f"const A = {chain(' + ', '$i', 20000)};",
    "alternatives": lambda: f"(a: {chain(' | ', '$i', 20000)}) => ;",
    "conjunction": lambda: f"a => a where {chain(' && ', 'a != $i', 20000)};",
    "else_if": lambda: "const N = -1;" + chain(" else ", "if N == $i { }", 20000),
    "constants": lambda: lines("const C$i = C$j + 1;", 20000) + "const C20000 = 0;",
    "list": lambda: f"const A = [{chain(', ', '$i', 100000)}];",
    "record": lambda: f"const A = {{{chain(', ', 'k$i: $i', 50000)}}};",
    "declarations": lambda: lines("param p$i = $i; // about\nmeasure m$i = p$i;", 20000),
}

YAML_LIMITS = {
    "depth": (lambda: nest("[", "", "]", 100000), "256"),
    "aliases": (lambda: "a0: &a0 [1]\n" + lines("a$j: &a$j [*a$i, *a$i]", 60), "16 MiB"),
}


class CompileLimits(harness.TestCase):
    def accepts(self, text):
        done = harness.ggc("check", self.write("large.gg", text))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn(" error: ", done.stderr)
        self.assertLess(len(done.stderr), 4000)

    def refuses(self, text, limit):
        done = harness.ggc("check", self.write("large.gg", text))
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(limit, done.stderr.partition("\n")[0])
        self.assertEqual(done.stderr.count(" error: "), 1, done.stderr)
        self.assertLess(len(done.stderr), 4000)

    def check_limit(self, grammar, accepted, refused, limit):
        self.accepts(grammar(accepted))
        self.refuses(grammar(refused), limit)

    def test_tokens(self):
        self.refuses(f"const A = [{(nest('(', '1', ')', 500) + ',') * 10000}];", "10^7 tokens")

    def test_the_longest_search_builds_and_finds_its_sites(self):
        nodes, loops = chain(", ", "(n$i: $i)", 48), chain(", ", "n$i -> n$i", 48)
        grammar = self.write("long.gg", f"""
            start grid(256, 1, x, none);
            stage double each {{ (a: 40 | 255) => a, (b: a); }}
            stage loops each {{ a => a -> a; }}
            measure lone = count({chain(", ", "($i)", 256)});
            measure joined = count({nodes}, {loops});
            measure path = count((0){" -> _" * 40});
        """)
        code = harness.translate(grammar, self.folder).read_text()
        depths = itertools.accumulate((c == "{") - (c == "}") for c in code)
        self.assertLess(max(depths), 128)  # MSVC's limit
        graph = json.loads(harness.succeed(harness.build(grammar, self.folder), "-s", 1))
        self.assertEqual(graph["value"]["measures"], {"lone": 4, "joined": 2, "path": 1})

    def check_long(self, grammar):
        self.accepts(grammar())

    def check_yaml(self, data, limit):
        self.write("data.yaml", data())
        self.refuses('const DATA = load("data.yaml");', limit)


for name, row in LIMITS.items():
    harness.add_test(CompileLimits, name, CompileLimits.check_limit, *row)
for name, make in LONG.items():
    harness.add_test(CompileLimits, f"long_{name}", CompileLimits.check_long, make)
for name, (make, message) in YAML_LIMITS.items():
    harness.add_test(CompileLimits, f"yaml_{name}", CompileLimits.check_yaml, make, message)

if __name__ == "__main__":
    unittest.main()
