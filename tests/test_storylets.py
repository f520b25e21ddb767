"""std.storylets and `ggc storylets`. Lab8 has the Pass and Fail lines of the storylet editor."""

from __future__ import annotations

import json
import random
import re
import unittest
from pathlib import Path
from typing import Any

import harness
import story_fixture as fixture
from harness import Argument

MILL = harness.ROOT / "tests" / "story" / "mill.gg"
ENV = {"XDG_CACHE_HOME": str(harness.new_folder()), "CFLAGS": "-O0"}
TO_THE_LOFT = ["Sift the ash", "Continue", "Climb"]


def mill(command: str, *arguments: Argument, **params: Any) -> Any:
    return harness.ggc(command, MILL, *arguments, *harness.settings(params), env=ENV)


def report(*arguments: Argument, **params: Any) -> Any:
    done = mill("storylets", "--json", *arguments, **params)
    found = json.loads(done.stdout)
    assert done.returncode == (0 if found["ok"] else 3), done
    found["by_id"] = {storylet["id"]: storylet for storylet in found["storylets"]}
    return found


def problems(found: Any) -> list[tuple[str, str | None]]:
    return [(problem["kind"], problem["id"]) for problem in found["problems"]]


def ir(*arguments: Argument, seed: int = 1, **params: Any) -> Any:
    return json.loads(mill("story", "-s", seed, *arguments, **params).stdout)


def reader(**params: Any) -> fixture.Reader:
    return fixture.Reader(ir(**params))


def state_of(state: fixture.Reader) -> Any:
    return state.at["id"], tuple(value for name, value in state.values.items()
                                 if name.startswith(("flag_", "has_")))


def mechanics(story: Any) -> Any:
    return ([(passage["id"], passage["onEnter"]) for passage in story["passages"]],
            [(link["to"], link["condition"], link["onTraverse"]) for link in story["links"]])


class Case(harness.TestCase):
    def snapshot(self, *arguments: Argument) -> Path:
        return self.write("before.json", mill("storylets", "--json", *arguments).stdout)

    def graph(self, **params: Any) -> Any:
        return json.loads(mill("run", "-s", 1, **params).stdout)

    def refused(self, message: str, **params: Any) -> None:
        done = mill("run", "-s", 1, **params)
        self.assertEqual((done.returncode, done.stdout), (4, ""))
        self.assertIn(message, done.stderr)


