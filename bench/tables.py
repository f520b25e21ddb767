#!/usr/bin/env python3
"""Prints the tables of docs/performance.md, and exits with 1 if a figure misses its target.

    ./dev bench                    every section: about twenty minutes
    ./dev bench workloads shapes   only these
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from pathlib import Path
from typing import Iterable

import chart
from archive import archive
from bake import bake
from commands import commands
from imported import imported
from lab import lab
from layout import layout
from levels import levels
from phrasing import phrasing
from report import by_hand, figure, hand_runs, misses, require, row, table, target
from search import search
from story import story
from solver import solver
from terrain import terrain
from timing import (BENCH, CC, GGC, RUNTIME, WORK, Command, best, compile_c, generator, graph_of,
                    once, output_of, per_run, seeds, settings)

MAZE = BENCH.parent / "grammars" / "maze.gg"
# VF2 takes longer for each match as the lattice grows, so a smaller one is in its favour.
PEER_SIZE = 100


def edges_of(program: Path, **params: int) -> Iterable[str]:
    for edge in graph_of(program, **params)["edges"]:
        label = edge["value"]
        yield f"{edge['v']} {edge['w']} {label if isinstance(label, str) else label['type']}"


def growth(hand: Path, name: str, param: str, sizes: dict[int, float], slow: int) -> chart.Panel:
    """`sizes` gives each size's target. --rescan runs those up to `slow`."""
    grammar = BENCH / f"{name}.gg"
    fast, rescan = generator(grammar), generator(grammar, "--rescan")
    largest = max(sizes)
    expected = output_of(hand, name, largest, 0).splitlines()
    require(list(edges_of(fast, **{param: largest})) == expected, f"{name}: the edges differ")
    panel = chart.Panel(grammar.name, {})
    for size, most in sizes.items():
        steps = size if name == "grow" else size * size - 1
        commands = {"ggc": seeds(fast, **{param: size}), "by hand": hand_runs(hand, name, size)}
        if size <= slow:
            commands["--rescan"] = seeds(rescan, **{param: size})
        times = {k: c.seconds * 1e9 / steps for k, c in zip(commands, per_run(*commands.values()))}
        for line, nanoseconds in times.items():
            panel.lines.setdefault(line, []).append((steps, nanoseconds))
        title, ratio = f"`{grammar.name}`, {param} {size:,}", times["ggc"] / times["by hand"]
        row(title, figure(times["ggc"]), figure(times["by hand"]), f"{ratio:.2f}",
            target(title, ratio, most), figure(times["--rescan"]) if size <= slow else "", "")
    return panel


def sierpinski(hand: Path) -> float:
    grammar, steps = BENCH / "sierpinski.gg", (3**12 - 1) // 2
    fast, rescan = generator(grammar), generator(grammar, "--rescan")
    ours, floor, slow = per_run(seeds(fast, generations=12), hand_runs(hand, "grow", 100_000),
                                seeds(rescan, generations=12))
    ratio = (ours.seconds / steps) / (floor.seconds / 100_000)
    row("`sierpinski.gg`, 12 generations", figure(ours.seconds * 1e9 / steps),
        f"{figure(floor.seconds * 1e4)} (grow)", f"{ratio:.2f}", target("sierpinski", ratio, 2),
        figure(slow.seconds * 1e9 / steps), "")
    return ours.megabytes


def matching(hand: Path, peer: Path, name: str) -> None:
    grammar, size = BENCH / f"{name}.gg", 316
    fast, rescan = generator(grammar), generator(grammar, "--rescan")
    matches = graph_of(fast, size=size)["value"]["measures"]["matches"]
    require(f"({matches} matches)" in output_of(hand, name, size, 1), f"{name}: the counts differ")
    peer_matches = graph_of(fast, size=PEER_SIZE)["value"]["measures"]["matches"]
    require(int(output_of(peer, name, PEER_SIZE)) == peer_matches, f"{name}: igraph's differs")
    vf2 = best(peer, name, PEER_SIZE).seconds * 1e9 / peer_matches
    costs = per_run(seeds(fast, size=size), hand_runs(hand, name, size), seeds(rescan, size=size))
    ours, floor, slow = (cost.seconds * 1e9 / matches for cost in costs)
    row(f"`{grammar.name}`, a match", figure(ours), figure(floor), f"{ours / floor:.2f}",
        target(name, ours / floor, 2), figure(slow), figure(vf2))


def workloads() -> None:
    hand = by_hand()
    igraph = output_of("pkg-config", "--cflags", "--libs", "igraph").split()
    peer = compile_c("igraph_vf2", BENCH / "igraph_vf2.c", *igraph)
    table("Nanoseconds a step", "ggc", "By hand", "Ratio", "Target", "`--rescan`", "igraph VF2")
    large = {10**power: 1.25 for power in range(3, 7)}
    panels = [growth(hand, "grow", "steps", {25: 2, **large}, 10_000),
              growth(hand, "prim", "size", {32: 1.25, 100: 1.25, 316: 1.25, 1000: 1.25}, 100)]
    megabytes = sierpinski(hand)
    matching(hand, peer, "squares")
    matching(hand, peer, "forks")
    (WORK / "performance.svg").write_text(chart.draw(panels), encoding="utf-8")

    maze, floor = per_run(seeds(generator(MAZE), width=1000, height=1000),
                          hand_runs(hand, "prim", 1000))
    ratio = maze.seconds / floor.seconds
    table("Large graphs", "Figure", "Target")
    row("`sierpinski.gg`, 12 generations: megabytes", figure(megabytes),
        target("sierpinski's memory", megabytes, 130))
    row(f"`maze.gg`, 1000 x 1000 ({maze.seconds:.2f} s, {maze.megabytes:.0f} MB): "
        "times `by_hand prim 1000`", figure(ratio), target("maze", ratio, 20))


