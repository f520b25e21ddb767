"""The generated program's own work (streams, files, threads, arguments) on another platform."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Sequence

import harness

# Text mode on Windows would change these line ends, and take a Ctrl-Z for the end.
INPUT = '{"nodes":\r\n [{"v": "x", "value": {"type": "a"}}]}\r\n'
SAME_AS_AT_HOME: list[tuple[list[str], str]] = [
    (["-s", "1", "-n", "300", "-j", "3"], ""),
    (["-s", "1", "-v", "--set", "word=\u00e9 \u65e5\u672c", "-i", "-"], INPUT),
    (["-s", "1", "-i", "-"], INPUT + "\x1a"),
]


def require(truth: object, complaint: str) -> None:
    if not truth:
        raise AssertionError(complaint)


def check_command_line(command: Sequence[harness.Argument], at_home: Path, folder: Path) -> None:
    """`command` runs echo.gg's program on the platform, and `at_home` is the build's own."""

    def run(code: int, *arguments: str, **options: Any) -> tuple[str, str]:
        done = harness.run(*command, *arguments, cwd=folder, **options)
        require(done.returncode == code, f"{arguments}: exit {done.returncode}\n{done.stderr}")
        return done.stdout, done.stderr

    folder.mkdir()
    for arguments, text in SAME_AS_AT_HOME:
        home = harness.run(at_home, *arguments, input=text)
        expected = home.stdout + home.stderr
        actual = "".join(run(home.returncode, *arguments, input=text))
        require(actual == expected, f"{arguments}: {harness.difference(expected, actual)}")

    name = "saves/h\u00f6hle \u65e5.json"
    saved = folder / name
    saved.parent.mkdir()
    saved.write_text(INPUT)
    expected = harness.succeed(at_home, "-s", 1, "-i", saved)
    run(0, "-s", "1", "-i", name, "-o", name)
    require(saved.read_bytes() == expected.encode(), "-o did not replace the file")
    run(3, "-s", "2", "--set", "sound=false", "-o", name)
    require(saved.read_bytes() == expected.encode(), "a rejected run changed the file")
    require(list(saved.parent.iterdir()) == [saved], "a temporary file was left")
    _, errors = run(4, "-s", "1", "-o", "nowhere/graph.json")
    require("No such file" in errors, f"a missing folder gave: {errors}")

    harness.succeed(at_home, "-s", 5, "-o", folder / "home.ggsave")
    loaded, _ = run(0, "-s", "1", "-i", "home.ggsave")
    expected = harness.succeed(at_home, "-s", 1, "-i", folder / "home.ggsave")
    require(loaded == expected, f"a save from home: {harness.difference(expected, loaded)}")

    graph, errors = run(0)
    seed = re.findall(r"\Aseed (\d+)\n\Z", errors)
    require(seed and graph == harness.succeed(at_home, "-s", *seed), f"with no seed: {errors}")
