"""Wave function collapse against fast-wfc, and the maps that have no graph."""

from __future__ import annotations

from pathlib import Path
from typing import Callable

from report import by_hand, figure, hand_runs, row, table, target
from timing import BENCH, Command, generator, per_run

# What github.com/math-fehr/fast-wfc (commit 0edfccf, g++ 12 -O3) took for one finished map of
# wfc.gg's rules, in runs of `by_hand prim 100`. Both were timed in turn on one machine, in CPU
# time, and these are the best of three rounds. Its overlapping model learned the sample for each
# map, as ggc does; its tiled model was handed finished lists of neighbours.
# It wrote no output.
FAST_WFC = {
    ("tiled", 16): 0.580,
    ("tiled", 48): 16.9,
    ("tiled", 128): 862,
    ("overlapping", 16): 3.58,
    ("overlapping", 48): 30.1,
    ("overlapping", 128): 387,
}


def maps(program: Path, form: str, **params: object) -> Callable[[int], Command]:
    settings = [f"--set={name}={value}" for name, value in params.items()]
    return lambda runs: [program, "-s", 1, "-n", runs, "-f", form, *settings]


def terrain() -> None:
    program, baseline = generator(BENCH / "wfc.gg"), hand_runs(by_hand(), "prim", 100)
    table("Wave function collapse", "ms a map", "fast-wfc, recorded", "Times as fast", "Target")
    for (model, size), recorded in FAST_WFC.items():
        ours, hand = per_run(maps(program, "text", model=model, size=size), baseline)
        peer = recorded * hand.seconds
        row(f"{model}, {size}×{size}", figure(ours.seconds * 1e3), figure(peer * 1e3),
            figure(peer / ours.seconds),
            target(f"wfc, {model} {size}", peer / ours.seconds, least=2))

    table("Map with no graph", "Tiles", "ms as text", "ms for Tiled, with its picture")
    for name, width, height, side in (("cave", 64, 42, 1), ("cave", 640, 420, 1),
                                      ("town", 17, 11, 4), ("town", 68, 44, 4)):
        program = generator(BENCH.parent / "grammars" / f"{name}.gg")
        costs = per_run(*(maps(program, form, width=width, height=height)
                          for form in ("text", "tmj")))
        row(f"`{name}.gg`", f"{width * side}×{height * side}",
            *(figure(cost.seconds * 1e3) for cost in costs))
