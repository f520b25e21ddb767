"""Builds and times programs for tables.py."""

from __future__ import annotations

import json
import math
import os
import resource
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence, Union

Word = Union[str, int, Path]
Command = Sequence[Word]

BENCH = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("GGC_BUILD", BENCH.parent / "build")).resolve()
GGC = BUILD / "compiler" / "ggc"
WORK = BUILD / "bench"
CC = [*shlex.split(os.environ.get("CC", "cc")), "-O2"]
RUNTIME: list[Word] = ["-I", BUILD / "runtime" / "include", BUILD / "runtime" / "libggrt.a"]

# Shorter runs would time the start of a process.
LEAST_SECONDS = 0.5
ROUNDS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    processor_seconds: float


def output_of(*command: Word) -> str:
    return subprocess.run(map_words(command), check=True, capture_output=True, text=True).stdout


def map_words(command: Command) -> list[str]:
    return [str(word) for word in command]


def processor_seconds_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def once(*command: Word, codes: Sequence[int] = (0,)) -> Cost:
    """The cost of a whole process, which must end with one of the exit codes."""
    # A child of this process would inherit its peak, so GNU time stands between.
    report, errors = WORK / "memory.txt", WORK / "errors.txt"
    with errors.open("w") as file:
        began, spent = time.perf_counter(), processor_seconds_so_far()
        done = subprocess.run(map_words(["time", "-q", "-f", "%M", "-o", report, *command]),
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=file)
        seconds = time.perf_counter() - began
    if done.returncode not in codes:
        sys.exit(f"bench: {shlex.join(map_words(command))} failed:\n{errors.read_text()}")
    return Cost(seconds, int(report.read_text()) * 1024 / 1e6, processor_seconds_so_far() - spent)


def best(*command: Word) -> Cost:
    return min((once(*command) for _ in range(ROUNDS)), key=lambda cost: cost.seconds)


def per_run(*commands: Callable[[int], Command]) -> list[Cost]:
    """For each command, given a number of runs: the best cost of one run. They take turns."""
    counts = []
    for command in commands:
        runs = 1
        while (seconds := once(*command(runs)).seconds) < LEAST_SECONDS:
            runs = math.ceil(runs * min(100, 1.2 * LEAST_SECONDS / seconds))
        counts.append(runs)
    rounds = [[once(*c(runs)) for c, runs in zip(commands, counts)] for _ in range(ROUNDS)]
    return [
        Cost(min(c.seconds for c in costs) / runs, max(c.megabytes for c in costs),
             min(c.processor_seconds for c in costs) / runs)
        for runs, costs in zip(counts, zip(*rounds))
    ]


def compile_c(name: str, *words: Word) -> Path:
    output_of(*CC, *words, "-o", WORK / name)
    return WORK / name


def generator(grammar: Path, *options: str) -> Path:
    name = grammar.stem + "".join(options)
    output_of(GGC, grammar, "-o", WORK / f"{name}.c", *options)
    return compile_c(name, WORK / f"{name}.c", *RUNTIME)


def settings(params: dict[str, int]) -> list[Word]:
    return [f"--set={name}={value}" for name, value in params.items()]


def seeds(program: Path, **params: int) -> Callable[[int], Command]:
    return lambda runs: [program, "-s", 1, "-n", runs, "-j", 1, "-f", "none", *settings(params)]


def graph_of(program: Path, **params: int) -> Any:
    return json.loads(output_of(program, "-s", 1, *settings(params)))
