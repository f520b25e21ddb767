#!/usr/bin/env python3
"""Builds the hosts in docs/hosts/ with the commands that their pages show, and uses them.

    ./dev hosts                                 installs their packages, then tests all three
    GGC_BUILD=build tests/hosts.py Sdl CSharp   only these
"""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import sys
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

import harness
import run
from harness import ROOT
from hosts_fixture import Browser, Window, chromium, started, wait_for, web_server, x_server
from tiled_fixture import Place, TiledMap

LAST_SEED = 2**64 - 1
ARROWS = {"w": "Left", "e": "Right", "n": "Up", "s": "Down"}
STEPS = {"w": (-1, 0), "e": (1, 0), "n": (0, -1), "s": (0, 1)}
GLYPHS = {"entrance": "@", "exit": ">", "key": "k", "lock": "+"}


class Maze:
    """What the native program makes for a seed."""

    def __init__(self, seed: int, **params: int) -> None:
        settings = harness.settings(params)
        command = ["run", str(harness.GRAMMARS / "maze.gg"), "--set", "picture_cells=0"]
        self.json = harness.succeed(harness.GGC, *command, "-s", seed, *settings)
        graph = json.loads(self.json)
        places = {node["v"]: (node["value"]["x"], node["value"]["y"]) for node in graph["nodes"]}
        self.cells = {places[node["v"]]: node["value"]["type"] for node in graph["nodes"]}
        self.passages = {
            (places[edge["v"]], places[edge["w"]]): edge["value"]["type"] for edge in graph["edges"]
        }

    def picture(self) -> list[str]:
        """Rows of text, with a character for each cell and each wall, but no border."""
        tags = {(2 * x, 2 * y): tag for (x, y), tag in self.cells.items()}
        tags.update({(a[0] + b[0], a[1] + b[1]): tag for (a, b), tag in self.passages.items()})
        right, bottom = max(tags)
        glyphs = {place: GLYPHS.get(tag, " ") for place, tag in tags.items()}
        columns, rows = range(right + 1), range(bottom + 1)
        return ["".join(glyphs.get((x, y), "#") for x in columns) for y in rows]


class Crypt:
    """A player in the map that the native program makes for a seed."""

    def __init__(self, seed: int) -> None:
        command = ["run", str(harness.GRAMMARS / "crypt.gg"), "-f", "tmj"]
        self.map = TiledMap(harness.succeed(harness.GGC, *command, "-s", seed))
        self.labels = {room.node: room.label for room in self.map.layer("rooms")}
        self.doors = {(door.place, door.properties["facing"]): door
                      for door in self.map.layer("doors")}
        ends = [end.place for end in self.map.layer("stairs")]
        self.stairs = {end: ends[i ^ 1] for i, end in enumerate(ends)}
        self.things = {thing.place: thing for thing in self.map.layer("objects")}
        self.place, self.goal = self.find("start"), self.find("win")
        self.found: set[str] = set()

    def find(self, name: str) -> Place:
        return next(place for place, thing in self.things.items() if thing.name == name)

    def gift(self, place: Place) -> str | None:
        """The pairId of a key, or the flag of a lever, that lies there."""
        thing = self.things.get(place)
        field = thing and {"key": "pairId", "lever": "sets"}.get(thing.name)
        return self.labels[thing.node][field] if thing and field else None

    def bar(self, place: Place, facing: str) -> str | None:
        """What stops a step: "wall", "one_way", a door's name, or nothing."""
        there = (place[0] + STEPS[facing][0], place[1] + STEPS[facing][1])
        if there not in self.map.walkable:
            return "wall"
        if door := self.doors.get((there, facing)):
            # `visited` names a room that the way here has led through.
            needs = door.label.get("prereq", {})
            met = all(needs[field] in self.found for field in ("pairId", "flag") if field in needs)
            return None if met else door.name
        doors = [self.doors[there, other] for other in STEPS if (there, other) in self.doors]
        return "one_way" if any(door.properties["one_way"] for door in doors) else None

    def walk(self, wanted: Callable[[Place], object]) -> list[str]:
        """Goes to the nearest wanted place, or else stays, and gives the arrow keys."""
        routes: dict[Place, list[str]] = {self.place: []}
        queue = [self.place]
        for x, y in queue:
            if wanted((x, y)):
                self.place = (x, y)
                self.found |= {gift for gift in [self.gift(self.place)] if gift}
                return routes[x, y]
            if (x, y) == self.goal or self.has_gift((x, y)):
                continue
            for facing, (dx, dy) in STEPS.items():
                there = self.stairs.get((x + dx, y + dy), (x + dx, y + dy))
                if there not in routes and not self.bar((x, y), facing):
                    routes[there] = [*routes[x, y], ARROWS[facing]]
                    queue.append(there)
        return []

    def has_gift(self, place: Place) -> bool:
        return self.gift(place) not in {None, *self.found}


