"""What run-time phrasing costs a frame, apart from the host's transport."""

from __future__ import annotations

from report import figure, row, table
from timing import BENCH, GGC, RUNTIME, WORK, compile_c, output_of

CALLS = ["Asking", "Asking, and validating a reply", "Asking, from the cache", "Polling"]


def phrasing() -> None:
    source = WORK / "archive.c"
    output_of(GGC, BENCH.parent / "grammars" / "archive" / "archive.gg", "-o", source)
    timer = compile_c("phrasing", "-DGG_NO_MAIN", BENCH / "phrasing.c", source, *RUNTIME)
    table("Phrasing the curator's line", "Nanoseconds")
    for call, time in zip(CALLS, output_of(timer).split()):
        row(call, figure(float(time)))
