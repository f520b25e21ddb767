"""What `ggc check` warns of. Each warnings/NAME.gg must give exactly NAME.expected.

    GGC_REFRESH=1 tests/run.py build -k warnings
"""

import json
import os
import re
import unittest

import harness

CASES = harness.ROOT / "tests" / "warnings"
REFRESH = os.environ.get("GGC_REFRESH") == "1"


def findings(grammar):
    return list(map(json.loads, harness.ggc("check", "--json", grammar).stdout.splitlines()))


class Warnings(harness.TestCase):
    def check_case(self, grammar):
        done = harness.ggc("check", grammar.name, cwd=CASES)
        self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)
        # The library's lines are its own to change.
        said = re.sub(r"(?m)^(<ggc>/\S+?):\d+:\d+(.*\n).*\n.*\n", r"\1\2", done.stderr)
        expected = grammar.with_suffix(".expected")
        if REFRESH:
            expected.write_text(said)
        self.maxDiff = None
        self.assertEqual(expected.read_text(), said)

    def test_the_examples_and_the_library_have_none(self):
        grammars = sorted((harness.ROOT / "grammars").rglob("*.gg"))
        done = harness.ggc("check", "--strict", *grammars)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_stage_of_the_librarys_growing_rules_needs_a_limit(self):
        for rule in ["midpoint_room", "approach_room", "dead_end", "parallel_path"]:
            grammar = self.write("ever.gg", f"""use std.dungeon;
                init_start_goal_stage(); approach_stage(2);
                stage grow {{ {rule}(); }}""")
            self.assertEqual([(found["name"], found["line"]) for found in findings(grammar)],
                             [("endless", 3)], rule)

    def test_a_rule_that_never_matches_does_not_make_its_stage_endless(self):
        grammar = self.write("dark.gg", "start #a{lit: 0}; (a: #a{lti: 0}) => (a += {lit: 1});")
        self.assertEqual([found["name"] for found in findings(grammar)], ["unwritten"])

    def test_strict_fails_on_a_warning(self):
        self.assertEqual(harness.ggc("check", "--strict", CASES / "slips.gg").returncode, 1)

    def test_a_comment_silences_only_the_warnings_that_it_names(self):
        text = (CASES / "slips.gg").read_text()
        grammar = self.write("quiet.gg", text + "// allow_in_file(unused, name_for_tag)\r\n")
        self.assertEqual([found["name"] for found in findings(grammar)], ["lost_label"] * 3)

    def test_json_gives_the_place_of_an_error_in_characters(self):
        grammar = self.write('a "b".gg', 'const A = "é" + B;\n')
        (error,) = findings(grammar)
        self.assertEqual(error, {
            "severity": "error", "message": "unknown name `B`", "file": str(grammar),
            "line": 1, "column": 17, "end_line": 1, "end_column": 18, "notes": error["notes"]})

    def test_a_rule_that_fires_is_never_said_not_to_match(self):
        for grammar in harness.sample(sorted((harness.CONFORMANCE / "random").glob("*.gg")), 12):
            dead = {each["line"] for each in findings(grammar) if each["name"] == "never_matches"}
            if not dead:
                continue
            trace = harness.run(harness.build(grammar, self.folder), "-s", 1, "-n", 5, "-v").stderr
            fired = {int(line) for line in re.findall(r"step \d+: rule.*?\.gg:(\d+)\)", trace)}
            self.assertEqual(dead & fired, set(), grammar)


for case in sorted(CASES.glob("*.gg")):
    harness.add_test(Warnings, case.stem, Warnings.check_case, case)

if __name__ == "__main__":
    unittest.main()
