"""A reader of Story IR version 1 that shares nothing with ggc's, and a referee who holds any
format's player to it."""

from __future__ import annotations

import copy
import json
import operator
import re
import subprocess
from collections import deque
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Hashable, Iterator, NamedTuple, Protocol, Sequence

import harness
from harness import Argument

FILES = harness.ROOT / "tests" / "story"
COMPARISONS = {
    "gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le,
    "eq": operator.eq, "ne": operator.ne, "is": lambda value, truth: bool(value) == truth,
}
MOST_ROLLS = 500

Route = Sequence[str]


def story(*arguments: Argument) -> str:
    return harness.succeed(harness.GGC, "story", *arguments)


def solution(*source: Argument) -> Route:
    report = json.loads(harness.ggc("story", *source, "--check", "--json").stdout)
    assert report["winnable"], report
    return list(report["solution"])


def wording(text: Any, encounter: int) -> str:
    """A text object at its encounter of that number, from 0."""
    if not isinstance(text, dict):
        return text or ""
    if encounter >= 2 and text.get("variants"):
        return str(text["variants"][(encounter - 2) % len(text["variants"])])
    return str(text["repeat"] if encounter and text.get("repeat") is not None else text["first"])


class Reader:
    """A state of play. `told` is what the last move printed."""

    def __init__(self, ir: Any) -> None:
        self.passages, self.links, self.items = (
            {entry["id"]: entry for entry in ir[key]} for key in ("passages", "links", "items"))
        self.values = {variable["name"]: variable["init"] for variable in ir["vars"]}
        self.encounters: dict[tuple[str, str], int] = {}
        self.told: list[str] = []
        self.arrive(ir["start"])

    def holds(self, condition: Any) -> bool:
        if condition is None:
            return True
        (test,) = condition.keys() - {"var"}
        if test in ("all", "any"):
            return (all if test == "all" else any)(map(self.holds, condition[test]))
        if test == "not":
            return not self.holds(condition["not"])
        return bool(COMPARISONS[test](self.values[condition["var"]], condition[test]))

    def meet(self, text: Any, kind: str, name: str) -> str:
        count = self.encounters.get((kind, name), 0)
        self.encounters[kind, name] = count + 1
        return wording(text, count)

    def apply(self, effects: Any) -> None:
        for effect in effects:
            if effect["op"] == "acquire":
                item = self.items[effect["item"]]
                if not self.values[item["var"]]:
                    self.told.append(self.meet(item.get("takeText"), "item", item["id"]))
                self.values[item["var"]] = True
            elif effect["op"] == "add":
                self.values[effect["var"]] += effect["value"]
            else:
                self.values[effect["var"]] = effect["value"]

    def arrive(self, name: str) -> None:
        self.at = self.passages[name]
        self.told.append(self.meet(self.at["text"], "passage", name))
        self.apply(self.at["onEnter"])
        self.told.append(self.at.get("status") or "")
        stops = self.at["role"] in ("ending", "death")
        links = [] if stops else [self.links[link] for link in self.at["links"]]
        self.open = [link for link in links if self.rolls or self.holds(link["condition"])]
        self.shut = [link for link in links
                     if link not in self.open and link.get("whenBlocked") != "hide"]
        self.refusals = [
            self.meet(link.get("closedText"), "shut", link["id"]) or self.caption(link)
            for link in self.shut]

    @property
    def rolls(self) -> bool:
        return bool(self.at["role"] == "random")

    def caption(self, link: Any) -> str:
        return wording(link["linkText"], self.encounters.get(("link", link["id"]), 0))

    def after(self, *route: str) -> Reader:
        later = copy.copy(self)
        later.values, later.encounters, later.told = dict(self.values), dict(self.encounters), []
        for name in route:
            link = self.links[name]
            assert link in later.open, f"{name} is not open at {later.at['id']}"
            later.told.append(later.meet(link.get("text"), "link", name))
            later.apply(link["onTraverse"])
            later.arrive(link["to"])
        return later

    def choosing(self, *captions: str) -> Reader:
        """A roll's outcome is named by its text."""
        state = self
        for caption in captions:
            (link,) = (link for link in state.open
                       if caption == (wording(link["text"], 0) if state.rolls
                                      else state.caption(link)))
            state = state.after(link["id"])
        return state

    @property
    def captions(self) -> list[str]:
        return [self.caption(link) for link in self.open]

    @property
    def farewell(self) -> str:
        if self.at["role"] == "ending":
            return "You have won"
        if self.at["role"] == "death":
            return "You have died" if self.at.get("type") == "death" else "You have lost"
        return "" if self.open else "You can go no further"


