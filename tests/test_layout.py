"""Graphs laid out as rooms and corridors, and the checks and repair of their maps.

tests/map/flood_fill.c is the judge of whether a map's tiles give its graph back.
"""

import itertools
import json
import random
import re
import unittest

import harness
from harness import ROOT, SWEEP

HERE = ROOT / "tests" / "map"
METHODS = ["placement", "bsp"]
TILE = 16
CELL = ["##+##", "#...#", "#.A.#", "#...#", "#####"]
ELL = ["#####  ", "#...#  ", "#...###", "#.....+", "#######"]
LEDGE = ["#+#+#+#+#", "#.......#", "#########"]


class Programs:
    """A grammar's command line, and other programs on the same object file."""

    def __init__(self, grammar):
        self.folder, self.name = harness.new_folder(), grammar.stem
        self.flags = [*harness.WARNINGS, *harness.SANITIZE, "-I", harness.INCLUDE]
        self.object = self.folder / "grammar.o"
        source = harness.translate(grammar, self.folder)
        speed = "-O2" if SWEEP else "-O0"
        harness.succeed(*harness.CC, *self.flags, speed, "-c", "-Dmain=command_line", source,
                        "-o", self.object)
        main = self.folder / "main.c"
        main.write_text("int command_line(int, char **);\n"
                        "int main(int argc, char **argv) { return command_line(argc, argv); }\n")
        self.main = self.link(main)
        self.fill = self.link(HERE / "flood_fill.c")

    def link(self, source):
        program = self.folder / source.stem
        names = [f"-DGRAMMAR={self.name}_grammar", f"-DMAP={self.name}_map"]
        harness.succeed(*harness.CC, *self.flags, "-O1", *names, source, self.object,
                        harness.LIBRARY, "-o", program)
        return program

    def flood(self, seeds, *words):
        done = harness.run(self.fill, 1, seeds, *words, timeout=1800)
        if done.returncode:
            raise AssertionError(done.stdout + done.stderr)
        return json.loads(done.stdout)


def graph(nodes, edges=(), arrows=()):
    """`nodes` is a count or a list of labels. `edges` run both ways; `arrows` may have a label."""
    labels = [None] * nodes if isinstance(nodes, int) else nodes
    ways = [way for a, b in edges for way in ((a, b), (b, a))] + list(arrows)
    return json.dumps({
        "options": {"directed": True, "multigraph": True},
        "nodes": [{"v": str(i + 1), **({"value": label} if label else {})}
                  for i, label in enumerate(labels)],
        "edges": [{"v": str(a + 1), "w": str(b + 1), "name": str(i),
                   **({"value": label[0]} if label else {})}
                  for i, (a, b, *label) in enumerate(ways)],
    })


def complete(n):
    return list(itertools.combinations(range(n), 2))


def grid(side):
    across = [(i, i + 1) for i in range(side * side) if i % side < side - 1]
    return across + [(i, i + side) for i in range(side * side - side)]


def star(leaves):
    return [(0, i) for i in range(1, leaves + 1)]


