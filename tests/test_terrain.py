"""Noise, the steps that shape ground, and the examples that use them.

    tests/run.py build -k Terrain
"""

import hashlib
import json
import random
import unittest

import harness
from harness import GRAMMARS
from terrain_fixture import maps, places_of, probe, program
from tiled_fixture import TiledMap, flood, is_one_piece


def heights(places, *options, **arguments):
    done = probe(*options, places=places, **arguments)
    return json.loads(done.stdout)["value"]["measures"]["heights"]


def examples(name, count, *options):
    grammar = program(GRAMMARS / f"{name}.gg")
    lines = harness.succeed(grammar, "-s", 1, "-n", count, "-f", "tmj", *options).splitlines()
    assert len(lines) == count
    return map(TiledMap, lines)


class TerrainNoise(unittest.TestCase):
    def test_it_is_spread_evenly_from_0_to_1(self):
        rng = random.Random(1)
        places = [[rng.randint(-9999, 9999), rng.randint(-9999, 9999)] for _ in range(3000)]
        for octaves in (1, 3, 12):
            found = heights(places, octaves=octaves)
            self.assertTrue(0 <= min(found) and max(found) < 1)
            for share in (0.1, 0.3, 0.5, 0.7, 0.9):
                self.assertAlmostEqual(sum(h < share for h in found) / 3000, share, delta=0.05)

    def test_it_is_smooth_also_through_0(self):
        found = heights([[i / 8, -i / 16] for i in range(-1000, 1000)], scale=20)
        self.assertLess(max(abs(a - b) for a, b in zip(found, found[1:])), 0.05)
        self.assertGreater(max(found) - min(found), 0.8)

    def test_it_depends_on_place_seed_and_key_alone(self):
        places = [[3, 4], [1e9, -1e9], [3, 4]]
        first = heights(places)
        self.assertEqual(first[0], first[2])
        self.assertEqual(heights([[6, 8]], scale=16), first[:1])
        self.assertNotEqual(heights(places, "-s", 2), first)
        self.assertNotEqual(heights(places, key="damp"), first)

    def test_bad_arguments_are_named(self):
        for message, arguments in {
            "from -1e9 to 1e9, not 2000000000": dict(places=[[2e9, 0]]),
            'from -1e9 to 1e9, not "a"': dict(places=[[0, "a"]]),
            "`scale` must be": dict(places=[[0, 0]], scale=0),
            "`octaves` must be": dict(places=[[0, 0]], octaves=1.5),
        }.items():
            done = probe(**arguments)
            self.assertEqual(done.returncode, 4)
            self.assertIn(message, done.stderr)