def explore(ir: Any, key: Callable[[Reader], Hashable]) -> Iterator[tuple[Route, Reader]]:
    """Every move from the first state with each key, breadth first."""
    first = Reader(ir)
    seen = {key(first)}
    waiting: deque[tuple[Route, Reader]] = deque([((), first)])
    yield (), first
    while waiting:
        route, state = waiting.popleft()
        for link in state.open:
            step = (*route, link["id"]), state.after(link["id"])
            yield step
            if key(step[1]) not in seen:
                seen.add(key(step[1]))
                waiting.append(step)


def route_to_a_lock(ir: Any) -> Route | None:
    """Ends before a way that is shown shut."""
    def key(state: Reader) -> Hashable:
        return state.at["id"], tuple(state.values[item["var"]] for item in ir["items"])

    return next((route for route, state in explore(ir, key) if state.shut), None)


def covering_routes(ir: Any) -> list[Route]:
    """Between them they take every link that opens within a dozen moves or so."""
    def key(state: Reader) -> Hashable:
        return state.at["id"], tuple(value for name, value in state.values.items()
                                     if not re.match("moves|seen_|took_(?!chute)", name))

    routes: dict[str, Route] = {}
    for route, state in explore(ir, key):
        if len(route) > 14:
            break
        if route and not state.rolls:
            for link in route:
                routes.setdefault(link, route)
    chosen: list[Route] = []
    for route in sorted(set(routes.values()), key=lambda one: (-len(one), one)):
        if set(route) - {link for earlier in chosen for link in earlier}:
            chosen.append(route)
    return chosen


class View(NamedTuple):
    text: str  # all that was shown since the last choice
    choices: list[str]  # those that can be taken


class Player(Protocol):
    def begin(self) -> View: ...

    def choose(self, index: int) -> View: ...

    def undo(self) -> None:
        """Takes the last choice back. A roll is to come out afresh."""


def squeezed(text: str) -> str:
    return " ".join(text.split())


def mismatch(view: View, state: Reader) -> str | None:
    shown, position = squeezed(view.text), 0
    for text in map(squeezed, [*state.told, state.farewell]):
        position = shown.find(text, position)
        if position < 0:
            return f"{text!r} is missing from {shown!r}"
    for text in map(squeezed, [state.at["title"], *state.refusals]):
        if text not in shown:
            return f"{text!r} is missing from {shown!r}"
    if list(map(squeezed, view.choices)) != list(map(squeezed, state.captions)):
        return f"the choices are {view.choices}, not {state.captions}"
    return None


def referee(player: Player, ir: Any, route: Route) -> Reader:
    """Plays the route, and checks every text and choice on the way. A choice that leads to a roll
    is made again until the roll comes out as the route has it."""
    state, left = Reader(ir), deque(route)
    problem = mismatch(player.begin(), state)
    while left and not problem:
        turn = [left.popleft()]
        while state.after(*turn).rolls:
            turn.append(left.popleft())
        index = state.open.index(state.links[turn[0]])
        state = state.after(*turn)
        for _ in range(MOST_ROLLS):
            view = player.choose(index)
            for _ in turn[2:]:  # one roll waits before the next
                more = player.choose(0)
                view = View(f"{view.text} {more.text}", more.choices)
            problem = mismatch(view, state)
            if not problem or len(turn) != 2:
                break
            player.undo()
    assert not problem, f"at {state.at['id']}, on {route}: {problem}"
    return state


class Dialogue:
    """A program that prints a prompt whenever it wants a line."""

    def __init__(self, process: subprocess.Popen[bytes], prompt: bytes) -> None:
        self.process, self.prompt = process, prompt

    def hear(self) -> str:
        assert self.process.stdout
        heard = b""
        while not heard.endswith(self.prompt):
            more = self.process.stdout.read(1 << 16)
            assert more, f"the program ended after {heard!r}"
            heard += more
        return heard[:-len(self.prompt)].decode()

    def ask(self, line: object) -> str:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())
        return self.hear()


@contextmanager
def dialogue(prompt: bytes, *command: Argument) -> Iterator[Dialogue]:
    pipe = subprocess.PIPE
    with subprocess.Popen([str(word) for word in command], 0, stdin=pipe, stdout=pipe) as process:
        yield Dialogue(process, prompt)
        process.communicate()
    assert process.returncode == 0, f"{command} ended with {process.returncode}"


class TerminalPlayer:
    def __init__(self, talk: Dialogue) -> None:
        self.talk = talk
        talk.hear()

    def view(self, line: object) -> View:
        text = self.talk.ask(line)
        return View(text, re.findall(r"^(?:  \d| \d\d)\. (.*)", text, re.M))

    def begin(self) -> View:
        return self.view("restart")

    def choose(self, index: int) -> View:
        return self.view(index + 1)

    def undo(self) -> None:
        self.view("undo")


@contextmanager
def terminal_player(*source: Argument) -> Iterator[TerminalPlayer]:
    with dialogue(b"\n> ", harness.GGC, "play", *source) as talk:
        yield TerminalPlayer(talk)


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
