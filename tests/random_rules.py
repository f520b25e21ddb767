"""The two sides of a rule, for random_grammar.py."""

from __future__ import annotations

from dataclasses import dataclass

from random_terms import EDGE_TAGS, NODE_TAGS, Scope, Terms

# A shape is its items: "ab" is an edge from a to b, and "a" is a lone node.
SINGLE_SHAPES = ["a", "ab"]
CONNECTED_SHAPES = [
    *["ab bc", "ab ac", "ba ca", "bc ab", "ab ba"] * 3,
    *["aa", "aa ab", "ab bb", "ab ab", "ab bc ca", "ab bc ac", "ab bc cd", "bc ab cd", "ab ac ad"],
    "ab bc dc ad",
]
SPLIT_SHAPES = [*["a b", "ab c", "c ab"] * 3, "a b c", "ab cd", "ab bc d", "ab c d"]


@dataclass
class Left:
    text: str
    scope: Scope
    ends: dict[str, str]  # each edge's two nodes


@dataclass
class Sides:
    text: str
    scope: Scope
    grows: bool = False
    shrinks: bool = False


def left_side(terms: Terms, shape: str) -> Left:
    dice, scope, items = terms.dice, Scope(), shape.split()
    ends: dict[str, str] = {}
    # The more elements, the fewer queries, or the pattern would seldom have a site.
    strictness = 1.2 / (len(set(shape) - {" "}) + sum(len(item) == 2 for item in items))
    lone_query = terms.query(NODE_TAGS) if dice.chance(0.25) else ""

    def node(name: str) -> str:
        if name in scope.nodes:
            return name
        scope.nodes.append(name)
        if name in items and len(items) > 1:
            if dice.chance(0.3 if terms.searches else 1) and "#hub" not in " ".join(chains):
                return f"({name}: #hub)"
            return f"({name}: {lone_query or terms.query(NODE_TAGS, scope, name)})"
        if dice.chance(min(0.85, strictness * 1.25)):
            return f"({name}: {terms.query(NODE_TAGS, scope, name)})"
        return name

    chains: list[str] = []
    for item in items:
        if len(item) == 1:
            chains.append(node(item))
            continue
        edge = f"e{len(ends)}"
        ends[edge] = item
        scope.edges.append(edge)
        if dice.chance(strictness):
            edge += f": {terms.query(EDGE_TAGS, scope, edge)}"
        if dice.chance(0.25):
            chains.append(f"{node(item[1])} <-[{edge}]- {node(item[0])}")
        else:
            chains.append(f"{node(item[0])} -[{edge}]-> {node(item[1])}")
    return Left(", ".join(chains), scope, ends)


def rewrite(terms: Terms, left: Left, relabel_only: bool) -> Sides:
    """Gives a left side a right side."""
    dice, scope = terms.dice, left.scope
    kind = "relabel" if relabel_only else dice.weighted(
        (5, "relabel"), (3, "rewire"), (3, "grow"), (1.5, "delete"), (1.5, "replace")
    )
    gone = [dice.choice(scope.nodes)] if kind in ("delete", "replace") else []
    nodes = [node for node in scope.nodes if node not in gone]
    edges = [edge for edge in scope.edges if not set(left.ends[edge]) & set(gone)]
    cut = [edge for edge in edges if kind in ("rewire", "grow") and dice.chance(0.5)]
    edges = [edge for edge in edges if edge not in cut]
    new = ["m", "w"][: dice.among(1, 1, 2)] if kind in ("grow", "replace") else []

    changed = [name for name in nodes + edges if dice.chance(0.25)]
    if kind == "relabel":
        changed.append(dice.choice(nodes + edges))
    dots = dice.chance(0.5)
    items = ["..."] if dots else []
    for node in nodes:
        if node in changed:
            items.append(f"({terms.relabel(node, NODE_TAGS, scope, scope.nodes)})")
        elif not dots:
            items.append(node)
    for edge in edges:
        source, target = left.ends[edge][0], left.ends[edge][1]
        if edge in changed:
            inside = terms.relabel(edge, EDGE_TAGS, scope, scope.edges)
            items.append(f"{source} -[{inside}]-> {target}")
        elif not dots:
            items.append(f"{source} -[{edge}]-> {target}")
    items += [f"({node}: {terms.label(NODE_TAGS, scope, scope.nodes)})" for node in new]

    # Most new nodes are joined on. Two ends picked at random also give loops and parallel edges.
    joins = [(node, dice.choice(nodes + new[:1])) for node in new if dice.chance(0.9)]
    if kind in ("rewire", "grow"):
        extra = dice.randint(0 if cut or new else 1, 2 if len(nodes) > 1 else 1)
        joins += [(dice.choice(nodes + new), dice.choice(nodes)) for _ in range(extra)]
    made = len(joins)
    for one, other in joins:
        inside = f"[_: {terms.label(EDGE_TAGS, scope, scope.edges)}]"
        arrow = dice.weighted((5, f"-{inside}->"), (5, f"<-{inside}-"), (1, f"<-{inside}->"))
        items.append(f"{one} {arrow} {other}")
        made += arrow.startswith("<") and arrow.endswith(">")

    heirs = new or nodes
    odds = 0.75 if new else 0.4
    moves = [end for end in ("head", "tail") if gone and heirs and dice.chance(odds)]
    items += [f"{end}({gone[0]}) = {dice.choice(heirs)}" for end in moves]
    if dots:
        items += [f"drop {name}" for name in cut + ([] if moves else gone)]
    grows = len(new) > len(gone) or made > len(cut)
    return Sides(f"{left.text}\n    => {', '.join(items)}", scope, grows, len(new) < len(gone))


def nameless_rule(terms: Terms) -> Sides:
    """A rule without names, whose new nodes take the place of the old."""
    def node() -> str:
        return f"(_: {terms.label(NODE_TAGS, Scope(), [])})"

    before, after = terms.dice.among((1, 1), (1, 2), (2, 1), (2, 2))
    left = f" {terms.loose_arrow()} ".join(terms.loose_node() for _ in range(before))
    right = f" -[_: {terms.constant_label(EDGE_TAGS)}]-> ".join(node() for _ in range(after))
    return Sides(f"{left} => {right}", Scope(), after > before, after < before)
