"""The Archive Below: its corpus, its faults and its play."""

import json
import re
import shutil
import unittest
from collections import Counter
from pathlib import Path

import harness
from archive_fixture import BY_THE_FLOOD, BY_THE_SHORTCUT, FOLDER, GRAMMAR, corpus, route
from story_fixture import Reader, story

EDGES = {"EG", "GT", "LT", "FL", "FV", "GR", "FR", "RT", "GL"}
STORYLETS = {"salt_measure", "sealed_ascent", "tide_argument", "borrowed_iron",
             "reliquary_confession", "kept_witness"}
FAULTS = {
    "self_lock": "the gate no_self_lock failed",
    "bypass": "the gate no_bypass failed",
    "useless_cycle": "the gate cycles_have_functions failed",
    "deleted_repair": "ev-schism-38 needs relic/counterseal/01.at",
    "missing_port": "is cut off",
    "contradictory_tiles": "has no solution",
    "impossible_embedding": "leave no wall between them",
    "helpful_repair": "a repair may join only what the mission joins",
}
SOLID = " #XI"


def spaces(graph):
    return {node["v"]: node["value"] for node in graph["nodes"] if "space" in node["value"]}


def ways(graph):
    return {edge["value"]["edgeId"]: edge["value"] for edge in graph["edges"]
            if {edge["v"], edge["w"]} <= spaces(graph).keys()}


def scenes(graph):
    """Each storylet's space, and what it waits for."""
    labels = {node["v"]: node["value"] for node in graph["nodes"]}
    return {labels[edge["w"]]["nodeId"]: (labels[edge["v"]]["space"],
                                          str(edge["value"].get("prereq")))
            for edge in graph["edges"] if edge["value"]["type"] == "storylet"}


def facts(graph):
    return graph["value"]["vars"]["history"]["facts"]


def mechanics(graph):
    """All that a player would do differently, and no words."""
    guards = {name: (way.get("prereq"), way.get("playerDamage"))
              for name, way in ways(graph).items()}
    return json.dumps([guards, scenes(graph), graph["value"]["measures"]["blame"]], sort_keys=True)


def traits(graph):
    known, scene = facts(graph), scenes(graph)
    return {**graph["value"]["measures"],
            "rope_cut": known["route/crossing/01.holder"] == "faction/court/01",
            "damage": [known[f"place/{name}/01.damage"] for name in ("gallery", "reliquary")],
            "relic": scene["kept_witness"][0], "camp": scene["borrowed_iron"][0],
            "bell": "relic/bell/01.at" in known}


# What corpus.yaml says of each eight of its regression seeds.
EDGE_CASES = [
    {"flood_height": 5, "rope_cut": True}, {"flood_height": 3}, {"court_routes": 4},
    {"court_routes": 0}, {"moves": 13}, {"evidence_depth": 3}, {"relic": "L", "camp": "L"},
    {"relic": "T", "camp": "T"}, {"relic": "R", "bell": True}, {"damage": [0, 0]},
    {"flood_height": 5, "damage": [2, 2]},
]


