"""What the tests that drive programs share: the build under test, and ways to use it.

GGC_BUILD names a Meson build folder (default: build/ in the repository). To run one module:

    GGC_BUILD=/tmp/build python3 tests/test_conformance.py

Generated C is compiled by the build's own C compiler, with the build's sanitizers and c_args.
GGC_SWEEP=1 makes the tests that take a sample take everything.
"""

from __future__ import annotations

import atexit
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence, TypeVar, Union

Argument = Union[str, int, Path]
Item = TypeVar("Item")

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GGC_BUILD", ROOT / "build")).resolve()
GGC = BUILD / "compiler" / "ggc"
INCLUDE = BUILD / "runtime" / "include"
LIBRARY = BUILD / "runtime" / "libggrt.a"

GRAMMARS = ROOT / "grammars"
CONFORMANCE = ROOT / "tests" / "conformance"
SWEEP = os.environ.get("GGC_SWEEP") == "1"

ENGINES: dict[str, list[str]] = {"incremental": [], "rescan": ["--rescan"]}
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
TIMEOUT_SECONDS = 3600 if SWEEP else 300


def _introspect(topic: str) -> Any:
    path = BUILD / "meson-info" / f"intro-{topic}.json"
    if not path.exists():
        raise SystemExit(f"{BUILD} is not a build folder: run ./dev test, or set GGC_BUILD")
    return json.loads(path.read_text())


def _option(name: str) -> Any:
    return next(o["value"] for o in _introspect("buildoptions") if o["name"] == name)


def _sanitizer_flags() -> list[str]:
    chosen = _option("b_sanitize")
    names = chosen if isinstance(chosen, str) else ",".join(chosen)  # a list since Meson 1.8
    return [] if names in ("", "none") else [f"-fsanitize={names}"]


# Less the ccache that Meson puts first when it finds one, since some tests stand in for `cc`.
CC: list[str] = _introspect("targets")[0]["target_sources"][0]["compiler"][-1:] + _option("c_args")
SANITIZE = _sanitizer_flags()

# Without these a sanitizer's report would end in exit code 1 (a bad grammar's) or 0.
os.environ["ASAN_OPTIONS"] = "abort_on_error=1"
os.environ["UBSAN_OPTIONS"] = "halt_on_error=1:abort_on_error=1:print_stacktrace=1"
# For `ggc run`.
os.environ["CC"] = shlex.join(CC + SANITIZE)
# Optimising instrumented code takes far longer than any test runs it.
os.environ["CFLAGS"] = "-O0" if SANITIZE else ""


def run(
    *command: Argument, env: Mapping[str, str] | None = None, **options: Any
) -> subprocess.CompletedProcess[str]:
    """Runs a command and captures what it writes, with line ends and stray bytes kept as they are.

    `env` adds to the environment; `input` is text; other options are subprocess.run's.
    """
    if "input" in options:
        options["input"] = options["input"].encode("utf-8", "surrogateescape")
    else:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    options.setdefault("timeout", TIMEOUT_SECONDS)
    words = [str(word) for word in command]
    done = subprocess.run(words, env={**os.environ, **(env or {})}, **options)
    out, err = ((b or b"").decode("utf-8", "surrogateescape") for b in (done.stdout, done.stderr))
    return subprocess.CompletedProcess(words, done.returncode, out, err)


def succeed(*command: Argument, **options: Any) -> str:
    """The output of a command that must exit with 0."""
    done = run(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{shlex.join(done.args)}: exit {done.returncode}\n{done.stderr}")
    return done.stdout


def ggc(*arguments: Argument, **options: Any) -> subprocess.CompletedProcess[str]:
    return run(GGC, *arguments, **options)


def translate(grammar: Path, folder: Path, engine: str = "incremental") -> Path:
    """Writes a grammar's C into `folder`."""
    source = folder / f"{grammar.stem}-{engine}.c"
    succeed(GGC, grammar, "-o", source, *ENGINES[engine])
    return source


def build(
    grammar: Path, folder: Path, engine: str = "incremental", flags: Sequence[Argument] = ()
) -> Path:
    """Makes a grammar's program in `folder`. `flags` (-O2, more C files) go to the C compiler."""
    source = translate(grammar, folder, engine)
    program = source.with_suffix("")
    succeed(*CC, *WARNINGS, *SANITIZE, "-I", INCLUDE, source, *flags, LIBRARY, "-o", program)
    return program


def settings(params: Mapping[str, object]) -> list[str]:
    """The options that give the parameters these values."""
    return [f"--set={name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in params.items()]


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def difference(expected: str, actual: str) -> str:
    """Shows where two long texts first differ."""
    at = len(os.path.commonprefix([expected, actual]))
    around = slice(max(0, at - 100), at + 100)
    return f"differs at {at}\nexpected {expected[around]!r}\n     got {actual[around]!r}"


def sample(items: Sequence[Item], count: int) -> Sequence[Item]:
    """`count` evenly spaced items, or all of them in a sweep."""
    if SWEEP or count >= len(items):
        return items
    return [items[i * len(items) // count] for i in range(count)]


def add_test(case: type, name: str, check: Callable[..., None], *arguments: Any) -> None:
    """Gives `case` the method test_NAME, so that each of many inputs is a test of its own."""
    setattr(case, f"test_{name}", lambda self: check(self, *arguments))


def new_folder(add_cleanup: Callable[..., object] = atexit.register) -> Path:
    """Given a test's addCleanup or addClassCleanup, it goes sooner than at the end."""
    folder = Path(tempfile.mkdtemp(prefix="ggc-test-"))
    add_cleanup(shutil.rmtree, folder)
    return folder


class TestCase(unittest.TestCase):
    """A test with a folder of its own, which also holds the cache of `ggc run`."""

    folder: Path

    def setUp(self) -> None:
        self.folder = new_folder(self.addCleanup)
        os.environ["XDG_CACHE_HOME"] = str(self.folder / "cache")

    def assert_exits(self, done: subprocess.CompletedProcess[str], code: int, *causes: str) -> None:
        self.assertEqual(done.returncode, code, done.stderr)
        for cause in causes:
            self.assertIn(cause, done.stderr)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8", "surrogateescape"))
        return path
