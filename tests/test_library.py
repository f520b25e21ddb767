"""Each primitive of std.dungeon, std.dag and std.cyclic makes the rewrite that its page shows.

    tests/run.py build -k test_library
"""

import json
import re
import unittest
from collections import Counter

import harness
from library_fixture import Referee

FOLDER = harness.ROOT / "tests" / "library"
LOCK = {"prereq": {"pairId": "old"}}


def level(*edges):
    """A graph file of edges such as ("a", "win", {...}). Other nodes than these two are rooms."""
    names = dict.fromkeys(name for edge in edges for name in edge[:2])
    nodes = [{"v": v, "value": {"type": v if v in ("start", "win") else "room", "nodeId": v}}
             for v in names]
    return {"nodes": nodes, "edges": [{"v": v, "w": w, "value": label} for v, w, label in edges]}


def path(v, w, **fields):
    return (v, w, {"type": "path", **fields})


def corridor(v, w, **fields):
    back = (w, v, {"type": "backtrack", "prereq": {"traversed": v + w}})
    return [path(v, w, edgeId=v + w, **fields), back]


def labels(graph, part, kind):
    return [x["value"] for x in graph[part] if x["value"]["type"] == kind]


def by_name(graph):
    """Each edge's label, by the nodeIds of its ends less their numbers."""
    names = {n["v"]: re.sub(r"_\d+$", "", n["value"]["nodeId"]) for n in graph["nodes"]}
    return {(names[e["v"]], names[e["w"]]): e["value"] for e in graph["edges"]}


def moves(graph, place, facts):
    """The states that follow one, by the rules of play."""
    for edge in graph["edges"]:
        label = edge["value"]
        needs = {(k, v) for k, v in label.get("prereq", {}).items() if k not in ("link", "after")}
        taken = ("traversed", label.get("edgeId"))
        if edge["v"] == place and needs <= facts and not (label.get("oneTime") and taken in facts):
            (node,) = (n["value"] for n in graph["nodes"] if n["v"] == edge["w"])
            found = {("pairId", node["pairId"])} if node["type"] == "key" else set()
            if node["type"] == "room":
                found.add(("visited", node["nodeId"]))
            yield label, (edge["w"], facts | found | ({taken} if "edgeId" in label else set()))


