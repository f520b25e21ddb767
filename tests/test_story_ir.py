"""Story IR: made from graphs, read, validated and checked. What a story means is judged by the
reader in story_fixture.py."""

import json
import random
import unittest

import harness
import story_fixture as fixture
from story_fixture import FILES, Reader, load, story

CASES = 1500 if harness.SWEEP else 120


def graph(nodes, edges):
    return json.dumps({
        "nodes": [{"v": str(i), "value": label} for i, label in enumerate(nodes)],
        "edges": [{"v": str(v), "w": str(w), "value": label} for v, w, label in edges],
    })


def ir_of(text):
    return json.loads(harness.succeed(harness.GGC, "story", "-", input=text))


def check(ir):
    done = harness.ggc("story", "-", "--check", "--json", input=json.dumps(ir))
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def small_ir(variables, roles, links):
    """Passages are P0, P1, ...; a link is (from, to, condition, effects)."""
    return {
        "irVersion": 1, "meta": {}, "items": [], "start": "P0", "endings": [],
        "vars": [{"name": name, "init": init} for name, init in variables.items()],
        "passages": [{"id": f"P{i}", "title": f"Place {i}", "role": role, "text": "", "onEnter": [],
                      "links": [f"L{j}" for j, link in enumerate(links) if link[0] == i]}
                     for i, role in enumerate(roles)],
        "links": [{"id": f"L{j}", "from": f"P{v}", "to": f"P{w}", "linkText": f"Way {j}",
                   "condition": condition, "onTraverse": effects}
                  for j, (v, w, condition, effects) in enumerate(links)],
    }


def flag(name, value=True):
    return {"var": name, "is": value}


def assign(name, value=True):
    return {"op": "set", "var": name, "value": value}


def add(name, value):
    return {"op": "add", "var": name, "value": value}


