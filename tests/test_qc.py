"""`ggc qc`, and the solver as grammars call it. tests/unit/play holds it against brute force."""

import json
import shutil
import unittest

import harness
from harness import ggc
from levels_fixture import HARD_SHAPES, Level, battles


def sound():
    level = Level()
    level.corridor("start", "hall")
    level.corridor("hall", level.node("key", "cellar", pairId="brass"))
    level.corridor("hall", "vault", prereq={"pairId": "brass"})
    level.edge("vault", "win")
    return level


def self_locked():
    level = Level()
    level.corridor("start", "vault", prereq={"pairId": "brass"})
    level.corridor("vault", level.node("key", "cellar", pairId="brass"))
    level.edge("vault", "win")
    return level


def bypassed():
    level = sound()
    level.corridor(level.corridor("hall", "drain"), "vault")
    return level


def one_way():
    level = Level()
    level.corridor("start", level.node("key", "cellar", pairId="brass"))
    level.edge("start", "pit")
    level.edge("pit", "win", prereq={"pairId": "brass"})
    return level


def spent():
    level = Level()
    level.edge("start", "island", oneTime=True, edgeId="bridge")
    level.edge("island", "start")
    level.edge("island", "win")
    return level


class Case(harness.TestCase):
    def words(self, level, *options, code=0):
        done = ggc("qc", "-", *options, input=level.json())
        self.assertEqual((done.returncode, done.stderr), (code, ""))
        return done.stdout

    def facts(self, level, code=0):
        return json.loads(self.words(level, "--json", code=code))

    def refusal(self, code, *arguments, **options):
        done = ggc("qc", *arguments, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stderr


def route(moves):
    return [move["w"] for move in moves]


class Diagnoses(Case):
    MARKS = ["self-lock", "bypass", "one-way edge", "one-time edge"]

    def diagnosis(self, level, code, mark):
        """The facts, once the words are seen to give this diagnosis and no other."""
        words = self.words(level, code=code)
        self.assertEqual([m for m in self.MARKS if m in words], [mark] if mark else [], words)
        return self.facts(level, code)

    def test_it_says_that_wounds_are_not_counted(self):
        level = sound()
        self.assertNotIn("Health", self.words(level))
        level.edge("hall", "start", playerDamage=0.5)
        self.assertIn("Health: not counted", self.words(level))

    def test_a_sound_level(self):
        facts = self.diagnosis(sound(), 0, None)
        self.assertEqual(route(facts["solution"]["moves"]),
                         ["hall", "cellar", "hall", "vault", "win"])
        self.assertTrue(facts["solution"]["shortest"])
        self.assertEqual([(x["name"], x["verdict"]) for x in facts["locks"]], [("brass", "needed")])
        self.assertEqual((facts["depth"], facts["trap"]), (1, None))

    def test_a_self_lock(self):
        facts = self.diagnosis(self_locked(), 3, "self-lock")
        self.assertIs(facts["winnable"], False)
        self.assertEqual(facts["locks"][0]["verdict"], "self_lock")
        self.assertEqual(facts["unreachable"], ["win", "vault", "cellar"])
        self.assertEqual(facts["never_open"], [{"edge": 0, "v": "start", "w": "vault"}])

    def test_a_bypass(self):
        lock = self.diagnosis(bypassed(), 0, "bypass")["locks"][0]
        self.assertEqual((lock["verdict"], lock["needed"]), ("bypass", False))
        self.assertEqual(route(lock["bypass"]), ["hall", "drain", "vault"])

    def test_a_lock_that_still_keeps_the_player_out_is_no_bypass(self):
        level = bypassed()
        level.corridor("hall", "closet", prereq={"pairId": "brass"})
        self.assertEqual(self.diagnosis(level, 0, None)["locks"][0]["verdict"], "optional")

    def test_a_trap_behind_a_one_way_edge(self):
        facts = self.diagnosis(one_way(), 3, "one-way edge")
        self.assertIs(facts["winnable"], True)
        trap = facts["trap"]
        self.assertEqual((trap["kind"], route(trap["moves"]), trap["lacks"]),
                         ("one_way", ["pit"], ["brass"]))

    def test_a_spent_one_time_edge(self):
        trap = self.diagnosis(spent(), 3, "one-time edge")["trap"]
        self.assertEqual((trap["kind"], route(trap["moves"])),
                         ("spent_one_time", ["island", "start"]))
        self.assertEqual(trap["spent"], {"edge": 0, "v": "start", "w": "island"})

    def test_keys_behind_each_other_are_self_locks(self):
        level = Level()
        for key, other in ("ab", "ba"):
            level.corridor("start", level.node("key", pairId=key), prereq={"pairId": other})
        self.assertEqual([x["verdict"] for x in self.facts(level, 3)["locks"]], ["self_lock"] * 2)

    def test_a_certain_loss_is_no_trap_until_it_can_be_put_off(self):
        level = one_way()
        level.edge(level.edge("pit", "slide"), level.node("loss"))
        self.assertIn("Trap: none.", self.words(level))
        level.edge("slide", "pit")
        self.assertIn("Trap: yes", self.words(level, code=3))

    def test_a_level_without_its_ends(self):
        for end in ("start", "win"):
            level = sound()
            level.nodes[end] = {"type": "room"}
            self.assertIn(f'no node has the type "{end}"', self.words(level, code=3))

    def test_a_solution_is_called_shortest_only_where_that_is_proven(self):
        words, solution = self.words(battles(40)), self.facts(battles(40))["solution"]
        self.assertNotIn("shortest", words)
        self.assertFalse(solution["shortest"])
        self.assertLess(solution["at_least"], solution["length"])

    def test_a_long_row_of_locks_has_a_proven_shortest_solution(self):
        level, here = Level(), "start"
        for key in range(2500):
            level.corridor(here, level.node("key", pairId=key))
            here = level.corridor(here, level.node(), prereq={"pairId": key})
        level.edge(here, "win")
        solution = self.facts(level)["solution"]
        self.assertEqual((solution["length"], solution["shortest"]), (3 * 2500 + 1, True))


class HardShapes(Case):
    def check(self, shape):
        """Far too many states to list, and still no answer is unknown."""
        keys = 60 if harness.SWEEP else 20
        facts = self.facts(shape(keys))
        self.assertEqual(sum(lock["verdict"] == "needed" for lock in facts["locks"]), keys)
        self.assertNotIn("unknown", [lock["verdict"] for lock in facts["locks"]])
        self.assertEqual((facts["unreachable"], facts["undecided"]), ([], 0))

        # A drop to just before the last door, past its key.
        level = shape(keys)
        door = [e for e in level.edges if "pairId" in e["value"].get("prereq", {})][-1]
        level.edge("start", "ledge")
        level.edge("ledge", door["w"], prereq=door["value"]["prereq"])
        self.assertEqual(route(self.facts(level, 3)["trap"]["moves"]), ["ledge"])


for hard_shape in HARD_SHAPES:
    harness.add_test(HardShapes, hard_shape.__name__, HardShapes.check, hard_shape)


class Files(Case):
    def test_a_graph_as_graphgram_writes_it(self):
        text = json.dumps(json.loads(one_way().json()), indent=2)
        plain = self.words(one_way(), code=3)
        for form in (text, "\ufeff" + text.replace("\n", "\r\n"), f"window.GRAPH = {text};\n"):
            self.assertEqual(ggc("qc", "-", input=form).stdout, plain)

    def test_a_graph_on_each_line(self):
        lines = "\r\n".join([sound().json(), "", one_way().json(), self_locked().json()])
        done = ggc("qc", "-", input=lines)
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stdout, r"^<stdin>, line 3: trap.*\n.*line 4: not win.*\n1 of 3 ")
        reports = ggc("qc", "-", "--json", input=lines).stdout.splitlines()
        self.assertEqual([json.loads(line)["ok"] for line in reports], [True, False, False])

    def test_bad_files(self):
        self.assertIn("cannot read", self.refusal(1, self.folder / "absent.json"))
        self.assertIn("<stdin>:1:", self.refusal(1, "-", input='{"nodes": ['))
        for fields in ({"prereq": "brass"}, {"prereq": {"evidence": -1}}, {"oneTime": "yes"},
                       {"prereq": {"pairId": {}}}):
            level = sound()
            level.edge("hall", "win", **fields)
            self.assertIn('at node "hall"', self.refusal(1, "-", input=level.json()))

    def test_bad_usage(self):
        graph = self.write("level.json", sound().json())
        for arguments in ([], [graph, graph], [graph, "-s", 1], [graph, "-o", "report.json"],
                          [graph, "--draw", "trap"], [graph, "--draw", "key", "-o", "a.dot"]):
            self.assertIn("error: ", self.refusal(2, *arguments, cwd=self.folder))

    def test_names_stay_text(self):
        level, name = Level(), 'a "b"\n\\<c>'
        level.edge(level.edge("start", level.node("key", name, pairId=name)), "win")
        facts = self.facts(level)
        self.assertEqual(facts["locks"][0]["name"], name)
        self.assertEqual(route(facts["solution"]["moves"]), [name, "win"])
        self.assertIn(json.dumps(name), self.words(level, "-o", self.folder / "a.dot"))

    def test_pictures(self):
        picture = self.folder / "level.dot"
        self.words(one_way(), "-o", picture, code=3)
        self.assertIn('label="pit\\nTRAP"', picture.read_text())
        self.words(one_way(), "-o", picture, "--draw", "solution", code=3)
        self.assertRegex(picture.read_text(), r'4 -> 2 \[.*label=" 4\\nkey brass "')
        if shutil.which("dot"):
            self.words(one_way(), "-o", self.folder / "level.svg", code=3)
            self.assertIn(">TRAP<", (self.folder / "level.svg").read_text())


