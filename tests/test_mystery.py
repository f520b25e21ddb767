"""std.mystery and the daily mystery keep their promises, judged from their output alone.

    tests/run.py build -k Mystery
"""

import itertools
import json
import re
import unittest
from collections import Counter

import harness
from harness import GRAMMARS, settings
from mystery_fixture import GrammarCase, Level


class MysteryDaily(GrammarCase):
    grammar = "mystery-daily.gg"
    DEFAULT = {"rooms": 8, "keys": 4, "nesting_depth": 3, "npcs": 5, "minigames": 1}
    FIVE_TIMES = {name: 5 * value for name, value in DEFAULT.items()}

    def check(self, level, parameters):
        self.assert_fair_mystery(level)
        budget = {**self.DEFAULT, **parameters}
        kinds = Counter(label["type"] for label in level.labels.values())
        found = {"rooms": kinds["scene"], "keys": kinds["secret"], "npcs": kinds["suspect"],
                 "minigames": kinds["puzzle_intro"], "nesting_depth": level.explore()[1]}
        if "critical_path" in budget:
            found["critical_path"] = level.fewest_scenes()
        self.assertEqual(found, budget)
        self.assertEqual(sorted(k["chainDepth"] for k in level.each("secret") if "chain" in k),
                         list(range(1, budget["nesting_depth"] + 1)))

    def test_default_budget(self):
        self.check_each(self.check, 3000 if harness.SWEEP else 100)

    def test_five_times_the_budget(self):
        self.check_each(self.check, 50 if harness.SWEEP else 4, **self.FIVE_TIMES)

    def test_any_suspect(self):
        for level in self.levels(30, any_suspect="true"):
            self.assert_fair_mystery(level)

    def test_more_people_than_roles(self):
        self.check_each(self.check, 1, npcs=200)

    def test_no_seed_is_rejected(self):
        count = 100000 if harness.SWEEP else 1000
        harness.succeed(self.program, "-s", 1, "-n", count, "-f", "none")
        harness.succeed(self.program, "-s", 1, "-n", count // 10, "-f", "none",
                        *settings(self.FIVE_TIMES))

    def test_small_budgets_are_met_or_refused(self):
        names = ("rooms", "keys", "nesting_depth", "npcs", "minigames", "critical_path")
        grid = itertools.product((0, 1, 2, 3, 6), range(4), range(4), (0, 1, 2, 3, 5), (0, 1, 2),
                                 (0, 1, 2, 4))
        possible, impossible = [], []
        for rooms, keys, depth, npcs, minigames, path in grid:
            free = rooms - (keys - depth) - 1
            fits = 1 <= depth <= keys <= npcs != 1 and minigames <= free and path <= free + 1
            (possible if fits else impossible).append((rooms, keys, depth, npcs, minigames, path))
        for values in harness.sample(possible, 90):
            budget = {name: n for name, n in zip(names, values) if n or name != "critical_path"}
            self.check_each(self.check, 3, **budget)
        for values in harness.sample(impossible, 60):
            self.assert_refused("error", **dict(zip(names, values)))

    def test_a_refusal_gives_its_reason(self):
        self.assert_refused("keys (6) cannot be more than npcs (5)", keys=6)
        self.assert_refused("rooms must be at least keys - nesting_depth + 1 = 2, not 1", rooms=1)
        self.assert_refused("rooms must be a whole number", rooms=8.5)

    def test_seeds_have_different_casts_and_murderers(self):
        casts = [level.each("suspect") for level in self.levels(100)]
        self.assertGreater(len({frozenset(s["castRole"] for s in cast) for cast in casts}), 80)
        murderers = [s for cast in casts for s in cast if s.get("murderer")]
        self.assertGreater(len({s["castRole"] for s in murderers}), 20)
        self.assertGreater(len({s["mark"] for s in murderers}), 12)

    def test_a_mystery_with_fewer_fields_can_be_narrated(self):
        kept = {"type", "nodeId", "edgeId", "pairId", "prereq", "evidence", "text", "link",
                "suspectId", "accuses"}
        file = json.loads(harness.succeed(self.program, "-s", 1))
        for element in file["nodes"] + file["edges"]:
            element["value"] = {k: v for k, v in element["value"].items() if k in kept}
        bare = self.program.with_name("bare.json")
        bare.write_text(json.dumps(file))
        story = json.loads(harness.succeed(harness.GGC, "story", bare, "-f", "ir"))
        captions = {link["linkText"]["first"] for link in story["links"]}
        self.assertEqual(sum(caption.startswith("Accuse ") for caption in captions), 5)

    def test_the_checker_sees_a_way_round_and_a_trap(self):
        file = json.loads(harness.succeed(self.program, "-s", 1))
        level = Level(json.dumps(file))
        stranding = {**file, "edges": [e for e in file["edges"] if e["value"]["type"] != "return"]}
        self.assertNotEqual(Level(json.dumps(stranding)).one_way_edges(), [])
        file["edges"].append({"v": level.start, "w": level.win, "value": {"type": "path"}})
        self.assertIn(level.win, Level(json.dumps(file)).explore(without=level.all("secret")[0])[0])