class Rewrites(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        cls.program = harness.build(FOLDER / "each.gg", folder)

    def after(self, graph, *stages, seed=1):
        for stage in stages:
            graph = json.loads(harness.succeed(self.program, "-s", seed, "-S", stage, "-i", "-",
                                               input=json.dumps(graph)))
        return graph

    def assert_shape(self, graph, shape):
        """In `shape`, a=b is a path with its backtrack, and a>b any one edge."""
        edges, wanted = by_name(graph), []
        for v, kind, w in re.findall(r"(\w+)([=>])(\w+)", shape):
            wanted += [(v, w), (w, v)] if kind == "=" else [(v, w)]
            if kind == "=":
                self.assertEqual(edges[w, v]["prereq"], {"traversed": edges[v, w]["edgeId"]})
        self.assertEqual((sorted(edges), len(graph["edges"])), (sorted(wanted), len(wanted)))
        return edges

    def test_start_and_approach(self):
        first = self.after({"nodes": [{"v": "1", "value": "START"}]}, "init")
        self.assert_shape(first, "start>win")
        self.assertEqual([node["value"]["floor"] for node in first["nodes"]], [1, 1])
        self.assert_shape(self.after(first, "approach_again"), "start=approach approach>win")
        rooms = labels(self.after(first, "approach", "approach_again"), "nodes", "room")
        self.assertEqual(len({room["nodeId"] for room in rooms}), 3)

    def test_a_path_is_split_with_or_without_a_backtrack(self):
        for given in level(path("a", "b")), level(*corridor("a", "b")):
            self.assert_shape(self.after(given, "midpoint"), "a=room room=b")
            edges = self.assert_shape(self.after(given, "key_door"), "a=key a=door door=b")
            self.assertRegex(edges["door", "b"]["prereq"]["pairId"], r"^pair_\d+$")

    def test_one_way_needs_a_way_back(self):
        self.assert_shape(self.after(level(path("a", "b")), "one_way"), "a>b")
        edges = self.assert_shape(self.after(level(*corridor("a", "b")), "one_way"),
                                  "a>room room>b b>a")
        self.assertEqual(edges["room", "b"]["edgeId"], "ab")

    def test_branches(self):
        given = level(*corridor("a", "b"))
        self.assert_shape(self.after(given, "dead_end"), "a=b a=deadend")
        self.assert_shape(self.after(given, "parallel"), "a=b a=room room=b")
        self.assert_shape(self.after(level(path("a", "win")), "parallel"), "a>win a=room room>win")
        healed = self.after(given, "potion")
        self.assert_shape(healed, "a=b a=potion")
        self.assertEqual(labels(healed, "nodes", "potion")[0]["healValue"], 0.5)

    def test_a_gated_edge_stays_gated(self):
        for stages in ["midpoint"], ["parallel"], ["set_piece"], ["refine", "battle"]:
            graph = self.after(level(*corridor("a", "b", **LOCK)), *stages)
            exits = [label for (v, _), label in by_name(graph).items() if v == "a"]
            self.assertEqual({label["prereq"]["pairId"] for label in exits}, {"old"}, stages)

    def test_no_door_goes_on_a_route_that_has_a_twin(self):
        twins = self.after(level(*corridor("a", "b")), "parallel")
        self.assertEqual(self.after(twins, "key_door")["edges"], twins["edges"])

    def test_goal_lock_shuts_every_way_in(self):
        self.assert_shape(self.after(level(path("a", "win")), "goal_lock"),
                          "a=goalkey a=goaldoor goaldoor>win")
        self.assert_shape(self.after(level(path("a", "win")), "one_way_lock"),
                          "a>goalkey a>goaldoor goaldoor>win")
        several = level(path("a", "win"), path("b", "win"))
        edges = self.assert_shape(self.after(several, "goal_lock"),
                                  "a>goaldoor b>goaldoor goaldoor=goalkey goaldoor>win")
        self.assertRegex(edges["goaldoor", "win"]["prereq"]["pairId"], r"^goalpair_\d+$")

    def test_a_cycle_returns_to_the_fork(self):
        graph = self.after(level(*corridor("a", "b")), "key_door", "close_cycle")
        edges = self.assert_shape(graph, "a=key a=door door=b b>a")
        self.assertEqual(edges["b", "a"]["prereq"], {"visited": "a"})

    def test_pruning_needs_another_route(self):
        direct = path("start", "win")
        self.assert_shape(self.after(level(direct), "prune"), "start>win")
        self.assert_shape(self.after(level(direct), "parallel", "prune"), "start=room room>win")

    def test_a_backtrack_opens_with_its_path(self):
        before = level(*corridor("start", "a"), *corridor("a", "b", **LOCK),
                       *corridor("b", "c", oneTime=True))
        edges = by_name(self.after(before, "two_way"))
        backs = [("a", "start"), ("b", "a"), ("c", "b")]
        self.assertEqual([edges[way].get("prereq") for way in backs],
                         [None, LOCK["prereq"], {"traversed": "bc"}])

    def test_battle(self):
        graph = self.after(level(*corridor("a", "b")), "refine", "battle")
        outcomes = {label["role"]: label for label in labels(graph, "edges", "consequence")}
        self.assertEqual(Counter(label["type"] for label in by_name(graph).values()),
                         {"path": 1, "backtrack": 1, "choice": 4, "retreat": 2, "consequence": 8})
        self.assertEqual({role for role, label in outcomes.items() if label.get("edgeId") == "ab"},
                         {"attack-victory", "defend-victory"})
        tuned = outcomes["attack-death"]
        self.assertEqual((tuned["weight"], tuned["playerDamage"]), (0.05, 1))

    def test_a_puzzles_answers_look_alike(self):
        graph = self.after(level(("a", "b", {"type": "puzzle"})), "puzzle", "decorate")
        edges = self.assert_shape(graph, "a>puzzle puzzle>b puzzle>distractor1 puzzle>distractor2 "
                                         "distractor1>a distractor2>a")
        answers = labels(graph, "edges", "choice")
        self.assertEqual([x for x in answers if x["correct"]], [edges["puzzle", "b"]])
        self.assertEqual(len({(x["link"], x["dot"]["label"]) for x in answers}), 1)

    def test_a_set_piece_is_offered_once(self):
        graph = self.after(level(*corridor("a", "b")), "set_piece")
        state, offers = ("a", frozenset()), []
        for _ in range(8):
            choices = list(moves(graph, *state))
            if state[0] == "a":
                offers.append([label["type"] for label, _ in choices])
            state = choices[0][1]
        self.assertEqual(offers, [["setpiece_entry", "setpiece_decline"], ["setpiece_bypass"]])

    def test_set_pieces_leave_no_trap(self):
        given = level(*corridor("start", "a"), *corridor("a", "b"), *corridor("b", "c"),
                      path("c", "win"))
        for seed in range(6):
            graph = self.after(given, "parallel", "set_pieces", "key_door", seed=seed)
            self.assertEqual(len(labels(graph, "edges", "setpiece_entry")), 2)
            sources, waiting = {("start", frozenset()): []}, [("start", frozenset())]
            for state in waiting:
                for _, following in moves(graph, *state):
                    if following not in sources:
                        waiting.append(following)
                    sources.setdefault(following, []).append(state)
            (goal,) = (n["v"] for n in graph["nodes"] if n["value"]["type"] == "win")
            winning = [state for state in sources if state[0] == goal]
            for state in winning:
                winning += sources.pop(state, [])
            self.assertEqual(sources, {}, seed)

    def test_dag_rules(self):
        given = level(path("a", "b"))
        self.assert_shape(self.after(given, "dag_midpoint"), "a>dag_room dag_room>b")
        self.assert_shape(self.after(given, "fork_join"),
                          "a>dag_fork1 dag_fork1>b a>dag_fork2 dag_fork2>b")
        edges = self.assert_shape(
            self.after(given, "dag_key_lock"),
            "a>dag_key dag_key>dag_join a>dag_skip dag_skip>dag_join dag_join>b dag_join>dag_loss")
        self.assertEqual([ends for ends in edges if "prereq" in edges[ends]], [("dag_join", "b")])
        for stage in "dag_midpoint", "fork_join", "dag_key_lock":
            self.assert_shape(self.after(level(path("a", "b", **LOCK)), stage), "a>b")

    def test_a_clue_opens_the_shortcut(self):
        graph = self.after(level(*corridor("a", "b")), "shortcut")
        (flag,) = (room["sets"] for room in labels(graph, "nodes", "room") if "sets" in room)
        self.assertEqual(by_name(graph)["a", "b"]["prereq"], {"flag": flag})

    def test_a_key_lies_round_a_loop(self):
        graph = self.after(level(*corridor("a", "b")), "lock_cycle")
        self.assertEqual(by_name(graph)["key", "a"]["type"], "return")
        self.assertEqual(labels(graph, "nodes", "key")[0]["cycle"]["function"], "lock_and_key")

    def test_two_calls_have_their_own_limits_and_fields(self):
        graph = self.after(level(path("a", "b")), "twice")
        self.assertEqual([cave["depth"] for cave in labels(graph, "nodes", "cave")], [7, 7])
        self.assertEqual(len(labels(graph, "nodes", "room")), 2 + 3)
        self.assertEqual(len({edge["edgeId"] for edge in labels(graph, "edges", "path")}), 6)
        self.assertTrue(any("dark" in edge for edge in labels(graph, "edges", "path")))

    def test_decoration_keeps_other_styles(self):
        graph = self.after(level(path("a", "b", dot={"color": "red"})), "decorate")
        self.assertEqual(graph["edges"][0]["value"]["dot"], {"color": "red", "label": "path"})
        self.assertEqual(graph["nodes"][0]["value"]["dot"], {"label": "room"})


class Promises(harness.TestCase):
    def test_any_mix_is_sound(self):
        referee = Referee(FOLDER / "mix.gg", self.folder)
        sizes = [{"steps": steps} for steps in (1, 2, 3, 5, 8, 12, 30)]
        for size, reports in zip(sizes, referee.judge(10_000 if harness.SWEEP else 300, sizes)):
            self.assertEqual([report for report in reports if report["fault"]][:1], [], size)

    def test_the_referee_finds_flaws(self):
        faults = {
            "": "",
            "bypass": "a key is not needed",
            "stranding": "a move strands the player",
            "self_lock": "the goal cannot be reached",
            "clash": "two nodes share an id",
        }
        reports = Referee(FOLDER / "given.gg", self.folder).judge(1, [{"flaw": f} for f in faults])
        self.assertEqual([report["fault"] for (report,) in reports], list(faults.values()))


class Faults(harness.TestCase):
    def test_a_fault_in_the_library_names_the_authors_call(self):
        grammar = self.write("signs.gg", """use std.phrase;
            param first = 9; param second = 9;
            def sign(most) = phrasing("b", "Keep out.", max_characters: most);
            start #a{line: phrasing("a", "Keep out.", max_characters: first)},
              #b{line: sign(second)};""")
        program = harness.build(grammar, self.folder)
        for param, line in [("first", 4), ("second", 3)]:
            self.assertRegex(
                harness.run(program, "-s", 1, "--set", f"{param}=2").stderr,
                rf"^error: signs.gg:{line}: through <ggc>/std/phrase.gg:\d+: in start: the fall")

    def test_so_does_one_at_compile_time(self):
        grammar = self.write("signs.gg", """use std.phrase;
            const SIGNS = [phrasing("a", "Fine."),
                           phrasing("b", "Keep out.", max_characters: 2)];
            start #a{lines: SIGNS};""")
        self.assert_exits(harness.ggc("check", grammar), 1, "signs.gg:3:28: note: while this")


if __name__ == "__main__":
    unittest.main()
