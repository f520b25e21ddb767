#!/usr/bin/env python3
"""Prints the grammar for a seed, one whose rules interfere:  tests/random_grammar.py SEED

compare_engines.py runs these in both engines. The measure `fired` counts each rule's steps.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from textwrap import indent

import random_rules
from random_rules import CONNECTED_SHAPES, SINGLE_SHAPES, SPLIT_SHAPES, Left, Sides
from random_terms import DECLARATIONS, EDGE_TAGS, NODE_TAGS, Dice, Scope, Terms, quoted


@dataclass(frozen=True)
class Scale:
    """A kind of run, with sizes that --rescan gets through in a moment. Pairs are ranges."""

    nodes: tuple[int, int]
    stages: tuple[int, int]
    rules: tuple[int, int]  # in a stage
    steps: tuple[int, int]  # of a stage
    searches: bool = True  # whether a site's clauses may search the whole graph


BRIEF = Scale(nodes=(8, 16), stages=(2, 4), rules=(1, 6), steps=(50, 200))
MANY_RULES = Scale(nodes=(8, 14), stages=(1, 1), rules=(15, 40), steps=(600, 1200))
CHURN = Scale(nodes=(6, 10), stages=(1, 2), rules=(2, 7), steps=(600, 3000))
PAST_64 = Scale(nodes=(40, 70), stages=(1, 3), rules=(1, 6), steps=(150, 1000), searches=False)
PAST_1024 = Scale(nodes=(900, 1030), stages=(1, 2), rules=(1, 4), steps=(150, 400), searches=False)
VAST = Scale(nodes=(4200, 4600), stages=(1, 1), rules=(1, 3), steps=(30, 80), searches=False)


class Author:
    def __init__(self, seed: int) -> None:
        self.dice = dice = Dice(seed)
        self.scale: Scale = dice.weighted(
            (9, BRIEF), (2, MANY_RULES), (5, CHURN), (3, PAST_64), (1, PAST_1024), (0.3, VAST)
        )
        self.terms = Terms(dice, self.scale.searches)
        self.size = dice.randint(*self.scale.nodes)
        self.faulty = dice.chance(0.08)
        self.rules: list[str] = []
        self.coins: list[str] = []  # each decides a gate, and is tossed by the rules before it

    def grammar(self) -> str:
        dice, terms = self.dice, self.terms
        stages = dice.randint(*self.scale.stages)
        blocks = [self.block([], 0) for _ in range(stages)]
        head = [DECLARATIONS, *(f"var {coin} = 1;" for coin in self.coins), self.start()]
        if dice.chance(0.2):
            head.append("simple;")
        if dice.chance(0.05):
            head.append(f"limit {dice.randint(*self.scale.steps) * stages};")
        counts = ", ".join(f"fired({rule})" for rule in self.rules)
        tail = f"measure fired = [{counts}];\nmeasure found = count({terms.closed_pattern()});"
        return "\n\n".join(["\n".join(head), *blocks, tail]) + "\n"

    def start(self) -> str:
        dice, terms = self.dice, self.terms
        if self.size > 20 or dice.chance(0.25):
            width = dice.randint(2, round(self.size**0.5) + 1)
            node = f'{{type: pick({quoted(NODE_TAGS)}), n: roll(0, 3), name: "k${{x % 4}}"}}'
            edge = dice.among(
                f"{{type: pick({quoted(EDGE_TAGS)}), n: (x + y) % 4}}",
                'dir == "e" || dir == "s" ? #road : #rail{n: 1}',
            )
            height = -(-self.size // width)
            return f"start grid({width}, {height}, x == 1 && y == 1 ? #hub : {node}, {edge});"
        items = ["(n0: #hub)"]
        items += [f"(n{i}: {terms.constant_label(NODE_TAGS)})" for i in range(1, self.size)]
        for i in range(self.size * 2):
            ends = dice.sample([i % self.size, dice.randrange(self.size)], 2)
            items.append(f"n{ends[0]} -[_: {terms.constant_label(EDGE_TAGS)}]-> n{ends[1]}")
        return "start\n" + indent(",\n".join(items), "  ") + ";"

    # Blocks

    def block(self, coins: list[str], depth: int) -> str:
        """`coins` are those of the enclosing attempts."""
        deepest = 2 if self.scale is BRIEF else 1
        nests = depth < deepest
        return self.dice.weighted(
            (5, lambda: self.stage(coins, depth)),
            (nests, lambda: f"repeat {self.dice.among('2', '3', 'roll(1, 4)')} "
                            + self.body(coins, depth)),
            (2 * nests, lambda: self.attempt(coins, depth)),
        )

    def body(self, coins: list[str], depth: int, last: str = "") -> str:
        count = 1 if self.scale is MANY_RULES else self.dice.among(1, 1, 2)
        parts = [self.block(coins, depth + 1) for _ in range(count)]
        return "{\n" + indent("\n".join(parts + [last]).rstrip(), "  ") + "\n}"

    def attempt(self, coins: list[str], depth: int) -> str:
        coin = self.terms.fresh("coin")
        self.coins.append(coin)
        gate = f"gate {coin}_up: {coin} == 1"
        if self.scale is not MANY_RULES and self.dice.chance(0.3):
            gate += " repair " + self.body(coins + [coin], depth + 1)
        # An inner attempt often runs out, and so sets the outer one going again.
        tries = self.dice.among(1, 2, 3) if coins else self.dice.among(3, 10, 10, 10)
        return f"attempt {tries} " + self.body(coins + [coin], depth, gate + ";")

    # Stages

    def stage(self, coins: list[str], depth: int) -> str:
        dice, terms = self.dice, self.terms
        name = terms.fresh("s")
        mode = dice.weighted((16, ""), (2, " ordered"), (3, " each"))
        steps = dice.randint(*self.scale.steps) // (1 + depth)
        # How the graph is kept from dying out or outgrowing --rescan.
        restraint = dice.weighted(
            (1, "relabel only"),
            (3 * terms.searches, "guards"),
            (4 * terms.searches * (mode != " each"), "keepers"),
            (4 * (steps < 150 or not terms.searches), "limits"),
        )
        ranked = dice.chance(0.3)
        lefts: list[Left] = []
        groups = [terms.fresh("team")] if dice.chance(0.25) else []
        rules = []
        for index in range(dice.randint(*self.scale.rules)):
            sides = self.sides(lefts, restraint == "relabel only")
            clauses = self.clauses(sides.scope, ranked)
            clauses += self.restrain(sides, restraint, steps, bool(mode))
            if groups and (index == 0 or dice.chance(0.4)):
                clauses.append(f"group {groups[0]}")
            clauses += [f"set {coin} = roll(0, 1)" for coin in coins if dice.chance(0.7)]
            self.rules.append(f"{name}_{index}")
            terms.fired += [self.rules[-1], *groups]
            rules.append("\n    ".join([f"rule {self.rules[-1]}: {sides.text}", *clauses]) + ";")
        extras = self.keepers() if restraint == "keepers" else []
        if not mode and dice.chance(0.9 if steps > 200 else 0.65):
            extras += self.stirrers()
        if not mode and steps > 200 and dice.chance(0.7):
            extras += self.churners(coins)
        for extra in extras:
            rules.insert(dice.randint(0, len(rules)), extra)
        when = " when heat != 3 || exists(#red -> _)" if dice.chance(0.05) else ""
        limit = dice.weighted((9, str(steps)), (1, f"{steps} + roll(0, 5) + count(#hub)"))
        body = indent("\n".join(rules), "  ")
        return f"{self.restock(name)}stage {name}{when} limit {limit}{mode} {{\n{body}\n}}"

    def restock(self, name: str) -> str:
        """Sometimes, a stage that makes up for what earlier ones used up, or makes the hub busy."""
        if self.dice.chance(0.45):
            return ""
        if self.dice.chance(0.25):  # long adjacency lists are searched another way
            return (
                f"stage before_{name} limit 24 {{\n"
                "  (h: #hub), a => h <-[#rail]-> a where exits(h) < 20;\n}\n"
            )
        return (
            f"stage before_{name} when !exists(#hub) limit 1 {{\n"
            "  a => a -[#road]-> (h: #hub) <-[#rail{n: 1}]-> (g: #green{name: \"k2\"}),\n"
            "    h -[#road{n: 2}]-> (r: #red{n: 0}) -[#rail]-> (b: #blue{n: 3}) -[#road]-> a;\n}\n"
        )

    def stirrers(self) -> list[str]:
        """Rules that keep the labels from all becoming alike, which would leave others idle."""
        fields = 'n: [0, 1, 2, 3][roll(0, 4)], name: "k${roll(0, 3)}"'
        rules = [
            f"(a: !#hub) => (a: {{type: pick({quoted(NODE_TAGS)}), {fields}}}) weight 0.5;",
            f"a -[e]-> b => a -[e: {{type: pick({quoted(EDGE_TAGS)}), n: roll(0, 3)}}]-> b share 3"
            " set heat = roll(0, 3) set lit = rand() < 0.6;",
        ]
        if self.scale.searches:
            rules.append("a => (a: #hub) where !exists(#hub) priority 8;")
        return rules

    def churners(self, coins: list[str]) -> list[str]:
        """Rules that leave dead slots and labels behind, to be compacted and collected."""
        tosses = "".join(f" set {coin} = roll(0, 1)" for coin in coins)
        litter = '{type: a.type, n: a.n, name: a.name, note: "${PADDING}${iter}"}'
        pace = f"share {self.size} priority {self.dice.among('0', '0', 'iter % 2 * 7')}{tosses}"
        return [
            f"a => (m: {litter if self.scale.searches else 'a'}), head(a) = m, tail(a) = m {pace};",
            f"a -[e]-> b => a -[_: e]-> b {pace};",
        ]

    def keepers(self) -> list[str]:
        """Rules that take over when the graph is too large, too small or too dense."""
        size = self.size
        new = f"{{type: pick({quoted(NODE_TAGS)}), n: roll(0, 3)}}"
        return [
            f"a => where count(_) > {size + 4} priority 9;",
            f"a => a <-[#road]-> (m: {new}) -[#rail]-> a where count(_) < {size - 2} priority 9;",
            f"a -> b => a, b where count(_ -> _) > {size * 3} priority 9;",
            "a -> a => a where count(a -> a) > 2 priority 9;",
        ]

    # Rules

    def sides(self, lefts: list[Left], relabel_only: bool) -> Sides:
        dice, terms = self.dice, self.terms
        if not relabel_only and dice.chance(0.07):
            return random_rules.nameless_rule(terms)
        if lefts and dice.chance(0.25):
            return random_rules.rewrite(terms, dice.choice(lefts), relabel_only)
        split = SPLIT_SHAPES if terms.searches else ["a b", "ab c", "c ab"]
        shapes = dice.weighted((5, SINGLE_SHAPES), (3, CONNECTED_SHAPES), (2, split))
        lefts.append(random_rules.left_side(terms, dice.choice(shapes)))
        return random_rules.rewrite(terms, lefts[-1], relabel_only)

    def clauses(self, scope: Scope, ranked: bool) -> list[str]:
        dice, terms = self.dice, self.terms
        clauses = []
        if dice.chance(0.75):
            clauses += [f"where {terms.where(scope)}" for _ in range(dice.among(0, 1, 1, 1, 2))]
            if dice.chance(0.5):
                clauses.append(f"weight {terms.weight(scope, self.faulty)}")
        if dice.chance(0.2):
            clauses.append(f"share {self.size // 2} * ({terms.weight(Scope(), self.faulty)})")
        if ranked and dice.chance(0.5):
            clauses.append("priority " + dice.weighted(
                (1, dice.among("1", "-1")),
                (2, lambda: f"{terms.global_number()} % 3 - 1"),
                (3, lambda: f"-({terms.number(scope)} % 3)"),
                (2, lambda: f"iter % 3 == 0 && {terms.comparison(terms.number(scope))} ? 1 : 0"),
            ))
        if dice.chance(0.1):
            clauses.append(f"delay {dice.among('2', '7', 'roll(0, 12)')}")
        if dice.chance(0.35):
            clauses.append(dice.weighted(
                (4, lambda: f"set heat = {terms.small(scope)}"),
                (1, lambda: f"let v = {terms.small(scope)} set heat = 3 - v set lit = v > 0"),
                (1, "set lit = !lit"),
                (1, lambda: f"set memo = ({terms.label(NODE_TAGS, scope, scope.nodes)}) ?? #red"),
            ))
        if scope.nodes and dice.chance(0.6):  # so that a wrong site shows even if it is undone
            ids = " + ".join(f"{i + 1} * id({node})" for i, node in enumerate(scope.nodes))
            clauses.append(f"set trace = (trace * 31 + {ids}) % 1000003")
        return clauses

    def restrain(self, sides: Sides, restraint: str, steps: int, in_turn: bool) -> list[str]:
        dice, size = self.dice, self.size
        clauses = []
        if restraint == "guards" and sides.grows:
            clauses.append(f"where count(_) < {size + 5} && count(_ -> _) + count(o -> o) < "
                           f"{size * 4}")
        if restraint == "guards" and sides.shrinks:
            clauses.append(f"where count(_) > {size - 2}")
        if restraint == "limits" and (sides.grows or sides.shrinks):
            clauses.append(f"limit {dice.randint(1, size // (2 if sides.grows else 5))}")
        elif dice.chance(0.8 if in_turn else 0.15):
            clauses.append(f"limit {dice.randint(1, steps // (16 if in_turn else 3) + 1)}")
        return clauses


def grammar(seed: int) -> str:
    return f"// tests/random_grammar.py {seed}\n" + Author(seed).grammar()


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    print(grammar(int(sys.argv[1])), end="")
