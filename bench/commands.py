"""Each command, and the calls that `api` leaves out, on a small input and on a large one."""

from __future__ import annotations

import json
import os
import shutil
from pathlib import Path
from typing import Callable

from report import figure, row, table
from timing import BENCH, GGC, RUNTIME, WORK, Command, Cost, Word, compile_c, once, output_of

INPUTS = BENCH / "inputs"
SEWERS, MOOR, FAIR = INPUTS / "sewers.gg", INPUTS / "moor.gg", INPUTS / "fair.gg"
CYCLIC = BENCH.parent / "grammars" / "cyclic.gg"
FOLDER = WORK / "commands"
OUT = FOLDER / "out"

RULE = """\
  // Rooms of kind {kind} lead on.
  rule r{n}: (a: #kind{kind}) -[#path]-> b
    => a -[#path]-> #kind{next}{{worth: roll(1, {n} + 2)}} -[#path]-> b
    where count(a -> _) < 4 weight 1 + (a.worth ?? 0);
"""


def written(name: str, text: str) -> Path:
    (FOLDER / name).write_text(text)
    return FOLDER / name


def rules(count: int) -> Path:
    """Four stages, in which each kind of room has five rules."""
    kinds = count // 5
    stages = ("".join(RULE.format(n=n, kind=n % kinds, next=(7 * n + n // kinds + 1) % kinds)
                      for n in range(first, count, 4)) for first in range(4))
    return written("rules.gg", "start #kind0 -[#path]-> #kind1;\n" + "".join(
        f"stage s{n} limit 100 {{\n{text}}}\n" for n, text in enumerate(stages)))


def graphgram(count: int) -> Path:
    return written("graphgram.json", json.dumps({"start": "kind0", "limit": 100, "rules": [
        {"name": f"r{n}", "lhs": {"node": [{"id": "a", "label": f"kind{n}"}]},
         "rhs": {"node": [{"id": "a"}, {"id": "b", "label": f"kind{(7 * n + 1) % count}"}],
                 "edge": [["a", "b", {"type": "path"}]]},
         "condition": "$$graph.outEdges($a.id).length < 2"} for n in range(count)]}))


def tracery(count: int) -> Path:
    symbols = {f"s{n}": [f"word{n}", f"#s{n // 2}.a# and #s{n // 3}#", f"#[x{n}:#s{n // 5}#]x{n}#"]
               for n in range(1, count)}
    return written("tracery.json", json.dumps({"origin": f"#s{count - 1}#", "s0": "o", **symbols}))


def data(count: int) -> Path:
    written("items.yaml", "".join(f"item{n}: {{name: Thing {n}, worth: {n % 97}, tags: [a, b]}}\n"
                                  for n in range(count)))
    return written("data.gg", 'const ITEMS = load("items.yaml");\nstart (pick(values(ITEMS)));\n')


def made(rooms: int, ending: str = "json") -> Path:
    path = FOLDER / f"sewers{rooms}.{ending}"
    if not path.exists():
        output_of(GGC, "run", *sewers(rooms), "-o", path)
    return path


def sewers(rooms: int) -> list[Word]:
    return [SEWERS, "-s", 1, f"--set=rooms={rooms}"]


def study(seeds: int, *more: Word) -> list[Word]:
    return [SEWERS, "--seeds", f"1..{seeds}", "-q", *more]


def shards(seeds: int) -> list[Word]:
    for n in 1, 2:
        output_of(GGC, "lab", *study(seeds, "--shard", f"{n}/2", "--fresh", "-o", f"{OUT}{n}"))
    return [f"{OUT}1", f"{OUT}2"]


def studied(seeds: int) -> Path:
    output_of(GGC, "lab", *study(seeds, "--fresh", "-o", f"{OUT}1"))
    return Path(f"{OUT}1")


def run(command: Command) -> Cost:
    """Exit code 3 is a finding, which takes as long."""
    shutil.rmtree(OUT, ignore_errors=True)
    return once(GGC, *command, codes=(0, 3))


def cost_of(command: Command) -> Cost:
    """The best of three, if they are short."""
    costs: list[Cost] = []
    while len(costs) < 3 and sum(cost.processor_seconds for cost in costs) < 0.3:
        costs.append(run(command))
    return min(costs, key=lambda cost: cost.processor_seconds)


def compare(name: str, unit: str, small: int, large: int,
            command: Callable[[int], Command]) -> None:
    run(command(small))  # so that the cache has the grammar
    first, second = (cost_of(command(size)) for size in (small, large))
    row(name, f"{small:,} and {large:,} {unit}", figure(first.processor_seconds * 1e3),
        figure(second.processor_seconds * 1e3),
        figure(second.processor_seconds / first.processor_seconds), figure(second.megabytes))


def heading(title: str) -> None:
    table(title, "Inputs", "Small, ms", "Large, ms", "Ratio", "Large, MB")


def sources() -> None:
    heading("Reading grammars")
    print_version = cost_of(["--version"])
    row("`--version`", "", figure(print_version.processor_seconds * 1e3), "", "", "")
    for name, (verb, *more) in {
        "to C": ["", "-o", f"{OUT}.c"], "`check`": ["check"], "`fmt`": ["fmt"],
        "`explain`": ["explain"], "`explain -o x.dot`": ["explain", "-o", f"{OUT}.dot"],
        "`bundle`": ["bundle", "-o", str(OUT)],
    }.items():
        compare(name, "rules", 200, 2000, lambda n: [*verb.split(), rules(n), *more])
    compare("to C, with `load`", "records", 2000, 20_000, lambda n: [data(n), "-o", f"{OUT}.c"])
    compare("`import`, graphgram", "rules", 200, 2000, lambda n: ["import", graphgram(n)])
    compare("`import`, Tracery", "symbols", 500, 5000, lambda n: ["import", tracery(n)])


def runs() -> None:
    heading("One level")
    for form in "none", "json", "dot", "save", "evidence":
        small = 200 if form == "evidence" else 10_000  # which holds the map's too
        compare(f"`run -f {form}`", "rooms", small, 10 * small,
                lambda n: ["run", *sewers(n), "-f", form])
    for ending in "json", "ggsave":
        compare(f"`run -i x.{ending}`", "rooms", 10_000, 100_000,
                lambda n: ["run", *sewers(1), "-i", made(n, ending), "-S", "lock", "-f", "none"])
    for ending in "txt", "png", "tmj":
        compare(f"`run -o x.{ending}`", "rooms", 200, 2000,
                lambda n: ["run", *sewers(n), "-o", f"{OUT}.{ending}"])
    compare("`run -v`, with no map", "steps", 10_000, 100_000,
            lambda n: ["run", BENCH / "grow.gg", "-s", 1, f"--set=steps={n}", "-v", "-f", "none"])
    compare("`run --why`", "rooms", 100, 1000, lambda n: ["run", *sewers(n), "--why", "collapse"])
    compare("`view`", "rooms", 100, 1000, lambda n: ["view", *sewers(n), "-o", f"{OUT}.html"])
    compare("`bench -n 1`", "rooms", 200, 2000, lambda n: ["bench", *sewers(n), "-n", 1])
    compare("`qc`", "rooms", 2000, 20_000, lambda n: ["qc", made(n)])
    compare("`qc --json -o x.dot`", "rooms", 2000, 20_000,
            lambda n: ["qc", made(n), "--json", "-o", f"{OUT}.dot"])
    compare("`qc cyclic.gg`, with its ways round", "rooms", 200, 2000,
            lambda n: ["qc", CYCLIC, "-s", 1, f"--set=rooms={n}", f"--set=keys={n // 10}"])
    compare("`story`", "rooms", 2000, 20_000, lambda n: ["story", made(n), "-o", f"{OUT}.html"])
    compare("`story --check`", "rooms", 2000, 20_000, lambda n: ["story", made(n), "--check"])
    compare("`play`, to its first prompt", "rooms", 2000, 20_000, lambda n: ["play", made(n)])
    compare("`storylets`", "scenes", 300, 3000,
            lambda n: ["storylets", FAIR, "-s", 1, f"--set=stalls={n}"])


def maps() -> None:
    def moor(work: str, form: str) -> Callable[[int], Command]:
        return lambda side: ["run", MOOR, "-s", 1, f"--set=side={side}", f"--set=work={work}",
                             "-o", f"{OUT}.{form}"]

    heading("Steps of a map")
    for work in "paint", "cellular", "walkers", "veins", "place", "far":
        compare("`place(far: true)`" if work == "far" else f"`{work}`", "tiles a side", 316, 1000,
                moor(work, "txt"))
    compare("`cellular`, as PNG", "tiles a side", 316, 1000, moor("cellular", "png"))
    compare("`blank`, as PNG", "tiles a side", 632, 2000, moor("nothing", "png"))
    compare("`layout`, with anchors", "tiles a side", 1300, 4096,
            lambda n: ["run", INPUTS / "outposts.gg", "-s", 1, f"--set=side={n}", "-f", "text"])


def studies() -> None:
    heading("Many seeds")
    compare("`qc -n`", "seeds", 1000, 10_000, lambda n: ["qc", *sewers(20), "-n", n])
    compare("`lab`", "seeds", 100, 1000, lambda n: ["lab", *study(n, "-o", OUT)])
    compare("`lab merge`", "seeds", 100, 1000, lambda n: ["lab", "merge", *shards(n), "-o", OUT])
    compare("`lab find`", "seeds", 100, 1000,
            lambda n: ["lab", "find", SEWERS, "--seeds", f"1..{n}", "--where", "rats > 99"])
    compare("`lab compare`", "seeds", 100, 1000,
            lambda n: ["lab", "compare", SEWERS, *study(n, "-o", OUT)])
    compare("`lab review`", "seeds", 100, 1000, lambda n: ["lab", "review", studied(n), "-q"])


def calls() -> None:
    source = FOLDER / "sewers.c"
    output_of(GGC, SEWERS, "-o", source)
    timer = compile_c("calls", "-DGG_NO_MAIN", BENCH / "calls.c", source, *RUNTIME)
    table("C API, on `sewers.gg`", "500 rooms, µs", "5,000 rooms, µs", "Ratio")
    for line in output_of(timer, 500, 5000).splitlines():
        name, small, large = line.split("\t")
        row(name, figure(float(small)), figure(float(large)), figure(float(large) / float(small)))


def commands() -> None:
    os.environ["XDG_CACHE_HOME"] = str(WORK / "commands-cache")
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for part in sources, runs, maps, studies, calls:
        part()
    shutil.rmtree(FOLDER)
