#!/usr/bin/env python3
"""Draws each primitive's rewrite, by running it.

    docs/library/draw.py                 every table of every .toml file in this folder
    docs/library/draw.py key_door ...    only these

A table's name is that of its picture. `before` is a grammar, and `rewrite` the stages that follow
it; `rule` is short for a stage of one step. `seed` is optional, and so is the file's `use`.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent
GGC = Path(os.environ.get("GGC_BUILD", FOLDER.parent.parent / "build")) / "compiler" / "ggc"
OLD, NEW, LOCK = "#868e96", "#1864ab", "#e03131"
ARROW_WIDTH = 44
BACKWARD = {"backtrack", "return", "retreat"}
GATES = {"pairId": "key", "visited": "visited", "flag": "flag", "evidence": "evidence"}

Json = dict[str, Any]


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True,
                          env={"CFLAGS": "-O0", **os.environ}).stdout


def before_and_after(modules: list[str], example: Json) -> list[Json]:
    rewrite = example.get("rewrite") or f"stage shown limit 1 {{ {example['rule']}; }}"
    uses = "".join(f"use std.{module};\n" for module in modules)
    with tempfile.TemporaryDirectory() as folder:
        grammar = Path(folder) / "example.gg"
        grammar.write_text(
            f"{uses}param passes = 0;\n{example['before']}\nrepeat passes {{ {rewrite} }}\n")
        seed = str(example.get("seed", 1))
        return [json.loads(output_of(GGC, "run", grammar, "-s", seed, "--set", f"passes={passes}"))
                for passes in (0, 1)]


def attributes(**values: object) -> str:
    return " [" + ", ".join(f"{k}={json.dumps(str(v))}" for k, v in values.items()) + "];"


def node_look(label: Any, new: bool) -> str:
    label = label if isinstance(label, dict) else {"type": label}
    # A nodeId of one letter is the name that the page uses.
    name = f"{label['nodeId']}: " if len(label.get("nodeId", "")) == 1 else ""
    dot = label.get("dot", {})
    detail = f"\n{dot['label']}" if dot.get("label", label["type"]) not in label["type"] else ""
    return attributes(label=name + label["type"] + detail, color=NEW if new else OLD,
                      fillcolor=dot.get("fillcolor", "#d0ebff") if new else "#f1f3f5")


def edge_look(label: Json, new: bool) -> str:
    kind, prereq = label["type"], label.get("prereq", {})
    words = [] if kind in ("path", "backtrack", "consequence") else [kind]
    words += [f"needs {word}" for field, word in GATES.items() if field in prereq]
    words += [field for field in ("oneTime", "correct") if label.get(field)]
    colour = LOCK if "pairId" in prereq else NEW if new else OLD
    style = "dashed" if kind == "backtrack" else "dotted" if kind == "consequence" else "solid"
    return attributes(label="\n".join(words), color=colour, fontcolor=colour, style=style,
                      dir="back" if kind in BACKWARD else "forward")


def picture(graph: Json, earlier: Json) -> tuple[int, int, str]:
    """The width, height and SVG of a graph, in which what `earlier` lacks is blue."""
    lines = [
        "digraph { rankdir=LR; nodesep=0.34; ranksep=0.36; pad=0.1;",
        'node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=10, height=0.28,'
        " width=0.4, margin=0.06]; edge [fontname=Helvetica, fontsize=8, arrowsize=0.55];",
    ]
    for node in graph["nodes"]:
        lines.append(node["v"] + node_look(node["value"], node not in earlier["nodes"]))
    for edge in graph["edges"]:
        # Ways back are laid out as if they led forwards, so that the level runs left to right.
        ends = [edge["v"], edge["w"]][::-1 if edge["value"]["type"] in BACKWARD else 1]
        lines.append(" -> ".join(ends) + edge_look(edge["value"], edge not in earlier["edges"]))
    svg = output_of("dot", "-Tsvg", text="\n".join(lines) + "}")
    width, height = re.findall(r'width="(\d+)pt" height="(\d+)pt"', svg)[0]
    body = svg[svg.index("<g "):svg.rindex("</svg>")]
    body = re.sub(r'<!--.*?-->|<title>.*?</title>| (id|class|font-family)="[^"]*"|\n', "", body)
    return int(width), int(height), re.sub(r"(\.\d)\d", r"\1", body)


def side_by_side(before: Json, after: Json) -> str:
    parts = [picture(before, before), picture(after, before)]
    gap, height = parts[0][0], max(part[1] for part in parts)
    width = gap + ARROW_WIDTH + parts[1][0]
    groups = "".join(f'<g transform="translate({x} {(height - part[1]) // 2})">{part[2]}</g>\n'
                     for x, part in zip((0, gap + ARROW_WIDTH), parts))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n{groups}'
        f'<path d="M{gap + 10} {height // 2 - 3}h14v-5l10 8l-10 8v-5h-14z" fill="#495057"/></svg>\n'
    )


def main(chosen: list[str]) -> None:
    examples = {}
    for path in sorted(FOLDER.glob("*.toml")):
        tables = tomllib.loads(path.read_text())
        modules = tables.pop("use", [])
        examples.update({name: (modules, example) for name, example in tables.items()})
    for name in chosen or examples:
        if name not in examples:
            sys.exit(f"draw.py: there is no picture {name}")
        (FOLDER / f"{name}.svg").write_text(side_by_side(*before_and_after(*examples[name])))


if __name__ == "__main__":
    main(sys.argv[1:])
