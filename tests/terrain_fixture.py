"""The programs that the tests of terrain share. Each is built once."""

from __future__ import annotations

import functools
import json
import subprocess
from pathlib import Path
from typing import Any

import harness
from tiled_fixture import Place

PROBE = harness.ROOT / "tests" / "terrain" / "probe.gg"


@functools.cache
def program(grammar: Path) -> Path:
    return harness.build(grammar, harness.new_folder())


def probe(*options: harness.Argument, **p: Any) -> subprocess.CompletedProcess[str]:
    return harness.run(program(PROBE), "-s", 1, "--set", f"p={json.dumps(p)}", *options)


def maps(seeds: int, **p: Any) -> list[list[str]]:
    """The rows of text of the seeds from 1."""
    done = probe("-n", seeds, "-f", "text", **p)
    assert done.returncode == 0, done.stderr
    made = [text.splitlines() for text in done.stdout.split("\n\n") if text]
    assert len(made) == seeds
    return made


def places_of(rows: list[str], glyphs: str) -> set[Place]:
    return {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in glyphs}
