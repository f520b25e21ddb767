"""What sensitivity adds to a study, what a search finds, and how near a fit comes."""

from __future__ import annotations

import json
import shutil
import subprocess
from typing import Any

from report import figure, row, table, target
from timing import BENCH, GGC, WORK, Word, generator, map_words, once

GRAMMARS = BENCH.parent / "grammars"
WARREN = GRAMMARS / "warren.gg"
WEIGHTS = {"tunnel": 2, "loop": 3, "den": 0.5, "hoard": 2.5}
FOLDER = WORK / "search"


def study(*words: Word) -> tuple[float, Any]:
    seconds = once(GGC, "lab", *words, "-o", FOLDER / "out", "--fresh", "-q").seconds
    return seconds, json.loads((FOLDER / "out" / "summary.json").read_text())


def sensitivity() -> None:
    table("10^5 seeds of `maze-locked.gg`", "Seconds")
    study(GRAMMARS / "maze-locked.gg", "--seeds", 1)  # so that the cache has the grammar
    for wanted in (True, False):
        path = FOLDER / "study.json"
        path.write_text(json.dumps({"grammar": str(GRAMMARS / "maze-locked.gg"),
                                    "seeds": "1..100000", "sensitivity": wanted}))
        row(f"{'with' if wanted else 'without'} sensitivity", figure(study(path)[0]))


def elites() -> None:
    table("MAP-Elites on `warren.gg`", "Cells", "Random weights", "Plain seeds",
          "Ten times as many", "Cells that those miss", "Target", "Seconds, for all four")
    study(WARREN, "--seeds", 1)
    for budget in (1000, 10_000, 100_000):
        seconds, summary = study(
            "search", WARREN, *(f"--vary={name}=0.0..10" for name in WEIGHTS), "--budget", budget,
            "--descriptor", "route=2..26", "--descriptor", "loops=0..24")
        methods, claims = summary["search"]["methods"], summary["search"]["claims"]
        beyond = claims["cells_beyond_control"]["figure"]
        row(f"{budget:,} tries",
            *(methods[name]["cells"] for name in ("search", "random", "sampling", "control")),
            beyond, target(f"MAP-Elites of {budget}", beyond, least=1), figure(seconds))


def fits() -> None:
    table("Fitting `warren.gg`", *(f"`{name}` = {weight}" for name, weight in WEIGHTS.items()),
          "Worst error", "Target", "Seconds")
    program = generator(WARREN)
    for count, most in ((30, 0.4), (300, 0.15), (3000, 0.05)):
        with open(FOLDER / "examples" / "all.jsonl", "w") as file:  # a few seeds are rejected
            subprocess.run(map_words([program, "-s", 10**6, "-n", count,
                                      *(f"--set={name}={it}" for name, it in WEIGHTS.items())]),
                           stdout=file, stderr=subprocess.DEVNULL)
        seconds, summary = study("fit", WARREN, FOLDER / "examples")
        found = summary["fit"]["weights"]
        error = max(abs(found[name] / weight - 1) for name, weight in WEIGHTS.items())
        row(f"Examples of {count:,} seeds", *(found[name] for name in WEIGHTS), f"{error:.3f}",
            target(f"fit to {count}", error, most), figure(seconds))


def search() -> None:
    (FOLDER / "examples").mkdir(parents=True, exist_ok=True)
    sensitivity()
    elites()
    fits()
    shutil.rmtree(FOLDER)
