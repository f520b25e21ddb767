#!/usr/bin/env python3
"""Checks that every platform writes the same bytes. `./dev portability` installs what it needs.

    ./dev portability                  every valid conformance case, and 100 seeds of each example
    ./dev portability --cases 10       ten of the cases, and the examples
    ./dev portability -k wasi -k tcc   only these platforms
"""

from __future__ import annotations

import argparse
import hashlib
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Sequence

import harness
from cases import Case, conformance_cases, example_cases
from command_line import check_command_line, require
from harness import ROOT
from platforms import PLATFORMS, REFUSED, Platform

HERE = Path(__file__).resolve().parent
RUNTIME = ROOT / "runtime"
LOCALE = "de_DE.UTF-8"
BUILD_SECONDS = 1800


def runtime_sources() -> list[Path]:
    (line,) = re.findall(r"^runtime_folders = .*", (RUNTIME / "meson.build").read_text(), re.M)
    folders = re.findall(r"'(.+?)'", line)
    return [source for folder in folders for source in sorted((RUNTIME / folder).glob("*.c"))]


class Matrix:
    """What the platforms share: the cases, their C, and the programs to compare with."""

    def __init__(self, folder: Path, case_count: int | None) -> None:
        self.folder = folder
        self.cases = conformance_cases(case_count) + example_cases(folder, bool(case_count))
        self.sources = [case.write_source(folder) for case in self.cases] + [self.write_table()]
        self.echo_source = harness.translate(HERE / "echo.gg", folder)
        self.echo = harness.build(HERE / "echo.gg", folder)
        harness.succeed(harness.GGC, "bundle", HERE / "echo.gg", "-o", folder / "bundle")
        # Its folder also holds this machine's C library, which no cross build may see.
        includes = harness.succeed("pkg-config", "--variable=includedir", "libxxhash").strip()
        shutil.copy(Path(includes, "xxhash.h"), folder)
        self.includes = [f"-I{path}" for path in [RUNTIME / "include", RUNTIME, folder]]

    def write_table(self) -> Path:
        names = [f"{case.name}_main" for case in self.cases]
        table = self.folder / "table.c"
        table.write_text(
            "#include <ggrt/platform.h>\nGGRT_BEGIN_C\n"
            "typedef int program(int argc, char **argv);\n"
            f"extern program {', '.join(names)}, *const programs[];\n"
            f"program *const programs[] = {{{', '.join(names)}}};\nGGRT_END_C\n"
        )
        return table

    def check_refusals(self) -> None:
        for compiler, cause in REFUSED.items():
            done = harness.run(*compiler.split(), *self.includes, "-E", self.echo_source)
            require(done.returncode and f"{cause} " in done.stderr, f"{compiler} was not refused")


