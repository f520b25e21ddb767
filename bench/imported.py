"""What an imported graphgram grammar costs: its guide's dungeon, from ../shared/graphgram."""

from __future__ import annotations

import os
from pathlib import Path

from report import by_hand, figure, hand_runs, row, table, target
from timing import BENCH, GGC, WORK, generator, output_of, per_run, seeds

GRAPHGRAM = Path(os.environ.get("GGC_GRAPHGRAM", BENCH.parent.parent / "shared" / "graphgram"))


def imported() -> None:
    source, grammar = GRAPHGRAM / "guide-dungeon.json", WORK / "guide-dungeon.gg"
    if not source.exists():
        print(f"\nSkipped: {source} is absent; GGC_GRAPHGRAM names its folder.")
        return
    output_of(GGC, "import", source, "-o", grammar)
    ours, floor = per_run(seeds(generator(grammar)), hand_runs(by_hand(), "grow", 25))
    steps = ours.seconds / (floor.seconds / 25)
    table("Imported from graphgram", "Microseconds a seed", "Steps of `by_hand grow 25`", "Target")
    row(f"`{source.name}`", figure(ours.seconds * 1e6), figure(steps),
        target(source.name, steps, most=2500))
