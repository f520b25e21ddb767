"""A player of mysteries, for the tests of std.mystery, std.cast and std.hallmarks.

Nothing here asks ggc's solver, so those tests and the grammars' gates check each other.
"""

from __future__ import annotations

import json
import unittest
from collections import defaultdict, deque
from pathlib import Path
from typing import Any, Callable, Iterator

import harness
from harness import GRAMMARS, settings

ENDINGS = {"win", "verdict", "loss", "death"}

Label = dict[str, Any]
Facts = set[tuple[str, object]]


def listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


class Level:
    """A graph with no one-time edge. A fact is a pair such as ("traversed", an edgeId)."""

    def __init__(self, line: str) -> None:
        file = json.loads(line)
        self.seed = file["value"]["seed"]
        self.labels = {node["v"]: node["value"] for node in file["nodes"]}
        self.edges = [(edge["v"], edge["w"], edge["value"]) for edge in file["edges"]]
        self.multigraph = file["options"]["multigraph"]
        self.exits: dict[str, list[tuple[str, Label, Facts]]] = defaultdict(list)
        for source, target, label in self.edges:
            assert "oneTime" not in label
            prereq = label.get("prereq", {})
            needs: Facts = {(kind, name) for kind in ("pairId", "traversed", "visited")
                            for name in listed(prereq.get(kind))}
            needs |= {("evidence", n + 1) for n in range(prereq.get("evidence", 0))}
            self.exits[source].append((target, label, needs))
        self.start, self.win = self.one("start"), self.one("win")

    def all(self, kind: str) -> list[str]:
        return [node for node, label in self.labels.items() if label["type"] == kind]

    def one(self, kind: str) -> str:
        (node,) = self.all(kind)
        return node

    def each(self, kind: str) -> list[Label]:
        return [self.labels[node] for node in self.all(kind)]

    def ways(self, kind: str) -> list[tuple[str, str, Label]]:
        return [edge for edge in self.edges if edge[2]["type"] == kind]

    def is_key(self, node: str) -> bool:
        return self.labels[node]["type"] in ("key", "secret")

    def explore(self, without: str | None = None) -> tuple[set[str], int]:
        """The nodes reached, and how many rounds of picking up keys that took."""
        reached, rounds = {self.start}, 0
        facts: Facts = {("visited", "start")}
        held: set[str] = set()
        while True:
            size = 0
            while size != len(facts):
                size = len(facts)
                for node in list(reached):
                    for target, label, needs in self.exits[node]:
                        if target != without and needs <= facts:
                            reached.add(target)
                            facts.add(("visited", self.labels[target]["nodeId"]))
                            facts.add(("traversed", label.get("edgeId")))
            found = {node for node in reached if self.is_key(node)} - held
            if not found:
                return reached, rounds
            held |= found
            rounds += 1
            evidence = sum(self.labels[node].get("evidence", 0) for node in held)
            facts |= {("pairId", self.labels[node]["pairId"]) for node in held}
            facts |= {("evidence", n + 1) for n in range(evidence)}

    def sure_facts(self) -> dict[tuple[str, str], Facts]:
        """For each edge, the facts that hold after it by whatever route the player came."""
        at_node: dict[object, Facts] = {self.start: {("visited", "start")}}
        after_id: dict[object, Facts] = {}
        after_edge = {}
        changed = True
        while changed:
            changed = False
            for source in [node for node in self.labels if node in at_node]:
                for target, label, needs in self.exits[source]:
                    taken = [name for kind, name in needs if kind == "traversed"]
                    if not all(name in after_id for name in taken):
                        continue
                    facts = at_node[source].union(needs, *(after_id[name] for name in taken))
                    facts.add(("visited", self.labels[target]["nodeId"]))
                    facts.add(("traversed", label.get("edgeId")))
                    after_edge[source, target] = facts
                    for table, key in ((at_node, target), (after_id, label.get("edgeId"))):
                        if key not in table or not table[key] <= facts:
                            table[key] = table.get(key, facts) & facts
                            changed = True
        return after_edge

    def one_way_edges(self) -> list[tuple[str, str]]:
        """Moves, other than into an ending, that may not be undone. With none there is no trap."""
        return [(source, target) for (source, target), facts in self.sure_facts().items()
                if self.labels[target]["type"] not in ENDINGS
                and not self.can_walk(target, source, facts)]

    def can_walk(self, origin: str, goal: str, facts: Facts) -> bool:
        known, queue = {origin: facts}, deque([origin])
        while queue and goal not in known:
            node = queue.popleft()
            for target, label, needs in self.exits[node]:
                if target not in known and needs <= known[node]:
                    known[target] = known[node] | {("traversed", label.get("edgeId"))}
                    queue.append(target)
        return goal in known

    def fewest_scenes(self) -> int:
        """On a route from the start to the goal that never backtracks, whatever its locks."""
        cost, queue = {self.start: 0}, deque([self.start])
        while queue:
            node = queue.popleft()
            for target, label, _ in self.exits[node]:
                scenes = cost[node] + (self.labels[target]["type"] == "scene")
                if label["type"] != "backtrack" and scenes < cost.get(target, scenes + 1):
                    cost[target] = scenes
                    queue.append(target)
        return cost[self.win]

    def candidates(self, secrets: list[Label]) -> list[Label]:
        """Whom a player who knows these secrets can still suspect."""
        cleared = {(k["aboutName"], k["about"]) for k in secrets if "alibi" in k}
        return [s for s in self.each("suspect") if (s["name"], s["castRole"]) not in cleared
                and all(k["tell"] == s["mark"] for k in secrets if "tell" in k)]


