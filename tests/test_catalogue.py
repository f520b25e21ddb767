"""The examples of the library meet their budgets, can be won, have no trap and need every key.

library/referee.c judges that, apart from the grammars' own gates. With GGC_SWEEP=1 it sees 10^5
seeds of each at its default budget, and 10^4 at five times that.

    tests/run.py build -k catalogue
"""

import itertools
import unittest

import harness
from harness import GRAMMARS, SWEEP
from library_fixture import Referee

SIZES = {
    "rooms": [0, 1, 2, 3, 5, 8, 30],
    "keys": [0, 1, 2, 3, 7],
    "nesting_depth": [0, 1, 2, 3, 7],
    "npcs": [0, 1],
    "minigames": [0, 1, 3, 8],
    "critical_path": [0, 1, 2, 5, 30],
}


def budget(*counts):
    return dict(zip(SIZES, counts))


def coherent(rooms, keys, nesting_depth, npcs, critical_path, **_):
    return critical_path <= rooms and min(1, keys) <= nesting_depth <= keys and npcs == 0


class Example:
    """A subclass gives the grammar's name, its default budget, and the budgets that it takes."""

    acyclic = False

    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        cls.referee = Referee(GRAMMARS / f"{cls.name}.gg", folder)

    def assert_met(self, wanted, reports):
        for report in reports:
            self.assertEqual(report, {**report, "fault": "", **wanted}, wanted)
            self.assertTrue(report["acyclic"] or not self.acyclic)

    def test_default_budget(self):
        (reports,) = self.referee.judge(100_000 if SWEEP else 300, [{}])
        self.assert_met(self.defaults, reports)

    def test_five_times_the_budget(self):
        wanted = {name: 5 * count for name, count in self.defaults.items()}
        self.assert_met(wanted, *self.referee.judge(10_000 if SWEEP else 15, [wanted]))

    def test_many_rooms(self):
        wanted = {**self.defaults, "rooms": 10_000 if SWEEP else 500}
        self.assert_met(wanted, *self.referee.judge(1, [wanted]))

    def test_each_budget_is_met_or_refused(self):
        grid = [dict(zip(self.defaults, counts))
                for counts in itertools.product(*(SIZES[name] for name in self.defaults))]
        for wanted, reports in zip(grid, self.referee.judge(40 if SWEEP else 2, grid)):
            if self.takes(**wanted):
                self.assert_met(wanted, reports)
            else:
                self.assertRegex(reports[0].get("refusal", ""), "|".join(wanted), wanted)

    def test_a_fraction_is_refused(self):
        halves = [{name: count + 0.5} for name, count in self.defaults.items()]
        for name, (report,) in zip(self.defaults, self.referee.judge(1, halves)):
            self.assertRegex(report["refusal"], f"{name} must be (a whole number|0;)")


class DagPlain(Example, unittest.TestCase):
    name, defaults, acyclic = "dag-plain", budget(10, 0, 0, 0, 0, 3), True

    def takes(self, **b):
        return coherent(**b) and b["keys"] == b["minigames"] == 0


class DagLocked(Example, unittest.TestCase):
    name, defaults, acyclic = "dag-locked", budget(18, 2, 2, 0, 0, 2), True

    def takes(self, **b):
        least = b["critical_path"] + b["keys"]
        return coherent(**b) and b["minigames"] == 0 and b["rooms"] >= least


class MazePlain(Example, unittest.TestCase):
    name, defaults = "maze-plain", budget(12, 0, 0, 0, 0, 4)
    takes = DagPlain.takes


class MazeLocked(Example, unittest.TestCase):
    name, defaults = "maze-locked", budget(16, 3, 2, 0, 2, 4)

    def takes(self, **b):
        return coherent(**b) and b["minigames"] <= b["rooms"]


class Dungeon(Example, unittest.TestCase):
    name, defaults = "dungeon", {"rooms": 25, "keys": 3}

    def takes(self, rooms, keys):
        return rooms >= 3 and keys >= 1


class Cyclic(Example, unittest.TestCase):
    name, defaults = "cyclic", {"rooms": 20, "keys": 2, "minigames": 1}

    def takes(self, rooms, keys, minigames):
        return rooms > 2 * (keys + minigames)


if __name__ == "__main__":
    unittest.main()
