"""The library's examples, with their gates, against hand-written C."""

from __future__ import annotations

from report import by_hand, figure, hand_runs, row, table, target
from timing import BENCH, generator, graph_of, per_run, seeds

WITH_ROOMS = ["dag-plain", "dag-locked", "maze-plain", "maze-locked", "dungeon", "cyclic",
              "mystery-daily"]
EXAMPLES = [*WITH_ROOMS, "household", "hallmark-doors"]
HAND_STEPS = 25


def levels() -> None:
    hand = hand_runs(by_hand(), "grow", HAND_STEPS)
    programs = {name: generator(BENCH.parent / "grammars" / f"{name}.gg") for name in EXAMPLES}
    table("A seed, with its gates", "Nodes", "Microseconds", "Steps of `by_hand grow 25`", "Target")
    for name, program in programs.items():
        ours, floor = per_run(seeds(program), hand)
        steps = ours.seconds / floor.seconds * HAND_STEPS
        row(f"`{name}.gg`", len(graph_of(program)["nodes"]), figure(ours.seconds * 1e6),
            figure(steps), target(name, steps, 10_000))

    sizes = (1000, 10_000)
    table("Microseconds a room", *(f"{size:,} rooms" for size in sizes), "Ratio", "Target")
    for name in WITH_ROOMS:
        costs = per_run(*(seeds(programs[name], rooms=size) for size in sizes))
        small, large = (cost.seconds * 1e6 / size for cost, size in zip(costs, sizes))
        row(f"`{name}.gg`", figure(small), figure(large), f"{large / small:.2f}",
            target(f"{name}'s growth", large / small, 2))
