"""The tables that the benchmarks print, their targets, and the baseline."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Callable

from timing import BENCH, Command, compile_c

misses: list[str] = []


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.5 else f"{number:#.2g}".rstrip(".")


def target(name: str, value: float, most: float | None = None, least: float | None = None) -> str:
    met = (most is None or value <= most) and (least is None or value >= least)
    if not met:
        misses.append(name)
    return (f"≤ {most:,g}" if most else f"≥ {least:,g}") + ("" if met else " MISSED")


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"bench: {what}")


def by_hand() -> Path:
    return compile_c("by_hand", BENCH / "by_hand.c")


def hand_runs(program: Path, workload: str, size: int) -> Callable[[int], Command]:
    return lambda runs: [program, workload, size, runs]
