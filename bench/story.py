"""The time from `ggc story` to its last byte, once the grammar is in the cache."""

from __future__ import annotations

import json
import os
import subprocess
import time

from report import figure, require, row, table, target
from timing import GGC, WORK, Command, map_words, output_of, settings

FORMATS = ["ir", "twine", "choicescript", "inform7", "ink", "dot", "play"]
LARGE = {
    "dag-locked": {"rooms": 10_000, "keys": 100},
    "maze-plain": {"rooms": 10_000},
    "maze-locked": {"rooms": 10_000, "keys": 1_000, "minigames": 1_000},
}


def milliseconds(command: Command, runs: int) -> float:
    """The median, with the start of the process."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run(map_words(command), check=True)
        times.append(1000 * (time.perf_counter() - began))
    return sorted(times)[runs // 2]


def time_formats(example: str, params: dict[str, int], runs: int, most: float) -> None:
    command: Command = [GGC, "story", "--example", example, "-s", 42, *settings(params)]
    passages = len(json.loads(output_of(*command))["passages"])
    require(passages > params.get("rooms", 0), f"{example}: too few passages")
    times = [milliseconds([*command, "-f", name, "-o", WORK / f"story-{name}"], runs)
             for name in FORMATS]
    name = ", ".join([f"`{example}`", *(f"{value:,} {key}" for key, value in params.items())])
    row(name, f"{passages:,}", *map(figure, times), target(f"story {name}", max(times), most))


def story() -> None:
    os.environ["XDG_CACHE_HOME"] = str(WORK / "story-cache")
    table("`ggc story`, in ms", "Passages", *FORMATS, "Target")
    for line in output_of(GGC, "story", "--list").splitlines():
        time_formats(line.split()[0], {}, runs=21, most=10)
    for example, params in LARGE.items():
        time_formats(example, params, runs=3, most=1000)