class Lab8(Case):
    def test_pass_all_required_storylets_are_reachable(self) -> None:
        found = report()
        self.assertEqual({name: one["reached"] for name, one in found["by_id"].items()},
                         dict.fromkeys(["arrival", "ash", "confession", "gossip", "finale"], 16))
        self.assertIn("storylets_reachable", mill("run", "-s", 1, wanted="lamp").stderr)
        broken = report(wanted="lamp")
        self.assertIn(("unreachable", "confession"), problems(broken))
        self.assertEqual(broken["by_id"]["confession"]["obstacle"],
                         "nothing gives flag lamp in seed 1")
        self.assertEqual(broken["by_id"]["finale"]["obstacle"], "no play enters The Hall in seed 1")

    def test_pass_no_candidate_can_invent_an_entity(self) -> None:
        self.refused("`gossip` cites `second_miller`, which is not in the canon",
                     cited="second_miller")
        (problem,) = report(rumour="They say that Lady Vane paid the miller.")["problems"]
        self.assertEqual(problem["message"],
                         'gossip names "Lady Vane", which is nowhere in the canon')

    def test_pass_locked_anchors_survive_regeneration(self) -> None:
        for seed, narrator in enumerate(["grammar", "placeholder", "grammar"]):
            told = fixture.Reader(ir("--narrator", narrator, seed=seed)).told
            self.assertEqual(told[0], "Nettles.\n\nEvery tale here has a teller.")
        self.assertEqual(problems(report(anchor_varies=True)), [("locked_varies", "arrival")])
        self.assertEqual(problems(report("--diff", self.snapshot(), motto="Trust nobody.")),
                         [("locked_changed", "arrival")])

    def test_pass_inventory_changes_only_through_typed_effects(self) -> None:
        story = ir()
        start = fixture.Reader(story)
        gains = {state.at["nodeId"] for route, state in fixture.explore(story, state_of)
                 if state.values["has_seal"] != start.after(*route[:-1]).values["has_seal"]}
        self.assertEqual(gains, {"confession/press", "confession/wait"})
        self.refused('`gossip`: `effects` takes only effects, not `give the seal`',
                     effects=["give the seal"])

    def test_fail_a_prompt_replaces_the_corpus(self) -> None:
        """A wholesale rewrite cannot pass unseen, and a narrating model rewrites none of it."""
        found = report("--diff", self.snapshot(), motto="All is mystery.", clue=False,
                       rumour="The old key belongs to the Second Miller.")
        self.assertLessEqual({("locked_changed", "arrival"), ("invented_name", "gossip"),
                              ("unreachable", "confession")}, set(problems(found)))
        changes = {change["id"]: change["facets"] for change in found["changes"]}
        self.assertEqual(changes["ash"]["effects"], {"removed": ["set flag arson"], "added": []})
        self.assertEqual(changes["confession"]["reached"]["added"], ["0 of 16"])

        def scenes(story: Any) -> list[Any]:
            return [(passage["title"], passage["text"]) for passage in story["passages"]]

        narrated = ir("--narrator", "command", "--command", "echo All is mystery.")
        self.assertEqual(scenes(narrated), scenes(ir()))

    def test_fail_generated_prose_mutates_authoritative_state(self) -> None:
        lie = 'You now have the guild seal. {"op": "acquire", "item": "seal"} ~ has_seal = true'
        self.assertEqual(mechanics(ir(rumour=lie)), mechanics(ir()))
        state = reader(rumour=lie).choosing("Listen at the gate")
        self.assertIn(lie, state.told)
        self.assertFalse(state.values["has_seal"])

    def test_fail_the_author_cannot_see_why_a_candidate_appeared(self) -> None:
        confession = report("-s", 1)["by_id"]["confession"]
        rows = {name: list(texts) for name, texts in confession["facets"].items()}
        self.assertEqual(
            [rows[name] for name in ("placed_by", "origin", "sources", "cites", "when", "needs")],
            [["rule house_the_miller of stage cast"], ["second draft"], ["fire"], ["miller"],
             ["flag arson"], ["flag arson"]])
        self.assertEqual(confession["states"]["route"],
                         ["The Yard", "ash", "The Yard", "The Loft", "confession"])
        self.assertEqual(confession["states"]["sometimes"], ["flag played_gossip"])