ASKING = """
param test = "";
start #start -> #win;

stage mark each { (a: #room) => (a += {early: true}) where can_reach(a, without_key: "brass"); }
stage cut when test == "cut" each { (a: #start) -[e]-> b => a, b; }
stage heed each { (a: #start) => (a += {sure: true}) where !(solution_length() < 0); }
gate plain: test != "plain" || solution_length() > 0;
gate negated: test != "negated" || !(solution_length() < 0);

measure winnable = winnable();
measure trap_free = trap_free();
measure all_reachable = all_reachable();
measure needed = [needed_keys(), all_keys_needed(), key_needed("brass"), key_needed("other")];
measure self_locked = self_locked_keys();
measure depth = lock_depth();
measure length = solution_length();
measure at_least = [takes_at_least(5), takes_at_least(6)];
measure early = collect(a.nodeId for (a: {early: true}));
measure sure = exists(({sure: true}));
"""

SOMETIMES_TRAPPED = """
param odds = 0.5;
start (s: #start) -> #win, s -> ({type: rand() < odds ? "pit" : "loss"});
gate fair: odds >= 0 && odds <= 1;
"""


class Grammars(Case):
    def test_natives(self):
        program = harness.build(self.write("asking.gg", ASKING), self.folder)

        def run(level, test=""):
            return harness.run(program, "-s", 1, "-i", "-", "--set", f"test={test}",
                               input=level.json())

        def measures(level, test=""):
            return json.loads(run(level, test).stdout)["value"]["measures"]

        self.assertEqual(measures(sound()), {
            "winnable": True, "trap_free": True, "all_reachable": True, "self_locked": [],
            "needed": [["brass"], True, True, False], "depth": 1, "length": 5,
            "at_least": [True, False], "early": ["hall"], "sure": True})
        self.assertEqual(measures(bypassed())["needed"], [[], False, False, False])
        self.assertEqual(measures(bypassed())["early"], ["hall", "vault", "drain"])
        self.assertEqual(measures(self_locked())["self_locked"], ["brass"])
        self.assertFalse(measures(self_locked())["all_reachable"])
        self.assertFalse(measures(one_way())["trap_free"])
        self.assertFalse(measures(sound(), "cut")["winnable"], "an answer outlived its graph")

        # This level's shortest solution is past the budget.
        unknown = measures(battles(40))
        self.assertEqual(("length" in unknown, unknown["sure"]), (False, False))
        for gate in ("plain", "negated"):
            self.assertEqual(run(sound(), gate).returncode, 0)
            self.assertEqual(run(battles(40), gate).returncode, 3)

    def test_seeds(self):
        grammar = self.write("sometimes.gg", SOMETIMES_TRAPPED)
        lines = ggc("qc", grammar, "-s", 5, "-n", 20, "--json").stdout.splitlines()
        failing = [facts["seed"] for facts in map(json.loads, lines) if not facts["ok"]]
        self.assertTrue(len(lines) == 20 and 0 < len(failing) < 20)
        done = ggc("qc", grammar, "-s", 5, "-n", 20)
        *listed, summary = done.stdout.splitlines()
        self.assertEqual([line.split(":")[0] for line in listed], [f"seed {s}" for s in failing])
        self.assertEqual(done.returncode, 3)
        self.assertRegex(summary, f"^{20 - len(failing)} of 20 levels")

        self.assertEqual(ggc("qc", grammar, "-n", 20, "--set", "odds=0").returncode, 0)
        self.assertIn("odds", self.refusal(2, grammar, "--set", "ods=2"))
        self.assertIn("one level", self.refusal(2, grammar, "-n", 2, "-o", self.folder / "a.svg"))

    def test_a_rejected_level_is_reported_as_its_gate_found_it(self):
        grammar = self.write("sometimes.gg", SOMETIMES_TRAPPED)
        done = ggc("qc", grammar, "-s", 1, "--set", "odds=2")
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, r"^error: seed 1: sometimes.gg:4: the gate fair failed\n$")
        self.assertRegex(done.stdout, "(?s)^seed 1, as the gate fair found it: 3 nodes.*"
                                      "Trap: yes.*start#1 -> pit#3")
        done = ggc("qc", grammar, "-s", 1, "-n", 2, "--set", "odds=-1", "--json")
        self.assertEqual(done.returncode, 3)
        self.assertEqual([[facts[key] for key in ("seed", "ok", "rejected", "winnable", "trap")]
                          for facts in map(json.loads, done.stdout.splitlines())],
                         [[seed, False, True, True, None] for seed in "12"])


if __name__ == "__main__":
    unittest.main()
