"""Queries, labels and expressions for random_grammar.py.

They all speak of the same few tags and fields, so that what one rule writes, others read. A field
`n` is a number from 0 to 3, `name` is "k0" to "k3", and `note` is read by nothing.
"""

from __future__ import annotations

import itertools
import random
from dataclasses import dataclass, field
from typing import Any, Sequence, TypeVar

Item = TypeVar("Item")

NODE_TAGS = ["red", "green", "blue"]
EDGE_TAGS = ["road", "rail"]
BAD_WEIGHTS = ["-1", "none", '"heavy"', "1 / (heat - heat)", "3e11", "1e30"]

DECLARATIONS = """\
param bar = 2;
const ONE = {n: 1};
const PADDING = str(1..1000);
query low = {n: test(it < bar)};
query paved = #road | none;
query tagged(t) = {type: t};
def rank(x) = x.n ?? 0;
def exits(x) = count(x -> _);
def over(t, fields) = {type: t, n: 1, mark: true, ...fields, name: "k1"};
def reds() = count(#red);
var heat = roll(0, 3);
var lit = true;
var memo = #green{n: 2};
var trace = 0;
"""
CHANGES = ["type: none", "n: none", "mark: none", "mark: false", "mark: lit ? true : none"]


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def among(self, *options: Item) -> Item:
        return self.choice(options)

    def weighted(self, *options: tuple[float, Any]) -> Any:
        """One of (weight, option); an option that is a function is called."""
        option = self.choices([o for _, o in options], [w for w, _ in options])[0]
        return option() if callable(option) else option


@dataclass
class Scope:
    """What an expression in a rule can name."""

    nodes: list[str] = field(default_factory=list)
    edges: list[str] = field(default_factory=list)
    captures: list[str] = field(default_factory=list)
    records: list[str] = field(default_factory=list)  # elements whose label is surely a record


