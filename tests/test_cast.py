"""A cast is sound and well placed, judged from the graph alone.

    tests/run.py build -k Cast
"""

import itertools
import json
import unittest
from collections import Counter

import harness
from mystery_fixture import GrammarCase, Level

RELATION_FITS = {
    "subordinate": lambda h, s: h["station"] == s["station"] and h["rank"] > s["rank"],
    "predecessor": lambda h, s: h["station"] == s["station"] and h["rank"] == s["rank"],
    "proximity": lambda h, s: h["station"] == s["station"] or abs(h["rank"] - s["rank"]) <= 1,
    "kinship": lambda h, s: h["station"] != s["station"],
    **dict.fromkeys(("complicity", "rumour", "correspondence"), lambda h, s: True),
}


class Household:
    """Where a cast stands and who holds what, read from the edges. People go by their pairIds."""

    def __init__(self, level):
        labels = level.labels
        self.people = {s["pairId"]: s for s in level.each("suspect")}
        self.stands = {labels[to]["pairId"]: at for at, to, _ in level.ways("path")
                       if labels[to]["type"] == "suspect"}
        found = {labels[to]["pairId"]: at for at, to, _ in level.ways("leverage")}
        self.holders = {p: labels[at]["pairId"] for p, at in found.items()
                        if labels[at]["type"] == "confession"}
        self.lies = {p: at for p, at in found.items() if p not in self.holders}
        self.rooms = [level.start] + [n for n in level.all("scene") if n != self.hall(level)]
        self.apart = {(a, b): 0 if a == b else len(labels) for a in self.rooms for b in self.rooms}
        for a, b, _ in level.edges:
            if (a, b) in self.apart:
                self.apart[a, b] = self.apart[b, a] = 1
        for via, a, b in itertools.product(self.rooms, repeat=3):
            self.apart[a, b] = min(self.apart[a, b], self.apart[a, via] + self.apart[via, b])

    @staticmethod
    def hall(level):
        return next(at for at, to, _ in level.ways("path")
                    if level.labels[to]["type"] == "accusation")

    def depth(self, person):
        return 1 + (self.depth(self.holders[person]) if person in self.holders else 0)

    def separations(self, stands, lies):
        return {p: self.apart[lies.get(p) or stands[self.holders[p]], stands[p]]
                for p in self.people}

    def score(self, stands, lies):
        lengths = self.separations(stands, lies).values()
        return min(lengths), sum(lengths)

    @staticmethod
    def moves(places, rooms):
        for who, room in itertools.product(places, rooms):
            displaced = [other for other in places if places[other] == room][:1]
            yield {**places, **dict.fromkeys(displaced, places[who]), who: room}


