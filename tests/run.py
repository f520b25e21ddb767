#!/usr/bin/env python3
"""Runs the unit tests and tests/test_*.py against one or more builds, on every core.

    tests/run.py build build-sanitize           everything, against both builds
    tests/run.py build -k conformance -k docs   the tests whose full names hold one of these words
    tests/run.py build -k valid_search_rescan   one case in one engine
    tests/run.py build -k unit -x               Criterion's tests; stop at the first failure
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import sys
import tempfile
import time
import unittest
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

TESTS = Path(__file__).resolve().parent
UNIT = "unit"


@dataclass
class Tally:
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    skipped: int = 0
    milliseconds: Counter[str] = field(default_factory=Counter)  # of CPU, by module

    def add(self, other: Tally) -> None:
        self.passed += other.passed
        self.failures += other.failures
        self.skipped += other.skipped
        self.milliseconds += other.milliseconds

    def __str__(self) -> str:
        skipped = f", {self.skipped} skipped" if self.skipped else ""
        return f"{self.passed} passed, {len(self.failures)} failed{skipped}"


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test


def list_jobs(words: list[str]) -> list[list[str]]:
    """The names of the chosen tests. Those that share a fixture stay together, and come first."""
    loader = unittest.TestLoader()
    tests = list(flatten(loader.discover(str(TESTS))))
    if loader.errors:
        raise RuntimeError("\n".join(map(str, loader.errors)))
    jobs = {UNIT: [UNIT]}
    for test in tests:
        case, key = type(test), test.id()
        if hasattr(sys.modules[case.__module__], "setUpModule"):
            key = case.__module__
        elif any("setUpClass" in vars(c) for c in case.__mro__ if c is not unittest.TestCase):
            key = f"{case.__module__}.{case.__name__}"
        jobs.setdefault(key, []).append(test.id())
    chosen = ([name for name in job if any(w in name for w in words)] for job in jobs.values())
    return sorted(filter(None, chosen), key=len, reverse=True)


def run_unit_tests() -> Tally:
    import harness  # only in a worker, where GGC_BUILD is set

    program = harness.BUILD / "tests" / "unit_tests"
    if not program.exists():
        return Tally(failures=[f"{UNIT}\n{program} is not built: is Criterion installed?"])
    with tempfile.NamedTemporaryFile("r") as report:
        done = harness.run(program, "--jobs=1", f"--json={report.name}")
        counts = json.loads(report.read() or "{}")
    # Criterion only warns of a crash after a test's end, which is how a leak shows.
    sound = done.returncode == 0 and "Sanitizer" not in done.stderr
    failures = [] if sound else [f"{UNIT}\n{done.stderr}"]
    return Tally(counts.get("passed", 0), failures, counts.get("skipped", 0))


def run_python_tests(names: list[str]) -> Tally:
    result = unittest.TestResult()
    unittest.TestLoader().loadTestsFromNames(names).run(result)
    # A test fails once, however many of its subtests do.
    failed: dict[str, str] = {}
    for test, text in result.errors + result.failures:
        failed.setdefault(getattr(test, "test_case", test).id(), f"{test.id()}\n{text}")
    passed = max(0, result.testsRun - len(failed) - len(result.skipped))
    return Tally(passed, list(failed.values()), len(result.skipped))


def run_job(names: list[str]) -> Tally:
    before = sum(os.times()[:4])
    tally = run_unit_tests() if names == [UNIT] else run_python_tests(names)
    tally.milliseconds[names[0].partition(".")[0]] = round((sum(os.times()[:4]) - before) * 1000)
    return tally


def run_build(build: str, words: list[str], workers: int, stop_early: bool) -> Tally:
    os.environ["GGC_BUILD"] = build
    tally, began = Tally(), time.monotonic()
    with multiprocessing.get_context("spawn").Pool(workers) as pool:
        jobs = pool.apply(list_jobs, (words,))
        print(f"Testing {build}", flush=True)
        for result in pool.imap_unordered(run_job, jobs):
            tally.add(result)
            for failure in result.failures:
                print(f"FAILED ({build}) {failure}", flush=True)
            if stop_early and tally.failures:
                break
    print(f"  {tally} in {time.monotonic() - began:.0f} s")
    slowest = (f"{name} {time / 1000:.0f}" for name, time in tally.milliseconds.most_common(20))
    print(f"  {tally.milliseconds.total() / 1000:.0f} s of CPU:", ", ".join(slowest), flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("builds", nargs="+", metavar="BUILD", help="a Meson build folder")
    parser.add_argument("-k", action="append", metavar="WORD", help="choose tests by name")
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="tests to run at once")
    parser.add_argument("-x", action="store_true", help="stop at a build's first failure")
    options = parser.parse_args()

    total = Tally()
    for build in options.builds:
        if not Path(build, "meson-info").is_dir():
            parser.error(f"{build} is not a Meson build folder")
        # Workers are ended without their exit handlers, so what they leave is removed here.
        with tempfile.TemporaryDirectory(prefix="ggc-tests-") as folder:
            os.environ["TMPDIR"] = folder
            total.add(run_build(build, options.k or [""], options.j, options.x))
    for failure in total.failures:
        print("FAILED", failure.partition("\n")[0])
    print(total)
    return 0 if total.passed and not total.failures else 1


if __name__ == "__main__":
    sys.exit(main())