def full_tree(n, children):
    return [((i - 1) // children, i) for i in range(1, n)]


def random_tree(n, chance):
    return [(chance.randrange(i), i) for i in range(1, n)]


def triangulation(n, chance):
    """A random planar graph with as many edges as it can have."""
    edges, faces = complete(3), [(0, 1, 2), (0, 1, 2)]
    for v in range(3, n):
        a, b, c = faces.pop(chance.randrange(len(faces)))
        edges += [(a, v), (b, v), (c, v)]
        faces += [(a, b, v), (b, c, v), (a, c, v)]
    return edges


def random_labels(n, chance):
    forms = [None, None, {"size": 1}, {"size": [2, 6]}, {"size": 7, "shape": "cross"},
             {"shape": "round"}, {"shape": "pillars"}, {"template": CELL}, {"template": ELL},
             {"size": 9, "cave": 0.5}]
    return [chance.choice(forms) for _ in range(n)]


def properties(thing):
    return {p["name"]: p["value"] for p in thing.get("properties", [])}


class Crypt(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.crypt = Programs(harness.GRAMMARS / "crypt.gg")

    def check_size(self, rooms, sample):
        seeds = 10_000 if SWEEP else sample
        totals = self.crypt.flood(seeds, f"rooms={rooms}")
        self.assertEqual(totals["rooms"], rooms * seeds)
        self.assertGreaterEqual(totals["passages"], totals["rooms"] - seeds // 2, "few loops")
        self.assertGreaterEqual(totals["doors"], 3 * seeds)
        self.assertLessEqual(totals["with_stairs"], seeds // 1000)
        self.assertLess(totals["corridor"], 3 * totals["passages"])
        self.assertLess(totals["tiles"], 4.5 * totals["walkable"])

    def test_15_rooms(self):
        self.check_size(15, 200)

    def test_40_rooms(self):
        self.check_size(40, 150)

    def test_200_rooms(self):
        self.check_size(200, 30)

    def test_2000_rooms(self):
        totals = self.crypt.flood(20 if SWEEP else 1, "rooms=2000")
        self.assertEqual(totals["stairs"], 0)
        self.assertLess(totals["corridor"], 3 * totals["passages"])

    def test_each_small_size(self):
        for rooms in range(10, 26):
            self.assertEqual(self.crypt.flood(5, f"rooms={rooms}")["rooms"], 5 * rooms)

    def test_a_seed_gives_one_map_whatever_came_before(self):
        alone = harness.succeed(self.crypt.main, "-s", 7, "-f", "text")
        self.assertIn(alone, harness.succeed(self.crypt.main, "-s5", "-n3", "-j1", "-f", "text"))


class Maze(harness.TestCase):
    def test_it_prints_as_a_maze(self):
        maze = Programs(harness.GRAMMARS / "maze.gg")
        self.assertEqual(maze.flood(20, "--sides-only")["doors"], 2 * 20)
        text = harness.succeed(maze.main, "-s", 1, "-f", "text", "--set=width=9", "--set=height=5")
        self.assertEqual([len(row) for row in text.splitlines()], [19] * 11)
        self.assertEqual(sorted(re.sub("[# \n]", "", text)), sorted("@>kL"))


class Any(harness.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.any = Programs(HERE / "any.gg")

    def flood(self, text, method="", seeds=2, *more):
        path = self.write("graph.json", text)
        totals = self.any.flood(seeds, f"--input={path}", f'method="{method}"', *more)
        return {name: total if name == "longest" else total / seeds for name,
                total in totals.items()}

    def run_on(self, text, *words):
        return harness.run(self.any.main, "-i", self.write("graph.json", text), *words)

    def output(self, text, form, *words, seed=1):
        done = self.run_on(text, "-s", seed, "-f", form, *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def layers(self, text, *words, seed=1):
        layers = json.loads(self.output(text, "tmj", *words, seed=seed))["layers"]
        return {layer["name"]: layer.get("objects") for layer in layers}

    def rectangles(self, text, *words, seed=1):
        return [tuple(room[key] // TILE for key in ("x", "y", "width", "height"))
                for room in self.layers(text, *words, seed=seed)["rooms"]]

    def log(self, text, *words):
        return json.loads(self.output(text, "evidence", *words))["map"]["log"]

    def refused(self, text, message, *words):
        done = self.run_on(text, "-s", 1, "-f", "text", *words)
        self.assertIn(done.returncode, (3, 4), done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"any\.gg:\d+: .*" + message)

    # Any graph.

    def test_odd_graphs(self):
        cases = {
            "none": graph(0), "one": graph(1), "apart": graph(30), "a loop": graph(1, [(0, 0)]),
            "parallel": graph(3, [(0, 1)] * 5, [(1, 2), (1, 2), (2, 1), (2, 2)]),
            "a DAG": graph(7, arrows=[(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (3, 5), (0, 6)]),
            "components": graph(12, complete(5) + [(5, 6), (7, 8), (8, 9), (9, 7)]),
            "a hub": graph(61, star(60)), "dense": graph(12, complete(12)),
        }
        for (name, text), method in itertools.product(cases.items(), METHODS):
            with self.subTest(name, method=method):
                self.flood(text, method)

    def test_stairs_only_where_the_graph_forces_them(self):
        rim = [(i, i % 13 + 1) for i in range(1, 14)]
        cases = {
            "K4": (4, complete(4), 0), "K5": (5, complete(5), 1), "K6": (6, complete(6), 3),
            "K3,3": (6, [(a, b) for a in range(3) for b in range(3, 6)], 1),
            "K2,9": (11, [(a, b) for a in range(2) for b in range(2, 11)], 0),
            "wheel": (14, star(13) + rim, 0), "grid": (64, grid(8), 0),
            "binary tree": (127, full_tree(127, 2), 0),
            "ring": (100, [(i, (i + 1) % 100) for i in range(100)], 0),
        }
        for name, (nodes, edges, stairs) in cases.items():
            with self.subTest(name):
                self.assertEqual(self.flood(graph(nodes, edges))["stairs"], stairs)

    def test_random_planar_graphs_lie_flat(self):
        for seed in range(600 if SWEEP else 25):
            chance = random.Random(seed)
            n, kept = chance.randrange(4, 50), chance.choice([0.3, 0.5, 0.7, 1])
            edges = [edge for edge in triangulation(n, chance) if chance.random() < kept]
            with self.subTest(seed=seed):
                self.assertEqual(self.flood(graph(n, edges), seeds=1)["stairs"], 0)

    def test_planar_graphs_of_fixed_rooms_lie_flat(self):
        ledge = {"template": LEDGE, "rotations": [0]}
        forms = [{"size": [7, 5]}, {"size": 1}, {"template": CELL}, {"template": ELL}, ledge]
        for seed in range(120 if SWEEP else 15):
            chance = random.Random(seed)
            n = chance.randrange(10, 50)
            edges = [triangulation(n, chance), star(n - 1), random_tree(n, chance)][seed % 3]
            with self.subTest(seed=seed):
                text = graph([forms[seed % 5]] * n, edges)
                self.assertEqual(self.flood(text, seeds=1)["stairs"], 0)

    def test_large_bushy_graphs_lie_flat_on_little_ground(self):
        n, chance = 20_000 if SWEEP else 3000, random.Random(1)
        tree = random_tree(n, chance)
        parents = {child: parent for parent, child in tree}
        leaves = {parents[v]: v for v in set(parents) - set(parents.values())}
        loops = [(v, parents[parent]) for parent, v in leaves.items() if parent % 8 == 1]
        cases = {"random": tree, "binary": full_tree(n, 2), "ternary": full_tree(n, 3),
                 "loops": tree + loops}
        for name, edges in cases.items():
            with self.subTest(name):
                totals = self.flood(graph(n, edges), seeds=1)
                self.assertEqual(totals["stairs"], 0)
                self.assertLess(totals["tiles"], 220 * n)
                self.assertLess(totals["corridor"], 35 * len(edges))

    def test_large_bushy_graphs_of_any_rooms(self):
        """Each has several components, parallel edges, and a K5 that needs one pair of stairs."""
        ledges = [{"template": LEDGE, "rotations": [turn]} for turn in (0, 90, 180, 270)]
        for seed in range(30 if SWEEP else 2):
            chance, n = random.Random(seed), 1500
            labels = [chance.choice([label, *ledges]) for label in random_labels(n, chance)]
            edges = [edge for edge in random_tree(n - 5, chance) if edge[1] % 200]
            edges += chance.sample(edges, 50) + [(n - 1 - a, n - 1 - b) for a, b in complete(5)]
            with self.subTest(seed=seed):
                totals = self.flood(graph(labels, edges + [(0, n - 1)]), seeds=1)
                self.assertEqual(totals["stairs"], 1)
                self.assertLess(totals["tiles"], 450 * n)

    def test_a_large_grid_stays_tight(self):
        self.assertLess(self.flood(graph(23 * 23, grid(23)), seeds=1)["tiles"], 130 * 23 * 23)

    def test_random_graphs_of_random_rooms(self):
        for seed in range(900 if SWEEP else 45):
            chance = random.Random(seed)
            n, method = chance.randrange(2, 25), [*METHODS, "lattice"][seed % 3]
            labels = random_labels(n, chance)
            if method == "lattice":
                labels = [{**(label or {}), "x": i % 5, "y": i // 5} for i,
                          label in enumerate(labels)]
            ways = [(chance.randrange(n), chance.randrange(n))
                    for _ in range(chance.randrange(2 * n))]
            with self.subTest(seed=seed):
                self.flood(graph(labels, ways[::2], ways[1::2]), method, 1,
                           *["--sides-only"] * (method == "lattice"))

    def test_the_librarys_battles_and_puzzles_are_one_room_each(self):
        text = harness.succeed(harness.GGC, "run", harness.GRAMMARS / "dungeon.gg", "-s", 3,
                               env={"CFLAGS": "-O0"})
        level = json.loads(text)
        # The library ends each part's name in the id of the first.
        parts = ("choice", "random", "death", "distractor")
        host = {node["v"]: node["value"]["nodeId"].rsplit("_", 1)[1]
                if node["value"]["type"] in parts else node["v"] for node in level["nodes"]}
        firsts = {node["v"]: "monster" if node["value"]["type"] == "choice" else "puzzle"
                  for node in level["nodes"] if host[node["v"]] == node["v"]
                  and node["value"]["type"] in ("choice", "puzzle_intro")}
        self.assertEqual(set(firsts.values()), {"monster", "puzzle"})
        ways = {}
        for i, edge in enumerate(level["edges"]):
            v, w = host[edge["v"]], host[edge["w"]]
            if v != w:
                ways.setdefault((v, w) if v in firsts else i,
                                {**edge, "v": v, "w": w, "name": str(i)})
        merged = json.dumps({
            "options": {"directed": True, "multigraph": True}, "edges": list(ways.values()),
            "nodes": [{"v": v, "value": {"type": "room"}} for v in host if host[v] == v]})
        for method in METHODS:
            self.flood(merged, method, 1)
            maps = [self.output(each, "text", "--set", f"method={method}")
                    for each in (text, merged)]
            self.assertEqual(*(re.sub(r"[^# \n]", ".", each) for each in maps))
        self.assertEqual({properties(thing)["node"]: thing["name"]
                          for thing in self.layers(text)["objects"]
                          if thing["name"] in ("monster", "puzzle")}, firsts)

    def test_a_battle_with_a_side_entrance_or_a_door_inside_stays_apart(self):
        labels = [None, {"type": "choice", "state": "normal"}, {"type": "random"}, None]
        lock = {"prereq": {"flag": "brave"}}
        for arrows, rooms in [([(1, 2)], 3), ([(1, 2), (3, 2)], 4), ([(1, 2, lock)], 4)]:
            text = graph(labels, [(0, 1)], [(2, 3), *arrows])
            self.assertEqual(len(self.rectangles(text)), rooms, arrows)

    def test_a_battle_that_holds_a_key_in_a_later_part_stays_apart(self):
        labels = [None, {"type": "choice", "state": "normal"}, {"type": "random", "gives": "k"}]
        self.assertEqual(len(self.rectangles(graph(labels, [(0, 1)], [(1, 2)]))), 3)

    def test_a_set_piece_is_one_room_with_a_door_for_each_way_in(self):
        grammar = self.write("scenes.gg", """use std.dungeon;
            start (a: #room{nodeId: "a"}) -[#path]-> #room{nodeId: "b"},
                  a -[#path]-> #room{nodeId: "c"};
            stage scenes { rescue() limit 1; seance() limit 1; }""")
        text = harness.succeed(harness.GGC, "run", grammar, "-s", 1, env={"CFLAGS": "-O0"})
        self.assertEqual(len(self.rectangles(text)), 5)
        things = [thing["name"] for layer in self.layers(text).values()
                  for thing in layer or []]
        self.assertEqual((things.count("gate"), things.count("one_way")), (6, 2))

        level = json.loads(text)
        beat = next(node["v"] for node in level["nodes"] if node["value"].get("beat") == 2)
        lone = {"v": "lone", "value": {"type": "room"}}
        for v, w in [("lone", beat), (beat, "lone")]:
            changed = {**level, "nodes": [*level["nodes"], lone],
                       "edges": [*level["edges"], {"v": v, "w": w}]}
            self.assertEqual(len(self.rectangles(json.dumps(changed))), 10, (v, w))

    def test_a_gap_is_refused_where_the_rooms_form_no_lattice(self):
        grammar = self.write("gap.gg", """param step = 1;
            start #a{x: 0, y: 0} <-> #b{x: step, y: 0};
            map { layout(size: 3, gap: 4); }""")
        program = harness.build(grammar, self.folder)
        self.assertIn("#...+,,+...#", harness.succeed(program, "-s", 1, "-f", "text"))
        self.assert_exits(harness.run(program, "-s", 1, "-f", "text", "--set", "step=0"), 4,
                          "gap.gg:3: `gap` is for a lattice")

    def test_a_save_gives_the_same_map(self):
        saved = Programs(self.write("saved.gg", """
            var coins = 0;
            start grid(12, 8, #cell{x: x, y: y, wet: rand() < 0.5}, #path);
            stage hoard limit 1 { (a: #cell) => (a += #vault) set coins = 3; }
            map {
              tile("water", walkable: true);
              (r: #cell{wet: true}) => room(r, floor: "water") where count(r -> #cell) > 2;
              (r: #vault) => place("coin", r, count: coins);
            }"""))
        self.assertEqual(harness.succeed(saved.link(HERE / "reload.c")), "3\n")

    def test_a_lattice_keeps_its_rows_and_columns(self):
        text = graph([{"x": i % 4 - 2, "y": i // 4} for i in range(16)], grid(4))
        self.assertEqual(self.flood(text)["stairs"], 0)
        middles = [(x + (w - 1) // 2, y + (h - 1) // 2) for x, y, w, h in self.rectangles(text)]
        columns, rows = (sorted(set(axis)) for axis in zip(*middles))
        self.assertEqual(middles, [(x, y) for y in rows for x in columns])

    def test_a_partition_can_be_cut_in_two_again_and_again(self):
        def can_be_cut(rooms):
            for axis, cut in itertools.product((0, 1), rooms):
                low = [room for room in rooms if room[axis] + room[axis + 2] <= cut[axis]]
                high = [room for room in rooms if room[axis] >= cut[axis]]
                if low and len(low) + len(high) == len(rooms):
                    return can_be_cut(low) and can_be_cut(high)
            return len(rooms) == 1

        self.assertTrue(can_be_cut(self.rectangles(graph(36, grid(6)), "--set=method=bsp")))

    def test_a_partition_spreads_out_to_keep_a_tree_flat(self):
        for seed in range(6):
            edges = random_tree(50, random.Random(seed))
            self.assertEqual(self.flood(graph(50, edges), "bsp", 1)["stairs"], 0)

    # Rooms.

    def test_sizes_hold_even_in_a_dense_graph(self):
        text = graph([{"size": [9, 7]}] * 8, triangulation(8, random.Random(1)))
        for method in METHODS:
            self.assertEqual({room[2:] for room in self.rectangles(text, f"--set=method={method}")},
                             {(9, 7)})

    def test_a_step_overrides_the_label(self):
        self.assertEqual(self.rectangles(graph([{"size": "huge", "told": [4, 2]}])), [(1, 1, 4, 2)])

    def test_a_room_grows_to_hold_its_doors(self):
        for label in {"size": 1}, {"template": CELL}:
            text = graph([label] + [None] * 13, star(13))
            self.assertEqual(self.flood(text)["stairs"], 0)
            self.assertRegex(self.log(text)[-1], "room 1 grows .* to hold 13 doors")

    def test_a_template_turns_as_it_may(self):
        def turns(label):
            text = graph([label, None], [(0, 1)])
            found = set()
            for seed in range(8):
                rows = self.output(text, "text", seed=seed).splitlines()
                x, y, _, _ = self.rectangles(text, seed=seed)[0]
                self.assertEqual(rows[y + 1][x + 1], "A")
                ring = [rows[y - 1][x + 1], rows[y + 1][x + 3], rows[y + 3][x + 1],
                        rows[y + 1][x - 1]]
                found.add(90 * [glyph != "#" for glyph in ring].index(True))
            return found

        self.assertGreater(len(turns({"template": CELL})), 1)
        self.assertEqual(turns({"template": CELL, "rotations": [90]}), {90})

    def test_a_dense_graph_with_anchors(self):
        edges = [(0, 1), (1, 2), (2, 3), (3, 5), (5, 6), (1, 4), (4, 5), (2, 4), (3, 1)]
        anchors = {0: [20, 2], 5: [20, 32], 6: [20, 44]}
        text = graph([{"anchor": anchors[i]} if i in anchors else None for i in range(7)], edges)
        self.assertEqual(self.flood(text, seeds=20)["stairs"], 0)
        rooms = self.rectangles(text)
        self.assertEqual({i: list(rooms[i][:2]) for i in anchors}, anchors)

    def test_anchors_far_apart_leave_work_for_the_other_corridors(self):
        """A search that flooded the square would use up the budget, and stairs would follow."""
        corners = [[1, 1], [1300, 1], [1300, 1300], [1, 1300]]
        edges = [(0, 2)] + [(i, 4 + i) for i in range(4)] + [(4 + i, (i + 1) % 4) for i in range(4)]
        totals = self.flood(graph([{"anchor": at} for at in corners] + [None] * 4, edges), seeds=1)
        self.assertEqual(totals["stairs"], 0)
        self.assertLess(totals["corridor"], 6.1 * 1300)

    def test_bad_rooms_are_named(self):
        for labels, message in [
            ([{"size": 0}], "`size` of room 1 must be .*, not 0"),
            ([{"type": "key", "size": [3]}], r"`size` of room 1 \(key\)"),
            ([{"shape": "star"}], '`shape` of room 1 must be .*, not "star"'),
            ([{"floor": "water"}], "must be a walkable kind"),
            ([{"floor": "lava"}], '"lava" is no kind of tile'),
            ([{"rotations": [45]}], "`rotations` of room 1"),
            ([{"anchor": [0, 0]}], "`anchor` of room 1"),
            ([{"anchor": [5, 5]}, {"anchor": [6, 6]}],
             "anchors of room 1 and room 2 leave no wall"),
            ([{"template": "###"}], "must be a list of strings"),
            ([{"template": ["###", "#Z#", "###"]}], "row 2, column 2: no tile and no thing"),
            ([{"template": ["###", "#..", "###"]}], "row 2, column 3: the outer edge is the wall"),
            ([{"template": ["#+#", "###", "###"]}], "row 1, column 2: .* needs a walkable tile"),
        ]:
            with self.subTest(message):
                self.refused(graph(labels), message)
        self.refused(graph(1), '`method` must be .*, not "maze"', "--set=method=maze")
        self.refused(graph(1), "the `x` of room 1 must be a whole number", "--set=method=lattice")
        self.refused(graph([{"x": 1, "y": 1}] * 2), "an earlier room", "--set=method=lattice")
        self.refused(graph([{"anchor": [1, 1]}]), 'needs the method "placement"',
                     "--set=method=bsp")
        self.refused(graph([{"size": 4096}] * 9), "passes the limit")

    # Objects.

    def test_doors_and_contents(self):
        lock = {"type": "path", "prereq": {"pairId": "red"}}
        labels = [{"type": "key", "pairId": "red", "contents": ["chest", {"type": "orc", "hp": 3}]},
                  {"coins": 3}, None, None]
        text = graph(labels, [],
                     [(0, 1, lock), (1, 0), (1, 2), (2, 3, {"type": "hatch"}), (3, 2), (3, 3)])
        self.assertEqual(self.flood(text)["doors"], 3)
        things = [thing for name, layer in self.layers(text).items() if name != "rooms"
                  for thing in layer or []]
        self.assertEqual(sorted(thing["name"] for thing in things),
                         ["chest", *["coin"] * 3, "hatch", "key", "lock", "loop", "one_way", "orc"])
        by_name = {thing["name"]: properties(thing) for thing in things}
        self.assertEqual(json.loads(by_name["lock"]["label"]), lock)
        self.assertEqual(json.loads(by_name["orc"]["label"])["hp"], 3)
        self.assertEqual(len({(thing["x"], thing["y"]) for thing in things}), len(things))

    def test_a_room_holds_a_key_for_each_that_it_gives(self):
        text = graph([{"gives": "red"}, {"gives": ["blue", 7]}, {"gives": None}], [(0, 1), (1, 2)])
        keys = [(thing["name"], properties(thing)) for thing in self.layers(text)["objects"]]
        self.assertEqual([(name, key["node"], json.loads(key["label"])) for name, key in keys],
                         [("key", "1", {"pairId": "red"}), ("key", "2", {"pairId": "blue"}),
                          ("key", "2", {"pairId": 7})])

    def test_with_no_layout_step_the_block_is_blamed(self):
        grammar = self.write("bare.gg", 'start #room{shape: "star"};\n\nmap {\n}')
        done = harness.run(harness.build(grammar, self.folder), "-s", 1, "-f", "text")
        self.assertIn("bare.gg:3: the `shape` of room 1", done.stderr)

    def test_more_objects_than_tiles(self):
        self.refused(graph([{"size": 2, "coins": 5}]), "free tiles for only 4 of 5 `coin`")

    def test_each_room_draws_from_its_own_stream(self):
        def first_room(text):
            x, y, width, height = self.rectangles(text)[0]
            return [row[x:x + width]
                    for row in self.output(text, "text").splitlines()[y:y + height]]

        cave = {"size": 15, "cave": 0.45, "coins": 2}
        self.assertEqual(first_room(graph([cave])), first_room(graph([cave, cave, cave])))

    # Checks and repair. The rooms lie in a row, 5 by 5, with 5 tiles between them.

    def row(self, *labels, edges=((0, 1), (1, 2)), arrows=()):
        return graph([{"size": 5, "anchor": [1 + 10 * i, 5], **label} for i,
                      label in enumerate(labels)],
                     edges, arrows)

    def test_a_cut_room_is_repaired_and_logged(self):
        text = self.row({}, {"flood": 13}, {})
        self.flood(text)
        self.assertEqual(self.log(text), ["repair in room 2: dug 1 to reach its door to room 3"])
        self.assertIn("repair in room 2", self.run_on(text, "-s", 1, "-v", "-f", "text").stderr)

    def test_a_blocked_corridor_is_cleared(self):
        text = self.row({"dam": 8}, {}, {})
        self.flood(text)
        self.assertEqual(self.log(text),
                         ["repair between room 1 and room 2: dug 1 to clear the corridor"])

    def test_repair_is_bounded(self):
        self.refused(self.row({}, {"flood": 13}, {}), "would pass its budget of 0 tiles",
                     "--set=budget=0")
        self.refused(self.row({"dam": 8}, {}, {}), "would pass its budget of 0 tiles",
                     "--set=budget=0")

    def test_repair_never_cuts_a_protected_room(self):
        self.refused(self.row({}, {"flood": 13, "sacred": True}, {}),
                     "cut through a protected room")

    def test_a_helpful_repair_is_rejected(self):
        """The transept is cut off, and a repair would join it to the finale."""
        transept = {"type": "transept", "flood": 5, "mend": "V"}
        text = self.row(transept, {}, {"type": "finale", "name": "V"})
        message = r"only what the mission joins, and no edge joins room 1 \(transept\) to room 3"
        self.refused(text, "the map is rejected: a repair may join " + message)
        evidence = json.loads(self.run_on(text, "-s", 1, "-f", "evidence").stdout)["map"]
        self.assertEqual((evidence["outcome"], evidence["tries"]), ("rejected", 4))
        self.assertRegex(evidence["log"][-1], message)
        self.flood(self.row(transept, {"name": "V"}, {}))

    def test_a_locally_perfect_bypass_is_rejected(self):
        """A balcony runs from the first room to the last."""
        text = self.row({"balcony": [3, 2, 23, 2]}, {"balcony": [3, 2, 3, 4]},
                        {"balcony": [23, 2, 23, 4]})
        self.refused(text, r"a bypass at \(\d+, 4\): `balcony` tiles join room [13] to room [13]")

    def test_a_way_round_a_door_is_rejected(self):
        wide = {"balcony": [6, 6, 6, 6]}
        self.flood(self.row(wide, {}, {}))
        self.refused(self.row(wide, {}, {}, edges=[(1, 2)], arrows=[(0, 1)]),
                     "lead round the door from room 1 to room 2")

    def test_a_way_to_nowhere_is_filled(self):
        text = self.row({"balcony": [3, 2, 3, 4]}, {}, {})
        self.flood(text)
        self.assertEqual(self.log(text),
                         ["repair at (3, 2): filled 3 outside the rooms that led nowhere"])

    def test_failed_allocations_and_cancelling(self):
        starve = self.any.link(HERE / "starve.c")
        labels = [{"template": CELL}, {"size": 8, "cave": 0.5, "coins": 1}, None, None, None]
        lattice = [{"x": i, "y": 0} for i in range(3)]
        for text, method in (graph(labels, complete(5)), "bsp"), (graph(lattice, complete(3)),
                                                                  "lattice"):
            self.assertGreater(int(harness.succeed(starve, text, method)), 20)
        if SWEEP:
            self.assertGreater(int(harness.succeed(starve, graph(500, full_tree(500, 5)))), 20)


if __name__ == "__main__":
    unittest.main()