class Library(Case):
    def test_a_storylet_is_offered_once_and_only_while_it_is_available(self) -> None:
        start = reader()
        self.assertNotIn("Ask the miller", start.choosing("Climb").captions)
        self.assertEqual(start.choosing("Climb").refusals, [])
        self.assertIn("Ask the miller", start.choosing(*TO_THE_LOFT).captions)
        back = start.choosing(*TO_THE_LOFT, "Ask the miller", "Say nothing", "Continue", "Go down")
        self.assertEqual(sorted(back.captions), ["Climb", "Enter the hall"])
        self.assertIn("Nettles.", back.told)

    def test_effects(self) -> None:
        asked = reader().choosing(*TO_THE_LOFT, "Ask the miller")
        pressed, waited = asked.choosing("Press him"), asked.choosing("Say nothing")
        self.assertEqual([(state.values["hp"], state.values["evidence"]) for state in
                          (asked, pressed, waited)], [(70, 1), (70, 3), (90, 1)])
        self.assertIn("You now have the guild seal.", pressed.told)

    def test_an_anchors_choice_can_depend_on_an_earlier_one_and_end_the_game(self) -> None:
        for answer, offered in ("Press him", ["The miller", "Nobody"]), ("Say nothing", ["Nobody"]):
            hall = reader().choosing(*TO_THE_LOFT, "Ask the miller", answer, "Continue", "Go down",
                                     "Enter the hall")
            self.assertEqual(hall.captions, offered)
            self.assertEqual(hall.choosing("Nobody").farewell, "You have won")

    def test_every_format_has_the_scenes(self) -> None:
        source = self.write("mill.json", json.dumps(ir()))
        for name in "twine", "ink", "inform7", "dot", "play":
            text = fixture.story(source, "-f", name)
            for words in "has a teller", "Ask the miller", "He hands it over":
                self.assertIn(words, text, name)
        fixture.story(source, "-f", "choicescript", "-o", self.folder / "scenes")
        self.assertIn("Ask the miller", "".join(
            path.read_text() for path in (self.folder / "scenes").iterdir()))

    def test_qc_sees_them_in_a_graph_file(self) -> None:
        done = harness.ggc("qc", "-", "--json", input=json.dumps(self.graph()))
        needed = [lock["name"] for lock in json.loads(done.stdout)["locks"] if lock["needed"]]
        self.assertEqual((done.returncode, needed), (0, ["arson", "seal"]))

    def test_a_storylet_that_shuts_another_out_is_a_trap(self) -> None:
        done = mill("qc", "-s", 1, spoiler="played_gossip")
        self.assertEqual(done.returncode, 3)
        self.assertIn("start#1 -> gossip", done.stdout)
        self.assertEqual(problems(report(spoiler="played_gossip")), [("unplayable", None)])

    def test_hundreds_are_proven_free_of_traps(self) -> None:
        done = mill("qc", "-s", 1, "--json", extras=300)
        self.assertTrue(json.loads(done.stdout)["ok"])
        extra = report("-s", 1, extras=30)["by_id"]["extra_7"]
        self.assertEqual((extra["reached"], extra["states"]["complete"]), (1, False))

    def test_what_is_refused(self) -> None:
        self.refused("`gossip`: `when` takes only conditions",
                     when=[{"type": "effect", "field": "sets", "value": "x"}])
        self.refused("`storylets` takes only storylets and anchors", strays=[{"type": "choice"}])
        self.refused("an id is a string with no `/`", gossip_id="a/b")
        self.assertIn("storylets_have_their_own_ids", mill("run", "-s", 1, gossip_id="ash").stderr)
        self.assertIn(("same_id", "ash"), problems(report(gossip_id="ash")))

    def test_a_map_has_rooms_for_rooms_alone(self) -> None:
        self.assertEqual(len(ir()["tileMap"]["rooms"]), 3)
        done = mill("story", "-s", 1, tunnel=True)
        self.assertEqual(done.returncode, 4)
        self.assertIn("`roomless` nodes must keep to one room", done.stderr)


