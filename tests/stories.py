#!/usr/bin/env python3
"""Plays stories in Chromium and in inkjs, and compiles their Twee with extwee: ./dev stories."""

from __future__ import annotations

import argparse
import html
import json
import os
import re
import sys
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import archive_fixture as archive
import harness
import story_fixture as fixture
from hosts_fixture import Browser, chromium
from story_fixture import FILES, Dialogue, View, referee, story

PACKAGES = {"inkjs": "2.4.0", "extwee": "2.3.18"}
MODULES = harness.BUILD / "stories" / "node_modules"
DESKTOP, PHONE = (1280, 800), (360, 640)
ARROW_DOWN, ENTER = "\ue015", "\ue007"

# extwee needs a story format only as a frame for the passages.
BARE_FORMAT = 'window.storyFormat({"name":"Harlowe","version":"3.3.9","source":"{{STORY_DATA}}"});'

READ_PAGE = """
    const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.innerText);
    return [texts("#turn, #choices .blocked").join(" "), texts("#choices .choice")];"""
READ_TILES = """
    const canvas = document.querySelector("#tiles");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [data.filter((byte, i) => i % 4 === 3 && byte).length / 256,
      document.querySelector("#map .here title").textContent];"""
SEED_ROLLS = """
    let state = 1;
    Math.random = () => (state = state * 48271 % 2147483647) / 2147483647;"""


class PagePlayer:
    def __init__(self, browser: Browser, page: Path) -> None:
        self.browser, self.page = browser, page

    def view(self, script: str = "", *arguments: Any) -> View:
        return View(*self.browser.evaluate(script + READ_PAGE, *arguments))

    def reload(self) -> View:
        self.browser.visit(self.page.as_uri())
        return self.view(SEED_ROLLS)

    def begin(self) -> View:
        self.reload()
        return self.view("window.confirm = () => true; document.querySelector('#restart').click();")

    def choose(self, index: int) -> View:
        return self.view("document.querySelectorAll('.choice')[arguments[0]].click();", index)

    def undo(self) -> None:
        self.view("document.querySelector('#undo').click();")


class InkPlayer:
    def __init__(self, talk: Dialogue, path: Path) -> None:
        self.talk, self.path = talk, path

    def view(self, line: object) -> View:
        return View(**json.loads(self.talk.ask(line)))

    def begin(self) -> View:
        return self.view(self.path)

    def choose(self, index: int) -> View:
        return self.view(index)

    def undo(self) -> None:
        self.view("undo")


