"""The crypt's maps: layout, interiors, checks and objects, without the making of the graph."""

from __future__ import annotations

from report import figure, row, table, target
from timing import BENCH, GGC, RUNTIME, WORK, compile_c, output_of

MOST_MILLISECONDS = {15: None, 40: 5, 200: None, 2000: 1000, 20_000: None}


def layout() -> None:
    output_of(GGC, BENCH.parent / "grammars" / "crypt.gg", "-o", WORK / "crypt.c")
    program = compile_c("layout", "-DGG_NO_MAIN", BENCH / "layout.c", WORK / "crypt.c", *RUNTIME)
    table("Rooms of `crypt.gg`", "Seeds", "Milliseconds a map", "Slowest", "Tiles a room",
          "Tiles a corridor", "Stairs in all", "Target")
    for line in output_of(program, *MOST_MILLISECONDS).splitlines():
        rooms, seeds, mean, *others, stairs = map(float, line.split())
        most = MOST_MILLISECONDS[int(rooms)]
        row(f"{rooms:,.0f}", f"{seeds:,.0f}", figure(mean), *map(figure, others), int(stairs),
            target(f"a map of {rooms:.0f} rooms", mean, most) if most else "")
