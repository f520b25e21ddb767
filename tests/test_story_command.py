"""`ggc story` and `ggc play`: their sources, options and files."""

import json
import os
import re
import shutil
import unittest
from xml.etree import ElementTree

import harness
import story_fixture as fixture
from story_fixture import FILES, load, referee, story

TOUR, SYNTAX = FILES / "tour.json", FILES / "syntax.json"
ENDINGS = {"twine": ".twee", "choicescript": "", "inform7": ".ni", "ink": ".ink", "dot": ".dot"}

CHAIN = """
param rooms = 2;
start #start -[#path]-> #win;
stage grow limit rooms { a -[#path]-> (b: #win) => a -[#path]-> #room -[#path]-> b; }
"""


def contents(path):
    if path.is_dir():
        return {child.name: child.read_bytes() for child in path.iterdir()}
    return path.read_bytes()


class Formats(harness.TestCase):
    def check_golden(self, name, format):
        """These were played in the tools that docs/stories.md names. Do so again before one is
        replaced."""
        story(FILES / f"{name}.json", "--format", format, "--out", self.folder / "out")
        self.assertEqual(contents(self.folder / "out"),
                         contents(FILES / "golden" / f"{name}{ENDINGS[format]}"))

    def test_an_export_depends_on_the_ir_alone(self):
        source = [FILES / "house.json", "-s", 5]
        story(*source, "-o", self.folder / "ir.json")
        for format in [*ENDINGS, "ir", "play"]:
            direct, indirect = self.folder / f"a-{format}", self.folder / f"b-{format}"
            story(*source, "-f", format, "-o", direct)
            story(self.folder / "ir.json", "-s", 9, "-f", format, "-o", indirect)
            self.assertEqual(contents(direct), contents(indirect), format)

    def test_a_story_does_not_replace_a_save_or_a_picture(self):
        for name in "game.ggsave", "map.png":
            path = self.write(name, "mine")
            self.assert_exits(harness.ggc("story", TOUR, "-o", path), 2, "extension")
            self.assertEqual(path.read_text(), "mine")

    def test_the_extension_chooses(self):
        for name, start in ("a.twee", ":: StoryTitle"), ("a.HTML", "<!doctype"), ("a.txt", "{"):
            story(TOUR, "-o", self.folder / name)
            self.assertTrue((self.folder / name).read_text().startswith(start), name)
        story(TOUR, "-o", f"{self.folder}/deep/scenes/")
        self.assertIn("startup.txt", contents(self.folder / "deep" / "scenes"))

    def test_graphviz_shows_the_text_as_it_is(self):
        ir = load(SYNTAX)
        ir["passages"][-1]["text"] = "long \N{OLD KEY}&" * 4000
        dot = story(self.write("ir.json", json.dumps(ir)), "-f", "dot")
        picture = ElementTree.fromstring(harness.succeed("dot", "-Tsvg", input=dot))
        shown = {text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")}
        wanted = {passage["title"] for passage in ir["passages"]}
        wanted |= {link["linkText"] for link in ir["links"] if isinstance(link["linkText"], str)}
        self.assertLessEqual(wanted, shown)

    def test_the_page_holds_no_ids_and_fetches_nothing(self):
        page = story(TOUR, "-f", "play")
        self.assertNotRegex(page, r"\b[PL]_\w|has_iron|\bsrc=|url\(|@import|\bfetch\(")
        self.assertEqual(story(SYNTAX, "-f", "play").count("</script"), page.count("</script"))


for fixed in "tour", "syntax":
    for kind in ENDINGS:
        harness.add_test(Formats, f"golden_{fixed}_{kind}", Formats.check_golden, fixed, kind)


class Sources(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.environ.update, CFLAGS=os.environ["CFLAGS"])
        os.environ["CFLAGS"] = "-O0"

    def test_a_grammar_its_graph_and_its_save_tell_one_story(self):
        grammar = self.write("chain.gg", CHAIN)
        options = ["--seed", 2**64 - 1, "--set", "rooms=4"]
        ir = json.loads(story(grammar, *options))
        self.assertEqual(len(ir["passages"]), 6)
        self.assertEqual([ir["meta"][key] for key in ("seed", "grammar", "budget", "topology")],
                         [2**64 - 1, "chain", {"rooms": 4}, "dag"])
        ir["meta"].update(grammar=None, budget=None)
        for name in "graph.json", "graph.ggsave":
            harness.succeed(harness.GGC, "run", grammar, *options, "-o", self.folder / name)
            self.assertEqual(json.loads(story(self.folder / name)), ir)
        piped = harness.ggc("story", "-", input=json.dumps(ir))
        self.assertEqual(json.loads(piped.stdout), ir)

        unseeded = harness.ggc("story", grammar)
        self.assertEqual(unseeded.stdout, story(grammar, "-s", unseeded.stderr.split()[1]))
        prose = self.write("prose.json", '{"story_title": "Mine"}')
        for arguments, words in [(["--set", "room=1"], "rooms"), (["-o", grammar], "overwrite"),
                                 (["--prose", prose, "-o", prose], "overwrite")]:
            refused = harness.ggc("story", grammar, "-s", 1, *arguments)
            self.assertEqual(refused.returncode, 2)
            self.assertIn(words, refused.stderr)

    def test_a_grammar_may_end_in_capitals(self):
        ir = json.loads(story(self.write("chain.GG", CHAIN), "-s", 1, "--set", "rooms=4"))
        self.assertEqual((ir["meta"]["grammar"], len(ir["passages"])), ("chain", 6))
        refused = harness.ggc("story", FILES / "house.json", "-o", self.folder / "chain.GG")
        self.assertEqual(refused.returncode, 2)
        self.assertEqual((self.folder / "chain.GG").read_text(), CHAIN)

    def test_a_date_is_a_seed(self):
        digest = 2166136261
        for byte in b"2024-02-29":
            digest = (digest ^ byte) * 16777619 % 2**32
        house = FILES / "house.json"
        self.assertEqual(story(house, "-s", "2024-02-29"), story(house, "-s", digest >> 1))

    def test_the_catalogue(self):
        listed = dict(line.split(None, 1) for line in story("--list").splitlines())
        for name in harness.sample(["maze-locked", "mystery-daily", *listed], 1):
            for seed in range(3):
                path = self.folder / "ir.json"
                story("--example", name, "-s", seed, "-o", path, "--check")
                with fixture.terminal_player(path) as player:
                    end = referee(player, load(path), fixture.solution(path))
                self.assertEqual(end.farewell, "You have won")
                told = re.findall(r'"(?:first|repeat|title)": "(.*)"', path.read_text())
                self.assertEqual([text for text in told if re.search(r"[][_{}]", text)], [])
        self.assertLessEqual({"dag-plain", "dag-locked", "maze-plain", "maze-locked",
                              "mystery-daily"}, listed.keys())

    def test_a_story_of_many_battles_is_exact_and_is_played_to_a_win(self):
        """The solver's own walk, which is not the shortest here, meets a beaten monster again."""
        for seed in 2, 3:
            report = json.loads(story("--example", "cyclic", "-s", seed, "--set=rooms=160",
                                      "--set=keys=16", "--set=minigames=8", "--check", "--json"))
            self.assertEqual((report["winnable"], report["exact"]), (True, True))

    def test_only_the_authors_own_deaths_are_called_unreachable(self):
        kinds = ["start", "room", "win", "death"]
        ways = [("start", "room", {"playerDamage": 0.1}), ("room", "win", {}),
                ("start", "death", {"prereq": {"pairId": "lost"}})]
        graph = self.write("scratch.json", json.dumps({
            "nodes": [{"v": kind, "value": {"type": kind, "nodeId": kind}} for kind in kinds],
            "edges": [{"v": v, "w": w, "value": label} for v, w, label in ways]}))
        self.assertIn("P_wounds", story(graph))
        report = json.loads(harness.ggc("story", graph, "--check", "--json").stdout)
        self.assertEqual(report["unreachable"], ["P_death"])

    def test_refusals(self):
        copy = shutil.copy(TOUR, self.folder / "copy.json")
        cases = [
            ([], 2, "give a grammar"),
            ([TOUR, "--example", "dag-plain"], 2, "not both"),
            (["--example", "maze-lockd"], 2, "maze-locked"),
            (["--example", "zzz"], 2, "--list"),
            (["--example", "mystery-daily", "-s", "2025-02-29"], 2, "not a date"),
            ([TOUR, "-f", "twee"], 2, "twine"),
            ([TOUR, "-f", "choicescript"], 2, "folder"),
            ([TOUR, "--set", "rooms=1"], 2, "--set cannot be used"),
            ([TOUR, "--max-steps", "1"], 2, "--max-steps cannot be used"),
            ([FILES / "house.json", "--max-steps", "1"], 2, "--max-steps cannot be used"),
            ([TOUR, "--theme", "cyberpunk"], 2, "--theme cannot be used"),
            ([FILES / "house.json", "--set", "rooms=1"], 2, "no parameters"),
            ([copy, "-o", copy], 2, "overwrite"),
            ([self.folder / "missing.json"], 1, "cannot read"),
            ([self.write("empty.json", "")], 1, "empty"),
            ([self.write("other.json", '{"a": []}')], 1, "neither a graph"),
            ([self.write("comma.json", '{"vars": [1,\n]}')], 1, "comma.json:2:1: error: JSON"),
            ([self.write("none.json", '{"nodes": []}')], 1, "no node"),
            ([self.write("gate.json", '{"nodes": [{"v": "1", "value": {"evidence": "x"}}]}')], 1,
             "`evidence` must be a number"),
            ([TOUR, "-o", self.folder / "no" / "file"], 4, "no/file"),
        ]
        for arguments, code, words in cases:
            with self.subTest(arguments):
                done = harness.ggc("story", *arguments)
                self.assertEqual((done.returncode, done.stdout), (code, ""))
                self.assertIn(words, done.stderr)


class Terminal(harness.TestCase):
    def play(self, lines, *options):
        text = harness.succeed(harness.GGC, "play", TOUR, *options, input="\n".join(lines) + "\n")
        return text.split("\n> ")

    def test_every_link(self):
        for path in TOUR, SYNTAX:
            with fixture.terminal_player(path) as player:
                for route in fixture.covering_routes(load(path)):
                    referee(player, load(path), route)

    def test_commands(self):
        lines = ["undo", "1", "INV", "m", "look", "u", "i", "9" * 5000, "q", "1"]
        _, nothing, shed, items, chart, look, hall, empty, hint, _ = self.play(lines)
        self.assertIn("nothing to undo", nothing)
        self.assertIn("the iron key\n    Cold and heavy.", items)
        self.assertIn("  The Hall -> The Shed\n* The Shed", chart)
        self.assertEqual(look, shed)
        self.assertIn("Moves 0", hall)
        self.assertIn("You have nothing", empty)
        self.assertIn("no such choice here.\nType a choice's number", hint)

    def test_a_script_of_moves_as_windows_saves_it(self):
        self.assertEqual(self.play(["\ufeff1\r", "1 \r"]), self.play(["1", "1"]))

    def test_gauges_read_as_on_the_page(self):
        ir = load(TOUR)
        ir["vars"].append({"name": "luck", "kind": "number", "ref": None, "init": 0.1})
        ir["links"][0]["onTraverse"] += [{"op": "add", "var": "luck", "value": 0.2},
                                         {"op": "add", "var": "hp", "value": -130}]
        played = harness.succeed(harness.GGC, "play", self.write("ir.json", json.dumps(ir)),
                                 input="1\n")
        self.assertRegex(played, r"Health 0   Moves 1 .*Luck 0\.3\n")

    def test_a_save(self):
        save = self.folder / "game"
        left = self.play(["6", "1", "1"], "--save", save)[-2]
        self.assertIn("Health 50", left)
        self.assertTrue(self.play([], "--save", save)[0].endswith(left.lstrip()))
        kept = save.read_text()
        for text in kept.strip() + " \n", "\ufeff\r\n" + kept.replace("\n", "\t\r\n \r\n"):
            save.write_bytes(text.encode())
            self.play([], "--save", save)
            self.assertEqual(save.read_text(), kept)
        for source, text in (SYNTAX, kept), (TOUR, kept.strip() + " 99"), (TOUR, "my notes"):
            save.write_text(text)
            done = harness.ggc("play", source, "--save", save)
            self.assertEqual((done.returncode, save.read_text()), (1, text))

    def test_a_save_remembers_the_seed_that_the_system_gave(self):
        command = [harness.GGC, "play", "--example", "maze-locked", "--save", self.folder / "game"]
        harness.run(*command, input="1\n")
        self.assertIn("Moves 1", harness.succeed(*command, input=""))
        self.assertEqual(harness.run(*command, "-s", 2**40, input="").returncode, 1)

    def test_a_save_outlasts_a_rewording_and_waits_out_a_change_of_rules(self):
        save, reworded, harsher = self.folder / "game", load(TOUR), load(TOUR)
        self.play(["1"], "--save", save)
        reworded["passages"][1]["text"] = "A corrected shed."
        harsher["links"][0]["onTraverse"].append({"op": "add", "var": "hp", "value": -1})
        patched, refused = (
            harness.ggc("play", self.write("ir.json", json.dumps(ir)), "--save", save)
            for ir in (reworded, harsher))
        self.assertRegex(patched.stdout, "(?s)A corrected shed.*Moves 1")
        self.assertIn("not a save of this story", refused.stderr)
        self.assertIn("Moves 1", self.play([], "--save", save)[0])

    def test_text_cannot_steer_the_terminal(self):
        ir = load(TOUR)
        ir["passages"][0]["text"] = "a\x1b[2Jb\x9bc"
        self.assertIn("a [2Jb c", harness.succeed(
            harness.GGC, "play", self.write("ir.json", json.dumps(ir))))


if __name__ == "__main__":
    unittest.main()
