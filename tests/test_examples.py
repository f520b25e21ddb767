"""The grammars in grammars/ keep their promises, judged from their output alone.

    tests/run.py build -k Maze
"""

import json
import unittest
from collections import Counter, deque
from xml.etree import ElementTree

import harness
from harness import GRAMMARS


class Graph:
    def __init__(self, line):
        file = json.loads(line)
        self.summary = file["value"]
        self.labels = {node["v"]: node["value"] for node in file["nodes"]}
        self.edges = [(e["v"], e["w"], e.get("value", {}).get("type")) for e in file["edges"]]
        self.exits = Counter(source for source, _, _ in self.edges)

    def all(self, kind):
        return [node for node, label in self.labels.items() if label["type"] == kind]

    def one(self, kind):
        (node,) = self.all(kind)
        return node

    def distances(self, origin, barred=""):
        """How far each node is that can be reached without an edge of the type `barred`."""
        onward = {node: [] for node in self.labels}
        for source, target, kind in self.edges:
            if kind != barred:
                onward[source].append(target)
        found, queue = {origin: 0}, deque([origin])
        while queue:
            node = queue.popleft()
            for target in onward[node]:
                if target not in found:
                    found[target] = found[node] + 1
                    queue.append(target)
        return found


def graphs(program, count, **parameters):
    settings = harness.settings(parameters)
    lines = harness.succeed(program, "-s", 1, "-n", count, *settings).splitlines()
    assert len(lines) == count
    return [Graph(line) for line in lines]


class Maze(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        cls.program = harness.build(GRAMMARS / "maze.gg", folder)

    def mazes(self, count, width, height, loops=4):
        """Checks what every maze promises, and gives the number of loops in each."""
        size = {"width": width, "height": height}
        found = graphs(self.program, count, **size, loops=loops, picture_cells=0)
        for maze in found:
            with self.subTest(width=width, height=height, seed=maze.summary["seed"]):
                self.check_lattice(maze, width, height)
                self.check_puzzle(maze, width, height)
                self.assertLessEqual(maze.summary["steps"], 4 * width * height)
        return [len(maze.edges) // 2 - width * height + 1 for maze in found]

    def check_lattice(self, maze, width, height):
        places = {node: (label["x"], label["y"]) for node, label in maze.labels.items()}
        lattice = [(x, y) for x in range(width) for y in range(height)]
        self.assertEqual(sorted(places.values()), lattice)
        self.assertEqual(sorted(maze.edges), sorted({(w, v, kind) for v, w, kind in maze.edges}))
        lengths = {sum(abs(p - q) for p, q in zip(places[v], places[w])) for v, w, _ in maze.edges}
        self.assertEqual(lengths, {1})
        self.assertEqual({maze.exits[node] for node in maze.all("dead_end") + maze.all("key")}, {1})

    def check_puzzle(self, maze, width, height):
        kinds = Counter(kind for _, _, kind in maze.edges)
        self.assertEqual(kinds, {"lock": 2, "path": len(maze.edges) - 2})
        unlocked = maze.distances(maze.one("entrance"))
        self.assertEqual(len(unlocked), width * height)
        self.assertGreaterEqual(unlocked[maze.one("exit")], width + height - 2)
        self.assertEqual(unlocked[maze.one("exit")], maze.summary["measures"]["way_out"])
        locked = maze.distances(maze.one("entrance"), barred="lock")
        self.assertIn(maze.one("key"), locked)
        self.assertNotIn(maze.one("exit"), locked)

    def test_small_and_narrow(self):
        for width, height in [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4), (2, 30), (30, 2), (5, 7)]:
            self.assertLessEqual(max(self.mazes(100, width, height)), 4)

    def test_roomy_mazes_have_the_loops_asked_for(self):
        self.assertEqual(set(self.mazes(40, 24, 14)), {4})
        self.assertEqual(set(self.mazes(10, 12, 12, loops=0)), {0})
        self.assertEqual(self.mazes(1, 150, 100, loops=30), [30])

    def test_every_loop_that_can_be_opened_leaves_the_lock_sound(self):
        self.assertGreater(min(self.mazes(40, 12, 12, loops=1000)), 4)

    def test_picture_keeps_the_lattice(self):
        dot = harness.succeed(self.program, "-s", 1, "--set", "width=6", "--set", "height=4",
                              "-f", "dot")
        svg = ElementTree.fromstring(harness.succeed("dot", "-Tsvg", input=dot))
        corners = [
            square.get("points").split()[0].split(",")
            for square in svg.findall(".//{*}g[@class='node']/{*}polygon")
        ]
        columns, rows = (Counter(round(float(c[axis])) for c in corners) for axis in (0, 1))
        self.assertEqual((list(columns.values()), list(rows.values())), ([4] * 6, [6] * 4))


class Examples(harness.TestCase):
    def graphs(self, name, count, **parameters):
        return graphs(harness.build(GRAMMARS / f"{name}.gg", self.folder), count, **parameters)

    def test_every_spring_reaches_the_sea(self):
        for river in self.graphs("river", 20):
            self.assertEqual(len(river.all("spring")), len(river.all("fork")) + 1)
            for spring in river.all("spring"):
                self.assertIn(river.one("sea"), river.distances(spring))

    def test_kingdoms_leave_no_wild_land(self):
        for world in self.graphs("kingdoms", 20, size=6):
            self.assertEqual((len(world.all("capital")), len(world.all("land"))), (4, 32))
            self.assertEqual(sum(world.summary["measures"]["land"]), 32)

    def test_a_quest_is_one_chain(self):
        for quest in self.graphs("quest", 20):
            steps = quest.distances(quest.one("call"))
            self.assertEqual(sorted(steps.values()), list(range(9)))
            self.assertEqual(steps[quest.one("reward")], 8)
            self.assertEqual(quest.summary["vars"]["danger"], len(quest.all("fight")))

    def test_the_key_comes_before_the_boss(self):
        for castle in self.graphs("castle", 100):
            entrance = castle.one("entrance")
            locked = castle.distances(entrance, barred="locked_door")
            self.assertIn(castle.one("key"), locked)
            self.assertNotIn(castle.one("boss"), locked)
            self.assertEqual(len(castle.distances(entrance)), 14)

    def test_the_heist_is_left_by_the_vent_and_told_in_its_own_words(self):
        lines = harness.succeed(harness.build(GRAMMARS / "heist.gg", self.folder), "-s", 1, "-n", 5)
        for line in lines.splitlines():
            done = harness.ggc("story", "-", "--prose", GRAMMARS / "heist.yaml", "--check",
                               input=line)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertRegex(done.stdout, "(?s)the Vault\n.*the vent\n[^\n]*into the van\n")
            self.assertEqual(done.stdout.count(": needed"), 3)


if __name__ == "__main__":
    unittest.main()
