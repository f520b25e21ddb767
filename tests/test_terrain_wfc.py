"""Wave function collapse, judged from its maps, its trace and its errors.

    tests/run.py build -k Collapse
"""

import itertools
import json
import math
import random
import re
import unittest
from collections import Counter

import harness
from terrain_fixture import maps, places_of, probe
from tiled_fixture import TiledMap

STEPS = {"e": (1, 0), "s": (0, 1), "w": (-1, 0), "n": (0, -1)}

# A sealed port, which only dry floor may touch, at the end of a way that no wall may cut.
PORT = dict(step="wfc", size=[3, 1], tiles={"W": 1, "F": 2, "D": 2, "P": 0},
            rules=[["P", "w", "D"], [["D", "F", "W"], ["D", "F", "W"]]],
            pins=[[2, 0, "P"], [0, 0, ["D", "F"]]])

# Three colours, with no two alike side by side.
COLOURS = dict(step="wfc", tiles={"D": 1, "F": 1, "W": 1}, forbid=[[t, t] for t in "DFW"])


def windows(rows, side, wrap=False):
    if wrap:
        rows = [row + row[:side - 1] for row in rows + rows[:side - 1]]
    return {tuple(row[x:x + side] for row in rows[y:y + side])
            for y in range(len(rows) - side + 1) for x in range(len(rows[0]) - side + 1)}


def turned(rows):
    return ["".join(column) for column in zip(*rows[::-1])]


def images(rows, symmetry):
    found = [rows]
    while len(found) < (4 if symmetry >= 4 else 1):
        found.append(turned(found[-1]))
    return found + [[row[::-1] for row in image] for image in found if symmetry in (2, 8)]


def pairs(rows, wrap=False):
    """Each (tile, "e" or "s", the tile there)."""
    width, height = len(rows[0]), len(rows)
    return {(rows[y][x], way, rows[(y + dy) % height][(x + dx) % width])
            for y in range(height) for x in range(width) for way in "es" for dx, dy in [STEPS[way]]
            if wrap or (x + dx < width and y + dy < height)}