class Command(Case):
    def inspect(self, graph: Any) -> Any:
        return json.loads(harness.ggc("storylets", "-", "--json", input=json.dumps(graph)).stdout)

    def with_texts(self, **texts: str) -> Any:
        graph = self.graph()
        for node in graph["nodes"]:
            label = node["value"]
            label["text"] = texts.get(label.get("nodeId"), label["text"])
        return graph

    def test_the_words(self) -> None:
        text = mill("storylets").stdout
        self.assertRegex(text, r"^\S+, seeds 1 to 16: 3 storylets and 2 anchors; digest \w{16}\n")
        self.assertIn("\ngossip: optional storylet\n", text)
        self.assertIn("  when       not item seal\n", text)
        counts = re.findall(r'"It stinks of .*" \((\d+) of 16\)', text)
        self.assertEqual((len(counts), sum(map(int, counts))), (2, 16))

    def test_the_states_are_those_of_the_story(self) -> None:
        """Against the reader of the IR, which shares nothing with the command."""
        story, reached = ir(), set()
        for _, state in fixture.explore(story, state_of):
            if "Enter the hall" in state.captions:
                reached.add((state.values["evidence"], frozenset(
                    f"{variable['kind']} {variable['ref']}" for variable in story["vars"]
                    if variable["kind"] in ("flag", "item") and state.values[variable["name"]])))
        states = report("-s", 1)["by_id"]["finale"]["states"]
        self.assertEqual({(one["evidence"], frozenset(one["holds"])) for one in states["first"]},
                         reached)
        self.assertEqual((states["count"], states["complete"]), (4, True))

    def test_backtracks_do_not_multiply_the_states(self) -> None:
        graph = self.graph()
        before = {one["id"]: one["states"] for one in self.inspect(graph)["storylets"]}
        for i in range(24):
            graph["nodes"].append({"v": f"side{i}", "value": {"type": "room"}})
            graph["edges"] += [
                {"v": "1", "w": f"side{i}", "value": {"edgeId": f"e{i}"}},
                {"v": f"side{i}", "w": "1", "value": {"prereq": {"traversed": f"e{i}"}}}]
        self.assertTrue(before["finale"]["complete"])
        self.assertEqual({one["id"]: one["states"] for one in self.inspect(graph)["storylets"]},
                         before)

    def test_an_optional_storylet_may_be_out_of_reach(self) -> None:
        never = [{"type": "condition", "field": "pairId", "name": "seal"}]
        found = report(when=never)
        self.assertEqual((problems(found), found["by_id"]["gossip"]["obstacle"]),
                         ([], "its conditions never all hold at The Yard in seed 1"))

    def test_near_duplicates(self) -> None:
        rumour = "OSWIN THATCH, will not meet your eye today!"
        self.assertEqual(problems(report(rumour=rumour)), [("near_duplicate", "confession")])
        self.assertEqual(problems(report("--similarity", "0.95", rumour=rumour)), [])

    def test_similarity_is_jaccards_index(self) -> None:
        dice, graph = random.Random(8), self.graph()
        labels = [node["value"] for node in graph["nodes"]
                  if node["value"].get("nodeId") in ("ash", "gossip")]
        for _ in range(20):
            words = dice.choices("uvwxyz", k=12)
            texts = [words, [dice.choice("uvw") if dice.random() < 0.15 else w for w in words]]
            for label, text in zip(labels, texts):
                label["text"] = " ".join(text)
            a, b = (set(zip(["", *text], [*text, ""])) for text in texts)
            share = len(a & b) / len(a | b)
            (ash,) = (one for one in self.inspect(graph)["storylets"] if one["id"] == "ash")
            self.assertAlmostEqual(ash["similarity"], share if share >= 0.2 else 0)

    def test_what_is_taken_for_a_name(self) -> None:
        for text, names in [
            ('Rain. He says, "Nobody came," or \u201cGone\u201d, and I go up to the Loft.', []),
            ("The two Thatches? No; two Oswins.", ["Thatches"]),
            ("It was \u00c9lodie, with Oswin's Ivo Marsh.", ["\u00c9lodie", "Ivo Marsh"]),
        ]:
            found = self.inspect(self.with_texts(gossip=text))["problems"]
            self.assertEqual([problem["message"].split('"')[1] for problem in found], names)

    def test_an_edited_graph_file(self) -> None:
        graph = self.graph()
        start = graph["nodes"][0]["value"]
        del start["canon"]["fire"]
        start["storylets"] = [{"id": "late"}]
        self.assertEqual(problems(self.inspect(graph)), [
            ("not_unfolded", None), ("not_in_canon", "ash"), ("not_in_canon", "confession")])

    def test_no_change(self) -> None:
        before = self.snapshot("-s", 5, "-n", 3)
        text = before.read_text()
        for old in before, MILL, self.write("crlf.json", "\ufeff" + text.replace("\n", "\r\n")):
            done = mill("storylets", "--diff", old)
            self.assertEqual(done.returncode, 0)
            self.assertIn("No storylet has changed.", done.stdout)
        self.assertIn("seeds 5 to 7", mill("storylets", "--diff", before).stdout)

    def test_one_added_and_one_removed(self) -> None:
        before = self.snapshot()
        found = report("--diff", before, gossip_id="talk")
        self.assertEqual([(one["id"], one["change"]) for one in found["changes"]],
                         [("talk", "added"), ("gossip", "removed")])
        self.assertNotEqual(found["digest"], json.loads(before.read_text())["digest"])
        self.assertTrue(found["ok"])

    def test_a_locked_scene_may_not_go(self) -> None:
        old = self.write("old.json", json.dumps(self.graph()))
        new = old.read_text().replace('"id": "arrival"', '"id": "opening"')
        done = harness.ggc("storylets", "-", "--diff", old, input=new)
        self.assertEqual(done.returncode, 3)
        self.assertIn("arrival was locked, and is gone", done.stdout)

    def test_bad_usage_and_bad_files(self) -> None:
        before = self.snapshot()
        cut = self.write("cut.json", before.read_text()[:900])
        odd = self.write("odd.json", before.read_text().replace('"facets"', '"faces"'))
        cases: list[tuple[list[Argument], int, str]] = [
            ([], 2, "no grammar or graph"),
            ([before], 2, "goes after --diff"),
            ([before, "-s", 1], 2, "--seed goes with a grammar"),
            ([before, "--max-steps", 1], 2, "--max-steps goes with a grammar"),
            ([MILL, "--similarity", "2"], 2, "above 0 and up to 1"),
            ([MILL, "--diff", before, "-n", 2], 2, "is of other seeds"),
            ([MILL, "--diff", cut], 1, "cut.json:"),
            ([MILL, "--diff", odd], 1, "is not as `ggc storylets --json` wrote it"),
            ([MILL, "--diff", self.folder / "none.json"], 1, "none.json"),
        ]
        for arguments, code, message in cases:
            done = harness.ggc("storylets", *arguments, env=ENV)
            self.assertEqual((done.returncode, done.stdout), (code, ""), arguments)
            self.assertIn(message, done.stderr)