class Terms:
    def __init__(self, dice: Dice, searches: bool) -> None:
        self.dice = dice
        self.searches = searches  # whether the graph is small enough to search whole at each site
        self.plain = dice.chance(0.4)  # whether labels may be strings and numbers
        self.fired: list[str] = []  # the names of rules and groups
        self.serial = itertools.count()

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.serial)}"

    # Queries

    def query(self, tags: Sequence[str], scope: Scope | None = None, owner: str = "") -> str:
        """Given a scope, the query may capture, and the scope learns what it shows of `owner`."""
        dice = self.dice
        tag, other = dice.sample(tags, 2)
        records = [f"#{tag}"] * 9 + [
            f"#{tag} | #{other}",
            f"#{tag} & !{{n: {dice.randrange(4)}}}",
            f"#{tag}{{n: _}}",
            f"#{tag}{{mark: none}}",
            f'tagged("{tag}")',
            f'{{type: re"{tag[0]}.*|{other}"}}',
            dice.among("{n: _}", "{n: 0 | 1}", "{n: none}", "low", "ONE", "{n: bar | none}",
                       "{n: bar - 1}"),
            dice.among("{mark: !true}", "{n: test(it % 2 == 0)}", f'exact {{type: "{tag}"}}'),
        ]
        others = [f"!#{tag}", f"!#{tag}", "_", "!low", f'find "{tag}"', f"#{tag} | none"]
        others.append(f'{{inner: [ONE, "{tag}" | "{other}"] | none}}')
        if self.plain:
            others += [f'"{tag}" | #{tag}', f'"{tag}"', f're"k[01]" | #{other}', "!(0 | 1)"]
        if scope and dice.chance(0.08):
            name = self.fresh("digit")
            scope.captures.append(name)
            regex = rf're"k(?<{name}>\d)"'
            return dice.among(f"{{name: {regex}}}", f"find {regex} | #{tag}")
        query = dice.choice(records + others)
        if scope and query in records:
            scope.records.append(owner)
        return query

    def loose_node(self) -> str:
        return f"(_: {self.query(NODE_TAGS)})" if self.dice.chance(0.5) else "_"

    def loose_arrow(self) -> str:
        inside = f"[_: {self.query(EDGE_TAGS)}]-" if self.dice.chance(0.4) else ""
        return self.dice.among(f"-{inside}>", f"<-{inside}")

    # Labels

    def constant_label(self, tags: Sequence[str]) -> str:
        dice = self.dice
        tag, digit = dice.choice(tags), dice.randrange(4)
        if self.plain and dice.chance(0.15):
            return dice.among(f'"{tag}"', f'"k{digit}"', str(digit))
        return dice.weighted(
            (5, f"#{tag}"),
            (4, f"#{tag}{{n: {digit}}}"),
            (2, f'#{tag}{{name: "k{digit}", n: {3 - digit}}}'),
            (1, f"#{tag}{{mark: true}}"),
            (0.6, "none"),
        )

    def small(self, scope: Scope) -> str:
        """A number from 0 to 3, for a right side."""
        return self.dice.weighted(
            (4, "roll(0, 3)"),
            (1, "heat"),
            (1, "iter % 4"),
            (0.3, "keyed(iter % 9, roll(0, 3))"),
            (3, lambda: f"({self.number(scope)} + 1) % 4"),
        )

    def label(self, tags: Sequence[str], scope: Scope, peers: Sequence[str]) -> str:
        """`peers` are the matched elements of the same kind, whose labels may be copied."""
        dice = self.dice
        tag, peer = dice.choice(tags), dice.choice(peers or [""])
        copies = 1 if peer else 0
        spreads = copies if not self.plain or peer in scope.records else 0
        return dice.weighted(
            (8, lambda: self.constant_label(tags)),
            (4, lambda: f"#{tag}{{n: {self.small(scope)}}}"),
            (2, lambda: f'#{tag}{{name: "k${{{self.small(scope)}}}"}}'),
            (1.5, f'#{tag}{{note: ["step ${{iter}}", {{was: "${{rand()}}"}}]}}'),
            (2, lambda: f"{{type: pick({quoted(tags)}), n: {self.small(scope)}}}"),
            (0.5, f'{{type: "{tag[:2]}${{"{tag[2:]}"}}", n: heat}}'),
            (0.5, f'#{tag}{{inner: [{{n: 1}}, "{dice.choice(tags)}"]}}'),
            (2, lambda: self.conditional(scope, *(self.constant_label(tags) for _ in "ab"))),
            (2 * copies, peer),
            (copies, f'{{type: {peer}.type ?? "{tag}", n: {peer}.n}}'),
            (2 * spreads, lambda: f'over("{tag}", {{...{peer}, {dice.choice(CHANGES)}}})'),
            (1, lambda: f'over("{tag}", {{note: iter, {dice.choice(CHANGES)}}})'),
            (tags is NODE_TAGS, "memo"),
            (self.plain, lambda: f'"k${{{self.small(scope)}}}"'),
        )

    def conditional(self, scope: Scope, yes: str, no: str) -> str:
        test = "rand() < 0.5" if self.dice.chance(0.5) else self.condition(scope)
        return f"({test}) ? {yes} : {no}"

    def relabel(self, name: str, tags: Sequence[str], scope: Scope, peers: Sequence[str]) -> str:
        """What goes in the brackets of a surviving element whose label changes."""
        dice = self.dice
        if dice.chance(0.5) or (self.plain and name not in scope.records):
            return f"{name}: {self.label(tags, scope, peers)}"
        change = dice.weighted(
            (3, f"#{dice.choice(tags)}"),
            (4, lambda: f"{{n: {self.small(scope)}}}"),
            (2, f"{{n: {dice.among('none', '0', '1', '3')}}}"),
            (1, f"{{mark: {dice.among('true', 'none', f'!{name}.mark')}}}"),
            (1, lambda: f'{{name: "k${{{self.small(scope)}}}"}}'),
            (2, '{note: "step ${iter}"}'),
            (1, lambda: f"#{dice.choice(tags)}{{n: {self.small(scope)}}}"),
        )
        spread = change.startswith("{") and dice.chance(0.2)
        return f"{name}: {{...{name}, {change[1:]}" if spread else f"{name} += {change}"

    # Searches

    def near_pattern(self, node: str, scope: Scope, depth: int = 0) -> str:
        """A pattern that hangs on a matched node."""
        dice, arrow, loose = self.dice, self.loose_arrow, self.loose_node
        other, new = dice.choice(scope.nodes), self.fresh("p")
        inner = Scope([new])
        return dice.weighted(
            (10, f"{node} {arrow()} {loose()}"),
            (1, f"{node} {arrow()} {node}"),
            (2, f"{node} {arrow()} {other}"),
            (2, f"{node} {arrow()} {loose()} {arrow()} {loose()}"),
            (1, f"{loose()} {arrow()} {node} {arrow()} {loose()}"),
            (1, f"{node} {arrow()} _ {arrow()} {other}"),
            (2, f"{node} {arrow()} {new} where rank({new}) >= rank({other})"),
            (1, f"{node} -[{new}]-> _ where rank({new}) != {dice.among('1', 'heat', 'iter % 3')}"),
            (2 * (depth < 2), lambda: f"{node} {arrow()} {new} where {self.nested(inner, depth)}"),
            (self.searches, f"{node} {arrow()} _, (_: {self.query(NODE_TAGS)})"),
            (self.searches, f"{new} where rank({new}) > rank({node})"),
            (4 * self.searches, lambda: self.joined_pattern(node)),
        )

    def join(self, node: str, other: str) -> str:
        """Equates a field of `node` with something about `other`."""
        sought = self.dice.among(f"{other}.n", f"({other}.n + 1) % 4", f"(id({other}) + heat) % 4")
        return self.dice.among(
            f"{node}.n == {sought}",
            f"{other}.name == {node}.name",
            f'{node}.name == "k${{{other}.n}}"',
            f"{node}.n == {sought} && {node}.type == {other}.type",
            f"{node}.inner == {other}.inner && {node}.n != {other}.n",
        )

    def joined_pattern(self, node: str) -> str:
        new = self.fresh("p")
        found = f"({new}: {self.query(NODE_TAGS)})" if self.dice.chance(0.6) else new
        onward = self.dice.among("", "", f" {self.loose_arrow()} {self.loose_node()}")
        more = self.dice.among("", "", f" && exits({new}) < 2", f" && !{new}.mark")
        return f"{found}{onward} where {self.join(new, node)}{more}"

    def nested(self, scope: Scope, depth: int) -> str:
        pattern = self.near_pattern(scope.nodes[0], scope, depth + 1 + self.dice.randrange(2))
        if self.dice.chance(0.1):
            pattern = f"{scope.nodes[0]} {self.loose_arrow()} (_: {{n: 1 / (bar - 2)}})"
        return self.dice.among(f"exists({pattern})", f"!exists({pattern})", f"count({pattern}) < 2")

    def closed_pattern(self) -> str:
        new, arrow, loose = self.fresh("p"), self.loose_arrow, self.loose_node
        return self.dice.weighted(
            (6, f"(_: {self.query(NODE_TAGS)})"),
            (3, f"{loose()} {arrow()} {loose()}"),
            (1, f"{new} {arrow()} {new}"),
            (1, f"#red {arrow()} {loose()} {arrow()} #blue"),
            (1, f"#green, (_: {self.query(NODE_TAGS)})"),
            (1, f"{new} where rank({new}) == {self.dice.among('1', 'heat')}"),
            (1, f"({new}: #blue) where !exists({new} {arrow()} {loose()})"),
        )

    def has_paths(self, scope: Scope) -> bool:
        return self.searches and len(scope.nodes) > 1

    def path(self, scope: Scope) -> str:
        """The arguments of `distance` or `reachable`."""
        ends = self.dice.sample(scope.nodes, 2) if len(scope.nodes) > 1 else scope.nodes * 2
        if self.dice.chance(0.5):
            ends.append(f"via: {self.dice.among('paved', '#rail', 'low')}")
        if self.dice.chance(0.35):
            ends.append(f"without: {self.dice.choice(scope.edges * 2 + scope.nodes)}")
        return ", ".join(ends)

    # Numbers, all whole and from 0, and conditions

    def global_number(self) -> str:
        dice, new = self.dice, self.fresh("p")
        via = dice.among("", "via: paved", "via: #rail")
        return dice.weighted(
            (3, "heat"),
            (2, dice.among("iter % 5", "floor(iter / 7) % 4")),
            (2 * bool(self.fired), f"fired({dice.choice(self.fired or [''])}) % 4"),
            (0.5, dice.among("bar", "rank(memo)", "trace % 3")),
            (4 * self.searches, lambda: f"count({self.closed_pattern()}) % 5"),
            (self.searches, dice.among("reds()", f"components({via})", f"cycle_rank({via}) % 4")),
            (self.searches, f"sum(collect(rank({new}) for ({new}: #blue)))"),
            (0.5 * self.searches, f"(collect(id({new}) % 4 for ({new}: #red))[0] ?? 0)"),
        )

    def site_number(self, scope: Scope) -> str:
        dice, new = self.dice, self.fresh("p")
        node, element = dice.choice(scope.nodes), dice.choice(scope.nodes + scope.edges)
        capture = dice.choice(scope.captures or [""])
        return dice.weighted(
            (6, dice.among(f"rank({element})", f"({element}.n ?? 1)")),
            (1, dice.among(f"id({node}) % 3", f'len({element}.type ?? "") % 3')),
            (0.5, f"len(str({element} ?? 0)) % 4"),
            (12 * bool(capture), f'num({capture} ?? "0")'),
            (5, lambda: f"count({self.near_pattern(node, scope)})"),
            (2, dice.among(f"neighbors({node})", f"exits({node})")),
            (1, f"sum(collect(rank({new}) for {node} {self.loose_arrow()} {new}))"),
            (0.5, f"(collect(rank({new}) for {node} -> {new})[0] ?? 0)"),
            (3 * self.has_paths(scope), f"(distance({self.path(scope)}) ?? 0)"),
        )

    def number(self, scope: Scope) -> str:
        if not scope.nodes:
            return self.global_number()
        return self.dice.weighted(
            (6, lambda: self.site_number(scope)),
            (3, self.global_number),
            (2, lambda: f"({self.site_number(scope)} {self.dice.among('+', '*')} "
                        f"{self.number(scope)})"),
        )

    def comparison(self, number: str) -> str:
        tests = ["< 2", "< 3", "<= 3", "> 0", ">= 1", "> 1", "!= 1", "!= 2", "% 2 == 0", "== 0"]
        tests += ["< bar", "== bar + 1", ">= 2.5", "<= bar / 4"]
        return f"{number} {self.dice.choice(tests)}"

    def global_condition(self) -> str:
        dice = self.dice
        return dice.weighted(
            (6, lambda: self.comparison(self.global_number())),
            (2, dice.among("iter > 4", "iter % 20 < 12", "lit", "bar == 2")),
            (2 * self.searches, lambda: f"exists({self.closed_pattern()})"),
            (self.searches, lambda: f"count({self.closed_pattern()}) < {dice.randint(3, 9)}"),
            (0.5 * self.searches, dice.among("acyclic(via: low)", "!acyclic()")),
        )

    def site_condition(self, scope: Scope) -> str:
        dice = self.dice
        node, other = dice.choice(scope.nodes), dice.choice(scope.nodes + scope.edges)
        negation = dice.among("", "!")
        return dice.weighted(
            (7, lambda: self.comparison(self.site_number(scope))),
            (5, lambda: f"{negation}exists({self.near_pattern(node, scope)})"),
            (2, lambda: f"{self.site_number(scope)} <= {self.number(scope)}"),
            (1, f"{negation}matches({other}, {dice.among('low', 'ONE', '#red', 'memo')})"),
            (1, dice.among(f"{node} != memo", f"!{other}.mark", f"{node}.type != memo.type")),
            (5 * (len(scope.nodes) > 1), lambda: self.join(*dice.sample(scope.nodes, 2))),
            (2 * self.has_paths(scope), f"{negation}reachable({self.path(scope)})"),
        )

    def condition(self, scope: Scope) -> str:
        if not scope.nodes:
            return self.global_condition()

        def either() -> str:
            return self.site_condition(scope) if self.dice.chance(0.6) else self.global_condition()

        return self.dice.weighted(
            (8, either),
            (1, lambda: f"{either()} && {either()}"),
            (2, lambda: f"{either()} || {either()}"),
            (0.5, lambda: f"!({either()} && {either()})"),
        )

    def where(self, scope: Scope) -> str:
        """Only here may a condition end in a fault, which makes it false."""
        if not scope.nodes or self.dice.chance(0.88):
            return self.condition(scope)
        element = self.dice.choice(scope.nodes + scope.edges)
        risky = self.dice.among(f"{element}.n > 0", f"6 / rank({element}) > 1", "3 / heat >= 1")
        parts = self.dice.sample([risky, f"({self.condition(scope)})"], 2)
        return self.dice.among(risky, " || ".join(parts), " && ".join(parts))

    def weight(self, scope: Scope, faulty: bool) -> str:
        dice = self.dice
        return dice.weighted(
            (3, dice.among("0.5", "2", "3", "0.3", "bar")),
            (0.3, dice.among("0", "1e-9", "40")),
            (4, lambda: f"1 + {self.number(scope)}"),
            (2, lambda: self.number(scope)),
            (2, lambda: f"1 / (1 + {self.number(scope)})"),
            (2, lambda: f"(0.1 + {self.global_number()}) * (0.7 + {self.number(scope)})"),
            (2, lambda: f"({self.global_condition()}) ? 2 : 0.5"),
            (2, lambda: f"{self.comparison(self.number(scope))} ? 3 : {dice.among('0', '1')}"),
            (8 * faulty, lambda: f"{self.number(scope)} == 3 ? {dice.choice(BAD_WEIGHTS)} : 1"),
        )


def quoted(words: Sequence[str]) -> str:
    return "[" + ", ".join(f'"{word}"' for word in words) + "]"
