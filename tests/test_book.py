"""The lines of the book's labs that no other test covers, and the tables of docs/book.md."""

import importlib
import json
import re
import unittest

import harness
from harness import ROOT

# A level that scores as it is told to, and whose finale may be out of reach.
ENVELOPE = """
const specification = load("specification.yaml");
param score = 1;
param open = true;
start #start -> #hall{cycles: specification.cycles}
  -[{prereq: open ? none : {flag: "never"}}]-> #win;
gate finale_reachable: winnable();
measure quality = score;
"""


class LabOne(harness.TestCase):
    def evidence(self, cycles, *options):
        self.write("specification.yaml", f"cycles: {cycles}\n")
        done = harness.ggc("run", self.write("level.gg", ENVELOPE), "-s", 1842, "-f", "evidence",
                           *options, env={"CFLAGS": "-O0"})
        return json.loads(done.stdout)

    def test_a_changed_specification_is_never_served_from_the_cache(self):
        first, second, third = (self.evidence(cycles) for cycles in (1, 2, 1))
        self.assertEqual((first, first["seed"]), (third, second["seed"]))
        self.assertNotEqual(first["result"], second["result"])
        self.assertNotEqual(first["grammar"], second["grammar"])

    def test_no_score_admits_a_level_that_cannot_be_won(self):
        for score in 0, 1e300:
            outcomes = [self.evidence(2, f"--set=score={score}", f"--set=open={way}")["outcome"]
                        for way in ("true", "false")]
            self.assertEqual(outcomes, ["accepted", "rejected"])


class LabFive(unittest.TestCase):
    def test_wfc_is_explained_without_physics(self):
        for path in [ROOT / "docs" / "terrain.md", *(ROOT / "runtime" / "terrain").iterdir()]:
            self.assertNotRegex(path.read_text(), "(?i)quantum|superpos|entangle", path.name)


class Tables(unittest.TestCase):
    def setUp(self):
        self.page = (ROOT / "docs" / "book.md").read_text()

    def test_every_named_test_exists(self):
        names = re.findall(r"`(test_\w+|stories)\.(\w+)(?:\.(\w+))?`", self.page)
        self.assertGreater(len(names), 100)
        for module, case, test in names:
            with self.subTest(f"{module}.{case}.{test}"):
                found = getattr(importlib.import_module(module), case)
                tests = unittest.TestLoader().getTestCaseNames(found)
                self.assertTrue(test in tests if test else tests)

    def test_every_row_has_a_test_or_needs_people(self):
        rows = re.findall(r"^(\| .*)\n(?!\|-)", self.page, re.M)
        self.assertGreater(len(rows), 100)
        for row in rows:
            self.assertRegex(row, r"(`(test_\w+|stories)\.[\w.]+`|Needs people) \|$")

    def test_every_lab_has_both_kinds_of_line(self):
        lines = set(re.findall(r"^\| (\d+) \| (Pass|Fail) \|", self.page, re.M))
        self.assertEqual(lines, {(str(n), kind) for n in range(1, 13) for kind in ("Pass", "Fail")})


if __name__ == "__main__":
    unittest.main()