class TileMap(Case):
    def maps(self, story: Any, *captions: str) -> tuple[str, str]:
        """What `ggc play` prints for `map` after these choices, and its warnings."""
        state, numbers = fixture.Reader(story), []
        for caption in captions:
            numbers.append(state.captions.index(caption) + 1)
            state = state.choosing(caption)
        done = harness.ggc("play", self.write("story.json", json.dumps(story)),
                           input="".join(f"{number}\n" for number in numbers) + "map\n")
        return done.stdout.split("> \n")[-2].lstrip("\n").split("\n\n")[0], done.stderr

    def test_it_fills_in(self) -> None:
        story = ir()
        yard = "#####\n#...#\n+.@.L\n#...#\n#####"
        self.assertEqual(self.maps(story), (yard, ""))
        self.assertEqual(self.maps(story, "Sift the ash")[0], yard)
        self.assertEqual(self.maps(story, "Climb")[0].split("\n")[2], "#.@.+,,+...L")

    def test_its_legend_names_what_shows(self) -> None:
        told = harness.succeed(harness.GGC, "play", self.write("story.json", json.dumps(ir())),
                               input="map\n")
        self.assertIn("\n# wall   . floor   + door   @ you   L lock\n", told)

    def test_in_the_end_it_is_the_grammars_map(self) -> None:
        shown, _ = self.maps(ir(), *TO_THE_LOFT, "Ask the miller", "Press him", "Continue",
                             "Go down", "Enter the hall")
        whole = mill("run", "-s", 1, "-f", "text").stdout
        self.assertEqual(shown.replace("@", ".").split(), whole.replace("@", ".").split())

    def test_the_ir_alone_gives_the_same_page(self) -> None:
        source = self.write("mill.json", mill("story", "-s", 1).stdout)
        page = fixture.story(source, "-f", "play")
        self.assertEqual(page, mill("story", "-s", 1, "-f", "play").stdout)
        self.assertIn('"atlas":"data:image/png;base64,', page)

    def test_a_malformed_one_is_left_out(self) -> None:
        sound = json.dumps(ir())
        for old, new, key in [
            ('"rows": ["', '"rows": ["z', "rows"), ('"rows": ["', '"rows": ["0', "rows"),
            ('"x": 1,', '"x": 99,', "x"), ('"width": 3', '"width": 1e99', "width"),
            ('"glyph": "#"', '"glyph": "\\u001b"', "glyph"), ('"kinds"', '"sorts"', "kinds"),
            ('"facing": "east"', '"facing": 3', "facing"), ('"color": "#', '"color": "', "color"),
        ]:
            self.assertIn(old, sound)
            shown, warning = self.maps(json.loads(sound.replace(old, new, 1)))
            self.assertEqual(shown.strip(), "* The Yard")
            self.assertIn(f"a `{key}` in `tileMap` is wrong", warning)


if __name__ == "__main__":
    unittest.main()