class Archive(harness.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        cls.program = harness.build(GRAMMAR, folder)
        cls.seeds = [seed for part in corpus().values() for seed in part]
        cls.files = [harness.succeed(cls.program, "-s", seed, "--evidence") for seed in cls.seeds]
        cls.graphs = [json.loads(file) for file in cls.files]

    def ir(self, index):
        return json.loads(story(self.write("graph.json", self.files[index])))

    def broken(self, fault, seed=1):
        done = harness.run(self.program, "-s", seed, "--set", f"inject={fault}", "-f", "evidence")
        self.assertIn(done.returncode, (3, 4), done.stderr)
        return done.stderr, json.loads(done.stdout)

    def passed(self, evidence):
        return {gate["name"] for gate in evidence["gates"] if gate["outcome"] == "passed"}

    def test_the_corpus_has_its_three_parts(self):
        sizes = {name: len(seeds) for name, seeds in corpus().items()}
        self.assertEqual(sizes, {"development": 320, "regression": 96, "held_out": 96})
        self.assertEqual(len(set(self.seeds)), 512)

    def test_the_regression_seeds_are_the_edge_cases_that_they_are_said_to_be(self):
        found = dict(zip(self.seeds, map(traits, self.graphs)))
        for seed, case in zip(corpus()["regression"], [c for c in EDGE_CASES for _ in range(8)]):
            self.assertEqual({name: found[seed][name] for name in case}, case, seed)
        for name in "moves", "evidence_depth":
            self.assertIn({name: max(each[name] for each in found.values())}, EDGE_CASES)

    def test_every_seed_passes_every_gate_with_the_books_graph(self):
        for graph in self.graphs:
            evidence, rooms = graph["value"]["evidence"], spaces(graph)
            self.assertEqual(len(self.passed(evidence)), len(evidence["gates"]))
            self.assertEqual((evidence["map"]["outcome"], evidence["fallback"]),
                             ("accepted", False))
            self.assertEqual(sorted(room["space"] for room in rooms.values()), sorted("EGTLRFV"))
            self.assertEqual({"".join(sorted(name[::2])) for name in ways(graph)}, EDGES)
            self.assertEqual(scenes(graph).keys(), STORYLETS)

    def test_qc_passes_each_graph_file_on_its_own(self):
        for file in harness.sample(self.files, 128):
            report = json.loads(harness.succeed(harness.GGC, "qc", "-", "--json", input=file))
            self.assertEqual((report["ok"], report["unreachable"], report["never_open"]),
                             (True, [], []))
            self.assertEqual({lock["name"] for lock in report["locks"] if lock["needed"]},
                             {"counterseal", "reversal"})

    def test_most_seeds_differ_in_play_and_not_only_in_words(self):
        self.assertGreater(len(set(map(mechanics, self.graphs))), 400)
        blame = Counter(graph["value"]["measures"]["blame"] for graph in self.graphs)
        self.assertEqual(blame.keys(), {"court", "cartographers", "sea"})
        self.assertGreater(min(blame.values()), 120)

    def test_the_history_decides_routes_damage_relic_and_order(self):
        orders = set()
        for graph in self.graphs:
            known, way, scene = facts(graph), ways(graph), scenes(graph)
            rooms = {room["place"]: room for room in spaces(graph).values()}
            court = {name: known[f"route/{name}/01.holder"] == "faction/court/01"
                     for name in ("stair", "shortcut", "processional", "crossing")}
            self.assertEqual("prereq" in way["G_L"], court["stair"])
            self.assertEqual("court_word" in way["G_R"]["prereq"]["flag"], court["shortcut"])
            self.assertEqual("flag" in way["R_F"]["prereq"], court["processional"])
            self.assertEqual(way["T_R"]["playerDamage"] > 0.2, court["crossing"])
            for place, room in rooms.items():
                self.assertEqual(room["damage"]["level"], known.get(f"{place}.damage", 0))
            (hiding,) = [at for fact, at in known.items()
                         if re.match("relic/(bell|lens|staff)", fact)]
            self.assertEqual(scene["kept_witness"][0], rooms[hiding]["space"])
            orders.add(tuple(waits for _, (_, waits) in sorted(scene.items())))
        self.assertEqual(len(orders), 12)

    def test_the_anchors_are_the_same_in_every_game(self):
        anchors = {frozenset((room["space"], room["anchorText"]) for room in spaces(graph).values()
                             if "anchorText" in room) for graph in self.graphs}
        self.assertEqual([sorted(space for space, _ in each) for each in anchors],
                         [["E", "F", "V"]])

    def test_the_causes_are_the_books(self):
        book = {
            "ev-survey-12": set(), "ev-decree-19": set(), "ev-flood-27": {"ev-survey-12"},
            "ev-repair-31": {"ev-decree-19", "ev-flood-27"},
            "ev-schism-38": {"ev-decree-19", "ev-repair-31"},
            "ev-restoration-44": {"ev-flood-27", "ev-repair-31", "ev-schism-38"},
        }
        for graph in self.graphs:
            events = graph["value"]["vars"]["history"]["events"]
            self.assertEqual({event["id"]: set(event["causes"]) for event in events}, book)

    def test_each_fault_fails_with_its_own_message(self):
        for fault in FAULTS:
            for seed in range(1, 5):
                message, _ = self.broken(fault, seed)
                self.assertEqual([name for name, words in FAULTS.items() if words in message],
                                 [fault])

    def test_a_connected_graph_is_not_enough(self):
        self.assertIn("seven_spaces", self.passed(self.broken("self_lock")[1]))

    def test_three_cycles_are_not_enough(self):
        self.assertIn("three_cycles", self.passed(self.broken("useless_cycle")[1]))

    def test_a_map_is_tried_only_so_often(self):
        self.assertEqual(self.broken("missing_port")[1]["map"]["tries"], 4)

    def test_the_evidence_is_enough_to_make_a_game_again(self):
        for graph in harness.sample(self.graphs, 16):
            evidence = graph["value"]["evidence"]
            settings = harness.settings(evidence["params"])
            again = harness.succeed(self.program, "-s", evidence["seed"], *settings, "--evidence")
            self.assertEqual(json.loads(again), graph)

    def test_every_tile_can_be_reached_and_the_anchors_are_whole(self):
        for seed in harness.sample(self.seeds, 48):
            rows = harness.succeed(self.program, "-s", seed, "-f", "text").splitlines()
            walkable = {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row)
                        if glyph not in SOLID}
            reached, frontier = set(), {next(iter(walkable))}
            while frontier:
                reached |= frontier
                frontier = {near for x, y in frontier for near in
                            ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} & walkable - reached
            self.assertEqual(reached, walkable)
            self.assertEqual([rows[2][19:26], rows[42][20:25]], ["I.....I", "..>.."])
            self.assertEqual([row[19] + row[25] for row in (rows[33], rows[35])], ["II", "II"])
            self.assertLessEqual(set('~"X'), set("".join(rows)))

    def test_an_extra_draw_in_the_dressing_moves_neither_history_nor_mission(self):
        copy = Path(shutil.copytree(FOLDER, self.folder / "archive")) / GRAMMAR.name
        plain = '    text: say("rooms.'
        self.assertIn(plain, copy.read_text())
        copy.write_text(copy.read_text().replace(plain, "urns: roll(1, 9),\n" + plain))
        options = ["-s", 1, "-n", 256, "-f", "evidence"]
        before, after = (
            [{stage["name"]: stage["result"] for stage in json.loads(line)["stages"]}
             for line in harness.succeed(program, *options).splitlines()]
            for program in (self.program, harness.build(copy, self.folder)))
        for old, new in zip(before, after):
            self.assertEqual((old["history"], old["mission"]), (new["history"], new["mission"]))
            self.assertNotEqual(old["words"], new["words"])

    def test_two_routes_reach_the_finale_by_different_cycles(self):
        for index in harness.sample(range(512), 12):
            ir = self.ir(index)
            for steps, ending in (BY_THE_FLOOD, "court"), (BY_THE_SHORTCUT, "cartographer"):
                self.assertEqual(Reader(ir).after(*route(ir, steps)).at["id"],
                                 f"P_vault_account_{ending}")

    def test_only_the_true_account_wins(self):
        blames = {graph["value"]["measures"]["blame"]: i for i, graph in enumerate(self.graphs)}
        for blame, account in [("cartographers", "court"), ("court", "cartographer"),
                               ("sea", "uncertain")]:
            passages = self.ir(blames[blame])["passages"]
            self.assertEqual([passage["id"] for passage in passages if passage["role"] == "ending"],
                             [f"P_vault_account_{account}"])

    def test_the_return_cycle_opens_with_the_counterseal(self):
        ir = self.ir(0)
        at_the_hall = BY_THE_SHORTCUT[:BY_THE_SHORTCUT.index("L_r_f") + 1]
        self.assertEqual(route(ir, [*at_the_hall, "L_f_l", "L_l_g"])[-1], "L_l_g")
        with self.assertRaisesRegex(AssertionError, "no L_l_f"):
            route(ir, ["L_e_g", "L_g_t", "L_t_l", "L_play_sealed_ascent", "L_l_f"])

    def test_every_game_has_one_look(self):
        self.assertEqual({self.ir(i)["meta"]["theme"] for i in range(4)}, {"eldritch_deep_sea"})

    def test_the_courts_bar_is_lifted_once(self):
        barred = next(i for i, graph in enumerate(self.graphs) if "prereq" in ways(graph)["G_L"])
        ir, up = self.ir(barred), ["L_e_g", "L_g_t", "L_t_l", "L_l_g"]
        told = Reader(ir).after(*route(ir, [*up, "L_g_l", "L_l_g"])).told
        self.assertEqual("".join(told).count("You lift the court's bar"), 1)

    def test_the_terminal_plays_it_across_a_save(self):
        blames = [graph["value"]["measures"]["blame"] for graph in self.graphs]
        ir, numbers = self.ir(blames.index("court")), []
        state = Reader(ir)
        for link in route(ir, BY_THE_SHORTCUT):
            numbers.append(f"{state.open.index(state.links[link]) + 1}\n")
            state = state.after(link)
        play = [harness.GGC, "play", self.folder / "graph.json", "--save", self.folder / "save"]
        self.assertNotIn("You have won", harness.succeed(*play, input="".join(numbers[:9])))
        self.assertIn("You have won", harness.succeed(*play, input="".join(numbers[9:])))


if __name__ == "__main__":
    unittest.main()