class Host(unittest.TestCase):
    """Builds a copy of the host NAME with the first `sh` block of its page."""

    NAME: str
    folder: Path
    resources: ExitStack

    @classmethod
    def blocks(cls, language: str) -> list[str]:
        page = (cls.folder / "README.md").read_text()
        return re.findall(rf"^```{language}\n(.*?)^```$", page, re.M | re.S)

    @classmethod
    def shell(cls, script: str) -> str:
        path = f"{harness.GGC.parent}:{os.environ['PATH']}"
        return harness.succeed("sh", "-ec", script, cwd=cls.folder, env={"PATH": path}, timeout=600)

    @classmethod
    def setUpClass(cls) -> None:
        cls.resources = ExitStack()
        cls.addClassCleanup(cls.resources.close)
        checkout = Path(cls.resources.enter_context(tempfile.TemporaryDirectory()))
        host = Path("docs", "hosts", cls.NAME)
        for part in (Path("grammars"), host):
            shutil.copytree(ROOT / part, checkout / part, ignore=shutil.ignore_patterns("build"))
        cls.folder = checkout / host
        cls.shell(cls.blocks("sh")[0])


class Sdl(Host):
    NAME = "sdl"
    SEED = 7  # as on its page
    display: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.display = cls.resources.enter_context(x_server())

    def setUp(self) -> None:
        # Without a GPU, SDL's own renderer is far quicker than OpenGL.
        env = {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software"}
        env.update(SDL_FRAMEBUFFER_ACCELERATION="0", DBUS_SESSION_BUS_ADDRESS="disabled:")
        stack = ExitStack()
        self.addCleanup(stack.close)
        command = shlex.split(self.blocks("sh")[1])
        self.game = stack.enter_context(started(command, cwd=self.folder, env=env))
        self.window = Window(self.display, f"^Crypt {self.SEED} ")
        self.enter(self.SEED)

    def enter(self, seed: int) -> None:
        self.seed, self.moves = seed, 0
        self.crypt = Crypt(seed)
        self.expect("Find the way out")

    def expect(self, news: str) -> None:
        wait_for(self.window.title, rf"^Crypt {self.seed} \| Moves: {self.moves} \| {news}")

    def walk(self, wanted: Callable[[Place], object], news: str = "") -> bool:
        keys = self.crypt.walk(wanted)
        if keys:
            self.window.press(*keys)
            self.moves += len(keys)
            self.expect(news)
        return bool(keys)

    def win(self) -> None:
        while self.walk(self.crypt.has_gift, "(You have a key|Somewhere a gate rises)"):
            pass
        self.walk(lambda place: place == self.crypt.goal)
        self.expect("You are out")

    def push_against(self, bar: str, news: str) -> None:
        """Takes keys until it can reach such a bar, in the first crypt that has one."""
        def ways(place: Place) -> list[str]:
            return [ARROWS[facing] for facing in STEPS if self.crypt.bar(place, facing) == bar]

        while not (self.walk(ways) or ways(self.crypt.place)):
            if not self.walk(self.crypt.has_gift):
                self.window.press("n")
                self.enter(self.seed + 1)
                self.assertLess(self.seed, self.SEED + 20, f"no crypt has a {bar}")
        self.window.press(*ways(self.crypt.place)[:1] * 3)
        self.expect(news)

    def test_a_lock_stops_a_player_until_they_have_its_key(self) -> None:
        self.push_against("lock", "The door is locked")
        self.win()

    def test_a_gate_stops_a_player_until_they_pull_its_lever(self) -> None:
        self.push_against("gate", "The gate is down")
        self.win()

    def test_walls_and_one_way_doors_stop_the_player(self) -> None:
        self.push_against("wall", "Find the way out")
        self.push_against("one_way", "This door opens only from the other side")

    def test_the_next_crypt_starts_without_keys(self) -> None:
        self.win()
        self.window.press("n")
        self.enter(self.SEED + 1)
        self.push_against("lock", "The door is locked")

    def test_escape_leaves(self) -> None:
        self.window.press("Escape")
        self.assertEqual(self.game.wait(harness.TIMEOUT_SECONDS), 0)

    def test_a_bad_seed_is_refused(self) -> None:
        for seed in ("", "-1", "7x", str(LAST_SEED + 1)):
            done = harness.run(self.folder / "build" / "game", seed)
            self.assertEqual((done.returncode, done.stderr[:6]), (2, "usage:"), seed)


class Web(Host):
    NAME = "web"
    browser: Browser
    address: str

    # A character for the colour at the middle of each cell and each wall.
    READ_CANVAS = """
        const [columns, rows, glyphs] = arguments, canvas = document.querySelector("canvas");
        const { data, width } = canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height);
        const pixel = (place) => (place + 1) * width / columns / 2;
        const glyph = (x, y) => {
            const at = 4 * (pixel(y) * width + pixel(x));
            return glyphs[data.slice(at, at + 3).join()];
        };
        return Array.from({ length: 2 * rows - 1 }, (_, y) =>
            Array.from({ length: 2 * columns - 1 }, (_, x) => glyph(x, y)).join(""));
    """
    COLOURS = {"0,0,0": "#", "246,241,228": " ", "105,219,124": "@", "116,192,252": ">",
               "255,212,59": "k", "240,62,62": "+"}

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.address = cls.resources.enter_context(web_server(cls.folder))
        cls.browser = cls.resources.enter_context(chromium(cls.folder))

    def setUp(self) -> None:
        self.browser.visit(f"{self.address}/build/site/")
        self.expect("#summary", "^Seed 1: 576 cells")

    def expect(self, selector: str, pattern: str) -> str:
        return wait_for(lambda: self.browser.text(selector), pattern)

    def generate(self, **fields: object) -> None:
        for name, value in fields.items():
            self.browser.fill(f"[name={name}]", str(value))
        self.browser.click("[name=generate]")

    def expect_native_maze(self, seed: int, width: int, height: int, loops: int) -> None:
        self.expect("#summary", f"^Seed {seed}: {width * height} cells")
        self.assertEqual(self.browser.text("#problem"), "")
        native = Maze(seed, width=width, height=height, loops=loops)
        saved = "return fetch(document.querySelector('#download').href).then((r) => r.text())"
        self.assertEqual(self.browser.evaluate(saved), native.json)
        drawn = self.browser.evaluate(self.READ_CANVAS, width, height, self.COLOURS)
        self.assertEqual(drawn, native.picture())

    def test_it_draws_and_saves_the_native_maze(self) -> None:
        self.expect_native_maze(1, 32, 18, 4)
        for seed, width, height, loops in [(42, 2, 2, 0), (LAST_SEED, 90, 61, 30)]:
            self.generate(seed=seed, width=width, height=height, loops=loops)
            self.expect_native_maze(seed, width, height, loops)

    def test_a_random_seed_is_shown(self) -> None:
        self.browser.click("[name=random]")
        summary = self.expect("#summary", "^Seed (?!1:)")
        self.expect_native_maze(int(re.findall(r"\d+", summary)[0]), 32, 18, 4)

    def test_errors_are_shown_and_it_goes_on(self) -> None:
        self.generate(width=1)
        self.expect("#problem", "width.*2 to 1000")
        self.generate(width=1000, height=1000)
        self.expect("#problem", "memory")
        for seed in ("<b>", "-1", LAST_SEED + 1):
            self.generate(seed=5, width=9, height=7)
            self.expect_native_maze(5, 9, 7, 4)
            self.generate(seed=seed)
            self.expect("#problem", "^the seed must be")

    def test_a_missing_module_is_named(self) -> None:
        self.browser.visit(f"{self.address}/index.html")  # the sources, with no build beside them
        self.expect("#problem", "^cannot load maze.wasm: HTTP 404$")


class CSharp(Host):
    NAME = "csharp"

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        checks = shlex.quote(str(ROOT / "tests" / "hosts_checks.cs"))
        cls.shell(f"mcs -warnaserror {checks} *.cs -main:Checks -out:build/Check.exe")

    def check(self, *arguments: object) -> str:
        return self.shell(f"mono build/Check.exe {' '.join(map(str, arguments))}")

    def test_its_page_shows_what_it_prints(self) -> None:
        command, _, shown = self.blocks("console")[0].partition("\n")
        self.assertEqual(self.shell(command.removeprefix("$ ")), shown)

    def test_it_prints_the_native_maze(self) -> None:
        lines = self.shell(f"mono build/Game.exe {LAST_SEED} width=31 loops=9").splitlines()
        inside = [line[1:-1] for line in lines if line.startswith("#")][1:-1]
        self.assertEqual(inside, Maze(LAST_SEED, width=31, loops=9).picture())

    def test_errors_cross_as_utf8(self) -> None:
        game = self.folder / "build" / "Game.exe"
        done = harness.run("mono", game, 1, "größe迷🔑=3", env={"LC_ALL": "C.UTF-8"})
        self.assertEqual(done.returncode, 1)
        self.assertIn("größe迷🔑", done.stderr)

    def test_frames_of_any_length_give_the_native_graph_across_collections(self) -> None:
        native = Maze(42).json
        steps = json.loads(native)["value"]["steps"]
        for length in (37, 1000, LAST_SEED):
            self.assertEqual(self.check("frames", length), f"{native}{steps} calls\n")

    def test_an_exception_in_a_handler_reaches_the_caller(self) -> None:
        self.assertEqual(self.check("throw"), "caught: step 3\n" + Maze(42).json)

    def test_use_after_dispose_throws(self) -> None:
        self.assertEqual(self.check("dispose"), "ObjectDisposedException\n")


def main() -> int:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        tally = run.run_job([f"hosts.{name}" for name in sys.argv[1:] or ("Sdl", "Web", "CSharp")])
    for failure in tally.failures:
        print("FAILED", failure)
    print(tally)
    return 0 if tally.passed and not tally.failures else 1


if __name__ == "__main__":
    sys.exit(main())
