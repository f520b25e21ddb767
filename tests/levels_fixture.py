"""Levels for the tests of the solver: a builder, and large ones of shapes that are hard for it."""

from __future__ import annotations

import json
import random
from typing import Any, Callable


class Level:
    """A graph whose nodes are named as they are first used; `start` and `win` have those types."""

    def __init__(self) -> None:
        self.nodes: dict[str, Any] = {"start": {"type": "start"}, "win": {"type": "win"}}
        self.edges: list[dict[str, Any]] = []

    def node(self, kind: str = "room", name: str = "", **fields: Any) -> str:
        name = name or f"{kind}_{len(self.nodes)}"
        self.nodes[name] = {"type": kind, "nodeId": name, **fields}
        return name

    def edge(self, a: str, b: str, **fields: Any) -> str:
        for name in (a, b):
            if name not in self.nodes:
                self.node(name=name)
        self.edges.append({"v": a, "w": b, "name": str(len(self.edges)), "value": fields})
        return b

    def corridor(self, a: str, b: str, **fields: Any) -> str:
        way = f"e{len(self.edges)}"
        self.edge(a, b, edgeId=way, **fields)
        self.edge(b, a, prereq={"traversed": way})
        return b

    def battle(self, a: str, b: str, back: bool = True, **fields: Any) -> str:
        way = f"e{len(self.edges)}"
        choices = [self.node("choice"), self.node("choice")]
        death = self.node("death")
        self.edge(a, choices[0], edgeId=way, **fields)
        for roll in (self.node("random"), self.node("random")):
            self.edge(roll, b, edgeId=way)
            self.edge(roll, death)
            for choice in choices:
                self.edge(choice, roll)
                self.edge(roll, choice)
        for choice in choices:
            self.edge(choice, a)
        if back:
            self.edge(b, a, prereq={"traversed": way})
        return b

    def set_piece(self, a: str, b: str, **last_beat: Any) -> str:
        way = f"e{len(self.edges)}"
        beat = self.edge(a, self.node("beat"), edgeId=way, oneTime=True)
        self.edge(self.edge(beat, self.node("beat", **last_beat)), b)
        self.edge(self.edge(a, self.node("exit"), edgeId=way, oneTime=True), b)
        self.edge(self.edge(a, self.node("exit"), edgeId=way, prereq={"visited": b}), b)
        self.edge(b, a, prereq={"traversed": way})
        return b

    def fork(self, a: str, left: str) -> str:
        join = self.node()
        for arm in (self.node(), left):
            self.edge(self.edge(a, arm), join)
        return join

    def door(self, a: str, pair: str) -> str:
        """In a DAG, whoever lacks the key loses."""
        self.edge(a, self.node("loss"))
        return self.edge(a, self.node(), prereq={"pairId": pair})

    def json(self) -> str:
        nodes = [{"v": name, "value": label} for name, label in self.nodes.items()]
        return json.dumps({"options": {"multigraph": True}, "nodes": nodes, "edges": self.edges})


def dungeon(keys: int, join: Callable[[Level, str, str, random.Random], Any]) -> Level:
    """Ten rooms before each door, and its key off any room that lies before it."""
    level, dice = Level(), random.Random(keys)
    rooms = [level.corridor("start", level.node())]
    for key in range(keys):
        for _ in range(10):
            room = level.node()
            join(level, dice.choice(rooms[-4:]), room, dice)
            rooms.append(room)
        level.corridor(dice.choice(rooms), level.node("key", pairId=f"k{key}"))
        rooms.append(level.battle(rooms[-1], level.node(), prereq={"pairId": f"k{key}"}))
        rooms += rooms[-1:] * 3
    level.edge(rooms[-1], "win")
    return level


def battles(keys: int) -> Level:
    def join(level: Level, a: str, b: str, dice: random.Random) -> None:
        ways: list[Callable[[str, str], str]] = [level.battle, level.corridor]
        dice.choice(ways)(a, b)

    return dungeon(keys, join)


def set_pieces(keys: int) -> Level:
    def join(level: Level, a: str, b: str, dice: random.Random) -> None:
        ways: list[Callable[[str, str], str]] = [level.set_piece, level.battle, level.corridor]
        dice.choice(ways)(a, b)

    return dungeon(keys, join)


def rewarding_set_pieces(keys: int) -> Level:
    """Who declines a set-piece misses its treasure for good."""
    def join(level: Level, a: str, b: str, dice: random.Random) -> None:
        if dice.random() < 0.8:
            level.corridor(a, b)
            return
        level.set_piece(a, b, sets=b)
        level.corridor(b, level.node("treasure"), prereq={"flag": b})

    return dungeon(keys, join)


def one_time_shortcuts(keys: int) -> Level:
    def join(level: Level, a: str, b: str, dice: random.Random) -> None:
        level.corridor(a, b)
        if dice.random() < 0.3:
            level.edge(b, "start", oneTime=True)

    return dungeon(keys, join)


def forks(keys: int) -> Level:
    """A DAG with every key before every door, and so 2^keys ways to stand at the first."""
    level, at = Level(), "start"
    for key in range(keys):
        at = level.fork(level.fork(at, level.node()), level.node("key", pairId=f"k{key}"))
    for key in range(keys):
        at = level.door(level.fork(at, level.node()), f"k{key}")
    level.edge(at, "win")
    return level


def forks_with_battles(keys: int) -> Level:
    """Each door is followed by a battle, so the keyless arms must be shown to end before it."""
    level, at = Level(), "start"
    for key in range(keys):
        at = level.fork(at, level.node("key", pairId=f"k{key}"))
        at = level.door(level.fork(level.fork(at, level.node()), level.node()), f"k{key}")
        at = level.battle(at, level.node(), back=False)
    level.edge(at, "win")
    return level


def falling_bridges(keys: int) -> Level:
    """Each bridge takes the key from before it, and falls behind the player."""
    level, at = Level(), "start"
    for key in range(keys):
        level.battle(at, level.node("key", pairId=f"k{key}"))
        at = level.corridor(level.corridor(at, level.node()), level.node())
        at = level.edge(at, level.node(), oneTime=True, prereq={"pairId": f"k{key}"})
    level.edge(at, "win")
    return level


HARD_SHAPES = [battles, set_pieces, rewarding_set_pieces, one_time_shortcuts, forks,
               forks_with_battles, falling_bridges]