class House(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.text = story(FILES / "house.json")
        cls.ir = json.loads(cls.text)
        cls.hall = Reader(cls.ir)
        cls.hound = cls.hall.choosing(
            "Go to the shed", "Leave the shed", "Go to the stair", "Unlock the door")

    def test_layout(self):
        self.assertEqual(self.text, json.dumps(self.ir, indent=2, ensure_ascii=False) + "\n")
        for found, keys in [
            (self.ir, "irVersion meta vars items passages links start endings"),
            (self.ir["meta"], "title id seed theme grammar generator topology puzzles budget"),
            (self.ir["vars"][0], "name kind ref init"),
            (self.ir["items"][0], "id var name description takeText carryText"),
            (self.ir["passages"][0], "id hostId nodeId type role title text status onEnter links "
                                     "tags"),
            (self.ir["links"][0], "id edgeId from to type kind weight linkText text closedText "
                                  "condition whenBlocked onTraverse"),
        ]:
            self.assertEqual(list(found), keys.split())
        self.assertEqual([passage["id"] for passage in self.ir["passages"][:3]],
                         ["P_hall", "P_shed", "P_door"])
        self.assertEqual([variable["name"] for variable in self.ir["vars"][:2]], ["hp", "moves"])

    def test_a_lock(self):
        self.assertEqual(self.hall.choosing("Go to the stair").refusals, ["It is locked."])
        self.assertIn("The lock turns.", self.hound.told)
        self.assertNotIn("The lock turns.", self.hound.choosing("Run", "Climb the stair").told)

    def test_a_secret_is_a_key_and_its_evidence_counts_once(self):
        self.assertNotIn("Mention the debt", self.hall.choosing("Talk to the cook").captions)
        twice = self.hound.choosing("Run", "Leave the stair",
                                    *["Search the desk", "Leave the desk"] * 2)
        to_the_parlour = "Go to the stair", "Climb the stair", "Strike", "The hound flees."
        self.assertNotIn("Accuse the butler", twice.choosing(*to_the_parlour).captions)
        both = twice.choosing("Talk to the cook", "Mention the debt", "Continue",
                              "Give the letter back", "Leave the cook", *to_the_parlour)
        self.assertEqual(both.captions[:2], ["Accuse the badly paid maid", "Accuse the butler"])
        self.assertEqual(both.choosing("Accuse the butler").at["role"], "ending")
        self.assertEqual(both.choosing("Accuse the badly paid maid").at["role"], "death")

    def test_a_one_time_way_and_a_flag(self):
        after = self.hall.choosing("Slide down the coal chute", "Climb the steps")
        self.assertEqual(set(self.hall.captions) ^ set(after.captions),
                         {"Slide down the coal chute", "Jump through the grate"})
        self.assertEqual(after.shut + self.hall.shut, [])

    def test_a_potion_heals_once_and_up_to_full_health(self):
        drink = "Go to the pantry", "Leave the pantry"
        hurt = self.hall.choosing("Slide down the coal chute", "Climb the steps")
        self.assertEqual([hurt.choosing(*drink * n).values["hp"] for n in range(3)], [50, 80, 80])
        self.assertEqual(self.hall.choosing(*drink).values["hp"], 100)

    def test_wounds_kill_and_monsters_tire(self):
        bite = "Strike", "You are bitten, and so is it."
        dying = self.hound.choosing(*bite * 4)
        self.assertEqual(dying.captions, ["Fall to your wounds"])
        self.assertEqual(dying.choosing("Fall to your wounds").at["id"], "P_dead")
        healed = self.hound.choosing(*bite, "Run", "Leave the stair", "Go to the pantry",
                                     "Leave the pantry", "Go to the stair", "Climb the stair")
        self.assertEqual(healed.values["monster_hp"], 100)
        gentle = ir_of((FILES / "house.json").read_text().replace('"playerDamage": 0.3', '"x": 0'))
        beaten = Reader(gentle).choosing("Go to the shed", "Leave the shed", "Go to the stair",
                                         "Unlock the door", *bite * 4)
        self.assertEqual(beaten.captions, ["Finish the fight"])
        self.assertEqual(beaten.choosing("Finish the fight").at["id"], "P_parlour")

    def test_a_beaten_monster_stays_beaten(self):
        graph_file = load(FILES / "house.json")
        names = {node["value"].get("nodeId"): node["v"] for node in graph_file["nodes"]}
        graph_file["edges"].append({"v": names["hall"], "w": names["hound"],
                                    "value": {"link": "Whistle"}})
        graph_file["edges"].append({"v": names["parlour"], "w": names["hall"],
                                    "value": {"link": "Slip out"}})
        hall = Reader(ir_of(json.dumps(graph_file)))
        back = hall.choosing("Whistle", "Strike", "The hound flees.", "Slip out")
        (past,) = set(back.captions) - set(hall.captions)
        self.assertNotIn("Whistle", back.captions)
        self.assertEqual(back.choosing(past).at["id"], "P_parlour")
        self.assertFalse(hall.choosing("Whistle", "Run").values["past_hound"])


class FromGraphs(harness.TestCase):
    def test_names_collide(self):
        nodes = [{"nodeId": name} for name in ("A b", "a-b", "\N{OLD KEY}", "a_b_2")]
        ir = ir_of(graph(nodes, [(0, w, {"edgeId": "way"}) for w in (1, 2, 3)]))
        self.assertEqual([passage["id"] for passage in ir["passages"]],
                         ["P_a_b", "P_a_b_2", "P_x", "P_a_b_2_2"])
        self.assertEqual([link["id"] for link in ir["links"]], ["L_way", "L_way_2", "L_way_3"])
        self.assertEqual([passage["role"] for passage in ir["passages"]], ["start"] + 3 * ["death"])

    def test_what_cannot_be_reached_is_left_out(self):
        done = harness.ggc("story", "-", input=graph(["a", "b", None], [(1, 0, None)]))
        self.assertEqual([p["hostId"] for p in json.loads(done.stdout)["passages"]], ["1", "0"])
        self.assertIn("1 of the nodes", done.stderr)

    def test_a_solved_riddle_stays_solved(self):
        ir = ir_of(graph(
            [{"type": "start"}, {"type": "puzzle_intro"}, {"type": "room"},
             {"type": "key", "pairId": "k"}, {"type": "win"}],
            [(0, 1, {"link": "Ask"}), (1, 0, {"correct": False, "link": "No"}),
             (1, 2, {"correct": True, "link": "Yes", "repeatLink": "Pass"}),
             (2, 0, {"link": "Back"}), (0, 3, {"link": "Key", "prereq": {"visited": "yard"}}),
             (3, 0, {}), (2, 4, {"prereq": {"pairId": "k"}})]
        ).replace('"room"', '"room", "nodeId": "yard"'))
        self.assertEqual(Reader(ir).choosing("Ask", "No").captions, ["Ask"])
        self.assertEqual(Reader(ir).choosing("Ask", "Yes", "Back").captions, ["Pass", "Key"])
        self.assertIn("L_past_1", check(ir)[1]["solution"])

        # The solver may take the way in to stay open only while there is a way past.
        ir["passages"][0]["links"].remove("L_past_1")
        ir["links"] = [link for link in ir["links"] if link["id"] != "L_past_1"]
        self.assertIs(check(ir)[1]["winnable"], False)

    def test_many_riddles_leave_the_check_exact(self):
        nodes, edges = [{"type": "start"}, {"type": "win"}], [(0, 1, {})]
        for riddle in range(2, 82, 2):
            nodes += [{"type": "puzzle_intro"}, {"type": "room"}]
            edges += [(0, riddle, {}), (riddle, 0, {"correct": False}), (riddle + 1, 0, {}),
                      (riddle, riddle + 1, {"correct": True})]
        report = check(ir_of(graph(nodes, edges)))[1]
        self.assertEqual([report["trapFree"], report["deadLinks"]], [True, []])

    def test_storylets_come_first_and_giving_up_last(self):
        ir = ir_of(graph([{"type": "start"}, {"type": "loss"}, {"type": "win"}, {}, {}],
                         [(0, 1, {"type": "consolation"}), (0, 2, {"prereq": {"pairId": "k"}}),
                          (0, 3, {}), (0, 4, {"type": "storylet"})]))
        self.assertEqual(ir["passages"][0]["links"], ["L_0_4", "L_0_3", "L_0_2", "L_0_1"])

    def random_level(self, dice):
        kinds = [{"type": "room"}, {"type": "random"}, {"type": "key", "pairId": "k"},
                 {"type": "secret", "pairId": "s", "evidence": 1}, {"evidence": 2, "sets": "f"},
                 {"type": "potion", "healValue": 0.4}, {"type": "verdict"}]
        gates = [{"pairId": "k"}, {"pairId": ["k", "s"]}, {"evidence": 3}, {"flag": "f"},
                 {"visited": "n2", "pairId": "s"}, {"traversed": "e1"}, {}, {}, {}, {}, {}]
        nodes = [{"type": "start"}, {"type": "win"}, *dice.choices(kinds, k=5)]
        nodes = [{**label, "nodeId": f"n{i}"} for i, label in enumerate(nodes)]
        edges = [(dice.choice([0, 0, 2, 3, 4, 5, 6]), dice.randrange(7),
                  {"edgeId": f"e{i}", "prereq": dice.choice(gates), "oneTime": dice.random() < 0.15,
                   "playerDamage": dice.choice([0, 0, 0, 0.3, 0.6])}) for i in range(16)]
        return nodes, edges

    def plays_of_level(self, nodes, edges):
        """Each (place, health, facts) that the rules of docs/gating.md allow, with health added."""
        first = (0, 100, frozenset({"n0"}))
        seen, waiting = {first}, [first]
        while waiting:
            at, health, facts = waiting.pop()
            for v, w, edge in edges:
                needs = dict(edge["prereq"])
                found = sum(node.get("evidence", 0) for node in nodes if node["nodeId"] in facts)
                if (v != at or nodes[at].get("type") in ("win", "verdict")
                        or found < needs.pop("evidence", 0)
                        or edge["oneTime"] and edge["edgeId"] in facts
                        or not all(facts >= set(n if isinstance(n, list) else [n])
                                   for n in needs.values())):
                    continue
                node, left = nodes[w], health - round(100 * edge["playerDamage"])
                if left <= 0:
                    continue
                if "healValue" in node and node["nodeId"] not in facts:
                    left = min(100, left + 40)
                gained = {edge["edgeId"], node["nodeId"], node.get("pairId"), node.get("sets")}
                state = (w, left, facts | gained - {None})
                if state not in seen:
                    seen.add(state)
                    waiting.append(state)
        return seen

    def test_any_reader_plays_a_graph_by_its_rules(self):
        dice = random.Random(6)
        for case in range(CASES // 4):
            nodes, edges = self.random_level(dice)
            ir = ir_of(graph(nodes, edges))
            lost = {passage["nodeId"] for passage in ir["passages"] if passage["role"] == "death"}
            wanted = {(f"n{at}", health) for at, health, _ in self.plays_of_level(nodes, edges)}
            states = fixture.explore(ir, lambda state: (state.at["id"], *(
                value for name, value in state.values.items() if name != "moves")))
            found = {(state.at["nodeId"], state.values["hp"]) for _, state in states
                     if state.at["nodeId"] and state.captions != ["Fall to your wounds"]}
            self.assertEqual({pair for pair in found if pair[0] not in lost},
                             {pair for pair in wanted if pair[0] not in lost}, case)
            self.assertEqual(check(ir)[1]["winnable"], "n1" in dict(wanted), case)


class Reading(harness.TestCase):
    def test_it_comes_back_as_it_was(self):
        ir = load(FILES / "tour.json")
        ir["later"] = [{"a": [1.5, None]}]
        for record in ir["meta"], ir["vars"][0], ir["items"][0], ir["passages"][0], ir["links"][0]:
            record["mine"] = {"kept": True}
        ir["passages"][0]["text"].update(repeat=None, brief="b", variants=["c"], mood="d")
        plain = json.dumps(ir, indent=2, ensure_ascii=False) + "\n"
        for text in plain, "\ufeff" + json.dumps(ir, indent="\t").replace("\n", "\r\n"):
            self.assertEqual(story(self.write("ir.json", text)), plain)

    def test_every_problem_is_listed(self):
        ir = load(FILES / "tour.json")
        passages, links = ({entry["id"]: entry for entry in ir[k]} for k in ("passages", "links"))
        ir.update(irVersion=2, endings=["P_nowhere"])
        ir["meta"]["topology"] = "dag"
        ir["vars"] += [{"name": name} for name in ("hp", "Big", "goto", "choice_x")]
        ir["items"].append({"id": "", "var": "absent"})
        ir["passages"].append({"id": "1st", "title": "", "role": "normal"})
        passages["P_shed"]["links"] += ["L_absent", "L_stair"]
        passages["P_shed"]["onEnter"] += [{"op": "acquire", "item": "gold"}, {"op": "multiply"}]
        links["L_10_9"].update(kind="choice", weight=0)
        ir["passages"][-1]["onenter"] = []
        ir["links"].append({"id": "L_slip", "from": "P_door", "to": "P_shed", "conditon": {}})
        links["L_stair"].update(to="P_void", condition={"var": "hp", "above": 1}, text={})
        path = self.write("ir.json", json.dumps(ir))
        done = harness.ggc("story", path, "-f", "twine", "-o", self.folder / "out")
        for words in [
            "`irVersion` must be 1", '"P_nowhere", which is not', "cycle", "(hp): an earlier one",
            "(Big): a name must", "(goto): ChoiceScript", "(choice_x): ChoiceScript",
            "`id` is empty", 'variable "absent"', "(1st): an id must", "`title` is empty",
            "(1st): it has no links", "(1st): it is unreachable", 'link "L_absent"',
            "L_stair, which starts at P_door", 'item "gold"', "needs an `op`", "must be random",
            "positive weight", '"P_void"', "just one of is", "`text.first` must be a string",
            "`onenter` and no `onEnter`", "`conditon` and no `condition`",
        ]:
            self.assertIn(words, done.stderr)
        self.assertEqual((done.returncode, (self.folder / "out").exists()), (1, False))
        self.assertEqual(harness.ggc("story", path, "--check").returncode, 2)

    def test_any_wrong_value_is_refused_or_played(self):
        dice, text = random.Random(1), (FILES / "syntax.json").read_text()
        for _ in range(CASES // 2):
            ir = holder = json.loads(text)
            while True:
                key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
                if not (isinstance(holder[key], (dict, list)) and holder[key]
                        and dice.random() < 0.9):
                    break
                holder = holder[key]
            holder[key] = dice.choice([None, True, -1e300, 0.5, "", "\0", [], [None], {}])
            format = dice.choice(["ir", "twine", "inform7", "ink", "dot", "play"])
            done = harness.ggc("story", "-", "-f", format, input=json.dumps(ir))
            self.assertEqual(done.returncode, int("error:" in done.stderr), done.stderr)


class Checking(harness.TestCase):
    def test_flags_from_routes_that_exclude_each_other(self):
        code, report = check(small_ir({"a": False, "b": False}, ["start", "normal", "ending"], [
            (0, 1, None, [assign("a")]), (0, 1, None, [assign("b")]),
            (1, 2, {"all": [flag("a"), flag("b")]}, [])]))
        self.assertEqual((code, report["winnable"], report["unreachable"], report["deadLinks"]),
                         (3, False, ["P2"], ["L2"]))

    def test_a_flag_that_is_cleared_makes_a_trap(self):
        code, report = check(small_ir({"a": True}, ["start", "ending"], [
            (0, 0, None, [assign("a", False)]), (0, 1, flag("a"), [])]))
        self.assertEqual((code, report["solution"], report["trap"]), (3, ["L1"], ["L0"]))

    def test_a_dangling_flag(self):
        code, report = check(small_ir({"a": False}, ["start", "ending"], [
            (0, 1, None, []), (0, 1, flag("a"), [])]))
        self.assertEqual((code, report["winnable"], report["dangling"]), (3, True, ["a"]))

    def test_locks(self):
        house = load(FILES / "house.json")
        self.assertEqual(check(ir_of(json.dumps(house)))[1]["locks"],
                         {"iron": "needed", "debt": "needed"})
        house["edges"].append({"v": "1", "w": "9"})
        self.assertEqual(check(ir_of(json.dumps(house)))[1]["locks"]["iron"], "bypassed")

    def test_a_counter_without_bounds_is_assumed_and_then_played(self):
        for gold, winnable in (5, True), (0, None):
            code, report = check(small_ir({"gold": gold}, ["start", "ending"], [
                (0, 0, None, [add("gold", 1)]), (0, 0, None, [add("gold", -1)]),
                (0, 1, {"var": "gold", "gte": 3}, [])]))
            self.assertEqual((report["winnable"], report["assumptions"]), (winnable, ["gold"]))

    def test_only_a_story_that_passes_is_written(self):
        for name, code in ("tour", 0), ("syntax", 3):
            done = harness.ggc("story", FILES / f"{name}.json", "--check", "-f", "ink")
            self.assertEqual((done.returncode, bool(done.stdout)), (code, code == 0))
            self.assertIn("winnable: yes", done.stderr)

    def random_condition(self, dice, depth=0):
        kind = dice.choice(["flag", "flag", "number", *(["all", "any", "not"] * (depth < 2))])
        if kind == "flag":
            return flag(dice.choice("abc"), dice.random() < 0.7)
        if kind == "number":
            return {"var": "n", dice.choice(["gt", "gte", "lt", "lte", "eq", "ne"]): 1}
        parts = [self.random_condition(dice, depth + 1) for _ in range(dice.randint(1, 3))]
        return {kind: parts[0] if kind == "not" else parts}

    def test_it_agrees_with_trying_everything(self):
        dice = random.Random(3)
        effects = [[], [], [assign("a")], [assign("b")], [assign("c")], [assign("c", False)],
                   [add("n", 1)], [assign("n", 0)]]
        for case in range(CASES):
            ends = [(i, i + 1) for i in range(4)]
            ends += [(dice.randrange(4), dice.randrange(4)) for _ in range(6)]
            variables = {"a": False, "b": False, "c": False, "n": 0}
            ir = small_ir(variables, ["normal"] * 4 + ["ending"], [
                (v, w, self.random_condition(dice) if dice.random() < 0.5 else None,
                 dice.choice(effects)) for v, w in ends])

            def key(state):
                return state.at["id"], *(min(value, 2) for value in state.values.values())

            plays = list(fixture.explore(ir, key))
            states = {key(state): state for _, state in plays}
            hopeful = {name for name in states if name[0] == "P4"}
            while more := {name for name, state in states.items() if name not in hopeful and any(
                    key(state.after(link["id"])) in hopeful for link in state.open)}:
                hopeful |= more
            report = check(ir)[1]
            self.assertEqual(report["winnable"], bool(hopeful), case)
            self.assertEqual(set(report["unreachable"]),
                             {f"P{i}" for i in range(5)} - {name[0] for name in states}, case)
            if not hopeful:
                continue
            self.assertEqual(Reader(ir).after(*report["solution"]).at["id"], "P4", case)
            self.assertEqual(len(report["solution"]),
                             min(len(route) for route, state in plays if state.at["id"] == "P4"))
            self.assertEqual(report["trapFree"], len(hopeful) == len(states), case)
            if report["trap"]:
                self.assertNotIn(key(Reader(ir).after(*report["trap"])), hopeful, case)


if __name__ == "__main__":
    unittest.main()