class Stories(unittest.TestCase):
    folder: Path
    browser: Browser
    ink: Dialogue

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ggc-stories-")))
        os.environ["XDG_CACHE_HOME"] = str(cls.folder / "cache")
        os.environ["NODE_PATH"] = str(MODULES)
        cls.browser = stack.enter_context(chromium(cls.folder))
        cls.ink = stack.enter_context(fixture.dialogue(b"\n> ", "node", FILES / "ink_player.js"))

    def setUp(self) -> None:
        self.browser.resize(*DESKTOP)

    def export(self, ir: Path, ending: str) -> Path:
        path = self.folder / (ir.stem + ending)
        story(ir, "-o", path)
        return path

    def page(self, ir: Path) -> PagePlayer:
        return PagePlayer(self.browser, self.export(ir, ".html"))

    def players(self, ir: Path) -> list[fixture.Player]:
        return [self.page(ir), InkPlayer(self.ink, self.export(ir, ".ink"))]

    def compile_twee(self, ir: Path) -> None:
        twee, frame, page = self.export(ir, ".twee"), self.folder / "format.js", self.folder / "t"
        frame.write_text(BARE_FORMAT)
        harness.succeed(MODULES / ".bin" / "extwee", "-c", "-i", twee, "-s", frame, "-o", page)
        found = re.findall(r'<tw-passagedata [^>]*name="(.*?)"[^>]*>(.*?)</tw-passagedata>',
                           page.read_text(encoding="utf-8"), re.S)
        passages = {name: html.unescape(text) for name, text in found}
        self.assertGreater(len(passages), len(fixture.load(ir)["passages"]))
        for text in passages.values():
            self.assertLessEqual(set(re.findall(r"\[\[.*->([\w-]+)\]\]", text)), passages.keys())

    def check_example(self, name: str, seed: int) -> None:
        path = self.folder / f"{name}-{seed}.json"
        story("--example", name, "-s", seed, "-o", path)
        ir, solution = fixture.load(path), fixture.solution(path)
        to_a_lock = fixture.route_to_a_lock(ir)
        self.assertEqual(to_a_lock is not None, bool(ir["items"]))
        for player in self.players(path):
            self.assertEqual(referee(player, ir, solution).farewell, "You have won")
            if to_a_lock is not None:
                self.assertTrue(referee(player, ir, to_a_lock).shut)
        self.compile_twee(path)

    def check_every_link(self, name: str) -> None:
        path = FILES / f"{name}.json"
        ir = fixture.load(path)
        for player in self.players(path):
            for route in [fixture.solution(path), *fixture.covering_routes(ir)]:
                referee(player, ir, route)
        self.compile_twee(path)

    def test_every_kind_of_gate(self) -> None:
        self.check_every_link("tour")

    def test_text_full_of_syntax(self) -> None:
        self.check_every_link("syntax")
        self.assertEqual(self.browser.evaluate("return [document.title, window.broken ?? 0]"),
                         [fixture.load(FILES / "syntax.json")["meta"]["title"], 0])

    def test_two_routes_through_the_archive(self) -> None:
        path = self.folder / "archive.json"
        story(archive.GRAMMAR, "-s", 3, "-o", path)
        ir, player = fixture.load(path), self.page(path)
        here = "return document.querySelector('#map .here title').textContent"
        # In this seed the court is to blame, as the Cartographers say.
        for steps, ending in [
            (archive.BY_THE_FLOOD, ("The Court's Account", "You have lost")),
            (archive.BY_THE_SHORTCUT, ("The Cartographers' Account", "You have won")),
        ]:
            links = archive.route(ir, steps)
            end = referee(player, ir, links)
            self.assertEqual((end.at["title"], end.farewell), ending)
            referee(player, ir, links[:links.index("L_f_v") + 1])
            self.assertEqual(player.view(), player.reload())
            self.assertEqual(self.browser.evaluate(here), "The Glass Vault")
            self.assertGreater(self.browser.evaluate("return tiles.offsetHeight"), 100)

    def choose(self, player: PagePlayer, *captions: str) -> None:
        """With the mouse."""
        for caption in captions:
            self.browser.click(f".choice[data-mark='{player.view().choices.index(caption) + 1}']")

    def test_the_page_keeps_track(self) -> None:
        player, browser = self.page(FILES / "tour.json"), self.browser
        player.begin()

        def panel() -> tuple[str, str, list[str]]:
            places = "return [...document.querySelectorAll('#map title')].map((e) => e.textContent)"
            return browser.text(".gauge b"), browser.text("#inventory"), browser.evaluate(places)

        self.assertEqual(panel(), ("100", "", ["The Hall"]))
        self.choose(player, "Slide down the coal chute", "Climb the steps", "Go to the shed")
        played = ("50", "the iron key\nCold and heavy.", ["The Hall", "The Cellar", "The Shed"])
        self.assertEqual(panel(), played)
        self.assertEqual(player.view(), player.reload())
        self.assertEqual(panel(), played)
        browser.click("#undo")
        self.assertEqual(panel(), ("50", "", ["The Hall", "The Cellar"]))
        self.assertEqual(browser.evaluate("return performance.getEntriesByType('resource')"), [])

    def test_the_tile_map_fills_in(self) -> None:
        ir, browser = self.folder / "mill.json", self.browser
        story(FILES / "mill.gg", "-s", 1, "-o", ir)
        for player in self.players(ir):
            referee(player, fixture.load(ir), fixture.solution(ir))
        page = self.page(ir)
        page.begin()

        self.assertEqual(browser.evaluate(READ_TILES), [25, "The Yard"])
        self.choose(page, "Sift the ash")
        self.assertEqual(browser.evaluate(READ_TILES), [25, "The Yard"])
        self.choose(page, "Continue", "Climb")
        self.assertEqual(browser.evaluate(READ_TILES), [56, "The Loft"])
        page.undo()
        self.assertEqual(browser.evaluate(READ_TILES), [25, "The Yard"])

    def test_a_damaged_save_is_played_as_far_as_it_goes(self) -> None:
        player = self.page(FILES / "tour.json")
        first, second = player.begin(), player.choose(0)
        damage = """const {digest} = JSON.parse(document.getElementById("story").textContent);
            localStorage[`ggc-story-${digest}`] = JSON.stringify({history: arguments[0]});"""
        for history, view in ([0, 99], second), (["length"], first), ("0", first):
            self.browser.evaluate(damage, history)
            self.assertEqual(player.reload(), view)

    def test_a_save_outlasts_its_tab(self) -> None:
        player = self.page(FILES / "tour.json")
        player.begin()
        later = player.choose(0)
        self.browser.visit("about:blank")
        self.assertEqual(player.reload(), later)

    def test_a_save_outlasts_a_rewording(self) -> None:
        player, ir = self.page(FILES / "tour.json"), fixture.load(FILES / "tour.json")
        player.begin()
        player.choose(0)
        ir["passages"][1]["text"] = "A corrected shed."
        (self.folder / "tour.json").write_text(json.dumps(ir))
        self.assertIn("A corrected shed.", self.page(self.folder / "tour.json").reload().text)

    def test_the_keyboard(self) -> None:
        player = self.page(FILES / "tour.json")
        first = player.begin()
        for keys, words in ("1", "A key hangs"), (ARROW_DOWN * 2 + ENTER, "An iron door"):
            self.browser.press(keys)
            self.assertIn(words, player.view().text)
            self.browser.press("u")
            self.assertEqual(player.view(), first)

    def test_a_phone(self) -> None:
        self.browser.resize(*PHONE)
        player = self.page(FILES / "syntax.json")
        player.begin()
        measure = """return [document.documentElement.scrollWidth, Math.min(
            ...[...document.querySelectorAll("button")].map((e) => e.offsetHeight))]"""
        width, smallest_button = self.browser.evaluate(measure)
        self.assertEqual(width, PHONE[0])
        self.assertGreaterEqual(smallest_button, 44)
        self.assertEqual(self.browser.text("#panel"), "")
        self.browser.click("#show-panel")
        self.assertIn("INVENTORY", self.browser.text("#panel"))


def install_packages() -> None:
    manifests = {name: MODULES / name / "package.json" for name in PACKAGES}
    if all(path.exists() and fixture.load(path)["version"] == PACKAGES[name]
           for name, path in manifests.items()):
        return
    wanted = [f"{name}@{version}" for name, version in PACKAGES.items()]
    print("Installing", *wanted, flush=True)
    harness.succeed("npm", "install", "--prefix", MODULES.parent, "--ignore-scripts", *wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options are unittest's.")
    parser.add_argument("--seeds", type=int, default=2, help="of each example (default: 2)")
    options, others = parser.parse_known_args()
    install_packages()
    for name in re.findall(r"^\S+", story("--list"), re.M):
        for seed in range(1, options.seeds + 1):
            harness.add_test(Stories, f"{name}_{seed}", Stories.check_example, name, seed)
    unittest.main(argv=[sys.argv[0], *others])


if __name__ == "__main__":
    main()
