"""The solver alone: whether a level is winnable, has no trap, and which of its locks are needed."""

from __future__ import annotations

import statistics
import subprocess
from pathlib import Path

from report import figure, row, table, target
from timing import BENCH, GGC, RUNTIME, WORK, compile_c, generator, output_of, settings

EXAMPLES = ["dag-locked", "maze-locked", "dungeon", "cyclic", "mystery-daily"]
ROOMS, LOCKS, SEEDS = 200, 20, 100


def budget(name: str, scale: int) -> dict[str, int]:
    keys = LOCKS * scale
    params = {"rooms": ROOMS * scale, "keys": keys}
    if name in ("dag-locked", "maze-locked", "mystery-daily"):
        params["nesting_depth"] = keys // 2
    if name == "mystery-daily":
        params["npcs"] = keys
    return params


def timed(timer: Path, program: Path, params: dict[str, int], count: int) -> list[list[float]]:
    """The nodes, the locks and the microseconds of each seed's level."""
    graphs = output_of(program, "-s", 1, "-n", count, *settings(params))
    done = subprocess.run([timer], input=graphs, check=True, capture_output=True, text=True)
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


def solver() -> None:
    grammar = WORK / "as_given.gg"
    grammar.write_text("grammar as_given;\n")
    output_of(GGC, grammar, "-o", WORK / "as_given.c")
    timer = compile_c("solver", "-DGG_NO_MAIN", BENCH / "solver.c", WORK / "as_given.c", *RUNTIME)
    table(f"Solving {ROOMS} rooms with {LOCKS} locks", "Nodes", "Median, microseconds",
          f"Worst of {SEEDS}", "Target", "Median at ten times that")
    for name in EXAMPLES:
        program = generator(BENCH.parent / "grammars" / f"{name}.gg")
        nodes, _, times = zip(*timed(timer, program, budget(name, 1), SEEDS))
        _, _, large = zip(*timed(timer, program, budget(name, 10), SEEDS // 10))
        row(f"`{name}.gg`", figure(statistics.median(nodes)), figure(statistics.median(times)),
            figure(max(times)), target(f"solving {name}", max(times), 1000),
            figure(statistics.median(large)))
