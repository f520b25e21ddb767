"""The Archive Below's corpus, each game with its map; and how long histories take."""

from __future__ import annotations

import json
import os

from report import figure, require, row, table, target
from timing import BENCH, GGC, WORK, output_of

GRAMMARS = BENCH.parent / "grammars"
MOST_MICROSECONDS = 5000


def study(name: str, *arguments: object) -> dict:
    output_of(GGC, "lab", *map(str, arguments), "-o", WORK / name, "--fresh", "-j", 1)
    summary = json.loads((WORK / name / "summary.json").read_text())
    require(summary["rejected"] == 0, f"{name}: a seed was rejected")
    return dict(summary)


def times(summary: dict) -> list[str]:
    spent = summary["timings"]["microseconds"]
    return [figure(spent["p50"]), figure(spent["max"]), figure(summary["memory"]["max"] / 1024)]


def archive() -> None:
    os.environ["XDG_CACHE_HOME"] = str(WORK / "archive-cache")
    table("Histories and storylets", "Seeds", "Median µs", "Slowest", "Most KiB", "Target")
    summary = study("archive", GRAMMARS / "archive" / "study.yaml")
    slowest = summary["timings"]["microseconds"]["max"]
    row("`archive.gg`, with its map", summary["seeds"], *times(summary),
        target("the Archive's slowest seed", slowest, MOST_MICROSECONDS))
    for years in 100, 1000:
        summary = study("station", GRAMMARS / "station" / "station.gg", "--seeds", "1..100",
                        "--set", f"years={years}")
        row(f"`station.gg`, {years:,} years", summary["seeds"], *times(summary), "")
