"""A hallmark puzzle has one answer, no spare clue and a true rating, judged from its words.

    tests/run.py build -k Hallmark
"""

import itertools
import json
import re
import unittest
from collections import Counter

import harness
from mystery_fixture import GrammarCase


class Riddle:
    """A hallmark puzzle as a player has it: from its words."""

    def __init__(self, level):
        plan = re.findall(r"The (\w+) door bears an? (\w+) face, "
                          r"and its motto says that \w+ ends in ([\w ]+)\.",
                          level.labels[level.one("hallmarks")]["text"])
        self.doors = {door: {"faces": face, "mottoes": end} for door, face, end in plan}
        self.keys = [label["name"].split()[1] for label in level.each("key")]
        self.clues = [self.read(label["text"]) for label in level.each("clue")]

    def read(self, text):
        """The keys that a clue is about, and its test of their doors."""
        keys, doors = re.findall(r"(\w+) key", text), re.findall(r"the (\w+) door\b", text)
        if alike := re.search(r"whose (\w+) (do not )?\w+ alike", text):
            part, same = alike[1], not alike[2]
            return keys, lambda x, y: (self.doors[x][part] == self.doors[y][part]) == same
        return keys, {
            "Either": lambda x, y: x == doors[0] or y == doors[1],
            "If": lambda x, y: x != doors[0] or y == doors[1],
            "Be": lambda x: x == doors[0],
            "It": lambda x: x != doors[0],
        }[text.split()[0]]

    def solutions(self, clues):
        matchings = (dict(zip(self.keys, order)) for order in itertools.permutations(self.doors))
        return [m for m in matchings
                if all(test(*(m[key] for key in keys)) for keys, test in clues)]

    def falls_to_elimination(self):
        grid = set(itertools.product(self.keys, self.doors))
        while True:
            before = set(grid)
            for keys, test in self.clues:
                fits = [doors for doors in itertools.permutations(self.doors, len(keys))
                        if set(zip(keys, doors)) <= grid and test(*doors)]
                kept = {cell for doors in fits for cell in zip(keys, doors)}
                grid = {cell for cell in grid if cell[0] not in keys or cell in kept}
            for side in (0, 1):
                counts = Counter(cell[side] for cell in grid)
                for sure in [cell for cell in grid if counts[cell[side]] == 1]:
                    grid = {cell for cell in grid
                            if cell == sure or cell[1 - side] != sure[1 - side]}
            if grid == before:
                return len(grid) == len(self.keys)


class HallmarkCase(GrammarCase):
    def check(self, level, parameters):
        self.assert_playable(level)
        riddle = Riddle(level)
        self.assertEqual((len(riddle.keys), len(riddle.doors)), (parameters["keys"],) * 2)
        right = {label["link"].split()[2]: level.labels[door]["hallmarks"]["material"]
                 for door, target, label in level.ways("choice")
                 if level.labels[target]["type"] != "loss"}
        self.assertEqual(riddle.solutions(riddle.clues), [right])
        for fewer in itertools.combinations(riddle.clues, len(riddle.clues) - 1):
            self.assertGreater(len(riddle.solutions(fewer)), 1)
        rating = "direct-elimination" if riddle.falls_to_elimination() else "requires-case-split"
        self.assertEqual(level.labels[level.one("hallmarks")]["difficulty"], rating)
        for key in level.all("key"):
            self.assertNotIn(level.win, level.explore(without=key)[0])


class Hallmarks(HallmarkCase):
    grammar = "hallmark-doors.gg"

    def test_one_answer_no_spare_clue_and_a_true_rating(self):
        for keys, count in ((2, 20), (3, 50), (4, 30), (5, 8), (6, 2), (7, 1)):
            self.check_each(self.check, count * (10 if harness.SWEEP else 1), keys=keys)

    def test_both_ratings_occur(self):
        ratings = {level.each("hallmarks")[0]["difficulty"] for level in self.levels(100)}
        self.assertEqual(ratings, {"direct-elimination", "requires-case-split"})

    def test_no_seed_is_rejected(self):
        harness.succeed(self.program, "-s", 1, "-n", 100000 if harness.SWEEP else 500, "-f", "none")

    def test_sizes_out_of_range_are_refused(self):
        for keys in (1, 2.5, 8):
            self.assert_refused("from 2 to 7 keys", keys=keys)


class HallmarkForms(HallmarkCase):
    grammar = """
        use std.dungeon;
        use std.hallmarks;
        param keys = 4;
        param prefer = ["is"];
        param no_direct = false;
        init_start_goal_stage();
        approach_stage(1);
        stage grow limit 3 { parallel_path(); }
        hallmark_doors(keys, prefer: prefer, no_direct: no_direct);
    """

    def test_the_preferred_form_is_used(self):
        for prefer, no_direct, used in (("is", "false", "is"), ("is", "true", "not"),
                                        ("ifThen", "true", "ifThen")):
            options = {"keys": 4, "prefer": json.dumps([prefer]), "no_direct": no_direct}
            self.check_each(self.check, 10, **options)
            forms = Counter(c["clue"]["op"] for level in self.levels(10, **options)
                            for c in level.each("clue"))
            self.assertEqual(forms.most_common(1)[0][0], used)
            self.assertLessEqual(set(forms), {used, "not"})

    def test_an_unknown_form_is_refused(self):
        self.assert_refused("the forms of clue are", prefer='["maybe"]')


if __name__ == "__main__":
    unittest.main()
