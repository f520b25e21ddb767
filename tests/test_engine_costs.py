"""What a run costs, in counts and bytes: the timings are in bench/."""

import json
import unittest

import harness

BENCH = harness.ROOT / "bench"


class Work(harness.TestCase):
    def examined(self, grammar, param, size):
        done = harness.succeed(harness.GGC, "bench", grammar, "--json", "-n", 1,
                               f"--set={param}={size}", env={"CFLAGS": "-O0"})
        return json.loads(done)["sites_examined"]

    def check_linear(self, grammar, param):
        small, large = (self.examined(grammar, param, size) for size in (1000, 10000))
        self.assertGreater(small, 0)
        self.assertLess(large, 15 * small)


SHAPES = sorted((BENCH / "shapes").glob("*.gg"))
for shape in harness.sample(SHAPES, 3) if harness.SANITIZE else SHAPES:
    harness.add_test(Work, shape.stem, Work.check_linear, shape, "steps")
for name in ("town", "hoard"):
    harness.add_test(Work, name, Work.check_linear, BENCH / "untuned" / f"{name}.gg", "size")


class Shortcuts(harness.TestCase):
    def check(self, grammar):
        fast, slow = (harness.succeed(harness.build(grammar, self.folder, engine), "-s", 1, "-n", 5)
                      for engine in harness.ENGINES)
        self.assertTrue(fast == slow, harness.difference(slow, fast))


for grammar in sorted((BENCH / "untuned").glob("*.gg")):
    harness.add_test(Shortcuts, f"change_nothing_in_{grammar.stem}", Shortcuts.check, grammar)


class Memory(harness.TestCase):
    def check_constant(self, grammar):
        """A quarter of a million steps would leave several times the budget in garbage."""
        program = harness.build(grammar, self.folder, flags=["-O1"])
        done = harness.succeed(program, "-s", 1, "--set=steps=250000", "--max-memory=2M")
        return json.loads(done)

    def test_churn(self):
        graph = self.check_constant(BENCH / "shapes" / "churn.gg")
        self.assertEqual((len(graph["nodes"]), graph["value"]["steps"]), (64, 250000))

    def test_churn_inside_an_attempt_is_taken_back(self):
        graph = self.check_constant(self.write("undone.gg", """
            param steps = 0;
            var heads = false;
            start grid(4, 4, {age: 0}, {age: 0});
            attempt 100 {
              stage toss limit 1 { a => a set heads = roll(0, 2) == 0; }
              stage churn when !heads limit steps {
                (a: {age: _}) => (a += {age: a.age + 1});
                a -[e: {age: _}]-> b => a -[e += {age: e.age + 1}]-> b;
                a => a -> #spark share 1;
                #spark => share 9;
              }
              gate lucky: heads;
            }"""))
        self.assertEqual([n["value"] for n in graph["nodes"]], [{"age": 0}] * 16)
        self.assertEqual([e["value"] for e in graph["edges"]], [{"age": 0}] * 48)
        trace = harness.run(self.folder / "undone-incremental", "-s", 1, "-v", "-f", "none").stderr
        self.assertIn("failed", trace, "the seed must make a try that is taken back")


class Workloads(harness.TestCase):
    def check(self, name, param, size):
        by_hand = self.folder / "by_hand"
        harness.succeed(*harness.CC, BENCH / "by_hand.c", "-o", by_hand)
        program = harness.build(BENCH / f"{name}.gg", self.folder, flags=["-O2"])
        graph = json.loads(harness.succeed(program, "-s", 1, f"--set={param}={size}"))
        edges = [f"{e['v']} {e['w']} {e['value'] if name == 'prim' else e['value']['type']}\n"
                 for e in graph["edges"]]
        self.assertTrue("".join(edges) == harness.succeed(by_hand, name, size, 0))


harness.add_test(Workloads, "grow", Workloads.check, "grow", "steps", 30000)
harness.add_test(Workloads, "prim", Workloads.check, "prim", "size", 90)


class Endless(harness.TestCase):
    """A stage is stopped early only when it is proven never to end."""

    def run_stage(self, text, *options):
        program = harness.build(self.write("stage.gg", text), self.folder)
        return harness.run(program, "-s", 1, "-f", "none", "--max-steps=20000", *options)

    def check_proven(self, text):
        done = self.run_stage(text)
        self.assertEqual(done.returncode, 4)
        self.assertIn("this stage never ends, since", done.stderr)
        self.assertEqual(self.run_stage(text, "-L", 2000).returncode, 0)

    def check_ends(self, text):
        done = self.run_stage(text + " gate long: fired(step) > 600;")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_unproven_spends_the_budget(self):
        done = self.run_stage("a => a where iter >= 0;")
        self.assertEqual(done.returncode, 4)
        self.assertIn("passed its limit of 20000 steps", done.stderr)


for name, text in {
    "longer_text": 'a => (a: a + "x");',
    "bounded_degree": "start #r; (a: #r) => a -> #r where count(a -> _) < 3;",
    "leaves": "a => a -> _ where !exists(a -> _) && count(_ -> a) <= 1;",
    "two_rules": 'start "A"; "A" => "B"; "B" => "A"; "A" => "A" -> "C" limit 3;',
    "edges": "start a -[#p]-> b; a -[#p]-> b => a -[#p]-> _ -[#q]-> b weight id(a) > 9 ? 1 : 2;",
}.items():
    harness.add_test(Endless, f"proven_{name}", Endless.check_proven, text)

for name, text in {
    "by_where": "stage s { rule step: a => a where iter < 700; }",
    "by_weight": "stage s { rule step: a => a weight iter < 700 ? 1 : 0; }",
    "by_limit": "stage s { rule step: a => a limit 700; }",
    "by_a_late_rule": "stage s { rule step: a => a; a => delay 700 priority 1; }",
    "by_label": "start (0); stage s { rule step: (a: test(it < 700)) => (a: a + 1); }",
    "by_a_new_edge": """stage s { rule step: a => a -> _ where !exists(a -> _);
        a => a -> #cap -> a where !exists(a -> _) && iter > 700 priority 1; }""",
    "by_an_edge_between_old_nodes": """stage s { rule step: a => a -> _ where !exists(a -> _);
        a -> b => ..., b -> a where !exists(b -> _) && iter > 700 priority 1; }""",
    "by_a_parallel_edge": """simple; start a -["p"]-> b; stage s {
        rule step: a -["p"]-> b => ...;
        a -["p"]-> b => ..., a -["q"]-> b delay 700 priority 1; }""",
}.items():
    harness.add_test(Endless, f"ends_{name}", Endless.check_ends, text)

if __name__ == "__main__":
    unittest.main()
