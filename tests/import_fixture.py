"""Imports grammars, runs them, and compares what comes out with another program's results."""

from __future__ import annotations

import hashlib
import json
import math
import os
from collections import Counter
from pathlib import Path
from typing import Any, Iterator, Mapping

import harness

CASES = harness.ROOT / "tests" / "import"
GRAPHGRAM = Path(os.environ.get("GGC_GRAPHGRAM", harness.ROOT.parent / "shared" / "graphgram"))


def imported(source: Path, folder: Path) -> Path:
    grammar = folder / f"{source.stem}.gg"
    harness.succeed(harness.GGC, "import", source, "-o", grammar)
    return grammar


def graphs(grammar: Path, seeds: int, *options: harness.Argument) -> Iterator[Any]:
    program = harness.build(grammar, grammar.parent)
    text = harness.succeed(program, "-s", 1, "-n", seeds, "-j", 1, *options)
    return map(json.loads, text.splitlines())


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


def outcome(graph: Any) -> str:
    """A name for a graph's labels, shape and steps that does not depend on ids or order."""
    colour = {node["v"]: digest(node.get("value")) for node in graph["nodes"]}
    for _ in range(2):
        around: dict[str, list[str]] = {node: [] for node in colour}
        for edge in graph["edges"]:
            source, target, label = edge["v"], edge["w"], digest(edge.get("value"))
            around[source].append(f"{label} {'loop' if source == target else colour[target]}")
            around[target].append(f"{colour[source]} {label} in")
        colour = {node: digest([colour[node], sorted(around[node])]) for node in colour}
    return digest([graph["value"]["steps"], sorted(colour.values())])


def unlikely_counts(ours: Mapping[str, int], theirs: Mapping[str, int]) -> list[str]:
    """The outcomes whose shares differ by more than chance allows."""
    our_total, their_total = sum(ours.values()), sum(theirs.values())
    found = []
    for name in {*ours, *theirs}:
        one, other = ours.get(name, 0), theirs.get(name, 0)
        share = (one + other) / (our_total + their_total)
        spread = math.sqrt(share * (1 - share) * (1 / our_total + 1 / their_total))
        if abs(one / our_total - other / their_total) > 4.5 * spread:
            found.append(f"{name!r}: {one} of {our_total}, not {other} of {their_total}")
    return found


def kind(label: Any) -> str:
    if isinstance(label, dict):
        return str(label.get("type", label.get("name", "_")))
    return label if isinstance(label, str) else "_"


def features(graph: Any) -> Counter[str]:
    """What the .stats.json files beside graphgram's grammars count."""
    counts = Counter(
        f"{side}:{kind(element.get('value'))}"
        for side in ("node", "edge")
        for element in graph[f"{side}s"]
    )
    counts["steps"] = graph["value"]["steps"]
    counts["max_out_degree"] = max(Counter(e["v"] for e in graph["edges"]).values(), default=0)
    return counts
