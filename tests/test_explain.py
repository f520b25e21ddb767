"""`ggc run --why` and `ggc explain`. To write why/planted.expected afresh, for review:

    GGC_REFRESH=1 tests/run.py build -k explain
"""

import os
import re
import subprocess
import unittest
import xml.etree.ElementTree as tree

import harness

CASES = harness.ROOT / "tests" / "why"
# One name for all, so that one program serves.
ALL = "planted"


class Why(harness.TestCase):
    def why(self, *arguments, grammar="planted.gg"):
        return harness.ggc("run", grammar, "-s", 1, "--why", *arguments, cwd=CASES)

    def test_evidence_has_no_place(self):
        self.assert_exits(self.why(ALL, "--evidence"), 2, "--evidence")

    def test_each_planted_mistake_is_named_with_its_line(self):
        done = self.why(ALL)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        expected = CASES / "planted.expected"
        if os.environ.get("GGC_REFRESH") == "1":
            expected.write_text(done.stdout)
        self.maxDiff = None
        self.assertEqual(expected.read_text(), done.stdout)

    def test_parameters_and_the_runs_limit_count(self):
        self.assertIn("rule skipped (planted.gg:20, from `planted` at planted.gg:38), in stage "
                      "depths, fired", self.why(ALL, "--set", "deep=true").stdout)
        self.assertIn("the run is at its limit", self.why(ALL, "-L", 2).stdout)

    def test_a_rule_is_found_by_its_line_and_a_typo_is_mended(self):
        self.assertRegex(self.why("planted.gg:9").stdout, r"\Arule rare .* never fired")
        done = self.why("rar")
        self.assertEqual(done.returncode, 2)
        self.assertIn("did you mean `rare`?", done.stderr)
        self.assertEqual(self.why("rare", "-n", 2).returncode, 2)

    def test_a_gate_is_told_part_by_part(self):
        grammar = self.write("fair.gg", """start #start -[#path]-> #win;
            attempt 5 { stage s limit 2 { (a: #start) => a -[#path]-> #room; }
              gate fair: winnable() && count(#room) > 3; }""")
        self.assertEqual(harness.ggc("run", "fair.gg", "-s", 1, "--why", "fair",
                                     cwd=grammar.parent).stdout, """\
gate fair (fair.gg:3) failed 5 of its 5 tests.
  fair.gg:3: `winnable()` was always true.
  fair.gg:3: `count(#room) > 3` was not true in 5. In the last of them:
      `count(#room)` is 2

The run gave no graph: fair.gg:3: the gate fair failed in the last of 5 tries
""")

    def test_a_gate_that_faults_is_not_called_unreached(self):
        grammar = self.write("odd.gg", "param p = 0; start #a; gate g: 1 / p > 0;")
        self.assertRegex(self.why("g", grammar=grammar).stdout,
                         r"(?s)neither passed nor failed.*in gate g: division by zero")

    def test_an_edge_of_another_tag_is_nearer_than_a_leaf(self):
        grammar = self.write("shut.gg", """start (h: #hall) -[#stair]-> #hall, h -[#locked]-> #den;
            rule haunt: (a: #hall) -[#door]-> (b: #den) => a;""")
        self.assertIn("is #locked, which does not match #door",
                      self.why("haunt", grammar=grammar).stdout)

    def test_a_run_that_never_ends_is_stopped_and_a_stage_names_its_rules(self):
        grammar = self.write("ever.gg", "start #a; stage s { rule r: a => a; rule q: #c => ; }")
        self.assertRegex(self.why("s", grammar=grammar).stdout,
                         r"(?s)rule r .*rule q .*never fired.*stopped in stage s, after \d+ steps")

    def test_asking_does_not_change_the_run(self):
        grammar = harness.ROOT / "grammars" / "castle.gg"
        trace = harness.ggc("run", grammar, "-s", 1, "-v", "-f", "none").stderr
        firings = len(re.findall(r"step \d+: rule branch ", trace))
        self.assertIn(f"fired {firings} times", self.why("branch", grammar=grammar).stdout)


class Explain(harness.TestCase):
    def test_a_rule_is_shown_expanded_with_its_search_and_costs(self):
        grammar = self.write("shop.gg", """var gold = 9;
            primitive sell(kind) { rule "sell_${kind}": (s: #shop) -[#shelf]-> (a: {type: kind})
              => s, (a += #sold) where a.cost <= gold && gold > 0 set gold = gold - a.cost; }
            stage trade { sell("sword") weight 2; }""")
        self.assertEqual(harness.ggc("explain", "shop.gg", cwd=grammar.parent).stdout, """\
stage trade (shop.gg:4)

  rule sell_sword (shop.gg:2, from `sell` at shop.gg:4)
    (s: #shop), (a: #sword), s -[_e1: #shelf]-> a
    => s, (a: #sold{...a})
    where a.cost <= gold && gold > 0
    set gold = gold - a.cost
    weight 2
    search:
      once a step, it must hold that gold > 0
      for each edge _e1, from s to a
        _e1 must match #shelf
        s must match #shop
        a must match #sword
        it must hold that a.cost <= gold
    kept: a bit for each edge
      after sell_sword, it is searched again near 2 elements
      costly: all its sites are found again as steps change the var `gold` (shop.gg:3)
""")

    def test_a_condition_is_shown_as_it_could_be_written(self):
        for pattern in "a -[#door]-> #room", "a -> ({w: !(p + 1)})":
            condition = f"where reachable(a, b, without: e) && count({pattern}) + 1 > 2"
            grammar = self.write("way.gg", f"param p = 1; a -[e]-> b => a, b {condition};")
            self.assertIn(condition, harness.succeed(harness.GGC, "explain", grammar))

    def test_two_calls_arguments_have_different_names(self):
        grammar = self.write("twice.gg", """primitive hall(a, b, n) { a -[{length: n}]-> b }
            a -> b => hall(a, b, roll(1, 2)), hall(b, a, roll(3, 4)) limit 1;""")
        self.assertRegex(harness.succeed(harness.GGC, "explain", grammar),
                         r"(?s)length: n\}.*length: _n2\}.*let n = roll\(1.*let _n2 = roll\(3")

    def test_every_case_can_be_explained_and_drawn(self):
        grammars = [*harness.CONFORMANCE.glob("[av]*/*.gg"), *harness.ROOT.glob("grammars/*.gg")]
        for grammar in harness.sample(sorted(grammars), 40):
            done = harness.ggc("explain", grammar)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertNotIn("(null)", done.stdout)
            harness.ggc("explain", grammar, "-o", self.folder / "r.dot", check=True)
            subprocess.run(["nop", "-p", self.folder / "r.dot"], check=True)

    def test_a_picture_has_both_sides_and_keeps_text_as_text(self):
        grammar = self.write("marks.gg", 'rule r: (a: "<b>&amp;\\\\N") => a -> (n: #new) limit 1;')
        harness.succeed(harness.GGC, "explain", grammar, "r", "-o", self.folder / "r.svg")
        captions = [text.text for text in tree.parse(self.folder / "r.svg").iterfind(".//{*}text")]
        self.assertLessEqual({'a: "<b>&amp;\\\\N"', "a", "n: #new", "⇒"}, set(captions))


if __name__ == "__main__":
    unittest.main()