class Cast(GrammarCase):
    grammar = "household.gg"

    def check(self, level, parameters):
        self.assert_fair_mystery(level)
        house = Household(level)
        people = house.people
        self.assertEqual(len(level.all("scene")), parameters.get("rooms", 8))
        self.assertEqual(len({p["hallmarks"]["transgression"] for p in people.values()}),
                         parameters.get("npcs", 5))
        for secret in level.each("secret"):
            holder = house.holders.get(secret["pairId"])
            self.assertEqual("relation" in secret, holder is not None)
            if holder:
                fits = RELATION_FITS[secret["relation"]]
                self.assertTrue(fits(people[holder], people[secret["pairId"]]))

        idle = []
        for pair, person in people.items():
            self.assertEqual(person["payoff"] == "broker", pair in house.holders.values())
            self.assertEqual(person["payoff"] == "culprit", "murderer" in person)
            if "murderer" in person:
                self.assertEqual(house.depth(pair), max(map(house.depth, people)))
            elif person["payoff"] != "broker":
                idle.append(person)
        keepers = [person["keyId"] for person in idle if person["payoff"] == "keeper"]
        self.assertEqual(len(idle) - len(keepers), min(len(idle), parameters.get("herrings", 0)))
        self.assertCountEqual(keepers, [f"phys_{n + 1}" for n in range(len(keepers))])
        self.assertCountEqual(keepers, [key["pairId"] for key in level.each("key")])
        for key in level.all("key"):
            self.assertNotIn(level.win, level.explore(without=key)[0])

        self.assertEqual(house.separations(house.stands, house.lies),
                         {pair: person["separation"] for pair, person in people.items()})
        self.assertEqual(len(set(house.lies.values())), min(len(house.lies), len(house.rooms)))
        if len(house.rooms) > len(people):
            self.assertEqual(len(set(house.stands.values()) - {level.start}), len(people))
            rivals = [house.score(stands, house.lies)
                      for stands in house.moves(house.stands, house.rooms[1:])]
            rivals += [house.score(house.stands, lies)
                       for lies in house.moves(house.lies, house.rooms)]
            self.assertEqual(max(rivals), house.score(house.stands, house.lies))

    def test_casts_are_sound_and_no_move_improves_their_embedding(self):
        scale = 20 if harness.SWEEP else 1
        self.check_each(self.check, 40 * scale)
        self.check_each(self.check, 10 * scale, npcs=2, rooms=2)
        self.check_each(self.check, 5 * scale, npcs=11, rooms=3, at_large_rate=1, herrings=2)
        self.check_each(self.check, 5 * scale, npcs=11, rooms=16, at_large_rate=0, herrings=1)

    def test_every_relation_occurs(self):
        relations = {k.get("relation") for level in self.levels(100, npcs=11)
                     for k in level.each("secret")}
        self.assertEqual(relations, {None, *RELATION_FITS})

    def test_no_seed_is_rejected(self):
        harness.succeed(self.program, "-s", 1, "-n", 100000 if harness.SWEEP else 300, "-f", "none")

    def test_sizes_out_of_range_are_refused(self):
        for npcs in (1, 12):
            self.assert_refused("from 2 to 11 people", npcs=npcs)


class CastVerification(GrammarCase):
    """A wing that a keeper's key opens may hold the very secret that wins the key."""

    grammar = """
        use std.cast;
        use std.dungeon;
        init_start_goal_stage();
        approach_stage(6);
        stage wing limit 1 {
          (a: #room) -[e: #path]-> (b: #room) => a -[e += {prereq: {pairId: "phys_1"}}]-> b;
        }
        embed_cast(4, physical_keys: 1, herrings: 4);
        measure sound = cast_is_sound();
    """

    def test_it_agrees_with_playing(self):
        verdicts = Counter[bool]()
        for line in harness.succeed(self.program, "-s", 1, "-n", 400).splitlines():
            level = Level(line)
            sound = set(level.all("secret") + level.all("confession")) <= level.explore()[0]
            self.assertEqual(json.loads(line)["value"]["measures"]["sound"], sound, level.seed)
            verdicts[sound] += 1
        self.assertEqual(set(verdicts), {False, True})


class CastsAndPuzzlesTogether(GrammarCase):
    grammar = """
        use std.cast;
        use std.dungeon;
        use std.hallmarks;
        use std.mystery;
        init_start_goal_stage();
        approach_stage(6);
        embed_cast(3, at_large_rate: 1);
        embed_cast(3, at_large_rate: 1, name: "guests", fields: {guest: true});
        stage doors { keeper_door(); }
        hallmark_doors(2);
        hallmark_doors(3, name: "inner", fields: {inner: true});
        approach_stage(1, name: "hall");
        accusation();
    """

    def test_each_can_be_called_twice(self):
        for level in self.levels(10):
            self.assert_playable(level)
            self.assertEqual(sum("guest" in s for s in level.each("suspect")), 3)
            self.assertEqual(sum("inner" in key for key in level.each("key")), 3)
            self.assertEqual(len({key["pairId"] for key in level.each("key")}), 2 + 2 + 2 + 3)
            for key in level.all("key"):
                self.assertNotIn(level.win, level.explore(without=key)[0])


if __name__ == "__main__":
    unittest.main()
