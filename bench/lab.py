"""ggc lab against the bare generator, with the same threads, and at ten times the seeds."""

from __future__ import annotations

import shutil

from report import figure, row, table, target
from timing import BENCH, GGC, WORK, Word, generator, once, output_of

GRAMMAR = BENCH.parent / "grammars" / "maze-locked.gg"


def lab() -> None:
    program, folder = generator(GRAMMAR), WORK / "lab"
    study: list[Word] = [GGC, "lab", GRAMMAR, "-o", folder, "--fresh", "-q"]
    output_of(*study, "--seeds", 1)  # so that the cache has the grammar
    table("`ggc lab maze-locked.gg`, all cores", "Seconds", "Bare generator", "Times that",
          "Target", "Peak memory, MB")
    seconds = []
    for seeds in (10**5, 10**6):
        bare = once(program, "-s", 1, "-n", seeds, "-j", 0, "-f", "none").seconds
        cost = once(*study, "--seeds", f"1..{seeds}")
        seconds.append(cost.seconds)
        row(f"{seeds:,} seeds", figure(cost.seconds), figure(bare), figure(cost.seconds / bare),
            target(f"lab of {seeds} seeds", cost.seconds / bare, 3), figure(cost.megabytes))
    growth = seconds[1] / seconds[0]
    row("Ten times the seeds", "", "", figure(growth), target("growth of lab", growth, 12), "")
    shutil.rmtree(folder)