class MysteryPrimitives(GrammarCase):
    """The primitives in a free mix, as the daily does not use them."""

    grammar = """
        use std.dungeon;
        use std.mystery;
        param any_suspect = false;
        init_start_goal_stage();
        approach_stage(2, fields: #scene);
        stage grow limit 5 {
          midpoint_room() let extra = #scene;
          parallel_path() let extra = #scene;
        }
        stage salt { stamp_cast_salt(); }
        stage head { social_lock("spine", chain: "spine") let extra = {tall: true} limit 1; }
        stage more {
          social_lock("spine", nest: true) let secret_extra = {deep: true} limit 2;
          social_lock("one") let edge_extra = {loud: true} limit 1;
          social_lock("two") limit 1;
          suspect() let extra = {idle: true} limit 2;
        }
        accusation(min_evidence: 9, any_suspect: any_suspect, fields: {grand: true});
    """

    def check(self, level, parameters):
        self.assert_fair_mystery(level)
        labels = [*level.labels.values(), *(label for _, _, label in level.edges)]
        added = {field: [label["type"] for label in labels if field in label]
                 for field in ("tall", "deep", "loud", "idle", "grand")}
        self.assertEqual(added, {"tall": ["suspect"], "deep": ["secret"] * 2, "loud": ["interview"],
                                 "idle": ["suspect"] * 2, "grand": ["accusation"]})
        self.assertEqual(level.labels[level.one("accusation")]["minEvidence"], 5)

    def test_the_head_of_the_chain_did_it(self):
        self.check_each(self.check, 60)
        for level in self.levels(20):
            (murderer,) = [s for s in level.each("suspect") if "murderer" in s]
            self.assertEqual(murderer["chainDepth"], 1)

    def test_anyone_did_it(self):
        self.check_each(self.check, 60, any_suspect="true")
        depths = {s.get("chainDepth") for level in self.levels(60, any_suspect="true")
                  for s in level.each("suspect") if "murderer" in s}
        self.assertEqual(depths, {None, 1, 2, 3})


class MysteryWithoutAChain(GrammarCase):
    grammar = """
        use std.dungeon;
        use std.mystery;
        init_start_goal_stage();
        approach_stage(3, fields: #scene);
        stage people { social_lock() limit 2; suspect() limit 1; }
        accusation();
    """

    def test_all_the_secrets_name_the_murderer(self):
        for level in self.levels(30):
            self.assert_playable(level)
            (only,) = level.candidates(level.each("secret"))
            self.assertTrue(only["murderer"])


class MysteryProse(GrammarCase):
    grammar = (GRAMMARS / "mystery-daily.gg").read_text() + "use std.narrator; narrate();"
    PRINTED = ("text", "secretText", "learnText", "evasionText", "openText", "lockedText",
               "leverageText", "prefaceText", "noteText")

    def check(self, level, parameters):
        """The words tell the facts of the deduction, and only the last secret tells the mark."""
        labels = [*level.labels.values(), *(label for _, _, label in level.edges)]
        self.assertNotRegex(json.dumps(labels), r"\[\w+\]")
        for suspect in level.each("suspect"):
            self.assertIn(suspect["mark"], suspect["text"])
        marks = {suspect["mark"] for suspect in level.each("suspect")}
        for secret in level.each("secret"):
            words = " ".join(secret.get(field, "") for field in self.PRINTED)
            self.assertIn(secret["aboutName"], words)
            self.assertIn(secret.get("alibi") or secret.get("tell") or "nothing of where", words)
            self.assertLessEqual({mark for mark in marks if mark in words}, {secret.get("tell")})
        for exits in level.exits.values():
            self.assertEqual(len({label["link"] for _, label, _ in exits}), len(exits))
        if not parameters:
            sentences = Counter(sentence for label in labels for field in self.PRINTED
                                for sentence in re.findall(r"\S[^.?]*[.?]”?", label.get(field, "")))
            self.assertEqual([s for s, count in sentences.items() if count > 1], [])

    def test_every_theme_tells_the_facts_and_repeats_nothing(self):
        self.check_each(self.check, 2000 if harness.SWEEP else 100)
        self.assertEqual(len({level.each("start")[0]["theme"] for level in self.levels(100)}), 10)

    def test_a_large_house(self):
        self.check_each(self.check, 100 if harness.SWEEP else 5, **MysteryDaily.FIVE_TIMES)


if __name__ == "__main__":
    unittest.main()