class Collapse(unittest.TestCase):
    def test_it_finds_a_tiling_exactly_when_there_is_one(self):
        rng, outcomes = random.Random(1), Counter()
        for _ in range(1500 if harness.SWEEP else 120):
            width, height, wrap = rng.randint(1, 3), rng.randint(1, 2), rng.random() < 0.5
            allowed = {r for r in itertools.product("DFW", "es", "DFW") if rng.random() < 0.45}
            pin = [rng.randrange(width), rng.randrange(height), rng.sample("DFW", 2)]
            lines = ["".join(line) for line in itertools.product("DFW", repeat=width)]
            tilings = [list(rows) for rows in itertools.product(lines, repeat=height)
                       if rows[pin[1]][pin[0]] in pin[2] and pairs(rows, wrap) <= allowed]
            case = dict(step="wfc", size=[width, height], tiles={"D": 1, "F": 3, "W": 0},
                        rules=sorted(allowed), pins=[pin], wrap=wrap)
            done = probe("-f", "text", **case)
            outcomes[done.returncode] += 1
            if tilings:
                self.assertIn(done.stdout.splitlines(), tilings, case)
            else:
                self.assertEqual(done.returncode, 3, case)
                self.assertIn("wfc has no solution", done.stderr)
        self.assertGreater(min(outcomes[0], outcomes[3]), 15)

    def test_tiles_come_by_weight(self):
        (rows,) = maps(1, step="wfc", size=[100, 100], tiles={"D": 1, "F": 0.25, "W": 3.75, "P": 0})
        counts = Counter("".join(rows))
        for glyph, expected in {"D": 2000, "F": 500, "W": 7500, "P": 0}.items():
            self.assertAlmostEqual(counts[glyph], expected, delta=4 * math.sqrt(expected))

    def test_each_observation_is_of_a_cell_of_lowest_entropy(self):
        weights = {"D": 9, "F": 4, "P": 2, "W": 1}

        def entropy(names):
            shares = [weights[name] / sum(map(weights.get, names)) for name in names]
            return -sum(share * math.log2(share) for share in shares)

        done = probe("-v", step="wfc", size=[9, 9], tiles=weights, forbid=[["D", "D"], ["F", "P"]])
        cells, observations = dict.fromkeys(itertools.product(range(9), repeat=2), "DFPW"), 0
        for x, y, left, shown in re.findall(r"\((\d), (\d)\) is \{(.*?)\}.*?(?:entropy (.*))?$",
                                            done.stderr, re.M):
            place = int(x), int(y)
            if shown:
                observations += 1
                lowest = min(entropy(names) for names in cells.values() if len(names) > 1)
                self.assertAlmostEqual(entropy(cells[place]), lowest, delta=0.001)
                self.assertAlmostEqual(float(shown), lowest, delta=0.006)
            cells[place] = left.split(", ")
        self.assertGreater(observations, 40)

    def test_the_trace_shows_each_domain_narrow(self):
        trace = probe("-v", "-f", "text", **PORT).stderr
        self.assertIn("wfc: 3 by 1 cells, each {D, F, P, W}\n", trace)
        self.assertIn("  (2, 0) is {P}: {D, F, W} removed by its pin\n"
                      "    (1, 0) is {D}: {F, W} removed by (2, 0) to the east\n"
                      "  (0, 0) is {D, F}: {W} removed by its pin\n", trace)
        self.assertRegex(trace, r"\(0, 0\) is \{[DF]\}: \{[DF]\} removed by observation, "
                                r"at entropy 1\.00\nwfc: every cell is decided")

    def test_a_style_rule_dries_the_port_and_a_second_pin_contradicts_it(self):
        dry = {**PORT, "forbid": [["F", "D"]]}
        self.assertEqual(maps(9, **dry), [["DDP"]] * 9)
        done = probe("-f", "text", **{**dry, "pins": [[2, 0, "P"], [0, 0, "F"]]})
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        self.assertIn("cell (0, 0) is left empty: {D, W} removed by its pin; "
                      "{F, P} removed by (1, 0) to the east, which is {D}", done.stderr)

    def test_recovery_is_bounded_and_recorded(self):
        hard = {**COLOURS, "size": [31, 31], "wrap": True}
        done = probe("-f", "text", backtracks=0, restarts=0, **hard)
        self.assertEqual(done.returncode, 3)
        account = re.search(r"wfc exhausted its budget \(backtracks 0, restarts 0, "
                            r"attempt seed \d+\): "
                            r"cell \(\d+, \d+\) is left empty: (.*) \(seed", done.stderr)
        removed = re.findall(r"\{([^}]*)\} removed by \(\d+, \d+\) to the", account[1])
        self.assertEqual(sorted(", ".join(removed).split(", ")), ["D", "F", "W"])

        two = {**hard, "tiles": {"D": 1, "F": 1}, "forbid": [["D", "D"], ["F", "F"]]}
        done = probe("-f", "text", backtracks=0, restarts=2, **two)
        first, last = re.search(r"restarts 2, attempt seeds (\d+) to (\d+)", done.stderr).groups()
        self.assertEqual(int(last) - int(first), 2)

        easier = {**hard, "size": [10, 10]}
        evidence = probe("-n", 30, "-f", "evidence", **easier).stdout
        self.assertIn("wfc recovered: backtracks", evidence)
        for rows in maps(30, **easier):
            self.assertFalse([pair for pair in pairs(rows, wrap=True) if pair[0] == pair[2]])

    def test_neighbours_are_learned_from_a_sample(self):
        sample = ["WWWWW", "WDDFW", "WDFFW", "WWWWW"]
        for symmetry in (1, 2, 4, 8):
            known = set().union(*(pairs(image) for image in images(sample, symmetry)))
            made = maps(4, step="wfc", size=[30, 30], sample=sample, symmetry=symmetry)
            self.assertEqual(set().union(*map(pairs, made)), known)

    def test_every_window_is_a_pattern_of_the_sample(self):
        """The samples have from a few patterns to over 512, since each size has its own code."""
        rng, words = random.Random(2), set()
        cases = [(side, "DW", 3, 1) for side in (4, 10, 14, 18, 20, 24, 28, 34, 60)]
        cases += [(5, "DFW", 2, symmetry) for symmetry in (2, 4, 8)] + [(12, "DFWP", 2, 8)]
        for side, glyphs, pattern, symmetry in cases + [(28, "DDDDDFW", 3, 8)]:
            sample = ["".join(rng.choices(glyphs, k=side)) for _ in range(side)]
            known = set().union(*(windows(one, pattern, True) for one in images(sample, symmetry)))
            words.add((len(known) + 63) // 64)
            for wrap in (False, True):
                (rows,) = maps(1, step="wfc", size=[20, 20], sample=sample, pattern=pattern,
                               symmetry=symmetry, periodic=True, wrap=wrap)
                self.assertLessEqual(windows(rows, pattern, wrap), known)
        self.assertLessEqual(set(range(1, 9)), words)
        self.assertGreater(max(words), 8)

    def test_a_wave_outgrows_its_trail(self):
        rng = random.Random(3)
        sample = ["".join(rng.choices("DW", k=22)) for _ in range(22)]
        (rows,) = maps(1, step="wfc", size=[260, 260], sample=sample, pattern=3, periodic=True)
        self.assertLessEqual(windows(rows, 3), windows(sample, 3, True))

    def test_a_sample_may_be_text_as_files_hold_it(self):
        rows = ["xxxx", "xééx", "xxxx"]
        made = [maps(2, step="wfc", size=[9, 7], sample=sample, pattern=2, legend={"x": "W"},
                     periodic=True, border="W", pins=[[4, -4, "moss"]])
                for sample in (rows, "\n".join(rows), "\r\n".join(["\ufeff", *rows, "", ""]))]
        self.assertEqual(made[1:], made[:1] * 2)
        for rows in made[0]:
            self.assertEqual(rows[3][4], "é")
            self.assertEqual(set(rows[0] + rows[-1] + turned(rows)[0] + turned(rows)[-1]), {"W"})

    def test_squares_turn_and_match_along_their_edges(self):
        tiles = {"bend": {"rows": ["WDW", "WDD", "WWW"], "turn": True},
                 "line": {"rows": ["WDW", "WDW", "WDW"], "turn": True},
                 "solid": {"rows": ["WWW"] * 3, "weight": 0.1}}
        for rows in maps(5, step="wfc", size=[30, 21], tiles=tiles, border="W"):
            path = places_of(rows, "D")
            ways = {sum((x + dx, y + dy) in path for dx, dy in STEPS.values()) for x, y in path}
            self.assertEqual(ways, {2})

    def test_rules_name_sides(self):
        plug = {"tile": "P", "sides": ["plug", "", "", ""], "turn": True}
        socket = {"tile": "D", "sides": ["socket", "", "", ""], "turn": True}
        tiles = {"plug_end": plug, "socket_end": socket, "W": {"sides": ""}}
        (rows,) = maps(1, step="wfc", size=[20, 20], tiles=tiles, border="W",
                       rules=[["plug", "socket"]], forbid=[["plug", "plug"], ["socket", "socket"]])
        self.assertEqual(len(places_of(rows, "P")), len(places_of(rows, "D")))
        self.assertGreater(len(places_of(rows, "P")), 20)

    def test_a_rule_with_a_direction_turns_with_its_tiles(self):
        tiles = {"a": {"rows": ["PP", "DD"], "sides": "a", "turn": True},
                 "b": {"rows": ["FF", "WW"], "sides": "b", "turn": True}}
        made = maps(20, step="wfc", size=[4, 2], tiles=tiles, rules=[["a", "n", "b"]],
                    forbid=[["a", "a"], ["b", "b"]])
        self.assertEqual({tuple(rows) for rows in made}, {("DPWF", "DPWF"), ("FWPD", "FWPD")})

    def test_a_border_leaves_the_doors_open(self):
        level = TiledMap(probe("-f", "tmj", step="wfc", rooms=["hall"], border="W", doors="F",
                               tiles={"D": 1, "F": 0, "W": 0}).stdout)
        (hall,) = (room for room in level.layer("rooms") if room.name == "hall")
        inside = set(hall.places())
        for x, y in inside:
            beyond = {(x + dx, y + dy) for dx, dy in STEPS.values()} - inside
            expected = "F" if beyond & level.walkable else "W" if beyond else "D"
            self.assertEqual(level.kinds[x, y], expected, (x, y))

    def test_a_locally_perfect_bypass_is_rejected(self):
        """Balconies that obey every rule run round the outside of the lock."""
        outside = dict(step="wfc", protected=True, tiles={"balcony": 9, "wall": 1})
        self.assertEqual(probe("-n", 5, "-f", "text", **outside).returncode, 0)
        done = probe("-v", "-f", "text", seal=False, **outside)
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        self.assertIn("wfc: every cell is decided", done.stderr)
        self.assertRegex(done.stderr.splitlines()[-1],
                         r"the map is rejected: a bypass at \(\d+, \d+\): `balcony` tiles .*room")

    def test_bad_arguments_are_named(self):
        plain = {"D": 1, "W": 1}
        for message, arguments in {
            "needs `tiles` or a `sample`": {},
            "`tiles` cannot go with `sample`": dict(tiles=plain, sample=["D"]),
            "`pattern` cannot go with `tiles`": dict(tiles=plain, pattern=2),
            "`tiles` must be a record": dict(tiles=["D"]),
            '"lava" is no kind of tile': dict(tiles={"lava": 1}),
            'the weight of "D" must be': dict(tiles={"D": -1}),
            'has the field "wieght"': dict(tiles={"D": {"wieght": 1}}),
            'the `sides` of "D" must be': dict(tiles={"D": {"sides": ["a", "b"]}}),
            '"b" is 1 by 2, not 2 by 2': dict(tiles={"a": {"rows": ["DD"] * 2},
                                                     "b": {"rows": ["D"] * 2}}),
            'names "F", which is none of': dict(tiles=plain, rules=[["D", "F"]]),
            "a rule must be": dict(tiles=plain, rules=[["D", "up", "W"]]),
            "`forbid` must be a list": dict(tiles=plain, forbid="D"),
            "must be [x, y, tiles]": dict(tiles=plain, pins=[0, 0, "D"]),
            "is on none of these 5 by 5": dict(tiles=plain, pins=[[5, 0, "D"]]),
            'row 2 of "sample" has 1 glyphs': dict(sample=["DD", "D"]),
            'has "?", which is the glyph of no': dict(sample=["D?"]),
            "must be rows of glyphs": dict(sample=[1]),
            "holds no pattern of 3": dict(sample=["DD", "DD"], pattern=3),
            "`symmetry` must be 1, 2, 4 or 8": dict(sample=["D"], symmetry=3),
            "`legend` must be a record": dict(sample=["D"], legend=[]),
            "cannot `wrap`": dict(tiles={"a": {"rows": ["DD"] * 2}}, wrap=True),
            "limit of 8192 patterns": dict(pattern=8, symmetry=8, sample=[
                f"{random.Random(y).getrandbits(50):050b}" for y in range(50)],
                legend={"0": "D", "1": "W"}),
        }.items():
            done = probe("-f", "text", step="wfc", size=[5, 5], **arguments)
            self.assertEqual(done.returncode, 4, json.dumps(arguments))
            self.assertRegex(done.stderr, rf"probe\.gg:\d+: .*{re.escape(message)}")

    def test_a_lack_of_memory_is_an_error_at_any_point(self):
        case = dict(step="wfc", size=[40, 40], sample=["WWWW", "WDFW", "WWWW"], pattern=2,
                    symmetry=8)
        whole = probe("-f", "text", **case).stdout
        outcomes = Counter()
        for limit in range(20_000, 400_000, 2_000 if harness.SWEEP else 12_000):
            done = probe("-f", "text", "--max-memory", limit, **case)
            outcomes[done.returncode, done.stdout == whole, "memory limit" in done.stderr] += 1
        self.assertEqual(set(outcomes), {(0, True, False), (4, False, True)})


class Dressing(harness.TestCase):
    def test_only_one_kind_is_laid_and_it_fits_what_stands(self):
        program = harness.build(self.write("pool.gg", """
            param on = "floor";
            map {
              tile("deep", glyph: "~"); tile("shore", glyph: ":"); tile("statue", glyph: "I");
              blank(7, 3, "floor");
              paint(x == 0 ? "wall" : x == 4 && y == 1 ? "statue" : none);
              wfc(on: on, tiles: {deep: 1, shore: 0, wall: 0},
                  rules: [["wall", ["wall", "shore"]], [["shore", "deep"], ["shore", "deep"]]],
                  forbid: [["wall", "e", "wall"]]);
            }"""), self.folder)
        rows = harness.succeed(program, "-s", 1, "-f", "text").splitlines()
        self.assertEqual(rows, ["#:~~~~~", "#:~~I~~", "#:~~~~~"])
        self.assertIn("lava", harness.run(program, "-f", "text", "--set", "on=lava").stderr)


if __name__ == "__main__":
    unittest.main()