def shapes() -> None:
    table("Nanoseconds a step", "10³ steps", "10⁵ steps", "Ratio", "Target")
    for grammar in sorted((BENCH / "shapes").glob("*.gg")):
        program = generator(grammar)
        times = []
        for steps in (1000, 100_000):
            report = output_of(program, "-s", 1, *settings({"steps": steps})).rsplit('"steps":')
            require(int(report[-1].split(",")[0]) > steps / 2, f"{grammar.name} ends too soon")
            times.append(per_run(seeds(program, steps=steps))[0].seconds * 1e9 / steps)
        ratio = times[1] / times[0]
        row(f"`{grammar.name}`", *map(figure, times), f"{ratio:.2f}",
            target(grammar.name, ratio, 3))
    short, long = (once(*seeds(WORK / "churn", steps=n)(1)).megabytes for n in (10**6, 10**8))
    table("Megabytes", "10⁶ steps", "10⁸ steps", "Ratio", "Target")
    row("`churn.gg`", figure(short), figure(long), f"{long / short:.2f}",
        target("churn's memory", long / short, 1.25))


def untuned() -> None:
    sizes = (100, 1000, 10_000)
    table("Milliseconds a graph", *(f"Size {size:,}" for size in sizes), "`--rescan`, size 100")
    for grammar in sorted((BENCH / "untuned").glob("*.gg")):
        fast, rescan = generator(grammar), generator(grammar, "--rescan")
        costs = per_run(*(seeds(fast, size=size) for size in sizes), seeds(rescan, size=sizes[0]))
        row(f"`{grammar.name}`", *(figure(cost.seconds * 1000) for cost in costs))


def files() -> None:
    table("Command line", "Figure", "Target")
    idle, saved = WORK / "idle.gg", WORK / "graph.json"
    idle.write_text("start _;\n")
    reader = generator(idle)
    for grammar, params in ((BENCH / "grow.gg", {"steps": 10**6}),
                            (MAZE, {"width": 500, "height": 500})):
        command: Command = [generator(grammar), "-s", 1, *settings(params)]
        output_of(*command, "-o", saved)
        megabytes = saved.stat().st_size / 1e6
        writing = megabytes / (best(*command).seconds - best(*command, "-f", "none").seconds)
        reading = megabytes / best(reader, "-s", 1, "-i", saved, "-f", "none").seconds
        name = f"`{grammar.name}`'s {megabytes:.0f} MB of JSON, MB/s"
        row(f"Writing {name}", figure(writing), target("writing", writing, least=300))
        row(f"Reading {name}", figure(reading), target("reading", reading, least=100))
    cores = len(os.sched_getaffinity(0))
    for name, count, output in (("grow", 100_000, "none"), ("maze", 4000, "json")):
        one, all_cores = (best(WORK / name, "-s", 1, "-n", count, "-j", jobs, "-f", output)
                          for jobs in (1, cores))
        gain = one.seconds / all_cores.seconds
        row(f"`-j {cores}` against `-j 1`, {count:,} seeds of `{name}.gg`, `-f {output}`",
            f"{gain:.2f}", target("-j", gain, least=0.8 * cores))


def edit_loop() -> None:
    table("Edit loop", "Figure", "Target")
    few, many = BENCH / "many_rules.gg", WORK / "more_rules.gg"
    seconds = best(GGC, few, "-o", WORK / "few.c").seconds
    row("50 rules to C, ms", figure(seconds * 1000), target("ggc", seconds * 1000, 20))
    os.environ["XDG_CACHE_HOME"] = str(WORK / "cache")
    shutil.rmtree(WORK / "cache", ignore_errors=True)
    first, again = (once(GGC, "run", few, "-s", 1).seconds for _ in range(2))
    row("First `ggc run` of them, s", figure(first), target("ggc run", first, 2))
    row("The next, ms", figure(again * 1000), "")
    many.write_text(few.read_text().replace("KINDS = 10;", "KINDS = 1000;"))
    source = WORK / "more_rules.c"
    costs = [once(GGC, many, "-o", source), once(*CC, source, *RUNTIME, "-o", WORK / "more_rules")]
    seconds, megabytes = sum(c.seconds for c in costs), max(c.megabytes for c in costs)
    row("5,000 rules with `cc -O2`, s", figure(seconds), target("5,000 rules", seconds, 120))
    row("The same, MB", figure(megabytes), target("5,000 rules' memory", megabytes, 2000))


def api() -> None:
    source = WORK / "maze.c"
    output_of(GGC, MAZE, "-o", source, "--header", WORK / "maze.h")
    program = compile_c("api", "-DGG_NO_MAIN", "-I", WORK, BENCH / "api.c", source, *RUNTIME)
    table("C API, on `maze.gg`", "Nanoseconds", "For")
    for line in output_of(program).splitlines():
        name, nanoseconds, unit = line.split("\t")
        row(name, figure(float(nanoseconds)), unit)


SECTIONS = (workloads, shapes, untuned, levels, imported, solver, story, layout, terrain, lab,
            search, archive, bake, phrasing, files, api, edit_loop, commands)


def main() -> int:
    sections = {f.__name__: f for f in SECTIONS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(sections)}")
    chosen = parser.parse_args().sections or list(sections)
    for name in chosen:
        if name not in sections:
            parser.error(f"there is no section {name}")
    WORK.mkdir(exist_ok=True)
    for name in chosen:
        sections[name]()
    if "workloads" in chosen:
        print(f"\nThe chart is {WORK / 'performance.svg'}")
    print(f"\nMissed: {', '.join(misses)}" if misses else "\nEvery target is met.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