class GrammarCase(unittest.TestCase):
    """Tests of one grammar: a file in grammars/, or else its text."""

    grammar: str
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = harness.new_folder(cls.addClassCleanup)
        path = GRAMMARS / cls.grammar
        if not cls.grammar.endswith(".gg"):
            path = folder / "case.gg"
            path.write_text(cls.grammar)
        cls.program = harness.build(path, folder, flags=["-O1"] if harness.SWEEP else [])

    def levels(self, count: int, **parameters: object) -> Iterator[Level]:
        text = harness.succeed(self.program, "-s", 1, "-n", count, *settings(parameters))
        lines = text.splitlines()
        self.assertEqual(len(lines), count)
        return map(Level, lines)

    def check_each(
        self, check: Callable[[Level, Label], None], count: int, **parameters: object
    ) -> None:
        for level in self.levels(count, **parameters):
            with self.subTest(seed=level.seed, **parameters):
                check(level, parameters)

    def assert_refused(self, words: str, **parameters: object) -> None:
        done = harness.run(self.program, "-s", 1, *settings(parameters))
        self.assertEqual((done.returncode, done.stdout), (2, ""), parameters)
        self.assertIn(words, done.stderr)

    def assert_playable(self, level: Level) -> None:
        self.assertEqual(level.explore()[0], set(level.labels))
        self.assertEqual(level.one_way_edges(), [])
        self.assertFalse(level.multigraph)
        names = [label["nodeId"] for label in level.labels.values()]
        self.assertEqual(len(set(names)), len(names))

    def assert_fair_mystery(self, level: Level) -> None:
        self.assert_playable(level)
        suspects, secrets = level.each("suspect"), level.each("secret")
        (murderer,) = [s for s in suspects if s.get("murderer")]
        self.assertEqual(len({(s["name"], s["castRole"]) for s in suspects}), len(suspects))
        for field, most in (("name", 37), ("castRole", 31), ("hiding", 31)):
            self.assertEqual(len({s[field] for s in suspects}), min(len(suspects), most))

        owners = {s.get("pairId"): s for s in suspects}
        for secret in secrets:
            owner = owners[secret["pairId"]]
            self.assertEqual((secret["about"], secret["fact"]),
                             (owner["castRole"], owner["hiding"]))

        accusations = level.ways("accuse")
        self.assertCountEqual([label["accuses"] for _, _, label in accusations],
                              [s["suspectId"] for s in suspects])
        for _, target, label in accusations:
            right = label["accuses"] == murderer["suspectId"]
            self.assertEqual((label["correct"], level.labels[target]["type"]),
                             (right, "win" if right else "verdict"))
        self.assertEqual([label["type"] for _, to, label in level.edges if to == level.win],
                         ["accuse"])
        self.assertCountEqual([level.labels[to]["pairId"] for _, to, _ in level.ways("directive")],
                              [secret["pairId"] for secret in secrets])

        # No accusation is shut when the player first sees them, or that one would be the answer.
        hub = level.one("accusation")
        for (_, target), facts in level.sure_facts().items():
            if target == hub:
                self.assertTrue(all(needs <= facts for _, label, needs in level.exits[hub]
                                    if label["type"] == "accuse"))

        chain = [node for node in level.all("secret") if "chain" in level.labels[node]]
        for node in harness.sample(chain, 3):
            self.assertNotIn(level.win, level.explore(without=node)[0])
        self.assertEqual(level.candidates([level.labels[node] for node in chain]), [murderer])
        self.assertEqual(level.candidates(secrets), [murderer])
        all_but_the_last = [k for k in secrets if k.get("chainDepth") != 1]
        self.assertGreater(len(level.candidates(all_but_the_last)), 1)
