"""What the tests of the C API and of bundles share."""

from __future__ import annotations

from pathlib import Path

import harness

HOSTS = harness.ROOT / "tests" / "api"
MAZE = harness.GRAMMARS / "maze.gg"
SNIPPET = HOSTS / "snippet.c"
SNIPPET_OUTPUT = f"{40 * 14}\n"


def bundle(folder: Path, *grammars: Path) -> list[Path]:
    """Returns the bundle's C files."""
    harness.succeed(harness.GGC, "bundle", *grammars, "-o", folder)
    return sorted(folder.glob("*.c"))


def unity(path: Path, sources: list[Path], prelude: str = "") -> Path:
    """Writes one file that includes all the sources, which also compiles fastest."""
    path.write_text(prelude + "".join(f'#include "{source}"\n' for source in sources))
    return path


def game_sources(folder: Path, *grammars: Path) -> list[Path]:
    """Bundles the grammars. Returns their C files, and one for the whole runtime."""
    sources = bundle(folder, *grammars)
    runtime = [source for source in sources if source.name.startswith("ggrt_")]
    return [*sorted(set(sources) - set(runtime)), unity(folder / "runtime.c", runtime)]
