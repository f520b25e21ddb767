#!/usr/bin/env python3
"""Runs random grammars in both engines, and reports those on which they disagree.

    GGC_BUILD=build tests/compare_engines.py 0 1999         the grammars 0 to 1999, on every core
    GGC_BUILD=build tests/compare_engines.py 17 -o /tmp/x   keeps the grammar, C and programs there

It also says how many runs succeeded and how many rules fired, since idle grammars prove little.
"""

from __future__ import annotations

import argparse
import functools
import itertools
import json
import multiprocessing
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import harness
import random_grammar

SEEDS = range(1, 4)


def first_different_step(programs: list[Path], seed: int) -> str:
    traces = [harness.run(p, "-s", seed, "-v", "-f", "none").stderr.splitlines() for p in programs]
    for ours, reference in itertools.zip_longest(*traces):
        if ours != reference:
            return f"incremental: {ours}\n     rescan: {reference}"
    return "the traces are equal"


def compare(number: int, folder: Path) -> Counter[str]:
    """Raises AssertionError if the engines disagree; otherwise counts what the runs did."""
    grammar = folder / f"random{number}.gg"
    grammar.write_text(random_grammar.grammar(number))
    programs = [harness.build(grammar, folder, engine) for engine in ("incremental", "rescan")]
    counts: Counter[str] = Counter()
    outputs, fired = [], []
    for seed in SEEDS:
        ours, reference = (harness.run(program, "-s", seed) for program in programs)
        codes = (ours.returncode, reference.returncode)
        if codes not in [(0, 0), (3, 3), (4, 4)] or ours.stdout != reference.stdout:
            raise AssertionError(
                f"grammar {number}, seed {seed}: exit codes {codes}\n"
                f"{ours.stderr}{reference.stderr}{first_different_step(programs, seed)}"
            )
        outputs.append(reference.stdout)
        counts[f"exit {reference.returncode}"] += 1
        if reference.returncode == 0:
            summary = json.loads(reference.stdout)["value"]
            fired.append(summary["measures"]["fired"])
            counts["steps"] += summary["steps"]
    # One context makes all of these, so each run finds what the last one left.
    together = harness.run(programs[0], "-s", SEEDS[0], "-n", len(SEEDS), "-j", 1)
    if together.returncode < 0 or together.stdout != "".join(outputs):
        raise AssertionError(f"grammar {number}: -n differs from single runs\n{together.stderr}")
    counts.update("rules that fired" if any(runs) else "idle rules" for runs in zip(*fired))
    return counts


def report(keep: Path | None, number: int) -> Counter[str]:
    with tempfile.TemporaryDirectory(prefix="ggc-test-") as folder:
        try:
            return compare(number, keep or Path(folder))
        except (AssertionError, subprocess.TimeoutExpired) as error:
            print(f"FAILED {number}: {error}\n", flush=True)
            return Counter(failed=1)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int, nargs="?")
    parser.add_argument("-o", type=Path, metavar="FOLDER", help="keep the files here")
    parser.add_argument("-j", type=int, help="grammars to run at once")
    options = parser.parse_args()
    if options.o:
        options.o.mkdir(parents=True, exist_ok=True)

    numbers = range(options.first, (options.last or options.first) + 1)
    with multiprocessing.Pool(options.j) as pool:
        results = pool.imap_unordered(functools.partial(report, options.o), numbers)
        total: Counter[str] = sum(results, Counter())
    failed = total.pop("failed", 0)
    print(", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    print(f"{len(numbers) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