class Trial:
    """One platform's builds and runs."""

    def __init__(self, matrix: Matrix, platform: Platform) -> None:
        self.matrix, self.platform = matrix, platform
        self.folder = matrix.folder / platform.name
        self.folder.mkdir()
        self.serials = itertools.count()

    def compile(self, source: Path, *flags: str) -> Path:
        code = self.folder / f"{next(self.serials)}.o"
        command = shlex.split(f"{self.platform.compiler} {self.platform.language}")
        options = [*harness.WARNINGS, *self.matrix.includes, *flags]
        harness.succeed(*command, *options, "-c", source, "-o", code, timeout=BUILD_SECONDS)
        return code

    def compile_for_driver(self, source: Path) -> Path:
        # Optimising the random cases and the library's rules would take most of the time.
        is_large = source.name.startswith("random_") or "/std/" in source.read_text()
        return self.compile(source, *["-O0"] * (is_large and not self.platform.optimises_all))

    def link(self, name: str, objects: Sequence[Path]) -> list[str]:
        """Returns the command that runs the program."""
        program = self.folder / (name + self.platform.suffix)
        names = [code.name for code in objects]
        harness.succeed(*self.platform.compiler.split(), *names, "-o", program, cwd=self.folder)
        return [*shlex.split(self.platform.runner), str(program)]

    def write_jobs(self) -> list[tuple[Case, str, Path]]:
        """Returns each job's case, arguments and output file."""
        jobs: list[tuple[Case, str, Path]] = []
        with open(self.folder / "jobs", "w") as file:
            for index, case in enumerate(self.matrix.cases):
                given = ""
                if case.input.exists():
                    shutil.copy(case.input, self.folder)
                    given = f"-i {case.input.name}"
                for arguments in case.expected:
                    output = self.folder / f"job{len(jobs)}.out"
                    print(index, arguments, given, "-o", output.name, file=file)
                    jobs.append((case, arguments, output))
        return jobs

    def check_cases(self, driver: Sequence[str], *locale: str) -> str:
        """Returns the digest of all that was written."""
        jobs, digest = self.write_jobs(), hashlib.sha256()
        env = {"LOCPATH": str(self.folder)} if locale else {}
        done = harness.run(*driver, "jobs", *locale, cwd=self.folder, env=env, timeout=600)
        for case, arguments, output in jobs:
            job, expected = f"{case.grammar} {arguments}", case.expected[arguments]
            require(output.exists(), f"{job}: no output, exit {done.returncode}\n{done.stderr}")
            # A Tiled map names its tileset after itself.
            actual = output.read_bytes().replace(output.stem.encode(), b"job")
            output.unlink()
            if actual != expected:
                texts = expected.decode("latin-1"), actual.decode("latin-1")
                raise AssertionError(f"{job}: {harness.difference(*texts)}")
            digest.update(actual)
        require(done.returncode == 0, f"exit {done.returncode}\n{done.stderr}")
        return digest.hexdigest()[:16]

    def run(self) -> dict[str, str]:
        """Returns the digest of each run, by its name."""
        runtime = [self.compile(source) for source in runtime_sources()]
        echo = self.link("echo", [self.compile(self.matrix.echo_source), *runtime])
        check_command_line(echo, self.matrix.echo, self.folder / "linked")
        if self.platform.with_bundle:
            bundle = [self.compile(s, "-O0") for s in (self.matrix.folder / "bundle").glob("*.c")]
            echo = self.link("bundle", bundle)
            check_command_line(echo, self.matrix.echo, self.folder / "bundled")

        sources = [HERE / "driver.c", *self.matrix.sources]
        driver = self.link("driver", [self.compile_for_driver(s) for s in sources] + runtime)
        digests = {self.platform.name: self.check_cases(driver)}
        if self.platform.with_locale:
            language, charset = LOCALE.split(".")
            harness.succeed("localedef", "-i", language, "-f", charset, self.folder / LOCALE)
            digests[LOCALE] = self.check_cases(driver, LOCALE)
        return digests


def try_platform(matrix: Matrix, platform: Platform) -> bool:
    began, wine = time.monotonic(), platform.runner == "wine"
    try:
        if wine:
            start_wine(matrix.folder)
        digests = Trial(matrix, platform).run()
    except (AssertionError, subprocess.TimeoutExpired) as problem:
        print(f"FAILED {platform.name}: {problem}", flush=True)
        return False
    finally:
        if wine:
            harness.run("wineserver", "--kill")  # only that of our WINEPREFIX
    for name, digest in digests.items():
        print(f"  {name:<14}{digest}{time.monotonic() - began:6.0f} s", flush=True)
    return True


def start_wine(folder: Path) -> None:
    """Makes a Windows of our own, with no .NET or browser to fetch, and keeps it running."""
    prefix = folder / "wine"
    prefix.mkdir()
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEARCH="win64")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    # What stays running would hold a pipe open.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "timeout": 600}
    harness.succeed("wineserver", "--persistent", **quiet)
    harness.succeed("wine", "wineboot", "--init", **quiet)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = [platform.name for platform in PLATFORMS]
    parser.add_argument("--cases", type=int, metavar="N", help="take N conformance cases")
    parser.add_argument("-k", action="append", choices=names, help="choose a platform")
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="platforms to try at once")
    options = parser.parse_args()
    chosen = [platform for platform in PLATFORMS if platform.name in (options.k or names)]

    os.environ["LC_ALL"] = "C.UTF-8"  # by which wine reads arguments and file names
    with tempfile.TemporaryDirectory(prefix="ggc-portability-") as folder:
        matrix = Matrix(Path(folder), options.cases)
        print(f"Trying {len(matrix.cases)} grammars on {len(chosen)} platforms", flush=True)
        with ThreadPoolExecutor(options.j) as pool:
            agreed = list(pool.map(lambda platform: try_platform(matrix, platform), chosen))
        matrix.check_refusals()
    print(f"{sum(agreed)} of {len(chosen)} platforms agree; x87 and -ffast-math are refused")
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