class TerrainSteps(unittest.TestCase):
    def test_the_automaton_follows_its_rule(self):
        for birth, survive in ((5, 4), (6, 2)):
            cave = dict(step="cellular", size=[40, 30], connect=False, birth=birth, survive=survive)
            (rows,) = maps(1, steps=0, fill=0.4, **cave)
            floor = places_of(rows, ".")
            self.assertAlmostEqual(len(floor) / (38 * 28), 0.6, delta=0.05)
            for _ in range(3):
                floor = {(x, y) for x in range(1, 39) for y in range(1, 29)
                         if sum((x + i, y + j) not in floor for i in (-1, 0, 1) for j in (-1, 0, 1)
                                if i or j) < (birth if (x, y) in floor else survive)}
            self.assertEqual(places_of(maps(1, steps=3, fill=0.4, **cave)[0], "."), floor)

    def test_a_cave_is_one_piece(self):
        cave = dict(step="cellular", size=[60, 40], fill=0.53)
        apart = maps(9, connect=False, **cave)
        self.assertFalse(all(is_one_piece(places_of(rows, ".")) for rows in apart))
        for rows in maps(2000 if harness.SWEEP else 40, **cave):
            self.assertTrue(is_one_piece(places_of(rows, ".")))

    def test_walkers_carve_their_share_in_one_piece(self):
        for count, turn in ((1, 1), (8, 0.5), (500, 0.1)):
            for rows in maps(5, step="walkers", size=[42, 27], cover=0.25, count=count, turn=turn):
                self.assertEqual(len(places_of(rows, ".")), 250)
                self.assertTrue(is_one_piece(places_of(rows, ".")))

    def test_walkers_stop_short_of_what_they_cannot_reach(self):
        (rows,) = maps(1, step="walkers", size=[30, 30], cover=1, count=1, turn=0)
        self.assertLess(len(places_of(rows, ".")), 28 * 28)

    def test_the_smallest_maps_are_shaped(self):
        for step in ("cellular", "walkers", "veins", "connect"):
            for width, height in ((1, 1), (2, 9), (3, 3)):
                (rows,) = maps(1, step=step, size=[width, height], ground="wall")
                self.assertEqual([len(row) for row in rows], [width] * height)

    def test_veins_keep_to_their_ground(self):
        stripes = [["floor", "D", "wall"] * 7] * 20
        for on, under in ((None, {0, 1}), ("wall", {2})):
            given = {"on": on} if on else {}
            (rows,) = maps(1, step="veins", size=[21, 20], rows=stripes, count=20, **given)
            self.assertEqual({x % 3 for x, _ in places_of(rows, "é")}, under)

    def test_connect_fills_pockets_and_digs_the_shortest_way(self):
        drawn = ["...##...#.",
                 "...###..##",
                 "##########",
                 "##########",
                 "##########",
                 ".....#####"]
        rows = [[{".": "floor", "#": "wall"}[glyph] for glyph in row] for row in drawn]
        (made,) = maps(1, step="connect", size=[10, 6], rows=rows)
        self.assertEqual(places_of(made, "W"), {(9, 0)})
        self.assertEqual(len(places_of(made, "D")), 2 + 3)
        self.assertTrue(is_one_piece(places_of(made, ".D")))
        (made,) = maps(1, step="connect", size=[10, 6], rows=rows, smallest=99)
        self.assertEqual(places_of(made, ".D"), {(x, y) for x in range(3) for y in range(2)})

    def test_each_room_draws_from_its_own_stream(self):
        def interiors(rooms):
            level = TiledMap(probe("-f", "tmj", step="cellular", rooms=rooms).stdout)
            return {room.name: [level.kinds[place] for place in room.places()]
                    for room in level.layer("rooms")}

        alone, together = interiors(["vault"]), interiors(["start", "hall", "vault"])
        self.assertEqual(alone["vault"], together["vault"])
        self.assertEqual(set(alone["hall"]), {"floor"})
        self.assertEqual(set(together["hall"]), {"floor", "wall"})

    def test_rooms_keep_their_doors_joined_with_no_repair(self):
        for step in ("cellular", "walkers"):
            lines = probe("-n", 50, "-f", "evidence", step=step).stdout.splitlines()
            self.assertEqual([json.loads(line)["map"]["log"] for line in lines], [[]] * 50)

    def test_a_seed_keeps_its_map(self):
        sample = ["WWWWW", "WDDFW", "WDFFW", "WWWWW"]
        made = [maps(3, step=step, size=[30, 20]) for step in ("cellular", "walkers", "veins")]
        made += [maps(3, step="wfc", size=[30, 20], sample=sample, pattern=side, symmetry=8)
                 for side in (1, 2)]
        text = json.dumps([made, heights([[0, 0], [-7.5, 123456]])])
        self.assertEqual(hashlib.sha256(text.encode()).hexdigest()[:16], "763f06c9ea574ece")

    def test_bad_arguments_are_named(self):
        for message, arguments in {
            "`fill` must be a number from 0 to 1, not 45": dict(step="cellular", fill=45),
            '`floor` takes a tile that is walkable, unlike "W"': dict(step="cellular", floor="W"),
            "`count` must be a whole number from 1": dict(step="walkers", count=0),
            '"lava" is no kind of tile': dict(step="veins", on="lava"),
        }.items():
            done = probe("-f", "text", size=[9, 9], **arguments)
            self.assertEqual(done.returncode, 4)
            self.assertIn(message, done.stderr)

    def test_each_remote_object_is_as_far_as_can_be_from_those_before(self):
        done = probe("-n", 4, "-f", "tmj", size=[36, 22], step="cellular", remote=25)
        self.assertEqual(done.returncode, 0, done.stderr)
        for cave in map(TiledMap, done.stdout.splitlines()):
            first, *others = (thing.place for thing in cave.layer("objects"))
            self.assertEqual(len(others), 49)
            nearest = flood(cave.walkable, first)
            for place in others:
                self.assertEqual(nearest[place], max(nearest.values()))
                nearest = {tile: min(steps, nearest[tile])
                           for tile, steps in flood(cave.walkable, place).items()}


class TerrainExamples(unittest.TestCase):
    def test_a_cave_has_a_long_way_from_its_entrance_to_its_exit(self):
        for cave in examples("cave", 2000 if harness.SWEEP else 20):
            things = {thing.name: thing.place for thing in cave.layer("objects")}
            distances = flood(cave.walkable, things["entrance"])
            self.assertEqual(set(distances), cave.walkable)
            self.assertGreater(distances[things["exit"]], 40)

    def test_a_town_has_houses_that_can_be_reached_and_a_river_through_it(self):
        for town in examples("town", 2000 if harness.SWEEP else 20):
            def of(*kinds, town=town):
                return {place for place, kind in town.kinds.items() if kind in kinds}

            self.assertTrue(is_one_piece(town.walkable))
            self.assertGreater(len(of("house_door")), 12)
            streets = flood(of("street", "track", "paving", "planks"), min(of("paving")))
            self.assertTrue(of("planks") & set(streets))
            wet = of("water", "planks")
            river = flood(wet, min(of("planks")))
            self.assertEqual({y for _, y in river}, set(range(town.height)))

    def test_they_work_at_the_ends_of_their_ranges(self):
        for name, width, height in (("cave", 24, 16), ("town", 13, 7), ("town", 40, 30)):
            for level in examples(name, 3, f"--set=width={width}", f"--set=height={height}"):
                self.assertTrue(is_one_piece(level.walkable))


if __name__ == "__main__":
    unittest.main()
